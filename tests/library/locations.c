/* Locations through the public headers, in a house of two storeys. Each is 512 by 256, with floors
 * at 0 and 256. The upper floor ends at x 448, over a drop to the lower. */
#include <glib.h>
#include <math.h>

#include "library/brushnav_crowd.h"
#include "tests/suite.h"

#define V(...) ((BrushnavVec3){__VA_ARGS__})
#define NEAR(a, b) ck_assert_double_eq_tol(a, b, 0.05)
#define ASSERT_AT(point, x_, y_, z_)                                                               \
    ck_assert_msg(hypot(hypot((point).x - (x_), (point).y - (y_)), (point).z - (z_)) < 0.05,       \
                  "it is at %g %g %g", (point).x, (point).y, (point).z)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavRoute, brushnav_route_free)

enum { GROUND = 1, UPPER, DOOR, CRATE, WALL };

static BrushnavWorld *world;
static BrushnavQuery *query;
static BrushnavAgent agent;

static void put(uint64_t id, BrushnavElementKind kind, BrushnavVec3 low, BrushnavVec3 high) {
    BrushnavElement element = brushnav_element_defaults();
    element.kind = kind;
    element.box = (BrushnavBox){low, high};
    element.source = BRUSHNAV_SOURCE_DETAIL;
    element.id = kind == BRUSHNAV_DOOR ? id : 0;
    BrushnavThing *thing = brushnav_thing_new();
    ck_assert(brushnav_thing_add(thing, &element, NULL));
    ck_assert(brushnav_put(world, id, thing, NULL) && brushnav_wait(world, NULL));
}

static void open_house(void) {
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.carved = true;
    options.threads = 1;
    options.disk_cache = BRUSHNAV_DISK_CACHE_OFF;
    world = brushnav_world_new(&options, NULL);
    put(GROUND, BRUSHNAV_ROOM, V(0, 0, 0), V(512, 256, 512));
    put(UPPER, BRUSHNAV_SOLID, V(0, 0, 240), V(448, 256, 256));
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = 56;
    profile.step = 18;
    profile.drop = 300;
    profile.ledge_margin = 1;
    profile.shape = BRUSHNAV_SHAPE_BOX;
    agent = brushnav_add_agent(world, &profile, NULL);
    query = brushnav_query_new(world, NULL);
}

static void close_house(void) {
    brushnav_query_free(query);
    brushnav_world_free(world);
}

static BrushnavLocation located(BrushnavVec3 at) {
    BrushnavLocation location;
    ck_assert(brushnav_locate(query, agent, at, V(48, 48, 64), &location, NULL));
    return location;
}

/* Where a kept location is after a change. */
static BrushnavVec3 refreshed(BrushnavLocation location) {
    BrushnavHit hit = {.size = sizeof hit};
    ck_assert(brushnav_nearest_wall(query, &location, 0, &hit, NULL));
    return location.at;
}

START_TEST(a_body_slides_along_walls_and_ledges) {
    BrushnavLocation body = located(V(100, 30, 256));
    ck_assert(brushnav_slide(query, &body, V(140, -10, 0), NULL));
    ASSERT_AT(body.at, 140, 16, 256);
    ck_assert(brushnav_slide(query, &body, V(600, 100, 0), NULL));
    ASSERT_AT(body.at, 432, 100, 256);
}
END_TEST

START_TEST(rays_and_walls_give_distances_and_normals) {
    BrushnavLocation body = located(V(100, 46, 0));
    BrushnavHit hit = {.size = sizeof hit};
    ck_assert(brushnav_raycast(query, &body, V(180, -14, 0), &hit, NULL) && hit.is_hit);
    NEAR(hit.distance, 50);
    ASSERT_AT(hit.normal, 0, 1, 0);
    ASSERT_AT(hit.stop.at, 140, 16, 0);
    ck_assert(brushnav_raycast(query, &body, V(400, 46, 0), &hit, NULL) && !hit.is_hit);
    NEAR(hit.distance, 300);
    ck_assert(brushnav_nearest_wall(query, &body, 29, &hit, NULL) && !hit.is_hit);
    ck_assert(brushnav_nearest_wall(query, &body, INFINITY, &hit, NULL) && hit.is_hit);
    ASSERT_AT(hit.stop.at, 100, 16, 0);
    BrushnavWall walls[8];
    ck_assert_int_eq(brushnav_walls(query, &body, 90, walls, 8, NULL), 2);
    ck_assert_int_eq(brushnav_walls(query, &body, 1000, walls, 8, NULL), 4);
    ck_assert_int_eq(brushnav_walls(query, &body, 1000, walls, 1, NULL), 1);
    ASSERT_AT(walls[0].from, 16, 16, 0);
    ASSERT_AT(walls[0].to, 496, 16, 0);
}
END_TEST

/* A door, a crate, or a wall up to the ceiling comes between x 200 and 232. */
START_TEST(a_body_is_moved_out_to_the_nearer_side) {
    BrushnavVec3 at = V(_i % 2 ? 220 : 210, 128, 256);
    double side = _i % 2 ? 248 : 184;
    BrushnavLocation body = located(at);
    put(DOOR, _i < 2 ? BRUSHNAV_DOOR : BRUSHNAV_SOLID, V(200, 0, 256),
        V(232, 256, _i / 2 == 1 ? 288 : 512));
    brushnav_set_door_closed(world, DOOR, true);
    ck_assert(brushnav_wait(world, NULL));
    BrushnavVec3 kept = refreshed(body), found = located(at).at;
    ASSERT_AT(kept, side, 128, 256);
    ASSERT_AT(found, side, 128, 256);
    BrushnavWalk walk = {.size = sizeof walk};
    /* To the calls that take a bare point, one in a wall has no ground. */
    ck_assert(brushnav_walk(world, agent, at, V(at.x + 1, 128, 256), &walk, NULL) == (_i < 4));
    if (_i >= 4) return;
    ck_assert(!walk.is_clear);
    ASSERT_AT(walk.stop, side, 128, 256);
    g_autoptr(BrushnavRoute) route = brushnav_route(world, agent, at, V(side, 64, 256), NULL);
    ck_assert(!route->blocker);
    NEAR(route->length, 64);
    uint64_t seed = 1;
    ck_assert(brushnav_random_point(world, agent, at, 64, &seed, &found, NULL));
    ck_assert(found.z == 0 || (found.x > 216) == (_i % 2));
}
END_TEST

/* The far side of the wall is 36 away, and the side of the crate 44. */
START_TEST(a_crate_does_not_push_a_body_through_the_wall_behind_it) {
    put(WALL, BRUSHNAV_SOLID, V(200, 0, 0), V(204, 256, 240));
    BrushnavLocation body = located(V(184, 124, 0));
    put(CRATE, BRUSHNAV_SOLID, V(120, 96, 0), V(_i ? 196 : 200, 160, _i ? 240 : 48));
    BrushnavVec3 kept = refreshed(body);
    ASSERT_AT(kept, 184, 80, 0);
}
END_TEST

START_TEST(a_box_finds_the_ledge_and_nothing_beyond_a_solid) {
    BrushnavLocation location = located(V(456, 128, 280));
    ASSERT_AT(location.at, 432, 128, 256);
    BrushnavError error;
    ck_assert(!brushnav_locate(query, agent, V(500, 128, 280), V(48, 48, 64), &location, &error));
    ck_assert_int_eq(error.code, BRUSHNAV_ERROR_NO_GROUND);
    ck_assert(!brushnav_locate(query, agent, V(100, 128, 230), V(48, 48, 64), &location, NULL));
    ck_assert(brushnav_locate(query, agent, V(100, 128, 230), V(48, 48, 300), &location, NULL));
    ASSERT_AT(location.at, 100, 128, 0);
    location = located(V(100, 128, -40));
    ASSERT_AT(location.at, 100, 128, 0);
    put(WALL, BRUSHNAV_SOLID, V(20, 0, 0), V(22, 256, 240));
    ck_assert(!brushnav_locate(query, agent, V(18, 128, 0), V(48, 48, 64), &location, NULL));
}
END_TEST

START_TEST(a_point_over_the_level_drops_to_the_top_storey) {
    BrushnavWalk walk = {.size = sizeof walk};
    ck_assert(brushnav_walk(world, agent, V(100, 128, 1000), V(110, 128, 1000), &walk, NULL));
    ASSERT_AT(walk.stop, 110, 128, 256);
}
END_TEST

START_TEST(a_location_fails_when_its_ground_has_gone) {
    BrushnavLocation body = located(V(100, 128, 256));
    ck_assert(brushnav_remove(world, UPPER, NULL) && brushnav_wait(world, NULL));
    BrushnavError error;
    ck_assert(!brushnav_slide(query, &body, V(101, 128, 0), &error));
    ck_assert_int_eq(error.code, BRUSHNAV_ERROR_NO_GROUND);
    ASSERT_AT(body.at, 100, 128, 256);
}
END_TEST

START_TEST(a_drop_is_reachable_one_way) {
    BrushnavLocation upper = located(V(100, 128, 256)), lower = located(V(100, 128, 0));
    ck_assert(brushnav_reachable(query, &upper, &lower));
    ck_assert(!brushnav_reachable(query, &lower, &upper));
    put(WALL, BRUSHNAV_SOLID, V(200, 0, 0), V(204, 256, 240));
    ck_assert(!brushnav_reachable(query, &upper, &lower));
}
END_TEST

START_TEST(bad_arguments_are_refused_and_a_bad_polygon_is_mended) {
    BrushnavLocation body = located(V(100, 128, 0)), nobody = {0};
    BrushnavError error;
    ck_assert(!brushnav_query_new(NULL, NULL));
    ck_assert(!brushnav_slide(NULL, &body, V(0, 0, 0), NULL));
    ck_assert(!brushnav_slide(query, NULL, V(0, 0, 0), NULL));
    ck_assert(!brushnav_slide(query, &body, V(NAN, 0, 0), NULL));
    ck_assert(!brushnav_slide(query, &nobody, V(0, 0, 0), &error));
    ck_assert_str_eq(error.cause, "the world has no agent 0");
    ck_assert(!brushnav_locate(query, agent, body.at, V(1, -1, 1), &body, NULL));
    ck_assert(!brushnav_raycast(query, &body, V(0, 0, 0), NULL, NULL));
    ck_assert_int_eq(brushnav_walls(query, &body, 10, NULL, 1, NULL), -1);
    ck_assert(!brushnav_reachable(query, &body, NULL));
    body.polygon = INT32_MAX;
    ck_assert(brushnav_slide(query, &body, V(110, 128, 0), NULL));
    ASSERT_AT(body.at, 110, 128, 0);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("locations");
    tcase_add_checked_fixture(tests, open_house, close_house);
    tcase_add_test(tests, a_body_slides_along_walls_and_ledges);
    tcase_add_test(tests, rays_and_walls_give_distances_and_normals);
    tcase_add_loop_test(tests, a_body_is_moved_out_to_the_nearer_side, 0, 6);
    tcase_add_loop_test(tests, a_crate_does_not_push_a_body_through_the_wall_behind_it, 0, 2);
    tcase_add_test(tests, a_box_finds_the_ledge_and_nothing_beyond_a_solid);
    tcase_add_test(tests, a_point_over_the_level_drops_to_the_top_storey);
    tcase_add_test(tests, a_location_fails_when_its_ground_has_gone);
    tcase_add_test(tests, a_drop_is_reachable_one_way);
    tcase_add_test(tests, bad_arguments_are_refused_and_a_bad_polygon_is_mended);
    return suite_of(tests);
}
