/* Merges greedily, in one pass. Each polygon looks up its edges in a hash table of those before it,
 * and joins the first neighbour with which it stays convex. The result then tries again. */
#include "geom/merge.h"

#include "base/int_map.h"
#include "base/work.h"

typedef struct Merger {
    char *items;
    size_t size;
    const uint64_t *tags; /* may be NULL */
    BnMergeAlike *alike;
    BnArena *arena;
    /* The items by their edges, as those were when entered. Items change, so a match is checked. */
    BnIntMap edges;
    uint64_t keys[BN_POLYGON_MAX_POINTS]; /* of the edges that were last looked up */
} Merger;

static BnPolygon *polygon_of(const Merger *merger, int item) {
    return (BnPolygon *)(merger->items + merger->size * (size_t)item);
}

/* An edge's key is its midpoint, rounded to a grid. The grid is offset from those that mappers use,
 * so that rounding error seldom changes a key. */
static uint64_t key_of(BnSegment edge) {
    const double offset = 4 * BN_MAX_COORDINATE + 0.381966;
    uint64_t x = (uint64_t)(int64_t)(edge.a.x + edge.b.x + offset);
    uint64_t y = (uint64_t)(int64_t)(edge.a.y + edge.b.y + offset);
    return x << 24 ^ y;
}

static int find_reverse(BnPolygon polygon, BnSegment edge) {
    for (int i = 0; i < polygon.count; i++) {
        BnSegment other = bn_polygon_edge(polygon, i);
        if (bn_within2(other.a, edge.b, BN_TOL_FLUSH) && bn_within2(other.b, edge.a, BN_TOL_FLUSH))
            return i;
    }
    return -1;
}

typedef enum Bend { REFLEX, STRAIGHT, CONVEX } Bend;

static Bend bend_at(BnVec2 before, BnVec2 point, BnVec2 after) {
    BnVec2 chord = bn_sub2(after, before);
    double out = bn_cross2(bn_sub2(point, before), chord);
    if (out * out > BN_TOL_CUT * BN_TOL_CUT * bn_dot2(chord, chord))
        return out > 0 ? CONVEX : REFLEX;
    return bn_dot2(bn_sub2(point, before), bn_sub2(after, point)) > 0 ? STRAIGHT : REFLEX;
}

/* `index` is less than twice the count. */
static BnVec2 point_at(BnPolygon polygon, int index) {
    return polygon.points[index - polygon.count * (index >= polygon.count)];
}

static bool is_beyond(BnPolygon polygon, BnVec2 from, BnVec2 to) {
    BnLine line = bn_line_left_of(from, to);
    return bn_polygon_range(polygon, (BnField){line.n, -line.d}).high > BN_TOL_FLUSH;
}

/* Classifies a vertex of the merged outline. Three points are not always enough: beside a short
 * edge any bend looks straight, and the reflex vertex is at that edge's other end. A slit between
 * two straight sides looks like a sharp convex corner. */
static Bend bend_between(BnPolygon a, BnPolygon b, BnVec2 before, BnVec2 point, BnVec2 after) {
    const double min_length = 1; /* u: the shortest edge whose direction can be trusted */
    Bend bend = bend_at(before, point, after);
    if (bend == CONVEX && bn_dot2(bn_sub2(point, before), bn_sub2(after, point)) < 0)
        return is_beyond(a, before, point) || is_beyond(b, before, point) ? REFLEX : CONVEX;
    if (bend == STRAIGHT &&
        (bn_within2(before, point, min_length) || bn_within2(point, after, min_length)))
        return is_beyond(a, before, after) || is_beyond(b, before, after) ? REFLEX : STRAIGHT;
    return bend;
}

/* Empty if the two are not convex together. Edge `i` of `a` is edge `j` of `b`. */
static BnPolygon joined(BnPolygon a, int i, BnPolygon b, int j, BnArena *arena) {
    Bend first = bend_between(a, b, point_at(a, i + a.count - 1), a.points[i], point_at(b, j + 2));
    Bend second =
        bend_between(a, b, point_at(b, j + b.count - 1), point_at(a, i + 1), point_at(a, i + 2));
    int count = a.count + b.count - 4 + (first == CONVEX) + (second == CONVEX);
    if (first == REFLEX || second == REFLEX || count < 3 || count > BN_POLYGON_MAX_POINTS)
        return (BnPolygon){0};
    BnVec2 *points = BN_NEW(arena, BnVec2, count), *next = points;
    for (int k = second == CONVEX ? 1 : 2; k < a.count + (first == CONVEX); k++)
        *next++ = point_at(a, i + k);
    for (int k = 2; k < b.count; k++) *next++ = point_at(b, j + k);
    return (BnPolygon){points, count};
}

/* Merges an item into an earlier one across one of its edges. Returns that one, or -1. */
static int merge_once(Merger *merger, int item) {
    BnPolygon *polygon = polygon_of(merger, item);
    uint64_t tag = merger->tags ? merger->tags[item] : 0;
    for (int j = 0; j < polygon->count; j++) {
        BnSegment edge = bn_polygon_edge(*polygon, j);
        merger->keys[j] = key_of(edge) ^ tag;
        for (const BnIntMapEntry *entry = bn_int_map_find(&merger->edges, merger->keys[j]); entry;
             entry = bn_int_map_next(&merger->edges, entry)) {
            if (entry->value == item) continue;
            BnPolygon *other = polygon_of(merger, entry->value);
            int i = find_reverse(*other, edge);
            if (i < 0 || bn_within2(edge.a, edge.b, BN_TOL_FLUSH) || !merger->alike(other, polygon))
                continue;
            BnPolygon both = joined(*other, i, *polygon, j, merger->arena);
            if (!both.count) continue;
            *other = both;
            polygon->count = 0;
            return entry->value;
        }
    }
    return -1;
}

/* Enters the edges of the item that has just failed to merge, whose keys are still in `keys`. */
static void enter_edges(Merger *merger, int item) {
    BnPolygon polygon = *polygon_of(merger, item);
    for (int i = 0; i < polygon.count; i++)
        bn_int_map_add(&merger->edges, merger->keys[i], item, merger->arena);
}

/* For each item, whether no other has its tag. */
static const bool *find_lone_items(const uint64_t *tags, int count, BnArena *arena) {
    bool *lone = BN_NEW(arena, bool, count);
    BnIntMap firsts = {0};
    bn_int_map_reserve(&firsts, count, arena);
    for (int item = 0; item < count; item++) {
        const BnIntMapEntry *first = bn_int_map_find(&firsts, tags[item]);
        lone[item] = !first;
        if (first)
            lone[first->value] = false;
        else
            bn_int_map_add(&firsts, tags[item], item, arena);
    }
    return lone;
}

int bn_merge_tagged(void *items, const uint64_t *tags, int count, size_t size, BnMergeAlike *alike,
                    BnArena *arena) {
    bn_spend_ticks((int64_t)count * 18);
    if (count < 2) return count;
    Merger merger = {.items = items, .size = size, .tags = tags, .alike = alike, .arena = arena};
    const bool *lone = tags ? find_lone_items(tags, count, arena) : NULL;
    bn_int_map_reserve(&merger.edges, 5 * count, arena); /* most shapes have four edges */
    for (int item = 0; item < count; item++) {
        if (lone && lone[item]) continue;
        int grown = item;
        for (int next = grown; next >= 0; next = merge_once(&merger, grown)) grown = next;
        enter_edges(&merger, grown);
    }
    int kept = 0;
    for (int item = 0; item < count; item++) {
        if (!polygon_of(&merger, item)->count) continue;
        if (kept != item) memcpy(polygon_of(&merger, kept), polygon_of(&merger, item), size);
        kept++;
    }
    return kept;
}

int bn_merge(void *items, int count, size_t size, BnMergeAlike *alike, BnArena *arena) {
    return bn_merge_tagged(items, NULL, count, size, alike, arena);
}

static bool are_two(const void *first, const void *second) {
    return first != second;
}

int bn_merge_shapes(BnPolygon *shapes, int count, BnArena *arena) {
    return bn_merge(shapes, count, sizeof *shapes, are_two, arena);
}
