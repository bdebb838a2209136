/* Finds width by hill climbing on the medial axis. A wall or neck that the floor adjoins, or else
 * the nearest wall or corner, gives the segment of the axis that it belongs to. The disc rolls to
 * that segment's wider end, which is a fork, and takes the branch on which it grows, until it meets
 * a neck, the cap or a local maximum. The result is memoised on every segment that it passed. */
#include "measure/width/disc.h"

#include "base/work.h"
#include "measure/floor/wall.h"

/* How often a disc that rounding has stuck at a fork is pushed on, twice as far each time. */
enum { MAX_NUDGES = 6 };

/* The nearest point of a wall or of a reflex vertex. `distance` is infinite if the wall offers
 * neither. */
typedef struct Contact {
    BnWall *wall;
    BnSiteKind kind;
    BnVec2 at;
    double distance;
} Contact;

typedef BN_LIST(BnWall *) Walls;

static Contact contact_with(BnWidthContext *context, BnWall *wall, BnVec2 point) {
    const BnWallEnds *ends = bn_wall_ends(context, wall);
    BnVec2 direction = bn_wall_direction(wall);
    double before = bn_dot2(direction, bn_sub2(wall->segment.a, point));
    double after = bn_dot2(direction, bn_sub2(point, wall->segment.b));
    double height = bn_dot2(wall->inward, bn_sub2(point, wall->segment.a));
    if (ends->is_crack_mouth) return (Contact){.distance = INFINITY};
    if (before > 0 && ends->first_is_reflex)
        return (Contact){wall, BN_SITE_FIRST_END, wall->segment.a,
                         bn_distance2(point, wall->segment.a)};
    if (after > 0 && ends->last_is_reflex)
        return (Contact){wall, BN_SITE_LAST_END, wall->segment.b,
                         bn_distance2(point, wall->segment.b)};
    if (bn_max(before, after) > BN_TOL_CORNER || height < -BN_TOL_EDGE)
        return (Contact){.distance = INFINITY};
    return (Contact){wall, BN_SITE_RUN, bn_along2(point, wall->inward, -height), bn_max(height, 0)};
}

/* The square of the distance from a point to a segment. */
static inline double squared_distance(BnSegment segment, BnVec2 inward, BnVec2 point) {
    BnVec2 from_start = bn_sub2(point, segment.a);
    double before = bn_cross2(inward, from_start);
    double after = bn_cross2(inward, bn_sub2(segment.b, point));
    double past = bn_max(before, after), height = bn_dot2(inward, from_start);
    past = (past + fabs(past)) / 2;
    return past * past + height * height;
}

/* The walls that reach into a disc, by breadth-first search over the floor, away from `eye`, which
 * is in `cell`. If `shrink`, the disc shrinks to each wall found, so the last one is the
 * nearest. */
static Walls walls_within(BnWidthContext *context, int cell, BnVec2 eye, BnVec2 centre,
                          double radius, bool shrink) {
    bn_spend_ticks(350);
    Walls walls = {0};
    BN_LIST(const BnPassage *) queue = {0};
    BN_RESERVE(context->scratch, walls, 16);
    BN_RESERVE(context->scratch, queue, 64);
    context->search++;
    for (int next = 0;; cell = queue.at[next++]->to) {
        if (bn_visit_cell(context, cell)) {
            const BnBorder *border = bn_enter_cell(context, cell);
            for (int i = 0; i < border->n_walls; i++) {
                BnWall *wall = &border->walls[i];
                double max_distance = radius + BN_TOL_CORNER;
                if (squared_distance(wall->segment, wall->inward, centre) >
                    max_distance * max_distance)
                    continue;
                double distance = contact_with(context, wall, centre).distance;
                if (distance >= radius) continue;
                BN_PUSH(context->scratch, walls, wall);
                if (shrink) radius = distance;
            }
            for (int i = 0; i < border->n_highest; i++) {
                const BnPassage *passage = &border->passages[i];
                bool behind =
                    bn_dot2(passage->inward, bn_sub2(eye, passage->segment.a)) < -BN_TOL_EDGE;
                bool seen = context->visits[passage->to].search == context->search;
                bool far =
                    squared_distance(passage->segment, passage->inward, centre) > radius * radius;
                /* Pushed and taken back, to avoid a branch that would often be mispredicted. */
                BN_PUSH(context->scratch, queue, passage);
                queue.count -= behind | seen | far;
            }
        }
        while (shrink && next < queue.count &&
               squared_distance(queue.at[next]->segment, queue.at[next]->inward, centre) >
                   radius * radius)
            next++;
        if (next == queue.count) return walls;
    }
}

/* The cone of directions from a disc's centre to its contacts. `holds` is set once it opens to
 * within BN_OPPOSITE_WITHIN of half a turn, or past that. */
typedef struct ContactCone {
    BnVec2 right, left;
    bool any, holds;
} ContactCone;

static void add_touch(ContactCone *cone, BnVec2 centre, BnVec2 touch) {
    if (bn_within2(centre, touch, BN_TOL_ON)) return;
    BnVec2 direction = bn_unit2(bn_sub2(touch, centre));
    if (!cone->any) *cone = (ContactCone){direction, direction, true, false};
    BnVec2 middle = bn_add2(cone->right, cone->left);
    bool on_left = bn_cross2(middle, direction) > 0;
    if (bn_dot2(middle, direction) < bn_dot2(middle, cone->left)) {
        *(on_left ? &cone->left : &cone->right) = direction;
        cone->holds |= bn_dot2(cone->left, cone->right) <= -cos(bn_radians(BN_OPPOSITE_WITHIN)) ||
                       bn_cross2(cone->right, cone->left) < -BN_TOL_STRAIGHT;
    }
}

/* A point on the medial axis: one t in one of a site's segments. */
typedef struct AxisPoint {
    const BnSite *site;
    BnAxisSegment *segment;
    double t;
} AxisPoint;

static AxisPoint axis_point_at(BnWidthContext *context, Contact contact, BnVec2 point) {
    AxisPoint position = {.site = bn_site(context, contact.wall, contact.kind)};
    bn_depend_on_rect(context, position.site->dependency_rect);
    position.segment = bn_site_axis_segment(position.site, point, &position.t);
    return position;
}

static BnDisc disc_at(AxisPoint position) {
    return bn_arc_disc(&position.site->frame, &position.segment->arc, position.t);
}

/* Whether the disc can go on growing along this segment. */
static bool rolls_on(AxisPoint position) {
    return !position.segment->is_neck && position.segment->arc.limit.wall;
}

static AxisPoint wide_end(AxisPoint position) {
    AxisPoint low = position, high = position;
    low.t = position.segment->arc.span.low;
    high.t = position.segment->arc.span.high;
    return disc_at(low).radius > disc_at(high).radius ? low : high;
}

/* The cell in which the disc touches its site. */
static int cell_at_site(AxisPoint position) {
    int i = 0;
    while (i + 1 < position.site->n_cells_at_site &&
           position.site->cells_at_site[i].span.high < position.t)
        i++;
    return position.site->cells_at_site[i].cell;
}

/* The nearest contact that is at least `least` away. Nearer walls would be well inside an empty
 * disc, so they are on another storey. */
static Contact nearest_of(BnWidthContext *context, const Walls *walls, BnVec2 point, double least) {
    Contact nearest = {.distance = INFINITY};
    for (int i = 0; i < walls->count; i++) {
        Contact contact = contact_with(context, walls->at[i], point);
        if (contact.distance >= least && contact.distance < nearest.distance) nearest = contact;
    }
    return nearest;
}

/* The same as pass_fork, for any fork. Any number of segments can meet there, so the disc is nudged
 * away from the walls that it touches, and located again. */
static bool search_fork(BnWidthContext *context, AxisPoint *position, BnDisc disc) {
    double nudge = bn_min(BN_TOL_CORNER, disc.radius / 4), radius = disc.radius;
    Walls walls = walls_within(context, cell_at_site(*position), disc.foot, disc.centre,
                               radius + nudge * (1 << MAX_NUDGES), false);
    ContactCone cone = {0};
    add_touch(&cone, disc.centre, disc.foot);
    add_touch(&cone, disc.centre, disc.touch);
    for (int tries = 0; tries < MAX_NUDGES; tries++, nudge *= 2) {
        for (int i = 0; i < walls.count && !cone.holds; i++) {
            Contact contact = contact_with(context, walls.at[i], disc.centre);
            if (fabs(contact.distance - radius) <= BN_TOL_SHARED)
                add_touch(&cone, disc.centre, contact.at);
        }
        if (cone.holds || !cone.any) return false;
        disc.centre = bn_along2(disc.centre, bn_unit2(bn_add2(cone.left, cone.right)), -nudge);
        Contact nearest = nearest_of(context, &walls, disc.centre, radius - nudge - BN_TOL_CORNER);
        if (!nearest.wall) return false;
        AxisPoint next = axis_point_at(context, nearest, disc.centre);
        if (disc_at(rolls_on(next) ? wide_end(next) : next).radius > disc.radius + BN_TOL_ON) {
            *position = next;
            return true;
        }
        radius = nearest.distance;
        cone = (ContactCone){0};
    }
    return false;
}

/* What is known of a fork from the segments that end there. */
typedef struct Fork {
    BnDisc disc;
    AxisPoint onward; /* the start of the segment along which the disc grows, if `site` is set */
    bool is_held;
    BnVec2 touches[4];
    int n_touches;
} Fork;

/* Notes a segment, if its end at `t` is the fork. `other_end` is its other one. */
static void add_branch(Fork *fork, const BnSite *site, BnAxisSegment *segment, double t,
                       double other_end) {
    AxisPoint start = {site, segment, t};
    BnDisc disc = disc_at(start);
    if (!bn_within2(disc.centre, fork->disc.centre, BN_TOL_SHARED)) return;
    fork->touches[fork->n_touches++] = disc.touch;
    if (!rolls_on(start))
        fork->is_held = true;
    else if (disc_at((AxisPoint){site, segment, other_end}).radius > fork->disc.radius + BN_TOL_ON)
        fork->onward = start;
}

/* Notes the segment that follows this one on its site, past the end that is nearer to `t`. */
static void add_next_branch(Fork *fork, AxisPoint position) {
    const BnSite *site = position.site;
    BnAxisSegment *own = position.segment;
    if (position.t < bn_range_middle(own->arc.span)) {
        if (own > site->segments)
            add_branch(fork, site, own - 1, own[-1].arc.span.high, own[-1].arc.span.low);
    } else if (own + 1 < site->segments + site->n_segments) {
        add_branch(fork, site, own + 1, own[1].arc.span.low, own[1].arc.span.high);
    }
}

/* Notes the segments that meet at the fork on the site that limits the disc. */
static void add_far_branches(BnWidthContext *context, Fork *fork, BnLimit limit) {
    Contact contact = {.wall = limit.wall, .kind = limit.kind};
    AxisPoint far = axis_point_at(context, contact, fork->disc.centre);
    BnRange span = far.segment->arc.span;
    bool at_low = far.t < bn_range_middle(span);
    add_branch(fork, far.site, far.segment, at_low ? span.low : span.high,
               at_low ? span.high : span.low);
    add_next_branch(fork, far);
}

static bool touches_hold(const Fork *fork) {
    ContactCone cone = {0};
    add_touch(&cone, fork->disc.centre, fork->disc.foot);
    add_touch(&cone, fork->disc.centre, fork->disc.touch);
    for (int i = 0; i < fork->n_touches; i++) add_touch(&cone, fork->disc.centre, fork->touches[i]);
    return cone.holds;
}

/* Moves a disc from a fork onto the segment along which it grows. False if it is held. Where three
 * segments meet, each lies on one of the disc's two sites, so no walls need be searched. */
static bool pass_fork(BnWidthContext *context, AxisPoint *position) {
    Fork fork = {.disc = disc_at(*position)};
    add_next_branch(&fork, *position);
    if (!fork.is_held && !fork.onward.site)
        add_far_branches(context, &fork, position->segment->arc.limit);
    if (fork.is_held) return false;
    if (!fork.onward.site) return !touches_hold(&fork) && search_fork(context, position, fork.disc);
    *position = fork.onward;
    return true;
}

/* The memoised result of rolling a disc. */
typedef struct RollResult {
    BnDependencies *dependencies;
    double width;
    BnRect dependency_rect;
} RollResult;

/* Rolls a disc until it is held, and returns its diameter. It grows at every fork, so it never
 * comes back to a segment. */
static double roll(BnWidthContext *context, AxisPoint position) {
    BN_LIST(BnAxisSegment *) passed = {0};
    BnRect outer = context->dependency_rect;
    context->dependency_rect = BN_RECT_EMPTY;
    const RollResult *known = NULL;
    BnRecorderMark recording = bn_begin_dependencies(context);
    while (rolls_on(position) &&
           !(known = bn_memo_lookup(context, &position.segment->roll_result))) {
        BN_PUSH(context->scratch, passed, position.segment);
        position = wide_end(position);
        if (!pass_fork(context, &position)) break;
    }
    if (known) bn_depend_on_rect(context, known->dependency_rect);
    double max_width = context->floor->rules.max_width;
    RollResult roll_result = {bn_end_dependencies(context, recording),
                              known ? known->width
                                    : bn_min(2 * disc_at(position).radius, max_width),
                              context->dependency_rect};
    RollResult *kept = passed.count ? BN_COPY(context->arena, &roll_result, 1) : NULL;
    for (int i = 0; i < passed.count; i++) bn_memo_store(context, &passed.at[i]->roll_result, kept);
    bn_depend_on_rect(context, outer);
    return roll_result.width;
}

/* Whether the disc is large enough for its radius to reach the point that `contact` was found
 * for. */
static bool sweeps_over(AxisPoint position, Contact contact) {
    return bn_at_least(disc_at(position).radius + BN_TOL_CORNER, contact.distance);
}

/* Where the floor branches, the nearest wall's discs may be stopped short of a point by an edge
 * that the point does not see. The point then takes its width from the nearest wall whose discs do
 * reach it, or failing that from the wall that gives the greatest. */
static double width_at_branch(BnWidthContext *context, int cell, BnVec2 point, double clearance) {
    Walls walls =
        walls_within(context, cell, point, point, context->floor->rules.max_width / 2, false);
    double width = 2 * clearance;
    for (double least = 0;;) {
        Contact contact = nearest_of(context, &walls, point, least);
        if (!contact.wall) return width;
        AxisPoint position = axis_point_at(context, contact, point);
        if (sweeps_over(position, contact)) return roll(context, position);
        width = bn_max(width, roll(context, position));
        least = contact.distance + BN_TOL_ON;
    }
}

double bn_disc_width_at(BnWidthContext *context, int cell, BnVec2 point, double *clearance) {
    BnArenaMark mark = bn_arena_mark(context->scratch);
    double width = context->floor->rules.max_width;
    *clearance = width / 2;
    Walls walls = walls_within(context, cell, point, point, *clearance, true);
    if (walls.count) {
        Contact nearest = contact_with(context, walls.at[walls.count - 1], point);
        AxisPoint position = axis_point_at(context, nearest, point);
        *clearance = nearest.distance;
        width = sweeps_over(position, nearest)
                    ? roll(context, position)
                    : width_at_branch(context, cell, point, nearest.distance);
    }
    bn_arena_rewind(context->scratch, mark);
    return width;
}

/* u. A part that adjoins less of a wall or a neck may be cut off from it by a neck that was too
 * thin to be carved. */
#define MIN_SHARED_LENGTH 0.25

/* The fractions of a segment along which a polygon has an edge. Empty if that is too short. */
static inline BnRange shared_with(BnPolygon part, BnSegment segment) {
    BnVec2 along = bn_sub2(segment.b, segment.a);
    double square = bn_dot2(along, along), near = BN_TOL_SHARED * BN_TOL_SHARED * square;
    BnRange shared = BN_RANGE_EMPTY;
    for (int i = 0; i < part.count; i++) {
        BnVec2 offset = bn_sub2(part.points[i], segment.a);
        double aside = bn_cross2(along, offset), at = bn_dot2(along, offset);
        if (aside * aside <= near) shared = bn_range_hull(shared, (BnRange){at, at});
    }
    shared = bn_range_common(shared, (BnRange){0, square});
    if (bn_range_is_empty(shared) || bn_range_size(shared) < MIN_SHARED_LENGTH * sqrt(square))
        return BN_RANGE_EMPTY;
    return (BnRange){shared.low / square, shared.high / square};
}

/* Starts the disc on a wall that the part lies along. False if there is none. */
static bool start_at_wall(BnWidthContext *context, const BnBorder *border, BnPolygon part,
                          AxisPoint *start) {
    for (BnWall *wall = border->walls; wall < border->walls + border->n_walls; wall++) {
        BnRange shared = shared_with(part, wall->segment);
        if (bn_range_is_empty(shared) || bn_wall_ends(context, wall)->is_crack_mouth) continue;
        *start = axis_point_at(context, (Contact){.wall = wall, .kind = BN_SITE_RUN},
                               bn_segment_at(wall->segment, bn_range_middle(shared)));
        if (!start->segment->is_neck) return true;
    }
    return false;
}

/* Starts the disc on the segment that follows a neck, if the part lies along that end of it. */
static bool start_at_neck(const BnNeck *neck, BnPolygon part, AxisPoint *start) {
    const BnSite *site = neck->site;
    for (int end = 0; end < 2; end++) {
        ptrdiff_t next = neck->segment - site->segments + (end ? 1 : -1);
        if (next < 0 || next == site->n_segments || site->segments[next].is_neck ||
            bn_range_is_empty(shared_with(part, neck->radii[end])))
            continue;
        BnRange span = site->segments[next].arc.span;
        *start = (AxisPoint){site, &site->segments[next], end ? span.low : span.high};
        if (bn_within2(disc_at(*start).centre, neck->radii[end].b, BN_TOL_SHARED)) return true;
    }
    return false;
}

/* Finds a point of the axis from what the part adjoins, which spares the search for the nearest
 * wall. Where the floor branches, parts of one width do not always end at necks. */
static bool start_beside(BnWidthContext *context, int cell, BnPolygon part,
                         const BnNeck *const *necks, int n_necks, AxisPoint *start) {
    const BnBorder *border = bn_enter_cell(context, cell);
    if (border->n_passages != border->n_highest) return false;
    if (start_at_wall(context, border, part, start)) return true;
    for (int i = 0; i < n_necks; i++)
        if (start_at_neck(necks[i], part, start)) return true;
    return false;
}

double bn_disc_width(BnWidthContext *context, int cell, BnPolygon part, const BnNeck *const *necks,
                     int n_necks) {
    AxisPoint start;
    double clearance;
    if (!start_beside(context, cell, part, necks, n_necks, &start))
        return bn_disc_width_at(context, cell, bn_polygon_centre(part), &clearance);
    BnArenaMark mark = bn_arena_mark(context->scratch);
    double width = roll(context, start);
    bn_arena_rewind(context->scratch, mark);
    return width;
}
