/* Selects, for each tile of the loaded sectors, the chunk that was cut from exactly those
 * sectors. */
#pragma once

#include "navigator/sector/sector_private.h"

typedef struct BnSelectedTile {
    BnTileCoord coord;
    const BnChunk *chunk;  /* NULL for an empty tile beside a built level */
    const BnSector *owner; /* of the chunk */
} BnSelectedTile;

/* It never changes, so any thread may read it. */
typedef struct BnChunkSelection {
    GPtrArray *sectors; /* a reference to each, by precedence and then by GUID */
    GArray *tiles;      /* BnSelectedTile, in Z-order */
    GArray *absent;     /* BnRect of each tile with geometry whose cells no loaded sector stores */
} BnChunkSelection;

/* NULL and `error` if the sectors cannot be loaded together. */
BnChunkSelection *bn_select_chunks(BnSector *const *sectors, int count, GError **error);
BnChunkSelection *bn_chunk_selection_ref(BnChunkSelection *selection); /* may be NULL */
void bn_chunk_selection_unref(BnChunkSelection *selection);            /* likewise */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnChunkSelection, bn_chunk_selection_unref)

/* bn_sectors_join, for chunks that are selected already. */
BnGround *bn_chunks_join(const BnChunkSelection *selection, const BnGround *earlier,
                         const BnMeasureOptions *options, GError **error);
