/* The addon's entries in the main menu, which each write a file from the map as it is now:
 * "Convert to Brushes…" and "Save Report…". */
#pragma once

#include "ui/model/navigation.h"

typedef struct BnMenuCommands BnMenuCommands;

/* It adds nothing to an editor that is too old to have menu commands. */
BnMenuCommands *bn_menu_commands_new(BnNavigation *navigation);

/* After bn_navigation_stop, which waits for the files that are being made. */
void bn_menu_commands_free(BnMenuCommands *commands);
