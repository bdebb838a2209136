/* What the writers of all formats share. Private to export/ and integrations/. */
#pragma once

#include "export/common/types.h"

/* Stands near the start of each text file that has room for it, before the format's version. */
#define BN_EXPORT_SIGNATURE "brushnav export "

BnExport *bn_export_new(void);

/* Returns the file's bytes, which are empty. */
GString *bn_export_add_file(BnExport *export, const char *path);

/* `path` with another ending in place of its own. Free with g_free. */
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
void bn_append_point(GString *text, BnVec3 point, const char *separator);
