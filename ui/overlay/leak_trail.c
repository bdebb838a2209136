#include "ui/overlay/leak_trail.h"

#define BEAD_SPACING 32.0 /* u */
#define BEAD_SIZE 6.0
#define HOLE_SIZE 32.0
enum { MOST_BEADS = 64 }; /* on one stretch of a trail */

static const BnInk TRAIL = {{.colour = {255, 40, 200, 255}}, {.colour = {255, 40, 200, 255}}};
static const BnInk HOLE = {{.colour = {255, 40, 200, 110}}, {.colour = {255, 255, 255, 255}}};

static void sketch_cube(BnSketch *sketch, BnInk ink, BnVec3 centre, double size) {
    bn_sketch_prism(sketch, ink, bn_with_z(bn_xy(centre), centre.z - size / 2), size, size, 4);
}

/* Beads give a thin line depth, and show it where it runs straight towards the eye. */
static void sketch_stretch(BnSketch *sketch, BnVec3 from, BnVec3 to) {
    BnVec3 along = bn_sub3(to, from);
    int n_beads = (int)bn_clamp(bn_length3(along) / BEAD_SPACING, 1, MOST_BEADS);
    bn_sketch_line(sketch, TRAIL, from, to);
    for (int i = 0; i < n_beads; i++)
        sketch_cube(sketch, TRAIL, bn_along3(from, along, (double)i / n_beads), BEAD_SIZE);
}

void bn_sketch_trails(BnSketch *sketch, const BnBuild *build) {
    for (int w = 0; w < build->n_warnings; w++) {
        const BnWarning *warning = &build->warnings[w];
        if (!warning->is_trail) continue;
        for (int i = 1; i < warning->n_places; i++)
            sketch_stretch(sketch, warning->places[i - 1].at, warning->places[i].at);
        sketch_cube(sketch, HOLE, warning->places[warning->n_places - 1].at, HOLE_SIZE);
    }
}
