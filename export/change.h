/* Ground that an edit gave to an agent or took from it, as plans and the editor show it. */
#pragma once

#include "export/palette.h"

typedef struct BnChangedPiece {
    BnVec2 points[BN_POLYGON_MAX_POINTS];
    int n_points;
    BnField floor;
} BnChangedPiece;

static inline BnPolygon bn_changed_piece_shape(const BnChangedPiece *piece) {
    return (BnPolygon){piece->points, piece->n_points};
}

static inline BnSwatch bn_change_swatch(bool gained) {
    return gained ? (BnSwatch){"Gained", 0x00, 0x72, 0xb2} : (BnSwatch){"Lost", 0xd5, 0x5e, 0x00};
}
