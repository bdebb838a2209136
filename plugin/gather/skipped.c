/* Reports what a scene lacks: brushes that could not be read or are no valid solids, and instances
 * and entity definitions that could not be loaded. */
#include "map/read/instances.h"
#include "plugin/gather/gather.h"

static void note_fault(BnGathering *gathering, const BnElementFault *fault) {
    BnElementOrigin origin = bn_origin_of_tag(gathering->map, fault->tag);
    BnWarningPlace place = origin.brush
                               ? bn_place_of_brush(gathering->map, origin.entity, origin.brush)
                               : bn_place_of_entity(gathering->map, origin.entity);
    if (fault->fault == BN_HULL_OK)
        bn_findings_add(&gathering->findings, BN_FINDING_BAD_FACE, place,
                        "a face of the brush was left out: it repeats another's plane");
    else
        bn_findings_add(&gathering->findings, BN_FINDING_BROKEN_BRUSH, place, "skipped: the %s %s",
                        origin.brush ? "brush" : "prop's box", bn_hull_fault_text(fault->fault));
}

static void note_flaws(BnGathering *gathering) {
    const BnMap *map = gathering->map;
    for (int i = 0; map->n_flawed && i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        for (int j = 0; bn_is_gathered(gathering, entity) && j < entity->n_brushes; j++)
            if (entity->brushes[j].flaw)
                bn_findings_add(&gathering->findings, BN_FINDING_BROKEN_BRUSH,
                                bn_place_of_brush(map, entity, &entity->brushes[j]), "skipped: %s",
                                bn_flaw_text(entity->brushes[j].flaw));
    }
}

static void note_missing_instances(BnGathering *gathering) {
    const BnMap *map = gathering->map;
    for (int i = 0; map->instances && i < map->instances->n_faults; i++) {
        const BnInstanceFault *fault = &map->instances->faults[i];
        if (gathering->input->is_left_out && gathering->input->is_left_out[fault->inserted_by])
            continue;
        bn_findings_add(&gathering->findings, BN_FINDING_MISSING_INSTANCE,
                        bn_place_of_entity(map, &map->entities[fault->inserted_by]),
                        "an instance was left out: %s", fault->message);
    }
}

static void note_bad_definitions(BnGathering *gathering) {
    const BnMap *map = gathering->map;
    const char *fault = NULL;
    for (unsigned i = 0; (fault = bn_game_definition_fault(gathering->input->game, i)); i++)
        bn_findings_add(&gathering->findings, BN_FINDING_BAD_DEFINITIONS,
                        bn_place_of_entity(map, map->world), "classes may be missing: %s", fault);
}

void bn_gather_note_skipped(BnGathering *gathering, const BnElementFault *faults, int n_faults) {
    note_flaws(gathering);
    note_missing_instances(gathering);
    note_bad_definitions(gathering);
    /* A moving brush has an element at each stop. They are consecutive and share a tag, so it is
     * reported once. */
    for (int i = 0; i < n_faults; i++)
        if (i == 0 || faults[i].tag != faults[i - 1].tag) note_fault(gathering, &faults[i]);
}
