/* The registry of things, each a scene with a pose under an id, and the quadtree of their volumes.
 * Changes are only noted until bn_things_update. One thread at a time. */
#pragma once

#include "navigator/build/quadtree.h"
#include "navigator/ground/ground.h"
#include "navigator/scene.h"
#include "navigator/task.h"
#include "route/links/entity_links.h"

/* One element of a thing, as volumes. */
typedef struct BnPreparedElement BnPreparedElement;

typedef struct BnThing {
    uint64_t id;
    BnScene *scene;   /* NULL if it is not gathered yet, or has been removed */
    BnLazyScene lazy; /* until it is gathered */
    BnPose pose;
    BnPreparedElement **prepared; /* for each element that it had at the last update */
    int n_prepared, n_faults;
    BnScene *prepared_scene; /* those are of this scene, or NULL, at this pose */
    BnPose prepared_pose;
    BnQuadItem *placeholder; /* or NULL */
} BnThing;

typedef struct BnThings {
    GTree *all, *dirty; /* BnThing, by id: every one, and those with changes noted */
    BnQuadNode tree;
} BnThings;

BnThings bn_things_new(void);
void bn_things_clear(BnThings *things);

/* For an owner that will make no more changes and cut no more blocks. The quadtree keeps its nodes,
 * but their items are gone. */
void bn_things_free_volumes(BnThings *things);

/* Adds or replaces a thing, taking ownership of `scene`, or else of `lazy`. With neither, removes
 * the thing. */
void bn_things_put(BnThings *things, uint64_t id, BnScene *scene, const BnLazyScene *lazy);
void bn_things_move(BnThings *things, uint64_t id, BnPose pose);

/* Asks a lazy thing for its scene. Does nothing to any other. */
void bn_things_gather(BnThings *things, uint64_t id);

/* Applies the noted changes to the quadtree, or leaves it as it was if the work is cancelled or
 * runs out of memory. */
void bn_things_update(BnThings *things, const BnRules *rules, BnParallel *parallel,
                      double fraction);

static inline bool bn_things_are_up_to_date(const BnThings *things) {
    return g_tree_nnodes(things->dirty) == 0;
}

static inline const BnThing *bn_things_find(const BnThings *things, uint64_t id) {
    return g_tree_lookup(things->all, &id);
}

/* Appends the BnQuadItem of a thing that is up to date, in order. */
void bn_thing_list_items(const BnThing *thing, GPtrArray *items);

typedef BN_LIST(BnElementFault) BnElementFaults;

/* Appends the faulty elements of a thing that is up to date. */
void bn_thing_list_faults(const BnThing *thing, BnElementFaults *faults, BnArena *arena);

/* As bn_entity_link_of, after moving the device by `pose`. */
bool bn_posed_entity_link(BnPose pose, BnDevice device, BnEntityLink *link, BnArena *arena,
                          BnArena *scratch);

/* ---- For a thing that is in no registry ---- */

/* Frees its scene, or releases what would gather one. */
void bn_thing_forget_source(BnThing *thing);

/* For a GTree whose keys point to ids. */
int bn_compare_thing_ids(const void *first, const void *second, void *user);

/* For a lazy one: asks for its scene, and gives its bounds as seen from above, at its pose. */
void bn_thing_gather(BnThing *thing);
BnBox bn_thing_lazy_bounds(const BnThing *thing);

/* Of all that its volumes depend on, but for the rules. */
BnHash bn_element_hash(const BnElement *element);
