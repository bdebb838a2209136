/* Finds a supported editor by its name. */
#pragma once

#include "integrations/editors/editor.h"

/* Ignores letter case. The error suggests the nearest name. */
const BnOtherEditor *bn_other_editor_find(const char *name, GError **error);
