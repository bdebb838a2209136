#include "ui/labels.h"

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
