/* Moves apart vertices that still fall in one cell of Godot's grid, and then applies Godot's own
 * rule for merging edges to find where it would join the wrong ones. */
#include "base/int_map.h"
#include "export/godot/godot_private.h"

/* In cells: how far a vertex may be moved sideways, and how far it is put inside its new cell. */
#define MAX_SIDEWAYS 0.125
#define INSET 0.004
enum { MAX_CELLS_UP = 3 };

/* ---- Separating vertices ---- */

/* The key of a point's cell in the set of occupied cells. The map's hash makes little use of a
 * key's top bits, where z is, so they are folded down; distinct cells keep distinct keys. */
static uint64_t set_key(const BnGodotMesh *mesh, BnVec3 point) {
    uint64_t key = bn_godot_cell_key(mesh, point, BN_GODOT_CELL);
    return key ^ key >> 32;
}

/* False if the point's cell was occupied already. */
static bool occupy(BnIntMap *occupied, const BnGodotMesh *mesh, BnVec3 point) {
    uint64_t key = set_key(mesh, point);
    if (bn_int_map_find(occupied, key)) return false;
    bn_int_map_add(occupied, key, 0, mesh->job->arena);
    return true;
}

/* The nearest value in the cell that lies `steps` from its own. A value on a cell's wall belongs to
 * either side, as the axes have it, so callers try both. */
static double moved(double value, int steps, double cell) {
    if (!steps) return value;
    return steps > 0 ? (ceil(value / cell) + steps - 1 + INSET) * cell
                     : (floor(value / cell) + steps + 1 - INSET) * cell;
}

/* The nearest point in an unoccupied cell to which a vertex may move. That is mostly up or down,
 * which leaves the outline as it is. */
static BnVec3 nearest_free(const BnGodotMesh *mesh, const BnIntMap *occupied, BnInts fan,
                           int vertex) {
    BnVec3 from = mesh->vertices.at[vertex], best = from;
    double cell = bn_godot_cell_size(mesh), least = INFINITY;
    for (int i = 0; i < 9 * (2 * MAX_CELLS_UP + 1); i++) {
        BnVec3 to = {moved(from.x, i % 3 - 1, cell), moved(from.y, i / 3 % 3 - 1, cell),
                     moved(from.z, i / 9 - MAX_CELLS_UP, cell)};
        double distance = bn_length3(bn_sub3(to, from));
        if (distance >= least || !bn_within2(bn_xy(to), bn_xy(from), MAX_SIDEWAYS * cell) ||
            bn_int_map_find(occupied, set_key(mesh, to)) ||
            !bn_godot_may_move(mesh, fan, vertex, bn_xy(to), -1))
            continue;
        least = distance;
        best = to;
    }
    return best;
}

void bn_godot_separate_vertices(BnGodotMesh *mesh) {
    BnArena *arena = mesh->job->arena;
    BnArenaMark mark = bn_arena_mark(arena);
    const BnInts *fans = bn_godot_vertex_triangles(mesh);
    BnIntMap occupied = {0};
    bn_int_map_reserve(&occupied, mesh->vertices.count, arena);
    BnInts crowded = {0};
    for (int i = 0; i < mesh->vertices.count; i++) {
        if (!fans[i].count) continue;
        if (!occupy(&occupied, mesh, mesh->vertices.at[i])) BN_PUSH(arena, crowded, i);
    }
    for (int i = 0; i < crowded.count; i++) {
        int vertex = crowded.at[i];
        mesh->vertices.at[vertex] = nearest_free(mesh, &occupied, fans[vertex], vertex);
        occupy(&occupied, mesh, mesh->vertices.at[vertex]);
    }
    bn_arena_rewind(arena, mark);
}

/* ---- Godot's rule ---- */

typedef struct Edge {
    uint64_t cells[2]; /* the lower first */
    int from, to;
} Edge;

static int by_cells(const void *first, const void *second) {
    const Edge *a = first, *b = second;
    int end = a->cells[0] == b->cells[0];
    return BN_COMPARE(a->cells[end], b->cells[end]);
}

/* Counts the groups of edges that fall in the same two cells, other than the two halves of one
 * edge. */
static int count_faults(const BnGodotMesh *mesh, float cell, BnVec3 *example) {
    BnArena *arena = mesh->job->arena;
    BnArenaMark mark = bn_arena_mark(arena);
    uint64_t *cells = BN_NEW(arena, uint64_t, mesh->vertices.count);
    for (int i = 0; i < mesh->vertices.count; i++)
        cells[i] = bn_godot_cell_key(mesh, mesh->vertices.at[i], cell);
    BN_LIST(Edge) edges = {0};
    BN_RESERVE(arena, edges, 3 * mesh->triangles.count);
    for (int i = 0; i < 3 * mesh->triangles.count; i++) {
        const int *vertices = mesh->triangles.at[i / 3].vertices;
        int from = vertices[i % 3], to = vertices[(i + 1) % 3];
        uint64_t a = cells[from], b = cells[to];
        BN_PUSH(arena, edges, (Edge){{MIN(a, b), MAX(a, b)}, from, to});
    }
    BN_SORT(edges, by_cells);
    int faults = 0;
    for (int first = 0, count = 1; first < edges.count; first += count, count = 1) {
        const Edge *edge = &edges.at[first];
        while (first + count < edges.count && !by_cells(edge, edge + count)) count++;
        if (count == 1 || (count == 2 && edge[0].from == edge[1].to && edge[0].to == edge[1].from))
            continue;
        *example = mesh->vertices.at[edge->from];
        faults++;
    }
    bn_arena_rewind(arena, mark);
    return faults;
}

void bn_godot_check_edge_merging(const BnGodotMesh *mesh) {
    BnVec3 at = {0};
    int fine = count_faults(mesh, (float)BN_GODOT_CELL * 0.1F, &at);
    int coarse = count_faults(mesh, BN_GODOT_CELL, &at);
    if (fine || coarse)
        bn_export_warn(mesh->job->export, "edge-merge",
                       "Godot may join the wrong edges in %d places up to version 4.5.0, and in %d "
                       "in later ones, such as near %.0f %.0f %.0f",
                       coarse, fine, at.x, at.y, at.z);
}
