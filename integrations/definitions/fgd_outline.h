/* Locates the classes of an FGD, so that keys can be inserted without changing anything else. */
#pragma once

#include "map/io/error.h"

typedef struct BnFgdClass {
    char *classname;
    bool has_brushes;
    GHashTable *keys; /* the set of keys that it defines itself, in lower case */
    size_t end;       /* the offset of its closing "]" in the text */
} BnFgdClass;

typedef struct BnFgdOutline {
    GString *text;   /* with each included file in the place of its @include */
    GArray *classes; /* BnFgdClass, in order, without base classes */
} BnFgdOutline;

/* A `path` of NULL gives an empty one. NULL and `error` on failure. */
BnFgdOutline *bn_fgd_outline_read(const char *path, GError **error);
void bn_fgd_outline_free(BnFgdOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnFgdOutline, bn_fgd_outline_free)
