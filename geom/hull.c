/* Intersects half-spaces as map compilers do: each face starts as a huge square on its plane, and
 * Sutherland-Hodgman clipping cuts it by all the other planes. Axis-aligned boxes take a short
 * cut, and so do the vertical faces of other brushes if the caller can do without them. */
#include "geom/hull.h"

#include <stdint.h>

enum { NO_PLANE = -1, MAX_CORNERS = BN_HULL_MAX_PLANES + 8 };

/* u. Each face starts as a square that holds every legal coordinate, and is cut down. */
#define FAR (4 * BN_MAX_COORDINATE)

/* A face that is being clipped. `neighbours` are as in BnHullFace. */
typedef struct Winding {
    int count;
    BnVec3 points[MAX_CORNERS];
    int neighbours[MAX_CORNERS];
} Winding;

static bool same_plane(BnPlane a, BnPlane b) {
    BnVec3 apart = bn_sub3(a.n, b.n);
    return fabs(a.d - b.d) <= BN_TOL_ON &&
           bn_dot3(apart, apart) <= BN_TOL_PARALLEL * BN_TOL_PARALLEL;
}

static void start_winding(BnPlane plane, Winding *winding) {
    BnVec3 axis = fabs(plane.n.z) > 0.7 ? (BnVec3){1, 0, 0} : (BnVec3){0, 0, 1};
    BnVec3 u = bn_cross3(plane.n, axis), v = bn_cross3(plane.n, u);
    BnVec3 centre = bn_scale3(plane.n, plane.d);
    static const double corners[4][2] = {{-FAR, -FAR}, {FAR, -FAR}, {FAR, FAR}, {-FAR, FAR}};
    winding->count = 4;
    for (int i = 0; i < 4; i++) {
        winding->points[i] = bn_along3(bn_along3(centre, u, corners[i][0]), v, corners[i][1]);
        winding->neighbours[i] = NO_PLANE;
    }
}

static void add_corner(Winding *winding, BnVec3 point, int neighbour) {
    if (winding->count == MAX_CORNERS) return;
    winding->points[winding->count] = point;
    winding->neighbours[winding->count++] = neighbour;
}

/* False if the plane cuts nothing off, and `out` is then not written. */
static bool clip_winding(const Winding *winding, BnPlane plane, int index, Winding *out) {
    double sides[MAX_CORNERS], most = -INFINITY;
    for (int i = 0; i < winding->count; i++) {
        sides[i] = bn_plane_distance(plane, winding->points[i]);
        most = bn_max(most, sides[i]);
    }
    if (most <= BN_TOL_ON) return false;
    out->count = 0;
    for (int i = 0; i < winding->count; i++) {
        int next = i + 1 == winding->count ? 0 : i + 1;
        double here = sides[i], there = sides[next];
        if (here <= BN_TOL_ON) {
            bool leaves = here >= -BN_TOL_ON && there > BN_TOL_ON;
            add_corner(out, winding->points[i], leaves ? index : winding->neighbours[i]);
        }
        if ((here < -BN_TOL_ON && there > BN_TOL_ON) || (here > BN_TOL_ON && there < -BN_TOL_ON)) {
            BnVec3 edge = bn_sub3(winding->points[next], winding->points[i]);
            add_corner(out, bn_along3(winding->points[i], edge, here / (here - there)),
                       here < 0 ? index : winding->neighbours[i]);
        }
    }
    return true;
}

/* Clipping down from FAR loses digits, so each vertex is computed again from its three planes by
 * Cramer's rule. `approximate` is kept where those are nearly dependent, or the two disagree. */
static BnVec3 exact_corner(BnPlane a, BnPlane b, BnPlane c, BnVec3 approximate) {
    BnVec3 bc = bn_cross3(b.n, c.n), ca = bn_cross3(c.n, a.n), ab = bn_cross3(a.n, b.n);
    double determinant = bn_dot3(a.n, bc);
    if (fabs(determinant) < BN_TOL_FLUSH) return approximate;
    BnVec3 sum = bn_along3(bn_along3(bn_scale3(bc, a.d), ca, b.d), ab, c.d);
    BnVec3 exact = bn_scale3(sum, 1 / determinant), moved = bn_sub3(exact, approximate);
    return bn_dot3(moved, moved) < BN_TOL_ON * BN_TOL_ON ? exact : approximate;
}

static BnHullFault keep_face(const Winding *winding, const BnPlane *planes, int index,
                             BnArena *arena, BnHullFace *face) {
    BnVec3 *points = BN_NEW(arena, BnVec3, winding->count);
    int *neighbours = BN_COPY(arena, winding->neighbours, winding->count);
    for (int i = 0, before = winding->count - 1; i < winding->count; before = i++) {
        if (neighbours[i] == NO_PLANE || neighbours[before] == NO_PLANE) return BN_HULL_OPEN;
        points[i] = exact_corner(planes[index], planes[neighbours[before]], planes[neighbours[i]],
                                 winding->points[i]);
    }
    *face = (BnHullFace){index, winding->count, points, neighbours};
    return BN_HULL_OK;
}

static bool is_flat(const BnHull *hull, const BnPlane *planes) {
    for (int f = 0; f < hull->n_faces; f++) {
        BnPlane plane = planes[hull->faces[f].plane];
        bool deep = false;
        for (int g = 0; g < hull->n_faces && !deep; g++)
            for (int i = 0; i < hull->faces[g].n_points && !deep; i++)
                deep = bn_plane_distance(plane, hull->faces[g].points[i]) < -BN_TOL_FLUSH;
        if (!deep) return true;
    }
    return false;
}

static bool is_too_far(BnBox box) {
    double low = bn_min(bn_min(box.low.x, box.low.y), box.low.z);
    double high = bn_max(bn_max(box.high.x, box.high.y), box.high.z);
    return !bn_at_most(bn_max(-low, high), BN_MAX_COORDINATE);
}

/* The face on one plane, in one of `windings`. NULL if it is empty or repeats an earlier plane. */
static const Winding *outline_face(const BnPlane *planes, int n_planes, int index,
                                   Winding windings[2], int *n_repeated) {
    for (int earlier = 0; earlier < index; earlier++) {
        if (!same_plane(planes[earlier], planes[index])) continue;
        ++*n_repeated;
        return NULL;
    }
    int current = 0;
    start_winding(planes[index], &windings[current]);
    for (int other = 0; other < n_planes; other++) {
        if (same_plane(planes[other], planes[index])) continue;
        if (clip_winding(&windings[current], planes[other], other, &windings[!current]))
            current = !current;
        if (windings[current].count < 3) return NULL;
    }
    return &windings[current];
}

/* Which plane bounds each side of an axis-aligned box: -X, +X, -Y, +Y, -Z, +Z. */
static bool find_box_sides(const BnPlane *planes, int n_planes, int sides[6]) {
    unsigned found = 0;
    for (int i = 0; n_planes == 6 && i < 6; i++) {
        BnVec3 n = planes[i].n;
        if ((n.x != 0) + (n.y != 0) + (n.z != 0) != 1) return false;
        int side = (n.y != 0) * 2 + (n.z != 0) * 4 + (n.x + n.y + n.z > 0);
        sides[side] = i;
        found |= 1U << side;
    }
    return found == 63;
}

static BnHullFault measure_box(const BnPlane *planes, const int sides[6], BnBox *box) {
    *box = (BnBox){{-planes[sides[0]].d, -planes[sides[2]].d, -planes[sides[4]].d},
                   {planes[sides[1]].d, planes[sides[3]].d, planes[sides[5]].d}};
    BnVec3 size = bn_sub3(box->high, box->low);
    if (!(size.x > BN_TOL_FLUSH && size.y > BN_TOL_FLUSH && size.z > BN_TOL_FLUSH))
        return BN_HULL_EMPTY;
    return is_too_far(*box) ? BN_HULL_TOO_FAR : BN_HULL_OK;
}

bool bn_hull_is_box(const BnPlane *planes, int n_planes, BnBox *box) {
    int sides[6];
    return find_box_sides(planes, n_planes, sides) && measure_box(planes, sides, box) == BN_HULL_OK;
}

/* Most brushes are such boxes, and need no cutting. */
static BnHullFault build_box(const BnPlane *planes, const int sides[6], BnArena *arena,
                             BnHull *hull) {
    BnBox box;
    BnHullFault fault = measure_box(planes, sides, &box);
    if (fault == BN_HULL_EMPTY) return fault;
    const double at[6] = {box.low.x, box.high.x, box.low.y, box.high.y, box.low.z, box.high.z};
    BnHullFace *faces = BN_NEW(arena, BnHullFace, 6);
    BnVec3(*points)[4] = bn_arena_alloc(arena, 6 * sizeof *points);
    int(*neighbours)[4] = bn_arena_alloc(arena, 6 * sizeof *neighbours);
    for (int side = 0; side < 6; side++) {
        int u = (side / 2 + (side % 2 ? 1 : 2)) % 3 * 2,
            v = (side / 2 + (side % 2 ? 2 : 1)) % 3 * 2;
        const int round[] = {u, v, u + 1, v + 1, u}; /* the sides met on going round this one */
        for (int i = 0; i < 4; i++) {
            double corner[3];
            corner[side / 2] = at[side];
            corner[round[i] / 2] = at[round[i]];
            corner[round[i + 1] / 2] = at[round[i + 1]];
            points[side][i] = (BnVec3){corner[0], corner[1], corner[2]};
            neighbours[side][i] = sides[round[i + 1]];
        }
        faces[sides[side]] = (BnHullFace){sides[side], 4, points[side], neighbours[side]};
    }
    *hull = (BnHull){faces, 6, 0, box};
    return fault;
}

static void add_to_bounds(BnHull *hull, const BnHullFace *face) {
    BnBox bounds = hull->bounds;
    for (int i = 0; i < face->n_points; i++) bounds = bn_box_with(bounds, face->points[i]);
    hull->bounds = bounds;
}

static BnHullFault check_hull(const BnHull *hull, const BnPlane *planes) {
    if (hull->n_faces < 4 || is_flat(hull, planes)) return BN_HULL_EMPTY;
    return is_too_far(hull->bounds) ? BN_HULL_TOO_FAR : BN_HULL_OK;
}

BnHullFault bn_hull_build(const BnPlane *planes, int n_planes, BnArena *arena, BnHull *hull) {
    *hull = (BnHull){.bounds = BN_BOX_EMPTY};
    if (n_planes > BN_HULL_MAX_PLANES) return BN_HULL_TOO_BIG;
    if (n_planes < 4) return BN_HULL_OPEN;
    int sides[6];
    if (find_box_sides(planes, n_planes, sides)) return build_box(planes, sides, arena, hull);
    BnHullFace *faces = BN_NEW(arena, BnHullFace, n_planes);
    hull->faces = faces;
    for (int index = 0; index < n_planes; index++) {
        Winding windings[2];
        const Winding *winding = outline_face(planes, n_planes, index, windings, &hull->n_repeated);
        if (!winding) continue;
        BnHullFace *face = &faces[hull->n_faces++];
        BnHullFault fault = keep_face(winding, planes, index, arena, face);
        if (fault) return fault;
        add_to_bounds(hull, face);
    }
    return check_hull(hull, planes);
}

/* ---- The tops and bottoms alone ---- */

/* The most planes that the short way takes, so that it has a bit for each. */
enum { MAX_PLAIN_PLANES = 64 };

/* The rectangle that a brush's axis-aligned sides leave of the XY plane. */
typedef struct Footprint {
    double at[4]; /* -X, +X, -Y, +Y */
    int planes[4];
    uint64_t used; /* a bit for each of those planes */
} Footprint;

static Footprint find_footprint(const BnPlane *planes, int n_planes) {
    Footprint footprint = {{-FAR, FAR, -FAR, FAR}, {NO_PLANE, NO_PLANE, NO_PLANE, NO_PLANE}, 0};
    for (int i = 0; i < n_planes; i++) {
        BnVec3 n = planes[i].n;
        if (n.z != 0 || (n.x != 0 && n.y != 0)) continue;
        int side = (n.y != 0) * 2 + (n.x + n.y > 0);
        if (footprint.planes[side] != NO_PLANE) continue;
        footprint.at[side] = planes[i].d * (n.x + n.y);
        footprint.planes[side] = i;
        footprint.used |= (uint64_t)1 << i;
    }
    return footprint;
}

/* Returns a bit for each plane that has no more to cut off. */
static uint64_t start_over_footprint(BnPlane plane, const Footprint *footprint, Winding *winding) {
    const double least_tilt = 0.1; /* over a steeper plane, far corners would lose their digits */
    if (fabs(plane.n.z) < least_tilt) {
        start_winding(plane, winding);
        return 0;
    }
    static const struct {
        int x, y, side;
    } rounds[2][4] = {{{0, 2, 0}, {0, 3, 3}, {1, 3, 1}, {1, 2, 2}},
                      {{0, 2, 2}, {1, 2, 1}, {1, 3, 3}, {0, 3, 0}}};
    bool is_top = plane.n.z > 0;
    double stretch = 1 / plane.n.z;
    winding->count = 4;
    for (int i = 0; i < 4; i++) {
        BnVec2 at = {footprint->at[rounds[is_top][i].x], footprint->at[rounds[is_top][i].y]};
        winding->points[i] = bn_with_z(at, (plane.d - bn_dot2(bn_xy(plane.n), at)) * stretch);
        winding->neighbours[i] = footprint->planes[rounds[is_top][i].side];
    }
    return footprint->used;
}

/* False if the face is empty or open. */
static bool cut_cap(const BnPlane *planes, int n_planes, int index, const Footprint *footprint,
                    BnArena *arena, BnHullFace *face) {
    Winding windings[2];
    int current = 0;
    uint64_t done = start_over_footprint(planes[index], footprint, windings) | (uint64_t)1 << index;
    for (uint64_t left = ~done & UINT64_MAX >> (64 - n_planes); left; left &= left - 1) {
        int other = __builtin_ctzll(left);
        current ^= clip_winding(&windings[current], planes[other], other, &windings[!current]);
        if (windings[current].count < 3) return false;
    }
    return keep_face(&windings[current], planes, index, arena, face) == BN_HULL_OK;
}

static bool has_repeats(const BnPlane *planes, int n_planes) {
    for (int i = 1; i < n_planes; i++)
        for (int k = 0; k < i; k++)
            if (same_plane(planes[i], planes[k])) return true;
    return false;
}

/* False unless the brush is sound and has a face on each of its planes. */
static bool build_caps(const BnPlane *planes, int n_planes, BnArena *arena, BnHull *hull) {
    if (n_planes < 4 || n_planes > MAX_PLAIN_PLANES || has_repeats(planes, n_planes)) return false;
    Footprint footprint = find_footprint(planes, n_planes);
    if (!(footprint.at[1] - footprint.at[0] > BN_TOL_FLUSH &&
          footprint.at[3] - footprint.at[2] > BN_TOL_FLUSH))
        return false;
    BnHullFace *faces = BN_NEW(arena, BnHullFace, n_planes);
    *hull = (BnHull){faces, n_planes, 0, BN_BOX_EMPTY};
    uint64_t met = 0;
    bool has_top = false, has_bottom = false;
    for (int i = 0; i < n_planes; i++) {
        faces[i] = (BnHullFace){.plane = i};
        if (planes[i].n.z == 0) continue;
        if (!cut_cap(planes, n_planes, i, &footprint, arena, &faces[i])) return false;
        *(planes[i].n.z > 0 ? &has_top : &has_bottom) = true;
        add_to_bounds(hull, &faces[i]);
        met |= (uint64_t)1 << i;
        for (int k = 0; k < faces[i].n_points; k++) met |= (uint64_t)1 << faces[i].neighbours[k];
    }
    return has_top && has_bottom && met == UINT64_MAX >> (64 - n_planes) &&
           check_hull(hull, planes) == BN_HULL_OK;
}

BnHullFault bn_hull_build_caps(const BnPlane *planes, int n_planes, BnArena *arena, BnHull *hull) {
    return build_caps(planes, n_planes, arena, hull) ? BN_HULL_OK
                                                     : bn_hull_build(planes, n_planes, arena, hull);
}

/* ---- The bounds alone ---- */

typedef struct Attempt {
    const BnPlane *planes;
    int n_planes;
    BnArena arena;
    BnHull hull;
    BnHullFault fault;
} Attempt;

static void attempt_hull(void *context) {
    Attempt *attempt = context;
    attempt->fault =
        bn_hull_build_caps(attempt->planes, attempt->n_planes, &attempt->arena, &attempt->hull);
}

BnHullFault bn_hull_bounds(const BnPlane *planes, int n_planes, BnBox *bounds) {
    if (bn_hull_is_box(planes, n_planes, bounds)) return BN_HULL_OK;
    Attempt attempt = {.planes = planes, .n_planes = n_planes};
    bool done = bn_arena_try(attempt_hull, &attempt);
    bn_arena_free(&attempt.arena);
    if (!done) bn_arena_unwind();
    *bounds = attempt.fault ? BN_BOX_EMPTY : attempt.hull.bounds;
    return attempt.fault;
}

const char *bn_hull_fault_text(BnHullFault fault) {
    static const char *const texts[] = {
        [BN_HULL_OK] = "is sound",
        [BN_HULL_OPEN] = "is open: its planes do not close it",
        [BN_HULL_EMPTY] = "is flat or inside out",
        [BN_HULL_TOO_FAR] = "reaches past the limit of 1,000,000 units",
        [BN_HULL_TOO_BIG] = "has more than the limit of 1,024 faces",
    };
    return texts[fault];
}
