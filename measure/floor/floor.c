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

typedef BN_LIST(Step) Steps;

typedef struct BorderBuilder {
    BnWidthContext *context;
    int cell, index;
    BN_LIST(BnWall) walls;
    BN_LIST(BnPassage) highest, lower;
    int edge;
    BnSegment segment;
    BnVec2 inward;
    double length;
} BorderBuilder;

static BnSegment part_of_edge(const BorderBuilder *builder, BnRange fractions) {
    return bn_segment_part(builder->segment, fractions);
}

/* Adds a step's passages: the parts of it that no higher step covers, or else all of it as a lower
 * branch. `open` is working memory. */
static void add_passages(BorderBuilder *builder, const Steps *steps, Step step, BnRanges *open) {
    BnArena *scratch = builder->context->scratch;
    if (!bn_cell_is_ground(bn_space_cell(builder->context->floor->space, step.to))) return;
    int to = bn_floor_id_of(builder->context->floor, step.to);
    bn_ranges_start(open, step.fractions, scratch);
    for (int i = 0; i < steps->count; i++)
        if (steps->at[i].rise > step.rise + BN_TOL_LIMIT)
            bn_ranges_remove(open, steps->at[i].fractions, scratch);
    int n_highest = builder->highest.count;
    for (int i = 0; i < open->count; i++)
        if (bn_range_size(open->at[i]) * builder->length > BN_TOL_SHARED)
            BN_PUSH(scratch, builder->highest,
                    (BnPassage){part_of_edge(builder, open->at[i]), builder->inward, to});
    if (n_highest == builder->highest.count)
        BN_PUSH(scratch, builder->lower,
                (BnPassage){part_of_edge(builder, step.fractions), builder->inward, to});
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

static void add_walls(BorderBuilder *builder, const Steps *steps, BnRanges *closed) {
    BnArena *scratch = builder->context->scratch;
    bn_ranges_start(closed, (BnRange){0, 1}, scratch);
    for (int i = 0; i < steps->count; i++)
        bn_ranges_remove(closed, steps->at[i].fractions, scratch);
    /* Sorted, so that an edit at one end of an edge cannot change the order of walls at the other.
     */
    bn_ranges_sort(closed);
    for (int i = 0; i < closed->count; i++) {
        if (bn_range_size(closed->at[i]) * builder->length < BN_TOL_EDGE) continue;
        BN_PUSH(scratch, builder->walls,
                (BnWall){.segment = part_of_edge(builder, closed->at[i]),
                         .inward = builder->inward,
                         .cell = builder->cell,
                         .is_ledge = is_ledge(builder, bn_range_middle(closed->at[i]))});
    }
}

static void find_steps(const BorderBuilder *builder, const BnJoins *joins, Steps *steps) {
    steps->count = 0;
    for (int i = 0; i < joins->count; i++) {
        const BnJoin *join = &joins->at[i];
        if (join->edge != builder->edge) continue;
        BnRange part = bn_join_within_step(join, builder->context->floor->rules.stair_rise);
        const BnJoinEnd *a = &join->ends[0], *b = &join->ends[1];
        /* A hairline opening leads into a seam, whose walls are none of this floor's. */
        if (bn_range_is_empty(part) || bn_max(a->opening, b->opening) < BN_TOL_HAIRLINE) continue;
        BnRange fractions = {bn_mix(a->fraction, b->fraction, part.low),
                             bn_mix(a->fraction, b->fraction, part.high)};
        BN_PUSH(builder->context->scratch, *steps,
                (Step){fractions, bn_mix(a->rise, b->rise, bn_range_middle(part)), join->to});
    }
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
    BnJoins joins = {0};
    int index = bn_floor_index_of(floor, cell);
    bn_find_joins(floor->space, index, floor->rules.max_gap, floor->rules.stair_rise,
                  context->scratch, &joins);
    BorderBuilder builder = {.context = context, .cell = cell, .index = index};
    Steps steps = {0};
    BnRanges spans = {0};
    BN_RESERVE(context->scratch, steps, joins.count);
    BN_RESERVE(context->scratch, builder.highest, joins.count + 4);
    BnPolygon shape = bn_space_cell(floor->space, index)->shape;
    for (builder.edge = 0; builder.edge < shape.count; builder.edge++) {
        builder.segment = bn_polygon_edge(shape, builder.edge);
        BnVec2 along = bn_sub2(builder.segment.b, builder.segment.a);
        builder.length = bn_length2(along);
        if (builder.length <= BN_TOL_SHARED) continue;
        builder.inward = (BnVec2){-along.y / builder.length, along.x / builder.length};
        find_steps(&builder, &joins, &steps);
        for (int i = 0; i < steps.count; i++) add_passages(&builder, &steps, steps.at[i], &spans);
        add_walls(&builder, &steps, &spans);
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
