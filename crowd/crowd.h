/* A crowd: bodies that steer to their targets over their agents' navmeshes, and avoid each other.
 * One thread at a time. The same calls on the same routers give the same motion, to the bit. */
#pragma once

#include "navigator/router/router.h"

typedef struct BnCrowd BnCrowd;

/* Never 0, and never used again. */
typedef uint32_t BnBodyId;

typedef enum BnCrowdResult {
    BN_CROWD_OK,
    BN_CROWD_NO_BODY,
    BN_CROWD_NO_AGENT, /* it has no router */
    BN_CROWD_NO_GROUND,
    BN_CROWD_NO_MEMORY,
} BnCrowdResult;

/* A link that a body is on. */
typedef struct BnTraversal {
    BnBodyId body;
    BnLink link;
    double seconds; /* since it got there */
} BnTraversal;

typedef enum BnLinkAction {
    BN_ACTION_CARRY, /* the crowd takes the body across, and does not ask again */
    BN_ACTION_HOLD,
    BN_ACTION_DONE,
    BN_ACTION_REFUSE,
} BnLinkAction;

typedef struct BnCrowdOptions {
    int budget; /* the polygons that all of a step's searches may enter; 0 to suit the crowd's size
                 */
    /* Called in each step for each body on a link. If NULL, the crowd carries every body. */
    BnLinkAction (*on_link)(const BnTraversal *traversal, BnVec3 *feet, void *user);
    /* Takes each reference to a router that the crowd has done with. NULL for bn_router_unref. */
    void (*release)(BnRouter *router, void *user);
    void *user;
} BnCrowdOptions;

#define BN_CROWD_OPTIONS_DEFAULT ((BnCrowdOptions){0})

BnCrowd *bn_crowd_new(const BnCrowdOptions *options);
void bn_crowd_free(BnCrowd *crowd); /* may be NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnCrowd, bn_crowd_free)

/* Gives an agent, which is any number of the caller's, its first router or a new one, and keeps a
 * reference. Its bodies move on to it in the next step. With NULL they stand where they are. */
BnCrowdResult bn_crowd_set_router(BnCrowd *crowd, uint32_t agent, BnRouter *router);

/* The agents that have been given a router, in that order. */
int bn_crowd_n_agents(const BnCrowd *crowd);
uint32_t bn_crowd_agent(const BnCrowd *crowd, int index);

/* Puts a body on the ground at or near `at`. It may overlap others, and then they move apart. */
BnCrowdResult bn_crowd_add(BnCrowd *crowd, uint32_t agent, BnVec3 at, double speed, BnBodyId *body);
void bn_crowd_remove(BnCrowd *crowd, BnBodyId body);
BnCrowdResult bn_crowd_place(BnCrowd *crowd, BnBodyId body, BnVec3 at);

/* The body stops within `radius` of the target, or behind those that have. */
BnCrowdResult bn_crowd_go(BnCrowd *crowd, BnBodyId body, BnVec3 target, double radius);
BnCrowdResult bn_crowd_steer(BnCrowd *crowd, BnBodyId body, BnVec2 velocity);

/* s. A longer step counts as this long. */
#define BN_CROWD_MAX_STEP 1.0

BnCrowdResult bn_crowd_step(BnCrowd *crowd, double seconds);

typedef enum BnBodyStatus {
    BN_BODY_IDLE,
    BN_BODY_MOVING,
    BN_BODY_QUEUEING, /* others hold it up */
    BN_BODY_ON_LINK,
    BN_BODY_ARRIVED,
    BN_BODY_BLOCKED, /* there is no route, and it is as near as it can get */
    BN_BODY_FALLING,
} BnBodyStatus;

typedef struct BnBodyState {
    BnBodyStatus status;
    BnVec3 at, velocity;
    int polygon; /* of its agent's router as of the last step, or -1 while it is off the ground */
    bool crouched;
    BnWater water;
} BnBodyState;

BnCrowdResult bn_crowd_state(const BnCrowd *crowd, BnBodyId body, BnBodyState *state);
