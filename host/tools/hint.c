/* Sets the hint's text, and positions the label through its margins. */
#include "host/tools/hint.h"

enum { GAP = 18 }; /* pixels */

static void set_text(BnHint *hint, char **slot, const char *text) {
    g_free(*slot);
    *slot = g_strdup(text);
    const char *shown = hint->editor_text ? hint->editor_text : hint->addon_text;
    gtk_widget_set_visible(GTK_WIDGET(hint->label), shown != NULL);
    if (shown) gtk_label_set_text(hint->label, shown);
}

void bn_hint_set_editor_text(BnHint *hint, const char *text) {
    set_text(hint, &hint->editor_text, text);
}

void bn_hint_set_addon_text(BnHint *hint, const char *text) {
    set_text(hint, &hint->addon_text, text);
}

/* The label's offset along one axis: after the pointer if it fits within `extent`, or else before
 * it. */
static int offset_along(GtkWidget *label, GtkOrientation axis, double at, double extent) {
    int size;
    gtk_widget_measure(label, axis, -1, NULL, &size, NULL, NULL);
    int offset = at + GAP + size <= extent ? (int)at + GAP : (int)at - GAP - size;
    return (int)bn_clamp(offset, 0, extent);
}

void bn_hint_place(const BnHint *hint, BnVec2 pointer, BnVec2 extent) {
    GtkWidget *label = GTK_WIDGET(hint->label);
    g_object_set(label, "margin-start", 0, "margin-top", 0, NULL); /* margins count in its size */
    int x = offset_along(label, GTK_ORIENTATION_HORIZONTAL, pointer.x, extent.x);
    int y = offset_along(label, GTK_ORIENTATION_VERTICAL, pointer.y, extent.y);
    g_object_set(label, "margin-start", x, "margin-top", y, NULL);
}

void bn_hint_clear(BnHint *hint) {
    g_clear_object(&hint->label);
    g_clear_pointer(&hint->editor_text, g_free);
    g_clear_pointer(&hint->addon_text, g_free);
}
