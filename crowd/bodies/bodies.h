/* The inside of a crowd. All that is declared here unwinds if memory runs out. */
#pragma once

#include "crowd/bodies/grid.h"
#include "crowd/crowd.h"
#include "crowd/field.h"
#include "route/query/surface.h"

enum { BN_KEPT_CORNERS = 4, BN_MAX_FIELDS = 16, BN_FLIGHT_POINTS = 8 };

/* Right of way goes to the lowest rank. For a body with a target, that is how far it has to go. */
#define BN_RANK_RETURNING 5e9 /* added while it goes back to where it was pushed from */
#define BN_RANK_STEERED 1e10
#define BN_RANK_OVERLAPPING 2e10
#define BN_RANK_RESTING 3e10

typedef struct BnCrowdAgent {
    uint32_t id;
    BnRouter *router; /* may be NULL */
    const BnNavmesh *navmesh;
    bool has_changed; /* its bodies and goals are still on an earlier navmesh */
} BnCrowdAgent;

/* One target of one agent. */
typedef struct BnGoal {
    BnVec3 target;
    BnLocation location; /* its polygon is -1 while there is no ground there */
    int agent, n_bodies;
    int field; /* or -1 */
    int next;  /* in its bucket or among the free ones, or -1 */
} BnGoal;

typedef struct BnSharedField {
    BnDistanceField *field;
    int goal;      /* or -1 */
    int agent;     /* that it was last used for, or -1 */
    BnVec3 target; /* likewise */
} BnSharedField;

typedef enum BnWayEnd { BN_WAY_GOES_ON, BN_WAY_TO_LINK, BN_WAY_ENDS } BnWayEnd;

/* The next corners of a body's way, up to its first link. */
typedef struct BnBodyWay {
    BnVec3 corners[BN_KEPT_CORNERS];
    int count;
    int polygon;       /* from which they were found, or -1 to find them anew */
    int first_polygon; /* of the first corner, in the move in which it was found; may be -1 */
    BnWayEnd end;
    bool is_partial;
    /* Set only in the move in which it was found, and only if the body is at its start. */
    const BnOffMeshLink *link;
} BnBodyWay;

/* What a body with right of way asks of one that is in its way, which may pass it on. */
typedef struct BnYield {
    BnVec2 velocity; /* 0 once it has been tried */
    double rank;     /* which the body inherits */
    double until;    /* on the crowd's clock */
    bool is_urgent;  /* the other is stuck, so the body's own way must wait */
    bool moves_settled;
} BnYield;

/* The line along which a body crosses a link or falls. */
typedef struct BnFlight {
    BnLink link;
    BnVec3 points[BN_FLIGHT_POINTS];
    int count, next; /* `count` is 0 for a fall that has found no ground */
    double seconds, fall_speed, waited;
    bool is_planned;           /* a fall, on the latest navmesh */
    bool is_carried, is_moved; /* by the crowd, and by the game */
} BnFlight;

typedef struct BnCrowdBody {
    BnLocation location; /* its polygon is -1 off the ground */
    BnVec3 velocity;
    BnBodyStatus status;
    double rank;
    BnYield yield;
    BnVec3 target;
    int goal;       /* or -1 */
    bool is_behind; /* it has settled short of the end of its way, behind others */

    BnBodyId id;
    int agent;
    int occupant; /* in the grid, or -1 */
    int field;    /* that it last followed, or -1 */
    double speed, radius, height, crouch_height, stop_radius;
    double pace; /* the share of its speed that the ground allows */
    BnWater water;
    bool crouched, is_removed;
    bool has_settled;   /* at this target; it then moves no other that has */
    bool is_crowded;    /* as of its last move */
    bool is_stranded;   /* it has fallen on to ground that it cannot use */
    BnVec3 settled_for; /* the target at that time */
    BnVec2 steering;
    double stalled;  /* s for which it has made little headway */
    double shoving;  /* s for which only bodies that should yield have held it up */
    double kept_off; /* s for which bodies at the end of a link have kept it waiting */
    int side;        /* on which it is passing another: 1 for left, -1 for right, or 0 */
    double detour;   /* s that are left of going round the settled; below 0 to the right */
    double detoured; /* s in all */
    BnBodyWay way;
    BnPathCorridor *corridor; /* NULL until it needs one */
    BnFlight flight;
} BnCrowdBody;

struct BnCrowd {
    BnCrowdOptions options;
    GArray *agents; /* BnCrowdAgent */

    BnCrowdBody *bodies; /* by id */
    BnBodyId *ids;       /* theirs */
    int n_bodies, n_removed;
    int capacity; /* a power of 2: of bodies, goals and buckets, and more than `n_bodies` */
    BnBodyId last_id;

    BnGoal *goals;
    int *buckets;
    int n_goals, free_goal;
    BnSharedField fields[BN_MAX_FIELDS];
    BnPathfinder *pathfinder;
    int first_to_search; /* the body that the budget last ran out on */

    double clock;
    unsigned tick;  /* counts moves */
    int budget;     /* what is left of the step's */
    int falls_left; /* that the step may still plan */
    BnGrid grid;
    BN_LIST(int) crossing; /* the bodies that are on links */
    BnArena scratch;       /* lasts for one move */
};

static inline BnCrowdAgent *bn_agent_at(const BnCrowd *crowd, int index) {
    return &g_array_index(crowd->agents, BnCrowdAgent, index);
}

static inline const BnNavmesh *bn_body_navmesh(const BnCrowd *crowd, const BnCrowdBody *body) {
    return bn_agent_at(crowd, body->agent)->navmesh;
}

static inline bool bn_body_is_settled(const BnCrowdBody *body) {
    return body->status == BN_BODY_ARRIVED || body->status == BN_BODY_BLOCKED;
}

/* True once in `period` moves, and not for all bodies at once. */
static inline bool bn_is_turn_of(const BnCrowd *crowd, const BnCrowdBody *body, unsigned period) {
    return (crowd->tick + body->id) % period == 0;
}

static inline bool bn_same_point(BnVec3 a, BnVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline double bn_distance_between(BnVec3 a, BnVec3 b) {
    return bn_length3(bn_sub3(a, b));
}

static inline BnOccupant bn_occupant_at(const BnCrowd *crowd, const BnCrowdBody *body,
                                        BnVec3 feet) {
    return (BnOccupant){feet, (float)body->radius,
                        (float)(body->crouched ? body->crouch_height : body->height),
                        (int)(body - crowd->bodies), false};
}

/* ---- crowd.c ---- */

/* Puts a body on the navmesh, with the gait that it has there. */
void bn_body_stand(BnCrowd *crowd, BnCrowdBody *body, BnLocation location);

/* The place that a caller means by a point. Its polygon is -1 if there is none. */
BnLocation bn_crowd_locate(BnCrowd *crowd, int agent, BnVec3 at);

/* ---- goals.c ---- */

/* False if there is no ground at the target, which changes nothing. */
bool bn_goal_join(BnCrowd *crowd, BnCrowdBody *body, BnVec3 target);
void bn_goal_leave(BnCrowd *crowd, BnCrowdBody *body);

/* Fills the buckets, after the capacity has changed. */
void bn_goals_rehash(BnCrowd *crowd);

/* Follows changes of the navmeshes, sets the step's budget, and works on the goals' fields. */
void bn_goals_update(BnCrowd *crowd);

/* ---- steering.c ---- */

/* Brings the corners of the bodies up to date, and wakes those whose target has left. */
void bn_find_ways(BnCrowd *crowd, double seconds);
void bn_body_wake(BnCrowdBody *body);

/* Moves a body that is on the ground. */
void bn_body_walk(BnCrowd *crowd, BnCrowdBody *body, double seconds);

/* ---- avoidance.c ---- */

typedef struct BnMove {
    BnLocation to;
    bool may_stop;      /* it has come up behind one that has settled */
    bool is_crowded;    /* it touches a body ahead */
    bool is_unhindered; /* no body has changed its velocity */
} BnMove;

/* The move that comes nearest to a velocity without entering a wall or a body. It asks those in
 * its way to yield, and yields as it was asked. */
BnMove bn_avoid(BnCrowd *crowd, BnCrowdBody *body, BnVec2 wish, double seconds);

/* Whether a settled body still has one to stand behind. */
bool bn_is_behind_settled(const BnCrowd *crowd, const BnCrowdBody *body);

/* Whether a body would touch no other at a place. Asks those that are there to yield. */
bool bn_clear_place(BnCrowd *crowd, BnCrowdBody *body, BnVec3 feet);

/* ---- traversal.c ---- */

/* Puts a body on a link, unless it must wait its turn. */
bool bn_link_begin(BnCrowd *crowd, BnCrowdBody *body, const BnLink *link, double seconds);
void bn_link_ask(BnCrowd *crowd, BnCrowdBody *body, double seconds);

/* Moves a body that is on a link or is falling. */
void bn_body_fly(BnCrowd *crowd, BnCrowdBody *body, double seconds);

/* Puts a body on the navmesh after a change or a flight, or else lets it fall. */
void bn_body_find_ground(BnCrowd *crowd, BnCrowdBody *body);

/* ---- falls.c ---- */

/* Fills in the points of a fall from `feet` that meets no solid. There are none over the void. */
void bn_plan_fall(const BnNavmesh *navmesh, BnVec3 feet, BnFlight *flight, BnArena *scratch);
