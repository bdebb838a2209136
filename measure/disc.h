/* The disc that defines width: put on a point, it grows and is pushed along until it is held. */
#pragma once

#include "measure/floor.h"

/* Its diameter at the end, for a point on the ground of a cell. */
double bn_disc_width(BnSurveyor *surveyor, int cell, BnVec2 point);
