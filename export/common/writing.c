/* Creates and frees an export, collects its files and warnings in memory, and formats numbers
 * without regard to the locale. */
#include "export/common/writing.h"

#include <string.h>

G_DEFINE_QUARK(bn_export_error, bn_export_error)

static void clear_file(void *data) {
    BnExportFile *file = data;
    g_free(file->path);
    g_string_free(file->bytes, TRUE);
}

static void clear_warning(void *data) {
    g_free(((BnExportWarning *)data)->message);
}

BnExport *bn_export_new(void) {
    BnExport *export = g_new0(BnExport, 1);
    export->files = g_array_new(FALSE, FALSE, sizeof(BnExportFile));
    export->warnings = g_array_new(FALSE, FALSE, sizeof(BnExportWarning));
    export->areas = g_array_new(FALSE, FALSE, sizeof(BnExportArea));
    g_array_set_clear_func(export->files, clear_file);
    g_array_set_clear_func(export->warnings, clear_warning);
    return export;
}

void bn_export_free(BnExport *export) {
    if (!export) return;
    g_array_unref(export->files);
    g_array_unref(export->warnings);
    g_array_unref(export->areas);
    g_free(export);
}

GString *bn_export_add_file(BnExport *export, const char *path) {
    BnExportFile file = {g_strdup(path), g_string_new(NULL)};
    g_array_append_val(export->files, file);
    return file.bytes;
}

char *bn_path_with_extension(const char *path, const char *extension) {
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    size_t dropped = dot && dot != name ? strlen(dot) : 0;
    g_autofree char *stem = g_strndup(path, strlen(path) - dropped);
    return g_strconcat(stem, extension, NULL);
}

GString *bn_export_add_sibling(BnExport *export, const char *path, const char *extension) {
    g_autofree char *sibling = bn_path_with_extension(path, extension);
    return bn_export_add_file(export, sibling);
}

void bn_export_warn(BnExport *export, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    BnExportWarning warning = {code, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(export->warnings, warning);
}

bool bn_export_fail(GError **error, BnExportError code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(BN_EXPORT_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

void bn_append_integer(GString *text, int64_t value) {
    char digits[24], *end = digits + sizeof digits, *first = end;
    for (int64_t rest = value; rest || first == end; rest /= 10)
        *--first = (char)('0' + ABS(rest % 10));
    if (value < 0) *--first = '-';
    g_string_append_len(text, first, end - first);
}

void bn_append_number(GString *text, double value) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (fabs(value) < 1e9 && value == (int)value) {
        bn_append_integer(text, (int)value);
        return;
    }
    g_string_append(text, g_ascii_formatd(number, sizeof number, "%.9g", value + 0.0));
}

void bn_append_point(GString *text, BnVec3 point, const char *separator) {
    bn_append_number(text, point.x);
    g_string_append(text, separator);
    bn_append_number(text, point.y);
    g_string_append(text, separator);
    bn_append_number(text, point.z);
}
