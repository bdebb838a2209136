/* Builds the sectors that a world file describes, with their warnings and their files. Use a build
 * from one thread at a time. */
#pragma once

#include "navigator/sector/build.h"
#include "plugin/gather/gather.h"
#include "plugin/sectors/world_file.h"

/* All borrowed until the build is freed. */
typedef struct BnSectorWorldInput {
    const BnWorldFile *world;
    const BnSettings *settings;
    const BnMap *open_map; /* may be NULL; expanded, and used in place of its file */
    BnModelCache *models;  /* may be NULL */
    const char *folder;    /* for the sectors' files; NULL if none is written */
    BnCancelToken cancel;
    BnProgress progress;
} BnSectorWorldInput;

typedef struct BnWarnings {
    BnWarning *at; /* with the lines of the sector's map */
    int count;
} BnWarnings;

typedef struct BnSectorWorldBuild {
    BnSectorLayout *plan; /* for bn_sector_build; indexed as the world file's sectors */
    BnWarnings *warnings; /* for each sector */
    BnWarnings *notes;    /* likewise; see BnBuild */
    BnSectorSource *sources;
    int count;
} BnSectorWorldBuild;

/* Reads and gathers every map. Nothing is measured until a sector is built. */
BnSectorWorldBuild *bn_sector_world_build_new(const BnSectorWorldInput *input, GError **error);
void bn_sector_world_build_free(BnSectorWorldBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnSectorWorldBuild, bn_sector_world_build_free)

/* A warning about how the world file describes a sector that has been built, or NULL. Free with
 * g_free. */
char *bn_sector_world_build_warning(const BnSectorWorldBuild *build, int index,
                                    const BnSector *sector);

/* The folder in which a world's sector files are, unless the user names one. Free with g_free. */
char *bn_world_file_default_folder(const BnWorldFile *world);

typedef struct BnSectorUpdate {
    BnSector *sector; /* a reference, or NULL on failure */
    BnSectorWork work;
    bool was_written; /* false if the file was up to date */
    size_t size;      /* of the file, in bytes */
} BnSectorUpdate;

/* Builds a sector, and replaces its file if the result differs. Unless `afresh`, it reuses what is
 * still valid in that file. */
BnSectorUpdate bn_sector_world_update_file(BnSectorWorldBuild *build, int index, const char *path,
                                           bool afresh, GError **error);
