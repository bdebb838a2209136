/* The small label beside the pointer. The editor's own text takes priority over an addon's. */
#pragma once

#include <gtk/gtk.h>

#include "geom/vec.h"

typedef struct BnHint {
    GtkLabel *label; /* at the top left of an overlay */
    char *own, *of_addon;
} BnHint;

/* `text` may be NULL. */
void bn_hint_set_own(BnHint *hint, const char *text);
void bn_hint_set_of_addon(BnHint *hint, const char *text);

void bn_hint_place(const BnHint *hint, BnVec2 pointer, BnVec2 room);
void bn_hint_clear(BnHint *hint);
