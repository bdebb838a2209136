/* Shows a question as a GtkMessageDialog. */
#include "host/window/question.h"

static void on_response(GtkWindow *dialog, int response, gpointer owner) {
    const BnQuestionButton *buttons = g_object_get_data(G_OBJECT(dialog), "buttons");
    GCallback run = buttons[MAX(response, 0)].run;
    gtk_window_destroy(dialog);
    if (run) ((void (*)(gpointer))run)(owner);
}

GtkWidget *bn_show_question(GtkWindow *parent, const char *heading, const char *body,
                            const BnQuestionButton *buttons, gpointer owner) {
    GtkWidget *dialog =
        gtk_message_dialog_new(parent, GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                               GTK_MESSAGE_QUESTION, GTK_BUTTONS_NONE, "%s", heading);
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", body);
    for (int i = 0; buttons[i].label; i++) {
        GtkWidget *button = gtk_dialog_add_button(GTK_DIALOG(dialog), buttons[i].label, i);
        if (buttons[i].style) gtk_widget_add_css_class(button, buttons[i].style);
        if (g_strcmp0(buttons[i].style, BN_SUGGESTED) == 0)
            gtk_dialog_set_default_response(GTK_DIALOG(dialog), i);
    }
    g_object_set_data(G_OBJECT(dialog), "buttons", (gpointer)buttons);
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), owner);
    gtk_window_present(GTK_WINDOW(dialog));
    return dialog;
}
