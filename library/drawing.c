/* The calls that make lines and triangles for a game's debug view. */
#include "export/common/palette.h"
#include "library/blocker.h"
#include "library/world.h"
#include "navigator/ground/ground.h"

enum { FILL_ALPHA = 160, OPAQUE = 255 };

/* u. Of an arrow's head and of a blocker's cross. */
#define MARK_SIZE 6.0

typedef struct Canvas {
    BrushnavDrawing drawing;
    GArray *triangles, *lines; /* BrushnavVertex */
} Canvas;

static Canvas *canvas_new(void) {
    Canvas *canvas = g_new0(Canvas, 1);
    canvas->triangles = g_array_new(FALSE, FALSE, sizeof(BrushnavVertex));
    canvas->lines = g_array_new(FALSE, FALSE, sizeof(BrushnavVertex));
    return canvas;
}

static BrushnavDrawing *finish(Canvas *canvas) {
    canvas->drawing =
        (BrushnavDrawing){(void *)canvas->triangles->data, (void *)canvas->lines->data,
                          canvas->triangles->len / 3, canvas->lines->len / 2};
    return &canvas->drawing;
}

void brushnav_drawing_free(BrushnavDrawing *drawing) {
    if (!drawing) return;
    g_array_unref(((Canvas *)drawing)->triangles);
    g_array_unref(((Canvas *)drawing)->lines);
    g_free(drawing);
}

static void add_vertex(GArray *vertices, BnVec3 at, BnSwatch look, uint8_t alpha) {
    BrushnavVertex vertex = {(float)at.x, (float)at.y, (float)at.z, look.red,
                             look.green,  look.blue,   alpha};
    g_array_append_val(vertices, vertex);
}

static void add_line(Canvas *canvas, BnVec3 from, BnVec3 to, BnSwatch look) {
    if (bn_length3(bn_sub3(to, from)) < BN_TOL_FLUSH) return;
    add_vertex(canvas->lines, from, look, OPAQUE);
    add_vertex(canvas->lines, to, look, OPAQUE);
}

static void fill_part(const BnPatch *part, const BnVerdict *verdict, void *user) {
    Canvas *canvas = user;
    for (int i = 2; i < part->shape.count; i++) {
        const int corners[] = {0, i - 1, i};
        for (int k = 0; k < 3; k++)
            add_vertex(canvas->triangles, bn_patch_point(part, corners[k]),
                       bn_fill_swatch(bn_fill_of(verdict)), FILL_ALPHA);
    }
}

static void draw_polygon(Canvas *canvas, const BnNavPolygon *polygon) {
    for (int i = 0; i < polygon->shape.count; i++) {
        BnSegment edge = bn_polygon_edge(polygon->shape, i);
        add_line(canvas, bn_with_z(edge.a, bn_field_at(polygon->height, edge.a)),
                 bn_with_z(edge.b, bn_field_at(polygon->height, edge.b)),
                 bn_gait_swatch(bn_gait(polygon->water, polygon->crouched)));
    }
}

static void draw_link(Canvas *canvas, const BnLink *link) {
    BnSwatch look = bn_link_swatch(link->kind);
    bool is_straight = link->kind == BN_LINK_TELEPORT || link->kind == BN_LINK_CUSTOM;
    BnVec3 corners[4] = {link->from, link->from, link->from, link->to};
    if (!is_straight) bn_link_corners(link->from, link->to, link->crest, corners);
    for (int i = 0; i < 3; i++) add_line(canvas, corners[i], corners[i + 1], look);
    BnVec2 back = bn_xy(bn_sub3(link->from, link->to));
    back = bn_length2(back) > BN_TOL_FLUSH ? bn_unit2(back) : (BnVec2){1, 0};
    for (int side = -1; side <= 1; side += 2) {
        BnVec2 barb = bn_along2(back, bn_left2(back), side * 0.5);
        add_line(canvas, link->to, bn_along3(link->to, bn_with_z(barb, 0), MARK_SIZE), look);
    }
}

static void draw_shape(Canvas *canvas, const BnFixtureShape *shape) {
    BnArena arena = {0};
    BnHull hull;
    bool is_valid = bn_hull_build(shape->planes, shape->n_planes, &arena, &hull) == BN_HULL_OK;
    for (int i = 0; is_valid && i < hull.n_faces; i++) {
        const BnHullFace *face = &hull.faces[i];
        for (int k = 0; k < face->n_points; k++)
            if (face->neighbours[k] > face->plane)
                add_line(canvas, face->points[k], face->points[(k + 1) % face->n_points],
                         BN_SWATCH_BLOCKED);
    }
    bn_arena_free(&arena);
}

static void draw_doors(Canvas *canvas, const BnWorldSnapshot *snapshot) {
    for (int i = 0; i < bn_ground_n_fixtures(snapshot->plain); i++) {
        const BnFixture *door = bn_ground_fixture(snapshot->plain, i);
        if (door->kind != BN_FIXTURE_DOOR || !bn_switch_of(snapshot->switches, door->id).is_closed)
            continue;
        for (int k = 0; k < door->n_shapes; k++)
            if (!door->shapes[k].is_away) draw_shape(canvas, &door->shapes[k]);
    }
}

BrushnavDrawing *brushnav_draw(BrushnavWorld *world, BrushnavAgent agent, unsigned layers,
                               BrushnavError *error) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    const BnReadyAgent *ready = bn_snapshot_agent(snapshot, agent, error);
    if (!ready) return NULL;
    const BnRouter *router = ready->router;
    const BnGround *variant = bn_router_ground(router);
    Canvas *canvas = canvas_new();
    for (size_t i = 0; layers & BRUSHNAV_DRAW_FILL && i < bn_ground_summary(variant)->n_patches;
         i++)
        bn_fill_patch(bn_ground_patch(variant, i), &ready->spec.profile, fill_part, canvas);
    for (int i = 0; layers & BRUSHNAV_DRAW_LANES && i < bn_router_n_polygons(router); i++)
        draw_polygon(canvas, bn_router_polygon(router, i));
    for (int i = 0; layers & BRUSHNAV_DRAW_LINKS && i < bn_router_n_links(router); i++)
        draw_link(canvas, bn_router_link(router, i));
    if (layers & BRUSHNAV_DRAW_DOORS) draw_doors(canvas, snapshot);
    return finish(canvas);
}

static void draw_cross(Canvas *canvas, BnVec3 at) {
    static const BnVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++)
        add_line(canvas, bn_along3(at, axes[i], -MARK_SIZE), bn_along3(at, axes[i], MARK_SIZE),
                 BN_SWATCH_BLOCKED);
}

BrushnavDrawing *brushnav_draw_route(const BrushnavRoute *route) {
    Canvas *canvas = canvas_new();
    if (!route) return finish(canvas);
    for (int i = 0; i + 1 < route->n_points; i++) {
        const BrushnavWaypoint *point = brushnav_route_point(route, i);
        BnVec3 from = bn_vec_in(point->at), to = bn_vec_in(brushnav_route_point(route, i + 1)->at);
        if (point->link)
            draw_link(canvas, &(BnLink){(BnLinkKind)(point->link - 1), from, to, point->crest, 0});
        else
            add_line(canvas, from, to,
                     bn_gait_swatch(bn_gait((BnWater)point->water, point->crouched)));
    }
    if (route->blocker) draw_cross(canvas, bn_vec_in(route->blocker->at));
    return finish(canvas);
}
