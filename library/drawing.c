/* The calls that make lines and triangles for a game's debug view. */
#include "export/common/palette.h"
#include "library/blocker.h"
#include "library/world.h"
#include "navigator/ground/ground.h"

enum { FILL_ALPHA = 160, OPAQUE = 255 };

/* u. Of an arrow's head and of a blocker's cross. */
#define MARK_SIZE 6.0

typedef BN_LIST(BrushnavVertex) Vertices;

typedef struct Canvas {
    BrushnavDrawing drawing;
    Vertices triangles, lines;
    BnArena arena;
    /* What is drawn, until the drawing is finished: a route, or else these layers. */
    const BrushnavRoute *route;
    const BnWorldSnapshot *snapshot;
    const BnReadyAgent *agent;
    const BnGround *filled; /* the agent's clip variant, finished; NULL without the fill */
    unsigned layers;
} Canvas;

void brushnav_drawing_free(BrushnavDrawing *drawing) {
    if (drawing) bn_arena_free(&((Canvas *)drawing)->arena);
    g_free(drawing);
}

/* Sets `done` to false, and leaves the drawing empty, if memory ran out. */
static BrushnavDrawing *make_drawing(void (*draw)(void *canvas), Canvas subject, bool *done) {
    Canvas *canvas = g_memdup2(&subject, sizeof subject);
    *done = bn_arena_try(draw, canvas);
    if (*done)
        canvas->drawing =
            (BrushnavDrawing){canvas->triangles.at, canvas->lines.at,
                              (size_t)canvas->triangles.count / 3, (size_t)canvas->lines.count / 2};
    return &canvas->drawing;
}

static BrushnavVertex vertex_at(BnVec3 at, BnSwatch look, uint8_t alpha) {
    return (BrushnavVertex){(float)at.x, (float)at.y, (float)at.z, look.red,
                            look.green,  look.blue,   alpha};
}

static void add_line(Canvas *canvas, BnVec3 from, BnVec3 to, BnSwatch look) {
    if (bn_length3(bn_sub3(to, from)) < BN_TOL_FLUSH) return;
    BN_PUSH(&canvas->arena, canvas->lines, vertex_at(from, look, OPAQUE));
    BN_PUSH(&canvas->arena, canvas->lines, vertex_at(to, look, OPAQUE));
}

static void fill_part(const BnPatch *part, const BnVerdict *verdict, void *user) {
    Canvas *canvas = user;
    for (int i = 2; i < part->shape.count; i++) {
        const int corners[] = {0, i - 1, i};
        for (int k = 0; k < 3; k++)
            BN_PUSH(&canvas->arena, canvas->triangles,
                    vertex_at(bn_patch_point(part, corners[k]), bn_fill_swatch(bn_fill_of(verdict)),
                              FILL_ALPHA));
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

static void draw_leg(Canvas *canvas, const BnLink *link) {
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

static void draw_link(Canvas *canvas, const BnLink *link) {
    BnLink legs[2];
    for (int i = 0; i < bn_link_legs(link, legs); i++) draw_leg(canvas, &legs[i]);
}

static void draw_shape(Canvas *canvas, const BnFixtureShape *shape) {
    BnHull hull;
    bool is_valid =
        bn_hull_build(shape->planes, shape->n_planes, &canvas->arena, &hull) == BN_HULL_OK;
    for (int i = 0; is_valid && i < hull.n_faces; i++) {
        const BnHullFace *face = &hull.faces[i];
        for (int k = 0; k < face->n_points; k++)
            if (face->neighbours[k] > face->plane)
                add_line(canvas, face->points[k], face->points[(k + 1) % face->n_points],
                         BN_SWATCH_BLOCKED);
    }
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

static void draw_layers(void *context) {
    Canvas *canvas = context;
    unsigned layers = canvas->layers;
    const BnRouter *router = canvas->agent->router;
    const BnGround *variant = canvas->filled;
    for (size_t i = 0; variant && i < bn_ground_summary(variant)->n_patches; i++)
        bn_fill_patch(bn_ground_patch(variant, i), &canvas->agent->spec.profile, fill_part, canvas);
    for (int i = 0; layers & BRUSHNAV_DRAW_LANES && i < bn_router_n_polygons(router); i++)
        if (!bn_router_polygon(router, i)->is_closed)
            draw_polygon(canvas, bn_router_polygon(router, i));
    for (int i = 0; layers & BRUSHNAV_DRAW_LINKS && i < bn_router_n_links(router); i++)
        if (bn_router_link_is_open(router, i)) draw_link(canvas, bn_router_link(router, i));
    if (layers & BRUSHNAV_DRAW_DOORS) draw_doors(canvas, canvas->snapshot);
}

static const BnGround *ground_to_fill(BrushnavWorld *world, BnWorldSnapshot *snapshot,
                                      const BnReadyAgent *agent, BrushnavError *error) {
    g_autoptr(GError) cause = NULL;
    BnLazyPatches *patches = bn_world_patches(world, snapshot, &cause);
    const BnGround *ground = patches ? bn_lazy_patches_finish(patches, &cause) : NULL;
    if (ground) return bn_ground_for(ground, agent->spec.profile.passes_clip);
    bn_api_propagate_error(error, cause);
    return NULL;
}

BrushnavDrawing *brushnav_draw(BrushnavWorld *world, BrushnavAgent agent, unsigned layers,
                               BrushnavError *error) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    const BnReadyAgent *ready = bn_snapshot_agent(snapshot, agent, error);
    if (!ready) return NULL;
    Canvas subject = {.snapshot = snapshot, .agent = ready, .layers = layers};
    if (layers & BRUSHNAV_DRAW_FILL) {
        subject.filled = ground_to_fill(world, snapshot, ready, error);
        if (!subject.filled) return NULL;
    }
    bool done;
    BrushnavDrawing *drawing = make_drawing(draw_layers, subject, &done);
    if (done) return drawing;
    brushnav_drawing_free(drawing);
    bn_api_fail(error, BRUSHNAV_ERROR_MEMORY, "out of memory");
    return NULL;
}

static void draw_cross(Canvas *canvas, BnVec3 at) {
    static const BnVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++)
        add_line(canvas, bn_along3(at, axes[i], -MARK_SIZE), bn_along3(at, axes[i], MARK_SIZE),
                 BN_SWATCH_BLOCKED);
}

static void draw_route(void *context) {
    Canvas *canvas = context;
    const BrushnavRoute *route = canvas->route;
    if (!route) return;
    for (int i = 0; i + 1 < route->n_points; i++) {
        const BrushnavWaypoint *point = brushnav_route_point(route, i);
        BnVec3 from = bn_vec_in(point->at), to = bn_vec_in(brushnav_route_point(route, i + 1)->at);
        if (point->link)
            draw_link(canvas,
                      &(BnLink){(BnLinkKind)(point->link - 1), from, to, .crest = point->crest});
        else
            add_line(canvas, from, to,
                     bn_gait_swatch(bn_gait((BnWater)point->water, point->crouched)));
    }
    if (route->blocker) draw_cross(canvas, bn_vec_in(route->blocker->at));
}

BrushnavDrawing *brushnav_draw_route(const BrushnavRoute *route) {
    return make_drawing(draw_route, (Canvas){.route = route}, &(bool){false});
}
