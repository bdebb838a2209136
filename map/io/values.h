/* Words and numbers as people type them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* g_ascii_tolower, without the call. */
static inline char bn_lower(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

/* The words between spaces or commas, in lower case. Free with g_strfreev. */
char **bn_text_words(const char *value);

/* Valid UTF-8 with no control characters; other bytes are read as Latin-1. Free with g_free. */
char *bn_text_to_utf8(const char *bytes);

/* As bn_text_to_utf8, with "..." for the middle of a word of over 100 characters, and then of a
 * text of over 400. A map's keys and values may be of any length. Free with g_free. */
char *bn_text_for_terminal(const char *bytes);

/* Whether every editor reads the text back from between quotes, in a map or in entity definitions.
 * They disagree on escapes, so it may hold neither " nor \. */
bool bn_text_can_be_quoted(const char *text);

/* Whether `value` is `word`, whatever its letter case and the spaces around it. */
bool bn_text_is(const char *value, const char *word);

/* A qsort comparison for an array of strings, by their bytes. */
int bn_compare_texts(const void *a, const void *b);

/* One finite number, with a decimal point or comma, in any locale. */
bool bn_parse_number(const char *value, double *number);

/* Finite numbers separated by spaces or commas. Returns how many, or -1 if there are more than
 * `capacity` or anything else is there. */
int bn_parse_numbers(const char *value, double *numbers, int capacity);
