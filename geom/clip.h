/* Whom an unseen solid stops. Maps and measuring both speak of it, and share no other folder. */
#pragma once

#include <stdbool.h>

/* Bits. A solid with none of them stops everybody. */
typedef enum BnClip {
    BN_CLIP_PLAYER = 1 << 0,
    BN_CLIP_MONSTER = 1 << 1,
    BN_CLIP_BOT = 1 << 2,
    BN_CLIP_ALL = (1 << 3) - 1,
} BnClip;

static inline bool bn_clip_stops(unsigned clip, unsigned passes_clip) {
    return !clip || clip & ~passes_clip;
}
