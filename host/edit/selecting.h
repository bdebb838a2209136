/* What a click or a dragged rectangle selects, and the commands that select and hide. */
#pragma once

#include "host/edit/cursor.h"

/* The BnId of all that is under the cursor, in the order that clicks go through them. At a floor,
 * the rooms that it lies in count too. The caller frees the array. */
GArray *bn_ids_at_cursor(const BnCursor *cursor, const BnEditor *editor);

/* The first of those, or 0. */
BnId bn_first_id_at_cursor(const BnCursor *cursor, const BnEditor *editor);

/* Selects the first of those, or the one after the selection if the click `is_repeated`. */
void bn_select_at_cursor(BnEditor *editor, const BnCursor *cursor, bool is_repeated);

/* Selects what is shown and lies wholly in the rectangle from the cursor to `corner`. */
void bn_select_in_rectangle(BnEditor *editor, const BnCursor *cursor, BnVec2 corner, bool adds);

/* All but what is hidden. */
void bn_select_all(BnEditor *editor);

void bn_hide_selection(BnEditor *editor);
void bn_isolate_selection(BnEditor *editor);
void bn_show_all(BnEditor *editor);
