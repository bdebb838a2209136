/* Formats input errors, and suggests the nearest known name by Levenshtein distance. */
#include "map/io/error.h"

#include <string.h>

#include "map/io/values.h"

G_DEFINE_QUARK(brushnav_input_error, bn_input_error)

enum { MAX_NAME_LENGTH = 63 };

bool bn_input_fail(GError **error, BnInputError code, const char *path, int line,
                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autoptr(GString) message = g_string_new(NULL);
    if (path && line) g_string_printf(message, "%s:%d: ", path, line);
    if (path && !line) g_string_printf(message, "%s: ", path);
    g_string_append(message, cause);
    g_autofree char *shown = bn_text_to_utf8(message->str);
    g_set_error_literal(error, BN_INPUT_ERROR, (int)code, shown);
    return false;
}

/* Only the first MAX_NAME_LENGTH bytes count. */
int bn_edit_distance(const char *a, const char *b) {
    int row[MAX_NAME_LENGTH + 1];
    int length = (int)MIN(strlen(b), MAX_NAME_LENGTH);
    for (int j = 0; j <= length; j++) row[j] = j;
    for (int i = 0; a[i] && i < MAX_NAME_LENGTH; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int swap = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(swap, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

char *bn_name_hint(const char *unknown, const char *const *names) {
    const char *nearest = NULL;
    int least = (int)MIN(strlen(unknown), MAX_NAME_LENGTH) / 2 + 1;
    for (const char *const *name = names; *name; name++) {
        int distance = bn_edit_distance(unknown, *name);
        if (distance >= least) continue;
        least = distance;
        nearest = *name;
    }
    if (nearest) return g_strdup_printf("did you mean \"%s\"?", nearest);
    g_autofree char *choices = g_strjoinv(", ", (char **)names);
    return g_strconcat("the choices are ", choices, NULL);
}
