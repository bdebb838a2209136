/* Keeps the states that differ from the default in an array that is sorted by id. */
#include "route/switches.h"

#include <stdlib.h>

struct BnSwitches {
    GArray *states; /* BnSwitch, sorted by id; default states are left out */
    GArray *rules;  /* BnRule, sorted by what they are on; NULL if there are none. Never changes */
};

static BnSwitches *switches_of(GArray *states, GArray *rules) {
    return g_atomic_rc_box_dup(sizeof(BnSwitches), (&(BnSwitches){states, rules}));
}

BnSwitches *bn_switches_new(void) {
    return switches_of(g_array_new(FALSE, FALSE, sizeof(BnSwitch)), NULL);
}

BnSwitches *bn_switches_copy(const BnSwitches *switches) {
    return switches_of(g_array_copy(switches->states),
                       switches->rules ? g_array_ref(switches->rules) : NULL);
}

BnSwitches *bn_switches_ref(BnSwitches *switches) {
    return g_atomic_rc_box_acquire(switches);
}

static void clear(void *data) {
    BnSwitches *switches = data;
    g_array_unref(switches->states);
    if (switches->rules) g_array_unref(switches->rules);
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

static int compare_rules(const void *first, const void *second) {
    const BnRule *a = first, *b = second;
    if (a->subject != b->subject) return a->subject < b->subject ? -1 : 1;
    return (a->which > b->which) - (a->which < b->which);
}

BnSwitches *bn_switches_with_rules(const BnSwitches *switches, const BnRule *rules, int count) {
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(BnRule));
    g_array_append_vals(sorted, rules, (guint)count);
    g_array_sort(sorted, compare_rules); /* which is stable */
    BnSwitches *own = switches_of(g_array_copy(switches->states), NULL);
    for (int i = 0; i < count; i++) {
        const BnRule *rule = &g_array_index(sorted, BnRule, i);
        if (i + 1 < count && !compare_rules(rule, rule + 1)) continue;
        if (rule->opens)
            bn_switches_set(own,
                            (BnSwitch){.id = rule->which,
                                       .travel_cost = bn_switch_of(own, rule->which).travel_cost});
        if (rule->factor == 1) continue;
        if (!own->rules) own->rules = g_array_new(FALSE, FALSE, sizeof(BnRule));
        g_array_append_vals(own->rules, rule, 1);
    }
    return own;
}

bool bn_switches_have_rules(const BnSwitches *switches) {
    return switches->rules != NULL;
}

double bn_rule_factor(const BnSwitches *switches, BnRuleSubject subject, uint64_t which) {
    if (!switches->rules || (subject == BN_RULE_FIXTURE && !which)) return 1;
    const BnRule *rule =
        bsearch(&(BnRule){.subject = subject, .which = which}, switches->rules->data,
                switches->rules->len, sizeof *rule, compare_rules);
    return rule ? rule->factor : 1;
}

static bool rules_equal(const GArray *a, const GArray *b) {
    if (!a || !b || a->len != b->len) return a == b;
    for (guint i = 0; i < a->len; i++) {
        const BnRule *own = &g_array_index(a, BnRule, i), *other = &g_array_index(b, BnRule, i);
        if (compare_rules(own, other) || own->factor != other->factor) return false;
    }
    return true;
}

bool bn_switches_equal(const BnSwitches *a, const BnSwitches *b) {
    if (a->states->len != b->states->len || !rules_equal(a->rules, b->rules)) return false;
    for (guint i = 0; i < a->states->len; i++)
        if (!states_equal(*state_at(a, i), *state_at(b, i))) return false;
    return true;
}
