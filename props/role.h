/* The nav_role key, which says whether a prop or brush entity is an obstacle, is walkable on top,
 * both or neither. */
#pragma once

#include "map/document.h"
#include "measure/element.h"

#define BN_ROLE_KEY "nav_role"
#define BN_SHAPE_KEY "nav_shape"
#define BN_FOOTPRINT_KEY "nav_footprint" /* "box" or "exact", in place of the setting */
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

/* Sets the kind and source of `element` from the role. `top` is the source given to ground on top
 * of it. False if the role has no effect, and the element should be left out. */
bool bn_role_apply(BnRole role, BnSource top, BnElement *element);
