/* Turns each neck of the medial axis into one or two convex regions with a width formula, and finds
 * the cells under them by breadth-first search from the site. */
#include "measure/width/neck.h"

#include "base/work.h"

static void add_line(BnNeck *neck, BnVec2 a, BnVec2 b) {
    if (!bn_within2(a, b, BN_TOL_ON)) neck->lines[neck->n_lines++] = bn_line_left_of(a, b);
}

/* A width that changes linearly from `first` at one point to `last` at another. */
static BnWidth tapering(BnVec2 from, double first, BnVec2 to, double last) {
    BnVec2 along = bn_sub2(to, from);
    BnVec2 gradient = bn_scale2(along, (last - first) / bn_dot2(along, along));
    return (BnWidth){.kind = BN_WIDTH_LINEAR,
                     .linear = {gradient, first - bn_dot2(gradient, from)}};
}

/* The formula for a neck that has a corner on at least one side. */
static BnWidth gap_width(const BnSiteFrame *frame, BnLimit limit) {
    BnVec2 point = bn_limit_point(limit);
    if (frame->is_corner && bn_limit_is_corner(limit))
        return (BnWidth){.kind = BN_WIDTH_TWO_CORNERS, .gap = {frame->origin, point}};
    BnVec2 corner = frame->is_corner ? frame->origin : point;
    BnVec2 on_edge = frame->is_corner ? point : frame->origin;
    BnVec2 inward = frame->is_corner ? limit.wall->inward : bn_left2(frame->axis);
    BnVec2 foot = bn_along2(corner, inward, bn_dot2(inward, bn_sub2(on_edge, corner)));
    return (BnWidth){.kind = BN_WIDTH_CORNER_EDGE, .gap = {corner, foot}};
}

static bool is_dented(BnVec2 from, BnVec2 centre, BnVec2 to) {
    return bn_line_distance(bn_line_left_of(from, to), centre) < -BN_TOL_SHARED;
}

static void outline_whole(BnNeck *neck, BnDisc a, BnDisc b) {
    add_line(neck, b.foot, b.centre);
    add_line(neck, b.centre, b.touch);
    add_line(neck, a.touch, a.centre);
    add_line(neck, a.centre, a.foot);
    neck->n_ends = neck->n_lines;
    add_line(neck, a.foot, b.foot);
    add_line(neck, b.touch, a.touch);
}

static void outline_half(BnNeck *neck, BnSegment base, BnSegment axis) {
    add_line(neck, base.b, axis.b);
    add_line(neck, axis.a, base.a);
    neck->n_ends = neck->n_lines;
    add_line(neck, axis.b, axis.a);
    add_line(neck, base.a, base.b);
}

/* Outlines the floor that the discs' radii sweep from `a` to `b`, and returns the number of parts:
 * one if it is convex and has one formula, and otherwise the halves on either side of the medial
 * axis. */
static int outline_necks(const BnSiteFrame *frame, const BnArc *arc, BnDisc a, BnDisc b,
                         BnNeck necks[2]) {
    bool straight = !frame->is_corner && !bn_limit_is_corner(arc->limit);
    bool tapers = straight && fabs(a.radius - b.radius) > BN_TOL_FLUSH / 2;
    BnWidth width =
        straight ? bn_width_constant(a.radius + b.radius) : gap_width(frame, arc->limit);
    for (int i = 0; i < 2; i++) {
        necks[i].width = width;
        necks[i].min_width = 2 * bn_min(a.radius, b.radius);
        necks[i].n_lines = 0;
    }
    if (!tapers && !is_dented(b.foot, b.centre, b.touch) && !is_dented(a.touch, a.centre, a.foot)) {
        outline_whole(&necks[0], a, b);
        return 1;
    }
    if (tapers) {
        necks[0].width = tapering(a.foot, 2 * a.radius, b.foot, 2 * b.radius);
        necks[1].width = tapering(a.touch, 2 * a.radius, b.touch, 2 * b.radius);
    }
    outline_half(&necks[0], (BnSegment){a.foot, b.foot}, (BnSegment){a.centre, b.centre});
    outline_half(&necks[1], (BnSegment){b.touch, a.touch}, (BnSegment){b.centre, a.centre});
    return 2;
}

/* Whether a passage crosses a neck. One that only touches an end does not count: it may lead round
 * a corner to another storey. */
static bool passes_through(const BnPassage *passage, const BnNeck *necks, int n_necks) {
    for (int i = 0; i < n_necks; i++) {
        const BnNeck *neck = &necks[i];
        BnRange inside =
            bn_segment_inside(passage->segment, neck->lines, neck->n_ends, -BN_TOL_SHARED);
        if (bn_range_is_empty(inside)) continue;
        BnRange between = bn_segment_inside(passage->segment, neck->lines + neck->n_ends,
                                            neck->n_lines - neck->n_ends, BN_TOL_EDGE);
        if (!bn_range_is_empty(bn_range_common(inside, between))) return true;
    }
    return false;
}

enum { ALL_BLOCKS = -1 };

/* Adds each cell of `block` that the parts of one neck lie on. `span` is the neck's interval of
 * t. */
static void find_cells_under(BnWidthContext *context, const BnSite *site, BnRange span,
                             const BnNeck *necks, int n_necks, int block, BnNecksOnCells *found) {
    BN_LIST(int) cells = {0};
    BN_RESERVE(context->scratch, cells, 16);
    BnRect near = bn_rect_grown(necks->bounds, BN_TOL_CORNER);
    context->search++;
    for (int i = 0; i < site->n_cells_at_site; i++)
        if (site->cells_at_site[i].sees_site &&
            !bn_range_is_empty(bn_range_common(site->cells_at_site[i].span, span)) &&
            bn_visit_cell(context, site->cells_at_site[i].cell))
            BN_PUSH(context->scratch, cells, site->cells_at_site[i].cell);
    for (int next = 0; next < cells.count; next++) {
        int cell = cells.at[next];
        if (block == ALL_BLOCKS || bn_floor_block(context->floor, cell) == block)
            for (int i = 0; i < n_necks; i++)
                BN_PUSH(context->scratch, *found, (BnNeckOnCell){cell, &necks[i]});
        const BnBorder *border = bn_enter_cell(context, cell);
        for (int i = 0; i < border->n_passages; i++) {
            const BnPassage *passage = &border->passages[i];
            if ((context->visits[passage->to].search == context->search) |
                    !bn_rects_meet(bn_segment_rect(passage->segment), near) ||
                !passes_through(passage, necks, n_necks) ||
                bn_is_hidden_from(context, cell, passage->to))
                continue;
            bn_visit_cell(context, passage->to);
            BN_PUSH(context->scratch, cells, passage->to);
        }
    }
}

static BnRect area_of(const BnWidthContext *context, int block) {
    return bn_rect_grown(context->floor->space->blocks[block].block.rect, -BN_TOL_EDGE);
}

static void find_site_necks(BnWidthContext *context, const BnSite *site, int block, BnArena *arena,
                            BnNecksOnCells *found) {
    bn_spend_ticks(400);
    const BnSiteFrame *frame = &site->frame;
    for (int i = 0; i < site->n_segments; i++) {
        if (!site->segments[i].is_neck) continue;
        const BnArc *arc = &site->segments[i].arc;
        /* Ordered so that the floor is on the left of the line from a.foot to b.foot. */
        BnDisc a = bn_arc_disc(frame, arc, frame->is_corner ? arc->span.high : arc->span.low);
        BnDisc b = bn_arc_disc(frame, arc, frame->is_corner ? arc->span.low : arc->span.high);
        BnRect bounds = bn_rect_with_radii(bn_rect_with_radii(BN_RECT_EMPTY, a), b);
        if (bn_within2(a.centre, b.centre, BN_TOL_EDGE) ||
            (block != ALL_BLOCKS && !bn_rects_meet(bounds, area_of(context, block))))
            continue;
        BnNeck necks[2];
        int n_necks = outline_necks(frame, arc, a, b, necks);
        for (BnNeck *neck = necks; neck < necks + n_necks; neck++) {
            neck->bounds = bounds;
            neck->site = site;
            neck->segment = &site->segments[i];
            neck->radii[frame->is_corner] = (BnSegment){a.foot, a.centre};
            neck->radii[!frame->is_corner] = (BnSegment){b.foot, b.centre};
        }
        find_cells_under(context, site, arc->span, BN_COPY(arena, necks, n_necks), n_necks, block,
                         found);
    }
}

/* The memoised necks of a site, in all blocks. */
typedef struct SiteNecks {
    BnDependencies *dependencies;
    BnRect dependency_rect;
    const BnNeckOnCell *necks;
    int count;
} SiteNecks;

static const SiteNecks *memoise_site_necks(BnWidthContext *context, BnSite *site) {
    BnRect outer = context->dependency_rect;
    context->dependency_rect = BN_RECT_EMPTY;
    BnRecorderMark recording = bn_begin_dependencies(context);
    BnNecksOnCells all = {0};
    find_site_necks(context, site, ALL_BLOCKS, context->arena, &all);
    SiteNecks result = {bn_end_dependencies(context, recording), context->dependency_rect,
                        BN_COPY(context->arena, all.at, all.count), all.count};
    context->dependency_rect = outer;
    return bn_memo_store(context, &site->necks_on_cells, BN_COPY(context->arena, &result, 1));
}

void bn_find_necks(BnWidthContext *context, BnSite *site, int block, BnNecksOnCells *found) {
    if (!context->floor->memo) {
        find_site_necks(context, site, block, context->scratch, found);
        return;
    }
    const SiteNecks *all = bn_memo_lookup(context, &site->necks_on_cells);
    if (!all) all = memoise_site_necks(context, site);
    bn_depend_on_rect(context, all->dependency_rect);
    BnRect area = area_of(context, block);
    for (const BnNeckOnCell *one = all->necks; one < all->necks + all->count; one++)
        if (bn_floor_block(context->floor, one->cell) == block &&
            bn_rects_meet(one->neck->bounds, area))
            BN_PUSH(context->scratch, *found, *one);
}
