/* The two drop-downs that choose the mode and the skill for which the level is measured. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/navigation.h"

/* `navigation` must outlast it. */
GtkWidget *bn_variant_choice_new(BnNavigation *navigation);
