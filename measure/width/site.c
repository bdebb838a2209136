/* Computes a site's part of the medial axis. A worklist search starts in the cells that touch the
 * site. In each cell it adds the walls to the lower envelope (measure/width/envelope.h), and goes
 * on through each passage with just the interval of discs that still cross it. The finished
 * envelope is then split into necks and the segments between them. */
#include "measure/width/site.h"

#include "measure/floor/wall.h"

typedef BN_LIST(BnFooting) Footings;

typedef struct Grower {
    BnSurveyor *surveyor;
    BnEnvelope envelope;
    BN_LIST(int) queue;
} Grower;

/* Queues a cell for an interval of discs, unless those have been carried into it already. */
static void wait_for(Grower *grower, int cell, BnRange span) {
    bn_visit(grower->surveyor, cell);
    BnVisit *visit = &grower->surveyor->visits[cell];
    if (span.low >= visit->done.low && span.high <= visit->done.high) return;
    if (bn_range_is_empty(visit->waiting)) BN_PUSH(grower->surveyor->scratch, grower->queue, cell);
    visit->waiting = bn_range_hull(visit->waiting, span);
}

static void add_wall(Grower *grower, BnWall *wall, BnRange span) {
    const BnWallEnds *ends = bn_wall_ends(grower->surveyor, wall);
    if (ends->is_crack_mouth) return;
    /* Lengthened where it meets the next, so that no disc slips between them. */
    BnVec2 overlap = bn_scale2(bn_wall_direction(wall), BN_TOL_CORNER);
    BnSegment edge = {ends->first_juts ? wall->segment.a : bn_sub2(wall->segment.a, overlap),
                      ends->last_juts ? wall->segment.b : bn_add2(wall->segment.b, overlap)};
    bn_envelope_add_edge(&grower->envelope, edge, wall->inward, span);
    if (ends->first_juts) bn_envelope_add_corner(&grower->envelope, wall->segment.a, span);
    if (ends->last_juts) bn_envelope_add_corner(&grower->envelope, wall->segment.b, span);
}

/* Processes the discs that are new to a cell. A wall limits only the discs that reach its cell,
 * which keeps storeys apart. */
static void enter(Grower *grower, int cell) {
    BnVisit *visit = &grower->surveyor->visits[cell];
    BnRange span = bn_range_hull(visit->waiting, visit->done), done = visit->done;
    visit->done = span;
    visit->waiting = BN_RANGE_EMPTY;
    if (span.low == done.low)
        span.low = done.high;
    else if (span.high == done.high)
        span.high = done.low;

    const BnBorder *border = bn_enter(grower->surveyor, cell);
    for (int i = 0; i < border->n_walls; i++) add_wall(grower, &border->walls[i], span);
    for (int i = 0; i < border->n_highest; i++) {
        const BnWay *way = &border->ways[i];
        const BnVisit *beyond = &grower->surveyor->visits[way->to];
        if (beyond->search == grower->surveyor->search) {
            BnRange covered = bn_range_hull(beyond->done, beyond->waiting);
            if (covered.low <= span.low && covered.high >= span.high) continue;
        }
        BnRange crossing = bn_envelope_crossing(&grower->envelope, way->segment, way->inward, span);
        if (!bn_range_is_empty(crossing)) wait_for(grower, way->to, crossing);
    }
}

/* Stores the envelope's arcs in the site, split where they become necks. */
static void keep_stretches(BnSurveyor *surveyor, const BnEnvelope *envelope, BnSite *site) {
    BN_LIST(BnStretch) stretches = {0};
    BN_RESERVE(surveyor->scratch, stretches, 3 * envelope->arcs.count);
    for (int i = 0; i < envelope->arcs.count; i++) {
        BnArc arc = envelope->arcs.at[i];
        BnRange neck = bn_arc_opposed(&site->rest, &arc);
        if (bn_range_is_empty(neck)) {
            BN_PUSH(surveyor->scratch, stretches, (BnStretch){.arc = arc});
            continue;
        }
        site->necks = bn_rect_with_radii(site->necks, bn_arc_disc(&site->rest, &arc, neck.low));
        site->necks = bn_rect_with_radii(site->necks, bn_arc_disc(&site->rest, &arc, neck.high));
        const BnRange parts[] = {{arc.span.low, neck.low}, neck, {neck.high, arc.span.high}};
        for (int k = 0; k < 3; k++) {
            arc.span = parts[k];
            if (!bn_range_is_empty(arc.span))
                BN_PUSH(surveyor->scratch, stretches, (BnStretch){.arc = arc, .is_neck = k == 1});
        }
    }
    site->stretches = BN_COPY(surveyor->arena, stretches.at, stretches.count);
    site->n_stretches = stretches.count;
}

static BnSite *grow_discs(BnSurveyor *surveyor, BnRest rest, const Footings *footings) {
    Grower grower = {.surveyor = surveyor,
                     .envelope = bn_envelope_start(rest, surveyor->floor->rules.max_width / 2,
                                                   surveyor->scratch)};
    BN_RESERVE(surveyor->scratch, grower.queue, 64);
    BnRect outer = surveyor->reach;
    surveyor->reach = BN_RECT_EMPTY;
    surveyor->search++;
    for (int i = 0; i < footings->count; i++)
        wait_for(&grower, footings->at[i].cell, footings->at[i].span);
    for (int i = 0; i < grower.queue.count; i++) enter(&grower, grower.queue.at[i]);
    bn_envelope_tidy(&grower.envelope);

    BnSite *site = BN_NEW(surveyor->arena, BnSite, 1);
    *site = (BnSite){.rest = rest,
                     .footings = BN_COPY(surveyor->arena, footings->at, footings->count),
                     .n_footings = footings->count,
                     .necks = BN_RECT_EMPTY,
                     .reach = surveyor->reach};
    surveyor->reach = outer;
    keep_stretches(surveyor, &grower.envelope, site);
    return site;
}

/* Whether two walls are consecutive and collinear. Runs end with their block, so that an edit far
 * along a wall changes nothing here. */
static bool in_one_run(BnSurveyor *surveyor, BnWall *first, BnWall *second) {
    if (!first || !second) return false;
    return bn_floor_block(surveyor->floor, first->cell) ==
               bn_floor_block(surveyor->floor, second->cell) &&
           bn_within2(first->inward, second->inward, BN_TOL_PARALLEL) &&
           fabs(bn_dot2(first->inward, bn_sub2(second->segment.b, first->segment.a))) <=
               BN_TOL_FLUSH &&
           bn_dot2(bn_wall_direction(first), bn_sub2(second->segment.a, first->segment.a)) > 0 &&
           bn_wall_ends(surveyor, first)->after == second &&
           bn_wall_ends(surveyor, second)->before == first;
}

static BnSite *grow_on_run(BnSurveyor *surveyor, BnWall *first) {
    BnRest rest = {.origin = first->segment.a, .axis = bn_wall_direction(first)};
    Footings footings = {0};
    for (BnWall *wall = first, *next; wall; wall = next) {
        double end = bn_dot2(rest.axis, bn_sub2(wall->segment.b, rest.origin));
        if (end > rest.span.high) {
            BN_PUSH(surveyor->scratch, footings,
                    (BnFooting){wall->cell, true, {rest.span.high, end}});
            rest.span.high = end;
        }
        next = bn_wall_ends(surveyor, wall)->after;
        if (!in_one_run(surveyor, wall, next)) next = NULL;
    }
    return grow_discs(surveyor, rest, &footings);
}

/* A corner's discs lie between the normals of its two walls. At a loose end they span half a
 * turn. */
static BnSite *grow_on_corner(BnSurveyor *surveyor, BnWall *wall, bool last_end) {
    BnAround around;
    bn_wall_go_round(surveyor, wall, last_end, &around);
    BnVec2 onward = bn_scale2(bn_wall_direction(wall), last_end ? 1 : -1);
    BnVec2 other = around.wall ? around.wall->inward : bn_scale2(wall->inward, -1);
    /* The cosine and sine of half the angle between the normals. */
    double cosine = bn_length2(bn_add2(wall->inward, other)) / 2;
    double sine = bn_distance2(wall->inward, other) / 2;
    BnRest rest = {.origin = last_end ? wall->segment.b : wall->segment.a,
                   .axis = bn_along2(bn_scale2(wall->inward, cosine), onward, sine),
                   .span = {-sine / (1 + cosine), sine / (1 + cosine)},
                   .is_corner = true};
    Footings footings = {0};
    for (int i = 0; i < around.n_cells; i++)
        BN_PUSH(surveyor->scratch, footings,
                (BnFooting){around.cells[i], around.sees_wall[i], rest.span});
    return grow_discs(surveyor, rest, &footings);
}

static BnWall *first_of_run(BnSurveyor *surveyor, BnWall *wall) {
    while (in_one_run(surveyor, bn_wall_ends(surveyor, wall)->before, wall))
        wall = bn_wall_ends(surveyor, wall)->before;
    return wall;
}

/* Of the walls that share a site, the one that computes it: the first of a run, or the one that
 * ends at a corner. Updates `kind` to match. */
static BnWall *owner_of(BnSurveyor *surveyor, BnWall *wall, BnSiteKind *kind) {
    if (*kind == BN_SITE_RUN) return first_of_run(surveyor, wall);
    BnWall *before = bn_wall_ends(surveyor, wall)->before;
    if (*kind == BN_SITE_LAST_END || !before || bn_wall_ends(surveyor, before)->after != wall)
        return wall;
    *kind = BN_SITE_LAST_END;
    return before;
}

static BnSite *grow(BnSurveyor *surveyor, BnWall *wall, BnSiteKind kind) {
    BnArenaMark mark = bn_arena_mark(surveyor->scratch);
    BnNotesMark notes = bn_begin_trace(surveyor);
    /* Whether this wall owns the site depends on the wall before it. */
    const BnWall *before = bn_wall_ends(surveyor, wall)->before;
    if (before) bn_note_cell(surveyor, before->cell);
    BnSite *site = kind == BN_SITE_RUN ? grow_on_run(surveyor, wall)
                                       : grow_on_corner(surveyor, wall, kind == BN_SITE_LAST_END);
    site->trace = bn_end_trace(surveyor, notes);
    bn_arena_rewind(surveyor->scratch, mark);
    return site;
}

BnSite *bn_site(BnSurveyor *surveyor, BnWall *wall, BnSiteKind kind) {
    BnSite *site = bn_recall(surveyor, &wall->sites[kind]);
    if (site) return site;
    const BnWallEnds *ends = bn_wall_ends(surveyor, wall);
    if (kind != BN_SITE_RUN && !(kind == BN_SITE_LAST_END ? ends->last_juts : ends->first_juts))
        return NULL;
    BnSiteKind owners_kind = kind;
    BnWall *owner = owner_of(surveyor, wall, &owners_kind);
    site = owner == wall && owners_kind == kind ? grow(surveyor, wall, kind)
                                                : bn_site(surveyor, owner, owners_kind);
    return bn_remember(surveyor, &wall->sites[kind], site);
}

BnStretch *bn_site_stretch(const BnSite *site, BnVec2 point, double *t) {
    *t = bn_rest_parameter(&site->rest, point);
    int i = 0;
    while (i + 1 < site->n_stretches && site->stretches[i].arc.span.high < *t) i++;
    return &site->stretches[i];
}
