/* A geometry plugin written against release 1.0.0, which uses every member of a call.
 * command_line.py has today's command line load it. */
#include <stdlib.h>

#include "1.0.0/addon.h"
#include "1.0.0/geometry.h"

enum { BOX_SIDES = 6, RISE = 64 };

/* A box of 64 by 32 in its own space, as tall as its `height` key. */
static uint32_t shape_plinth(BnGeometryCall *call) {
    const char *height = call->value(call, "height");
    call->add_box(call, (double[]){-32, -16, 0},
                  (double[]){32, 16, height ? strtod(height, NULL) : 1}, BN_PIECE_BOTH);
    char text[128];
    snprintf(text, sizeof text, "at %d %d %d, its X axis is %d %d %d", (int)call->origin[0],
             (int)call->origin[1], (int)call->origin[2], (int)call->axes[0][0],
             (int)call->axes[0][1], (int)call->axes[0][2]);
    call->warn(call, text);
    return BN_GEOMETRY_REPLACE;
}

/* Any other prop's box is raised, but only prop_raised keeps the result. */
static uint32_t shape(BnGeometryCall *call) {
    if (!BN_HAS_MEMBER(BnGeometryCall, call, warn)) return BN_GEOMETRY_PASS;
    if (strcmp(call->classname, "prop_plinth") == 0) return shape_plinth(call);
    if (call->n_pieces != 1 || call->pieces->n_sides != BOX_SIDES) return BN_GEOMETRY_PASS;
    BnHalfSpace sides[BOX_SIDES];
    for (int i = 0; i < BOX_SIDES; i++) {
        sides[i] = call->pieces->sides[i];
        sides[i].distance += sides[i].normal[2] * RISE;
    }
    call->add_piece(call, &(BnGeometryPiece){sides, BOX_SIDES, call->pieces->role});
    return strcmp(call->classname, "prop_raised") == 0 ? BN_GEOMETRY_REPLACE : BN_GEOMETRY_PASS;
}

static const void *get_table(const char *name, uint32_t revision, BnWhy *why) {
    static const char *const classnames[] = {"prop_*", NULL};
    static const BnGeometryTable table = {sizeof table, classnames, shape};
    static const BnOffer offer = {BN_GEOMETRY_TABLE, BN_GEOMETRY_REVISION, &table};
    return bn_offered_table(&offer, 1, name, revision, why);
}

BN_PLUGIN_EXPORT const BnPluginEntry bn_plugin_entry = {sizeof bn_plugin_entry, get_table};
