/* Tests the inspector in the real window, with the example addon and without it. */
#include "tests/host/driver.h"
#include "tests/map/fixture.h"

#define PATH "lamps.map"
#define LAMP(place, model, ...)                                                                    \
    ENTITY("prop_model", KEY("origin", place) KEY("model", model) __VA_ARGS__)
#define LAMPS_WITH(room_keys, first, second)                                                       \
    WORLD(KEY("_world", "solid"))                                                                  \
    ENTITY("func_room",                                                                            \
           room_keys BOX(0, 0, 0, 256, 256, 128, "air") BOX(256, 0, 0, 512, 256, 128, "air"))      \
    LAMP("64 64 0", "a.obj", first) LAMP("128 64 0", "a.obj", second) LAMP("192 64 0", "b.obj", "")
#define LAMPS LAMPS_WITH("", "", KEY("size", "tall"))

static const BnVec3 WEST = {128, 192, 0}, EAST = {384, 192, 0};
static const BnVec3 FIRST_LAMP = {64, 64, 16}, SECOND_LAMP = {128, 64, 16};

static void open_lamps(bool with_addon) {
    g_autoptr(GFile) built = g_file_new_for_path(EXAMPLE_FOLDER "/example.so");
    g_autoptr(GFile) copy = g_file_new_for_path("example.so");
    ck_assert(g_file_copy(built, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
    g_autofree char *here = g_get_current_dir();
    g_setenv("BRUSHNAV_ADDON_PATH", with_addon ? here : "", TRUE);
    write_file(PATH, LAMPS);
    driver_open(PATH, NULL);
    driver_use_view(BN_VIEW_TOP);
}

static void close_lamps(void) {
    driver_close();
    screen_stop();
}

START_TEST(the_brushes_of_an_entity_share_a_number) {
    open_lamps(true);
    driver_click(WEST);
    driver_expect_widget("*From 0 to 10.");
    driver_fill("Echo", "11");
    driver_expect_widget("*is not a number from 0 to 10.");
    driver_fill("Echo", "2,5");
    driver_expect_saved(LAMPS_WITH(KEY("echo", "2.5"), "", KEY("size", "tall")));
    screen_tap("Escape");
    driver_expect_no_widget("Echo");
    driver_click(EAST);
    driver_expect_text("Echo", "2.5");
    screen_tap("Control_L+z");
    driver_expect_text("Echo", "");
    driver_expect_saved(LAMPS);
}
END_TEST

START_TEST(what_is_typed_reaches_its_entity_when_another_is_clicked) {
    open_lamps(true);
    driver_click(WEST);
    driver_press("Echo");
    screen_type("4");
    driver_click(FIRST_LAMP);
    driver_expect_saved(LAMPS_WITH(KEY("echo", "4"), "", KEY("size", "tall")));
}
END_TEST

START_TEST(a_choice_is_set_for_many_and_for_a_whole_model) {
    open_lamps(true);
    driver_click(SECOND_LAMP);
    driver_expect_text("Tall", "on");
    driver_press("Apply to All 2 With This Model");
    driver_expect_saved(LAMPS_WITH("", KEY("size", "tall"), KEY("size", "tall")));
    screen_tap("Control_L+z");
    screen_key("Control_L", true);
    driver_click(FIRST_LAMP);
    screen_key("Control_L", false);
    driver_expect_widget("2 × prop_model");
    driver_expect_widget("mixed");
    driver_expect_text("Tall", "off");
    driver_press("Short");
    driver_expect_saved(LAMPS_WITH("", KEY("size", "short"), KEY("size", "short")));
    driver_press("Clear Size");
    driver_expect_saved(LAMPS_WITH("", "", ""));
}
END_TEST

START_TEST(an_addons_action_edits_the_map) {
    open_lamps(true);
    driver_click(EAST);
    driver_press("Light It");
    driver_expect_saved(LAMPS "*" KEY("classname", "light") KEY("origin", "384 128 64") "*");
    driver_expect_widget("Radius");
    screen_tap("Control_L+z");
    driver_expect_saved(LAMPS);
}
END_TEST

START_TEST(without_the_addon_its_keys_are_kept_as_text) {
    open_lamps(false);
    driver_click(SECOND_LAMP);
    driver_expect_text("size", "tall");
    driver_fill("New key", "note");
    screen_type("<b>a & b");
    screen_tap("Return");
    driver_expect_saved(LAMPS_WITH("", "", KEY("size", "tall") KEY("note", "<b>a & b")));
    driver_fill("note", "say \"no\"");
    driver_expect_widget("*quot*");
    driver_fill("note", "plain");
    driver_fill("Rename note", "memo");
    driver_expect_saved(LAMPS_WITH("", "", KEY("size", "tall") KEY("memo", "plain")));
    driver_press("Remove memo");
    driver_expect_saved(LAMPS);
}
END_TEST

#define DOOR(name, keys)                                                                           \
    ENTITY("func_door", KEY("targetname", name) keys BOX(0, 0, 0, 8, 8, 8, "wood"))
#define DOORS(first, second)                                                                       \
    HALL DOOR("one", KEY("spawnflags", first)) DOOR("two", KEY("spawnflags", second))

static void open_map(const char *text) {
    g_setenv("BRUSHNAV_ADDON_PATH", "", TRUE);
    write_file(PATH, text);
    driver_open(PATH, NULL);
}

START_TEST(flags_have_names_and_each_entity_keeps_its_others) {
    open_map(DOORS("1", "65552"));
    driver_select("two");
    driver_expect_text("Needs the silver key", "on");
    driver_expect_text("Flag 65536", "on");
    driver_expect_text("Starts open", "off");
    driver_select("func_door");
    driver_expect_widget("2 × func_door");
    driver_press("Toggles");
    driver_expect_saved(DOORS("33", "65584"));
    screen_tap("Control_L+z");
    driver_expect_text("Toggles", "off");
    driver_expect_saved(DOORS("1", "65552"));
}
END_TEST

static double height_of(const char *name) {
    BnRect bounds = driver_bounds_of(name);
    return bounds.high.y - bounds.low.y;
}

START_TEST(keys_come_before_fields_and_a_long_value_wraps) {
    open_lamps(true);
    driver_click(WEST);
    ck_assert_double_lt(driver_bounds_of("New key").high.y, driver_bounds_of("Echo").low.y);
    driver_fill("New key", "message");
    screen_type("This door opens elsewhere, so look for a button in the forge");
    screen_tap("Return");
    ck_assert_double_gt(height_of("message"), 1.5 * height_of("classname"));
    ck_assert_double_le(driver_bounds_of("Remove message").high.x, SCREEN_WIDTH);
    screen_tap("Control_L+z");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("host");
    TCase *tests = add_case_in_folder(suite, "inspector");
    tcase_add_checked_fixture(tests, screen_start, close_lamps);
    tcase_add_test(tests, the_brushes_of_an_entity_share_a_number);
    tcase_add_test(tests, what_is_typed_reaches_its_entity_when_another_is_clicked);
    tcase_add_test(tests, a_choice_is_set_for_many_and_for_a_whole_model);
    tcase_add_test(tests, an_addons_action_edits_the_map);
    tcase_add_test(tests, without_the_addon_its_keys_are_kept_as_text);
    tcase_add_test(tests, flags_have_names_and_each_entity_keeps_its_others);
    tcase_add_test(tests, keys_come_before_fields_and_a_long_value_wraps);
    return suite;
}
