/* A jump, a drop or a ride is tested along its corners. A push is tested against the boxes that
 * bound its flight, and a teleport where the body falls from its destination. */
#include "navigator/router/touch.h"

#include "navigator/ground/storage.h"
#include "navigator/router/router_private.h"
#include "route/links/block_jumps.h"
#include "route/links/entity_results.h"
#include "route/links/shift.h"
#include "route/query/locate.h"

static BnZone zone_of(BnBox box, BnVec2 corners[4]) {
    return (BnZone){bn_polygon_of_rect(bn_rect_grown(bn_box_rect(box), BN_TOL_LIMIT), corners),
                    {box.low.z, box.high.z}};
}

BnTouches bn_touches_standing(const BnNavmesh *navmesh, BnBox box, BnArena *arena) {
    BnVec2 corners[4];
    BnLocations locations = bn_locations_touching(navmesh, zone_of(box, corners), 1,
                                                  navmesh->agent->profile.jump_height, arena);
    BnTouches touches = {0};
    for (int i = 0; i < locations.count; i++)
        BN_PUSH(arena, touches, (BnTouch){locations.at[i], locations.at[i]});
    return touches;
}

/* Whether the body touches the zone on a leg of a link, as it rises, crosses or falls. */
static bool leg_touches(const BnAgentSpace *agent, const BnLink *link, BnZone zone) {
    BnSegment segment = {bn_xy(link->from), bn_xy(link->to)};
    BnVec2 nearest = bn_segment_nearest(segment, bn_polygon_centre(zone.outline));
    double apex = link->kind == BN_LINK_JUMP
                      ? bn_max(link->from.z + agent->profile.jump_height, link->crest)
                      : link->crest;
    return bn_body_touches(
               agent, bn_with_z(segment.a, bn_clamp(zone.heights.low, link->from.z, link->crest)),
               zone) ||
           bn_body_touches(agent, bn_with_z(nearest, bn_clamp(zone.heights.low, link->crest, apex)),
                           zone) ||
           bn_body_touches(
               agent, bn_with_z(segment.b, bn_clamp(zone.heights.low, link->to.z, link->crest)),
               zone);
}

static bool link_touches(const BnAgentSpace *agent, const BnLink *link, BnZone zone) {
    BnLink legs[2];
    for (int i = 0, count = bn_link_legs(link, legs); i < count; i++)
        if (leg_touches(agent, &legs[i], zone)) return true;
    return false;
}

static BnTouch touch_of(const BnNavmesh *navmesh, const BnOffMeshLink *link) {
    return (BnTouch){{bn_navmesh_index(navmesh, link->from), link->link.from},
                     {bn_navmesh_index(navmesh, link->to), link->link.to}};
}

/* Whether one of the touches is as good: it starts and ends on the same islands, or stands on
 * either. */
static bool has_like(const BnNavmesh *navmesh, const BnTouches *touches, BnTouch touch) {
    int from = bn_navmesh_island(navmesh, touch.from.polygon),
        to = bn_navmesh_island(navmesh, touch.to.polygon);
    for (const BnTouch *own = touches->at; own < touches->at + touches->count; own++) {
        int start = bn_navmesh_island(navmesh, own->from.polygon),
            end = bn_navmesh_island(navmesh, own->to.polygon);
        if ((start == from && end == to) || (start == end && (start == from || start == to)))
            return true;
    }
    return false;
}

typedef struct Finder {
    const BnNavmesh *navmesh;
    BnBox box;
    BnZone zone;
    BnTouches *touches;
    BnArena *arena;
    BnTouchingLinks *links; /* NULL, or gets every link, and `touches` gets none */
} Finder;

static void add_link(const Finder *finder, const BnOffMeshLink *link) {
    if (finder->links)
        BN_PUSH(finder->arena, *finder->links, *link);
    else
        BN_PUSH(finder->arena, *finder->touches, touch_of(finder->navmesh, link));
}

static void try_move(const Finder *finder, const BnOffMeshLink *own) {
    const BnNavmesh *navmesh = finder->navmesh;
    const BnProfile *profile = &navmesh->agent->profile;
    const BnLink *move = &own->link;
    double highest = bn_max(move->crest, move->to.z) + profile->jump_height + profile->height;
    if (finder->box.low.z > highest || finder->box.high.z < bn_min(move->from.z, move->to.z))
        return;
    BnRect rect = own->range ? bn_rect_union(bn_segment_rect(own->range->from),
                                             bn_segment_rect(own->range->to))
                             : bn_link_rect(move);
    if (!bn_rects_meet(bn_rect_grown(rect, profile->width + BN_MAX_LINK_SHIFT),
                       bn_box_rect(finder->box)) ||
        !bn_link_is_open(navmesh, own) ||
        has_like(navmesh, finder->touches, touch_of(navmesh, own)))
        return;
    BnOffMeshLink link = *own;
    if (link_touches(navmesh->agent, &link.link, finder->zone) ||
        (bn_shift_link(navmesh, &link, finder->zone.outline, finder->arena) &&
         link_touches(navmesh->agent, &link.link, finder->zone)))
        add_link(finder, &link);
}

/* `feet` bounds them on a part of the link's way. */
static void try_flight(const Finder *finder, const BnOffMeshLink *link, BnBox feet) {
    const BnNavmesh *navmesh = finder->navmesh;
    if (bn_body_touches(navmesh->agent, bn_box_nearest(feet, bn_box_feet(finder->box)),
                        finder->zone) &&
        !has_like(navmesh, finder->touches, touch_of(navmesh, link)))
        add_link(finder, link);
}

/* A rider may stand anywhere on a lift that goes straight up or down. */
static void try_ride(const Finder *finder, const BnEntityLink *lift, const BnOffMeshLink *own) {
    if (!bn_within2(bn_xy(lift->to), (BnVec2){0, 0}, BN_TOL_LIMIT)) return;
    BnRect top = bn_rect_with(
        bn_rect_grown(bn_polygon_rect(lift->zone.outline), -finder->navmesh->agent->body.radius),
        bn_polygon_centre(lift->zone.outline));
    double first = lift->zone.heights.high, from = own->link.from.z, to = own->link.to.z;
    BnRange feet =
        bn_range_common((BnRange){first + bn_min(lift->to.z, 0), first + bn_max(lift->to.z, 0)},
                        (BnRange){bn_min(from, to), bn_max(from, to)});
    if (!bn_range_is_empty(feet) && bn_link_is_open(finder->navmesh, own))
        try_flight(finder, own,
                   (BnBox){bn_with_z(top.low, feet.low), bn_with_z(top.high, feet.high)});
}

static void try_device(const Finder *finder, const BnEntityLink *device,
                       const BnEntityResult *result) {
    BnRect near = bn_rect_grown(bn_box_rect(finder->box), finder->navmesh->agent->profile.width);
    if (device->kind == BN_LINK_CUSTOM ||
        (!bn_rects_meet(near, result->looked) && !bn_rects_meet(near, result->arrival)))
        return;
    for (const BnOffMeshLink *own = result->links.at; own < result->links.at + result->links.count;
         own++) {
        if (device->kind == BN_LINK_TELEPORT)
            try_flight(finder, own, bn_box_with((BnBox){device->to, device->to}, own->link.to));
        else if (device->kind != BN_LINK_PUSH)
            try_move(finder, own);
        if (device->kind == BN_LINK_LIFT) try_ride(finder, device, own);
        for (int i = 0; device->kind == BN_LINK_PUSH && i < result->n_visited; i++)
            try_flight(finder, own, result->visited[i]);
    }
}

static BnEntityLinks devices_used(const BnRouter *router, BnArena *arena) {
    const BnGround *ground = router->ground;
    const BnEntityLink **used = BN_NEW(arena, const BnEntityLink *, ground->n_entity_links);
    BnRect *zones = BN_NEW(arena, BnRect, ground->n_entity_links);
    int count = 0;
    for (const BnEntityLink *own = ground->entity_links;
         own < ground->entity_links + ground->n_entity_links; own++) {
        if (!bn_entity_link_takes(own, &router->navmesh->agent->profile)) continue;
        zones[count] = bn_polygon_rect(own->zone.outline);
        used[count++] = own;
    }
    return (BnEntityLinks){used, bn_index_build(zones, count, arena)};
}

static void add_jumps_into(const Finder *finder, const BnEntityLinks *devices) {
    const BnNavmesh *navmesh = finder->navmesh;
    BnLocations ledges = bn_find_entries(
        &(BnLinkFinder){navmesh, .arena = finder->arena, finder->arena}, finder->zone, devices);
    for (const BnLocation *ledge = ledges.at; ledge < ledges.at + ledges.count; ledge++) {
        BnVec3 inside =
            bn_with_z(bn_xy(bn_box_centre(finder->box)), bn_min(ledge->at.z, finder->box.high.z));
        BnLocation end = bn_landing_location(navmesh, inside, finder->arena);
        if (!bn_at_most(ledge->at.z - end.at.z, navmesh->agent->profile.drop)) end.polygon = -1;
        BN_PUSH(finder->arena, *finder->touches, (BnTouch){*ledge, end});
    }
}

static void try_links(const Finder *finder, const BnLinkResults *links,
                      const BnEntityLinks *devices) {
    for (int slot = 0; slot < links->jumps.count; slot++) {
        const BnBlockJumps *jumps = links->jumps.at[slot];
        if (!jumps || !bn_rects_meet(jumps->looked, bn_box_rect(finder->box))) continue;
        for (int i = 0; i < jumps->links.count; i++) try_move(finder, &jumps->links.at[i]);
    }
    for (int i = 0; i < links->entities.count; i++)
        try_device(finder, devices->at[i], links->entities.at[i]);
}

void bn_add_touches_in_air(const BnRouter *router, BnBox box, BnTouches *touches, BnArena *arena) {
    BnVec2 corners[4];
    Finder finder = {router->navmesh, box, zone_of(box, corners), touches, arena, NULL};
    bool is_stood_in = touches->count;
    BnEntityLinks devices = devices_used(router, arena);
    try_links(&finder, &router->links, &devices);
    if (!is_stood_in) add_jumps_into(&finder, &devices);
}

BnTouchingLinks bn_links_touching(const BnRouter *router, BnBox box, BnArena *arena) {
    BnVec2 corners[4];
    BnTouchingLinks links = {0};
    Finder finder = {router->navmesh, box, zone_of(box, corners), &(BnTouches){0}, arena, &links};
    BnEntityLinks devices = devices_used(router, arena);
    try_links(&finder, &router->links, &devices);
    return links;
}
