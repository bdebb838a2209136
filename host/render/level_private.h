/* The context that the files which build a level share. */
#pragma once

#include "host/id_set.h"
#include "host/render/level.h"

typedef struct BnLevelContext {
    const BnGame *game;
    GHashTable *shapes;
    const BnTextures *textures;
    const GArray *subset; /* the ids to include, or NULL for the whole level */
    const GArray *hidden; /* may be NULL */
    BnCancelToken cancel;
    BnArena *scratch;
} BnLevelContext;

static inline bool bn_level_context_includes(const BnLevelContext *context, BnId id) {
    return !context->subset || bn_ids_contain(context->subset, id);
}

static inline bool bn_level_context_hides(const BnLevelContext *context, BnId id) {
    return context->hidden && bn_ids_contain(context->hidden, id);
}

/* Makes a body of the surfaces from `first` on, and gives them their kind. */
void bn_level_end_body(BnLevel *level, int first, BnKind kind);

void bn_level_add_marker(BnLevel *level, const BnEntity *entity, BnKind kind, BnBox box,
                         BnVec3 facing);
