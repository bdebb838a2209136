/* Labels of plain text that start at the left. `style` is a CSS class, or NULL. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *bn_label_new(const char *text, const char *style);
GtkWidget *bn_wrapping_label_new(const char *text, const char *style);
void bn_label_printf(GtkLabel *label, const char *format, ...) G_GNUC_PRINTF(2, 3);
