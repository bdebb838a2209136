/* A cell is free from its floor to its ceiling, so the cells that the body overlaps at the top of a
 * shaft tell how far down it is free. */
#include "route/links/falls.h"

#include "route/links/jump_sweep.h"

BnShaft bn_shaft_under(BnLinkFinder *finder, BnCellLocation top) {
    const BnAgentSpace *agent = finder->navmesh->agent;
    BnSegment place = {bn_xy(top.at), bn_xy(top.at)};
    BnRange heights = {top.at.z + agent->max_climb, top.at.z + agent->min_height};
    BnClearance swept = bn_sweep(agent, top.cell, place, heights, finder->scratch);
    return (BnShaft){{swept.clear ? top.cell : -1, top.at}, swept.solid_floor};
}

double bn_level_at(const BnNavmesh *navmesh, BnLocation location) {
    if (bn_navmesh_polygon(navmesh, location.polygon)->water != BN_SWIM) return location.at.z;
    return bn_field_at(bn_navmesh_region(navmesh, location.polygon)->water, bn_xy(location.at));
}

bool bn_steers_to(BnLinkFinder *finder, const BnShaft *shaft, BnLocation to, BnVec3 *via) {
    const BnAgentSpace *agent = finder->navmesh->agent;
    if (!bn_at_most(shaft->top.at.z - bn_level_at(finder->navmesh, to), agent->profile.drop))
        return false;
    BnSegment way = {bn_xy(shaft->top.at), bn_xy(to.at)};
    bn_finder_look(finder, bn_rect_grown(bn_segment_rect(way), agent->body.radius));
    BnCellLocation from = {shaft->top.cell, bn_with_z(way.a, bn_max(shaft->floor, to.at.z))};
    BnJumpSweep swept = bn_sweep_jump(agent, from, to.at, finder->scratch);
    *via = bn_with_z(way.a, swept.crest);
    return swept.is_clear;
}
