/* What goes into an export and what comes out: its agents and options, its files, warnings and
 * errors. Lengths are in map units (u) unless they say otherwise. */
#pragma once

#include "export/common/axes.h"
#include "navigator/router/router.h"

#define BN_EXPORT_ERROR (bn_export_error_quark())
GQuark bn_export_error_quark(void);

typedef enum BnExportError {
    BN_EXPORT_ERROR_OPTION,
    BN_EXPORT_ERROR_LIMIT,   /* of the format */
    BN_EXPORT_ERROR_EMPTY,   /* there is nothing to export */
    BN_EXPORT_ERROR_FOREIGN, /* a file that no export wrote is in the way */
    BN_EXPORT_ERROR_FILE,
} BnExportError;

typedef enum BnMeshFormat { BN_MESH_DETOUR, BN_MESH_GODOT, BN_MESH_OBJ } BnMeshFormat;

/* Each agent takes one of the 16 bits of a Detour polygon's flags. */
enum { BN_EXPORT_MAX_AGENTS = 10 };

/* Detour's polygon flags. The five lowest bits keep RecastDemo's meanings. Agent i has
 * BN_DETOUR_FIRST_AGENT << i. */
enum {
    BN_DETOUR_WALK = 0x01,
    BN_DETOUR_SWIM = 0x02,
    BN_DETOUR_JUMP = 0x08,
    BN_DETOUR_CROUCH = 0x20,
    BN_DETOUR_FIRST_AGENT = 0x40,
};

typedef struct BnExportAgent {
    const char *name; /* valid UTF-8 */
    BnRouter *router;
} BnExportAgent;

typedef struct BnExportOptions {
    BnAxes axes;
    double tolerance;     /* how far the mesh may lie above or below the ground */
    double sampling_step; /* longest span of a polygon over uneven ground; 0 = any */
    int max_vertices;     /* of a Detour polygon: 3 to 6 */
    double tile_size;     /* of Detour's tiles; 0 to choose one */
    bool omits_links;     /* all but walk links */
    /* OBJ only. */
    BnVec3 shift;                /* moves every face, for an overlay */
    const char *material_prefix; /* goes before each material's name; may be NULL */
    double image_size; /* unless 0, each material has an image NAME.tga that repeats this often */
    bool triangulates; /* for a reader that drops a large face's later corners */
} BnExportOptions;

#define BN_EXPORT_OPTIONS_DEFAULT ((BnExportOptions){.axes = BN_AXES_Y_UP, .max_vertices = 6})

typedef struct BnExportFile {
    char *path;
    GString *bytes;
} BnExportFile;

typedef struct BnExportWarning {
    const char *code; /* "long-link" ...: docs/exports.md lists them */
    char *message;
} BnExportWarning;

/* One of Detour's area ids, and what it costs. */
typedef struct BnExportArea {
    int id;
    const char *name;                   /* "ground", "crouch", "wade", "swim", "link" ... */
    double costs[BN_EXPORT_MAX_AGENTS]; /* for each agent, divided by its cheapest */
} BnExportArea;

typedef struct BnExport {
    GArray *files;    /* BnExportFile; the first has the path that was asked for */
    GArray *warnings; /* BnExportWarning */
    GArray *areas;    /* BnExportArea; empty but for Detour */
    int n_polygons, n_links, n_tiles, n_points;
    double tile_size;
    double worst_error; /* the furthest that the mesh lies above or below the ground */
} BnExport;

void bn_export_free(BnExport *export);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnExport, bn_export_free)
