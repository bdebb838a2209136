/* Finds where a body falls once its ground has gone: straight down if all of it fits, and otherwise
 * a little to one side. */
#include "crowd/bodies/bodies.h"
#include "route/mesh/closed_doors.h"
#include "route/query/locate.h"

enum { N_RINGS = 2, N_DIRECTIONS = 8 };

static int cell_of_body(const BnAgentSpace *agent, BnVec3 feet) {
    return bn_space_locate(agent->space, bn_with_z(bn_xy(feet), feet.z + agent->min_height / 2));
}

static bool is_free(const BnNavmesh *navmesh, BnVec3 from, BnVec3 to, BnArena *scratch) {
    const BnAgentSpace *agent = navmesh->agent;
    int cell = cell_of_body(agent, from);
    if (cell < 0) return false;
    /* Ground that it rests on may rise under the body. */
    BnRange heights = {bn_min(from.z, to.z) + bn_min(agent->max_climb, agent->min_height / 2),
                       from.z + agent->min_height - BN_TOL_SEAM};
    return bn_sweep(agent, cell, (BnSegment){bn_xy(from), bn_xy(to)}, heights, scratch).clear &&
           !bn_jump_meets_closed_door(navmesh, from, to, from.z, agent->max_climb, scratch);
}

/* Across and then down, to the navmesh under `aim`. */
static bool try_fall(const BnNavmesh *navmesh, BnVec3 feet, BnVec2 aim, BnFlight *flight,
                     BnArena *scratch) {
    BnCellLocation ground = bn_ground_under(navmesh->agent, bn_with_z(aim, feet.z));
    BnLocation end = bn_snap_to_navmesh(navmesh, ground, true, scratch);
    if (end.polygon < 0) return false;
    BnVec3 top = bn_with_z(bn_xy(end.at), bn_max(feet.z, end.at.z));
    if (!is_free(navmesh, feet, top, scratch) || !is_free(navmesh, top, end.at, scratch))
        return false;
    flight->points[flight->count++] = top;
    flight->points[flight->count++] = end.at;
    return true;
}

void bn_plan_fall(const BnNavmesh *navmesh, BnVec3 feet, BnFlight *flight, BnArena *scratch) {
    static const BnVec2 directions[N_DIRECTIONS] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                                    {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    const BnAgentSpace *agent = navmesh->agent;
    BnCellLocation under = bn_ground_under(agent, feet);
    flight->count = 0;
    if (under.cell < 0) return;
    flight->points[flight->count++] = feet;
    if (try_fall(navmesh, feet, bn_xy(feet), flight, scratch)) return;
    for (int ring = 1; ring <= N_RINGS; ring++)
        for (int i = 0; i < N_DIRECTIONS; i++) {
            BnVec2 aim = bn_along2(bn_xy(feet), directions[i], ring * agent->profile.width / 2);
            if (try_fall(navmesh, feet, aim, flight, scratch)) return;
        }
    /* There is only ground that it cannot use, such as lava. If anything is in the way, it stays.
     */
    BnVec3 end = bn_with_z(bn_xy(feet), bn_min(under.at.z, feet.z));
    if (is_free(navmesh, feet, end, scratch)) flight->points[flight->count++] = end;
}
