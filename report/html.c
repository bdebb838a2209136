/* Formats HTML with GLib's escaping printf. */
#include "report/html.h"

void bn_html(GString *page, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, values);
    va_end(values);
    g_string_append(page, escaped);
}

BnCounted bn_counted(int count, const char *one, const char *many) {
    BnCounted words;
    g_snprintf(words.text, sizeof words.text, "%d %s", count, count == 1 ? one : many);
    return words;
}
