/* Clusters sides by single linkage, nearest pairs first (Kruskal's order), with a limit on how far
 * each may move. Every side of a cluster takes the line of one of them.
 *
 * Nearly all sides that meet are on one line already. So only those that are adrift, being near
 * another side or the block's border but not on it, are paired, and then the sides that they lead
 * to. */
#include "measure/cells/weld.h"

#include "base/sort.h"
#include "geom/box_index.h"
#include "geom/polygon.h"

/* u. A side may always move this far, which is within the rules' BN_TOL_LIMIT. */
#define FREE_MOVE 0x1p-8

/* u. Short of a seam, so that rounding does not decide for sides that are drawn just that apart. */
#define MAX_MOVE (BN_TOL_SEAM - BN_TOL_LIMIT)

/* How many times their distance two sides are taken to be uncertain by. */
#define UNCERTAINTY 4

/* u. Sides this close are on one line. It is far enough below BN_TOL_ON not to add up to it. */
#define SAME_LINE (BN_TOL_ON / 64)

typedef struct Side {
    BnLine line;       /* its own at first, and its cluster's in the end */
    BnSegment segment; /* the part of it that is near the block */
    double length;     /* of all of it; 0 if none is near the block */
    double max_move, moved;
    int root, next; /* its cluster is a list that starts at the root, and ends with -1 */
    bool is_queued, is_paired;
} Side;

/* Which side of which volume. */
typedef struct SideName {
    int volume, side;
} SideName;

typedef struct Member {
    BnBox bounds;
    int volume;
} Member;

/* Some of the volumes, with an index. */
typedef struct Members {
    Member *at;
    int count;
    BnBoxIndex index;
} Members;

typedef struct Pair {
    int a, b;
    double distance;
    bool overlaps; /* along their line, rather than meeting end to end */
} Pair;

typedef struct Welder {
    BnRect rect;
    const BnVolume *const *volumes;
    bool carved;
    int *first_side; /* for each volume */
    bool *is_traced; /* likewise: its sides have their segments and limits */
    Side *sides;
    BN_LIST(SideName) adrift, queue;
    BN_LIST(Pair) pairs;
    BnArena *arena;
} Welder;

static double distance_from(BnLine line, BnSegment segment) {
    return bn_max(fabs(bn_line_distance(line, segment.a)), fabs(bn_line_distance(line, segment.b)));
}

static BnVec2 point_on(BnLine line, double along) {
    return bn_along2(bn_scale2(line.n, line.d), bn_left2(line.n), along);
}

static void trace_side(const Welder *welder, BnPolygon footprint, Side *side) {
    BnRange along = BN_RANGE_EMPTY;
    double depth = 0;
    for (int i = 0; i < footprint.count; i++) {
        double distance = bn_line_distance(side->line, footprint.points[i]);
        double at = bn_cross2(side->line.n, footprint.points[i]);
        if (distance > -BN_TOL_FLUSH) along = bn_range_hull(along, (BnRange){at, at});
        depth = bn_max(depth, -distance);
    }
    if (bn_range_is_empty(along)) return;
    BnSegment whole = {point_on(side->line, along.low), point_on(side->line, along.high)};
    BnVec2 corners[4];
    BnRange near =
        bn_polygon_crossing(bn_polygon_of_rect(welder->rect, corners), whole, BN_TOL_SEAM);
    if (bn_range_is_empty(near)) return;
    side->segment = bn_segment_part(whole, near);
    side->length = bn_range_size(along);
    side->max_move = bn_min(MAX_MOVE, depth / 4); /* a thin solid stays one */
}

static void trace_volume(Welder *welder, int index) {
    if (welder->is_traced[index]) return;
    welder->is_traced[index] = true;
    const BnVolume *volume = welder->volumes[index];
    BnVec2 corners[4];
    BnPolygon footprint =
        bn_polygon_carve(bn_polygon_of_rect(bn_box_rect(volume->bounds), corners), volume->sides,
                         volume->n_sides, BN_TOL_CUT, welder->arena, NULL);
    for (int i = 0; i < volume->n_sides; i++)
        trace_side(welder, footprint, &welder->sides[welder->first_side[index] + i]);
}

/* u. How far apart two sides can be, and still have been drawn flush. */
static double max_distance(const Welder *welder, const BnVolume *a, const BnVolume *b, BnVec2 own,
                           BnVec2 other, bool overlaps) {
    bool is_air[] = {welder->carved && a->kind == BN_ELEMENT_ROOM,
                     welder->carved && b->kind == BN_ELEMENT_ROOM};
    bool abut = overlaps && (bn_dot2(own, other) < 0) == (is_air[0] == is_air[1]);
    /* Parallel faces that do not abut are a step in a wall, which may be meant. */
    if (!abut && fabs(bn_cross2(own, other)) < BN_TOL_PARALLEL) return FREE_MOVE;
    /* So may thin rock between two rooms. */
    return abut && is_air[0] && is_air[1] ? BN_TOL_HAIRLINE : MAX_MOVE;
}

static void enqueue(Welder *welder, SideName name) {
    Side *side = &welder->sides[welder->first_side[name.volume] + name.side];
    if (side->is_queued) return;
    side->is_queued = true;
    BN_PUSH(welder->arena, welder->queue, name);
}

/* Adds a pair if the two sides may have been drawn flush. */
static bool add_pair(Welder *welder, SideName first, SideName second) {
    int a = first.volume, i = first.side, b = second.volume, k = second.side;
    trace_volume(welder, a);
    trace_volume(welder, b);
    Pair pair = {.a = welder->first_side[a] + i, .b = welder->first_side[b] + k};
    const Side *own = &welder->sides[pair.a], *other = &welder->sides[pair.b];
    if (own->length == 0 || other->length == 0) return false;
    BnVec2 n = own->line.n;
    BnRange common = bn_range_common(
        bn_range_between(bn_cross2(n, own->segment.a), bn_cross2(n, own->segment.b)),
        bn_range_between(bn_cross2(n, other->segment.a), bn_cross2(n, other->segment.b)));
    if (bn_range_size(common) < -BN_TOL_SEAM) return false;
    pair.overlaps = bn_range_size(common) > 2 * BN_TOL_SEAM;
    pair.distance = distance_from(other->line, (BnSegment){point_on(own->line, common.low),
                                                           point_on(own->line, common.high)});
    if (pair.distance > max_distance(welder, welder->volumes[a], welder->volumes[b], n,
                                     other->line.n, pair.overlaps))
        return false;
    BN_PUSH(welder->arena, welder->pairs, pair);
    return true;
}

/* How two lines lie where two rectangles meet. */
typedef enum Fit { APART, NEAR, SAME } Fit;

static inline Fit fit_of(BnLine first, BnLine second, BnRect a, BnRect b) {
    double sine = fabs(bn_cross2(first.n, second.n));
    if (sine > BN_TOL_SEAM_ANGLE) return APART;
    BnRect both = bn_rect_common(a, b);
    BnVec2 middle = bn_mix2(both.low, both.high, 0.5);
    double radius = (fabs(both.high.x - both.low.x) + fabs(both.high.y - both.low.y)) / 2 + 1;
    if (bn_dot2(first.n, second.n) < 0) second = bn_line_flipped(second);
    double apart = fabs(bn_line_distance(first, middle) - bn_line_distance(second, middle));
    if (apart >= BN_TOL_SEAM + sine * radius) return APART;
    BnVec2 size = bn_sub2(bn_rect_union(a, b).high, bn_rect_union(a, b).low);
    return apart + sine * (size.x + size.y) <= SAME_LINE ? SAME : NEAR;
}

static bool touch(BnBox a, BnBox b) {
    return (a.low.z < b.high.z + BN_TOL_SEAM) & (b.low.z < a.high.z + BN_TOL_SEAM) &
           bn_rects_meet(bn_rect_grown(bn_box_rect(a), BN_TOL_SEAM), bn_box_rect(b));
}

static Members members_of(const Welder *welder, int n_volumes, int min_off_grid) {
    Members members = {.at = BN_NEW(welder->arena, Member, n_volumes)};
    for (int i = 0; i < n_volumes; i++) {
        members.at[members.count] = (Member){welder->volumes[i]->bounds, i};
        members.count += welder->volumes[i]->n_off_grid >= min_off_grid;
    }
    members.index =
        bn_box_index_build(members.at, members.count, sizeof(Member), welder->rect, welder->arena);
    return members;
}

static BnBoxSearch search_touching(const Members *members, BnBox box, int first) {
    BnVec3 margin = {2 * BN_TOL_SEAM, 2 * BN_TOL_SEAM, 2 * BN_TOL_SEAM};
    return bn_box_search(&members->index,
                         (BnBox){bn_sub3(box.low, margin), bn_add3(box.high, margin)}, first);
}

/* Notes the sides of `a` that are near a side of `b`, of those that are off the grid. */
static void find_adrift_between(Welder *welder, int a, int b) {
    const BnVolume *own = welder->volumes[a], *other = welder->volumes[b];
    for (int i = 0; i < own->n_off_grid; i++)
        for (int k = 0; k < other->n_off_grid; k++)
            if (fit_of(own->sides[i], other->sides[k], bn_box_rect(own->bounds),
                       bn_box_rect(other->bounds)) == NEAR)
                BN_PUSH(welder->arena, welder->adrift, (SideName){a, i});
}

/* A side that is off the grid, but nearly along an axis, may be near the border or any side that is
 * on the grid. There are few, so all count as adrift. */
static void find_adrift(Welder *welder, const Members *off_grid) {
    for (int i = 0; i < off_grid->count; i++) {
        Member own = off_grid->at[i];
        const BnVolume *volume = welder->volumes[own.volume];
        for (int k = 0; k < volume->n_off_grid; k++)
            if (bn_min(fabs(volume->sides[k].n.x), fabs(volume->sides[k].n.y)) <= BN_TOL_SEAM_ANGLE)
                BN_PUSH(welder->arena, welder->adrift, (SideName){own.volume, k});
        BnBoxSearch search = search_touching(off_grid, own.bounds, i + 1);
        for (int k; (k = bn_box_search_next(&search)) >= 0;)
            if (touch(own.bounds, off_grid->at[k].bounds))
                find_adrift_between(welder, own.volume, off_grid->at[k].volume);
    }
}

/* The first of a pair is the side of the earlier volume that is off the grid. */
static void pair_with_volume(Welder *welder, SideName name, int b) {
    const BnVolume *own = welder->volumes[name.volume], *other = welder->volumes[b];
    bool leads = own->n_off_grid && (name.volume < b || !other->n_off_grid);
    for (int k = 0; k < other->n_sides; k++) {
        if (fit_of(own->sides[name.side], other->sides[k], bn_box_rect(own->bounds),
                   bn_box_rect(other->bounds)) == APART ||
            welder->sides[welder->first_side[b] + k].is_paired)
            continue;
        SideName met = {b, k};
        if (add_pair(welder, leads ? name : met, leads ? met : name)) enqueue(welder, met);
    }
}

/* Pairs the sides that are adrift, and in turn those that they are paired with. */
static void find_pairs(Welder *welder, const Members *all) {
    for (int i = 0; i < welder->adrift.count; i++) enqueue(welder, welder->adrift.at[i]);
    for (int i = 0; i < welder->queue.count; i++) {
        SideName name = welder->queue.at[i];
        const BnVolume *own = welder->volumes[name.volume];
        trace_volume(welder, name.volume);
        Side *side = &welder->sides[welder->first_side[name.volume] + name.side];
        side->is_paired = true;
        if (side->length == 0) continue;
        BnRect rect = bn_segment_rect(side->segment);
        BnBox near = {bn_with_z(rect.low, own->bounds.low.z),
                      bn_with_z(rect.high, own->bounds.high.z)};
        BnBoxSearch search = search_touching(all, near, 0);
        for (int b; (b = bn_box_search_next(&search)) >= 0;)
            if (b != name.volume && own->n_off_grid + welder->volumes[b]->n_off_grid &&
                touch(own->bounds, all->at[b].bounds))
                pair_with_volume(welder, name, b);
    }
}

/* Moves a cluster on to a line, unless a side would pass its limit or go further than `allowed`. */
static bool move_cluster(const Welder *welder, int root, BnLine line, double allowed) {
    Side *sides = welder->sides;
    for (int i = root; i >= 0; i = sides[i].next)
        if (distance_from(line, sides[i].segment) >
            bn_max(BN_TOL_ON, bn_min(sides[i].max_move, sides[i].moved + allowed)))
            return false;
    for (int i = root; i >= 0; i = sides[i].next) {
        sides[i].moved = distance_from(line, sides[i].segment);
        sides[i].line = bn_dot2(sides[i].line.n, line.n) < 0 ? bn_line_flipped(line) : line;
    }
    return true;
}

static bool absorb(const Welder *welder, int root, int other, double allowed) {
    Side *sides = welder->sides;
    if (!move_cluster(welder, other, sides[root].line, allowed)) return false;
    int last = other;
    for (int i = other; i >= 0; last = i, i = sides[i].next) sides[i].root = root;
    sides[last].next = sides[root].next;
    sides[root].next = other;
    return true;
}

/* The line that is kept is the one on the grid, or else that of the longer side. */
static void weld_pair(const Welder *welder, Pair pair) {
    int a = welder->sides[pair.a].root, b = welder->sides[pair.b].root;
    if (a == b) return;
    const Side *first = &welder->sides[a], *second = &welder->sides[b];
    int lead = bn_side_is_on_grid(first->line) - bn_side_is_on_grid(second->line);
    bool keeps_first = lead ? lead > 0 : first->length >= second->length;
    double allowed = bn_max(FREE_MOVE, UNCERTAINTY * pair.distance);
    if (!absorb(welder, keeps_first ? a : b, keeps_first ? b : a, allowed))
        absorb(welder, keeps_first ? b : a, keeps_first ? a : b, allowed);
}

/* Sides that overlap go first, since only between those can a crack remain. */
static void weld_pairs(const Welder *welder) {
    int count = welder->pairs.count;
    double *keys = BN_NEW(welder->arena, double, count);
    for (int i = 0; i < count; i++)
        keys[i] = welder->pairs.at[i].distance + !welder->pairs.at[i].overlaps;
    const int *order = bn_sort_indices(keys, count, welder->arena);
    for (int i = 0; i < count; i++) weld_pair(welder, welder->pairs.at[order[i]]);
}

/* Blocks are on a round grid, as mappers' seams are, and a sliver along the border is as bad as
 * any. */
static void weld_to_border(const Welder *welder, int root) {
    BnRect rect = welder->rect;
    const BnLine borders[] = {
        {{1, 0}, rect.low.x}, {{1, 0}, rect.high.x}, {{0, 1}, rect.low.y}, {{0, 1}, rect.high.y}};
    const Side *own = &welder->sides[root];
    double spread = 0;
    for (int i = root; i >= 0; i = welder->sides[i].next)
        spread = bn_max(spread, welder->sides[i].moved);
    for (int i = 0; i < 4; i++) {
        double drift = fabs(bn_dot2(borders[i].n, bn_sub2(own->segment.b, own->segment.a)));
        if (fabs(bn_cross2(own->line.n, borders[i].n)) < BN_TOL_SEAM_ANGLE &&
            move_cluster(welder, root, borders[i],
                         bn_max(FREE_MOVE, UNCERTAINTY * bn_max(spread, drift))))
            return;
    }
}

static bool same_line(BnLine a, BnLine b) {
    return a.n.x == b.n.x && a.n.y == b.n.y && a.d == b.d;
}

static BnBox grown(BnBox box, double margin) {
    BnRect rect = bn_rect_grown(bn_box_rect(box), margin);
    return (BnBox){bn_with_z(rect.low, box.low.z), bn_with_z(rect.high, box.high.z)};
}

static const BnSurface *welded_faces(const BnVolume *volume, const BnLine *lines,
                                     const BnSurface *faces, int count, double margin,
                                     BnArena *arena) {
    BnSurface *copies = BN_COPY(arena, faces, count);
    for (BnSurface *face = copies; face < copies + count; face++) {
        BnLine *outline = BN_COPY(arena, face->outline, face->n_lines);
        for (int i = 0; i < face->n_lines; i++)
            for (int k = 0; k < volume->n_sides; k++)
                if (same_line(face->outline[i], volume->sides[k])) outline[i] = lines[k];
        face->outline = outline;
        face->is_rect = false;
        face->bounds = grown(face->bounds, margin);
    }
    return copies;
}

static const BnVolume *welded_volume(const BnVolume *volume, const Side *sides, BnArena *arena) {
    double moved = 0;
    for (int i = 0; i < volume->n_sides; i++) moved = bn_max(moved, sides[i].moved);
    if (moved <= BN_TOL_ON) return volume;
    BnLine *lines = BN_NEW(arena, BnLine, volume->n_sides);
    for (int i = 0; i < volume->n_sides; i++) lines[i] = sides[i].line;
    double margin = 4 * moved; /* a corner moves further than its sides */
    BnVolume *copy = BN_COPY(arena, volume, 1);
    copy->sides = lines;
    copy->is_rect = false;
    copy->bounds = grown(volume->bounds, margin);
    copy->tops = welded_faces(volume, lines, volume->tops, volume->n_tops, margin, arena);
    copy->bottoms = welded_faces(volume, lines, volume->bottoms, volume->n_bottoms, margin, arena);
    return copy;
}

/* Returns how many there are. */
static int list_sides(Welder *welder, int n_volumes) {
    welder->first_side = BN_NEW(welder->arena, int, n_volumes);
    welder->is_traced = BN_NEW0(welder->arena, bool, n_volumes);
    int n_sides = 0;
    for (int i = 0; i < n_volumes; i++) {
        welder->first_side[i] = n_sides;
        n_sides += welder->volumes[i]->n_sides;
    }
    welder->sides = BN_NEW(welder->arena, Side, n_sides);
    for (int i = 0, side = 0; i < n_volumes; i++)
        for (int k = 0; k < welder->volumes[i]->n_sides; k++, side++)
            welder->sides[side] =
                (Side){.line = welder->volumes[i]->sides[k], .root = side, .next = -1};
    return n_sides;
}

const BnVolume *const *bn_weld_sides(BnRect rect, const BnVolume *const *volumes, int n_volumes,
                                     bool carved, BnArena *arena) {
    Welder welder = {.rect = rect, .volumes = volumes, .carved = carved, .arena = arena};
    BnArenaMark mark = bn_arena_mark(arena);
    Members off_grid = members_of(&welder, n_volumes, 1);
    find_adrift(&welder, &off_grid);
    if (!welder.adrift.count) {
        bn_arena_rewind(arena, mark);
        return volumes;
    }
    int n_sides = list_sides(&welder, n_volumes);
    Members all = members_of(&welder, n_volumes, 0);
    find_pairs(&welder, &all);
    weld_pairs(&welder);
    for (int i = 0; i < n_sides; i++)
        if (welder.sides[i].root == i && welder.sides[i].length > 0 &&
            !bn_side_is_on_grid(welder.sides[i].line))
            weld_to_border(&welder, i);
    const BnVolume **welded = BN_NEW(arena, const BnVolume *, n_volumes);
    for (int i = 0; i < n_volumes; i++)
        welded[i] = welded_volume(volumes[i], &welder.sides[welder.first_side[i]], arena);
    return welded;
}
