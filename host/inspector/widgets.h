/* Small widgets that the inspector's rows share. */
#pragma once

#include <gtk/gtk.h>

/* A label that wraps, and so never widens the sidebar. `style` is a CSS class, or NULL. */
GtkWidget *bn_text_label_new(const char *text, const char *style);

/* A small, dim label. */
GtkWidget *bn_note_new(const char *text);

/* A frameless icon button. `name` is its tooltip and its accessible name. */
GtkWidget *bn_icon_button_new(const char *icon, const char *name);

/* Gives it a label that wraps. */
void bn_check_button_describe(GtkCheckButton *button, const char *label, const char *tooltip);

/* Holds an entry, whose text wraps unless it is being edited. It is `width` characters wide, or
 * takes the room that is left if that is 0. */
GtkWidget *bn_wrapping_entry_new(GtkWidget *entry, int width);
