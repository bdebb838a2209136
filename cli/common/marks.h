/* The options --intend and --unintend, which mark findings as intended in the map. */
#pragma once

#include "cli/common/session.h"

extern char **bn_ids_to_intend, **bn_ids_to_unintend;

#define BN_INTEND_OPTION                                                                           \
    {                                                                                              \
        "intend", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &bn_ids_to_intend,                            \
            "Mark a finding as intended, in the map", "ID"                                         \
    }
#define BN_UNINTEND_OPTION                                                                         \
    {                                                                                              \
        "unintend", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &bn_ids_to_unintend, "Remove such a mark",  \
            "ID"                                                                                   \
    }

/* The findings that a command lists. */
typedef const BnPlayFindings *BnListFindings(const BnSession *session, BnPlaytest *playtest,
                                             GError **error);

/* Saves the map with the marks that the options ask for, if any. If an id is unknown, it fails and
 * the map stays as it was. */
bool bn_save_marks(const BnRequest *request, BnListFindings *list, GError **error);
