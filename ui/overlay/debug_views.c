#include "ui/overlay/debug_views.h"

#include "navigator/parts.h"
#include "navigator/scene.h"

#define BORDER_WIDTH 2.0 /* pixels */

enum { SOLID, OBSTACLE, PLATFORM, CLIP, ROOM, LIQUID, BOUNDS };

static const BnSwatch INPUT_LOOKS[] = {
    [SOLID] = {"Solid", 0x00, 0x9e, 0x73},       [OBSTACLE] = {"Obstacle", 0xd5, 0x5e, 0x00},
    [PLATFORM] = {"Platform", 0xf0, 0xe4, 0x42}, [CLIP] = {"Clip", 0xcc, 0x79, 0xa7},
    [ROOM] = {"Room", 0x56, 0xb4, 0xe9},         [LIQUID] = {"Liquid", 0x00, 0x72, 0xb2},
    [BOUNDS] = {"Bounds", 255, 255, 255}};

static const BnSwatch BORDER_LOOK = {NULL, 255, 255, 255};

static const struct {
    int least;
    const char *label;
} HEATS[BN_N_SHADES] = {{0, "Never"},   {1, "Once"},      {2, "2 or 3"},     {4, "4 to 7"},
                        {8, "8 to 15"}, {16, "16 to 31"}, {32, "32 or more"}};

BnSwatch bn_inside_swatch(BnInside inside, int index) {
    if (inside == BN_INSIDE_INPUT && index <= BOUNDS) return INPUT_LOOKS[index];
    if (inside == BN_INSIDE_REBUILDS && index < BN_N_SHADES)
        return bn_scale_swatch(index, HEATS[index].label);
    return (BnSwatch){0};
}

/* ---- The input ---- */

static int look_of(const BnElement *element) {
    if (element->kind == BN_ELEMENT_ROOM) return ROOM;
    if (element->kind == BN_ELEMENT_LIQUID) return LIQUID;
    if (element->kind == BN_ELEMENT_PLATFORM) return PLATFORM;
    if (element->clip) return CLIP;
    return element->source == BN_SOURCE_NONE ? OBSTACLE : SOLID;
}

/* Rooms and solids make up the level, which their outer faces would hide. */
static BnInk ink_of(int index) {
    BnSwatch look = INPUT_LOOKS[index];
    return (BnInk){
        .face.colour = {look.red, look.green, look.blue, index == ROOM || index == SOLID ? 0 : 96},
        .edge.colour = {look.red, look.green, look.blue, index == BOUNDS ? 90 : 255}};
}

static BnVec3 corner_of(BnBox box, int index) {
    return (BnVec3){index & 1 ? box.high.x : box.low.x, index & 2 ? box.high.y : box.low.y,
                    index & 4 ? box.high.z : box.low.z};
}

static void sketch_bounds(BnSketch *sketch, BnBox box) {
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                bn_sketch_line(sketch, ink_of(BOUNDS), corner_of(box, corner),
                               corner_of(box, corner | axis));
}

static void sketch_input(BnSketch *sketch, const BnScene *scene) {
    BnArena arena = {0};
    BnSceneContents contents = bn_scene_contents(scene);
    for (int i = 0; i < contents.n_elements; i++) {
        const BnElement *element = &contents.elements[i].element;
        BnHull hull;
        bn_arena_reset(&arena);
        if (bn_hull_build(element->planes, element->n_planes, &arena, &hull)) continue;
        sketch_bounds(sketch, hull.bounds);
        for (const BnHullFace *face = hull.faces; face < hull.faces + hull.n_faces; face++)
            bn_sketch_face(sketch, ink_of(look_of(element)), face->points, face->n_points);
    }
    bn_arena_free(&arena);
}

/* ---- Tiles ---- */

static bool both_at(double a, double b, double border) {
    return fabs(a - border) < BN_TOL_LIMIT && fabs(b - border) < BN_TOL_LIMIT;
}

static bool runs_along(BnRect tile, BnVec3 a, BnVec3 b) {
    return both_at(a.x, b.x, tile.low.x) || both_at(a.x, b.x, tile.high.x) ||
           both_at(a.y, b.y, tile.low.y) || both_at(a.y, b.y, tile.high.y);
}

/* A tile has no height, so its border is drawn on each floor that it crosses. */
static void sketch_border(BnSketch *sketch, BnRect tile, const BnPatch *patch) {
    for (int i = 0; i < patch->shape.count; i++) {
        BnVec3 a = bn_patch_point(patch, i),
               b = bn_patch_point(patch, (i + 1) % patch->shape.count);
        if (runs_along(tile, a, b))
            bn_sketch_stroke(sketch, BORDER_LOOK, BN_STROKE_SOLID, BORDER_WIDTH, a, b);
    }
}

static gint64 key_of(BnRect tile) {
    return (gint64)tile.low.x * ((gint64)1 << 32) + (gint64)tile.low.y;
}

/* For each tile, the most builds of any of its parts. */
static GHashTable *count_builds(const BnTileParts *parts) {
    GHashTable *builds = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (const BnTilePart *part = parts->at; part < parts->at + parts->count; part++) {
        gint64 key = key_of(part->tile);
        if (part->n_builds > GPOINTER_TO_INT(g_hash_table_lookup(builds, &key)))
            g_hash_table_insert(builds, g_memdup2(&key, sizeof key),
                                GINT_TO_POINTER(part->n_builds));
    }
    return builds;
}

static BnInk heat_of(GHashTable *builds, BnRect tile) {
    gint64 key = key_of(tile);
    int n_rebuilds = GPOINTER_TO_INT(g_hash_table_lookup(builds, &key)) - 1, shade = 0;
    while (shade + 1 < BN_N_SHADES && n_rebuilds >= HEATS[shade + 1].least) shade++;
    return bn_ink_of(bn_inside_swatch(BN_INSIDE_REBUILDS, shade), BN_MARKING_NONE);
}

static void sketch_tiles(BnSketch *sketch, const BnTileParts *parts, bool with_heat) {
    g_autoptr(GHashTable) builds = count_builds(parts);
    for (const BnTilePart *part = parts->at; part < parts->at + parts->count; part++) {
        BnInk heat = heat_of(builds, part->tile);
        for (int i = 0; i < part->n_patches; i++) {
            if (with_heat) bn_sketch_patch(sketch, heat, &part->patches[i]);
            sketch_border(sketch, part->tile, &part->patches[i]);
        }
    }
}

void bn_sketch_inside(BnSketch *sketch, BnInside inside, const BnBuild *build,
                      unsigned passes_clip) {
    if (inside == BN_INSIDE_INPUT) sketch_input(sketch, build->scene);
    if (inside != BN_INSIDE_TILES && inside != BN_INSIDE_REBUILDS) return;
    g_autoptr(BnTileParts) parts = bn_ground_parts(build->ground, passes_clip);
    sketch_tiles(sketch, parts, inside == BN_INSIDE_REBUILDS);
}
