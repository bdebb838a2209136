/* The background query of the Sectors page: builds the sectors of the open map's sector world in
 * memory, and joins the loaded ones into one ground. */
#pragma once

#include "plugin/sectors/world_file.h"
#include "ui/model/background_query.h"

/* Immutable and reference-counted, so that one answer can pass it on to the next. */
typedef struct BnBuiltSectors {
    char *path;         /* of the world file; NULL if the map is in none */
    BnWorldFile *file;  /* NULL if that cannot be read */
    GPtrArray *sectors; /* BnSector, one for each of the file's; NULL if they cannot be built */
    char *problem;      /* why they cannot be built, or else a warning; may be NULL */
} BnBuiltSectors;

typedef struct BnSectorPreview {
    BnQuery query;
    /* Input. */
    int revision;    /* counts changes to the world's files */
    char **unloaded; /* names of unticked sectors; of ticked ones that exclude each other, the first
                        is loaded */
    char *chosen;    /* a name, or NULL */
    BnBuiltSectors *earlier;
    BnGround *earlier_ground;
    /* Output. */
    BnBuiltSectors *world;
    bool *is_loaded;  /* for each of the file's sectors */
    BnGround *ground; /* with merged patches; NULL if `world` has no `sectors` */
    BnVec3 shift;     /* from the sector world's coordinates to the open map's */
    BnGround *shown;  /* the patches of `ground`, translated by `shift` */
} BnSectorPreview;

/* Takes `unloaded` and `chosen`. `before` is the last answer, or NULL. */
void bn_sector_preview_prepare(BnSectorPreview *preview, const BnSectorPreview *before,
                               int revision, char **unloaded, char *chosen);

/* The `work` and `clear` callbacks of the background query. */
void bn_sector_preview_work(void *data);
void bn_sector_preview_clear(void *data);

/* What `shift` would be with this sector chosen. The world must have a `file`. */
BnVec3 bn_sector_preview_shift(const BnSectorPreview *preview, const char *chosen);

/* Translates a box from the sector world's coordinates to the open map's. */
BnBox bn_sector_preview_shifted_box(const BnSectorPreview *preview, BnBox box);
