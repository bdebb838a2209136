/* Turns the nodes that the hub tables give into a corridor, unless the straight line is as
 * cheap. */
#include "route/hub_tables/lookup.h"

struct BnTableReader {
    BnVisCache *cache;
    const BnTables *tables;
    BnVisScanner *scanner;
    float *costs; /* for each hub */
};

BnTableReader *bn_table_reader_new(BnVisCache *cache, const BnTables *tables, BnArena *arena) {
    BnTableReader *reader = BN_NEW(arena, BnTableReader, 1);
    *reader = (BnTableReader){cache, tables, bn_scanner_new(&cache->nodes, arena),
                              BN_NEW(arena, float, cache->nodes.count)};
    for (int i = 0; i < cache->nodes.count; i++) reader->costs[i] = INFINITY;
    return reader;
}

/* A start that looks only at one point, and a hair to each side of it. */
static BnVisNode facing(const BnNavmesh *navmesh, BnLocation start, BnVec2 target) {
    BnVisNode node = {.exit = bn_xy(start.at), .polygon = start.polygon, .link = -1};
    BnVec2 way = bn_sub2(target, bn_just_inside(navmesh, start.polygon, node.exit));
    if (bn_within2(way, (BnVec2){0, 0}, 1)) return node;
    BnVec2 aside = bn_scale2(bn_left2(bn_unit2(way)), 2 * BN_VIS_TOLERANCE);
    node.onward = (BnWedge){bn_sub2(way, aside), bn_add2(way, aside)};
    return node;
}

static bool go_to_node(BnCorridor *corridor, const BnVisNodes *nodes, const BnVisNode *from,
                       const BnNeighbours *neighbours, int to, BnArena *scratch) {
    for (int i = 0; i < neighbours->n_edges; i++) {
        if (neighbours->edges[i].node != to) continue;
        bn_corridor_add_edge(corridor, nodes, from, neighbours, i, scratch);
        return true;
    }
    return false;
}

static bool go_to_goal(BnCorridor *corridor, const BnNavmesh *navmesh, const BnVisNode *from,
                       const BnNeighbours *neighbours, BnLocation goal, BnArena *scratch) {
    BnVec2 aim = bn_just_inside(navmesh, goal.polygon, bn_xy(goal.at));
    int cone = bn_neighbours_find_cone(navmesh, neighbours, from, goal.polygon, aim);
    if (cone >= 0) bn_corridor_finish(corridor, navmesh, from, neighbours, cone, goal, scratch);
    return cone >= 0;
}

static double cost_by(const BnVisNodes *nodes, BnNodeList taken, BnLocation start,
                      BnLocation goal) {
    BnVec2 at = bn_xy(start.at);
    int polygon = start.polygon;
    double cost = 0;
    for (int i = 0; i < taken.count; i++) {
        const BnVisNode *node = &nodes->all[taken.at[i]];
        cost += bn_search_cost(bn_navmesh_polygon(nodes->navmesh, polygon), at, node->entry) +
                node->through_cost;
        at = node->exit;
        polygon = node->polygon;
    }
    return cost + bn_search_cost(bn_navmesh_polygon(nodes->navmesh, polygon), at, bn_xy(goal.at));
}

BnCorridor bn_look_up(BnTableReader *reader, BnLocation start, BnLocation goal, BnArena *scratch) {
    const BnVisNodes *nodes = &reader->cache->nodes;
    const BnNavmesh *navmesh = nodes->navmesh;
    BnNodeList taken = bn_tables_nodes(reader->tables, start, goal, reader->costs, scratch);
    BnCorridor corridor = {0};
    BnVisNode first = facing(navmesh, start, bn_just_inside(navmesh, goal.polygon, bn_xy(goal.at)));
    /* A straight way may lose to a link or to cheaper ground, but never to rounding. */
    double straight = cost_by(nodes, (BnNodeList){0}, start, goal);
    if ((!taken.count || straight <= cost_by(nodes, taken, start, goal) + BN_VIS_TOLERANCE) &&
        go_to_goal(&corridor, navmesh, &first, bn_scan_polygons(reader->scanner, &first), goal,
                   scratch))
        return corridor;
    if (!taken.count) return corridor;
    first = facing(navmesh, start, nodes->all[taken.at[0]].entry);
    const BnVisNode *from = &first;
    const BnNeighbours *neighbours = bn_scan_for_node(reader->scanner, from, taken.at[0]);
    for (int i = 0; i < taken.count; i++) {
        if (!go_to_node(&corridor, nodes, from, neighbours, taken.at[i], scratch))
            return (BnCorridor){0};
        from = &nodes->all[taken.at[i]];
        neighbours = bn_vis_cache_get(reader->cache, taken.at[i], reader->scanner);
    }
    return go_to_goal(&corridor, navmesh, from, neighbours, goal, scratch) ? corridor
                                                                           : (BnCorridor){0};
}
