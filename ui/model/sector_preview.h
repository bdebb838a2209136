/* The sectors of the open map's world, built in memory, and the ground of those that are loaded. */
#pragma once

#include "plugin/world.h"
#include "ui/inquiry.h"

/* It never changes, so one answer hands it on to the next. */
typedef struct BnBuiltSectors {
    char *path;         /* of the description; NULL if the map is in none */
    BnWorldFile *file;  /* NULL if that cannot be read */
    GPtrArray *sectors; /* BnSector, one for each of the file's; NULL if they cannot be built */
    char *problem;      /* why not, or else what is amiss; may be NULL */
} BnBuiltSectors;

typedef struct BnSectorPreview {
    BnQuery query;
    /* The question. */
    int revision;    /* of the files */
    char **unloaded; /* names; of exclusive sectors that are not among them, the first is loaded */
    char *chosen;    /* a name, or NULL */
    BnBuiltSectors *earlier;
    BnGround *earlier_ground;
    /* The answer. */
    BnBuiltSectors *world;
    bool *is_loaded;  /* for each of the file's sectors */
    BnGround *ground; /* finished; NULL if the world has no `sectors` */
    BnVec3 shift;     /* from the world to the open map, whose brushes stay where they are */
    BnGround *shown;  /* the patches of `ground`, moved by that */
} BnSectorPreview;

/* Takes `unloaded` and `chosen`. `before` is the last answer, or NULL. */
void bn_sector_preview_prepare(BnSectorPreview *preview, const BnSectorPreview *before,
                               int revision, char **unloaded, char *chosen);

/* As in BnInquiryKind. */
void bn_sector_preview_work(void *data);
void bn_sector_preview_clear(void *data);

/* What `shift` would be with this sector chosen. The world must have a `file`. */
BnVec3 bn_sector_preview_shift(const BnSectorPreview *preview, const char *chosen);

/* A box of the world, where it is shown. */
BnBox bn_sector_preview_shifted_box(const BnSectorPreview *preview, BnBox box);
