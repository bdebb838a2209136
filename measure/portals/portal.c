/* Finds portals. A spatial index lists the pairs of cells whose bounds touch. Their edges are then
 * matched: two that are collinear and opposed make a portal wherever each cell's ceiling is above
 * the other's floor. Most pairs are level and meet along an axis, and take a short cut. */
#include "measure/portals/portal.h"

#include "base/work.h"
#include "geom/box_index.h"

typedef struct Edge {
    BnVec2 start, direction;
    double length;
} Edge;

/* The direction of an edge's outward normal. The opposite of each is `^ 1`. */
typedef enum Facing { EAST, WEST, NORTH, SOUTH, N_FACINGS } Facing;

/* In place of an edge's index: no edge faces nearly that way; or one does, but it is not the only
 * one, or does not run just along the bounds. */
enum { NO_EDGE = -1, ASKEW = -2 };

typedef struct Entry {
    BnBox bounds;
    const BnCell *cell;
    const Edge *edges;        /* NULL until they are needed */
    int index, neighbour;     /* as in BnPortal; `neighbour` is 0 for the block's own cells */
    int16_t axial[N_FACINGS]; /* the edge that faces each way */
    bool is_thin, is_level;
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

/* u. The most by which the bounds of two cells overlap if they lie side by side. */
#define MAX_OVERLAP (4 * BN_TOL_SHARED)

static void find_axial_edges(Entry *entry) {
    const double max_slant = 0.25; /* a tangent; more than between any two edges that can match */
    BnRect rect = entry->cell->rect;
    const double limits[N_FACINGS] = {rect.high.x, rect.low.x, rect.high.y, rect.low.y};
    BnPolygon shape = entry->cell->shape;
    for (int i = shape.count - 1, next = 0; i >= 0; next = i--) {
        BnVec2 a = shape.points[i], b = shape.points[next];
        double dx = fabs(b.x - a.x), dy = fabs(b.y - a.y), slant = bn_min(dx, dy);
        if (slant > max_slant * bn_max(dx, dy)) continue;
        bool is_across = dx > dy;
        int facing = 2 * is_across + (b.x - a.x > b.y - a.y);
        const double at[] = {a.x, a.y};
        bool is_axial =
            (slant == 0) & (at[is_across] == limits[facing]) & (entry->axial[facing] == NO_EDGE);
        entry->axial[facing] = (int16_t)(is_axial ? i : ASKEW);
    }
}

static void add_entry(Finder *finder, const BnCell *cell, int index, int neighbour) {
    bn_spend_ticks(9);
    BnRect rect = bn_rect_grown(cell->rect, BN_TOL_SHARED);
    Entry entry = {
        .bounds = {bn_with_z(rect.low, bn_polygon_range(cell->shape, cell->floor).low),
                   bn_with_z(rect.high, bn_polygon_range(cell->shape, cell->ceiling).high)},
        .cell = cell,
        .index = index,
        .neighbour = neighbour,
        .axial = {NO_EDGE, NO_EDGE, NO_EDGE, NO_EDGE},
        .is_thin = bn_min(rect.high.x - rect.low.x, rect.high.y - rect.low.y) < BN_TOL_HAIRLINE,
        .is_level = bn_field_is_constant(cell->floor) && bn_field_is_constant(cell->ceiling)};
    BN_PUSH(finder->scratch, finder->entries, entry);
    find_axial_edges(&finder->entries.at[finder->entries.count - 1]);
}

static void find_edges(Entry *entry, BnArena *arena) {
    BnPolygon shape = entry->cell->shape;
    Edge *edges = BN_NEW(arena, Edge, shape.count);
    for (int i = 0; i < shape.count; i++) {
        BnSegment edge = bn_polygon_edge(shape, i);
        double length = bn_distance2(edge.a, edge.b);
        BnVec2 direction = bn_scale2(bn_sub2(edge.b, edge.a), length > 0 ? 1 / length : 0);
        edges[i] = (Edge){edge.a, direction, length};
    }
    entry->edges = edges;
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
    double apart = bn_cross2(own.direction, offset);
    double drift = bn_cross2(own.direction, other.direction);
    if (fabs(apart) > fabs(drift) * other.length + 2 * BN_TOL_SHARED) return;
    double first = (along.low - start) / cosine, last = (along.high - start) / cosine;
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
static void match_some(Finder *finder, Entry *a, uint32_t own, Entry *b, uint32_t other) {
    bn_spend_ticks(14);
    if (!own || !other) return;
    if (!a->edges) find_edges(a, finder->scratch);
    if (!b->edges) find_edges(b, finder->scratch);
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

/* A bit for each edge of `own`, but for those along its bounds that no edge of `other` is near.
 * `overlaps` are how far the bounds of `own` reach past those of `other`, for each way it faces. */
static inline uint32_t edges_to_try(const Entry *own, const Entry *other,
                                    const double overlaps[N_FACINGS]) {
    uint32_t edges = UINT32_MAX >> (BN_POLYGON_MAX_POINTS - own->cell->shape.count);
    for (int facing = 0; facing < N_FACINGS; facing++) {
        int opposite = other->axial[facing ^ 1];
        bool is_clear =
            (opposite == NO_EDGE) | ((opposite >= 0) & (overlaps[facing] > MAX_OVERLAP));
        edges &= ~((uint32_t)(is_clear & (own->axial[facing] >= 0)) << (own->axial[facing] & 31));
    }
    return edges;
}

/* Where an edge that runs along an axis starts and ends on it. */
static inline BnVec2 ends_of(const Entry *entry, int index, bool is_across) {
    BnSegment edge = bn_polygon_edge(entry->cell->shape, index);
    const double ends[2][2] = {{edge.a.y, edge.b.y}, {edge.a.x, edge.b.x}};
    return (BnVec2){ends[is_across][0], ends[is_across][1]};
}

static inline void add_axial_portal(Finder *finder, const Entry *from, int edge, BnVec2 ends,
                                    const Entry *to, BnRange shared, bool passes_air) {
    if (from->neighbour) return;
    BnRange fractions = bn_range_between(fabs(shared.low - ends.x) / fabs(ends.y - ends.x),
                                         fabs(shared.high - ends.x) / fabs(ends.y - ends.x));
    BnPortal portal = {fractions, to->index, (uint16_t)to->neighbour, (uint8_t)edge, passes_air};
    BN_PUSH(finder->scratch, finder->found, (Found){portal, from->index});
}

/* For cells that lie on either side of a line along an axis, with an edge each on it or none. */
static void match_axial(Finder *finder, Entry *a, Entry *b, Facing facing) {
    int i = a->axial[facing], j = b->axial[facing ^ 1];
    if ((i == NO_EDGE) | (j == NO_EDGE)) return;
    BnVec2 own = ends_of(a, i, facing >= NORTH), other = ends_of(b, j, facing >= NORTH);
    BnRange shared =
        bn_range_common(bn_range_between(own.x, own.y), bn_range_between(other.x, other.y));
    if (bn_range_size(shared) <= BN_TOL_SHARED) return;
    if (!(a->is_level & b->is_level)) {
        match_some(finder, a, 1U << i, b, 1U << j);
        return;
    }
    BnBox first = a->bounds, second = b->bounds;
    if (bn_min(first.high.z - second.low.z, second.high.z - first.low.z) < BN_TOL_SHARED) return;
    double opening = bn_min(first.high.z, second.high.z) - bn_max(first.low.z, second.low.z);
    bool passes_air = bn_min(bn_range_size(shared), opening) > BN_TOL_HAIRLINE;
    add_axial_portal(finder, a, i, own, b, shared, passes_air);
    add_axial_portal(finder, b, j, other, a, shared, passes_air);
}

static void match_cells(Finder *finder, Entry *a, Entry *b) {
    const double overlaps[N_FACINGS] = {
        a->bounds.high.x - b->bounds.low.x, b->bounds.high.x - a->bounds.low.x,
        a->bounds.high.y - b->bounds.low.y, b->bounds.high.y - a->bounds.low.y};
    double in_x = bn_min(overlaps[EAST], overlaps[WEST]);
    double in_y = bn_min(overlaps[NORTH], overlaps[SOUTH]);
    if (!(a->is_thin | b->is_thin)) {
        int axis = 2 * (in_y < in_x), facing = axis + (overlaps[axis + 1] < overlaps[axis]);
        if ((fabs(overlaps[facing] - 2 * BN_TOL_SHARED) < BN_TOL_ROUNDING) &
            (a->axial[facing] != ASKEW) & (b->axial[facing ^ 1] != ASKEW)) {
            match_axial(finder, a, b, (Facing)facing);
            return;
        }
    }
    const double opposite[] = {overlaps[WEST], overlaps[EAST], overlaps[SOUTH], overlaps[NORTH]};
    uint32_t own = edges_to_try(a, b, overlaps), other = edges_to_try(b, a, opposite);
    /* The blocks on both sides of a border must take the two in one order, to round alike. */
    if (b->bounds.low.x != a->bounds.low.x ? b->bounds.low.x < a->bounds.low.x
                                           : b->bounds.low.y < a->bounds.low.y)
        match_some(finder, b, other, a, own);
    else
        match_some(finder, a, own, b, other);
}

/* Cells whose bounds meet only corner to corner do not, unless one is thin. */
static inline bool may_share_an_edge(const Entry *a, const Entry *b) {
    BnRect both = bn_rect_common(bn_box_rect(a->bounds), bn_box_rect(b->bounds));
    BnVec2 overlap = bn_sub2(both.high, both.low);
    double least = bn_min(overlap.x, overlap.y), most = bn_max(overlap.x, overlap.y);
    return (least >= 0) & ((most >= MAX_OVERLAP) | a->is_thin | b->is_thin) &
           (a->bounds.low.z < b->bounds.high.z) & (b->bounds.low.z < a->bounds.high.z);
}

/* Matches each entry before `first` with those from there on, or all with each other if it is 0. */
static void match_touching(Finder *finder, int first, BnRect rect) {
    bn_spend_ticks(400);
    Entry *entries = finder->entries.at, *others = entries + first;
    int n_others = finder->entries.count - first;
    if (!n_others) return;
    BnBoxIndex index = bn_box_index_build(others, n_others, sizeof *others, rect, finder->scratch);
    int *touching = BN_NEW(finder->scratch, int, n_others);
    for (int i = 0; i < (first ? first : n_others); i++) {
        BnBoxSearch search = bn_box_search(&index, entries[i].bounds, first ? 0 : i + 1);
        int count = 0;
        /* Listed without a branch, which would often be mispredicted. */
        for (int k; (k = bn_box_search_next(&search)) >= 0;) {
            touching[count] = k;
            count += may_share_an_edge(&entries[i], &others[k]);
        }
        for (int k = 0; k < count; k++) match_cells(finder, &entries[i], &others[touching[k]]);
    }
}

static bool is_on_border(const BnBlock *block, const BnCell *cell) {
    BnRect inner = bn_rect_grown(block->rect, -MAX_OVERLAP);
    return (cell->rect.low.x <= inner.low.x) | (cell->rect.low.y <= inner.low.y) |
           (cell->rect.high.x >= inner.high.x) | (cell->rect.high.y >= inner.high.y);
}

/* These two list the portals within a block and bound its runs. They leave the entries of the cells
 * on its border. */
static void match_within(Finder *finder, const BnBlock *block, BnBox *runs) {
    for (int i = 0; i < block->n_cells; i++) add_entry(finder, &block->cells[i], i, 0);
    match_touching(finder, 0, block->rect);
    finder->entries.count = 0;
    for (int i = 0; i < block->n_cells; i++) {
        BnBox bounds = finder->entries.at[i].bounds, *run = &runs[i / BN_CELLS_IN_RUN];
        *run =
            i % BN_CELLS_IN_RUN ? bn_box_with(bn_box_with(*run, bounds.low), bounds.high) : bounds;
        if (is_on_border(block, &block->cells[i]))
            finder->entries.at[finder->entries.count++] = finder->entries.at[i];
    }
}

static void copy_within(Finder *finder, const BnBlock *block, const BnPortals *earlier,
                        BnBox *runs) {
    memcpy(runs, earlier->runs, (size_t)bn_count_runs(block->n_cells) * sizeof *runs);
    for (int i = 0; i < block->n_cells; i++) {
        for (int k = earlier->first[i]; k < earlier->first[i + 1] && !earlier->at[k].neighbour; k++)
            BN_PUSH(finder->scratch, finder->found, (Found){earlier->at[k], i});
        if (is_on_border(block, &block->cells[i])) add_entry(finder, &block->cells[i], i, 0);
    }
}

/* A counting sort by owner. */
static BnPortals group_by_cell(const Finder *finder, int n_cells, const BnBox *bounds,
                               BnArena *arena) {
    /* One allocation, so that an arena which holds nothing else wastes no space. */
    size_t index_size = ((size_t)n_cells + 1) * sizeof(int);
    int n_runs = bn_count_runs(n_cells);
    BnBox *runs =
        bn_arena_alloc(arena, (size_t)n_runs * sizeof *runs +
                                  (size_t)finder->found.count * sizeof(BnPortal) + index_size);
    memcpy(runs, bounds, (size_t)n_runs * sizeof *runs);
    BnPortal *portals = (BnPortal *)(runs + n_runs);
    int *first = memset(portals + finder->found.count, 0, index_size);
    for (int i = 0; i < finder->found.count; i++) first[finder->found.at[i].owner]++;
    for (int i = 0; i < n_cells; i++) first[i + 1] += first[i];
    for (int i = finder->found.count - 1; i >= 0; i--)
        portals[--first[finder->found.at[i].owner]] = finder->found.at[i].portal;
    return (BnPortals){portals, first, runs};
}

BnPortals bn_find_portals(const BnBlock *const *blocks, int n_blocks, const BnPortals *earlier,
                          BnArena *arena, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    Finder finder = {.scratch = scratch};
    BN_RESERVE(scratch, finder.entries, 2 * blocks[0]->n_cells + 32);
    BN_RESERVE(scratch, finder.found, 7 * blocks[0]->n_cells + 32);
    BnRect near = bn_rect_grown(blocks[0]->rect, BN_TOL_SHARED);
    BnBox *runs = BN_NEW(scratch, BnBox, bn_count_runs(blocks[0]->n_cells) + 1);
    if (earlier && blocks[0]->n_cells)
        copy_within(&finder, blocks[0], earlier, runs);
    else
        match_within(&finder, blocks[0], runs);
    int n_on_border = finder.entries.count;
    for (int neighbour = 1; neighbour < n_blocks; neighbour++)
        for (int i = 0; i < blocks[neighbour]->n_cells; i++)
            if (bn_rects_meet(blocks[neighbour]->cells[i].rect, near))
                add_entry(&finder, &blocks[neighbour]->cells[i], i, neighbour);
    if (n_on_border) match_touching(&finder, n_on_border, blocks[0]->rect);
    BnPortals portals = group_by_cell(&finder, blocks[0]->n_cells, runs, arena);
    bn_arena_rewind(scratch, mark);
    return portals;
}
