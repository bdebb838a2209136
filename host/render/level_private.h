/* What the parts that build a level share. */
#pragma once

#include "host/id_set.h"
#include "host/render/level.h"

typedef struct BnLevelWork {
    const BnGame *game;
    GHashTable *shapes;
    const BnTextures *textures;
    const GArray *only; /* the ids of a sketch, or NULL for the whole level */
    BnCancelToken cancel;
    BnArena *scratch;
} BnLevelWork;

static inline bool bn_level_work_takes(const BnLevelWork *work, BnId id) {
    return !work->only || bn_ids_contain(work->only, id);
}
