/* The search for jumps runs on the view's own navmesh, with a profile that jumps further. It takes
 * the ledges of the islands that lead to the goal, nearest first, and adds each island that a jump
 * comes from. */
#include "play/world/rocket_jumps.h"

#include "base/sort.h"
#include "route/links/jumps_and_drops.h"
#include "route/query/reachable.h"

enum { MAX_LEDGES = 200, MAX_ROUNDS = 3 };

typedef struct Search {
    const BnView *view;
    const BnComponent *from;
    BnAgentSpace agent;
    BnNavmesh navmesh;
    BnBlockResults edges;
    bool *leads_to_goal, *is_searched; /* for each island */
    int *queue;
    int ledges_left;
    bool is_reached;
    BnArena *scratch;
} Search;

static void add_island(Search *search, int polygon) {
    int island = bn_navmesh_island(&search->navmesh, polygon);
    search->is_reached |= search->from->leads_to[island];
    bn_mark_islands_from(&search->view->reversed, island, search->leads_to_goal, search->queue);
}

static void find_edges(Search *search) {
    const BnBlockSlots *slots = &search->agent.slots;
    search->edges = (BnBlockResults){BN_NEW0(search->scratch, void *, slots->count), slots->count};
    for (int block = 0; block < search->agent.space->n_blocks; block++) {
        BnBlockEdges *edges = search->edges.at[slots->of_block[block]] =
            BN_NEW0(search->scratch, BnBlockEdges, 1);
        bn_find_block_edges(edges, &search->navmesh, block, search->scratch);
        bn_arena_adopt(&search->view->worlds->context->arena, &edges->arena);
    }
}

static void search_ledge(Search *search, BnBlockRef edge) {
    const BnNavmesh *navmesh = &search->navmesh;
    BnArena *arena = &search->view->worlds->context->arena;
    BnArenaMark mark = bn_arena_mark(search->scratch), kept = bn_arena_mark(arena);
    BnLinkFinder finder = {navmesh, .arena = arena, search->scratch};
    BnLedge ledge = bn_trace_ledge(navmesh, &search->edges, edge, search->scratch);
    bn_add_jumps_and_drops(&finder, &search->edges, &ledge);
    for (const BnOffMeshLink *own = finder.links.at; own < finder.links.at + finder.links.count;
         own++)
        if (search->leads_to_goal[bn_navmesh_island(navmesh, bn_navmesh_index(navmesh, own->to))])
            add_island(search, bn_navmesh_index(navmesh, own->from));
    bn_arena_rewind(arena, kept);
    bn_arena_rewind(search->scratch, mark);
}

static void search_round(Search *search, BnVec3 goal) {
    const BnNavmesh *navmesh = &search->navmesh;
    BN_LIST(BnBlockRef) ledges = {0};
    BN_LIST(double) distances = {0};
    for (int polygon = 0; polygon < navmesh->counts.polygons; polygon++) {
        int island = bn_navmesh_island(navmesh, polygon);
        if (!search->leads_to_goal[island] || search->is_searched[island]) continue;
        BnBlockRef ref = bn_navmesh_ref(navmesh, polygon);
        const BnBlockEdges *edges = search->edges.at[ref.slot];
        for (BnBlockRef edge = {ref.slot, edges->first[ref.index]};
             edge.index < edges->first[ref.index + 1]; edge.index++) {
            if (!bn_starts_ledge(navmesh, &search->edges, edge)) continue;
            BN_PUSH(search->scratch, ledges, edge);
            BN_PUSH(search->scratch, distances,
                    bn_distance2(edges->at[edge.index].segment.a, bn_xy(goal)));
        }
    }
    memcpy(search->is_searched, search->leads_to_goal,
           sizeof(bool) * (size_t)navmesh->islands.count);
    const int *order = bn_sort_indices(distances.at, distances.count, search->scratch);
    for (int i = 0; i < ledges.count && !search->is_reached && search->ledges_left-- > 0; i++)
        search_ledge(search, ledges.at[order[i]]);
}

bool bn_rocket_jumps_reach(BnView *view, const BnComponent *from, BnBox goal) {
    BnTouches usual = bn_view_touches(view, goal);
    BnArena *scratch = &view->worlds->context->scratch;
    BnArenaMark mark = bn_arena_mark(scratch);
    int n_islands = view->navmesh->islands.count;
    Search search = {view,
                     from,
                     *view->navmesh->agent,
                     *view->navmesh,
                     .leads_to_goal = BN_NEW0(scratch, bool, n_islands),
                     BN_NEW0(scratch, bool, n_islands),
                     BN_NEW(scratch, int, n_islands),
                     MAX_LEDGES,
                     .scratch = scratch};
    search.navmesh.agent = &search.agent;
    BnProfile *profile = &search.agent.profile, rocket = view->profile;
    rocket.jump_height = rocket.rocket_jump_height;
    rocket =
        bn_profile_scaled(rocket, bn_ground_summary(bn_router_ground(view->router))->jump_scale);
    profile->jump_height = bn_max(profile->jump_height, rocket.jump_height);
    profile->jump_distance = bn_max(profile->jump_distance, rocket.rocket_jump_distance);
    BnTouches standing = bn_touches_standing(&search.navmesh, goal, scratch);
    for (int i = 0; i < standing.count; i++) add_island(&search, standing.at[i].from.polygon);
    for (int i = 0; i < usual.count; i++) add_island(&search, usual.at[i].from.polygon);
    if (!search.is_reached) find_edges(&search);
    for (int round = 0; round < MAX_ROUNDS && !search.is_reached; round++)
        search_round(&search, bn_box_centre(goal));
    bn_arena_rewind(scratch, mark);
    return search.is_reached;
}
