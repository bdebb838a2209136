/* Prepares an entity that offers off-mesh links, in a form that suits every agent. */
#pragma once

#include "route/link.h"
#include "route/profile.h"
#include "route/zone.h"

/* A device as the ground stores it. Each navmesh gets its own off-mesh links from this. */
typedef struct BnEntityLink {
    BnLinkKind kind;
    BnZone zone; /* its outline is empty for a custom link */
    BnVec3 from, to;
    bool two_way;
    double gravity;
    uint64_t fixture;
    unsigned barred; /* BnUser */
    BnPushKind push;
} BnEntityLink;

static inline bool bn_entity_link_takes(const BnEntityLink *link, const BnProfile *profile) {
    return !(link->barred & (bn_profile_is_monster(profile) ? BN_USER_MONSTER : BN_USER_PLAYER));
}

/* False if the device's planes enclose no volume, or its numbers are out of range. The outline
 * lives in `arena`. */
bool bn_entity_link_of(const BnDevice *device, BnEntityLink *entity_link, BnArena *arena,
                       BnArena *scratch);
