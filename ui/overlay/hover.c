#include "ui/overlay/hover.h"

enum { DISC_SIDES = 32 };

static const BnInk POINTED = {{.colour = {255, 255, 255, 36}}, {.colour = {255, 255, 255, 255}}};
static const BnInk GHOST = {{.colour = {255, 255, 255, 96}}, {.colour = {255, 255, 255, 190}}};
static const BnInk STUCK = {{.colour = {255, 120, 110, 110}}, {.colour = {255, 190, 180, 220}}};

void bn_sketch_pointed_patch(BnSketch *sketch, const BnPatch *patch) {
    bn_sketch_patch(sketch, POINTED, patch);
}

void bn_sketch_ghost(BnSketch *sketch, const BnProfile *profile, BnVec3 foot,
                     const BnSample *sample) {
    bool stands = bn_at_least(sample->headroom, profile->height);
    bool is_stuck = bn_verdict(profile, sample).use == BN_UNUSABLE;
    bn_sketch_prism(sketch, is_stuck ? STUCK : GHOST, foot, profile->width,
                    stands ? profile->height : bn_profile_lowest(profile),
                    profile->shape == BN_SHAPE_BOX ? 4 : DISC_SIDES);
}
