/* What the stages of a conversion share. */
#pragma once

#include "map/edit/edit.h"
#include "plugin/convert/convert.h"
#include "plugin/convert/walls.h"

typedef struct BnObstacleBrush {
    const BnEntity *entity;
    BnId brush;
} BnObstacleBrush;

typedef BN_LIST(BnObstacleBrush) BnObstacleBrushes;

typedef struct BnConverter {
    const BnBuildInput *input;
    BnMap *expanded;
    BnTextures *textures; /* of `expanded` */
    GArray *seeds;        /* BnFloodSeed */
    BnConversion *result;

    /* The geometry, which survey.c works out. */
    BnArena arena;
    BnOwnedSolids air, walls;
    BnObstacleBrushes obstacles;    /* in the map's order */
    BN_LIST(BnId) volumes, dropped; /* the rooms that stay, and the others */
} BnConverter;

/* survey.c */
bool bn_convert_survey(BnConverter *converter, GError **error);

/* rewrite.c. The built map, named `path`. */
BnMap *bn_convert_rewrite(BnConverter *converter, const char *path, GError **error);

/* compare.c. Measures both maps, adds markers to the result's until all of the ground is inside,
 * and fills in its areas and warnings. */
bool bn_convert_compare(BnConverter *converter, GError **error);
