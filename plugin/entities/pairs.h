/* The classes and keys of placed links and of promises. Each is saved as two point entities: one at
 * the start, which holds the keys, and one at the end, which is its target. */
#pragma once

#include "plugin/entities/targets.h"

#define BN_LINK_CLASS "nav_link"
#define BN_PROMISE_CLASS "nav_promise"
#define BN_END_CLASS "nav_end"

#define BN_TWO_WAY_KEY "two_way"   /* of a link: 1, or else it is one-way */
#define BN_AGENT_KEY "agent"       /* of a promise: a profile's name */
#define BN_EXPECT_KEY "expect"     /* "can", the default, or "cannot" */
#define BN_MAX_COST_KEY "max_cost" /* optional, with "can" */
#define BN_GOAL_KEY "goal"         /* optional: a name or class, in place of the target */
#define BN_WITHOUT_KEY "without"   /* optional: a name or class that the agent leaves alone */

/* The keys of two new entities. Each list is name, value, name, value ... NULL, and starts with
 * "classname" and "origin". */
typedef struct BnEntityPair {
    char **start, **end;
} BnEntityPair;

/* `map` is only read, for a name that no entity has yet. */
BnEntityPair bn_new_link(const BnMap *map, BnVec3 from, BnVec3 to, bool two_way);

/* `max_cost` is INFINITY for any. */
BnEntityPair bn_new_promise(const BnMap *map, BnVec3 from, BnVec3 to, const char *agent, bool can,
                            double max_cost);

void bn_entity_pair_clear(BnEntityPair *pair);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnEntityPair, bn_entity_pair_clear)
