/* Locates the items of a list in a JSON file, so that one can be edited without changing any other
 * byte. */
#pragma once

#include <glib.h>

typedef struct BnJsonItem {
    size_t start, end;
    size_t comma; /* the offset of the comma after it; 0 for the last item */
} BnJsonItem;

/* A copy with the same offsets, in which spaces replace the byte-order mark and the comments that
 * TrenchBroom allows. Free with g_string_free. */
GString *bn_json_without_comments(const GString *text);

/* `plain` is a valid object with no comments. Returns the offset of that member's value, or 0. */
size_t bn_json_find_member(const char *plain, const char *name);

/* The BnJsonItem of the list whose "[" is at `opening`. Free with g_array_unref. */
GArray *bn_json_items(const char *plain, size_t opening);
