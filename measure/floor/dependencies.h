/* Dependency tracking, which lets a floor's memoised results outlive an edit. Each result records
 * the cells whose borders it read and the other results that it used. It stays valid until one of
 * those cells changes. A round is one update of the floor (measure/floor/update.h). */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "base/arena.h"

typedef struct BnDependencies BnDependencies;

struct BnDependencies {
    atomic_uint valid_in; /* the last round in which it was found valid, or 0 if invalid */
    int n_cells, n_parts;
    const int *cells;
    BnDependencies *const *parts; /* the dependencies of the results that it used */
};

/* The state of an incremental floor. A cell's index in the space shifts as other cells come and go,
 * so the floor gives each cell an id that stays the same. */
typedef struct BnFloorMemo {
    unsigned round; /* from 1 */
    int n_ids, capacity;
    int *id_of_index;       /* for each cell of the space */
    int *index_of_id;       /* for each id: that cell's index in the space */
    unsigned *changed_in;   /* for each id: the last round in which its border changed */
    void *_Atomic *patches; /* for each id: its memoised patches */
} BnFloorMemo;

/* One thread's stack of recordings. They nest, since computing one result may compute others.
 * Starts zeroed. */
typedef struct BnRecorder {
    BN_LIST(int) cells;
    BN_LIST(BnDependencies *) parts;
    int depth;
    unsigned recording; /* changes whenever a recording begins or ends */
} BnRecorder;

typedef struct BnRecorderMark {
    int n_cells, n_parts;
} BnRecorderMark;

static inline BnRecorderMark bn_recorder_begin(BnRecorder *recorder) {
    recorder->depth++;
    recorder->recording++;
    return (BnRecorderMark){recorder->cells.count, recorder->parts.count};
}

/* Ends the innermost recording. The result lives in `arena`, and is added to the enclosing
 * recording, if there is one. */
BnDependencies *bn_recorder_end(BnRecorder *recorder, BnRecorderMark mark, unsigned round,
                                BnArena *arena);

/* Makes the current recording, if there is one, depend on another result. */
void bn_recorder_add_part(BnRecorder *recorder, BnDependencies *part, BnArena *arena);

/* Whether nothing that it depends on has changed. Any thread. */
bool bn_dependencies_are_valid(BnDependencies *dependencies, const BnFloorMemo *memo);
