/* The third stage of the bottleneck graph: its nodes. They are the convex parts that remain when a
 * cell is cut along its narrow gaps, and round the doors that could close on it. */
#pragma once

#include "route/diagnose/narrow_gaps.h"

/* An entry in a linked list of the doors that keep the body out of a part when they are closed. */
typedef struct BnPartDoor {
    uint64_t fixture;
    int next; /* or -1 */
} BnPartDoor;

typedef struct BnPart {
    BnPolygon shape;
    int first_door; /* or -1 */
} BnPart;

typedef struct BnCellParts {
    BN_LIST(BnPart) list;
    BN_LIST(BnPartDoor) doors;
    BnNarrowGaps gaps;
} BnCellParts;

const BnCellParts *bn_cell_parts(const BnBottleneckGraph *graph, int cell, BnArena *scratch);

/* The part that is nearest to a point, or -1 if there is none. */
int bn_nearest_part(const BnCellParts *parts, BnVec2 point);

/* Whether a door that is closed on `navmesh` keeps the body out of a part. */
bool bn_part_is_closed(const BnCellParts *parts, int part, const BnNavmesh *navmesh);
