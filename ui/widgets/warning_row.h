/* A row of the tree of warnings. A click selects and frames what caused the warning, and the row
 * expands to list its children. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/report/warning_tree.h"
#include "ui/model/view_state.h"

#define BN_TYPE_WARNING_ROW (bn_warning_row_get_type())
G_DECLARE_FINAL_TYPE(BnWarningRow, bn_warning_row, BN, WARNING_ROW, GtkBox)

/* Gives `list` a row for each BnWarningNode, and borrows the nodes until the next call. A row whose
 * key is still present is reused, which keeps the focus, the scroll position and what is expanded.
 */
void bn_warning_rows_show(GtkBox *list, const GPtrArray *nodes, BnViewState *view_state);
