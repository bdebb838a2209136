/* Follows air through portals. Cells thinner than BN_TOL_HAIRLINE are crossed by a beam, in a
 * straight line, so that a map does not leak along the seams between its brushes. */
#include "measure/flood/airflow.h"

#include "base/work.h"
#include "measure/portals/locate.h"

/* u. How far air is followed through hairline cells that lie side by side. */
#define HAIRLINE_RUN (8 * BN_TOL_HAIRLINE)

/* u. A hairline whose floor is further below its neighbour's is a crack, with no ground. */
#define HAIRLINE_DIP 1.0

typedef struct Crossing {
    const BnSpace *space;
    const BnPortal *portal;
    BnBeamLog *log;
    BnAirCallback *visit;
    void *user;
} Crossing;

/* Air crosses a hairline cell, but does not run along it or sink down it. */
static void cross_hairline(const Crossing *crossing, const BnBeam *beam) {
    const BnSpace *space = crossing->space;
    const BnBeamSide *a = &beam->sides[0], *b = &beam->sides[1];
    if (bn_max(a->ceiling - a->max_floor, b->ceiling - b->max_floor) <= BN_TOL_HAIRLINE) return;
    if (!bn_space_cell(space, beam->cell)->hairline) {
        double length = (b->fraction - a->fraction) * beam->length;
        if (length > BN_TOL_HAIRLINE) crossing->visit(crossing->user, beam->cell, crossing->portal);
        return;
    }
    if (a->floor >= a->max_floor - HAIRLINE_DIP)
        crossing->visit(crossing->user, beam->cell, crossing->portal);
    BnBeamExits exits;
    bn_beam_find_exits(space, beam, HAIRLINE_RUN, false, &exits);
    for (BnBeam next; bn_beam_next(&exits, &next);)
        if (bn_beam_log(crossing->log, &next, false)) cross_hairline(crossing, &next);
}

static inline void pass_through(const Crossing *crossing, int cell, const int *neighbours) {
    const BnPortal *portal = crossing->portal;
    if (!portal->passes_air) return;
    const BnSpaceBlock *beyond = &crossing->space->blocks[neighbours[portal->neighbour]];
    if (!beyond->block.cells[portal->cell].hairline) {
        crossing->visit(crossing->user, beyond->first_cell + portal->cell, portal);
        return;
    }
    BnBeam beam = bn_beam_start(crossing->space, cell, portal);
    crossing->log->count = 0;
    cross_hairline(crossing, &beam);
}

void bn_follow_air_through(const BnSpace *space, int cell, const BnPortal *portal, BnBeamLog *log,
                           BnAirCallback *visit, void *user) {
    bn_spend_ticks(8);
    pass_through(&(Crossing){space, portal, log, visit, user}, cell,
                 space->blocks[space->block_of_cell[cell]].neighbours);
}

void bn_follow_air(const BnSpace *space, int cell, BnBeamLog *log, BnAirCallback *visit,
                   void *user) {
    BnCellPortals portals = bn_space_portals(space, cell);
    const int *neighbours = space->blocks[space->block_of_cell[cell]].neighbours;
    for (const BnPortal *portal = portals.at; portal < portals.at + portals.count; portal++)
        pass_through(&(Crossing){space, portal, log, visit, user}, cell, neighbours);
}

void bn_flood_platforms(const BnSpace *space, int block, bool *inside) {
    bn_spend_ticks((int64_t)space->blocks[block].block.n_cells * 7);
    const BnSpaceBlock *own = &space->blocks[block];
    for (int i = 0; i < own->block.n_cells; i++) {
        const BnCell *cell = &own->block.cells[i];
        if (inside[own->first_cell + i] || !cell->platform || cell->hairline) continue;
        BnVec2 at = bn_polygon_centre(cell->shape);
        double floor = bn_field_at(cell->floor, at), ceiling = bn_field_at(cell->ceiling, at);
        int round =
            bn_space_locate_in_air(space, bn_with_z(at, bn_min(floor + 1, (floor + ceiling) / 2)));
        inside[own->first_cell + i] = round >= 0 && inside[round];
    }
}
