/* Casts a ray from polygon to polygon, and slides by turns along the ray and along the wall that
 * stops it. The ray is a thin strip, so that it may run through a vertex or along an edge, and each
 * point at which it stops is taken from a polygon's outline, so that none is off the navmesh. */
#include "route/query/outline.h"

/* u. Half of the strip's width. */
#define HALF_WIDTH BN_PORTAL_TOLERANCE

/* u. What is this near to the point where the ray stops touches it. */
#define TOUCH (3 * BN_PORTAL_TOLERANCE)

enum { MAX_FAN = 48, MAX_TURNS = 256 };

typedef struct Ray {
    BnVec2 origin, direction, end;
    double length;
} Ray;

/* The furthest point of something within the strip. `along` is -INFINITY if there is none. */
typedef struct Exit {
    double along;
    BnVec2 at;
} Exit;

typedef struct Cast {
    const BnNavmesh *navmesh;
    double height; /* see bn_slide_at_height */
    BnBlockRef polygon;
    BnVec2 at;
    BnBlockRef fan[MAX_FAN]; /* once it is stopped: the polygons that lead no further */
    int n_fan;
} Cast;

/* A polygon in which the ray gets further. */
typedef struct Step {
    BnBlockRef polygon;
    Exit exit;
    const BnPortalEdge *crack; /* set if the ray must leave its line to cross this */
} Step;

static Ray ray_between(BnVec2 from, BnVec2 to) {
    double length = bn_distance2(from, to);
    return (Ray){from, length > 0 ? bn_scale2(bn_sub2(to, from), 1 / length) : (BnVec2){1, 0}, to,
                 length};
}

static inline double side_of(const Ray *ray, BnVec2 point) {
    return bn_cross2(ray->direction, bn_sub2(point, ray->origin));
}

static inline double along_ray(const Ray *ray, BnVec2 point) {
    return bn_dot2(ray->direction, bn_sub2(point, ray->origin));
}

static inline Exit segment_exit(const Ray *ray, BnSegment segment, double half_width) {
    double a = side_of(ray, segment.a), b = side_of(ray, segment.b);
    if (bn_min(a, b) > half_width || bn_max(a, b) < -half_width) return (Exit){.along = -INFINITY};
    bool is_forward = bn_dot2(ray->direction, bn_sub2(segment.b, segment.a)) > 0;
    BnVec2 at = is_forward ? segment.b : segment.a;
    double side = is_forward ? b : a;
    /* One that goes right across the strip is left on the ray itself. */
    if (fabs(side) > half_width) {
        double limit = bn_min(fabs(a), fabs(b)) > half_width ? 0 : copysign(half_width, side);
        at = bn_segment_at(segment, (limit - a) / (b - a));
    }
    return (Exit){along_ray(ray, at), at};
}

/* Whether a portal edge, which may be a little off its outline, meets a stretch of the ray. */
static inline bool touches(const Ray *ray, BnSegment segment, BnRange stretch) {
    if (segment_exit(ray, segment, 2 * HALF_WIDTH).along < stretch.low - TOUCH) return false;
    Ray back = {.origin = ray->origin, .direction = bn_scale2(ray->direction, -1)};
    return -segment_exit(&back, segment, 2 * HALF_WIDTH).along <= stretch.high + TOUCH;
}

static Exit polygon_exit(const Ray *ray, BnPolygon shape) {
    Exit best = {.along = -INFINITY};
    for (int i = 0, last = shape.count - 1; i < shape.count; last = i++) {
        Exit exit = segment_exit(ray, (BnSegment){shape.points[last], shape.points[i]}, HALF_WIDTH);
        if (exit.along > best.along) best = exit;
    }
    return best;
}

static bool is_in_fan(const Cast *cast, BnBlockRef polygon) {
    for (int i = 0; i < cast->n_fan; i++)
        if (bn_refs_equal(cast->fan[i], polygon)) return true;
    return false;
}

/* The one that goes further, unless they lie one over the other. */
static bool is_better(const Cast *cast, const Ray *ray, double reach, Step step, Step best) {
    double common = bn_min(step.exit.along, best.exit.along);
    if (common > reach + BN_TOL_CORNER) {
        BnVec2 at = bn_along2(ray->origin, ray->direction, common);
        double own = bn_field_at(bn_navmesh_at(cast->navmesh, step.polygon)->height, at),
               other = bn_field_at(bn_navmesh_at(cast->navmesh, best.polygon)->height, at);
        if (fabs(own - other) > BN_TOL_LIMIT)
            return fabs(own - cast->height) < fabs(other - cast->height);
    }
    return step.exit.along > best.exit.along;
}

static bool heads_over_crack(const Ray *ray, const BnPortalEdge *portal) {
    return bn_portal_edge_has_crack(portal) &&
           bn_dot2(bn_segment_inward(portal->segment), bn_sub2(ray->end, portal->segment.a)) <
               -HALF_WIDTH;
}

/* Looks beyond the portal edges that the ray touches from `entry` to `reach`, and then beyond those
 * of the polygons that gain nothing on `reach`. */
static Step next_step(Cast *cast, const Ray *ray, double entry, double reach) {
    Step best = {.exit.along = -INFINITY};
    cast->fan[0] = cast->polygon;
    cast->n_fan = 1;
    for (int i = 0; i < cast->n_fan && best.exit.along == -INFINITY; i++) {
        for (BnPortalEdges own = bn_navmesh_portals(cast->navmesh, cast->fan[i]); own.at < own.end;
             own.at++) {
            if (!touches(ray, own.at->segment, (BnRange){entry, reach})) continue;
            const BnNavPolygon *beyond = bn_navmesh_at(cast->navmesh, own.at->to);
            if (beyond->is_closed || is_in_fan(cast, own.at->to)) continue;
            Step step = {own.at->to, polygon_exit(ray, beyond->shape), NULL};
            if (step.exit.along > reach + BN_TOL_ON) {
                if (is_better(cast, ray, reach, step, best)) best = step;
            } else if (heads_over_crack(ray, own.at)) {
                if (best.exit.along == -INFINITY) best.crack = own.at;
            } else if (cast->n_fan < MAX_FAN) {
                cast->fan[cast->n_fan++] = own.at->to;
            }
        }
    }
    return best;
}

static BnPolygon shape_of(const Cast *cast) {
    return bn_navmesh_at(cast->navmesh, cast->polygon)->shape;
}

static void end_near(Cast *cast, BnVec2 end) {
    BnPolygon shape = shape_of(cast);
    cast->at = bn_is_well_inside(shape, end) ? end : bn_polygon_nearest(shape, end);
}

/* Returns true at the ray's end. Otherwise `crack` receives one that leads on, or NULL. */
static bool follow_ray(Cast *cast, const Ray *ray, const BnPortalEdge **crack) {
    Exit exit = polygon_exit(ray, shape_of(cast));
    if (exit.along < 0) exit = (Exit){0, cast->at};
    for (double entry = 0; exit.along < ray->length - BN_TOL_ON;) {
        Step step = next_step(cast, ray, entry, exit.along);
        if (step.exit.along == -INFINITY) {
            cast->at = exit.at;
            *crack = step.crack;
            return false;
        }
        entry = exit.along;
        exit = step.exit;
        cast->polygon = step.polygon;
    }
    end_near(cast, ray->end);
    return true;
}

/* False if a wall stops it. */
static bool cast_to(Cast *cast, BnVec2 to) {
    for (int i = 0; i < MAX_TURNS; i++) {
        Ray ray = ray_between(cast->at, to);
        const BnPortalEdge *crack = NULL;
        if (follow_ray(cast, &ray, &crack)) return true;
        if (!crack) return false;
        BnSegment far = bn_portal_edge_far(crack);
        cast->polygon = crack->to;
        end_near(cast, bn_segment_nearest(far, cast->at));
        if (bn_dot2(bn_segment_inward(crack->segment), bn_sub2(to, cast->at)) >= 0) {
            end_near(cast, to);
            return true;
        }
    }
    cast->n_fan = 0;
    return false;
}

/* A move along an edge. */
typedef struct Glide {
    BnBlockRef polygon;
    BnVec2 to;
    BnSegment edge;
} Glide;

/* Along the edge that leads most nearly towards the point. False if none leads nearer. */
static bool find_glide(const Cast *cast, BnVec2 to, Glide *glide) {
    BnVec2 wish = bn_sub2(to, cast->at);
    double best = 0;
    for (int k = 0; k < cast->n_fan; k++) {
        BnPolygon shape = bn_navmesh_at(cast->navmesh, cast->fan[k])->shape;
        for (int i = 0; i < shape.count; i++) {
            BnSegment edge = bn_polygon_edge(shape, i);
            BnVec2 start = bn_segment_nearest(edge, cast->at);
            if (!bn_within2(start, cast->at, TOUCH)) continue;
            BnVec2 end = bn_segment_nearest(edge, to), way = bn_sub2(end, start);
            if (bn_within2(start, end, BN_TOL_ON) || bn_dot2(bn_sub2(end, cast->at), way) <= 0)
                continue;
            /* A move within the tolerance may only undo the strip's width, so it comes last. */
            double length = bn_length2(way),
                   gain = bn_dot2(way, wish) / (length > TOUCH ? length : 1e3);
            if (gain <= best) continue;
            best = gain;
            *glide = (Glide){cast->fan[k], end, edge};
        }
    }
    return best > 0;
}

/* Ends it at the first opening in its edge. */
static void shorten_glide(const Cast *cast, Glide *glide) {
    Ray way = ray_between(bn_segment_nearest(glide->edge, cast->at), glide->to);
    for (BnPortalEdges own = bn_navmesh_portals(cast->navmesh, glide->polygon); own.at < own.end;
         own.at++) {
        BnSegment opening = own.at->segment;
        double a = along_ray(&way, opening.a), b = along_ray(&way, opening.b);
        BnVec2 first = a < b ? opening.a : opening.b;
        if (bn_min(a, b) <= BN_TOL_ON || bn_min(a, b) >= way.length ||
            bn_max(fabs(side_of(&way, opening.a)), fabs(side_of(&way, opening.b))) > TOUCH ||
            bn_navmesh_at(cast->navmesh, own.at->to)->is_closed)
            continue;
        way.length = bn_min(a, b);
        glide->to = bn_polygon_nearest(bn_navmesh_at(cast->navmesh, glide->polygon)->shape, first);
    }
}

/* The fan is left unset, since clearing it would take longer than most casts. */
static void start_cast(Cast *cast, const BnNavmesh *navmesh, BnLocation from, double height) {
    cast->navmesh = navmesh;
    cast->height = height;
    cast->polygon = bn_navmesh_ref(navmesh, from.polygon);
    cast->at = bn_xy(from.at);
}

static BnLocation location_of(const Cast *cast) {
    double z = bn_field_at(bn_navmesh_at(cast->navmesh, cast->polygon)->height, cast->at);
    return (BnLocation){bn_navmesh_index(cast->navmesh, cast->polygon), bn_with_z(cast->at, z)};
}

BnLocation bn_slide_at_height(const BnNavmesh *navmesh, BnLocation from, BnVec2 to, double height) {
    const BnNavPolygon *own = bn_navmesh_polygon(navmesh, from.polygon);
    if (bn_is_well_inside(own->shape, to))
        return (BnLocation){from.polygon, bn_with_z(to, bn_field_at(own->height, to))};
    Cast cast;
    start_cast(&cast, navmesh, from, height);
    double left = bn_distance2(cast.at, to);
    for (int i = 0; i < MAX_TURNS; i++) {
        if (cast_to(&cast, to)) return location_of(&cast);
        Glide glide = {.polygon = cast.polygon, .to = cast.at};
        if (find_glide(&cast, to, &glide)) shorten_glide(&cast, &glide);
        double distance = bn_distance2(glide.to, to);
        if (distance > left - BN_TOL_ROUNDING) break;
        left = distance;
        cast.polygon = glide.polygon;
        cast.at = glide.to;
        from = location_of(&cast);
    }
    return from;
}

/* Of the wall at the stop that faces the ray most. */
static BnVec2 normal_at_stop(const Cast *cast, BnVec2 direction) {
    BnVec2 normal = bn_scale2(direction, -1);
    double most = 0;
    for (int k = 0; k < cast->n_fan; k++) {
        BnWallScan scan = bn_scan_walls(cast->navmesh, cast->fan[k], cast->at, TOUCH);
        for (BnSegment wall; bn_next_wall(&scan, &wall);) {
            BnVec2 inward = bn_segment_inward(wall);
            if (-bn_dot2(inward, direction) <= most) continue;
            most = -bn_dot2(inward, direction);
            normal = inward;
        }
    }
    return normal;
}

BnWallHit bn_raycast(const BnNavmesh *navmesh, BnLocation from, BnVec2 to) {
    Cast cast;
    start_cast(&cast, navmesh, from, BN_VOID_HEIGHT);
    BnVec2 start = cast.at, normal = {0, 0};
    bool is_hit = !cast_to(&cast, to) && !bn_within2(cast.at, to, BN_TOL_LIMIT);
    if (is_hit) normal = normal_at_stop(&cast, bn_unit2(bn_sub2(to, start)));
    return (BnWallHit){is_hit, bn_distance2(start, cast.at), normal, location_of(&cast)};
}
