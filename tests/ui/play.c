/* Tests the Play page, findings, skills, and the fill by stage and by time, in the real window.
 */
#include "tests/ui/scene.h"
#include "ui/overlay/swatches.h"

#define START POINT("info_player_start", "64 120 24", "")
#define EXIT ENTITY("trigger_changelevel", BOX(736, 96, 0, 768, 144, 64, "trigger"))
#define GOLD_DOOR                                                                                  \
    ENTITY("func_door",                                                                            \
           KEY("spawnflags", "8") KEY("angle", "-1") BOX(480, 96, 0, 496, 144, 128, "door"))
#define GOLD_KEY(keys) POINT("item_key2", "208 120 24", keys)
#define LOCKED(key) TWO_ROOMS START EXIT GOLD_DOOR key
#define NOT_ON_HARD KEY("spawnflags", "1024")
#define PIT ENTITY("func_room", BOX(0, 176, -96, 96, 256, 0, "air"))
#define ON_A_LEDGE SOLID(640, 192, 0, 768, 256, 160) POINT("item_health", "704 224 160", "")
#define TALL_ROOM ENTITY("func_room", BOX(512, 0, 0, 768, 256, 256, "air"))

#define BEFORE_THE_KEY ((BnVec3){140, 120, 0})
#define WHITE 0xffffff

static guint32 shade(int index) {
    return rgb_of(bn_scale_swatch(index, NULL));
}

static void choose(const char *list, const char *item, const char *other_item) {
    driver_press(list);
    driver_press(item);
    driver_expect_no_widget(other_item); /* the list has closed */
}

START_TEST(a_walkthrough_is_listed_and_drawn_for_each_skill) {
    open_scene(LOCKED(GOLD_KEY(NOT_ON_HARD)));
    driver_press("Play");
    driver_expect_widget("On easy and normal it can be finished.?"
                         "On hard it cannot be finished.?Why: *gold*");
    driver_expect_widget("Walkthrough for human on normal: 2?s");
    driver_expect_widget("2. unlock *");
    driver_expect(BEFORE_THE_KEY, WHITE);
    driver_expect(IN_PASSAGE, WHITE);
    driver_press("Ground");
    driver_expect(IN_PASSAGE, colour_of(BN_FILL_OPEN));
    driver_press("Play");
    driver_press("1. touch *");
    screen_tap("Delete"); /* the click has selected the key */
    driver_expect_widget("In single play it cannot be finished.*");
    driver_expect_no_widget("Walkthrough *");
    driver_expect_saved("*" GOLD_DOOR);
}
END_TEST

START_TEST(a_softlock_has_its_steps) {
    open_scene(TWO_ROOMS START EXIT PIT);
    driver_press("Play");
    driver_expect_widget("Softlock");
    driver_expect_widget("1. go to *");
    driver_press("Problems");
    driver_expect_no_widget("1. go to *");
    driver_expect_widget("Softlock");
}
END_TEST

START_TEST(a_finding_selects_its_entities) {
    open_scene(TWO_ROOMS TALL_ROOM START EXIT ON_A_LEDGE POINT("item_cells", "672 224 160", ""));
    driver_press("Play");
    driver_expect(IN_PASSAGE, WHITE);
    driver_expect_widget("*Items: 0 of 2 reached?Exits: 1 of 1 reached");
    driver_press("Problems");
    driver_expect((BnVec3){752, 204, 160}, rgb_of(BN_SWATCH_UNREACHED));
    screen_tap("2"); /* a monster, which is asked to collect nothing */
    driver_press("* and 1 more are out of reach: *human*");
    screen_tap("Delete");
    driver_expect_widget("There is nothing to mend.*");
    driver_expect_saved("*" SOLID(640, 192, 0, 768, 256, 160));
}
END_TEST

START_TEST(a_finding_is_marked_as_intended_in_one_edit) {
    open_scene(TWO_ROOMS TALL_ROOM START EXIT ON_A_LEDGE);
    driver_press("Problems");
    driver_press("Out of reach");
    driver_press("Mark as Intended");
    driver_expect_widget("Notes (1)");
    driver_expect_no_widget("Out of reach*");
    driver_expect_saved("*\"_nav_intended_????????\" \"unreachable\"*");
    driver_press("Notes (1)");
    driver_press("Out of reach (intended)");
    driver_press("Remove Mark");
    driver_expect_widget("1 problem");
    screen_tap("Control_L+z");
    driver_expect_widget("Notes (1)");
    screen_tap("Control_L+z");
    driver_expect_widget("1 problem");
    driver_expect_saved(TWO_ROOMS TALL_ROOM START EXIT ON_A_LEDGE);
}
END_TEST

START_TEST(the_fill_and_routes_follow_the_skill) {
    open_scene(TWO_ROOMS START EXIT ENTITY("func_wall",
                                           NOT_ON_HARD BOX(320, 96, 0, 448, 144, 128, "plug")));
    test_route(BEFORE_THE_KEY, EAST);
    driver_expect_widget("No route for human");
    choose("Skill", "Hard", "Easy");
    driver_expect_widget("Route for human");
    driver_expect((BnVec3){384, 104, 0}, colour_of(BN_FILL_OPEN));
    driver_press("Play");
    driver_expect_widget("On hard it can be finished.*");
    choose("Mode", "Deathmatch", "Co-op");
    driver_expect_widget("In deathmatch it needs no exit.*");
}
END_TEST

START_TEST(the_fill_is_coloured_by_stage_and_by_time) {
    BnVec3 west = {32, 32, 0}, east = {736, 32, 0};
    open_scene(LOCKED(GOLD_KEY("")));
    choose("Colour by", "Stage", "Time");
    driver_expect_widget("After *gold*");
    driver_expect(west, shade(BN_N_SHADES - 1));
    driver_expect(east, shade(0));
    choose("Colour by", "Time", "Stage");
    driver_expect_widget("2 to 3 s");
    driver_expect(west, shade(BN_N_SHADES - 1));
    driver_click(EAST);
    put_pointer_away();
    driver_expect(west, shade(0));
    driver_expect(east, shade(BN_N_SHADES - 1));
    colour_by(BN_COLOUR_BY_VERDICT);
    driver_expect(east, colour_of(BN_FILL_OPEN));
}
END_TEST

START_TEST(the_walkthrough_follows_the_profiles_speed) {
    open_scene(LOCKED(GOLD_KEY("")));
    driver_press("Edit the agent");
    driver_press("Movement");
    driver_expect_widget("Rocket jump height");
    driver_fill("Speed", "32");
    driver_press("Play");
    driver_expect_widget("Walkthrough for human on normal: 2??s");
    driver_press("Edit the agent");
    driver_press("Revert");
}
END_TEST

START_TEST(an_edit_that_prevents_finishing_is_told_of) {
    open_scene(LOCKED(GOLD_KEY("")));
    driver_press("Changes");
    driver_expect_widget("Nothing has been edited *");
    driver_select("item_key2");
    screen_tap("Delete");
    driver_expect_widget("Your unsaved edits made the level impossible to finish.*");
    driver_expect_widget("in single play: *gold*");
    driver_expect_saved("*" GOLD_DOOR);
}
END_TEST

#define NEEDS_THE_KEY                                                                              \
    POINT("nav_promise", "64 64 0",                                                                \
          KEY("agent", "human") KEY("expect", "cannot") KEY("goal", "trigger_changelevel")         \
              KEY("without", "item_key2"))

START_TEST(a_promise_about_order_is_checked) {
    open_scene(LOCKED(GOLD_KEY("")) NEEDS_THE_KEY);
    driver_press("Route");
    driver_expect_widget("Promises kept: 1 of 1");
    driver_select("func_door");
    screen_tap("Delete");
    driver_expect_widget("Promises kept: 0 of 1");
    driver_expect_saved("*" NEEDS_THE_KEY);
}
END_TEST

START_TEST(the_playtest_waits_for_a_drag_to_end) {
    open_scene(TWO_ROOMS START EXIT SOLID(96, 160, 0, 160, 224, 96));
    driver_press("Play");
    driver_expect_widget("In single play it can be finished.*");
    driver_click((BnVec3){128, 192, 96});
    driver_hold_drag((BnVec3){128, 192, 96}, (BnVec3){384, 112, 96});
    driver_expect((BnVec3){112, 208, 0}, colour_of(BN_FILL_OPEN));
    driver_expect_widget("Working…");
    driver_expect_widget("1. touch *");
    driver_drop();
    driver_expect_widget("In single play it cannot be finished.*");
    driver_expect_saved("*");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("ui");
    TCase *tests = add_window_case(suite, "play");
    tcase_add_test(tests, a_walkthrough_is_listed_and_drawn_for_each_skill);
    tcase_add_test(tests, a_softlock_has_its_steps);
    tcase_add_test(tests, a_finding_selects_its_entities);
    tcase_add_test(tests, a_finding_is_marked_as_intended_in_one_edit);
    tcase_add_test(tests, the_fill_and_routes_follow_the_skill);
    tcase_add_test(tests, the_fill_is_coloured_by_stage_and_by_time);
    tcase_add_test(tests, the_walkthrough_follows_the_profiles_speed);
    tcase_add_test(tests, an_edit_that_prevents_finishing_is_told_of);
    tcase_add_test(tests, a_promise_about_order_is_checked);
    tcase_add_test(tests, the_playtest_waits_for_a_drag_to_end);
    return suite;
}
