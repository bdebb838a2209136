/* The lexer that all map dialects share. Tokens point into the text. The text ends with a NUL, so
 * the loops here need no bounds checks. */
#pragma once

#include <string.h>

#include "geom/plane.h"
#include "map/io/text.h"

typedef struct BnScanner {
    const BnText *text;
    const char *path;
    const char *at, *end;
    int line;
    bool comment_is_open; /* no block comment ends after `at`, so do not search again */
    GError **error;
} BnScanner;

/* A slice of the text, without quotes. */
typedef struct BnToken {
    const char *start;
    size_t length;
} BnToken;

BnScanner bn_scanner_start(const BnText *text, const char *path, GError **error);

/* For reading again a part of a text that has parsed before. It reports no errors. */
static inline BnScanner bn_scanner_at(const BnText *text, guint32 offset) {
    return (BnScanner){.text = text, .at = text->bytes + offset, .end = text->bytes + text->size};
}

static inline guint32 bn_scan_offset(const BnScanner *scanner) {
    return (guint32)(scanner->at - scanner->text->bytes);
}

static inline bool bn_is_separator(char byte) {
    return (guchar)byte <= ' ';
}

char bn_scan_skip_space(BnScanner *scanner);

/* Moves past spaces and comments. Returns the next token's first byte, or NUL at the end. */
static inline char bn_scan_peek(BnScanner *scanner) {
    scanner->at += *scanner->at == ' ';
    char next = *scanner->at;
    if (bn_is_separator(next) || next == '/' || next == ';') return bn_scan_skip_space(scanner);
    return next;
}

/* Fails with "expected WHAT, found ...", or with a better cause if it sees one. Returns false. */
bool bn_scan_fail_expecting(BnScanner *scanner, const char *what);

static inline bool bn_scan_expect(BnScanner *scanner, char mark, const char *what) {
    if (bn_scan_peek(scanner) != mark) return bn_scan_fail_expecting(scanner, what);
    scanner->at++;
    return true;
}

/* Correctly rounded, in any locale. */
bool bn_scan_number(BnScanner *scanner, double *number);
bool bn_scan_vector(BnScanner *scanner, BnVec3 *vector);

/* Three numbers in brackets. */
bool bn_scan_point(BnScanner *scanner, BnVec3 *point);

/* The fast path for a face's three points. False, having read nothing, unless they start at once
 * and are in the plainest form. `valid` is set as by bn_plane_through. */
bool bn_scan_plain_plane(BnScanner *scanner, BnPlane *plane, bool *valid);

/* A quoted string, in which \" is still two bytes. */
bool bn_scan_string(BnScanner *scanner, BnToken *token, const char *what);

/* A quoted string, or else all up to the next space or comment. */
bool bn_scan_name(BnScanner *scanner, BnToken *token, const char *what);

/* All up to the next space, comment, bracket, brace or quote. May be empty. "nan(ind)" is one word.
 */
BnToken bn_scan_word(BnScanner *scanner);

/* Moves past any pairs of quoted strings. */
bool bn_scan_skip_keys(BnScanner *scanner);

/* Moves past any words and then a ')'. */
bool bn_scan_close_bracket(BnScanner *scanner);

/* Moves past the '}' of the block that the scanner is in, whose nesting depth is `depth`. */
bool bn_scan_close_block(BnScanner *scanner, int depth);

/* Fails if `depth` is over the limit on nesting. */
bool bn_scan_check_depth(BnScanner *scanner, int depth);

/* In any letter case. */
static inline bool bn_token_is(BnToken token, const char *word) {
    if (token.length != strlen(word)) return false;
    for (size_t i = 0; i < token.length; i++)
        if (bn_lower(token.start[i]) != bn_lower(word[i])) return false;
    return true;
}

/* Whether the next token starts with `word`, in any letter case. */
bool bn_scan_starts_with(BnScanner *scanner, const char *word);
