/* Tests the areas and the labels of the bands of stages and of time, and what is out of reach. */
#include "tests/questions/rooms.h"

enum { HALL_AREA = 256 * 256, DOORWAY_AREA = 16 * 64 };

static double area_of(const BnBands *bands, int band) {
    double area = 0;
    for (int i = 0; i < bands->pieces.count; i++)
        if (bands->pieces.at[i].band == band) area += bn_polygon_area(bands->pieces.at[i].shape);
    return area;
}

static void assert_band(const BnBands *bands, int band, const char *label, double area,
                        double tolerance) {
    ck_assert_str_eq(bands->swatches.at[band].label, label);
    ck_assert_double_eq_tol(area_of(bands, band), area, tolerance);
}

/* Picking up a key adds no ground, so it is no stage. */
START_TEST(each_locked_door_opens_a_stage) {
    g_auto(Level) level = level_of(THREE_HALLS FIRST_DOOR(SILVER) SECOND_DOOR(GOLD) START POINT(
        "item_key1", "64 64 24", "") POINT("item_key2", "400 64 24", ""));
    g_autoptr(BnPlaytest) playtest = playtest_of(&level, "walker");
    const BnBands *bands = bn_playtest_stages(playtest, NULL);
    ck_assert_int_eq(bands->swatches.count, 4);
    assert_band(bands, 0, "From the start", HALL_AREA, 1);
    assert_band(bands, 1, "After the silver door", HALL_AREA + DOORWAY_AREA, 1);
    assert_band(bands, 2, "After the gold door", HALL_AREA + DOORWAY_AREA, 1);
}
END_TEST

START_TEST(ground_behind_a_door_with_no_key_is_never_reached) {
    g_auto(Level) level = level_of(THREE_HALLS SECOND_DOOR(GOLD KEY("angle", "-1")) START);
    g_autoptr(BnPlaytest) playtest = playtest_of(&level, "walker");
    const BnBands *bands = bn_playtest_stages(playtest, NULL);
    ck_assert_int_eq(bands->swatches.count, 2);
    assert_band(bands, 0, "From the start", 2 * HALL_AREA + DOORWAY_AREA, 1);
    assert_band(bands, 1, "Never reached", HALL_AREA + DOORWAY_AREA, 1);
}
END_TEST

/* At 320 units a second. The floor of the pit is out of a walker's reach. */
START_TEST(bands_of_time_are_rings_on_open_floor) {
    g_auto(Level) level = level_of(WORLD(KEY("_world", "solid")) ROOM(-700, -700, 0, 700, 700, 128)
                                       ROOM(700, 0, -64, 800, 100, 128) START);
    g_autoptr(BnPlaytest) playtest = playtest_of(&level, "walker");
    const BnBands *bands = bn_playtest_time_bands(playtest, &(BnVec3){0, 0, 0}, NULL);
    double disc = G_PI * 320 * 320, all = 0;
    assert_band(bands, 0, "0 to 1 s", disc, disc / 100);
    assert_band(bands, 1, "1 to 2 s", 3 * disc, disc / 100);
    assert_band(bands, bn_unreached_band(bands), "Never reached", 100 * 100, 1);
    for (int i = 0; i < bn_unreached_band(bands); i++) all += area_of(bands, i);
    ck_assert_double_eq_tol(all, 1400 * 1400, 1);
}
END_TEST

START_TEST(nothing_is_reached_from_inside_a_solid) {
    g_auto(Level) level = level_of(HALL START);
    g_autoptr(BnPlaytest) playtest = playtest_of(&level, "walker");
    const BnBands *bands = bn_playtest_time_bands(playtest, &(BnVec3){-99, 0, 0}, NULL);
    ck_assert_int_eq(bands->swatches.count, 1);
    assert_band(bands, 0, "Never reached", HALL_AREA, 1);
}
END_TEST

static double reached_area(const BnUnreached *unreached, BnRect rect, double z, bool is_unusable) {
    BnArena arena = {0};
    BnVec2 corners[] = {rect.low, {rect.high.x, rect.low.y}, rect.high, {rect.low.x, rect.high.y}};
    BnPolygon shape = {corners, 4};
    BnReachSplit split =
        bn_split_by_reach(unreached, shape, (BnField){{0, 0}, z}, is_unusable, &arena);
    double reached = 0, rest = 0;
    for (int i = 0; i < split.reached.count; i++) reached += bn_polygon_area(split.reached.at[i]);
    for (int i = 0; i < split.unreached.count; i++) rest += bn_polygon_area(split.unreached.at[i]);
    ck_assert_double_eq_tol(reached + rest, bn_polygon_area(shape), 0.01);
    bn_arena_free(&arena);
    return reached;
}

static const BnUnreached *unreached_in(BnPlaytest *playtest) {
    return bn_playtest_unreached(playtest, bn_playtest_survey(playtest, NULL, NULL), NULL);
}

/* A crawlway that is 8 high leads to a second hall, and a rafter lies 8 under the first's roof. */
#define CUT_OFF                                                                                    \
    HALL ROOM(256, 96, 0, 512, 160, 8) ROOM(512, 0, 0, 768, 256, 128)                              \
        ENTITY("func_detail", BOX(0, 0, 112, 256, 16, 120, "wood"))

START_TEST(unusable_ground_is_reached_only_where_it_ends_a_way) {
    g_auto(Level) level = level_of(CUT_OFF START);
    g_autoptr(BnPlaytest) playtest = playtest_of(&level, "walker");
    const BnUnreached *unreached = unreached_in(playtest);
    BnRect strip = {{0, 96}, {768, 160}};
    ck_assert_double_eq_tol(reached_area(unreached, strip, 0, false), 256 * 64, 0.01);
    ck_assert_double_eq_tol(reached_area(unreached, strip, 0, true), 512 * 64, 0.01);
    BnRect rafter = {{0, 0}, {256, 16}};
    ck_assert_double_eq(reached_area(unreached, rafter, 120, true), 0);
    ck_assert_double_eq(reached_area(unreached, rafter, 0, false), 256 * 16);
}
END_TEST

START_TEST(ground_is_reached_from_any_start) {
    g_auto(Level) level = level_of(CUT_OFF POINT("info_player_deathmatch", "64 128 24", "")
                                       POINT("info_player_deathmatch", "640 128 24", ""));
    g_autoptr(BnPlaytest) playtest = playtest_of(&level, "walker");
    ck_assert_double_eq_tol(
        reached_area(unreached_in(playtest), (BnRect){{0, 96}, {768, 160}}, 0, false), 512 * 64,
        0.01);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("bands");
    TCase *tests = add_case_in_folder(suite, "bands");
    tcase_add_test(tests, each_locked_door_opens_a_stage);
    tcase_add_test(tests, ground_behind_a_door_with_no_key_is_never_reached);
    tcase_add_test(tests, bands_of_time_are_rings_on_open_floor);
    tcase_add_test(tests, nothing_is_reached_from_inside_a_solid);
    tcase_add_test(tests, unusable_ground_is_reached_only_where_it_ends_a_way);
    tcase_add_test(tests, ground_is_reached_from_any_start);
    return suite;
}
