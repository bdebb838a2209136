/* The window that lists the keys. */
#pragma once

#include <gtk/gtk.h>

void bn_show_shortcuts(GtkWindow *parent);
