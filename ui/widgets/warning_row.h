/* A row of the warnings list. A click selects and frames its cause, and it opens to list its parts.
 */
#pragma once

#include <gtk/gtk.h>

#include "plugin/causes.h"
#include "ui/model/view_state.h"

#define BN_TYPE_WARNING_ROW (bn_warning_row_get_type())
G_DECLARE_FINAL_TYPE(BnWarningRow, bn_warning_row, BN, WARNING_ROW, GtkBox)

/* Gives `list` a row for each BnWarningNode, and borrows them until the next call. A row whose
 * cause is still there is kept, and with it the focus, the scroll and what has been opened. */
void bn_warning_rows_show(GtkBox *list, const GPtrArray *nodes, BnViewState *view_state);
