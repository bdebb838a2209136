/* The geometry that a file's cells were cut from, with its entities. It stays packed, as it is in
 * the file, until a change needs it. It never changes, so any thread may read it. */
#pragma once

#include "navigator/entities.h"
#include "navigator/format/codec.h"

typedef struct BnGeometry {
    const guint8 *bytes; /* as docs/bnav.md describes them */
    size_t size;
    uint64_t checksum; /* of those */
    bool carved;
    double min_island_area;
    unsigned clips; /* a bit for each `clip` among its elements */
    const BnSceneEntity *entities;
    int n_entities;
    BnArena arena;
} BnGeometry;

/* `entities` is an array of BnSceneEntity, or NULL for none. NULL and `error` if memory ran out. */
BnGeometry *bn_geometry_new(const BnScene *scene, const GArray *entities, double min_island_area,
                            GError **error);

BnGeometry *bn_geometry_ref(const BnGeometry *geometry);
void bn_geometry_unref(BnGeometry *geometry); /* may be NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnGeometry, bn_geometry_unref)

/* A new scene, in which the entities' marks hold. NULL and `error` if memory ran out. */
BnScene *bn_geometry_unpack(const BnGeometry *geometry, GError **error);

/* The first entity with this id, or NULL. */
const BnSceneEntity *bn_geometry_entity(const BnGeometry *geometry, uint64_t id);

/* As a list of bytes, which is empty for NULL. Reading checks all of it, and gives a reference that
 * the caller owns even if the codec has a fault or memory runs out. `scratch` is for reading. */
void bn_code_geometry(BnCodec *codec, BnGeometry **geometry, BnArena *scratch);
