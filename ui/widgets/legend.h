/* The legend: what each colour and marking of the fill means, and the percentage of the ground that
 * has each colour. */
#pragma once

#include <gtk/gtk.h>

#include "ui/overlay/fill.h"

#define BN_TYPE_LEGEND (bn_legend_get_type())
G_DECLARE_FINAL_TYPE(BnLegend, bn_legend, BN, LEGEND, GtkBox)

void bn_legend_show(BnLegend *self, const BnFillOverlay *fill);
