/* What the stages of a conversion share. */
#pragma once

#include "map/edit/edit.h"
#include "plugin/convert/convert.h"
#include "plugin/convert/walls.h"

/* A brush of the carved map. */
typedef struct BnSourceBrush {
    const BnEntity *entity;
    const BnBrush *brush;
    const BnSolid *solid;
} BnSourceBrush;

typedef BN_LIST(BnSourceBrush) BnSourceBrushes;

typedef struct BnConverter {
    const BnBuildInput *input;
    BnMap *expanded;
    BnTextures *textures; /* of `expanded` */
    GArray *seeds;        /* BnFloodSeed */
    BnConversion *result;

    /* The geometry, which survey.c works out. */
    BnArena arena;
    BnOwnedSolids air, walls;
    BnSourceBrushes volumes;   /* of the rooms that stay */
    BnSourceBrushes obstacles; /* in the map's order */
    BN_LIST(BnId) dropped;     /* the rooms that do not stay */
} BnConverter;

/* survey.c */
bool bn_convert_survey(BnConverter *converter, GError **error);

/* rewrite.c. The built map, named `path`. */
BnMap *bn_convert_rewrite(BnConverter *converter, const char *path, GError **error);

/* compare.c. Measures both maps, adds markers to the result's until all of the ground is inside,
 * and fills in its areas and warnings. */
bool bn_convert_compare(BnConverter *converter, GError **error);
