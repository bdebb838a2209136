/* Which surfaces of a model collide, in games where its materials decide that. */
#pragma once

#include "map/game/contents.h"
#include "props/model_cache.h"
#include "props/role.h"

/* A game chooses one in place of a default nav_role. */
typedef enum BnSurfaceRule {
    BN_SURFACES_BY_ROLE,   /* nav_role decides for the whole model */
    BN_SURFACES_SOLID,     /* q3map2 with a clip flag: the solid ones, and the marked ones */
    BN_SURFACES_MARKED,    /* q3map2 without: those whose shader says q3map_clipModel */
    BN_SURFACES_COLLISION, /* Doom 3: the collision ones if there are any, or else all */
} BnSurfaceRule;

BnSurfaceRule bn_surface_rule_of(const BnGame *game, const BnEntity *entity);

/* The role of a shape that has no materials, such as a box, under a rule other than the first. */
static inline BnRole bn_surface_rule_role(BnSurfaceRule rule) {
    return rule == BN_SURFACES_MARKED ? BN_ROLE_IGNORE : BN_ROLE_BOTH;
}

typedef struct BnSurfaceCollision {
    bool collides;
    unsigned clip; /* BnClip: the only agents that it stops, or 0 for all */
} BnSurfaceCollision;

/* One for each of the model's materials. `path` is the model's, as `entity` names it. Free with
 * g_free. */
BnSurfaceCollision *bn_surface_collisions(const BnGame *game, const BnEntity *entity,
                                          BnSurfaceRule rule, const BnModel *model,
                                          const char *path);
