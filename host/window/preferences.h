/* What the user has chosen for the window, kept in editor.ini in the user's folder. */
#pragma once

#include <gio/gio.h>

/* `fallback` where nothing readable is stored. Free with g_free. */
char *bn_preference(const char *key, const char *fallback);

/* Errors are ignored: the choice still holds for this run. */
void bn_preference_set(const char *key, const char *value);

/* The action "theme", whose state is "system", "light" or "dark". */
GAction *bn_theme_action_new(void);
