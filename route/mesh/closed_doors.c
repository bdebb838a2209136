/* Looks doors up in a spatial index of their volumes, and traces against those. */
#include "route/mesh/closed_doors.h"

bool bn_meets_closed_door(const BnNavmesh *navmesh, const BnTrace *trace, BnArena *scratch) {
    if (!navmesh->closed_doors.count) return false;
    BnRect rect = bn_box_rect(bn_trace_bounds(trace));
    BN_INDEX_EACH (i, &navmesh->closed_volumes.index, rect) {
        const BnFixtureVolume *door = &navmesh->closed_volumes.at[i];
        if (door->role == BN_ROLE_DOOR && !bn_range_is_empty(bn_volume_trace(door, trace, scratch)))
            return true;
    }
    return false;
}

bool bn_is_in_closed_door(const BnNavmesh *navmesh, BnVec3 at, BnRange heights, BnArena *scratch) {
    return bn_meets_closed_door(navmesh, &(BnTrace){at, at, NULL, heights}, scratch);
}

bool bn_jump_meets_closed_door(const BnNavmesh *navmesh, BnVec3 from, BnVec3 to, double crest,
                               double climb, BnArena *scratch) {
    const BnAgentSpace *agent = navmesh->agent;
    BnVec3 corners[4];
    bn_link_corners(from, to, crest, corners);
    for (int i = 0; navmesh->closed_doors.count && i < 3; i++) {
        BnTrace trace = {corners[i],
                         corners[i + 1],
                         &agent->body,
                         {i == 1 ? climb : agent->max_climb, agent->min_height}};
        if (bn_meets_closed_door(navmesh, &trace, scratch)) return true;
    }
    return false;
}

bool bn_ground_is_gone(const BnNavmesh *navmesh, BnCellLocation ground, BnArena *scratch) {
    const BnCell *cell = bn_space_cell(navmesh->agent->space, ground.cell);
    if (!navmesh->closed_doors.count || !cell->platform) return false;
    BnVec2 at = bn_xy(ground.at);
    bool is_gone = false;
    BN_INDEX_EACH (i, &navmesh->volumes.index, bn_rect_grown((BnRect){at, at}, BN_TOL_SEAM)) {
        const BnFixtureVolume *volume = &navmesh->volumes.at[i];
        if (volume->role != BN_ROLE_DOOR && !bn_door_is_closed(navmesh, volume->fixture)) continue;
        BnPolygon top = bn_volume_top(volume, cell, scratch);
        if (!top.count || bn_polygon_outside(top, at) > BN_TOL_SEAM) continue;
        if (volume->role == BN_ROLE_DOOR) return false;
        is_gone = true;
    }
    return is_gone;
}
