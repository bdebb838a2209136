/* Small pieces that the panel's pages share. */
#pragma once

#include <gtk/gtk.h>

/* Plain text that starts at the left. `style` is a CSS class, or NULL. */
GtkWidget *bn_label_new(const char *text, const char *style);
GtkWidget *bn_wrapping_label_new(const char *text, const char *style);
void bn_label_printf(GtkLabel *label, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Hides the label if `text` is NULL. */
void bn_label_show(GtkLabel *label, const char *text);

/* What a screen reader calls it. */
void bn_widget_set_accessible_name(gpointer widget, const char *name);

/* Leaves a list that has these `items` alone, so that it may stay open. They end with NULL. */
void bn_drop_down_show(GtkDropDown *drop_down, const char *const *items, int selected);
