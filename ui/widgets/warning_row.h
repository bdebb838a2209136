/* A row under a build's warning: one of its places, or a group of them that expands. A click
 * selects and frames the cause. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/report/warning_tree.h"
#include "ui/model/view_state.h"

#define BN_TYPE_WARNING_ROW (bn_warning_row_get_type())
G_DECLARE_FINAL_TYPE(BnWarningRow, bn_warning_row, BN, WARNING_ROW, GtkBox)

/* Gives `list` a row for each child of `parent`, which may be NULL, and borrows the nodes until the
 * next call. A row whose key is still present is reused, which keeps the focus, the scroll position
 * and what is expanded. */
void bn_warning_rows_show(GtkBox *list, const BnWarningNode *parent, BnViewState *view_state);

/* Selects and frames what caused a warning of the latest build. */
void bn_reveal_warning(BnViewState *view_state, const BnWarningNode *node);
