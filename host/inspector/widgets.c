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
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE, "valign",
                     GTK_ALIGN_CENTER, "tooltip-text", name, "focus-on-click", FALSE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    return button;
}

void bn_check_button_describe(GtkCheckButton *button, const char *label, const char *tooltip) {
    GtkWidget *text = bn_text_label_new(label, NULL);
    gtk_widget_set_margin_start(text, 6);
    g_object_set(button, "child", text, "focus-on-click", FALSE, "tooltip-text", tooltip, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, tooltip, -1);
}

/* An entry has one line. So a label under it gives the size, and style.css shows the text of only
 * one of the two. */
GtkWidget *bn_wrapping_entry_new(GtkWidget *entry, int width) {
    enum { NARROWEST = 6, MOST_LINES = 40 };
    int chars = width ? width : NARROWEST;
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                     "width-chars", chars, "max-width-chars", chars, "accessible-role",
                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    g_object_set(label, "lines", MOST_LINES, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    g_autoptr(PangoAttrList) no_hyphens = pango_attr_list_new();
    pango_attr_list_insert(no_hyphens, pango_attr_insert_hyphens_new(FALSE));
    gtk_label_set_attributes(GTK_LABEL(label), no_hyphens);
    g_object_bind_property(entry, "text", label, "label", G_BINDING_SYNC_CREATE);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", label, "hexpand", !width, NULL);
    gtk_widget_add_css_class(overlay, "wrapping-entry");
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), entry);
    return overlay;
}
