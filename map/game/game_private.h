/* The inside of BnGame, for the files that load it and query it. */
#pragma once

#include "map/game/contents.h"
#include "map/game/flood.h"
#include "map/game/game.h"
#include "map/game/pattern.h"
#include "map/game/selector.h"
#include "map/game/surfaces.h"
#include "map/io/ini_file.h"

#define BN_GAME_FILE "game.ini"
#define BN_GUESS_SECTION "guess"

/* The sections of game.ini that map patterns to a value. Each comment gives the type of a rule's
 * `meaning`. */
typedef enum BnRuleSet {
    BN_RULES_TEXTURES,         /* BnTraits */
    BN_RULES_TRIGGER_TEXTURES, /* BN_TRAIT_TRIGGER */
    BN_RULES_FILLINGS,         /* BnTraits, by class */
    BN_RULES_CLASSES,          /* BnClass, or BN_CLASS_FILLED with BnTraits */
    BN_RULES_COLLISION,        /* bool: whether its brushes collide */
    BN_RULES_FLAGS,            /* BnClass; the pattern is the name of a key */
    BN_RULES_PARTS,            /* BnPart */
    BN_RULES_BOXES,            /* an index into the game's boxes */
    BN_RULES_OUTSIDE,          /* 1 */
    BN_RULES_DEFAULTS,         /* an index into the game's defaults */
    BN_RULES_ABSENT,           /* BnVariants; every rule that matches counts */
    BN_N_RULE_SETS,
} BnRuleSet;

/* Marks a rule of [classes] that gives contents, such as water, in place of a class. */
enum { BN_CLASS_FILLED = 1 << 30 };

typedef struct BnGameBox {
    BnBox box;
    bool is_fallback; /* it gives way to a box in the game's entity definitions */
} BnGameBox;

typedef struct BnRule {
    char *pattern; /* in lower case */
    int meaning;
    BnKeyTest *tests; /* of an entity's keys, or NULL */
    BnPatternStart start;
} BnRule;

/* Copies `pattern`, and takes `tests`. */
void bn_rules_add(GArray *rules, const char *pattern, int meaning, BnKeyTest *tests);

/* The choices in [engine]. Of each, 0 is the default. */
typedef enum BnOption {
    BN_OPTION_CONTENTS,    /* BnContentsFrom */
    BN_OPTION_MIXING,      /* BnMixing */
    BN_OPTION_ENTITY_DEFS, /* bool */
    BN_OPTION_UNSEALED,    /* bool */
    BN_N_OPTIONS,
} BnOption;

/* Where a texture's contents are defined. Its name is the fallback for all the others. */
typedef enum BnContentsFrom {
    BN_FROM_NAMES,
    BN_FROM_FLAGS, /* on the face, or else in the .wal */
    BN_FROM_SHADERS,
    BN_FROM_MATERIALS,
    BN_FROM_VMT,
} BnContentsFrom;

/* Which of a brush's faces decides what it holds. */
typedef enum BnMixing {
    BN_MIXING_MEANINGFUL, /* the first that is not nothing */
    BN_MIXING_FIRST,
    BN_MIXING_LIQUID,  /* a liquid one, or else the first */
    BN_MIXING_SOFTEST, /* liquid, fog, player clip, anything else that is not solid */
    BN_MIXING_UNION,
} BnMixing;

/* Each list has the game's own entries first, then those of the game it is based on. */
struct BnGame {
    char *name, *evidence;
    GPtrArray *folders;
    GArray *rules[BN_N_RULE_SETS]; /* BnRule */
    GPtrArray *prop_classes;
    BnModelRules model_rules;
    GArray *boxes;              /* BnGameBox */
    GArray *defaults;           /* BnKey, which own their strings */
    BnPhysics physics;          /* 0 for what no file has set */
    BnExportSpace export_space; /* likewise */
    BnFloodRules flood;
    BnEntityLiquids entity_liquids;
    bool lacks_ladders;
    bool has_flood_lift, has_flood_zero, has_entity_liquids;
    int options[BN_N_OPTIONS];
    bool has_option[BN_N_OPTIONS];
    char *key_names[BN_N_KEY_USES];
    char **base_folders;
    unsigned multiplayer_flags; /* spawnflags that together mean multiplayer only; 0 if none do */
    unsigned absent_from; /* the file that has the [absent] in force: its index plus 1, or 0 */
    char **new_templates[BN_N_NEW_KINDS]; /* a class and perhaps a texture, or NULL */
    BnSurfaces *surfaces;                 /* from the game's own files, or NULL */
    BnEntityDefs *defs;                   /* likewise */
};

/* The meaning of the first rule that matches `name`, or else `fallback`. */
int bn_game_match_name(const BnGame *game, BnRuleSet set, const char *name, int fallback);

/* The first rule that matches the entity's class or, failing that, an ancestor. If `key` is not
 * NULL, only rules that give a default for that key are considered. */
const BnRule *bn_first_rule(const BnGame *game, const GArray *rules, const BnEntity *entity,
                            const char *key);

/* The meaning of that rule in one of the game's sets, or else `fallback`. */
int bn_game_match_entity(const BnGame *game, BnRuleSet set, const BnEntity *entity, int fallback);

/* The folder of every game in the data folders, the user's first. Free with g_strfreev. */
char **bn_game_folders(void);

/* The game that another is based on, and the line that says so. */
typedef struct BnGameBase {
    char *name; /* or a path; NULL if there is none. Free with g_free. */
    int line;
} BnGameBase;

/* Adds what the game.ini in `folder` says. `base` starts zeroed. */
bool bn_game_add_file(BnGame *game, const char *folder, BnGameBase *base, GError **error);

/* An empty array of BnRule, which frees their members. */
GArray *bn_rules_new(void);

/* Adds a rule for each selector in `text`, which is part of `entry`. */
bool bn_rules_add_selectors(GArray *rules, const char *text, int meaning, const BnIni *ini,
                            const BnIniEntry *entry, GError **error);

/* Each adds one entry of the section that it is named for. */
typedef bool BnAddEntry(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error);
BnAddEntry bn_game_add_engine, bn_game_add_key_name, bn_game_add_physics, bn_game_add_export,
    bn_game_add_spawnflags;

BnAddEntry bn_game_add_flood, bn_game_add_absent;

/* Reads the game's shader scripts, materials and entityDefs into `surfaces` and `defs`. */
void bn_game_read_files(BnGame *game, const BnMap *map, const char *game_dir);
