/* Says that a background query is slow or has failed, and lets it be stopped or run again. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/background_query.h"

/* It is hidden while there is nothing to say. */
GtkWidget *bn_query_status_new(BnBackgroundQuery *background_query);
