/* The draw tool's settings and their defaults, and the texts of each mode. */
#include "host/model/draw_tool.h"

G_DEFINE_FINAL_TYPE(BnDrawTool, bn_draw_tool, G_TYPE_OBJECT)

const BnModeInfo BN_MODE_INFO[BN_N_DRAW_MODES] = {
    [BN_MODE_SELECT] =
        {"select", "Select", "Select and move", "Esc",
         "Click selects, Ctrl adds · Drag moves, Alt lifts · Shift-drag pulls a face", NULL},
    [BN_MODE_ROOM] = {"room", "Room", "Draw a room", "R",
                      "Drag out the floor of a new room · Alt changes its height", "Draw Room"},
    [BN_MODE_AIR] = {"air", "Air", "Open a doorway, or widen a room", "Shift+R",
                     "Drag through a wall to open it · Alt changes the height", "Add Air"},
    [BN_MODE_SOLID] = {"solid", "Solid", "Draw a structural solid", "B",
                       "Drag out a structural solid · Alt changes its height", "Draw Solid"},
    [BN_MODE_DETAIL] = {"detail", "Detail", "Draw a detail brush", "E",
                        "Drag out a step, crate or beam · Alt changes its height", "Draw Detail"},
    [BN_MODE_WATER] = {"water", "Water", "Draw water", "L",
                       "Drag along the bottom of a pool · Alt changes its depth", "Draw Water"},
    [BN_MODE_RAMP] = {"ramp", "Ramp", "Draw a ramp", "G", "Drag from the foot of the ramp",
                      "Draw Ramp"},
    [BN_MODE_STAIRS] = {"stairs", "Stairs", "Draw stairs", "Shift+G", "Drag from the lowest step",
                        "Draw Stairs"},
    [BN_MODE_PLACE] = {"place", "Place", "Place an entity", "P",
                       "Click to place · Comma and full stop turn", "Place"},
    [BN_MODE_CLIP] = {"clip", "Clip", "Cut the selection with a plane", "C",
                      "Click two or three points · Tab changes the side", "Clip"},
    [BN_MODE_LINK] = {"link", "Link", "Make the selection fire another entity", "K",
                      "Click the entity that fires, and then the one that it fires", "Link"},
};

static void changed(BnDrawTool *self) {
    g_signal_emit_by_name(self, "changed");
}

void bn_draw_tool_set_mode(BnDrawTool *self, BnDrawMode mode) {
    self->mode = mode;
    self->clip.count = 0;
    changed(self);
}

void bn_draw_tool_set_grid(BnDrawTool *self, double grid) {
    self->grid = bn_clamp(grid, BN_MIN_GRID, BN_MAX_GRID);
    changed(self);
}

void bn_draw_tool_set_height(BnDrawTool *self, double height) {
    self->heights[self->mode] = height;
    changed(self);
}

void bn_draw_tool_set_grid_height(BnDrawTool *self, double height) {
    self->grid_height = height;
    changed(self);
}

void bn_draw_tool_set_ascent(BnDrawTool *self, BnAscent ascent) {
    self->ascent = ascent;
    changed(self);
}

void bn_draw_tool_set_rise(BnDrawTool *self, double rise) {
    self->rise = rise;
    changed(self);
}

void bn_draw_tool_set_clip(BnDrawTool *self, BnClipPoints points) {
    self->clip = points;
    changed(self);
}

void bn_draw_tool_set_clip_side(BnDrawTool *self, BnClipSide side) {
    self->clip_side = side;
    changed(self);
}

static void set_text(BnDrawTool *self, char **text, const char *value) {
    char *copy = g_strdup(value);
    g_free(*text);
    *text = copy;
    changed(self);
}

void bn_draw_tool_set_classname(BnDrawTool *self, const char *classname) {
    set_text(self, &self->classname, classname);
}

void bn_draw_tool_set_model(BnDrawTool *self, const char *model) {
    set_text(self, &self->model, model);
}

static void bn_draw_tool_init(BnDrawTool *self) {
    self->grid = 16;
    self->heights[BN_MODE_ROOM] = self->heights[BN_MODE_SOLID] = 128;
    self->heights[BN_MODE_AIR] = 96;
    self->heights[BN_MODE_DETAIL] = 16;
    self->heights[BN_MODE_WATER] = 32;
    self->heights[BN_MODE_RAMP] = self->heights[BN_MODE_STAIRS] = 64;
    self->rise = 16;
}

static void bn_draw_tool_finalize(GObject *object) {
    g_free(BN_DRAW_TOOL(object)->classname);
    g_free(BN_DRAW_TOOL(object)->model);
    G_OBJECT_CLASS(bn_draw_tool_parent_class)->finalize(object);
}

static void bn_draw_tool_class_init(BnDrawToolClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_draw_tool_finalize;
    g_signal_new("changed", BN_TYPE_DRAW_TOOL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}
