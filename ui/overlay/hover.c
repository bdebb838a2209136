/* Draws the hovered patch with an outline, and the agent as a translucent box or cylinder. */
#include "ui/overlay/hover.h"

enum { DISC_SIDES = 32 };

static const BnDrawStyle HOVERED = {{.colour = {255, 255, 255, 36}},
                                    {.colour = {255, 255, 255, 255}}};
static const BnDrawStyle GHOST = {{.colour = {255, 255, 255, 96}},
                                  {.colour = {255, 255, 255, 190}}};
static const BnDrawStyle STUCK = {{.colour = {255, 120, 110, 110}},
                                  {.colour = {255, 190, 180, 220}}};

void bn_draw_hovered_patch(BnDrawList *draw_list, const BnPatch *patch) {
    bn_draw_patch(draw_list, HOVERED, patch);
}

void bn_draw_ghost(BnDrawList *draw_list, const BnProfile *profile, BnVec3 foot,
                   const BnSample *sample) {
    bool stands = bn_at_least(sample->headroom, profile->height);
    bool is_stuck = bn_verdict(profile, sample).use == BN_UNUSABLE;
    bn_draw_prism(draw_list, is_stuck ? STUCK : GHOST, foot, profile->width,
                  stands ? profile->height : bn_profile_min_height(profile),
                  profile->shape == BN_SHAPE_BOX ? 4 : DISC_SIDES);
}
