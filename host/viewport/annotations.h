/* What the view says of entities: their names, and the lines between a selection and its targets.
 */
#pragma once

#include "host/model/editor.h"

/* Strokes from the selection to what it fires and from what fires it, and captions that name both.
 * `named` is cleared, and gets the set of those entities' ids. There must be a level. */
BnRenderMesh *bn_annotate_selection(const BnEditor *editor, GArray *named);

/* Captions for those of the BnIcons that have a label, unless they are `named` already. */
BnRenderMesh *bn_annotate_icons(const BnLevel *level, const GArray *icons, const GArray *named);
