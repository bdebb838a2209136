/* Selects, for each tile of the loaded sectors, the chunk that was cut from exactly those
 * sectors. */
#pragma once

#include "navigator/sector/sector_private.h"

typedef struct BnChosen {
    BnTilePlace place;
    const BnChunk *chunk; /* NULL for an empty tile beside a built level */
} BnChosen;

typedef struct BnSectorChoice {
    GPtrArray *sectors; /* by GUID, and borrowed */
    GArray *tiles;      /* BnChosen, in Z-order */
    GArray *
        absent; /* BnRect of each tile that has geometry, but whose cells no loaded sector stores */
} BnSectorChoice;

/* False and `error` if the sectors cannot be loaded together. The caller clears `choice` either
 * way. */
bool bn_sector_choose(BnSector *const *sectors, int count, BnSectorChoice *choice, GError **error);

void bn_sector_choice_clear(BnSectorChoice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnSectorChoice, bn_sector_choice_clear)
