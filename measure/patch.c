/* Evaluates a patch's measurements, and merges neighbouring patches whose measurements agree. */
#include "measure/patch.h"

#include "geom/identical.h"
#include "geom/merge.h"
#include "measure/slope.h"

BnSample bn_patch_sample(const BnPatch *patch, BnVec2 at) {
    return (BnSample){.z = bn_field_at(patch->floor, at),
                      .headroom = bn_max(bn_field_at(patch->headroom, at), 0),
                      .width = bn_width_at(&patch->width, at),
                      .water_depth = bn_max(bn_field_at(patch->water_depth, at), 0),
                      .slope = bn_slope(patch->floor),
                      .travel_cost = patch->travel_cost,
                      .liquid = patch->liquid,
                      .source = patch->source};
}

BnSample bn_patch_worst(const BnPatch *patch) {
    BnPolygon shape = patch->shape;
    BnSample worst = bn_patch_sample(patch, shape.points[0]);
    worst.z = bn_polygon_range(shape, patch->floor).low;
    worst.headroom = bn_max(bn_polygon_range(shape, patch->headroom).low, 0);
    worst.width = bn_width_min(&patch->width, shape);
    worst.water_depth = bn_max(bn_polygon_range(shape, patch->water_depth).high, 0);
    return worst;
}

static bool is_identical(const BnPatch *a, const BnPatch *b) {
    return bn_polygons_identical(a->shape, b->shape) && BN_SAME(a, b, floor) &&
           BN_SAME(a, b, headroom) && BN_SAME(a, b, water_depth) &&
           a->width.kind == b->width.kind &&
           (a->width.kind == BN_WIDTH_LINEAR ? BN_SAME(a, b, width.linear)
                                             : BN_SAME(a, b, width.gap)) &&
           a->travel_cost == b->travel_cost && a->liquid == b->liquid && a->source == b->source;
}

bool bn_patches_identical(const BnPatch *a, const BnPatch *b, int count) {
    for (int i = 0; a != b && i < count; i++)
        if (!is_identical(&a[i], &b[i])) return false;
    return true;
}

static bool patches_alike(const void *first, const void *second) {
    const BnPatch *a = first, *b = second;
    return a->source == b->source && a->liquid == b->liquid && a->travel_cost == b->travel_cost &&
           bn_widths_agree(&a->width, &b->width, b->shape) &&
           bn_polygon_fields_agree(b->shape, a->floor, b->floor, BN_TOL_FLUSH) &&
           bn_polygon_fields_agree(b->shape, a->headroom, b->headroom, BN_TOL_FLUSH) &&
           bn_polygon_fields_agree(b->shape, a->water_depth, b->water_depth, BN_TOL_FLUSH) &&
           bn_within2(a->floor.gradient, b->floor.gradient, BN_TOL_STRAIGHT / 2);
}

/* Mixes a value, rounded to a unit, into a hash. The rounding is offset from the values that
 * mappers use, so that it seldom parts two that agree. */
static uint64_t with_value(uint64_t hash, double value) {
    const double offset = 0.381966, most = 1e12;
    return (hash ^ (uint64_t)(int64_t)(bn_clamp(value, -most, most) + offset)) * 0x9e3779b97f4a7c15;
}

/* A hash of the values in which neighbours most often differ. Sloping floors are compared by the
 * height of their planes at `origin`. */
static uint64_t tag_of(const BnPatch *patch, BnVec2 origin) {
    uint64_t tag = with_value(0, bn_field_at(patch->floor, origin));
    tag = with_value(tag, bn_field_at(patch->headroom, origin));
    const BnWidth *width = &patch->width;
    if (width->kind == BN_WIDTH_LINEAR) return with_value(tag, bn_field_at(width->linear, origin));
    BnVec2 sum = bn_add2(width->gap.a, width->gap.b);
    return with_value(with_value(tag, sum.x), sum.y);
}

int bn_merge_patches(BnPatch *patches, int count, BnArena *arena) {
    uint64_t *tags = BN_NEW(arena, uint64_t, count);
    for (int i = 0; i < count; i++) tags[i] = tag_of(&patches[i], patches->shape.points[0]);
    return bn_merge_tagged(patches, tags, count, sizeof *patches, patches_alike, arena);
}
