/* Records dependencies, and validates them lazily by a depth-first walk whose answer is kept for
 * the rest of the round. */
#include "measure/floor/dependencies.h"

void bn_recorder_add_part(BnRecorder *recorder, BnDependencies *part, BnArena *arena) {
    if (recorder->depth) BN_PUSH(arena, recorder->parts, part);
}

BnDependencies *bn_recorder_end(BnRecorder *recorder, BnRecorderMark mark, unsigned round,
                                BnArena *arena) {
    int n_cells = recorder->cells.count - mark.n_cells,
        n_parts = recorder->parts.count - mark.n_parts;
    BnDependencies *dependencies = BN_NEW(arena, BnDependencies, 1);
    *dependencies = (BnDependencies){
        round, n_cells, n_parts,
        n_cells ? BN_COPY(arena, recorder->cells.at + mark.n_cells, n_cells) : NULL,
        n_parts ? BN_COPY(arena, recorder->parts.at + mark.n_parts, n_parts) : NULL};
    recorder->cells.count = mark.n_cells;
    recorder->parts.count = mark.n_parts;
    recorder->depth--;
    recorder->recording++;
    bn_recorder_add_part(recorder, dependencies, arena);
    return dependencies;
}

/* Threads that check the same dependencies at once all store the same answer, so no lock is
 * needed. */
bool bn_dependencies_are_valid(BnDependencies *dependencies, const BnFloorMemo *memo) {
    unsigned valid_in = atomic_load_explicit(&dependencies->valid_in, memory_order_relaxed);
    if (valid_in == memo->round || !valid_in) return valid_in;
    bool valid = true;
    for (int i = 0; valid && i < dependencies->n_cells; i++)
        valid = memo->changed_in[dependencies->cells[i]] <= valid_in;
    for (int i = 0; valid && i < dependencies->n_parts; i++)
        valid = bn_dependencies_are_valid(dependencies->parts[i], memo);
    atomic_store_explicit(&dependencies->valid_in, valid ? memo->round : 0, memory_order_relaxed);
    return valid;
}
