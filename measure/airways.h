/* Where air goes from a cell. */
#pragma once

#include "measure/beam.h"

/* `to` is a hairline only if air crosses it at about the height of the floor. Air goes no further
 * from there. `portal` is the one by which it left. */
typedef void BnAirVisit(void *user, int to, const BnPortal *portal);

/* For a cell that is no hairline. `log` is working memory. */
void bn_follow_air(const BnSpace *space, int cell, BnBeamLog *log, BnAirVisit *visit, void *user);

static inline bool bn_cell_is_void(const BnCell *cell) {
    return (bn_cell_has_sky(cell) || bn_cell_has_abyss(cell)) && !cell->hairline;
}
