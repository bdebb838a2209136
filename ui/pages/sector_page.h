/* The Sectors page: lists the sectors of the open map's sector world, and edits the world file.
 * While it is shown, the fill is that of the sectors that are ticked. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/view_state.h"

#define BN_TYPE_SECTOR_PAGE (bn_sector_page_get_type())
G_DECLARE_FINAL_TYPE(BnSectorPage, bn_sector_page, BN, SECTOR_PAGE, GtkBox)

/* `view_state` must outlast it. */
BnSectorPage *bn_sector_page_new(BnViewState *view_state);
