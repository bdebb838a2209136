/* The Navigation tool's side panel: the choice of agent, above a tab for each page. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/changes.h"
#include "ui/model/crowd_test.h"
#include "ui/model/problems.h"
#include "ui/model/start_picker.h"
#include "ui/overlay/fill.h"
#include "ui/widgets/readout.h"

#define BN_NAV_TOOL_ID "navigation"

/* What the pages show. The panel keeps a reference to each. */
typedef struct BnPanelModels {
    BnViewState *view_state;
    BnFillOverlay *fill;
    BnRouteTest *test;
    BnProblems *problems;
    BnChanges *changes;
    BnStartPicker *start;
    BnCrowdTest *crowd;
} BnPanelModels;

#define BN_TYPE_NAV_PANEL (bn_nav_panel_get_type())
G_DECLARE_FINAL_TYPE(BnNavPanel, bn_nav_panel, BN, NAV_PANEL, GtkBox)

BnNavPanel *bn_nav_panel_new(const BnPanelModels *models);

/* Adds the panel to the editor, and with it what leads to its pages from elsewhere in the window:
 * the count of problems, the notice of a save, and an entry of the main menu. */
void bn_nav_panel_add_to_editor(BnNavPanel *self);

BnReadout *bn_nav_panel_readout(BnNavPanel *self);

/* Whether a click on the ground chooses the point from which time is counted. */
bool bn_nav_panel_picks_time_origin(BnNavPanel *self);
