/* Makes the export mesh's faces by polygon overlay. The agents' navmeshes are laid over each other,
 * narrowest agent first, and clipped against each other where they lie at the same height. Each
 * resulting convex piece is usable by one fixed set of agents. */
#include "export/mesh/mesh.h"
#include "geom/box_index.h"

/* A convex piece of the overlay, and the polygon that each agent's navmesh has there, or -1. */
typedef struct Piece {
    BnPolygon shape;
    BnField height;
    int polygons[BN_EXPORT_MAX_AGENTS];
} Piece;

typedef BN_LIST(Piece) Pieces;

enum { RUN_LENGTH = 512 };

/* Finds a navmesh's polygons by height as well as from above, so that a storey costs the same
 * however many lie over it. Polygons are indexed in runs, since near ones have near indices. */
typedef struct PolygonIndex {
    BnIndex runs;
    BnBoxIndex *within; /* for each run */
} PolygonIndex;

typedef struct Overlay {
    const BnAgentSet *agent_set;
    PolygonIndex indices[BN_EXPORT_MAX_AGENTS]; /* only if there are several agents */
    BnPolygons uncovered;                       /* parts of the piece in hand */
    BnArena *scratch;
} Overlay;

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

static BnBox box_of(BnPolygon shape, BnField height) {
    BnRect rect = bn_polygon_rect(shape);
    BnRange heights = bn_polygon_range(shape, height);
    return (BnBox){bn_with_z(rect.low, heights.low - BN_TOL_LIMIT),
                   bn_with_z(rect.high, heights.high + BN_TOL_LIMIT)};
}

static PolygonIndex index_polygons(const BnAgentSet *agent_set, int agent, BnArena *arena) {
    const BnNavmesh *navmesh = agent_set->navmeshes[agent];
    int n_runs = (navmesh->counts.polygons + RUN_LENGTH - 1) / RUN_LENGTH;
    BnRect *rects = BN_NEW(arena, BnRect, n_runs);
    BnBoxIndex *within = BN_NEW(arena, BnBoxIndex, n_runs);
    BnBox *boxes = BN_NEW(arena, BnBox, RUN_LENGTH);
    for (int run = 0; run < n_runs; run++) {
        int first = run * RUN_LENGTH, count = MIN(RUN_LENGTH, navmesh->counts.polygons - first);
        rects[run] = BN_RECT_EMPTY;
        for (int i = 0; i < count; i++) {
            boxes[i] = box_of(bn_navmesh_polygon(navmesh, first + i)->shape,
                              height_of(agent_set, agent, first + i));
            rects[run] = bn_rect_union(rects[run], bn_box_rect(boxes[i]));
        }
        within[run] =
            bn_box_index_build(boxes, count, sizeof *boxes, bn_rect_grown(rects[run], 1), arena);
    }
    return (PolygonIndex){bn_index_build(rects, n_runs, arena), within};
}

/* Whether the two lie at one height where they overlap. Their planes may differ: at the foot of a
 * ramp, one agent's floor may reach a hair further than another's. */
static bool coincide(Piece piece, BnPolygon shape, BnField height, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    BnPolygon common = bn_shape_intersection(piece.shape, shape, scratch, NULL);
    bool agree =
        common.count && bn_polygon_fields_agree(common, height, piece.height, BN_TOL_LIMIT);
    bn_arena_rewind(scratch, mark);
    return agree;
}

static void subtract_polygon(Overlay *overlay, Piece piece, int agent, int index, Pieces *covered) {
    BnPolygon shape = bn_navmesh_polygon(overlay->agent_set->navmeshes[agent], index)->shape;
    if (!coincide(piece, shape, height_of(overlay->agent_set, agent, index), overlay->scratch))
        return;
    BnPolygons *uncovered = &overlay->uncovered;
    BnRect rect = bn_polygon_rect(shape);
    piece.polygons[agent] = index;
    for (int i = uncovered->count - 1; i >= 0; i--) {
        if (!bn_rects_meet(rect, bn_polygon_rect(uncovered->at[i]))) continue;
        BnPolygon common =
            bn_shape_intersection(uncovered->at[i], shape, overlay->scratch, uncovered);
        if (!common.count) continue;
        uncovered->at[i] = uncovered->at[--uncovered->count];
        if (covered) add_piece(covered, piece, common, overlay->scratch);
    }
}

/* Clips an agent's navmesh out of the uncovered parts of `piece`. What it covers goes to `covered`,
 * unless that is NULL. */
static void subtract_navmesh(Overlay *overlay, Piece piece, int agent, Pieces *covered) {
    const PolygonIndex *index = &overlay->indices[agent];
    BnBox box = box_of(piece.shape, piece.height);
    BN_INDEX_EACH (run, &index->runs, bn_box_rect(box)) {
        BnBoxSearch search = bn_box_search(&index->within[run], box, 0);
        for (int i; (i = bn_box_search_next(&search)) >= 0;)
            subtract_polygon(overlay, piece, agent, run * RUN_LENGTH + i, covered);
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
static Pieces overlay_agent(Overlay *overlay, const Pieces *before, int rank) {
    const BnAgentSet *agent_set = overlay->agent_set;
    int agent = agent_set->order[rank],
        count = before->count + agent_set->navmeshes[agent]->counts.polygons;
    BnPolygons *uncovered = &overlay->uncovered;
    Pieces after = {0};
    BN_RESERVE(overlay->scratch, after, count + 1);
    for (int i = 0; i < count; i++) {
        bool is_new = i >= before->count;
        Piece piece =
            is_new ? piece_of_polygon(agent_set, agent, i - before->count) : before->at[i];
        uncovered->count = 0;
        BN_PUSH(overlay->scratch, *uncovered, piece.shape);
        if (!is_new) subtract_navmesh(overlay, piece, agent, &after);
        for (int earlier = 0; is_new && earlier < rank; earlier++)
            subtract_navmesh(overlay, piece, agent_set->order[earlier], NULL);
        for (int k = 0; k < uncovered->count; k++)
            add_piece(&after, piece, uncovered->at[k], overlay->scratch);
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

static Pieces overlay_all(const BnAgentSet *agent_set, BnArena *scratch) {
    Overlay overlay = {agent_set, .scratch = scratch};
    for (int agent = 0; agent_set->count > 1 && agent < agent_set->count; agent++)
        overlay.indices[agent] = index_polygons(agent_set, agent, scratch);
    Pieces pieces = {0};
    for (int rank = 0; rank < agent_set->count; rank++)
        pieces = overlay_agent(&overlay, &pieces, rank);
    return pieces;
}

BnFacesByPolygon bn_export_mesh_overlay(BnExportMesh *mesh, const BnAgentSet *agent_set,
                                        BnArena *arena, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    Pieces pieces = overlay_all(agent_set, scratch);
    BnFacesByPolygon faces = {0};
    for (int agent = 0; agent < agent_set->count; agent++)
        faces.of[agent] = BN_NEW0(arena, BnInts, agent_set->navmeshes[agent]->counts.polygons);
    int capacity = pieces.count + pieces.count / 8 + 1; /* with some bridges */
    BN_RESERVE(arena, mesh->faces, capacity);
    BN_RESERVE(arena, mesh->sources, capacity);
    for (int i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.at[i];
        BnPolygon shape = {BN_COPY(arena, piece->shape.points, piece->shape.count),
                           piece->shape.count};
        int face =
            bn_export_mesh_add_face(mesh, shape, piece->height, kind_of(piece, agent_set), arena);
        for (int agent = 0; agent < agent_set->count; agent++)
            if (piece->polygons[agent] >= 0)
                BN_PUSH(arena, faces.of[agent][piece->polygons[agent]], face);
    }
    bn_arena_rewind(scratch, mark);
    return faces;
}
