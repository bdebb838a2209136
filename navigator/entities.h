/* The entities of a scene: the parts of it that a game can find, move and remove by id. */
#pragma once

#include <glib.h>

#include "navigator/scene.h"

/* An index into each of a scene's lists. */
typedef struct BnSceneMark {
    int elements, seeds, devices, fixtures;
} BnSceneMark;

typedef struct BnSceneEntity {
    uint64_t id;
    const char *name, *classname; /* may be empty, but not NULL */
    int line;                     /* in its map, or 0 */
    BnBox bounds;                 /* packing finds them, unless it adds nothing; may be empty */
    BnSceneMark start, end;       /* of what it adds; entities come in order and do not overlap */
} BnSceneEntity;

/* An empty array of BnSceneEntity. */
GArray *bn_scene_entities_new(void);

/* The lengths of its lists. */
BnSceneMark bn_scene_end(const BnScene *scene);

/* Copies a part of `from`, moved by `pose`. Unless `near` is NULL, it copies only the elements for
 * whose bounds that returns true, and nothing else. */
typedef struct BnSceneCopy {
    BnScene *to;
    const BnScene *from;
    BnPose pose;
    bool (*near)(BnBox bounds, const void *user);
    const void *user;
    bool without_lines; /* fixtures and entities get line 0 */
} BnSceneCopy;

void bn_scene_copy_part(const BnSceneCopy *copy, BnSceneMark start, BnSceneMark end);

/* Copies all of it, but for the entities for which `is_left_out` returns true, if that is given.
 * Appends the others to `copied`, with their marks in `to`; with `near`, only those of which
 * something was copied. */
void bn_scene_copy_all(const BnSceneCopy *copy, const BnSceneEntity *entities, int n_entities,
                       bool (*is_left_out)(uint64_t id, const void *user), GArray *copied);

/* The box around the elements and devices of a part of a scene, moved by `pose`. */
BnBox bn_scene_bounds(const BnScene *scene, BnSceneMark start, BnSceneMark end, BnPose pose);

static inline bool bn_scene_entity_is_empty(const BnSceneEntity *entity) {
    return memcmp(&entity->start, &entity->end, sizeof entity->end) == 0;
}

/* The box around a box that is moved by `pose`. */
BnBox bn_posed_box(BnBox box, BnPose pose);

/* The bounds of a convex volume that is moved by `pose`; empty if its planes close none. Here and
 * in bn_scene_bounds, they are infinite if memory ran out. */
BnBox bn_posed_bounds(const BnPlane *planes, int n_planes, BnPose pose);

/* Moves all of a device but its planes. */
void bn_device_move_points(BnDevice *device, BnPose pose);
