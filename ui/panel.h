/* The Navigation tool's side panel: the list of agents, above a tab for each page. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/route_test.h"
#include "ui/overlay/fill.h"
#include "ui/widgets/readout.h"

#define BN_TYPE_NAV_PANEL (bn_nav_panel_get_type())
G_DECLARE_FINAL_TYPE(BnNavPanel, bn_nav_panel, BN, NAV_PANEL, GtkBox)

BnNavPanel *bn_nav_panel_new(BnFillOverlay *fill, BnRouteTest *test);
BnReadout *bn_nav_panel_readout(BnNavPanel *self);

/* Whether a click on the ground chooses the point from which time is counted. */
bool bn_nav_panel_picks_time_origin(BnNavPanel *self);
