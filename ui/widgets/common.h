/* Small helpers for the labels, colour dots and drop-downs that the panel's pages share. */
#pragma once

#include <gtk/gtk.h>

#include "export/common/palette.h"

/* A left-aligned label. `style` is a CSS class, or NULL. */
GtkWidget *bn_label_new(const char *text, const char *style);
GtkWidget *bn_wrapping_label_new(const char *text, const char *style);
void bn_label_printf(GtkLabel *label, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Hides the label if `text` is NULL. */
void bn_label_show(GtkLabel *label, const char *text);

/* A disc of colour, to stand before a label. */
GtkWidget *bn_dot_new(void);
void bn_dot_show(GtkWidget *dot, BnSwatch swatch);

typedef struct BnIcon {
    const char *name, *style; /* in the icon theme; a CSS class that colours it */
} BnIcon;

void bn_icon_show(GtkWidget *image, BnIcon icon);

/* Calls `handler` with the object `receiver` after the widget is mapped or unmapped. */
void bn_widget_connect_mapped(gpointer widget, GCallback handler, gpointer receiver);

/* Sets the name that a screen reader gives the widget. */
void bn_widget_set_accessible_name(gpointer widget, const char *name);

/* Sets the NULL-terminated `items` and the selection. Unchanged items are not replaced, which would
 * close an open drop-down. */
void bn_drop_down_show(GtkDropDown *drop_down, const char *const *items, int selected);
