/* Turns the nodes that the hub tables give into a corridor, unless the straight line is as
 * cheap. */
#include "route/hub_tables/lookup.h"

struct BnTableReader {
    BnChart *chart;
    const BnTables *tables;
    BnLooker *looker;
    float *costs; /* for each hub */
};

BnTableReader *bn_table_reader_new(BnChart *chart, const BnTables *tables, BnArena *arena) {
    BnTableReader *reader = BN_NEW(arena, BnTableReader, 1);
    *reader = (BnTableReader){chart, tables, bn_looker_new(&chart->turns, arena),
                              BN_NEW(arena, float, chart->turns.count)};
    for (int i = 0; i < chart->turns.count; i++) reader->costs[i] = INFINITY;
    return reader;
}

/* A start that looks only at one point, and a hair to each side of it. */
static BnTurn facing(const BnMesh *mesh, BnSpot start, BnVec2 target) {
    BnTurn turn = {.exit = bn_xy(start.at), .lane = start.lane, .hop = -1};
    BnVec2 way = bn_sub2(target, bn_just_inside(mesh, start.lane, turn.exit));
    if (bn_within2(way, (BnVec2){0, 0}, 1)) return turn;
    BnVec2 aside = bn_scale2(bn_left2(bn_unit2(way)), 2 * BN_TOUCH);
    turn.onward = (BnWedge){bn_sub2(way, aside), bn_add2(way, aside)};
    return turn;
}

static bool go_to_turn(BnCorridor *corridor, const BnTurns *turns, const BnTurn *from,
                       const BnSight *sight, int to, BnArena *scratch) {
    for (int i = 0; i < sight->n_strides; i++) {
        if (sight->strides[i].turn != to) continue;
        bn_corridor_stride(corridor, turns, from, sight, i, scratch);
        return true;
    }
    return false;
}

static bool go_to_goal(BnCorridor *corridor, const BnMesh *mesh, const BnTurn *from,
                       const BnSight *sight, BnSpot goal, BnArena *scratch) {
    BnVec2 aim = bn_just_inside(mesh, goal.lane, bn_xy(goal.at));
    int beam = bn_sight_find(mesh, sight, from, goal.lane, aim);
    if (beam >= 0) bn_corridor_finish(corridor, mesh, from, sight, beam, goal, scratch);
    return beam >= 0;
}

static double cost_by(const BnTurns *turns, BnTurnList taken, BnSpot start, BnSpot goal) {
    BnVec2 at = bn_xy(start.at);
    int lane = start.lane;
    double cost = 0;
    for (int i = 0; i < taken.count; i++) {
        const BnTurn *turn = &turns->all[taken.at[i]];
        cost += bn_stride_cost(bn_mesh_lane(turns->mesh, lane), at, turn->entry) + turn->toll;
        at = turn->exit;
        lane = turn->lane;
    }
    return cost + bn_stride_cost(bn_mesh_lane(turns->mesh, lane), at, bn_xy(goal.at));
}

BnCorridor bn_look_up(BnTableReader *reader, BnSpot start, BnSpot goal, BnArena *scratch) {
    const BnTurns *turns = &reader->chart->turns;
    const BnMesh *mesh = turns->mesh;
    BnTurnList taken = bn_tables_turns(reader->tables, start, goal, reader->costs, scratch);
    BnCorridor corridor = {0};
    BnTurn first = facing(mesh, start, bn_just_inside(mesh, goal.lane, bn_xy(goal.at)));
    /* A straight way may lose to a link or to cheaper ground, but never to rounding. */
    double straight = cost_by(turns, (BnTurnList){0}, start, goal);
    if ((!taken.count || straight <= cost_by(turns, taken, start, goal) + BN_TOUCH) &&
        go_to_goal(&corridor, mesh, &first, bn_look_at_lanes(reader->looker, &first), goal,
                   scratch))
        return corridor;
    if (!taken.count) return corridor;
    first = facing(mesh, start, turns->all[taken.at[0]].entry);
    const BnTurn *from = &first;
    const BnSight *sight = bn_look_for_turn(reader->looker, from, taken.at[0]);
    for (int i = 0; i < taken.count; i++) {
        if (!go_to_turn(&corridor, turns, from, sight, taken.at[i], scratch))
            return (BnCorridor){0};
        from = &turns->all[taken.at[i]];
        sight = bn_chart_sight(reader->chart, taken.at[i], reader->looker);
    }
    return go_to_goal(&corridor, mesh, from, sight, goal, scratch) ? corridor : (BnCorridor){0};
}
