/* What there is to place in a map. Each list is of UTF-8 names, and ends with NULL. */
#pragma once

#include "host/model/editor.h"

/* The game's prop and player's start, and then the other classes of point entity in the map. */
char **bn_catalogue_classes(const BnEditor *editor);

/* Those in the map, and those in a folder called "models" on its search path. */
char **bn_catalogue_models(const BnEditor *editor);

/* A model's file as the map should name it: from its search path, if it lies there. */
char *bn_catalogue_model_name(const BnEditor *editor, GFile *file);
