/* Sliding, raycasts, walls and relocation in scenes that are hard for them, and the closure of the
 * islands. */
#include "route/mesh/closure.h"
#include "route/query/reachable.h"
#include "tests/route/door_scenes.h"
#include "tests/route/route_checks.h"
#include "tests/route/wander.h"

#define NEAR(a, b) ck_assert_double_eq_tol(a, b, 0.05)

static BnLocation located(const BnNavmesh *navmesh, BnVec3 point) {
    BnArena scratch = {0};
    BnLocation location = bn_locate_in_box(navmesh, point, (BnVec3){1, 1, 1}, &scratch);
    bn_arena_free(&scratch);
    ck_assert_int_ge(location.polygon, 0);
    return location;
}

/* Pushes a body the same way for some frames. Both points are in the stage's coordinates. */
static BnVec3 pushed(Stage *stage, BnProfile profile, BnVec3 from, BnVec2 move, int n_frames) {
    g_autoptr(BnRouter) router = router_on(stage, profile);
    const BnNavmesh *navmesh = bn_router_navmesh(router);
    BnLocation body = located(navmesh, stage_to_world(stage, from));
    for (int i = 0; i < n_frames; i++) {
        BnVec3 to = bn_add3(stage_from_world(stage, body.at), bn_with_z(move, 0));
        body = bn_slide(navmesh, body, bn_xy(stage_to_world(stage, to)));
        ck_assert(bn_location_holds(navmesh, body));
    }
    return stage_from_world(stage, body.at);
}

START_TEST(a_body_slides_through_a_door_of_its_own_width) {
    g_auto(Stage) stage = hall_new(PLACEMENT);
    add_door(&stage, PAST ? 31 : 32);
    BnProfile profile = PLACEMENT ? walker() : boxed(walker());
    BnVec3 end = pushed(&stage, profile, (BnVec3){70, 220, 0}, (BnVec2){1, 4}, 60);
    ck_assert_msg((end.y > 280) == !PAST, "it ends at %g %g", end.x, end.y);
}
END_TEST

START_TEST(short_steps_cross_a_crack) {
    g_auto(Stage) stage = hall_new(_i);
    add_across(&stage, ROOM, 256, 259, -64, 0);
    BnVec3 end = pushed(&stage, walker(), (BnVec3){96, 250, 0}, (BnVec2){0.25, 0.5}, 40);
    ck_assert(end.y > 269.9 && end.y < 273.1);
    NEAR(end.z, 0);
}
END_TEST

/* The door's portal edge lies in the wall's line, far ahead of where the move ends. */
START_TEST(a_move_that_grazes_a_wall_ends_where_it_should) {
    g_auto(Stage) stage = hall_new(0);
    add_door(&stage, 64);
    g_autoptr(BnRouter) router = router_on(&stage, boxed(walker()));
    const BnNavmesh *navmesh = bn_router_navmesh(router);
    for (int i = 0; i < 400; i++) {
        double side = i % 2 ? 1 : -1;
        BnLocation start = located(navmesh, (BnVec3){96 + 48 * side, _i ? 279.5 : 232.5, 0});
        BnVec2 to = {start.at.x - 3 * side, start.at.y + (_i ? -1e-5 : 1e-5) * i};
        ck_assert(bn_within2(bn_xy(bn_slide(navmesh, start, to).at), to, 0.05));
    }
}
END_TEST

START_TEST(a_slide_takes_a_platform_or_the_floor_under_it) {
    g_auto(Stage) stage = hall_new(0);
    add_ramp(&stage, PLATFORM, (BnRect){{0, 128}, {192, 384}}, -8, 0, 128);
    g_autoptr(BnRouter) router = router_on(&stage, walker());
    const BnNavmesh *navmesh = bn_router_navmesh(router);
    NEAR(bn_slide(navmesh, located(navmesh, SOUTH), (BnVec2){96, 320}).at.z, 96);
    NEAR(bn_slide_at_height(navmesh, located(navmesh, SOUTH), (BnVec2){96, 320}, 0).at.z, 0);
}
END_TEST

/* A ramp on the west leads up to a gallery, which comes back over the hall on the east. */
START_TEST(the_walls_of_a_gallery_overhead_do_not_count) {
    g_auto(Stage) stage = hall_new(0);
    add_ramp(&stage, DETAIL, (BnRect){{0, 128}, {64, 384}}, -8, 0, 128);
    add_across(&stage, DETAIL, 384, 512, 120, 128);
    add_box(&stage, DETAIL, 128, 0, 120, 192, 384, 128);
    g_autoptr(BnRouter) router = router_on(&stage, boxed(walker()));
    const BnNavmesh *navmesh = bn_router_navmesh(router);
    BnArena scratch = {0};
    BnNearWall walls[64];
    int count =
        bn_find_walls(navmesh, located(navmesh, (BnVec3){160, 64, 0}), 1000, walls, 64, &scratch);
    ck_assert_int_ge(count, 4);
    for (int i = 0; i < count; i++)
        ck_assert(walls[i].heights[0] < 127 ||
                  bn_max(walls[i].segment.a.x, walls[i].segment.b.x) < 100);
    NEAR(walls[0].distance, 16);
    NEAR(bn_segment_length(walls[0].segment), 480);
    bn_arena_free(&scratch);
}
END_TEST

static void assert_wanders(const BnRouter *router, const BnScene *scene, GRand *random) {
    const BnNavmesh *navmesh = bn_router_navmesh(router);
    g_autoptr(GArray) volumes = volumes_of(scene);
    for (int i = 0; i < 8; i++) {
        g_autofree char *fault =
            wander(navmesh, volumes, any_location(navmesh, random), 16, random);
        ck_assert_msg(!fault, "%s", fault);
    }
}

START_TEST(a_body_wanders_through_furnished_rooms) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(Stage) stage = square_room_new(_i % N_PLACEMENTS);
    furnish(&stage, _i % N_THEMES, random);
    BnProfile profile = swimming(crouching(walker()));
    g_autoptr(BnRouter) router = router_on(&stage, _i % 3 ? profile : boxed(profile));
    assert_wanders(router, stage.scene, random);
}
END_TEST

START_TEST(bodies_get_clear_of_doors_that_close_and_wander_among_them) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(BnSwitches) switches = bn_switches_new();
    DoorPlan plan = {_i % N_DOOR_THEMES, _i, false, false};
    g_auto(Stage) stage = door_scene_new(plan, switches);
    plan.is_switched = true;
    g_auto(Stage) solid = door_scene_new(plan, switches);
    BnProfile profile = swimming(crouching(walker()));
    g_autoptr(BnRouter) plain = router_on(&stage, _i % 5 ? profile : boxed(profile));
    g_autoptr(BnRouter) switched = bn_router_switched(plain, switches, NULL);
    g_autoptr(GArray) volumes = volumes_of(solid.scene);
    BnArena scratch = {0};
    int n_kept = 0;
    for (int i = 0; i < 100; i++) {
        BnLocation before = any_location(bn_router_navmesh(plain), random),
                   after = bn_relocate(bn_router_navmesh(switched), before, &scratch);
        if (after.polygon < 0) continue;
        n_kept++;
        g_autofree char *fault = fault_of_standing(bn_router_navmesh(switched), volumes, after);
        ck_assert_msg(!fault, "%s", fault);
        ck_assert_double_le(fabs(after.at.z - before.at.z), profile.height + 0.05);
    }
    bn_arena_free(&scratch);
    ck_assert_int_ge(n_kept, 40);
    assert_wanders(switched, solid.scene, random);
}
END_TEST

enum { N_ISLANDS = 400 };

/* The last graphs are tangled: a hub leads to every other one of many dead ends, and a chain of
 * islands leads to the hub. */
static BnIslands random_islands(int seed, BnArena *arena) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    int *first = BN_NEW0(arena, int, N_ISLANDS + 1);
    BN_LIST(int) next = {0};
    for (int i = 0; i < N_ISLANDS; first[++i] = next.count) {
        if (seed < 4)
            for (int k = g_rand_int_range(random, 0, 3 + seed / 2); k > 0; k--)
                BN_PUSH(arena, next, g_rand_int_range(random, 0, seed % 2 ? N_ISLANDS : i + 1));
        else if (i == 300)
            for (int k = 0; k < i; k += 2) BN_PUSH(arena, next, k);
        else if (i > 300)
            for (int k = 0; k < seed - 3; k++)
                BN_PUSH(arena, next, k ? g_rand_int_range(random, 0, i + 1) : i - 1);
    }
    return (BnIslands){.next = next.at, .first_next = first, .count = N_ISLANDS};
}

START_TEST(the_closure_agrees_with_a_search) {
    BnArena arena = {0};
    BnIslands islands = random_islands(_i, &arena);
    islands.closure = bn_closure_new(&islands, &arena, &arena);
    int queue[N_ISLANDS], n_wrong = 0;
    for (int from = 0; from < N_ISLANDS; from++) {
        bool marks[N_ISLANDS] = {false};
        bn_mark_islands_from(&islands, from, marks, queue);
        for (int to = 0; to < N_ISLANDS; to++)
            n_wrong += bn_island_leads_to(&islands, from, to, &arena) != marks[to];
    }
    bn_arena_free(&arena);
    ck_assert_int_eq(n_wrong, 0);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("surface");
    ADD_AT_AND_PAST(tests, a_body_slides_through_a_door_of_its_own_width);
    ADD_PLACED(tests, short_steps_cross_a_crack);
    tcase_add_loop_test(tests, a_move_that_grazes_a_wall_ends_where_it_should, 0, 2);
    tcase_add_test(tests, a_slide_takes_a_platform_or_the_floor_under_it);
    tcase_add_test(tests, the_walls_of_a_gallery_overhead_do_not_count);
    tcase_add_loop_test(tests, a_body_wanders_through_furnished_rooms, 0, 2 * N_THEMES);
    tcase_add_loop_test(tests, bodies_get_clear_of_doors_that_close_and_wander_among_them, 0,
                        N_DOOR_THEMES);
    tcase_add_loop_test(tests, the_closure_agrees_with_a_search, 0, 6);
    return suite_of(tests);
}
