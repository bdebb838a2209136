/* A modal question with a button for each answer. */
#pragma once

#include <gtk/gtk.h>

#define BN_SUGGESTED "suggested-action"
#define BN_DESTRUCTIVE "destructive-action"

typedef struct BnAnswer {
    const char *label; /* with _ before its mnemonic; NULL ends a list of answers */
    GCallback run;     /* takes the question's `owner`; may be NULL */
    const char *style; /* BN_SUGGESTED, which Enter gives, BN_DESTRUCTIVE, or NULL */
} BnAnswer;

/* Escape gives the first answer, which must lose nothing. `answers` and `owner` must outlive the
 * dialog, which is gone by the time that an answer runs. The texts are plain. */
GtkWidget *bn_ask(GtkWindow *parent, const char *heading, const char *body, const BnAnswer *answers,
                  gpointer owner);
