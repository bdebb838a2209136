/* Builds a lower envelope of quadratics incrementally: each new curve replaces the parts of the
 * arcs that lie above it.
 *
 * The work is in the site's coordinates. A wall lies along the x axis, so disc t touches it at (t,
 * 0). A point then gives a parabola, and a line gives a linear function. A corner lies at the
 * origin, and the half-angle substitution turns its sines and cosines into quadratics. The value
 * compared there is -(1 + t^2) / radius, which rises with the radius. */
#include "measure/width/envelope.h"

#include "measure/width_formula.h"

/* A quadratic, and the interval of t in which it applies. */
typedef struct Curve {
    BnQuadratic size;
    BnRange span;
} Curve;

static BnVec2 local_direction(const BnSiteFrame *frame, BnVec2 direction) {
    return (BnVec2){bn_dot2(frame->axis, direction), bn_cross2(frame->axis, direction)};
}

static BnVec2 local_point(const BnSiteFrame *frame, BnVec2 point) {
    return local_direction(frame, bn_sub2(point, frame->origin));
}

static double value_at(BnQuadratic q, double t) {
    return (q.a * t + q.b) * t + q.c;
}

/* The tangent of half the direction's angle, in whichever form does not cancel. */
static double half_tangent(BnVec2 direction) {
    double length = bn_length2(direction);
    return direction.x > 0 ? direction.y / (length + direction.x)
                           : (length - direction.x) / direction.y;
}

/* The quadratic for discs on a corner whose 1 / radius = constant + dot(pull, direction). */
static BnQuadratic corner_size(double constant, BnVec2 pull) {
    return (BnQuadratic){pull.x - constant, -2 * pull.y, -pull.x - constant};
}

/* The size at which each disc would touch the point `q`. False if that is behind the site, or no
 * further from it than `nearest`. */
static inline bool curve_of_point(const BnSiteFrame *frame, BnVec2 q, double nearest, BnRange span,
                                  Curve *curve) {
    curve->span = span;
    if (frame->is_corner) {
        double square = bn_dot2(q, q);
        if (square <= nearest * nearest) return false;
        curve->size = corner_size(0, bn_scale2(q, 2 / square));
    } else {
        if (q.y <= nearest) return false;
        double a = 0.5 / q.y;
        curve->size = (BnQuadratic){a, -2 * a * q.x, a * bn_dot2(q, q)};
    }
    return true;
}

/* The part of a wall's span that lies in front of a line, or at most `margin` behind it. */
static inline BnRange in_front(BnRange span, BnVec2 on_line, BnVec2 n, double margin) {
    double d = bn_dot2(n, on_line) - margin;
    if (n.x == 0) return d <= 0 ? span : BN_RANGE_EMPTY;
    return bn_range_common(span,
                           n.x > 0 ? (BnRange){d / n.x, INFINITY} : (BnRange){-INFINITY, d / n.x});
}

/* The curves of the discs that would touch a segment between its ends, and the t of those that
 * would touch it at its start and at its end. About a corner the interval may wrap through
 * infinity, which makes two curves. */
typedef struct Tangency {
    Curve curves[2];
    int count;
    double at_start, at_end;
} Tangency;

static inline void tangency_from_wall(BnSegment edge, BnVec2 n, BnRange span, Tangency *tangency) {
    if (1 - n.y < BN_TOL_PARALLEL) {
        tangency->count = 0;
        tangency->at_start = -INFINITY;
        tangency->at_end = INFINITY;
        return;
    }
    double scale = 1 / (1 - n.y);
    tangency->at_start = edge.a.x + edge.a.y * scale * n.x;
    tangency->at_end = edge.b.x + edge.b.y * scale * n.x;
    tangency->curves[0] =
        (Curve){{0, n.x * scale, -bn_dot2(n, edge.a) * scale},
                bn_range_common(span, bn_range_between(tangency->at_start, tangency->at_end))};
    tangency->count = 1;
}

static inline void tangency_from_corner(BnSegment edge, BnVec2 n, double height, BnRange span,
                                        Tangency *tangency) {
    BnQuadratic size = corner_size(1 / height, bn_scale2(n, -1 / height));
    double first = half_tangent(bn_along2(edge.a, n, bn_dot2(edge.a, edge.a) / (2 * height)));
    double last = half_tangent(bn_along2(edge.b, n, bn_dot2(edge.b, edge.b) / (2 * height)));
    tangency->at_start = first;
    tangency->at_end = last;
    tangency->count = first <= last ? 1 : 2;
    tangency->curves[0] =
        (Curve){size, bn_range_common(span, (BnRange){first, first <= last ? last : INFINITY})};
    tangency->curves[1] = (Curve){size, bn_range_common(span, (BnRange){-INFINITY, last})};
}

/* The smallest part of a corner's span that covers the interval from `from` to `to`. That wraps
 * through infinity if `from` is the greater. */
static BnRange wrapped_range(BnRange span, double from, double to) {
    if (from <= to) return bn_range_common(span, (BnRange){from, to});
    return (BnRange){to > span.low ? span.low : bn_max(from, span.low),
                     from < span.high ? span.high : bn_min(to, span.high)};
}

/* Writes the parts of `span` where `size` is less than `other`, and returns their number, up to
 * 2. */
static inline int where_less(BnQuadratic size, BnQuadratic other, BnRange span, BnRange parts[2]) {
    BnQuadratic q = {size.a - other.a, size.b - other.b, size.c - other.c + BN_TOL_ROUNDING};
    bool at_low = value_at(q, span.low) < 0, at_high = value_at(q, span.high) < 0;
    bool turns = (2 * q.a * span.low + q.b) * (2 * q.a * span.high + q.b) < 0;
    double discriminant = q.b * q.b - 4 * q.a * q.c;
    parts[0] = span;
    if (at_low == at_high && (!turns || discriminant <= 0)) return at_low;

    /* The form of the roots that does not cancel; one is infinite if the quadratic is a line. */
    double root = sqrt(bn_max(discriminant, 0)), half = -(q.b + copysign(root, q.b)) / 2;
    double falling = half / q.a, rising = q.c / half;
    if (signbit(q.b)) {
        falling = rising;
        rising = half / q.a;
    }
    falling = bn_clamp(falling, span.low, span.high);
    rising = bn_clamp(rising, span.low, span.high);
    parts[0] = (BnRange){at_low ? span.low : falling, at_high && !at_low ? span.high : rising};
    parts[1] = (BnRange){falling, span.high};
    return at_low && at_high ? 2 : 1;
}

static void add_arc(BnEnvelope *envelope, const BnArc *arc, double low, double high) {
    if (high <= low) return;
    BN_PUSH(envelope->arena, envelope->spare, *arc);
    envelope->spare.at[envelope->spare.count - 1].span = (BnRange){low, high};
}

/* The smallest interval that holds every t at which a curve is below the envelope. */
static BnRange span_below(const BnEnvelope *envelope, const Curve *curve) {
    BnRange below = BN_RANGE_EMPTY;
    for (int i = 0; i < envelope->arcs.count; i++) {
        const BnArc *arc = &envelope->arcs.at[i];
        if (arc->span.low >= curve->span.high) break;
        BnRange common = bn_range_common(arc->span, curve->span), parts[2];
        if (bn_range_is_empty(common)) continue;
        for (int k = 0, count = where_less(curve->size, arc->size, common, parts); k < count; k++)
            below = bn_range_hull(below, parts[k]);
    }
    return below;
}

static void add_curve(BnEnvelope *envelope, const Curve *curve, BnLimit limit) {
    if (bn_range_is_empty(curve->span) || bn_range_is_empty(span_below(envelope, curve))) return;
    BnArc added = {.size = curve->size, .limit = limit};
    envelope->spare.count = 0;
    double reached = -INFINITY; /* where the last part of the new curve ended */
    for (int i = 0; i < envelope->arcs.count; i++) {
        const BnArc *arc = &envelope->arcs.at[i];
        BnRange common = bn_range_common(arc->span, curve->span), parts[2];
        int count =
            bn_range_is_empty(common) ? 0 : where_less(curve->size, arc->size, common, parts);
        double done = arc->span.low;
        for (int k = 0; k < count; k++) {
            if (parts[k].high <= bn_max(parts[k].low, done)) continue;
            add_arc(envelope, arc, done, parts[k].low);
            if (reached == parts[k].low)
                envelope->spare.at[envelope->spare.count - 1].span.high = parts[k].high;
            else
                add_arc(envelope, &added, bn_max(parts[k].low, done), parts[k].high);
            reached = done = parts[k].high;
        }
        add_arc(envelope, arc, done, arc->span.high);
    }
    BnArcs old = envelope->arcs;
    envelope->arcs = envelope->spare;
    envelope->spare = old;
}

BnEnvelope bn_envelope_start(BnSiteFrame frame, double max_radius, BnArena *arena) {
    BnEnvelope envelope = {.frame = frame, .arena = arena};
    BnQuadratic cap = frame.is_corner ? corner_size(1 / max_radius, (BnVec2){0, 0})
                                      : (BnQuadratic){0, 0, max_radius};
    BN_RESERVE(arena, envelope.arcs, 16);
    BN_RESERVE(arena, envelope.spare, 16);
    BN_PUSH(arena, envelope.arcs, (BnArc){frame.span, cap, {NULL, BN_SITE_RUN}});
    return envelope;
}

static void add_corner(BnEnvelope *envelope, BnVec2 corner, BnLimit limit, BnRange span) {
    const BnSiteFrame *frame = &envelope->frame;
    Curve curve;
    if (curve_of_point(frame, corner, frame->is_corner ? BN_TOL_CORNER : BN_TOL_EDGE, span, &curve))
        add_curve(envelope, &curve, limit);
}

static void add_edge(BnEnvelope *envelope, BnSegment edge, BnVec2 n, BnLimit limit, BnRange span) {
    Tangency tangency;
    if (envelope->frame.is_corner) {
        if (-bn_dot2(n, edge.a) <= BN_TOL_EDGE) return;
        tangency_from_corner(edge, n, -bn_dot2(n, edge.a), span, &tangency);
    } else {
        if (bn_max(edge.a.y, edge.b.y) <= BN_TOL_EDGE) return;
        tangency_from_wall(edge, n, in_front(span, edge.a, n, 0), &tangency);
    }
    for (int i = 0; i < tangency.count; i++) add_curve(envelope, &tangency.curves[i], limit);
}

void bn_envelope_add_wall(BnEnvelope *envelope, BnWall *wall, const BnWallEnds *ends,
                          BnRange span) {
    const BnSiteFrame *frame = &envelope->frame;
    BnVec2 a = local_point(frame, wall->segment.a), b = local_point(frame, wall->segment.b);
    BnVec2 n = local_direction(frame, wall->inward);
    /* Lengthened where it meets the next, so that no disc slips between them. */
    BnSegment edge = {bn_along2(a, bn_left2(n), BN_TOL_CORNER * !ends->first_is_reflex),
                      bn_along2(b, bn_left2(n), -BN_TOL_CORNER * !ends->last_is_reflex)};
    add_edge(envelope, edge, n, (BnLimit){wall, BN_SITE_RUN}, span);
    if (ends->first_is_reflex) add_corner(envelope, a, (BnLimit){wall, BN_SITE_FIRST_END}, span);
    if (ends->last_is_reflex) add_corner(envelope, b, (BnLimit){wall, BN_SITE_LAST_END}, span);
}

/* Extends `discs` by those in `span` that contain a point. */
static inline BnRange with_discs_over(const BnEnvelope *envelope, BnRange discs, BnVec2 point,
                                      BnRange span) {
    Curve curve;
    if (bn_range_is_empty(span) || (discs.low <= span.low && discs.high >= span.high) ||
        !curve_of_point(&envelope->frame, point, BN_TOL_ON, span, &curve))
        return discs;
    return bn_range_hull(discs, span_below(envelope, &curve));
}

BnRange bn_envelope_crossing(const BnEnvelope *envelope, BnSegment segment, BnVec2 inward,
                             BnRange span) {
    const BnSiteFrame *frame = &envelope->frame;
    BnSegment own = {local_point(frame, segment.a), local_point(frame, segment.b)};
    BnVec2 n = local_direction(frame, inward);
    Tangency tangency;
    BnRange at_start, at_end; /* the discs that would meet that end before any other point */
    if (frame->is_corner) {
        /* The search starts in all cells around the corner, so no disc need cross into those. */
        double height = -bn_dot2(n, own.a);
        if (height <= BN_TOL_SHARED) return BN_RANGE_EMPTY;
        tangency_from_corner(own, n, height, span, &tangency);
        double away = half_tangent(n);
        at_start = wrapped_range(span, away, tangency.at_start);
        at_end = wrapped_range(span, tangency.at_end, away);
    } else {
        span = in_front(span, own.a, n, 2 * BN_TOL_SHARED);
        if (bn_range_is_empty(span) || bn_max(own.a.y, own.b.y) < -BN_TOL_SHARED)
            return BN_RANGE_EMPTY;
        tangency_from_wall(own, n, span, &tangency);
        at_start = (BnRange){bn_max(span.low, tangency.at_start), span.high};
        at_end = (BnRange){span.low, bn_min(span.high, tangency.at_end)};
    }
    BnRange crossing = BN_RANGE_EMPTY;
    for (int i = 0; i < tangency.count; i++)
        if (!bn_range_is_empty(tangency.curves[i].span))
            crossing = bn_range_hull(crossing, span_below(envelope, &tangency.curves[i]));
    crossing = with_discs_over(envelope, crossing, own.a, at_start);
    return with_discs_over(envelope, crossing, own.b, at_end);
}

static bool same_limit(BnLimit a, BnLimit b) {
    if (!a.wall || !b.wall) return a.wall == b.wall;
    if (bn_limit_is_corner(a) != bn_limit_is_corner(b)) return false;
    BnVec2 first = bn_limit_point(a), second = bn_limit_point(b);
    if (bn_limit_is_corner(a)) return bn_within2(first, second, BN_TOL_SHARED);
    return bn_within2(a.wall->inward, b.wall->inward, BN_TOL_PARALLEL) &&
           fabs(bn_dot2(a.wall->inward, bn_sub2(second, first))) <= BN_TOL_FLUSH;
}

/* Whether a very short arc jumps above its neighbour where they meet, at `t`. Its discs have
 * slipped between two passages or walls that rounding has parted. */
static bool is_spike(const BnSiteFrame *frame, const BnArc *arc, const BnArc *beside, double t) {
    const double min_jump = 1; /* u of radius */
    return bn_range_size(arc->span) < (frame->is_corner ? BN_TOL_STRAIGHT : BN_TOL_EDGE) &&
           bn_arc_disc(frame, arc, t).radius > bn_arc_disc(frame, beside, t).radius + min_jump;
}

void bn_envelope_merge_arcs(BnEnvelope *envelope) {
    BnArc *arcs = envelope->arcs.at;
    int last = 0;
    for (int i = 1; i < envelope->arcs.count; i++) {
        double t = arcs[i].span.low;
        if (same_limit(arcs[last].limit, arcs[i].limit) ||
            is_spike(&envelope->frame, &arcs[i], &arcs[last], t)) {
            arcs[last].span.high = arcs[i].span.high;
        } else if (is_spike(&envelope->frame, &arcs[last], &arcs[i], t)) {
            arcs[i].span.low = arcs[last].span.low;
            arcs[last] = arcs[i];
        } else {
            arcs[++last] = arcs[i];
        }
    }
    envelope->arcs.count = last + 1;
}

double bn_site_parameter(const BnSiteFrame *frame, BnVec2 point) {
    BnVec2 at = local_point(frame, point);
    double t = !frame->is_corner ? at.x : at.x == 0 && at.y == 0 ? 0 : half_tangent(at);
    return bn_clamp(t, frame->span.low, frame->span.high);
}

BnDisc bn_arc_disc(const BnSiteFrame *frame, const BnArc *arc, double t) {
    BnVec2 outward = bn_left2(frame->axis);
    BnDisc disc = {.radius = bn_max(value_at(arc->size, t), 0), .foot = frame->origin};
    if (frame->is_corner) {
        disc.radius = -(1 + t * t) / value_at(arc->size, t);
        outward = bn_scale2(bn_along2(bn_scale2(frame->axis, 1 - t * t), outward, 2 * t),
                            1 / (1 + t * t));
    } else {
        disc.foot = bn_along2(frame->origin, frame->axis, t);
    }
    disc.centre = bn_along2(disc.foot, outward, disc.radius);
    if (bn_limit_is_corner(arc->limit))
        disc.touch = bn_limit_point(arc->limit);
    else if (arc->limit.wall)
        disc.touch = bn_along2(disc.centre, arc->limit.wall->inward, -disc.radius);
    else
        disc.touch = disc.centre;
    return disc;
}

/* The interval of t about a corner that lies within an angle of a direction. `spread` is the
 * tangent of half that angle. */
static BnRange directions_near(BnVec2 direction, double spread) {
    double middle = half_tangent(direction);
    if (!(fabs(middle) * spread < 1)) return BN_RANGE_EMPTY;
    return (BnRange){(middle - spread) / (1 + middle * spread),
                     (middle + spread) / (1 - middle * spread)};
}

BnRange bn_arc_opposed(const BnSiteFrame *frame, const BnArc *arc) {
    const double radians = bn_radians(BN_OPPOSITE_WITHIN);
    BnRange opposed = BN_RANGE_EMPTY;
    if (bn_limit_is_corner(arc->limit)) {
        BnVec2 corner = local_point(frame, bn_limit_point(arc->limit));
        opposed = frame->is_corner
                      ? directions_near(corner, tan(radians / 4))
                      : bn_range_grown((BnRange){corner.x, corner.x}, corner.y * tan(radians / 2));
    } else if (arc->limit.wall) {
        BnVec2 towards = bn_scale2(local_direction(frame, arc->limit.wall->inward), -1);
        if (frame->is_corner)
            opposed = directions_near(towards, tan(radians / 2));
        else if (towards.y >= cos(radians))
            opposed = arc->span;
    }
    return bn_range_common(opposed, arc->span);
}
