/* The words of a model that is text. Private to props/. */
#pragma once

#include "geom/vec.h"
#include "map/io/bytes.h"

/* Spaces, colons, round brackets and // comments part them. A brace, or anything in quotes, is a
 * word of its own. */
typedef struct BnModelLexer {
    const char *token, *end; /* of the current one */
    int depth;               /* of braces */
} BnModelLexer;

/* Before the first word. A NUL must follow the bytes. */
BnModelLexer bn_model_lexer_of(const BnBytes *bytes);

/* False at the end of the text. */
bool bn_model_lexer_next(BnModelLexer *lexer);
bool bn_model_lexer_is(const BnModelLexer *lexer, const char *token);
void bn_model_lexer_skip(BnModelLexer *lexer, int count);

/* Of the next words; NaN or G_MAXUINT32 where one is no such number. */
double bn_model_lexer_number(BnModelLexer *lexer);
guint32 bn_model_lexer_index(BnModelLexer *lexer);
BnVec3 bn_model_lexer_point(BnModelLexer *lexer);
