/* Where the items of a list lie in a JSON file, so that an edit need touch no other byte. */
#pragma once

#include <glib.h>

typedef struct BnJsonItem {
    size_t start, end;
    size_t comma; /* the one that follows it; 0 for the last */
} BnJsonItem;

/* A copy in which spaces stand for the byte-order mark, and for the comments that TrenchBroom
 * allows. Free with g_string_free. */
GString *bn_json_without_comments(const GString *text);

/* `plain` is a valid object with no comments. Where the value of that member starts, or 0. */
size_t bn_json_find_member(const char *plain, const char *name);

/* The BnJsonItem of the list whose "[" is at `opening`. Free with g_array_unref. */
GArray *bn_json_items(const char *plain, size_t opening);
