/* Splits a script into words, skips its comments, and tracks the depth of its braces. */
#include "map/definitions/script.h"

#include <string.h>

BnScript bn_script_of(const BnText *text) {
    return (BnScript){text->bytes + text->start, text->bytes + text->size, 0};
}

static bool sees(const BnScript *script, const char pair[2]) {
    return script->end - script->at >= 2 && script->at[0] == pair[0] && script->at[1] == pair[1];
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_space(char byte) {
    return (unsigned char)byte <= ' ';
}

static void skip_block_comment(BnScript *script) {
    script->at += 2;
    while (script->at < script->end && !sees(script, "*/")) script->at++;
    if (script->at < script->end) script->at += 2;
}

static void skip_space(BnScript *script) {
    while (script->at < script->end) {
        if (sees(script, "//"))
            while (script->at < script->end && !is_line_end(*script->at)) script->at++;
        else if (sees(script, "/*"))
            skip_block_comment(script);
        else if (is_space(*script->at))
            script->at++;
        else
            return;
    }
}

/* An unclosed string ends with its line. */
static BnScriptWord quoted_word(BnScript *script) {
    const char *start = ++script->at;
    while (script->at < script->end && *script->at != '"' && !is_line_end(*script->at))
        script->at++;
    BnScriptWord word = {start, (size_t)(script->at - start), true};
    if (script->at < script->end) script->at++;
    return word;
}

static BnScriptWord bare_word(BnScript *script) {
    const char *start = script->at++;
    while (script->at < script->end && !is_space(*script->at) && !strchr("{}\"", *script->at) &&
           !sees(script, "//") && !sees(script, "/*"))
        script->at++;
    return (BnScriptWord){start, (size_t)(script->at - start), false};
}

typedef enum Token { TOKEN_END, TOKEN_BRACE, TOKEN_WORD } Token;

static Token next_token(BnScript *script, BnScriptWord *word) {
    skip_space(script);
    if (script->at == script->end) return TOKEN_END;
    if (*script->at == '{' || *script->at == '}') {
        if (*script->at++ == '{')
            script->depth++;
        else if (script->depth)
            script->depth--;
        return TOKEN_BRACE;
    }
    *word = *script->at == '"' ? quoted_word(script) : bare_word(script);
    return TOKEN_WORD;
}

bool bn_script_next_word(BnScript *script, BnScriptWord *word) {
    Token token = TOKEN_BRACE;
    while (token == TOKEN_BRACE) token = next_token(script, word);
    return token == TOKEN_WORD;
}

bool bn_script_enter(BnScript *script, BnScriptWord *kind, BnScriptWord *name) {
    BnScriptWord word;
    while (bn_script_next_member(script, &word)) continue;
    *kind = *name = (BnScriptWord){"", 0, false};
    for (Token token; (token = next_token(script, &word)) != TOKEN_END;) {
        if (script->depth) return true;
        if (token != TOKEN_WORD) continue;
        *kind = *name;
        *name = word;
    }
    return false;
}

bool bn_script_next_member(BnScript *script, BnScriptWord *word) {
    for (Token token; script->depth && (token = next_token(script, word)) != TOKEN_END;)
        if (token == TOKEN_WORD && script->depth == 1) return true;
    return false;
}

bool bn_script_word_is(BnScriptWord word, const char *text) {
    return word.length == strlen(text) && g_ascii_strncasecmp(word.at, text, word.length) == 0;
}

char *bn_script_word_name(BnScriptWord word) {
    return g_strdelimit(g_ascii_strdown(word.at, (gssize)word.length), "\\", '/');
}
