/* Reads the cells of one clip variant from a .bnav, and finds their portals. `first` is the first
 * variant. */
#pragma once

#include "navigator/format/codec.h"
#include "navigator/ground/storage.h"

void bn_read_cells(BnCodec *codec, const BnGround *first, BnGround *ground, BnArena *scratch);

/* For another variant. Checks them just the same, but keeps them packed until
 * bn_ground_unpack_variants. */
void bn_read_cells_packed(BnCodec *codec, const BnGround *first, BnGround *variant,
                          BnArena *scratch);
