/* The inside of a BrushnavQuery, and the steps that begin each call on one. */
#pragma once

#include "library/brushnav_crowd.h"
#include "library/world.h"
#include "navigator/task.h"
#include "route/query/surface.h"

struct BrushnavQuery {
    BrushnavWorld *world;
    BnWorldSnapshot *snapshot; /* that the latest call saw */
    BnArena scratch;           /* lasts for one call */
    void *search;              /* for paths; NULL until one is asked for */
    void (*free_search)(void *search);
};

/* Makes `*held`, which may be NULL, a reference to what queries see. Returns whether it changed,
 * and takes a lock only then. */
static inline bool bn_world_follow(BrushnavWorld *world, BnWorldSnapshot **held) {
    if (*held == world->published) return false;
    bn_snapshot_unref(*held);
    *held = bn_world_snapshot(world);
    return true;
}

/* Begins a call: brings the snapshot up to date, and empties the scratch. Fails for NULL. */
bool bn_query_begin(BrushnavQuery *query, BrushnavError *error);

/* A caller's location on the navmesh of its agent. It holds until the next bn_query_begin. */
typedef struct BnPlaced {
    const BnReadyAgent *agent;
    const BnNavmesh *navmesh;
    BnLocation location;
} BnPlaced;

/* Checks the argument `name`, puts it on the query's snapshot, and updates it. If that fails, it is
 * left as it was. */
bool bn_query_place(BrushnavQuery *query, const char *name, BrushnavLocation *location,
                    BnPlaced *placed, BrushnavError *error);

/* Runs a task with the query's scratch as both of its arenas. Fails if memory runs out. */
bool bn_query_run(BrushnavQuery *query, BnTask *task, void *context, BrushnavError *error);

static inline BrushnavLocation bn_location_out(const BnWorldSnapshot *snapshot, BrushnavAgent agent,
                                               BnLocation location) {
    return (BrushnavLocation){bn_vec_out(location.at), agent, location.polygon, snapshot->revision};
}
