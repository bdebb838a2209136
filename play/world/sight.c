/* Casts rays against the solids themselves and not the cells, since clip stops no shot. What the
 * fixed solids hide is found once for each box, and leaves a few pieces to test in each state. */
#include "play/world/sight.h"

#include "base/hash.h"
#include "base/sort.h"
#include "geom/box_index.h"
#include "geom/hull.h"

/* Quake's eye is 46 above the feet of a body of 56. */
#define EYE_SHARE 0.82

/* u. A ray ends this far short of its box, so that the wall round a flush button does not stop it.
 * It is looked up in the index in lengths of the second. */
#define SHORTFALL 0.1
#define LOOKUP_LENGTH 192.0

/* u. How far inside its polygon a sample lies, and inside its box an aim. */
#define INSET 1.0

/* u. From further away, fewer places and aims are tried. */
#define NEAR 640.0

enum { N_RECENT = 8, N_FAR_TRIES = 2 };

typedef struct Solid {
    BnBox bounds;
    const BnElement *element;
} Solid;

typedef BN_LIST(Solid) Solids;

typedef struct BnSight {
    Solids fixed, rooms; /* the second in a carved map */
    BnBoxIndex index;    /* of the fixed ones */
    const Solid *recent[N_RECENT];
    BnIntMap keys; /* from the hash of a query to an index into `answers` */
    BN_LIST(BnVantages) answers;
} BnSight;

static bool stops_shots(const BnPlayContext *context, const BnSceneElement *own) {
    if (own->element.kind != BN_ELEMENT_SOLID || own->element.clip) return false;
    const BnBrush *brush = bn_origin_of_tag(context->input.map, own->tag).brush;
    return !brush || bn_brush_contents(brush, context->gathering.textures) != BN_CONTENTS_CLIP;
}

static BnSight *sight_of(BnWorlds *worlds) {
    if (worlds->sight) return worlds->sight;
    BnPlayContext *context = worlds->context;
    BnSight *sight = BN_NEW0(&context->arena, BnSight, 1);
    BnSceneContents scene = bn_scene_contents(context->gathering.scene);
    BnRect area = {{0, 0}, {1, 1}};
    for (const BnSceneElement *own = scene.elements; own < scene.elements + scene.n_elements;
         own++) {
        bool is_room = scene.kind == BN_SCENE_CARVED && own->element.kind == BN_ELEMENT_ROOM;
        Solid solid = {.element = &own->element};
        if ((!is_room && !stops_shots(context, own)) ||
            bn_hull_bounds(own->element.planes, own->element.n_planes, &solid.bounds))
            continue;
        if (is_room) {
            BN_PUSH(&context->arena, sight->rooms, solid);
            continue;
        }
        area = sight->fixed.count ? bn_rect_union(area, bn_box_rect(solid.bounds))
                                  : bn_box_rect(solid.bounds);
        BN_PUSH(&context->arena, sight->fixed, solid);
    }
    sight->index = bn_box_index_build(sight->fixed.at, sight->fixed.count, sizeof(Solid), area,
                                      &context->arena);
    return worlds->sight = sight;
}

/* The fractions of a segment that lie behind all of some planes, each moved out by `margin`. */
static BnRange part_behind(const BnPlane *planes, int n_planes, BnVec3 from, BnVec3 to,
                           double margin) {
    BnRange part = {0, 1};
    for (int i = 0; i < n_planes && !bn_range_is_empty(part); i++)
        part = bn_range_below_zero(part, bn_plane_distance(planes[i], from) - margin,
                                   bn_plane_distance(planes[i], to) - margin);
    return part;
}

/* Solids are grown a little, so that no ray slips through the seam between two. */
static bool hits(const BnElement *element, BnVec3 from, BnVec3 to) {
    return !bn_range_is_empty(
        part_behind(element->planes, element->n_planes, from, to, BN_TOL_LIMIT));
}

static bool stays_in_rooms(const BnSight *sight, BnVec3 from, BnVec3 to) {
    BnBox bounds = bn_box_grown(bn_box_with((BnBox){from, from}, to), BN_TOL_SEAM);
    double covered = 0;
    for (double before = -1; before < covered && covered < 1;) {
        before = covered;
        for (const Solid *room = sight->rooms.at; room < sight->rooms.at + sight->rooms.count;
             room++) {
            if (!bn_boxes_meet(bounds, room->bounds)) continue;
            BnRange part =
                part_behind(room->element->planes, room->element->n_planes, from, to, BN_TOL_LIMIT);
            if (part.low <= covered) covered = bn_max(covered, part.high);
        }
    }
    return covered >= 1;
}

static void move_to_front(BnSight *sight, const Solid *solid, int from) {
    for (int i = from; i > 0; i--) sight->recent[i] = sight->recent[i - 1];
    sight->recent[0] = solid;
}

/* Rays to one box are mostly stopped by the same few solids, and near the box. */
static bool is_hidden(BnSight *sight, BnVec3 aim, BnVec3 eye) {
    for (int i = 0; i < N_RECENT && sight->recent[i]; i++) {
        if (!hits(sight->recent[i]->element, aim, eye)) continue;
        move_to_front(sight, sight->recent[i], i);
        return true;
    }
    BnVec3 way = bn_sub3(eye, aim);
    int n_parts = 1 + (int)(bn_length3(way) / LOOKUP_LENGTH);
    for (int i = 0; i < n_parts; i++) {
        BnVec3 from = bn_along3(aim, way, (double)i / n_parts),
               to = bn_along3(aim, way, (i + 1.0) / n_parts);
        BnBox bounds = bn_box_grown(bn_box_with((BnBox){from, from}, to), BN_TOL_SEAM);
        BnBoxSearch search = bn_box_search(&sight->index, bounds, 0);
        for (int found; (found = bn_box_search_next(&search)) >= 0;) {
            const Solid *solid = &sight->fixed.at[found];
            if (!bn_boxes_meet(bounds, solid->bounds) || !hits(solid->element, aim, eye)) continue;
            move_to_front(sight, solid, N_RECENT - 1);
            return true;
        }
    }
    return sight->rooms.count && !stays_in_rooms(sight, aim, eye);
}

typedef struct Finder {
    const BnSightQuery *query;
    BnSight *sight;
    BnPlayContext *context;
    BnVantages found;
    BN_LIST(BnInts) hindrances; /* for each that is found */
} Finder;

static BnInts pieces_on(const Finder *finder, BnVec3 aim, BnVec3 eye) {
    const BnWorlds *worlds = finder->query->ground->worlds;
    BnBox bounds = bn_box_with((BnBox){aim, aim}, eye);
    BnInts pieces = {0};
    for (int i = 0; i < worlds->pieces.count; i++) {
        const BnPiece *piece = &worlds->pieces.at[i];
        if (piece->entity != finder->query->target && bn_boxes_meet(bounds, piece->swept) &&
            bn_scene_contents(piece->scenes[BN_STANCE_USUAL]).n_elements &&
            !bn_range_is_empty(bn_part_in_box(piece->swept, aim, eye)))
            BN_PUSH(&finder->context->scratch, pieces, i);
    }
    return pieces;
}

typedef enum Hindrance { HIDES, TAKES_PLACE, SHUTS_IN, N_HINDRANCES } Hindrance;

/* A piece's bounds can hold much that is free, as those of a cage do. So this tells how each may
 * spoil a vantage, and the target may be one. An entry is index * N_HINDRANCES + a Hindrance. */
static BnInts hindrances_to(const Finder *finder, const BnVantage *vantage) {
    const BnView *ground = finder->query->ground;
    double radius = ground->profile.width / 2;
    BnBox eye = {vantage->eye, vantage->eye};
    BnInts hindrances = {0};
    for (int i = 0; i < ground->worlds->pieces.count; i++) {
        const BnPiece *piece = &ground->worlds->pieces.at[i];
        bool is_on_ray = bn_ints_have(&vantage->pieces, i);
        if (!is_on_ray && !bn_boxes_meet(bn_box_grown(eye, radius), piece->swept)) continue;
        BnSceneContents scene = bn_scene_contents(piece->scenes[BN_STANCE_USUAL]);
        bool holds[N_HINDRANCES] = {[SHUTS_IN] =
                                        scene.n_elements > 1 && bn_boxes_meet(eye, piece->swept)};
        for (int k = 0; k < scene.n_elements; k++) {
            const BnElement *own = &scene.elements[k].element;
            holds[HIDES] |= is_on_ray && hits(own, vantage->aim, vantage->eye);
            holds[TAKES_PLACE] |= !bn_range_is_empty(
                part_behind(own->planes, own->n_planes, vantage->eye, vantage->eye, radius));
        }
        for (int k = 0; k < N_HINDRANCES; k++)
            if (holds[k]) BN_PUSH(&finder->context->scratch, hindrances, i * N_HINDRANCES + k);
    }
    return hindrances;
}

static bool has_all(const BnInts *ints, const BnInts *some) {
    for (int i = 0; i < some->count; i++)
        if (!bn_ints_have(ints, some->at[i])) return false;
    return true;
}

/* Adds it unless one from the same polygon is hidden by no more. True if nothing can hide it. */
static bool try_aim(Finder *finder, BnVantage vantage, int first_of_polygon) {
    BnVec3 way = bn_sub3(vantage.aim, vantage.eye);
    double length = bn_length3(way),
           entry = bn_part_in_box(finder->query->box, vantage.eye, vantage.aim).low;
    if (length * entry > finder->query->range) return false;
    vantage.aim =
        bn_along3(vantage.eye, way, length > 0 ? bn_clamp(entry - SHORTFALL / length, 0, 1) : 0);
    if (is_hidden(finder->sight, vantage.aim, vantage.eye)) return false;
    vantage.pieces = pieces_on(finder, vantage.aim, vantage.eye);
    BnInts hindrances = hindrances_to(finder, &vantage);
    for (int i = first_of_polygon; i < finder->found.count; i++)
        if (has_all(&vantage.pieces, &finder->found.at[i].pieces) &&
            has_all(&hindrances, &finder->hindrances.at[i]))
            return false;
    BN_PUSH(&finder->context->scratch, finder->hindrances, hindrances);
    BN_PUSH(&finder->context->scratch, finder->found, vantage);
    return !vantage.pieces.count && !hindrances.count;
}

static bool try_eye(Finder *finder, BnVec3 feet, double eye_z, int first_of_polygon) {
    BnBox box = finder->query->box;
    BnVec3 centre = bn_box_centre(box), eye = bn_with_z(bn_xy(feet), eye_z);
    BnBox inner = bn_box_with(bn_box_grown(box, -INSET), centre);
    BnVec3 nearest = bn_box_nearest(inner, eye),
           across = bn_with_z(bn_left2(bn_xy(bn_sub3(centre, eye))), 0);
    const BnVec3 aims[] = {centre,
                           nearest,
                           bn_with_z(bn_xy(centre), inner.high.z),
                           bn_with_z(bn_xy(nearest), inner.low.z),
                           bn_box_nearest(inner, bn_add3(centre, across)),
                           bn_box_nearest(inner, bn_sub3(centre, across))};
    for (size_t i = 0;
         i < (bn_length3(bn_sub3(nearest, eye)) > NEAR ? N_FAR_TRIES : G_N_ELEMENTS(aims)); i++)
        if (try_aim(finder, (BnVantage){feet, eye, aims[i], .pieces = {0}}, first_of_polygon))
            return true;
    return false;
}

/* A swimmer may be at the surface, at the bottom, or level with the box. */
static bool try_point(Finder *finder, int polygon, BnVec2 at, int first_of_polygon) {
    const BnNavmesh *navmesh = finder->query->ground->navmesh;
    const BnNavPolygon *own = bn_navmesh_polygon(navmesh, polygon);
    const BnProfile *profile = &navmesh->agent->profile;
    BnVec3 feet = bn_navmesh_location(navmesh, polygon, at).at;
    double eye = EYE_SHARE * (own->crouched ? profile->crouch_height : profile->height);
    if (try_eye(finder, feet, feet.z + eye, first_of_polygon)) return true;
    if (own->water != BN_SWIM) return false;
    double lowest = bn_field_at(bn_navmesh_region(navmesh, polygon)->floor, at) + eye;
    return try_eye(finder, feet,
                   bn_clamp(bn_box_centre(finder->query->box).z, lowest, feet.z + eye),
                   first_of_polygon);
}

/* Tries the point nearest to the box, the middle, the points square on to the box, and the corners.
 */
static void try_polygon(Finder *finder, int polygon) {
    BnPolygon shape = bn_navmesh_polygon(finder->query->ground->navmesh, polygon)->shape;
    BnVec2 target = bn_xy(bn_box_centre(finder->query->box)), centre = bn_polygon_centre(shape);
    BnVec2 points[BN_POLYGON_MAX_POINTS + 4] = {bn_polygon_nearest(shape, target), centre};
    int count = 2, first = finder->found.count;
    BnRect rect = bn_polygon_rect(shape);
    if (rect.low.x < target.x && target.x < rect.high.x)
        points[count++] = bn_polygon_nearest(shape, (BnVec2){target.x, centre.y});
    if (rect.low.y < target.y && target.y < rect.high.y)
        points[count++] = bn_polygon_nearest(shape, (BnVec2){centre.x, target.y});
    double least =
        finder->query->ground->profile.width * (bn_within2(points[0], target, NEAR) ? 0.5 : 4);
    for (int i = 0; i < shape.count; i++)
        if (!bn_within2(shape.points[i], centre, least)) points[count++] = shape.points[i];
    for (int i = 0; i < count; i++) {
        double inward = bn_min(INSET / bn_max(bn_distance2(points[i], centre), INSET), 1);
        if (try_point(finder, polygon, bn_mix2(points[i], centre, inward), first)) return;
    }
}

static BnVantages nearest_first(const Finder *finder) {
    BnArena *arena = &finder->context->arena, *scratch = &finder->context->scratch;
    int count = finder->found.count;
    double *lengths = BN_NEW(scratch, double, count);
    for (int i = 0; i < count; i++)
        lengths[i] = bn_length3(bn_sub3(finder->found.at[i].aim, finder->found.at[i].eye));
    const int *order = bn_sort_indices(lengths, count, scratch);
    BnVantages sorted = {BN_NEW(arena, BnVantage, count), count, count};
    for (int i = 0; i < count; i++) {
        sorted.at[i] = finder->found.at[order[i]];
        BnInts *pieces = &sorted.at[i].pieces;
        if (pieces->count) pieces->at = BN_COPY(arena, pieces->at, pieces->count);
    }
    return sorted;
}

/* Skills differ little in their ground, so they share the first one's answers. */
static BnView *first_like(BnView *ground) {
    BnView **view = ground->worlds->views.at;
    while (!(*view)->is_open || !bn_profiles_equal(&(*view)->profile, &ground->profile)) view++;
    return *view;
}

BnVantages bn_find_vantages(const BnSightQuery *asked) {
    const BnSightQuery *query =
        &(BnSightQuery){first_like(asked->ground), asked->target, asked->box, asked->range};
    BnPlayContext *context = query->ground->worlds->context;
    BnSight *sight = sight_of(query->ground->worlds);
    const uint64_t parts[] = {(uintptr_t)query->ground, (uintptr_t)query->target,
                              bn_checksum(&query->box, sizeof query->box)};
    int index = bn_int_map_number(&sight->keys, bn_checksum(parts, sizeof parts), &context->arena);
    if (index < sight->answers.count) return sight->answers.at[index];
    BnArenaMark mark = bn_arena_mark(&context->scratch);
    Finder finder = {query, sight, context, .found = {0}};
    BN_EACH_POLYGON (scan, query->ground->navmesh,
                     bn_rect_grown(bn_box_rect(query->box), query->range))
        try_polygon(&finder, scan.polygon);
    BnVantages vantages = nearest_first(&finder);
    bn_arena_rewind(&context->scratch, mark);
    BN_PUSH(&context->arena, sight->answers, vantages);
    return vantages;
}

bool bn_vantage_is_clear(const BnVantage *vantage, const BnView *view) {
    const BnWorlds *worlds = view->worlds;
    for (const int *piece = vantage->pieces.at; piece < vantage->pieces.at + vantage->pieces.count;
         piece++) {
        const BnScene *scene = worlds->pieces.at[*piece].scenes[view->stances[*piece]];
        BnSceneContents contents = scene ? bn_scene_contents(scene) : (BnSceneContents){0};
        for (int i = 0; i < contents.n_elements; i++)
            if (stops_shots(worlds->context, &contents.elements[i]) &&
                hits(&contents.elements[i].element, vantage->aim, vantage->eye))
                return false;
    }
    return true;
}
