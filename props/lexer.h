/* The lexer for the model formats that are text. Used only within props/. */
#pragma once

#include "geom/vec.h"
#include "map/io/bytes.h"

/* Spaces, colons, parentheses and // comments separate tokens. A brace, or a quoted string, is a
 * token of its own. */
typedef struct BnModelLexer {
    const char *token, *end; /* the current token's start and end */
    int depth;               /* of braces */
} BnModelLexer;

/* A lexer that stands before the first token. A NUL must follow the bytes. */
BnModelLexer bn_model_lexer_of(const BnBytes *bytes);

/* False at the end of the text. */
bool bn_model_lexer_next(BnModelLexer *lexer);
bool bn_model_lexer_is(const BnModelLexer *lexer, const char *token);
void bn_model_lexer_skip(BnModelLexer *lexer, int count);

/* Consumes the next token, and gives its text without quotes. */
const char *bn_model_lexer_text(BnModelLexer *lexer, size_t *size);

/* These consume the next tokens. They give NaN or G_MAXUINT32 for a token that is not such a
 * number. */
double bn_model_lexer_number(BnModelLexer *lexer);
guint32 bn_model_lexer_index(BnModelLexer *lexer);
BnVec3 bn_model_lexer_point(BnModelLexer *lexer);
