/* Selects, for each tile of the loaded sectors, the chunk that was cut from exactly those
 * sectors. */
#pragma once

#include "navigator/sector/sector_private.h"

typedef struct BnSelectedTile {
    BnTileCoord coord;
    const BnChunk *chunk; /* NULL for an empty tile beside a built level */
} BnSelectedTile;

typedef struct BnChunkSelection {
    GPtrArray *sectors; /* by GUID, and borrowed */
    GArray *tiles;      /* BnSelectedTile, in Z-order */
    GArray *
        absent; /* BnRect of each tile that has geometry, but whose cells no loaded sector stores */
} BnChunkSelection;

/* False and `error` if the sectors cannot be loaded together. The caller clears `selection` either
 * way. */
bool bn_select_chunks(BnSector *const *sectors, int count, BnChunkSelection *selection,
                      GError **error);

void bn_chunk_selection_clear(BnChunkSelection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnChunkSelection, bn_chunk_selection_clear)
