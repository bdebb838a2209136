/* Puts a slab behind each face of the air, and subtracts all air from it. The pieces are then made
 * few and thick: those that make a convex solid are merged, those that seal nothing are dropped,
 * overlaps are trimmed, and slivers grow into the rock. No step takes air, or uncovers it. */
#include "plugin/convert/walls.h"

#include "base/sort.h"
#include "geom/index.h"

#define SEAL 1.0   /* u of rock around the air that stay covered */
#define SLIVER 4.0 /* u; a thinner wall is thickened */

/* The index is of their bounds when it was made, so it may miss what has grown since. */
typedef struct Indexed {
    BnOwnedSolids list; /* one that has been dropped has no solid */
    BnIndex index;
} Indexed;

typedef struct Builder {
    Indexed air, walls;
    Indexed seals; /* each air brush, grown by SEAL */
    BnCancelToken cancel;
    BnArena *arena;
} Builder;

static void make_index(Indexed *solids, BnArena *arena) {
    BnRect *rects = BN_NEW(arena, BnRect, solids->list.count);
    for (int i = 0; i < solids->list.count; i++)
        rects[i] = bn_box_rect(solids->list.at[i].solid->hull.bounds);
    solids->index = bn_index_build(rects, solids->list.count, arena);
}

/* The first after `last` whose bounds meet those of `solid`, or -1. */
static int next_near(const Indexed *solids, const BnSolid *solid, int last) {
    BnBox bounds = solid->hull.bounds;
    while ((last = bn_index_next(&solids->index, bn_box_rect(bounds), last + 1)) >= 0) {
        const BnSolid *other = solids->list.at[last].solid;
        if (other && bn_boxes_meet(bounds, other->hull.bounds)) break;
    }
    return last;
}

#define EACH_NEARBY(item, solids, solid)                                                           \
    for (int(item) = -1; ((item) = next_near(solids, solid, item)) >= 0;)

/* ---- Slabs ---- */

static BnBox bounds_of(const BnHullFace *face) {
    BnBox bounds = BN_BOX_EMPTY;
    for (int i = 0; i < face->n_points; i++) bounds = bn_box_with(bounds, face->points[i]);
    return bounds;
}

/* By whole numbers, which keeps the face's points whole. */
static BnNewFace moved_out(BnNewFace face, double distance) {
    return bn_face_moved(face, bn_round3(bn_scale3(face.plane.n, distance)));
}

/* The part of the box that is within about `distance` of each of the solid's planes. */
static const BnSolid *grown(const BnSolid *solid, BnBox box, double distance, BnArena *arena) {
    const BnSolid *result = bn_solid_of_box(bn_whole_box_around(box, distance), arena);
    for (int i = 0; result && i < solid->hull.n_faces; i++)
        if (!bn_is_axial(solid->faces[i].plane.n))
            result = bn_solid_clip(result, moved_out(solid->faces[i], distance), arena);
    return result;
}

static BnVec3 nearest_axis(BnVec3 n) {
    if (fabs(n.z) >= bn_max(fabs(n.x), fabs(n.y))) return (BnVec3){0, 0, copysign(1, n.z)};
    return fabs(n.x) >= fabs(n.y) ? (BnVec3){copysign(1, n.x), 0, 0}
                                  : (BnVec3){0, copysign(1, n.y), 0};
}

/* Swept along an axis, a face with whole corners makes a brush with whole corners. */
static const BnSolid *extruded(BnNewFace face, const BnHullFace *outline, BnArena *arena) {
    BnVec3 by = bn_scale3(nearest_axis(face.plane.n), BN_WALL_THICKNESS);
    BnNewFace *faces = BN_NEW(arena, BnNewFace, outline->n_points + 2);
    int count = 0;
    faces[count++] = bn_face_flipped(face);
    faces[count++] = bn_face_moved(face, by);
    for (int i = 0; i < outline->n_points; i++) {
        BnVec3 a = bn_round3(outline->points[i]);
        BnVec3 b = bn_round3(outline->points[(i + 1) % outline->n_points]);
        faces[count] = (BnNewFace){.points = {b, a, bn_add3(a, by)}};
        count += bn_plane_through(b, a, bn_add3(a, by), &faces[count].plane);
    }
    return bn_solid_new(faces, count, arena);
}

/* A slab reaches past the edges of its face, so that rounding opens no gap at them. Only an
 * extruded one does not: its edges are exact. */
static const BnSolid *slab_behind(const BnSolid *air, int index, BnArena *arena) {
    BnNewFace face = air->faces[index];
    const BnHullFace *outline = &air->hull.faces[index];
    const BnSolid *block = NULL;
    if (bn_is_axial(face.plane.n))
        block = bn_solid_of_box(bn_whole_box_around(bounds_of(outline), BN_WALL_THICKNESS), arena);
    else if (bn_solid_has_whole_corners(air))
        return extruded(face, outline, arena);
    else
        block = grown(air, air->hull.bounds, BN_WALL_THICKNESS, arena);
    return block ? bn_solid_clip(block, bn_face_flipped(face), arena) : NULL;
}

/* What is left of `solid` outside all of `holes`, but for the one at `skipped`. */
static BnSolids outside_of(const BnSolid *solid, const Indexed *holes, int skipped,
                           BnArena *arena) {
    BnSolids left = {0};
    BN_PUSH(arena, left, solid);
    EACH_NEARBY (i, holes, solid) {
        if (i == skipped) continue;
        BnSolids next = {0};
        for (int k = 0; k < left.count; k++)
            bn_solid_subtract(left.at[k], holes->list.at[i].solid, &next, arena);
        left = next;
    }
    return left;
}

static void add_slabs(Builder *builder, BnOwnedSolid air) {
    BnArena *arena = builder->arena;
    for (int i = 0; i < air.solid->hull.n_faces; i++) {
        const BnSolid *slab = slab_behind(air.solid, i, arena);
        BnSolids pieces = slab ? outside_of(slab, &builder->air, -1, arena) : (BnSolids){0};
        for (int k = 0; k < pieces.count; k++)
            BN_PUSH(arena, builder->walls.list, (BnOwnedSolid){pieces.at[k], air.owner});
    }
    const BnSolid *seal = grown(air.solid, air.solid->hull.bounds, SEAL, arena);
    if (seal) BN_PUSH(arena, builder->seals.list, (BnOwnedSolid){seal, air.owner});
}

/* ---- Tidying ---- */

static bool takes_air(const Indexed *air, const BnSolid *solid, BnArena *arena) {
    EACH_NEARBY (i, air, solid) {
        if (bn_solids_overlap(solid, air->list.at[i].solid, arena)) return true;
    }
    return false;
}

/* Whether some of `part`, which is of the wall at `index`, is beside the air and in no other wall.
 */
static bool is_needed(const Builder *builder, const BnSolid *part, int index) {
    BnArenaMark mark = bn_arena_mark(builder->arena);
    bool needed = false;
    EACH_NEARBY (i, &builder->seals, part) {
        const BnSolid *beside =
            bn_solid_intersect(part, builder->seals.list.at[i].solid, builder->arena);
        needed = beside && outside_of(beside, &builder->walls, index, builder->arena).count;
        if (needed) break;
    }
    bn_arena_rewind(builder->arena, mark);
    return needed;
}

static bool keeps_whole_corners(const BnSolid *before, const BnSolid *after) {
    return bn_solid_has_whole_corners(after) || !bn_solid_has_whole_corners(before);
}

/* One solid in place of two, or NULL. It may take in as much rock as the two overlap by. */
static const BnSolid *merged(const Builder *builder, const BnSolid *a, const BnSolid *b) {
    BnArenaMark mark = bn_arena_mark(builder->arena);
    const BnSolid *both = bn_solid_around(a, b, builder->arena);
    if (both && bn_at_most(bn_solid_volume(both), bn_solid_volume(a) + bn_solid_volume(b)) &&
        both->hull.n_faces <= MAX(a->hull.n_faces, b->hull.n_faces) &&
        keeps_whole_corners(a, both) && keeps_whole_corners(b, both) &&
        !takes_air(&builder->air, both, builder->arena))
        return both;
    bn_arena_rewind(builder->arena, mark);
    return NULL;
}

static void merge_with_neighbours(Builder *builder, int index) {
    BnOwnedSolid *wall = &builder->walls.list.at[index];
    EACH_NEARBY (i, &builder->walls, wall->solid) {
        BnOwnedSolid *other = &builder->walls.list.at[i];
        if (i == index || other->owner != wall->owner) continue;
        const BnSolid *both = merged(builder, wall->solid, other->solid);
        if (!both) continue;
        wall->solid = both;
        other->solid = NULL;
        i = -1;
    }
}

static void drop_if_needless(Builder *builder, int index) {
    BnOwnedSolid *wall = &builder->walls.list.at[index];
    if (!is_needed(builder, wall->solid, index)) wall->solid = NULL;
}

/* What is left of the wall outside a face of one that overlaps it, if the rest is needless. */
static const BnSolid *trimmed(const Builder *builder, int index, BnNewFace face) {
    BnArenaMark mark = bn_arena_mark(builder->arena);
    const BnSolid *wall = builder->walls.list.at[index].solid;
    const BnSolid *kept = bn_solid_clip(wall, bn_face_flipped(face), builder->arena);
    const BnSolid *lost = kept ? bn_solid_clip(wall, face, builder->arena) : NULL;
    if (lost && kept->hull.n_faces <= wall->hull.n_faces && keeps_whole_corners(wall, kept) &&
        bn_at_least(bn_solid_thickness(kept),
                    bn_min(bn_solid_thickness(wall), BN_WALL_THICKNESS)) &&
        !is_needed(builder, lost, index))
        return kept;
    bn_arena_rewind(builder->arena, mark);
    return NULL;
}

static void trim_overlaps(Builder *builder, int index) {
    BnOwnedSolid *wall = &builder->walls.list.at[index];
    EACH_NEARBY (i, &builder->walls, wall->solid) {
        const BnSolid *other = builder->walls.list.at[i].solid;
        if (i == index || !bn_solids_overlap(wall->solid, other, builder->arena)) continue;
        const BnSolid *kept = NULL;
        for (int k = 0; !kept && k < other->hull.n_faces; k++)
            kept = trimmed(builder, index, other->faces[k]);
        if (kept) wall->solid = kept;
    }
}

static const BnSolid *with_face_moved(const BnSolid *solid, int index, double by, BnArena *arena) {
    const BnSolid *result = bn_solid_of_box(bn_whole_box_around(solid->hull.bounds, by), arena);
    for (int i = 0; result && i < solid->hull.n_faces; i++)
        result = bn_solid_clip(
            result, i == index ? moved_out(solid->faces[i], by) : solid->faces[i], arena);
    return result;
}

/* Moves faces of a sliver outwards, wherever that takes no air. What stays thin is thin rock
 * between two rooms, and is dropped only where a build takes those rooms to touch. */
static const BnSolid *thickened(const BnSolid *solid, const Indexed *air, BnArena *arena) {
    for (int by = BN_WALL_THICKNESS; by >= 1; by /= 2) {
        for (int i = 0; i < solid->hull.n_faces; i++) {
            double thickness = bn_solid_thickness(solid);
            if (bn_at_least(thickness, SLIVER)) return solid;
            const BnSolid *thicker = with_face_moved(solid, i, by, arena);
            if (!thicker || bn_solid_thickness(thicker) < thickness + BN_TOL_SEAM ||
                takes_air(air, thicker, arena))
                continue;
            solid = thicker;
            i = -1;
        }
    }
    return bn_solid_thickness(solid) > BN_TOL_HAIRLINE ? solid : NULL;
}

static void thicken(Builder *builder, int index) {
    BnOwnedSolid *wall = &builder->walls.list.at[index];
    wall->solid = thickened(wall->solid, &builder->air, builder->arena);
}

/* The smallest first, so that it is the large walls that stay whole. */
static void for_each_wall(Builder *builder, void (*step)(Builder *builder, int index)) {
    BnOwnedSolids *walls = &builder->walls.list;
    int count = walls->count;
    make_index(&builder->walls, builder->arena);
    double *volumes = BN_NEW(builder->arena, double, count);
    for (int i = 0; i < count; i++) volumes[i] = bn_solid_volume(walls->at[i].solid);
    const int *order = bn_sort_indices(volumes, count, builder->arena);
    for (int i = 0; i < count; i++) {
        bn_unwind_if_cancelled(builder->cancel);
        if (walls->at[order[i]].solid) step(builder, order[i]);
    }
    walls->count = 0;
    for (int i = 0; i < count; i++)
        if (walls->at[i].solid) walls->at[walls->count++] = walls->at[i];
}

/* ---- Entities in the rock ---- */

static bool any_contains(const Indexed *solids, BnVec3 point, double margin) {
    BN_INDEX_EACH (i, &solids->index, bn_box_rect(bn_box_grown((BnBox){point, point}, SEAL)))
        if (bn_solid_contains(solids->list.at[i].solid, point, margin)) return true;
    return false;
}

static bool bury(Builder *builder, BnOwnedPoint point) {
    if (any_contains(&builder->air, point.at, BN_TOL_FLUSH) ||
        any_contains(&builder->walls, point.at, -BN_TOL_FLUSH))
        return false;
    BnArena *arena = builder->arena;
    BnBox box = bn_whole_box_around((BnBox){point.at, point.at}, BN_WALL_THICKNESS / 2.0);
    const BnSolid *block = bn_solid_of_box(box, arena);
    BnSolids pieces = block ? outside_of(block, &builder->air, -1, arena) : (BnSolids){0};
    for (int i = 0; i < pieces.count; i++) {
        if (!bn_solid_contains(pieces.at[i], point.at, SEAL)) continue;
        const BnSolid *solid = thickened(pieces.at[i], &builder->air, arena);
        if (solid) BN_PUSH(arena, builder->walls.list, (BnOwnedSolid){solid, point.owner});
    }
    return true;
}

BnWalls bn_walls_around(BnOwnedSolids air, BnOwnedPoints seeds, BnCancelToken cancel,
                        BnArena *arena) {
    static void (*const steps[])(Builder *,
                                 int) = {thicken,       merge_with_neighbours, drop_if_needless,
                                         trim_overlaps, merge_with_neighbours, drop_if_needless};
    Builder builder = {.air.list = air, .cancel = cancel, .arena = arena};
    make_index(&builder.air, arena);
    for (int i = 0; i < air.count; i++) {
        bn_unwind_if_cancelled(cancel);
        add_slabs(&builder, air.at[i]);
    }
    make_index(&builder.seals, arena);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) for_each_wall(&builder, steps[i]);
    make_index(&builder.walls, arena);
    int n_buried = 0;
    for (int i = 0; i < seeds.count; i++) n_buried += bury(&builder, seeds.at[i]);
    return (BnWalls){builder.walls.list, n_buried};
}
