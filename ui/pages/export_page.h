/* The Export page: exports the navmesh, and shows the polygon count and the error that its settings
 * give. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/view_state.h"

#define BN_TYPE_EXPORT_PAGE (bn_export_page_get_type())
G_DECLARE_FINAL_TYPE(BnExportPage, bn_export_page, BN, EXPORT_PAGE, GtkBox)

/* `view_state` must outlast it. */
BnExportPage *bn_export_page_new(BnViewState *view_state);
