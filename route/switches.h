/* The states that a game has given to doors, rooms and link devices, by id. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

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

/* The states that differ from the default, by id. */
int bn_switches_count(const BnSwitches *switches);
BnSwitch bn_switch_at(const BnSwitches *switches, int index);
