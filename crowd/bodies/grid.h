/* Finds the bodies near a body. The grid wraps round at its sides, so that its size follows the
 * number of bodies and not the level. It is made anew for each move. */
#pragma once

#include "base/arena.h"
#include "geom/vec.h"

/* An upright cylinder that a body takes up. */
typedef struct BnOccupant {
    BnVec3 feet;
    float radius, height;
    int body;
    bool is_landing; /* the body is not there yet, but on a link that ends there */
} BnOccupant;

typedef struct BnGrid {
    BnOccupant *occupants; /* by cell. One may move a little without changing its cell. */
    int *first;            /* for each cell, and one more */
    int count, side;
    double per_unit, max_radius;
} BnGrid;

BnGrid bn_grid_of(const BnOccupant *occupants, int count, BnArena *arena);

typedef struct BnNeighbour {
    const BnOccupant *occupant;
    BnVec2 towards;  /* a unit vector */
    double distance; /* between the centres */
    double gap;      /* between the outlines; below 0 if they overlap */
} BnNeighbour;

enum { BN_MAX_NEIGHBOURS = 48 };

typedef struct BnNeighbours {
    BnNeighbour at[BN_MAX_NEIGHBOURS];
    int count;
} BnNeighbours;

/* Those of other bodies with a gap of less than `reach`, but for any that are wholly above or
 * below. If there are too many, the furthest are left out. */
void bn_grid_near(const BnGrid *grid, const BnOccupant *own, double reach, BnNeighbours *found);

static inline bool bn_share_a_storey(const BnOccupant *a, const BnOccupant *b) {
    return (a->feet.z < b->feet.z + b->height) & (b->feet.z < a->feet.z + a->height);
}
