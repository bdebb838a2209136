/* Tests what the real window's viewport shows: entities, their targets, and the ground under a
 * roof.
 */
#include "host/entities/kinds.h"
#include "host/render/renderer.h"
#include "tests/ui/scene.h"

#define START POINT("info_player_start", "32 32 24", "")
#define RAFTER SOLID(96, 0, 96, 160, 256, 104)

enum { INCOMING = 0xffcc80, OUTGOING = 0xffffff };

static guint32 colour_of_kind(BnKind kind) {
    const uint8_t *colour = bn_kind_style(kind)->colour;
    return (guint32)(colour[0] << 16 | colour[1] << 8 | colour[2]);
}

static void toggle(const char *name) {
    driver_press("Show");
    driver_press(name);
    screen_tap("Escape");
    driver_expect_no_widget(name);
}

START_TEST(ground_under_a_rafter_is_seen_and_can_be_pointed_at) {
    BnVec3 under = {128, 160, 0};
    open_scene(HALL START RAFTER);
    driver_expect(under, colour_of(BN_FILL_OPEN));
    screen_move(driver_pixel_of(under));
    driver_expect_widget("*at height 0");
    toggle("See through roofs");
    driver_expect_gone(under, colour_of(BN_FILL_OPEN));
    screen_move(driver_pixel_of(under));
    driver_expect_widget("*at height 104");
}
END_TEST

START_TEST(kinds_show_under_an_upper_floor_and_can_be_filtered) {
    BnVec3 monster = {64, 200, 32}, exit = {200, 200, 32}, light = {640, 64, 64};
    open_scene(TWO_ROOMS ROOM(0, 0, 200, 256, 256, 300) POINT("info_player_start", "32 32 224", "")
                   POINT("monster_army", "64 200 28", "") POINT("light", "640 64 64", "")
                       ENTITY("trigger_changelevel", BOX(184, 184, 0, 216, 216, 64, "trigger"))
                           ENTITY("func_door", BOX(376, 96, 0, 392, 144, 128, "door")));
    driver_expect(monster, colour_of_kind(BN_KIND_MONSTER));
    driver_expect(exit, colour_of_kind(BN_KIND_EXIT));
    driver_expect((BnVec3){384, 100, 128}, colour_of_kind(BN_KIND_DOOR));
    driver_expect_gone(light, colour_of_kind(BN_KIND_LIGHT));
    toggle("Lights");
    driver_expect(light, colour_of_kind(BN_KIND_LIGHT));
    driver_click(monster);
    driver_expect_text("origin", "64 200 28");
    toggle("Monsters");
    driver_expect_gone(monster, colour_of_kind(BN_KIND_MONSTER));
}
END_TEST

START_TEST(lines_lead_from_a_selection_and_to_it) {
    open_scene(TWO_ROOMS START POINT("trigger_relay", "64 200 64", KEY("target", "middle")) POINT(
        "trigger_counter", "600 200 64", KEY("targetname", "middle") KEY("target", "last"))
                   POINT("trigger_relay", "600 24 64", KEY("targetname", "last")));
    BnVec3 between_rooms = {320, 200, 64}, on_the_way = {600, 150, 64};
    driver_expect_gone(between_rooms, INCOMING);
    driver_select("trigger_counter");
    driver_expect(between_rooms, INCOMING);
    driver_expect(on_the_way, OUTGOING);
}
END_TEST

static bool is_ghost(BnVec3 point) {
    /* A fifth of the way from the background to the mean of the open fill and a grey of 178. */
    static const int expected[3] = {39, 58, 60};
    BnVec2 pixel = driver_pixel_of(point);
    screen_capture();
    guint32 colour = screen_pixel((int)pixel.x, (int)pixel.y);
    for (int i = 0; i < 3; i++)
        if (abs((int)(colour >> (16 - 8 * i) & 255) - expected[i]) > 3) return false;
    return true;
}

START_TEST(other_floors_are_a_ghost_and_home_keeps_the_floor) {
    BnVec3 below = {136, 136, 0}, above = {648, 136, 400};
    open_scene(HALL ROOM(512, 0, 400, 768, 256, 528));
    driver_expect(above, colour_of(BN_FILL_OPEN));
    screen_tap("Shift_L+Prior");
    screen_tap("Home");
    WAIT_UNTIL(is_ghost(below) || is_ghost(above), "neither floor is a ghost");
    driver_expect(is_ghost(below) ? above : below, colour_of(BN_FILL_OPEN));
}
END_TEST

START_TEST(side_views_show_heights_and_pick) {
    BnVec3 monster = {64, 200, 100};
    open_scene(TWO_ROOMS START POINT("monster_wizard", "64 200 96", ""));
    driver_use_view(BN_VIEW_FRONT);
    driver_expect(monster, colour_of_kind(BN_KIND_MONSTER));
    driver_use_view(BN_VIEW_SIDE);
    driver_expect(monster, colour_of_kind(BN_KIND_MONSTER));
    driver_click(monster);
    driver_expect_text("origin", "64 200 96");
    driver_press("Side");
    driver_press("Orbit");
    driver_expect_no_widget("Fly");
    screen_tap("Home");
    driver_use_view(BN_VIEW_ORBIT);
    driver_expect(EAST, colour_of(BN_FILL_OPEN));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("ui");
    TCase *tests = add_window_case(suite, "viewport");
    tcase_add_test(tests, ground_under_a_rafter_is_seen_and_can_be_pointed_at);
    tcase_add_test(tests, kinds_show_under_an_upper_floor_and_can_be_filtered);
    tcase_add_test(tests, lines_lead_from_a_selection_and_to_it);
    tcase_add_test(tests, other_floors_are_a_ghost_and_home_keeps_the_floor);
    tcase_add_test(tests, side_views_show_heights_and_pick);
    return suite;
}
