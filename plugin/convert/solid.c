/* Cuts, intersects and subtracts convex solids by their planes, as map compilers do. */
#include "plugin/convert/solid.h"

#include "geom/ranges.h"

/* ---- Faces ---- */

bool bn_is_whole(BnVec3 point) {
    return bn_length3(bn_sub3(point, bn_round3(point))) < BN_TOL_ON;
}

static bool are_whole(const BnVec3 *points, int count) {
    for (int i = 0; i < count; i++)
        if (!bn_is_whole(points[i])) return false;
    return true;
}

BnBox bn_whole_box_around(BnBox box, double margin) {
    box = bn_box_grown(box, margin - BN_TOL_ON);
    return (BnBox){{floor(box.low.x), floor(box.low.y), floor(box.low.z)},
                   {ceil(box.high.x), ceil(box.high.y), ceil(box.high.z)}};
}

bool bn_face_has_whole_corners(const BnHullFace *face) {
    return are_whole(face->points, face->n_points);
}

BnNewFace bn_face_flipped(BnNewFace face) {
    return (BnNewFace){{bn_scale3(face.plane.n, -1), -face.plane.d},
                       {face.points[2], face.points[1], face.points[0]}};
}

BnNewFace bn_face_moved(BnNewFace face, BnVec3 by) {
    face.plane.d += bn_dot3(face.plane.n, by);
    for (int i = 0; i < 3; i++) face.points[i] = bn_add3(face.points[i], by);
    return face;
}

void bn_box_faces(BnBox box, BnNewFace faces[6]) {
    BnPlane planes[6];
    bn_box_planes(box, planes);
    for (int i = 0; i < 6; i++) {
        BnVec3 n = planes[i].n, at = bn_scale3(n, planes[i].d), u = {n.z, n.x, n.y};
        faces[i] = (BnNewFace){planes[i], {bn_add3(at, u), at, bn_add3(at, bn_cross3(n, u))}};
    }
}

/* The largest triangle on the first corner, since rounding tilts that least. */
static void take_corners(const BnHullFace *outline, BnVec3 points[3]) {
    const BnVec3 *corners = outline->points;
    double largest = -1;
    for (int i = 1; i < outline->n_points; i++) {
        for (int k = i + 1; k < outline->n_points; k++) {
            double size = bn_length3(
                bn_cross3(bn_sub3(corners[i], corners[0]), bn_sub3(corners[k], corners[0])));
            if (size <= largest) continue;
            largest = size;
            points[0] = corners[i];
            points[1] = corners[0];
            points[2] = corners[k];
        }
    }
}

/* Hammer shows a face's points as its corners, so those are the first choice. */
static void prefer_whole_corners(BnNewFace *face, const BnHullFace *outline) {
    BnVec3 points[3] = {0};
    BnPlane plane;
    if (!bn_face_has_whole_corners(outline)) return;
    take_corners(outline, points);
    for (int i = 0; i < 3; i++) points[i] = bn_round3(points[i]);
    if (bn_plane_through(points[0], points[1], points[2], &plane))
        memcpy(face->points, points, sizeof points);
}

/* ---- Making solids ---- */

const BnSolid *bn_solid_new(const BnNewFace *faces, int count, BnArena *arena) {
    BnPlane *planes = BN_NEW(arena, BnPlane, count);
    for (int i = 0; i < count; i++) planes[i] = faces[i].plane;
    BnHull hull;
    if (bn_hull_build(planes, count, arena, &hull) != BN_HULL_OK) return NULL;
    BnNewFace *kept = BN_NEW(arena, BnNewFace, hull.n_faces);
    for (int i = 0; i < hull.n_faces; i++) {
        kept[i] = faces[hull.faces[i].plane];
        prefer_whole_corners(&kept[i], &hull.faces[i]);
    }
    return BN_COPY(arena, (&(BnSolid){kept, hull}), 1);
}

const BnSolid *bn_solid_of_box(BnBox box, BnArena *arena) {
    BnNewFace faces[6];
    bn_box_faces(box, faces);
    return bn_solid_new(faces, 6, arena);
}

/* The points that the file gives for a face, which need not be its corners. */
static void read_points(const BnMap *map, const BnBrush *brush, int face, BnVec3 points[3]) {
    const char *at = strchr(map->text.bytes + bn_face_offset(brush, face), '(');
    double numbers[3][3] = {0};
    for (int i = 0; at && i < 9; i++) {
        char *end = NULL;
        numbers[i / 3][i % 3] = g_ascii_strtod(at + strspn(at, "() \t\r\n"), &end);
        at = end;
    }
    for (int i = 0; i < 3; i++) points[i] = (BnVec3){numbers[i][0], numbers[i][1], numbers[i][2]};
}

static bool lie_on(const BnVec3 points[3], BnPlane plane) {
    BnPlane own;
    return bn_plane_through(points[0], points[1], points[2], &own) &&
           bn_length3(bn_sub3(own.n, plane.n)) < BN_TOL_ROUNDING &&
           fabs(own.d - plane.d) < BN_TOL_ON;
}

const BnSolid *bn_solid_of_brush(const BnMap *map, const BnBrush *brush, BnArena *arena) {
    BnHull hull;
    if (bn_hull_build(brush->planes, brush->n_planes, arena, &hull) != BN_HULL_OK) return NULL;
    BnNewFace *faces = BN_NEW0(arena, BnNewFace, hull.n_faces);
    for (int i = 0; i < hull.n_faces; i++) {
        BnNewFace *face = &faces[i];
        face->plane = brush->planes[hull.faces[i].plane];
        read_points(map, brush, hull.faces[i].plane, face->points);
        if (!are_whole(face->points, 3) || !lie_on(face->points, face->plane))
            take_corners(&hull.faces[i], face->points);
    }
    return bn_solid_new(faces, hull.n_faces, arena);
}

/* ---- Measuring ---- */

/* The least and the greatest distance of its corners from the plane. */
static BnRange extent(const BnSolid *solid, BnPlane plane) {
    BnRange range = {INFINITY, -INFINITY};
    for (int f = 0; f < solid->hull.n_faces; f++) {
        const BnHullFace *face = &solid->hull.faces[f];
        for (int i = 0; i < face->n_points; i++) {
            double distance = bn_plane_distance(plane, face->points[i]);
            range = (BnRange){bn_min(range.low, distance), bn_max(range.high, distance)};
        }
    }
    return range;
}

bool bn_solid_contains(const BnSolid *solid, BnVec3 point, double margin) {
    for (int i = 0; i < solid->hull.n_faces; i++)
        if (bn_plane_distance(solid->faces[i].plane, point) > margin) return false;
    return true;
}

double bn_solid_volume(const BnSolid *solid) {
    BnVec3 apex = solid->hull.faces[0].points[0];
    double volume = 0;
    for (int f = 1; f < solid->hull.n_faces; f++) {
        const BnVec3 *points = solid->hull.faces[f].points;
        for (int i = 2; i < solid->hull.faces[f].n_points; i++)
            volume += bn_dot3(bn_sub3(points[0], apex),
                              bn_cross3(bn_sub3(points[i - 1], apex), bn_sub3(points[i], apex)));
    }
    return volume / 6;
}

double bn_solid_thickness(const BnSolid *solid) {
    double least = INFINITY;
    for (int i = 0; i < solid->hull.n_faces; i++)
        least = bn_min(least, -extent(solid, solid->faces[i].plane).low);
    return least;
}

bool bn_solid_has_whole_corners(const BnSolid *solid) {
    for (int i = 0; i < solid->hull.n_faces; i++)
        if (!bn_face_has_whole_corners(&solid->hull.faces[i])) return false;
    return true;
}

/* ---- Cutting ---- */

const BnSolid *bn_solid_clip(const BnSolid *solid, BnNewFace face, BnArena *arena) {
    BnRange range = extent(solid, face.plane);
    if (range.high <= BN_TOL_FLUSH) return solid;
    if (range.low >= -BN_TOL_FLUSH) return NULL;
    BnNewFace *faces = BN_NEW(arena, BnNewFace, solid->hull.n_faces + 1);
    int count = 0;
    /* Without the face that it replaces a box stays a box, whose hull is quick to make. */
    for (int i = 0; i < solid->hull.n_faces; i++)
        if (bn_length3(bn_sub3(solid->faces[i].plane.n, face.plane.n)) > 0)
            faces[count++] = solid->faces[i];
    faces[count++] = face;
    return bn_solid_new(faces, count, arena);
}

static bool has_separating_face(const BnSolid *solid, const BnSolid *other) {
    for (int i = 0; i < solid->hull.n_faces; i++)
        if (extent(other, solid->faces[i].plane).low >= -BN_TOL_FLUSH) return true;
    return false;
}

const BnSolid *bn_solid_intersect(const BnSolid *a, const BnSolid *b, BnArena *arena) {
    if (!bn_boxes_meet(bn_box_grown(a->hull.bounds, -BN_TOL_FLUSH), b->hull.bounds) ||
        has_separating_face(a, b) || has_separating_face(b, a))
        return NULL;
    for (int i = 0; a && i < b->hull.n_faces; i++) a = bn_solid_clip(a, b->faces[i], arena);
    return a;
}

bool bn_solids_overlap(const BnSolid *a, const BnSolid *b, BnArena *arena) {
    BnArenaMark mark = bn_arena_mark(arena);
    bool overlap = bn_solid_intersect(a, b, arena) != NULL;
    bn_arena_rewind(arena, mark);
    return overlap;
}

/* Upright cuts come first, which leaves a doorway its two jambs and a lintel. Slanted cuts come
 * last, so that they end at the corners of the hole and do not run across the whole solid. */
static int turn_to_cut(BnVec3 n) {
    return bn_is_axial(n) ? n.z != 0 : 2;
}

void bn_solid_subtract(const BnSolid *solid, const BnSolid *hole, BnSolids *pieces,
                       BnArena *arena) {
    /* Its faces are those of the hole that matter here, and some of the solid, which cut nothing.
     */
    const BnSolid *shared = bn_solid_intersect(solid, hole, arena);
    if (!shared) {
        BN_PUSH(arena, *pieces, solid);
        return;
    }
    for (int turn = 0; turn < 3; turn++) {
        for (int i = 0; solid && i < shared->hull.n_faces; i++) {
            if (turn_to_cut(shared->faces[i].plane.n) != turn) continue;
            const BnSolid *outside = bn_solid_clip(solid, bn_face_flipped(shared->faces[i]), arena);
            if (outside) BN_PUSH(arena, *pieces, outside);
            solid = bn_solid_clip(solid, shared->faces[i], arena);
        }
    }
}

const BnSolid *bn_solid_around(const BnSolid *a, const BnSolid *b, BnArena *arena) {
    const BnSolid *around = bn_solid_of_box(
        bn_whole_box_around(bn_box_union(a->hull.bounds, b->hull.bounds), 0), arena);
    const BnSolid *both[] = {a, b};
    for (int k = 0; k < 2; k++)
        for (int i = 0; around && i < both[k]->hull.n_faces; i++)
            if (extent(both[!k], both[k]->faces[i].plane).high <= BN_TOL_FLUSH)
                around = bn_solid_clip(around, both[k]->faces[i], arena);
    return around;
}
