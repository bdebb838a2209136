/* Helpers for the writers of all formats, here and in integrations/: they add files, warnings and
 * errors to an export, and format numbers. */
#pragma once

#include "export/common/types.h"

/* Marks a file as an export's, so that a later export may replace it. It is near the start of each
 * text format that allows comments, and the format's version follows it. */
#define BN_EXPORT_SIGNATURE "brushnav export "

BnExport *bn_export_new(void);

/* Adds an empty file, and returns its contents for the caller to append to. The export owns them.
 */
GString *bn_export_add_file(BnExport *export, const char *path);

/* `path` with another extension in place of its own. Free with g_free. */
char *bn_path_with_extension(const char *path, const char *extension);

/* As bn_export_add_file, for the file that has `path`'s name and this extension. */
GString *bn_export_add_sibling(BnExport *export, const char *path, const char *extension);

void bn_export_warn(BnExport *export, const char *code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Sets `error` and returns false. */
bool bn_export_fail(GError **error, BnExportError code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* With a decimal point in any locale, and enough digits to tell floats apart. */
void bn_append_number(GString *text, double value);
void bn_append_integer(GString *text, int64_t value);
void bn_append_point(GString *text, BnVec3 point, const char *separator);
