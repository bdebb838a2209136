/* A body that leaves its corridor, a target that does, and a change of the navmesh all leave a gap
 * in it. A small search fills each gap. If that fails, the corridor is cut there and a whole search
 * is queued, as one also is once the ends have moved far. */
#include "crowd/corridor.h"

#include "crowd/corridor_legs.h"
#include "crowd/pathfinder_private.h"
#include "route/mesh/islands.h"

enum {
    /* The polygons that the search for one gap may enter. */
    MIN_REPAIR = 32,
    MAX_REPAIR = 128,
    LEGS_AHEAD = 8, /* that a body may have gone through since the last update */
    N_SHORT_CUTS = 2,
    /* Updates between the searches for a better way that changes cause. */
    SEARCH_INTERVAL = 64,
    N_RETRIES = 4, /* such searches after a break, whose cause may go again */
};

/* It is searched anew once its ends have moved by this many u, and by this fraction of the distance
 * between them. */
#define MIN_DRIFT 64.0
#define DRIFT_FRACTION 0.25

/* u. A target that moves this far at once is another target. */
#define NEW_TARGET 256.0
/* u. A body that is this near to the end of a link may have taken it. */
#define LANDING 64.0
/* u. A body that is this near to a change of cost crosses it where it likes, and so never turns
 * back for a bend. */
#define NEAR_BEND 24.0
/* u that the target moves between two tries at a short cut. */
#define SHORT_CUT_INTERVAL 16.0

typedef enum Reach {
    REACH_CUT, /* it ends short, and needs a search */
    REACH_NEAREST,
    REACH_TARGET,
} Reach;

struct BnPathCorridor {
    BnKeptLegs legs; /* none before the first update */
    const BnNavmesh *navmesh;
    uint64_t serial;    /* of the graph that the legs were checked against */
    int n_closed_doors; /* there */
    int n_retries;      /* that are left */
    BnLocation body, target;
    BnVec2 end; /* in the last leg */
    Reach reach;
    int n_good; /* legs that lead on from the body without a gap */
    bool has_gaps;
    bool is_updating; /* between calls, if memory ran out */

    /* Since the last search began. */
    double drift; /* u that the target has moved, and the body been pushed */
    int n_updates;
    bool may_be_bettered; /* by a change */

    double unchecked; /* u that the target has moved since the last try at a short cut */
    BnSearchTicket ticket;
};

typedef struct Update {
    BnPathCorridor *corridor;
    BnPathfinder *pathfinder;
    BnRouter *router;
    const BnSearchGraph *graph;
    int *budget;
} Update;

BnPathCorridor *bn_corridor_new(void) {
    return g_new0(BnPathCorridor, 1);
}

void bn_corridor_free(BnPathCorridor *corridor) {
    if (corridor) bn_arena_free(&corridor->legs.arena);
    g_free(corridor);
}

void bn_corridor_reset(BnPathCorridor *corridor) {
    corridor->legs.count = 0;
}

static double distance_between(BnVec3 a, BnVec3 b) {
    return bn_length3(bn_sub3(a, b));
}

static bool connects(const Update *update) {
    const BnPathCorridor *corridor = update->corridor;
    return bn_leads_to(corridor->navmesh, corridor->body.polygon, corridor->target.polygon,
                       &update->pathfinder->scratch);
}

/* Ends the corridor where one of its legs begins. */
static void cut_at(BnPathCorridor *corridor, int leg) {
    BnKeptLegs *legs = &corridor->legs;
    BnLocation end = leg ? bn_leg_entry(legs, corridor->navmesh, leg) : corridor->body;
    *bn_legs_replace(legs, leg, legs->count, 1) =
        (BnKeptLeg){.polygon = bn_navmesh_ref(corridor->navmesh, end.polygon)};
    corridor->end = bn_xy(end.at);
    corridor->reach = REACH_CUT;
}

/* The first leg after a link that the body has taken, or 0. Unless `is_lost`, the body must be on
 * that leg's polygon. */
static int leg_after_link(const BnPathCorridor *corridor, BnBlockRef polygon, bool is_lost) {
    const BnKeptLegs *legs = &corridor->legs;
    for (int i = 0; i < legs->count && i < LEGS_AHEAD; i++) {
        const BnKeptLeg *leg = &legs->at[i];
        if (!leg->link || !(is_lost || bn_refs_equal(leg->link->to, polygon))) continue;
        double distance = distance_between(corridor->body.at, leg->b);
        if (distance < distance_between(corridor->body.at, leg->a) &&
            (!is_lost || distance < LANDING))
            return i + 1;
    }
    return 0;
}

static bool is_on_leg(const BnKeptLegs *legs, int leg, BnBlockRef polygon) {
    return bn_refs_equal(legs->at[leg].polygon, polygon) && bn_leg_is_known(legs, leg);
}

/* Returns whether the legs changed. */
static bool follow_body(BnPathCorridor *corridor) {
    BnKeptLegs *legs = &corridor->legs;
    BnBlockRef polygon = bn_navmesh_ref(corridor->navmesh, corridor->body.polygon);
    int leg = leg_after_link(corridor, polygon, false);
    while (leg < legs->count && !is_on_leg(legs, leg, polygon)) leg++;
    if (!leg) return false;
    if (leg < legs->count) {
        bn_legs_replace(legs, 0, leg, 0);
        return true;
    }
    *bn_legs_replace(legs, 0, leg_after_link(corridor, polygon, true), 1) =
        (BnKeptLeg){polygon, .is_broken = true};
    corridor->has_gaps = true;
    return true;
}

/* Likewise. */
static bool follow_target(BnPathCorridor *corridor) {
    BnKeptLegs *legs = &corridor->legs;
    BnBlockRef polygon = bn_navmesh_ref(corridor->navmesh, corridor->target.polygon);
    int last = legs->count - 1, leg = last;
    corridor->end = bn_xy(corridor->target.at);
    while (leg >= 0 && !is_on_leg(legs, leg, polygon)) leg--;
    if (leg == last) return false;
    if (leg < 0) {
        /* A last leg that a gap leads to holds nothing of use. */
        leg = last > 0 && legs->at[last - 1].is_broken ? last : last + 1;
        legs->at[last].is_broken = corridor->has_gaps = true;
    }
    *bn_legs_replace(legs, leg, legs->count, 1) = (BnKeptLeg){.polygon = polygon};
    return true;
}

/* Replaces the broken legs from `first` up to `end`. */
static bool fill_gap(const Update *update, int first, int end) {
    BnPathCorridor *corridor = update->corridor;
    const BnNavmesh *navmesh = corridor->navmesh;
    BnKeptLegs *legs = &corridor->legs;
    BnSearchRequest request = {
        .start = first ? bn_leg_entry(legs, navmesh, first) : corridor->body,
        .goal = end < legs->count - 1
                    ? bn_leg_exit(legs, navmesh, end)
                    : bn_navmesh_location(navmesh, bn_navmesh_index(navmesh, legs->at[end].polygon),
                                          corridor->end)};
    BnSearcher *searcher = update->pathfinder->local;
    int allowed = CLAMP(*update->budget, MIN_REPAIR, MAX_REPAIR), left = allowed;
    bn_search_begin(searcher, update->graph, request);
    bn_search_finish(searcher, &left);
    *update->budget -= allowed - left;
    BnSearchResult result = bn_search_result(searcher, &update->pathfinder->scratch);
    if (!result.is_whole) return false;
    /* A detour counts as drift, so that a long one is soon compared with other ways. */
    BnVec2 at = bn_xy(request.start.at);
    double detour = -bn_distance2(at, bn_xy(request.goal.at));
    for (int i = 0; i < result.corridor.count; at = result.corridor.at[i++].exit)
        detour += bn_distance2(at, result.corridor.at[i].exit);
    corridor->drift += bn_max(detour, 1);
    bn_legs_splice(legs, navmesh, first, end, result.corridor.at, result.corridor.count - 1);
    return true;
}

static int next_leg(const BnKeptLegs *legs, int leg, bool is_broken) {
    while (leg < legs->count && legs->at[leg].is_broken != is_broken) leg++;
    return leg;
}

/* With no budget it fills only the gaps at the ends. */
static void fill_gaps(const Update *update) {
    BnPathCorridor *corridor = update->corridor;
    BnKeptLegs *legs = &corridor->legs;
    bool is_hopeless = corridor->reach == REACH_TARGET && !connects(update);
    for (int first; (first = next_leg(legs, 0, true)) < legs->count;) {
        int end = next_leg(legs, first, false);
        if (is_hopeless || end == legs->count) {
            cut_at(corridor, first);
            break;
        }
        if (*update->budget <= 0 && first > 0 && end < legs->count - 1) return;
        if (!fill_gap(update, first, end)) cut_at(corridor, first);
    }
    corridor->has_gaps = false;
}

static void check(const Update *update) {
    BnPathCorridor *corridor = update->corridor;
    const BnNavmesh *navmesh = corridor->navmesh;
    BnKeptLegs *legs = &corridor->legs;
    bn_legs_check(legs, navmesh, bn_navmesh_ref(navmesh, corridor->body.polygon));
    corridor->serial = update->graph->serial;
    corridor->has_gaps = true;
    corridor->may_be_bettered |= corridor->reach == REACH_NEAREST || corridor->n_retries > 0 ||
                                 navmesh->closed_doors.count < corridor->n_closed_doors;
    corridor->n_closed_doors = navmesh->closed_doors.count;
    if (next_leg(legs, 0, true) < legs->count - 1) corridor->n_retries = N_RETRIES;
    BnKeptLeg *last = &legs->at[legs->count - 1];
    /* A body that has come as near as it can stays there. */
    if (legs->count == 1 && corridor->reach == REACH_NEAREST)
        *last = (BnKeptLeg){.polygon = bn_navmesh_ref(navmesh, corridor->body.polygon)};
    if (!last->is_broken)
        corridor->end =
            bn_polygon_nearest(bn_navmesh_at(navmesh, last->polygon)->shape, corridor->end);
}

static void take_short_cuts(BnPathCorridor *corridor) {
    corridor->unchecked = 0;
    for (int i = 0; i < N_SHORT_CUTS && !corridor->has_gaps; i++) {
        BnCorner corners[2];
        if (bn_corridor_corners(corridor, corners, 2, NULL) < 2 || corners[0].link ||
            !bn_legs_cut_short(&corridor->legs, corridor->navmesh, bn_xy(corridor->body.at),
                               corners[1]))
            return;
        corridor->n_good = corridor->legs.count - 1;
    }
}

/* Makes the legs lead from the body to the target, as far as that takes no long search. */
static void follow(const Update *update) {
    BnPathCorridor *corridor = update->corridor;
    if (corridor->serial != update->graph->serial) check(update);
    if (corridor->reach == REACH_CUT && corridor->legs.count == 1) cut_at(corridor, 0);
    bool has_changed = follow_body(corridor);
    if (corridor->reach == REACH_TARGET) has_changed |= follow_target(corridor);
    if (corridor->has_gaps) fill_gaps(update);
    const BnKeptLegs *legs = &corridor->legs;
    corridor->n_good = corridor->has_gaps ? next_leg(legs, 0, true) : legs->count - 1;
    if (corridor->reach == REACH_NEAREST && connects(update)) corridor->reach = REACH_CUT;
    if (corridor->drift > 0 && (has_changed || corridor->unchecked > SHORT_CUT_INTERVAL))
        take_short_cuts(corridor);
}

static bool needs_search(const BnPathCorridor *corridor) {
    if (corridor->reach == REACH_CUT) return true;
    if (corridor->may_be_bettered && corridor->n_updates >= SEARCH_INTERVAL) return true;
    return corridor->drift > MIN_DRIFT &&
           corridor->drift >
               DRIFT_FRACTION * distance_between(corridor->body.at, corridor->target.at);
}

/* The result may be for another navmesh, and for where the ends were some frames ago. */
static void take_result(const Update *update, BnSearched searched) {
    BnPathCorridor *corridor = update->corridor;
    BnSearchResult result = bn_search_result(searched.searcher, &update->pathfinder->scratch);
    bn_legs_splice(&corridor->legs, searched.graph->navmesh, 0, corridor->legs.count,
                   result.corridor.at, result.corridor.count);
    corridor->serial = searched.graph->serial;
    corridor->n_closed_doors = searched.graph->navmesh->closed_doors.count;
    corridor->end = bn_xy(result.end.at);
    corridor->reach = searched.is_done ? REACH_NEAREST : REACH_CUT;
    if (result.is_whole) corridor->reach = REACH_TARGET;
    corridor->has_gaps = false;
    follow(update);
}

static void search_anew(const Update *update) {
    BnPathCorridor *corridor = update->corridor;
    BnQueuedSearch *search = bn_pathfinder_find(update->pathfinder, &corridor->ticket);
    if (!search) {
        if (!needs_search(corridor)) return;
        search = bn_pathfinder_ask(
            update->pathfinder, &corridor->ticket, update->router,
            (BnSearchRequest){corridor->body, corridor->target, .connects = connects(update)},
            corridor->reach == REACH_CUT);
        if (search) {
            corridor->drift = 0;
            corridor->n_updates = 0;
            corridor->n_retries -= corridor->may_be_bettered && corridor->n_retries > 0;
            corridor->may_be_bettered = false;
        }
    }
    bn_pathfinder_work(update->pathfinder, search, update->budget);
    if (!search || !search->is_done) return;
    take_result(update, (BnSearched){search->graph, search->searcher, true});
    bn_pathfinder_end(update->pathfinder, search);
}

static void start_anew(const Update *update) {
    BnPathCorridor *corridor = update->corridor;
    BnQueuedSearch *search = bn_pathfinder_find(update->pathfinder, &corridor->ticket);
    if (search) bn_pathfinder_end(update->pathfinder, search);
    cut_at(corridor, 0);
    corridor->n_retries = 0;
    corridor->serial = update->graph->serial;
    corridor->has_gaps = false;
}

static void begin_update(Update *update, BnLocation body, BnLocation target) {
    BnPathCorridor *corridor = update->corridor;
    double moved = distance_between(target.at, corridor->target.at);
    bool is_new = !corridor->legs.count || corridor->is_updating || moved > NEW_TARGET;
    corridor->is_updating = true;
    update->graph = bn_router_search_graph(update->router, NULL);
    if (!update->graph) bn_arena_unwind();
    bn_pathfinder_enter(update->pathfinder);
    corridor->navmesh = update->graph->navmesh;
    corridor->body = body;
    corridor->target = target;
    corridor->drift = is_new ? 0 : corridor->drift + moved;
    corridor->unchecked = is_new ? 0 : corridor->unchecked + moved;
    corridor->n_updates += corridor->n_updates < SEARCH_INTERVAL;
    if (is_new) start_anew(update);
}

void bn_corridor_take(BnPathCorridor *corridor, BnPathfinder *pathfinder, BnRouter *router,
                      BnLocation body, BnLocation target, BnSearched searched) {
    Update update = {corridor, pathfinder, router, .budget = &(int){0}};
    bn_corridor_reset(corridor);
    begin_update(&update, body, target);
    take_result(&update, searched);
    corridor->is_updating = false;
}

BnPathStatus bn_corridor_update(BnPathCorridor *corridor, BnPathfinder *pathfinder,
                                BnRouter *router, BnLocation body, BnLocation target, int *budget) {
    Update update = {corridor, pathfinder, router, .budget = NULL};
    update.budget = budget;
    begin_update(&update, body, target);
    follow(&update);
    search_anew(&update);
    corridor->is_updating = false;
    if (corridor->has_gaps || corridor->reach == REACH_CUT) return BN_PATH_SEARCHING;
    return corridor->reach == REACH_TARGET ? BN_PATH_WHOLE : BN_PATH_PARTIAL;
}

BnLocation bn_corridor_settle(const BnPathCorridor *corridor, BnRouter *router, BnLocation body) {
    const BnSearchGraph *graph = bn_router_search_graph(router, NULL);
    if (!graph || graph->serial != corridor->serial || corridor->is_updating) return body;
    const BnKeptLegs *legs = &corridor->legs;
    BnBlockRef own = bn_navmesh_ref(graph->navmesh, body.polygon);
    int count = MIN(legs->count, MIN(corridor->n_good + 1, LEGS_AHEAD));
    for (int i = 0; i < count; i++)
        if (bn_refs_equal(legs->at[i].polygon, own)) return body;
    for (int i = count - 1; i >= 0; i--) {
        int polygon = bn_navmesh_index(graph->navmesh, legs->at[i].polygon);
        BnLocation other = bn_navmesh_location(graph->navmesh, polygon, bn_xy(body.at));
        if (fabs(other.at.z - body.at.z) <= graph->navmesh->agent->profile.step &&
            bn_polygon_outside(bn_navmesh_polygon(graph->navmesh, polygon)->shape,
                               bn_xy(body.at)) <= 0)
            return other;
    }
    return body;
}

static BnExit exit_of(const void *user, BnBlockRef polygon G_GNUC_UNUSED, int step) {
    const BnPathCorridor *corridor = user;
    const BnKeptLeg *leg = &corridor->legs.at[step];
    BnVec2 at = bn_xy(corridor->body.at);
    bool bends = leg->bends && leg->portal &&
                 !bn_within2(bn_segment_nearest(leg->portal->segment, at), at, NEAR_BEND);
    return (BnExit){leg->portal, leg->link, bends ? &leg->bend : NULL};
}

int bn_corridor_corners(const BnPathCorridor *corridor, BnCorner *corners, int room,
                        bool *has_more) {
    bool ends_short = corridor->has_gaps || corridor->reach == REACH_CUT;
    if (has_more) *has_more = false;
    if (!corridor->legs.count || corridor->is_updating || (ends_short && !corridor->n_good))
        return 0;
    BnWay way = {exit_of, corridor, corridor->end};
    if (corridor->has_gaps)
        way.end = bn_xy(bn_leg_entry(&corridor->legs, corridor->navmesh, corridor->n_good).at);
    return bn_find_corners(corridor->navmesh, corridor->body, &way, corners, room, has_more);
}
