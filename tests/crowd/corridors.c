/* Bodies that follow corridors. In seeded scenes their tracks are held against paths, and swept
 * against the brushes. */
#include "library/marshal.h"
#include "tests/crowd/path_world.h"
#include "tests/route/bodies.h"
#include "tests/route/random_scenes.h"
#include "tests/route/sweep.h"

enum { WEST_DOOR = 1, EAST_DOOR = 2, CRATE = 3, MAX_FRAMES = 2000 };

static BrushnavPathStatus update(PathWorld *world, BrushnavCorridor *corridor,
                                 BrushnavLocation *body, BrushnavLocation *target, int budget) {
    BrushnavError error;
    BrushnavPathStatus status = brushnav_corridor_update(world->query, corridor, body, target,
                                                         budget, &world->path, &error);
    if (!status) ck_abort_msg("%s", error.cause);
    return status;
}

/* Returns how far the body went to the end of its corridor. `track` holds BnWaypoint, or is NULL.
 */
static double walk(PathWorld *world, BrushnavCorridor *corridor, BrushnavLocation *body,
                   BrushnavLocation *target, GArray *track) {
    double length = 0;
    for (int i = 0; i < MAX_FRAMES; i++) {
        BrushnavVec3 before = body->at;
        BnWaypoint point = {bn_vec_in(before), .link = -1};
        if (track) g_array_append_val(track, point);
        if (update(world, corridor, body, target, 8) != BRUSHNAV_PATH_SEARCHING &&
            world->path.count == 1 && path_length(before, &world->path) < 0.01)
            return length;
        advance(world, body);
        length += level_distance(before, body->at);
    }
    ck_abort_msg("the body is stuck at %g %g %g", body->at.x, body->at.y, body->at.z);
}

static double best_length(PathWorld *world, BrushnavLocation from, BrushnavLocation to) {
    ck_assert_int_eq(brushnav_path(world->query, &from, &to, 0, &world->path, NULL),
                     BRUSHNAV_PATH_WHOLE);
    return path_length(from.at, &world->path);
}

static void push(const PathWorld *world, BrushnavLocation *location, double heading, double by) {
    BrushnavVec3 to = {location->at.x + by * cos(heading), location->at.y + by * sin(heading), 0};
    if (!brushnav_slide(world->query, location, to, NULL)) ck_abort_msg("a push failed");
}

static void assert_track_is_clear(const PathWorld *world, const GArray *track) {
    BnRoute route = {true, .points = (BnWaypoint *)(void *)track->data,
                     .n_points = (int)track->len};
    BnProfile profile = boxed(walker());
    SweepFault fault;
    if (!sweep_route(world->volumes, &profile, &route, &fault))
        ck_abort_msg("%s", sweep_fault_text(&fault));
}

/* In the second round, the target first wanders and the body is pushed about. */
START_TEST(a_body_arrives_by_nearly_the_shortest_way) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_auto(Stage) stage = square_room_new(0);
    Theme theme = _i % N_THEMES;
    furnish(&stage, theme, random);
    g_auto(PathWorld) w = path_world_new(&stage, box_profile());
    g_autoptr(BrushnavCorridor) corridor = brushnav_corridor_new();
    bool is_pushed = _i / N_THEMES % 2;
    int n_arrived = 0;
    for (int i = 0; i < 12; i++) {
        BrushnavLocation body = random_location(&w, random), target = random_location(&w, random);
        if (!brushnav_reachable(w.query, &body, &target)) continue;
        g_autoptr(BrushnavCorridor) fresh = brushnav_corridor_new();
        BrushnavCorridor *own = is_pushed ? corridor : fresh;
        double heading = 0;
        for (int frame = 0; is_pushed && frame < 200; frame++) {
            push(&w, &target, heading += g_rand_double_range(random, -0.5, 0.5), STRIDE);
            push(&w, &body, g_rand_double_range(random, 0, 2 * G_PI), 2 * STRIDE);
            update(&w, own, &body, &target, 8);
        }
        g_autoptr(GArray) track = g_array_new(false, false, sizeof(BnWaypoint));
        double best = best_length(&w, body, target), length = walk(&w, own, &body, &target, track);
        ck_assert(level_distance(body.at, target.at) < 0.01 && fabs(body.at.z - target.at.z) <= 18);
        n_arrived++;
        if (theme != THEME_COSTS && theme != THEME_WATER)
            ck_assert_double_le(length, is_pushed ? 1.25 * best + 64 : 1.02 * best + 2);
        if (theme == THEME_PILLARS || theme == THEME_BEAMS || theme == THEME_COSTS)
            assert_track_is_clear(&w, track);
    }
    ck_assert_int_gt(n_arrived, 0);
}
END_TEST

/* A room 1024 square. A wall from y 504 to 520 has doors 64 wide, at x 96 and at x 864. */
static PathWorld two_doors_new(void) {
    g_auto(Stage) stage = stage_new(BN_SCENE_CARVED, 0);
    add_box(&stage, ROOM, 0, 0, 0, 1024, 1024, 128);
    add_box(&stage, OBSTACLE, 0, 504, 0, 96, 520, 128);
    add_box(&stage, OBSTACLE, 160, 504, 0, 864, 520, 128);
    add_box(&stage, OBSTACLE, 928, 504, 0, 1024, 520, 128);
    for (int i = 0; i < 12; i++)
        add_box(&stage, OBSTACLE, 200 + 56 * i, 100 + i % 3 * 90, 0, 216 + 56 * i, 116 + i % 3 * 90,
                128);
    PathWorld world = path_world_new(&stage, box_profile());
    put_box(&world, WEST_DOOR, BRUSHNAV_DOOR, (BrushnavBox){{96, 504, 0}, {160, 520, 128}});
    put_box(&world, EAST_DOOR, BRUSHNAV_DOOR, (BrushnavBox){{864, 504, 0}, {928, 520, 128}});
    return world;
}

START_TEST(a_crate_on_the_way_is_passed_at_once) {
    g_auto(PathWorld) w = two_doors_new();
    g_autoptr(BrushnavCorridor) corridor = brushnav_corridor_new();
    BrushnavLocation body = location_at(&w, 128, 32), target = location_at(&w, 128, 992);
    ck_assert_int_eq(update(&w, corridor, &body, &target, 0), BRUSHNAV_PATH_WHOLE);
    ck_assert_int_eq(w.path.count, 1);
    put_box(&w, CRATE, BRUSHNAV_SOLID, (BrushnavBox){{0, 700, 0}, {144, 732, 64}});
    ck_assert_int_eq(update(&w, corridor, &body, &target, 1), BRUSHNAV_PATH_WHOLE);
    /* By the door's corner at 144 536, and the crate's at 160 684 and 160 748. */
    double best = hypot(16, 504) + hypot(16, 148) + 64 + hypot(32, 244);
    ck_assert_double_eq_tol(walk(&w, corridor, &body, &target, NULL), best, 1);
}
END_TEST

START_TEST(doors_that_close_and_open_change_the_way) {
    g_auto(PathWorld) w = two_doors_new();
    g_autoptr(BrushnavCorridor) corridor = brushnav_corridor_new();
    BrushnavLocation body = location_at(&w, 128, 32), target = location_at(&w, 128, 992);
    ck_assert_int_eq(update(&w, corridor, &body, &target, 0), BRUSHNAV_PATH_WHOLE);

    set_door(&w, WEST_DOOR, true);
    set_door(&w, EAST_DOOR, true);
    ck_assert_int_eq(update(&w, corridor, &body, &target, 1), BRUSHNAV_PATH_SEARCHING);
    ck_assert_int_gt(w.path.count, 0);
    ck_assert_double_le(w.path.corners[w.path.count - 1].at.y, 504 - 16 + 0.1);
    walk(&w, corridor, &body, &target, NULL);
    ck_assert_int_eq(update(&w, corridor, &body, &target, 1), BRUSHNAV_PATH_PARTIAL);
    ck_assert_double_le(level_distance(body.at, (BrushnavVec3){128, 504 - 16, 0}), 0.5);

    set_door(&w, EAST_DOOR, false);
    ck_assert_int_eq(update(&w, corridor, &body, &target, 0), BRUSHNAV_PATH_WHOLE);
    ck_assert_double_eq_tol(path_length(body.at, &w.path), 752 + 48 + hypot(752, 456), 2);

    set_door(&w, WEST_DOOR, false);
    for (int i = 0; i < 64; i++) update(&w, corridor, &body, &target, 64);
    ck_assert_double_eq_tol(path_length(body.at, &w.path), 992 - 488, 1);
}
END_TEST

START_TEST(a_detour_ends_when_its_crate_is_taken_away) {
    g_auto(PathWorld) w = two_doors_new();
    g_autoptr(BrushnavCorridor) corridor = brushnav_corridor_new();
    BrushnavLocation body = location_at(&w, 128, 440), target = location_at(&w, 128, 600);
    update(&w, corridor, &body, &target, 0);
    put_box(&w, CRATE, BRUSHNAV_SOLID, (BrushnavBox){{90, 520, 0}, {170, 540, 64}});
    ck_assert_int_eq(update(&w, corridor, &body, &target, 0), BRUSHNAV_PATH_WHOLE);
    ck_assert_double_gt(path_length(body.at, &w.path), 2 * 752);
    ck_assert(brushnav_remove(w.world, CRATE, NULL) && brushnav_wait(w.world, NULL));
    for (int i = 0; i < 64; i++) update(&w, corridor, &body, &target, 64);
    ck_assert_double_eq_tol(path_length(body.at, &w.path), 160, 0.01);
}
END_TEST

START_TEST(a_target_that_goes_round_leaves_no_winding) {
    g_auto(PathWorld) w = two_doors_new();
    g_autoptr(BrushnavCorridor) corridor = brushnav_corridor_new();
    BrushnavLocation body = location_at(&w, 128, 440), target = location_at(&w, 128, 460);
    const double headings[] = {G_PI / 2, 0, -G_PI / 2, G_PI};
    const int n_frames[] = {32, 192, 40, 180};
    for (int side = 0; side < 4; side++)
        for (int i = 0; i < n_frames[side]; i++) {
            push(&w, &target, headings[side], STRIDE);
            update(&w, corridor, &body, &target, 16);
        }
    ck_assert_double_le(level_distance(target.at, (BrushnavVec3){176, 428, 0}), 0.01);
    ck_assert_double_eq_tol(path_length(body.at, &w.path), hypot(48, 12), 0.01);
}
END_TEST

START_TEST(a_body_takes_a_link_once) {
    g_auto(Stage) stage = hall_new(0);
    g_auto(PathWorld) w = path_world_new(&stage, box_profile());
    put_box(&w, CRATE, BRUSHNAV_SOLID, (BrushnavBox){{0, 248, 0}, {_i ? 192 : 1, 264, 400}});
    BrushnavDevice device = brushnav_device_defaults();
    device.kind = _i ? BRUSHNAV_LINK_CUSTOM : BRUSHNAV_LINK_TELEPORT;
    device.id = 7;
    device.box = (BrushnavBox){{80, 90, 0}, {112, 110, 64}};
    device.from = (BrushnavVec3){96, 74, 0};
    device.to = (BrushnavVec3){96, 420, 0};
    BrushnavThing *thing = brushnav_thing_new();
    ck_assert(brushnav_thing_add_device(thing, &device, NULL));
    ck_assert(brushnav_put(w.world, 7, thing, NULL) && brushnav_wait(w.world, NULL));
    g_autoptr(BrushnavCorridor) corridor = brushnav_corridor_new();
    BrushnavLocation body = location_at(&w, 96, 32), target = location_at(&w, 96, 480);
    ck_assert_int_eq(update(&w, corridor, &body, &target, 0), BRUSHNAV_PATH_WHOLE);
    ck_assert_int_eq(w.path.count, 3);
    ck_assert(w.path.corners[0].link == device.kind && w.path.corners[0].fixture == 7);
    ck_assert(!w.path.corners[1].link && level_distance(w.path.corners[1].at, device.to) < 0.01);
    double length = path_length(body.at, &w.path);
    ck_assert_double_eq_tol(walk(&w, corridor, &body, &target, NULL), length, STRIDE);
}
END_TEST

/* The first few are freed while they search. */
START_TEST(many_corridors_share_one_query) {
    enum { N_FREED = 6, N_BODIES = 30 };
    g_auto(PathWorld) w = two_doors_new();
    BrushnavCorridor *corridors[N_BODIES];
    BrushnavLocation target = location_at(&w, 512, 992);
    for (int i = 0; i < N_BODIES; i++) corridors[i] = brushnav_corridor_new();
    int n_whole = 0;
    for (int frame = 0; frame < 400 && n_whole < N_BODIES - N_FREED; frame++) {
        n_whole = 0;
        for (int i = 0; i < N_BODIES; i++) {
            if (!corridors[i]) continue;
            BrushnavLocation body = location_at(&w, 300 + 10 * i, 32);
            n_whole += update(&w, corridors[i], &body, &target, 2) == BRUSHNAV_PATH_WHOLE;
            if (i < N_FREED) g_clear_pointer(&corridors[i], brushnav_corridor_free);
        }
    }
    for (int i = 0; i < N_BODIES; i++) brushnav_corridor_free(corridors[i]);
    ck_assert_int_eq(n_whole, N_BODIES - N_FREED);
}
END_TEST

void add_corridor_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_body_arrives_by_nearly_the_shortest_way, 0, n_seeds(2 * N_THEMES));
    tcase_add_test(tests, a_crate_on_the_way_is_passed_at_once);
    tcase_add_test(tests, doors_that_close_and_open_change_the_way);
    tcase_add_test(tests, a_detour_ends_when_its_crate_is_taken_away);
    tcase_add_test(tests, a_target_that_goes_round_leaves_no_winding);
    tcase_add_loop_test(tests, a_body_takes_a_link_once, 0, 2);
    tcase_add_test(tests, many_corridors_share_one_query);
}
