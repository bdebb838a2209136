/* Reads the patches of one clip variant from a .bnav. `first` is the first variant, which may be
 * `variant` itself. */
#pragma once

#include "navigator/format/codec.h"
#include "navigator/ground/storage.h"

/* Each patch and block is preceded by a reference: 0 if it follows, or else 1 plus the index of an
 * equal one in the first clip variant. */
enum { BN_REFERENCE_SIZE = 4 };

/* -1 if the item itself follows, or else an index from `min` up to `count`. */
int bn_read_reference(BnCodec *codec, int min, int count);

void bn_read_patches(BnCodec *codec, const BnGround *first, BnGround *variant);

/* Checks them just the same, but keeps them packed until bn_ground_finish. Only the summary of the
 * first variant gets their area and bounds. */
void bn_read_patches_packed(BnCodec *codec, const BnGround *first, BnGround *variant,
                            BnArena *scratch);
