/* Creates labels and buttons in the inspector's style. */
#include "host/inspector/widgets.h"

GtkWidget *bn_text_label_new(const char *text, const char *style) {
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                     PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, "hexpand", TRUE, NULL);
    if (style) gtk_widget_add_css_class(label, style);
    return label;
}

GtkWidget *bn_note_new(const char *text) {
    GtkWidget *note = bn_text_label_new(text, "caption");
    gtk_widget_add_css_class(note, "dim-label");
    return note;
}

GtkWidget *bn_icon_button_new(const char *icon, const char *name) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                     "tooltip-text", name, "focus-on-click", FALSE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    return button;
}
