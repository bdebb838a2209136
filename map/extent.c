#include "map/extent.h"

#include "geom/hull.h"
#include "map/scanner.h"

BnBox bn_brush_bounds(const BnBrush *brush) {
    BnArena arena = {0};
    BnHull hull;
    bool sound = bn_hull_build(brush->planes, brush->n_planes, &arena, &hull) == BN_HULL_SOUND;
    bn_arena_free(&arena);
    return sound ? hull.bounds : BN_BOX_EMPTY;
}

BnBox bn_entity_bounds(const BnEntity *entity, const BnContents *textures) {
    BnBox bounds = BN_BOX_EMPTY;
    for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
         brush++)
        if (bn_brush_contents(brush, textures) != BN_CONTENTS_ORIGIN)
            bounds = bn_box_union(bounds, bn_brush_bounds(brush));
    return bounds;
}

BnVec3 bn_brush_position(const BnMap *map, const BnBrush *brush) {
    BnBox bounds = bn_brush_bounds(brush);
    if (!bn_box_is_empty(bounds)) return bn_box_centre(bounds);
    BnScanner scanner = bn_scanner_at(&map->text, brush->span.start + 1);
    BnVec3 first;
    return bn_scan_point(&scanner, &first) ? first : (BnVec3){0, 0, 0};
}

BnVec3 bn_entity_position(const BnMap *map, const BnEntity *entity) {
    return entity->n_brushes ? bn_brush_position(map, entity->brushes) : entity->origin;
}
