/* The floor is all ground joined by rises of at most `stair_rise`. This finds its edges, cell by
 * cell and only when asked. Every result is a pure function of the space, so threads share them
 * without locks: the first to finish one publishes it. A `cell` here is its number in the floor. */
#pragma once

#include <stdatomic.h>

#include "measure/space.h"
#include "measure/trace.h"

typedef struct BnWall BnWall;

typedef struct BnWallEnds {
    BnWall *before, *after;     /* NULL where the wall stops, as at a crack */
    bool first_juts, last_juts; /* the floor goes round that end, so a disc can rest on it */
    bool is_crack_mouth;        /* then it is no edge of the floor */
} BnWallEnds;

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
    void *_Atomic sites[BN_SITE_KINDS]; /* see measure/site.h */
};

/* A part of a cell's outline across which the floor goes on. */
typedef struct BnWay {
    BnSegment segment;
    BnVec2 inward;
    int to;
} BnWay;

/* Where the floor branches, a body takes the highest branch: those ways come first. The others
 * lead under a tread or a low prop, or down into a crack. */
typedef struct BnBorder {
    BnWall *walls;
    const BnWay *ways;
    int n_walls, n_highest, n_ways;
    BnRect rect;
} BnBorder;

typedef struct BnFloor {
    const BnSpace *space;
    BnRules rules;
    void *_Atomic *borders; /* for each cell */
    BnFloorMemory *memory;  /* NULL if it serves one space only, whose numbers it then uses */
} BnFloor;

static inline int bn_floor_number(const BnFloor *floor, int place) {
    return floor->memory ? floor->memory->number_of[place] : place;
}

/* Which of the space's cells it is. */
static inline int bn_floor_place(const BnFloor *floor, int cell) {
    return floor->memory ? floor->memory->place_of[cell] : cell;
}

static inline int bn_floor_block(const BnFloor *floor, int cell) {
    return floor->space->block_of_cell[bn_floor_place(floor, cell)];
}

/* u. How far from a wall's end the borders lie that tell whether it is a crack's mouth. */
static inline double bn_crack_reach(const BnRules *rules) {
    return 2 * rules->max_gap + 1;
}

/* u. How far beyond a cell the cells lie that its border, and the ends of its walls, depend on. */
static inline double bn_join_reach(const BnRules *rules) {
    return 2 * rules->stair_rise + 3 * rules->max_gap + 1;
}

/* What one search has noted about a cell. It is stale unless `search` is the current one. */
typedef struct BnVisit {
    unsigned search;
    unsigned noted_on; /* the last page of notes that has it */
    BnRange done, waiting;
} BnVisit;

/* One thread's hold on a floor. `arena` must last as long as any thread uses the floor. */
typedef struct BnSurveyor {
    const BnFloor *floor;
    BnArena *arena, *scratch;
    BnVisit *visits; /* for each cell, zeroed at first */
    unsigned search;
    BnRect reach; /* around the cells that the result in hand depends on */
    BnNotes notes;
} BnSurveyor;

/* Stores a result unless another thread was quicker, and returns the one that counts. */
static inline void *bn_publish(void *_Atomic *slot, void *result) {
    void *earlier = NULL;
    return atomic_compare_exchange_strong(slot, &earlier, result) ? result : earlier;
}

static inline void *bn_published(void *_Atomic *slot) {
    return atomic_load_explicit(slot, memory_order_acquire);
}

/* The rest are for results that start with a BnTrace pointer, which is made by these two. */
static inline BnNotesMark bn_begin_trace(BnSurveyor *surveyor) {
    return surveyor->floor->memory ? bn_notes_begin(&surveyor->notes) : (BnNotesMark){0};
}

static inline BnTrace *bn_end_trace(BnSurveyor *surveyor, BnNotesMark mark) {
    const BnFloorMemory *memory = surveyor->floor->memory;
    return memory ? bn_notes_end(&surveyor->notes, mark, memory->round, surveyor->arena) : NULL;
}

/* What is published, if it still holds. */
static inline void *bn_recall(BnSurveyor *surveyor, void *_Atomic *slot) {
    BnTrace **result = bn_published(slot);
    const BnFloorMemory *memory = surveyor->floor->memory;
    if (!result || !memory) return result;
    if (!bn_trace_holds(*result, memory)) return NULL;
    bn_notes_add_part(&surveyor->notes, *result, surveyor->arena);
    return result;
}

/* Publishes, over any result that no longer holds. */
static inline void *bn_remember(BnSurveyor *surveyor, void *_Atomic *slot, void *result) {
    const BnFloorMemory *memory = surveyor->floor->memory;
    void *earlier = NULL;
    while (!atomic_compare_exchange_strong(slot, &earlier, result))
        if (!memory || bn_trace_holds(*(BnTrace **)earlier, memory)) return earlier;
    return result;
}

static inline void bn_note_cell(BnSurveyor *surveyor, int cell) {
    BnNotes *notes = &surveyor->notes;
    if (!notes->depth || surveyor->visits[cell].noted_on == notes->page) return;
    surveyor->visits[cell].noted_on = notes->page;
    BN_PUSH(surveyor->arena, notes->cells, cell);
}

/* False if the current search has been here. */
static inline bool bn_visit(BnSurveyor *surveyor, int cell) {
    BnVisit *visit = &surveyor->visits[cell];
    if (visit->search == surveyor->search) return false;
    *visit = (BnVisit){surveyor->search, visit->noted_on, BN_RANGE_EMPTY, BN_RANGE_EMPTY};
    return true;
}

const BnBorder *bn_find_border(BnSurveyor *surveyor, int cell);

/* For a cell that is ground. */
static inline const BnBorder *bn_border(BnSurveyor *surveyor, int cell) {
    bn_note_cell(surveyor, cell);
    const BnBorder *border = bn_published(&surveyor->floor->borders[cell]);
    return border ? border : bn_find_border(surveyor, cell);
}

static inline void bn_depend_on(BnSurveyor *surveyor, BnRect reach) {
    surveyor->reach = bn_rect_union(surveyor->reach, reach);
}

/* The border of a cell that a search has come to. */
static inline const BnBorder *bn_enter(BnSurveyor *surveyor, int cell) {
    const BnBorder *border = bn_border(surveyor, cell);
    bn_depend_on(surveyor, border->rect);
    return border;
}

/* Whether a cell lies only on a lower branch from its neighbour. Its edges, beneath a tread or a
 * low prop, then do not narrow the neighbour's floor. */
bool bn_is_hidden_from(BnSurveyor *surveyor, int cell, int viewer);

static inline BnVec2 bn_wall_direction(const BnWall *wall) {
    return (BnVec2){wall->inward.y, -wall->inward.x};
}
