#include "measure/portal.h"

#include <stdlib.h>

typedef struct Edge {
    BnVec2 start, direction;
    double length;
} Edge;

typedef struct Entry {
    BnBox bounds;
    const BnCell *cell;
    const Edge *edges;
    int index, neighbour;
} Entry;

typedef struct Found {
    BnPortal portal;
    int owner;
} Found;

typedef struct Finder {
    BN_LIST(Entry) entries;
    BN_LIST(Found) found;
    BnArena *scratch;
} Finder;

static void add_entry(Finder *finder, const BnCell *cell, int index, int neighbour, BnRect area) {
    BnRect rect = bn_rect_grown(bn_polygon_rect(cell->shape), BN_TOL_SHARED);
    if (!bn_rects_meet(rect, area)) return;
    Edge *edges = BN_NEW(finder->scratch, Edge, cell->shape.count);
    for (int i = 0; i < cell->shape.count; i++) {
        BnSegment edge = bn_polygon_edge(cell->shape, i);
        double length = bn_distance2(edge.a, edge.b);
        BnVec2 direction = bn_scale2(bn_sub2(edge.b, edge.a), length > 0 ? 1 / length : 0);
        edges[i] = (Edge){edge.a, direction, length};
    }
    BnBox bounds = {bn_with_z(rect.low, bn_polygon_range(cell->shape, cell->floor).low),
                    bn_with_z(rect.high, bn_polygon_range(cell->shape, cell->ceiling).high)};
    BN_PUSH(finder->scratch, finder->entries, (Entry){bounds, cell, edges, index, neighbour});
}

static int westmost_first(const void *first, const void *second) {
    const Entry *a = *(const Entry *const *)first, *b = *(const Entry *const *)second;
    if (a->bounds.low.x != b->bounds.low.x) return a->bounds.low.x < b->bounds.low.x ? -1 : 1;
    return (a > b) - (a < b);
}

/* One cell's side of a stretch that two edges share. */
typedef struct Side {
    const Entry *entry;
    int edge;
    double along[2], floor[2], ceiling[2];
} Side;

static Side side_of(const Entry *entry, int edge, double from, double to) {
    Side side = {entry, edge, {from, to}, {0}, {0}};
    for (int i = 0; i < 2; i++) {
        BnVec2 at =
            bn_along2(entry->edges[edge].start, entry->edges[edge].direction, side.along[i]);
        side.floor[i] = bn_field_at(entry->cell->floor, at);
        side.ceiling[i] = bn_field_at(entry->cell->ceiling, at);
    }
    return side;
}

static BnRange where_higher(BnRange shares, const double upper[2], const double lower[2]) {
    return bn_range_below_zero(shares, lower[0] + BN_TOL_SHARED - upper[0],
                               lower[1] + BN_TOL_SHARED - upper[1]);
}

static double opening_at(const Side *a, const Side *b, double share) {
    return bn_min(bn_mix(a->ceiling[0], a->ceiling[1], share),
                  bn_mix(b->ceiling[0], b->ceiling[1], share)) -
           bn_max(bn_mix(a->floor[0], a->floor[1], share), bn_mix(b->floor[0], b->floor[1], share));
}

static void add_portal(Finder *finder, const Side *from, const Side *to, BnRange open, bool airy) {
    if (from->entry->neighbour) return;
    double length = from->entry->edges[from->edge].length;
    BnRange shares = bn_range_between(bn_mix(from->along[0], from->along[1], open.low) / length,
                                      bn_mix(from->along[0], from->along[1], open.high) / length);
    BnPortal portal = {bn_range_common(shares, (BnRange){0, 1}), to->entry->index,
                       to->entry->neighbour, from->edge, airy};
    BN_PUSH(finder->scratch, finder->found, (Found){portal, from->entry->index});
}

static void add_opening(Finder *finder, const Side *a, const Side *b) {
    BnRange open = where_higher((BnRange){0, 1}, a->ceiling, b->floor);
    open = where_higher(open, b->ceiling, a->floor);
    double length = bn_range_size(open) * (a->along[1] - a->along[0]);
    if (!(length > BN_TOL_SHARED)) return;
    double tallest = bn_max(opening_at(a, b, bn_range_middle(open)),
                            bn_max(opening_at(a, b, open.low), opening_at(a, b, open.high)));
    bool airy = length > BN_TOL_HAIRLINE && tallest > BN_TOL_HAIRLINE;
    add_portal(finder, a, b, open, airy);
    add_portal(finder, b, a, open, airy);
}

static void match_edges(Finder *finder, const Entry *a, int i, const Entry *b, int j) {
    Edge own = a->edges[i], other = b->edges[j];
    BnVec2 offset = bn_sub2(other.start, own.start);
    double pace = bn_dot2(own.direction, other.direction), start = bn_dot2(own.direction, offset);
    BnRange along = {bn_max(0, start + pace * other.length), bn_min(own.length, start)};
    if (bn_range_size(along) <= BN_TOL_SHARED) return;
    double first = (along.low - start) / pace, last = (along.high - start) / pace;
    double apart = bn_cross2(own.direction, offset);
    double drift = bn_cross2(own.direction, other.direction);
    if (fabs(apart + drift * first) > BN_TOL_SHARED || fabs(apart + drift * last) > BN_TOL_SHARED)
        return;
    Side near = side_of(a, i, along.low, along.high), far = side_of(b, j, first, last);
    add_opening(finder, &near, &far);
}

static void match_cells(Finder *finder, const Entry *a, const Entry *b) {
    const double facing = -0.99; /* a cosine; the distance between the edges then decides */
    for (int i = 0; i < a->cell->shape.count; i++)
        for (int j = 0; j < b->cell->shape.count; j++)
            if (bn_dot2(a->edges[i].direction, b->edges[j].direction) < facing)
                match_edges(finder, a, i, b, j);
}

static void sweep(Finder *finder) {
    int count = finder->entries.count;
    const Entry **sorted = BN_NEW(finder->scratch, const Entry *, count);
    for (int i = 0; i < count; i++) sorted[i] = &finder->entries.at[i];
    qsort(sorted, (size_t)count, sizeof *sorted, westmost_first);
    BnBox *bounds = BN_NEW(finder->scratch, BnBox, count);
    for (int i = 0; i < count; i++) bounds[i] = sorted[i]->bounds;
    for (int i = 0; i < count; i++) {
        BnBox a = bounds[i];
        for (int j = i + 1; j < count && bounds[j].low.x <= a.high.x; j++) {
            const BnBox *b = &bounds[j];
            bool touch = (a.low.y <= b->high.y) & (b->low.y <= a.high.y) & (a.low.z < b->high.z) &
                         (b->low.z < a.high.z);
            if (touch && !(sorted[i]->neighbour && sorted[j]->neighbour))
                match_cells(finder, sorted[i], sorted[j]);
        }
    }
}

static BnPortals group_by_cell(const Finder *finder, int n_cells, BnArena *arena) {
    int *first = BN_NEW0(arena, int, n_cells + 1);
    BnPortal *portals = BN_NEW(arena, BnPortal, finder->found.count);
    for (int i = 0; i < finder->found.count; i++) first[finder->found.at[i].owner]++;
    for (int i = 0; i < n_cells; i++) first[i + 1] += first[i];
    for (int i = finder->found.count - 1; i >= 0; i--)
        portals[--first[finder->found.at[i].owner]] = finder->found.at[i].portal;
    return (BnPortals){portals, first};
}

BnPortals bn_find_portals(const BnBlock *const *blocks, int n_blocks, BnArena *arena,
                          BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    Finder finder = {.scratch = scratch};
    for (int neighbour = 0; neighbour < n_blocks; neighbour++)
        for (int i = 0; i < blocks[neighbour]->n_cells; i++)
            add_entry(&finder, &blocks[neighbour]->cells[i], i, neighbour, blocks[0]->rect);
    sweep(&finder);
    BnPortals portals = group_by_cell(&finder, blocks[0]->n_cells, arena);
    bn_arena_rewind(scratch, mark);
    return portals;
}
