/* Sets of clip that pass the same brushes of this level share one variant. A set that nobody asked
 * for gets a variant that passes only part of what it does. */
#include "navigator/build/clip_variants.h"

int bn_choose_views(unsigned clips, unsigned wanted, uint8_t view_of[BN_N_CLIP_SETS],
                    unsigned *unsuited) {
    unsigned passed[BN_N_CLIP_SETS];
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) passed[set] = bn_clips_passed(clips, set);
    unsigned views = 1;
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) {
        unsigned least = 0;
        while (passed[least] != passed[set]) least++;
        if (wanted & 1U << set) views |= 1U << least;
    }
    int count = 0;
    *unsuited = 0;
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) {
        view_of[set] = 0;
        for (unsigned view = 0; view <= set; view++)
            if (views & 1U << view && !(passed[view] & ~passed[set]) &&
                passed[view] & ~passed[view_of[set]])
                view_of[set] = (uint8_t)view;
        if (passed[view_of[set]] != passed[set]) *unsuited |= 1U << set;
        count += view_of[set] == set;
    }
    return count;
}
