/* Dependency tracking, which lets a floor's memoised results outlive an edit. Each result records
 * the cells whose borders it read and the other results that it used. It stays valid until one of
 * those cells changes. A round is one update of the floor (measure/floor/update.h). */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "base/arena.h"

typedef struct BnTrace BnTrace;

struct BnTrace {
    atomic_uint held_in; /* the last round in which it was found valid, or 0 if invalid */
    int n_cells, n_parts;
    const int *cells;
    BnTrace *const *parts; /* the dependencies of the results that it used */
};

/* The state of an incremental floor. A cell's index in the space shifts as other cells come and go,
 * so the floor gives each cell an id that stays the same. */
typedef struct BnFloorMemory {
    unsigned round; /* from 1 */
    int n_numbers, room;
    int *number_of;       /* for each cell of the space */
    int *place_of;        /* for each id: that cell's index in the space */
    unsigned *touched_in; /* for each id: the last round in which its border changed */
    void *_Atomic
        *patches; /* for each id: its memoised patches; see measure/width/make_patches.c */
} BnFloorMemory;

/* One thread's stack of recordings. They nest, since computing one result may compute others.
 * Starts zeroed. */
typedef struct BnNotes {
    BN_LIST(int) cells;
    BN_LIST(BnTrace *) parts;
    int depth;
    unsigned page; /* changes whenever a recording begins or ends */
} BnNotes;

typedef struct BnNotesMark {
    int n_cells, n_parts;
} BnNotesMark;

static inline BnNotesMark bn_notes_begin(BnNotes *notes) {
    notes->depth++;
    notes->page++;
    return (BnNotesMark){notes->cells.count, notes->parts.count};
}

/* Ends the innermost recording. The result lives in `arena`, and is added to the enclosing
 * recording, if there is one. */
BnTrace *bn_notes_end(BnNotes *notes, BnNotesMark mark, unsigned round, BnArena *arena);

/* Makes the current recording, if there is one, depend on another result. */
void bn_notes_add_part(BnNotes *notes, BnTrace *part, BnArena *arena);

/* Whether nothing that it depends on has changed. Any thread. */
bool bn_trace_holds(BnTrace *trace, const BnFloorMemory *memory);
