/* What lets a floor outlive an edit. Each result notes the cells whose borders it read and the
 * other results that it used, and holds for as long as none of those cells is touched. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "base/arena.h"

typedef struct BnTrace BnTrace;

struct BnTrace {
    atomic_uint held_in; /* the last round in which it was seen to hold, or 0 if it is broken */
    int n_cells, n_parts;
    const int *cells;
    BnTrace *const *parts;
};

/* A floor numbers its cells in its own way, so that one keeps its number while others come and go.
 */
typedef struct BnFloorMemory {
    unsigned round; /* from 1 */
    int n_numbers, room;
    int *number_of;         /* for each cell of the space */
    int *place_of;          /* for each number: that cell of the space */
    unsigned *touched_in;   /* for each number: the last round in which its border changed */
    void *_Atomic *patches; /* for each number: see measure/survey.c */
} BnFloorMemory;

/* The traces that one thread is making, each within the one before. Starts zeroed. */
typedef struct BnNotes {
    BN_LIST(int) cells;
    BN_LIST(BnTrace *) parts;
    int depth;
    unsigned page; /* changes whenever a trace begins or ends */
} BnNotes;

typedef struct BnNotesMark {
    int n_cells, n_parts;
} BnNotesMark;

static inline BnNotesMark bn_notes_begin(BnNotes *notes) {
    notes->depth++;
    notes->page++;
    return (BnNotesMark){notes->cells.count, notes->parts.count};
}

/* It is noted as a part of the trace around it. */
BnTrace *bn_notes_end(BnNotes *notes, BnNotesMark mark, unsigned round, BnArena *arena);

void bn_notes_add_part(BnNotes *notes, BnTrace *part, BnArena *arena);

bool bn_trace_holds(BnTrace *trace, const BnFloorMemory *memory);
