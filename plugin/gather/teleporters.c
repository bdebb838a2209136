/* Finds where a teleporter or a warpzone puts a body, each by its game's rules. */
#include "map/game/bounds.h"
#include "plugin/gather/gather_private.h"

/* u. How far in front of a warpzone's window a body comes out: half a player. */
static const double past_window = 17;

static const BnEntity *targeted_warpzone(BnGathering *gathering, const BnEntity *zone) {
    g_autoptr(GPtrArray) targets = bn_targets_all(bn_gather_targets(gathering), zone);
    for (guint i = 0; i < targets->len; i++) {
        const BnEntity *other = targets->pdata[i];
        if (other != zone && other->n_brushes &&
            bn_game_part(gathering->input->game, other) == BN_PART_WARPZONE)
            return other;
    }
    return NULL;
}

/* Only one of a pair has to target the other (Xonotic's qcsrc/lib/warpzone/server.qc). */
static const BnEntity *partner_of(BnGathering *gathering, const BnEntity *zone) {
    const BnMap *map = gathering->map;
    bn_gather_depend_on_all(gathering);
    const BnEntity *partner = targeted_warpzone(gathering, zone);
    for (const BnEntity *other = map->entities; !partner && other < map->entities + map->n_entities;
         other++)
        if (!other->omitted && g_str_equal(other->classname, zone->classname) &&
            targeted_warpzone(gathering, other) == zone)
            partner = other;
    return partner;
}

/* The one face whose texture no other face of the brush has, or -1. */
static int window_of(const BnBrush *brush) {
    int window = -1;
    for (int i = 0; i < brush->n_planes; i++) {
        int alike = 0;
        for (int k = 0; k < brush->n_planes; k++)
            alike += brush->faces[k].texture == brush->faces[i].texture;
        if (alike == 1 && window >= 0) return -1;
        if (alike == 1) window = i;
    }
    return window;
}

static bool find_warpzone_exit(BnGathering *gathering, const BnEntity *zone, BnVec3 *exit) {
    const BnEntity *partner = partner_of(gathering, zone);
    if (!partner) {
        bn_findings_add(&gathering->findings, BN_FINDING_DANGLING_TARGET,
                        bn_place_of_entity(gathering->map, zone),
                        "%s leads nowhere: it targets no other, and no other targets it",
                        zone->classname);
        return false;
    }
    BnBox bounds = bn_entity_bounds(partner, gathering->textures);
    if (bn_box_is_empty(bounds)) return false;
    *exit = bn_box_centre(bounds);
    for (const BnBrush *brush = partner->brushes; brush < partner->brushes + partner->n_brushes;
         brush++) {
        int window = brush->omitted ? -1 : window_of(brush);
        if (window < 0) continue;
        BnPlane plane = brush->planes[window];
        *exit = bn_along3(*exit, plane.n, past_window - bn_plane_distance(plane, *exit));
        break;
    }
    return true;
}

/* With a landmark, the body keeps its offset from that. It is taken to enter at the middle of the
 * trigger, which may be sunk into the floor or be taller than the place where it arrives. */
static bool find_destination(BnGathering *gathering, const BnEntity *teleporter, BnBox bounds,
                             BnVec3 *to) {
    const double above_bottom = 32;
    const BnEntity *end = bn_gather_target(gathering, teleporter);
    if (!end) return false;
    const BnEntity *landmark = bn_gather_named(
        gathering, teleporter, bn_game_key_name(gathering->input->game, BN_KEY_LANDMARK));
    BnVec3 entry = bn_box_centre(bounds);
    entry.z = bn_min(entry.z, bounds.low.z + above_bottom);
    *to = landmark ? bn_add3(end->origin, bn_sub3(entry, landmark->origin)) : end->origin;
    return true;
}

bool bn_gather_teleport(BnGathering *gathering, const BnEntity *entity, BnBox bounds,
                        BnDevice *device) {
    *device = (BnDevice){.kind = BN_LINK_TELEPORT};
    switch (bn_game_part(gathering->input->game, entity)) {
    case BN_PART_TELEPORTER: return find_destination(gathering, entity, bounds, &device->to);
    case BN_PART_WARPZONE: return find_warpzone_exit(gathering, entity, &device->to);
    case BN_PART_RELATIVE_TELEPORTER:
        if (!bn_gather_vector(gathering, entity, "teleportoffset", &device->to)) return false;
        device->to = bn_add3(device->to, bn_box_centre(bounds));
        return true;
    case BN_PART_TELEPORT_RELAY: {
        const BnEntity *end = bn_targets_follow(bn_gather_targets(gathering), entity);
        device->to = (end ? end : entity)->origin;
        return true;
    }
    default: return false;
    }
}
