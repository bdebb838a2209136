/* Sets of clip that pass the same brushes of this level share one variant. A set that nobody asked
 * for gets a variant that passes only part of what it does. */
#include "navigator/build/clip_variants.h"

int bn_choose_clip_variants(unsigned clips, unsigned wanted, uint8_t variant_of[BN_N_CLIP_SETS],
                            unsigned *unsuited) {
    unsigned passed[BN_N_CLIP_SETS];
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) passed[set] = bn_clips_passed(clips, set);
    unsigned variants = 1;
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) {
        unsigned lowest = 0;
        while (passed[lowest] != passed[set]) lowest++;
        if (wanted & 1U << set) variants |= 1U << lowest;
    }
    int count = 0;
    *unsuited = 0;
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) {
        variant_of[set] = 0;
        for (unsigned variant = 0; variant <= set; variant++)
            if (variants & 1U << variant && !(passed[variant] & ~passed[set]) &&
                passed[variant] & ~passed[variant_of[set]])
                variant_of[set] = (uint8_t)variant;
        if (passed[variant_of[set]] != passed[set]) *unsuited |= 1U << set;
        count += variant_of[set] == set;
    }
    return count;
}
