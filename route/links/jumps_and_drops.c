/* Finds jumps, drops and climbs from the navmesh's boundary edges, in two phases: straight down
 * from points along each ledge, and then across to the boundary edges that face each one. A
 * candidate must be within the profile's limits, and the body is swept up, across and down along
 * it. Similar links are thinned to one. */
#include "route/links/jumps_and_drops.h"

#include <stdint.h>

#include "base/heap.h"
#include "base/int_map.h"

/* u between the points along a boundary edge from which links are tried. */
#define SPACING 32.0

/* Similar links share a bucket, which keeps the first that works and gives up after MAX_TRIES. */
enum { MAX_TRIES = 6, MAX_POLYGONS_BELOW = 4 };

typedef struct Bucket {
    int tries;
    int link; /* the link that was kept, once `tries` is -1 */
} Bucket;

typedef struct Finder {
    BnLinkFinder *found;
    const BnNavmesh *navmesh;
    const BnAgentSpace *agent;
    const BnProfile *profile;
    BN_LIST(Bucket) buckets;
    BnIntMap bucket_indices; /* by key_of */
    BnArena *arena, *scratch;
} Finder;

/* The key of a link's bucket. Links are similar if they start near each other, head into the same
 * octant, end at about one height, and join the same islands. */
static uint64_t key_of(const Finder *finder, BnLocation from, BnLocation to) {
    BnVec2 way = bn_sub2(bn_xy(to.at), bn_xy(from.at));
    int heading = (way.x > 0) + 2 * (way.y > 0) + 4 * (fabs(way.x) > fabs(way.y));
    const double parts[] = {floor(from.at.x / SPACING),
                            floor(from.at.y / SPACING),
                            floor(from.at.z / SPACING),
                            floor(to.at.z / SPACING),
                            heading,
                            bn_navmesh_island(finder->navmesh, from.polygon),
                            bn_navmesh_island(finder->navmesh, to.polygon)};
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        key = (key + (uint64_t)(int64_t)parts[i] + 1) * 0x9e3779b97f4a7c15;
        key ^= key >> 29;
    }
    return key;
}

static Bucket *bucket_of(Finder *finder, BnLocation from, BnLocation to) {
    int index = bn_int_map_number(&finder->bucket_indices, key_of(finder, from, to), finder->arena);
    if (index == finder->buckets.count) BN_PUSH(finder->arena, finder->buckets, (Bucket){0});
    return &finder->buckets.at[index];
}

static bool swims(const Finder *finder, int polygon) {
    return bn_navmesh_polygon(finder->navmesh, polygon)->water == BN_SWIM;
}

/* What a fall or a climb is measured from: the ground, or the surface for a swimmer. */
static double level_of(const Finder *finder, BnLocation location) {
    return swims(finder, location.polygon)
               ? bn_field_at(bn_navmesh_region(finder->navmesh, location.polygon)->water,
                             bn_xy(location.at))
               : location.at.z;
}

/* Classifies a move as a drop, a jump or a climb out of water. `gap` is its level distance from
 * edge to edge. False if the profile cannot make it. */
static bool kind_of(const Finder *finder, BnLocation from, BnLocation to, double gap, bool over_gap,
                    BnLinkKind *kind) {
    const BnProfile *profile = finder->profile;
    double rise = level_of(finder, to) - level_of(finder, from);
    /* It still counts as straight up or down if it lands a little way out from the wall's foot. A
     * swimmer gets more, for a sloping bank. */
    bool straight = !over_gap && bn_at_most(gap, profile->width / 2);
    if (swims(finder, from.polygon)) {
        *kind = BN_LINK_CLIMB_OUT;
        return !swims(finder, to.polygon) && !over_gap && bn_at_most(rise, profile->climb_out) &&
               bn_at_most(gap, profile->width / 2 + finder->agent->wade_depth + profile->climb_out);
    }
    if (straight && (swims(finder, to.polygon) || !bn_at_least(rise, -profile->step))) {
        *kind = BN_LINK_DROP;
        return bn_at_most(-rise, profile->drop) && bn_at_most(rise, profile->step);
    }
    *kind = BN_LINK_JUMP;
    if (straight && !bn_at_most(rise, profile->step))
        return bn_at_most(rise, bn_profile_max_jump(profile));
    return profile->jump_distance > 0 && bn_at_most(gap, profile->jump_distance) &&
           bn_at_most(rise, bn_max(bn_profile_max_jump(profile), profile->step)) &&
           bn_at_most(-rise, bn_max(profile->drop, profile->step));
}

/* Whether the reverse of this move is a link already. A body that fits one way fits the other, so
 * it then needs no sweep. */
static bool is_way_back(const Finder *finder, BnLocation from, BnLocation to, double *crest) {
    const BnIntMapEntry *entry = bn_int_map_find(&finder->bucket_indices, key_of(finder, to, from));
    const Bucket *bucket = entry ? &finder->buckets.at[entry->value] : NULL;
    if (!bucket || bucket->tries >= 0) return false;
    const BnOffMeshLink *off_mesh = &finder->found->links.at[bucket->link];
    *crest = off_mesh->link.crest;
    return bn_navmesh_index(finder->navmesh, off_mesh->from) == to.polygon &&
           bn_navmesh_index(finder->navmesh, off_mesh->to) == from.polygon &&
           bn_within2(bn_xy(off_mesh->link.from), bn_xy(to.at), BN_TOL_ON) &&
           bn_within2(bn_xy(off_mesh->link.to), bn_xy(from.at), BN_TOL_ON);
}

/* Adds the link if the body gets through. True if its bucket now holds a link. */
static bool try_link(Finder *finder, BnLocation from, BnLocation to, double gap, bool over_gap) {
    BnLinkKind kind;
    if (!kind_of(finder, from, to, gap, over_gap, &kind)) return false;
    Bucket *bucket = bucket_of(finder, from, to);
    if (bucket->tries < 0 || bucket->tries >= MAX_TRIES) return bucket->tries < 0;
    double crest;
    bucket->tries++;
    if (!is_way_back(finder, from, to, &crest) &&
        !bn_sweep_over(finder->agent, bn_navmesh_cell_location(finder->navmesh, from),
                       bn_navmesh_cell_location(finder->navmesh, to), &crest, finder->scratch))
        return false;
    bucket->tries = -1;
    bucket->link = finder->found->links.count;
    bn_add_link(finder->found, kind, from, to, crest);
    return true;
}

/* Casts a ray straight out from a ledge, and tries links down to the first polygons below it, and
 * from those back up. */
static void probe_below(Finder *finder, const BnBoundaryEdge *boundary, BnVec2 start) {
    const BnNavmesh *navmesh = finder->navmesh;
    const BnProfile *profile = finder->profile;
    BnLocation top = bn_navmesh_location(navmesh, boundary->polygon, start);
    double clear =
        boundary->cause.setback + bn_body_extent(&finder->agent->body, boundary->outward);
    double further = bn_max(
        profile->jump_distance / 2,
        profile->width / 2 + (profile->swim ? finder->agent->wade_depth + profile->climb_out : 0));
    BnSegment ray = {bn_along2(start, boundary->outward, clear),
                     bn_along2(start, boundary->outward, clear + further)};
    double deepest =
        bn_max(profile->drop, bn_max(bn_profile_max_jump(profile), profile->climb_out));
    BnHeap polygons = {0};
    BN_EACH_POLYGON (scan, navmesh, bn_segment_rect(ray)) {
        int polygon = scan.polygon;
        double fall = top.at.z - level_of(finder, bn_navmesh_location(navmesh, polygon, ray.a));
        if (fall < -profile->step - further || fall > deepest + further) continue;
        BnRange over =
            bn_polygon_crossing(bn_navmesh_polygon(navmesh, polygon)->shape, ray, BN_TOL_SHARED);
        if (bn_range_is_empty(over)) continue;
        fall = top.at.z - level_of(finder, bn_navmesh_location(navmesh, polygon,
                                                               bn_segment_at(ray, over.low)));
        /* The nearest first, and of those the highest. */
        if (swims(finder, polygon) ? fall >= -profile->step : !bn_at_most(fall, profile->step))
            bn_heap_push(&polygons, floor(over.low * further) * BN_VOID_HEIGHT + fall, polygon,
                         finder->scratch);
    }
    bool down = false, up = false;
    for (int tries = 0; polygons.count && tries < MAX_POLYGONS_BELOW && !(down && (up || tries));
         tries++) {
        int polygon = bn_heap_pop(&polygons).item;
        BnRange over =
            bn_polygon_crossing(bn_navmesh_polygon(navmesh, polygon)->shape, ray, BN_TOL_SHARED);
        /* Further out too, past a trim on the wall. */
        static const double widths[] = {0, 0.25, 0.75, 1.75};
        for (size_t i = 0; i < sizeof widths / sizeof *widths && !(i && down); i++) {
            double gap = over.low * further + widths[i] * profile->width;
            if (gap > over.high * further) break;
            BnLocation foot =
                bn_navmesh_location(navmesh, polygon, bn_segment_at(ray, gap / further));
            down = down || try_link(finder, top, foot, gap, false);
            up = up || try_link(finder, foot, top, gap, false);
        }
    }
}

static bool face_each_other(const BnBoundaryEdge *from, const BnBoundaryEdge *to, BnSegment way) {
    const double least = 0.1; /* a cosine */
    BnVec2 along = bn_sub2(way.b, way.a);
    double length = bn_length2(along);
    return bn_dot2(along, from->outward) > least * length &&
           -bn_dot2(along, to->outward) > least * length;
}

static bool try_across(Finder *finder, const BnBoundaryEdge *from, const BnBoundaryEdge *to,
                       BnSegment way) {
    if (!face_each_other(from, to, way)) return false;
    const BnBody *body = &finder->agent->body;
    double gap = bn_segment_length(way) -
                 (from->cause.open ? from->cause.setback : bn_body_extent(body, from->outward)) -
                 (to->cause.open ? to->cause.setback : bn_body_extent(body, to->outward));
    BnLocation start = bn_navmesh_location(finder->navmesh, from->polygon, way.a),
               end = bn_navmesh_location(finder->navmesh, to->polygon, way.b);
    double rise = level_of(finder, end) - level_of(finder, start);
    bool riser = swims(finder, from->polygon) || swims(finder, to->polygon) ||
                 !bn_at_most(fabs(rise), finder->profile->step);
    bool both_open = from->cause.open && to->cause.open && !swims(finder, from->polygon);
    /* From a wall's foot it can only go up, and to one only down. */
    if (!both_open && (!riser || !(end.at.z > start.at.z ? to : from)->cause.open ||
                       gap > finder->profile->width))
        return false;
    return try_link(finder, start, end, gap, both_open && (!riser || gap > BN_TOL_CORNER));
}

static bool is_ahead(const BnBoundaryEdge *from, BnSegment other) {
    double base = bn_dot2(from->outward, from->segment.a) + BN_TOL_EDGE;
    return bn_dot2(from->outward, other.a) > base || bn_dot2(from->outward, other.b) > base;
}

static int n_parts(BnSegment segment) {
    return (int)ceil(bn_segment_length(segment) / SPACING);
}

/* Tries links from one boundary edge to those that face it, which finds even the smallest landings.
 */
static void probe_across(Finder *finder, const BnBoundaryEdge *from) {
    const BnNavmesh *navmesh = finder->navmesh;
    const BnProfile *profile = finder->profile;
    double near = 2.5 * profile->width;
    double far =
        from->cause.open ? bn_max(near, profile->jump_distance + 1.5 * profile->width) : near;
    BnRect own = bn_segment_rect(from->segment);
    double level = level_of(finder, bn_navmesh_location(navmesh, from->polygon, from->segment.a));
    double length = bn_segment_length(from->segment);
    BnHeap boundary_edges = {0};
    BN_INDEX_EACH (index, &finder->found->boundary_index, bn_rect_grown(own, far)) {
        const BnBoundaryEdge *to = &finder->found->boundary_edges.at[index];
        if (!to->cause.open &&
            !(from->cause.open && bn_rects_meet(bn_rect_grown(own, near),
                                                finder->found->boundary_index.levels[0][index])))
            continue;
        if (!is_ahead(from, to->segment) || !is_ahead(to, from->segment)) continue;
        BnSegment way = bn_segments_gap(from->segment, to->segment);
        double rise = level_of(finder, bn_navmesh_location(navmesh, to->polygon, way.b)) - level;
        if (bn_within2(way.a, way.b, far) &&
            rise <=
                bn_max(bn_profile_max_jump(profile), profile->climb_out) + profile->step + length)
            bn_heap_push(&boundary_edges, bn_segment_length(way), index, finder->scratch);
    }
    while (boundary_edges.count) {
        const BnBoundaryEdge *to =
            &finder->found->boundary_edges.at[bn_heap_pop(&boundary_edges).item];
        bool found = false;
        for (int i = 0, count = n_parts(from->segment); i < count; i++) {
            BnVec2 start = bn_segment_at(from->segment, (i + 0.5) / count);
            double fraction = bn_segment_fraction(to->segment, start);
            if (fraction > 0 && fraction < 1)
                found |= try_across(finder, from, to,
                                    (BnSegment){start, bn_segment_at(to->segment, fraction)});
        }
        if (found || try_across(finder, from, to, bn_segments_gap(from->segment, to->segment)))
            continue;
        BnVec2 middle = bn_segment_at(to->segment, 0.5);
        try_across(finder, from, to,
                   (BnSegment){bn_segment_nearest(from->segment, middle), middle});
    }
}

void bn_find_jumps_and_drops(BnLinkFinder *found, BnArena *scratch) {
    const BnNavmesh *navmesh = found->navmesh;
    const BnProfile *profile = &navmesh->agent->profile;
    if (!profile->swim && profile->drop <= 0 && bn_profile_max_jump(profile) <= 0 &&
        profile->jump_distance <= 0)
        return;
    bn_find_boundary(found);
    Finder finder = {
        found, navmesh, navmesh->agent, profile, .arena = found->arena, .scratch = scratch};
    for (int phase = 0; phase < 2; phase++) {
        for (const BnBoundaryEdge *boundary = found->boundary_edges.at;
             boundary < found->boundary_edges.at + found->boundary_edges.count; boundary++) {
            BnArenaMark mark = bn_arena_mark(scratch);
            if (phase) probe_across(&finder, boundary);
            for (int i = 0, count = n_parts(boundary->segment);
                 !phase && boundary->cause.open && !swims(&finder, boundary->polygon) && i < count;
                 i++)
                probe_below(&finder, boundary, bn_segment_at(boundary->segment, (i + 0.5) / count));
            bn_arena_rewind(scratch, mark);
        }
    }
}
