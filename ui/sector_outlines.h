/* Sectors as they are drawn. */
#pragma once

#include "ui/sector_view.h"
#include "ui/sketch.h"

BnSwatch bn_sector_look(int index);

/* Outlines, names, and the tiles that have chunks. The `chosen` sector stands out. */
void bn_sketch_sectors(BnSketch *sketch, const BnSectorView *view, int chosen);
