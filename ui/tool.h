/* The Navigation tool, which ties the model, the overlays and the panel together and handles the
 * pointer. */
#pragma once

#include "ui/model/navigation.h"

typedef struct BnNavTool BnNavTool;

/* Adds the tool and its panel to the editor. */
BnNavTool *bn_nav_tool_new(BnNavigation *navigation);
void bn_nav_tool_free(BnNavTool *tool);
