/* Puts what addons have added into the window: tools, panels and menu commands. It defines the
 * window's "addon" actions. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/editor.h"

enum { BN_N_PANEL_PLACES = BN_PANEL_VIEW_CORNER + 1 };

typedef struct BnAddonPlaces {
    GtkBox *tool_buttons;
    GtkBox *panels[BN_N_PANEL_PLACES]; /* by BnPanelPlace */
    GtkWidget *beside_view;            /* is hidden while no panel is shown there */
    GMenu *commands;
} BnAddonPlaces;

void bn_addon_widgets_attach(GtkWindow *window, BnEditor *editor, const BnAddonPlaces *places);
