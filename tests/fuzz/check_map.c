/* Checks the invariants of a map that was read from fuzzed input. */
#include "tests/fuzz/check_map.h"

#include "map/frame.h"
#include "map/game/bounds.h"

static void require(bool holds, const char *what) {
    if (!holds) g_error("the map has %s", what);
}

static void check_span(const BnMap *map, BnSpan span) {
    require(span.start <= span.end && span.end <= map->text.size, "a span outside its text");
}

static void check_sheet(const BnMap *map, const BnBrushSheet *part) {
    const BnSheet *sheet = &part->sheet;
    require(part->texture < (uint32_t)map->n_textures, "a sheet with no texture");
    require(sheet->n_rows >= 3 && sheet->n_columns >= 3 && sheet->n_rows * sheet->n_columns % 2,
            "a sheet of a bad size");
    for (int i = 0; i < sheet->n_rows * sheet->n_columns; i++)
        require(bn_is_within_limit(sheet->points[i]), "a sheet past the limit");
}

static void check_brush(const BnMap *map, const BnBrush *brush) {
    check_span(map, brush->span);
    for (int i = 0; i < brush->n_planes; i++) {
        require(fabs(bn_length3(brush->planes[i].n) - 1) < 1e-9 && isfinite(brush->planes[i].d),
                "a plane that is none");
        require(brush->faces[i].texture < (uint32_t)map->n_textures, "a face with no texture");
        require(!brush->flags || brush->flags[i].given || !brush->flags[i].contents,
                "flags that were not given");
    }
    for (int i = 0; i < brush->n_sheets; i++) check_sheet(map, &brush->sheets[i]);
    require(isfinite(bn_length3(bn_brush_position(map, brush))), "a brush that is nowhere");
}

void fuzz_check_map(const BnMap *map) {
    int n_brushes = 0;
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        check_span(map, entity->span);
        require(bn_is_within_limit(entity->origin), "an origin past the limit");
        for (int i = 0; i < entity->n_keys; i++) check_span(map, entity->keys[i].span);
        for (int i = 0; i < entity->n_brushes; i++) check_brush(map, &entity->brushes[i]);
        n_brushes += entity->n_brushes;
    }
    require(map->n_entities > 0 && n_brushes == map->n_brushes, "a wrong count");
}
