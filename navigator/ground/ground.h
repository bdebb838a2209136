/* The measured ground of a whole scene, and queries on it. It never changes, so any thread may read
 * it. */
#pragma once

#include <glib.h>

#include "geom/hull.h"
#include "measure/patch.h"
#include "navigator/fixture.h"
#include "route/links/device.h"

typedef struct BnGround BnGround;

/* An element that was skipped, if `fault` is set, or else used without its duplicate planes. */
typedef struct BnElementFault {
    uint64_t tag;
    BnHullFault fault;
    int n_repeated;
} BnElementFault;

/* A way through the air from a seed to the void. */
typedef struct BnLeak {
    uint64_t seed_tag;
    const BnVec3 *trail;
    int n_points;
    BnVec3 hole; /* about where the trail leaves the map */
} BnLeak;

typedef struct BnGroundSummary {
    double area; /* u^2, seen from above */
    size_t n_patches;
    BnBox bounds; /* of the patches; empty if there are none */
    BnRules rules;
    BnJumpScale jump_scale;
    int tiles_built, tiles_cached;
    int tiles_absent; /* not resident: a navigator has not reached them yet, or has dropped them */
    const BnElementFault *faults;
    int n_faults;
    const BnLeak *leak; /* NULL if sealed */
    bool seeds_buried;  /* there are seeds, but every one lies within a solid */
} BnGroundSummary;

BnGround *bn_ground_ref(BnGround *ground);
void bn_ground_unref(BnGround *ground);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnGround, bn_ground_unref)

/* Merges the patches of all blocks into one list, in each clip variant, unless that is done. The
 * summary's area and bounds, and every function below that gives a patch, need that. Any thread.
 * False and `error` if memory ran out. */
bool bn_ground_finish(BnGround *ground, GError **error);

/* A ground from bn_bnav_parse_packed has the cells of only its first clip variant until this, or
 * until it is finished. Any thread. False and `error` if memory ran out. */
bool bn_ground_unpack_variants(BnGround *ground, GError **error);

/* Every pointer that these return lives as long as the ground. */

/* The clip variant for an agent that passes through some kinds of clip. In `ground` itself, all
 * clip is solid. */
const BnGround *bn_ground_for(const BnGround *ground, unsigned passes_clip);

/* False if no variant was measured for such an agent. Some clip that it should pass then stops it.
 */
bool bn_ground_suits(const BnGround *ground, unsigned passes_clip);

const BnGroundSummary *bn_ground_summary(const BnGround *ground);
const BnPatch *bn_ground_patch(const BnGround *ground, size_t index);

/* The doors, rooms and link entities that a game can switch. A clip variant has none: ask the
 * ground that it belongs to. */
int bn_ground_n_fixtures(const BnGround *ground);
const BnFixture *bn_ground_fixture(const BnGround *ground, int index);

/* The teleporters, lifts and other devices from which a router makes off-mesh links. */
int bn_ground_n_entity_links(const BnGround *ground);
const BnEntityLink *bn_ground_entity_link(const BnGround *ground, int index);

/* The highest ground at or below a point, or NULL. Over a hairline crack, that is the floor beside
 * it. */
const BnPatch *bn_ground_probe(const BnGround *ground, BnVec3 at);

/* The height of that, or -INFINITY. It needs no patches. */
double bn_ground_height_under(const BnGround *ground, BnVec3 at);

/* The first ground that a ray meets from above at a height from `low` to `high`, or NULL. */
const BnPatch *bn_ground_pick(const BnGround *ground, BnVec3 from, BnVec3 direction, double low,
                              double high, BnVec3 *hit);
