/* Small widgets that the inspector's rows share. */
#pragma once

#include <gtk/gtk.h>

/* Wraps, and so never widens the sidebar. `style` is a CSS class, or NULL. */
GtkWidget *bn_text_label_new(const char *text, const char *style);

/* Small and faint. */
GtkWidget *bn_note_new(const char *text);

/* A flat icon. `name` is its tooltip and its accessible name. */
GtkWidget *bn_icon_button_new(const char *icon, const char *name);
