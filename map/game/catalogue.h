/* What an editor can offer of a game: its classes of entity, how it makes a door or a trigger, and
 * how one entity fires another. It comes from games/NAME/entities.ini (docs/entities-ini.md) and
 * from the game's own entity definitions, which count more. It never changes once loaded. */
#pragma once

#include "map/definitions/entity_defs.h"
#include "map/game/game.h"

/* Its texts are UTF-8. */
typedef struct BnClassInfo {
    const char *classname;   /* as the game spells it */
    const char *description; /* may be "" */
    bool has_brushes;
    BnBox box;                          /* around the origin; a point if the game gives none */
    const char *flags[BN_N_SPAWNFLAGS]; /* the name of each bit of "spawnflags", or NULL */
} BnClassInfo;

/* What brushes can be made into. */
typedef struct BnRecipe {
    const char *id; /* such as "door" */
    const char *classname;
    const char *texture; /* NULL to keep the brushes' own */
    GArray *keys;        /* BnKey; a value may be a variable, such as "$angle" */
} BnRecipe;

/* How one entity is made to fire another. */
typedef struct BnLinkRule {
    const char *target_key, *name_key;
    bool is_numbered;           /* further targets go in target1, target2 and so on */
    const char *output, *input; /* of a connection, as in Source; either may be NULL */
} BnLinkRule;

typedef struct BnCatalogue BnCatalogue;

BnCatalogue *bn_catalogue_load(const BnGame *game, GError **error);
void bn_catalogue_free(BnCatalogue *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnCatalogue, bn_catalogue_free)

/* Every pointer that these return lives as long as the catalogue. */

/* In the order of their names. NULL past the last. */
const BnClassInfo *bn_catalogue_class_at(const BnCatalogue *self, unsigned index);

/* In any letter case. NULL if the game is not known to have the class. */
const BnClassInfo *bn_catalogue_find(const BnCatalogue *self, const char *classname);

/* NULL if the game has no such thing. */
const BnRecipe *bn_catalogue_recipe(const BnCatalogue *self, const char *id);

/* For two classes in lower case. */
BnLinkRule bn_catalogue_link_rule(const BnCatalogue *self, const char *from, const char *to);
