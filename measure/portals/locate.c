/* Locates points by scanning the cells of the blocks that are near them. */
#include "measure/portals/locate.h"

#include "base/work.h"

/* A scan of the cells whose bounds are within a margin of a point. It may pass over those that are
 * outside a range of heights. */
typedef struct Scan {
    const BnSpace *space;
    BnRect area;
    BnRange heights;
    int block, next;
    int index; /* of the cell last returned */
} Scan;

static Scan scan_within(const BnSpace *space, BnVec2 at, double margin, BnRange heights) {
    BnRect area = bn_rect_grown((BnRect){at, at}, margin);
    return (Scan){space, area, heights, bn_index_next(&space->index, area, 0), 0, -1};
}

static Scan scan_near(const BnSpace *space, BnVec3 point, double margin) {
    /* u. A slope's height beside a cell is not among those of the cell. */
    const double slack = 64;
    return scan_within(space, bn_xy(point), margin, (BnRange){point.z - slack, point.z + slack});
}

/* The first cell at or after `first` that the scan wants, or -1. */
static int next_in_block(const Scan *scan, const BnSpaceBlock *block, int first) {
    for (int run = first / BN_CELLS_IN_RUN; first < block->block.n_cells; run++) {
        BnBox bounds = block->portals.runs[run];
        int end = (run + 1) * BN_CELLS_IN_RUN;
        if (end > block->block.n_cells) end = block->block.n_cells;
        if ((bounds.low.z <= scan->heights.high) & (bounds.high.z >= scan->heights.low) &
            bn_rects_meet(bn_box_rect(bounds), scan->area))
            for (int i = first; i < end; i++)
                if (bn_rects_meet(block->block.cells[i].rect, scan->area)) return i;
        first = end;
    }
    return -1;
}

/* Then the area meets no other block. */
static bool is_well_within(BnRect area, BnRect block) {
    return (area.low.x > block.low.x) & (area.low.y > block.low.y) & (area.high.x < block.high.x) &
           (area.high.y < block.high.y);
}

static const BnCell *next_cell(Scan *scan) {
    for (; scan->block >= 0; scan->next = 0) {
        const BnSpaceBlock *block = &scan->space->blocks[scan->block];
        int found = next_in_block(scan, block, scan->next);
        if (found >= 0) {
            scan->next = found + 1;
            scan->index = block->first_cell + found;
            return &block->block.cells[found];
        }
        if (is_well_within(scan->area, block->block.rect)) break;
        scan->block = bn_index_next(&scan->space->index, scan->area, scan->block + 1);
    }
    return NULL;
}

static double distance_to(const BnCell *cell, BnVec2 at) {
    return bn_distance2(bn_polygon_nearest(cell->shape, at), at);
}

/* Whether a cell's air spans a point's height, with `margin` to spare. */
static bool spans(const BnCell *cell, BnVec3 point, double margin) {
    double floor = bn_field_at(cell->floor, bn_xy(point));
    double ceiling = bn_field_at(cell->ceiling, bn_xy(point));
    return !cell->platform && point.z >= floor + margin && point.z <= ceiling - margin &&
           ceiling - floor > BN_TOL_HAIRLINE;
}

int bn_space_locate(const BnSpace *space, BnVec3 point) {
    bn_spend_ticks(45);
    int nearest = -1;
    double least = BN_TOL_SEAM;
    bool in_hairline = false;
    Scan scan = scan_near(space, point, BN_TOL_SEAM);
    for (const BnCell *cell; (cell = next_cell(&scan));) {
        if (!spans(cell, point, -BN_TOL_FLUSH)) continue;
        double distance = distance_to(cell, bn_xy(point));
        if (distance <= BN_TOL_FLUSH && !cell->hairline) return scan.index;
        in_hairline |= distance <= BN_TOL_FLUSH;
        if (cell->hairline || distance >= least) continue;
        nearest = scan.index;
        least = distance;
    }
    return in_hairline ? nearest : -1;
}

static bool holds(const BnCell *cell, BnVec3 point, double margin) {
    BnVec2 at = bn_xy(point);
    return bn_rects_meet(bn_rect_grown(cell->rect, BN_TOL_FLUSH), (BnRect){at, at}) &&
           spans(cell, point, margin) && distance_to(cell, at) <= BN_TOL_FLUSH;
}

/* The lowest floor of the air at a point, or INFINITY if that is in a solid. */
static double floor_of_air(const BnSpace *space, BnVec3 point, double margin) {
    double lowest = INFINITY;
    Scan scan = scan_near(space, point, BN_TOL_FLUSH);
    for (const BnCell *cell; (cell = next_cell(&scan));)
        if (holds(cell, point, margin))
            lowest = bn_min(lowest, bn_field_at(cell->floor, bn_xy(point)));
    return lowest;
}

/* Whether there is air just beside a point on all four sides, as far as there are blocks. */
static bool has_air_all_round(const BnSpace *space, BnVec3 point) {
    static const BnVec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    bool has_air[4] = {false};
    Scan scan = scan_near(space, point, BN_TOL_LIMIT + BN_TOL_FLUSH);
    for (const BnCell *cell; (cell = next_cell(&scan));) {
        for (int i = 0; i < 4; i++) {
            BnVec3 beside = bn_along3(point, sides[i], BN_TOL_LIMIT);
            has_air[i] = has_air[i] || holds(cell, beside, 0);
        }
    }
    for (int i = 0; i < 4; i++) {
        BnVec2 beside = bn_xy(bn_along3(point, sides[i], BN_TOL_LIMIT));
        if (!has_air[i] && bn_index_meets(&space->index, (BnRect){beside, beside})) return false;
    }
    return true;
}

int bn_space_locate_in_air(const BnSpace *space, BnVec3 point) {
    int index = bn_space_locate(space, point);
    if (index < 0) return -1;
    const BnCell *cell = bn_space_cell(space, index);
    if (!spans(cell, point, BN_TOL_LIMIT)) return -1;
    bool is_well_inside = bn_polygon_outside(cell->shape, bn_xy(point)) < -BN_TOL_LIMIT;
    return is_well_inside || has_air_all_round(space, point) ? index : -1;
}

enum { MAX_BANKS = 16 };

/* The ground on either side of a crack: its nearest point in each cell. */
typedef struct Banks {
    BnVec3 at[MAX_BANKS];
    int count;
} Banks;

/* Those near a point that are higher than any ground right under it. */
static void find_banks(const BnSpace *space, const bool *inside, BnVec3 point, Banks *banks) {
    BnVec2 at = bn_xy(point);
    double under = -INFINITY;
    int count = 0;
    Scan scan = scan_within(space, at, BN_TOL_SEAM, (BnRange){-INFINITY, INFINITY});
    for (const BnCell *cell; (cell = next_cell(&scan));) {
        if (!inside[scan.index] || !bn_cell_is_ground(cell)) continue;
        BnVec2 nearest = bn_polygon_nearest(cell->shape, at);
        double z = bn_field_at(cell->floor, nearest);
        if (!bn_at_most(z, point.z)) continue;
        if (bn_within2(nearest, at, BN_TOL_FLUSH))
            under = bn_max(under, z);
        else if (bn_within2(nearest, at, BN_TOL_SEAM) && count < MAX_BANKS)
            banks->at[count++] = bn_with_z(nearest, z);
    }
    banks->count = 0;
    for (int i = 0; i < count; i++)
        if (!bn_at_most(banks->at[i].z, under)) banks->at[banks->count++] = banks->at[i];
}

static bool are_opposite(BnVec2 at, BnVec2 a, BnVec2 b) {
    const double cosine = -0.5; /* where two cracks cross, the banks are corners */
    return bn_within2(a, b, BN_TOL_SEAM) &&
           bn_dot2(bn_unit2(bn_sub2(a, at)), bn_unit2(bn_sub2(b, at))) < cosine;
}

/* Whether a point is in a crack between a bank and a wall. */
static bool ends_at_wall(const BnSpace *space, BnVec2 at, BnVec3 bank) {
    BnVec2 across = bn_along2(bn_xy(bank), bn_unit2(bn_sub2(at, bn_xy(bank))), BN_TOL_SEAM);
    return floor_of_air(space, bn_with_z(at, bank.z), -BN_TOL_FLUSH) < INFINITY &&
           bn_at_least(floor_of_air(space, bn_with_z(across, bank.z), -BN_TOL_FLUSH), bank.z);
}

BnVec2 bn_space_beside_crack(const BnSpace *space, const bool *inside, BnVec3 point) {
    Banks banks;
    find_banks(space, inside, point, &banks);
    BnVec2 at = bn_xy(point), best = at;
    double least = INFINITY;
    for (int i = 0; i < banks.count; i++) {
        BnVec2 bank = bn_xy(banks.at[i]);
        if (bn_distance2(bank, at) >= least) continue;
        bool is_crack = false;
        for (int k = 0; k < banks.count && !is_crack; k++)
            is_crack = are_opposite(at, bank, bn_xy(banks.at[k]));
        if (!is_crack && !ends_at_wall(space, at, banks.at[i])) continue;
        best = bank;
        least = bn_distance2(bank, at);
    }
    return best;
}
