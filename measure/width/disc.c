/* Finds width by hill climbing on the medial axis. The nearest wall or corner gives the segment of
 * the axis that the point belongs to. The disc rolls to that segment's wider end, which is a fork,
 * and takes the branch on which it grows, until it meets a neck, the cap or a local maximum. The
 * result is memoised on every segment that it passed. */
#include "measure/width/disc.h"

#include "measure/floor/wall.h"
#include "measure/width/site.h"

/* How often a disc that rounding has stuck at a fork is pushed on, twice as far each time. */
enum { MOST_NUDGES = 6 };

/* The nearest point of a wall or of a reflex vertex. `distance` is infinite if the wall offers
 * neither. */
typedef struct Contact {
    BnWall *wall;
    BnSiteKind kind;
    BnVec2 at;
    double distance;
} Contact;

typedef BN_LIST(BnWall *) Walls;

static Contact contact_with(BnSurveyor *surveyor, BnWall *wall, BnVec2 point) {
    const BnWallEnds *ends = bn_wall_ends(surveyor, wall);
    BnVec2 direction = bn_wall_direction(wall);
    double before = bn_dot2(direction, bn_sub2(wall->segment.a, point));
    double after = bn_dot2(direction, bn_sub2(point, wall->segment.b));
    double height = bn_dot2(wall->inward, bn_sub2(point, wall->segment.a));
    if (ends->is_crack_mouth) return (Contact){.distance = INFINITY};
    if (before > 0 && ends->first_juts)
        return (Contact){wall, BN_SITE_FIRST_END, wall->segment.a,
                         bn_distance2(point, wall->segment.a)};
    if (after > 0 && ends->last_juts)
        return (Contact){wall, BN_SITE_LAST_END, wall->segment.b,
                         bn_distance2(point, wall->segment.b)};
    if (bn_max(before, after) > BN_TOL_CORNER || height < -BN_TOL_EDGE)
        return (Contact){.distance = INFINITY};
    return (Contact){wall, BN_SITE_RUN, bn_along2(point, wall->inward, -height), bn_max(height, 0)};
}

/* The square of the distance from a point to a segment. */
static inline double square_to(BnSegment segment, BnVec2 inward, BnVec2 point) {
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
static Walls walls_within(BnSurveyor *surveyor, int cell, BnVec2 eye, BnVec2 centre, double radius,
                          bool shrink) {
    Walls walls = {0};
    BN_LIST(const BnWay *) queue = {0};
    BN_RESERVE(surveyor->scratch, walls, 16);
    BN_RESERVE(surveyor->scratch, queue, 64);
    surveyor->search++;
    for (int next = 0;; cell = queue.at[next++]->to) {
        if (bn_visit(surveyor, cell)) {
            const BnBorder *border = bn_enter(surveyor, cell);
            for (int i = 0; i < border->n_walls; i++) {
                BnWall *wall = &border->walls[i];
                double most = radius + BN_TOL_CORNER;
                if (square_to(wall->segment, wall->inward, centre) > most * most) continue;
                double distance = contact_with(surveyor, wall, centre).distance;
                if (distance >= radius) continue;
                BN_PUSH(surveyor->scratch, walls, wall);
                if (shrink) radius = distance;
            }
            for (int i = 0; i < border->n_highest; i++) {
                const BnWay *way = &border->ways[i];
                bool behind = bn_dot2(way->inward, bn_sub2(eye, way->segment.a)) < -BN_TOL_EDGE;
                bool seen = surveyor->visits[way->to].search == surveyor->search;
                bool far = square_to(way->segment, way->inward, centre) > radius * radius;
                /* Pushed and taken back, to avoid a branch that would often be mispredicted. */
                BN_PUSH(surveyor->scratch, queue, way);
                queue.count -= behind | seen | far;
            }
        }
        while (shrink && next < queue.count &&
               square_to(queue.at[next]->segment, queue.at[next]->inward, centre) > radius * radius)
            next++;
        if (next == queue.count) return walls;
    }
}

/* The cone of directions from a disc's centre to its contacts. `holds` is set once it opens to
 * within BN_OPPOSITE_WITHIN of half a turn, or past that. */
typedef struct Grip {
    BnVec2 right, left;
    bool any, holds;
} Grip;

static void add_touch(Grip *grip, BnVec2 centre, BnVec2 touch) {
    if (bn_within2(centre, touch, BN_TOL_ON)) return;
    BnVec2 direction = bn_unit2(bn_sub2(touch, centre));
    if (!grip->any) *grip = (Grip){direction, direction, true, false};
    BnVec2 middle = bn_add2(grip->right, grip->left);
    bool on_left = bn_cross2(middle, direction) > 0;
    if (bn_dot2(middle, direction) < bn_dot2(middle, grip->left)) {
        *(on_left ? &grip->left : &grip->right) = direction;
        grip->holds |= bn_dot2(grip->left, grip->right) <= -cos(bn_radians(BN_OPPOSITE_WITHIN)) ||
                       bn_cross2(grip->right, grip->left) < -BN_TOL_STRAIGHT;
    }
}

/* A point on the medial axis: one t in one of a site's segments. */
typedef struct Place {
    const BnSite *site;
    BnStretch *stretch;
    double t;
} Place;

static Place place_at(BnSurveyor *surveyor, Contact contact, BnVec2 point) {
    Place place = {.site = bn_site(surveyor, contact.wall, contact.kind)};
    bn_depend_on(surveyor, place.site->reach);
    place.stretch = bn_site_stretch(place.site, point, &place.t);
    return place;
}

static BnDisc disc_at(Place place) {
    return bn_arc_disc(&place.site->rest, &place.stretch->arc, place.t);
}

/* Whether the disc can go on growing along this segment. */
static bool rolls_on(Place place) {
    return !place.stretch->is_neck && place.stretch->arc.limit.kind != BN_LIMIT_CAP;
}

static Place wide_end(Place place) {
    Place low = place, high = place;
    low.t = place.stretch->arc.span.low;
    high.t = place.stretch->arc.span.high;
    return disc_at(low).radius > disc_at(high).radius ? low : high;
}

/* The cell in which the disc touches its site. */
static int footing_cell(Place place) {
    int i = 0;
    while (i + 1 < place.site->n_footings && place.site->footings[i].span.high < place.t) i++;
    return place.site->footings[i].cell;
}

/* The nearest contact that is at least `least` away. Nearer walls would be well inside an empty
 * disc, so they are on another storey. */
static Contact nearest_of(BnSurveyor *surveyor, const Walls *walls, BnVec2 point, double least) {
    Contact nearest = {.distance = INFINITY};
    for (int i = 0; i < walls->count; i++) {
        Contact contact = contact_with(surveyor, walls->at[i], point);
        if (contact.distance >= least && contact.distance < nearest.distance) nearest = contact;
    }
    return nearest;
}

/* Moves a disc from a fork onto the segment along which it grows. Any number of segments can meet
 * there, so it is nudged away from its contacts and located again. False if it is held. */
static bool pass_fork(BnSurveyor *surveyor, Place *place) {
    BnDisc disc = disc_at(*place);
    double nudge = bn_min(BN_TOL_CORNER, disc.radius / 4), radius = disc.radius;
    Walls walls = walls_within(surveyor, footing_cell(*place), disc.foot, disc.centre,
                               radius + nudge * (1 << MOST_NUDGES), false);
    Grip grip = {0};
    add_touch(&grip, disc.centre, disc.foot);
    add_touch(&grip, disc.centre, disc.touch);
    for (int tries = 0; tries < MOST_NUDGES; tries++, nudge *= 2) {
        for (int i = 0; i < walls.count && !grip.holds; i++) {
            Contact contact = contact_with(surveyor, walls.at[i], disc.centre);
            if (fabs(contact.distance - radius) <= BN_TOL_SHARED)
                add_touch(&grip, disc.centre, contact.at);
        }
        if (grip.holds || !grip.any) return false;
        disc.centre = bn_along2(disc.centre, bn_unit2(bn_add2(grip.left, grip.right)), -nudge);
        Contact nearest = nearest_of(surveyor, &walls, disc.centre, radius - nudge - BN_TOL_CORNER);
        if (!nearest.wall) return false;
        Place next = place_at(surveyor, nearest, disc.centre);
        if (disc_at(rolls_on(next) ? wide_end(next) : next).radius > disc.radius + BN_TOL_ON) {
            *place = next;
            return true;
        }
        radius = nearest.distance;
        grip = (Grip){0};
    }
    return false;
}

/* The memoised result of rolling a disc. */
typedef struct Outcome {
    BnTrace *trace;
    double width;
    BnRect reach;
} Outcome;

/* Rolls a disc until it is held, and returns its diameter. It grows at every fork, so it never
 * comes back to a segment. */
static double roll(BnSurveyor *surveyor, Place place) {
    BN_LIST(BnStretch *) passed = {0};
    BnRect outer = surveyor->reach;
    surveyor->reach = BN_RECT_EMPTY;
    const Outcome *known = NULL;
    BnNotesMark notes = bn_begin_trace(surveyor);
    while (rolls_on(place) && !(known = bn_recall(surveyor, &place.stretch->outcome))) {
        BN_PUSH(surveyor->scratch, passed, place.stretch);
        place = wide_end(place);
        if (!pass_fork(surveyor, &place)) break;
    }
    if (known) bn_depend_on(surveyor, known->reach);
    double max_width = surveyor->floor->rules.max_width;
    Outcome outcome = {bn_end_trace(surveyor, notes),
                       known ? known->width : bn_min(2 * disc_at(place).radius, max_width),
                       surveyor->reach};
    Outcome *kept = passed.count ? BN_COPY(surveyor->arena, &outcome, 1) : NULL;
    for (int i = 0; i < passed.count; i++) bn_remember(surveyor, &passed.at[i]->outcome, kept);
    bn_depend_on(surveyor, outer);
    return outcome.width;
}

/* Whether the disc is large enough for its radius to reach the point that `contact` was found
 * for. */
static bool sweeps_over(Place place, Contact contact) {
    return bn_at_least(disc_at(place).radius + BN_TOL_CORNER, contact.distance);
}

/* Where the floor branches, the nearest wall's discs may be stopped short of a point by an edge
 * that the point does not see. The point then takes its width from the nearest wall whose discs do
 * reach it, or failing that from the wall that gives the greatest. */
static double width_at_branch(BnSurveyor *surveyor, int cell, BnVec2 point, double clearance) {
    Walls walls =
        walls_within(surveyor, cell, point, point, surveyor->floor->rules.max_width / 2, false);
    double width = 2 * clearance;
    for (double least = 0;;) {
        Contact contact = nearest_of(surveyor, &walls, point, least);
        if (!contact.wall) return width;
        Place place = place_at(surveyor, contact, point);
        if (sweeps_over(place, contact)) return roll(surveyor, place);
        width = bn_max(width, roll(surveyor, place));
        least = contact.distance + BN_TOL_ON;
    }
}

double bn_disc_width(BnSurveyor *surveyor, int cell, BnVec2 point) {
    BnArenaMark mark = bn_arena_mark(surveyor->scratch);
    double width = surveyor->floor->rules.max_width;
    Walls walls = walls_within(surveyor, cell, point, point, width / 2, true);
    if (walls.count) {
        Contact nearest = contact_with(surveyor, walls.at[walls.count - 1], point);
        Place place = place_at(surveyor, nearest, point);
        width = sweeps_over(place, nearest)
                    ? roll(surveyor, place)
                    : width_at_branch(surveyor, cell, point, nearest.distance);
    }
    bn_arena_rewind(surveyor->scratch, mark);
    return width;
}
