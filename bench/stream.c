/* Streams a world of sectors through the public library, on one thread.
 *
 *   stream make FOLDER   builds a town of 10 x 10 sectors, each of which overlaps its neighbours
 *   stream run FOLDER    loads the .bnsector files there, in the order of their names */
#include <malloc.h>
#include <stdio.h>
#include <time.h>

#include "library/brushnav.h"
#include "navigator/sector/build.h"

enum { SIDE = 10, N_SECTORS = SIDE * SIDE, LOTS = 8, LOT_SIZE = 256, OVERLAP = 32, WINDOW = 9 };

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
    const double size = LOTS * LOT_SIZE;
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

static bool write_sector(BnSectorLayout *plan, int index, const char *folder, GError **error) {
    g_autoptr(BnSector) sector = bn_sector_build(plan, index, NULL, NULL, error);
    if (!sector) return false;
    g_autoptr(GBytes) bytes = bn_sector_bytes(sector);
    g_autofree char *name = g_strconcat(bn_sector_info(sector)->name, BN_SECTOR_SUFFIX, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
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

typedef struct Stream {
    BrushnavWorld *world;
    const GPtrArray *paths;
    BrushnavError error;
} Stream;

/* Processor time of all threads, so that other work on the machine hardly counts. */
static double processor_ms(void) {
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static double heap_mib(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / (1 << 20);
}

/* A second wait returns only after the world's thread has let go of what it replaced. */
static bool settle(Stream *stream) {
    for (int i = 0; i < 2; i++)
        if (!brushnav_wait(stream->world, &stream->error)) return false;
    return true;
}

static bool load(Stream *stream, guint index) {
    return brushnav_sector_load(stream->world, stream->paths->pdata[index], NULL, &stream->error);
}

static bool unload_oldest(Stream *stream) {
    BrushnavGuid oldest = {0};
    brushnav_sector_list(stream->world, &oldest, 1);
    return brushnav_sector_unload(stream->world, oldest, &stream->error);
}

static bool keep_only(Stream *stream, int count) {
    bool done = true;
    brushnav_begin(stream->world);
    while (done && brushnav_sector_list(stream->world, NULL, 0) > count)
        done = unload_oldest(stream);
    brushnav_commit(stream->world);
    return done && settle(stream);
}

static int ascending(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void print_spread(const char *what, GArray *values) {
    g_array_sort(values, ascending);
    const double *all = (void *)values->data;
    printf("  %-34s median %7.1f   least %7.1f   most %7.1f\n", what, all[values->len / 2], all[0],
           all[values->len - 1]);
}

static bool pass_through(Stream *stream) {
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) heaps = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < stream->paths->len; i++) {
        if (!keep_only(stream, WINDOW - 1)) return false;
        double start = processor_ms();
        brushnav_begin(stream->world);
        bool is_loaded = load(stream, i);
        double call = processor_ms() - start;
        brushnav_commit(stream->world);
        if (!is_loaded || !settle(stream)) return false;
        if (i < WINDOW - 1) continue;
        g_array_append_val(calls, call);
        g_array_append_vals(totals, &(double){processor_ms() - start}, 1);
        g_array_append_vals(heaps, &(double){heap_mib()}, 1);
    }
    print_spread("the call that loads one, ms", calls);
    print_spread("until queries see it, ms", totals);
    print_spread("heap, MiB", heaps);
    return keep_only(stream, 0);
}

static bool load_up_to(Stream *stream, guint count) {
    bool done = true;
    brushnav_begin(stream->world);
    for (guint i = (guint)brushnav_sector_list(stream->world, NULL, 0); done && i + 1 < count; i++)
        done = load(stream, i);
    brushnav_commit(stream->world);
    if (!done || !settle(stream)) return false;
    double start = processor_ms();
    if (!load(stream, count - 1) || !settle(stream)) return false;
    printf("  %6u %10.1f %22.1f\n", count, heap_mib(), processor_ms() - start);
    return true;
}

static bool grow_and_shrink(Stream *stream) {
    static const guint counts[] = {1, 4, 9, 25, 50, 100};
    printf("  loaded  heap, MiB  ms to load the last one\n");
    for (size_t i = 0; i < G_N_ELEMENTS(counts) && counts[i] <= stream->paths->len; i++)
        if (!load_up_to(stream, counts[i])) return false;
    for (int count = WINDOW; count >= 0; count -= WINDOW) {
        if (!keep_only(stream, count)) return false;
        printf("  %6d %10.1f   after unloading\n", count, heap_mib());
    }
    return true;
}

static bool measure(Stream *stream, const char *title) {
    printf("%s, through %u sectors with %d loaded:\n", title, stream->paths->len, WINDOW);
    return pass_through(stream) && grow_and_shrink(stream);
}

static bool add_walker(Stream *stream) {
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = 56;
    profile.step = 18;
    profile.max_slope = 45;
    return brushnav_add_agent(stream->world, &profile, &stream->error) != 0;
}

static int by_name(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static bool run(const char *folder) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; files && (name = g_dir_read_name(files));)
        if (g_str_has_suffix(name, BN_SECTOR_SUFFIX))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, by_name);
    if (paths->len < WINDOW) {
        fprintf(stderr, "%s: needs at least %d sectors\n", folder, WINDOW);
        return false;
    }
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.threads = 1;
    Stream stream = {.paths = paths};
    stream.world = brushnav_world_new_streamed(&options, &stream.error);
    bool done = stream.world && measure(&stream, "Ground alone") && add_walker(&stream) &&
                measure(&stream, "With one agent's router");
    if (!done) fprintf(stderr, "%s\n", stream.error.cause);
    brushnav_world_free(stream.world);
    return done;
}

int main(int argc, char **argv) {
    if (argc == 3 && g_str_equal(argv[1], "make")) return !make_town(argv[2]);
    if (argc == 3 && g_str_equal(argv[1], "run")) return !run(argv[2]);
    fputs("usage: stream make|run FOLDER\n", stderr);
    return 1;
}
