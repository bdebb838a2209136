/* A world at one moment: its ground, its switches, and a router for each agent. It is immutable and
 * reference counted, so a query that holds one never sees half of a change. */
#pragma once

#include <stdatomic.h>

#include "library/marshal.h"
#include "navigator/live/lazy_patches.h"
#include "navigator/router/cache.h"

typedef struct BnAgentSpec {
    BrushnavAgent id;
    BnProfile profile;
    BnRouterOptions options;
} BnAgentSpec;

typedef struct BnReadyAgent {
    BnAgentSpec spec;
    BnRouter *plain;      /* with no switch applied */
    BnRouter *router;     /* with every switch applied; the one that queries use */
    BnSwitches *switches; /* the snapshot's, or what a filter makes of those */
} BnReadyAgent;

/* Sets `router` from the other members, or takes that of `before`, which may be NULL. */
bool bn_ready_agent_switch(BnReadyAgent *agent, const BnReadyAgent *before, GError **error);
void bn_ready_agent_clear(BnReadyAgent *agent);

/* See library/filters.h. */
typedef struct BnFilters BnFilters;
typedef struct BnReadyFilter BnReadyFilter;

typedef struct BnWorldSnapshot {
    uint64_t revision;
    BnGround *plain; /* with no switch applied */
    BnSwitches *switches;
    BnReadyAgent *agents;
    int n_agents; /* without filters */
    BnFilters *filters;
    BnReadyFilter *_Atomic ready_filters;
    BnLazyPatches *_Atomic patches; /* NULL until bn_world_patches sets it */
    atomic_int references;
    /* If set, the last bn_snapshot_unref calls this in place of bn_snapshot_free. */
    void (*retire)(struct BnWorldSnapshot *snapshot, void *owner);
    void *owner;
    struct BnWorldSnapshot *next_retired;
} BnWorldSnapshot;

/* What a snapshot is made from. All of it is borrowed. */
typedef struct BnSnapshotInputs {
    BnGround *plain;
    BnSwitches *switches;
    const GArray *agents; /* BnAgentSpec */
    BnRouterCache *routers;
} BnSnapshotInputs;

/* Reuses all that is still valid in `earlier`, which may be NULL. If that is everything, the result
 * is a new reference to it. NULL and `error` if it was stopped or memory ran out. */
BnWorldSnapshot *bn_snapshot_new(BnWorldSnapshot *earlier, BnSnapshotInputs inputs, GError **error);
BnWorldSnapshot *bn_snapshot_ref(BnWorldSnapshot *snapshot);
void bn_snapshot_unref(BnWorldSnapshot *snapshot); /* may be NULL */
void bn_snapshot_free(BnWorldSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnWorldSnapshot, bn_snapshot_unref)

/* NULL and `error` if `snapshot` has no such agent, or is NULL itself. */
const BnReadyAgent *bn_snapshot_agent(const BnWorldSnapshot *snapshot, BrushnavAgent id,
                                      BrushnavError *error);

/* NULL for a filter too. */
const BnReadyAgent *bn_snapshot_plain_agent(const BnWorldSnapshot *snapshot, BrushnavAgent id);
