/* The context that the files which build a level share. */
#pragma once

#include "host/id_set.h"
#include "host/render/level.h"

typedef struct BnLevelContext {
    const BnGame *game;
    GHashTable *shapes;
    const BnTextures *textures;
    const GArray *subset; /* the ids to include, or NULL for the whole level */
    BnCancelToken cancel;
    BnArena *scratch;
} BnLevelContext;

static inline bool bn_level_context_includes(const BnLevelContext *context, BnId id) {
    return !context->subset || bn_ids_contain(context->subset, id);
}
