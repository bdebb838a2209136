/* The states that a game has given to doors, rooms and link devices, by id, and the rules of a
 * filter. */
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

typedef enum BnRuleSubject {
    BN_RULE_FIXTURE,
    BN_RULE_LINK_KIND,
    BN_RULE_CROUCH,
    BN_RULE_WADE,
    BN_RULE_SWIM,
} BnRuleSubject;

/* What one kind of body makes of something, whatever that is for others. */
typedef struct BnRule {
    BnRuleSubject subject;
    uint64_t which; /* a fixture's id, a BnLinkKind, or else 0 */
    double factor;  /* of the cost; INFINITY bars it */
    bool opens;     /* the fixture is never closed or off */
} BnRule;

/* A copy that has these rules in place of its own, and the states that they leave. Of two rules on
 * one thing the later holds. */
BnSwitches *bn_switches_with_rules(const BnSwitches *switches, const BnRule *rules, int count);
bool bn_switches_have_rules(const BnSwitches *switches);

/* 1 if there is no such rule. */
double bn_rule_factor(const BnSwitches *switches, BnRuleSubject subject, uint64_t which);
