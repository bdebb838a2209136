/* What a game's own files say of its classes: their ancestors, default keys, boxes and models. They
 * come from Doom 3's entityDef blocks, or from an editor's definition files. */
#pragma once

#include "map/document.h"

/* The first definition of a class counts. */
typedef struct BnEntityDefs BnEntityDefs;

BnEntityDefs *bn_entity_defs_new(void);
void bn_entity_defs_free(BnEntityDefs *defs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnEntityDefs, bn_entity_defs_free)

/* Adds the entityDef blocks of a text. */
void bn_entity_defs_add(BnEntityDefs *defs, const BnText *text);

enum { BN_N_SPAWNFLAGS = 32 };

/* What an editor shows of a class. Its texts are raw bytes, and any may be NULL. */
typedef struct BnClassHelp {
    const char *name; /* as the file spells it */
    const char *description;
    bool has_brushes;
    const char *flags[BN_N_SPAWNFLAGS]; /* the name of each bit */
} BnClassHelp;

/* A class with all that it inherits. */
typedef struct BnEntityDef {
    GPtrArray *ancestors; /* their names, the one that counts most first */
    GArray *keys;         /* BnKey, of which the last of a name counts; or NULL */
    BnBox box;            /* empty if it has none */
    const char *model;    /* or NULL */
    BnClassHelp help;
} BnEntityDef;

/* Copies `def`. */
void bn_entity_defs_define(BnEntityDefs *defs, const char *classname, const BnEntityDef *def);

/* Makes each class's model the default of the key that `key_for` names, unless that gives NULL. */
typedef const char *BnModelKeyFor(const char *classname, void *user);
void bn_entity_defs_key_models(BnEntityDefs *defs, BnModelKeyFor *key_for, void *user);

void bn_entity_defs_add_fault(BnEntityDefs *defs, const char *message);

/* In all of these, `defs` may be NULL, classes are in lower case, and results live as long as
 * `defs`. Keys have no line. */

/* What was wrong with the files, each as "file:line: cause". NULL past the last. */
const char *bn_entity_defs_fault(const BnEntityDefs *defs, unsigned index);

/* The class's ancestors from 0, the one that counts most first. NULL past the last. */
const char *bn_entity_defs_ancestor(const BnEntityDefs *defs, const char *classname, int index);

/* A BnClassHelp for each class that is meant to be put in a map, in no order. Free with
 * g_array_unref. */
GArray *bn_entity_defs_help(const BnEntityDefs *defs);

/* Around the entity's origin. Empty if the class has none. */
BnBox bn_entity_defs_box(const BnEntityDefs *defs, const char *classname);

/* The class's key, or else that of its nearest ancestor to have one, or NULL. */
const BnKey *bn_entity_defs_key(const BnEntityDefs *defs, const char *classname, const char *name);

/* Puts the keys of the class and its ancestors before those in `keys`, the furthest first. */
void bn_entity_defs_prepend(const BnEntityDefs *defs, const char *classname, GArray *keys);
