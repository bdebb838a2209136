/* The ground and connections that an agent gained or lost by an edit, and the colours in which
 * plans and the editor show them. */
#pragma once

#include "export/common/palette.h"
#include "route/results.h"

typedef struct BnChangedPiece {
    BnVec2 points[BN_POLYGON_MAX_POINTS];
    int n_points;
    BnField floor;
} BnChangedPiece;

/* The agent can get from one part of the level to another in only one of the versions. */
typedef struct BnChangedConnection {
    BnVec3 from, to;
    BnBlocker blocker; /* in the version where it cannot */
} BnChangedConnection;

static inline BnPolygon bn_changed_piece_shape(const BnChangedPiece *piece) {
    return (BnPolygon){piece->points, piece->n_points};
}

static inline BnSwatch bn_change_swatch(bool gained) {
    return gained ? (BnSwatch){"Gained", 0x00, 0x72, 0xb2} : (BnSwatch){"Lost", 0xd5, 0x5e, 0x00};
}

/* The colour of ground that did not change. */
static inline BnSwatch bn_unchanged_swatch(bool usable) {
    return usable ? (BnSwatch){"Usable", 0xe6, 0xe8, 0xea}
                  : (BnSwatch){"Unusable", 0x9a, 0x9e, 0xa4};
}
