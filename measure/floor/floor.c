/* Works out a cell's border. On each edge, the joins that are within a step become passages, and
 * what remains of the edge becomes walls. */
#include "measure/floor/floor.h"

#include "geom/ranges.h"
#include "measure/floor/join.h"

/* The part of a join that is within a step, as fractions of its edge. */
typedef struct Step {
    BnRange fractions;
    double rise;
    int to;
} Step;

/* The steps on one edge, in order of their low ends. */
typedef struct Steps {
    Step *at;
    int count;
} Steps;

typedef struct BorderBuilder {
    BnWidthContext *context;
    int cell, index;
    BN_LIST(BnWall) walls;
    BN_LIST(BnPassage) highest, lower;
    BnRanges open; /* working memory */
    int edge;
    BnSegment segment;
    BnVec2 inward;
    double length;
} BorderBuilder;

static BnSegment part_of_edge(const BorderBuilder *builder, BnRange fractions) {
    return bn_segment_part(builder->segment, fractions);
}

static BnPassage passage_over(const BorderBuilder *builder, BnRange fractions, const Step *step) {
    return (BnPassage){part_of_edge(builder, fractions), builder->inward,
                       bn_floor_id_of(builder->context->floor, step->to)};
}

/* Adds a step's passages: the parts of it that none of `rivals` covers at a greater height, or else
 * all of it as a lower branch. */
static void add_passages(BorderBuilder *builder, const Step *step, Steps rivals) {
    BnArena *scratch = builder->context->scratch;
    if (!bn_cell_is_ground(bn_space_cell(builder->context->floor->space, step->to))) return;
    BnRanges *open = &builder->open;
    bn_ranges_start(open, step->fractions, scratch);
    for (int i = 0; i < rivals.count; i++)
        if (rivals.at[i].rise > step->rise + BN_TOL_LIMIT)
            bn_ranges_remove(open, rivals.at[i].fractions, scratch);
    int n_highest = builder->highest.count;
    for (int i = 0; i < open->count; i++)
        if (bn_range_size(open->at[i]) * builder->length > BN_TOL_SHARED)
            BN_PUSH(scratch, builder->highest, passage_over(builder, open->at[i], step));
    if (n_highest == builder->highest.count)
        BN_PUSH(scratch, builder->lower, passage_over(builder, step->fractions, step));
}

/* Whether the edge has open air beyond it at this point, over a floor that is no higher. */
static bool is_ledge(const BorderBuilder *builder, double fraction) {
    const BnSpace *space = builder->context->floor->space;
    BnVec2 at = bn_mix2(builder->segment.a, builder->segment.b, fraction);
    double height = bn_field_at(bn_space_cell(space, builder->index)->floor, at);
    BnCellPortals portals = bn_space_portals(space, builder->index);
    for (int i = 0; i < portals.count; i++) {
        const BnPortal *portal = &portals.at[i];
        if (portal->edge != builder->edge || fraction < portal->fractions.low ||
            fraction > portal->fractions.high)
            continue;
        const BnCell *beyond = bn_space_cell(space, bn_space_beyond(space, builder->index, portal));
        if (bn_at_most(bn_field_at(beyond->floor, at), height)) return true;
    }
    return false;
}

static inline void add_wall(BorderBuilder *builder, BnRange fractions) {
    if (bn_range_size(fractions) * builder->length < BN_TOL_EDGE) return;
    BN_PUSH(builder->context->scratch, builder->walls,
            (BnWall){.segment = part_of_edge(builder, fractions),
                     .inward = builder->inward,
                     .cell = builder->cell,
                     .is_ledge = is_ledge(builder, bn_range_middle(fractions))});
}

/* Goes along an edge, and makes walls of the gaps between its steps. */
static void divide_edge(BorderBuilder *builder, Steps steps) {
    double reached = 0, slack = BN_TOL_ON / builder->length;
    for (const Step *step = steps.at, *end = step + steps.count; step < end; step++) {
        bool overlaps = (step->fractions.low < reached - slack) |
                        (step + 1 < end && step[1].fractions.low < step->fractions.high - slack);
        add_passages(builder, step, overlaps ? steps : (Steps){0});
        add_wall(builder, (BnRange){reached, step->fractions.low});
        reached = bn_max(reached, step->fractions.high);
    }
    add_wall(builder, (BnRange){reached, 1});
}

static void add_step(Steps *steps, const BnJoin *join, double stair_rise) {
    BnRange part = bn_join_within_step(join, stair_rise);
    const BnJoinEnd *a = &join->ends[0], *b = &join->ends[1];
    /* A hairline opening leads into a seam, whose walls are none of this floor's. */
    if (bn_range_is_empty(part) || bn_max(a->opening, b->opening) < BN_TOL_HAIRLINE) return;
    BnRange fractions = {bn_mix(a->fraction, b->fraction, part.low),
                         bn_mix(a->fraction, b->fraction, part.high)};
    int i = steps->count++;
    for (; i > 0 && steps->at[i - 1].fractions.low > fractions.low; i--)
        steps->at[i] = steps->at[i - 1];
    steps->at[i] = (Step){fractions, bn_mix(a->rise, b->rise, bn_range_middle(part)), join->to};
}

/* Fills in the steps of each of the cell's edges. */
static void find_steps(const BorderBuilder *builder, Steps *by_edge, int n_edges) {
    const BnFloor *floor = builder->context->floor;
    BnArena *scratch = builder->context->scratch;
    BnJoins joins = {0};
    bn_find_joins(floor->space, builder->index,
                  (BnJoinLimits){floor->rules.max_gap, floor->rules.stair_rise,
                                 floor->rules.stair_rise, -INFINITY},
                  scratch, &joins);
    for (int i = 0; i < joins.count; i++) by_edge[joins.at[i].edge].count++;
    Step *steps = BN_NEW(scratch, Step, joins.count);
    for (int i = 0; i < n_edges; i++) {
        int capacity = by_edge[i].count;
        by_edge[i] = (Steps){steps, 0};
        steps += capacity;
    }
    for (int i = 0; i < joins.count; i++)
        add_step(&by_edge[joins.at[i].edge], &joins.at[i], floor->rules.stair_rise);
}

static BnBorder *keep_border(BorderBuilder *builder) {
    BnArena *arena = builder->context->arena;
    int n_highest = builder->highest.count;
    for (int i = 0; i < builder->lower.count; i++)
        BN_PUSH(builder->context->scratch, builder->highest, builder->lower.at[i]);
    BnBorder *border = BN_NEW(arena, BnBorder, 1);
    border->walls = BN_COPY(arena, builder->walls.at, builder->walls.count);
    border->passages = BN_COPY(arena, builder->highest.at, builder->highest.count);
    border->n_walls = builder->walls.count;
    border->n_highest = n_highest;
    border->n_passages = builder->highest.count;
    return border;
}

const BnBorder *bn_find_border(BnWidthContext *context, int cell) {
    const BnFloor *floor = context->floor;
    BnArenaMark mark = bn_arena_mark(context->scratch);
    int index = bn_floor_index_of(floor, cell);
    BnPolygon shape = bn_space_cell(floor->space, index)->shape;
    BorderBuilder builder = {.context = context, .cell = cell, .index = index};
    Steps *steps = BN_NEW0(context->scratch, Steps, shape.count);
    find_steps(&builder, steps, shape.count);
    BN_RESERVE(context->scratch, builder.walls, 8);
    BN_RESERVE(context->scratch, builder.highest, 16);
    BN_RESERVE(context->scratch, builder.open, 4);
    for (builder.edge = 0; builder.edge < shape.count; builder.edge++) {
        builder.segment = bn_polygon_edge(shape, builder.edge);
        BnVec2 along = bn_sub2(builder.segment.b, builder.segment.a);
        builder.length = bn_length2(along);
        if (builder.length <= BN_TOL_SHARED) continue;
        builder.inward = (BnVec2){-along.y / builder.length, along.x / builder.length};
        divide_edge(&builder, steps[builder.edge]);
    }
    BnBorder *border = keep_border(&builder);
    border->rect = bn_space_cell(floor->space, index)->rect;
    bn_arena_rewind(context->scratch, mark);
    return bn_publish(&floor->borders[cell], border);
}

bool bn_is_hidden_from(BnWidthContext *context, int cell, int viewer) {
    const BnBorder *border = bn_border(context, viewer);
    if (border->n_passages == border->n_highest) return false;
    for (int i = 0; i < border->n_passages; i++)
        if (border->passages[i].to == cell) return i >= border->n_highest;
    return false;
}
