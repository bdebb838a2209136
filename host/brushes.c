#include "host/brushes.h"

#include "host/figures.h"

typedef struct Brush {
    BnInteriorBlock block;
    const BnBrush *source;
    const BnEntity *entity;
    BnLook look;
    bool shapes_interior; /* it is the air, or encloses it */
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
static Brushes sound_brushes(const BnMap *map, const BnGame *game, const BnContents *textures,
                             BnArena *scratch) {
    Brushes brushes = {0};
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        BnClass class = bn_game_class(game, entity);
        for (int b = 0; b < entity->n_brushes && !entity->omitted; b++) {
            const BnBrush *source = &entity->brushes[b];
            BnLook look = look_of(class, bn_brush_contents(source, textures), map->carved);
            Brush brush = {{source->planes, .is_air = class == BN_CLASS_ROOM},
                           source,
                           entity,
                           look,
                           .shapes_interior = look <= BN_LOOK_DETAIL || look == BN_LOOK_SKY};
            if (!bn_hull_build(source->planes, source->n_planes, scratch, &brush.block.hull))
                BN_PUSH(scratch, brushes, brush);
        }
    }
    return brushes;
}

static const BnInterior *interior_of(BnLevel *level, Brushes brushes, bool with_clip,
                                     BnArena *scratch) {
    BN_LIST(BnInteriorBlock) blocks = {0};
    BN_LIST(BnVec3) seeds = {0};
    for (int b = 0; b < brushes.count; b++)
        if (brushes.at[b].shapes_interior || (with_clip && brushes.at[b].look == BN_LOOK_CLIP))
            BN_PUSH(scratch, blocks, brushes.at[b].block);
    for (int e = 0; e < level->map->n_entities; e++)
        if (bn_entity_is_figure(&level->map->entities[e]))
            BN_PUSH(scratch, seeds, level->map->entities[e].origin);
    BnInteriorInput input = {blocks.at, blocks.count, level->map->carved, seeds.at, seeds.count};
    return bn_interior_new(&input, &level->arena, scratch);
}

/* Clip hides what it covers, so it counts only where the level leaks without it. */
static const BnInterior *best_interior(BnLevel *level, Brushes brushes, BnArena *scratch) {
    const BnInterior *interior = interior_of(level, brushes, false, scratch);
    if (bn_interior_is_sealed(interior)) return interior;
    const BnInterior *clipped = interior_of(level, brushes, true, scratch);
    return bn_interior_is_sealed(clipped) ? clipped : interior;
}

static void add_where_inside(BnLevel *level, BnSurface surface, BnArena *scratch) {
    BnFacets parts =
        bn_interior_clip(level->interior, surface.facet, surface.normal, true, scratch);
    for (int i = 0; i < parts.count; i++) {
        surface.facet = parts.at[i];
        surface.facet.corners = BN_COPY(&level->arena, parts.at[i].corners, parts.at[i].count);
        BN_PUSH(&level->arena, level->surfaces, surface);
    }
}

/* An air brush is seen from within, and has no wall where other air lies beyond it. */
static void add_air_face(BnLevel *level, BnSurface surface, BnArena *scratch) {
    BnFacets walls =
        bn_interior_clip(level->interior, surface.facet, surface.normal, false, scratch);
    surface.normal = bn_scale3(surface.normal, -1);
    for (int i = 0; i < walls.count; i++) {
        surface.facet = bn_facet_flipped(walls.at[i], scratch);
        add_where_inside(level, surface, scratch);
    }
}

static void add_brush(BnLevel *level, const Brush *brush, const BnContents *textures,
                      BnArena *scratch) {
    bool is_liquid = brush->look >= BN_LOOK_WATER && brush->look <= BN_LOOK_LAVA;
    for (int f = 0; f < brush->block.hull.n_faces; f++) {
        const BnHullFace *face = &brush->block.hull.faces[f];
        BnArenaMark mark = bn_arena_mark(scratch);
        BnSurface surface = {bn_facet_of_face(face, scratch), brush->block.planes[face->plane].n,
                             brush->look, brush->entity};
        if (brush->shapes_interior &&
            textures[brush->source->faces[face->plane].texture] == BN_CONTENTS_SKY)
            surface.look = BN_LOOK_SKY;
        if (brush->block.is_air && brush->shapes_interior)
            add_air_face(level, surface, scratch);
        else if (!is_liquid || surface.normal.z > 0.5) /* sides would be walls within a pool */
            add_where_inside(level, surface, scratch);
        bn_arena_rewind(scratch, mark);
    }
}

void bn_level_add_brushes(BnLevel *level, const BnGame *game, BnArena *scratch) {
    g_autofree BnContents *textures = bn_game_textures(game, level->map);
    Brushes brushes = sound_brushes(level->map, game, textures, scratch);
    level->interior = best_interior(level, brushes, scratch);
    for (int b = 0; b < brushes.count; b++) add_brush(level, &brushes.at[b], textures, scratch);
}
