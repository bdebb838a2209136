/* Sorts the cells of the survey's view by their navmesh, and floods on from the reached ones into
 * those that have none. */
#include "play/questions/unreached.h"

#include "base/hash.h"
#include "play/findings/survey.h"
#include "play/questions/banding.h"
#include "route/query/locate.h"

typedef enum CellState { NO_NAVMESH, NOT_REACHED, REACHED, ADJOINING } CellState;

/* For each island. NULL if no start has ground. */
static bool *islands_ahead(const BnJudge *judge, BnArena *arena) {
    int count = judge->view->navmesh->islands.count;
    bool *ahead = NULL;
    for (int i = 0; i < judge->origins.count; i++) {
        BnLocation start = bn_view_land(judge->view, judge->origins.at[i]);
        if (start.polygon < 0) continue;
        if (!ahead) ahead = BN_NEW0(arena, bool, count);
        const bool *leads_to = bn_component_at(judge->view, start)->leads_to;
        for (int k = 0; k < count; k++) ahead[k] |= leads_to[k];
    }
    return ahead;
}

static CellState state_of(const BnView *view, const bool *ahead, int index) {
    BnUsableCell cell;
    if (!bn_usable_cell(view, index, &cell)) return NO_NAVMESH;
    BnVec2 centre = bn_polygon_centre(cell.shape);
    for (int i = 0; i < cell.n_regions; i++)
        if (ahead[bn_view_island(view,
                                 bn_nearest_in_region(view->navmesh, cell.regions[i], centre))])
            return REACHED;
    return cell.is_beside ? NO_NAVMESH : NOT_REACHED;
}

/* Down any depth, but up no more than a step, or it would climb to the rafters. */
static void flood(const BnView *view, uint8_t *states, BnArena *scratch) {
    const BnSpace *space = view->navmesh->agent->space;
    int *queue = BN_NEW(scratch, int, space->n_cells), count = 0;
    for (int i = 0; i < space->n_cells; i++)
        if (states[i] == REACHED) queue[count++] = i;
    for (int next = 0; next < count; next++) {
        const BnCell *cell = bn_space_cell(space, queue[next]);
        BnCellPortals portals = bn_space_portals(space, queue[next]);
        for (const BnPortal *portal = portals.at; portal < portals.at + portals.count; portal++) {
            int beyond = bn_space_beyond(space, queue[next], portal);
            if (states[beyond] != NO_NAVMESH || bn_cell_has_abyss(bn_space_cell(space, beyond)))
                continue;
            BnSegment edge = bn_portal_segment(cell, portal);
            BnField rise = bn_field_sub(bn_space_cell(space, beyond)->floor, cell->floor);
            if (!bn_at_most(bn_min(bn_field_at(rise, edge.a), bn_field_at(rise, edge.b)),
                            view->profile.step))
                continue;
            states[beyond] = ADJOINING;
            queue[count++] = beyond;
        }
    }
}

const BnUnreached *bn_find_unreached(const BnSurvey *survey) {
    const BnView *view = survey->judge.view;
    const BnAgentSpace *agent = view->navmesh->agent;
    BnBanding banding = {.context = view->worlds->context};
    BnArena *scratch = &banding.context->scratch;
    BnArenaMark mark = bn_arena_mark(scratch);
    const bool *ahead = islands_ahead(&survey->judge, scratch);
    int n_cells = ahead ? agent->space->n_cells : 0;
    uint8_t *states = BN_NEW(scratch, uint8_t, n_cells);
    for (int i = 0; i < n_cells; i++) states[i] = (uint8_t)state_of(view, ahead, i);
    if (ahead) flood(view, states, scratch);
    for (int i = 0; i < n_cells; i++) {
        const BnCell *cell = bn_space_cell(agent->space, i);
        if (states[i] != REACHED && agent->inside[i] && bn_cell_is_ground(cell))
            bn_add_band_piece(&banding, cell->shape, cell->floor,
                              states[i] == ADJOINING ? BN_ADJOINING : BN_REMOTE);
    }
    bn_arena_rewind(scratch, mark);
    bn_end_band(&banding, NULL);
    return BN_COPY(&banding.context->arena,
                   (&(BnUnreached){banding.bands.pieces.at, banding.index}), 1);
}

uint64_t bn_unreached_checksum(const BnUnreached *unreached, BnRect rect) {
    uint64_t sum = 0;
    BN_INDEX_EACH (i, &unreached->index, rect) {
        const BnBandPiece *piece = &unreached->pieces[i];
        if (bn_rects_overlap(rect, unreached->index.levels[0][i]))
            sum += bn_ground_checksum(piece->shape, piece->floor) * (2 * (uint64_t)piece->band + 1);
    }
    return sum;
}

BnReachSplit bn_split_by_reach(const BnUnreached *unreached, BnPolygon shape, BnField floor,
                               bool is_unusable, BnArena *arena) {
    BnPolygons whole = {0}, covered = {0}, kept = {0};
    BN_PUSH(arena, whole, shape);
    BnPolygons rest = whole;
    BnRect rect = bn_polygon_rect(shape);
    BN_INDEX_EACH (i, &unreached->index, rect)
        if (bn_rects_overlap(rect, unreached->index.levels[0][i]) &&
            !(is_unusable && unreached->pieces[i].band == BN_ADJOINING))
            rest = bn_subtract_piece(rest, floor, &unreached->pieces[i], arena, &covered);
    if (!covered.count) return (BnReachSplit){.reached = whole};
    for (const BnPolygon *part = rest.at; part < rest.at + rest.count; part++)
        if (!bn_polygon_is_thinner(*part, BN_TOL_HAIRLINE)) BN_PUSH(arena, kept, *part);
    return (BnReachSplit){kept, kept.count ? covered : whole};
}
