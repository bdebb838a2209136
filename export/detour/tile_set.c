/* Chooses a tile size that keeps within Detour's limits, sorts polygons and links into tiles, and
 * writes them as the tile set that RecastDemo loads (all_tiles_navmesh.bin). */
#include "export/detour/detour.h"
#include "export/detour/detour_private.h"
#include "export/obj/obj.h"

enum {
    SET_MAGIC = 0x4D534554,
    SET_VERSION = 1,
    REFERENCE_BITS = 22, /* of a polygon reference, for its tile and polygon indices together */
    MAX_POLYGONS = 32767,
    MAX_VERTICES = 65534,
};

/* u. */
#define DEFAULT_TILE_SIZE 1024.0
#define MIN_TILE_SIZE 32.0
/* In Detour's units. Further out, floats are too coarse for the tolerance within which Detour
 * matches edges across tile borders. */
#define MAX_COORDINATE 262000.0
/* In Detour's units. It joins border edges only if they overlap by 0.02, and rounding takes some
 * more. A shorter edge gets a walk link. */
#define MIN_BORDER_EDGE 0.05

static int bits_for(int count) {
    return count > 1 ? (int)g_bit_storage((gulong)count - 1) : 0;
}

/* ---- Laying out ---- */

static void link_short_border_edges(BnDetourSet *set) {
    BnExportMesh *mesh = &set->mesh;
    for (int i = 0; i < mesh->shared_edges.count; i++) {
        const BnSharedEdge *shared_edge = &mesh->shared_edges.at[i];
        int a = shared_edge->faces[0], b = shared_edge->faces[1];
        if (set->tile_of_face[a] != set->tile_of_face[b] &&
            bn_segment_length(shared_edge->segment) * set->job->options->axes.scale <
                MIN_BORDER_EDGE)
            bn_export_mesh_add_walk(mesh, shared_edge, bn_export_face_agents(mesh, a), true,
                                    set->job->arena);
    }
    bn_export_mesh_drop_needless_links(mesh, MIN_BORDER_EDGE / set->job->options->axes.scale,
                                       set->job->scratch);
}

typedef struct TiledFace {
    int x, y, face;
} TiledFace;

static int by_tile(const void *first, const void *second) {
    const TiledFace *a = first, *b = second;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static BnVec3 grid_point(const BnDetourSet *set, const BnTileGrid *grid, double x, double y) {
    BnVec2 at = bn_along2(grid->origin, (BnVec2){x, y}, grid->size);
    return bn_axes_apply(&set->job->options->axes, bn_with_z(at, 0));
}

static void find_tiles(BnDetourSet *set, const BnTileGrid *grid) {
    BnArena *arena = set->job->arena;
    BnBox box = bn_box_with(BN_BOX_EMPTY, grid_point(set, grid, 0, 0));
    set->origin = bn_box_with(box, grid_point(set, grid, grid->counts[0], grid->counts[1])).low;
    set->size = grid->size * set->job->options->axes.scale;
    BN_LIST(TiledFace) faces = {0};
    for (int i = 0; i < set->mesh.faces.count; i++) {
        const int *tile = set->mesh.faces.at[i].tile;
        BnVec3 middle = bn_sub3(grid_point(set, grid, tile[0] + 0.5, tile[1] + 0.5), set->origin);
        BN_PUSH(arena, faces,
                (TiledFace){(int)(middle.x / set->size), (int)(middle.z / set->size), i});
    }
    BN_SORT(faces, by_tile);
    set->tile_of_face = BN_NEW(arena, int, faces.count);
    for (int i = 0; i < faces.count; i++) {
        if (!i || by_tile(&faces.at[i - 1], &faces.at[i]))
            BN_PUSH(arena, set->tiles, (BnDetourTile){.x = faces.at[i].x, .y = faces.at[i].y});
        set->tile_of_face[faces.at[i].face] = set->tiles.count - 1;
    }
}

static void fill_tiles(BnDetourSet *set) {
    BnArena *arena = set->job->arena;
    set->index_in_tile = BN_NEW(arena, int, set->poly_mesh.polygons.count);
    for (int i = 0; i < set->poly_mesh.polygons.count; i++) {
        const BnPolyMeshPolygon *polygon = &set->poly_mesh.polygons.at[i];
        BnDetourTile *tile = &set->tiles.at[set->tile_of_face[polygon->face]];
        set->index_in_tile[i] = tile->polygons.count;
        /* The polygons of a face share the two ends of each cut between them. */
        tile->n_vertices +=
            polygon->count - (i == set->poly_mesh.first_of_face[polygon->face] ? 0 : 2);
        BN_PUSH(arena, tile->polygons, i);
    }
    for (int i = 0; i < set->mesh.links.count; i++) {
        const BnExportLink *link = &set->mesh.links.at[i];
        BnDetourTile *from = &set->tiles.at[set->tile_of_face[link->faces[0]]];
        BnDetourTile *to = &set->tiles.at[set->tile_of_face[link->faces[1]]];
        if (abs(to->x - from->x) > 1 || abs(to->y - from->y) > 1) {
            BN_PUSH(arena, set->long_links, i);
            continue;
        }
        BN_PUSH(arena, from->links, i);
        from->n_vertices += 2;
        to->n_arrivals += link->two_way;
    }
}

static BnDetourSet lay_out(BnMeshJob *job, double tile_size) {
    BnTileGrid grid = bn_export_mesh_tile_grid(&job->mesh, tile_size, job->arena);
    BnDetourSet set = {job, .mesh = bn_export_mesh_cut_into_tiles(&job->mesh, &grid, job->arena)};
    find_tiles(&set, &grid);
    link_short_border_edges(&set);
    set.poly_mesh = bn_poly_mesh_build(&set.mesh, job->options->max_vertices, job->arena);
    fill_tiles(&set);
    return set;
}

/* ---- Limits ---- */

typedef struct MaxCounts {
    int polygons, vertices;
} MaxCounts;

static MaxCounts max_counts_of(const BnDetourSet *set) {
    MaxCounts most = {0};
    for (int i = 0; i < set->tiles.count; i++) {
        const BnDetourTile *tile = &set->tiles.at[i];
        most.polygons = MAX(most.polygons, tile->polygons.count + tile->links.count);
        most.vertices = MAX(most.vertices, tile->n_vertices);
    }
    return most;
}

static bool is_overfull(MaxCounts most) {
    return most.polygons > MAX_POLYGONS || most.vertices > MAX_VERTICES;
}

static bool check_counts(const BnDetourSet *set, GError **error) {
    MaxCounts most = max_counts_of(set);
    if (is_overfull(most))
        return bn_export_fail(
            error, BN_EXPORT_ERROR_LIMIT,
            "a tile has %d polygons and %d vertices, and Detour allows %d and %d; "
            "lower detour_tile_size, or raise altitude_tolerance",
            most.polygons, most.vertices, MAX_POLYGONS, MAX_VERTICES);
    int bits = bits_for(set->tiles.count) + bits_for(most.polygons);
    return bits <= REFERENCE_BITS ||
           bn_export_fail(
               error, BN_EXPORT_ERROR_LIMIT,
               "%d tiles of up to %d polygons need %d bits, and Detour's references have "
               "%d; raise detour_tile_size or altitude_tolerance",
               set->tiles.count, most.polygons, bits, REFERENCE_BITS);
}

static bool check_extent(BnMeshJob *job) {
    double furthest = 0;
    for (int i = 0; i < job->mesh.faces.count; i++) {
        const BnExportFace *face = &job->mesh.faces.at[i];
        for (int k = 0; k < face->shape.count; k++) {
            BnVec2 at = face->shape.points[k];
            furthest = bn_max(bn_max(furthest, fabs(bn_field_at(face->height, at))),
                              bn_max(fabs(at.x), fabs(at.y)));
        }
    }
    furthest *= job->options->axes.scale;
    return furthest <= MAX_COORDINATE ||
           bn_export_fail(&job->error, BN_EXPORT_ERROR_LIMIT,
                          "the ground lies up to %.0f from the origin, and Detour's floats join "
                          "tiles rightly only within %.0f; use a smaller scale",
                          furthest, MAX_COORDINATE);
}

/* Estimates the number of tiles before any is made, since small tiles over a wide plain could fill
 * the memory. */
static bool check_tile_count(BnMeshJob *job, double tile_size) {
    double area = 0;
    for (int i = 0; i < job->mesh.faces.count; i++)
        area += bn_polygon_area(job->mesh.faces.at[i].shape);
    return area / (tile_size * tile_size) <= 1 << REFERENCE_BITS ||
           bn_export_fail(&job->error, BN_EXPORT_ERROR_LIMIT,
                          "tiles of %.0f would make more polygons than the %d bits of Detour's "
                          "references can number; raise detour_tile_size",
                          tile_size, REFERENCE_BITS);
}

/* The tile size to try first. Detour attaches a link only within neighbouring tiles, so tiles are
 * as wide as the longest link. A wide level gets no more than 32 tiles a side. */
static double wanted_tile_size(const BnExportMesh *mesh) {
    BnRect rect = bn_export_mesh_rect(mesh);
    double size =
        bn_max(DEFAULT_TILE_SIZE, bn_max(rect.high.x - rect.low.x, rect.high.y - rect.low.y) / 32);
    for (int i = 0; i < mesh->links.count; i++) {
        BnVec2 way = bn_sub2(mesh->links.at[i].ends[1], mesh->links.at[i].ends[0]);
        size = bn_max(size, bn_max(fabs(way.x), fabs(way.y)) + 1);
    }
    return ceil(size / 64) * 64;
}

/* Counts go with a tile's area, so this is about the size at which the fullest would just fit. */
static double shrunk(double size, MaxCounts most) {
    double fits =
        bn_min((double)MAX_POLYGONS / most.polygons, (double)MAX_VERTICES / most.vertices);
    return bn_max(ceil(size * bn_min(0.9 * sqrt(fits), 0.75)), MIN_TILE_SIZE);
}

/* Unless the user chose a size, tiles shrink while one is too full, or else grow while there are
 * too many. */
static BnDetourSet lay_out_within_limits(BnMeshJob *job, double *size) {
    BnArenaMark mark = bn_arena_mark(job->arena);
    BnDetourSet set = lay_out(job, *size);
    bool must_shrink = is_overfull(max_counts_of(&set));
    while (job->options->tile_size == 0 && !check_counts(&set, NULL) &&
           is_overfull(max_counts_of(&set)) == must_shrink && *size > 2 * MIN_TILE_SIZE) {
        *size = must_shrink ? shrunk(*size, max_counts_of(&set)) : *size * 2;
        bn_arena_rewind(job->arena, mark);
        set = lay_out(job, *size);
    }
    return set;
}

static void warn_of_long_links(const BnDetourSet *set) {
    if (!set->long_links.count) return;
    const BnExportLink *link = &set->mesh.links.at[set->long_links.at[0]];
    BnVec3 from = bn_export_link_end(&set->mesh, &set->poly_mesh, link, 0);
    bn_export_warn(set->job->export, "long-link",
                   "Detour cannot attach a link that ends beyond the next tile, so %d %s left out, "
                   "such as the %s from %.0f %.0f %.0f; tiles of %.0f would hold them all",
                   set->long_links.count, set->long_links.count == 1 ? "is" : "are",
                   link->is_walk ? "walk" : bn_link_name(link->kind), from.x, from.y, from.z,
                   wanted_tile_size(&set->job->mesh));
}

/* ---- The set ---- */

static void write_set(const BnDetourSet *set, GString *bytes) {
    int tile_bits = bits_for(set->tiles.count),
        polygon_bits = bits_for(max_counts_of(set).polygons);
    bn_put_u32(bytes, SET_MAGIC);
    bn_put_u32(bytes, SET_VERSION);
    bn_put_u32(bytes, (uint32_t)set->tiles.count);
    bn_put_point(bytes, set->origin);
    bn_put_float(bytes, set->size);
    bn_put_float(bytes, set->size);
    bn_put_u32(bytes, 1U << tile_bits);
    bn_put_u32(bytes, 1U << polygon_bits);
    for (int i = 0; i < set->tiles.count; i++) {
        bn_put_u32(bytes, (1U << tile_bits | (uint32_t)i) << polygon_bits);
        bn_put_u32(bytes, 0);
        size_t start = bytes->len;
        bn_detour_write_tile(set, &set->tiles.at[i], bytes);
        uint32_t size = GUINT32_TO_LE((uint32_t)(bytes->len - start));
        memcpy(bytes->str + start - sizeof size, &size, sizeof size);
    }
}

void bn_write_detour(BnMeshJob *job) {
    BnExport *export = job->export;
    double size =
        job->options->tile_size > 0 ? job->options->tile_size : wanted_tile_size(&job->mesh);
    const int *areas =
        check_extent(job) && check_tile_count(job, size) ? bn_detour_choose_areas(job) : NULL;
    if (!areas) return;
    BnDetourSet set = lay_out_within_limits(job, &size);
    if (!check_counts(&set, &job->error)) return;
    set.areas = areas;
    warn_of_long_links(&set);
    write_set(&set, bn_export_add_file(export, job->path));
    bn_write_level_obj(bn_export_add_sibling(export, job->path, ".level.obj"),
                       bn_agent_set_narrowest(&job->agent_set)->agent, &job->options->axes);
    bn_detour_write_areas(job, bn_export_add_sibling(export, job->path, ".areas.ini"));
    export->n_polygons = set.poly_mesh.polygons.count;
    export->n_links = set.mesh.links.count - set.long_links.count;
    export->n_tiles = set.tiles.count;
    export->tile_size = size;
}
