/* The floor is all ground joined by rises of at most `stair_rise`. This finds its boundary, cell by
 * cell and only when asked: each cell's outline is divided into walls, where the floor ends, and
 * passages, where it goes on.
 *
 * Borders, and all that width derives from them, are memoised. Every result is a pure function of
 * the space, so threads share them without locks: the first to finish one publishes it.
 *
 * A `cell` here and in the width stage is an id in the floor, not an index in the space. */
#pragma once

#include <stdatomic.h>

#include "measure/floor/dependencies.h"
#include "measure/portals/space.h"

typedef struct BnWall BnWall;

/* How a wall meets its neighbours along the floor's boundary. See measure/floor/wall.h. */
typedef struct BnWallEnds {
    BnWall *before, *after;               /* NULL where the wall stops, as at a crack */
    bool first_is_reflex, last_is_reflex; /* that end juts into the floor */
    bool is_crack_mouth;                  /* the open end of a crack, which does not limit width */
} BnWallEnds;

/* The sites that a wall can have: its straight run, and a reflex vertex at either end. */
typedef enum BnSiteKind {
    BN_SITE_RUN,
    BN_SITE_FIRST_END,
    BN_SITE_LAST_END,
    BN_SITE_KINDS
} BnSiteKind;

/* A wall, ledge or obstacle along part of one cell's outline, with the floor on its left. */
struct BnWall {
    BnSegment segment;
    BnVec2 inward;
    int cell;
    bool is_ledge;
    void *_Atomic ends;                 /* see bn_wall_ends */
    void *_Atomic sites[BN_SITE_KINDS]; /* see measure/width/site.h */
};

/* A part of a cell's outline across which the floor goes on, into the cell `to`. */
typedef struct BnPassage {
    BnSegment segment;
    BnVec2 inward;
    int to;
} BnPassage;

/* A cell's outline, as walls and passages. Where several passages leave one part of an edge, the
 * floor branches, and a body takes the highest branch. Those `n_highest` passages come first. The
 * others lead under a tread or a low prop, or down into a crack. */
typedef struct BnBorder {
    BnWall *walls;
    const BnPassage *passages;
    int n_walls, n_highest, n_passages;
    BnRect rect; /* the cell's bounds */
} BnBorder;

typedef struct BnFloor {
    const BnSpace *space;
    BnRules rules;
    void *_Atomic *borders; /* a BnBorder for each cell, or NULL until it is needed */
    BnFloorMemo *memo;      /* NULL if it is not incremental; then ids equal indices */
} BnFloor;

/* Converts an index in the space to an id in the floor. */
static inline int bn_floor_id_of(const BnFloor *floor, int index) {
    return floor->memo ? floor->memo->id_of_index[index] : index;
}

/* Converts an id in the floor to an index in the space. */
static inline int bn_floor_index_of(const BnFloor *floor, int cell) {
    return floor->memo ? floor->memo->index_of_id[cell] : cell;
}

static inline int bn_floor_block(const BnFloor *floor, int cell) {
    return floor->space->block_of_cell[bn_floor_index_of(floor, cell)];
}

/* u. The borders within this distance of a wall's end decide whether it is a crack's mouth. */
static inline double bn_crack_radius(const BnRules *rules) {
    return 2 * rules->max_gap + 1;
}

/* u. A cell's border, and the ends of its walls, depend on the cells within this distance. */
static inline double bn_join_radius(const BnRules *rules) {
    return 2 * rules->stair_rise + 3 * rules->max_gap + 1;
}

/* One search's state for a cell. It is stale unless `search` is the current one. */
typedef struct BnVisit {
    unsigned search;
    unsigned recorded_in; /* the last recording that has the cell, to skip duplicates */
    /* For measure/width/site.c: the discs carried into the cell, and those queued for it. */
    BnRange done, waiting;
} BnVisit;

/* One thread's working state for reading a floor and measuring its width. Memoised results go into
 * `arena`, which must last as long as any thread uses the floor. */
typedef struct BnWidthContext {
    const BnFloor *floor;
    BnArena *arena, *scratch;
    BnVisit *visits;        /* for each cell, zeroed at first */
    unsigned search;        /* the number of the current search */
    BnRect dependency_rect; /* bounds of the cells that the current result depends on */
    BnRecorder recorder;
} BnWidthContext;

/* Stores a result by compare-and-swap, unless another thread was quicker. Returns the one that is
 * stored. */
static inline void *bn_publish(void *_Atomic *slot, void *result) {
    void *earlier = NULL;
    return atomic_compare_exchange_strong(slot, &earlier, result) ? result : earlier;
}

static inline void *bn_published(void *_Atomic *slot) {
    return atomic_load_explicit(slot, memory_order_acquire);
}

/* Call these two around the computing of a result, which must start with the BnDependencies pointer
 * that the second returns. They do nothing unless the floor is incremental. */
static inline BnRecorderMark bn_begin_dependencies(BnWidthContext *context) {
    return context->floor->memo ? bn_recorder_begin(&context->recorder) : (BnRecorderMark){0};
}

static inline BnDependencies *bn_end_dependencies(BnWidthContext *context, BnRecorderMark mark) {
    const BnFloorMemo *memo = context->floor->memo;
    return memo ? bn_recorder_end(&context->recorder, mark, memo->round, context->arena) : NULL;
}

/* The memoised result in a slot, on which the current recording then depends. NULL if there is
 * none, or it is out of date. */
static inline void *bn_memo_lookup(BnWidthContext *context, void *_Atomic *slot) {
    BnDependencies **result = bn_published(slot);
    const BnFloorMemo *memo = context->floor->memo;
    if (!result || !memo) return result;
    if (!bn_dependencies_are_valid(*result, memo)) return NULL;
    bn_recorder_add_part(&context->recorder, *result, context->arena);
    return result;
}

/* Publishes a result, replacing one that is out of date. Returns the one that is stored. */
static inline void *bn_memo_store(BnWidthContext *context, void *_Atomic *slot, void *result) {
    const BnFloorMemo *memo = context->floor->memo;
    void *earlier = NULL;
    while (!atomic_compare_exchange_strong(slot, &earlier, result))
        if (!memo || bn_dependencies_are_valid(*(BnDependencies **)earlier, memo)) return earlier;
    return result;
}

/* Makes the current recording depend on a cell. */
static inline void bn_depend_on_cell(BnWidthContext *context, int cell) {
    BnRecorder *recorder = &context->recorder;
    if (!recorder->depth || context->visits[cell].recorded_in == recorder->recording) return;
    context->visits[cell].recorded_in = recorder->recording;
    BN_PUSH(context->arena, recorder->cells, cell);
}

/* Marks a cell as visited. False if the current search has been there. To start a new search,
 * increment `search` in the context. */
static inline bool bn_visit_cell(BnWidthContext *context, int cell) {
    BnVisit *visit = &context->visits[cell];
    if (visit->search == context->search) return false;
    *visit = (BnVisit){context->search, visit->recorded_in, BN_RANGE_EMPTY, BN_RANGE_EMPTY};
    return true;
}

/* Computes and publishes a border. bn_border calls it when there is none yet. */
const BnBorder *bn_find_border(BnWidthContext *context, int cell);

/* The border of a cell that is ground. The current recording then depends on the cell. */
static inline const BnBorder *bn_border(BnWidthContext *context, int cell) {
    bn_depend_on_cell(context, cell);
    const BnBorder *border = bn_published(&context->floor->borders[cell]);
    return border ? border : bn_find_border(context, cell);
}

static inline void bn_depend_on_rect(BnWidthContext *context, BnRect dependency_rect) {
    context->dependency_rect = bn_rect_union(context->dependency_rect, dependency_rect);
}

/* As bn_border, and also adds the cell to the bounds that the current result depends on. */
static inline const BnBorder *bn_enter_cell(BnWidthContext *context, int cell) {
    const BnBorder *border = bn_border(context, cell);
    bn_depend_on_rect(context, border->rect);
    return border;
}

/* Whether `viewer` leads to `cell` only by a lower branch. The walls of `cell`, beneath a tread or
 * a low prop, then do not narrow the viewer's floor. */
bool bn_is_hidden_from(BnWidthContext *context, int cell, int viewer);

static inline BnVec2 bn_wall_direction(const BnWall *wall) {
    return (BnVec2){wall->inward.y, -wall->inward.x};
}
