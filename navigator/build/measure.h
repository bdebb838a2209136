/* Measures a whole scene in one call, tile by tile, on several threads. */
#pragma once

#include "navigator/build/options.h"
#include "navigator/ground/ground.h"
#include "navigator/scene.h"

/* Any thread. Borrows `scene` until it returns. NULL and `error` on failure or when stopped. */
BnGround *bn_measure(const BnScene *scene, const BnMeasureOptions *options, GError **error);
