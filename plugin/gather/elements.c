/* Adds elements to the scene, each with a tag that leads back to its entity and brush. */
#include "plugin/gather/gather_private.h"
#include "plugin/gather/posed.h"

/* The high 32 bits are the entity's index. The low 32 are the brush's index plus 1, or 0 for none.
 */
uint64_t bn_tag_of_origin(const BnMap *map, BnElementOrigin origin) {
    uint64_t brush = origin.brush ? (uint64_t)(origin.brush - origin.entity->brushes) + 1 : 0;
    return (uint64_t)(origin.entity - map->entities) << 32 | brush;
}

BnElementOrigin bn_origin_of_tag(const BnMap *map, uint64_t tag) {
    const BnEntity *entity = &map->entities[tag >> 32];
    uint32_t brush = (uint32_t)tag;
    return (BnElementOrigin){entity, brush ? &entity->brushes[brush - 1] : NULL};
}

BnPlane *bn_moved_planes(const BnElement *element, BnVec3 offset) {
    BnPlane *planes = g_memdup2(element->planes, sizeof *planes * (size_t)element->n_planes);
    for (int i = 0; i < element->n_planes; i++) planes[i].d += bn_dot3(planes[i].n, offset);
    return planes;
}

void bn_gather_element(BnGathering *gathering, const BnElement *element, BnElementOrigin origin) {
    bool is_room = element->kind == BN_ELEMENT_ROOM;
    gathering->n_surfaces +=
        gathering->map->carved ? is_room : !is_room && element->kind != BN_ELEMENT_LIQUID;
    uint64_t tag = bn_tag_of_origin(gathering->map, origin);
    if (gathering->pose) {
        g_autofree BnPlane *planes = bn_moved_planes(element, gathering->pose->offset);
        BnElement moved = *element;
        moved.planes = planes;
        /* A prop's; a brush has had this with its other clip. */
        if (!origin.brush && gathering->pose->kind == BN_POSE_REMOVABLE)
            moved.clip |= BN_CLIP_REMOVABLE;
        bn_scene_add(gathering->scene, &moved, tag);
    } else if (origin.brush && element->planes == origin.brush->planes) {
        bn_scene_add_borrowed(gathering->scene, element, tag);
    } else {
        bn_scene_add(gathering->scene, element, tag);
    }
    if (gathering->shapes && element->kind != BN_ELEMENT_LIQUID) bn_gather_shape(gathering);
}
