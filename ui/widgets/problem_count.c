/* Shows the count with the icon of the worst, which the tooltip names. */
#include "ui/widgets/problem_count.h"

#include "ui/model/words.h"

BnIcon bn_severity_icon(BnSeverity severity) {
    static const BnIcon icons[] = {
        [BN_SEVERITY_GRAVE] = {"dialog-error-symbolic", "error"},
        [BN_SEVERITY_WARNING] = {"dialog-warning-symbolic", "warning"},
        [BN_SEVERITY_NOTE] = {"dialog-information-symbolic", "dim-label"}};
    return icons[severity];
}

static void show(GtkWidget *button, BnIcon icon, const char *text, const char *tooltip) {
    GtkWidget *box = gtk_button_get_child(GTK_BUTTON(button));
    bn_icon_show(gtk_widget_get_first_child(box), icon);
    bn_label_show(GTK_LABEL(gtk_widget_get_last_child(box)), text);
    gtk_widget_set_tooltip_text(button, tooltip);
}

static void on_changed(GtkWidget *button) {
    const BnProblems *problems = g_object_get_data(G_OBJECT(button), "problems");
    const BnPlayQuery *answer = bn_background_query_answer(problems->play);
    BnIcon unknown = bn_severity_icon(BN_SEVERITY_NOTE);
    if (problems->n_warnings) {
        const BnProblem *worst = bn_problem_at(problems, 0);
        g_autofree char *count = bn_count_text(problems->n_warnings, "problem");
        g_autofree char *tooltip = g_strconcat(worst->title, ": ", worst->detail, NULL);
        show(button, bn_severity_icon(worst->severity), count, tooltip);
    } else if (bn_problems_are_pending(problems)) {
        show(button, unknown, "Checking…", "The level is being measured and played");
    } else if (!problems->view_state->navigation->latest) {
        show(button, unknown, "Not checked", "Nothing is measured");
    } else if (!answer || answer->why_unplayed) {
        show(button, unknown, "Not played",
             answer ? answer->why_unplayed : bn_background_query_status(problems->play));
    } else {
        show(button, (BnIcon){"object-select-symbolic", "success"}, "No problems",
             "There is nothing to mend");
    }
}

GtkWidget *bn_problem_count_new(BnProblems *problems) {
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, NULL);
    gtk_box_append(box, gtk_image_new());
    gtk_box_append(box, gtk_label_new(NULL));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE,
                                     "focus-on-click", FALSE, NULL);
    g_object_set_data(G_OBJECT(button), "problems", problems);
    bn_signal_connect(problems, "changed", on_changed, button);
    bn_signal_connect(problems->view_state->navigation, "status-changed", on_changed, button);
    on_changed(button);
    return button;
}
