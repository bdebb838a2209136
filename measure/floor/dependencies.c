/* Records dependencies, and validates them lazily by a depth-first walk whose answer is kept for
 * the rest of the round. */
#include "measure/floor/dependencies.h"

void bn_notes_add_part(BnNotes *notes, BnTrace *part, BnArena *arena) {
    if (notes->depth) BN_PUSH(arena, notes->parts, part);
}

BnTrace *bn_notes_end(BnNotes *notes, BnNotesMark mark, unsigned round, BnArena *arena) {
    int n_cells = notes->cells.count - mark.n_cells, n_parts = notes->parts.count - mark.n_parts;
    BnTrace *trace = BN_NEW(arena, BnTrace, 1);
    *trace = (BnTrace){round, n_cells, n_parts,
                       n_cells ? BN_COPY(arena, notes->cells.at + mark.n_cells, n_cells) : NULL,
                       n_parts ? BN_COPY(arena, notes->parts.at + mark.n_parts, n_parts) : NULL};
    notes->cells.count = mark.n_cells;
    notes->parts.count = mark.n_parts;
    notes->depth--;
    notes->page++;
    bn_notes_add_part(notes, trace, arena);
    return trace;
}

/* Threads that check the same dependencies at once all store the same answer, so no lock is
 * needed. */
bool bn_trace_holds(BnTrace *trace, const BnFloorMemory *memory) {
    unsigned held_in = atomic_load_explicit(&trace->held_in, memory_order_relaxed);
    if (held_in == memory->round || !held_in) return held_in;
    bool holds = true;
    for (int i = 0; holds && i < trace->n_cells; i++)
        holds = memory->touched_in[trace->cells[i]] <= held_in;
    for (int i = 0; holds && i < trace->n_parts; i++)
        holds = bn_trace_holds(trace->parts[i], memory);
    atomic_store_explicit(&trace->held_in, holds ? memory->round : 0, memory_order_relaxed);
    return holds;
}
