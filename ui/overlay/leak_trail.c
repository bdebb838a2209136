/* Draws a leak's trail as a line of small cubes, with a large cube at the hole. */
#include "ui/overlay/leak_trail.h"

#define BEAD_SPACING 32.0 /* u */
#define BEAD_SIZE 6.0
#define HOLE_SIZE 32.0
enum { MAX_BEADS = 64 }; /* on one segment of a trail */

static const BnDrawStyle TRAIL = {{.colour = {255, 40, 200, 255}}, {.colour = {255, 40, 200, 255}}};
static const BnDrawStyle HOLE = {{.colour = {255, 40, 200, 110}}, {.colour = {255, 255, 255, 255}}};

static void draw_cube(BnDrawList *draw_list, BnDrawStyle style, BnVec3 centre, double size) {
    bn_draw_prism(draw_list, style, bn_with_z(bn_xy(centre), centre.z - size / 2), size, size, 4);
}

/* Beads give a thin line depth, and show it where it runs straight towards the eye. */
static void draw_segment(BnDrawList *draw_list, BnVec3 from, BnVec3 to) {
    BnVec3 along = bn_sub3(to, from);
    int n_beads = (int)bn_clamp(bn_length3(along) / BEAD_SPACING, 1, MAX_BEADS);
    bn_draw_line(draw_list, TRAIL, from, to);
    for (int i = 0; i < n_beads; i++)
        draw_cube(draw_list, TRAIL, bn_along3(from, along, (double)i / n_beads), BEAD_SIZE);
}

void bn_draw_leak_trails(BnDrawList *draw_list, const BnBuild *build) {
    for (int w = 0; w < build->n_warnings; w++) {
        const BnWarning *warning = &build->warnings[w];
        if (!warning->is_trail) continue;
        for (int i = 1; i < warning->n_places; i++)
            draw_segment(draw_list, warning->places[i - 1].at, warning->places[i].at);
        draw_cube(draw_list, HOLE, warning->places[warning->n_places - 1].at, HOLE_SIZE);
    }
}
