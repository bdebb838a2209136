#include "route/around.h"

/* u. Regions are this much too large, so that few cells are entered twice. */
#define SLACK 0.25

/* A crack that ends at a slant has a mouth this many times its width. */
#define MOUTH_STRETCH 1.5

static const BnVec2 AXES[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

static double margin_along(const BnBody *body, double share, int axis) {
    return share * body->radius * (axis < 2 ? 1 : body->box ? 2 : sqrt(2)) + SLACK;
}

static BnOctagon octagon_around(BnPolygon shape) {
    BnOctagon octagon;
    for (int i = 0; i < 4; i++)
        octagon.extents[i] = bn_range_grown(bn_polygon_range(shape, (BnField){AXES[i], 0}), SLACK);
    return octagon;
}

static inline bool narrow_to(BnOctagon *octagon, const BnBody *body, double share,
                             BnSegment segment) {
    bool any = true;
    for (int i = 0; i < 4 && any; i++) {
        BnRange own = bn_range_between(bn_dot2(AXES[i], segment.a), bn_dot2(AXES[i], segment.b));
        octagon->extents[i] =
            bn_range_common(octagon->extents[i], bn_range_grown(own, margin_along(body, share, i)));
        any = !bn_range_is_empty(octagon->extents[i]);
    }
    return any;
}

bool bn_octagon_near(const BnOctagon *octagon, const BnBody *body, double share,
                     BnSegment segment) {
    BnOctagon copy = *octagon;
    return narrow_to(&copy, body, share, segment);
}

void bn_octagon_lines(const BnOctagon *octagon, BnLine lines[BN_OCTAGON_LINES]) {
    for (int i = 0; i < 4; i++) {
        double scale = i < 2 ? 1 : sqrt(0.5);
        *lines++ = (BnLine){bn_scale2(AXES[i], scale), octagon->extents[i].high * scale};
        *lines++ = (BnLine){bn_scale2(AXES[i], -scale), -octagon->extents[i].low * scale};
    }
}

/* A body reaches straight out from its centre, so it never turns back over or under itself. */
static bool leads_away(BnPolygon shape, BnSegment pass) {
    BnVec2 along = bn_sub2(pass.b, pass.a);
    double least = BN_TOL_ON * (fabs(along.x) + fabs(along.y));
    for (int i = 0; i < shape.count; i++)
        if (bn_cross2(along, bn_sub2(shape.points[i], pass.a)) > least) return true;
    return false;
}

static bool arrive(BnNearbyCells *cells, int cell, const BnOctagon *centres, BnArena *scratch) {
    for (BnNearby *known = cells->at; known < cells->at + cells->count; known++) {
        if (known->cell != cell) continue;
        bool grows = false;
        for (int i = 0; i < 4; i++) {
            BnRange *own = &known->centres.extents[i], added = centres->extents[i];
            grows |= added.low < own->low - SLACK / 8 || added.high > own->high + SLACK / 8;
            *own = bn_range_hull(*own, added);
        }
        known->waiting |= grows;
        return grows;
    }
    BN_PUSH(scratch, *cells, (BnNearby){cell, *centres, true});
    return false;
}

BnNearbyCells bn_cells_around(const BnBody *body, double share, int cell, BnPolygon shape,
                              const BnStand *stands, BnArena *scratch) {
    BnNearbyCells cells = {0};
    BN_PUSH(scratch, cells, (BnNearby){cell, octagon_around(shape), true});
    for (bool again = true; again;) {
        again = false;
        for (int i = 0; i < cells.count; i++) {
            if (!cells.at[i].waiting) continue;
            cells.at[i].waiting = false;
            const BnPasses *passes = &stands[cells.at[i].cell].passes;
            for (const BnPass *pass = passes->at; pass < passes->at + passes->count; pass++) {
                BnOctagon centres = cells.at[i].centres;
                if (pass->to != cell && !pass->minor &&
                    narrow_to(&centres, body, share, pass->near) && leads_away(shape, pass->near))
                    again |= arrive(&cells, pass->to, &centres, scratch);
            }
        }
    }
    return cells;
}

static bool meets(const BnBarrier *first, const BnBarrier *second) {
    return first != second && bn_within2(first->segment.b, second->segment.a, BN_TOL_CORNER);
}

static bool bends_inward(const BnBarrier *first, const BnBarrier *second) {
    bool doubles_back = bn_dot2(first->inward, second->inward) < 0;
    return bn_cross2(first->inward, second->inward) >=
           (doubles_back ? BN_TOL_STRAIGHT : -BN_TOL_STRAIGHT);
}

/* Takes the ledges that follow one end from `spare`; false if there are too many, or a wall. */
static bool only_short_ledges(const BnSeenBarriers *seen, const BnBarrier *own, bool onward,
                              double *spare) {
    for (int i = 0; i < seen->count; i++) {
        const BnBarrier *other = seen->at[i].barrier;
        if (!(onward ? meets(own, other) : meets(other, own))) continue;
        *spare -= bn_segment_length(other->segment);
        if (!other->ledge || *spare < 0 || !only_short_ledges(seen, other, onward, spare))
            return false;
    }
    return true;
}

static bool is_crack_mouth(const BnSeenBarriers *seen, const BnBarrier *own, double max_gap) {
    if (!own->ledge) return false;
    double spare = MOUTH_STRETCH * max_gap + BN_TOL_CORNER - bn_segment_length(own->segment);
    return spare >= 0 && only_short_ledges(seen, own, true, &spare) &&
           only_short_ledges(seen, own, false, &spare);
}

/* At a corner that juts, the barrier that ends there takes care of it. */
static void find_ends(const BnSeenBarriers *seen, BnSeenBarrier *own) {
    own->first_juts = own->last_juts = true;
    for (int i = 0; i < seen->count; i++) {
        const BnBarrier *other = seen->at[i].barrier;
        if (other->margin < own->barrier->margin) continue;
        if (meets(other, own->barrier)) own->first_juts = false;
        if (meets(own->barrier, other) && bends_inward(own->barrier, other)) own->last_juts = false;
    }
}

BnSeenBarriers bn_barriers_around(const BnBody *body, double share, const BnNearbyCells *cells,
                                  const BnStand *stands, double max_gap, BnArena *scratch) {
    BnSeenBarriers all = {0}, seen = {0};
    for (const BnNearby *near = cells->at; near < cells->at + cells->count; near++) {
        const BnBarriers *barriers = &stands[near->cell].barriers;
        for (int i = 0; i < barriers->count; i++)
            BN_PUSH(scratch, all, (BnSeenBarrier){.barrier = &barriers->at[i], .from = near});
    }
    for (const BnSeenBarrier *own = all.at; own < all.at + all.count; own++)
        if (bn_octagon_near(&own->from->centres, body, share, own->barrier->segment) &&
            !is_crack_mouth(&all, own->barrier, max_gap))
            BN_PUSH(scratch, seen, *own);
    for (int i = 0; i < seen.count; i++) find_ends(&seen, &seen.at[i]);
    return seen;
}
