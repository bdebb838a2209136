/* Places a square grid of tiles over the export mesh, and clips its faces and shared edges at the
 * tiles' borders. Both sides of a border come from one cut, so they match exactly. */
#include "export/mesh/mesh.h"

/* u. How far the grid may be shifted to keep its borders off the faces' corners. */
#define MAX_GRID_SHIFT 16.0

typedef struct Cutter {
    const BnTileGrid *grid;
    BnExportMesh mesh;
    BnInts *parts; /* for each face of the uncut mesh, the faces that it became */
    BnArena *arena;
} Cutter;

static double coordinate(BnVec2 point, int axis) {
    return axis ? point.y : point.x;
}

BnRect bn_export_mesh_rect(const BnExportMesh *mesh) {
    BnRect rect = BN_RECT_EMPTY;
    for (int i = 0; i < mesh->faces.count; i++)
        rect = bn_rect_union(rect, bn_polygon_rect(mesh->faces.at[i].shape));
    return rect;
}

static int by_value(const void *a, const void *b) {
    return BN_COMPARE(*(const double *)a, *(const double *)b);
}

/* The grid's origin on one axis: the middle of the widest gap between the shifts that would put a
 * corner on a border. */
static double choose_origin(const BnExportMesh *mesh, int axis, double low, double size,
                            BnArena *arena) {
    double start = low - 1 - MAX_GRID_SHIFT;
    BN_LIST(double) shifts = {0};
    BN_PUSH(arena, shifts, MAX_GRID_SHIFT);
    for (int i = 0; i < mesh->faces.count; i++) {
        BnPolygon shape = mesh->faces.at[i].shape;
        for (int k = 0; k < shape.count; k++) {
            double shift = fmod(coordinate(shape.points[k], axis) - start, size);
            if (shift < MAX_GRID_SHIFT) BN_PUSH(arena, shifts, shift);
        }
    }
    BN_SORT(shifts, by_value);
    BnRange best = {0, shifts.at[0]};
    for (int i = 1; i < shifts.count; i++)
        if (shifts.at[i] - shifts.at[i - 1] > bn_range_size(best))
            best = (BnRange){shifts.at[i - 1], shifts.at[i]};
    return start + bn_range_middle(best);
}

static int tile_of(const BnTileGrid *grid, BnVec2 point, int axis) {
    return (int)floor(coordinate(bn_sub2(point, grid->origin), axis) / grid->size);
}

BnTileGrid bn_export_mesh_tile_grid(const BnExportMesh *mesh, double size, BnArena *arena) {
    BnRect rect = bn_export_mesh_rect(mesh);
    BnTileGrid grid = {.origin = {choose_origin(mesh, 0, rect.low.x, size, arena),
                                  choose_origin(mesh, 1, rect.low.y, size, arena)},
                       .size = size};
    for (int axis = 0; axis < 2; axis++) grid.counts[axis] = tile_of(&grid, rect.high, axis) + 1;
    return grid;
}

/* The border between a tile and the next on one axis. The line's inside is towards the lower tiles.
 */
static BnLine border_after(const BnTileGrid *grid, int tile, int axis) {
    return (BnLine){{!axis, axis}, coordinate(grid->origin, axis) + (tile + 1) * grid->size};
}

static BnVec2 on_border(BnVec2 point, BnLine border) {
    return border.n.x != 0 ? (BnVec2){border.d, point.y} : (BnVec2){point.x, border.d};
}

/* The edge that a part has on the border after its tile, if any. */
static bool find_border_edge(const BnTileGrid *grid, const BnExportFace *part, int axis,
                             BnSegment *edge) {
    BnLine border = border_after(grid, part->tile[axis], axis);
    for (int i = 0; i < part->shape.count; i++) {
        *edge = bn_polygon_edge(part->shape, i);
        if (fabs(bn_line_distance(border, edge->a)) + fabs(bn_line_distance(border, edge->b)) <=
            2 * BN_TOL_CUT)
            return true;
    }
    return false;
}

/* A face's parts are in the order of their tiles: by x, and then by y. */
static int part_in_tile(const Cutter *cutter, BnInts parts, int x, int y) {
    for (int low = 0, high = parts.count; low < high;) {
        int middle = (low + high) / 2;
        const int *tile = cutter->mesh.faces.at[parts.at[middle]].tile;
        int order = tile[0] != x ? tile[0] - x : tile[1] - y;
        if (order == 0) return parts.at[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

static void join_parts(Cutter *cutter, BnInts parts) {
    for (int i = 0; i < 2 * parts.count; i++) {
        int own = parts.at[i / 2], axis = i % 2;
        const BnExportFace *part = &cutter->mesh.faces.at[own];
        int next = part_in_tile(cutter, parts, part->tile[0] + !axis, part->tile[1] + axis);
        BnSegment edge;
        if (next >= 0 && find_border_edge(cutter->grid, part, axis, &edge))
            BN_PUSH(cutter->arena, cutter->mesh.shared_edges, (BnSharedEdge){{own, next}, edge});
    }
}

static void cut_face(Cutter *cutter, BnExportFace face, int axis, BnInts *parts) {
    if (axis == 2) {
        BN_PUSH(cutter->arena, *parts, cutter->mesh.faces.count);
        BN_PUSH(cutter->arena, cutter->mesh.faces, face);
        return;
    }
    BnPolygon left = face.shape;
    face.tile[axis] = tile_of(cutter->grid, bn_polygon_rect(left).low, axis);
    for (; left.count; face.tile[axis]++) {
        BnLine border = border_after(cutter->grid, face.tile[axis], axis);
        BnPolygon beyond[1];
        BnPolygons rest = {beyond, 0, 1};
        face.shape = bn_polygon_carve(left, &border, 1, BN_TOL_CUT, cutter->arena, &rest);
        if (!face.shape.count) continue;
        cut_face(cutter, face, axis + 1, parts);
        left = rest.count ? rest.at[0] : (BnPolygon){0};
    }
}

static int part_at(const Cutter *cutter, int face, BnVec2 point) {
    BnInts parts = cutter->parts[face];
    int part = part_in_tile(cutter, parts, tile_of(cutter->grid, point, 0),
                            tile_of(cutter->grid, point, 1));
    return part >= 0 ? part : bn_export_mesh_nearest_face(&cutter->mesh, parts, point);
}

static void add_shared_edge(Cutter *cutter, BnSharedEdge shared_edge) {
    BnVec2 middle = bn_segment_at(shared_edge.segment, 0.5);
    for (int side = 0; side < 2; side++)
        shared_edge.faces[side] = part_at(cutter, shared_edge.faces[side], middle);
    const BnExportFace *a = &cutter->mesh.faces.at[shared_edge.faces[0]],
                       *b = &cutter->mesh.faces.at[shared_edge.faces[1]];
    if (a->tile[0] == b->tile[0] && a->tile[1] == b->tile[1])
        BN_PUSH(cutter->arena, cutter->mesh.shared_edges, shared_edge);
    else /* rounding left one of the faces no part in this tile */
        bn_export_mesh_add_walk(&cutter->mesh, &shared_edge,
                                cutter->mesh.kinds.at[a->kind].agents &
                                    cutter->mesh.kinds.at[b->kind].agents,
                                true, cutter->arena);
}

static void cut_shared_edge(Cutter *cutter, BnSharedEdge shared_edge, int axis) {
    if (axis == 2) {
        add_shared_edge(cutter, shared_edge);
        return;
    }
    BnSegment whole = shared_edge.segment;
    int tile = tile_of(cutter->grid, whole.a, axis), last = tile_of(cutter->grid, whole.b, axis);
    for (int step = BN_COMPARE(last, tile); tile != last; tile += step) {
        BnLine border = border_after(cutter->grid, MIN(tile, tile + step), axis);
        double from = bn_line_distance(border, whole.a), to = bn_line_distance(border, whole.b);
        shared_edge.segment.b = on_border(bn_segment_at(whole, from / (from - to)), border);
        cut_shared_edge(cutter, shared_edge, axis + 1);
        shared_edge.segment.a = shared_edge.segment.b;
    }
    shared_edge.segment.b = whole.b;
    cut_shared_edge(cutter, shared_edge, axis + 1);
}

BnExportMesh bn_export_mesh_cut_into_tiles(const BnExportMesh *mesh, const BnTileGrid *grid,
                                           BnArena *arena) {
    Cutter cutter = {grid,
                     {.kinds = mesh->kinds, .sources = mesh->sources},
                     BN_NEW0(arena, BnInts, mesh->faces.count),
                     arena};
    BN_RESERVE(arena, cutter.mesh.faces, 2 * mesh->faces.count);
    BN_RESERVE(arena, cutter.mesh.shared_edges, 3 * mesh->shared_edges.count / 2 + 1);
    for (int i = 0; i < mesh->faces.count; i++) {
        cut_face(&cutter, mesh->faces.at[i], 0, &cutter.parts[i]);
        join_parts(&cutter, cutter.parts[i]);
    }
    for (int i = 0; i < mesh->shared_edges.count; i++)
        cut_shared_edge(&cutter, mesh->shared_edges.at[i], 0);
    for (int i = 0; i < mesh->links.count; i++) {
        BnExportLink link = mesh->links.at[i];
        for (int end = 0; end < 2; end++)
            link.faces[end] = part_at(&cutter, link.faces[end], link.ends[end]);
        BN_PUSH(arena, cutter.mesh.links, link);
    }
    return cutter.mesh;
}
