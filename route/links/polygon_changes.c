/* Matches polygons by a hash of their shapes, values, doors and portal edges. */
#include "route/links/polygon_changes.h"

#include "route/links/walks.h"

static uint64_t mix_in(uint64_t key, const void *bytes, size_t size) {
    key = (key ^ bn_checksum(bytes, size)) * 0x9e3779b97f4a7c15;
    return key ^ key >> 29;
}

static uint64_t key_of(const BnNavmesh *navmesh, BnBlockRef polygon, const BnBox *landing) {
    const BnBlockMesh *mesh = navmesh->blocks[polygon.slot].mesh;
    const BnNavPolygon *own = &mesh->polygons[polygon.index];
    uint64_t key = bn_hash_polygon(mesh, polygon.index).low + bn_doors_over(navmesh, polygon, 0);
    key = mix_in(key, &landing->high.z, sizeof landing->high.z);
    if (own->water == BN_SWIM)
        key = mix_in(key, &mesh->regions[own->region].water, sizeof(BnField));
    for (BnPortalEdges portals = bn_navmesh_portals(navmesh, polygon); portals.at < portals.end;
         portals.at++)
        key = mix_in(key, &portals.at->segment, sizeof(BnSegment));
    return key;
}

static const uint64_t *keys_of(const BnNavmesh *navmesh, int slot, const BnBlockEdges *edges,
                               BnArena *arena) {
    uint64_t *keys = BN_NEW(arena, uint64_t, edges->n_polygons);
    for (int i = 0; i < edges->n_polygons; i++)
        keys[i] = key_of(navmesh, (BnBlockRef){slot, i}, &edges->landings[i]);
    return keys;
}

const int *bn_match_polygons(const BnEdgedMesh *own, const BnEdgedMesh *earlier, int slot,
                             BnRects *changes, BnArena *arena) {
    const BnBlockEdges *now = own->edges->at[slot], *before = earlier->edges->at[slot];
    const uint64_t *keys = keys_of(own->navmesh, slot, now, arena),
                   *old_keys = keys_of(earlier->navmesh, slot, before, arena);
    BnIntMap indices = {0};
    bn_int_map_reserve(&indices, now->n_polygons, arena);
    for (int i = 0; i < now->n_polygons; i++) bn_int_map_add(&indices, keys[i], i, arena);
    int *later = BN_NEW(arena, int, before->n_polygons);
    for (int i = 0; i < before->n_polygons; i++) {
        const BnIntMapEntry *entry = bn_int_map_find(&indices, old_keys[i]);
        later[i] = entry ? entry->value : -1;
    }
    bn_keep_increasing(later, before->n_polygons, arena);
    bool *is_kept = BN_NEW0(arena, bool, now->n_polygons);
    for (int i = 0; i < before->n_polygons; i++)
        if (later[i] >= 0)
            is_kept[later[i]] = true;
        else
            BN_PUSH(arena, *changes, bn_box_rect(before->landings[i]));
    for (int i = 0; i < now->n_polygons; i++)
        if (!is_kept[i]) BN_PUSH(arena, *changes, bn_box_rect(now->landings[i]));
    return later;
}
