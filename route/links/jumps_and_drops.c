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
enum { MOST_TRIES = 6, MOST_LANES_BELOW = 4 };

typedef struct Kin {
    int tries;
    int hop; /* the link that was kept, once `tries` is -1 */
} Kin;

typedef struct Leaper {
    BnNavmesh *mesh;
    const BnAgentSpace *walker;
    const BnProfile *profile;
    BN_LIST(Kin) kin;
    BnIntMap kin_indices; /* by key_of */
    BnArena *arena, *scratch;
} Leaper;

/* The key of a link's bucket. Links are similar if they start near each other, head into the same
 * octant, end at about one height, and join the same islands. */
static uint64_t key_of(const Leaper *leaper, BnLocation from, BnLocation to) {
    BnVec2 way = bn_sub2(bn_xy(to.at), bn_xy(from.at));
    int heading = (way.x > 0) + 2 * (way.y > 0) + 4 * (fabs(way.x) > fabs(way.y));
    const double parts[] = {floor(from.at.x / SPACING),
                            floor(from.at.y / SPACING),
                            floor(from.at.z / SPACING),
                            floor(to.at.z / SPACING),
                            heading,
                            leaper->mesh->islands[from.lane],
                            leaper->mesh->islands[to.lane]};
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        key = (key + (uint64_t)(int64_t)parts[i] + 1) * 0x9e3779b97f4a7c15;
        key ^= key >> 29;
    }
    return key;
}

static Kin *kin_of(Leaper *leaper, BnLocation from, BnLocation to) {
    int index = bn_int_map_number(&leaper->kin_indices, key_of(leaper, from, to), leaper->arena);
    if (index == leaper->kin.count) BN_PUSH(leaper->arena, leaper->kin, (Kin){0});
    return &leaper->kin.at[index];
}

static bool swims(const Leaper *leaper, int lane) {
    return bn_navmesh_polygon(leaper->mesh, lane)->water == BN_SWIM;
}

/* What a fall or a climb is measured from: the ground, or the surface for a swimmer. */
static double level_of(const Leaper *leaper, BnLocation spot) {
    return swims(leaper, spot.lane)
               ? bn_field_at(bn_navmesh_cell(leaper->mesh, spot.lane)->water, bn_xy(spot.at))
               : spot.at.z;
}

/* Classifies a move as a drop, a jump or a climb out of water. `gap` is its level distance from
 * edge to edge. False if the profile cannot make it. */
static bool kind_of(const Leaper *leaper, BnLocation from, BnLocation to, double gap, bool over_gap,
                    BnLinkKind *kind) {
    const BnProfile *profile = leaper->profile;
    double rise = level_of(leaper, to) - level_of(leaper, from);
    /* It still counts as straight up or down if it lands a little way out from the wall's foot. A
     * swimmer gets more, for a sloping bank. */
    bool straight = !over_gap && bn_at_most(gap, profile->width / 2);
    if (swims(leaper, from.lane)) {
        *kind = BN_LINK_CLIMB_OUT;
        return !swims(leaper, to.lane) && !over_gap && bn_at_most(rise, profile->climb_out) &&
               bn_at_most(gap,
                          profile->width / 2 + leaper->walker->wade_depth + profile->climb_out);
    }
    if (straight && (swims(leaper, to.lane) || !bn_at_least(rise, -profile->step))) {
        *kind = BN_LINK_DROP;
        return bn_at_most(-rise, profile->drop) && bn_at_most(rise, profile->step);
    }
    *kind = BN_LINK_JUMP;
    if (straight && !bn_at_most(rise, profile->step)) return bn_at_most(rise, profile->jump_height);
    return profile->jump_distance > 0 && bn_at_most(gap, profile->jump_distance) &&
           bn_at_most(rise, bn_max(profile->jump_height, profile->step)) &&
           bn_at_most(-rise, bn_max(profile->drop, profile->step));
}

/* Whether the reverse of this move is a link already. A body that fits one way fits the other, so
 * it then needs no sweep. */
static bool is_way_back(const Leaper *leaper, BnLocation from, BnLocation to, double *crest) {
    const BnIntMapEntry *entry = bn_int_map_find(&leaper->kin_indices, key_of(leaper, to, from));
    const Kin *kin = entry ? &leaper->kin.at[entry->value] : NULL;
    if (!kin || kin->tries >= 0) return false;
    const BnOffMeshLink *hop = &leaper->mesh->hops.at[kin->hop];
    *crest = hop->link.crest;
    return hop->from == to.lane && hop->to == from.lane &&
           bn_within2(bn_xy(hop->link.from), bn_xy(to.at), BN_TOL_ON) &&
           bn_within2(bn_xy(hop->link.to), bn_xy(from.at), BN_TOL_ON);
}

/* Adds the link if the body gets through. True if its bucket now holds a link. */
static bool try_leap(Leaper *leaper, BnLocation from, BnLocation to, double gap, bool over_gap) {
    BnLinkKind kind;
    if (!kind_of(leaper, from, to, gap, over_gap, &kind)) return false;
    Kin *kin = kin_of(leaper, from, to);
    if (kin->tries < 0 || kin->tries >= MOST_TRIES) return kin->tries < 0;
    double crest;
    kin->tries++;
    if (!is_way_back(leaper, from, to, &crest) &&
        !bn_sweep_over(leaper->walker, bn_navmesh_cell_location(leaper->mesh, from),
                       bn_navmesh_cell_location(leaper->mesh, to), &crest, leaper->scratch))
        return false;
    kin->tries = -1;
    kin->hop = leaper->mesh->hops.count;
    bn_navmesh_add_link(leaper->mesh, kind, from, to, crest, leaper->arena);
    return true;
}

/* Casts a ray straight out from a ledge, and tries links down to the first polygons below it, and
 * from those back up. */
static void probe_below(Leaper *leaper, const BnBoundaryEdge *rim, BnVec2 start) {
    const BnNavmesh *mesh = leaper->mesh;
    const BnProfile *profile = leaper->profile;
    BnLocation top = bn_navmesh_location(mesh, rim->lane, start);
    double clear = rim->cause.setback + bn_body_extent(&leaper->walker->body, rim->outward);
    double further = bn_max(
        profile->jump_distance / 2,
        profile->width / 2 + (profile->swim ? leaper->walker->wade_depth + profile->climb_out : 0));
    BnSegment ray = {bn_along2(start, rim->outward, clear),
                     bn_along2(start, rim->outward, clear + further)};
    double deepest = bn_max(profile->drop, bn_max(profile->jump_height, profile->climb_out));
    BnHeap lanes = {0};
    BN_INDEX_EACH (lane, &mesh->index, bn_segment_rect(ray)) {
        double fall = top.at.z - level_of(leaper, bn_navmesh_location(mesh, lane, ray.a));
        if (fall < -profile->step - further || fall > deepest + further) continue;
        BnRange over = bn_polygon_crossing(mesh->quilt.shapes.at[lane], ray, BN_TOL_SHARED);
        if (bn_range_is_empty(over)) continue;
        fall = top.at.z -
               level_of(leaper, bn_navmesh_location(mesh, lane, bn_segment_at(ray, over.low)));
        /* The nearest first, and of those the highest. */
        if (swims(leaper, lane) ? fall >= -profile->step : !bn_at_most(fall, profile->step))
            bn_heap_push(&lanes, floor(over.low * further) * BN_VOID_HEIGHT + fall, lane,
                         leaper->scratch);
    }
    bool down = false, up = false;
    for (int tries = 0; lanes.count && tries < MOST_LANES_BELOW && !(down && (up || tries));
         tries++) {
        int lane = bn_heap_pop(&lanes).item;
        BnRange over = bn_polygon_crossing(mesh->quilt.shapes.at[lane], ray, BN_TOL_SHARED);
        /* Further out too, past a trim on the wall. */
        static const double widths[] = {0, 0.25, 0.75, 1.75};
        for (size_t i = 0; i < sizeof widths / sizeof *widths && !(i && down); i++) {
            double gap = over.low * further + widths[i] * profile->width;
            if (gap > over.high * further) break;
            BnLocation foot = bn_navmesh_location(mesh, lane, bn_segment_at(ray, gap / further));
            down = down || try_leap(leaper, top, foot, gap, false);
            up = up || try_leap(leaper, foot, top, gap, false);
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

static bool try_across(Leaper *leaper, const BnBoundaryEdge *from, const BnBoundaryEdge *to,
                       BnSegment way) {
    if (!face_each_other(from, to, way)) return false;
    const BnBody *body = &leaper->walker->body;
    double gap = bn_segment_length(way) -
                 (from->cause.open ? from->cause.setback : bn_body_extent(body, from->outward)) -
                 (to->cause.open ? to->cause.setback : bn_body_extent(body, to->outward));
    BnLocation start = bn_navmesh_location(leaper->mesh, from->lane, way.a),
               end = bn_navmesh_location(leaper->mesh, to->lane, way.b);
    double rise = level_of(leaper, end) - level_of(leaper, start);
    bool riser = swims(leaper, from->lane) || swims(leaper, to->lane) ||
                 !bn_at_most(fabs(rise), leaper->profile->step);
    bool both_open = from->cause.open && to->cause.open && !swims(leaper, from->lane);
    /* From a wall's foot it can only go up, and to one only down. */
    if (!both_open && (!riser || !(end.at.z > start.at.z ? to : from)->cause.open ||
                       gap > leaper->profile->width))
        return false;
    return try_leap(leaper, start, end, gap, both_open && (!riser || gap > BN_TOL_CORNER));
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
static void reach_across(Leaper *leaper, const BnBoundaryEdge *from) {
    const BnNavmesh *mesh = leaper->mesh;
    const BnProfile *profile = leaper->profile;
    double near = 2.5 * profile->width;
    double far =
        from->cause.open ? bn_max(near, profile->jump_distance + 1.5 * profile->width) : near;
    BnRect own = bn_segment_rect(from->segment);
    double level = level_of(leaper, bn_navmesh_location(mesh, from->lane, from->segment.a));
    double length = bn_segment_length(from->segment);
    BnHeap rims = {0};
    BN_INDEX_EACH (index, &mesh->rim_index, bn_rect_grown(own, far)) {
        const BnBoundaryEdge *to = &mesh->rims.at[index];
        if (!to->cause.open &&
            !(from->cause.open &&
              bn_rects_meet(bn_rect_grown(own, near), mesh->rim_index.levels[0][index])))
            continue;
        if (!is_ahead(from, to->segment) || !is_ahead(to, from->segment)) continue;
        BnSegment way = bn_segments_gap(from->segment, to->segment);
        double rise = level_of(leaper, bn_navmesh_location(mesh, to->lane, way.b)) - level;
        if (bn_within2(way.a, way.b, far) &&
            rise <= bn_max(profile->jump_height, profile->climb_out) + profile->step + length)
            bn_heap_push(&rims, bn_segment_length(way), index, leaper->scratch);
    }
    while (rims.count) {
        const BnBoundaryEdge *to = &mesh->rims.at[bn_heap_pop(&rims).item];
        bool found = false;
        for (int i = 0, count = n_parts(from->segment); i < count; i++) {
            BnVec2 start = bn_segment_at(from->segment, (i + 0.5) / count);
            double share = bn_segment_fraction(to->segment, start);
            if (share > 0 && share < 1)
                found |= try_across(leaper, from, to,
                                    (BnSegment){start, bn_segment_at(to->segment, share)});
        }
        if (found || try_across(leaper, from, to, bn_segments_gap(from->segment, to->segment)))
            continue;
        BnVec2 middle = bn_segment_at(to->segment, 0.5);
        try_across(leaper, from, to,
                   (BnSegment){bn_segment_nearest(from->segment, middle), middle});
    }
}

void bn_find_jumps_and_drops(BnNavmesh *mesh, BnArena *arena, BnArena *scratch) {
    const BnProfile *profile = &mesh->walker->profile;
    if (!profile->swim && profile->drop <= 0 && profile->jump_height <= 0 &&
        profile->jump_distance <= 0)
        return;
    bn_navmesh_find_boundary(mesh, arena, scratch);
    Leaper leaper = {mesh, mesh->walker, profile, .arena = arena, .scratch = scratch};
    for (int pass = 0; pass < 2; pass++) {
        for (const BnBoundaryEdge *rim = mesh->rims.at; rim < mesh->rims.at + mesh->rims.count;
             rim++) {
            BnArenaMark mark = bn_arena_mark(scratch);
            if (pass) reach_across(&leaper, rim);
            for (int i = 0, count = n_parts(rim->segment);
                 !pass && rim->cause.open && !swims(&leaper, rim->lane) && i < count; i++)
                probe_below(&leaper, rim, bn_segment_at(rim->segment, (i + 0.5) / count));
            bn_arena_rewind(scratch, mark);
        }
    }
}
