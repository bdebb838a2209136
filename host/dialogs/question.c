/* Shows a question as an AdwMessageDialog, whose responses are the buttons' labels. */
#include "host/dialogs/question.h"

/* Closing the dialog gives a response too, so only the first counts. */
static void on_response(GtkWindow *dialog, const char *response, gpointer owner) {
    const BnQuestionButton *button = g_object_steal_data(G_OBJECT(dialog), "buttons");
    if (!button) return;
    while (!g_str_equal(button->label, response)) button++;
    gtk_window_destroy(dialog);
    if (button->run) ((void (*)(gpointer))button->run)(owner);
}

GtkWidget *bn_show_question(GtkWindow *parent, const char *heading, const char *body,
                            const BnQuestionButton *buttons, gpointer owner) {
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, heading, body));
    for (const BnQuestionButton *button = buttons; button->label; button++) {
        adw_message_dialog_add_response(dialog, button->label, button->label);
        adw_message_dialog_set_response_appearance(dialog, button->label, button->appearance);
        if (button->appearance == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, button->label);
    }
    adw_message_dialog_set_close_response(dialog, buttons->label);
    g_object_set_data(G_OBJECT(dialog), "buttons", (gpointer)buttons);
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), owner);
    gtk_window_present(GTK_WINDOW(dialog));
    return GTK_WIDGET(dialog);
}
