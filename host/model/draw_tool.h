/* The draw tool's settings: what a click or drag in the viewport creates, and the grid it snaps to.
 *
 * Signals: "changed". */
#pragma once

#include <glib-object.h>

#include "geom/vec.h"

#define BN_TYPE_PEN (bn_pen_get_type())
G_DECLARE_FINAL_TYPE(BnPen, bn_pen, BN, PEN, GObject)

typedef enum BnMode {
    BN_MODE_SELECT,
    BN_MODE_ROOM, /* from here to BN_MODE_WATER, a drag draws a box */
    BN_MODE_AIR,
    BN_MODE_SOLID,
    BN_MODE_DETAIL,
    BN_MODE_WATER,
    BN_MODE_PLACE,
    BN_N_MODES,
} BnMode;

typedef struct BnModeWords {
    const char *id, *label;
    const char *help;
    const char *step; /* the label of its undo step */
} BnModeWords;

extern const BnModeWords BN_MODE_WORDS[BN_N_MODES];

/* Anyone may read these members. They change only through the functions below. */
struct _BnPen {
    GObject parent;
    BnMode mode;
    double grid;                /* u: a power of two */
    double heights[BN_N_MODES]; /* of a new box; a negative one goes down from where it is drawn */
    double sheet_height;        /* Z of the plane on which boxes are drawn in the void */
    char *classname, *model;    /* of the entity to place; either may be NULL */
};

enum { BN_FINEST_GRID = 1, BN_COARSEST_GRID = 256 };

void bn_pen_set_mode(BnPen *self, BnMode mode);
void bn_pen_set_grid(BnPen *self, double grid);
/* Sets the height of new boxes in the current mode. */
void bn_pen_set_height(BnPen *self, double height);
void bn_pen_set_sheet_height(BnPen *self, double height);
void bn_pen_set_classname(BnPen *self, const char *classname);
void bn_pen_set_model(BnPen *self, const char *model);

static inline bool bn_mode_draws(BnMode mode) {
    return mode >= BN_MODE_ROOM && mode <= BN_MODE_WATER;
}

static inline bool bn_mode_carves(BnMode mode) {
    return mode == BN_MODE_ROOM || mode == BN_MODE_AIR;
}

/* Rounds to the nearest multiple of the grid. Adding zero turns -0 into 0. */
static inline double bn_pen_snap(const BnPen *self, double length) {
    return round(length / self->grid) * self->grid + 0.0;
}
