/* Finds the bands of the fill while it is coloured by stage or by time, and gives them to the view
 * state. */
#pragma once

#include "ui/model/background_query.h"

/* `view_state` must outlast it. */
BnBackgroundQuery *bn_band_query_new(BnViewState *view_state);
