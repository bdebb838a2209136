/* Moves apart vertices that still fall in one cell of Godot's grid, and then applies Godot's own
 * rule for merging edges to find where it would join the wrong ones. */
#include "base/int_map.h"
#include "export/godot/godot_private.h"

/* In cells: how far a vertex may be moved sideways, and how far it is put inside its new cell. */
#define MAX_SIDEWAYS 0.125
#define INSET 0.004
enum { MAX_CELLS_UP = 3 };

/* ---- Separating vertices ---- */

/* The key of a point's cell in a set of cells. The map's hash makes little use of a
 * key's top bits, where z is, so they are folded down; distinct cells keep distinct keys. */
static uint64_t set_key(const BnGodotMesh *mesh, BnVec3 point, float cell) {
    uint64_t key = bn_godot_cell_key(mesh, point, cell);
    return key ^ key >> 32;
}

/* False if the point's cell was occupied already. */
static bool occupy(BnIntMap *occupied, const BnGodotMesh *mesh, BnVec3 point) {
    uint64_t key = set_key(mesh, point, BN_GODOT_CELL);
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
            bn_int_map_find(occupied, set_key(mesh, to, BN_GODOT_CELL)) ||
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

/* The edges that fall in the same two cells. */
typedef struct EdgeGroup {
    int from, to; /* of the first */
    int count;
    bool is_faulty; /* it is more than the two halves of one edge */
} EdgeGroup;

/* For each vertex, a number for its cell that is less than the number of vertices. */
static const int *number_cells(const BnGodotMesh *mesh, float cell, BnArena *arena) {
    int *numbers = BN_NEW(arena, int, mesh->vertices.count);
    BnIntMap cells = {0};
    bn_int_map_reserve(&cells, mesh->vertices.count, arena);
    for (int i = 0; i < mesh->vertices.count; i++)
        numbers[i] = bn_int_map_number(&cells, set_key(mesh, mesh->vertices.at[i], cell), arena);
    return numbers;
}

static int count_faults(const BnGodotMesh *mesh, float cell, BnVec3 *example) {
    BnArena *scratch = mesh->job->scratch;
    BnArenaMark mark = bn_arena_mark(scratch);
    const int *cells = number_cells(mesh, cell, scratch);
    EdgeGroup *groups = BN_NEW0(scratch, EdgeGroup, 3 * mesh->triangles.count);
    BnIntMap pairs = {0};
    bn_int_map_reserve(&pairs, 3 * mesh->triangles.count, scratch);
    int faults = 0;
    for (int i = 0; i < 3 * mesh->triangles.count; i++) {
        const int *vertices = mesh->triangles.at[i / 3].vertices;
        int from = vertices[i % 3], to = vertices[(i + 1) % 3];
        uint64_t key = (uint64_t)MIN(cells[from], cells[to]) * (uint64_t)mesh->vertices.count +
                       (uint64_t)MAX(cells[from], cells[to]);
        EdgeGroup *group = &groups[bn_int_map_number(&pairs, key, scratch)];
        if (group->count++ == 0) *group = (EdgeGroup){from, to, 1, false};
        bool is_twin = group->count == 2 && group->from == to && group->to == from;
        if (group->count == 1 || is_twin || group->is_faulty) continue;
        group->is_faulty = true;
        *example = mesh->vertices.at[from];
        faults++;
    }
    bn_arena_rewind(scratch, mark);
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
