/* Bounds a brush by building its convex hull, and finds a position even for one that has none. */
#include "map/game/bounds.h"

#include "geom/hull.h"
#include "map/frame.h"
#include "map/read/scanner.h"

static BnBox bounds_of_sheets(const BnBrush *brush) {
    BnBox bounds = BN_BOX_EMPTY;
    for (int i = 0; i < brush->n_sheets; i++)
        bounds = bn_box_union(bounds, bn_sheet_bounds(&brush->sheets[i].sheet));
    return bounds;
}

BnBox bn_brush_bounds(const BnBrush *brush) {
    if (brush->n_sheets) return bounds_of_sheets(brush);
    BnBox bounds;
    bn_hull_bounds(brush->planes, brush->n_planes, &bounds);
    return bounds;
}

BnBox bn_entity_bounds(const BnEntity *entity, const BnTextures *textures) {
    BnBox bounds = BN_BOX_EMPTY;
    for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
         brush++)
        if (!brush->omitted && bn_brush_contents(brush, textures) != BN_CONTENTS_ORIGIN)
            bounds = bn_box_union(bounds, bn_brush_bounds(brush));
    return bounds;
}

/* The first three numbers in brackets that the brush's text holds. */
static bool find_first_point(const BnMap *map, const BnBrush *brush, BnVec3 *point) {
    const char *bytes = map->text.bytes;
    const char *bracket =
        memchr(bytes + brush->span.start, '(', brush->span.end - brush->span.start);
    if (!bracket) return false;
    BnScanner scanner = bn_scanner_at(&map->text, (guint32)(bracket - bytes));
    return bn_scan_point(&scanner, point) && bn_is_within_limit(*point);
}

BnVec3 bn_brush_position(const BnMap *map, const BnBrush *brush) {
    BnBox bounds = bn_brush_bounds(brush);
    if (!bn_box_is_empty(bounds)) return bn_box_centre(bounds);
    BnVec3 point = {0, 0, 0};
    if (find_first_point(map, brush, &point)) return point;
    /* Projects the point onto each plane in turn, which ends near where they meet. */
    point = (BnVec3){0, 0, 0};
    for (const BnPlane *plane = brush->planes; plane < brush->planes + brush->n_planes; plane++)
        point = bn_along3(point, plane->n, -bn_plane_distance(*plane, point));
    return point;
}

BnVec3 bn_entity_position(const BnMap *map, const BnEntity *entity) {
    return entity->n_brushes ? bn_brush_position(map, entity->brushes) : entity->origin;
}
