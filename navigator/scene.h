/* A scene is the input to measuring: convex elements, seeds, devices and fixtures. One thread fills
 * a scene, and any number may then read it. */
#pragma once

#include <stddef.h>

#include "measure/element.h"
#include "navigator/fixture.h"
#include "route/link.h"
#include "route/profile.h"

typedef enum BnSceneKind {
    BN_SCENE_BUILT,  /* air, in which solids enclose the rooms */
    BN_SCENE_CARVED, /* rock, out of which the rooms are cut */
} BnSceneKind;

typedef struct BnScene BnScene;

BnScene *bn_scene_new(BnSceneKind kind);
BnScene *bn_scene_ref(const BnScene *scene);
void bn_scene_free(BnScene *scene); /* drops one reference; may be NULL */

/* Copies the element and its planes. `tag` is the caller's name for it, given back in faults.
 * Order matters only between flush faces and between overlapping rooms. */
void bn_scene_add(BnScene *scene, const BnElement *element, uint64_t tag);

/* Likewise, but keeps the element's own planes, which must last as long as the scene. */
void bn_scene_add_borrowed(BnScene *scene, const BnElement *element, uint64_t tag);

/* Gives the scene the one owner of what it borrows. `release` is called when it is freed. */
void bn_scene_hold(BnScene *scene, void *owner, void (*release)(void *owner));

/* In a built scene, the air that connects to a seed is inside. With no seed, all air is. */
void bn_scene_add_seed(BnScene *scene, BnVec3 at, uint64_t tag);

/* Copies the device and its planes. One whose planes close no volume is left out. */
void bn_scene_add_device(BnScene *scene, const BnDevice *device);

/* For a level that has a gravity of its own. Of several scenes, the last that has one counts. */
void bn_scene_set_jump_scale(BnScene *scene, BnJumpScale scale);

/* Copies the fixture, its names and its shapes. Rooms come in the order of their elements. */
void bn_scene_add_fixture(BnScene *scene, const BnFixture *fixture);

/* Likewise, but quicker, for one whose shapes have their bounds, as those of another scene do. */
void bn_scene_add_bounded_fixture(BnScene *scene, const BnFixture *fixture);

/* Gives the fixture's id to each device, from index `first` on, that has none yet and is no
 * hatch. False if there is no such device. */
bool bn_scene_assign_devices(BnScene *scene, int first, uint64_t fixture);

/* Replaces every fixture's id, in the fixture and in its devices, with what `new_id` gives for it.
 */
void bn_scene_replace_fixture_ids(BnScene *scene, uint64_t (*new_id)(uint64_t id, void *user),
                                  void *user);

typedef struct BnSceneElement {
    BnElement element;
    uint64_t tag;
} BnSceneElement;

/* What has been added to a scene, in that order. The arrays belong to the scene, and are valid
 * until more is added. */
typedef struct BnSceneContents {
    BnSceneKind kind;
    const BnSceneElement *elements;
    const BnVec3 *seeds;
    const uint64_t *seed_tags; /* one for each seed */
    const BnDevice *devices;
    const BnFixture *fixtures;
    int n_elements, n_seeds, n_devices, n_fixtures;
    BnJumpScale jump_scale;
    bool out_of_memory; /* something could not be copied, so measuring the scene will fail */
} BnSceneContents;

BnSceneContents bn_scene_contents(const BnScene *scene);

/* A scene that is filled only if it turns out to be needed. */
typedef struct BnLazyScene {
    BnBox bounds; /* around all that `gather` will add */
    /* Called at most once, on a worker's thread, when a tile first needs it. */
    void (*gather)(BnScene *scene, void *user);
    void (*release)(void *user); /* may be NULL; any thread */
    void *user;
} BnLazyScene;
