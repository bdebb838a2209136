/* Matches entities with those of the earlier ground by a hash of their contents. */
#include "route/links/entity_results.h"

#include <glib.h>

#include "base/int_map.h"

typedef struct Update {
    const BnEntityInput *input;
    BnBlockResults *results;
    BnEntityLinks used;
    BnHash *keys; /* for each of those */
} Update;

static BnHash key_of(const BnEntityLink *entity) {
    const double numbers[] = {entity->kind,
                              entity->zone.heights.low,
                              entity->zone.heights.high,
                              entity->from.x,
                              entity->from.y,
                              entity->from.z,
                              entity->to.x,
                              entity->to.y,
                              entity->to.z,
                              entity->two_way,
                              entity->gravity,
                              entity->push};
    BnPolygon outline = entity->zone.outline;
    const BnHash parts[] = {bn_hash(numbers, sizeof numbers),
                            {entity->fixture, 0},
                            bn_hash(outline.points, (size_t)outline.count * sizeof(BnVec2))};
    return bn_hash(parts, sizeof parts);
}

static void list_used(Update *update, BnArena *scratch) {
    const BnEntityInput *input = update->input;
    const BnEntityLink **used = BN_NEW(scratch, const BnEntityLink *, input->count);
    BnRect *rects = BN_NEW(scratch, BnRect, input->count);
    update->keys = BN_NEW(scratch, BnHash, input->count);
    int count = 0;
    for (const BnEntityLink *own = input->at; own < input->at + input->count; own++) {
        if (!bn_entity_link_takes(own, &input->navmesh->agent->profile)) continue;
        rects[count] = bn_polygon_rect(own->zone.outline);
        update->keys[count] = key_of(own);
        used[count++] = own;
    }
    update->used = (BnEntityLinks){used, bn_index_build(rects, count, scratch)};
}

static BnHash hash_triggers(const Update *update, int entity, BnRect looked) {
    BnHash hash = {0, 0};
    BnLinkKind kind = update->used.at[entity]->kind;
    if (kind != BN_LINK_PUSH && kind != BN_LINK_TELEPORT) return hash;
    BN_INDEX_EACH (i, &update->used.index, looked) hash = bn_hash_both(hash, update->keys[i]);
    return hash;
}

static void search_entity(void *context, int entity, BnArena *held, BnArena *scratch) {
    const Update *update = context;
    BnEntityResult *result = update->results->at[entity];
    BnLinkFinder finder = {update->input->navmesh, .looked = BN_RECT_EMPTY, .arena = held, scratch};
    result->arrival = bn_add_entity_links(&finder, update->used.at[entity], &update->used);
    result->looked = finder.looked;
    result->n_visited = finder.visited.count;
    if (result->n_visited)
        result->visited = BN_COPY(&result->arena, finder.visited.at, result->n_visited);
    result->key = update->keys[entity];
    result->triggers = hash_triggers(update, entity, finder.looked);
    result->links = bn_copy_links(finder.links.at, finder.links.count, &result->arena);
}

static bool still_holds(const Update *update, int entity, const BnEntityResult *result) {
    return bn_hashes_equal(result->key, update->keys[entity]) &&
           !bn_index_meets(update->input->changes, result->looked) &&
           !bn_index_meets(update->input->changes, result->arrival) &&
           bn_hashes_equal(result->triggers, hash_triggers(update, entity, result->looked));
}

static void note_altered(BnRects *altered, const BnEntityResult *result, BnArena *scratch) {
    if (result->links.count) BN_PUSH(scratch, *altered, result->links.starts);
}

/* Links are listed in the order of their entities, so a result that has changed places with another
 * counts as altered too. */
static void share_results(const Update *update, const BnBlockResults *earlier, BnRects *altered,
                          BnArena *scratch) {
    BnIntMap indices = {0};
    bn_int_map_reserve(&indices, earlier->count, scratch);
    for (int i = earlier->count - 1; i >= 0; i--)
        bn_int_map_add(&indices, ((const BnEntityResult *)earlier->at[i])->key.low, i, scratch);
    bool *is_shared = BN_NEW0(scratch, bool, earlier->count);
    for (int i = 0, latest = -1; i < update->results->count; i++) {
        const BnIntMapEntry *entry = bn_int_map_find(&indices, update->keys[i].low);
        while (entry && is_shared[entry->value]) entry = bn_int_map_next(&indices, entry);
        if (!entry || !still_holds(update, i, earlier->at[entry->value])) continue;
        update->results->at[i] = g_atomic_rc_box_acquire(earlier->at[entry->value]);
        is_shared[entry->value] = true;
        if (entry->value < latest) note_altered(altered, update->results->at[i], scratch);
        latest = MAX(latest, entry->value);
    }
    for (int i = 0; i < earlier->count; i++)
        if (!is_shared[i]) note_altered(altered, earlier->at[i], scratch);
}

void bn_find_entity_results(BnBlockResults *results, const BnBlockResults *earlier,
                            const BnEntityInput *input, BnRects *altered, BnParallel *parallel,
                            BnArena *arena, BnArena *scratch) {
    Update update = {input, .results = results};
    list_used(&update, scratch);
    int count = update.used.index.count;
    *results = (BnBlockResults){BN_NEW0(arena, void *, count), count};
    if (earlier && earlier->count) share_results(&update, earlier, altered, scratch);
    bool *pending = BN_NEW(scratch, bool, count);
    for (int i = 0; i < count; i++) {
        pending[i] = !results->at[i];
        if (pending[i]) results->at[i] = g_atomic_rc_box_new0(BnEntityResult);
    }
    bn_for_pending_blocks(parallel, search_entity, &update, pending, count, scratch);
    for (int i = 0; i < count; i++)
        if (pending[i]) note_altered(altered, results->at[i], scratch);
}
