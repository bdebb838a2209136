/* Sectors as they are drawn. */
#pragma once

#include "ui/model/sector_preview.h"
#include "ui/overlay/draw_list.h"

BnSwatch bn_sector_swatch(int index);

/* Outlines, names, and the tiles that have chunks. The `chosen` sector stands out. */
void bn_draw_sectors(BnDrawList *draw_list, const BnSectorPreview *preview, int chosen);
