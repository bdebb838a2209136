/* The list of what is worth telling a mapper. One cause is one finding, whatever the number of
 * entities and variants that it bears on. */
#pragma once

#include "map/game/variants.h"
#include "play/logic/context.h"

/* One step of a walkthrough. */
typedef struct BnPlayStep {
    const char *action;     /* "touch", "use", "shoot", "kill", "unlock" or "go" */
    const BnEntity *entity; /* NULL for "go" */
    const char *text;       /* as in "unlock the silver door" */
    BnVec3 at;              /* of the entity, or where it goes to */
    BnVec3 stand;           /* the player's feet */
    const BnRoute *route;   /* from the step before; not found where a mover carried the player */
    double seconds;         /* that the route takes */
} BnPlayStep;

typedef BN_LIST(BnPlayStep) BnPlaySteps;

/* The most serious first. */
typedef enum BnPlayCode {
    BN_CODE_CANNOT_FINISH,
    BN_CODE_NO_KEY,
    BN_CODE_NEVER_TRIGGERED,
    BN_CODE_DANGLING_TARGET,
    BN_CODE_SOFTLOCK,
    BN_CODE_IN_SOLID,
    BN_CODE_TOO_FAR,
    BN_CODE_UNREACHABLE,
    BN_CODE_TRAP,
    BN_CODE_NEAR_MISS,
    BN_CODE_UNFOLLOWED,
    BN_CODE_CONFINED,
} BnPlayCode;

const char *bn_play_code_name(BnPlayCode code); /* "cannot-finish" ... */

/* A key of worldspawn with this and then a finding's id marks the finding as intended. Quake and
 * its heirs ignore keys that start so. */
#define BN_INTENDED_PREFIX "_nav_intended_"

typedef struct BnPlayFinding {
    BnPlayCode code;
    bool is_warning; /* or else a note, as it is once it is intended */
    bool is_intended;
    BnVariants variants;
    char id[9]; /* a hash of its cause, which no edit elsewhere changes */
    const char *message;
    BnVec3 at;
    BN_LIST(const BnEntity *) entities; /* that it is about, the chief first; may be none */
    BnBlocker blocker;                  /* unless its reason is none */
    BnPlaySteps steps;                  /* that lead into a softlock */
} BnPlayFinding;

typedef BN_LIST(BnPlayFinding *) BnPlayFindings;

static inline int bn_finding_line(const BnPlayFinding *finding) {
    return finding->entities.count ? finding->entities.at[0]->line : 0;
}

int bn_count_warnings(const BnPlayFindings *findings);

/* "on hard", "in deathmatch" or "on easy and normal, and in deathmatch"; NULL if it holds in all of
 * `among`. Free with g_free. */
char *bn_variants_text(BnVariants variants, BnVariants among);

/* The message, with those words if there are any. Free with g_free. */
char *bn_finding_text(const BnPlayFinding *finding, BnVariants among);

/* Adds a finding, or merges it into the one that has the same code and `cause`. `entity` may be
 * NULL; otherwise it is added to the finding's. */
BnPlayFinding *bn_add_finding(BnPlayContext *context, BnPlayFindings *findings,
                              BnPlayFinding finding, const char *cause, const BnEntity *entity);

void bn_finding_add_entity(BnPlayContext *context, BnPlayFinding *finding, const BnEntity *entity);

/* Parts of a cause. Each stays the same through edits elsewhere. */
const char *bn_entity_cause(BnPlayContext *context, const BnEntity *entity);
const char *bn_point_cause(BnPlayContext *context, BnVec3 point);

/* Applies the map's marks, and puts warnings first. */
void bn_settle_findings(BnPlayContext *context, BnPlayFindings *findings);
