/* A geometry plugin for tests. It raises a prop's default shape by its `raise` key, and gives a bad
 * piece if it has a `spoil` key. */
#include <stdlib.h>

#include "host/addon.h"
#include "plugin/geometry.h"

static uint32_t shape(BnGeometryCall *call) {
    const char *raise = call->value(call, "raise");
    if (!raise || call->n_pieces != 1 || call->pieces->n_sides != 6) return BN_GEOMETRY_PASS;
    BnHalfSpace sides[6];
    for (int i = 0; i < 6; i++) {
        sides[i] = call->pieces->sides[i];
        sides[i].distance += sides[i].normal[2] * strtod(raise, NULL);
    }
    if (call->value(call, "spoil")) sides[0] = (BnHalfSpace){{0, 0, 0}, 0};
    call->add_piece(call, &(BnGeometryPiece){sides, 6, call->pieces->role});
    return BN_GEOMETRY_REPLACE;
}

static const void *get_table(const char *name, uint32_t revision, BnWhy *why) {
    static const char *const classnames[] = {"prop_m*", NULL};
    static const BnGeometryTable table = {sizeof table, classnames, shape};
    return bn_offered_table(&(BnOffer){BN_GEOMETRY_TABLE, BN_GEOMETRY_REVISION, &table}, 1, name,
                            revision, why);
}

BN_PLUGIN_EXPORT const BnPluginEntry bn_plugin_entry = {sizeof bn_plugin_entry, get_table};
