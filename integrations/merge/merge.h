/* Inserts, replaces or removes one entry of ours, called a part, in a user's JSON or XML file. */
#pragma once

#include <jansson.h>

#include "map/io/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum BnPartFormat { BN_PART_JSON, BN_PART_XML } BnPartFormat;

/* All valid UTF-8.
 *
 *         `within`                      `key` and `name`            `text`
 * JSON    an array of the top object    a member and its value      an object
 * XML     a path: "user/ui/binds"       an attribute and its value  one element
 *
 * In XML, what `within` names is made if it is missing. */
typedef struct BnFilePart {
    BnPartFormat format;
    const char *within;
    const char *key, *name; /* identify our part among its siblings */
    const char *text;       /* NULL removes the part */
} BnFilePart;

/* Replaces the part where it stands, or adds it at the end. Every other byte stays.
 * A `file` that cannot be parsed is left as it is, and `path` names it in the error. */
bool bn_part_merge(GString *file, const char *path, const BnFilePart *part, GError **error);

json_t *bn_part_to_json(const BnFilePart *part);

/* Borrows its strings from `json`. False if that does not describe a part. */
bool bn_part_from_json(json_t *json, BnFilePart *part);

/* NULL, and an error with the line, unless `text` is a JSON object. */
json_t *bn_json_object_parse(const GString *text, const char *path, GError **error);

/* Replaces `text` with indented JSON that ends with a line end. */
void bn_json_assign(GString *text, const json_t *json);
