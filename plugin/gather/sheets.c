/* Adds a curved patch or a displacement: it is tessellated into flat facets, and each becomes a
 * thin solid. */
#include "plugin/gather/gather_private.h"

typedef struct Slabs {
    const BnSheet *sheet;
    double tolerance;
    BnArena arena;
    BnSlabs made;
} Slabs;

static void make_slabs(void *context) {
    Slabs *slabs = context;
    BnSheet faceted = bn_sheet_tessellate(slabs->sheet, slabs->tolerance, &slabs->arena);
    slabs->made = bn_sheet_slabs(&faceted, &slabs->arena);
}

static void tessellate(BnGathering *gathering, BnElement element, BnElementOrigin origin,
                       int index) {
    Slabs slabs = {.sheet = &origin.brush->sheets[index].sheet,
                   .tolerance = gathering->input->settings->curve_tolerance};
    if (!bn_arena_try(make_slabs, &slabs))
        bn_findings_add(&gathering->findings, BN_FINDING_BROKEN_BRUSH,
                        bn_place_of_brush(gathering->map, origin.entity, origin.brush),
                        "skipped: the patch is too large for memory");
    for (int i = 0; i < slabs.made.count; i++) {
        element.planes = slabs.made.at[i].planes;
        element.n_planes = slabs.made.at[i].n_planes;
        bn_gather_element(gathering, &element, origin);
    }
    bn_gather_cache_note_sheet(gathering, origin, index, slabs.made.count);
    bn_arena_free(&slabs.arena);
}

void bn_gather_sheet(BnGathering *gathering, BnElement element, BnElementOrigin origin, int index) {
    const BnBrushSheet *sheet = &origin.brush->sheets[index];
    int count = 0;
    const BnSceneElement *known = bn_gather_cache_find_sheet(gathering, sheet, &count);
    element.box_footprint = false;
    if (!known) {
        tessellate(gathering, element, origin, index);
        return;
    }
    for (int i = 0; i < count; i++) {
        element.planes = known[i].element.planes;
        element.n_planes = known[i].element.n_planes;
        bn_gather_element(gathering, &element, origin);
    }
    bn_gather_cache_note_sheet(gathering, origin, index, count);
}
