/* The fill as a model that another editor draws over the map. */
#pragma once

#include "export/export.h"

/* What an editor needs of the fill's model. */
typedef struct BnOverlayStyle {
    BnAxes axes;
    bool is_hatched; /* it has no alpha blending, and finds images through the model's .mtl */
    bool has_mtr;    /* it finds images through Doom 3's materials */
    bool needs_triangles;
    bool lacks_point_files;  /* it cannot open the portal and point files that go with the model */
    const char *how_to_show; /* what the mapper must do after a build, or NULL */
} BnOverlayStyle;

/* The model's path within a game's folder, for the map called `name`. Free with g_free. */
char *bn_overlay_model_name(const char *name);

/* The images, and any file of materials, that every map's model shares. */
void bn_overlay_add_materials(BnExport *export, const char *folder, const BnOverlayStyle *style);

/* Exports the model, then its materials and images, all under `folder`, which is one of the game's.
 * The model lines up with the map when its entity is at `origin`. NULL and `error` on failure. */
BnExport *bn_overlay_export(const char *folder, const char *name, const BnOverlayStyle *style,
                            BnVec3 origin, const BnGround *ground, const BnProfile *profile,
                            GError **error);
