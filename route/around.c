#include "route/around.h"

#include "geom/places.h"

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

/* True if a cell that was known must be left again. */
static bool arrive(BnNearbyCells *cells, BnPlaces *places, int cell, const BnOctagon *centres,
                   BnArena *scratch) {
    int place = bn_places_enter(places, cell, scratch);
    if (place == cells->count) {
        BN_PUSH(scratch, *cells, (BnNearby){cell, *centres, true});
        return false;
    }
    BnNearby *known = &cells->at[place];
    bool grows = false;
    for (int i = 0; i < 4; i++) {
        BnRange *own = &known->centres.extents[i], added = centres->extents[i];
        grows |= added.low < own->low - SLACK / 8 || added.high > own->high + SLACK / 8;
        *own = bn_range_hull(*own, added);
    }
    known->waiting |= grows;
    return grows;
}

BnNearbyCells bn_cells_around(const BnBody *body, double share, int cell, BnPolygon shape,
                              const BnStand *stands, BnArena *scratch) {
    BnNearbyCells cells = {0};
    BnPlaces places = {0};
    BnOctagon whole = octagon_around(shape);
    bn_places_enter(&places, cell, scratch);
    BN_PUSH(scratch, cells, (BnNearby){cell, whole, true});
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
                    again |= arrive(&cells, &places, pass->to, &centres, scratch);
            }
        }
    }
    return cells;
}

/* Finds the barriers that start, or that end, near a point. */
typedef struct Ends {
    const BnSeenBarrier *barriers;
    bool last;
    int *heads, *next; /* chains of indices, plus 1 */
    uint32_t mask;
} Ends;

enum { MOST_MEETING = 16 };

typedef struct Meeting {
    const BnBarrier *at[MOST_MEETING];
    int count;
} Meeting;

/* Points within BN_TOL_CORNER of each other are within twice that along this slanting axis. */
static int64_t rank_of(BnVec2 point, double offset) {
    return (int64_t)(point.x + 0.618 * point.y + offset + 4 * BN_MAX_COORDINATE);
}

static BnVec2 end_of(const BnBarrier *barrier, bool last) {
    return last ? barrier->segment.b : barrier->segment.a;
}

static Ends ends_of(const BnSeenBarriers *barriers, bool last, BnArena *scratch) {
    uint32_t size = 8;
    while (size < 2 * (uint32_t)barriers->count) size *= 2;
    Ends ends = {barriers->at, last, BN_NEW0(scratch, int, size),
                 BN_NEW(scratch, int, barriers->count), size - 1};
    for (int i = barriers->count - 1; i >= 0; i--) {
        int *head = &ends.heads[rank_of(end_of(barriers->at[i].barrier, last), 0) & ends.mask];
        ends.next[i] = *head;
        *head = i + 1;
    }
    return ends;
}

/* The others whose end of this kind is at its end of the other kind. */
static void find_meeting(const Ends *ends, const BnBarrier *own, Meeting *meeting) {
    BnVec2 point = end_of(own, !ends->last);
    meeting->count = 0;
    for (int64_t rank = rank_of(point, -2 * BN_TOL_CORNER);
         rank <= rank_of(point, 2 * BN_TOL_CORNER); rank++) {
        for (int i = ends->heads[rank & ends->mask]; i && meeting->count < MOST_MEETING;
             i = ends->next[i - 1]) {
            const BnBarrier *other = ends->barriers[i - 1].barrier;
            if (other != own && bn_within2(end_of(other, ends->last), point, BN_TOL_CORNER))
                meeting->at[meeting->count++] = other;
        }
    }
}

static bool bends_inward(const BnBarrier *first, const BnBarrier *second) {
    bool doubles_back = bn_dot2(first->inward, second->inward) < 0;
    return bn_cross2(first->inward, second->inward) >=
           (doubles_back ? BN_TOL_STRAIGHT : -BN_TOL_STRAIGHT);
}

/* Takes the ledges that follow one end from `spare`; false if there are too many, or a wall. */
static bool only_short_ledges(const Ends *ends, const BnBarrier *own, double *spare) {
    Meeting meeting;
    find_meeting(ends, own, &meeting);
    for (int i = 0; i < meeting.count; i++) {
        const BnBarrier *other = meeting.at[i];
        *spare -= bn_segment_length(other->segment);
        if (!other->ledge || *spare < 0 || !only_short_ledges(ends, other, spare)) return false;
    }
    return true;
}

/* `ends` are made on first use, as few barriers are so short. */
static bool is_crack_mouth(const BnSeenBarriers *all, Ends ends[2], const BnBarrier *own,
                           double max_gap, BnArena *scratch) {
    if (!own->ledge) return false;
    double spare = MOUTH_STRETCH * max_gap + BN_TOL_CORNER - bn_segment_length(own->segment);
    if (spare < 0) return false;
    for (int last = 0; last < 2; last++) {
        if (!ends[last].heads) ends[last] = ends_of(all, last, scratch);
        if (!only_short_ledges(&ends[last], own, &spare)) return false;
    }
    return true;
}

/* At a corner that juts, the barrier that ends there takes care of it. */
static bool juts(const Ends *others, const BnBarrier *own) {
    Meeting meeting;
    find_meeting(others, own, &meeting);
    for (int i = 0; i < meeting.count; i++)
        if (meeting.at[i]->margin >= own->margin &&
            (others->last || bends_inward(own, meeting.at[i])))
            return false;
    return true;
}

static bool is_repeated(const Ends *firsts, int index) {
    const BnBarrier *own = firsts->barriers[index].barrier;
    for (int i = firsts->heads[rank_of(own->segment.a, 0) & firsts->mask]; i <= index;
         i = firsts->next[i - 1]) {
        const BnBarrier *earlier = firsts->barriers[i - 1].barrier;
        if (earlier->margin == own->margin &&
            bn_within2(earlier->segment.a, own->segment.a, BN_TOL_ON) &&
            bn_within2(earlier->segment.b, own->segment.b, BN_TOL_ON))
            return true;
    }
    return false;
}

BnSeenBarriers bn_barriers_distinct(const BnSeenBarriers *seen, BnArena *scratch) {
    Ends firsts = ends_of(seen, false, scratch);
    BnSeenBarriers distinct = {0};
    for (int i = 0; i < seen->count; i++)
        if (!is_repeated(&firsts, i)) BN_PUSH(scratch, distinct, seen->at[i]);
    return distinct;
}

BnSeenBarriers bn_barriers_around(const BnBody *body, double share, const BnNearbyCells *cells,
                                  const BnStand *stands, double max_gap, BnArena *scratch) {
    BnSeenBarriers all = {0}, seen = {0};
    for (const BnNearby *near = cells->at; near < cells->at + cells->count; near++) {
        const BnBarriers *barriers = &stands[near->cell].barriers;
        for (int i = 0; i < barriers->count; i++)
            BN_PUSH(scratch, all, (BnSeenBarrier){.barrier = &barriers->at[i], .from = near});
    }
    Ends of_all[2] = {0};
    for (const BnSeenBarrier *own = all.at; own < all.at + all.count; own++)
        if (bn_octagon_near(&own->from->centres, body, share, own->barrier->segment) &&
            !is_crack_mouth(&all, of_all, own->barrier, max_gap, scratch))
            BN_PUSH(scratch, seen, *own);
    Ends firsts = ends_of(&seen, false, scratch), lasts = ends_of(&seen, true, scratch);
    for (BnSeenBarrier *own = seen.at; own < seen.at + seen.count; own++) {
        own->first_juts = juts(&lasts, own->barrier);
        own->last_juts = juts(&firsts, own->barrier);
    }
    return seen;
}
