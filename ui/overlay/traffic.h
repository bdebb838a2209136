/* Draws the crowd test: its bodies, and the ground coloured by how long they were on it. */
#pragma once

#include "ui/model/crowd_test.h"
#include "ui/overlay/draw_list.h"

enum { BN_N_TRAFFIC_SHADES = 5 };

/* They darken all the way, so their order can be read without telling hues apart. Each is for four
 * times as long as the one before. */
static inline BnSwatch bn_traffic_swatch(int shade) {
    static const BnSwatch swatches[BN_N_TRAFFIC_SHADES] = {{"Under 1 s", 255, 244, 224},
                                                           {"1 s", 255, 196, 160},
                                                           {"4 s", 244, 120, 140},
                                                           {"16 s", 190, 40, 130},
                                                           {"64 s", 90, 0, 100}};
    return swatches[shade];
}

/* Its handler of "changed". */
void bn_draw_crowd_test(const BnCrowdTest *test);
