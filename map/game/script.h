/* The words and blocks of shader scripts, materials and entityDefs. As in the games, no text is an
 * error: what cannot be made sense of is passed over. Private to map/. */
#pragma once

#include "map/io/text.h"

/* Borrowed from the script's text. */
typedef struct BnTerm {
    const char *at;
    size_t length;
    bool quoted;
} BnTerm;

typedef struct BnScript {
    const char *at, *end;
    size_t depth; /* of braces */
} BnScript;

BnScript bn_script_of(const BnText *text);

/* The next word at any depth. False at the end of the text. */
bool bn_script_word(BnScript *script, BnTerm *word);

/* Enters the next outermost block. `name` and `kind` are the last two words before it, and empty if
 * there are none. False at the end of the text. */
bool bn_script_enter(BnScript *script, BnTerm *kind, BnTerm *name);

/* The next word of that block, outside any inner one. False once the block has ended. */
bool bn_script_member(BnScript *script, BnTerm *word);

/* In any letter case. */
bool bn_term_is(BnTerm word, const char *text);

/* In lower case, with forward slashes. Free with g_free. */
char *bn_term_name(BnTerm word);
