/* A game's configuration as it is held. Private to map/. */
#pragma once

#include "map/game.h"

#define BN_GAME_FILE "game.ini"

/* The parts of game.ini that give patterns a meaning. */
typedef enum BnRuleSet {
    BN_RULES_TEXTURES, /* BnContents */
    BN_RULES_CLASSES,  /* BnClass */
    BN_RULES_FLAGS,    /* BnClass; the pattern is the name of a key */
    BN_RULES_PARTS,    /* BnPart */
    BN_RULES_BOXES,    /* an index into the game's boxes */
    BN_RULES_GUESS,    /* BnClue */
} BnRuleSet;

enum { BN_N_RULE_SETS = BN_RULES_GUESS + 1 };

/* The strongest first. */
typedef enum BnClue { BN_CLUE_EDITOR_NAME, BN_CLUE_CLASS, BN_CLUE_WORLD_KEY, BN_CLUE_NONE } BnClue;

typedef struct BnRule {
    char *pattern; /* in lower case */
    int meaning;
} BnRule;

/* Each list has the game's own entries first, then those of the game it is based on. */
struct BnGame {
    char *name, *evidence;
    GPtrArray *folders;
    GArray *rules[BN_N_RULE_SETS]; /* BnRule */
    GPtrArray *prop_classes;
    GArray *boxes;              /* BnBox */
    BnPhysics physics;          /* 0 for what no file has set */
    unsigned multiplayer_flags; /* spawnflags that together mean multiplayer only; 0 if none do */
    char **recipes[BN_N_NEW_KINDS]; /* a class and perhaps a texture, or NULL */
};

/* Of the first rule that matches, or else `fallback`. */
int bn_game_meaning(const BnGame *game, BnRuleSet set, const char *name, int fallback);

/* Of every game in the data folders, sorted. Free with g_strfreev. */
char **bn_game_names(void);

/* Adds what the game.ini in `folder` says. `base` receives the game that it is based on, or NULL;
 * free it with g_free. */
bool bn_game_add_file(BnGame *game, const char *folder, char **base, GError **error);
