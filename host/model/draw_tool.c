/* The draw tool's settings and their defaults, and the texts of each mode. */
#include "host/model/draw_tool.h"

G_DEFINE_FINAL_TYPE(BnPen, bn_pen, G_TYPE_OBJECT)

const BnModeWords BN_MODE_WORDS[BN_N_MODES] = {
    [BN_MODE_SELECT] =
        {"select", "Select",
         "Click selects, Ctrl adds · Drag moves, Alt lifts · Shift-drag pulls a face", NULL},
    [BN_MODE_ROOM] = {"room", "Room", "Drag out the floor of a new room · Alt changes its height",
                      "Draw Room"},
    [BN_MODE_AIR] = {"air", "Air", "Drag to add air to the selected room · Alt changes its height",
                     "Add Air"},
    [BN_MODE_SOLID] = {"solid", "Solid", "Drag out a structural solid · Alt changes its height",
                       "Draw Solid"},
    [BN_MODE_DETAIL] = {"detail", "Detail",
                        "Drag out a step, crate or beam · Alt changes its height", "Draw Detail"},
    [BN_MODE_WATER] = {"water", "Water", "Drag along the bottom of a pool · Alt changes its depth",
                       "Draw Water"},
    [BN_MODE_PLACE] = {"place", "Place",
                       "Click to place · Comma and full stop turn · + and − scale", "Place"},
};

static void changed(BnPen *self) {
    g_signal_emit_by_name(self, "changed");
}

void bn_pen_set_mode(BnPen *self, BnMode mode) {
    self->mode = mode;
    changed(self);
}

void bn_pen_set_grid(BnPen *self, double grid) {
    self->grid = bn_clamp(grid, BN_FINEST_GRID, BN_COARSEST_GRID);
    changed(self);
}

void bn_pen_set_height(BnPen *self, double height) {
    self->heights[self->mode] = height;
    changed(self);
}

void bn_pen_set_sheet_height(BnPen *self, double height) {
    self->sheet_height = height;
    changed(self);
}

static void set_text(BnPen *self, char **text, const char *value) {
    char *copy = g_strdup(value);
    g_free(*text);
    *text = copy;
    changed(self);
}

void bn_pen_set_classname(BnPen *self, const char *classname) {
    set_text(self, &self->classname, classname);
}

void bn_pen_set_model(BnPen *self, const char *model) {
    set_text(self, &self->model, model);
}

static void bn_pen_init(BnPen *self) {
    self->grid = 16;
    self->heights[BN_MODE_ROOM] = self->heights[BN_MODE_SOLID] = 128;
    self->heights[BN_MODE_AIR] = 96;
    self->heights[BN_MODE_DETAIL] = 16;
    self->heights[BN_MODE_WATER] = 32;
}

static void bn_pen_finalize(GObject *object) {
    g_free(BN_PEN(object)->classname);
    g_free(BN_PEN(object)->model);
    G_OBJECT_CLASS(bn_pen_parent_class)->finalize(object);
}

static void bn_pen_class_init(BnPenClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_pen_finalize;
    g_signal_new("changed", BN_TYPE_PEN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}
