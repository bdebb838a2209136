/* Tests which goals an agent can reach, traps, and the largest body that gets through. */
#include "plugin/analysis/reach.h"

#include "plugin/analysis/largest_body.h"
#include "plugin/report/wording.h"
#include "tests/plugin/level.h"

#define START POINT("info_player_start", "64 64 24", "")
#define SPARE_START POINT("info_player_deathmatch", "400 64 32", "")

START_TEST(the_start_is_the_players_or_else_a_spare_one) {
    g_autoptr(BnGame) game = bn_game_load("quake", NULL);
    g_autoptr(BnMap) both = parse_map(HALL SPARE_START START), spare = parse_map(HALL SPARE_START),
                     neither = parse_map(HALL);
    BnVec3 feet;
    ck_assert_ptr_eq(bn_find_start(both, game, &feet), &both->entities[3]);
    assert_point(feet, 64, 64, 0);
    ck_assert_ptr_nonnull(bn_find_start(spare, game, &feet));
    assert_point(feet, 400, 64, 8);
    ck_assert_ptr_null(bn_find_start(neither, game, &feet));
}
END_TEST

/* An entity, beside a doorway 31.5 wide, and why it is out of reach. */
static const char *const goals[][2] = {
    {POINT("item_shells", "100 100 0", ""), ""},
    {POINT("weapon_nailgun", "400 128 0", ""), "gap is 31.5 wide, walker needs 32"},
    {POINT("item_armor1", "128 128 70", ""), ""},
    {POINT("monster_army", "128 128 86", ""), ""},
    {POINT("monster_wizard", "128 128 86", ""), NULL},
    /* A box of shells reaches 32 from its origin, and armour only 16. Quake adds 15 to each. */
    {SOLID(0, 0, 0, 55, 256, 32) POINT("item_shells", "12 128 32", ""), ""},
    {SOLID(0, 0, 0, 55, 256, 32) POINT("item_armor1", "12 128 32", ""), NULL},
    {ENTITY("trigger_changelevel", BOX(0, 248, 0, 64, 256, 96, "trigger")), ""},
    {ENTITY("trigger_changelevel", BOX(464, 0, 0, 528, 64, 96, "trigger")),
     "gap is 31.5 wide, walker needs 32"},
};

START_TEST(a_goal_is_reached_if_the_body_can_touch_its_box) {
    g_autofree char *text = g_strconcat(TWO_HALLS DOORWAY(100, 131.5, 96), goals[_i][0], NULL);
    g_auto(Level) level = level_of(text);
    g_autoptr(BnRouter) router = level_router(&level, "walker");
    BnGoals found = level_goals(&level, router);
    const char *expected = goals[_i][1];
    ck_assert_int_eq(found.count, 1);
    g_autoptr(BnReach) reach = bn_router_reach(router, (BnVec3){128, 64, 0}, NULL, 0, NULL);
    BnGoal *goal = found.at;
    ck_assert(bn_reach_touches(reach, goal->box, &goal->reachable, &goal->blocker, NULL));
    ck_assert_int_eq(goal->reachable, expected && !*expected);
    g_autofree char *why = bn_blocker_text(&goal->blocker, "walker");
    if (expected && *expected) ck_assert_str_eq(why, expected);
}
END_TEST

static const char *const pit_bottoms[] = {
    "", ENTITY("trigger_changelevel", BOX(96, 96, -96, 160, 160, -80, "trigger"))};

START_TEST(a_pit_is_a_trap_unless_it_holds_an_exit) {
    g_autofree char *text = g_strconcat(HALL ROOM(64, 64, -96, 192, 192, 0), pit_bottoms[_i], NULL);
    g_auto(Level) level = level_of(text);
    g_autoptr(BnRouter) router = level_router(&level, "dropper");
    BnGoals found = level_goals(&level, router);
    g_autoptr(BnReach) reach =
        bn_router_reach(router, (BnVec3){32, 32, 0}, _i ? &found.at->box : NULL, found.count, NULL);
    ck_assert_int_eq(bn_reach_summary(reach)->n_traps, !_i);
}
END_TEST

/* What joins the halls, the widest body and the tallest. */
static const char *const passages[][3] = {
    {DOORWAY(100, 147.37, 90.5), "47.37 wide", "90.5 tall"},
    {DOORWAY(20, 60, 100) DOORWAY(150, 230, 60), "80 wide", "100 tall"},
    {DOORWAY(100, 120, 96), "20 wide", "none"},
    {DOORWAY(100, 164, 40), "none", "40 tall"},
    {"", "none", "none"},
};

START_TEST(the_largest_body_is_that_of_the_best_way) {
    g_autofree char *text = g_strconcat(TWO_HALLS, passages[_i][0], NULL);
    g_auto(Level) level = level_of(text);
    BnLargestBody largest;
    ck_assert(bn_largest_body(level.build->ground, level_profile(&level, "walker"),
                              &BN_ROUTER_OPTIONS_DEFAULT, (BnVec3){128, 128, 0},
                              (BnVec3){400, 128, 0}, &largest, NULL));
    g_autofree char *widest = bn_limit_text(&largest.widest, "wide"),
                    *tallest = bn_limit_text(&largest.tallest, "tall");
    ck_assert_str_eq(widest, passages[_i][1]);
    ck_assert_str_eq(tallest, passages[_i][2]);
    if (largest.widest.size > 0) ck_assert_double_eq_tol(largest.widest.blocker.at.x, 264, 8.1);
}
END_TEST

START_TEST(in_the_open_the_largest_body_is_capped) {
    g_auto(Level) level = level_of(WORLD(BOX(0, 0, -16, 1024, 1024, 0, "stone")));
    BnLargestBody largest;
    ck_assert(bn_largest_body(level.build->ground, level_profile(&level, "walker"),
                              &BN_ROUTER_OPTIONS_DEFAULT, (BnVec3){300, 300, 0},
                              (BnVec3){700, 700, 0}, &largest, NULL));
    g_autofree char *widest = bn_limit_text(&largest.widest, "wide"),
                    *tallest = bn_limit_text(&largest.tallest, "tall");
    ck_assert_str_eq(widest, "256 wide or more");
    ck_assert_str_eq(tallest, "1024 tall or more");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("reach");
    TCase *tests = add_case_in_folder(suite, "reach");
    tcase_add_test(tests, the_start_is_the_players_or_else_a_spare_one);
    ADD_TABLE_TEST(tests, a_goal_is_reached_if_the_body_can_touch_its_box, goals);
    ADD_TABLE_TEST(tests, a_pit_is_a_trap_unless_it_holds_an_exit, pit_bottoms);
    ADD_TABLE_TEST(tests, the_largest_body_is_that_of_the_best_way, passages);
    tcase_add_test(tests, in_the_open_the_largest_body_is_capped);
    return suite;
}
