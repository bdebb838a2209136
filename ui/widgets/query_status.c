/* A label and a button, which follow the query's "answered" signal. */
#include "ui/widgets/query_status.h"

#include "ui/widgets/common.h"

static void on_answered(GtkWidget *box, BnBackgroundQuery *background_query) {
    const char *status = bn_background_query_status(background_query);
    gtk_widget_set_visible(box, status != NULL);
    bn_label_show(GTK_LABEL(gtk_widget_get_first_child(box)), status);
    gtk_button_set_label(GTK_BUTTON(gtk_widget_get_last_child(box)),
                         bn_background_query_is_slow(background_query) ? "Stop" : "Run Again");
}

static void stop_or_run(BnBackgroundQuery *background_query) {
    if (bn_background_query_is_slow(background_query))
        bn_background_query_stop(background_query);
    else
        bn_background_query_refresh(background_query);
}

GtkWidget *bn_query_status_new(BnBackgroundQuery *background_query) {
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 8, "visible", FALSE, NULL);
    GtkWidget *label = bn_wrapping_label_new("", NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(box, label);
    gtk_box_append(box, button);
    bn_signal_connect(background_query, "answered", on_answered, box);
    bn_signal_connect(button, "clicked", stop_or_run, background_query);
    return GTK_WIDGET(box);
}
