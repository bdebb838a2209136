/* Tests the panel's Ground, profile, export and sector pages, in the real window. */
#include "tests/ui/scene.h"

#define OWN_PROFILES "config/brushnav/games/general/agents.ini"

static guint32 band(BnColourBy by, int index) {
    return rgb_of(bn_band_swatch(by, index));
}

START_TEST(ground_is_coloured_by_a_measurement_or_by_two_agents) {
    open_scene(HALL PASSAGE);
    colour_by(BN_COLOUR_BY_WIDTH);
    driver_expect(IN_PASSAGE, band(BN_COLOUR_BY_WIDTH, 3));
    driver_expect_widget("From 48");
    colour_by(BN_COLOUR_BY_COMPARISON);
    driver_expect(IN_PASSAGE, band(BN_COLOUR_BY_COMPARISON, BN_USABLE_BY_FIRST));
    driver_expect_widget("Only large");
    screen_tap("2"); /* the two change places */
    driver_expect(IN_PASSAGE, band(BN_COLOUR_BY_COMPARISON, BN_USABLE_BY_SECOND));
}
END_TEST

START_TEST(keys_step_through_the_floors) {
    BnVec3 below = {64, 128, 0}, above = {192, 128, 192};
    open_scene(HALL ENTITY("func_room", BOX(128, 0, 192, 256, 256, 232, "air")));
    driver_expect(above, colour_of(BN_FILL_CROUCH));
    screen_tap("Shift_L+Page_Up");
    driver_expect(above, colour_of(BN_FILL_OPEN));
    screen_tap("Shift_L+Page_Up");
    driver_expect_widget("2, at height 192");
    driver_expect_gone(below, colour_of(BN_FILL_OPEN));
    driver_expect(above, colour_of(BN_FILL_CROUCH));
    screen_tap("0");
    driver_expect(below, colour_of(BN_FILL_OPEN));
}
END_TEST

START_TEST(the_ghost_is_as_wide_as_the_agent) {
    BnVec3 edge_of_large = {128 - 32, 128, 88};
    open_scene(HALL);
    screen_move(driver_pixel_of((BnVec3){128, 128, 0}));
    driver_expect_widget("human · open");
    driver_expect_gone(edge_of_large, 0xf0f8f5);
    screen_tap("2");
    driver_expect(edge_of_large, 0xf0f8f5);
    driver_expect_gone((BnVec3){128 - 24, 128, 88}, colour_of(BN_FILL_OPEN));
}
END_TEST

START_TEST(a_profile_is_dragged_reverted_copied_and_saved) {
    open_scene(HALL PASSAGE);
    driver_press("Edit the agent");
    driver_press("Width slider"); /* at its middle, about 80 */
    driver_expect(IN_PASSAGE, colour_of(BN_FILL_UNUSABLE));
    driver_expect_widget("human (not saved)");
    driver_press("Revert");
    driver_expect(IN_PASSAGE, colour_of(BN_FILL_OPEN));
    driver_press("Copy");
    driver_fill("Name of the new agent", "ogre");
    driver_fill("Width", "48.5");
    driver_expect(IN_PASSAGE, colour_of(BN_FILL_UNUSABLE));
    driver_press("Save All");
    driver_expect_widget("Kept in *" OWN_PROFILES);
    g_autofree char *text = NULL;
    ck_assert(g_file_get_contents(OWN_PROFILES, &text, NULL, NULL));
    ck_assert(g_pattern_match_simple("*[human]\n*width = 32\n*[ogre]\n*width = 48.5\n*", text));
}
END_TEST

START_TEST(an_export_shows_its_figures_and_keeps_a_foreign_file) {
    open_scene(HALL SOLID(128, 0, 0, 256, 256, 8));
    write_file("out.level.obj", "mine");
    open_from_menu("Export Navigation Mesh…");
    driver_expect_widget("*; worst error 0");
    driver_fill("Altitude tolerance", "8");
    driver_expect_widget("1 polygon, 1 tile; worst error 4*");
    driver_fill("File", "out.BSP");
    driver_expect_widget("*it could replace a compiled map.");
    driver_fill("File", "out.bin");
    driver_expect_widget("*out.level.obj: is in the way*");
    ck_assert(!g_file_test("out.bin", G_FILE_TEST_EXISTS));
    driver_press("Replace It");
    driver_expect_widget("Wrote out.bin, out.level.obj, out.areas.ini");
    assert_file("out.bin", "TESM\1");
    driver_expect((BnVec3){64, 128, 0}, colour_of(BN_FILL_OPEN));
}
END_TEST

START_TEST(an_export_can_leave_links_out) {
    open_scene(HALL SOLID(128, 0, 0, 256, 256, 32));
    open_from_menu("Export Navigation Mesh…");
    driver_expect_widget("* links, 1 tile; worst error 0");
    driver_press("Include links");
    driver_expect_widget("2 polygons, 1 tile; worst error 0");
}
END_TEST

START_TEST(quitting_asks_about_edited_profiles) {
    open_scene(HALL PASSAGE);
    driver_press("Edit the agent");
    driver_fill("Width", "48.5");
    driver_expect_widget("human (not saved)");
    screen_tap("Control_L+q");
    driver_expect_widget("Save the changes to the agents’ profiles?");
    driver_press("Cancel");
    driver_expect_no_widget("Save the changes to *");
    ck_assert(!g_file_test(OWN_PROFILES, G_FILE_TEST_EXISTS));

    driver_click((BnVec3){128, 128, 0});
    screen_tap("Right"); /* so that the map is asked about too, and the editor stays */
    screen_tap("Control_L+q");
    driver_press("Save");
    driver_expect_widget("Save the changes to “" PATH "”?");
    ck_assert(g_file_test(OWN_PROFILES, G_FILE_TEST_EXISTS));
    driver_press("Cancel");
    driver_expect_no_widget("Save the changes to *");
    driver_expect_saved("*( 272 *");
}
END_TEST

START_TEST(sectors_are_made_from_layers_unloaded_and_given_a_box) {
    open_scene(
        HALL ENTITY("func_group",
                    KEY("_tb_type", "_tb_layer") KEY("_tb_name", "Way") KEY("_tb_id", "1"))
            ENTITY("func_room", KEY("_tb_layer", "1") BOX(256, 96, 0, 512, 144, 128, "air")));
    BnVec3 in_passage = {470, 120, 0};
    open_from_menu("Sectors…");
    driver_press("Make a Sector of Each Layer");
    driver_expect_widget("*2 of 2 loaded, with 77,824 square units*");
    driver_fill("Cell box of the sector", "0 0 500 512");
    driver_expect_widget("*500 is no multiple of 512");
    driver_press("Load way");
    driver_expect_gone(in_passage, colour_of(BN_FILL_OPEN));
    driver_press("Fit");
    driver_expect_no_widget("1 tile, 1 chunk");
    driver_expect_text("Cell box of the sector", "0 0 512 512");
    driver_press("Ground");
    driver_expect(in_passage, colour_of(BN_FILL_OPEN));
}
END_TEST

/* As seen from the second hall, the low map lies over the passage, higher than any brush. */
START_TEST(a_world_is_shown_around_the_open_maps_brushes) {
    write_file("low.map", WORLD(KEY("_world", "solid")) ROOM(0, 0, 0, 128, 256, 40));
    write_file("w.bnworld", "[world]\nversion = 1\nname = w\n"
                            "[sector first]\nmap = " PATH "\noffset = 4000 100 -500\n"
                            "[sector second]\nmap = " PATH "\noffset = -3000 0 64\n"
                            "[sector low]\nmap = low.map\noffset = -2680 0 264\n");
    open_scene(HALL PASSAGE);
    BnVec3 in_low_map = {384, 48, 200};
    open_from_menu("Sectors…");
    driver_expect_widget("*3 of 3 loaded*");
    driver_expect(IN_PASSAGE, colour_of(BN_FILL_OPEN));
    driver_expect_gone(in_low_map, colour_of(BN_FILL_CROUCH));
    driver_press("second");
    driver_expect(in_low_map, colour_of(BN_FILL_CROUCH));
    screen_move(driver_pixel_of((BnVec3){128, 64, 0}));
    driver_expect_widget("human · open");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("ui");
    TCase *tests = add_window_case(suite, "pages");
    tcase_add_test(tests, ground_is_coloured_by_a_measurement_or_by_two_agents);
    tcase_add_test(tests, keys_step_through_the_floors);
    tcase_add_test(tests, an_export_shows_its_figures_and_keeps_a_foreign_file);
    tcase_add_test(tests, an_export_can_leave_links_out);
    tcase_add_test(tests, the_ghost_is_as_wide_as_the_agent);
    tcase_add_test(tests, a_profile_is_dragged_reverted_copied_and_saved);
    tcase_add_test(tests, quitting_asks_about_edited_profiles);
    tcase_add_test(tests, sectors_are_made_from_layers_unloaded_and_given_a_box);
    tcase_add_test(tests, a_world_is_shown_around_the_open_maps_brushes);
    return suite;
}
