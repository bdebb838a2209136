/* Serializes values as little-endian bytes. One function serves both directions, so that what is
 * written and what is read cannot drift apart. */
#pragma once

#include <glib.h>

#include "measure/cells/cell.h"
#include "measure/patch.h"
#include "navigator/fixture.h"
#include "route/links/entity_links.h"

typedef struct BnCodec {
    GString *out; /* NULL when reading */
    const guint8 *at, *end;
    BnArena *arena;    /* for what is read */
    uint32_t version;  /* of the file that is read */
    const char *fault; /* the first error in the input; after that, all reads give 0 */
} BnCodec;

static inline void bn_code_require(BnCodec *codec, bool holds, const char *fault) {
    if (!holds && !codec->fault) codec->fault = fault;
}

void bn_code_u32(BnCodec *codec, uint32_t *value);
void bn_code_u64(BnCodec *codec, uint64_t *value);

/* One byte, from 0 to `max`. Returns `value` when writing, and what was read otherwise. */
int bn_code_choice(BnCodec *codec, int value, int max);

/* These two refuse a number that is not finite. */
void bn_code_double(BnCodec *codec, double *value);
void bn_code_vec2(BnCodec *codec, BnVec2 *vec);

/* How many items follow, each of at least `min_size` bytes. Refuses a count that the rest of the
 * input could not hold. */
void bn_code_count(BnCodec *codec, int *count, size_t min_size);

void bn_code_flag(BnCodec *codec, bool *flag);
void bn_code_text(BnCodec *codec, const char **text);
void bn_code_patch(BnCodec *codec, BnPatch *patch);
void bn_code_entity_links(BnCodec *codec, const BnEntityLink **entity_links, int *count);

/* The optional end of a body: the level's jump scale, and the users and the kind of push of each
 * link that has been coded. It is left out if it would hold only zeros. */
void bn_code_tail(BnCodec *codec, BnJumpScale *scale, BnEntityLink *entity_links, int count);

void bn_code_fixtures(BnCodec *codec, const BnFixture **fixtures, int *count);
void bn_code_block(BnCodec *codec, BnBlock *block);
