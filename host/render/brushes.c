/* Gives each brush a style from its class and contents, builds the BSP tree of the level's
 * interior, and clips each face to the parts that border interior air. */
#include "host/render/brushes.h"

#include "host/render/sheets.h"
#include "map/game/bounds.h"
#include "map/game/flood.h"

typedef struct Brush {
    BnInteriorBrush solid;
    const BnBrush *source;
    const BnEntity *entity;
    BnSurfaceStyle style;
    BnKind kind;
    bool is_hidden;
    bool shapes_interior; /* it is air or seals air in, so it goes into the BSP tree */
} Brush;

typedef BN_LIST(Brush) Brushes;

static BnSurfaceStyle style_of(BnClass class, BnContents contents, bool carved) {
    if (class == BN_CLASS_ROOM) return carved ? BN_SURFACE_STRUCTURE : BN_SURFACE_VOLUME;
    if (class == BN_CLASS_NOTHING || contents >= BN_CONTENTS_NOTHING) return BN_SURFACE_VOLUME;
    if (contents == BN_CONTENTS_CLIP) return BN_SURFACE_CLIP;
    if (!bn_contents_are_liquid(contents)) {
        if (class == BN_CLASS_DOOR || class == BN_CLASS_LIFT) return BN_SURFACE_MOVER;
        if (class != BN_CLASS_WORLD && class != BN_CLASS_DETAIL) return BN_SURFACE_DETAIL;
    }
    switch (contents) {
    case BN_CONTENTS_SKY: return BN_SURFACE_SKY;
    case BN_CONTENTS_WATER: return BN_SURFACE_WATER;
    case BN_CONTENTS_SLIME: return BN_SURFACE_SLIME;
    case BN_CONTENTS_LAVA: return BN_SURFACE_LAVA;
    default: return class == BN_CLASS_WORLD ? BN_SURFACE_STRUCTURE : BN_SURFACE_DETAIL;
    }
}

/* A broken brush has no faces to draw, and is left out. */
static Brushes valid_brushes(const BnLevel *level, const BnLevelContext *context) {
    const BnMap *map = level->map;
    BnArena *scratch = context->scratch;
    Brushes brushes = {0};
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        if (!entity->n_brushes) continue;
        BnEntityContents made = bn_entity_contents(context->game, entity, context->textures);
        BnKind kind = bn_kind_of(context->game, level->rules, entity);
        for (int b = 0; b < entity->n_brushes && !entity->omitted; b++) {
            const BnBrush *source = &entity->brushes[b];
            if (source->omitted) continue;
            if (!bn_level_context_includes(context, source->id) &&
                !bn_level_context_includes(context, entity->id))
                continue;
            bn_unwind_if_cancelled(context->cancel);
            BnContentsInfo held =
                bn_contents_in_entity(&made, bn_brush_contents_info(source, context->textures));
            BnSurfaceStyle style = style_of(made.class, held.contents, map->carved);
            if (kind == BN_KIND_EXIT && style == BN_SURFACE_VOLUME) style = BN_SURFACE_MARKER;
            Brush brush = {{source->planes, .is_air = made.class == BN_CLASS_ROOM},
                           source,
                           entity,
                           style,
                           kind,
                           bn_level_context_hides(context, source->id) ||
                               bn_level_context_hides(context, entity->id),
                           .shapes_interior =
                               style <= BN_SURFACE_DETAIL || style == BN_SURFACE_SKY};
            if (source->n_sheets) brush.shapes_interior = false;
            if (source->n_sheets ||
                !bn_hull_build(source->planes, source->n_planes, scratch, &brush.solid.hull))
                BN_PUSH(scratch, brushes, brush);
        }
    }
    return brushes;
}

static bool is_clip_brush(const Brush *brush) {
    return brush->style == BN_SURFACE_CLIP && !brush->source->n_sheets;
}

typedef enum Sealers { WITH_CLIP = 1, WITH_HIDDEN = 2 } Sealers;

/* Hidden air stays, or walls would appear where it opens into other air. */
static bool is_in_tree(const Brush *brush, Sealers sealers) {
    if (brush->is_hidden && !brush->solid.is_air && !(sealers & WITH_HIDDEN)) return false;
    return brush->shapes_interior || (sealers & WITH_CLIP && is_clip_brush(brush));
}

static const BnInterior *interior_of(BnLevel *level, Brushes brushes, Sealers sealers,
                                     const BnLevelContext *context) {
    BnArena *scratch = context->scratch;
    BN_LIST(BnInteriorBrush) solids = {0};
    BN_LIST(BnVec3) seeds = {0};
    for (int b = 0; b < brushes.count; b++)
        if (is_in_tree(&brushes.at[b], sealers)) BN_PUSH(scratch, solids, brushes.at[b].solid);
    GArray *flooded = bn_game_flood_seeds(context->game, level->map, NULL, NULL);
    for (guint i = 0; i < flooded->len; i++)
        BN_PUSH(scratch, seeds, g_array_index(flooded, BnFloodSeed, i).at);
    g_array_unref(flooded); /* not by g_autoptr, which cancelling would jump over */
    BnInteriorInput input = {solids.at, solids.count, level->map->carved,
                             seeds.at,  seeds.count,  context->cancel};
    return bn_interior_new(&input, &level->arena, scratch);
}

/* Clip brushes and hidden ones in the BSP tree would hide the faces that they cover, so they go in
 * only if they seal a level that leaks without them. */
static const BnInterior *best_interior(BnLevel *level, Brushes brushes,
                                       const BnLevelContext *context) {
    const BnInterior *interior = interior_of(level, brushes, 0, context);
    if (bn_interior_is_sealed(interior)) return interior;
    Sealers most = context->hidden && context->hidden->len ? WITH_CLIP | WITH_HIDDEN : WITH_CLIP;
    for (Sealers sealers = WITH_CLIP; sealers <= most; sealers++) {
        const BnInterior *sealed = interior_of(level, brushes, sealers, context);
        if (bn_interior_is_sealed(sealed)) return sealed;
    }
    return interior;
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
    bool is_liquid = brush->style >= BN_SURFACE_WATER && brush->style <= BN_SURFACE_LAVA;
    for (int f = 0; f < brush->solid.hull.n_faces; f++) {
        const BnHullFace *face = &brush->solid.hull.faces[f];
        BnArenaMark mark = bn_arena_mark(scratch);
        BnDrawnSurface surface = {bn_facet_of_face(face, scratch),
                                  brush->solid.planes[face->plane].n, brush->style,
                                  brush->source->id, brush->kind};
        if (brush->shapes_interior &&
            bn_texture_contents_info(textures, brush->source->faces[face->plane].texture)
                    .contents == BN_CONTENTS_SKY)
            surface.style = BN_SURFACE_SKY;
        if (brush->solid.is_air && brush->shapes_interior)
            add_air_face(level, surface, scratch);
        else if (!is_liquid || surface.normal.z > 0.5) /* only a liquid's top is drawn */
            add_where_inside(level, surface, scratch);
        bn_arena_rewind(scratch, mark);
    }
}

static void add_whole_brush(BnLevel *level, const Brush *brush) {
    bool seen_from_within = brush->solid.is_air && brush->shapes_interior;
    for (int f = 0; f < brush->solid.hull.n_faces; f++) {
        const BnHullFace *face = &brush->solid.hull.faces[f];
        BnDrawnSurface surface = {bn_facet_of_face(face, &level->arena),
                                  brush->solid.planes[face->plane].n, brush->style,
                                  brush->source->id, brush->kind};
        if (seen_from_within) {
            surface.facet = bn_facet_flipped(surface.facet, &level->arena);
            surface.normal = bn_scale3(surface.normal, -1);
        }
        BN_PUSH(&level->arena, level->surfaces, surface);
    }
}

static void add_sheet(BnLevel *level, const Brush *brush, const BnSheet *sheet,
                      const BnLevelContext *context) {
    BnArenaMark mark = bn_arena_mark(context->scratch);
    BnDrawnSurfaces surfaces = bn_surfaces_of_sheet(
        sheet, context->subset != NULL, context->subset ? &level->arena : context->scratch);
    for (int i = 0; i < surfaces.count; i++) {
        BnDrawnSurface surface = surfaces.at[i];
        surface.style = brush->style == BN_SURFACE_STRUCTURE && sheet->curved ? BN_SURFACE_DETAIL
                                                                              : brush->style;
        surface.id = brush->source->id;
        if (context->subset)
            BN_PUSH(&level->arena, level->surfaces, surface);
        else
            add_where_inside(level, surface, context->scratch);
    }
    bn_arena_rewind(context->scratch, mark);
}

/* A door's top lies against its lintel, so it would not show from above if it were clipped. */
static void add_body(BnLevel *level, const Brush *brush, const BnLevelContext *context) {
    const BnBrush *source = brush->source;
    int first = level->surfaces.count;
    if (source->n_sheets)
        for (int s = 0; s < source->n_sheets; s++)
            add_sheet(level, brush, &source->sheets[s].sheet, context);
    else if (context->subset || brush->style == BN_SURFACE_MOVER ||
             brush->style == BN_SURFACE_MARKER)
        add_whole_brush(level, brush);
    else
        add_brush(level, brush, context->textures, context->scratch);
    bn_level_end_body(level, first, brush->kind);
}

void bn_level_add_brushes(BnLevel *level, const BnLevelContext *context) {
    Brushes brushes = valid_brushes(level, context);
    if (!context->subset) level->interior = best_interior(level, brushes, context);
    const BnEntity *marked = NULL;
    for (int b = 0; b < brushes.count; b++) {
        const Brush *brush = &brushes.at[b];
        bn_unwind_if_cancelled(context->cancel);
        if (brush->is_hidden) continue;
        add_body(level, brush, context);
        if (context->subset || !brush->kind || brush->entity == marked) continue;
        marked = brush->entity;
        BnBox box = bn_entity_bounds(marked, context->textures);
        if (!bn_box_is_empty(box))
            bn_level_add_marker(level, marked, brush->kind, box, (BnVec3){0, 0, 0});
    }
}
