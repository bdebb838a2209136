/* Finds the ground that an edit added or removed, by polygon subtraction: each version's usable
 * ground has the other's clipped out of it wherever they lie at the same height. A flood fill then
 * groups what is left into places. */
#include "geom/index.h"
#include "navigator/task.h"
#include "plugin/analysis/diff_private.h"

/* The most corners that a piece can have once it is clipped by every edge of another, and by two
 * bounds on height. */
enum { MAX_CORNERS = 2 * BN_POLYGON_MAX_POINTS + 3 };

/* Convex pieces, and an index over them. */
typedef struct PieceSet {
    GArray *pieces; /* BnChangedPiece */
    BnRect *rects;
    BnArena arena;
    BnIndex index;
} PieceSet;

static BnChangedPiece *piece_at(const GArray *pieces, int index) {
    return &g_array_index(pieces, BnChangedPiece, index);
}

static void add_piece(GArray *pieces, BnPolygon shape, BnField floor) {
    BnVec2 buffer[MAX_CORNERS];
    for (; shape.count; shape = bn_polygon_rest_after_part(shape, buffer)) {
        BnChangedPiece piece = {.n_points = bn_polygon_first_part(shape).count, .floor = floor};
        memcpy(piece.points, shape.points, sizeof(BnVec2) * (size_t)piece.n_points);
        g_array_append_val(pieces, piece);
    }
}

static void build_index(void *context, BnArena *arena, BnArena *scratch G_GNUC_UNUSED) {
    PieceSet *set = context;
    int count = (int)set->pieces->len;
    set->rects = BN_NEW(arena, BnRect, count);
    for (int i = 0; i < count; i++)
        set->rects[i] = bn_polygon_rect(bn_changed_piece_shape(piece_at(set->pieces, i)));
    set->index = bn_index_build(set->rects, count, arena);
}

static bool index_set(PieceSet *set, GError **error) {
    return bn_run_task(build_index, set, &set->arena, error);
}

static void clear_set(PieceSet *set) {
    g_array_unref(set->pieces);
    bn_arena_free(&set->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PieceSet, clear_set)

static void add_if_usable(const BnPatch *part, const BnVerdict *verdict, void *pieces) {
    if (verdict->use != BN_UNUSABLE) add_piece(pieces, part->shape, part->floor);
}

static GArray *usable_ground(const BnGround *ground, const BnProfile *profile) {
    ground = bn_ground_for(ground, profile->passes_clip);
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(BnChangedPiece));
    for (size_t i = 0; i < bn_ground_summary(ground)->n_patches; i++)
        bn_fill_patch(bn_ground_patch(ground, i), profile, add_if_usable, pieces);
    return pieces;
}

/* Adds to `rest` what is left of `piece` where `cover` does not lie at its height. */
static void subtract_piece(const BnChangedPiece *piece, const BnChangedPiece *cover, GArray *rest) {
    BnField rise = bn_field_sub(piece->floor, cover->floor);
    BnLine lines[BN_POLYGON_MAX_POINTS + 2] = {
        bn_line_below_zero(bn_field_plus(rise, -BN_TOL_LIMIT)),
        bn_line_below_zero(bn_field_plus(bn_field_scaled(rise, -1), -BN_TOL_LIMIT))};
    for (int i = 0; i < cover->n_points; i++) {
        BnSegment edge = bn_polygon_edge(bn_changed_piece_shape(cover), i);
        lines[i + 2] = bn_line_left_of(edge.a, edge.b);
    }
    BnVec2 buffers[2][MAX_CORNERS], beyond[MAX_CORNERS];
    BnPolygon inside = bn_changed_piece_shape(piece);
    unsigned before = rest->len;
    for (int i = 0, buffer = 0; inside.count && i < cover->n_points + 2; i++) {
        BnPolygon outside = bn_polygon_clip(inside, bn_line_flipped(lines[i]), BN_TOL_CUT, beyond);
        if (outside.count && !bn_polygon_is_thinner(outside, BN_TOL_SHARED))
            add_piece(rest, outside, piece->floor);
        inside = bn_polygon_clip(inside, lines[i], BN_TOL_CUT, buffers[buffer]);
        if (inside.points == buffers[buffer]) buffer = !buffer;
    }
    if (inside.count) return;
    /* They do not overlap, so the piece stays whole. */
    g_array_set_size(rest, before);
    g_array_append_vals(rest, piece, 1);
}

static void add_uncovered(const PieceSet *set, int index, const PieceSet *other,
                          BnDiffSide *changes) {
    g_autoptr(GArray) left = g_array_new(FALSE, FALSE, sizeof(BnChangedPiece));
    g_array_append_vals(left, piece_at(set->pieces, index), 1);
    BN_INDEX_EACH (cover, &other->index, set->rects[index]) {
        GArray *rest = g_array_new(FALSE, FALSE, sizeof(BnChangedPiece));
        for (int i = 0; i < (int)left->len; i++)
            subtract_piece(piece_at(left, i), piece_at(other->pieces, cover), rest);
        g_array_unref(left);
        left = rest;
    }
    for (int i = 0; i < (int)left->len; i++) {
        BnPolygon shape = bn_changed_piece_shape(piece_at(left, i));
        if (bn_polygon_is_thinner(shape, BN_TOL_EDGE)) continue;
        changes->area += bn_polygon_area(shape);
        g_array_append_vals(changes->pieces, piece_at(left, i), 1);
    }
}

static BnRange heights_of(const BnChangedPiece *piece) {
    return bn_polygon_range(bn_changed_piece_shape(piece), piece->floor);
}

/* Flood fill from the piece `first`, over all pieces that touch with a rise of at most `step`. */
static BnChangedPlace flood_place(const PieceSet *set, int first, double step, bool *visited) {
    BnChangedPlace place = {.bounds = BN_BOX_EMPTY};
    double largest = 0;
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(queue, first);
    visited[first] = true;
    for (unsigned next = 0; next < queue->len; next++) {
        int index = g_array_index(queue, int, next);
        const BnChangedPiece *piece = piece_at(set->pieces, index);
        BnRect rect = set->rects[index];
        BnRange heights = heights_of(piece), near = bn_range_grown(heights, step + BN_TOL_LIMIT);
        double area = bn_polygon_area(bn_changed_piece_shape(piece));
        BnVec2 centre = bn_polygon_centre(bn_changed_piece_shape(piece));
        if (area > largest) place.at = bn_with_z(centre, bn_field_at(piece->floor, centre));
        largest = bn_max(largest, area);
        place.area += area;
        place.bounds = bn_box_union(place.bounds, (BnBox){bn_with_z(rect.low, heights.low),
                                                          bn_with_z(rect.high, heights.high)});
        BN_INDEX_EACH (other, &set->index, bn_rect_grown(rect, BN_TOL_CORNER)) {
            BnRange theirs = heights_of(piece_at(set->pieces, other));
            if (visited[other] || theirs.low > near.high || theirs.high < near.low) continue;
            visited[other] = true;
            g_array_append_vals(queue, &(int){other}, 1);
        }
    }
    return place;
}

static int compare_areas(const void *a, const void *b) {
    double first = ((const BnChangedPlace *)a)->area, second = ((const BnChangedPlace *)b)->area;
    return (first < second) - (first > second);
}

static bool find_places(BnDiffSide *changes, double step, GError **error) {
    g_auto(PieceSet) set = {.pieces = g_array_ref(changes->pieces)};
    if (!index_set(&set, error)) return false;
    bool *visited = g_new0(bool, set.pieces->len);
    for (int i = 0; i < (int)set.pieces->len; i++) {
        if (visited[i]) continue;
        BnChangedPlace place = flood_place(&set, i, step, visited);
        g_array_append_val(changes->places, place);
    }
    g_free(visited);
    g_array_sort(changes->places, compare_areas);
    return true;
}

static bool subtract(const PieceSet *set, const PieceSet *other, double step, BnDiffSide *changes,
                     GError **error) {
    for (int i = 0; i < (int)set->pieces->len; i++) add_uncovered(set, i, other, changes);
    return find_places(changes, step, error);
}

bool bn_diff_ground(BnDiff *diff, const BnGround *before, const BnGround *after,
                    const BnProfile *profile, GError **error) {
    g_auto(PieceSet) earlier = {.pieces = usable_ground(before, profile)};
    g_auto(PieceSet) later = {.pieces = usable_ground(after, profile)};
    return index_set(&earlier, error) && index_set(&later, error) &&
           subtract(&later, &earlier, profile->step, &diff->gained, error) &&
           subtract(&earlier, &later, profile->step, &diff->lost, error);
}
