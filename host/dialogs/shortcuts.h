/* The window that lists the keyboard shortcuts. */
#pragma once

#include <gtk/gtk.h>

void bn_show_shortcuts(GtkWindow *parent);
