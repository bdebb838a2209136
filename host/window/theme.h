/* Chooses the light or dark theme: as the desktop says, unless the user has chosen one. */
#pragma once

#include <gtk/gtk.h>

/* The action "theme", whose state is "system", "light" or "dark". It applies the choice at once,
 * and saves it for the next run. */
GAction *bn_theme_action_new(void);
