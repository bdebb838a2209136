/* A lexer for shader scripts, materials and entityDefs. As in the games, it reports no errors and
 * skips what it cannot understand. */
#pragma once

#include "map/io/text.h"

/* Borrowed from the script's text. */
typedef struct BnScriptWord {
    const char *at;
    size_t length;
    bool quoted;
} BnScriptWord;

typedef struct BnScript {
    const char *at, *end;
    size_t depth; /* of braces */
} BnScript;

BnScript bn_script_of(const BnText *text);

/* The next word at any depth. False at the end of the text. */
bool bn_script_next_word(BnScript *script, BnScriptWord *word);

/* Enters the next outermost block. `name` and `kind` are the last two words before it, and empty if
 * there are none. False at the end of the text. */
bool bn_script_enter(BnScript *script, BnScriptWord *kind, BnScriptWord *name);

/* The next word of that block, outside any inner one. False once the block has ended. */
bool bn_script_next_member(BnScript *script, BnScriptWord *word);

/* In any letter case. */
bool bn_script_word_is(BnScriptWord word, const char *text);

/* In lower case, with forward slashes. Free with g_free. */
char *bn_script_word_name(BnScriptWord word);
