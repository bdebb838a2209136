/* Helpers for other programs' text files, whose lines may end in LF, CRLF or CR. */
#pragma once

#include <glib.h>

#define BN_BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The line, from 1, on which `at` lies in `text`. */
static inline int bn_line_at(const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++) line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

static inline void bn_use_line_feeds(GString *text) {
    /* g_string_replace would move the rest of a long file once for each line. */
    size_t kept = 0;
    for (size_t i = 0; i < text->len; i++) {
        if (text->str[i] == '\r' && text->str[i + 1] == '\n') continue;
        text->str[kept++] = (char)(text->str[i] == '\r' ? '\n' : text->str[i]);
    }
    g_string_truncate(text, kept);
}
