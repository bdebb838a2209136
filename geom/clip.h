/* Clip brushes: which kinds of agent a solid stops, if not all. It is in geom/ because map/ and
 * measure/ both need it, and share no other folder. */
#pragma once

#include <stdbool.h>

/* Bits. A solid with none of the first three stops every kind of agent. */
typedef enum BnClip {
    BN_CLIP_PLAYER = 1 << 0,
    BN_CLIP_MONSTER = 1 << 1,
    BN_CLIP_BOT = 1 << 2,
    BN_CLIP_REMOVABLE = 1 << 3, /* a wall that is removed during play; an agent may ignore it */
} BnClip;

enum { BN_N_CLIP_SETS = 1 << 4 };

/* Whether a solid with the bits `clip` stops an agent that passes through those of
 * `passes_clip`. */
static inline bool bn_clip_stops(unsigned clip, unsigned passes_clip) {
    if (clip & passes_clip & BN_CLIP_REMOVABLE) return false;
    unsigned kinds = clip & ~(unsigned)BN_CLIP_REMOVABLE;
    return !kinds || kinds & ~passes_clip;
}

/* Which of some combinations of BnClip bits an agent passes through. In `clips` and the result, bit
 * n stands for the combination whose value is n. */
static inline unsigned bn_clips_passed(unsigned clips, unsigned passes_clip) {
    for (unsigned clip = 0; clips >> clip; clip++)
        if (bn_clip_stops(clip, passes_clip)) clips &= ~(1U << clip);
    return clips;
}
