/* The Help and About windows. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/editor.h"

/* First steps, a line on each of the addons' tools, and a way to the manual. */
void bn_show_help(GtkWindow *parent, const BnEditor *editor);

void bn_show_about(GtkWindow *parent);
