/* The cells to which air flows from a cell: the neighbours that a flood fill visits. */
#pragma once

#include "measure/portals/beam.h"

/* Called for each cell reached. `to` is a hairline cell only if air crosses it at about the height
 * of the floor, and the caller must not spread from there. `portal` is the one by which the air
 * left the first cell. */
typedef void BnAirCallback(void *user, int to, const BnPortal *portal);

/* `cell` must not be a hairline. `log` is working memory. */
void bn_follow_air(const BnSpace *space, int cell, BnBeamLog *log, BnAirCallback *visit,
                   void *user);

/* The same, for one of the cell's portals. */
void bn_follow_air_through(const BnSpace *space, int cell, const BnPortal *portal, BnBeamLog *log,
                           BnAirCallback *visit, void *user);

/* Marks each of a block's cells on a platform as inside if the air round it is. A lift that fills
 * its shaft has no portal to that air. */
void bn_flood_platforms(const BnSpace *space, int block, bool *inside);

/* Whether it is open to the sky or the abyss. Inside air that reaches such a cell has leaked. */
static inline bool bn_cell_is_void(const BnCell *cell) {
    return (bn_cell_has_sky(cell) || bn_cell_has_abyss(cell)) && !cell->hairline;
}
