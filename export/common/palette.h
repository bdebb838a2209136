/* The colours of the fill and of routes, wherever they are drawn. The fill's hues are Okabe and
 * Ito's, which stay apart under each kind of colour blindness. */
#pragma once

#include <stdint.h>

#include "route/link.h"
#include "route/verdict.h"

/* In the legend's order. */
typedef enum BnFill {
    BN_FILL_OPEN,
    BN_FILL_WADE,
    BN_FILL_SWIM,
    BN_FILL_CROUCH,
    BN_FILL_CROUCH_IN_WATER,
    BN_FILL_UNUSABLE,
} BnFill;

enum { BN_N_FILLS = BN_FILL_UNUSABLE + 1 };

typedef struct BnSwatch {
    const char *label;
    uint8_t red, green, blue; /* sRGB */
} BnSwatch;

static inline BnSwatch bn_fill_swatch(BnFill fill) {
    static const BnSwatch swatches[BN_N_FILLS] = {
        [BN_FILL_OPEN] = {"Open", 0x00, 0x9e, 0x73},
        [BN_FILL_WADE] = {"Wade", 0x56, 0xb4, 0xe9},
        [BN_FILL_SWIM] = {"Swim", 0x00, 0x72, 0xb2},
        [BN_FILL_CROUCH] = {"Crouch only", 0xf0, 0xe4, 0x42},
        [BN_FILL_CROUCH_IN_WATER] = {"Crouch in water", 0xcc, 0x79, 0xa7},
        [BN_FILL_UNUSABLE] = {"Unusable", 0xd5, 0x5e, 0x00},
    };
    return swatches[fill];
}

/* The name of its material or image in an export. */
static inline const char *bn_fill_name(BnFill fill) {
    static const char *const names[BN_N_FILLS] = {
        "open", "wade", "swim", "crouch", "crouch_in_water", "unusable"};
    return names[fill];
}

enum { BN_N_SHADES = 7 };

/* One shade of the colour scale for measurements. The scale is viridis, which grows lighter all the
 * way, so its order can be read without telling hues apart. */
static inline BnSwatch bn_scale_swatch(int shade, const char *label) {
    static const uint8_t shades[BN_N_SHADES][3] = {
        {0x48, 0x1b, 0x6d}, {0x3f, 0x47, 0x88}, {0x2e, 0x6e, 0x8e}, {0x21, 0x91, 0x8c},
        {0x35, 0xb7, 0x79}, {0x90, 0xd7, 0x43}, {0xfd, 0xe7, 0x25}};
    return (BnSwatch){label, shades[shade][0], shades[shade][1], shades[shade][2]};
}

static inline BnFill bn_fill_of(const BnVerdict *verdict) {
    if (verdict->use == BN_UNUSABLE) return BN_FILL_UNUSABLE;
    if (verdict->use == BN_CROUCH)
        return verdict->water == BN_DRY ? BN_FILL_CROUCH : BN_FILL_CROUCH_IN_WATER;
    if (verdict->water == BN_DRY) return BN_FILL_OPEN;
    return verdict->water == BN_WADE ? BN_FILL_WADE : BN_FILL_SWIM;
}

#define BN_SWATCH_BLOCKED ((BnSwatch){NULL, 255, 116, 110})

typedef enum BnGait { BN_WALKED, BN_CRAWLED, BN_WADED, BN_SWUM } BnGait;

static inline BnGait bn_gait(BnWater water, bool crouched) {
    if (water == BN_SWIM) return BN_SWUM;
    if (crouched) return BN_CRAWLED;
    return water == BN_WADE ? BN_WADED : BN_WALKED;
}

static inline BnSwatch bn_gait_swatch(BnGait gait) {
    static const BnSwatch swatches[] = {[BN_WALKED] = {"Walk", 255, 255, 255},
                                        [BN_CRAWLED] = {"Crawl", 255, 190, 40},
                                        [BN_WADED] = {"Wade", 150, 240, 255},
                                        [BN_SWUM] = {"Swim", 90, 170, 255}};
    return swatches[gait];
}

static inline BnSwatch bn_link_swatch(BnLinkKind kind) {
    static const BnSwatch swatches[] = {[BN_LINK_DROP] = {"Drop", 255, 160, 90},
                                        [BN_LINK_JUMP] = {"Jump", 255, 244, 140},
                                        [BN_LINK_CLIMB_OUT] = {"Climb out", 140, 224, 255},
                                        [BN_LINK_TELEPORT] = {"Teleport", 240, 140, 255},
                                        [BN_LINK_LIFT] = {"Lift", 176, 168, 255},
                                        [BN_LINK_LADDER] = {"Ladder", 190, 240, 130},
                                        [BN_LINK_PUSH] = {"Jump pad", 255, 150, 190},
                                        [BN_LINK_CUSTOM] = {"Placed link", 255, 255, 255}};
    return swatches[kind];
}
