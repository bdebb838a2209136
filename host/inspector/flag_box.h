/* One of the spawnflags of the inspected entities, as a check box. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/inspected_entities.h"

/* A bit without a name is called by its value. */
GtkWidget *bn_flag_box_new(BnInspectedEntities *inspected, int bit, const char *name);
