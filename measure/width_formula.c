/* Evaluates width formulas. In a gap, the width at a point is the diameter of the disc that touches
 * both sides and has the point on one of its two radii to them. */
#include "measure/width_formula.h"

static double gap_size(const BnWidth *width) {
    return bn_distance2(width->gap.a, width->gap.b);
}

/* The diameter of the largest disc that the two sides of a gap still hold. */
static double widest(const BnWidth *width) {
    double half = cos(bn_radians(BN_OPPOSITE_WITHIN) / 2);
    return gap_size(width) / (width->kind == BN_WIDTH_TWO_CORNERS ? half : half * half);
}

double bn_width_at(const BnWidth *width, BnVec2 point) {
    if (width->kind == BN_WIDTH_LINEAR) return bn_max(bn_field_at(width->linear, point), 0);
    double gap = gap_size(width);
    BnVec2 axis = bn_scale2(bn_sub2(width->gap.b, width->gap.a), 1 / gap);
    BnVec2 offset = bn_sub2(point, width->gap.a);
    double along = bn_dot2(axis, offset), aside = bn_cross2(axis, offset);
    if (fabs(aside) <= BN_TOL_ON) return gap;
    double value;
    if (width->kind == BN_WIDTH_TWO_CORNERS) {
        along = bn_max(bn_min(along, gap - along), 0);
        value = gap * hypot(along, aside) / along;
    } else {
        double to_corner = hypot(along, aside);
        value = gap - along <= to_corner ? gap + aside * aside / gap
                                         : 2 * gap / (1 + along / to_corner);
    }
    return bn_min(value, widest(width));
}

int bn_width_below(const BnWidth *width, double limit, BnLine lines[BN_WIDTH_MAX_LINES]) {
    if (width->kind == BN_WIDTH_LINEAR) {
        lines[0] = bn_line_below_zero(bn_field_plus(width->linear, -limit));
        return 1;
    }
    double gap = gap_size(width);
    if (limit <= gap || limit >= widest(width)) {
        lines[0] = bn_line_below_zero(bn_field_constant(gap - limit + (limit == gap)));
        return 1;
    }
    /* The region is bounded by the radii of the two discs of this diameter that touch both sides,
     * one on either side of the narrowest line. */
    bool corners = width->kind == BN_WIDTH_TWO_CORNERS;
    BnVec2 near = width->gap.a, far = width->gap.b, axis = bn_scale2(bn_sub2(far, near), 1 / gap);
    double aside = corners ? sqrt(limit * limit - gap * gap) / 2 : sqrt((limit - gap) * gap);
    BnVec2 middle = bn_along2(far, axis, -(corners ? gap : limit) / 2);
    BnVec2 side = bn_scale2(bn_left2(axis), aside);
    BnVec2 left = bn_add2(middle, side), right = bn_sub2(middle, side);
    lines[0] = bn_line_left_of(near, right);
    lines[1] = bn_line_left_of(right, corners ? far : bn_sub2(far, side));
    lines[2] = bn_line_left_of(corners ? far : bn_add2(far, side), left);
    lines[3] = bn_line_left_of(left, near);
    return 4;
}

static bool is_anywhere_below(const BnWidth *width, double limit, BnPolygon shape) {
    BnLine lines[BN_WIDTH_MAX_LINES];
    BnVec2 buffer[BN_WIDTH_MAX_LINES][BN_POLYGON_MAX_POINTS + BN_WIDTH_MAX_LINES];
    for (int i = 0, count = bn_width_below(width, limit, lines); i < count; i++)
        shape = bn_polygon_clip(shape, lines[i], BN_TOL_ON, buffer[i]);
    return shape.count;
}

/* In a gap, it bisects on the width. */
double bn_width_min(const BnWidth *width, BnPolygon shape) {
    if (width->kind == BN_WIDTH_LINEAR)
        return bn_max(bn_polygon_range(shape, width->linear).low, 0);
    BnRange range = {gap_size(width), widest(width)};
    while (bn_range_size(range) > BN_TOL_CUT) {
        double middle = bn_range_middle(range);
        *(is_anywhere_below(width, middle, shape) ? &range.high : &range.low) = middle;
    }
    return range.low;
}

static bool same_gap(BnSegment a, BnSegment b) {
    return bn_within2(a.a, b.a, BN_TOL_SHARED) && bn_within2(a.b, b.b, BN_TOL_SHARED);
}

bool bn_widths_agree(const BnWidth *a, const BnWidth *b, BnPolygon shape) {
    if (a->kind != b->kind) return false;
    if (a->kind == BN_WIDTH_LINEAR)
        return bn_polygon_fields_agree(shape, a->linear, b->linear, BN_TOL_SHARED);
    return same_gap(a->gap, b->gap) ||
           (a->kind == BN_WIDTH_TWO_CORNERS && same_gap(a->gap, (BnSegment){b->gap.b, b->gap.a}));
}
