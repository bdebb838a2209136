/* The Fill page: chooses how the fill is coloured, and holds its legend and the readout. The fill
 * itself is drawn by ui/overlay/fill.c. */
#pragma once

#include <gtk/gtk.h>

#include "ui/overlay/fill.h"
#include "ui/widgets/readout.h"

#define BN_TYPE_FILL_PAGE (bn_fill_page_get_type())
G_DECLARE_FINAL_TYPE(BnFillPage, bn_fill_page, BN, FILL_PAGE, GtkBox)

/* `fill` must outlast it. */
BnFillPage *bn_fill_page_new(const BnFillOverlay *fill);
BnReadout *bn_fill_page_readout(BnFillPage *self);
