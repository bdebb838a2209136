/* A patch or a displacement becomes thin solids. */
#include "plugin/gather_private.h"

static void add_slabs(BnGathering *gathering, BnElement element, BnElementOrigin origin,
                      const BnSheet *sheet, BnArena *arena) {
    BnSheet faceted = bn_sheet_faceted(sheet, gathering->input->settings->curve_tolerance, arena);
    BnSlabs slabs = bn_sheet_slabs(&faceted, arena);
    element.box_footprint = false;
    for (int i = 0; i < slabs.count; i++) {
        element.planes = slabs.at[i].planes;
        element.n_planes = slabs.at[i].n_planes;
        bn_gather_element(gathering, &element, origin);
    }
}

void bn_gather_sheet(BnGathering *gathering, BnElement element, BnElementOrigin origin, int index) {
    jmp_buf out_of_memory;
    g_autofree BnArena *arena = g_new0(BnArena, 1);
    arena->on_failure = &out_of_memory;
    if (setjmp(out_of_memory))
        bn_findings_add(&gathering->findings, BN_FINDING_BROKEN_BRUSH,
                        bn_place_of_brush(gathering->map, origin.entity, origin.brush),
                        "skipped: the patch is too large for memory");
    else
        add_slabs(gathering, element, origin, &origin.brush->sheets[index].sheet, arena);
    bn_arena_free(arena);
}
