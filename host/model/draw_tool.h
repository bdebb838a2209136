/* The draw tool's settings: what a click or drag in the viewport creates, and the grid it snaps to.
 *
 * Signals: "changed". */
#pragma once

#include <glib-object.h>

#include "geom/vec.h"

#define BN_TYPE_DRAW_TOOL (bn_draw_tool_get_type())
G_DECLARE_FINAL_TYPE(BnDrawTool, bn_draw_tool, BN, DRAW_TOOL, GObject)

typedef enum BnDrawMode {
    BN_MODE_SELECT,
    BN_MODE_ROOM, /* from here to BN_MODE_STAIRS, a drag draws a box */
    BN_MODE_AIR,
    BN_MODE_SOLID,
    BN_MODE_DETAIL,
    BN_MODE_WATER,
    BN_MODE_RAMP,
    BN_MODE_STAIRS,
    BN_MODE_PLACE,
    BN_MODE_CLIP,
    BN_MODE_LINK,
    BN_N_DRAW_MODES,
} BnDrawMode;

/* The way to the high end of a ramp or of stairs. East is +X, and north is +Y. */
typedef enum BnAscent {
    BN_ASCENT_AS_DRAGGED,
    BN_ASCENT_EAST,
    BN_ASCENT_NORTH,
    BN_ASCENT_WEST,
    BN_ASCENT_SOUTH,
} BnAscent;

typedef enum BnClipSide { BN_KEEP_BACK, BN_KEEP_FRONT, BN_KEEP_BOTH, BN_N_CLIP_SIDES } BnClipSide;

typedef struct BnClipPoints {
    BnVec3 at[3];
    int count;
    BnVec3 along; /* a direction that lies in the plane, while there are only two points */
} BnClipPoints;

typedef struct BnModeInfo {
    const char *id, *label;
    const char *purpose, *key; /* for its tooltip */
    const char *help;
    const char *undo_label; /* the label of its undo step */
} BnModeInfo;

extern const BnModeInfo BN_MODE_INFO[BN_N_DRAW_MODES];

/* Anyone may read these members. They change only through the functions below. */
struct _BnDrawTool {
    GObject parent;
    BnDrawMode mode;
    double grid;                     /* u: a power of two */
    double heights[BN_N_DRAW_MODES]; /* of a new box; a negative one goes down from where it is
                                        drawn */
    double grid_height;              /* Z of the plane on which boxes are drawn in the void */
    char *classname, *model;         /* of the entity to place; either may be NULL */
    BnAscent ascent;
    double rise;       /* u: of one step */
    BnClipPoints clip; /* emptied by a change of mode */
    BnClipSide clip_side;
};

enum { BN_MIN_GRID = 1, BN_MAX_GRID = 256 };

void bn_draw_tool_set_mode(BnDrawTool *self, BnDrawMode mode);
void bn_draw_tool_set_grid(BnDrawTool *self, double grid);
/* Sets the height of new boxes in the current mode. */
void bn_draw_tool_set_height(BnDrawTool *self, double height);
void bn_draw_tool_set_grid_height(BnDrawTool *self, double height);
void bn_draw_tool_set_classname(BnDrawTool *self, const char *classname);
void bn_draw_tool_set_model(BnDrawTool *self, const char *model);
void bn_draw_tool_set_ascent(BnDrawTool *self, BnAscent ascent);
void bn_draw_tool_set_rise(BnDrawTool *self, double rise);
void bn_draw_tool_set_clip(BnDrawTool *self, BnClipPoints points);
void bn_draw_tool_set_clip_side(BnDrawTool *self, BnClipSide side);

static inline bool bn_mode_slopes(BnDrawMode mode) {
    return mode == BN_MODE_RAMP || mode == BN_MODE_STAIRS;
}

static inline bool bn_mode_draws(BnDrawMode mode) {
    return mode >= BN_MODE_ROOM && mode <= BN_MODE_STAIRS;
}

static inline bool bn_mode_makes_air(BnDrawMode mode) {
    return mode == BN_MODE_ROOM || mode == BN_MODE_AIR;
}

/* Rounds to the nearest multiple of the grid. Adding zero turns -0 into 0. */
static inline double bn_draw_tool_snap(const BnDrawTool *self, double length) {
    return round(length / self->grid) * self->grid + 0.0;
}
