/* Tests the seconds from starts to pickups in straight corridors, at 320 units a second. */
#include "tests/questions/rooms.h"

#define CORRIDOR WORLD(KEY("_world", "solid")) ROOM(-64, -64, 0, 1700, 64, 512)
#define AT(classname, x) POINT(classname, #x " 0 24", "")

/* An item's box need not be centred on its origin. */
#define SLACK 0.06

START_TEST(teams_are_compared_by_their_nearest_pickups) {
    g_auto(Level) level = level_of(
        CORRIDOR AT("info_player_deathmatch", 800) AT("info_player_team1", 0)
            AT("info_player_team1", 320) AT("info_player_team2", 1600) AT("item_flag_team1", 160)
                AT("item_flag_team2", 1280) AT("weapon_nailgun", 640) AT("item_cells", 700));
    g_autoptr(BnPlaytest) playtest = playtest_of(&level, "walker");
    const BnTimes *times = bn_playtest_times(playtest, NULL);
    ck_assert_int_eq(times->starts.count, 3);
    ck_assert_int_eq(times->pickups.count, 3);
    ck_assert_str_eq(times->teams.at[0], "blue");
    static const struct {
        const char *what;
        double blue, red;
    } rows[] = {{"weapon_nailgun", 3, 1.5}, {"enemy flag", 4.5, 3.5}, {"own flag", 1, 0.5}};
    ck_assert_int_eq(times->by_team.count, 3);
    for (int i = 0; i < 3; i++) {
        ck_assert_str_eq(times->by_team.at[i].what, rows[i].what);
        ck_assert_double_eq_tol(times->by_team.at[i].seconds[0], rows[i].blue, SLACK);
        ck_assert_double_eq_tol(times->by_team.at[i].seconds[1], rows[i].red, SLACK);
    }
}
END_TEST

START_TEST(deathmatch_comes_before_single_play) {
    g_auto(Level) level = level_of(CORRIDOR AT("info_player_start", 0) AT("monster_army", 100) AT(
        "info_player_deathmatch", 320) POINT("item_armor1", "480 0 24", KEY("spawnflags", "2048"))
                                       AT("item_armor2", 960));
    g_autoptr(BnPlaytest) playtest = playtest_of(&level, "walker");
    const BnTimes *times = bn_playtest_times(playtest, NULL);
    ck_assert_int_eq(times->starts.count, 1);
    ck_assert_int_eq(times->pickups.count, 1);
    ck_assert_double_eq_tol(bn_time_between(times, 0, 0), 2, SLACK);
}
END_TEST

START_TEST(a_pickup_out_of_reach_has_no_time) {
    g_auto(Level) level = level_of(TWO_HALLS START POINT("weapon_nailgun", "400 128 24", ""));
    g_autoptr(BnPlaytest) playtest = playtest_of(&level, "walker");
    ck_assert(isinf(bn_time_between(bn_playtest_times(playtest, NULL), 0, 0)));
}
END_TEST

#define PAD(x0, x1)                                                                                \
    ENTITY("trigger_push", KEY("target", "top") BOX(x0, -32, 0, x1, 32, 8, "trigger"))

/* Each pad throws the player 256 up to the item, which takes 0.8 s under a gravity of 800.
 * It is 0.5 s to each pad, and the far pad is over 2 s away. */
START_TEST(an_item_over_two_jump_pads_is_had_from_the_nearer) {
    g_auto(Level) level = level_in(
        "quake3", CORRIDOR PAD(480, 544) PAD(1168, 1232)
                      POINT("target_position", "800 0 256", KEY("targetname", "top"))
                          POINT("item_armor_body", "800 0 280", KEY("spawnflags", "1"))
                              AT("info_player_deathmatch", 352) AT("info_player_deathmatch", 1360));
    g_autoptr(BnPlaytest) playtest = playtest_of(&level, "walker");
    const BnTimes *times = bn_playtest_times(playtest, NULL);
    ck_assert_int_eq(times->pickups.count, 1);
    for (int i = 0; i < 2; i++) ck_assert_double_eq_tol(bn_time_between(times, i, 0), 1.3, 0.2);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("times");
    TCase *tests = add_case_in_folder(suite, "times");
    tcase_add_test(tests, teams_are_compared_by_their_nearest_pickups);
    tcase_add_test(tests, deathmatch_comes_before_single_play);
    tcase_add_test(tests, a_pickup_out_of_reach_has_no_time);
    tcase_add_test(tests, an_item_over_two_jump_pads_is_had_from_the_nearer);
    return suite;
}
