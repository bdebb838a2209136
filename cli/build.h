/* What `build` does with a measured map, for `watch` to do again and again. */
#pragma once

#include "cli/session.h"

/* Saves the ground in `file`, unless that is NULL, and prints the report. */
bool bn_deliver_build(const BnSession *session, const BnRequest *request, const char *file,
                      GError **error);
