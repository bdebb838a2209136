/* A modal dialog that asks a question, with a callback for each button. */
#pragma once

#include <adwaita.h>

typedef struct BnQuestionButton {
    const char *label;                /* with _ before its mnemonic; NULL ends a list of buttons */
    GCallback run;                    /* takes the question's `owner`; may be NULL */
    AdwResponseAppearance appearance; /* the suggested one is the default */
} BnQuestionButton;

/* Escape activates the first button, which must lose no work. `buttons` and `owner` must outlive
 * the dialog, which is destroyed before a button's callback runs. The texts are not markup. */
GtkWidget *bn_show_question(GtkWindow *parent, const char *heading, const char *body,
                            const BnQuestionButton *buttons, gpointer owner);
