/* Gives each brush a style from its class and contents, builds the BSP tree of the level's
 * interior, and clips each face to the parts that border interior air. */
#include "host/render/brushes.h"

#include "host/render/sheets.h"

typedef struct Brush {
    BnInteriorBlock block;
    const BnBrush *source;
    BnLook look;
    bool shapes_interior; /* it is air or seals air in, so it goes into the BSP tree */
} Brush;

typedef BN_LIST(Brush) Brushes;

static BnLook look_of(BnClass class, BnContents contents, bool carved) {
    if (class == BN_CLASS_ROOM) return carved ? BN_LOOK_STRUCTURE : BN_LOOK_VOLUME;
    if (class == BN_CLASS_NOTHING || contents >= BN_CONTENTS_NOTHING) return BN_LOOK_VOLUME;
    if (contents == BN_CONTENTS_CLIP) return BN_LOOK_CLIP;
    if (class == BN_CLASS_DOOR || class == BN_CLASS_LIFT) return BN_LOOK_MOVER;
    if (class != BN_CLASS_WORLD && class != BN_CLASS_DETAIL) return BN_LOOK_DETAIL;
    switch (contents) {
    case BN_CONTENTS_SKY: return BN_LOOK_SKY;
    case BN_CONTENTS_WATER: return BN_LOOK_WATER;
    case BN_CONTENTS_SLIME: return BN_LOOK_SLIME;
    case BN_CONTENTS_LAVA: return BN_LOOK_LAVA;
    default: return class == BN_CLASS_WORLD ? BN_LOOK_STRUCTURE : BN_LOOK_DETAIL;
    }
}

/* A broken brush has no faces to draw, and is left out. */
static Brushes valid_brushes(const BnMap *map, const BnLevelWork *work) {
    BnArena *scratch = work->scratch;
    Brushes brushes = {0};
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        BnClass class = bn_game_class(work->game, entity);
        for (int b = 0; b < entity->n_brushes && !entity->omitted; b++) {
            const BnBrush *source = &entity->brushes[b];
            if (source->omitted) continue;
            if (!bn_level_work_takes(work, source->id) && !bn_level_work_takes(work, entity->id))
                continue;
            BnLook look = look_of(class, bn_brush_contents(source, work->textures), map->carved);
            Brush brush = {{source->planes, .is_air = class == BN_CLASS_ROOM},
                           source,
                           look,
                           .shapes_interior = look <= BN_LOOK_DETAIL || look == BN_LOOK_SKY};
            if (source->n_sheets) brush.shapes_interior = false;
            if (source->n_sheets ||
                !bn_hull_build(source->planes, source->n_planes, scratch, &brush.block.hull))
                BN_PUSH(scratch, brushes, brush);
        }
    }
    return brushes;
}

static bool is_clip_block(const Brush *brush) {
    return brush->look == BN_LOOK_CLIP && !brush->source->n_sheets;
}

static const BnInterior *interior_of(BnLevel *level, Brushes brushes, bool with_clip,
                                     const BnLevelWork *work) {
    BnArena *scratch = work->scratch;
    BN_LIST(BnInteriorBlock) blocks = {0};
    BN_LIST(BnVec3) seeds = {0};
    for (int b = 0; b < brushes.count; b++)
        if (brushes.at[b].shapes_interior || (with_clip && is_clip_block(&brushes.at[b])))
            BN_PUSH(scratch, blocks, brushes.at[b].block);
    for (int e = 0; e < level->map->n_entities; e++)
        if (bn_is_point_entity(&level->map->entities[e]))
            BN_PUSH(scratch, seeds, level->map->entities[e].origin);
    BnInteriorInput input = {blocks.at, blocks.count, level->map->carved,
                             seeds.at,  seeds.count,  work->cancel};
    return bn_interior_new(&input, &level->arena, scratch);
}

/* Clip brushes in the BSP tree would hide the faces that they cover, so they go in only if they
 * seal a level that leaks without them. */
static const BnInterior *best_interior(BnLevel *level, Brushes brushes, const BnLevelWork *work) {
    const BnInterior *interior = interior_of(level, brushes, false, work);
    if (bn_interior_is_sealed(interior)) return interior;
    const BnInterior *clipped = interior_of(level, brushes, true, work);
    return bn_interior_is_sealed(clipped) ? clipped : interior;
}

static void add_where_inside(BnLevel *level, BnDrawnSurface surface, BnArena *scratch) {
    BnFacets parts =
        bn_interior_clip(level->interior, surface.facet, surface.normal, true, scratch);
    for (int i = 0; i < parts.count; i++) {
        surface.facet = parts.at[i];
        surface.facet.corners = BN_COPY(&level->arena, parts.at[i].corners, parts.at[i].count);
        BN_PUSH(&level->arena, level->surfaces, surface);
    }
}

/* An air brush is seen from inside, so its faces are flipped. There is no wall where other air lies
 * beyond the face. */
static void add_air_face(BnLevel *level, BnDrawnSurface surface, BnArena *scratch) {
    BnFacets walls =
        bn_interior_clip(level->interior, surface.facet, surface.normal, false, scratch);
    surface.normal = bn_scale3(surface.normal, -1);
    for (int i = 0; i < walls.count; i++) {
        surface.facet = bn_facet_flipped(walls.at[i], scratch);
        add_where_inside(level, surface, scratch);
    }
}

static void add_brush(BnLevel *level, const Brush *brush, const BnTextures *textures,
                      BnArena *scratch) {
    bool is_liquid = brush->look >= BN_LOOK_WATER && brush->look <= BN_LOOK_LAVA;
    for (int f = 0; f < brush->block.hull.n_faces; f++) {
        const BnHullFace *face = &brush->block.hull.faces[f];
        BnArenaMark mark = bn_arena_mark(scratch);
        BnDrawnSurface surface = {bn_facet_of_face(face, scratch),
                                  brush->block.planes[face->plane].n, brush->look,
                                  brush->source->id};
        if (brush->shapes_interior &&
            bn_texture_contents_info(textures, brush->source->faces[face->plane].texture)
                    .contents == BN_CONTENTS_SKY)
            surface.look = BN_LOOK_SKY;
        if (brush->block.is_air && brush->shapes_interior)
            add_air_face(level, surface, scratch);
        else if (!is_liquid || surface.normal.z > 0.5) /* only a liquid's top is drawn */
            add_where_inside(level, surface, scratch);
        bn_arena_rewind(scratch, mark);
    }
}

static void add_whole_brush(BnLevel *level, const Brush *brush) {
    bool seen_from_within = brush->block.is_air && brush->shapes_interior;
    for (int f = 0; f < brush->block.hull.n_faces; f++) {
        const BnHullFace *face = &brush->block.hull.faces[f];
        BnDrawnSurface surface = {bn_facet_of_face(face, &level->arena),
                                  brush->block.planes[face->plane].n, brush->look,
                                  brush->source->id};
        if (seen_from_within) {
            surface.facet = bn_facet_flipped(surface.facet, &level->arena);
            surface.normal = bn_scale3(surface.normal, -1);
        }
        BN_PUSH(&level->arena, level->surfaces, surface);
    }
}

static void add_sheet(BnLevel *level, const Brush *brush, const BnSheet *sheet,
                      const BnLevelWork *work) {
    BnArenaMark mark = bn_arena_mark(work->scratch);
    BnDrawnSurfaces surfaces =
        bn_surfaces_of_sheet(sheet, work->only != NULL, work->only ? &level->arena : work->scratch);
    for (int i = 0; i < surfaces.count; i++) {
        BnDrawnSurface surface = surfaces.at[i];
        surface.look =
            brush->look == BN_LOOK_STRUCTURE && sheet->curved ? BN_LOOK_DETAIL : brush->look;
        surface.id = brush->source->id;
        if (work->only)
            BN_PUSH(&level->arena, level->surfaces, surface);
        else
            add_where_inside(level, surface, work->scratch);
    }
    bn_arena_rewind(work->scratch, mark);
}

void bn_level_add_brushes(BnLevel *level, const BnLevelWork *work) {
    Brushes brushes = valid_brushes(level->map, work);
    if (!work->only) level->interior = best_interior(level, brushes, work);
    for (int b = 0; b < brushes.count; b++) {
        bn_unwind_if_cancelled(work->cancel);
        const BnBrush *source = brushes.at[b].source;
        for (int s = 0; s < source->n_sheets; s++)
            add_sheet(level, &brushes.at[b], &source->sheets[s].sheet, work);
        if (source->n_sheets) continue;
        if (work->only)
            add_whole_brush(level, &brushes.at[b]);
        else
            add_brush(level, &brushes.at[b], work->textures, work->scratch);
    }
}
