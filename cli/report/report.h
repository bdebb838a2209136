/* The report: a build as one self-contained HTML page (docs/teams.md). */
#pragma once

#include "cli/common/session.h"

/* For the session's chosen agent, or else for all. `path` is replaced whole or not at all. */
bool bn_report_write(BnSession *session, const char *path, GError **error);
