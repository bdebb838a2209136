/* The net: the lanes of one or more agents as one mesh, from which every format is written.
 * In map units and axes. Every arena here has `on_failure`. Private to export/. */
#pragma once

#include <stdlib.h>

#include "base/union_find.h"
#include "export/common/types.h"
#include "route/mesh.h"

/* u. Points of an outline that are this close are one. It covers BN_TOL_SHARED on both sides of a
 * seam, and is well under the lane of a body that just fits. */
#define BN_EXPORT_SNAP 0.005

/* What a face is to those who use it. */
typedef struct BnFaceKind {
    unsigned agents;                    /* a bit for each */
    bool crouched;                      /* for the narrowest of them */
    BnWater water;                      /* likewise */
    double costs[BN_EXPORT_MAX_AGENTS]; /* 0 for the others */
} BnFaceKind;

/* Ground as it is, before any is evened out. */
typedef struct BnSourcePolygon {
    BnPolygon shape;
    BnField height;
    int next; /* of the same face, or -1 */
} BnSourcePolygon;

typedef struct BnExportFace {
    BnPolygon shape;
    BnField height;
    int kind;
    int first_source, last_source;
    double error; /* the furthest that `height` lies from theirs */
    int tile[2];  /* once the net is cut into tiles */
} BnExportFace;

/* Whoever may use both faces may cross it either way. No two overlap on an outline. */
typedef struct BnSharedEdge {
    int faces[2];
    BnSegment segment; /* the way that the first one's outline runs */
} BnSharedEdge;

/* A link, or a walk that no seam can stand for: it goes one way, or its edge has a seam already. */
typedef struct BnExportLink {
    int faces[2];
    BnVec2 ends[2];
    unsigned agents;
    bool is_walk, two_way;
    BnLinkKind kind; /* unless it is a walk */
} BnExportLink;

typedef struct BnExportMesh {
    BN_LIST(BnFaceKind) kinds;
    BN_LIST(BnSourcePolygon) sources;
    BN_LIST(BnExportFace) faces;
    BN_LIST(BnSharedEdge) shared_edges;
    BN_LIST(BnExportLink) links;
} BnExportMesh;

typedef BN_LIST(int) BnInts;

/* The agents of an export. */
typedef struct BnAgentSet {
    const BnExportAgent *agents;
    const BnMesh *navmeshes[BN_EXPORT_MAX_AGENTS];
    int order[BN_EXPORT_MAX_AGENTS]; /* the narrowest first */
    int count;
    bool swimmers_float; /* a swimmer's faces lie where its feet are, and not on the bottom */
} BnAgentSet;

static inline const BnMesh *bn_agent_set_narrowest(const BnAgentSet *agent_set) {
    return agent_set->navmeshes[agent_set->order[0]];
}

static inline unsigned bn_export_face_agents(const BnExportMesh *mesh, int face) {
    return mesh->kinds.at[mesh->faces.at[face].kind].agents;
}

static inline BnSegment bn_segment_reversed(BnSegment segment) {
    return (BnSegment){segment.b, segment.a};
}

/* As the outline of the face on that side runs. */
static inline BnSegment bn_shared_edge_side(const BnSharedEdge *shared_edge, int side) {
    return side ? bn_segment_reversed(shared_edge->segment) : shared_edge->segment;
}

#define BN_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define BN_SORT(list, compare)                                                                     \
    do {                                                                                           \
        if ((list).count) qsort((list).at, (size_t)(list).count, sizeof *(list).at, compare);      \
    } while (0)

/* ---- net_faces.c ---- */

/* For each lane of each agent, the faces that it is made of. */
typedef struct BnFacesByPolygon {
    BnInts *of[BN_EXPORT_MAX_AGENTS];
} BnFacesByPolygon;

/* Lays the agents' lanes over each other, and cuts them where their users change. */
BnFacesByPolygon bn_export_mesh_overlay(BnExportMesh *mesh, const BnAgentSet *agent_set,
                                        BnArena *arena);

/* These return an index. */
int bn_export_mesh_add_face(BnExportMesh *mesh, BnPolygon shape, BnField height, BnFaceKind kind,
                            BnArena *arena);
int bn_export_mesh_nearest_face(const BnExportMesh *mesh, BnInts faces,
                                BnVec2 point); /* -1 if there are none */

/* The part of `shape` within `other`, as bn_polygon_carve gives it. */
BnPolygon bn_shape_intersection(BnPolygon shape, BnPolygon other, BnArena *arena, BnPolygons *rest);

/* ---- net_shared_edges.c ---- */

/* Turns doors into seams and walks, and bridges cracks with faces. */
void bn_export_mesh_connect(BnExportMesh *mesh, const BnAgentSet *agent_set,
                            const BnFacesByPolygon *faces_by_polygon, BnArena *arena);

/* For each face, twice the index of each of its seams, plus its side of that. */
BnInts *bn_export_mesh_sides(const BnExportMesh *mesh, BnArena *arena);

/* ---- net_links.c ---- */

void bn_export_mesh_add_links(BnExportMesh *mesh, const BnAgentSet *agent_set,
                              const BnFacesByPolygon *faces_by_polygon, BnArena *arena);
void bn_export_mesh_add_walk(BnExportMesh *mesh, const BnSharedEdge *across, unsigned agents,
                             bool two_way, BnArena *arena);

/* Makes one of those that are the same, and drops walks within a face. */
void bn_export_mesh_dedupe_links(BnExportMesh *mesh);

/* ---- net_merge.c ---- */

/* Merges faces of a kind wherever the result is convex and within the tolerance. */
void bn_export_mesh_merge(BnExportMesh *mesh, double tolerance, double sampling_step,
                          BnArena *arena);

/* ---- net_tiles.c ---- */

typedef struct BnTileGrid {
    BnVec2 origin;
    double size;
    int counts[2];
} BnTileGrid;

BnRect bn_export_mesh_rect(const BnExportMesh *mesh);

/* A grid over the net with no corner on a border, so that no riser lies along one. */
BnTileGrid bn_export_mesh_tile_grid(const BnExportMesh *mesh, double size, BnArena *arena);

/* A copy in which each face lies in one tile. */
BnExportMesh bn_export_mesh_cut_into_tiles(const BnExportMesh *mesh, const BnTileGrid *grid,
                                           BnArena *arena);

/* ---- net_polygons.c ---- */

typedef struct BnPolyMeshCorner {
    BnVec2 at;
    int polygon;
    int twin; /* the corner that starts the same edge from its other side, or -1 for a wall */
} BnPolyMeshCorner;

typedef struct BnPolyMeshPolygon {
    int first, count; /* of its corners, which run counter-clockwise and may be in line */
    int face;
} BnPolyMeshPolygon;

/* Each edge has one neighbour at most, along all its length. */
typedef struct BnPolyMesh {
    BN_LIST(BnPolyMeshCorner) corners;
    BN_LIST(BnPolyMeshPolygon) polygons; /* face by face */
    int *first_of_face;                  /* has one more than there are faces */
} BnPolyMesh;

BnPolyMesh bn_poly_mesh_build(const BnExportMesh *mesh, int max_vertices, BnArena *arena);

static inline int bn_corner_after(const BnPolyMesh *poly_mesh, int corner) {
    const BnPolyMeshPolygon *polygon =
        &poly_mesh->polygons.at[poly_mesh->corners.at[corner].polygon];
    return corner + 1 < polygon->first + polygon->count ? corner + 1 : polygon->first;
}

static inline BnVec3 bn_corner_point(const BnExportMesh *mesh, const BnPolyMesh *poly_mesh,
                                     int corner) {
    const BnPolyMeshCorner *own = &poly_mesh->corners.at[corner];
    BnField height = mesh->faces.at[poly_mesh->polygons.at[own->polygon].face].height;
    return bn_with_z(own->at, bn_field_at(height, own->at));
}

/* An end of a link, moved just inside a polygon so that no engine takes it for another's. */
BnVec3 bn_export_link_end(const BnExportMesh *mesh, const BnPolyMesh *poly_mesh,
                          const BnExportLink *link, int end);

/* ---- ears.c ---- */

/* The corners from `first` on, and round past the last. */
typedef struct BnEar {
    int first, count;
} BnEar;

/* The best part of at most `max_corners` corners to cut from a convex outline that has more.
 * Neither it nor the rest is flat, if that can be helped. The cut keeps clear of `avoided` corners
 * where it can; that may be NULL. */
BnEar bn_best_ear(BnPolygon outline, int max_corners, const bool *avoided);

enum { BN_MAX_TRIANGULATED_CORNERS = 12 };

/* Fills in count - 2 triangles of an outline's corners. */
void bn_triangulate(BnPolygon outline, const bool *avoided, int (*triangles)[3]);
