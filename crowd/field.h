/* A distance field: the way from everywhere on a navmesh to one goal, for any number of bodies. It
 * is rebuilt in slices as the goal moves and the world changes, and the last whole one answers
 * meanwhile. Any number of threads may ask while none updates it. */
#pragma once

#include "crowd/corridor.h"

typedef struct BnDistanceField BnDistanceField;

/* It keeps references to routers, and gives each to `release`, or to bn_router_unref if NULL. */
BnDistanceField *bn_distance_field_new(BnRouterRelease *release, void *user);
void bn_distance_field_free(BnDistanceField *field); /* may be NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnDistanceField, bn_distance_field_free)

/* Forgets its goal and lets go of its routers, but keeps its memory for another goal. */
void bn_distance_field_reset(BnDistanceField *field);

typedef enum BnFieldStatus {
    BN_FIELD_NO_MEMORY, /* it has been reset */
    BN_FIELD_STARTING,  /* only what is near the goal has a way yet */
    BN_FIELD_BEHIND,    /* far from the goal, ways are for an earlier goal or router */
    BN_FIELD_CURRENT,
} BnFieldStatus;

/* Works towards the field for `goal`, which is on `router`. All routers are one agent's, until a
 * reset. Takes the polygons that it enters from `*budget`, and leaves that at 0 or more. Costs
 * nothing once it is current. */
BnFieldStatus bn_distance_field_update(BnDistanceField *field, BnRouter *router, BnLocation goal,
                                       int *budget);

typedef struct BnFieldWay {
    /* INFINITY if the goal cannot be reached. The corners then lead as near to it as can be. */
    double cost;
    int n_corners; /* 0 only if there is no room, or the field knows no way from there yet */
    bool has_more;
    /* The same point. On an edge or a vertex its polygon is the one that the way goes on from,
     * which the body must take: another may lie under a platform that the way goes over. */
    BnLocation from;
} BnFieldWay;

/* Gives the first `room` corners after `from`, which is on `navmesh`: any of the agent's. A link's
 * start and the last corner are given even if the body stands on them. Links are open ones of
 * `navmesh`: while the field is behind, the corners end before one that has gone, and the polygon
 * of a corner that is no end of a link may be -1. A corner's `step` is 0. */
BnFieldWay bn_distance_field_way(const BnDistanceField *field, const BnNavmesh *navmesh,
                                 BnLocation from, BnCorner *corners, int room);
