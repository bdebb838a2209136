/* Converts a carved map into a built one with the same ground: walls take the place of the rock.
 * docs/convert.md says what becomes of each part. */
#pragma once

#include "plugin/build/build.h"

/* A way in which the new map falls short of the carved one. */
typedef struct BnConversionWarning {
    int line; /* of the new map, or 0 */
    const char *code;
    char *message;
} BnConversionWarning;

typedef struct BnConversion {
    BnMap *map;
    int n_rooms, n_air_brushes;
    int n_walls;     /* the brushes that enclose them */
    int n_volumes;   /* rooms that stay, for their cost or their keys */
    int n_obstacles; /* structural brushes that became obstacles, since their tops are not ground */
    int n_markers;   /* entities added to air that had none, which a compiler would fill */
    int n_buried;    /* entities in the rock that got a block around them */
    double area_before, area_after; /* u^2 of ground */
    GArray *warnings;               /* BnConversionWarning */
} BnConversion;

/* `input` has the map as its file does, not expanded. The result is to be saved at `path`, which
 * decides how it finds its models; no file is touched. Both maps are measured, so it takes as long
 * as a few builds. Any thread. */
BnConversion *bn_convert(const BnBuildInput *input, const char *path, GError **error);

/* Two things that bn_convert asks for: a carved map, and a path that ends with ".map" or ".vmf". */
bool bn_check_carved(const BnMap *map, GError **error);
const char *bn_conversion_suffix(const BnMap *map);

/* A file that it replaces is kept as a backup. */
bool bn_conversion_write(const BnConversion *conversion, GError **error);

void bn_conversion_free(BnConversion *conversion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnConversion, bn_conversion_free)
