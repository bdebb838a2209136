/* What a setup wants of an editor's files. Listing a change touches no file: integrations/install.h
 * works out the steps, and takes them. Every string is copied. */
#pragma once

#include "integrations/merge.h"

typedef struct BnFileChange {
    char *path;    /* absolute */
    GBytes *bytes; /* all of the file; or, with parts, what it starts from if it is missing */
    json_t *parts; /* NULL for a file that is ours alone; or else as bn_part_to_json makes them */
} BnFileChange;

typedef struct BnChanges {
    GPtrArray *files; /* BnFileChange */
    GPtrArray *notes; /* sentences that tell the user what to do next */
} BnChanges;

BnChanges *bn_changes_new(void);
void bn_changes_free(BnChanges *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnChanges, bn_changes_free)

/* A file that is ours alone. `size` is -1 for a string. The result lives as long as `changes`. */
BnFileChange *bn_changes_add_file(BnChanges *changes, const char *path, const char *bytes,
                                  gssize size);

/* Our part of a file of the user's, which starts as `seed` if it is missing. One file may get
 * several parts. */
void bn_changes_merge(BnChanges *changes, const char *path, const char *seed,
                      const BnFilePart *part);

/* The same for a file that hides the editor's `stock` one, and so starts as a copy of that. `stock`
 * may be NULL or missing. */
bool bn_changes_merge_over(BnChanges *changes, const char *path, const char *stock,
                           const char *seed, const BnFilePart *part, GError **error);

void bn_changes_note(BnChanges *changes, const char *format, ...) G_GNUC_PRINTF(2, 3);
