/* Keeps the states that differ from the default in an array that is sorted by id. */
#include "route/switches.h"

struct BnSwitches {
    GArray *states; /* BnSwitch, sorted by id; default states are left out */
};

static BnSwitches *switches_of(GArray *states) {
    return g_atomic_rc_box_dup(sizeof(BnSwitches), &(BnSwitches){states});
}

BnSwitches *bn_switches_new(void) {
    return switches_of(g_array_new(FALSE, FALSE, sizeof(BnSwitch)));
}

BnSwitches *bn_switches_copy(const BnSwitches *switches) {
    return switches_of(g_array_copy(switches->states));
}

BnSwitches *bn_switches_ref(BnSwitches *switches) {
    return g_atomic_rc_box_acquire(switches);
}

static void clear(void *switches) {
    g_array_unref(((BnSwitches *)switches)->states);
}

void bn_switches_unref(BnSwitches *switches) {
    if (switches) g_atomic_rc_box_release_full(switches, clear);
}

static const BnSwitch *state_at(const BnSwitches *switches, guint index) {
    return &g_array_index(switches->states, BnSwitch, index);
}

int bn_switches_count(const BnSwitches *switches) {
    return (int)switches->states->len;
}

BnSwitch bn_switch_at(const BnSwitches *switches, int index) {
    return *state_at(switches, (guint)index);
}

/* The index at which the id is, or would be inserted: a binary search. */
static guint index_of(const BnSwitches *switches, uint64_t id) {
    guint low = 0, high = switches->states->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (state_at(switches, middle)->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

BnSwitch bn_switch_of(const BnSwitches *switches, uint64_t id) {
    guint index = index_of(switches, id);
    bool is_there = index < switches->states->len && state_at(switches, index)->id == id;
    return is_there ? *state_at(switches, index) : (BnSwitch){.id = id};
}

static bool states_equal(BnSwitch a, BnSwitch b) {
    return a.id == b.id && a.is_closed == b.is_closed && a.is_off == b.is_off &&
           a.travel_cost == b.travel_cost;
}

bool bn_switches_set(BnSwitches *switches, BnSwitch state) {
    BnSwitch before = bn_switch_of(switches, state.id), default_state = {.id = state.id};
    if (!state.id || states_equal(before, state)) return false;
    guint index = index_of(switches, state.id);
    if (!states_equal(before, default_state)) g_array_remove_index(switches->states, index);
    if (!states_equal(state, default_state)) g_array_insert_val(switches->states, index, state);
    return true;
}

bool bn_switches_equal(const BnSwitches *a, const BnSwitches *b) {
    if (a->states->len != b->states->len) return false;
    for (guint i = 0; i < a->states->len; i++)
        if (!states_equal(*state_at(a, i), *state_at(b, i))) return false;
    return true;
}
