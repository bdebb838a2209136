/* Sorts the bodies into cells, and scans the rows of cells near one. */
#include "crowd/bodies/grid.h"

#include "geom/tolerance.h"

enum { MIN_SIDE = 8, MAX_SIDE = 256 };

/* u. It keeps a coordinate's cell within an int. */
#define MIN_CELL 8.0

/* The offset makes it positive, so that the cast rounds down. */
static int line_of(const BnGrid *grid, double coordinate) {
    return (int)((coordinate + 4 * BN_MAX_COORDINATE) * grid->per_unit);
}

static int cell_of(const BnGrid *grid, BnVec3 at) {
    int mask = grid->side - 1;
    return (line_of(grid, at.y) & mask) * grid->side + (line_of(grid, at.x) & mask);
}

/* A counting sort. */
BnGrid bn_grid_of(const BnOccupant *occupants, int count, BnArena *arena) {
    BnGrid grid = {.count = count, .side = MIN_SIDE};
    double radii = 0;
    for (int i = 0; i < count; i++) {
        radii += occupants[i].radius;
        grid.max_radius = bn_max(grid.max_radius, occupants[i].radius);
    }
    grid.per_unit = 1 / bn_max(3 * radii / (count ? count : 1), MIN_CELL);
    while (grid.side < MAX_SIDE && grid.side * grid.side < 4 * count) grid.side *= 2;

    int n_cells = grid.side * grid.side;
    grid.first = BN_NEW0(arena, int, n_cells + 1);
    grid.occupants = BN_NEW(arena, BnOccupant, count);
    for (int i = 0; i < count; i++) grid.first[cell_of(&grid, occupants[i].feet)]++;
    for (int i = 0; i < n_cells; i++) grid.first[i + 1] += grid.first[i];
    for (int i = count - 1; i >= 0; i--)
        grid.occupants[--grid.first[cell_of(&grid, occupants[i].feet)]] = occupants[i];
    return grid;
}

/* Two at one point part along a line that depends only on which two they are. */
static BnVec2 parting_direction(int own, int other) {
    unsigned hash = (unsigned)(own + other) * 2654435761U + (unsigned)(own ^ other) * 40503U;
    BnVec2 line = {(double)(hash >> 24) - 127.5, (double)(hash >> 16 & 255) - 127.5};
    return bn_scale2(bn_unit2(line), own < other ? 1 : -1);
}

/* False once it is full of bodies that overlap, so that a heap of them takes no quadratic time. */
static bool keep(BnNeighbours *found, BnNeighbour neighbour) {
    if (found->count < BN_MAX_NEIGHBOURS) {
        found->at[found->count++] = neighbour;
        return true;
    }
    BnNeighbour *furthest = found->at;
    for (int i = 1; i < found->count; i++)
        if (found->at[i].gap > furthest->gap) furthest = &found->at[i];
    if (furthest->gap < 0) return false;
    if (neighbour.gap < furthest->gap) *furthest = neighbour;
    return true;
}

static bool scan(const BnGrid *grid, int cell, int n_cells, const BnOccupant *own, double reach,
                 BnNeighbours *found) {
    const BnOccupant *end = grid->occupants + grid->first[cell + n_cells];
    for (const BnOccupant *other = grid->occupants + grid->first[cell]; other < end; other++) {
        BnVec2 way = bn_sub2(bn_xy(other->feet), bn_xy(own->feet));
        double radii = (double)own->radius + other->radius, square = bn_dot2(way, way);
        if (square >= (radii + reach) * (radii + reach) || other->body == own->body ||
            !bn_share_a_storey(own, other))
            continue;
        double distance = sqrt(square);
        BnVec2 towards = distance > BN_TOL_ON ? bn_scale2(way, 1 / distance)
                                              : parting_direction(own->body, other->body);
        if (!keep(found, (BnNeighbour){other, towards, distance, distance - radii})) return false;
    }
    return true;
}

void bn_grid_near(const BnGrid *grid, const BnOccupant *own, double reach, BnNeighbours *found) {
    double range = own->radius + grid->max_radius + reach;
    int side = grid->side, mask = side - 1;
    int x = line_of(grid, own->feet.x - range), y = line_of(grid, own->feet.y - range);
    int columns = (int)bn_min(line_of(grid, own->feet.x + range) - x + 1, side);
    int rows = (int)bn_min(line_of(grid, own->feet.y + range) - y + 1, side);
    int unwrapped = (int)bn_min(columns, side - (x & mask));
    found->count = 0;
    for (int i = 0; i < rows; i++) {
        int row = ((y + i) & mask) * side;
        if (!scan(grid, row + (x & mask), unwrapped, own, reach, found)) return;
        if (unwrapped < columns && !scan(grid, row, columns - unwrapped, own, reach, found)) return;
    }
}
