/* The cells as one agent can use them, which is the first stage of its navmesh. Each cell gets its
 * usable part, the crossings by which the agent can leave it, and the barriers that it must keep
 * away from. */
#pragma once

#include "measure/floor/join.h"
#include "route/agent/blocks.h"
#include "route/agent/body.h"

/* A part of a cell's edge over which the agent can walk or swim into the cell `to`. */
typedef struct BnCrossing {
    BnSegment near, far; /* on this cell and on `to`; they differ only across a crack or a bevel */
    BnBlockRef to;
    bool minor; /* a swimmer has a taller opening above or below this one, and so need not keep
                   clear of the walls beyond it */
} BnCrossing;

typedef BN_LIST(BnCrossing) BnCrossings;

/* An edge that the agent cannot cross and must keep away from: a wall, a ledge, or the border of
 * unusable ground. The agent is on its left. */
typedef struct BnBarrier {
    BnSegment segment;
    BnVec2 inward;
    double margin; /* the fraction of its half width that the body keeps from it */
    bool open;     /* there is free space beyond it, to jump or fall into */
    bool ledge;    /* it is open, and the floor beyond is no higher */
} BnBarrier;

typedef BN_LIST(BnBarrier) BnBarriers;

typedef struct BnAgentCell {
    BnPolygon usable; /* the part of the cell that is high and shallow enough; may be empty */
    BnRange floors, ceilings; /* their heights over `usable` */
    BnCrossings crossings;
    BnBarriers barriers;
} BnAgentCell;

/* A BnAgentCell for each cell of a space. */
typedef struct BnAgentCells {
    const BnSpace *space;
    const int *first_of_slot; /* the index in the space of each block's cell 0 */
    const int *slot_of_block;
    BnAgentCell **of_block;
} BnAgentCells;

static inline BnAgentCell *bn_agent_cell(const BnAgentCells *cells, int cell) {
    int block = cells->space->block_of_cell[cell];
    return &cells->of_block[block][cell - cells->space->blocks[block].first_cell];
}

/* The index in the space of the cell that a crossing leads to. */
static inline int bn_crossing_to(const BnAgentCells *cells, const BnCrossing *crossing) {
    return cells->first_of_slot[crossing->to.slot] + crossing->to.index;
}

typedef struct BnAgentSpace {
    const BnSpace *space;
    const bool *inside; /* for each cell: whether it is inside the level */
    BnProfile profile;
    BnBody body;
    double min_height, wade_depth; /* see profile.h */
    double max_gap;                /* the widest crack that it crosses */
    double max_climb;              /* the body rests on anything under it that is lower than this */
    BnAgentCells cells;
    BnBlockSlots slots;
    double reach; /* a cell's crossings and barriers depend on the cells this near */
    BnBlockResults results;
    /* Bounds the cells, crossings and barriers that differ from the earlier agent space's. */
    BnIndex changes;
    /* For each slot, NULL or a flag for each cell: it was kept, but its crossings or barriers were
     * not. */
    bool *const *is_altered;
} BnAgentSpace;

/* What an agent space is made from. */
typedef struct BnAgentInput {
    const BnSpace *space;
    const bool *inside;
    double max_gap; /* of the rules */
    BnProfile profile;
} BnAgentInput;

/* u. The widest crack that an agent crosses, given the rules' `max_gap`. */
static inline double bn_agent_max_gap(const BnProfile *profile, double max_gap) {
    return bn_min(max_gap, profile->width / 2);
}

/* Fills in a zeroed `agent`, which lives in `arena` and borrows the input's space and flags. It
 * takes all that no change is near from `earlier`, which may be NULL, and otherwise has the
 * same profile and rules. The caller clears `agent`, even if this unwinds. */
void bn_agent_space_build(BnAgentSpace *agent, const BnAgentInput *input,
                          const BnAgentSpace *earlier, BnParallel *parallel, BnArena *arena,
                          BnArena *scratch);
void bn_agent_space_clear(BnAgentSpace *agent);

/* The index that a cell of a block had in the earlier agent space, or -1 if it has changed there in
 * any way. */
static inline int bn_unaltered_cell(const BnAgentSpace *agent, BnBlockRef cell) {
    const bool *is_altered = agent->is_altered[cell.slot];
    return is_altered && is_altered[cell.index]
               ? -1
               : bn_earlier_index(&agent->slots.cells[cell.slot], cell.index);
}

static inline BnBlockRef bn_cell_ref(const BnAgentSpace *agent, int cell) {
    int block = agent->space->block_of_cell[cell];
    return (BnBlockRef){agent->slots.of_block[block],
                        cell - agent->space->blocks[block].first_cell};
}

static inline BnField bn_cell_depth(const BnCell *cell) {
    return bn_field_sub(cell->water, cell->floor);
}

static inline bool bn_agent_swims_at(const BnAgentSpace *agent, const BnCell *cell, BnVec2 at) {
    return agent->profile.swim && cell->liquid &&
           !bn_profile_is_harmed(&agent->profile, cell->liquid) &&
           !bn_at_most(bn_field_at(bn_cell_depth(cell), at), agent->wade_depth);
}

/* The part of a join between two fractions of its length, as a crossing. */
BnCrossing bn_join_crossing(const BnAgentSpace *agent, const BnCell *cell, const BnJoin *join,
                            BnRange part);

/* Narrows `fractions` of a segment to where a field is at most `limit`. */
static inline BnRange bn_where_at_most(BnRange fractions, BnSegment segment, BnField field,
                                       double limit) {
    return bn_range_below_zero(fractions, bn_field_at(field, segment.a) - limit - BN_TOL_LIMIT,
                               bn_field_at(field, segment.b) - limit - BN_TOL_LIMIT);
}
