/* The properties that a texture gives its brush, as flags that are the same for every game. */
#pragma once

typedef enum BnTrait {
    BN_TRAIT_SOLID = 1 << 0,
    BN_TRAIT_WATER = 1 << 1,
    BN_TRAIT_SLIME = 1 << 2,
    BN_TRAIT_LAVA = 1 << 3,
    BN_TRAIT_PLAYER_CLIP = 1 << 4,
    BN_TRAIT_MONSTER_CLIP = 1 << 5,
    BN_TRAIT_BOT_CLIP = 1 << 6,
    BN_TRAIT_SKY = 1 << 7,
    BN_TRAIT_LADDER = 1 << 8,
    BN_TRAIT_DETAIL = 1 << 9,
    BN_TRAIT_ORIGIN = 1 << 10,
    BN_TRAIT_FOG = 1 << 11,
    BN_TRAIT_HINT = 1 << 12,        /* one such face makes the whole brush nothing */
    BN_TRAIT_NOCLIP = 1 << 13,      /* one such face stops the brush from colliding */
    BN_TRAIT_TRIGGER = 1 << 14,     /* what mappers put on triggers; it may be solid too */
    BN_TRAIT_CLIPS_MODEL = 1 << 15, /* a model's triangles collide where they have it */
    BN_TRAIT_COLLISION = 1 << 16,   /* a model that has it collides only there */

    BN_TRAITS_LIQUID = BN_TRAIT_WATER | BN_TRAIT_SLIME | BN_TRAIT_LAVA,
    BN_TRAITS_CLIP = BN_TRAIT_PLAYER_CLIP | BN_TRAIT_MONSTER_CLIP | BN_TRAIT_BOT_CLIP,
} BnTrait;

/* A set of BnTrait. */
typedef unsigned BnTraits;
