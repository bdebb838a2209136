/* Makes the export mesh's faces by polygon overlay. The agents' navmeshes are laid over each other,
 * narrowest agent first, and clipped against each other where they lie at the same height. Each
 * resulting convex piece is usable by one fixed set of agents. */
#include "export/mesh/mesh.h"

/* A convex piece of the overlay, and the polygon that each agent's navmesh has there, or -1. */
typedef struct Piece {
    BnPolygon shape;
    BnField height;
    int polygons[BN_EXPORT_MAX_AGENTS];
} Piece;

typedef BN_LIST(Piece) Pieces;

BnPolygon bn_shape_intersection(BnPolygon shape, BnPolygon other, BnArena *arena,
                                BnPolygons *rest) {
    BnLine lines[BN_POLYGON_MAX_POINTS];
    for (int i = 0; i < other.count; i++) {
        BnSegment edge = bn_polygon_edge(other, i);
        lines[i] = bn_line_left_of(edge.a, edge.b);
    }
    return bn_polygon_carve(shape, lines, other.count, BN_TOL_FLUSH, arena, rest);
}

static void add_piece(Pieces *pieces, Piece piece, BnPolygon shape, BnArena *arena) {
    while (shape.count) {
        piece.shape = bn_polygon_take_part(&shape, arena);
        BN_PUSH(arena, *pieces, piece);
    }
}

static BnField height_of(const BnAgentSet *agent_set, int agent, int polygon) {
    const BnNavmesh *navmesh = agent_set->navmeshes[agent];
    BnField floor = bn_navmesh_region(navmesh, polygon)->floor;
    return agent_set->swimmers_float || floor.base == -BN_VOID_HEIGHT
               ? bn_navmesh_polygon(navmesh, polygon)->height
               : floor;
}

/* Clips an agent's navmesh out of `uncovered`, which holds parts of `piece`. What it covers goes to
 * `covered`, unless that is NULL. */
static void subtract_navmesh(BnPolygons *uncovered, Piece piece, const BnAgentSet *agent_set,
                             int agent, Pieces *covered, BnArena *arena) {
    const BnNavmesh *navmesh = agent_set->navmeshes[agent];
    BnRect rect = bn_polygon_rect(piece.shape);
    BN_EACH_POLYGON (scan, navmesh, rect) {
        int index = scan.polygon;
        const BnNavPolygon *polygon = bn_navmesh_polygon(navmesh, index);
        if (!bn_polygon_fields_agree(polygon->shape, height_of(agent_set, agent, index),
                                     piece.height, BN_TOL_LIMIT))
            continue;
        piece.polygons[agent] = index;
        for (int i = uncovered->count - 1; i >= 0; i--) {
            BnPolygon common =
                bn_shape_intersection(uncovered->at[i], polygon->shape, arena, uncovered);
            if (!common.count) continue;
            uncovered->at[i] = uncovered->at[--uncovered->count];
            if (covered) add_piece(covered, piece, common, arena);
        }
    }
}

static Piece piece_of_polygon(const BnAgentSet *agent_set, int agent, int index) {
    Piece piece = {bn_navmesh_polygon(agent_set->navmeshes[agent], index)->shape,
                   height_of(agent_set, agent, index),
                   {0}};
    for (int i = 0; i < BN_EXPORT_MAX_AGENTS; i++) piece.polygons[i] = i == agent ? index : -1;
    return piece;
}

/* Lays one more agent over the pieces so far: cuts them by its navmesh, and adds what only it has.
 * A wider agent may still go where no narrower one does, since it may swim, or crouch lower. */
static Pieces overlay_agent(const Pieces *before, const BnAgentSet *agent_set, int rank,
                            BnArena *arena) {
    int agent = agent_set->order[rank];
    Pieces after = {0};
    BnPolygons uncovered = {0};
    for (int i = 0; i < before->count + agent_set->navmeshes[agent]->counts.polygons; i++) {
        bool is_new = i >= before->count;
        Piece piece =
            is_new ? piece_of_polygon(agent_set, agent, i - before->count) : before->at[i];
        uncovered.count = 0;
        BN_PUSH(arena, uncovered, piece.shape);
        if (!is_new) subtract_navmesh(&uncovered, piece, agent_set, agent, &after, arena);
        for (int earlier = 0; is_new && earlier < rank; earlier++)
            subtract_navmesh(&uncovered, piece, agent_set, agent_set->order[earlier], NULL, arena);
        for (int k = 0; k < uncovered.count; k++) add_piece(&after, piece, uncovered.at[k], arena);
    }
    return after;
}

static BnFaceKind kind_of(const Piece *piece, const BnAgentSet *agent_set) {
    BnFaceKind kind = {0};
    for (int rank = agent_set->count - 1; rank >= 0; rank--) {
        int agent = agent_set->order[rank];
        if (piece->polygons[agent] < 0) continue;
        const BnNavPolygon *polygon =
            bn_navmesh_polygon(agent_set->navmeshes[agent], piece->polygons[agent]);
        kind.agents |= 1U << agent;
        kind.crouched = polygon->crouched;
        kind.water = polygon->water;
        kind.costs[agent] = polygon->cost;
    }
    return kind;
}

static bool are_same_kind(const BnFaceKind *a, const BnFaceKind *b) {
    bool same = a->agents == b->agents && a->crouched == b->crouched && a->water == b->water;
    for (int i = 0; same && i < BN_EXPORT_MAX_AGENTS; i++) same = a->costs[i] == b->costs[i];
    return same;
}

int bn_export_mesh_add_face(BnExportMesh *mesh, BnPolygon shape, BnField height, BnFaceKind kind,
                            BnArena *arena) {
    int index = 0, source = mesh->sources.count;
    while (index < mesh->kinds.count && !are_same_kind(&mesh->kinds.at[index], &kind)) index++;
    if (index == mesh->kinds.count) BN_PUSH(arena, mesh->kinds, kind);
    BN_PUSH(arena, mesh->sources, (BnSourcePolygon){shape, height, -1});
    BN_PUSH(arena, mesh->faces, (BnExportFace){shape, height, index, source, source, .error = 0});
    return mesh->faces.count - 1;
}

int bn_export_mesh_nearest_face(const BnExportMesh *mesh, BnInts faces, BnVec2 point) {
    int best = -1;
    double least = INFINITY;
    for (int i = 0; i < faces.count; i++) {
        double distance =
            bn_distance2(bn_polygon_nearest(mesh->faces.at[faces.at[i]].shape, point), point);
        if (distance >= least) continue;
        least = distance;
        best = faces.at[i];
    }
    return best;
}

BnFacesByPolygon bn_export_mesh_overlay(BnExportMesh *mesh, const BnAgentSet *agent_set,
                                        BnArena *arena) {
    Pieces pieces = {0};
    BnFacesByPolygon faces = {0};
    for (int rank = 0; rank < agent_set->count; rank++) {
        pieces = overlay_agent(&pieces, agent_set, rank, arena);
        faces.of[rank] = BN_NEW0(arena, BnInts, agent_set->navmeshes[rank]->counts.polygons);
    }
    for (int i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.at[i];
        int face = bn_export_mesh_add_face(mesh, piece->shape, piece->height,
                                           kind_of(piece, agent_set), arena);
        for (int agent = 0; agent < agent_set->count; agent++)
            if (piece->polygons[agent] >= 0)
                BN_PUSH(arena, faces.of[agent][piece->polygons[agent]], face);
    }
    return faces;
}
