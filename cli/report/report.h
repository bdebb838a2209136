/* The report: a build as one self-contained HTML page (docs/teams.md). */
#pragma once

#include "cli/common/played.h"

/* For the session's chosen agent, or else for all. `played` has been run. `path` is replaced whole
 * or not at all. */
bool bn_report_write(const BnSession *session, const BnPlayed *played, const char *path,
                     GError **error);
