/* The commands that place entities, make them of brushes and link them. Each makes one undo step,
 * or else makes the editor emit "problem". */
#pragma once

#include "host/edit/cursor.h"

/* Adds an entity of the draw tool's class on a surface that faces along `normal`. */
void bn_place_entity(BnEditor *editor, BnVec3 at, BnVec3 normal);

bool bn_selection_has_brushes(const BnEditor *editor);

/* Each moves the selected brushes into a new entity, or into the world for "worldspawn". */
void bn_make_entity(BnEditor *editor, const BnRecipe *recipe);
void bn_make_entity_of_class(BnEditor *editor, const char *classname);

/* Each selected BnEntity that can fire another. The caller frees the array. */
GPtrArray *bn_link_sources(const BnEditor *editor);

/* The entity under the cursor that a link could end at, other than those; or NULL. A trigger
 * counts even while triggers are not shown. */
const BnEntity *bn_link_end_at(const BnCursor *cursor, const BnEditor *editor);

bool bn_link_selection_to(BnEditor *editor, BnId target);
