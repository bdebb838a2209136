/* The states of fixtures, by id, and the ground that results from closing doors and changing
 * costs. */
#pragma once

#include "navigator/fixture.h"
#include "navigator/ground/ground.h"

/* In a fixture's default state, every member but `id` is 0. */
typedef struct BnSwitch {
    uint64_t id;
    bool is_closed;     /* a door is then solid, and offers no link */
    bool is_off;        /* its off-mesh links are disabled */
    double travel_cost; /* of a room; 0 for the cost that the map gives it */
} BnSwitch;

/* One thread sets them, and any number may then read them. */
typedef struct BnSwitches BnSwitches;

BnSwitches *bn_switches_new(void);
BnSwitches *bn_switches_copy(const BnSwitches *switches);
BnSwitches *bn_switches_ref(BnSwitches *switches);
void bn_switches_unref(BnSwitches *switches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnSwitches, bn_switches_unref)

/* False if that changes nothing. The id 0 cannot be set. */
bool bn_switches_set(BnSwitches *switches, BnSwitch state);
BnSwitch bn_switch_of(const BnSwitches *switches, uint64_t id);
bool bn_switches_equal(const BnSwitches *a, const BnSwitches *b);

/* The travel cost that a room has under these switches. 0 if it sets none, or is no room. */
double bn_fixture_cost(const BnFixture *fixture, const BnSwitches *switches);

/* A new reference to the ground that results from closing the doors and changing the costs of
 * `base`. Only the blocks that they touch are cut again, from their cells, and air stays inside
 * behind a closed door. `earlier` may be NULL, or an earlier result for the same `base`, from
 * which all that has not changed is reused. The result may be either of the two. NULL and `error`
 * if memory ran out. */
BnGround *bn_ground_switched(BnGround *base, BnGround *earlier, const BnSwitches *switches,
                             int threads, GError **error);
