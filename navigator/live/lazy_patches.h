/* The patches of a ground with its switches applied, measured block by block when they are first
 * needed. So routes can be published before any width is known. Any thread. */
#pragma once

#include "base/cancel.h"
#include "navigator/cache/cache.h"
#include "navigator/ground/ground.h"

typedef struct BnLazyPatches BnLazyPatches;

typedef struct BnLazyPatchesInput {
    BnGround *ground; /* with no switch applied; from a file, or measured for routes only */
    const BnSwitches *switches;
    BnLazyPatches
        *earlier;   /* may be NULL; the patches that it has so far are reused where they hold */
    BnCache *cache; /* may be NULL */
    int threads;
} BnLazyPatchesInput;

/* Applies the switches, and measures no width. NULL and `error` if memory ran out. */
BnLazyPatches *bn_lazy_patches_new(BnLazyPatchesInput input, GError **error);
BnLazyPatches *bn_lazy_patches_ref(BnLazyPatches *lazy);
void bn_lazy_patches_unref(BnLazyPatches *lazy); /* may be NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnLazyPatches, bn_lazy_patches_unref)

/* As in a finished ground's summary. These need no width. */
double bn_lazy_patches_area(const BnLazyPatches *lazy);
BnBox bn_lazy_patches_bounds(const BnLazyPatches *lazy);

/* As bn_ground_probe. It measures at most the blocks that touch the point, and does not wait for
 * bn_lazy_patches_measure. False and `error` if memory ran out. */
bool bn_lazy_patches_probe(BnLazyPatches *lazy, unsigned passes_clip, BnVec3 at,
                           const BnPatch **patch, GError **error);

/* Measures every block that is left. If it is stopped or memory runs out, it returns false and
 * `error`, and keeps what it has done. */
bool bn_lazy_patches_measure(BnLazyPatches *lazy, BnCancelToken cancel, GError **error);

/* The ground with all of its patches measured and merged, which lives as long as `lazy`. NULL and
 * `error` if memory ran out. */
const BnGround *bn_lazy_patches_finish(BnLazyPatches *lazy, GError **error);
