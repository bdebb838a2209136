/* The changes that a setup wants in an editor's files. Adding one writes nothing: install.h turns
 * them into steps and applies those. Every string is copied. */
#pragma once

#include "integrations/merge/merge.h"

typedef struct BnFileChange {
    char *path;    /* absolute */
    GBytes *bytes; /* the whole file; with parts, the initial text for a missing file */
    json_t *parts; /* an array from bn_part_to_json; NULL if we write the whole file */
} BnFileChange;

typedef struct BnChanges {
    GPtrArray *files; /* BnFileChange */
    GPtrArray *notes; /* sentences that tell the user what to do next */
} BnChanges;

BnChanges *bn_changes_new(void);
void bn_changes_free(BnChanges *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnChanges, bn_changes_free)

/* Adds a file that we write whole. `size` is -1 for a string. The result lives as long as
 * `changes`. */
BnFileChange *bn_changes_add_file(BnChanges *changes, const char *path, const char *bytes,
                                  gssize size);

/* Adds a part to merge into a user's file, which starts as `initial_text` if it is missing. One
 * file may get several parts. */
void bn_changes_merge(BnChanges *changes, const char *path, const char *initial_text,
                      const BnFilePart *part);

/* The same for a file that overrides the editor's `stock` one, and so starts as a copy of that.
 * `stock` may be NULL or missing. */
bool bn_changes_merge_over(BnChanges *changes, const char *path, const char *stock,
                           const char *initial_text, const BnFilePart *part, GError **error);

void bn_changes_note(BnChanges *changes, const char *format, ...) G_GNUC_PRINTF(2, 3);
