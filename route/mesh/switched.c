/* Copies the polygons and links of the blocks that a switch bears on, and sets their flags and
 * costs. A link is closed if the body meets a closed door on it. */
#include "route/mesh/switched.h"

/* u. A body that overlaps a door by less only grazes it. */
#define GRAZE (2 * BN_TOL_ROUND)

typedef struct Switching {
    const BnNavmesh *plain;
    const BnSwitches *switches;
    BnNavBlock *blocks;
    BN_LIST(const BnFixtureVolume *) doors; /* the closed ones */
    BnIndex door_index;
    bool differs;
    BnArena *arena;
} Switching;

static BnNavPolygon switched_polygon(const Switching *switching, const BnBlockMesh *mesh,
                                     BnNavPolygon polygon) {
    double travel_cost = 0;
    bool is_weighted = false;
    for (int i = mesh->regions[polygon.region].area; i >= 0; i = mesh->areas[i].rest) {
        const BnArea *area = &mesh->areas[i];
        BnSwitch state = bn_switch_of(switching->switches, area->fixture);
        if (area->effect == BN_AREA_ROOM && travel_cost == 0) {
            is_weighted = state.travel_cost > 0;
            travel_cost = is_weighted ? state.travel_cost : area->travel_cost;
        }
        polygon.is_closed |= state.is_closed && area->effect == BN_AREA_BLOCKED;
        if (state.is_closed && area->effect == BN_AREA_LOWERED && !polygon.crouched) {
            polygon.crouched = true;
            polygon.cost *= switching->plain->agent->profile.crouch_cost;
        }
    }
    if (!is_weighted) return polygon;
    polygon.cost = polygon.cost / polygon.travel_cost * travel_cost;
    polygon.travel_cost = travel_cost;
    return polygon;
}

static void switch_polygons(Switching *switching, BnNavBlock *block) {
    const BnBlockMesh *mesh = block->mesh;
    BnNavPolygon *polygons = NULL;
    for (int i = 0; mesh->n_areas && i < mesh->n_regions; i++) {
        BnSlice span = mesh->regions[i].polygons;
        const BnNavPolygon *plain = &mesh->polygons[span.first];
        BnNavPolygon own = switched_polygon(switching, mesh, *plain);
        if (!own.is_closed && own.cost == plain->cost && own.crouched == plain->crouched) continue;
        if (!polygons)
            block->polygons = polygons =
                BN_COPY(switching->arena, mesh->polygons, mesh->index.count);
        for (int k = span.first; k < span.first + span.count; k++) {
            own.shape = polygons[k].shape;
            polygons[k] = own;
        }
        block->min_cost = bn_min(block->min_cost, own.cost);
        switching->differs = true;
    }
}

/* Clips fractions of a move to where the body overlaps the inside of every plane, as in a box
 * trace.
 */
static BnRange where_within(const BnAgentSpace *agent, BnRange fractions, const BnPlane *planes,
                            int count, const BnVec3 move[2]) {
    for (const BnPlane *plane = planes; plane < planes + count; plane++) {
        double offset = bn_body_extent(&agent->body, bn_xy(plane->n)) - GRAZE +
                        bn_max(-plane->n.z * agent->min_height, -plane->n.z * agent->max_climb);
        fractions = bn_range_below_zero(fractions, bn_plane_distance(*plane, move[0]) - offset,
                                        bn_plane_distance(*plane, move[1]) - offset);
    }
    return fractions;
}

static bool meets_door(const Switching *switching, const BnVec3 move[2]) {
    const BnAgentSpace *agent = switching->plain->agent;
    BnRect rect = bn_segment_rect((BnSegment){bn_xy(move[0]), bn_xy(move[1])});
    BN_INDEX_EACH (i, &switching->door_index, rect) {
        const BnFixtureVolume *door = switching->doors.at[i];
        BnPlane bevels[6];
        bn_box_planes(door->bounds, bevels);
        BnRange fractions = where_within(agent, (BnRange){0, 1}, bevels, 6, move);
        if (!bn_range_is_empty(where_within(agent, fractions, door->planes, door->n_planes, move)))
            return true;
    }
    return false;
}

static bool is_link_closed(const Switching *switching, const BnLink *link) {
    BnSwitch state =
        link->fixture ? bn_switch_of(switching->switches, link->fixture) : (BnSwitch){0};
    if (state.is_off || state.is_closed) return true;
    if (link->kind == BN_LINK_TELEPORT || link->kind == BN_LINK_CUSTOM ||
        !bn_index_meets(&switching->door_index,
                        bn_segment_rect((BnSegment){bn_xy(link->from), bn_xy(link->to)})))
        return false;
    BnVec3 corners[4];
    bn_link_corners(link->from, link->to, link->crest, corners);
    return meets_door(switching, corners) || meets_door(switching, corners + 1) ||
           meets_door(switching, corners + 2);
}

static void switch_links(Switching *switching, BnNavBlock *block) {
    BnOffMeshLink *links = NULL;
    int count = block->first_link ? block->first_link[block->mesh->index.count] : 0;
    for (int i = 0; i < count; i++) {
        if (!is_link_closed(switching, &block->links[i].link)) continue;
        if (!links) block->links = links = BN_COPY(switching->arena, block->links, count);
        links[i].is_closed = switching->differs = true;
    }
}

static void list_closed_doors(Switching *switching, BnArena *scratch) {
    const BnFixtureVolumes *volumes = &switching->plain->volumes;
    BN_LIST(BnRect) rects = {0};
    for (const BnFixtureVolume *volume = volumes->at; volume < volumes->at + volumes->index.count;
         volume++) {
        if (volume->role != BN_ROLE_DOOR ||
            !bn_switch_of(switching->switches, volume->fixture).is_closed)
            continue;
        BN_PUSH(scratch, switching->doors, volume);
        BN_PUSH(scratch, rects,
                bn_rect_grown(bn_box_rect(volume->bounds), switching->plain->agent->body.radius));
    }
    switching->door_index = bn_index_build(rects.at, rects.count, scratch);
}

const BnNavmesh *bn_navmesh_switched(const BnNavmesh *plain, const BnSwitches *switches,
                                     BnArena *arena, BnArena *scratch) {
    const BnBlockSlots *slots = &plain->agent->slots;
    Switching switching = {plain, switches, BN_COPY(arena, plain->blocks, slots->count),
                           .arena = arena};
    list_closed_doors(&switching, scratch);
    for (int i = 0; i < slots->space->n_blocks; i++) {
        switch_polygons(&switching, &switching.blocks[slots->of_block[i]]);
        switch_links(&switching, &switching.blocks[slots->of_block[i]]);
    }
    if (!switching.differs) return plain;
    BnNavmesh *navmesh = BN_COPY(arena, plain, 1);
    navmesh->blocks = switching.blocks;
    for (int i = 0; i < switching.doors.count; i++)
        bn_int_map_number(&navmesh->closed_doors, switching.doors.at[i]->fixture, arena);
    bn_navmesh_finish(navmesh, arena, scratch);
    return navmesh;
}
