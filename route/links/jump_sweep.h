/* Whether the body has room for a jump or a drop, and if not, what is in its way. */
#pragma once

#include "route/agent/sweep.h"

/* A solid, as seen from above. A wall has two points. */
typedef struct BnObstacle {
    BnPolygon shape;
    BnRect rect;
    double level; /* of the feet of the body that it stopped, on its way across */
    /* INFINITY if it is in the way across. Otherwise it is lower, and only stops the body on its
     * way up or down to an end of the move that is at most this high. */
    double highest_end;
} BnObstacle;

typedef struct BnJumpSweep {
    bool is_clear;
    double crest;        /* the height of the feet on the way across */
    BnObstacle obstacle; /* unless it is clear */
} BnJumpSweep;

/* Sweeps the body straight up, across and straight down. The obstacle lives in `scratch`. */
BnJumpSweep bn_sweep_jump(const BnAgentSpace *agent, BnCellLocation from, BnVec3 to,
                          BnArena *scratch);

typedef BN_LIST(BnObstacle) BnObstacles;

/* One of the latest obstacles of other sweeps that would stop this one too, or NULL. It takes a
 * fraction of a sweep's time. */
const BnObstacle *bn_known_obstacle(const BnAgentSpace *agent, const BnObstacles *known,
                                    BnVec3 from, BnVec3 to);

/* The time after which a body on `path` is past an obstacle, if the path's ends move at these
 * velocities. It may be a little late beside a corner. */
double bn_time_to_pass(const BnBody *body, BnPolygon obstacle, BnSegment path,
                       const BnVec2 velocities[2]);

/* Likewise if the path's start stays where it is, and the path swings round that. */
double bn_time_to_swing(const BnBody *body, BnPolygon obstacle, BnSegment path, BnVec2 velocity);
