/* One breadth-first search through the cells that the body touches on its way across. A cell is
 * free from its floor to its ceiling, so the same cells tell whether there is room to go up and
 * down at the two ends. */
#include "route/links/jump_sweep.h"

#include "base/int_map.h"
#include "base/work.h"

enum { USUAL_CELLS = 16, MAX_OPENINGS = 32, MAX_KNOWN = 32, MAX_OUTLINE = 8 };

/* The body, swept along a level segment. */
typedef struct Shape {
    BnSegment path;
    BnVec2 ahead;
    double length, radius, half_width;
    BnRect rect;
    bool box;
} Shape;

/* The lower end of the move. */
typedef struct End {
    Shape shape;
    double z;
} End;

typedef struct Sweep {
    const BnAgentSpace *agent;
    Shape shape;
    double level, low, high; /* it needs the space from `low` to `high` */
    End end;
    BnLine outline[MAX_OUTLINE];
    int n_outline;  /* 0 until needed */
    BnIntMap cells; /* in the order in which they were reached */

    double floor, ceiling; /* the highest and the lowest so far */
    const BnCell *lowest;  /* that has that ceiling */
    BnObstacle obstacle;
    BnArena *scratch;
} Sweep;

static Shape shape_along(const BnAgentSpace *agent, BnSegment path) {
    double radius = bn_swept_radius(agent), length = bn_segment_length(path);
    BnVec2 ahead =
        length > BN_TOL_SHARED ? bn_scale2(bn_sub2(path.b, path.a), 1 / length) : (BnVec2){1, 0};
    return (Shape){path,
                   ahead,
                   length,
                   radius,
                   agent->body.box ? radius * (fabs(ahead.x) + fabs(ahead.y)) : radius,
                   bn_rect_grown(bn_segment_rect(path), radius),
                   agent->body.box};
}

static End lower_end(const BnAgentSpace *agent, BnVec3 from, BnVec3 to) {
    BnVec3 lower = from.z < to.z ? from : to;
    return (End){shape_along(agent, (BnSegment){bn_xy(lower), bn_xy(lower)}), lower.z};
}

static inline BnRange between(BnRange fractions, double first, double last, double low,
                              double high) {
    fractions = bn_range_below_zero(fractions, low - first, low - last);
    return bn_range_below_zero(fractions, first - high, last - high);
}

/* Widens `fractions` of a segment to take in its part within a circle. */
static BnRange with_circle(BnRange fractions, BnSegment segment, BnVec2 centre, double radius) {
    BnVec2 from = bn_sub2(segment.a, centre), along = bn_sub2(segment.b, segment.a);
    double whole = bn_dot2(along, along), aside = bn_cross2(along, from);
    double square = radius * radius * whole - aside * aside;
    if (square <= 0) return fractions;
    double middle = -bn_dot2(from, along), half = sqrt(square);
    BnRange own = {bn_max((middle - half) / whole, 0), bn_min((middle + half) / whole, 1)};
    return bn_range_is_empty(own) ? fractions : bn_range_hull(fractions, own);
}

static BnRange clip_to_shape(const Shape *shape, BnSegment segment, BnRange part) {
    if (shape->box) {
        part = between(part, segment.a.x, segment.b.x, shape->rect.low.x, shape->rect.high.x);
        return between(part, segment.a.y, segment.b.y, shape->rect.low.y, shape->rect.high.y);
    }
    double first = bn_dot2(shape->ahead, bn_sub2(segment.a, shape->path.a)),
           last = bn_dot2(shape->ahead, bn_sub2(segment.b, shape->path.a));
    part = between(part, first, last, 0, shape->length);
    if (bn_range_is_empty(part)) part = BN_RANGE_EMPTY;
    if (bn_min(first, last) < 0) part = with_circle(part, segment, shape->path.a, shape->radius);
    if (bn_max(first, last) > shape->length)
        part = with_circle(part, segment, shape->path.b, shape->radius);
    return part;
}

/* The fractions of a segment that lie in the shape. */
static inline BnRange part_within(const Shape *shape, BnSegment segment) {
    double first = bn_cross2(shape->ahead, bn_sub2(segment.a, shape->path.a)),
           last = bn_cross2(shape->ahead, bn_sub2(segment.b, shape->path.a));
    double half = shape->half_width;
    if (bn_min(first, last) > half || bn_max(first, last) < -half ||
        !bn_rects_meet(shape->rect, bn_segment_rect(segment)))
        return BN_RANGE_EMPTY;
    return clip_to_shape(shape, segment, between((BnRange){0, 1}, first, last, -half, half));
}

static bool overlaps(const Shape *shape, BnPolygon polygon) {
    bool holds_end = polygon.count > 2;
    for (int i = 0; i < polygon.count - (polygon.count == 2); i++) {
        BnSegment edge = bn_polygon_edge(polygon, i);
        if (!bn_range_is_empty(part_within(shape, edge))) return true;
        holds_end &= bn_cross2(bn_sub2(edge.b, edge.a), bn_sub2(shape->path.b, edge.a)) > 0;
    }
    return holds_end;
}

static bool stop_at(Sweep *sweep, BnPolygon shape, double highest_end) {
    sweep->obstacle = (BnObstacle){shape, bn_polygon_rect(shape), sweep->level, highest_end};
    return false;
}

static BnPolygon part_above(const Sweep *sweep, const BnCell *cell, BnField field, double limit) {
    BnLine line = bn_line_below_zero(bn_field_plus(bn_field_scaled(field, -1), limit));
    return bn_polygon_carve(cell->shape, &line, 1, BN_TOL_CUT, sweep->scratch, NULL);
}

/* An octagon round a swept disc, and the exact outline of a swept box. */
static void find_outline(Sweep *sweep) {
    const Shape *shape = &sweep->shape;
    BnVec2 side = bn_left2(shape->ahead);
    BnVec2 slant = shape->box ? (BnVec2){1, 0} : bn_scale2(bn_add2(side, shape->ahead), sqrt(0.5));
    const BnVec2 normals[] = {side, slant, bn_left2(slant), shape->ahead};
    for (int i = 0; i < (shape->box ? 3 : 4); i++) {
        BnVec2 n = normals[i];
        double extent = i ? shape->radius : shape->half_width;
        BnRange along = bn_range_between(bn_dot2(n, shape->path.a), bn_dot2(n, shape->path.b));
        sweep->outline[sweep->n_outline++] = (BnLine){n, along.high + extent};
        sweep->outline[sweep->n_outline++] = (BnLine){bn_scale2(n, -1), extent - along.low};
    }
}

/* The greatest value of a field over the swept part of a cell, or any value up to `known` if it is
 * no greater than that. */
static inline double highest_swept(Sweep *sweep, const BnCell *cell, BnField field, double known) {
    if (bn_field_is_constant(field)) return field.base;
    if (bn_polygon_range(cell->shape, field).high <= known) return known;
    if (!sweep->n_outline) find_outline(sweep);
    BnPolygon part = bn_polygon_carve(cell->shape, sweep->outline, sweep->n_outline, BN_TOL_CUT,
                                      sweep->scratch, NULL);
    return part.count ? bn_polygon_range(part, field).high : known;
}

static bool stop_at_part(Sweep *sweep, const BnCell *cell, BnField field, double limit) {
    BnPolygon part = part_above(sweep, cell, field, limit);
    return stop_at(sweep, part.count ? part : cell->shape, INFINITY);
}

static bool passes_over(Sweep *sweep, const BnCell *cell) {
    BnField depth = bn_field_scaled(cell->ceiling, -1);
    double ceiling = -highest_swept(sweep, cell, depth, -sweep->ceiling);
    if (ceiling < sweep->ceiling) sweep->lowest = cell;
    sweep->ceiling = bn_min(sweep->ceiling, ceiling);
    sweep->floor = bn_max(sweep->floor, highest_swept(sweep, cell, cell->floor, sweep->floor));
    if (!bn_at_most(sweep->floor, sweep->low))
        return stop_at_part(sweep, cell, cell->floor, sweep->low);
    return bn_at_least(sweep->ceiling, sweep->high) ||
           stop_at_part(sweep, cell, depth, -sweep->high);
}

/* A platform blocks nothing. */
static bool passes_beside(Sweep *sweep, const BnCell *cell) {
    const End *end = &sweep->end;
    double climb = sweep->agent->max_climb + BN_TOL_LIMIT;
    if (!bn_rects_meet(end->shape.rect, cell->rect) || cell->platform ||
        bn_polygon_range(cell->shape, cell->floor).high <= end->z + climb)
        return true;
    bool is_level = bn_field_is_constant(cell->floor);
    BnPolygon part = is_level ? cell->shape : part_above(sweep, cell, cell->floor, end->z + climb);
    return !overlaps(&end->shape, part) ||
           stop_at(sweep, part, is_level ? cell->floor.base - climb : end->z);
}

/* One cell, and the parts of its edges that the body touches. */
typedef struct Visit {
    const BnSpaceBlock *block;
    const BnCell *cell;
    BnCellPortals portals;
    uint32_t edges; /* a bit for each that it touches */
    BnRange touched[BN_POLYGON_MAX_POINTS];
} Visit;

/* A free part of an edge. */
typedef struct Opening {
    BnRange fractions;
    int edge;
} Opening;

static inline const BnSpaceBlock *block_beyond(const Sweep *sweep, const Visit *visit,
                                               const BnPortal *portal) {
    return &sweep->agent->space->blocks[visit->block->neighbours[portal->neighbour]];
}

static inline BnRange where_free(const Sweep *sweep, const Visit *visit, const BnPortal *portal) {
    const BnCell *beyond = &block_beyond(sweep, visit, portal)->block.cells[portal->cell];
    if (bn_field_is_constant(beyond->floor) && bn_field_is_constant(beyond->ceiling))
        return bn_at_most(beyond->floor.base, sweep->low) &&
                       bn_at_least(beyond->ceiling.base, sweep->high)
                   ? portal->fractions
                   : BN_RANGE_EMPTY;
    BnSegment edge = bn_polygon_edge(visit->cell->shape, portal->edge);
    BnRange free = bn_where_at_most(portal->fractions, edge, beyond->floor, sweep->low);
    return bn_where_at_most(free, edge, bn_field_scaled(beyond->ceiling, -1), -sweep->high);
}

/* False if the body touches a closed part of the edge. */
static bool passes_edge(Sweep *sweep, const Visit *visit, int index) {
    BnRanges closed = {(BnRange[8]){{0, 1}}, 1, 8};
    for (int i = 0; i < visit->portals.count; i++)
        if (visit->portals.at[i].edge == index)
            bn_ranges_remove(&closed, where_free(sweep, visit, &visit->portals.at[i]),
                             sweep->scratch);
    BnSegment edge = bn_polygon_edge(visit->cell->shape, index);
    for (int i = 0; i < closed.count; i++) {
        if (bn_range_is_empty(bn_range_common(closed.at[i], visit->touched[index]))) continue;
        BnSegment wall = bn_segment_part(edge, closed.at[i]);
        if (bn_within2(wall.a, wall.b, BN_TOL_EDGE)) continue;
        BnVec2 *points = BN_NEW(sweep->scratch, BnVec2, 2);
        points[0] = wall.a;
        points[1] = wall.b;
        return stop_at(sweep, (BnPolygon){points, 2}, INFINITY);
    }
    return true;
}

/* Cohen and Sutherland's outcode, for a shape that is nearly as large as the swept one. `is_inside`
 * holds only for a point that is in it. */
static inline unsigned outcode(const Shape *shape, BnVec2 point, bool *is_inside) {
    BnVec2 offset = bn_sub2(point, shape->path.a);
    double aside = bn_cross2(shape->ahead, offset);
    unsigned code = (unsigned)((aside > shape->half_width) | (aside < -shape->half_width) << 1);
    if (shape->box) {
        code |=
            (unsigned)((point.x < shape->rect.low.x) << 2 | (point.x > shape->rect.high.x) << 3 |
                       (point.y < shape->rect.low.y) << 4 | (point.y > shape->rect.high.y) << 5);
        *is_inside = !code;
        return code;
    }
    double along = bn_dot2(shape->ahead, offset),
           past = bn_max(bn_max(-along, along - shape->length), 0);
    *is_inside = past * past + aside * aside < shape->radius * shape->radius;
    return code |
           (unsigned)((along < -shape->radius) << 2 | (along > shape->length + shape->radius) << 3);
}

static void find_touched(const Shape *shape, Visit *visit) {
    BnPolygon polygon = visit->cell->shape;
    bool was_inside, is_inside;
    unsigned before = outcode(shape, polygon.points[0], &was_inside);
    visit->edges = 0;
    for (int i = polygon.count - 1; i >= 0; i--, was_inside = is_inside) {
        unsigned code = outcode(shape, polygon.points[i], &is_inside), shared = code & before;
        before = code;
        if (shared) continue;
        visit->touched[i] = was_inside && is_inside
                                ? (BnRange){0, 1}
                                : part_within(shape, bn_polygon_edge(polygon, i));
        visit->edges |= (uint32_t)!bn_range_is_empty(visit->touched[i]) << i;
    }
}

static bool is_covered(BnRange part, int edge, const Opening *openings, int count) {
    for (double before = -1; before < part.low && part.low < part.high;) {
        before = part.low;
        for (const Opening *own = openings; own < openings + count; own++)
            if (own->edge == edge && own->fractions.low <= part.low + BN_TOL_ROUNDING)
                part.low = bn_max(part.low, own->fractions.high);
    }
    return part.low >= part.high - BN_TOL_ROUNDING;
}

/* Queues the cells beyond the portals that the body touches. Usually one of them covers all that it
 * touches of an edge. */
static bool passes_edges(Sweep *sweep, Visit *visit) {
    find_touched(&sweep->shape, visit);
    uint32_t doubtful = visit->edges;
    Opening openings[MAX_OPENINGS];
    int count = 0;
    for (const BnPortal *portal = visit->portals.at;
         portal < visit->portals.at + visit->portals.count; portal++) {
        if (!(visit->edges >> portal->edge & 1)) continue;
        BnRange touched = visit->touched[portal->edge];
        if (portal->fractions.high <= touched.low || portal->fractions.low >= touched.high)
            continue;
        BnRange free = where_free(sweep, visit, portal);
        if (bn_range_is_empty(bn_range_common(touched, free))) continue;
        int beyond = block_beyond(sweep, visit, portal)->first_cell + portal->cell;
        bn_int_map_number(&sweep->cells, (uint64_t)beyond, sweep->scratch);
        if (free.low <= touched.low && touched.high <= free.high)
            doubtful &= ~((uint32_t)1 << portal->edge);
        else if (count < MAX_OPENINGS)
            openings[count++] = (Opening){free, portal->edge};
    }
    for (; doubtful; doubtful &= doubtful - 1) {
        int edge = __builtin_ctz(doubtful);
        if (!is_covered(visit->touched[edge], edge, openings, count) &&
            !passes_edge(sweep, visit, edge))
            return false;
    }
    return true;
}

static bool run(Sweep *sweep, int first) {
    const BnSpace *space = sweep->agent->space;
    bn_int_map_reserve(&sweep->cells, USUAL_CELLS, sweep->scratch);
    bn_int_map_add(&sweep->cells, (uint64_t)first, 0, sweep->scratch);
    for (int next = 0; next < sweep->cells.count; next++) {
        int cell = (int)sweep->cells.entries[next].key;
        Visit visit;
        visit.block = &space->blocks[space->block_of_cell[cell]];
        visit.cell = bn_space_cell(space, cell);
        visit.portals = bn_space_portals(space, cell);
        if (!passes_over(sweep, visit.cell) || !passes_beside(sweep, visit.cell) ||
            !passes_edges(sweep, &visit))
            return false;
    }
    double head = sweep->floor + sweep->agent->min_height;
    return bn_at_least(sweep->ceiling, head) ||
           stop_at_part(sweep, sweep->lowest, bn_field_scaled(sweep->lowest->ceiling, -1), -head);
}

const BnObstacle *bn_known_obstacle(const BnAgentSpace *agent, const BnObstacles *known,
                                    BnVec3 from, BnVec3 to) {
    if (!known->count) return NULL;
    Shape across = shape_along(agent, (BnSegment){bn_xy(from), bn_xy(to)});
    End end = lower_end(agent, from, to);
    for (int i = known->count - 1; i >= 0 && i >= known->count - MAX_KNOWN; i--) {
        const BnObstacle *own = &known->at[i];
        const Shape *shape = own->highest_end < INFINITY ? &end.shape : &across;
        if (bn_rects_meet(shape->rect, own->rect) && end.z <= own->highest_end &&
            fabs(own->level - bn_max(from.z, to.z)) <= BN_TOL_FLUSH && overlaps(shape, own->shape))
            return own;
    }
    return NULL;
}

BnJumpSweep bn_sweep_jump(const BnAgentSpace *agent, BnCellLocation from, BnVec3 to,
                          BnArena *scratch) {
    bn_spend_ticks(180);
    double level = bn_max(from.at.z, to.z);
    Sweep sweep = {agent,
                   shape_along(agent, (BnSegment){bn_xy(from.at), bn_xy(to)}),
                   level,
                   level + agent->max_climb,
                   level + agent->min_height,
                   lower_end(agent, from.at, to),
                   .floor = level,
                   .scratch = scratch};
    sweep.ceiling = sweep.high + agent->max_climb + 1; /* no higher one matters */
    BnArenaMark mark = bn_arena_mark(scratch);
    if (!run(&sweep, from.cell)) return (BnJumpSweep){.obstacle = sweep.obstacle};
    bn_arena_rewind(scratch, mark);
    return (BnJumpSweep){.is_clear = true, .crest = sweep.floor};
}

/* The time after which the whole path is beyond the obstacle along a direction. */
static double time_along(const BnBody *body, BnPolygon obstacle, BnSegment path,
                         const BnVec2 velocities[2], BnVec2 direction) {
    if (bn_dot2(direction, velocities[1]) < 0) direction = bn_scale2(direction, -1);
    double far = -INFINITY, time = 0;
    for (int i = 0; i < obstacle.count; i++)
        far = bn_max(far, bn_dot2(direction, obstacle.points[i]));
    far += bn_body_extent(body, direction);
    for (int end = 0; end < 2; end++) {
        double left = far - bn_dot2(direction, end ? path.b : path.a);
        double speed = bn_dot2(direction, velocities[end]);
        if (left > 0) time = bn_max(time, speed > 0 ? left / speed : INFINITY);
    }
    return time > 0 ? time : INFINITY;
}

/* By separating axes, which need not be of unit length. */
double bn_time_to_pass(const BnBody *body, BnPolygon obstacle, BnSegment path,
                       const BnVec2 velocities[2]) {
    const BnVec2 axes[] = {velocities[1], bn_left2(bn_sub2(path.b, path.a)), {1, 0}, {0, 1}};
    double time = INFINITY;
    for (int i = 0; i < (body->box ? 4 : 2); i++)
        time = bn_min(time, time_along(body, obstacle, path, velocities, axes[i]));
    for (int i = 0; i < obstacle.count - (obstacle.count == 2); i++) {
        BnSegment edge = bn_polygon_edge(obstacle, i);
        time = bn_min(
            time, time_along(body, obstacle, path, velocities, bn_left2(bn_sub2(edge.b, edge.a))));
    }
    return time;
}

/* The body's reach to the side depends on the path's direction, so this takes a few rounds. */
double bn_time_to_swing(const BnBody *body, BnPolygon obstacle, BnSegment path, BnVec2 velocity) {
    enum { N_ROUNDS = 3 };
    BnVec2 way = bn_sub2(path.b, path.a);
    double side = copysign(1, bn_cross2(way, velocity)), time = 0;
    for (int round = 0; round < N_ROUNDS; round++) {
        double extent = bn_body_extent(body, bn_left2(bn_along2(way, velocity, time)));
        time = 0;
        for (int i = 0; i < obstacle.count; i++) {
            BnVec2 point = bn_sub2(obstacle.points[i], path.a);
            double left = side * bn_cross2(way, point) + extent;
            double speed = side * bn_cross2(point, velocity);
            if (left > 0 && speed <= 0) return INFINITY;
            if (left > 0) time = bn_max(time, left / speed);
        }
    }
    return time > 0 ? time : INFINITY;
}
