/* Sounds the depth in front of each edge of a ledge, and looks within it for open edges whose
 * ceilings are too low for a direct move. The body falls just off the ledge, or just in front of
 * such an edge. */
#include "route/links/steering.h"

#include "base/sort.h"
#include "base/work.h"
#include "measure/portals/locate.h"
#include "route/links/falls.h"
#include "route/links/jump_sweep.h"

/* u between the places that are tried along an edge, at most. It is off any mapper's grid. */
#define SPACING 83.3

typedef struct Takeoff {
    BnThinner *thinner;
    BnLinkFinder *finder;
    const BnBlockResults *edges;
    const BnOpenEdge *edge;
    int polygon;
    double start;   /* u along the ledge */
    BnRange feet;   /* along the edge */
    double deepest; /* the least of lowest_landing in front of it */
    double longest; /* u that the body may go across, but for the setback at its landing */
} Takeoff;

typedef struct Candidate {
    const Takeoff *takeoff;
    const BnOpenEdge *landing;
    BnMove move;
} Candidate;

typedef BN_LIST(Candidate) Candidates;

static int n_places(const BnOpenEdge *edge) {
    return (int)ceil(edge->length / SPACING);
}

static BnVec2 place_on(const BnOpenEdge *edge, int index) {
    return bn_segment_at(edge->segment, (index + 0.5) / n_places(edge));
}

/* Where the body is just clear of the ground that an edge bounds. */
static BnVec2 in_front_of(const BnAgentSpace *agent, const BnOpenEdge *edge, BnVec2 at) {
    return bn_along2(at, edge->outward,
                     edge->setback + bn_body_extent(&agent->body, edge->outward));
}

/* The cell that holds the middle of a body whose feet are at a point, or -1. */
static int cell_at(const BnAgentSpace *agent, BnVec2 at, double z) {
    return bn_space_locate(agent->space, bn_with_z(at, z + agent->min_height / 2));
}

/* The least height of a landing that is worth steering for over a cell. A body that can stay on the
 * cell's floor gets to anything lower from there. */
static double lowest_landing(const BnAgentSpace *agent, int index, BnVec2 at) {
    const BnCell *cell = bn_space_cell(agent->space, index);
    if (bn_agent_swims_at(agent, cell, at))
        return bn_min(bn_field_at(cell->water, at), bn_field_at(cell->ceiling, at));
    bool stays =
        agent->profile.ledge_margin == 0 && bn_agent_cell(&agent->cells, index)->usable.count;
    double rise = bn_max(agent->profile.step, bn_profile_max_jump(&agent->profile));
    return bn_field_at(cell->floor, at) + (stays ? rise : 0);
}

static double deepest_landing(const Takeoff *takeoff) {
    const BnNavmesh *navmesh = takeoff->finder->navmesh;
    const BnAgentSpace *agent = navmesh->agent;
    double deepest = INFINITY;
    for (int i = 0; i < n_places(takeoff->edge); i++) {
        BnLocation top = bn_navmesh_location(navmesh, takeoff->polygon, place_on(takeoff->edge, i));
        BnVec2 over = in_front_of(agent, takeoff->edge, bn_xy(top.at));
        bn_finder_look(takeoff->finder, bn_rect_grown((BnRect){over, over}, BN_TOL_SEAM));
        int cell = cell_at(agent, over, top.at.z);
        if (cell >= 0) deepest = bn_min(deepest, lowest_landing(agent, cell, over));
    }
    return deepest;
}

static bool is_within(const Takeoff *takeoff, const BnOpenEdge *landing, BnVec2 from, BnVec2 over,
                      BnVec2 to) {
    return bn_dot2(bn_sub2(over, to), landing->outward) > 0 &&
           bn_at_most(bn_distance2(from, over) + bn_distance2(over, to),
                      takeoff->longest + landing->setback);
}

static void add_candidate(Candidates *candidates, const Takeoff *takeoff, const BnOpenEdge *landing,
                          int polygon, BnVec2 at) {
    bn_spend_ticks(11);
    const BnNavmesh *navmesh = takeoff->finder->navmesh;
    const BnAgentSpace *agent = navmesh->agent;
    BnSegment edge = takeoff->edge->segment;
    BnVec2 mouth = in_front_of(agent, landing, at), from = bn_segment_nearest(edge, mouth);
    if (!is_within(takeoff, landing, from, in_front_of(agent, takeoff->edge, from), at) &&
        !(is_within(takeoff, landing, from, mouth, at) &&
          bn_dot2(bn_sub2(mouth, from), takeoff->edge->outward) > 0))
        return;
    BnMove move = {bn_navmesh_location(navmesh, takeoff->polygon, from),
                   bn_navmesh_location(navmesh, polygon, at),
                   .along = takeoff->start + bn_distance2(edge.a, from)};
    move.length = bn_length3(bn_sub3(move.foot.at, move.top.at));
    if (!bn_at_most(move.top.at.z - move.foot.at.z, agent->profile.step) &&
        bn_at_least(move.foot.at.z, takeoff->deepest))
        BN_PUSH(takeoff->finder->scratch, *candidates, (Candidate){takeoff, landing, move});
}

static void add_candidates_on(Candidates *candidates, const Takeoff *takeoff, BnBlockRef ref) {
    const BnNavmesh *navmesh = takeoff->finder->navmesh;
    const BnBlockEdges *block = takeoff->edges->at[ref.slot];
    for (int i = block->first[ref.index]; i < block->first[ref.index + 1]; i++) {
        const BnOpenEdge *landing = &block->at[i];
        if (bn_at_least(block->ceilings[i], takeoff->feet.high + navmesh->agent->min_height))
            continue;
        BnSegment gap = bn_segments_gap(takeoff->edge->segment, landing->segment);
        if (!bn_within2(gap.a, gap.b, takeoff->longest + landing->setback + BN_TOL_LIMIT)) continue;
        int polygon = bn_navmesh_index(navmesh, ref);
        add_candidate(candidates, takeoff, landing, polygon, gap.b);
        for (int k = 0; k < n_places(landing); k++)
            add_candidate(candidates, takeoff, landing, polygon, place_on(landing, k));
    }
}

static void add_candidates(Candidates *candidates, const Takeoff *takeoff) {
    const BnNavmesh *navmesh = takeoff->finder->navmesh;
    const BnAgentSpace *agent = navmesh->agent;
    BnRange heights = {
        bn_max(takeoff->deepest, takeoff->feet.low - agent->profile.drop - agent->profile.height),
        takeoff->feet.high - agent->profile.step};
    if (heights.low >= heights.high) return;
    BnRect area = bn_rect_grown(bn_segment_rect(takeoff->edge->segment),
                                takeoff->longest + agent->profile.width);
    bn_finder_look(takeoff->finder, area);
    BnBox box = {bn_with_z(area.low, heights.low - 1), bn_with_z(area.high, heights.high)};
    BN_INDEX_EACH (index, &agent->space->index, area) {
        int slot = agent->slots.of_block[index];
        const BnBlockEdges *block = takeoff->edges->at[slot];
        BnBoxSearch search = bn_box_search(&block->sheltered_index, box, 0);
        for (int i; (i = bn_box_search_next(&search)) >= 0;)
            add_candidates_on(candidates, takeoff, (BnBlockRef){slot, block->sheltered[i]});
    }
}

/* Whether the body can fall at `over`, and go across from there to the landing. */
static bool leaves_shaft(const Candidate *candidate, BnVec2 over, BnVec3 *via) {
    const Takeoff *takeoff = candidate->takeoff;
    const BnAgentSpace *agent = takeoff->finder->navmesh->agent;
    BnVec3 top = candidate->move.top.at, foot = candidate->move.foot.at;
    if (!is_within(takeoff, candidate->landing, bn_xy(top), over, bn_xy(foot))) return false;
    BnShaft shaft = {{cell_at(agent, over, top.z), bn_with_z(over, top.z)}, foot.z};
    return shaft.top.cell >= 0 &&
           bn_at_least(foot.z, lowest_landing(agent, shaft.top.cell, over)) &&
           bn_steers_to(takeoff->finder, &shaft, candidate->move.foot, via);
}

static void try_candidate(const Candidate *candidate) {
    const Takeoff *takeoff = candidate->takeoff;
    BnLinkFinder *finder = takeoff->finder;
    const BnAgentSpace *agent = finder->navmesh->agent;
    const BnMove *move = &candidate->move;
    if (bn_thinner_has_like(takeoff->thinner, move, BN_WAY_OUT, BN_NEED_SLANT)) return;
    const BnVec2 places[] = {in_front_of(agent, takeoff->edge, bn_xy(move->top.at)),
                             in_front_of(agent, candidate->landing, bn_xy(move->foot.at))};
    BnJumpSweep first = {0};
    BnCellLocation top;
    BnVec3 via;
    for (int i = 0; i < 2 && !first.is_clear; i++) {
        if (!leaves_shaft(candidate, places[i], &via)) continue;
        top = bn_navmesh_cell_location(finder->navmesh, move->top);
        first = bn_sweep_jump(agent, top, via, finder->scratch);
    }
    if (!first.is_clear || bn_sweep_jump(agent, top, move->foot.at, finder->scratch).is_clear ||
        bn_is_walked_as_cheaply(finder, move, BN_WAY_OUT, BN_NEED_SLANT))
        return;
    bn_link_by_way_of(&bn_add_link(finder, BN_LINK_DROP, move->top, move->foot, first.crest)->link,
                      via);
    bn_thinner_keep(takeoff->thinner, move, BN_WAY_OUT);
}

void bn_add_steered_drops(BnThinner *thinner, const BnBlockResults *edges, const BnLedge *ledge) {
    bn_spend_ticks(100);
    BnLinkFinder *finder = thinner->finder;
    const BnNavmesh *navmesh = finder->navmesh;
    const BnProfile *profile = &navmesh->agent->profile;
    Candidates candidates = {0};
    Takeoff *takeoffs = BN_NEW(finder->scratch, Takeoff, ledge->edges.count);
    for (int i = 0; i < ledge->edges.count; i++) {
        BnLedgeEdge own = ledge->edges.at[i];
        const BnOpenEdge *edge = bn_open_edge(edges, own.ref);
        int index = bn_open_edge_polygon(navmesh, edges, own.ref);
        const BnNavPolygon *polygon = bn_navmesh_polygon(navmesh, index);
        if (polygon->water == BN_SWIM) continue;
        BnRange feet = bn_range_between(bn_field_at(polygon->height, edge->segment.a),
                                        bn_field_at(polygon->height, edge->segment.b));
        takeoffs[i] = (Takeoff){thinner, finder,   edges,
                                edge,    index,    own.start,
                                feet,    INFINITY, profile->jump_distance + edge->setback};
        takeoffs[i].deepest = deepest_landing(&takeoffs[i]);
        add_candidates(&candidates, &takeoffs[i]);
    }
    double *lengths = BN_NEW(finder->scratch, double, candidates.count);
    for (int i = 0; i < candidates.count; i++) lengths[i] = candidates.at[i].move.length;
    const int *order = bn_sort_indices(lengths, candidates.count, finder->scratch);
    for (int i = 0; i < candidates.count; i++) try_candidate(&candidates.at[order[i]]);
}
