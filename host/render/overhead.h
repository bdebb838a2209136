/* Finds the roofs, rafters and lintels that hang over an addon's ground, which is the triangles of
 * its drawings with BN_DRAWING_SHOWS_THROUGH. The view sees through them from above. */
#pragma once

#include "host/render/render_data.h"

typedef struct BnOverhead {
    BnRenderData *render_data;
    bool *bodies;                    /* for each body of its level, whether it is overhead */
    BnRenderMesh *opaque, *overhead; /* those two layers, split accordingly */
    /* From a mesh that lies partly on what is overhead to a copy in which that part is faint. */
    GHashTable *faded;
} BnOverhead;

/* `meshes` holds BnRenderMesh: the ground, and those that may be faded. Any thread. NULL if memory
 * runs out. */
BnOverhead *bn_overhead_find(BnRenderData *render_data, const GPtrArray *meshes);

/* Quickly gives another version of the level the same answer, for the bodies that are unchanged. */
BnOverhead *bn_overhead_carry_over(const BnOverhead *earlier, BnRenderData *render_data);

void bn_overhead_free(BnOverhead *overhead);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnOverhead, bn_overhead_free)
