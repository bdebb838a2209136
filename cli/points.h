/* Points as they are typed: "X,Y,Z" or "X Y Z". Each of these appends BnVec3 to `points`. */
#pragma once

#include "map/error.h"

/* `path` and `line` say where the text came from, for the error. */
bool bn_points_parse(GArray *points, const char *text, const char *path, int line, GError **error);

/* One a line, with blank lines and # comments left out. "-" is standard input. */
bool bn_points_read(GArray *points, const char *path, GError **error);
