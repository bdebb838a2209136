/* Scans forward and backward from every node, and stores each view cone under its polygon as two
 * half-planes. */
#include "route/hub_tables/glimpses.h"

static BnVec2 origin_of(const BnNavmesh *navmesh, int polygon) {
    return navmesh->adjacency.shapes.at[polygon].points[0];
}

static BnSide left_of(BnVec2 root, BnVec2 way) {
    if (way.x == 0 && way.y == 0) return (BnSide){0};
    BnVec2 normal = bn_left2(bn_unit2(way));
    return (BnSide){(float)normal.x, (float)normal.y,
                    (float)(bn_dot2(normal, root) - BN_VIS_TOLERANCE)};
}

static void add_glimpses(BnGlimpses *all, const BnNavmesh *navmesh, BnVisScanner *scanner,
                         const BnVisNode *from, int node, BnArena *scratch) {
    const BnNeighbours *neighbours = bn_scan_polygons(scanner, from);
    for (int cone = 0; cone < neighbours->n_cones; cone++) {
        int polygon = neighbours->polygons[cone];
        BnVec2 root = bn_sub2(bn_scanner_root(scanner), origin_of(navmesh, polygon));
        BnWedge wedge = bn_scanner_wedge(scanner, cone);
        BN_PUSH(scratch, all[polygon],
                (BnGlimpse){left_of(root, wedge.right), left_of(root, bn_scale2(wedge.left, -1)),
                            node});
    }
}

static BnGlimpses *kept(const BnGlimpses *all, int n_polygons, BnArena *arena) {
    BnGlimpses *copy = BN_NEW(arena, BnGlimpses, n_polygons);
    for (int i = 0; i < n_polygons; i++)
        copy[i] = (BnGlimpses){BN_COPY(arena, all[i].at, all[i].count), all[i].count, all[i].count};
    return copy;
}

BnGlimpses *bn_glimpses_from_nodes(const BnVisNodes *nodes, BnCancelToken cancel, BnArena *arena,
                                   BnArena *scratch) {
    const BnNavmesh *navmesh = nodes->navmesh;
    BnGlimpses *all = BN_NEW0(scratch, BnGlimpses, navmesh->polygons.count);
    BnVisScanner *scanner = bn_scanner_new(nodes, scratch);
    for (int i = 0; i < nodes->count; i++) {
        bn_unwind_if_cancelled(cancel);
        add_glimpses(all, navmesh, scanner, &nodes->all[i], i, scratch);
    }
    return kept(all, navmesh->polygons.count, arena);
}

/* Some portal edges lead only one way, so a backward scan needs portal edges of its own. */
static BnNavmesh with_portals_reversed(const BnNavmesh *navmesh, BnArena *scratch) {
    BnNavmesh back = *navmesh;
    const BnPortalEdge *portals = navmesh->adjacency.portals.at;
    int n_portals = navmesh->adjacency.portals.count;
    int *first = back.adjacency.first_portal = BN_NEW0(scratch, int, navmesh->polygons.count + 1);
    back.adjacency.portals.at = BN_NEW(scratch, BnPortalEdge, n_portals);
    back.n_samples = BN_NEW(scratch, int, n_portals);
    for (int i = 0; i < n_portals; i++) first[portals[i].to]++;
    for (int i = 0; i < navmesh->polygons.count; i++) first[i + 1] += first[i];
    for (int i = 0; i < n_portals; i++) {
        int place = --first[portals[i].to];
        back.adjacency.portals.at[place] = (BnPortalEdge){
            {portals[i].segment.b, portals[i].segment.a}, portals[i].to, portals[i].from, NULL};
        back.n_samples[place] = navmesh->n_samples[i];
    }
    return back;
}

static BnVisNode facing_back(const BnVisNode *node, int polygon) {
    BnWedge behind = {bn_scale2(node->onward.right, -1), bn_scale2(node->onward.left, -1)};
    return (BnVisNode){node->exit,       node->entry,
                       .onward = behind, .polygon = node->side ? node->polygon : polygon,
                       .link = -1,       .side = -node->side};
}

BnGlimpses *bn_glimpses_of_nodes(const BnVisNodes *nodes, BnCancelToken cancel, BnArena *arena,
                                 BnArena *scratch) {
    BnNavmesh back = with_portals_reversed(nodes->navmesh, scratch);
    BnVisNodes no_nodes = {.navmesh = &back};
    BnGlimpses *all = BN_NEW0(scratch, BnGlimpses, back.polygons.count);
    BnVisScanner *scanner = bn_scanner_new(&no_nodes, scratch);
    bool *done = BN_NEW0(scratch, bool, nodes->count);
    for (int i = 0; i < nodes->first_approach[back.polygons.count]; i++) {
        int node = nodes->approaches[i].node;
        if (done[node]) continue;
        bn_unwind_if_cancelled(cancel);
        done[node] = true;
        BnVisNode from = facing_back(&nodes->all[node], nodes->approaches[i].polygon);
        add_glimpses(all, &back, scanner, &from, node, scratch);
    }
    return kept(all, back.polygons.count, arena);
}

static bool is_inside(BnSide side, float x, float y) {
    return side.x * x + side.y * y >= side.offset;
}

BnNodeList bn_glimpsed(const BnNavmesh *navmesh, const BnGlimpses *all, int polygon, BnVec2 at,
                       BnArena *arena) {
    BnVec2 local = bn_sub2(at, origin_of(navmesh, polygon));
    float x = (float)local.x, y = (float)local.y;
    int *nodes = BN_NEW(arena, int, all[polygon].count), n_hits = 0, count = 0;
    for (int i = 0, end = all[polygon].count; i < end; i++) {
        const BnGlimpse *glimpse = &all[polygon].at[i];
        nodes[n_hits] = glimpse->node;
        n_hits += (int)is_inside(glimpse->right, x, y) & (int)is_inside(glimpse->left, x, y);
    }
    for (int i = 0; i < n_hits; i++)
        if (!count || nodes[i] != nodes[count - 1]) nodes[count++] = nodes[i];
    return (BnNodeList){nodes, count, count};
}
