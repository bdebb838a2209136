/* The tokens that every dialect shares, read in place. Private to map/. The text ends with a NUL,
 * so the loops here need no check of their position. */
#pragma once

#include "geom/vec.h"
#include "map/text.h"

typedef struct BnScanner {
    const BnText *text;
    const char *path;
    const char *at, *end;
    int line;
    char line_end; /* '\n', or '\r' in a file that has none */
    GError **error;
} BnScanner;

/* A stretch of the text, without quotes. */
typedef struct BnToken {
    const char *start;
    size_t length;
} BnToken;

BnScanner bn_scanner_start(const BnText *text, const char *path, GError **error);

/* For reading again a part of a text that is known to be sound. */
static inline BnScanner bn_scanner_at(const BnText *text, guint32 offset) {
    return (BnScanner){.text = text,
                       .at = text->bytes + offset,
                       .end = text->bytes + text->size,
                       .line_end = '\n'};
}

static inline guint32 bn_scan_offset(const BnScanner *scanner) {
    return (guint32)(scanner->at - scanner->text->bytes);
}

static inline bool bn_is_separator(char byte) {
    return (guchar)byte <= ' ';
}

/* g_ascii_tolower, without the call. */
static inline char bn_lower(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

char bn_scan_past_gaps(BnScanner *scanner);

/* Moves past spaces and comments. Returns the next token's first byte, or NUL at the end. */
static inline char bn_scan_peek(BnScanner *scanner) {
    scanner->at += *scanner->at == ' ';
    char next = *scanner->at;
    if (bn_is_separator(next) || next == '/' || next == ';') return bn_scan_past_gaps(scanner);
    return next;
}

/* Fails with "expected WHAT, found ...", or with a better cause if it sees one. Returns false. */
bool bn_scan_fail_expecting(BnScanner *scanner, const char *what);

static inline bool bn_scan_take(BnScanner *scanner, char mark, const char *what) {
    if (bn_scan_peek(scanner) != mark) return bn_scan_fail_expecting(scanner, what);
    scanner->at++;
    return true;
}

/* Three numbers in brackets, correctly rounded, in any locale. */
bool bn_scan_point(BnScanner *scanner, BnVec3 *point);

/* A quoted string, in which \" is still two bytes. */
bool bn_scan_string(BnScanner *scanner, BnToken *token, const char *what);

/* A quoted string, or else all up to the next space. */
bool bn_scan_name(BnScanner *scanner, BnToken *token, const char *what);

/* Whether the next token starts with `word`, in any letter case. */
bool bn_scan_sees(BnScanner *scanner, const char *word);
