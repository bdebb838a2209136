/* Builds convex volumes from a scene's planes, and finds their heights over a point or a
 * footprint. */
#include "tests/route/solids.h"

#include "geom/hull.h"
#include "navigator/scene.h"

static void volume_clear(void *data) {
    Volume *volume = data;
    g_free((void *)volume->element.planes);
    g_free(volume->edges);
}

static GArray *volumes_new(void) {
    GArray *volumes = g_array_new(FALSE, FALSE, sizeof(Volume));
    g_array_set_clear_func(volumes, volume_clear);
    return volumes;
}

static Volume volume_of_hull(const BnHull *hull, BnElement element, uint64_t tag) {
    BnPlane *planes = g_new(BnPlane, hull->n_faces);
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (int i = 0; i < hull->n_faces; i++) {
        const BnHullFace *face = &hull->faces[i];
        planes[i] = element.planes[face->plane];
        for (int k = 0; k < face->n_points; k++) {
            Edge edge = {face->points[k], face->points[(k + 1) % face->n_points]};
            if (face->neighbours[k] > face->plane) g_array_append_val(edges, edge);
        }
    }
    element.planes = planes;
    element.n_planes = hull->n_faces;
    int n_edges = (int)edges->len;
    return (Volume){element, tag, hull->bounds, (void *)g_array_free(edges, FALSE), n_edges};
}

static void add_if_sound(GArray *volumes, BnElement element, uint64_t tag) {
    BnArena arena = {0};
    BnHull hull;
    if (bn_hull_build(element.planes, element.n_planes, &arena, &hull) == BN_HULL_OK) {
        Volume volume = volume_of_hull(&hull, element, tag);
        g_array_append_val(volumes, volume);
    }
    bn_arena_free(&arena);
}

static void add_rock(GArray *rock, const BnPlane *planes, int n_planes) {
    BnElement element = {BN_ELEMENT_SOLID, n_planes, planes, .source = BN_SOURCE_ROOM};
    add_if_sound(rock, element, ROCK_TAG);
}

/* One piece for each face of the room: outside that face, and inside the earlier ones. */
static void add_rock_outside(GArray *rock, const BnElement *piece, const BnElement *room) {
    BnPlane *planes = g_new(BnPlane, piece->n_planes + room->n_planes);
    memcpy(planes, piece->planes, sizeof *planes * (size_t)piece->n_planes);
    for (int i = 0, last = piece->n_planes; i < room->n_planes; i++, last++) {
        planes[last] = (BnPlane){bn_scale3(room->planes[i].n, -1), -room->planes[i].d};
        add_rock(rock, planes, last + 1);
        planes[last] = room->planes[i];
    }
    g_free(planes);
}

static GArray *block_around(const GArray *volumes) {
    const BnVec3 margin = {256, 256, 256};
    BnBox all = BN_BOX_EMPTY;
    for (guint i = 0; i < volumes->len; i++)
        all = bn_box_union(all, g_array_index(volumes, Volume, i).bounds);
    BnPlane planes[6];
    bn_box_planes((BnBox){bn_sub3(all.low, margin), bn_add3(all.high, margin)}, planes);
    GArray *block = volumes_new();
    add_rock(block, planes, 6);
    return block;
}

static void carve_rock(GArray *volumes) {
    GArray *rock = block_around(volumes);
    for (guint i = 0; i < volumes->len; i++) {
        const BnElement *room = &g_array_index(volumes, Volume, i).element;
        if (room->kind != BN_ELEMENT_ROOM) continue;
        GArray *rest = volumes_new();
        for (guint k = 0; k < rock->len; k++)
            add_rock_outside(rest, &g_array_index(rock, Volume, k).element, room);
        g_array_unref(rock);
        rock = rest;
    }
    g_array_append_vals(volumes, rock->data, rock->len);
    g_free(g_array_free(rock, FALSE));
}

GArray *volumes_of(const BnScene *scene) {
    GArray *volumes = volumes_new();
    BnSceneContents contents = bn_scene_contents(scene);
    for (int i = 0; i < contents.n_elements; i++) {
        const BnSceneElement *entry = &contents.elements[i];
        add_if_sound(volumes, entry->element, entry->tag);
    }
    if (contents.kind == BN_SCENE_CARVED) carve_rock(volumes);
    return volumes;
}

GPtrArray *volumes_near(const GArray *volumes, BnRect area) {
    GPtrArray *near = g_ptr_array_new();
    for (guint i = 0; i < volumes->len; i++) {
        Volume *volume = &g_array_index(volumes, Volume, i);
        if (bn_rects_meet(bn_box_rect(volume->bounds), area)) g_ptr_array_add(near, volume);
    }
    return near;
}

static bool is_upright(BnPlane plane) {
    return fabs(plane.n.z) < 1e-6;
}

LineHit volume_line_hit(const Volume *volume, BnVec2 at) {
    LineHit line_hit = {-INFINITY, INFINITY, {0, 0, 1}};
    for (int i = 0; i < volume->element.n_planes; i++) {
        BnPlane plane = volume->element.planes[i];
        double room = plane.d - bn_dot2(bn_xy(plane.n), at);
        if (is_upright(plane)) {
            if (room < plane.n.z * volume->bounds.low.z - 1e-4)
                return (LineHit){INFINITY, -INFINITY, {0, 0, 1}};
        } else if (plane.n.z < 0) {
            line_hit.low = bn_max(line_hit.low, room / plane.n.z);
        } else if (room / plane.n.z < line_hit.high) {
            line_hit.high = room / plane.n.z;
            line_hit.top_normal = plane.n;
        }
    }
    return line_hit;
}

/* The fractions of a segment that lie within a footprint at the origin. */
typedef struct Fractions {
    double first, last;
} Fractions;

static const Fractions no_fractions = {1, 0};

static Fractions within_slab(Fractions fractions, double start, double way, double radius) {
    if (fabs(way) < 1e-9) return fabs(start) <= radius ? fractions : no_fractions;
    double a = (-radius - start) / way, b = (radius - start) / way;
    return (Fractions){bn_max(fractions.first, bn_min(a, b)), bn_min(fractions.last, bn_max(a, b))};
}

static Fractions within_footprint(BnVec2 start, BnVec2 way, Footprint footprint) {
    const Fractions all = {0, 1};
    double radius = footprint.radius;
    if (footprint.shape == BN_SHAPE_BOX)
        return within_slab(within_slab(all, start.x, way.x, radius), start.y, way.y, radius);
    double length = bn_length2(way);
    if (length < 1e-9) return bn_length2(start) <= radius ? all : no_fractions;
    double aside = bn_cross2(way, start) / length;
    if (fabs(aside) > radius) return no_fractions;
    return within_slab(all, bn_dot2(way, start) / length, length,
                       sqrt(radius * radius - aside * aside));
}

static void take_point(Span *span, const Volume *volume, BnVec3 point) {
    span->low = bn_min(span->low, point.z);
    span->high = bn_max(span->high, point.z);
    span->lowest_top =
        bn_min(span->lowest_top, bn_max(point.z, volume_line_hit(volume, bn_xy(point)).high));
}

static void take_line(Span *span, const Volume *volume, BnVec2 at) {
    LineHit line_hit = volume_line_hit(volume, at);
    if (line_hit.low > line_hit.high) return;
    *span = (Span){bn_min(span->low, line_hit.low), bn_max(span->high, line_hit.high),
                   bn_min(span->lowest_top, line_hit.high)};
}

static void take_edges(Span *span, const Volume *volume, Footprint footprint) {
    for (const Edge *edge = volume->edges; edge < volume->edges + volume->n_edges; edge++) {
        BnVec3 way = bn_sub3(edge->b, edge->a);
        Fractions fractions =
            within_footprint(bn_sub2(bn_xy(edge->a), footprint.centre), bn_xy(way), footprint);
        if (fractions.first > fractions.last) continue;
        take_point(span, volume, bn_along3(edge->a, way, fractions.first));
        take_point(span, volume, bn_along3(edge->a, way, fractions.last));
    }
}

static void take_corners(Span *span, const Volume *volume, Footprint box) {
    for (int i = 0; i < 4; i++)
        take_line(span, volume,
                  bn_along2(box.centre, (BnVec2){i & 1 ? 1 : -1, i & 2 ? 1 : -1}, box.radius));
}

static void take_disc_extremes(Span *span, const Volume *volume, Footprint disc) {
    take_line(span, volume, disc.centre);
    for (int i = 0; i < volume->element.n_planes; i++) {
        BnPlane plane = volume->element.planes[i];
        if (is_upright(plane) || bn_length2(bn_xy(plane.n)) < 1e-9) continue;
        BnVec2 downhill = bn_unit2(bn_xy(plane.n));
        take_line(span, volume, bn_along2(disc.centre, downhill, disc.radius));
        take_line(span, volume, bn_along2(disc.centre, downhill, -disc.radius));
    }
}

/* A face is highest and lowest on one of its edges, or where the footprint reaches furthest. */
bool volume_span(const Volume *volume, Footprint footprint, Span *span) {
    BnRect area = bn_rect_grown((BnRect){footprint.centre, footprint.centre}, footprint.radius);
    if (!bn_rects_meet(bn_box_rect(volume->bounds), area)) return false;
    *span = (Span){INFINITY, -INFINITY, INFINITY};
    take_edges(span, volume, footprint);
    if (footprint.shape == BN_SHAPE_BOX)
        take_corners(span, volume, footprint);
    else
        take_disc_extremes(span, volume, footprint);
    return span->low <= span->high;
}
