/* Unpacks geometry, and finds the bounds of its elements in parallel. */
#include "navigator/overlay/unpacked.h"

#include "base/work.h"
#include "geom/hull.h"

enum { ELEMENTS_PER_JOB = 256 };

static void free_unpacked(void *data) {
    BnUnpacked *unpacked = data;
    bn_geometry_unref(unpacked->geometry);
    bn_scene_free(unpacked->scene);
    bn_arena_free(&unpacked->arena);
    g_free(unpacked);
}

GHashTable *bn_unpacked_table_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, free_unpacked);
}

typedef struct Indexing {
    BnUnpacked *unpacked;
    BnRect *rects;
    int count;
} Indexing;

static void allocate(void *context, int job G_GNUC_UNUSED, BnWorker *worker G_GNUC_UNUSED) {
    Indexing *indexing = context;
    BnArena *arena = &indexing->unpacked->arena;
    indexing->rects = BN_NEW(arena, BnRect, indexing->count);
    indexing->unpacked->is_gone = BN_NEW0(arena, bool, indexing->count);
}

static void find_bounds(void *context, int job, BnWorker *worker G_GNUC_UNUSED) {
    const Indexing *indexing = context;
    const BnSceneElement *elements = bn_scene_contents(indexing->unpacked->scene).elements;
    int end = MIN((job + 1) * ELEMENTS_PER_JOB, indexing->count);
    for (int i = job * ELEMENTS_PER_JOB; i < end; i++) {
        const BnElement *element = &elements[i].element;
        BnBox bounds;
        bn_hull_bounds(element->planes, element->n_planes, &bounds);
        indexing->rects[i] = bn_box_rect(bounds);
        bn_spend(2);
    }
}

static void build_index(void *context, int job G_GNUC_UNUSED, BnWorker *worker G_GNUC_UNUSED) {
    const Indexing *indexing = context;
    BnUnpacked *unpacked = indexing->unpacked;
    unpacked->index = bn_index_build(indexing->rects, indexing->count, &unpacked->arena);
}

BnUnpacked *bn_unpacked_get(GHashTable *table, const BnGeometry *geometry, BnParallel *parallel) {
    BnUnpacked *unpacked = g_hash_table_lookup(table, geometry);
    if (unpacked) return unpacked;
    unpacked = g_new0(BnUnpacked, 1);
    unpacked->geometry = bn_geometry_ref(geometry);
    unpacked->scene = bn_geometry_unpack(geometry, NULL);
    if (!unpacked->scene) parallel->out_of_memory = true;
    Indexing indexing = {unpacked, NULL,
                         unpacked->scene ? bn_scene_end(unpacked->scene).elements : 0};
    bn_parallel_for(parallel, allocate, &indexing, 1, 0);
    bn_parallel_for(parallel, find_bounds, &indexing,
                    (indexing.count + ELEMENTS_PER_JOB - 1) / ELEMENTS_PER_JOB, 0);
    bn_parallel_for(parallel, build_index, &indexing, 1, 0);
    if (bn_parallel_failed(parallel)) {
        free_unpacked(unpacked);
        return NULL;
    }
    g_hash_table_insert(table, unpacked->geometry, unpacked);
    return unpacked;
}

static gboolean reset_or_drop(void *geometry, void *value, void *kept) {
    const BnUnpacked *unpacked = value;
    memset(unpacked->is_gone, 0, (size_t)unpacked->index.count);
    return !g_ptr_array_find(kept, geometry, NULL);
}

void bn_unpacked_table_reset(GHashTable *table, GPtrArray *geometries) {
    g_hash_table_foreach_remove(table, reset_or_drop, geometries);
}
