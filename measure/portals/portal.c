/* Finds portals. Sweep and prune along X lists the pairs of cells whose bounds touch. Their edges
 * are then matched: two that are collinear and opposed make a portal wherever each cell's ceiling
 * is above the other's floor. */
#include "measure/portals/portal.h"

#include "base/sort.h"

typedef struct Edge {
    BnVec2 start, direction;
    double length;
} Edge;

/* The direction of an edge's outward normal. The opposite of each is `^ 1`. */
typedef enum Facing { EAST, WEST, NORTH, SOUTH, N_FACINGS } Facing;

/* A cell, prepared for the sweep. */
typedef struct Entry {
    BnBox bounds;
    const BnCell *cell;
    const Edge *edges;
    int index, neighbour;          /* as in BnPortal; `neighbour` is 0 for the block's own cells */
    uint32_t outermost[N_FACINGS]; /* a bit for each edge that faces that way, at the bounds */
    bool is_thin;
} Entry;

typedef struct Found {
    BnPortal portal;
    int owner;
} Found;

typedef struct Finder {
    Entry *entries;
    int n_entries;
    BN_LIST(Found) found;
    BnArena *scratch;
} Finder;

/* u. The most by which the bounds of two cells overlap if they lie side by side. */
#define MAX_OVERLAP (4 * BN_TOL_SHARED)

static void note_facing(Entry *entry, BnSegment edge, int index) {
    BnVec2 a = edge.a, b = edge.b;
    BnRect core = bn_rect_grown(bn_box_rect(entry->bounds), -2 * MAX_OVERLAP);
    entry->outermost[EAST] |= (uint32_t)((b.y > a.y) & (bn_max(a.x, b.x) > core.high.x)) << index;
    entry->outermost[WEST] |= (uint32_t)((b.y < a.y) & (bn_min(a.x, b.x) < core.low.x)) << index;
    entry->outermost[NORTH] |= (uint32_t)((b.x < a.x) & (bn_max(a.y, b.y) > core.high.y)) << index;
    entry->outermost[SOUTH] |= (uint32_t)((b.x > a.x) & (bn_min(a.y, b.y) < core.low.y)) << index;
}

static void add_entry(Finder *finder, const BnCell *cell, int index, int neighbour, BnRect area) {
    BnRect rect = bn_rect_grown(cell->rect, BN_TOL_SHARED);
    if (!bn_rects_meet(rect, area)) return;
    Edge *edges = BN_NEW(finder->scratch, Edge, cell->shape.count);
    Entry *entry = &finder->entries[finder->n_entries++];
    *entry = (Entry){
        .bounds = {bn_with_z(rect.low, bn_polygon_range(cell->shape, cell->floor).low),
                   bn_with_z(rect.high, bn_polygon_range(cell->shape, cell->ceiling).high)},
        .cell = cell,
        .edges = edges,
        .index = index,
        .neighbour = neighbour,
        .is_thin = bn_min(rect.high.x - rect.low.x, rect.high.y - rect.low.y) < BN_TOL_HAIRLINE};
    for (int i = 0; i < cell->shape.count; i++) {
        BnSegment edge = bn_polygon_edge(cell->shape, i);
        double length = bn_distance2(edge.a, edge.b);
        BnVec2 direction = bn_scale2(bn_sub2(edge.b, edge.a), length > 0 ? 1 / length : 0);
        edges[i] = (Edge){edge.a, direction, length};
        note_facing(entry, edge, i);
    }
}

/* One cell's side of the interval that two edges share. Each array has a value for either end;
 * `along` is the distance from the start of the edge. */
typedef struct Side {
    const Entry *entry;
    int edge;
    double along[2], floor[2], ceiling[2];
} Side;

static inline Side side_of(const Entry *entry, int edge, double from, double to) {
    Side side = {entry, edge, {from, to}, {0}, {0}};
    for (int i = 0; i < 2; i++) {
        BnVec2 at =
            bn_along2(entry->edges[edge].start, entry->edges[edge].direction, side.along[i]);
        side.floor[i] = bn_field_at(entry->cell->floor, at);
        side.ceiling[i] = bn_field_at(entry->cell->ceiling, at);
    }
    return side;
}

static BnRange where_higher(BnRange fractions, const double upper[2], const double lower[2]) {
    return bn_range_below_zero(fractions, lower[0] + BN_TOL_SHARED - upper[0],
                               lower[1] + BN_TOL_SHARED - upper[1]);
}

static double opening_at(const Side *a, const Side *b, double fraction) {
    return bn_min(bn_mix(a->ceiling[0], a->ceiling[1], fraction),
                  bn_mix(b->ceiling[0], b->ceiling[1], fraction)) -
           bn_max(bn_mix(a->floor[0], a->floor[1], fraction),
                  bn_mix(b->floor[0], b->floor[1], fraction));
}

static inline void add_portal(Finder *finder, const Side *from, const Side *to, BnRange open,
                              bool passes_air) {
    if (from->entry->neighbour) return;
    double length = from->entry->edges[from->edge].length;
    BnRange fractions =
        bn_range_between(bn_mix(from->along[0], from->along[1], open.low) / length,
                         bn_mix(from->along[0], from->along[1], open.high) / length);
    BnPortal portal = {bn_range_common(fractions, (BnRange){0, 1}), to->entry->index,
                       (uint16_t)to->entry->neighbour, (uint8_t)from->edge, passes_air};
    BN_PUSH(finder->scratch, finder->found, (Found){portal, from->entry->index});
}

static void add_opening(Finder *finder, const Side *a, const Side *b) {
    BnRange open = where_higher((BnRange){0, 1}, a->ceiling, b->floor);
    open = where_higher(open, b->ceiling, a->floor);
    double length = bn_range_size(open) * (a->along[1] - a->along[0]);
    if (!(length > BN_TOL_SHARED)) return;
    double tallest = bn_max(opening_at(a, b, bn_range_middle(open)),
                            bn_max(opening_at(a, b, open.low), opening_at(a, b, open.high)));
    bool passes_air = length > BN_TOL_HAIRLINE && tallest > BN_TOL_HAIRLINE;
    add_portal(finder, a, b, open, passes_air);
    add_portal(finder, b, a, open, passes_air);
}

/* How thick a cell is behind a point of one of its edges. */
static double thickness_at(const Entry *entry, int index, double along) {
    Edge own = entry->edges[index];
    BnVec2 at = bn_along2(own.start, own.direction, along);
    double thickness = INFINITY;
    for (const Edge *edge = entry->edges; edge < entry->edges + entry->cell->shape.count; edge++) {
        double approach = -bn_dot2(own.direction, edge->direction);
        if (approach > 0)
            thickness =
                bn_min(thickness, bn_cross2(edge->direction, bn_sub2(at, edge->start)) / approach);
    }
    return thickness;
}

/* Projects edge `j` of `b` onto edge `i` of `a`, and adds the portals where they coincide. */
static void match_edges(Finder *finder, const Entry *a, int i, const Entry *b, int j) {
    Edge own = a->edges[i], other = b->edges[j];
    BnVec2 offset = bn_sub2(other.start, own.start);
    double cosine = bn_dot2(own.direction, other.direction), start = bn_dot2(own.direction, offset);
    BnRange along = {bn_max(0, start + cosine * other.length), bn_min(own.length, start)};
    if (bn_range_size(along) <= BN_TOL_SHARED) return;
    double first = (along.low - start) / cosine, last = (along.high - start) / cosine;
    double apart = bn_cross2(own.direction, offset);
    double drift = bn_cross2(own.direction, other.direction);
    double gaps[] = {apart + drift * first, apart + drift * last};
    if (fabs(gaps[0]) > BN_TOL_SHARED || fabs(gaps[1]) > BN_TOL_SHARED) {
        /* The tip of a wedge between them is too thin to be a cell, so they touch along it. */
        BnRange tip =
            bn_range_below_zero((BnRange){0, 1}, gaps[0] - BN_TOL_FLUSH, gaps[1] - BN_TOL_FLUSH);
        tip = bn_range_below_zero(tip, -gaps[0] - BN_TOL_FLUSH, -gaps[1] - BN_TOL_FLUSH);
        if (!(bn_range_size(tip) * bn_range_size(along) >= BN_TOL_EDGE)) return;
        along = (BnRange){bn_mix(along.low, along.high, tip.low),
                          bn_mix(along.low, along.high, tip.high)};
        first = (along.low - start) / cosine;
        last = (along.high - start) / cosine;
    }
    /* Two slivers, side by side or one over the other, are within tolerance back to back too. */
    double overlap = apart + drift * (first + last) / 2;
    if (overlap > BN_TOL_ON && 3 * overlap > thickness_at(a, i, bn_range_middle(along)) +
                                                 thickness_at(b, j, (first + last) / 2))
        return;
    Side near = side_of(a, i, along.low, along.high), far = side_of(b, j, first, last);
    add_opening(finder, &near, &far);
}

/* `own` and `other` have a bit for each edge that is to be tried. */
static void match_some(Finder *finder, const Entry *a, uint32_t own, const Entry *b,
                       uint32_t other) {
    const double facing = -0.99; /* a cosine; the distance between the edges then decides */
    for (; own; own &= own - 1) {
        int i = __builtin_ctz(own);
        for (uint32_t left = other; left; left &= left - 1) {
            int j = __builtin_ctz(left);
            if (bn_dot2(a->edges[i].direction, b->edges[j].direction) < facing)
                match_edges(finder, a, i, b, j);
        }
    }
}

static uint32_t all_edges(const Entry *entry) {
    return UINT32_MAX >> (BN_POLYGON_MAX_POINTS - entry->cell->shape.count);
}

/* `a` starts no further east than `b`. Mostly their bounds only touch along one side, and then just
 * the outermost edges on that side need be tried. */
static void match_cells(Finder *finder, const Entry *a, const Entry *b) {
    bool east = a->bounds.high.x - b->bounds.low.x < MAX_OVERLAP;
    bool north = a->bounds.high.y - b->bounds.low.y < MAX_OVERLAP;
    bool south = b->bounds.high.y - a->bounds.low.y < MAX_OVERLAP;
    Facing facing = north * NORTH | south * SOUTH;
    if (a->is_thin | b->is_thin | !(east | north | south))
        match_some(finder, a, all_edges(a), b, all_edges(b));
    else if (east != (north | south))
        match_some(finder, a, a->outermost[facing], b, b->outermost[facing ^ 1]);
}

static void sweep(Finder *finder) {
    int count = finder->n_entries;
    double *west = BN_NEW(finder->scratch, double, count);
    for (int i = 0; i < count; i++) west[i] = finder->entries[i].bounds.low.x;
    const int *order = bn_sort_indices(west, count, finder->scratch);
    BnBox *bounds = BN_NEW(finder->scratch, BnBox, count);
    for (int i = 0; i < count; i++) bounds[i] = finder->entries[order[i]].bounds;
    int *touching = BN_NEW(finder->scratch, int, count);
    for (int i = 0; i < count; i++) {
        BnBox a = bounds[i];
        int n_touching = 0;
        /* Listed without a branch, which would often be mispredicted. */
        for (int j = i + 1; j < count && bounds[j].low.x <= a.high.x; j++) {
            const BnBox *b = &bounds[j];
            touching[n_touching] = order[j];
            n_touching += (bn_max(a.low.y, b->low.y) <= bn_min(a.high.y, b->high.y)) &
                          (a.low.z < b->high.z) & (b->low.z < a.high.z);
        }
        const Entry *own = &finder->entries[order[i]];
        for (int k = 0; k < n_touching; k++)
            if (!(own->neighbour && finder->entries[touching[k]].neighbour))
                match_cells(finder, own, &finder->entries[touching[k]]);
    }
}

/* A counting sort by owner. */
static BnPortals group_by_cell(const Finder *finder, int n_cells, BnArena *arena) {
    /* One allocation, so that an arena which holds nothing else wastes no space. */
    size_t index_size = ((size_t)n_cells + 1) * sizeof(int);
    BnPortal *portals =
        bn_arena_alloc(arena, (size_t)finder->found.count * sizeof *portals + index_size);
    int *first = memset(portals + finder->found.count, 0, index_size);
    for (int i = 0; i < finder->found.count; i++) first[finder->found.at[i].owner]++;
    for (int i = 0; i < n_cells; i++) first[i + 1] += first[i];
    for (int i = finder->found.count - 1; i >= 0; i--)
        portals[--first[finder->found.at[i].owner]] = finder->found.at[i].portal;
    return (BnPortals){portals, first};
}

BnPortals bn_find_portals(const BnBlock *const *blocks, int n_blocks, BnArena *arena,
                          BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    int capacity = 0;
    for (int i = 0; i < n_blocks; i++) capacity += blocks[i]->n_cells;
    Finder finder = {.entries = BN_NEW(scratch, Entry, capacity), .scratch = scratch};
    for (int neighbour = 0; neighbour < n_blocks; neighbour++)
        for (int i = 0; i < blocks[neighbour]->n_cells; i++)
            add_entry(&finder, &blocks[neighbour]->cells[i], i, neighbour, blocks[0]->rect);
    sweep(&finder);
    BnPortals portals = group_by_cell(&finder, blocks[0]->n_cells, arena);
    bn_arena_rewind(scratch, mark);
    return portals;
}
