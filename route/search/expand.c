/* Expands labels: across portal edges, to the samples where cost or slope changes, and along links.
 * The steps take `is_quick` as a constant, so that each kind of search has only its own branches.
 */
#include "route/search/searcher_private.h"

#define MAKE_SPACE(arena, list, more)                                                              \
    while ((list).count + (more) > (list).capacity)                                                \
    (list).at = bn_list_grow(arena, (list).at, &(list).capacity, sizeof *(list).at)

/* u between samples from one slope to another. A route over terrain has so many such bends that
 * their errors would add up, if they lay as far apart as at the ends of a ramp. */
#define TERRAIN_SPACING 16.0

/* A portal edge is short if walking along it costs at most this fraction of the route. */
#define SHORT_PORTAL 0.06

/* The cost that a link must save over walking. Links start only at sampled points, so a smaller
 * gain means nothing. */
#define MIN_LINK_GAIN 1.0

/* A run through polygons with one way on is cut short, since it could go round in a ring. */
enum { MAX_SAMPLES = 64, MAX_RUN = 8 };

/* A label that is being expanded, and its polygon. */
typedef struct Step {
    int label;
    BnFunnel funnel;
    double surcharge;
    const BnPortalEdge *entry; /* NULL if the funnel is a point */
    BnBlockRef ref;
    const BnNavPolygon *polygon;
    BnMetric metric;
} Step;

/* Adds a label whose funnel is one vertex, unless the label in `best` is as cheap. */
static bool add_point(BnSearcher *searcher, int best, BnTreeVertex vertex, BnLabel label) {
    if (best && vertex.cost + BN_TOL_CUT >=
                    searcher->tree.at[searcher->labels.at[best - 1].funnel.apex].cost)
        return false;
    double bound = vertex.cost + bn_estimate_from(searcher, vertex.at);
    if (bound >= searcher->goal_cost) return false;
    if (best) searcher->labels.at[best - 1].is_beaten = true;
    int own = searcher->tree.count;
    BN_PUSH(searcher->arena, searcher->tree, vertex);
    label.funnel = (BnFunnel){{own, own}, own};
    bn_heap_push(&searcher->queue, bound, searcher->labels.count, searcher->arena);
    BN_PUSH(searcher->arena, searcher->labels, label);
    return true;
}

static BnTreeVertex reach(const BnSearcher *searcher, const Step *step, BnVec2 point) {
    int tangent = bn_funnel_tangent(searcher->tree.at, step->funnel, point);
    const BnTreeVertex *from = &searcher->tree.at[tangent];
    return (BnTreeVertex){
        point, .cost = from->cost + step->surcharge + bn_metric_cost(step->metric, from->at, point),
        .parent = tangent};
}

static void add_samples(BnSearcher *searcher, const Step *step, const BnPortalEdge *portal,
                        double spacing) {
    int n_parts = (int)bn_min(ceil(bn_segment_length(portal->segment) / spacing), MAX_SAMPLES - 1);
    BnPortalState *state = bn_portal_state(searcher, step->ref.slot, portal);
    if (!state->samples) {
        state->samples = searcher->best.count + 1;
        for (int i = 0; i <= n_parts; i++) BN_PUSH(searcher->arena, searcher->best, 0);
    }
    BnLabel label = {.parent = step->label, .portal = portal, .polygon = portal->to, .bends = true};
    for (int i = 0, *best = &searcher->best.at[state->samples - 1]; i <= n_parts; i++) {
        BnVec2 at = bn_segment_at(portal->segment, (double)i / n_parts);
        if (add_point(searcher, best[i], reach(searcher, step, at), label))
            best[i] = searcher->labels.count;
    }
}

static void follow_links(BnSearcher *searcher, const Step *step, BnOffMeshLinks links) {
    const BnNavBlock *block = &searcher->navmesh->blocks[step->ref.slot];
    for (const BnOffMeshLink *link = links.at; link < links.end; link++) {
        if (!bn_is_passable(&searcher->passable, bn_navmesh_index(searcher->navmesh, link->to)) ||
            !bn_link_is_open(searcher->navmesh, link))
            continue;
        BnTreeVertex vertex = reach(searcher, step, bn_xy(link->link.from));
        vertex.at = bn_xy(link->link.to);
        vertex.cost += bn_link_cost(searcher->navmesh, link) + MIN_LINK_GAIN;
        BnLinkState *state = &searcher->links[block->first.links + (link - block->links)];
        if (add_point(searcher, state->search == searcher->search ? state->best : 0, vertex,
                      (BnLabel){.parent = step->label, .link = link, .polygon = link->to}))
            *state = (BnLinkState){searcher->search, searcher->labels.count};
    }
}

/* If it is not, the labels that it beats are dropped. */
static bool is_beaten(BnSearcher *searcher, BnPortalState *state, const BnLabel *label,
                      BnMetric metric) {
    BnLabel *labels = searcher->labels.at;
    const BnTreeVertex *tree = searcher->tree.at;
    double slack = searcher->accuracy.slack * searcher->least_cost + BN_TOL_CUT;
    if (state->inbound &&
        bn_label_beats(tree, &labels[state->inbound - 1], true, label, metric, slack))
        return true;
    for (int i = state->latest; i; i = labels[i - 1].rival)
        if (bn_label_beats(tree, &labels[i - 1], false, label, metric, slack)) return true;
    for (int *next = &state->latest; *next;) {
        BnLabel *rival = &labels[*next - 1];
        rival->is_beaten = bn_label_beats(tree, label, false, rival, metric, 0);
        if (rival->is_beaten)
            *next = rival->rival;
        else
            next = &rival->rival;
    }
    return false;
}

/* What a slope adds to the way across a polygon, taken between the middles of its portal edges. */
static double surcharge_for(const BnSearcher *searcher, const Step *step, BnVec2 to) {
    BnVec2 from = step->entry ? bn_segment_at(step->entry->segment, 0.5)
                              : searcher->tree.at[step->funnel.apex].at;
    return bn_walk_cost(step->polygon, from, to) - step->polygon->cost * bn_distance2(from, to);
}

/* Writes the label across a portal edge just past the end of the list, which it does not join yet.
 */
BN_ALWAYS_INLINE BnLabel *label_across(BnSearcher *searcher, const Step *step,
                                       const BnPortalEdge *portal, bool is_quick) {
    MAKE_SPACE(searcher->arena, searcher->tree, 4);
    MAKE_SPACE(searcher->arena, searcher->labels, 1);
    BnTreeVertex *tree = searcher->tree.at;
    BnFunnel funnel = step->funnel;
    BnMetric metric = {step->metric.cost, is_quick ? (BnVec2){0, 0} : step->metric.gradient};
    int count = searcher->tree.count;
    BnSegment segment = portal->segment;
    for (bool is_last = !bn_portal_edge_has_crack(portal);; is_last = true) {
        bn_funnel_advance(tree, &count, &funnel, 0, metric, segment.a);
        bn_funnel_advance(tree, &count, &funnel, 1, metric, segment.b);
        if (is_last) break;
        segment = bn_portal_edge_far(portal);
    }
    searcher->tree.count = count;
    BnLabel *label = &searcher->labels.at[searcher->labels.count];
    *label =
        (BnLabel){funnel, step->label, portal, .polygon = portal->to, .surcharge = step->surcharge};
    if (is_quick && !bn_field_is_constant(step->polygon->height))
        label->surcharge += surcharge_for(searcher, step, bn_segment_at(portal->segment, 0.5));
    return label;
}

/* Whether a swimmer that comes out from under a slab can go straight back over it here. */
static bool doubles_back(const BnPortalEdge *entry, const BnPortalEdge *portal) {
    BnSegment far = bn_portal_edge_far(entry);
    BnVec2 along = bn_sub2(far.b, far.a), a = bn_sub2(portal->segment.a, far.a),
           b = bn_sub2(portal->segment.b, far.a);
    double square = bn_dot2(along, along);
    double aside = bn_max(fabs(bn_cross2(along, a)), fabs(bn_cross2(along, b))),
           shared = bn_min(bn_dot2(a, along), square) - bn_max(bn_dot2(b, along), 0);
    return aside * aside <= BN_TOL_EDGE * BN_TOL_EDGE * square &&
           shared > BN_TOL_CORNER * sqrt(square);
}

/* How far apart a portal edge's samples are, or 0 if a route crosses it in a straight line. */
BN_ALWAYS_INLINE double spacing_at(const BnSearcher *searcher, const Step *step,
                                   const BnPortalEdge *portal, const BnNavPolygon *beyond,
                                   bool is_quick) {
    if (beyond->cost != step->polygon->cost ||
        (beyond->water == BN_SWIM && step->entry && doubles_back(step->entry, portal)))
        return searcher->cost_spacing;
    if (is_quick || bn_within2(step->metric.gradient, bn_search_gradient(beyond), BN_TOL_LIMIT))
        return 0;
    bool ends_ramp =
        bn_field_is_constant(step->polygon->height) || bn_field_is_constant(beyond->height);
    return ends_ramp ? 2 * searcher->cost_spacing : TERRAIN_SPACING;
}

/* Keeps a label for the next stage. This one aims at the bridge's middle, and ends once no other
 * label could win anywhere along it. */
static void hold_at_bridge(BnSearcher *searcher, BnPortalState *state, BnLabel *label,
                           double cost) {
    double right = bn_label_cost(searcher->tree.at, label, 0),
           left = bn_label_cost(searcher->tree.at, label, 1);
    double length = cost * bn_segment_length(label->portal->segment);
    double enough =
        bn_max(right, left) + length / 2 - searcher->accuracy.bridge_slack * searcher->least_cost;
    searcher->goal_cost = bn_min(searcher->goal_cost, bn_max(enough, (right + left) / 2));
    label->rival = state->latest;
    state->latest = ++searcher->labels.count;
}

BN_ALWAYS_INLINE void queue_across(BnSearcher *searcher, const Step *step,
                                   const BnPortalEdge *portal, bool is_quick) {
    BnPortalState *state = bn_portal_state(searcher, step->ref.slot, portal);
    int latest = state->latest;
    bool is_contested = latest | state->inbound;
    bool keeps_one = is_quick && is_contested && portal != searcher->bridge &&
                     bn_within2(portal->segment.a, portal->segment.b,
                                SHORT_PORTAL * searcher->least_cost / step->metric.cost);
    if (keeps_one && (state->inbound || (latest && searcher->labels.at[latest - 1].is_expanded)))
        return;
    BnLabel *label = label_across(searcher, step, portal, is_quick);
    if (is_contested && !keeps_one && is_beaten(searcher, state, label, step->metric)) return;
    if (portal == searcher->bridge) {
        hold_at_bridge(searcher, state, label, step->metric.cost);
        return;
    }
    const BnTreeVertex *apex = &searcher->tree.at[label->funnel.apex];
    label->bound = apex->cost + label->surcharge +
                   bn_estimate_across(searcher, apex->at, step->metric.cost, portal->segment);
    if (label->bound >= searcher->goal_cost) return;
    if (keeps_one) {
        if (searcher->labels.at[latest - 1].bound <= label->bound) return;
        searcher->labels.at[latest - 1].is_beaten = true;
    }
    label->rival = state->latest;
    state->latest = searcher->labels.count + 1;
    bn_heap_push(&searcher->queue, label->bound, searcher->labels.count++, searcher->arena);
}

/* Notes that the step's label came in through the twin of a portal edge. */
BN_ALWAYS_INLINE void note_inbound(BnSearcher *searcher, const Step *step,
                                   const BnPortalEdge *portal) {
    int *inbound = &bn_portal_state(searcher, step->ref.slot, portal)->inbound;
    BnSegment entry = step->entry->segment;
    if (!*inbound && bn_within2(portal->segment.a, entry.b, BN_SEARCH_TOLERANCE) &&
        bn_within2(portal->segment.b, entry.a, BN_SEARCH_TOLERANCE))
        *inbound = step->label + 1;
}

/* The portal edges by which a route can go on from a polygon. */
typedef struct Exits {
    const BnPortalEdge **at;
    int count;
    const BnPortalEdge *back; /* the one that leads to where it came from, or NULL */
} Exits;

/* Without branches, which the processor could not predict. */
BN_ALWAYS_INLINE Exits list_exits(BnSearcher *searcher, BnBlockRef polygon, BnBlockRef behind) {
    BnPortalEdges portals = bn_navmesh_portals(searcher->navmesh, polygon);
    MAKE_SPACE(searcher->arena, searcher->exits, portals.end - portals.at);
    Exits exits = {searcher->exits.at, 0, NULL};
    for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++) {
        bool is_back = bn_refs_equal(portal->to, behind);
        exits.back = is_back ? portal : exits.back;
        exits.at[exits.count] = portal;
        exits.count += !is_back & bn_is_passable(&searcher->passable,
                                                 bn_navmesh_index(searcher->navmesh, portal->to));
    }
    return exits;
}

/* If `may_run_on`, and there is only one exit, and it is crossed in a straight line, that is
 * returned and not followed. */
BN_ALWAYS_INLINE const BnPortalEdge *follow_portals(BnSearcher *searcher, const Step *step,
                                                    BnBlockRef behind, bool may_run_on,
                                                    bool is_quick) {
    Exits exits = list_exits(searcher, step->ref, behind);
    for (int i = 0; i < exits.count; i++) {
        const BnPortalEdge *portal = exits.at[i];
        const BnNavPolygon *beyond = bn_navmesh_at(searcher->navmesh, portal->to);
        if (beyond->is_closed) continue;
        double spacing = spacing_at(searcher, step, portal, beyond, is_quick);
        if (spacing > 0)
            add_samples(searcher, step, portal, spacing);
        else if (exits.count == 1 && may_run_on && portal != searcher->bridge)
            return portal;
        else
            queue_across(searcher, step, portal, is_quick);
    }
    if (exits.back) note_inbound(searcher, step, exits.back);
    return NULL;
}

static void reach_goal(BnSearcher *searcher, const Step *step) {
    double cost = reach(searcher, step, searcher->goal).cost;
    if (cost < searcher->goal_cost) searcher->last = step->label;
    searcher->goal_cost = bn_min(searcher->goal_cost, cost);
}

/* Goes on from a label, and without the queue through polygons that have only one way on. */
BN_ALWAYS_INLINE void expand(BnSearcher *searcher, int index, bool is_quick) {
    const BnNavmesh *navmesh = searcher->navmesh;
    BnLabel *label = &searcher->labels.at[index];
    label->is_expanded = true;
    const BnNavPolygon *polygon = bn_navmesh_at(navmesh, label->polygon);
    Step step = {
        index,          label->funnel, label->surcharge,       label->bends ? NULL : label->portal,
        label->polygon, polygon,       {polygon->cost, {0, 0}}};
    if (!is_quick) step.metric.gradient = bn_search_gradient(polygon);
    /* From a bend, a route may run along the edge of cheaper ground and come back. */
    BnBlockRef behind =
        step.entry ? searcher->labels.at[label->parent].polygon : (BnBlockRef){-1, -1};
    for (int run = 0;; run++) {
        searcher->n_entered++;
        searcher->n_nodes += step.funnel.apex > 0;
        if (bn_refs_equal(step.ref, searcher->goal_polygon)) reach_goal(searcher, &step);
        BnOffMeshLinks links = bn_navmesh_links(navmesh, step.ref);
        if (links.at != links.end) follow_links(searcher, &step, links);
        const BnPortalEdge *portal = follow_portals(
            searcher, &step, behind, run < MAX_RUN && links.at == links.end, is_quick);
        if (!portal) return;
        label = label_across(searcher, &step, portal, is_quick);
        behind = step.ref;
        step.label = searcher->labels.count++;
        step.funnel = label->funnel;
        step.surcharge = label->surcharge;
        step.entry = portal;
        step.ref = portal->to;
        step.polygon = bn_navmesh_at(navmesh, portal->to);
    }
}

bool bn_expand_all(BnSearcher *searcher, int64_t max_entered) {
    int max_nodes = searcher->request.max_nodes;
    while (searcher->queue.count && searcher->queue.at->key < searcher->goal_cost) {
        if (searcher->n_entered >= max_entered) return false;
        BnHeapEntry next = bn_heap_pop(&searcher->queue);
        if (searcher->labels.at[next.item].is_beaten) continue;
        searcher->least_cost = bn_max(searcher->least_cost, next.key);
        if (searcher->accuracy.is_quick)
            expand(searcher, next.item, true);
        else
            expand(searcher, next.item, false);
        if (max_nodes && searcher->n_nodes > max_nodes) return false;
    }
    return true;
}

void bn_add_start(BnSearcher *searcher, BnLocation start) {
    add_point(searcher, 0, (BnTreeVertex){bn_xy(start.at), .parent = -1},
              (BnLabel){.parent = -1, .polygon = bn_navmesh_ref(searcher->navmesh, start.polygon)});
}
