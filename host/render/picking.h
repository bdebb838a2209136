/* Casts rays against a level, and passes over what the view does not show. */
#pragma once

#include "host/render/level.h"

typedef enum BnLabel { BN_LABEL_NONE, BN_LABEL_KIND, BN_LABEL_NAME } BnLabel;

/* The disc by which an entity is marked, which is as large on the screen from any distance. */
typedef struct BnIcon {
    const BnMarker *marker;
    BnVec2 pixel;
    double size;   /* pixels across */
    double radius; /* u, at the marker's depth */
    bool is_faint; /* it lies outside what is shown, and cannot be clicked */
    BnLabel label;
} BnIcon;

/* What a view leaves out of a level or adds to it, besides its heights. */
typedef struct BnVisibility {
    unsigned hidden_kinds; /* a bit for each BnKind */
    const BnLevel *level;  /* what the rest is about; it does not apply to any other */
    const bool *overhead;  /* for each body, whether it is seen through; may be NULL */
    double eye_height;     /* what is overhead is seen through only below this */
    GArray *icons;         /* of BnIcon, each over those after it; may be NULL */
} BnVisibility;

/* What a ray can hit: surfaces between two heights, with a style up to `last_style`. It never hits
 * sky. */
typedef struct BnPickFilter {
    BnRange heights;
    BnSurfaceStyle last_style;
    const BnVisibility *visibility; /* may be NULL */
} BnPickFilter;

#define BN_ALL_HEIGHTS ((BnRange){-INFINITY, INFINITY})
#define BN_LAST_OPAQUE_SURFACE BN_SURFACE_PROP

typedef struct BnHit {
    const BnDrawnSurface *surface; /* NULL for a miss */
    double distance;               /* INFINITY for a miss */
    BnVec3 at;
    bool is_seen_through;
} BnHit;

/* Whether the filter passes the surface's style and kind, and some of its heights. */
bool bn_level_shows(BnPickFilter filter, const BnDrawnSurface *surface);

/* The first front face that a ray hits, other than those that are seen through. */
BnHit bn_level_pick(const BnLevel *level, BnRay ray, BnPickFilter filter);

/* A BnHit for each brush and entity along a ray, in the order that clicks go through them: icons,
 * then front faces from the nearest on, and last what is seen through. The caller frees the array.
 */
GArray *bn_level_pick_all(const BnLevel *level, BnRay ray, BnPickFilter filter);

/* How far along the ray the last face lies that is seen through before `limit`; or else 0. */
double bn_level_seen_through_to(const BnLevel *level, BnRay ray, BnPickFilter filter, double limit);

/* Whether an opaque face lies between the camera and a point. */
bool bn_level_hides(const BnLevel *level, const BnCamera *camera, BnVec3 point,
                    BnPickFilter filter);
