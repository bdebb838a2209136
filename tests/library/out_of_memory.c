/* Makes each allocation of an arena fail in turn, while a game builds, switches, asks, draws,
 * saves, loads and changes a level. Every call must give the right answer or BRUSHNAV_ERROR_MEMORY,
 * and succeed when it is made again. Under AddressSanitizer this also finds what unwinding leaks.
 */
#include <glib/gstdio.h>
#include <math.h>
#include <stdatomic.h>

#include "library/brushnav.h"
#include "tests/suite.h"

/* The linker sends the project's own calls here, and check's. GLib's do not come. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *wrap_malloc(size_t size) __asm__("__wrap_malloc");

static atomic_int until_failure = -1;
static _Thread_local bool is_checking; /* on the test's own thread, between calls */

void *wrap_malloc(size_t size) {
    return !is_checking && until_failure-- == 0 ? NULL : real_malloc(size);
}

enum { LEVEL = 1, DOOR = 7, N_SHARDS = 4 };

static BrushnavError error;
static int n_failures;

static void expect_memory_error(void) {
    ck_assert_msg(error.code == BRUSHNAV_ERROR_MEMORY, "%s", error.cause);
    ck_assert_int_eq(n_failures++, 0);
}

static bool end_call(bool succeeded) {
    is_checking = true;
    return succeeded;
}

#define RETRY(call)                                                                                \
    while (is_checking = false, !end_call((call) != 0)) expect_memory_error()

static void add_box(BrushnavThing *thing, BrushnavElementKind kind, BrushnavBox box, uint64_t id) {
    BrushnavElement element = brushnav_element_defaults();
    element.kind = kind;
    element.box = box;
    element.id = id;
    RETRY(brushnav_thing_add(thing, &element, &error));
}

/* A corridor 64 wide and 256 long, with a door across its middle. */
static bool put_level(BrushnavWorld *world) {
    BrushnavThing *thing = brushnav_thing_new();
    add_box(thing, BRUSHNAV_ROOM, (BrushnavBox){{0, 0, 0}, {256, 64, 96}}, 0);
    add_box(thing, BRUSHNAV_DOOR, (BrushnavBox){{120, 0, 0}, {136, 64, 96}}, DOOR);
    is_checking = false;
    return brushnav_put(world, LEVEL, thing, &error) && brushnav_wait(world, &error);
}

static BrushnavAgent add_walker(BrushnavWorld *world, double height) {
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = height;
    BrushnavAgent agent;
    RETRY(agent = brushnav_add_agent(world, &profile, &error));
    return agent;
}

static void expect_route(BrushnavWorld *world, BrushnavAgent agent, BrushnavReason reason) {
    BrushnavVec3 from = {32, 32, 0}, to = {224, 32, 0};
    BrushnavRoute *route;
    RETRY(route = brushnav_route(world, agent, from, to, &error));
    ck_assert_int_eq(route->blocker ? route->blocker->reason : BRUSHNAV_REASON_NONE, reason);
    if (!reason) ck_assert_double_eq_tol(route->length, 192, 0.01);
    brushnav_route_free(route);
}

static void expect_answers(BrushnavWorld *world) {
    expect_route(world, add_walker(world, 100), BRUSHNAV_REASON_LOW);
    BrushnavAgent agent = add_walker(world, 56);
    expect_route(world, agent, BRUSHNAV_REASON_NONE);
    BrushnavProbe probe = {.size = sizeof probe};
    RETRY(brushnav_probe(world, agent, (BrushnavVec3){64, 32, 8}, &probe, &error));
    ck_assert_double_eq_tol(probe.width, 64, 0.01);
    RETRY(brushnav_study(world, agent, 1 << 20, &error));
    brushnav_set_door_closed(world, DOOR, true);
    RETRY(brushnav_wait(world, &error));
    expect_route(world, agent, BRUSHNAV_REASON_DOOR_CLOSED);
    BrushnavDrawing *drawing;
    RETRY(drawing = brushnav_draw(world, agent, BRUSHNAV_DRAW_FILL | BRUSHNAV_DRAW_DOORS, &error));
    ck_assert_uint_eq(drawing->n_lines, 12); /* the door's edges */
    brushnav_drawing_free(drawing);
}

/* The saved level is an entity of its file. */
static void expect_to_move(BrushnavWorld *world) {
    RETRY(brushnav_move(world, LEVEL, 0, (BrushnavVec3){0, 0, -8}, &error));
    RETRY(brushnav_wait(world, &error));
    double height = 0;
    RETRY(brushnav_height(world, 0, (BrushnavVec3){64, 32, 8}, &height, &error));
    ck_assert_double_eq(height, -8);
}

static void play(const char *path) {
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.carved = true;
    options.threads = 1;
    BrushnavWorld *world;
    RETRY(world = brushnav_world_new(&options, &error));
    RETRY(put_level(world));
    expect_answers(world);
    RETRY(brushnav_world_save(world, path, &error));
    brushnav_world_free(world);
    RETRY(world = brushnav_world_load(path, &options, &error));
    expect_answers(world);
    expect_to_move(world);
    RETRY(brushnav_world_save(world, path, &error));
    brushnav_world_free(world);
}

START_TEST(any_failure_is_an_error_that_loses_nothing) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "level.bnav", NULL);
    int n_errors = 0;
    for (int nth = _i; until_failure <= 0; nth += N_SHARDS) {
        until_failure = nth;
        n_failures = 0;
        play(path);
        n_errors += n_failures;
    }
    ck_assert_int_gt(n_errors, 20);
    g_remove(path);
    ck_assert_int_eq(g_rmdir(folder), 0); /* so no temporary file is left */
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("out_of_memory");
    tcase_add_loop_test(tests, any_failure_is_an_error_that_loses_nothing, 0, N_SHARDS);
    return suite_of(tests);
}
