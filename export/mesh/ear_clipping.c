/* Ear clipping for convex outlines whose corners may be collinear. An ear may have more than three
 * corners. Every candidate is scored, so that no part is left without area. */
#include "export/mesh/mesh.h"

/* u. A part that is thinner than this on average counts as having no area. */
#define MIN_THICKNESS 0.002

typedef struct Score {
    bool has_area;
    int n_avoided, count;
    double tie_break;
} Score;

static bool is_better(Score a, Score b) {
    if (a.has_area != b.has_area) return a.has_area;
    if (a.has_area && a.n_avoided != b.n_avoided) return a.n_avoided < b.n_avoided;
    if (a.has_area && a.count != b.count) return a.count > b.count;
    return a.tie_break > b.tie_break;
}

BnEar bn_best_ear(BnPolygon outline, int max_corners, const bool *avoided) {
    double whole = bn_polygon_area(outline);
    BnEar best = {0, 3};
    Score best_score = {.tie_break = -INFINITY};
    for (int first = 0; first < outline.count; first++) {
        BnVec2 start = outline.points[first];
        double area = 0;
        for (int count = 3; count <= max_corners; count++) {
            int last = (first + count - 1) % outline.count;
            BnVec2 cut = bn_sub2(outline.points[last], start);
            BnVec2 before = outline.points[(first + count - 2) % outline.count];
            area += bn_cross2(bn_sub2(before, start), cut) / 2;
            double length = bn_length2(cut);
            double thickness = bn_min(area, whole - area) / bn_max(length, BN_EXPORT_SNAP);
            bool has_area = thickness > MIN_THICKNESS;
            Score score = {has_area, avoided ? avoided[first] + avoided[last] : 0, count,
                           has_area ? -length : thickness};
            if (!is_better(score, best_score)) continue;
            best_score = score;
            best = (BnEar){first, count};
        }
    }
    return best;
}

void bn_triangulate(BnPolygon outline, const bool *avoided, int (*triangles)[3]) {
    int left[BN_MAX_TRIANGULATED_CORNERS] = {0};
    for (int i = 0; i < outline.count; i++) left[i] = i;
    for (int count = outline.count; count >= 3; count--, triangles++) {
        BnVec2 points[BN_MAX_TRIANGULATED_CORNERS];
        bool marks[BN_MAX_TRIANGULATED_CORNERS];
        for (int i = 0; i < count; i++) {
            points[i] = outline.points[left[i]];
            marks[i] = avoided && avoided[left[i]];
        }
        int first = count > 3 ? bn_best_ear((BnPolygon){points, count}, 3, marks).first : 0;
        for (int i = 0; i < 3; i++) (*triangles)[i] = left[(first + i) % count];
        int tip = (first + 1) % count;
        memmove(left + tip, left + tip + 1, (size_t)(count - tip - 1) * sizeof *left);
    }
}
