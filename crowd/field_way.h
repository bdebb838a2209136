/* Reads a body's way from a field's tree, which may have grown on an earlier navmesh. */
#pragma once

#include "crowd/field.h"
#include "crowd/field_tree.h"

/* Where a location on `other` lies on `navmesh`, or the nearest to that on the same storey. Its
 * polygon is -1 if there is none close by. */
BnLocation bn_nearest_on_other(const BnNavmesh *navmesh, const BnNavmesh *other, BnLocation at);

typedef struct BnFieldStart {
    const BnFieldTree *tree; /* NULL if it has no way from there */
    BnLocation entry;        /* where the body is, or joins, the tree's navmesh */
    int vertex;
    double cost; /* INFINITY unless it leads to the goal */
} BnFieldStart;

/* `from` is on `navmesh`. */
BnFieldStart bn_field_start(const BnFieldTree *tree, const BnNavmesh *navmesh, BnLocation from);
BnFieldWay bn_field_corners(const BnFieldStart *start, const BnNavmesh *navmesh, BnLocation from,
                            BnCorner *corners, int room);
