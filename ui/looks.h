/* The colours and names of what is drawn over the fill. */
#pragma once

#include "export/palette.h"
#include "route/answer.h"

#define BN_LOOK_PLAIN ((BnSwatch){NULL, 255, 255, 255})
#define BN_LOOK_GOOD ((BnSwatch){NULL, 126, 240, 190})
#define BN_LOOK_TIGHT ((BnSwatch){NULL, 255, 206, 110})
#define BN_LOOK_BLOCKED ((BnSwatch){NULL, 255, 116, 110})
#define BN_LOOK_UNCHANGED ((BnSwatch){NULL, 176, 184, 190})
#define BN_LOOK_CUT_OFF ((BnSwatch){"Out of reach", 104, 84, 140})

typedef enum BnGait { BN_WALKED, BN_CRAWLED, BN_WADED, BN_SWUM } BnGait;

/* How the body goes on from a point, unless by a link. */
static inline BnGait bn_gait_of(const BnWaypoint *point) {
    if (point->water == BN_SWIM) return BN_SWUM;
    if (point->crouched) return BN_CRAWLED;
    return point->water == BN_WADE ? BN_WADED : BN_WALKED;
}

static inline BnSwatch bn_gait_look(BnGait gait) {
    static const BnSwatch looks[] = {[BN_WALKED] = {"Walk", 255, 255, 255},
                                     [BN_CRAWLED] = {"Crawl", 255, 190, 40},
                                     [BN_WADED] = {"Wade", 150, 240, 255},
                                     [BN_SWUM] = {"Swim", 90, 170, 255}};
    return looks[gait];
}

static inline BnSwatch bn_link_look(BnLinkKind kind) {
    static const BnSwatch looks[] = {[BN_LINK_DROP] = {"Drop", 255, 160, 90},
                                     [BN_LINK_JUMP] = {"Jump", 255, 244, 140},
                                     [BN_LINK_CLIMB_OUT] = {"Climb out", 140, 224, 255},
                                     [BN_LINK_TELEPORT] = {"Teleport", 240, 140, 255},
                                     [BN_LINK_LIFT] = {"Lift", 176, 168, 255},
                                     [BN_LINK_LADDER] = {"Ladder", 190, 240, 130},
                                     [BN_LINK_PUSH] = {"Jump pad", 255, 150, 190},
                                     [BN_LINK_CUSTOM] = {"Placed link", 255, 255, 255}};
    return looks[kind];
}

/* Where several agents' routes are shown at once. */
static inline BnSwatch bn_agent_look(int index) {
    static const BnSwatch looks[] = {
        {NULL, 255, 255, 255}, {NULL, 255, 160, 40},  {NULL, 90, 170, 255},  {NULL, 255, 240, 110},
        {NULL, 230, 120, 255}, {NULL, 140, 250, 230}, {NULL, 255, 150, 170}, {NULL, 180, 230, 90}};
    return looks[index % (int)(sizeof looks / sizeof *looks)];
}
