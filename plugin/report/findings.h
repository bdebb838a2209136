/* Collects findings, each one problem at one place in a map, and groups them by kind into
 * warnings. */
#pragma once

#include "plugin/report/warnings.h"

/* The most serious first. */
typedef enum BnFindingKind {
    BN_FINDING_NOTHING_SOLID,
    BN_FINDING_BURIED_ENTITIES,
    BN_FINDING_MISSING_INSTANCE,
    BN_FINDING_LEAK,
    BN_FINDING_BROKEN_BRUSH,
    BN_FINDING_BROKEN_PROMISE,
    BN_FINDING_DANGLING_TARGET,
    BN_FINDING_MISSING_MODEL,
    BN_FINDING_BAD_NAV_ROLE,
    BN_FINDING_BAD_TRAVEL_COST,
    BN_FINDING_BAD_VALUE,
    BN_FINDING_BAD_DEFINITIONS,
    BN_FINDING_UNMARKED_PROP,
    BN_FINDING_WIDE_PROFILE,
    BN_FINDING_BAD_FACE,
    BN_FINDING_UNKNOWN_CLASS, /* the first of the notes */
    BN_FINDING_UNUSED_DEVICE,
} BnFindingKind;

enum {
    BN_FIRST_NOTE = BN_FINDING_UNKNOWN_CLASS,
    BN_N_FINDING_KINDS = BN_FINDING_UNUSED_DEVICE + 1
};

/* Starts zeroed. */
typedef struct BnFindings {
    GArray *places[BN_N_FINDING_KINDS];
} BnFindings;

/* Copies `place` and its model, and gives the copy this message. */
void bn_findings_add(BnFindings *findings, BnFindingKind kind, BnWarningPlace place,
                     const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Groups the findings that are only notes, and takes them out of `findings`. Free the result with
 * bn_warnings_free. */
BnWarning *bn_findings_take_notes(BnFindings *findings, int *count);

/* Groups the findings into warnings, drops any notes, and empties `findings`. Free the result with
 * bn_warnings_free. */
BnWarning *bn_findings_finish(BnFindings *findings, int *count);

/* Drops them all. */
void bn_findings_clear(BnFindings *findings);

void bn_warnings_free(BnWarning *warnings, int count);

BnWarningPlace bn_place_of_entity(const BnMap *map, const BnEntity *entity);
BnWarningPlace bn_place_of_key(const BnMap *map, const BnEntity *entity, const BnKey *key);
BnWarningPlace bn_place_of_brush(const BnMap *map, const BnEntity *entity, const BnBrush *brush);
