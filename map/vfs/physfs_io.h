/* The functions of PhysFS, which is loaded only when the first archive is opened. */
#pragma once

#include <glib.h>
#include <physfs.h>

typedef struct BnPhysfs {
    int (*is_init)(void);
    int (*init)(const char *program);
    int (*mount)(PHYSFS_Io *io, const char *name, const char *point, int append);
    int (*unmount)(const char *name);
    const char *(*mount_point)(const char *name);
    int (*enumerate)(const char *folder, PHYSFS_EnumerateCallback each, void *user);
    int (*stat)(const char *name, PHYSFS_Stat *stat);
    PHYSFS_File *(*open)(const char *name);
    PHYSFS_sint64 (*length)(PHYSFS_File *file);
    PHYSFS_sint64 (*read)(PHYSFS_File *file, void *bytes, PHYSFS_uint64 size);
    int (*close)(PHYSFS_File *file);
} BnPhysfs;

/* Any thread. Initialises PhysFS unless someone else has, and changes none of its settings. NULL if
 * it cannot be loaded. */
const BnPhysfs *bn_physfs(void);

/* A reader that keeps no file open, so that an archive can be replaced, and a game may have more
 * of them than a process has handles. */
PHYSFS_Io *bn_physfs_io_new(const char *path, guint64 size);
