/* Samples the faces of each brush and prop. It is overhead if there is ground well below it, none
 * on it, and little beside it. So a floor that covers another stays, and so do the walls on it. */
#include "host/render/overhead.h"

#include "base/hash.h"
#include "geom/index.h"

#define CLEARANCE 24.0      /* u: ground that is nearer to a body's level counts as at its level */
#define SAMPLE_SPACING 48.0 /* u */
#define BESIDE 4.0          /* u in front of a face */
#define MIN_FLOOR_NORMAL_Z 0.3

enum { MAX_DIVISIONS = 16, FADED_OPACITY = 24 };

/* A body stays if there is ground beside this fraction of the area that has ground below. */
#define MAX_FRACTION_BESIDE 0.25

typedef struct Triangles {
    BN_LIST(const BnVertex *) firsts; /* the first vertex of each */
    BnIndex index;
} Triangles;

typedef struct Search {
    BnOverhead *result;
    const BnLevel *level;
    const GPtrArray *meshes;
    Triangles ground;
    Triangles rest; /* of the other meshes, in a level that leaks */
    BnArena arena;
} Search;

typedef struct Areas {
    double over, beside; /* u^2 */
} Areas;

static BnVec3 position_of(const BnVertex *vertex) {
    return (BnVec3){vertex->at[0], vertex->at[1], vertex->at[2]};
}

static BnVec3 middle_of(const BnVertex *vertices, guint count) {
    BnVec3 sum = {0, 0, 0};
    for (guint i = 0; i < count; i++) sum = bn_add3(sum, position_of(&vertices[i]));
    return bn_scale3(sum, 1.0 / count);
}

static Triangles triangles_of(Search *search, uint32_t flag) {
    Triangles triangles = {0};
    BnRects rects = {0};
    for (guint m = 0; m < search->meshes->len; m++) {
        const BnRenderMesh *mesh = search->meshes->pdata[m];
        if ((mesh->flags & BN_DRAWING_SHOWS_THROUGH) != flag) continue;
        for (guint v = 0; v + 3 <= mesh->triangles->len; v += 3) {
            const BnVertex *triangle = &g_array_index(mesh->triangles, BnVertex, v);
            BnRect rect = BN_RECT_EMPTY;
            for (int i = 0; i < 3; i++) rect = bn_rect_with(rect, bn_xy(position_of(&triangle[i])));
            BN_PUSH(&search->arena, rects, rect);
            BN_PUSH(&search->arena, triangles.firsts, triangle);
        }
    }
    triangles.index = bn_index_build(rects.at, rects.count, &search->arena);
    return triangles;
}

/* NAN if the triangle is not straight over or under the point. */
static double height_in(const BnVertex *triangle, BnVec2 point) {
    double total = 0, height = 0;
    for (int i = 0; i < 3; i++) {
        double weight = bn_cross2(bn_sub2(bn_xy(position_of(&triangle[(i + 1) % 3])), point),
                                  bn_sub2(bn_xy(position_of(&triangle[(i + 2) % 3])), point));
        if (weight < 0) return NAN;
        total += weight;
        height += weight * triangle[i].at[2];
    }
    return total > 0 ? height / total : NAN;
}

static bool has_ground(const Triangles *ground, BnVec3 point, BnRange heights) {
    if (!ground->firsts.count) return false;
    BnRect spot = {bn_xy(point), bn_xy(point)};
    BN_INDEX_EACH (t, &ground->index, spot) {
        double height = height_in(ground->firsts.at[t], spot.low);
        if (height >= heights.low && height <= heights.high) return true;
    }
    return false;
}

static bool carries_ground(const Search *search, const BnDrawnSurface *surface) {
    if (!search->ground.firsts.count || surface->normal.z < MIN_FLOOR_NORMAL_Z) return false;
    BnRect rect = BN_RECT_EMPTY;
    for (int i = 0; i < surface->facet.count; i++)
        rect = bn_rect_with(rect, bn_xy(surface->facet.corners[i].at));
    BN_INDEX_EACH (t, &search->ground.index, rect) {
        BnVec3 middle = middle_of(search->ground.firsts.at[t], 3);
        double above = bn_dot3(surface->normal, bn_sub3(middle, surface->facet.corners[0].at)) /
                       surface->normal.z;
        middle.z -= above;
        if (above > -1 && above < CLEARANCE &&
            bn_facet_contains(surface->facet, surface->normal, middle))
            return true;
    }
    return false;
}

/* Only a level that leaks has the top of its roof drawn. That is seen through over any of the
 * addon's triangles, as it would be in a sealed level. */
static bool is_outer_roof(const Search *search, BnVec3 point, BnRange below) {
    return has_ground(&search->rest, point, below) &&
           !has_ground(&search->rest, point, (BnRange){point.z + 2 * CLEARANCE, INFINITY});
}

/* Takes the middles of an even grid of small triangles, of those that point the same way. */
static void sample_triangle(const Search *search, const BnVec3 corners[3], BnVec3 normal,
                            double bottom, Areas *areas) {
    BnVec3 u = bn_sub3(corners[1], corners[0]), v = bn_sub3(corners[2], corners[0]);
    double longest = bn_max(bn_length3(u), bn_length3(v));
    int n = (int)bn_clamp(ceil(longest / SAMPLE_SPACING), 1, MAX_DIVISIONS);
    double area = bn_length3(bn_cross3(u, v)) / (n * (n + 1));
    BnRange below = {-INFINITY, bottom - CLEARANCE};
    for (int i = 0; i < n; i++) {
        for (int k = 0; i + k < n; k++) {
            BnVec3 at =
                bn_along3(bn_along3(corners[0], u, (i + 1.0 / 3) / n), v, (k + 1.0 / 3) / n);
            BnVec3 within = bn_along3(at, normal, -1);
            if (has_ground(&search->ground, within, below) || is_outer_roof(search, within, below))
                areas->over += area;
            if (has_ground(&search->ground, bn_along3(at, normal, BESIDE),
                           (BnRange){below.high, at.z}))
                areas->beside += area;
        }
    }
}

static bool is_overhead(const Search *search, const BnDrawnBody *body) {
    Areas areas = {0, 0};
    for (int s = body->first; s < body->first + body->count; s++) {
        const BnDrawnSurface *surface = &search->level->surfaces.at[s];
        if (surface->style > BN_LAST_OPAQUE_SURFACE || surface->style == BN_SURFACE_MOVER) continue;
        if (carries_ground(search, surface)) return false;
        const BnCorner *corners = surface->facet.corners;
        for (int i = 2; i < surface->facet.count; i++)
            sample_triangle(search, (BnVec3[]){corners[0].at, corners[i - 1].at, corners[i].at},
                            surface->normal, body->bounds.low.z, &areas);
    }
    return areas.beside < MAX_FRACTION_BESIDE * areas.over;
}

/* ---- What addons draw on it ---- */

static bool lies_overhead(const Search *search, BnVec3 point) {
    if (!(bn_length3(point) < 2 * BN_MAX_COORDINATE)) return false;
    BnVisibility visibility = {
        .level = search->level, .overhead = search->result->bodies, .eye_height = INFINITY};
    BnPickFilter filter = {BN_ALL_HEIGHTS, BN_LAST_OPAQUE_SURFACE, &visibility};
    BnRay down = {{point.x, point.y, point.z + 1}, {0, 0, -1}};
    return bn_level_seen_through_to(search->level, down, filter, CLEARANCE) > 0;
}

static bool fade(const Search *search, GArray *vertices, guint per_shape) {
    bool any = false;
    for (guint v = 0; v + per_shape <= vertices->len; v += per_shape) {
        BnVertex *shape = &g_array_index(vertices, BnVertex, v);
        if (!lies_overhead(search, middle_of(shape, per_shape))) continue;
        for (guint i = 0; i < per_shape; i++)
            shape[i].colour[3] = MIN(shape[i].colour[3], FADED_OPACITY);
        any = true;
    }
    return any;
}

static void add_faded(const Search *search, BnRenderMesh *mesh) {
    if (mesh->flags & BN_DRAWING_SHOWS_THROUGH) return;
    BnRenderMesh *copy = bn_render_mesh_copy(mesh);
    bool any = fade(search, copy->triangles, 3);
    if (fade(search, copy->lines, 2) || any)
        g_hash_table_insert(search->result->faded, bn_render_mesh_ref(mesh), copy);
    else
        bn_render_mesh_unref(copy);
}

/* ---- The result ---- */

static BnOverhead *overhead_new(BnRenderData *render_data, GHashTable *faded) {
    BnOverhead *overhead = g_new(BnOverhead, 1);
    *overhead = (BnOverhead){bn_render_data_ref(render_data),
                             g_new0(bool, render_data->level->bodies.count), .faded = faded};
    return overhead;
}

static BnOverhead *with_layers(BnOverhead *overhead) {
    const BnLevel *level = overhead->render_data->level;
    overhead->opaque = bn_render_mesh_of_layer(level, BN_LAYER_OPAQUE, overhead->bodies);
    overhead->overhead = bn_render_mesh_of_layer(level, BN_LAYER_OVERHEAD, overhead->bodies);
    return overhead;
}

static void find(void *data) {
    Search *search = data;
    search->ground = triangles_of(search, BN_DRAWING_SHOWS_THROUGH);
    if (!bn_interior_is_sealed(search->level->interior)) search->rest = triangles_of(search, 0);
    for (int b = 0; b < search->level->bodies.count; b++)
        search->result->bodies[b] = is_overhead(search, &search->level->bodies.at[b]);
    for (guint m = 0; m < search->meshes->len; m++) add_faded(search, search->meshes->pdata[m]);
}

BnOverhead *bn_overhead_find(BnRenderData *render_data, const GPtrArray *meshes) {
    GDestroyNotify unref = (GDestroyNotify)bn_render_mesh_unref;
    Search search = {overhead_new(render_data, g_hash_table_new_full(NULL, NULL, unref, unref)),
                     render_data->level, .meshes = meshes};
    bool is_found = bn_arena_try(find, &search);
    bn_arena_free(&search.arena);
    if (is_found) return with_layers(search.result);
    bn_overhead_free(search.result);
    return NULL;
}

/* Ids would not do, since all that an instance inserts shares one. */
static guint hash_bounds(gconstpointer box) {
    return (guint)bn_checksum(box, sizeof(BnBox));
}

static gboolean are_same_bounds(gconstpointer a, gconstpointer b) {
    const BnBox *first = a, *second = b;
    return bn_length3(bn_sub3(first->low, second->low)) == 0 &&
           bn_length3(bn_sub3(first->high, second->high)) == 0;
}

BnOverhead *bn_overhead_carry_over(const BnOverhead *earlier, BnRenderData *render_data) {
    g_autoptr(GHashTable) known = g_hash_table_new(hash_bounds, are_same_bounds);
    const BnLevel *before = earlier->render_data->level, *level = render_data->level;
    for (int b = 0; b < before->bodies.count; b++)
        if (earlier->bodies[b]) g_hash_table_add(known, &before->bodies.at[b].bounds);
    BnOverhead *overhead = overhead_new(render_data, g_hash_table_ref(earlier->faded));
    for (int b = 0; b < level->bodies.count; b++)
        overhead->bodies[b] = g_hash_table_contains(known, &level->bodies.at[b].bounds);
    return with_layers(overhead);
}

void bn_overhead_free(BnOverhead *overhead) {
    bn_render_data_unref(overhead->render_data);
    g_free(overhead->bodies);
    g_clear_pointer(&overhead->opaque, bn_render_mesh_unref);
    g_clear_pointer(&overhead->overhead, bn_render_mesh_unref);
    g_hash_table_unref(overhead->faded);
    g_free(overhead);
}
