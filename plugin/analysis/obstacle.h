/* Explains why an agent has nowhere to stand at a point, by finding the brush or prop that is in
 * its way. */
#pragma once

#include "plugin/config/agents.h"
#include "plugin/gather/gather.h"

typedef enum BnObstacleKind {
    BN_OBSTACLE_NONE,     /* there is nothing around the body or beneath it */
    BN_OBSTACLE_OVERLAPS, /* the body would be partly or wholly within it */
    BN_OBSTACLE_BENEATH,  /* the body would land on it, but cannot stand there */
} BnObstacleKind;

typedef struct BnObstacle {
    BnObstacleKind kind;
    /* The rest is set unless the kind is none. */
    const BnEntity *entity; /* borrowed from the map */
    const BnBrush *brush;   /* NULL for a prop */
    int line;               /* of the brush, or else of the entity */
    BnVec3 at;              /* likewise, its position */
} BnObstacle;

/* Any thread. Gathers the map again, so call it only once a start has turned out to have no ground.
 * `feet` is as bn_find_start gives it. */
BnObstacle bn_find_obstacle(const BnGatherInput *input, const BnProfile *profile, BnVec3 feet);

/* "the brush at line 40, of the func_wall at line 38, is in the way". Free with g_free. */
char *bn_obstacle_text(const BnObstacle *obstacle);

const char *bn_obstacle_kind_name(BnObstacleKind kind); /* "none", "overlaps", "beneath" */
