/* The sectors of the open map's world, built in memory, and the ground of those that are loaded. */
#pragma once

#include "plugin/world.h"
#include "ui/inquiry.h"

/* It never changes, so one answer hands it on to the next. */
typedef struct BnBuiltWorld {
    char *path;         /* of the description; NULL if the map is in none */
    BnWorldFile *file;  /* NULL if that cannot be read */
    GPtrArray *sectors; /* BnSector, one for each of the file's; NULL if they cannot be built */
    char *problem;      /* why not, or else what is amiss; may be NULL */
} BnBuiltWorld;

typedef struct BnSectorView {
    BnQuery query;
    /* The question. */
    int revision;    /* of the files */
    char **unloaded; /* names; of exclusive sectors that are not among them, the first is loaded */
    char *chosen;    /* a name, or NULL */
    BnBuiltWorld *earlier;
    BnGround *earlier_ground;
    /* The answer. */
    BnBuiltWorld *world;
    bool *is_loaded;  /* for each of the file's sectors */
    BnGround *ground; /* finished; NULL if the world has no `sectors` */
    BnVec3 shift;     /* from the world to the open map, whose brushes stay where they are */
    BnGround *shown;  /* the patches of `ground`, moved by that */
} BnSectorView;

/* Takes `unloaded` and `chosen`. `before` is the last answer, or NULL. */
void bn_sector_view_pose(BnSectorView *view, const BnSectorView *before, int revision,
                         char **unloaded, char *chosen);

/* As in BnInquiryKind. */
void bn_sector_view_work(void *data);
void bn_sector_view_clear(void *data);

/* What `shift` would be with this sector chosen. The world must have a `file`. */
BnVec3 bn_sector_view_shift(const BnSectorView *view, const char *chosen);

/* A box of the world, where it is shown. */
BnBox bn_sector_view_place(const BnSectorView *view, BnBox box);
