/* Light spreads from a root through a door, as a window, and on through the next: straight where it
 * can, and round the window's ends where it cannot. So costs are true at any angle. A window lives
 * only while it is the best somewhere on its door. Where cost or slope changes, a route may bend
 * anywhere, and samples along the door become roots. */
#include "route/search.h"

#include "geom/heap.h"
#include "route/guide.h"

/* A cost is better only if it is less by this much, and by this share of itself. Straightening wins
 * most of that back. Links are tried only from some places anyway, so they must lead by more. */
#define WORTH_IT 0.02
#define WORTH_IT_SHARE 0.0003
#define WORTH_A_LINK 4.0

/* A search that needs more windows than this starts again with a guide. */
enum { N_TRIALS = 4, MOST_UNGUIDED = 8000 };

typedef struct Source {
    BnVec2 at;
    double cost;
} Source;

typedef struct Window {
    Source root;
    BnRange lit; /* shares of the door */
    int door;    /* -1 for a root that lies in `lane`: the start, or the end of `hop` */
    int lane, hop;
    int parent;
    int rival; /* the one before it on the same door, plus 1 */
    bool beaten;
} Window;

typedef struct Search {
    const BnMesh *mesh;
    BnSpot goal;
    const BnGuidepost *guide; /* may be NULL */
    double teleport_bound;    /* no route that takes a teleport costs less from there on */
    int *latest;              /* for each door: its latest window, plus 1 */
    double **best; /* for each door with samples: the least cost at each, once a window is there */
    double *landings; /* for each hop: the least cost at its end, or 0 */
    double *arrivals; /* for each lane: the least cost at its anchor */
    BN_LIST(Window) windows;
    BnHeap queue;
    double goal_cost;
    int goal_window;
    BnVec2 goal_root;
    BnArena *scratch;
} Search;

static double straight_to_goal(const Search *search, BnVec2 at) {
    return bn_min(search->mesh->least_cost * bn_distance2(at, bn_xy(search->goal.at)),
                  search->teleport_bound);
}

static double still_to_go(const Search *search, int lane, BnVec2 at) {
    double least = straight_to_goal(search, at);
    return search->guide ? bn_max(least, bn_guide_estimate(search->mesh, search->guide, lane, at))
                         : least;
}

static Source source_at(const BnLane *lane, Source from, BnVec2 at) {
    return (Source){at, from.cost + bn_lane_cost(lane, from.at, at)};
}

static double cost_on_door(const BnLane *lane, BnSegment door, const Window *window, double share) {
    double seen = bn_clamp(share, window->lit.low, window->lit.high);
    Source source = source_at(lane, window->root, bn_segment_at(door, seen));
    return seen == share ? source.cost : source_at(lane, source, bn_segment_at(door, share)).cost;
}

static void push(Search *search, Window window, double bound) {
    if (bound >= search->goal_cost) return;
    bn_heap_push(&search->queue, bound, search->windows.count, search->scratch);
    BN_PUSH(search->scratch, search->windows, window);
}

static double best_at_samples(Search *search, const Window *window) {
    const BnDoor *door = &search->mesh->quilt.doors.at[window->door];
    const BnLane *lane = bn_mesh_lane(search->mesh, door->from);
    int count = search->mesh->n_samples[window->door];
    double *best = search->best[window->door], bound = INFINITY;
    if (!best) {
        best = search->best[window->door] = BN_NEW(search->scratch, double, count);
        for (int i = 0; i < count; i++) best[i] = INFINITY;
    }
    int last = (int)ceil(window->lit.high * (count - 1));
    for (int i = (int)(window->lit.low * (count - 1)); i <= last && i < count; i++) {
        double share = (double)i / (count - 1),
               cost = cost_on_door(lane, door->segment, window, share);
        if (cost >= best[i] - WORTH_IT - WORTH_IT_SHARE * cost) continue;
        best[i] = cost;
        bound = bn_min(bound,
                       cost + still_to_go(search, door->to, bn_segment_at(door->segment, share)));
    }
    return bound;
}

/* Where on a door the way from a root to the goal would cross it, after a bounce if need be. */
static double share_towards_goal(const Search *search, BnSegment door, BnVec2 root) {
    BnVec2 along = bn_sub2(door.b, door.a), goal = bn_xy(search->goal.at);
    double near = fabs(bn_cross2(along, bn_sub2(root, door.a))),
           far = fabs(bn_cross2(along, bn_sub2(goal, door.a)));
    return bn_segment_share(door, near + far > 0 ? bn_mix2(root, goal, near / (near + far)) : root);
}

static bool beats_rivals(const Search *search, const Window *window, double share, double cost) {
    const BnDoor *door = &search->mesh->quilt.doors.at[window->door];
    const BnLane *lane = bn_mesh_lane(search->mesh, door->from);
    for (int next = search->latest[window->door]; next; next = search->windows.at[next - 1].rival) {
        const Window *rival = &search->windows.at[next - 1];
        if (rival != window && !rival->beaten && rival->root.cost <= cost &&
            cost_on_door(lane, door->segment, rival, share) <= cost)
            return false;
    }
    return true;
}

/* The least that a route through a window can cost, or INFINITY if its rivals are as good. */
static double best_in_trials(const Search *search, const Window *window, double lead) {
    const BnDoor *door = &search->mesh->quilt.doors.at[window->door];
    const BnLane *lane = bn_mesh_lane(search->mesh, door->from);
    double aimed = bn_clamp(share_towards_goal(search, door->segment, window->root.at),
                            window->lit.low, window->lit.high);
    const double trials[N_TRIALS] = {bn_range_middle(window->lit), window->lit.low,
                                     window->lit.high, aimed};
    for (int i = 0; i < N_TRIALS; i++) {
        if (!beats_rivals(search, window, trials[i],
                          cost_on_door(lane, door->segment, window, trials[i]) + lead))
            continue;
        BnVec2 nearest =
            bn_segment_nearest(bn_segment_part(door->segment, window->lit), window->root.at);
        BnVec2 crossing = bn_segment_at(door->segment, aimed);
        return bn_min(
            source_at(lane, window->root, crossing).cost + still_to_go(search, door->to, crossing),
            source_at(lane, window->root, nearest).cost + still_to_go(search, door->to, nearest));
    }
    return INFINITY;
}

static void offer(Search *search, Window window) {
    if (bn_range_is_empty(window.lit)) return;
    double bound =
        search->mesh->n_samples[window.door]
            ? best_at_samples(search, &window)
            : best_in_trials(search, &window, WORTH_IT + WORTH_IT_SHARE * window.root.cost);
    if (bound >= search->goal_cost) return;
    window.rival = search->latest[window.door];
    push(search, window, bound);
    search->latest[window.door] = search->windows.count;
}

/* What lights a lane: a root, and if that shines through a door, the two ends of its window. */
typedef struct Light {
    int window, lane, came_from;
    Source root, right, left;
    bool through_door;
} Light;

static double side_of(Source from, Source through, BnVec2 point) {
    return bn_cross2(bn_sub2(through.at, from.at), bn_sub2(point, from.at));
}

static Source source_for(const Light *light, BnVec2 point) {
    if (!light->through_door) return light->root;
    if (side_of(light->root, light->right, point) < 0) return light->right;
    return side_of(light->root, light->left, point) > 0 ? light->left : light->root;
}

static void shine_on_door(Search *search, const Light *light, int door) {
    BnSegment segment = search->mesh->quilt.doors.at[door].segment;
    Window window = {light->root, {0, 1}, door, .hop = -1, .parent = light->window};
    if (!light->through_door) {
        offer(search, window);
        return;
    }
    double right[] = {-side_of(light->root, light->right, segment.a),
                      -side_of(light->root, light->right, segment.b)};
    double left[] = {side_of(light->root, light->left, segment.a),
                     side_of(light->root, light->left, segment.b)};
    const BnRange whole = window.lit;
    window.lit =
        bn_range_below_zero(bn_range_below_zero(whole, right[0], right[1]), left[0], left[1]);
    offer(search, window);
    window.root = light->right;
    window.lit = bn_range_below_zero(whole, -right[0], -right[1]);
    offer(search, window);
    window.root = light->left;
    window.lit = bn_range_below_zero(whole, -left[0], -left[1]);
    offer(search, window);
}

static BnVec2 anchor_of(const Search *search, int lane) {
    return bn_mesh_lane(search->mesh, lane)->shape.points[0];
}

/* The way from a lane's anchor is one that exists, so a link that cannot beat it is left out. */
static bool is_beaten(const Search *search, int lane, Source source) {
    return search->arrivals[lane] > 0 &&
           source.cost > source_at(bn_mesh_lane(search->mesh, lane),
                                   (Source){anchor_of(search, lane), search->arrivals[lane]},
                                   source.at)
                                 .cost -
                             WORTH_IT;
}

static double cost_at(const Search *search, const Light *light, BnVec2 point) {
    return source_at(bn_mesh_lane(search->mesh, light->lane), source_for(light, point), point).cost;
}

static void note_arrival(Search *search, const Light *light) {
    double cost = cost_at(search, light, anchor_of(search, light->lane)) + WORTH_IT;
    double *arrival = &search->arrivals[light->lane];
    if (*arrival == 0 || cost < *arrival) *arrival = cost;
}

static void take_hop(Search *search, const Light *light, int index) {
    const BnHop *hop = &search->mesh->hops.at[index];
    double *landing = &search->landings[index];
    if (*landing > 0 && light->root.cost + hop->cost >= *landing - WORTH_A_LINK) return;
    Source end = {bn_xy(hop->link.to), cost_at(search, light, bn_xy(hop->link.from)) + hop->cost};
    if (*landing > 0 && end.cost >= *landing - WORTH_A_LINK) return;
    *landing = end.cost;
    if (!is_beaten(search, hop->to, end))
        push(search,
             (Window){end, .door = -1, .lane = hop->to, .hop = index, .parent = light->window},
             end.cost + still_to_go(search, hop->to, end.at));
}

static void shine(Search *search, const Light *light) {
    const BnMesh *mesh = search->mesh;
    note_arrival(search, light);
    if (light->lane == search->goal.lane &&
        cost_at(search, light, bn_xy(search->goal.at)) < search->goal_cost) {
        search->goal_cost = cost_at(search, light, bn_xy(search->goal.at));
        search->goal_window = light->window;
        search->goal_root = source_for(light, bn_xy(search->goal.at)).at;
    }
    for (int door = mesh->quilt.first_door[light->lane];
         door < mesh->quilt.first_door[light->lane + 1]; door++)
        if (mesh->quilt.doors.at[door].to != light->came_from) shine_on_door(search, light, door);
    for (int i = mesh->first_hop[light->lane]; i < mesh->first_hop[light->lane + 1]; i++)
        take_hop(search, light, i);
}

static void open_window(Search *search, int index) {
    const BnMesh *mesh = search->mesh;
    Window window = search->windows.at[index];
    if (window.door < 0) {
        if (window.hop < 0 || !is_beaten(search, window.lane, window.root))
            shine(search, &(Light){index, window.lane, -1, .root = window.root});
        return;
    }
    const BnDoor *door = &mesh->quilt.doors.at[window.door];
    const BnLane *lane = bn_mesh_lane(mesh, door->from);
    int count = mesh->n_samples[window.door];
    for (int i = 0; i < count; i++) {
        double share = (double)i / (count - 1);
        Source root = {bn_segment_at(door->segment, share),
                       cost_on_door(lane, door->segment, &window, share)};
        if (root.cost == search->best[window.door][i])
            shine(search, &(Light){index, door->to, -1, .root = root});
    }
    if (count) return;
    search->windows.at[index].beaten =
        best_in_trials(search, &search->windows.at[index], 0) == INFINITY;
    if (search->windows.at[index].beaten) return;
    Light light = {index,
                   door->to,
                   door->from,
                   window.root,
                   source_at(lane, window.root, bn_segment_at(door->segment, window.lit.low)),
                   source_at(lane, window.root, bn_segment_at(door->segment, window.lit.high)),
                   true};
    /* A root in line with its door casts no cone, and enters at the nearest point. */
    BnVec2 nearest = bn_segment_nearest((BnSegment){light.right.at, light.left.at}, window.root.at);
    if (bn_dot2(bn_segment_inward(door->segment), bn_sub2(window.root.at, door->segment.a)) <=
        BN_TOL_ON) {
        light.root = source_at(lane, window.root, nearest);
        light.through_door = false;
    }
    shine(search, &light);
}

/* Back from the goal. Each door is left where the root that follows it sees it. */
static BnCorridor trace_back(const Search *search) {
    const BnMesh *mesh = search->mesh;
    BnCorridor corridor = {0};
    BN_PUSH(search->scratch, corridor, (BnLeg){search->goal.lane, -1, -1, bn_xy(search->goal.at)});
    BnVec2 root = search->goal_root;
    for (const Window *window = &search->windows.at[search->goal_window]; window->parent >= 0;
         window = &search->windows.at[window->parent]) {
        BnLeg leg = {.door = window->door, .hop = window->hop};
        if (leg.door >= 0) {
            leg.lane = mesh->quilt.doors.at[leg.door].from;
            leg.exit = bn_segment_nearest(mesh->quilt.doors.at[leg.door].segment, root);
            root = window->root.at;
        } else {
            leg.lane = mesh->hops.at[leg.hop].from;
            root = leg.exit = bn_xy(mesh->hops.at[leg.hop].link.from);
        }
        BN_PUSH(search->scratch, corridor, leg);
    }
    for (int i = 0, k = corridor.count - 1; i < k; i++, k--) {
        BnLeg leg = corridor.at[i];
        corridor.at[i] = corridor.at[k];
        corridor.at[k] = leg;
    }
    return corridor;
}

/* False if it gave up, which it does only without a guide. */
static bool run(const BnMesh *mesh, BnSpot start, BnSpot goal, const BnGuidepost *guide,
                BnCorridor *corridor, BnArena *scratch) {
    Search search = {.mesh = mesh,
                     .guide = guide,
                     .goal = goal,
                     .teleport_bound = INFINITY,
                     .latest = BN_NEW0(scratch, int, mesh->quilt.doors.count),
                     .best = BN_NEW0(scratch, double *, mesh->quilt.doors.count),
                     .landings = BN_NEW0(scratch, double, mesh->hops.count),
                     .arrivals = BN_NEW0(scratch, double, mesh->lanes.count),
                     .goal_cost = INFINITY,
                     .scratch = scratch};
    for (const BnHop *hop = mesh->hops.at; hop < mesh->hops.at + mesh->hops.count; hop++)
        if (hop->link.kind == BN_LINK_TELEPORT)
            search.teleport_bound = bn_min(
                search.teleport_bound, hop->cost + straight_to_goal(&search, bn_xy(hop->link.to)));
    push(&search,
         (Window){{bn_xy(start.at), 0}, .door = -1, .lane = start.lane, .hop = -1, .parent = -1},
         0);
    while (search.queue.count && search.queue.at[0].key < search.goal_cost) {
        if (!guide && search.windows.count > MOST_UNGUIDED) return false;
        open_window(&search, bn_heap_pop(&search.queue).item);
    }
    if (search.goal_cost < INFINITY) *corridor = trace_back(&search);
    return true;
}

BnCorridor bn_search(const BnMesh *mesh, BnSpot start, BnSpot goal, BnArena *scratch) {
    BnCorridor corridor = {0};
    BnArenaMark mark = bn_arena_mark(scratch);
    if (run(mesh, start, goal, NULL, &corridor, scratch)) return corridor;
    bn_arena_rewind(scratch, mark);
    run(mesh, start, goal, bn_guide_to(mesh, goal, scratch), &corridor, scratch);
    return corridor;
}
