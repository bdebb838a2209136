/* The part of the Route page that releases a crowd, and says how it fares. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/crowd_test.h"

#define BN_TYPE_CROWD_CONTROLS (bn_crowd_controls_get_type())
G_DECLARE_FINAL_TYPE(BnCrowdControls, bn_crowd_controls, BN, CROWD_CONTROLS, GtkBox)

/* `test` must outlast it. */
GtkWidget *bn_crowd_controls_new(BnCrowdTest *test);
