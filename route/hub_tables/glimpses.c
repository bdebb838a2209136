/* Scans forward and backward from every node, and stores each view cone under its polygon as two
 * half-planes. */
#include "route/hub_tables/glimpses.h"

static BnVec2 origin_of(const BnNavmesh *mesh, int lane) {
    return mesh->quilt.shapes.at[lane].points[0];
}

static BnSide left_of(BnVec2 root, BnVec2 way) {
    if (way.x == 0 && way.y == 0) return (BnSide){0};
    BnVec2 normal = bn_left2(bn_unit2(way));
    return (BnSide){(float)normal.x, (float)normal.y,
                    (float)(bn_dot2(normal, root) - BN_VIS_TOLERANCE)};
}

static void add_glimpses(BnGlimpses *all, const BnNavmesh *mesh, BnVisScanner *looker,
                         const BnVisNode *from, int turn, BnArena *scratch) {
    const BnNeighbours *sight = bn_scan_polygons(looker, from);
    for (int beam = 0; beam < sight->n_beams; beam++) {
        int lane = sight->lanes[beam];
        BnVec2 root = bn_sub2(bn_scanner_root(looker), origin_of(mesh, lane));
        BnWedge wedge = bn_scanner_wedge(looker, beam);
        BN_PUSH(scratch, all[lane],
                (BnGlimpse){left_of(root, wedge.right), left_of(root, bn_scale2(wedge.left, -1)),
                            turn});
    }
}

static BnGlimpses *kept(const BnGlimpses *all, int n_lanes, BnArena *arena) {
    BnGlimpses *copy = BN_NEW(arena, BnGlimpses, n_lanes);
    for (int i = 0; i < n_lanes; i++)
        copy[i] = (BnGlimpses){BN_COPY(arena, all[i].at, all[i].count), all[i].count, all[i].count};
    return copy;
}

BnGlimpses *bn_glimpses_from_nodes(const BnVisNodes *turns, BnCancelToken cancel, BnArena *arena,
                                   BnArena *scratch) {
    const BnNavmesh *mesh = turns->mesh;
    BnGlimpses *all = BN_NEW0(scratch, BnGlimpses, mesh->lanes.count);
    BnVisScanner *looker = bn_scanner_new(turns, scratch);
    for (int i = 0; i < turns->count; i++) {
        bn_unwind_if_cancelled(cancel);
        add_glimpses(all, mesh, looker, &turns->all[i], i, scratch);
    }
    return kept(all, mesh->lanes.count, arena);
}

/* Some portal edges lead only one way, so a backward scan needs portal edges of its own. */
static BnNavmesh with_doors_reversed(const BnNavmesh *mesh, BnArena *scratch) {
    BnNavmesh back = *mesh;
    const BnPortalEdge *doors = mesh->quilt.doors.at;
    int n_doors = mesh->quilt.doors.count;
    int *first = back.quilt.first_door = BN_NEW0(scratch, int, mesh->lanes.count + 1);
    back.quilt.doors.at = BN_NEW(scratch, BnPortalEdge, n_doors);
    back.n_samples = BN_NEW(scratch, int, n_doors);
    for (int i = 0; i < n_doors; i++) first[doors[i].to]++;
    for (int i = 0; i < mesh->lanes.count; i++) first[i + 1] += first[i];
    for (int i = 0; i < n_doors; i++) {
        int place = --first[doors[i].to];
        back.quilt.doors.at[place] = (BnPortalEdge){
            {doors[i].segment.b, doors[i].segment.a}, doors[i].to, doors[i].from, NULL};
        back.n_samples[place] = mesh->n_samples[i];
    }
    return back;
}

static BnVisNode facing_back(const BnVisNode *turn, int lane) {
    BnWedge behind = {bn_scale2(turn->onward.right, -1), bn_scale2(turn->onward.left, -1)};
    return (BnVisNode){turn->exit,       turn->entry,
                       .onward = behind, .lane = turn->hand ? turn->lane : lane,
                       .hop = -1,        .hand = -turn->hand};
}

BnGlimpses *bn_glimpses_of_nodes(const BnVisNodes *turns, BnCancelToken cancel, BnArena *arena,
                                 BnArena *scratch) {
    BnNavmesh back = with_doors_reversed(turns->mesh, scratch);
    BnVisNodes no_turns = {.mesh = &back};
    BnGlimpses *all = BN_NEW0(scratch, BnGlimpses, back.lanes.count);
    BnVisScanner *looker = bn_scanner_new(&no_turns, scratch);
    bool *done = BN_NEW0(scratch, bool, turns->count);
    for (int i = 0; i < turns->first_approach[back.lanes.count]; i++) {
        int turn = turns->approaches[i].turn;
        if (done[turn]) continue;
        bn_unwind_if_cancelled(cancel);
        done[turn] = true;
        BnVisNode from = facing_back(&turns->all[turn], turns->approaches[i].lane);
        add_glimpses(all, &back, looker, &from, turn, scratch);
    }
    return kept(all, back.lanes.count, arena);
}

static bool is_inside(BnSide side, float x, float y) {
    return side.x * x + side.y * y >= side.offset;
}

BnNodeList bn_glimpsed(const BnNavmesh *mesh, const BnGlimpses *all, int lane, BnVec2 at,
                       BnArena *arena) {
    BnVec2 local = bn_sub2(at, origin_of(mesh, lane));
    float x = (float)local.x, y = (float)local.y;
    int *turns = BN_NEW(arena, int, all[lane].count), n_hits = 0, count = 0;
    for (int i = 0, end = all[lane].count; i < end; i++) {
        const BnGlimpse *glimpse = &all[lane].at[i];
        turns[n_hits] = glimpse->turn;
        n_hits += (int)is_inside(glimpse->right, x, y) & (int)is_inside(glimpse->left, x, y);
    }
    for (int i = 0; i < n_hits; i++)
        if (!count || turns[i] != turns[count - 1]) turns[count++] = turns[i];
    return (BnNodeList){turns, count, count};
}
