/* The lexer for FGDs, and for the model expressions that TrenchBroom allows in them. */
#pragma once

#include <stdbool.h>

/* Borrowed from a text that ends with a NUL. A string has its quotes, and the token at the end of
 * the text is empty. */
typedef struct BnFgdToken {
    const char *start, *end;
    bool is_unclosed; /* a string that runs to the end of the text */
} BnFgdToken;

/* The first token at or after `at`. */
BnFgdToken bn_fgd_token(const char *at);

/* Whether it is neither a string, a mark nor the end. */
bool bn_fgd_token_is_word(BnFgdToken token);

/* In any letter case. */
bool bn_fgd_token_is(BnFgdToken token, const char *word);

/* Without a string's quotes. Free with g_free. */
char *bn_fgd_token_text(BnFgdToken token);
