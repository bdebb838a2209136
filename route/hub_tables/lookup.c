/* Turns the nodes that the hub tables give into a corridor, unless the straight line is as
 * cheap. */
#include "route/hub_tables/lookup.h"

struct BnTableReader {
    BnVisCache *chart;
    const BnTables *tables;
    BnVisScanner *looker;
    float *costs; /* for each hub */
};

BnTableReader *bn_table_reader_new(BnVisCache *chart, const BnTables *tables, BnArena *arena) {
    BnTableReader *reader = BN_NEW(arena, BnTableReader, 1);
    *reader = (BnTableReader){chart, tables, bn_scanner_new(&chart->turns, arena),
                              BN_NEW(arena, float, chart->turns.count)};
    for (int i = 0; i < chart->turns.count; i++) reader->costs[i] = INFINITY;
    return reader;
}

/* A start that looks only at one point, and a hair to each side of it. */
static BnVisNode facing(const BnNavmesh *mesh, BnLocation start, BnVec2 target) {
    BnVisNode turn = {.exit = bn_xy(start.at), .lane = start.lane, .hop = -1};
    BnVec2 way = bn_sub2(target, bn_just_inside(mesh, start.lane, turn.exit));
    if (bn_within2(way, (BnVec2){0, 0}, 1)) return turn;
    BnVec2 aside = bn_scale2(bn_left2(bn_unit2(way)), 2 * BN_VIS_TOLERANCE);
    turn.onward = (BnWedge){bn_sub2(way, aside), bn_add2(way, aside)};
    return turn;
}

static bool go_to_turn(BnCorridor *corridor, const BnVisNodes *turns, const BnVisNode *from,
                       const BnNeighbours *sight, int to, BnArena *scratch) {
    for (int i = 0; i < sight->n_strides; i++) {
        if (sight->strides[i].turn != to) continue;
        bn_corridor_add_edge(corridor, turns, from, sight, i, scratch);
        return true;
    }
    return false;
}

static bool go_to_goal(BnCorridor *corridor, const BnNavmesh *mesh, const BnVisNode *from,
                       const BnNeighbours *sight, BnLocation goal, BnArena *scratch) {
    BnVec2 aim = bn_just_inside(mesh, goal.lane, bn_xy(goal.at));
    int beam = bn_neighbours_find_cone(mesh, sight, from, goal.lane, aim);
    if (beam >= 0) bn_corridor_finish(corridor, mesh, from, sight, beam, goal, scratch);
    return beam >= 0;
}

static double cost_by(const BnVisNodes *turns, BnNodeList taken, BnLocation start,
                      BnLocation goal) {
    BnVec2 at = bn_xy(start.at);
    int lane = start.lane;
    double cost = 0;
    for (int i = 0; i < taken.count; i++) {
        const BnVisNode *turn = &turns->all[taken.at[i]];
        cost += bn_search_cost(bn_navmesh_polygon(turns->mesh, lane), at, turn->entry) + turn->toll;
        at = turn->exit;
        lane = turn->lane;
    }
    return cost + bn_search_cost(bn_navmesh_polygon(turns->mesh, lane), at, bn_xy(goal.at));
}

BnCorridor bn_look_up(BnTableReader *reader, BnLocation start, BnLocation goal, BnArena *scratch) {
    const BnVisNodes *turns = &reader->chart->turns;
    const BnNavmesh *mesh = turns->mesh;
    BnNodeList taken = bn_tables_nodes(reader->tables, start, goal, reader->costs, scratch);
    BnCorridor corridor = {0};
    BnVisNode first = facing(mesh, start, bn_just_inside(mesh, goal.lane, bn_xy(goal.at)));
    /* A straight way may lose to a link or to cheaper ground, but never to rounding. */
    double straight = cost_by(turns, (BnNodeList){0}, start, goal);
    if ((!taken.count || straight <= cost_by(turns, taken, start, goal) + BN_VIS_TOLERANCE) &&
        go_to_goal(&corridor, mesh, &first, bn_scan_polygons(reader->looker, &first), goal,
                   scratch))
        return corridor;
    if (!taken.count) return corridor;
    first = facing(mesh, start, turns->all[taken.at[0]].entry);
    const BnVisNode *from = &first;
    const BnNeighbours *sight = bn_scan_for_node(reader->looker, from, taken.at[0]);
    for (int i = 0; i < taken.count; i++) {
        if (!go_to_turn(&corridor, turns, from, sight, taken.at[i], scratch))
            return (BnCorridor){0};
        from = &turns->all[taken.at[i]];
        sight = bn_vis_cache_get(reader->chart, taken.at[i], reader->looker);
    }
    return go_to_goal(&corridor, mesh, from, sight, goal, scratch) ? corridor : (BnCorridor){0};
}
