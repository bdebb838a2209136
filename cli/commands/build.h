/* The output step of `build`, which `watch` repeats after each rebuild. */
#pragma once

#include "cli/common/json.h"
#include "cli/common/session.h"

/* As the next element of an array. */
void bn_json_warning(BnJson *json, const BnWarning *warning);

/* Saves the ground in `file`, unless that is NULL, and prints the summary as text or JSON. */
bool bn_save_and_print_build(const BnSession *session, const BnRequest *request, const char *file,
                             GError **error);
