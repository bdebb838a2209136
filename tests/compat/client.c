/* A program written against release 1.0.0. It sees only that release's brushnav.h, and calls every
 * function in it on today's shared library, so it does not link if one is no longer exported.
 * Each answer is worked out from the boxes here, or from the brushes of tests/stored/1.0.0. */
#include <glib/gstdio.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "tests/compat/1.0.0/brushnav.h"
#include "tests/suite.h"

#define V(...) ((BrushnavVec3){__VA_ARGS__})
#define BOX(...) ((BrushnavBox){__VA_ARGS__})
#define NEAR(a, b) ck_assert_double_eq_tol(a, b, 0.05)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavWorld, brushnav_world_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavRoute, brushnav_route_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavFixtures, brushnav_fixtures_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavDrawing, brushnav_drawing_free)

enum { WEST_HALL = 1, EAST_HALL, DOORWAY, DOOR, OTHER };
enum { HALL_AREA = 248 * 256, DOORWAY_AREA = 16 * 64, WHOLE_AREA = 2 * HALL_AREA + DOORWAY_AREA };

static const BrushnavVec3 west = {64, 128, 0}, east = {448, 128, 0};

static void put_box(BrushnavWorld *world, uint64_t id, BrushnavElementKind kind, BrushnavBox box,
                    const char *name) {
    BrushnavElement element = brushnav_element_defaults();
    element.kind = kind;
    element.box = box;
    element.id = id;
    element.name = name;
    element.travel_cost = id == EAST_HALL ? 2 : 0;
    BrushnavThing *thing = brushnav_thing_new();
    ck_assert(brushnav_thing_add(thing, &element, NULL));
    ck_assert(brushnav_put(world, id, thing, NULL));
}

/* Two halls, 128 high. The doorway between them is 64 wide and 96 high, and the east one costs 2.
 */
static BrushnavWorld *two_halls(void) {
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.carved = true;
    BrushnavWorld *world = brushnav_world_new(&options, NULL);
    BrushnavBox doorway = {{248, 96, 0}, {264, 160, 96}};
    brushnav_begin(world);
    put_box(world, WEST_HALL, BRUSHNAV_ROOM, BOX({0, 0, 0}, {248, 256, 128}), NULL);
    put_box(world, EAST_HALL, BRUSHNAV_ROOM, BOX({264, 0, 0}, {512, 256, 128}), "mud");
    put_box(world, DOORWAY, BRUSHNAV_ROOM, doorway, NULL);
    put_box(world, DOOR, BRUSHNAV_DOOR, doorway, "gate");
    brushnav_commit(world);
    ck_assert(brushnav_wait(world, NULL));
    return world;
}

static BrushnavAgent add_agent(BrushnavWorld *world, double width) {
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = width;
    profile.height = 56;
    profile.step = 18;
    profile.link_cost = 10;
    BrushnavAgent agent = brushnav_add_agent(world, &profile, NULL);
    ck_assert_uint_ne(agent, 0);
    return agent;
}

static BrushnavSummary summary_when_done(BrushnavWorld *world) {
    BrushnavSummary summary = {.size = sizeof summary};
    ck_assert(brushnav_wait(world, NULL) && brushnav_summary(world, &summary, NULL));
    return summary;
}

static BrushnavRoute *route_when_done(BrushnavWorld *world, BrushnavAgent agent) {
    ck_assert(brushnav_wait(world, NULL));
    BrushnavRoute *route = brushnav_route(world, agent, west, east, NULL);
    ck_assert_ptr_nonnull(route);
    return route;
}

static void assert_cost(BrushnavWorld *world, BrushnavAgent agent, double cost) {
    g_autoptr(BrushnavRoute) route = route_when_done(world, agent);
    ck_assert_ptr_null(route->blocker);
    NEAR(route->cost, cost);
}

START_TEST(names_and_guids) {
    ck_assert(g_regex_match_simple("^[1-9][0-9]*\\.[0-9]+\\.[0-9]+", brushnav_version(), 0, 0));
    ck_assert_str_eq(brushnav_reason_name(BRUSHNAV_REASON_NARROW), "narrow");
    ck_assert_str_eq(brushnav_link_name(BRUSHNAV_LINK_TELEPORT), "teleport");
    const char *written = "f81d4fae-7dec-11d0-a765-00a0c91e6bf6";
    BrushnavGuid guid;
    ck_assert(brushnav_guid_parse(written, &guid, NULL));
    ck_assert(guid.bytes[0] == 0xf8 && guid.bytes[15] == 0xf6);
    char text[BRUSHNAV_GUID_TEXT_SIZE];
    brushnav_guid_text(guid, text);
    ck_assert_str_eq(text, written);
}
END_TEST

/* Today's struct may be longer than the one that this program has room for. */
#define ASSERT_FILLS_ONLY_ITS_SIZE(Type, init)                                                     \
    do {                                                                                           \
        struct {                                                                                   \
            Type value;                                                                            \
            uint64_t guard;                                                                        \
        } both = {.guard = UINT64_MAX};                                                            \
        init(&both.value, sizeof both.value);                                                      \
        ck_assert(both.value.size == sizeof both.value && both.guard == UINT64_MAX);               \
    } while (0)

START_TEST(defaults_fit_the_old_structs) {
    ASSERT_FILLS_ONLY_ITS_SIZE(BrushnavWorldOptions, brushnav_world_options_init);
    ASSERT_FILLS_ONLY_ITS_SIZE(BrushnavElement, brushnav_element_init);
    ASSERT_FILLS_ONLY_ITS_SIZE(BrushnavDevice, brushnav_device_init);
    ASSERT_FILLS_ONLY_ITS_SIZE(BrushnavProfile, brushnav_profile_init);
}
END_TEST

START_TEST(ground_is_measured) {
    g_autoptr(BrushnavWorld) world = two_halls();
    BrushnavSummary summary = summary_when_done(world);
    NEAR(summary.area, WHOLE_AREA);
    NEAR(summary.bounds.high.x, 512);
    BrushnavProbe probe = {.size = sizeof probe};
    ck_assert(brushnav_probe(world, add_agent(world, 80), V(256, 128, 8), &probe, NULL));
    NEAR(probe.headroom, 96);
    NEAR(probe.width, 64);
    ck_assert_int_eq(probe.reason, BRUSHNAV_REASON_NARROW);
    NEAR(probe.limit, 80);
    double height = 1;
    ck_assert(brushnav_height(world, 0, V(64, 64, 100), &height, NULL));
    NEAR(height, 0);
    BrushnavError error;
    ck_assert(!brushnav_height(world, 0, V(-64, 64, 100), &height, &error));
    ck_assert(error.code == BRUSHNAV_ERROR_NO_GROUND && *error.cause);
}
END_TEST

START_TEST(routes_and_blockers_are_found) {
    g_autoptr(BrushnavWorld) world = two_halls();
    BrushnavAgent agent = add_agent(world, 32), wide = add_agent(world, 80);
    g_autoptr(BrushnavRoute) route = route_when_done(world, agent);
    NEAR(route->length, 384);
    NEAR(brushnav_route_point(route, route->n_points - 1)->at.x, 448);
    ck_assert_ptr_null(brushnav_route_point(route, route->n_points));
    ck_assert(brushnav_study(world, agent, 1 << 24, NULL));
    assert_cost(world, agent, 200 + 2 * 184);

    g_autoptr(BrushnavRoute) blocked = route_when_done(world, wide);
    ck_assert_int_eq(blocked->blocker->reason, BRUSHNAV_REASON_NARROW);
    NEAR(blocked->blocker->measured, 64);
    brushnav_remove_agent(world, wide);
    ck_assert(brushnav_wait(world, NULL));
    BrushnavError error;
    ck_assert(!brushnav_route(world, wide, west, east, &error));
    ck_assert_int_eq(error.code, BRUSHNAV_ERROR_ARGUMENT);
}
END_TEST

START_TEST(points_and_straight_walks_keep_clear_of_walls) {
    g_autoptr(BrushnavWorld) world = two_halls();
    BrushnavAgent agent = add_agent(world, 32);
    BrushnavVec3 at;
    ck_assert(brushnav_nearest(world, agent, V(-50, 60, 0), 70, &at, NULL));
    NEAR(at.x, 16);
    BrushnavWalk walk = {.size = sizeof walk};
    ck_assert(brushnav_walk(world, agent, V(64, 40, 0), V(400, 40, 0), &walk, NULL));
    ck_assert(!walk.is_clear);
    NEAR(walk.stop.x, 232);
    uint64_t seed = 1;
    ck_assert(brushnav_random_point(world, agent, west, 40, &seed, &at, NULL));
    ck_assert(seed != 1 && hypot(at.x - west.x, at.y - west.y) <= 40);
}
END_TEST

START_TEST(fixtures_are_listed_and_switched) {
    g_autoptr(BrushnavWorld) world = two_halls();
    BrushnavAgent agent = add_agent(world, 32);
    ck_assert(brushnav_set_room_cost(world, EAST_HALL, 4, NULL));
    assert_cost(world, agent, 200 + 4 * 184);

    brushnav_set_door_closed(world, DOOR, true);
    g_autoptr(BrushnavRoute) shut = route_when_done(world, agent);
    ck_assert_int_eq(shut->blocker->reason, BRUSHNAV_REASON_DOOR_CLOSED);
    g_autoptr(BrushnavFixtures) gates = brushnav_fixtures(world, "gate");
    ck_assert_int_eq(brushnav_fixtures_count(gates), 1);
    const BrushnavFixture *gate = brushnav_fixtures_at(gates, 0);
    ck_assert(gate->id == DOOR && gate->kind == BRUSHNAV_FIXTURE_DOOR && gate->is_closed);

    BrushnavDevice link = brushnav_device_defaults();
    link.kind = BRUSHNAV_LINK_CUSTOM;
    link.from = west;
    link.to = east;
    link.id = OTHER;
    BrushnavThing *thing = brushnav_thing_new();
    ck_assert(brushnav_thing_add_device(thing, &link, NULL));
    ck_assert(brushnav_put(world, OTHER, thing, NULL));
    assert_cost(world, agent, 384 * 4 + 10); /* it ends in the room that costs 4 */
    brushnav_set_link_off(world, OTHER, true);
    g_autoptr(BrushnavRoute) off = route_when_done(world, agent);
    ck_assert_ptr_nonnull(off->blocker);
}
END_TEST

START_TEST(things_move_and_go) {
    g_autoptr(BrushnavWorld) world = two_halls();
    ck_assert(brushnav_move(world, EAST_HALL, 0, V(100, 0, 0), NULL));
    NEAR(summary_when_done(world).bounds.high.x, 612);
    brushnav_set_measuring(world, false);
    ck_assert(brushnav_remove(world, EAST_HALL, NULL));
    BrushnavError error;
    ck_assert(!brushnav_wait(world, &error) && error.code == BRUSHNAV_ERROR_STOPPED);
    brushnav_set_measuring(world, true);
    NEAR(summary_when_done(world).area, HALL_AREA + DOORWAY_AREA);
}
END_TEST

/* A slab of 128 by 64 given by its planes, and a seed over it. */
static void gather_slab(BrushnavThing *thing, void *user G_GNUC_UNUSED) {
    static const BrushnavPlane planes[] = {{{1, 0, 0}, 128}, {{-1, 0, 0}, 0}, {{0, 1, 0}, 64},
                                           {{0, -1, 0}, 0},  {{0, 0, 1}, 0},  {{0, 0, -1}, 16}};
    BrushnavElement slab = brushnav_element_defaults();
    slab.planes = planes;
    slab.n_planes = G_N_ELEMENTS(planes);
    brushnav_thing_add(thing, &slab, NULL);
    brushnav_thing_add_seed(thing, V(32, 32, 8), NULL);
}

static void count_call(void *count) {
    ++*(atomic_int *)count;
}

static bool keep_waiting(double done, void *user G_GNUC_UNUSED) {
    return done >= 0 && done <= 1;
}

START_TEST(a_lazy_thing_is_gathered_and_released) {
    atomic_int n_changes = 0, n_releases = 0;
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.changed = count_call;
    options.user = &n_changes;
    BrushnavWorld *world = brushnav_world_new(&options, NULL);
    brushnav_set_focus(world, V(32, 32, 0));
    ck_assert(brushnav_put_lazy(world, 1, BOX({0, 0, -16}, {128, 64, 16}), gather_slab, count_call,
                                &n_releases, NULL));
    ck_assert(brushnav_wait_near(world, 256, keep_waiting, NULL, NULL));
    BrushnavSummary summary = summary_when_done(world);
    NEAR(summary.area, 128 * 64);
    ck_assert(summary.leaks);
    brushnav_world_free(world);
    ck_assert(n_changes > 0 && n_releases == 1);
    brushnav_thing_free(brushnav_thing_new());
}
END_TEST

START_TEST(a_world_is_saved_and_loaded) {
    g_autoptr(BrushnavWorld) world = two_halls();
    g_autofree char *path = NULL, *bytes = NULL;
    gsize size = 0;
    g_close(g_file_open_tmp("brushnav-XXXXXX.bnav", &path, NULL), NULL);
    ck_assert(brushnav_world_save(world, path, NULL));
    g_autoptr(BrushnavWorld) from_file = brushnav_world_load(path, NULL, NULL);
    ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
    g_remove(path);
    NEAR(summary_when_done(from_file).area, WHOLE_AREA);
    g_autoptr(BrushnavWorld) from_memory = brushnav_world_load_memory(bytes, size, NULL, NULL);
    assert_cost(from_memory, add_agent(from_memory, 32), 200 + 2 * 184);
}
END_TEST

START_TEST(sectors_come_and_go) {
    g_autoptr(BrushnavWorld) world = brushnav_world_new_streamed(NULL, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    ck_assert(g_file_get_contents(STORED_FOLDER "/ruin.bnsector", &bytes, &size, NULL));
    BrushnavGuid hall, ruin, loaded[2];
    ck_assert(brushnav_sector_load(world, STORED_FOLDER "/hall.bnsector", &hall, NULL));
    ck_assert(brushnav_sector_load_memory(world, bytes, size, &ruin, NULL));
    ck_assert_int_eq(brushnav_sector_list(world, loaded, 2), 2);
    ck_assert_mem_eq(&loaded[0], &hall, sizeof hall);
    BrushnavSector sector = {.size = sizeof sector};
    ck_assert(brushnav_sector_describe(world, ruin, &sector, NULL));
    ck_assert_str_eq(sector.name, "ruin");
    double both = summary_when_done(world).area;
    ck_assert(brushnav_sector_unload(world, ruin, NULL));
    NEAR(both - summary_when_done(world).area, 128 * 256);
}
END_TEST

START_TEST(the_fill_and_a_route_are_drawn) {
    g_autoptr(BrushnavWorld) world = two_halls();
    BrushnavAgent agent = add_agent(world, 32);
    g_autoptr(BrushnavDrawing) drawing =
        brushnav_draw(world, agent, BRUSHNAV_DRAW_FILL | BRUSHNAV_DRAW_LANES, NULL);
    double area = 0;
    for (size_t i = 0; i < drawing->n_triangles; i++) {
        const BrushnavVertex *v = &drawing->triangles[3 * i];
        area += ((v[1].x - v->x) * (v[2].y - v->y) - (v[1].y - v->y) * (v[2].x - v->x)) / 2;
    }
    ck_assert_double_eq_tol(area, WHOLE_AREA, 1);
    ck_assert_uint_gt(drawing->n_lines, 0);
    g_autoptr(BrushnavRoute) route = route_when_done(world, agent);
    g_autoptr(BrushnavDrawing) lines = brushnav_draw_route(route);
    NEAR(lines->lines[0].x, west.x);
    NEAR(lines->lines[2 * lines->n_lines - 1].x, east.x);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("client");
    tcase_add_test(tests, names_and_guids);
    tcase_add_test(tests, defaults_fit_the_old_structs);
    tcase_add_test(tests, ground_is_measured);
    tcase_add_test(tests, routes_and_blockers_are_found);
    tcase_add_test(tests, points_and_straight_walks_keep_clear_of_walls);
    tcase_add_test(tests, fixtures_are_listed_and_switched);
    tcase_add_test(tests, things_move_and_go);
    tcase_add_test(tests, a_lazy_thing_is_gathered_and_released);
    tcase_add_test(tests, a_world_is_saved_and_loaded);
    tcase_add_test(tests, sectors_come_and_go);
    tcase_add_test(tests, the_fill_and_a_route_are_drawn);
    return suite_of(tests);
}
