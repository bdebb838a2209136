/* Affine transforms between coordinate frames: a Doom 3 entity's, an instance's, and the map's. */
#pragma once

#include "map/document.h"

#define BN_TOO_FAR_TEXT "a coordinate is past the limit of ±1,000,000"

/* Takes (x, y, z) to origin + x axes[0] + y axes[1] + z axes[2]. The axes may scale and shear. */
typedef struct BnFrame {
    BnVec3 axes[3];
    BnVec3 origin;
} BnFrame;

#define BN_FRAME_IDENTITY ((BnFrame){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

/* From the frame that a brush of this syntax is written in, to the map's. It is the identity except
 * in Doom 3, where brushDef3 is relative to the entity's origin and other primitives are only
 * rotated about it. It always has an inverse. */
BnFrame bn_entity_frame(const BnMap *map, const BnEntity *entity, BnSyntax syntax);

bool bn_frame_is_identity(const BnFrame *frame);

/* False if it is singular, or nearly. */
bool bn_frame_has_inverse(const BnFrame *frame);
BnFrame bn_frame_inverse(const BnFrame *frame);

/* Applies `inner` first, then `outer`. */
BnFrame bn_frame_compose(const BnFrame *outer, const BnFrame *inner);

BnVec3 bn_frame_point(const BnFrame *frame, BnVec3 point);
BnPlane bn_frame_plane(const BnFrame *frame, BnPlane plane);

/* Rotates by roll about X, then pitch about Y, then yaw about Z, in degrees. */
void bn_rotate_axes(BnVec3 axes[3], double pitch, double yaw, double roll);

/* Gives the brush new planes and sheets in `arena`. False if a sheet then
 * lies past the limit on coordinates. */
bool bn_frame_move_brush(const BnFrame *frame, BnBrush *brush, BnArena *arena);

static inline bool bn_is_within_limit(BnVec3 point) {
    return (fabs(point.x) <= BN_MAX_COORDINATE) & (fabs(point.y) <= BN_MAX_COORDINATE) &
           (fabs(point.z) <= BN_MAX_COORDINATE);
}
