/* Streams a town of sectors through the public library, for bench/compare.py.
 *
 *   stream make FOLDER              builds 10 x 10 sectors, each of which overlaps its neighbours
 *   stream few|all FOLDER ROUTES    times loading the corner as the last of 9 or of 100, up to a
 *                                   route into it. ROUTES is "quick" or "exact".
 *   stream pass FOLDER ROUTES       passes through the town with 9 loaded, and gives the heap */
#include <malloc.h>
#include <stdio.h>

#include "bench/stopwatch.h"
#include "bench/world.h"
#include "navigator/sector/build.h"

enum { SIDE = 10, N_SECTORS = SIDE * SIDE, FEW_SIDE = 3, N_FEW = FEW_SIDE * FEW_SIDE };
enum { LOTS = 8, LOT_SIZE = 256, SECTOR_SIZE = LOTS * LOT_SIZE, OVERLAP = 32 };

/* ---- The town ---- */

static void add_box(BnScene *scene, BnSource source, BnVec3 low, BnVec3 size) {
    BnPlane planes[6];
    bn_box_planes((BnBox){low, bn_add3(low, size)}, planes);
    BnElement solid = {BN_ELEMENT_SOLID, G_N_ELEMENTS(planes), planes, .source = source};
    bn_scene_add(scene, &solid, 0);
}

/* A house with a porch and two steps, and a crate in the street. */
static void add_lot(BnScene *scene, double x, double y, GRand *random) {
    double width = g_rand_int_range(random, 64, 160), depth = g_rand_int_range(random, 64, 128);
    x += g_rand_int_range(random, 8, 32);
    y += g_rand_int_range(random, 64, 96);
    add_box(scene, BN_SOURCE_NONE, (BnVec3){x, y, 0}, (BnVec3){width, depth, 128});
    add_box(scene, BN_SOURCE_NONE, (BnVec3){x, y - 40, 88}, (BnVec3){width, 40, 8});
    add_box(scene, BN_SOURCE_DETAIL, (BnVec3){x + 8, y - 32, 0}, (BnVec3){48, 32, 8});
    add_box(scene, BN_SOURCE_DETAIL, (BnVec3){x + 8, y - 16, 8}, (BnVec3){48, 16, 8});
    add_box(scene, BN_SOURCE_DETAIL, (BnVec3){x + width + 4, y, 0}, (BnVec3){24, 24, 32});
}

static BnSectorSource quarter_new(int index, GRand *random) {
    const double size = SECTOR_SIZE;
    BnScene *scene = bn_scene_new(BN_SCENE_BUILT);
    add_box(scene, BN_SOURCE_ROOM, (BnVec3){0, 0, -16},
            (BnVec3){size + OVERLAP, size + OVERLAP, 16});
    for (int y = 0; y < LOTS; y++)
        for (int x = 0; x < LOTS; x++) add_lot(scene, x * LOT_SIZE, y * LOT_SIZE, random);
    bn_scene_add_seed(scene, (BnVec3){4, 4, 24}, 0);
    char *name = g_strdup_printf("%03d", index);
    int column = index % SIDE, row = index / SIDE;
    return (BnSectorSource){bn_guid_of_name(name), name, "", scene,
                            .offset = {column * size, row * size, 0}};
}

static char *path_of(const char *folder, int index) {
    return g_strdup_printf("%s" G_DIR_SEPARATOR_S "%03d" BN_SECTOR_SUFFIX, folder, index);
}

static bool write_sector(BnSectorLayout *plan, int index, const char *folder, GError **error) {
    g_autoptr(BnSector) sector = bn_sector_build(plan, index, NULL, NULL, error);
    if (!sector) return false;
    g_autoptr(GBytes) bytes = bn_sector_bytes(sector);
    g_autofree char *path = path_of(folder, index);
    return g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                               error);
}

static bool make_town(const char *folder) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GError) error = NULL;
    BnSectorSource sources[N_SECTORS];
    for (int i = 0; i < N_SECTORS; i++) sources[i] = quarter_new(i, random);
    BnMeasureOptions options = bn_measure_defaults();
    BnSectorLayout *plan = bn_sector_layout_new(sources, N_SECTORS, &options, &error);
    g_mkdir_with_parents(folder, 0777); /* if this fails, writing says why */
    for (int i = 0; i < N_SECTORS && !error; i++) write_sector(plan, i, folder, &error);
    g_clear_pointer(&plan, bn_sector_layout_free);
    for (int i = 0; i < N_SECTORS; i++) {
        bn_scene_free((BnScene *)sources[i].scene);
        g_free((char *)sources[i].name);
    }
    if (error) fprintf(stderr, "%s\n", error->message);
    return !error;
}

/* ---- Streaming ---- */

static void print_heap(BrushnavWorld *world, const char *name) {
    settle(world);
    struct mallinfo2 heap = mallinfo2();
    printf("%s %.3f\n", name, (double)(heap.uordblks + heap.hblkhd) / 1e6);
}

static void load(BrushnavWorld *world, const char *folder, int index) {
    g_autofree char *path = path_of(folder, index);
    require(brushnav_sector_load(world, path, NULL, &failure), "Loading a sector");
}

static void keep_only(BrushnavWorld *world, int count) {
    for (BrushnavGuid oldest; brushnav_sector_list(world, &oldest, 1) > count;)
        require(brushnav_sector_unload(world, oldest, &failure), "Unloading a sector");
}

static void pass_through(BrushnavWorld *world, const char *folder) {
    for (int i = 0; i < N_SECTORS; i++) {
        brushnav_begin(world);
        keep_only(world, N_FEW - 1);
        load(world, folder, i);
        brushnav_commit(world);
        if (i >= N_FEW - 1) print_heap(world, "passing");
    }
    keep_only(world, 0);
    print_heap(world, "empty");
}

/* A crossing of the streets, on the town's diagonal. */
static BrushnavVec3 crossing(int lot) {
    return (BrushnavVec3){lot * LOT_SIZE + 20, lot * LOT_SIZE + 2, 0};
}

/* Sector 0 comes last in a square of `side`. Its neighbours and the route, which crosses 3 x 3
 * sectors, are the same for any `side`, so that only the number loaded differs. */
static void time_load(BrushnavWorld *world, BrushnavAgent agent, const char *folder, int side) {
    brushnav_begin(world);
    for (int i = 1; i < side * side; i++) load(world, folder, i / side * SIDE + i % side);
    brushnav_commit(world);
    settle(world);
    BrushnavVec3 from = crossing(FEW_SIDE * LOTS - 1);
    require(finds_route(world, agent, (Pair){from, crossing(LOTS + 1)}), "The route before");
    Stopwatch start = stopwatch_start();
    load(world, folder, 0);
    require(brushnav_wait(world, &failure), "Waiting");
    stopwatch_print(start, "loaded");
    require(finds_route(world, agent, (Pair){from, crossing(1)}), "The route into the new sector");
    stopwatch_print(start, "routed");
    print_heap(world, "heap");
}

static bool stream(const char *mode, const char *folder, const char *routes) {
    int side = g_str_equal(mode, "few") ? FEW_SIDE : g_str_equal(mode, "all") ? SIDE : 0;
    if (!side && !g_str_equal(mode, "pass")) return false;
    BrushnavWorldOptions options = world_options();
    BrushnavWorld *world = brushnav_world_new_streamed(&options, &failure);
    require(world, "Making the world");
    BrushnavAgent agent = add_walker(world, routes);
    if (side)
        time_load(world, agent, folder, side);
    else
        pass_through(world, folder);
    brushnav_world_free(world);
    return true;
}

int main(int argc, char **argv) {
    if (argc == 3 && g_str_equal(argv[1], "make")) return make_town(argv[2]) ? 0 : 2;
    if (argc == 4 && stream(argv[1], argv[2], argv[3])) return 0;
    fputs("usage: stream make FOLDER\n       stream few|all|pass FOLDER quick|exact\n", stderr);
    return 2;
}
