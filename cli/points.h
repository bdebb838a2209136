/* Points as they are typed: "X,Y,Z" or "X Y Z". `path` and `line` say where a text came from, for
 * the error. */
#pragma once

#include "geom/vec.h"
#include "map/io/error.h"

bool bn_point_parse(BnVec3 *point, const char *text, const char *path, int line, GError **error);

/* Each of these appends BnVec3 to `points`. */
bool bn_points_parse(GArray *points, const char *text, const char *path, int line, GError **error);

/* One a line, with blank lines and # comments left out. "-" is standard input. */
bool bn_points_read(GArray *points, const char *path, GError **error);

/* Likewise, with two a line. */
bool bn_pairs_read(GArray *points, const char *path, GError **error);
