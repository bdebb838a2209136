/* Draws the outlines and names of sectors, for the Sectors page. */
#pragma once

#include "ui/model/sector_preview.h"
#include "ui/overlay/draw_list.h"

BnSwatch bn_sector_swatch(int index);

/* Draws outlines, names, and the tiles that have overlap chunks. The `chosen` sector stands out. */
void bn_draw_sectors(BnDrawList *draw_list, const BnSectorPreview *preview, int chosen);
