/* Parses points, each written as "X,Y,Z", as "X Y Z", or as an entity's name or class. The syntax
 * is checked before the map is loaded, and names are looked up after. `option` says where a text
 * came from, for the error message. */
#pragma once

#include "cli/common/session.h"

/* Does nothing if `text` is NULL. */
bool bn_point_check(const char *text, const char *option, GError **error);

/* Likewise. A name stands for where the session's agent would stand. */
bool bn_point_find(const BnSession *session, const char *text, const char *option, BnVec3 *point,
                   GError **error);

typedef struct BnPointList {
    GArray *points; /* BnVec3 */
    GArray *names;  /* those that are yet to be looked up */
} BnPointList;

BnPointList bn_point_list_new(void);
void bn_point_list_clear(BnPointList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnPointList, bn_point_list_clear)

bool bn_points_parse(BnPointList *list, const char *text, const char *option, GError **error);

/* Reads one point a line, skipping blank lines and # comments. "-" is standard input. Prints a
 * warning for a comment that is a spreadsheet's row, such as "#N/A,64,10". It borrows `path`. */
bool bn_points_read(BnPointList *list, const char *path, GError **error);

/* Likewise, with two points a line. */
bool bn_pairs_read(BnPointList *list, const char *path, GError **error);

/* Gives each name its point. */
bool bn_points_find(BnPointList *list, const BnSession *session, GError **error);
