/* Checks at every eighth of the body's width that it overlaps no solid, and that it has ground
 * under it where it walks. */
#include "tests/route/sweep.h"

/* u. What docs/rules.md allows, and a little for rounding. */
static const double overlap = 0.1 + 1e-3;
static const double inclusive = 0.01 + 1e-3;
/* u. Half the widest crack that counts as floor, and a little. */
static const double half_crack = 2.2;

enum { STEPS_IN_A_WIDTH = 8 };

typedef struct Sweep {
    const BnProfile *profile;
    const GPtrArray *near;
    SweepFault *fault;
} Sweep;

static Footprint footprint_at(const Sweep *sweep, BnVec3 at) {
    return (Footprint){sweep->profile->shape, bn_xy(at), sweep->profile->width / 2 - overlap};
}

static bool fail(const Sweep *sweep, const char *what, BnVec3 at, const Volume *volume) {
    *sweep->fault = (SweepFault){what, at, volume, sweep->fault->point};
    return false;
}

static bool can_mount(const BnProfile *profile, Span span, double from) {
    double longest_climb = sqrt(2) * profile->width * tan(bn_radians(profile->max_slope));
    return span.lowest_top <= from + profile->step + inclusive &&
           span.high - bn_max(from, span.lowest_top) <= longest_climb + profile->step;
}

/* The highest solid ground under the body that steps and slopes lead up to. A platform may be one
 * of those steps, but need not be stood on. */
static double resting_height(const Sweep *sweep, BnVec3 at, bool by_platforms) {
    double feet = at.z, reached = at.z;
    for (double before = -INFINITY; before < reached;) {
        before = reached;
        for (guint i = 0; i < sweep->near->len; i++) {
            const Volume *volume = sweep->near->pdata[i];
            Span span;
            if (volume->bounds.high.z <= feet + 1e-6 || !has_walkable_top(volume) ||
                !(by_platforms || is_solid(volume)) ||
                volume->bounds.low.z > reached + sweep->profile->step + inclusive ||
                !volume_span(volume, footprint_at(sweep, at), &span) ||
                !can_mount(sweep->profile, span, reached))
                continue;
            reached = bn_max(reached, span.high);
            if (is_solid(volume)) feet = bn_max(feet, span.high);
        }
    }
    return feet;
}

/* A solid that the body meets with its feet anywhere from `at` up to `highest`, or NULL. */
static const Volume *solid_met(const Sweep *sweep, BnVec3 at, double highest) {
    double low = at.z + overlap, high = highest + bn_profile_min_height(sweep->profile) - overlap;
    for (guint i = 0; i < sweep->near->len; i++) {
        const Volume *volume = sweep->near->pdata[i];
        Span span;
        if (volume->bounds.high.z > low && volume->bounds.low.z < high && is_solid(volume) &&
            volume_span(volume, footprint_at(sweep, at), &span) && span.high > low &&
            span.low < high)
            return volume;
    }
    return NULL;
}

static bool is_clear(const Sweep *sweep, const char *what, BnVec3 at, double highest) {
    const Volume *volume = solid_met(sweep, at, highest);
    return !volume || fail(sweep, what, at, volume);
}

/* Platforms, such as the parts of a door, are stood on only if the body does not fit otherwise. */
static BnVec3 at_rest(const Sweep *sweep, BnVec3 at) {
    BnVec3 feet = bn_with_z(bn_xy(at), resting_height(sweep, at, false));
    if (solid_met(sweep, feet, feet.z)) feet.z = resting_height(sweep, at, true);
    return feet;
}

static bool is_supported(const Sweep *sweep, BnVec3 at) {
    double tolerance = sweep->profile->step + overlap;
    Footprint sole = {BN_SHAPE_BOX, bn_xy(at), half_crack};
    for (guint i = 0; i < sweep->near->len; i++) {
        const Volume *volume = sweep->near->pdata[i];
        Span span;
        if (volume->bounds.high.z >= at.z - tolerance && volume->bounds.low.z <= at.z + tolerance &&
            has_walkable_top(volume) && volume_span(volume, sole, &span) &&
            span.high >= at.z - tolerance && span.lowest_top <= at.z + tolerance)
            return true;
    }
    return false;
}

static bool fits_at_rest(const Sweep *sweep, BnVec3 at) {
    BnVec3 feet = at_rest(sweep, at);
    return is_clear(sweep, "overlaps a solid", feet, feet.z);
}

static bool stands(const Sweep *sweep, BnVec3 at) {
    return fits_at_rest(sweep, at) &&
           (is_supported(sweep, at) || fail(sweep, "walks on air", at, NULL));
}

static bool is_wet(const Sweep *sweep, BnVec3 at) {
    for (guint i = 0; i < sweep->near->len; i++) {
        const Volume *volume = sweep->near->pdata[i];
        Span span;
        if (volume->element.kind == BN_ELEMENT_LIQUID &&
            volume_span(volume, footprint_at(sweep, at), &span) && at.z <= span.high &&
            at.z + sweep->profile->height >= span.low)
            return true;
    }
    return false;
}

/* If it fits at any height, it fits when it has sunk from there on to a solid. */
static bool swims(const Sweep *sweep, BnVec3 at) {
    if (fits_at_rest(sweep, at)) return true;
    for (guint i = 0; i < sweep->near->len; i++) {
        const Volume *volume = sweep->near->pdata[i];
        Span span;
        if (!is_solid(volume) || !volume_span(volume, footprint_at(sweep, at), &span)) continue;
        BnVec3 feet = bn_with_z(bn_xy(at), span.high);
        if (!solid_met(sweep, feet, feet.z) && is_wet(sweep, feet)) return true;
    }
    return fail(sweep, "has no room to swim", at, sweep->fault->volume);
}

static bool flies(const Sweep *sweep, BnVec3 at) {
    return is_clear(sweep, "hits a solid on its way across", at, at.z);
}

typedef bool Check(const Sweep *sweep, BnVec3 at);

static bool holds_along(const Sweep *sweep, Check *check, BnVec3 from, BnVec3 to) {
    double spacing = sweep->profile->width / STEPS_IN_A_WIDTH;
    int n_steps = (int)(bn_distance2(bn_xy(from), bn_xy(to)) / spacing) + 1;
    for (int i = 0; i <= n_steps; i++)
        if (!check(sweep, bn_along3(from, bn_sub3(to, from), (double)i / n_steps))) return false;
    return true;
}

static bool clears_jump(const Sweep *sweep, const BnLink *link) {
    BnVec3 from = at_rest(sweep, link->from), to = at_rest(sweep, link->to);
    double crest = bn_max(link->crest, bn_max(from.z, to.z));
    return is_clear(sweep, "hits a solid on its way up", from, crest) &&
           holds_along(sweep, flies, bn_with_z(bn_xy(from), crest), bn_with_z(bn_xy(to), crest)) &&
           is_clear(sweep, "hits a solid on its way down", to, crest);
}

static bool takes_link(const Sweep *sweep, const BnLink *link) {
    BnLink legs[2];
    if (link->kind == BN_LINK_DROP || link->kind == BN_LINK_JUMP || link->kind == BN_LINK_CLIMB_OUT)
        return bn_link_legs(link, legs) == 1
                   ? clears_jump(sweep, link)
                   : clears_jump(sweep, &legs[0]) && clears_jump(sweep, &legs[1]);
    Check *fits = sweep->profile->swim ? swims : fits_at_rest;
    return fits(sweep, link->from) && fits(sweep, link->to);
}

/* A body that walks into deep water floats straight up. */
static bool is_swum(const BnWaypoint *point, const BnWaypoint *next) {
    return point->water == BN_SWIM ||
           (next->water == BN_SWIM && bn_distance2(bn_xy(point->at), bn_xy(next->at)) < overlap);
}

static bool sweep_leg(const GArray *volumes, Sweep sweep, const BnRoute *route, int index) {
    const BnWaypoint *point = &route->points[index];
    const BnWaypoint *next = &route->points[MIN(index + 1, route->n_points - 1)];
    BnVec3 from = point->at, to = next->at;
    BnRect area = bn_rect_with((BnRect){bn_xy(from), bn_xy(from)}, bn_xy(to));
    g_autoptr(GPtrArray) near = volumes_near(volumes, bn_rect_grown(area, sweep.profile->width));
    sweep.near = near;
    sweep.fault->point = index;
    if (point->link < 0)
        return holds_along(&sweep, is_swum(point, next) ? swims : stands, from, to);
    const BnLink *link = &route->links[point->link];
    if (bn_distance2(bn_xy(link->from), bn_xy(from)) > overlap ||
        bn_distance2(bn_xy(link->to), bn_xy(to)) > overlap)
        return fail(&sweep, "is not at the ends of its link", from, NULL);
    return takes_link(&sweep, link);
}

bool sweep_route(const GArray *volumes, const BnProfile *profile, const BnRoute *route,
                 SweepFault *fault) {
    Sweep sweep = {.profile = profile, .fault = fault};
    for (int i = 0; i < MAX(route->n_points - 1, MIN(route->n_points, 1)); i++)
        if (!sweep_leg(volumes, sweep, route, i)) return false;
    return true;
}

char *sweep_fault_text(const SweepFault *fault) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "after point %d, at %.2f %.2f %.2f, the body %s", fault->point,
                    fault->at.x, fault->at.y, fault->at.z, fault->what);
    if (fault->volume) {
        BnBox box = fault->volume->bounds;
        g_string_append_printf(text, " (from %g %g %g to %g %g %g)", box.low.x, box.low.y,
                               box.low.z, box.high.x, box.high.y, box.high.z);
    }
    return g_string_free(text, FALSE);
}
