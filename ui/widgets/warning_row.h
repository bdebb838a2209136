/* A row of the warnings list. A click selects and frames its cause, and it opens to list its parts.
 */
#pragma once

#include <gtk/gtk.h>

#include "plugin/causes.h"
#include "ui/model/view_state.h"

#define BN_TYPE_CAUSE_ROW (bn_cause_row_get_type())
G_DECLARE_FINAL_TYPE(BnCauseRow, bn_cause_row, BN, CAUSE_ROW, GtkBox)

/* Gives `list` a row for each BnWarningNode, and borrows them until the next call. A row whose
 * cause is still there is kept, and with it the focus, the scroll and what has been opened. */
void bn_cause_rows_show(GtkBox *list, const GPtrArray *causes, BnViewState *view_state);
