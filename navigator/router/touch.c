/* A jump, a drop or a ride is tested along its corners. A push is tested against the boxes that
 * bound its flight, and a teleport where the body falls from its destination. */
#include "navigator/router/touch.h"

#include "navigator/ground/storage.h"
#include "navigator/router/router_private.h"
#include "route/links/entity_results.h"
#include "route/links/shift.h"
#include "route/query/locate.h"

/* A part of a link's way. */
typedef struct Path {
    const BnOffMeshLink *link;
    BnBox feet; /* bounds them; empty if the link's own corners tell */
} Path;

struct BnTouchIndex {
    const BnNavmesh *navmesh;
    BN_LIST(Path) paths;
    BnRects rects;
    BnIndex index;
    BnEntityLinks devices; /* that the agent uses */
};

static void add_path(BnTouchIndex *index, Path path, BnRect rect, BnArena *arena) {
    BN_PUSH(arena, index->paths, path);
    BN_PUSH(arena, index->rects, rect);
}

static void add_moves(BnTouchIndex *index, BnArena *arena) {
    const BnNavmesh *navmesh = index->navmesh;
    for (int polygon = 0; polygon < navmesh->counts.polygons; polygon++) {
        BnOffMeshLinks links = bn_navmesh_links(navmesh, bn_navmesh_ref(navmesh, polygon));
        for (const BnOffMeshLink *own = links.at; own < links.end; own++) {
            BnLinkKind kind = own->link.kind;
            if (kind == BN_LINK_TELEPORT || kind == BN_LINK_CUSTOM || kind == BN_LINK_PUSH ||
                !bn_link_is_open(navmesh, own))
                continue;
            BnRect rect = bn_link_rect(&own->link);
            if (own->range)
                rect = bn_rect_union(bn_segment_rect(own->range->from),
                                     bn_segment_rect(own->range->to));
            add_path(index, (Path){own, BN_BOX_EMPTY}, rect, arena);
        }
    }
}

static void add_device(BnTouchIndex *index, const BnEntityLink *device,
                       const BnEntityResult *result, BnArena *arena) {
    for (const BnOffMeshLink *own = result->links.at; own < result->links.at + result->links.count;
         own++) {
        if (device->kind == BN_LINK_TELEPORT) {
            BnBox fall = bn_box_with((BnBox){device->to, device->to}, own->link.to);
            add_path(index, (Path){own, fall}, bn_box_rect(fall), arena);
        }
        for (int i = 0; device->kind == BN_LINK_PUSH && i < result->n_visited; i++)
            add_path(index, (Path){own, result->visited[i]}, bn_box_rect(result->visited[i]),
                     arena);
    }
}

const BnTouchIndex *bn_touch_index_new(const BnRouter *router, BnArena *arena) {
    BnTouchIndex *index = BN_NEW0(arena, BnTouchIndex, 1);
    index->navmesh = router->navmesh;
    BN_RESERVE(arena, index->paths, router->navmesh->counts.links);
    BN_RESERVE(arena, index->rects, router->navmesh->counts.links);
    add_moves(index, arena);
    const BnBlockResults *results = &(router->parent ? router->parent : router)->links.entities;
    const BnGround *ground = router->ground;
    const BnEntityLink **used = BN_NEW(arena, const BnEntityLink *, results->count);
    BnRect *zones = BN_NEW(arena, BnRect, results->count);
    for (int i = 0, next = 0; next < results->count; i++) {
        if (!bn_entity_link_takes(&ground->entity_links[i], &router->navmesh->agent->profile))
            continue;
        used[next] = &ground->entity_links[i];
        zones[next] = bn_polygon_rect(used[next]->zone.outline);
        add_device(index, used[next], results->at[next], arena);
        next++;
    }
    index->devices = (BnEntityLinks){used, bn_index_build(zones, results->count, arena)};
    index->index = bn_index_build(index->rects.at, index->rects.count, arena);
    return index;
}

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

static void add_if_touched(const BnNavmesh *navmesh, const Path *path, BnBox box,
                           BnTouches *touches, BnArena *arena) {
    const BnAgentSpace *agent = navmesh->agent;
    BnOffMeshLink link = *path->link;
    BnVec2 corners[4];
    BnZone zone = zone_of(box, corners);
    bool is_touched;
    if (bn_box_is_empty(path->feet)) {
        double highest = bn_max(link.link.crest, link.link.to.z) + agent->profile.jump_height +
                         agent->profile.height;
        if (box.low.z > highest || box.high.z < bn_min(link.link.from.z, link.link.to.z) ||
            has_like(navmesh, touches, touch_of(navmesh, &link)))
            return;
        is_touched = link_touches(agent, &link.link, zone) ||
                     (bn_shift_link(navmesh, &link, zone.outline, arena) &&
                      link_touches(agent, &link.link, zone));
    } else {
        BnVec3 lowest = bn_with_z(bn_xy(bn_box_centre(box)), box.low.z);
        is_touched = bn_body_touches(agent, bn_box_nearest(path->feet, lowest), zone) &&
                     !has_like(navmesh, touches, touch_of(navmesh, &link));
    }
    if (is_touched) BN_PUSH(arena, *touches, touch_of(navmesh, &link));
}

static BnRect rect_near(const BnNavmesh *navmesh, BnBox box) {
    return bn_rect_grown(bn_box_rect(box), navmesh->agent->profile.width + BN_MAX_LINK_SHIFT);
}

BnTouchingLinks bn_links_touching(const BnTouchIndex *index, BnBox box, BnArena *arena) {
    const BnNavmesh *navmesh = index->navmesh;
    BnTouchingLinks links = {0};
    BN_INDEX_EACH (i, &index->index, rect_near(navmesh, box)) {
        BnTouches own = {0};
        add_if_touched(navmesh, &index->paths.at[i], box, &own, arena);
        if (!own.count) continue;
        BnOffMeshLink link = *index->paths.at[i].link; /* as it may have been shifted */
        link.from = bn_navmesh_ref(navmesh, own.at->from.polygon);
        link.to = bn_navmesh_ref(navmesh, own.at->to.polygon);
        link.link.from = own.at->from.at;
        link.link.to = own.at->to.at;
        BN_PUSH(arena, links, link);
    }
    return links;
}

void bn_add_touches_in_air(const BnTouchIndex *index, BnBox box, BnTouches *touches,
                           BnArena *arena) {
    const BnNavmesh *navmesh = index->navmesh;
    bool is_stood_in = touches->count;
    BN_INDEX_EACH (i, &index->index, rect_near(navmesh, box))
        add_if_touched(navmesh, &index->paths.at[i], box, touches, arena);
    if (is_stood_in) return;
    BnVec2 corners[4];
    BnZone zone = zone_of(box, corners);
    BnLinkFinder finder = {navmesh, .arena = arena, arena};
    BnLocations ledges = bn_find_entries(&finder, zone, &index->devices);
    for (int i = 0; i < ledges.count; i++) {
        BnVec3 inside = bn_with_z(bn_xy(bn_box_centre(box)), bn_min(ledges.at[i].at.z, box.high.z));
        BnLocation end = bn_landing_location(navmesh, inside, arena);
        if (!bn_at_most(ledges.at[i].at.z - end.at.z, navmesh->agent->profile.drop))
            end.polygon = -1;
        BN_PUSH(arena, *touches, (BnTouch){ledges.at[i], end});
    }
}
