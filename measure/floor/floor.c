/* Works out a cell's border. On each edge, the joins that are within a step become passages, and
 * what remains of the edge becomes walls. */
#include "measure/floor/floor.h"

#include "geom/ranges.h"
#include "measure/floor/join.h"

/* The part of a join that is within a step, as fractions of its edge. */
typedef struct Step {
    BnRange shares;
    double rise;
    int to;
} Step;

typedef BN_LIST(Step) Steps;

typedef struct Tracer {
    BnSurveyor *surveyor;
    int cell, place;
    BN_LIST(BnWall) walls;
    BN_LIST(BnWay) highest, lower;
    int edge;
    BnSegment segment;
    BnVec2 inward;
    double length;
} Tracer;

static BnSegment part_of_edge(const Tracer *tracer, BnRange shares) {
    return bn_segment_part(tracer->segment, shares);
}

/* Adds a step's passages: the parts of it that no higher step covers, or else all of it as a lower
 * branch. `open` is working memory. */
static void add_ways(Tracer *tracer, const Steps *steps, Step step, BnRanges *open) {
    BnArena *scratch = tracer->surveyor->scratch;
    if (!bn_cell_is_ground(bn_space_cell(tracer->surveyor->floor->space, step.to))) return;
    int to = bn_floor_number(tracer->surveyor->floor, step.to);
    bn_ranges_start(open, step.shares, scratch);
    for (int i = 0; i < steps->count; i++)
        if (steps->at[i].rise > step.rise + BN_TOL_LIMIT)
            bn_ranges_remove(open, steps->at[i].shares, scratch);
    int n_highest = tracer->highest.count;
    for (int i = 0; i < open->count; i++)
        if (bn_range_size(open->at[i]) * tracer->length > BN_TOL_SHARED)
            BN_PUSH(scratch, tracer->highest,
                    (BnWay){part_of_edge(tracer, open->at[i]), tracer->inward, to});
    if (n_highest == tracer->highest.count)
        BN_PUSH(scratch, tracer->lower,
                (BnWay){part_of_edge(tracer, step.shares), tracer->inward, to});
}

/* Whether the edge has open air beyond it at this point, over a floor that is no higher. */
static bool is_ledge(const Tracer *tracer, double share) {
    const BnSpace *space = tracer->surveyor->floor->space;
    BnVec2 at = bn_mix2(tracer->segment.a, tracer->segment.b, share);
    double height = bn_field_at(bn_space_cell(space, tracer->place)->floor, at);
    BnCellPortals portals = bn_space_portals(space, tracer->place);
    for (int i = 0; i < portals.count; i++) {
        const BnPortal *portal = &portals.at[i];
        if (portal->edge != tracer->edge || share < portal->shares.low ||
            share > portal->shares.high)
            continue;
        const BnCell *beyond = bn_space_cell(space, bn_space_beyond(space, tracer->place, portal));
        if (bn_at_most(bn_field_at(beyond->floor, at), height)) return true;
    }
    return false;
}

static void add_walls(Tracer *tracer, const Steps *steps, BnRanges *closed) {
    BnArena *scratch = tracer->surveyor->scratch;
    bn_ranges_start(closed, (BnRange){0, 1}, scratch);
    for (int i = 0; i < steps->count; i++) bn_ranges_remove(closed, steps->at[i].shares, scratch);
    /* Sorted, so that an edit at one end of an edge cannot change the order of walls at the other.
     */
    bn_ranges_sort(closed);
    for (int i = 0; i < closed->count; i++) {
        if (bn_range_size(closed->at[i]) * tracer->length < BN_TOL_EDGE) continue;
        BN_PUSH(scratch, tracer->walls,
                (BnWall){.segment = part_of_edge(tracer, closed->at[i]),
                         .inward = tracer->inward,
                         .cell = tracer->cell,
                         .is_ledge = is_ledge(tracer, bn_range_middle(closed->at[i]))});
    }
}

static void find_steps(const Tracer *tracer, const BnJoins *joins, Steps *steps) {
    steps->count = 0;
    for (int i = 0; i < joins->count; i++) {
        const BnJoin *join = &joins->at[i];
        if (join->edge != tracer->edge) continue;
        BnRange part = bn_join_within_step(join, tracer->surveyor->floor->rules.stair_rise);
        if (bn_range_is_empty(part)) continue;
        const BnJoinEnd *a = &join->ends[0], *b = &join->ends[1];
        BnRange shares = {bn_mix(a->share, b->share, part.low),
                          bn_mix(a->share, b->share, part.high)};
        BN_PUSH(tracer->surveyor->scratch, *steps,
                (Step){shares, bn_mix(a->rise, b->rise, bn_range_middle(part)), join->to});
    }
}

static BnBorder *keep_border(Tracer *tracer) {
    BnArena *arena = tracer->surveyor->arena;
    int n_highest = tracer->highest.count;
    for (int i = 0; i < tracer->lower.count; i++)
        BN_PUSH(tracer->surveyor->scratch, tracer->highest, tracer->lower.at[i]);
    BnBorder *border = BN_NEW(arena, BnBorder, 1);
    border->walls = BN_COPY(arena, tracer->walls.at, tracer->walls.count);
    border->ways = BN_COPY(arena, tracer->highest.at, tracer->highest.count);
    border->n_walls = tracer->walls.count;
    border->n_highest = n_highest;
    border->n_ways = tracer->highest.count;
    return border;
}

const BnBorder *bn_find_border(BnSurveyor *surveyor, int cell) {
    const BnFloor *floor = surveyor->floor;
    BnArenaMark mark = bn_arena_mark(surveyor->scratch);
    BnJoins joins = {0};
    int place = bn_floor_place(floor, cell);
    bn_find_joins(floor->space, place, floor->rules.max_gap, floor->rules.stair_rise,
                  surveyor->scratch, &joins);
    Tracer tracer = {.surveyor = surveyor, .cell = cell, .place = place};
    Steps steps = {0};
    BnRanges spans = {0};
    BN_RESERVE(surveyor->scratch, steps, joins.count);
    BN_RESERVE(surveyor->scratch, tracer.highest, joins.count + 4);
    BnPolygon shape = bn_space_cell(floor->space, place)->shape;
    for (tracer.edge = 0; tracer.edge < shape.count; tracer.edge++) {
        tracer.segment = bn_polygon_edge(shape, tracer.edge);
        BnVec2 along = bn_sub2(tracer.segment.b, tracer.segment.a);
        tracer.length = bn_length2(along);
        if (tracer.length <= BN_TOL_SHARED) continue;
        tracer.inward = (BnVec2){-along.y / tracer.length, along.x / tracer.length};
        find_steps(&tracer, &joins, &steps);
        for (int i = 0; i < steps.count; i++) add_ways(&tracer, &steps, steps.at[i], &spans);
        add_walls(&tracer, &steps, &spans);
    }
    BnBorder *border = keep_border(&tracer);
    border->rect = bn_space_cell(floor->space, place)->rect;
    bn_arena_rewind(surveyor->scratch, mark);
    return bn_publish(&floor->borders[cell], border);
}

bool bn_is_hidden_from(BnSurveyor *surveyor, int cell, int viewer) {
    const BnBorder *border = bn_border(surveyor, viewer);
    if (border->n_ways == border->n_highest) return false;
    for (int i = 0; i < border->n_ways; i++)
        if (border->ways[i].to == cell) return i >= border->n_highest;
    return false;
}
