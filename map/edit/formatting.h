/* Lines, indentation, numbers and encoding: new text is made to look like the text around it.
 * Private to map/. */
#pragma once

#include "map/edit/splice.h"

/* New lines that follow something in the text. */
typedef struct BnLines {
    GString *text;
    const char *line_end;
    bool splits_line; /* other tokens follow on the line where they begin */
} BnLines;

/* After the token that ends at `offset`, and after any comment on its line. */
BnLines bn_lines_begin(BnSplices *splices, const BnText *text, uint32_t offset);

/* Starts a line, indented as the one that holds `indent_from`. Returns the buffer to append to. */
GString *bn_lines_add(BnLines *lines, const BnText *text, uint32_t indent_from);
void bn_lines_end(BnLines *lines);

/* Removes the span, and its lines too if nothing else is on them. */
void bn_remove_lines(BnSplices *splices, const BnText *text, BnSpan span);

/* Whether only blanks lie between `offset` and the end of its line. */
bool bn_ends_line(const BnText *text, uint32_t offset);

/* Without an exponent or trailing zeros, and whole if rounding alone says otherwise. */
void bn_write_number(GString *text, double number);

/* With spaces between them. Free with g_free. */
char *bn_numbers_to_text(const double *numbers, int count);
char *bn_point_to_text(BnVec3 point);

/* Two quoted strings. */
void bn_write_key(GString *text, const char *name, const char *value);

/* The axes of a texture on this plane that Quake's own syntax implies, each as "x y z". */
void bn_texture_axes(BnPlane plane, const char *axes[2]);

/* In the map's encoding, or NULL if that lacks one of its letters. Free with g_free. */
char *bn_encode_for(const BnMap *map, const char *words, GError **error);
