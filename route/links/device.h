/* Prepares an entity that offers off-mesh links, in a form that suits every agent. */
#pragma once

#include "geom/index.h"
#include "route/links/limits.h"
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

static inline bool bn_profile_uses(const BnProfile *profile, BnLinkKind kind) {
    static const unsigned needs[BN_LINK_CUSTOM + 1] = {[BN_LINK_TELEPORT] = BN_USES_TELEPORT,
                                                       [BN_LINK_LIFT] = BN_USES_LIFT,
                                                       [BN_LINK_LADDER] = BN_USES_LADDER,
                                                       [BN_LINK_PUSH] = BN_USES_PUSH};
    if (kind == BN_LINK_DROP) return bn_profile_leaves_ground(profile);
    return kind <= BN_LINK_CUSTOM && !(needs[kind] & ~profile->links);
}

/* Whether the agent uses this kind of link, and the entity takes this kind of agent. */
static inline bool bn_entity_link_takes(const BnEntityLink *link, const BnProfile *profile) {
    return bn_profile_uses(profile, link->kind) &&
           !(link->barred & (bn_profile_is_monster(profile) ? BN_USER_MONSTER : BN_USER_PLAYER));
}

/* Those that one agent uses, with an index of their zones, which also counts them. */
typedef struct BnEntityLinks {
    const BnEntityLink *const *at;
    BnIndex index;
} BnEntityLinks;

/* False if the device's planes enclose no volume, or its numbers are out of range. The outline
 * lives in `arena`. */
bool bn_entity_link_of(const BnDevice *device, BnEntityLink *entity_link, BnArena *arena,
                       BnArena *scratch);
