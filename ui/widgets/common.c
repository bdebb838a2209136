/* Wraps plain GTK widgets. The setters leave a widget alone if nothing has changed. */
#include "ui/widgets/common.h"

GtkWidget *bn_label_new(const char *text, const char *style) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL);
    if (style) gtk_widget_add_css_class(label, style);
    return label;
}

GtkWidget *bn_wrapping_label_new(const char *text, const char *style) {
    GtkWidget *label = bn_label_new(text, style);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "wrap-mode",
                 PANGO_WRAP_WORD_CHAR, NULL);
    return label;
}

void bn_label_printf(GtkLabel *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_str_equal(text, gtk_label_get_text(label))) gtk_label_set_text(label, text);
}

void bn_label_show(GtkLabel *label, const char *text) {
    gtk_widget_set_visible(GTK_WIDGET(label), text != NULL);
    if (text) bn_label_printf(label, "%s", text);
}

static void draw_dot(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cairo, int width, int height,
                     gpointer data) {
    const BnSwatch *swatch = data;
    cairo_arc(cairo, width / 2.0, height / 2.0, width / 2.0 - 1, 0, 2 * G_PI);
    cairo_set_source_rgb(cairo, swatch->red / 255.0, swatch->green / 255.0, swatch->blue / 255.0);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgba(cairo, 0, 0, 0, 0.7);
    cairo_set_line_width(cairo, 1);
    cairo_stroke(cairo);
}

GtkWidget *bn_dot_new(void) {
    return g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 12, "content-height", 17, "valign",
                        GTK_ALIGN_START, "margin-end", 6, "accessible-role",
                        GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

void bn_dot_show(GtkWidget *dot, BnSwatch swatch) {
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(dot), draw_dot,
                                   g_memdup2(&swatch, sizeof swatch), g_free);
}

void bn_icon_show(GtkWidget *image, BnIcon icon) {
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(image)), icon.name) == 0) return;
    gtk_image_set_from_icon_name(GTK_IMAGE(image), icon.name);
    gtk_widget_set_css_classes(image, (const char *[]){icon.style, NULL});
}

void bn_widget_connect_mapped(gpointer widget, GCallback handler, gpointer receiver) {
    g_signal_connect_object(widget, "map", handler, receiver, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(widget, "unmap", handler, receiver,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

void bn_widget_set_accessible_name(gpointer widget, const char *name) {
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static bool has_items(GtkStringList *list, const char *const *items) {
    guint i = 0;
    while (items[i] && g_strcmp0(items[i], gtk_string_list_get_string(list, i)) == 0) i++;
    return !items[i] && !gtk_string_list_get_string(list, i);
}

void bn_drop_down_show(GtkDropDown *drop_down, const char *const *items, int selected) {
    GListModel *model = gtk_drop_down_get_model(drop_down);
    if (!model || !has_items(GTK_STRING_LIST(model), items)) {
        g_autoptr(GtkStringList) list = gtk_string_list_new(items);
        gtk_drop_down_set_model(drop_down, G_LIST_MODEL(list));
    }
    if (*items) gtk_drop_down_set_selected(drop_down, (guint)selected);
}
