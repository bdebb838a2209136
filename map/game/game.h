/* A game's configuration: what its classes and textures mean, read from games/NAME/game.ini
 * (docs/games.md). It is immutable, so any thread may read it. */
#pragma once

#include "map/document.h"
#include "map/game/parts.h"
#include "map/game/prop_class.h"

typedef enum BnClass {
    BN_CLASS_OTHER,  /* a point entity, or a brush entity that is solid */
    BN_CLASS_WORLD,  /* structural */
    BN_CLASS_DETAIL, /* merged into the world */
    BN_CLASS_NOTHING,
    BN_CLASS_DOOR,
    BN_CLASS_LIFT,
    BN_CLASS_ROOM,
    BN_CLASS_PROP,
} BnClass;

/* From the map's space into the engine's: coordinate i of a point p is scale * dot(axes[i], p). */
typedef struct BnExportSpace {
    BnVec3 axes[3];
    double scale;
} BnExportSpace;

/* From words such as "x z -y". False unless they name each axis once. */
bool bn_axes_parse(const char *text, BnVec3 axes[3]);

/* What an editor can add to a map. */
typedef enum BnNewKind {
    BN_NEW_AIR,
    BN_NEW_STRUCTURAL,
    BN_NEW_DETAIL,
    BN_NEW_WATER,
    BN_NEW_PROP,
    BN_NEW_START,  /* where the player begins */
    BN_NEW_MARKER, /* does nothing in the game, but keeps a compiler from filling its room */
    BN_N_NEW_KINDS,
} BnNewKind;

typedef struct BnNewTemplate {
    const char *classname; /* "worldspawn" for a brush of the world */
    const char *texture;   /* NULL for a point entity */
} BnNewTemplate;

#define BN_GENERAL_GAME "general"

typedef struct BnGame BnGame;

/* `name` is a shipped or user's game in any letter case, or the path of a folder that holds a
 * game.ini. */
BnGame *bn_game_load(const char *name, GError **error);

/* A key of worldspawn that names the map's game, as bn_game_stored_name does. */
#define BN_GAME_KEY "_brushnav_game"

/* The game that the map names with that key, or else the one that it has the most clues of. Falls
 * back on the general game. */
BnGame *bn_game_guess(const BnMap *map, GError **error);

/* Loads the game of this name, or guesses one if that is NULL. Also reads the game's own shader
 * scripts, materials and definitions; without those, textures and classes are classified by name
 * alone. `game_dir` is guessed if NULL. */
BnGame *bn_game_for_map(const char *name, const char *game_dir, const BnMap *map, GError **error);

/* Whether `game`, which that gave for `earlier` and `name`, is also the game of `map`. It takes the
 * game's files to be unchanged. */
bool bn_game_still_suits(const BnGame *game, const char *name, const BnMap *earlier,
                         const BnMap *map);

/* The names of the shipped and the user's games, sorted. Free with g_strfreev. */
char **bn_game_names(void);

/* What players call the game of this name, in UTF-8. It is the name itself if its game.ini gives no
 * title. Free with g_free. */
char *bn_game_title(const char *name);

BnGame *bn_game_ref(BnGame *game);
void bn_game_unref(BnGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnGame, bn_game_unref)

/* The game's name as a file in `folder` stores it, and back again for bn_game_load. A path is
 * stored relative to that folder, so a project can be moved. Free with g_free. */
char *bn_game_stored_name(const BnGame *game, const char *folder);
char *bn_game_name_from_stored(const char *stored, const char *folder);

/* Every pointer that these return lives as long as the game. */
const char *bn_game_name(const BnGame *game);

/* Why it was guessed, as in 'the map has a "wad" key'; NULL if it was asked for by name. */
const char *bn_game_evidence(const BnGame *game);

/* What was wrong with the game's FGD, .ent or .def files, each as "file:line: cause". NULL past the
 * last. */
const char *bn_game_definition_fault(const BnGame *game, unsigned index);

/* The path of a file in the game's folder, or in that of a game it is based on; NULL if there is
 * none. Free with g_free. */
char *bn_game_find_file(const BnGame *game, const char *name);

BnClass bn_game_class(const BnGame *game, const BnEntity *entity);

/* Whether the game says what the brushes of this entity's class, or of an ancestor, are. */
bool bn_game_knows_class(const BnGame *game, const BnEntity *entity);

/* False if its keys or flags stop its brushes from colliding, whatever its class. */
bool bn_game_collides(const BnGame *game, const BnEntity *entity);

BnPart bn_game_part(const BnGame *game, const BnEntity *entity);

/* The entity's own key, unless that is blank; or else its entityDef's, or else the game's default;
 * or NULL. The last two have no line. */
const BnKey *bn_game_key(const BnGame *game, const BnEntity *entity, const char *name);

/* The game's default alone, or NULL. */
const BnKey *bn_game_default(const BnGame *game, const BnEntity *entity, const char *name);

/* The BnKeys that the entity gets from its game, and its own, ordered so that the last of each name
 * is the one that bn_game_key returns. Their strings are borrowed. Free with g_array_unref. */
GArray *bn_game_all_keys(const BnGame *game, const BnEntity *entity);

/* The same entity with other keys, which it borrows. */
static inline BnEntity bn_entity_with_keys(const BnEntity *entity, const GArray *keys) {
    BnEntity keyed = *entity;
    keyed.keys = (void *)keys->data;
    keyed.n_keys = (int)keys->len;
    return keyed;
}

/* NULL if the game has no such key. */
const char *bn_game_key_name(const BnGame *game, BnKeyUse use);

/* Whether the game's compiler needs maps to be sealed, with no leak to the void. */
bool bn_game_is_sealed(const BnGame *game);

/* The base folders, such as "id1", whose files a mod inherits, for bn_vfs_new; NULL if there are
 * none. */
char *const *bn_game_base_folders(const BnGame *game);

/* (x, z, -y) and unscaled, where the game does not say. */
BnExportSpace bn_game_export_space(const BnGame *game);

/* The box that a point entity collides with, around its origin; a point if the game gives none. */
BnBox bn_game_box(const BnGame *game, const BnEntity *entity);

/* Quake's, where the game does not say. */
BnPhysics bn_game_physics(const BnGame *game);

/* The class and texture that the editor gives a new object. Generic ones, where the game does not
 * say. */
BnNewTemplate bn_game_new_template(const BnGame *game, BnNewKind kind);

/* NULL if the class is no prop. */
const BnPropClass *bn_game_prop_class(const BnGame *game, const char *classname);

/* NULL past the last. */
const BnPropClass *bn_game_prop_class_at(const BnGame *game, unsigned index);
