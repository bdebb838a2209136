/* A navigator's things as they come, move and go: throttled moves, resident tiles and lazy
 * scenes. */
#include "navigator/router/router.h"
#include "tests/navigator/scenes.h"

enum { HALL, PILLARS, CRATE, OTHER };

static const BnBox CRATE_BOX = {{0, 0, 0}, {64, 32, 40}};

static BnNavigator *navigator_with(double move_interval, int max_tiles, BnCache *cache) {
    BnNavigatorOptions options = bn_navigator_defaults();
    options.move_interval = move_interval;
    options.max_tiles = max_tiles;
    options.measure.cache = cache;
    return bn_navigator_new(&options, NULL);
}

/* Enough of them that a hall of 512 x 16384 has 32 tiles. */
static BnScene *pillars(void) {
    BnScene *scene = bn_scene_new(BN_SCENE_BUILT);
    for (int y = 24; y < 16384; y += 48)
        scene_add_box(scene, OBSTACLE, (BnBox){{400, y, 0}, {416, y + 16, 200}});
    return scene;
}

static void put_gallery(BnNavigator *navigator) {
    bn_navigator_begin(navigator);
    bn_navigator_put(navigator, HALL, hall_scene(480, 16360));
    bn_navigator_put(navigator, PILLARS, pillars());
    bn_navigator_commit(navigator);
}

static double settled_height(BnNavigator *navigator, double x, double y) {
    g_autoptr(BnGround) ground = settled_ground(navigator);
    return height_at(ground, x, y);
}

static int tiles_built(BnNavigator *navigator) {
    g_autoptr(BnGround) ground = settled_ground(navigator);
    return bn_ground_summary(ground)->tiles_built;
}

static BnPose at(double x, double y) {
    return (BnPose){.offset = {x, y, 0}};
}

START_TEST(things_come_move_change_and_go) {
    g_autoptr(BnNavigator) navigator = navigator_with(0, 0, NULL);
    ck_assert(isinf(settled_height(navigator, 10, 10)));
    bn_navigator_put(navigator, HALL, hall_scene(512, 512));
    bn_navigator_put(navigator, CRATE, box_scene(DETAIL, CRATE_BOX));
    assert_near(settled_height(navigator, 50, 10), 40);
    bn_navigator_move(navigator, CRATE, (BnPose){90, {200, 100, 8}});
    assert_near(settled_height(navigator, 50, 10), 0);
    assert_near(settled_height(navigator, 170, 160), 48);
    assert_near(settled_height(navigator, 210, 110), 0);
    bn_navigator_put(navigator, CRATE, box_scene(DETAIL, (BnBox){{0, 0, 0}, {64, 32, 10}}));
    assert_near(settled_height(navigator, 50, 10), 10);
    bn_navigator_remove(navigator, CRATE);
    assert_near(settled_height(navigator, 50, 10), 0);
}
END_TEST

START_TEST(seeds_and_devices_move_with_their_thing) {
    g_autoptr(BnNavigator) navigator = navigator_with(0, 0, NULL);
    BnScene *hall = hall_scene(512, 512);
    scene_add_box(hall, OBSTACLE, (BnBox){{250, 0, 0}, {260, 512, 200}});
    bn_scene_add_seed(hall, (BnVec3){500, 5, 8}, 0);
    bn_scene_add_device(
        hall, &(BnDevice){.kind = BN_LINK_CUSTOM, .from = {100, 100, 0}, .to = {400, 100, 0}});
    bn_navigator_put(navigator, HALL, hall);
    bn_navigator_move(navigator, HALL, (BnPose){90, {5000, 0, 0}});
    g_autoptr(BnGround) ground = settled_ground(navigator);
    ck_assert_ptr_null(bn_ground_summary(ground)->leak);
    assert_near(bn_ground_summary(ground)->area, 502 * 512);
    BnProfile profile = {.width = 32, .height = 56};
    g_autoptr(BnRouter) router = bn_router_new(ground, &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
    ck_assert_int_eq(bn_router_n_links(router), 1);
    assert_near(bn_router_link(router, 0)->to.x, 4900);
    assert_near(bn_router_link(router, 0)->to.y, 400);
}
END_TEST

START_TEST(a_move_builds_only_the_tiles_near_it_and_its_way_back_none) {
    g_autoptr(BnCache) cache = bn_cache_new(BN_CACHE_DEFAULT_SIZE);
    g_autoptr(BnNavigator) navigator = navigator_with(0, 0, cache);
    put_gallery(navigator);
    bn_navigator_put(navigator, CRATE, box_scene(DETAIL, CRATE_BOX));
    bn_navigator_move(navigator, CRATE, at(100, 4300));
    tiles_built(navigator);
    g_autoptr(BnTileParts) before = bn_navigator_parts(navigator, 0);
    bn_navigator_move(navigator, CRATE, at(108, 4300));
    int n_built = tiles_built(navigator);
    ck_assert(n_built >= 1 && n_built <= 9);
    g_autoptr(BnTileParts) after = bn_navigator_parts(navigator, 0);
    ck_assert_int_eq(after->count, before->count);
    for (int i = 0; i < after->count; i++) {
        const BnTilePart *part = &after->at[i];
        bool changed = part->stamp != before->at[i].stamp;
        ck_assert_int_eq(part->n_builds, before->at[i].n_builds + changed);
        if (bn_rects_meet(part->rect, (BnRect){{110, 4310}, {110, 4310}})) ck_assert(changed);
        if (part->rect.low.y >= 6144 || part->rect.high.y <= 2560) ck_assert(!changed);
    }
    bn_navigator_move(navigator, CRATE, at(100, 4300));
    ck_assert_int_eq(tiles_built(navigator), 0);
}
END_TEST

START_TEST(what_does_not_matter_makes_no_new_ground) {
    g_autoptr(BnNavigator) navigator = navigator_with(0, 0, NULL);
    bn_navigator_put(navigator, HALL, hall_scene(512, 512));
    g_autoptr(BnGround) before = settled_ground(navigator);
    bn_navigator_put(navigator, OTHER, bn_scene_new(BN_SCENE_BUILT));
    bn_navigator_move(navigator, OTHER, at(1, 1));
    bn_navigator_remove(navigator, CRATE);
    bn_navigator_set_focus(navigator, (BnVec3){1, 2, 3});
    g_autoptr(BnGround) after = settled_ground(navigator);
    ck_assert_ptr_eq(before, after);
}
END_TEST

/* Polls, since bn_navigator_wait would wait for the throttled move as well. */
static BnGround *ground_with(BnNavigator *navigator, double x, double y, double height) {
    for (;; g_usleep(1000)) {
        g_autoptr(BnGround) ground = bn_navigator_ground(navigator, NULL);
        if (height_at(ground, x, y) == height) return g_steal_pointer(&ground);
    }
}

START_TEST(moves_are_throttled_but_adding_and_removing_are_not) {
    g_autoptr(BnNavigator) navigator = navigator_with(3600, 0, NULL);
    bn_navigator_put(navigator, HALL, hall_scene(512, 512));
    bn_navigator_put(navigator, CRATE, box_scene(DETAIL, CRATE_BOX));
    bn_navigator_move(navigator, CRATE, at(100, 0));
    assert_near(settled_height(navigator, 110, 10), 40);
    bn_navigator_move(navigator, CRATE, at(200, 0));
    bn_navigator_put(navigator, OTHER, box_scene(DETAIL, (BnBox){{0, 300, 0}, {64, 364, 16}}));
    g_autoptr(BnGround) added = ground_with(navigator, 10, 310, 16);
    assert_near(height_at(added, 110, 10), 40);
    bn_navigator_remove(navigator, CRATE);
    assert_near(settled_height(navigator, 110, 10), 0);
    assert_near(settled_height(navigator, 210, 10), 0);
}
END_TEST

START_TEST(a_thing_that_keeps_moving_ends_where_it_stops) {
    g_autoptr(BnNavigator) navigator = navigator_with(0.05, 0, NULL);
    bn_navigator_put(navigator, HALL, hall_scene(512, 512));
    bn_navigator_put(navigator, CRATE, box_scene(DETAIL, CRATE_BOX));
    for (int x = 0; x <= 400; x++) bn_navigator_move(navigator, CRATE, at(x, 0));
    assert_near(settled_height(navigator, 463, 10), 40);
    assert_near(settled_height(navigator, 399, 10), 0);
}
END_TEST

START_TEST(nothing_is_measured_while_it_is_off) {
    g_autoptr(BnNavigator) navigator = navigator_with(0, 0, NULL);
    bn_navigator_set_enabled(navigator, false);
    bn_navigator_put(navigator, HALL, hall_scene(512, 512));
    g_autoptr(GError) error = NULL;
    ck_assert(!bn_navigator_wait(navigator, INFINITY, BN_NEVER_CANCEL, BN_NO_PROGRESS, &error));
    ck_assert_str_eq(error->message, "navigation is off");
    bn_navigator_set_enabled(navigator, true);
    assert_near(settled_height(navigator, 10, 10), 0);
}
END_TEST

typedef struct Rounds {
    BnNavigator *navigator;
    int count, first_with[2];
} Rounds;

static void note_round(void *user) {
    Rounds *rounds = user;
    g_autoptr(BnGround) ground = bn_navigator_ground(rounds->navigator, NULL);
    rounds->count++;
    for (int i = 0; i < 2; i++)
        if (!rounds->first_with[i] && height_at(ground, 100, i ? 100 : 16000) == 0)
            rounds->first_with[i] = rounds->count;
}

START_TEST(the_tiles_nearest_the_focus_come_first) {
    Rounds rounds = {0};
    BnNavigatorOptions options = bn_navigator_defaults();
    options.changed = note_round;
    options.user = &rounds;
    rounds.navigator = bn_navigator_new(&options, NULL);
    bn_navigator_set_focus(rounds.navigator, (BnVec3){100, 16000, 0});
    put_gallery(rounds.navigator);
    ck_assert(bn_navigator_wait(rounds.navigator, 300, BN_NEVER_CANCEL, BN_NO_PROGRESS, NULL));
    g_autoptr(BnGround) near = bn_navigator_ground(rounds.navigator, NULL);
    assert_near(height_at(near, 100, 15700), 0);
    ck_assert_ptr_null(bn_ground_probe(near, (BnVec3){-8, 16000, 900})); /* the roof */
    g_autoptr(BnGround) whole = settled_ground(rounds.navigator);
    bn_navigator_free(rounds.navigator);
    ck_assert_int_eq(rounds.first_with[0], 1);
    ck_assert_int_gt(rounds.first_with[1], 2);

    g_autoptr(BnNavigator) at_once = navigator_with(0, 0, NULL);
    put_gallery(at_once);
    g_autoptr(BnGround) fresh = settled_ground(at_once);
    g_autoptr(GBytes) expected = bnav_bytes(fresh);
    g_autoptr(GBytes) got = bnav_bytes(whole);
    ck_assert(g_bytes_equal(expected, got));
}
END_TEST

typedef struct Lazy {
    BnBox box;
    int n_gathers, n_releases;
} Lazy;

static void gather_box(BnScene *scene, void *user) {
    Lazy *lazy = user;
    lazy->n_gathers++;
    scene_add_box(scene, DETAIL, lazy->box);
}

static void release_box(void *user) {
    ((Lazy *)user)->n_releases++;
}

START_TEST(only_so_many_tiles_are_resident_and_only_their_things_gathered) {
    Lazy lazies[] = {{.box = {{100, 300, 0}, {200, 400, 40}}},
                     {.box = {{100, 8300, 0}, {200, 8400, 40}}},
                     {.box = {{100, 16000, 0}, {200, 16100, 40}}}};
    BnNavigator *navigator = navigator_with(0, 12, NULL);
    bn_navigator_set_focus(navigator, (BnVec3){150, 350, 0});
    put_gallery(navigator);
    for (int i = 0; i < 3; i++)
        bn_navigator_put_lazy(navigator, OTHER + (uint64_t)i,
                              &(BnLazyScene){lazies[i].box, gather_box, release_box, &lazies[i]});
    for (int i = 0; i < 2; i++) {
        bn_navigator_set_focus(navigator, bn_box_centre(lazies[i].box));
        g_autoptr(BnGround) ground = settled_ground(navigator);
        const BnGroundSummary *summary = bn_ground_summary(ground);
        ck_assert_int_eq(summary->tiles_built + summary->tiles_cached, 12);
        assert_near(height_at(ground, 150, lazies[i].box.low.y + 50), 40);
        ck_assert(isinf(height_at(ground, 150, lazies[!i].box.low.y + 50)));
        ck_assert_int_eq(lazies[1].n_gathers, i);
    }
    bn_navigator_free(navigator);
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(lazies[i].n_gathers, i < 2);
        ck_assert_int_eq(lazies[i].n_releases, 1);
    }
}
END_TEST

static bool give_up(void *calls) {
    ++*(int *)calls;
    return true;
}

START_TEST(a_wait_can_be_given_up) {
    g_autoptr(BnNavigator) navigator = navigator_with(3600, 0, NULL);
    bn_navigator_put(navigator, CRATE, box_scene(DETAIL, CRATE_BOX));
    bn_navigator_move(navigator, CRATE, at(1, 0));
    tiles_built(navigator);
    bn_navigator_move(navigator, CRATE, at(2, 0));
    int calls = 0;
    ck_assert(!bn_navigator_wait(navigator, INFINITY, (BnCancelToken){give_up, &calls},
                                 BN_NO_PROGRESS, NULL));
    ck_assert_int_eq(calls, 1);
}
END_TEST

START_TEST(small_islands_are_left_out) {
    g_auto(Stage) s = stage_new(BN_SCENE_CARVED, _i);
    s.options.rules.min_island_area = 1000;
    add_box(&s, ROOM, 0, 0, 0, 512, 512, 200);
    add_box(&s, DETAIL, 50, 50, 0, 80, 80, 64);   /* 900 */
    add_box(&s, DETAIL, 150, 50, 0, 180, 80, 16); /* a step up from the floor */
    add_box(&s, DETAIL, 240, 50, 0, 270, 80, 64); /* 900, and a step from 150 more */
    add_box(&s, DETAIL, 270, 50, 0, 275, 80, 72);
    ck_assert(!has_ground(&s, 60, 60, 100));
    ck_assert(has_ground(&s, 160, 60, 100) && has_ground(&s, 250, 60, 100));
    ck_assert_double_eq_tol(bn_ground_summary(s.ground)->area, 512 * 512 - 900, 0.1);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("things");
    tcase_add_test(tests, things_come_move_change_and_go);
    tcase_add_test(tests, seeds_and_devices_move_with_their_thing);
    tcase_add_test(tests, a_move_builds_only_the_tiles_near_it_and_its_way_back_none);
    tcase_add_test(tests, what_does_not_matter_makes_no_new_ground);
    tcase_add_test(tests, moves_are_throttled_but_adding_and_removing_are_not);
    tcase_add_test(tests, a_thing_that_keeps_moving_ends_where_it_stops);
    tcase_add_test(tests, nothing_is_measured_while_it_is_off);
    tcase_add_test(tests, the_tiles_nearest_the_focus_come_first);
    tcase_add_test(tests, only_so_many_tiles_are_resident_and_only_their_things_gathered);
    tcase_add_test(tests, a_wait_can_be_given_up);
    ADD_PLACED(tests, small_islands_are_left_out);
    return suite_of(tests);
}
