/* Errors in users' files. Every message reads "file:line: cause", so that editors can jump to it.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define BN_INPUT_ERROR (bn_input_error_quark())
GQuark bn_input_error_quark(void);

typedef enum BnInputError {
    BN_INPUT_ERROR_UNREADABLE, /* missing, a folder, or forbidden */
    BN_INPUT_ERROR_EMPTY,
    BN_INPUT_ERROR_BINARY,
    BN_INPUT_ERROR_CUT_OFF, /* perhaps another program is still writing it */
    BN_INPUT_ERROR_SYNTAX,
    BN_INPUT_ERROR_UNSUPPORTED,
    BN_INPUT_ERROR_LIMIT,
    BN_INPUT_ERROR_VALUE,
    BN_INPUT_ERROR_NO_SUCH_GAME, /* has no file and line: only the caller knows where the name came
                                    from */
} BnInputError;

/* A `line` of 0 and a `path` of NULL are left out. The message is valid UTF-8. Returns false. */
bool bn_input_fail(GError **error, BnInputError code, const char *path, int line,
                   const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Levenshtein's, in any letter case. */
int bn_edit_distance(const char *a, const char *b);

/* A hint for the message about an unknown name: 'did you mean "width"?', or else a list of `names`,
 * which ends with NULL. Free with g_free. */
char *bn_name_hint(const char *unknown, const char *const *names);
