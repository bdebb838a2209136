/* Builds an element's convex hull and sorts its faces into vertical sides, tops and bottoms. Each
 * top and bottom becomes a height function with an outline of half-planes. */
#include "measure/cells/volume.h"

#include "base/work.h"

/* The half-plane of (x, y) in which a surface lies inside a plane. */
static BnLine inside_on(BnPlane plane, BnField surface) {
    return bn_line_below_zero((BnField){bn_along2(bn_xy(plane.n), surface.gradient, plane.n.z),
                                        plane.n.z * surface.base - plane.d});
}

static bool is_vertical(BnPlane plane, BnBox bounds) {
    return fabs(plane.n.z) < BN_TOL_FLUSH_ANGLE &&
           fabs(plane.n.z) * (bounds.high.z - bounds.low.z) < BN_TOL_FLUSH;
}

static BnLine side_of(BnPlane plane, BnBox bounds) {
    if (plane.n.z == 0) return (BnLine){bn_xy(plane.n), plane.d};
    return inside_on(plane, bn_field_constant(bn_box_centre(bounds).z));
}

/* A side that leans by less than a seam was drawn upright. As a steep top or bottom it would only
 * leave slivers. It moves outwards, so that no crack opens. False if no plane needs that. */
static bool set_upright(const BnElement *element, const BnHull *hull, BnPlane *planes) {
    bool any = false;
    for (const BnHullFace *face = hull->faces; face < hull->faces + hull->n_faces; face++) {
        BnPlane plane = element->planes[face->plane];
        double tilt = fabs(plane.n.z);
        if (tilt >= BN_TOL_SEAM_ANGLE || is_vertical(plane, hull->bounds) ||
            tilt * (hull->bounds.high.z - hull->bounds.low.z) >= BN_TOL_SEAM)
            continue;
        if (!any) memcpy(planes, element->planes, (size_t)element->n_planes * sizeof *planes);
        any = true;
        BnVec2 n = bn_unit2(bn_xy(plane.n));
        double d = -INFINITY;
        for (int i = 0; i < face->n_points; i++) d = bn_max(d, bn_dot2(n, bn_xy(face->points[i])));
        planes[face->plane] = (BnPlane){bn_with_z(n, 0), d};
    }
    return any;
}

/* Replaces an element and its hull by ones with upright sides, unless that changes its shape, as it
 * does a thin blade's. */
static void straighten(BnElement *element, BnHull *hull, BnArena *scratch) {
    BnPlane *planes = BN_NEW(scratch, BnPlane, element->n_planes);
    BnHull upright;
    if (!set_upright(element, hull, planes) ||
        bn_hull_build_caps(planes, element->n_planes, scratch, &upright) != BN_HULL_OK ||
        bn_length3(bn_sub3(upright.bounds.low, hull->bounds.low)) > 2 * BN_TOL_SEAM ||
        bn_length3(bn_sub3(upright.bounds.high, hull->bounds.high)) > 2 * BN_TOL_SEAM)
        return;
    element->planes = planes;
    *hull = upright;
}

/* Whether the lines are those of an axis-aligned rectangle. If so, `bounds` are set to just that,
 * since a hull's corners have been rounded. */
static bool fit_to_rect(const BnLine *lines, int count, BnBox *bounds) {
    if (count != 4) return false;
    double at[4] = {0};
    unsigned found = 0;
    for (int i = 0; i < 4; i++) {
        BnVec2 n = lines[i].n;
        if ((n.x == 0) == (n.y == 0)) return false;
        int side = (n.y != 0) * 2 + (n.x + n.y > 0);
        at[side] = lines[i].d * (n.x + n.y);
        found |= 1U << side;
    }
    if (found != 15) return false;
    *bounds = (BnBox){{at[0], at[2], bounds->low.z}, {at[1], at[3], bounds->high.z}};
    return true;
}

/* Returns how many are off the grid. */
static int put_off_grid_first(BnLine *sides, int count) {
    int n_off_grid = 0;
    for (int i = 0; i < count; i++) {
        BnLine side = sides[i];
        if (bn_side_is_on_grid(side)) continue;
        sides[i] = sides[n_off_grid];
        sides[n_off_grid++] = side;
    }
    return n_off_grid;
}

static BnSurface face_of(const BnHullFace *from, const BnPlane *planes, BnBox bounds,
                         BnArena *arena) {
    BnPlane plane = planes[from->plane];
    BnLine *outline = BN_NEW(arena, BnLine, from->n_points);
    BnSurface face = {{{-plane.n.x / plane.n.z, -plane.n.y / plane.n.z}, plane.d / plane.n.z},
                      BN_BOX_EMPTY,
                      outline,
                      from->n_points,
                      false};
    for (int i = 0; i < from->n_points; i++) {
        BnPlane beside = planes[from->neighbours[i]];
        outline[i] =
            is_vertical(beside, bounds) ? side_of(beside, bounds) : inside_on(beside, face.height);
        face.bounds = bn_box_with(face.bounds, from->points[i]);
    }
    face.is_rect = fit_to_rect(outline, face.n_lines, &face.bounds);
    return face;
}

static BnVolume without_faces(const BnElement *element, BnBox bounds) {
    return (BnVolume){.bounds = bounds,
                      .kind = element->kind,
                      .source = element->source,
                      .liquid = element->liquid,
                      .travel_cost = element->travel_cost};
}

static BnVolume volume_of_box(const BnElement *element, BnBox box, BnArena *arena) {
    BnLine *sides = BN_NEW(arena, BnLine, 4);
    sides[0] = (BnLine){{-1, 0}, -box.low.x};
    sides[1] = (BnLine){{1, 0}, box.high.x};
    sides[2] = (BnLine){{0, -1}, -box.low.y};
    sides[3] = (BnLine){{0, 1}, box.high.y};
    BnSurface *faces = BN_NEW(arena, BnSurface, 2);
    for (int i = 0; i < 2; i++) {
        double z = i ? box.low.z : box.high.z;
        BnBox bounds = {bn_with_z(bn_xy(box.low), z), bn_with_z(bn_xy(box.high), z)};
        faces[i] = (BnSurface){bn_field_constant(z), bounds, sides, 4, true};
    }
    BnVolume volume = without_faces(element, box);
    volume.n_sides = 4;
    volume.n_tops = volume.n_bottoms = 1;
    volume.n_off_grid = put_off_grid_first(sides, 4);
    volume.is_rect = true;
    volume.sides = sides;
    volume.tops = faces;
    volume.bottoms = faces + 1;
    return volume;
}

static BnVolume volume_of(const BnElement *element, const BnHull *hull, BnArena *arena) {
    BnVolume volume = without_faces(element, hull->bounds);
    int n_vertical = 0;
    for (int i = 0; i < hull->n_faces; i++)
        n_vertical += is_vertical(element->planes[hull->faces[i].plane], hull->bounds);
    int n_faces = hull->n_faces - n_vertical;
    BnLine *sides = BN_NEW(arena, BnLine, n_vertical);
    BnSurface *faces = BN_NEW(arena, BnSurface, n_faces);
    for (int i = 0; i < hull->n_faces; i++) {
        BnPlane plane = element->planes[hull->faces[i].plane];
        if (is_vertical(plane, hull->bounds)) {
            sides[volume.n_sides++] = side_of(plane, hull->bounds);
            continue;
        }
        int slot = plane.n.z > 0 ? volume.n_tops++ : n_faces - ++volume.n_bottoms;
        faces[slot] = face_of(&hull->faces[i], element->planes, hull->bounds, arena);
    }
    volume.n_off_grid = put_off_grid_first(sides, n_vertical);
    volume.is_rect = fit_to_rect(sides, n_vertical, &volume.bounds);
    volume.sides = sides;
    volume.tops = faces;
    volume.bottoms = faces + volume.n_tops;
    return volume;
}

/* Whether a solid keeps its true shape despite `box_footprint`: it is no higher than a step, or has
 * a walkable sloping top, or has no level top. */
static bool keeps_true_shape(const BnVolume *volume, const BnRules *rules) {
    if (bn_at_most(volume->bounds.high.z - volume->bounds.low.z, rules->stair_rise)) return true;
    bool has_level_top = false;
    for (int i = 0; i < volume->n_tops; i++) {
        BnField height = volume->tops[i].height;
        BnBox bounds = volume->tops[i].bounds;
        bool level =
            bn_at_most(bn_slope(height), 0) || (bn_length2(height.gradient) < BN_TOL_SEAM_ANGLE &&
                                                bounds.high.z - bounds.low.z < BN_TOL_SEAM);
        if (!level && !bn_is_too_steep(height.gradient)) return true;
        has_level_top |= level;
    }
    return !has_level_top;
}

static bool fills_its_box(const BnElement *element, const BnHull *hull) {
    for (int i = 0; i < hull->n_faces; i++) {
        BnVec3 n = element->planes[hull->faces[i].plane].n;
        if ((n.x != 0) + (n.y != 0) + (n.z != 0) > 1) return false;
    }
    return true;
}

/* Adds the bounding box as a solid that has no source. Where its top is flush with the real top,
 * the real one has priority (bn_column_rank), so that stays ground. */
static void add_box(BnElementVolumes *result, BnArena *arena) {
    BnElement box = {.kind = BN_ELEMENT_SOLID};
    result->volumes[result->count++] = volume_of_box(&box, result->volumes[0].bounds, arena);
}

BnElementVolumes bn_element_volumes(const BnElement *element, const BnRules *rules, BnArena *arena,
                                    BnArena *scratch) {
    bn_spend_ticks((int64_t)element->n_planes * 15);
    BnBox box;
    if (bn_hull_is_box(element->planes, element->n_planes, &box))
        return (BnElementVolumes){.volumes = {volume_of_box(element, box, arena)}, .count = 1};
    BnArenaMark mark = bn_arena_mark(scratch);
    BnHull hull;
    BnElementVolumes result = {
        .fault = bn_hull_build_caps(element->planes, element->n_planes, scratch, &hull)};
    result.n_repeated = hull.n_repeated;
    if (result.fault == BN_HULL_OK) {
        BnElement upright = *element;
        straighten(&upright, &hull, scratch);
        result.volumes[result.count++] = volume_of(&upright, &hull, arena);
        if (element->kind == BN_ELEMENT_SOLID && element->box_footprint &&
            !fills_its_box(&upright, &hull) && !keeps_true_shape(&result.volumes[0], rules))
            add_box(&result, arena);
    }
    bn_arena_rewind(scratch, mark);
    return result;
}
