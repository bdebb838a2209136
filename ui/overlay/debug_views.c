/* Draws the scene's elements as convex hulls, tile borders along the patch edges that lie on them,
 * and a heat map of rebuilds. */
#include "ui/overlay/debug_views.h"

#include "navigator/ground/tile_parts.h"
#include "navigator/scene.h"

#define BORDER_WIDTH 2.0 /* pixels */

enum { SOLID, OBSTACLE, PLATFORM, CLIP, ROOM, LIQUID, BOUNDS };

static const BnSwatch INPUT_SWATCHES[] = {
    [SOLID] = {"Solid", 0x00, 0x9e, 0x73},       [OBSTACLE] = {"Obstacle", 0xd5, 0x5e, 0x00},
    [PLATFORM] = {"Platform", 0xf0, 0xe4, 0x42}, [CLIP] = {"Clip", 0xcc, 0x79, 0xa7},
    [ROOM] = {"Room", 0x56, 0xb4, 0xe9},         [LIQUID] = {"Liquid", 0x00, 0x72, 0xb2},
    [BOUNDS] = {"Bounds", 255, 255, 255}};

static const BnSwatch BORDER_SWATCH = {NULL, 255, 255, 255};

static const struct {
    int min_rebuilds;
    const char *label;
} REBUILD_BANDS[BN_N_SHADES] = {{0, "Never"},   {1, "Once"},      {2, "2 or 3"},     {4, "4 to 7"},
                                {8, "8 to 15"}, {16, "16 to 31"}, {32, "32 or more"}};

BnSwatch bn_debug_view_swatch(BnDebugView debug_view, int index) {
    if (debug_view == BN_DEBUG_VIEW_INPUT && index <= BOUNDS) return INPUT_SWATCHES[index];
    if (debug_view == BN_DEBUG_VIEW_REBUILDS && index < BN_N_SHADES)
        return bn_scale_swatch(index, REBUILD_BANDS[index].label);
    return (BnSwatch){0};
}

/* ---- The input ---- */

static int category_of(const BnElement *element) {
    if (element->kind == BN_ELEMENT_ROOM) return ROOM;
    if (element->kind == BN_ELEMENT_LIQUID) return LIQUID;
    if (element->kind == BN_ELEMENT_PLATFORM) return PLATFORM;
    if (element->clip) return CLIP;
    return element->source == BN_SOURCE_NONE ? OBSTACLE : SOLID;
}

/* Rooms and solids are drawn as wireframes, since their outer faces would hide the level. */
static BnDrawStyle style_of(int index) {
    BnSwatch swatch = INPUT_SWATCHES[index];
    return (BnDrawStyle){
        .face.colour = {swatch.red, swatch.green, swatch.blue,
                        index == ROOM || index == SOLID ? 0 : 96},
        .edge.colour = {swatch.red, swatch.green, swatch.blue, index == BOUNDS ? 90 : 255}};
}

static BnVec3 corner_of(BnBox box, int index) {
    return (BnVec3){index & 1 ? box.high.x : box.low.x, index & 2 ? box.high.y : box.low.y,
                    index & 4 ? box.high.z : box.low.z};
}

static void draw_bounds(BnDrawList *draw_list, BnBox box) {
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                bn_draw_line(draw_list, style_of(BOUNDS), corner_of(box, corner),
                             corner_of(box, corner | axis));
}

static void draw_input(BnDrawList *draw_list, const BnScene *scene) {
    BnArena arena = {0};
    BnSceneContents contents = bn_scene_contents(scene);
    for (int i = 0; i < contents.n_elements; i++) {
        const BnElement *element = &contents.elements[i].element;
        BnHull hull;
        bn_arena_reset(&arena);
        if (bn_hull_build(element->planes, element->n_planes, &arena, &hull)) continue;
        draw_bounds(draw_list, hull.bounds);
        for (const BnHullFace *face = hull.faces; face < hull.faces + hull.n_faces; face++)
            bn_draw_face(draw_list, style_of(category_of(element)), face->points, face->n_points);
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
static void draw_border(BnDrawList *draw_list, BnRect tile, const BnPatch *patch) {
    for (int i = 0; i < patch->shape.count; i++) {
        BnVec3 a = bn_patch_point(patch, i),
               b = bn_patch_point(patch, (i + 1) % patch->shape.count);
        if (runs_along(tile, a, b))
            bn_draw_stroke(draw_list, BORDER_SWATCH, BN_STROKE_SOLID, BORDER_WIDTH, a, b);
    }
}

static gint64 key_of(BnRect tile) {
    return (gint64)tile.low.x * ((gint64)1 << 32) + (gint64)tile.low.y;
}

/* Maps each tile to the highest build count among its blocks. */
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

static BnDrawStyle heat_map_style(GHashTable *builds, BnRect tile) {
    gint64 key = key_of(tile);
    int n_rebuilds = GPOINTER_TO_INT(g_hash_table_lookup(builds, &key)) - 1, shade = 0;
    while (shade + 1 < BN_N_SHADES && n_rebuilds >= REBUILD_BANDS[shade + 1].min_rebuilds) shade++;
    return bn_solid_style(bn_debug_view_swatch(BN_DEBUG_VIEW_REBUILDS, shade), BN_MARKING_NONE);
}

static void draw_tiles(BnDrawList *draw_list, const BnTileParts *parts, bool with_heat) {
    g_autoptr(GHashTable) builds = count_builds(parts);
    for (const BnTilePart *part = parts->at; part < parts->at + parts->count; part++) {
        BnDrawStyle heat = heat_map_style(builds, part->tile);
        for (int i = 0; i < part->n_patches; i++) {
            if (with_heat) bn_draw_patch(draw_list, heat, &part->patches[i]);
            draw_border(draw_list, part->tile, &part->patches[i]);
        }
    }
}

void bn_draw_debug_view(BnDrawList *draw_list, BnDebugView debug_view, const BnBuild *build,
                        unsigned passes_clip) {
    if (debug_view == BN_DEBUG_VIEW_INPUT) draw_input(draw_list, build->scene);
    if (debug_view != BN_DEBUG_VIEW_TILES && debug_view != BN_DEBUG_VIEW_REBUILDS) return;
    g_autoptr(BnTileParts) parts = bn_ground_parts(build->ground, passes_clip);
    draw_tiles(draw_list, parts, debug_view == BN_DEBUG_VIEW_REBUILDS);
}
