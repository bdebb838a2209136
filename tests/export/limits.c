/* Tests Detour's limits on a tile and Godot's on a search, with export meshes built directly since
 * no quick scene has so many faces. Also tests that an export whose files cannot all be written
 * changes none. */
#include <glib/gstdio.h>

#include "export/detour/detour.h"
#include "export/export.h"
#include "export/godot/godot.h"
#include "navigator/router/router.h"
#include "tests/export/detour_loader.h"
#include "tests/route/bodies.h"
#include "tests/route/random_scenes.h"

/* Faces of `n_corners` that stand apart, in rows of 128 within 896 u. `n_far` more lie nearly 2048
 * u from each other, in rows of 33. */
typedef struct FaceGrid {
    int count, n_corners, n_far;
    int max_vertices;
    double tile_size;
} FaceGrid;

static void add_face(BnMeshJob *job, BnVec2 centre, int n_corners) {
    BnVec2 *points = BN_NEW(job->arena, BnVec2, n_corners);
    for (int i = 0; i < n_corners; i++)
        points[i] = bn_along2(centre, bn_direction_of(360.0 * i / n_corners), 2);
    bn_export_mesh_add_face(&job->mesh, (BnPolygon){points, n_corners}, bn_field_constant(0),
                            (BnFaceKind){.agents = 1, .costs = {1}}, job->arena);
}

static BnVec2 place_in_rows(int index, int row_length, double spacing) {
    int row = index / row_length;
    return bn_scale2((BnVec2){index % row_length, row}, spacing);
}

static BnExport *export_grid(FaceGrid grid, void (*write)(BnMeshJob *job), GError **error) {
    g_auto(Stage) stage = hall_new(0);
    BnProfile profile = walker();
    g_autoptr(BnRouter) router =
        bn_router_new(stage_ground(&stage), &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
    BnExportOptions options = {BN_AXES_Y_UP, .max_vertices = grid.max_vertices,
                               .tile_size = grid.tile_size};
    BnArena arena = {0}, scratch = {0};
    g_autoptr(BnExport) export = bn_export_new();
    BnMeshJob job = {"a.bin",
                     BN_MESH_DETOUR,
                     &options,
                     {&(BnExportAgent){"a", router}, {bn_router_navmesh(router)}, .count = 1},
                     .export = export,
                     .arena = &arena,
                     .scratch = &scratch};
    for (int i = 0; i < grid.count; i++) add_face(&job, place_in_rows(i, 128, 7), grid.n_corners);
    for (int i = 1; i <= grid.n_far; i++) add_face(&job, place_in_rows(i, 33, 2047.75), 4);
    write(&job);
    bn_arena_free(&arena);
    bn_arena_free(&scratch);
    if (!job.error) return g_steal_pointer(&export);
    g_propagate_error(error, job.error);
    return NULL;
}

/* A hexagon is four triangles. */
START_TEST(a_tile_that_is_too_full_is_refused) {
    const struct {
        FaceGrid grid;
        const char *cause;
    } cases[] = {{{16384, 4, 0, 6, 1024}, "16384 polygons and 65536 vertices"},
                 {{8192, 6, 0, 3, 1024}, "32768 polygons and 49152 vertices"},
                 {{2049, 4, 33 * 33 - 1, 6, 1536}, "need 23 bits"}};
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(export_grid(cases[_i].grid, bn_write_detour, &error));
    assert_error(error, cases[_i].cause);
}
END_TEST

/* The last case starts with tiles of 2048. There are over 2^10 of those, with over 2^11 polygons in
 * one. */
START_TEST(chosen_tiles_shrink_and_grow_until_detour_loads_them) {
    const struct {
        FaceGrid grid;
        double tile_size;
    } cases[] = {{{16383, 4, 0, 6, 0}, 1024},
                 {{16384, 4, 0, 6, 0}, 768},
                 {{2049, 4, 33 * 33 - 1, 6, 0}, 4096}};
    FaceGrid grid = cases[_i].grid;
    g_autoptr(BnExport) export = export_grid(grid, bn_write_detour, NULL);
    ck_assert_double_eq(export->tile_size, cases[_i].tile_size);
    const GString *bytes = g_array_index(export->files, BnExportFile, 0).bytes;
    Detour *detour = detour_load(bytes->str, bytes->len);
    ck_assert_ptr_nonnull(detour);
    ck_assert_int_eq(detour_counts(detour).polygons, grid.count + grid.n_far);
    BnVec2 last = place_in_rows(grid.count - 1, 128, 7);
    ck_assert(detour_nearest(detour, (float[]){(float)last.x, 0, (float)-last.y},
                             (float[]){1, 1, 1}, BN_DETOUR_FIRST_AGENT)
                  .found);
    detour_free(detour);
}
END_TEST

START_TEST(more_polygons_than_godot_searches_are_warned_of) {
    g_autoptr(BnExport) export =
        export_grid((FaceGrid){.count = 4096 + _i, .n_corners = 3}, bn_write_godot, NULL);
    ck_assert_int_eq(export->n_polygons, 4096 + _i);
    ck_assert_int_eq(export->warnings->len, _i);
    if (_i)
        ck_assert_str_eq(g_array_index(export->warnings, BnExportWarning, 0).code, "search-limit");
}
END_TEST

/* The main file is renamed last, and an empty name passes every check before that. */
START_TEST(a_failed_rename_puts_every_file_back) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL), *home = g_get_current_dir();
    ck_assert(g_chdir(folder) == 0 && g_file_set_contents("old", "as it was", -1, NULL));
    g_autoptr(BnExport) export = bn_export_new();
    for (const char *const *path = (const char *[]){"", "old", "new", NULL}; *path; path++)
        g_string_append(bn_export_add_file(export, *path), "exported");
    g_autoptr(GError) error = NULL;
    ck_assert(!bn_export_write(export, BN_REPLACE_ALL, &error));
    ck_assert(g_error_matches(error, BN_EXPORT_ERROR, BN_EXPORT_ERROR_FILE));
    g_autofree char *text = NULL;
    ck_assert(g_file_get_contents("old", &text, NULL, NULL));
    ck_assert_str_eq(text, "as it was");
    ck_assert(g_remove("old") == 0 && g_chdir(home) == 0);
    ck_assert_msg(g_rmdir(folder) == 0, "a file was left behind");
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("limits");
    tcase_add_loop_test(tests, a_tile_that_is_too_full_is_refused, 0, 3);
    tcase_add_loop_test(tests, chosen_tiles_shrink_and_grow_until_detour_loads_them, 0, 3);
    tcase_add_loop_test(tests, more_polygons_than_godot_searches_are_warned_of, 0, 2);
    tcase_add_test(tests, a_failed_rename_puts_every_file_back);
    return suite_of(tests);
}
