/* Writes HTML in which every value is escaped. The result is also well-formed XML. */
#pragma once

#include <glib.h>

/* Appends to `page`. `format` is markup. Each value must be valid UTF-8, and is escaped for use as
 * text or in an attribute. */
void bn_html(GString *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef struct BnCounted {
    char text[64];
} BnCounted;

/* "1 trap", "2 traps". */
BnCounted bn_counted(int count, const char *one, const char *many);
