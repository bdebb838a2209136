/* The editing commands behind keys and buttons. Each makes one undo step, or else makes the editor
 * emit "problem". */
#pragma once

#include "host/model/editor.h"

void bn_select_all(BnEditor *editor);

void bn_delete_selection(BnEditor *editor);
/* The copies are placed on top of their originals, and become the selection. */
void bn_duplicate_selection(BnEditor *editor);
void bn_move_selection(BnEditor *editor, BnVec3 offset);
/* Counter-clockwise seen from above. */
void bn_turn_selection(BnEditor *editor, double degrees);
void bn_scale_selected_props(BnEditor *editor, double factor);

/* A `value` of NULL removes the key. */
bool bn_set_key(BnEditor *editor, BnIds ids, const char *name, const char *value);
bool bn_rename_key(BnEditor *editor, BnIds ids, const char *name, const char *new_name);

/* Adds an entity of the draw tool's class on a surface that faces along `normal`. */
void bn_place_entity(BnEditor *editor, BnVec3 at, BnVec3 normal);
