/* Whole, partial and sliced paths, the limit on a route's search, and that none of the calls for
 * paths allocates. */
#include "tests/crowd/path_world.h"
#include "tests/route/random_scenes.h"

/* The linker sends the project's own calls here, and check's. */
static _Thread_local int n_allocations;

#define COUNT_CALLS(name, parameters, arguments)                                                   \
    void *real_##name parameters __asm__("__real_" #name);                                         \
    void *wrap_##name parameters __asm__("__wrap_" #name);                                         \
    void *wrap_##name parameters {                                                                 \
        n_allocations++;                                                                           \
        return real_##name arguments;                                                              \
    }

COUNT_CALLS(malloc, (size_t size), (size))
COUNT_CALLS(g_malloc, (size_t size), (size))
COUNT_CALLS(g_malloc0, (size_t size), (size))
COUNT_CALLS(g_malloc_n, (size_t count, size_t size), (count, size))
COUNT_CALLS(g_malloc0_n, (size_t count, size_t size), (count, size))

enum { DOOR = 1, CRATE = 2, N_BAFFLES = 24 };

/* A hall 192 wide, with a wall 16 thick at every 128 units that leaves a gap of 64 on the east and
 * the west by turns. There is a door across it after the last. */
static PathWorld zigzag_new(int n_baffles, BrushnavProfile profile) {
    g_auto(Stage) stage = stage_new(BN_SCENE_CARVED, 0);
    double end = 128.0 * (n_baffles + 1);
    add_box(&stage, ROOM, 0, 0, 0, 192, end + 128, 128);
    for (int i = 1; i <= n_baffles; i++)
        add_box(&stage, OBSTACLE, i % 2 ? 0 : 64, 128.0 * i, 0, i % 2 ? 128 : 192, 128.0 * i + 16,
                128);
    PathWorld world = path_world_new(&stage, profile);
    put_box(&world, DOOR, BRUSHNAV_DOOR, (BrushnavBox){{0, end, 0}, {192, end + 16, 128}});
    return world;
}

static void assert_corner(const BrushnavPath *path, int index, double x, double y) {
    ck_assert_int_lt(index, path->count);
    ck_assert_double_eq_tol(path->corners[index].at.x, x, 0.5);
    ck_assert_double_eq_tol(path->corners[index].at.y, y, 0.5);
}

START_TEST(a_path_has_only_corners) {
    g_auto(PathWorld) w = zigzag_new(2, box_profile());
    BrushnavLocation from = location_at(&w, 32, 32), to = location_at(&w, 160, 460);
    ck_assert_int_eq(brushnav_path(w.query, &from, &to, 0, &w.path, NULL), BRUSHNAV_PATH_WHOLE);
    const double corners[][2] = {{144, 112}, {144, 160}, {48, 240}, {48, 288}, {160, 460}};
    for (int i = 0; i < 5; i++) assert_corner(&w.path, i, corners[i][0], corners[i][1]);
    for (w.path.room = 6; w.path.room >= 0; w.path.room--) {
        ck_assert_int_eq(brushnav_path(w.query, &from, &to, 0, &w.path, NULL), BRUSHNAV_PATH_WHOLE);
        ck_assert_int_eq(w.path.count, MIN(w.path.room, 5));
        ck_assert_int_eq(w.path.has_more, w.path.room < 5);
    }
    w.path.room = 1;
    ck_assert_int_eq(brushnav_path(w.query, &from, &from, 0, &w.path, NULL), BRUSHNAV_PATH_WHOLE);
    assert_corner(&w.path, 0, 32, 32);
}
END_TEST

START_TEST(a_partial_path_ends_as_near_as_it_got) {
    g_auto(PathWorld) w = zigzag_new(N_BAFFLES, box_profile());
    BrushnavLocation from = location_at(&w, 32, 32), to = location_at(&w, 100, 3280);
    double reached = 0;
    for (int budget = 1; budget <= 64; budget *= 4) {
        ck_assert_int_eq(brushnav_path(w.query, &from, &to, budget, &w.path, NULL),
                         BRUSHNAV_PATH_PARTIAL);
        double y = w.path.corners[w.path.count - 1].at.y;
        ck_assert_double_ge(y, reached);
        /* Each wall takes at least two polygons, and a search may enter nine at once. */
        ck_assert_double_le(y, 64.0 * (budget + 12));
        reached = y;
    }
    ck_assert_double_gt(reached, 1024);
    set_door(&w, DOOR, true);
    ck_assert_int_eq(brushnav_path(w.query, &from, &to, 0, &w.path, NULL), BRUSHNAV_PATH_PARTIAL);
    assert_corner(&w.path, w.path.count - 1, 100, 3200 - 16);
}
END_TEST

static double route_length(const BrushnavRoute *route) {
    double length = 0;
    for (int i = 1; i < route->n_points; i++)
        length += level_distance(brushnav_route_point(route, i - 1)->at,
                                 brushnav_route_point(route, i)->at);
    return length;
}

/* Another search comes between each two steps. */
static void assert_sliced_is_whole(const PathWorld *world, BrushnavLocation from,
                                   BrushnavLocation to, int budget, BrushnavPathStatus whole) {
    BrushnavCorner corners[MAX_CORNERS];
    BrushnavPath path = {corners, .room = MAX_CORNERS};
    ck_assert(brushnav_search_begin(world->query, &from, &to, NULL));
    BrushnavPathStatus status;
    while ((status = brushnav_search_step(world->query, budget, &path, NULL)) ==
           BRUSHNAV_PATH_SEARCHING)
        brushnav_path(world->query, &to, &from, 3, NULL, NULL);
    ck_assert_int_eq(status, whole);
    ck_assert_int_eq(path.count, world->path.count);
    for (int i = 0; i < path.count; i++)
        ck_assert(level_distance(corners[i].at, world->path.corners[i].at) == 0 &&
                  corners[i].link == world->path.corners[i].link);
}

START_TEST(paths_follow_routes_however_they_are_sliced) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_auto(Stage) stage = square_room_new(0);
    furnish(&stage, _i % N_THEMES, random);
    BrushnavProfile profile = box_profile();
    profile.shape = _i % 2 ? BRUSHNAV_SHAPE_BOX : BRUSHNAV_SHAPE_DISC;
    profile.quick_routes = _i % 3 == 0;
    profile.drop = _i < N_THEMES ? 0 : 128;
    g_auto(PathWorld) w = path_world_new(&stage, profile);
    int n_found = 0;
    for (int i = 0; i < 16; i++) {
        BrushnavLocation from = random_location(&w, random), to = random_location(&w, random);
        BrushnavPathStatus status = brushnav_path(w.query, &from, &to, 0, &w.path, NULL);
        ck_assert_int_eq(status == BRUSHNAV_PATH_WHOLE, brushnav_reachable(w.query, &from, &to));
        assert_sliced_is_whole(&w, from, to, 1 + i, status);
        g_autoptr(BrushnavRoute) route = brushnav_route(w.world, w.agent, from.at, to.at, NULL);
        /* The end of a route that overhangs a ledge is put on the floor below. */
        if (route->blocker || fabs(brushnav_route_point(route, 0)->at.z - from.at.z) > 18 ||
            fabs(brushnav_route_point(route, route->n_points - 1)->at.z - to.at.z) > 18)
            continue;
        n_found++;
        ck_assert_double_eq_tol(path_length(from.at, &w.path), route_length(route), 0.1);
    }
    ck_assert_int_gt(n_found, 0);
}
END_TEST

START_TEST(a_sliced_search_ends_though_each_frame_changes_the_world) {
    g_auto(PathWorld) w = zigzag_new(N_BAFFLES, box_profile());
    BrushnavLocation from = location_at(&w, 32, 32), to = location_at(&w, 100, 3280);
    ck_assert(brushnav_search_begin(w.query, &from, &to, NULL));
    BrushnavPathStatus status = BRUSHNAV_PATH_SEARCHING;
    int n_steps = 0;
    for (; status == BRUSHNAV_PATH_SEARCHING && n_steps < 64; n_steps++) {
        double x = 70 + n_steps % 2;
        put_box(&w, CRATE, BRUSHNAV_SOLID, (BrushnavBox){{x, 40, 0}, {x + 16, 128, 64}});
        if (_i && n_steps == 1) set_door(&w, DOOR, true);
        status = brushnav_search_step(w.query, 16, &w.path, NULL);
    }
    ck_assert_int_gt(n_steps, 3);
    ck_assert_int_eq(status, _i ? BRUSHNAV_PATH_PARTIAL : BRUSHNAV_PATH_WHOLE);
    ck_assert_double_eq_tol(w.path.corners[0].at.y, 40 - 16, 0.5);
    assert_corner(&w.path, w.path.count - 1, 100, _i ? 3200 - 16 : 3280);
}
END_TEST

START_TEST(a_limited_route_gives_the_way_so_far) {
    BrushnavProfile profile = box_profile();
    profile.max_search_nodes = 8;
    g_auto(PathWorld) w = zigzag_new(N_BAFFLES, profile);
    if (_i) put_box(&w, CRATE, BRUSHNAV_SOLID, (BrushnavBox){{0, 3160, 0}, {192, 3170, 64}});
    BrushnavVec3 from = {32, 32, 0}, to = {100, 3280, 0};
    g_autoptr(BrushnavRoute) route = brushnav_route(w.world, w.agent, from, to, NULL);
    ck_assert_int_eq(route->blocker->reason, BRUSHNAV_REASON_SEARCH_LIMIT);
    BrushnavVec3 last = brushnav_route_point(route, route->n_points - 1)->at;
    ck_assert(last.y > 256 && last.y < 64 * (8 + 12));
    ck_assert_double_eq(level_distance(last, route->blocker->at), 0);
    if (!_i) return;
    profile.max_search_nodes = 4096;
    BrushnavAgent patient = brushnav_add_agent(w.world, &profile, NULL);
    g_autoptr(BrushnavRoute) explained = brushnav_route(w.world, patient, from, to, NULL);
    ck_assert_int_eq(explained->blocker->reason, BRUSHNAV_REASON_STEP);
    ck_assert_double_eq_tol(explained->blocker->measured, 64, 0.01);
}
END_TEST

static int count_allocations(PathWorld *w, BrushnavCorridor *corridor, BrushnavLocation from,
                             BrushnavLocation to) {
    n_allocations = 0;
    bool is_sound = brushnav_path(w->query, &from, &to, 0, &w->path, NULL) &&
                    brushnav_search_begin(w->query, &from, &to, NULL);
    for (int i = 0; i < 40; i++) {
        is_sound &= brushnav_search_step(w->query, 8, &w->path, NULL) &&
                    brushnav_corridor_update(w->query, corridor, &from, &to, 8, &w->path, NULL);
        advance(w, &from);
    }
    int count = n_allocations;
    ck_assert(is_sound);
    return count;
}

START_TEST(nothing_is_allocated_once_warm) {
    g_auto(PathWorld) w = zigzag_new(8, box_profile());
    g_autoptr(BrushnavCorridor) corridor = brushnav_corridor_new();
    BrushnavLocation from = location_at(&w, 32, 32), to = location_at(&w, 100, 1230);
    ck_assert_int_gt(count_allocations(&w, corridor, from, to), 0);
    for (int i = 0; i < 12; i++) {
        double x = 20 + 3 * i;
        put_box(&w, CRATE, BRUSHNAV_SOLID, (BrushnavBox){{x, 440, 0}, {x + 16, 456, 64}});
        set_door(&w, DOOR, i % 2);
        int count = count_allocations(&w, corridor, from, to);
        if (i >= 4) ck_assert_int_eq(count, 0);
    }
}
END_TEST

static void assert_refused(BrushnavPathStatus status, const BrushnavError *error,
                           const char *part) {
    ck_assert_int_eq(status, BRUSHNAV_PATH_FAILED);
    ck_assert_int_eq(error->code, BRUSHNAV_ERROR_ARGUMENT);
    ck_assert_msg(strstr(error->cause, part), "%s", error->cause);
}

START_TEST(bad_arguments_are_named) {
    BrushnavProfile profile = box_profile();
    g_auto(PathWorld) w = zigzag_new(1, profile);
    BrushnavLocation at = location_at(&w, 32, 32);
    w.agent = brushnav_add_agent(w.world, &profile, NULL);
    BrushnavLocation other = location_at(&w, 32, 32);
    BrushnavError e;
    assert_refused(brushnav_path(NULL, &at, &at, 0, &w.path, &e), &e, "the query");
    assert_refused(brushnav_path(w.query, &at, NULL, 0, &w.path, &e), &e, "the goal");
    assert_refused(brushnav_path(w.query, &at, &other, 0, &w.path, &e), &e, "agent 2");
    assert_refused(brushnav_path(w.query, &at, &at, -1, &w.path, &e), &e, "the budget");
    assert_refused(brushnav_path(w.query, &at, &at, 0, &(BrushnavPath){.room = 1}, &e), &e,
                   "corners");
    assert_refused(brushnav_search_step(w.query, 1, NULL, &e), &e, "no search");
    assert_refused(brushnav_corridor_update(w.query, NULL, &at, &at, 0, NULL, &e), &e,
                   "the corridor");
    ck_assert(brushnav_search_begin(w.query, &other, &other, NULL));
    brushnav_remove_agent(w.world, w.agent);
    ck_assert(brushnav_wait(w.world, NULL));
    assert_refused(brushnav_search_step(w.query, 1, NULL, &e), &e, "no agent 2");
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("paths");
    tcase_add_test(tests, a_path_has_only_corners);
    tcase_add_test(tests, a_partial_path_ends_as_near_as_it_got);
    tcase_add_loop_test(tests, paths_follow_routes_however_they_are_sliced, 0,
                        n_seeds(2 * N_THEMES));
    tcase_add_loop_test(tests, a_sliced_search_ends_though_each_frame_changes_the_world, 0, 2);
    tcase_add_loop_test(tests, a_limited_route_gives_the_way_so_far, 0, 2);
    tcase_add_test(tests, nothing_is_allocated_once_warm);
    tcase_add_test(tests, bad_arguments_are_named);
    add_corridor_tests(tests);
    return suite_of(tests);
}
