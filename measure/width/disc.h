/* The width of floor outside all necks. A disc is centred there and grows, pushed along by the
 * edges that it touches, until two of them hold it or it reaches `max_width`. */
#pragma once

#include "measure/width/neck.h"

/* The disc's final diameter, for a part of a cell's ground that is left between its `necks`. */
double bn_disc_width(BnWidthContext *context, int cell, BnPolygon part, const BnNeck *const *necks,
                     int n_necks);

/* The same for one point. `clearance` receives its distance from the nearest edge, up to half of
 * `max_width`. */
double bn_disc_width_at(BnWidthContext *context, int cell, BnVec2 point, double *clearance);
