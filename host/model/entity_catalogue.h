/* The entity classes and models that the toolbar offers for placing. Each list is of UTF-8 names
 * and ends with NULL. Free it with g_strfreev. */
#pragma once

#include "host/model/editor.h"

/* The game's classes for a prop and a player start, and then its other classes of point entity
 * with those of the map, sorted. */
char **bn_catalogue_classes(const BnEditor *editor);

/* Each is NULL if the game does not say, and lives as long as the game. `bit` is from 0 to 31. */
const char *bn_catalogue_flag_name(const BnEditor *editor, const char *classname, int bit);
const char *bn_catalogue_class_help(const BnEditor *editor, const char *classname);

/* The models that the map uses, and those in a folder called "models" on its search path. */
char **bn_catalogue_models(const BnEditor *editor);

/* The name that the map should use for a model file: relative to the search path if the file lies
 * under it, and absolute otherwise. Free with g_free. */
char *bn_catalogue_model_name(const BnEditor *editor, GFile *file);
