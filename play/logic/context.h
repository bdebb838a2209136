/* What all of play/ works with: the map, its game's rules, and memory. Everything below the public
 * calls in play/playtest.h runs inside one bn_arena_try, and unwinds when it fails or is cancelled.
 * So it keeps what it allocates here, and holds no g_autoptr across a call that can unwind. */
#pragma once

#include "map/game/logic_rules.h"
#include "map/game/variants.h"
#include "plugin/config/agents.h"
#include "plugin/gather/gather.h"

/* All borrowed for as long as the playtest lives. */
typedef struct BnPlayInput {
    const BnMap *map; /* with its instances expanded */
    const BnGame *game;
    const BnSettings *settings;
    const BnAgent *agent; /* who plays */
    BnModelCache *models; /* may be NULL */
    BnCancelToken cancel;
} BnPlayInput;

typedef BN_LIST(int) BnInts;

typedef struct BnPlayContext {
    BnPlayInput input;
    BnLogicRules *rules;
    /* For each entity: it may differ between states or variants, so `gathering` leaves it out. */
    bool *is_separate;
    BnVariants *variants; /* for each entity: those that have it */
    BnGatherInput gather_input;
    BnGathering gathering;
    BnArena arena, scratch;
    GArray *kept;
    GError *error; /* why the work unwound, unless memory ran out */
} BnPlayContext;

/* False and `error` if the game's logic.ini is bad. The caller clears `context` in any case. */
bool bn_play_context_init(BnPlayContext *context, const BnPlayInput *input, GError **error);
void bn_play_context_clear(BnPlayContext *context);

/* Returns `object`, which is freed with the context, the last first. NULL stands for the failure
 * that `context->error` holds, and unwinds. */
void *bn_keep(BnPlayContext *context, void *object, GDestroyNotify free_object);

/* Valid UTF-8 that lives as long as the context. */
const char *bn_say(BnPlayContext *context, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline const char *bn_keep_text(BnPlayContext *context, char *text) {
    return bn_keep(context, text, g_free);
}

static inline int bn_entity_index(const BnPlayContext *context, const BnEntity *entity) {
    return (int)(entity - context->input.map->entities);
}

static inline bool bn_ints_have(const BnInts *ints, int value) {
    for (int i = 0; i < ints->count; i++)
        if (ints->at[i] == value) return true;
    return false;
}

static inline void bn_ints_add_once(BnInts *ints, int value, BnArena *arena) {
    if (!bn_ints_have(ints, value)) BN_PUSH(arena, *ints, value);
}
