/* The editing commands behind keys and buttons. Each makes one undo step, or else makes the editor
 * emit "problem". */
#pragma once

#include "host/edit/cursor.h"

/* Commits the edit, or reports `error` if there is one. Frees both. */
bool bn_commit_or_report(BnEditor *editor, const char *label, BnEdit *edit, GError *error,
                         const BnIds *selected);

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

/* Turns each selected brush into walls that are one step of the grid thick. */
void bn_hollow_selection(BnEditor *editor);

/* The box around the selected brushes and origins, which bn_stretch_selection changes. */
BnBox bn_selection_extent(const BnEditor *editor);
bool bn_stretch_selection(BnEditor *editor, BnBox box);

/* As map text, for the clipboard. Free with g_free. */
char *bn_selection_text(const BnEditor *editor);

/* Sets what the text holds on the surface at `location`, or leaves it in place if that is NULL. */
void bn_paste(BnEditor *editor, const char *text, const BnCursorLocation *location);
