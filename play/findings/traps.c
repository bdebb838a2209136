/* Walks the cells under a component's polygons, and those beside them that are too near a wall to
 * have any. */
#include "play/findings/traps.h"

#include "measure/portals/locate.h"
#include "play/findings/goals.h"
#include "play/world/rough_way.h"
#include "plugin/report/wording.h"
#include "route/diagnose/origin.h"

/* u^2. Larger ground is somewhere to be stuck, even if it has lava beside it. */
#define MAX_PERCH_AREA (256.0 * 256)

/* u beyond an edge at which the fall is looked at. */
#define OVER_THE_EDGE 2.0

static bool has_polygons(const BnNavmesh *navmesh, int cell) {
    BnBlockRef ref = bn_cell_ref(navmesh->agent, cell);
    const BnBlockMesh *mesh = navmesh->blocks[ref.slot].mesh;
    return mesh->n_regions && mesh->first_anchor[ref.index] < mesh->first_anchor[ref.index + 1];
}

static BnIntMap cells_of(const BnView *view, const BnComponent *component, BnArena *arena) {
    const BnNavmesh *navmesh = view->navmesh;
    const BnAgentCells *agent_cells = &navmesh->agent->cells;
    BnIntMap cells = {0};
    for (int i = 0; i < navmesh->counts.polygons; i++) {
        if (!component->holds[bn_navmesh_island(navmesh, i)]) continue;
        BnBlockRef region = {bn_navmesh_ref(navmesh, i).slot,
                             bn_navmesh_polygon(navmesh, i)->region};
        for (int k = 0; k < bn_region_at(navmesh, region)->cells.count; k++)
            bn_int_map_number(&cells, (uint64_t)bn_region_cell(navmesh, region, k), arena);
    }
    for (int i = 0; i < cells.count; i++) {
        const BnCrossings *crossings =
            &bn_agent_cell(agent_cells, (int)cells.entries[i].key)->crossings;
        for (int k = 0; k < crossings->count; k++) {
            int to = bn_crossing_to(agent_cells, &crossings->at[k]);
            if (!has_polygons(navmesh, to)) bn_int_map_number(&cells, (uint64_t)to, arena);
        }
    }
    return cells;
}

static bool is_over_death(const BnAgentSpace *agent, int cell) {
    const BnBarriers *barriers = &bn_agent_cell(&agent->cells, cell)->barriers;
    for (const BnBarrier *own = barriers->at; own < barriers->at + barriers->count; own++) {
        BnVec2 at = bn_along2(bn_segment_at(own->segment, 0.5), own->inward, -OVER_THE_EDGE);
        double z =
            bn_field_at(bn_space_cell(agent->space, cell)->floor, at) + agent->min_height / 2;
        int beyond = own->open ? bn_space_locate(agent->space, bn_with_z(at, z)) : -1;
        const BnCell *below = beyond < 0 ? NULL : bn_space_cell(agent->space, beyond);
        if (below && (bn_profile_is_harmed(&agent->profile, below->liquid) ||
                      below->source == BN_SOURCE_NONE))
            return true;
    }
    return false;
}

static bool has_air(const BnCell *cell) {
    return bn_polygon_range(cell->shape, bn_field_sub(cell->ceiling, cell->water)).high > 1;
}

static bool is_touched_within(BnView *view, const BnComponent *component, const BnLogicNode *node) {
    BnTouches touches = bn_view_touches(view, node->box);
    for (int i = 0; i < touches.count; i++)
        if (bn_is_within(view, component, touches.at[i].to)) return true;
    return false;
}

static bool is_hurt(const BnPlayer *player, BnView *view, const BnComponent *component) {
    const BnLevel *level = player->level;
    for (const BnLogicNode *node = level->nodes.at; node < level->nodes.at + level->nodes.count;
         node++)
        if (node->behaviour == BN_BEHAVIOUR_HURT && !node->is_off && !node->kills &&
            is_touched_within(view, component, node))
            return true;
    return false;
}

/* As in a pit whose trigger has a script put the player back. */
static const BnLogicNode *doubt_within(const BnLevel *level, BnView *view,
                                       const BnComponent *component) {
    for (const BnLogicNode *node = level->nodes.at; node < level->nodes.at + level->nodes.count;
         node++)
        for (int i = 0; node->action && i < node->outputs.count; i++) {
            const BnLogicNode *target = &level->nodes.at[node->outputs.at[i].to];
            if (target->unfollowed && is_touched_within(view, component, node)) return target;
        }
    return NULL;
}

/* The way in passes through what kills, or the ground lies under it. */
static bool is_under_death(const BnLevel *level, BnVec3 at, double ceiling) {
    BnBox column = bn_box_grown((BnBox){at, bn_with_z(bn_xy(at), ceiling)}, 1);
    for (int i = 0; i < level->nodes.count; i++)
        if (level->nodes.at[i].kills && bn_boxes_meet(column, level->nodes.at[i].box)) return true;
    return false;
}

BnTrapReport bn_describe_trap(const BnPlayer *player, BnView *view, BnVec3 at) {
    const BnAgentSpace *agent = view->navmesh->agent;
    BnLocation location = bn_view_land(view, at);
    if (location.polygon < 0) return (BnTrapReport){.kills = false};
    const BnComponent *component = bn_component_at(view, location);
    BnIntMap cells = cells_of(view, component, &player->context->arena);
    BnTrapReport report = {.way_out = bn_view_route(view, at, player->start)->blocker,
                           .doubt = doubt_within(player->level, view, component)};
    bool breathes = false, is_perch = false;
    for (int i = 0; i < cells.count; i++) {
        int cell = (int)cells.entries[i].key;
        report.floor_area += bn_polygon_area(bn_agent_cell(&agent->cells, cell)->usable);
        breathes |= has_air(bn_space_cell(agent->space, cell));
        is_perch = is_perch || is_over_death(agent, cell);
    }
    const BnCell *cell =
        bn_space_cell(agent->space, bn_navmesh_cell_location(view->navmesh, location).cell);
    report.kills = !breathes || (is_perch && report.floor_area <= MAX_PERCH_AREA) ||
                   is_hurt(player, view, component) ||
                   is_under_death(player->level, at, bn_field_at(cell->ceiling, bn_xy(at)));
    return report;
}

bool bn_is_entered_through(const BnView *view, const BnComponent *component, BnBox box) {
    const BnNavmesh *navmesh = view->navmesh;
    for (int i = 0; i < navmesh->counts.links; i++) {
        const BnOffMeshLink *own = bn_navmesh_link(navmesh, i);
        if (!component->holds[bn_navmesh_island(navmesh, bn_navmesh_index(navmesh, own->to))] ||
            component->holds[bn_navmesh_island(navmesh, bn_navmesh_index(navmesh, own->from))])
            continue;
        BnLeg fall = {bn_with_z(bn_xy(own->link.to), own->link.crest), own->link.to,
                      own->link.crest, 0};
        if (!bn_leg_meets_box(view, &fall, box)) return false;
    }
    return true;
}

const char *bn_trap_report_text(BnPlayContext *context, const BnTrapReport *report) {
    const BnLink *way_in = &report->trap.way_in;
    const char *exception = report->price ? bn_say(context, " but %s", bn_price_text(report->price))
                            : report->kills ? " but death"
                            : report->doubt
                                ? bn_say(context, " unless by %s, which is not followed",
                                         bn_placed_noun_of(context, report->doubt->entity))
                                : "";
    return bn_say(context,
                  "%.0f square units at %s have no way out%s; the way in is a %s from %s; nearest "
                  "to a way out: %s",
                  report->floor_area, bn_keep_text(context, bn_point_text(report->trap.at)),
                  exception, bn_link_name(way_in->kind),
                  bn_keep_text(context, bn_point_text(way_in->from)),
                  bn_keep_text(context, bn_placed_blocker_text(&report->way_out,
                                                               context->input.agent->name)));
}
