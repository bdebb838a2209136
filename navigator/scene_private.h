#pragma once

#include <glib.h>

#include "base/arena.h"
#include "navigator/scene.h"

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
