/* The words of a model that is text. Private to props/. */
#pragma once

#include "geom/vec.h"
#include "map/bytes.h"

/* Spaces, colons, round brackets and // comments part them. A brace, or anything in quotes, is a
 * word of its own. */
typedef struct BnWords {
    const char *word, *end; /* of the current one */
    int depth;              /* of braces */
} BnWords;

/* Before the first word. A NUL must follow the bytes. */
BnWords bn_words_of(const BnBytes *bytes);

/* False at the end of the text. */
bool bn_words_next(BnWords *words);
bool bn_word_is(const BnWords *words, const char *word);
void bn_words_skip(BnWords *words, int count);

/* Of the next words; NaN or G_MAXUINT32 where one is no such number. */
double bn_words_number(BnWords *words);
guint32 bn_words_index(BnWords *words);
BnVec3 bn_words_point(BnWords *words);
