/* Floods outward from a cell along its crossings, which keeps other storeys out. Each cell that is
 * reached carries a bounding octagon (an 8-DOP) of the centres from which the body overlaps it. A
 * spatial hash of end points then finds which barriers continue each other. */
#include "route/agent/nearby.h"

#include "base/int_map.h"
#include "base/work.h"

/* u. Regions are grown by this much, so that few cells have to be expanded twice. */
#define SLACK 0.25

static const BnVec2 AXES[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

/* How far the body extends along x and y, and along the two diagonal axes. */
typedef struct Margins {
    double straight, slanting;
} Margins;

static Margins margins_of(const BnBody *body, double scale) {
    return (Margins){scale * body->radius + SLACK,
                     scale * body->radius * (body->box ? 2 : sqrt(2)) + SLACK};
}

static BnOctagon octagon_around(BnPolygon shape) {
    BnOctagon octagon = {{BN_RANGE_EMPTY, BN_RANGE_EMPTY, BN_RANGE_EMPTY, BN_RANGE_EMPTY}};
    for (const BnVec2 *at = shape.points; at < shape.points + shape.count; at++) {
        const double along[] = {at->x, at->y, at->x + at->y, at->x - at->y};
        for (int i = 0; i < 4; i++)
            octagon.extents[i] = bn_range_hull(octagon.extents[i], (BnRange){along[i], along[i]});
    }
    for (int i = 0; i < 4; i++) octagon.extents[i] = bn_range_grown(octagon.extents[i], SLACK);
    return octagon;
}

static inline BnRange clipped(BnRange extent, double a, double b, double margin) {
    return bn_range_common(extent, bn_range_grown(bn_range_between(a, b), margin));
}

/* The part of a region that is roughly within the margins of a segment. False if none is. */
static inline bool clip_to_segment(const BnOctagon *whole, Margins margins, BnSegment segment,
                                   BnOctagon *part) {
    BnVec2 a = segment.a, b = segment.b;
    BnRange *to = part->extents;
    to[0] = clipped(whole->extents[0], a.x, b.x, margins.straight);
    to[1] = clipped(whole->extents[1], a.y, b.y, margins.straight);
    if (bn_range_is_empty(to[0]) || bn_range_is_empty(to[1])) return false;
    to[2] = clipped(whole->extents[2], a.x + a.y, b.x + b.y, margins.slanting);
    to[3] = clipped(whole->extents[3], a.x - a.y, b.x - b.y, margins.slanting);
    return !bn_range_is_empty(to[2]) && !bn_range_is_empty(to[3]);
}

int bn_octagon_lines(const BnOctagon *part, const BnOctagon *whole, BnLine *lines) {
    int count = 0;
    for (int i = 0; i < 4; i++) {
        double scale = i < 2 ? 1 : sqrt(0.5);
        BnRange own = part->extents[i];
        if (own.high < whole->extents[i].high)
            lines[count++] = (BnLine){bn_scale2(AXES[i], scale), own.high * scale};
        if (own.low > whole->extents[i].low)
            lines[count++] = (BnLine){bn_scale2(AXES[i], -scale), -own.low * scale};
    }
    return count;
}

typedef struct Source {
    const BnAgentCells *cells;
    BnLazyCells lazy; /* zero to use `cells` */
} Source;

static const BnAgentCell *cell_from(const Source *source, int cell, BnArena *scratch) {
    return source->lazy.get ? source->lazy.get(source->lazy.user, cell, scratch)
                            : bn_agent_cell(source->cells, cell);
}

typedef struct Flood {
    const Source *source;
    BnPolygon shape;
    Margins margins;
    BnNearbyCells cells;
    BnIntMap slots;
    /* A bit for each cell of the first one's block: it has all centres, and so cannot gain any.
     * Where cells are much smaller than the body, most crossings lead to such a cell. */
    uint64_t *is_full;
    int block_slot;
    bool again; /* a cell that was expanded has grown */
    BnArena *scratch;
} Flood;

static bool has_all(const BnOctagon *part, const BnOctagon *whole) {
    bool all = true;
    for (int i = 0; i < 4; i++)
        all &= (part->extents[i].low == whole->extents[i].low) &
               (part->extents[i].high == whole->extents[i].high);
    return all;
}

static bool is_full(const Flood *flood, BnBlockRef cell) {
    return cell.slot == flood->block_slot && flood->is_full[cell.index / 64] >> cell.index % 64 & 1;
}

/* Adds a cell, or grows its region of centres. */
static void visit_cell(Flood *flood, const BnCrossing *crossing, const BnOctagon *centres) {
    int cell = bn_crossing_to(flood->source->cells, crossing);
    if (cell == flood->cells.at->cell) return;
    if (crossing->to.slot == flood->block_slot && has_all(centres, &flood->cells.at->centres))
        flood->is_full[crossing->to.index / 64] |= (uint64_t)1 << crossing->to.index % 64;
    int slot = bn_int_map_number(&flood->slots, cell, flood->scratch);
    if (slot == flood->cells.count) {
        BN_PUSH(
            flood->scratch, flood->cells,
            (BnNearbyCell){cell, cell_from(flood->source, cell, flood->scratch), *centres, true});
        return;
    }
    BnNearbyCell *known = &flood->cells.at[slot];
    double growth = 0;
    for (int i = 0; i < 4; i++) {
        BnRange *own = &known->centres.extents[i], added = centres->extents[i];
        growth = bn_max(growth, bn_max(own->low - added.low, added.high - own->high));
        *own = bn_range_hull(*own, added);
    }
    known->is_queued |= growth > SLACK / 8;
    flood->again |= growth > SLACK / 8;
}

static void expand(Flood *flood, int slot) {
    flood->cells.at[slot].is_queued = false;
    BnCrossings crossings = flood->cells.at[slot].agent_cell->crossings;
    for (const BnCrossing *crossing = crossings.at; crossing < crossings.at + crossings.count;
         crossing++) {
        BnOctagon centres;
        if (!is_full(flood, crossing->to) && !crossing->minor &&
            clip_to_segment(&flood->cells.at[slot].centres, flood->margins, crossing->near,
                            &centres) &&
            bn_leads_away(flood->shape, crossing->near))
            visit_cell(flood, crossing, &centres);
    }
}

static BnNearbyCells flood_from(const BnBody *body, double scale, int cell, BnPolygon shape,
                                const Source *source, BnArena *scratch) {
    const BnSpace *space = source->cells->space;
    int block = space->block_of_cell[cell];
    Flood flood = {source,
                   shape,
                   margins_of(body, scale),
                   .is_full =
                       BN_NEW0(scratch, uint64_t, space->blocks[block].block.n_cells / 64 + 1),
                   .block_slot = source->cells->slot_of_block[block],
                   .scratch = scratch};
    bn_int_map_reserve(&flood.slots, 32, scratch);
    bn_int_map_number(&flood.slots, cell, scratch);
    BN_RESERVE(scratch, flood.cells, 32);
    BN_PUSH(scratch, flood.cells,
            (BnNearbyCell){cell, cell_from(source, cell, scratch), octagon_around(shape), true});
    do {
        flood.again = false;
        for (int i = 0; i < flood.cells.count; i++)
            if (flood.cells.at[i].is_queued) expand(&flood, i);
    } while (flood.again);
    return flood.cells;
}

BnNearbyCells bn_find_nearby_cells(const BnBody *body, double scale, int cell, BnPolygon shape,
                                   const BnAgentCells *agent_cells, BnArena *scratch) {
    bn_spend_ticks(550);
    return flood_from(body, scale, cell, shape, &(Source){.cells = agent_cells}, scratch);
}

BnNearbyCells bn_find_nearby_lazy_cells(const BnAgentSpace *agent, double scale, int cell,
                                        BnPolygon shape, BnLazyCells lazy, BnArena *scratch) {
    return flood_from(&agent->body, scale, cell, shape, &(Source){&agent->cells, lazy}, scratch);
}

BnClearances bn_clearances_of(const BnAgentSpace *agent, const BnNearbyCells *cells) {
    double lowest = INFINITY, highest = -INFINITY;
    bool may_swim = false;
    for (const BnNearbyCell *near = cells->at; near < cells->at + cells->count; near++) {
        lowest = bn_min(lowest, near->agent_cell->ceilings.low);
        highest = bn_max(highest, near->agent_cell->floors.high);
        may_swim |= agent->profile.swim && bn_space_cell(agent->space, near->cell)->liquid;
    }
    return (BnClearances){lowest, !bn_at_least(lowest - highest, agent->min_height), may_swim};
}

/* A spatial hash of the barriers' first points, or of their last points. */
typedef struct EndpointGrid {
    const BnNearbyBarrier *barriers;
    int count;
    bool last;
    BnIntMap squares; /* their indices, by the grid square of that end */
} EndpointGrid;

enum { MAX_TOUCHING = 16 };

/* So few barriers are searched more quickly with no grid. */
enum { FEW_BARRIERS = 24 };

typedef struct Touching {
    const BnBarrier *at[MAX_TOUCHING];
    int count;
} Touching;

/* The grid has squares of half a unit, and is offset so that mappers' round coordinates do not fall
 * on its lines. */
static uint32_t grid_index(double coordinate) {
    return (uint32_t)(int64_t)(2 * coordinate + 4 * BN_MAX_COORDINATE + 0.381966);
}

static uint64_t square_key(uint32_t column, uint32_t row) {
    return (uint64_t)column << 24 ^ row;
}

static uint64_t square_at(BnVec2 point) {
    return square_key(grid_index(point.x), grid_index(point.y));
}

static BnVec2 end_of(const BnBarrier *barrier, bool last) {
    return last ? barrier->segment.b : barrier->segment.a;
}

static EndpointGrid hashed_grid_of(const BnNearbyBarriers *barriers, bool last, BnArena *scratch) {
    EndpointGrid grid = {barriers->at, barriers->count, .last = last};

    bn_int_map_reserve(&grid.squares, barriers->count, scratch);
    for (int i = barriers->count - 1; i >= 0; i--) {
        BnVec2 end = end_of(barriers->at[i].barrier, last);
        bn_int_map_add(&grid.squares, square_at(end), i, scratch);
    }
    return grid;
}

static EndpointGrid endpoint_grid_of(const BnNearbyBarriers *barriers, bool last,
                                     BnArena *scratch) {
    return barriers->count <= FEW_BARRIERS
               ? (EndpointGrid){barriers->at, barriers->count, .last = last}
               : hashed_grid_of(barriers, last, scratch);
}

static inline void add_if_touching(const EndpointGrid *grid, int index, const BnBarrier *own,
                                   Touching *touching) {
    const BnBarrier *other = grid->barriers[index].barrier;
    if (bn_within2(end_of(other, grid->last), end_of(own, !grid->last), BN_TOL_CORNER) &&
        other != own && touching->count < MAX_TOUCHING)
        touching->at[touching->count++] = other;
}

/* Finds the barriers that continue `own`: those that start at its last point if the grid holds
 * first points, and otherwise those that end at its first. */
static void find_touching(const EndpointGrid *grid, const BnBarrier *own, Touching *touching) {
    BnVec2 point = end_of(own, !grid->last);
    touching->count = 0;
    for (int i = 0; grid->count <= FEW_BARRIERS && i < grid->count; i++)
        add_if_touching(grid, i, own, touching);
    if (grid->count <= FEW_BARRIERS) return;
    uint32_t last_column = grid_index(point.x + BN_TOL_CORNER),
             last_row = grid_index(point.y + BN_TOL_CORNER);
    for (uint32_t row = grid_index(point.y - BN_TOL_CORNER); row <= last_row; row++) {
        for (uint32_t column = grid_index(point.x - BN_TOL_CORNER); column <= last_column;
             column++) {
            for (const BnIntMapEntry *entry =
                     bn_int_map_find(&grid->squares, square_key(column, row));
                 entry; entry = bn_int_map_next(&grid->squares, entry))
                add_if_touching(grid, entry->value, own, touching);
        }
    }
}

static bool bends_inward(const BnBarrier *first, const BnBarrier *second) {
    bool doubles_back = bn_dot2(first->inward, second->inward) < 0;
    return bn_cross2(first->inward, second->inward) >=
           (doubles_back ? BN_TOL_STRAIGHT : -BN_TOL_STRAIGHT);
}

enum { MAX_IN_MOUTH = 32 };

/* Short ledges that continue each other, and how much longer they may grow. */
typedef struct Mouth {
    const BnBarrier *ledges[MAX_IN_MOUTH];
    int count;
    double spare;
} Mouth;

static bool has_ledge(const Mouth *mouth, const BnBarrier *ledge) {
    for (int i = 0; i < mouth->count; i++)
        if (mouth->ledges[i] == ledge) return true;
    return false;
}

/* Follows the chain of ledges from one end, until it stops or closes a ring. False if it grows too
 * long, or comes to a wall. */
static bool only_short_ledges(const EndpointGrid *grid, const BnBarrier *own, Mouth *mouth) {
    Touching touching;
    find_touching(grid, own, &touching);
    for (int i = 0; i < touching.count; i++) {
        const BnBarrier *other = touching.at[i];
        if (has_ledge(mouth, other)) continue;
        mouth->spare -= bn_segment_length(other->segment);
        if (!other->ledge || mouth->spare < 0 || mouth->count == MAX_IN_MOUTH) return false;
        mouth->ledges[mouth->count++] = other;
        if (!only_short_ledges(grid, other, mouth)) return false;
    }
    return true;
}

static double spare_in_mouth(const BnBarrier *barrier, double max_gap) {
    return bn_max_crack_mouth(max_gap) - bn_segment_length(barrier->segment);
}

bool bn_may_be_crack_mouth(const BnBarrier *barrier, double max_gap) {
    return barrier->ledge && spare_in_mouth(barrier, max_gap) >= 0;
}

/* The grids are made on first use, as few barriers are short enough to need them. */
static bool is_crack_mouth(const BnNearbyBarriers *all, EndpointGrid grid[2], const BnBarrier *own,
                           double max_gap, BnArena *scratch) {
    if (!bn_may_be_crack_mouth(own, max_gap)) return false;
    Mouth mouth = {{own}, 1, spare_in_mouth(own, max_gap)};
    for (int last = 0; last < 2; last++) {
        if (!grid[last].barriers) grid[last] = endpoint_grid_of(all, last, scratch);
        if (!only_short_ledges(&grid[last], own, &mouth)) return false;
    }
    return true;
}

/* At a reflex corner, only the barrier that ends there gets a cap. */
static bool is_first_exposed(const EndpointGrid *lasts, const BnBarrier *own) {
    Touching touching;
    find_touching(lasts, own, &touching);
    for (int i = 0; i < touching.count; i++)
        if (touching.at[i]->margin >= own->margin) return false;
    return true;
}

static void expose_last(const EndpointGrid *firsts, BnNearbyBarrier *nearby) {
    const BnBarrier *own = nearby->barrier, *next = NULL;
    Touching touching;
    find_touching(firsts, own, &touching);
    for (int i = 0; i < touching.count; i++) {
        const BnBarrier *other = touching.at[i];
        if (other->margin < own->margin) continue;
        if (bends_inward(own, other)) return;
        if (!next || bn_dot2(own->inward, other->inward) > bn_dot2(own->inward, next->inward))
            next = other;
    }
    nearby->last_exposed = true;
    nearby->next = next;
}

static bool is_repeated(const EndpointGrid *firsts, int index) {
    const BnBarrier *own = firsts->barriers[index].barrier;
    for (const BnIntMapEntry *entry = bn_int_map_find(&firsts->squares, square_at(own->segment.a));
         entry->value < index; entry = bn_int_map_next(&firsts->squares, entry)) {
        const BnBarrier *earlier = firsts->barriers[entry->value].barrier;
        if (earlier->margin == own->margin &&
            bn_within2(earlier->segment.a, own->segment.a, BN_TOL_ON) &&
            bn_within2(earlier->segment.b, own->segment.b, BN_TOL_ON))
            return true;
    }
    return false;
}

BnNearbyBarriers bn_barriers_distinct(const BnNearbyBarriers *nearby, BnArena *scratch) {
    EndpointGrid firsts = hashed_grid_of(nearby, false, scratch);
    BnNearbyBarriers distinct = {0};
    for (int i = 0; i < nearby->count; i++)
        if (!is_repeated(&firsts, i)) BN_PUSH(scratch, distinct, nearby->at[i]);
    return distinct;
}

static BnNearbyBarriers all_barriers(const BnNearbyCells *cells, BnArena *scratch) {
    BnNearbyBarriers all = {0};
    for (int i = 0; i < cells->count; i++) all.capacity += cells->at[i].agent_cell->barriers.count;
    all.at = BN_NEW(scratch, BnNearbyBarrier, all.capacity);
    for (const BnNearbyCell *near = cells->at; near < cells->at + cells->count; near++) {
        const BnBarriers *barriers = &near->agent_cell->barriers;
        for (int i = 0; i < barriers->count; i++)
            all.at[all.count++] = (BnNearbyBarrier){.barrier = &barriers->at[i], .from = near};
    }
    return all;
}

BnNearbyBarriers bn_find_nearby_barriers(const BnBody *body, double spare,
                                         const BnNearbyCells *cells, double max_gap,
                                         BnArena *scratch) {
    BnNearbyBarriers all = all_barriers(cells, scratch);
    BnNearbyBarriers nearby = {BN_NEW(scratch, BnNearbyBarrier, all.count), 0, all.count};
    EndpointGrid of_all[2] = {0};
    for (const BnNearbyBarrier *own = all.at; own < all.at + all.count; own++) {
        BnOctagon near;
        if (clip_to_segment(&own->from->centres, margins_of(body, own->barrier->margin + spare),
                            own->barrier->segment, &near) &&
            !is_crack_mouth(&all, of_all, own->barrier, max_gap, scratch))
            nearby.at[nearby.count++] = *own;
    }
    return nearby;
}

void bn_find_exposed_ends(BnNearbyBarriers *nearby, BnBarrierFilter *filter, const void *user,
                          BnArena *scratch) {
    EndpointGrid firsts = {0}, lasts = {0};
    for (BnNearbyBarrier *own = nearby->at; own < nearby->at + nearby->count; own++) {
        if (!filter(own, user)) continue;
        if (!firsts.barriers) {
            firsts = endpoint_grid_of(nearby, false, scratch);
            lasts = endpoint_grid_of(nearby, true, scratch);
        }
        own->first_exposed = is_first_exposed(&lasts, own->barrier);
        expose_last(&firsts, own);
    }
}
