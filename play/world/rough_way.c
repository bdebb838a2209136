/* A* over the polygons, each of which is entered at one point, as in Detour. */
#include "play/world/rough_way.h"

#include "base/heap.h"

/* u. More than any detour in a level. */
#define PENALTY 1e6

typedef struct Entry {
    BnVec3 at;
    double cost;
    const BnOffMeshLink *link; /* that it came by, or NULL */
    int before;                /* a polygon plus 1, or 0 if it is not reached */
    bool is_closed, is_near_avoided;
} Entry;

typedef struct Search {
    const BnView *view;
    const BnInts *avoided;
    BnVec3 goal;
    Entry *entries; /* for each polygon */
    BnHeap open;
    BnArena *arena;
} Search;

bool bn_leg_meets_box(const BnView *view, const BnLeg *leg, BnBox box) {
    const BnProfile *profile = &view->profile;
    BnVec3 from = leg->from, to = leg->to;
    if (box.low.z > bn_max(bn_max(from.z, to.z), leg->crest) + profile->height ||
        box.high.z < bn_min(from.z, to.z) - profile->step)
        return false;
    box = bn_box_grown(box, profile->width / 2 + 1);
    from.z = to.z = box.low.z;
    return !bn_range_is_empty(bn_part_in_box(box, from, to));
}

bool bn_leg_meets(const BnView *view, const BnLeg *leg, int piece) {
    const BnWorlds *worlds = view->worlds;
    return (leg->device && worlds->piece_of[leg->device - 1] == piece) ||
           bn_leg_meets_box(view, leg, worlds->pieces.at[piece].swept);
}

/* The walk to a link's start and then its legs, or else the walk to a point. Returns how many. */
static int legs_of(BnVec3 from, const BnOffMeshLink *link, BnVec3 to, BnLeg legs[3]) {
    legs[0] = (BnLeg){from, link ? link->link.from : to, -INFINITY, link ? link->link.fixture : 0};
    if (!link || link->link.kind == BN_LINK_TELEPORT) return 1;
    BnLink parts[2];
    int count = bn_link_legs(&link->link, parts);
    for (int i = 0; i < count; i++)
        legs[i + 1] = (BnLeg){parts[i].from, parts[i].to, parts[i].crest, link->link.fixture};
    return count + 1;
}

static bool meets_avoided(const Search *search, const BnLeg *legs, int count) {
    for (int i = 0; search->avoided && i < search->avoided->count; i++)
        for (int k = 0; k < count; k++)
            if (bn_leg_meets(search->view, &legs[k], search->avoided->at[i])) return true;
    return false;
}

static void try_entry(Search *search, int from, int polygon, BnVec3 at, const BnOffMeshLink *link) {
    const Entry *before = &search->entries[from];
    Entry *entry = &search->entries[polygon];
    if (entry->is_closed) return;
    BnLeg legs[3];
    int count = legs_of(before->at, link, at, legs);
    double cost = before->cost + bn_length3(bn_sub3(legs->to, legs->from)) +
                  (link ? bn_link_cost(search->view->navmesh, link) : 0);
    if (entry->before && cost >= entry->cost) return;
    if ((link || before->is_near_avoided) && meets_avoided(search, legs, count)) cost += PENALTY;
    if (entry->before && cost >= entry->cost) return;
    *entry = (Entry){at, cost, link, from + 1, false, entry->is_near_avoided};
    bn_heap_push(&search->open, cost + bn_length3(bn_sub3(search->goal, at)), polygon,
                 search->arena);
}

static void expand(Search *search, int polygon) {
    const BnNavmesh *navmesh = search->view->navmesh;
    BnBlockRef ref = bn_navmesh_ref(navmesh, polygon);
    BnPortalEdges portals = bn_navmesh_portals(navmesh, ref);
    for (const BnPortalEdge *own = portals.at; own < portals.end; own++) {
        int to = bn_navmesh_index(navmesh, own->to);
        BnVec2 at = bn_segment_nearest(own->segment, bn_xy(search->entries[polygon].at));
        try_entry(search, polygon, to, bn_navmesh_location(navmesh, to, at).at, NULL);
    }
    BnOffMeshLinks links = bn_navmesh_links(navmesh, ref);
    for (const BnOffMeshLink *own = links.at; own < links.end; own++)
        try_entry(search, polygon, bn_navmesh_index(navmesh, own->to), own->link.to, own);
}

static BnLegs legs_to(const Search *search, BnLocation from, BnLocation to) {
    BnLegs way = {0};
    BN_PUSH(search->arena, way, (BnLeg){search->entries[to.polygon].at, to.at, -INFINITY, 0});
    for (int polygon = to.polygon; polygon != from.polygon;) {
        const Entry *entry = &search->entries[polygon];
        polygon = entry->before - 1;
        BnLeg legs[3];
        for (int i = legs_of(search->entries[polygon].at, entry->link, entry->at, legs); i--;)
            BN_PUSH(search->arena, way, legs[i]);
    }
    for (BnLeg *first = way.at, *last = way.at + way.count - 1; first < last; first++, last--) {
        BnLeg other = *first;
        *first = *last;
        *last = other;
    }
    return way;
}

BnLegs bn_find_rough_way(const BnView *view, BnLocation from, BnLocation to, const BnInts *avoided,
                         BnArena *arena) {
    if (from.polygon < 0 || to.polygon < 0) return (BnLegs){0};
    Search search = {view, avoided, to.at, BN_NEW0(arena, Entry, view->navmesh->counts.polygons),
                     .arena = arena};
    search.entries[from.polygon] = (Entry){from.at, .before = from.polygon + 1};
    for (int i = 0; avoided && i < avoided->count; i++) {
        BnRect near = bn_rect_grown(bn_box_rect(view->worlds->pieces.at[avoided->at[i]].swept),
                                    view->profile.width);
        BN_EACH_POLYGON (scan, view->navmesh, near)
            search.entries[scan.polygon].is_near_avoided = true;
    }
    bn_heap_push(&search.open, 0, from.polygon, arena);
    while (search.open.count) {
        int polygon = bn_heap_pop(&search.open).item;
        if (polygon == to.polygon) return legs_to(&search, from, to);
        if (search.entries[polygon].is_closed) continue;
        search.entries[polygon].is_closed = true;
        expand(&search, polygon);
    }
    return (BnLegs){0};
}

void bn_add_pieces_on_way(const BnView *view, BnLocation from, BnLocation to, BnInts *pieces) {
    BnPlayContext *context = view->worlds->context;
    BnArenaMark mark = bn_arena_mark(&context->scratch);
    BnLegs way = bn_find_rough_way(view, from, to, NULL, &context->scratch);
    for (int i = 0; i < view->worlds->pieces.count; i++) {
        bool meets = false;
        for (int k = 0; k < way.count && !meets; k++) meets = bn_leg_meets(view, &way.at[k], i);
        if (meets) bn_ints_add_once(pieces, i, &context->arena);
    }
    bn_arena_rewind(&context->scratch, mark);
}
