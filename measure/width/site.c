/* Computes a site's part of the medial axis. A worklist search starts in the cells that touch the
 * site. In each cell it adds the walls to the lower envelope (measure/width/envelope.h), and goes
 * on through each passage with just the interval of discs that still cross it. The finished
 * envelope is then split into necks and the segments between them. */
#include "measure/width/site.h"

#include "measure/floor/wall.h"

typedef BN_LIST(BnSiteCell) SiteCells;

typedef struct SiteSearch {
    BnWidthContext *context;
    BnEnvelope envelope;
    BN_LIST(int) queue;
    BN_LIST(const BnPassage *) ahead;
} SiteSearch;

/* Queues a cell for an interval of discs, unless those have been carried into it already. */
static void enqueue(SiteSearch *search, int cell, BnRange span) {
    bn_visit_cell(search->context, cell);
    BnVisit *visit = &search->context->visits[cell];
    if (span.low >= visit->done.low && span.high <= visit->done.high) return;
    if (bn_range_is_empty(visit->waiting)) BN_PUSH(search->context->scratch, search->queue, cell);
    visit->waiting = bn_range_hull(visit->waiting, span);
}

static void add_wall(SiteSearch *search, BnWall *wall, BnRange span) {
    const BnWallEnds *ends = bn_wall_ends(search->context, wall);
    if (!ends->is_crack_mouth) bn_envelope_add_wall(&search->envelope, wall, ends, span);
}

/* Lists in `ahead` the passages that lead away from the site, to cells that do not have these discs
 * yet. Each is pushed and taken back, to avoid a branch that would often be mispredicted. */
static int list_passages_ahead(SiteSearch *search, const BnBorder *border, BnRange span) {
    const BnWidthContext *context = search->context;
    const BnSiteFrame *frame = &search->envelope.frame;
    BnVec2 along = bn_scale2(frame->axis, !frame->is_corner);
    BnVec2 first = bn_along2(frame->origin, along, span.low),
           last = bn_along2(frame->origin, along, span.high);
    double least = frame->is_corner ? BN_TOL_SHARED / 2 : -3 * BN_TOL_SHARED;
    search->ahead.count = 0;
    for (int i = 0; i < border->n_highest; i++) {
        const BnPassage *passage = &border->passages[i];
        const BnVisit *beyond = &context->visits[passage->to];
        BnRange covered = bn_range_hull(beyond->done, beyond->waiting);
        bool has_them = (beyond->search == context->search) & (covered.low <= span.low) &
                        (covered.high >= span.high);
        double height = bn_max(bn_dot2(passage->inward, first), bn_dot2(passage->inward, last)) -
                        bn_dot2(passage->inward, passage->segment.a);
        BN_PUSH(context->scratch, search->ahead, passage);
        search->ahead.count -= has_them | (height < least);
    }
    return search->ahead.count;
}

/* Processes the discs that are new to a cell. A wall limits only the discs that reach its cell,
 * which keeps storeys apart. */
static void process_cell(SiteSearch *search, int cell) {
    BnVisit *visit = &search->context->visits[cell];
    BnRange span = bn_range_hull(visit->waiting, visit->done), done = visit->done;
    visit->done = span;
    visit->waiting = BN_RANGE_EMPTY;
    if (span.low == done.low)
        span.low = done.high;
    else if (span.high == done.high)
        span.high = done.low;

    const BnBorder *border = bn_enter_cell(search->context, cell);
    for (int i = 0; i < border->n_walls; i++) add_wall(search, &border->walls[i], span);
    int n_ahead = list_passages_ahead(search, border, span);
    for (int i = 0; i < n_ahead; i++) {
        const BnPassage *passage = search->ahead.at[i];
        BnRange crossing =
            bn_envelope_crossing(&search->envelope, passage->segment, passage->inward, span);
        if (!bn_range_is_empty(crossing)) enqueue(search, passage->to, crossing);
    }
}

/* Stores the envelope's arcs in the site, split where they become necks. */
static void keep_segments(BnWidthContext *context, const BnEnvelope *envelope, BnSite *site) {
    BN_LIST(BnAxisSegment) segments = {0};
    BN_RESERVE(context->scratch, segments, 3 * envelope->arcs.count);
    for (int i = 0; i < envelope->arcs.count; i++) {
        BnArc arc = envelope->arcs.at[i];
        BnRange neck = bn_arc_opposed(&site->frame, &arc);
        if (bn_range_is_empty(neck)) {
            BN_PUSH(context->scratch, segments, (BnAxisSegment){.arc = arc});
            continue;
        }
        site->necks = bn_rect_with_radii(site->necks, bn_arc_disc(&site->frame, &arc, neck.low));
        site->necks = bn_rect_with_radii(site->necks, bn_arc_disc(&site->frame, &arc, neck.high));
        const BnRange parts[] = {{arc.span.low, neck.low}, neck, {neck.high, arc.span.high}};
        for (int k = 0; k < 3; k++) {
            arc.span = parts[k];
            if (!bn_range_is_empty(arc.span))
                BN_PUSH(context->scratch, segments, (BnAxisSegment){.arc = arc, .is_neck = k == 1});
        }
    }
    site->segments = BN_COPY(context->arena, segments.at, segments.count);
    site->n_segments = segments.count;
}

static BnSite *grow_discs(BnWidthContext *context, BnSiteFrame frame,
                          const SiteCells *cells_at_site) {
    SiteSearch search = {.context = context,
                         .envelope = bn_envelope_start(frame, context->floor->rules.max_width / 2,
                                                       context->scratch)};
    BN_RESERVE(context->scratch, search.queue, 64);
    BN_RESERVE(context->scratch, search.ahead, 16);
    BnRect outer = context->dependency_rect;
    context->dependency_rect = BN_RECT_EMPTY;
    context->search++;
    for (int i = 0; i < cells_at_site->count; i++)
        enqueue(&search, cells_at_site->at[i].cell, cells_at_site->at[i].span);
    for (int i = 0; i < search.queue.count; i++) process_cell(&search, search.queue.at[i]);
    bn_envelope_merge_arcs(&search.envelope);

    BnSite *site = BN_NEW(context->arena, BnSite, 1);
    *site =
        (BnSite){.frame = frame,
                 .cells_at_site = BN_COPY(context->arena, cells_at_site->at, cells_at_site->count),
                 .n_cells_at_site = cells_at_site->count,
                 .necks = BN_RECT_EMPTY,
                 .dependency_rect = context->dependency_rect};
    context->dependency_rect = outer;
    keep_segments(context, &search.envelope, site);
    return site;
}

/* Whether two walls are consecutive and collinear. Runs end with their block, so that an edit far
 * along a wall changes nothing here. */
static bool in_one_run(BnWidthContext *context, BnWall *first, BnWall *second) {
    if (!first || !second) return false;
    return bn_floor_block(context->floor, first->cell) ==
               bn_floor_block(context->floor, second->cell) &&
           bn_within2(first->inward, second->inward, BN_TOL_PARALLEL) &&
           fabs(bn_dot2(first->inward, bn_sub2(second->segment.b, first->segment.a))) <=
               BN_TOL_FLUSH &&
           bn_dot2(bn_wall_direction(first), bn_sub2(second->segment.a, first->segment.a)) > 0 &&
           bn_wall_ends(context, first)->after == second &&
           bn_wall_ends(context, second)->before == first;
}

static BnSite *grow_on_run(BnWidthContext *context, BnWall *first) {
    BnSiteFrame frame = {.origin = first->segment.a, .axis = bn_wall_direction(first)};
    SiteCells cells_at_site = {0};
    for (BnWall *wall = first, *next; wall; wall = next) {
        double end = bn_dot2(frame.axis, bn_sub2(wall->segment.b, frame.origin));
        if (end > frame.span.high) {
            BN_PUSH(context->scratch, cells_at_site,
                    (BnSiteCell){wall->cell, true, {frame.span.high, end}});
            frame.span.high = end;
        }
        next = bn_wall_ends(context, wall)->after;
        if (!in_one_run(context, wall, next)) next = NULL;
    }
    return grow_discs(context, frame, &cells_at_site);
}

/* A corner's discs lie between the normals of its two walls. At a loose end they span half a
 * turn. */
static BnSite *grow_on_corner(BnWidthContext *context, BnWall *wall, bool last_end) {
    BnCornerFan fan;
    bn_find_corner_fan(context, wall, last_end, &fan);
    BnVec2 onward = bn_scale2(bn_wall_direction(wall), last_end ? 1 : -1);
    BnVec2 other = fan.wall ? fan.wall->inward : bn_scale2(wall->inward, -1);
    /* The cosine and sine of half the angle between the normals. */
    double cosine = bn_length2(bn_add2(wall->inward, other)) / 2;
    double sine = bn_distance2(wall->inward, other) / 2;
    BnSiteFrame frame = {.origin = last_end ? wall->segment.b : wall->segment.a,
                         .axis = bn_along2(bn_scale2(wall->inward, cosine), onward, sine),
                         .span = {-sine / (1 + cosine), sine / (1 + cosine)},
                         .is_corner = true};
    SiteCells cells_at_site = {0};
    for (int i = 0; i < fan.n_cells; i++)
        BN_PUSH(context->scratch, cells_at_site,
                (BnSiteCell){fan.cells[i], fan.sees_wall[i], frame.span});
    return grow_discs(context, frame, &cells_at_site);
}

static BnWall *first_of_run(BnWidthContext *context, BnWall *wall) {
    while (in_one_run(context, bn_wall_ends(context, wall)->before, wall))
        wall = bn_wall_ends(context, wall)->before;
    return wall;
}

/* Of the walls that share a site, the one that computes it: the first of a run, or the one that
 * ends at a corner. Updates `kind` to match. */
static BnWall *owner_of(BnWidthContext *context, BnWall *wall, BnSiteKind *kind) {
    if (*kind == BN_SITE_RUN) return first_of_run(context, wall);
    BnWall *before = bn_wall_ends(context, wall)->before;
    if (*kind == BN_SITE_LAST_END || !before || bn_wall_ends(context, before)->after != wall)
        return wall;
    *kind = BN_SITE_LAST_END;
    return before;
}

static BnSite *grow(BnWidthContext *context, BnWall *wall, BnSiteKind kind) {
    BnArenaMark mark = bn_arena_mark(context->scratch);
    BnRecorderMark recording = bn_begin_dependencies(context);
    /* Whether this wall owns the site depends on the wall before it. */
    const BnWall *before = bn_wall_ends(context, wall)->before;
    if (before) bn_depend_on_cell(context, before->cell);
    BnSite *site = kind == BN_SITE_RUN ? grow_on_run(context, wall)
                                       : grow_on_corner(context, wall, kind == BN_SITE_LAST_END);
    site->dependencies = bn_end_dependencies(context, recording);
    bn_arena_rewind(context->scratch, mark);
    return site;
}

BnSite *bn_site(BnWidthContext *context, BnWall *wall, BnSiteKind kind) {
    BnSite *site = bn_memo_lookup(context, &wall->sites[kind]);
    if (site) return site;
    const BnWallEnds *ends = bn_wall_ends(context, wall);
    if (kind != BN_SITE_RUN &&
        !(kind == BN_SITE_LAST_END ? ends->last_is_reflex : ends->first_is_reflex))
        return NULL;
    BnSiteKind owners_kind = kind;
    BnWall *owner = owner_of(context, wall, &owners_kind);
    site = owner == wall && owners_kind == kind ? grow(context, wall, kind)
                                                : bn_site(context, owner, owners_kind);
    return bn_memo_store(context, &wall->sites[kind], site);
}

BnAxisSegment *bn_site_axis_segment(const BnSite *site, BnVec2 point, double *t) {
    *t = bn_site_parameter(&site->frame, point);
    int i = 0;
    while (i + 1 < site->n_segments && site->segments[i].arc.span.high < *t) i++;
    return &site->segments[i];
}
