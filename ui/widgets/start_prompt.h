/* The card that offers to place a start, while the map has none. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/start_picker.h"

GtkWidget *bn_start_prompt_new(BnStartPicker *picker);
