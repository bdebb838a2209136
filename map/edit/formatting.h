/* Formats new text like the text around it: its line ends, indentation, numbers and encoding. */
#pragma once

#include "map/edit/splice.h"

/* Lines that are being inserted into the text. */
typedef struct BnLines {
    GString *text;
    const char *line_end;
    bool splits_line; /* other tokens follow on the line where they begin */
} BnLines;

/* Begins an insertion after the token that ends at `offset`, and after any comment on its line. */
BnLines bn_lines_begin(BnSplices *splices, const BnText *text, uint32_t offset);

/* Starts a line, indented like the one that holds the offset `indent_from`. Returns the buffer to
 * append to. */
GString *bn_lines_add(BnLines *lines, const BnText *text, uint32_t indent_from);

/* Starts a line likewise, and appends text of many lines, whose ends become those of the map. */
void bn_lines_add_text(BnLines *lines, const BnText *text, uint32_t indent_from, const char *added);
void bn_lines_end(BnLines *lines);

/* Removes the span, and its lines too if nothing else is on them. */
void bn_remove_lines(BnSplices *splices, const BnText *text, BnSpan span);

/* Whether only blanks lie between `offset` and the end of its line. */
bool bn_ends_line(const BnText *text, uint32_t offset);

/* Writes no exponent or trailing zeros. A number within rounding error of an integer is written as
 * that integer. */
void bn_write_number(GString *text, double number);

/* With spaces between them. Free with g_free. */
char *bn_numbers_to_text(const double *numbers, int count);
char *bn_point_to_text(BnVec3 point);

/* Two quoted strings. */
void bn_write_key(GString *text, const char *name, const char *value);

/* The texture axes that Quake's original face syntax implies for this plane, each as "x y z". */
void bn_texture_axes(BnPlane plane, const char *axes[2]);

/* `words` in the map's encoding, or NULL if that lacks one of their characters. Free with g_free.
 */
char *bn_encode_for(const BnMap *map, const char *words, GError **error);
