/* Doom 3's entityDef blocks, which give each class its default keys and its parent. */
#pragma once

#include "map/document.h"

/* The limit on a chain of inheritance, which may be cyclic. */
#define BN_MAX_ANCESTORS 32

/* The first definition of a class counts. */
typedef struct BnEntityDefs BnEntityDefs;

BnEntityDefs *bn_entity_defs_new(void);
void bn_entity_defs_free(BnEntityDefs *defs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnEntityDefs, bn_entity_defs_free)

void bn_entity_defs_add(BnEntityDefs *defs, const BnText *text);

/* In all of these, `defs` may be NULL, classes are in lower case, and results live as long as
 * `defs`. Keys have no line. */

/* The class that it inherits from, or NULL. */
const char *bn_entity_defs_parent(const BnEntityDefs *defs, const char *classname);

/* The class's key, or else that of its nearest ancestor to have one, or NULL. */
const BnKey *bn_entity_defs_key(const BnEntityDefs *defs, const char *classname, const char *name);

/* Puts the keys of the class and its ancestors before those in `keys`, the furthest first. */
void bn_entity_defs_prepend(const BnEntityDefs *defs, const char *classname, GArray *keys);
