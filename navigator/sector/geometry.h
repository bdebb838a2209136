/* The geometry that a sector stores, so that its blocks can be cut again under a thing. */
#pragma once

#include "navigator/sector/build.h"

/* Mixes the offset into an id, since a map that is placed twice has two of each door. */
uint64_t bn_moved_id(uint64_t id, BnVec3 offset);

/* Gives the sector of the source at `index`, which has its chunks, its own geometry, and that of
 * other sectors which its cells always include. */
bool bn_sector_add_geometry(BnSector *sector, const BnSectorSource *sources, int count, int index,
                            GError **error);
