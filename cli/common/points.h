/* Parses points written as "X,Y,Z" or "X Y Z". `path` and `line` say where a text came from, for
 * the error message. */
#pragma once

#include "geom/vec.h"
#include "map/io/error.h"

bool bn_point_parse(BnVec3 *point, const char *text, const char *path, int line, GError **error);

/* This and the next two append BnVec3 to `points`. */
bool bn_points_parse(GArray *points, const char *text, const char *path, int line, GError **error);

/* Reads one point a line, skipping blank lines and # comments. "-" is standard input. Prints a
 * warning for a comment that is a spreadsheet's row, such as "#N/A,64,10". */
bool bn_points_read(GArray *points, const char *path, GError **error);

/* Likewise, with two points a line. */
bool bn_pairs_read(GArray *points, const char *path, GError **error);
