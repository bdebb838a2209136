/* Registers the error domain. */
#include "navigator/error.h"

/* Not G_DEFINE_QUARK, whose cache two worlds' threads would race for. */
GQuark bn_navigator_error_quark(void) {
    return g_quark_from_static_string("bn-navigator-error-quark");
}
