/* The net: the lanes of one or more agents as one mesh, from which every format is written.
 * In map units and axes. Every arena here has `on_failure`. Private to export/. */
#pragma once

#include <stdlib.h>

#include "base/union_find.h"
#include "export/export.h"
#include "route/mesh.h"

/* u. Points of an outline that are this close are one. It covers BN_TOL_SHARED on both sides of a
 * seam, and is well under the lane of a body that just fits. */
#define BN_NET_SNAP 0.005

/* What a face is to those who use it. */
typedef struct BnFaceKind {
    unsigned agents;                    /* a bit for each */
    bool crouched;                      /* for the narrowest of them */
    BnWater water;                      /* likewise */
    double costs[BN_EXPORT_MAX_AGENTS]; /* 0 for the others */
} BnFaceKind;

/* Ground as it is, before any is evened out. */
typedef struct BnScrap {
    BnPolygon shape;
    BnField height;
    int next; /* of the same face, or -1 */
} BnScrap;

typedef struct BnNetFace {
    BnPolygon shape;
    BnField height;
    int kind;
    int first_scrap, last_scrap;
    double error; /* the furthest that `height` lies from theirs */
    int tile[2];  /* once the net is cut into tiles */
} BnNetFace;

/* Whoever may use both faces may cross it either way. No two overlap on an outline. */
typedef struct BnSeam {
    int faces[2];
    BnSegment segment; /* the way that the first one's outline runs */
} BnSeam;

/* A link, or a walk that no seam can stand for: it goes one way, or its edge has a seam already. */
typedef struct BnNetLink {
    int faces[2];
    BnVec2 ends[2];
    unsigned agents;
    bool is_walk, two_way;
    BnLinkKind kind; /* unless it is a walk */
} BnNetLink;

typedef struct BnNet {
    BN_LIST(BnFaceKind) kinds;
    BN_LIST(BnScrap) scraps;
    BN_LIST(BnNetFace) faces;
    BN_LIST(BnSeam) seams;
    BN_LIST(BnNetLink) links;
} BnNet;

typedef BN_LIST(int) BnInts;

/* The agents of an export. */
typedef struct BnParty {
    const BnExportAgent *agents;
    const BnMesh *meshes[BN_EXPORT_MAX_AGENTS];
    int order[BN_EXPORT_MAX_AGENTS]; /* the narrowest first */
    int count;
    bool floats; /* a swimmer's faces lie where its feet are, and not on the bottom */
} BnParty;

static inline const BnMesh *bn_party_narrowest(const BnParty *party) {
    return party->meshes[party->order[0]];
}

static inline unsigned bn_net_agents(const BnNet *net, int face) {
    return net->kinds.at[net->faces.at[face].kind].agents;
}

static inline BnSegment bn_segment_reversed(BnSegment segment) {
    return (BnSegment){segment.b, segment.a};
}

/* As the outline of the face on that side runs. */
static inline BnSegment bn_seam_side(const BnSeam *seam, int side) {
    return side ? bn_segment_reversed(seam->segment) : seam->segment;
}

#define BN_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define BN_SORT(list, compare)                                                                     \
    do {                                                                                           \
        if ((list).count) qsort((list).at, (size_t)(list).count, sizeof *(list).at, compare);      \
    } while (0)

/* ---- net_faces.c ---- */

/* For each lane of each agent, the faces that it is made of. */
typedef struct BnLaneFaces {
    BnInts *of[BN_EXPORT_MAX_AGENTS];
} BnLaneFaces;

/* Lays the agents' lanes over each other, and cuts them where their users change. */
BnLaneFaces bn_net_add_lanes(BnNet *net, const BnParty *party, BnArena *arena);

/* These return an index. */
int bn_net_add_face(BnNet *net, BnPolygon shape, BnField height, BnFaceKind kind, BnArena *arena);
int bn_net_nearest_face(const BnNet *net, BnInts faces, BnVec2 point); /* -1 if there are none */

/* The part of `shape` within `other`, as bn_polygon_carve gives it. */
BnPolygon bn_shape_within(BnPolygon shape, BnPolygon other, BnArena *arena, BnPolygons *rest);

/* ---- net_seams.c ---- */

/* Turns doors into seams and walks, and bridges cracks with faces. */
void bn_net_join(BnNet *net, const BnParty *party, const BnLaneFaces *lanes, BnArena *arena);

/* For each face, twice the index of each of its seams, plus its side of that. */
BnInts *bn_net_sides(const BnNet *net, BnArena *arena);

/* ---- net_links.c ---- */

void bn_net_add_links(BnNet *net, const BnParty *party, const BnLaneFaces *lanes, BnArena *arena);
void bn_net_add_walk(BnNet *net, const BnSeam *across, unsigned agents, bool two_way,
                     BnArena *arena);

/* Makes one of those that are the same, and drops walks within a face. */
void bn_net_thin_links(BnNet *net);

/* ---- net_merge.c ---- */

/* Merges faces of a kind wherever the result is convex and within the tolerance. */
void bn_net_merge(BnNet *net, double tolerance, double sampling_step, BnArena *arena);

/* ---- net_tiles.c ---- */

typedef struct BnTileGrid {
    BnVec2 origin;
    double size;
    int counts[2];
} BnTileGrid;

BnRect bn_net_rect(const BnNet *net);

/* A grid over the net with no corner on a border, so that no riser lies along one. */
BnTileGrid bn_net_grid(const BnNet *net, double size, BnArena *arena);

/* A copy in which each face lies in one tile. */
BnNet bn_net_cut(const BnNet *net, const BnTileGrid *grid, BnArena *arena);

/* ---- net_polygons.c ---- */

typedef struct BnNetCorner {
    BnVec2 at;
    int polygon;
    int twin; /* the corner that starts the same edge from its other side, or -1 for a wall */
} BnNetCorner;

typedef struct BnNetPolygon {
    int first, count; /* of its corners, which run counter-clockwise and may be in line */
    int face;
} BnNetPolygon;

/* Each edge has one neighbour at most, along all its length. */
typedef struct BnNetPolygons {
    BN_LIST(BnNetCorner) corners;
    BN_LIST(BnNetPolygon) polygons; /* face by face */
    int *first_of_face;             /* has one more than there are faces */
} BnNetPolygons;

BnNetPolygons bn_net_polygons(const BnNet *net, int max_vertices, BnArena *arena);

static inline int bn_corner_after(const BnNetPolygons *mesh, int corner) {
    const BnNetPolygon *polygon = &mesh->polygons.at[mesh->corners.at[corner].polygon];
    return corner + 1 < polygon->first + polygon->count ? corner + 1 : polygon->first;
}

static inline BnVec3 bn_corner_point(const BnNet *net, const BnNetPolygons *mesh, int corner) {
    const BnNetCorner *own = &mesh->corners.at[corner];
    BnField height = net->faces.at[mesh->polygons.at[own->polygon].face].height;
    return bn_with_z(own->at, bn_field_at(height, own->at));
}

/* An end of a link, moved just inside a polygon so that no engine takes it for another's. */
BnVec3 bn_net_link_end(const BnNet *net, const BnNetPolygons *mesh, const BnNetLink *link, int end);

/* ---- ears.c ---- */

/* The corners from `first` on, and round past the last. */
typedef struct BnEar {
    int first, count;
} BnEar;

/* The best part of at most `most` corners to cut from a convex outline that has more. Neither it
 * nor the rest is flat, if that can be helped. The cut keeps clear of `shunned` corners where it
 * can; that may be NULL. */
BnEar bn_best_ear(BnPolygon outline, int most, const bool *shunned);

enum { BN_MOST_TRIANGULATED = 12 };

/* Fills in count - 2 triangles of an outline's corners. */
void bn_triangulate(BnPolygon outline, const bool *shunned, int (*triangles)[3]);
