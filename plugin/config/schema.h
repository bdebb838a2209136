/* Reads and writes a struct's members as "key = value" text, by a table of their names, types and
 * ranges. Settings and profiles both use it. */
#pragma once

#include "map/io/ini_file.h"

typedef enum BnValueKind {
    BN_VALUE_NUMBER,       /* double, from `low` to `high` */
    BN_VALUE_COUNT,        /* int, from `low` to `high` */
    BN_VALUE_SWITCH,       /* bool */
    BN_VALUE_CHOICE,       /* an enum: the index among `choices` */
    BN_VALUE_FLAGS,        /* unsigned: a bit for each of `choices`; or "all" or "none" */
    BN_VALUE_TEXT,         /* char *, owned; NULL if empty */
    BN_VALUE_PATH,         /* the same, relative to the file that sets it */
    BN_VALUE_NAME_OR_PATH, /* a path if it has a slash */
} BnValueKind;

typedef struct BnProperty {
    const char *name;
    BnValueKind kind;
    size_t offset;
    double low, high;
    const char *const *choices; /* end with NULL */
} BnProperty;

typedef struct BnSchema {
    const char *noun; /* what messages call a key */
    const BnProperty *properties;
    size_t count;
} BnSchema;

/* `path` is the file that the entry came from, or NULL. */
bool bn_schema_set(const BnSchema *schema, void *target, const BnIniEntry *entry, const char *path,
                   GError **error);

bool bn_schema_set_all(const BnSchema *schema, void *target, const BnIniSection *section,
                       const char *path, GError **error);

/* NULL if there is none. As in a file, a dash or a space may stand for an underscore. */
const BnProperty *bn_schema_find(const BnSchema *schema, const char *key);

/* A field's value as bn_schema_set reads it. Free with g_free. */
char *bn_property_text(const BnProperty *property, const void *source);
