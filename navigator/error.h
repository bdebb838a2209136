/* The GError domain of everything in navigator/. */
#pragma once

#include <glib.h>

#define BN_NAVIGATOR_ERROR (bn_navigator_error_quark())
GQuark bn_navigator_error_quark(void);

typedef enum BnNavigatorError {
    BN_NAVIGATOR_ERROR_STOPPED,
    BN_NAVIGATOR_ERROR_MEMORY,
    BN_NAVIGATOR_ERROR_OPTION,
    BN_NAVIGATOR_ERROR_FORMAT,  /* a .bnav that is damaged or from a later version */
    BN_NAVIGATOR_ERROR_SECTORS, /* that do not go together, or are past a limit */
} BnNavigatorError;
