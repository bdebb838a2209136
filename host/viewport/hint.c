/* Sets the hint's text, and positions the label through its margins. */
#include "host/viewport/hint.h"

enum { GAP = 18 }; /* pixels */

static void set_text(BnHint *hint, char **slot, const char *text) {
    g_free(*slot);
    *slot = g_strdup(text);
    const char *shown = hint->own ? hint->own : hint->of_addon;
    gtk_widget_set_visible(GTK_WIDGET(hint->label), shown != NULL);
    if (shown) gtk_label_set_text(hint->label, shown);
}

void bn_hint_set_own(BnHint *hint, const char *text) {
    set_text(hint, &hint->own, text);
}

void bn_hint_set_of_addon(BnHint *hint, const char *text) {
    set_text(hint, &hint->of_addon, text);
}

/* The label's offset along one axis: after the pointer if it fits within `extent`, or else before
 * it. */
static int offset_along(GtkWidget *label, GtkOrientation axis, double at, double room) {
    int size;
    gtk_widget_measure(label, axis, -1, NULL, &size, NULL, NULL);
    int offset = at + GAP + size <= room ? (int)at + GAP : (int)at - GAP - size;
    return (int)bn_clamp(offset, 0, room);
}

void bn_hint_place(const BnHint *hint, BnVec2 pointer, BnVec2 room) {
    GtkWidget *label = GTK_WIDGET(hint->label);
    g_object_set(label, "margin-start", 0, "margin-top", 0, NULL); /* margins count in its size */
    int x = offset_along(label, GTK_ORIENTATION_HORIZONTAL, pointer.x, room.x);
    int y = offset_along(label, GTK_ORIENTATION_VERTICAL, pointer.y, room.y);
    g_object_set(label, "margin-start", x, "margin-top", y, NULL);
}

void bn_hint_clear(BnHint *hint) {
    g_clear_object(&hint->label);
    g_clear_pointer(&hint->own, g_free);
    g_clear_pointer(&hint->of_addon, g_free);
}
