/* Turns a setup's changes into steps, with backups, and keeps the record by which the setup can be
 * undone. */
#pragma once

#include "integrations/install/changes.h"
#include "integrations/install/steps.h"

typedef struct BnInstall {
    GPtrArray *steps; /* BnStep, as worked out so far */
    char *record_path;
    json_t *record; /* docs/other-editors.md has its format */
    GBytes *stored; /* the record as it was read; NULL if there was none */
} BnInstall;

/* Reads the record of what has been installed for that editor. NULL and `error` on failure. */
BnInstall *bn_install_open(const char *editor, GError **error);
void bn_install_free(BnInstall *install);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnInstall, bn_install_free)

/* This and the next only add steps, and write nothing. */
bool bn_install_add(BnInstall *install, const BnChanges *changes, const char *game, GError **error);

/* Undoes the files that only `game` needs, or all of them if `game` is NULL. */
bool bn_install_remove(BnInstall *install, const char *game, GError **error);

/* Applies the steps and stores the record. */
bool bn_install_commit(BnInstall *install, GError **error);
