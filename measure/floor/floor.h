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
    BnWall *before, *after;     /* NULL where the wall stops, as at a crack */
    bool first_juts, last_juts; /* that end juts into the floor */
    bool is_crack_mouth;        /* the open end of a crack, which does not limit width */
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
typedef struct BnWay {
    BnSegment segment;
    BnVec2 inward;
    int to;
} BnWay;

/* A cell's outline, as walls and passages. Where several passages leave one part of an edge, the
 * floor branches, and a body takes the highest branch. Those `n_highest` passages come first. The
 * others lead under a tread or a low prop, or down into a crack. */
typedef struct BnBorder {
    BnWall *walls;
    const BnWay *ways;
    int n_walls, n_highest, n_ways;
    BnRect rect; /* the cell's bounds */
} BnBorder;

typedef struct BnFloor {
    const BnSpace *space;
    BnRules rules;
    void *_Atomic *borders; /* a BnBorder for each cell, or NULL until it is needed */
    BnFloorMemory *memory;  /* NULL unless it is incremental; ids are then the space's indices */
} BnFloor;

/* Converts an index in the space to an id in the floor. */
static inline int bn_floor_number(const BnFloor *floor, int place) {
    return floor->memory ? floor->memory->number_of[place] : place;
}

/* Converts an id in the floor to an index in the space. */
static inline int bn_floor_place(const BnFloor *floor, int cell) {
    return floor->memory ? floor->memory->place_of[cell] : cell;
}

static inline int bn_floor_block(const BnFloor *floor, int cell) {
    return floor->space->block_of_cell[bn_floor_place(floor, cell)];
}

/* u. The borders within this distance of a wall's end decide whether it is a crack's mouth. */
static inline double bn_crack_reach(const BnRules *rules) {
    return 2 * rules->max_gap + 1;
}

/* u. A cell's border, and the ends of its walls, depend on the cells within this distance. */
static inline double bn_join_reach(const BnRules *rules) {
    return 2 * rules->stair_rise + 3 * rules->max_gap + 1;
}

/* One search's state for a cell. It is stale unless `search` is the current one. */
typedef struct BnVisit {
    unsigned search;   /* the number of the current search */
    unsigned noted_on; /* the last recording that has the cell, to skip duplicates */
    BnRange done,
        waiting; /* the discs carried into the cell, and still to be (measure/width/site.c) */
} BnVisit;

/* One thread's working state for reading a floor and measuring its width. Memoised results go into
 * `arena`, which must last as long as any thread uses the floor. */
typedef struct BnSurveyor {
    const BnFloor *floor;
    BnArena *arena, *scratch;
    BnVisit *visits; /* for each cell, zeroed at first */
    unsigned search;
    BnRect reach; /* bounds of the cells that the current result depends on */
    BnNotes notes;
} BnSurveyor;

/* Stores a result by compare-and-swap, unless another thread was quicker. Returns the one that is
 * stored. */
static inline void *bn_publish(void *_Atomic *slot, void *result) {
    void *earlier = NULL;
    return atomic_compare_exchange_strong(slot, &earlier, result) ? result : earlier;
}

static inline void *bn_published(void *_Atomic *slot) {
    return atomic_load_explicit(slot, memory_order_acquire);
}

/* Call these two around the computing of a result, which must start with the BnTrace pointer that
 * the second returns. They do nothing unless the floor is incremental. */
static inline BnNotesMark bn_begin_trace(BnSurveyor *surveyor) {
    return surveyor->floor->memory ? bn_notes_begin(&surveyor->notes) : (BnNotesMark){0};
}

static inline BnTrace *bn_end_trace(BnSurveyor *surveyor, BnNotesMark mark) {
    const BnFloorMemory *memory = surveyor->floor->memory;
    return memory ? bn_notes_end(&surveyor->notes, mark, memory->round, surveyor->arena) : NULL;
}

/* The memoised result in a slot, or NULL if there is none or it is out of date. The current
 * recording then depends on it. */
static inline void *bn_recall(BnSurveyor *surveyor, void *_Atomic *slot) {
    BnTrace **result = bn_published(slot);
    const BnFloorMemory *memory = surveyor->floor->memory;
    if (!result || !memory) return result;
    if (!bn_trace_holds(*result, memory)) return NULL;
    bn_notes_add_part(&surveyor->notes, *result, surveyor->arena);
    return result;
}

/* Publishes a result, replacing one that is out of date. Returns the one that is stored. */
static inline void *bn_remember(BnSurveyor *surveyor, void *_Atomic *slot, void *result) {
    const BnFloorMemory *memory = surveyor->floor->memory;
    void *earlier = NULL;
    while (!atomic_compare_exchange_strong(slot, &earlier, result))
        if (!memory || bn_trace_holds(*(BnTrace **)earlier, memory)) return earlier;
    return result;
}

/* Makes the current recording depend on a cell. */
static inline void bn_note_cell(BnSurveyor *surveyor, int cell) {
    BnNotes *notes = &surveyor->notes;
    if (!notes->depth || surveyor->visits[cell].noted_on == notes->page) return;
    surveyor->visits[cell].noted_on = notes->page;
    BN_PUSH(surveyor->arena, notes->cells, cell);
}

/* Marks a cell as visited. False if the current search has been there. To start a new search,
 * increment `search` in the context. */
static inline bool bn_visit(BnSurveyor *surveyor, int cell) {
    BnVisit *visit = &surveyor->visits[cell];
    if (visit->search == surveyor->search) return false;
    *visit = (BnVisit){surveyor->search, visit->noted_on, BN_RANGE_EMPTY, BN_RANGE_EMPTY};
    return true;
}

/* Computes and publishes a border. bn_border calls it when there is none yet. */
const BnBorder *bn_find_border(BnSurveyor *surveyor, int cell);

/* The border of a cell that is ground. The current recording then depends on the cell. */
static inline const BnBorder *bn_border(BnSurveyor *surveyor, int cell) {
    bn_note_cell(surveyor, cell);
    const BnBorder *border = bn_published(&surveyor->floor->borders[cell]);
    return border ? border : bn_find_border(surveyor, cell);
}

static inline void bn_depend_on(BnSurveyor *surveyor, BnRect reach) {
    surveyor->reach = bn_rect_union(surveyor->reach, reach);
}

/* As bn_border, and also adds the cell to the bounds that the current result depends on. */
static inline const BnBorder *bn_enter(BnSurveyor *surveyor, int cell) {
    const BnBorder *border = bn_border(surveyor, cell);
    bn_depend_on(surveyor, border->rect);
    return border;
}

/* Whether `viewer` leads to `cell` only by a lower branch. The walls of `cell`, beneath a tread or
 * a low prop, then do not narrow the viewer's floor. */
bool bn_is_hidden_from(BnSurveyor *surveyor, int cell, int viewer);

static inline BnVec2 bn_wall_direction(const BnWall *wall) {
    return (BnVec2){wall->inward.y, -wall->inward.x};
}
