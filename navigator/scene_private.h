#pragma once

#include <glib.h>

#include "base/arena.h"
#include "navigator/scene.h"

typedef struct BnSceneElement {
    BnElement element;
    uint64_t tag;
} BnSceneElement;

struct BnScene {
    BnWorld world;
    GArray *elements;  /* BnSceneElement */
    GArray *seeds;     /* BnVec3 */
    GArray *seed_tags; /* uint64_t */
    GArray *devices;   /* BnDevice */
    GArray *fixtures;  /* BnFixture */
    BnArena planes;
    bool out_of_memory;
};

/* bn_scene_free gives it up. */
BnScene *bn_scene_ref(const BnScene *scene);
