/* File writes and deletions that are applied as one transaction: all of them or none. */
#pragma once

#include "map/io/error.h"

typedef enum BnStepKind {
    BN_STEP_NONE, /* the file is already up to date */
    BN_STEP_CREATE,
    BN_STEP_UPDATE,
    BN_STEP_RESTORE, /* to what it was before the setup */
    BN_STEP_DELETE,
    BN_STEP_KEEP, /* we wrote it, but the user has changed it, so it is not deleted */
    BN_STEP_BACK_UP,
} BnStepKind;

typedef struct BnStep {
    BnStepKind kind;
    char *path;
    GBytes *before, *after; /* NULL where there is no such file */
    bool is_quiet;          /* our own bookkeeping, which is not listed to the user */
    char *mode_of;          /* NULL, or the file whose permissions a new one gets */
    char *detail;           /* NULL, or the text that is merged in */
} BnStep;

/* A list of BnStep. */
GPtrArray *bn_steps_new(void);

/* Takes a reference to the bytes. The result lives as long as `steps`. */
BnStep *bn_steps_add(GPtrArray *steps, BnStepKind kind, const char *path, GBytes *before,
                     GBytes *after);

/* Its name in JSON: "create", "back-up" ... */
const char *bn_step_name(BnStepKind kind);

/* Creates missing folders, follows symlinks and keeps permissions. If a step fails, the earlier
 * ones are rolled back. */
bool bn_steps_apply(const GPtrArray *steps, GError **error);

/* `*bytes` becomes NULL if there is no such file, which is not an error. */
bool bn_read_if_exists(const char *path, GBytes **bytes, GError **error);

/* A copy, to edit. */
GString *bn_string_of_bytes(GBytes *bytes);
