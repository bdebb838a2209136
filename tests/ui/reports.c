/* Tests the navmesh layers, and the Changes page, in the real window. */
#include "export/common/change.h"
#include "tests/ui/scene.h"
#include "ui/overlay/swatches.h"

#define START ENTITY("info_player_start", KEY("origin", "64 64 24"))
#define HEALTH ENTITY("item_health", KEY("origin", "704 200 0"))

START_TEST(the_navmesh_keeps_half_a_width_from_the_walls) {
    guint32 navmesh = 0x72c7af;
    BnVec3 near_wall = {128, 24, 0};
    open_scene(HALL);
    driver_press("Navmesh");
    driver_expect(near_wall, navmesh);
    screen_tap("2");
    driver_expect_gone(near_wall, navmesh);
    driver_expect((BnVec3){128, 40, 0}, navmesh);
}
END_TEST

START_TEST(links_are_drawn) {
    guint32 teleport = rgb_of(bn_link_swatch(BN_LINK_TELEPORT));
    BnVec3 destination = {128, 200, 0};
    open_scene(TWO_ROOMS START ENTITY(
        "trigger_teleport", KEY("target", "back") BOX(704, 192, 0, 768, 256, 96, "trigger"))
                   ENTITY("info_null", KEY("targetname", "back") KEY("origin", "128 200 40")));
    driver_press("Links");
    driver_expect(bn_add3(destination, (BnVec3){18, 0, 0}), teleport);
}
END_TEST

START_TEST(changes_are_those_since_the_last_save) {
    open_scene(
        TWO_ROOMS START HEALTH ENTITY("func_detail", BOX(320, 96, 0, 448, 144, 128, "plug")));
    driver_press("Changes");
    driver_expect_widget("Nothing has been edited *");
    driver_select("plug");
    screen_tap("Delete");
    driver_expect_widget("Now reaches item_health");
    driver_expect_widget("Gained 6,144 square units");
    driver_expect((BnVec3){352, 108, 0}, rgb_of(bn_change_swatch(true)));
    driver_expect_saved("*" HEALTH);
    driver_expect_widget("Nothing has been edited *");
    screen_tap("Control_L+z");
    driver_expect_widget("No longer reaches item_health");
    driver_expect_saved("*plug*");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("ui");
    TCase *tests = add_window_case(suite, "reports");
    tcase_add_test(tests, the_navmesh_keeps_half_a_width_from_the_walls);
    tcase_add_test(tests, links_are_drawn);
    tcase_add_test(tests, changes_are_those_since_the_last_save);
    return suite;
}
