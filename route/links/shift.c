/* A shifted move keeps its length and its heights, and so stays within the profile's limits. */
#include "route/links/shift.h"

#include "route/links/jump_sweep.h"
#include "route/mesh/closed_doors.h"
#include "route/query/locate.h"

static bool shift_end(const BnNavmesh *navmesh, BnBlockRef *polygon, BnVec3 *at, BnVec2 by,
                      BnArena *scratch) {
    BnVec3 point = bn_add3(*at, bn_with_z(by, 0));
    BnLocation end = bn_landing_location(navmesh, point, scratch);
    if (end.polygon < 0 || bn_length3(bn_sub3(end.at, point)) > BN_TOL_CORNER) return false;
    *polygon = bn_navmesh_ref(navmesh, end.polygon);
    *at = end.at;
    return true;
}

bool bn_shift_link(const BnNavmesh *navmesh, BnOffMeshLink *link, BnPolygon outline,
                   BnArena *scratch) {
    BnLink *move = &link->link;
    if ((move->kind != BN_LINK_JUMP && move->kind != BN_LINK_DROP) || move->has_via ||
        bn_within2(bn_xy(move->from), bn_xy(move->to), BN_TOL_CORNER))
        return false;
    BnVec2 side = bn_segment_inward((BnSegment){bn_xy(move->from), bn_xy(move->to)});
    BnRange aside = bn_polygon_range(outline, (BnField){side, -bn_dot2(side, bn_xy(move->from))});
    aside = bn_range_grown(aside, bn_body_extent(&navmesh->agent->body, side) / 2);
    double shift = bn_clamp(0, aside.low, aside.high);
    BnVec2 by = bn_scale2(side, shift);
    if (shift == 0 || (fabs(shift) > BN_MAX_LINK_SHIFT && !link->range) ||
        !shift_end(navmesh, &link->from, &move->from, by, scratch) ||
        !shift_end(navmesh, &link->to, &move->to, by, scratch))
        return false;
    BnLocation from = {bn_navmesh_index(navmesh, link->from), move->from};
    BnJumpSweep swept =
        bn_sweep_jump(navmesh->agent, bn_navmesh_cell_location(navmesh, from), move->to, scratch);
    move->crest = swept.crest;
    return swept.is_clear && !bn_jump_meets_closed_door(navmesh, move->from, move->to, move->crest,
                                                        navmesh->agent->max_climb, scratch);
}
