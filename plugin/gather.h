/* Turns a map's entities into a scene's elements. Private to plugin/. */
#pragma once

#include "plugin/build.h"
#include "plugin/findings.h"
#include "props/role.h"

typedef struct BnGathering {
    const BnBuildInput *input;
    const BnMap *map;
    BnScene *scene;
    BnFindings findings;
    BnContents *textures;
    BnModels *models;
    char **search_path;
    int n_brushes, n_props, n_unmarked_props;
    int n_surfaces; /* elements that can have ground on or in them */
} BnGathering;

/* What an element came from. */
typedef struct BnOrigin {
    const BnEntity *entity;
    const BnBrush *brush; /* NULL for a prop or a seed */
} BnOrigin;

/* Fills `gathering`, which the caller then clears. */
void bn_gather(const BnBuildInput *input, BnGathering *gathering);
void bn_gathering_clear(BnGathering *gathering);

BnOrigin bn_origin_of_tag(const BnMap *map, uint64_t tag);

/* For gather_brushes.c and gather_prop.c. */
void bn_gather_element(BnGathering *gathering, const BnElement *element, BnOrigin origin);
BnRole bn_gather_role(BnGathering *gathering, const BnEntity *entity);
void bn_gather_bad_value(BnGathering *gathering, const BnEntity *entity, const BnKey *key,
                         const char *expected);
void bn_gather_brushes(BnGathering *gathering, const BnEntity *entity, BnClass class);
void bn_gather_prop(BnGathering *gathering, const BnEntity *entity, const BnPropClass *prop_class);
