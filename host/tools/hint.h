/* The small label beside the pointer. The editor's own text takes priority over an addon's. */
#pragma once

#include <gtk/gtk.h>

#include "geom/vec.h"

typedef struct BnHint {
    GtkLabel *label; /* at the top left of an overlay */
    char *editor_text, *addon_text;
} BnHint;

/* `text` may be NULL. */
void bn_hint_set_editor_text(BnHint *hint, const char *text);
void bn_hint_set_addon_text(BnHint *hint, const char *text);

void bn_hint_place(const BnHint *hint, BnVec2 pointer, BnVec2 extent);
void bn_hint_clear(BnHint *hint);
