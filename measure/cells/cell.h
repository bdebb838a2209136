/* Cells are vertical convex prisms that together fill all air. Each has one planar floor and one
 * planar ceiling. They play the part of the open spans in Recast's compact heightfield, but their
 * outlines are exact polygons. */
#pragma once

#include "geom/polygon.h"
#include "measure/element.h"

/* u. The height of the ceiling under open sky. Its negative is the floor of the abyss: the air that
 * has nothing beneath it. */
#define BN_VOID_HEIGHT (4 * BN_MAX_COORDINATE)

typedef struct BnCell {
    BnPolygon shape;
    BnRect rect; /* bounds of the shape */
    BnField floor, ceiling;
    BnField water;      /* the liquid's surface; equal to the floor where it is dry */
    BnRange face_range; /* the range of heights of the whole face under the cell */
    double travel_cost;
    uint32_t platform_hash; /* of the platforms overhead; stops merging across their outlines */
    uint8_t source;         /* BnSource */
    uint8_t liquid;         /* BnLiquid */
    bool steep : 1;         /* too steep to be ground */
    bool platform : 1;      /* its floor is a platform, so it overlaps the cell beneath */
    bool hairline : 1;      /* thinner than BN_TOL_HAIRLINE */
} BnCell;

/* The cells over one square of the XY plane. No cell crosses a block's border. */
typedef struct BnBlock {
    BnRect rect;
    const BnCell *cells;
    int n_cells;
} BnBlock;

static inline bool bn_cell_is_ground(const BnCell *cell) {
    return cell->source != BN_SOURCE_NONE && !cell->steep;
}

static inline bool bn_cell_has_sky(const BnCell *cell) {
    return cell->ceiling.base == BN_VOID_HEIGHT && bn_field_is_constant(cell->ceiling);
}

static inline bool bn_cell_has_abyss(const BnCell *cell) {
    return cell->floor.base == -BN_VOID_HEIGHT && bn_field_is_constant(cell->floor);
}
