/* Draws each step as a ribbon to where the player stands, and a dotted line on to what is shot or
 * touched from there. */
#include "ui/overlay/steps.h"

#include "ui/overlay/routes.h"

enum { SUBDUED = 2, RIBBON = 4, CHOSEN_RIBBON = 7, AIM = 2, DOT = 9 }; /* pixels */

static void draw_step(BnDrawList *draw_list, const BnPlayStep *step, const BnSwatch *swatch,
                      double width) {
    if (step->route->found) bn_draw_route(draw_list, step->route, swatch, width);
    bn_draw_stroke(draw_list, swatch ? *swatch : BN_SWATCH_PLAIN, BN_STROKE_DOTTED, AIM,
                   step->stand, step->at);
}

void bn_draw_steps(BnDrawList *draw_list, const BnPlaySteps *steps, int chosen) {
    for (int i = 0; i < steps->count; i++) {
        if (i == chosen) continue;
        const BnPlayStep *step = &steps->at[i];
        draw_step(draw_list, step, chosen < 0 ? NULL : &BN_SWATCH_UNCHANGED,
                  chosen < 0 ? RIBBON : SUBDUED);
        bn_draw_dot(draw_list, BN_SWATCH_PLAIN, DOT, step->at);
        bn_draw_caption(draw_list, BN_SWATCH_PLAIN, step->at, "%d", i + 1);
    }
    bn_draw_list_next_layer(draw_list);
    if (chosen >= 0) draw_step(draw_list, &steps->at[chosen], NULL, CHOSEN_RIBBON);
    bn_draw_list_next_layer(draw_list);
}

BnBox bn_step_bounds(const BnPlayStep *step) {
    BnBox bounds = bn_box_with((BnBox){step->at, step->at}, step->stand);
    for (int i = 0; step->route->found && i < step->route->n_points; i++)
        bounds = bn_box_with(bounds, step->route->points[i].at);
    return bounds;
}
