/* What a key or a button does to the open map. Each is one step to undo, or else a "problem". */
#pragma once

#include "host/model/editor.h"

void bn_select_all(BnEditor *editor);

void bn_delete_selection(BnEditor *editor);
/* The copies lie on their originals, and are selected in their place. */
void bn_duplicate_selection(BnEditor *editor);
void bn_move_selection(BnEditor *editor, BnVec3 offset);
/* Counter-clockwise seen from above. */
void bn_turn_selection(BnEditor *editor, double degrees);
void bn_scale_selected_props(BnEditor *editor, double factor);

/* A `value` of NULL removes the key. */
bool bn_set_key(BnEditor *editor, BnIds ids, const char *name, const char *value);
bool bn_rename_key(BnEditor *editor, BnIds ids, const char *name, const char *new_name);

/* Puts the pen's entity on a surface that faces along `normal`. */
void bn_place_entity(BnEditor *editor, BnVec3 at, BnVec3 normal);
