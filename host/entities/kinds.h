/* Sorts entities into the few kinds that the view tells apart, by what the game's data says. */
#pragma once

#include "host/entities/rules.h"

/* The most important come first. */
typedef enum BnKind {
    BN_KIND_NONE, /* the world, and brush entities of no other kind */
    BN_KIND_START,
    BN_KIND_EXIT,
    BN_KIND_KEY,
    BN_KIND_MONSTER,
    BN_KIND_SPARE_START,
    BN_KIND_TELEPORTER,
    BN_KIND_LIFT,
    BN_KIND_DOOR,
    BN_KIND_BUTTON,
    BN_KIND_ITEM,
    BN_KIND_LIGHT,
    BN_KIND_OTHER,
    BN_KIND_PROP,
    BN_N_KINDS,
} BnKind;

typedef struct BnKindStyle {
    const char *singular, *plural;
    uint8_t colour[3]; /* sRGB */
} BnKindStyle;

/* `rules` may be NULL. */
BnKind bn_kind_of(const BnGame *game, const BnLogicRules *rules, const BnEntity *entity);

const BnKindStyle *bn_kind_style(BnKind kind);

/* Whether it is marked at any zoom, and through walls. */
static inline bool bn_kind_stands_out(BnKind kind) {
    return kind >= BN_KIND_START && kind <= BN_KIND_SPARE_START;
}
