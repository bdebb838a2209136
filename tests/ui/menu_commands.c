/* Chooses the addon's entries of the main menu in the real window, and reads their files. */
#include "map/read/read.h"
#include "tests/ui/scene.h"

#define CRATE ENTITY("func_detail", KEY("name", "crate") BOX(96, 96, 0, 160, 160, 8, "wood"))
#define SCENE HALL CRATE POINT("info_player_start", "32 32 24", "")

static void choose(const char *entry) {
    driver_press("Main menu");
    driver_press(entry);
}

/* With NULL, it takes the name that is offered. */
static void save_as(const char *title, const char *name) {
    WAIT_UNTIL(screen_focus(title), "nothing asks where to save");
    driver_expect_widget("Name");
    if (name) {
        screen_tap("Control_L+a");
        screen_type(name);
    }
    screen_tap("Return");
    WAIT_UNTIL(!screen_focus(title), "the dialog stays");
}

START_TEST(both_write_the_map_as_it_is_now) {
    open_scene(SCENE);
    driver_select("crate");
    screen_tap("Delete");
    choose("Convert to Brushes…");
    save_as("Convert to Brushes", NULL);
    driver_expect_widget("Wrote scene-built.map, with 6 brushes around 1 room");
    g_autoptr(BnMap) built = bn_map_read("scene-built.map", NULL);
    ck_assert(built && !built->carved);
    ck_assert_int_eq(built->n_brushes, 6);

    choose("Save Report…");
    save_as("Save Report", "page.txt");
    driver_expect_widget("No report: page.txt: cannot be written: * ends with .html");
    choose("Save Report…");
    save_as("Save Report", NULL);
    driver_expect_widget("Saved the report as scene.html");
    g_autofree char *page = NULL;
    ck_assert(g_file_get_contents("scene.html", &page, NULL, NULL));
    ck_assert(strstr(page, " · 1 brush · ") && strstr(page, "id=\"overview-picture\""));
    assert_file(PATH, SCENE);
    choose("Undo*");
    WAIT_UNTIL(screen_focus(PATH), "the map is still modified");
}

START_TEST(a_built_map_is_refused_at_once) {
    open_scene(WORLD(BOX(0, 0, -16, 256, 256, 0, "stone")));
    choose("Convert to Brushes…");
    driver_expect_widget("Not converted: scene.map: the map is built of ordinary brushes *");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("ui");
    TCase *tests = add_window_case(suite, "menu_commands");
    tcase_add_test(tests, both_write_the_map_as_it_is_now);
    tcase_add_test(tests, a_built_map_is_refused_at_once);
    return suite;
}
