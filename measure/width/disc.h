/* The width at a point outside all necks. A disc is centred there and grows, pushed along by the
 * edges that it touches, until two of them hold it or it reaches `max_width`. */
#pragma once

#include "measure/floor/floor.h"

/* The disc's final diameter, for a point on the ground of a cell. */
double bn_disc_width(BnWidthContext *context, int cell, BnVec2 point);
