/* A table of the measurements under the pointer, with the agent's verdict on them. */
#pragma once

#include <gtk/gtk.h>

#include "route/verdict.h"

#define BN_TYPE_READOUT (bn_readout_get_type())
G_DECLARE_FINAL_TYPE(BnReadout, bn_readout, BN, READOUT, GtkGrid)

void bn_readout_show(BnReadout *self, const BnSample *sample, const BnVerdict *verdict);
void bn_readout_clear(BnReadout *self);
