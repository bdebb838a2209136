/* The output step of `build`, which `watch` repeats after each rebuild. */
#pragma once

#include "cli/common/played.h"

/* Saves the ground in `file`, unless that is NULL, and prints the summary as text or JSON. */
bool bn_save_and_print_build(const BnSession *session, const BnPlayed *played,
                             const BnRequest *request, const char *file, GError **error);
