/* The nav_role key of props and brush entities. */
#pragma once

#include "map/document.h"
#include "measure/element.h"

#define BN_ROLE_KEY "nav_role"
#define BN_SHAPE_KEY "nav_shape"
#define BN_MINS_KEY "nav_mins"
#define BN_MAXS_KEY "nav_maxs"

typedef enum BnRole {
    BN_ROLE_OBSTACLE,
    BN_ROLE_WALKABLE_TOP,
    BN_ROLE_BOTH,
    BN_ROLE_IGNORE,
    BN_ROLE_UNMARKED, /* the key is absent or empty */
    BN_ROLE_UNKNOWN,  /* any other value, which acts as ignore */
} BnRole;

/* The values that a mapper may choose, by role, ending with NULL. */
extern const char *const bn_role_names[];

BnRole bn_role_of(const BnEntity *entity);

/* Makes `element` what the role says, with `top` as the source of its ground. False if the role
 * has no effect. */
bool bn_role_apply(BnRole role, BnSource top, BnElement *element);
