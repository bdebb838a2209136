/* Whom a solid stops, if not everybody. Maps and measuring both speak of it, and share no other
 * folder. */
#pragma once

#include <stdbool.h>

/* Bits. A solid with none of the first three stops every kind of agent. */
typedef enum BnClip {
    BN_CLIP_PLAYER = 1 << 0,
    BN_CLIP_MONSTER = 1 << 1,
    BN_CLIP_BOT = 1 << 2,
    BN_CLIP_REMOVABLE = 1 << 3, /* a wall that play takes away, for those who count on that */
} BnClip;

enum { BN_N_CLIP_SETS = 1 << 4 };

static inline bool bn_clip_stops(unsigned clip, unsigned passes_clip) {
    if (clip & passes_clip & BN_CLIP_REMOVABLE) return false;
    unsigned kinds = clip & ~(unsigned)BN_CLIP_REMOVABLE;
    return !kinds || kinds & ~passes_clip;
}

/* `clips` and the result have a bit for each set of BnClip bits. */
static inline unsigned bn_clips_passed(unsigned clips, unsigned passes_clip) {
    for (unsigned clip = 0; clips >> clip; clip++)
        if (bn_clip_stops(clip, passes_clip)) clips &= ~(1U << clip);
    return clips;
}
