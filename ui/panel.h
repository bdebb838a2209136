/* The Navigation tool's panel: agents, legend, read-out, and the build with its warnings. */
#pragma once

#include <gtk/gtk.h>

#include "ui/navigation.h"
#include "ui/readout.h"

#define BN_TYPE_NAV_PANEL (bn_nav_panel_get_type())
G_DECLARE_FINAL_TYPE(BnNavPanel, bn_nav_panel, BN, NAV_PANEL, GtkWidget)

BnNavPanel *bn_nav_panel_new(BnNavigation *navigation);
BnReadout *bn_nav_panel_readout(BnNavPanel *self);
