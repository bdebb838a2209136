/* Finds the bodies whose boxes a ray crosses through the level's index, and tests their faces. */
#include "host/render/picking.h"

#include "geom/ranges.h"

typedef void HitVisitor(const BnHit *hit, void *user);

static bool passes_style(BnPickFilter filter, const BnDrawnSurface *surface) {
    return surface->style <= filter.last_style && surface->style != BN_SURFACE_SKY &&
           !(filter.visibility && filter.visibility->hidden_kinds & 1U << surface->kind);
}

static bool is_within(BnRange heights, double z) {
    return z >= heights.low - BN_TOL_LIMIT && z <= heights.high;
}

bool bn_level_shows(BnPickFilter filter, const BnDrawnSurface *surface) {
    BnRange spanned = BN_RANGE_EMPTY;
    for (int i = 0; i < surface->facet.count; i++) {
        double z = surface->facet.corners[i].at.z;
        spanned = bn_range_hull(spanned, (BnRange){z, z});
    }
    return passes_style(filter, surface) && spanned.low <= filter.heights.high &&
           spanned.high >= filter.heights.low - BN_TOL_LIMIT;
}

static const BnVisibility *visibility_of(const BnLevel *level, BnPickFilter filter) {
    return filter.visibility && filter.visibility->level == level ? filter.visibility : NULL;
}

static bool hit_surface(const BnDrawnSurface *surface, BnRay ray, BnPickFilter filter, BnHit *hit) {
    double slope = bn_dot3(surface->normal, ray.direction);
    if (slope >= 0 || !passes_style(filter, surface)) return false;
    BnVec3 to_corner = bn_sub3(surface->facet.corners[0].at, ray.from);
    double distance = bn_dot3(surface->normal, to_corner) / slope;
    *hit = (BnHit){surface, distance, bn_along3(ray.from, ray.direction, distance), false};
    return distance >= 0 && is_within(filter.heights, hit->at.z) &&
           bn_facet_contains(surface->facet, surface->normal, hit->at);
}

/* In no order. Hits that lie beyond `limit` may be among them. */
static void visit_hits(const BnLevel *level, BnRay ray, BnPickFilter filter, double limit,
                       HitVisitor *visit, void *user) {
    BnBox all = bn_box_grown(level->bounds, 1);
    double longest =
        bn_length3(bn_sub3(all.low, ray.from)) + bn_length3(bn_sub3(all.high, all.low));
    BnVec3 end = bn_along3(ray.from, ray.direction, bn_min(limit, longest));
    BnRange inside = bn_part_in_box(all, ray.from, end);
    if (bn_range_is_empty(inside)) return;
    BnVec3 way = bn_sub3(end, ray.from);
    BnBox crossed = bn_box_with(bn_box_with(BN_BOX_EMPTY, bn_along3(ray.from, way, inside.low)),
                                bn_along3(ray.from, way, inside.high));
    const BnVisibility *visibility = visibility_of(level, filter);
    BnBoxSearch search = bn_box_search(&level->index, bn_box_grown(crossed, 1), 0);
    for (int b; (b = bn_box_search_next(&search)) >= 0;) {
        const BnDrawnBody *body = &level->bodies.at[b];
        if (bn_range_is_empty(bn_part_in_box(bn_box_grown(body->bounds, 1), ray.from, end)))
            continue;
        bool is_overhead = visibility && visibility->overhead && visibility->overhead[b];
        for (int s = body->first; s < body->first + body->count; s++) {
            BnHit hit;
            if (!hit_surface(&level->surfaces.at[s], ray, filter, &hit)) continue;
            hit.is_seen_through = is_overhead && hit.at.z < visibility->eye_height;
            visit(&hit, user);
        }
    }
}

static void keep_nearest(const BnHit *hit, void *nearest) {
    if (!hit->is_seen_through && hit->distance < ((BnHit *)nearest)->distance)
        *(BnHit *)nearest = *hit;
}

BnHit bn_level_pick(const BnLevel *level, BnRay ray, BnPickFilter filter) {
    BnHit nearest = {.distance = INFINITY};
    visit_hits(level, ray, filter, INFINITY, keep_nearest, &nearest);
    return nearest;
}

bool bn_level_hides(const BnLevel *level, const BnCamera *camera, BnVec3 point,
                    BnPickFilter filter) {
    BnRay ray = bn_camera_ray(camera, bn_camera_project(camera, point));
    BnHit nearest = {.distance = bn_dot3(bn_sub3(point, ray.from), ray.direction) - 1};
    filter.last_style = BN_LAST_OPAQUE_SURFACE;
    if (nearest.distance > 0)
        visit_hits(level, ray, filter, nearest.distance, keep_nearest, &nearest);
    return nearest.surface != NULL;
}

static void widen_seen_through(const BnHit *hit, void *data) {
    BnRange *range = data;
    if (hit->is_seen_through && hit->distance < range->high)
        range->low = bn_max(range->low, hit->distance);
}

double bn_level_seen_through_to(const BnLevel *level, BnRay ray, BnPickFilter filter,
                                double limit) {
    BnRange clear = {0, limit};
    visit_hits(level, ray, filter, limit, widen_seen_through, &clear);
    return clear.low;
}

/* ---- All that is along a ray ---- */

static void append(const BnHit *hit, void *hits) {
    g_array_append_vals(hits, hit, 1);
}

static int compare_hits(const void *a, const void *b) {
    const BnHit *first = a, *second = b;
    if (first->is_seen_through != second->is_seen_through) return first->is_seen_through ? 1 : -1;
    return (first->distance > second->distance) - (first->distance < second->distance);
}

static void add_if_new(GArray *hits, const BnHit *hit) {
    for (guint i = 0; i < hits->len; i++)
        if (g_array_index(hits, BnHit, i).surface->id == hit->surface->id) return;
    g_array_append_vals(hits, hit, 1);
}

static void add_icons(GArray *hits, const GArray *icons, BnRay ray) {
    for (guint i = 0; i < icons->len; i++) {
        const BnIcon *icon = &g_array_index(icons, BnIcon, i);
        BnVec3 centre = bn_box_centre(icon->marker->box);
        double distance = bn_dot3(bn_sub3(centre, ray.from), ray.direction);
        BnVec3 at = bn_along3(ray.from, ray.direction, distance);
        if (!icon->is_faint && bn_length3(bn_sub3(at, centre)) <= icon->radius)
            add_if_new(hits, &(BnHit){&icon->marker->surface, distance, at, false});
    }
}

GArray *bn_level_pick_all(const BnLevel *level, BnRay ray, BnPickFilter filter) {
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(BnHit));
    const BnVisibility *visibility = visibility_of(level, filter);
    if (visibility && visibility->icons && filter.last_style >= BN_SURFACE_MARKER)
        add_icons(hits, visibility->icons, ray);
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(BnHit));
    visit_hits(level, ray, filter, INFINITY, append, faces);
    g_array_sort(faces, compare_hits);
    for (guint i = 0; i < faces->len; i++) add_if_new(hits, &g_array_index(faces, BnHit, i));
    return hits;
}
