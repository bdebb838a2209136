/* Tests a logic.ini of the user's own. */
#include "tests/play/scenes.h"

static Played played_by(const char *rules) {
    write_file("mod/game.ini", "[game]\nversion = 1\nbase = quake\n");
    write_file("mod/logic.ini", rules);
    return played_in("./mod", NULL,
                     LEVEL DOOR(NAME("a") STAYS) AT(SPOT_A, "func_lever", TARGET("a")));
}

START_TEST(a_mod_adds_a_class_to_its_base) {
    g_auto(Played) played =
        played_by("version = 1\n[behaviour]\nbutton = func_lever\n[action]\nuse = "
                  "func_lever\n[reach]\n64 = func_lever\n");
    assert_verdict(
        &played, &(Scene){NULL, "yes: use func_lever, touch trigger_changelevel", .findings = ""});
}
END_TEST

/* A file, and two parts of its error. */
static const char *const mistakes[][3] = {
    {"", "mod/logic.ini:1: ", "version = 1"},
    {"# Levers.\n[behaviour]\n", "mod/logic.ini:2: ", "version = 1"},
    {"\nversion = 2\n", "mod/logic.ini:2: ", "2"},
    {"version = 1\n\n[behavior]\n", "mod/logic.ini:3: ", "behaviour"},
    {"version = 1\n[behaviour]\n\nbuton = func_lever\n", "mod/logic.ini:4: ", "button"},
    {"version = 1\n[once]\ntrue = func_lever[wait\n", "mod/logic.ini:3: ", "func_lever[wait"},
    {"version = 1\n[once]\nfunc_lever\n", "mod/logic.ini:3: ", "="},
};

START_TEST(a_mistake_is_told_with_its_file_and_line) {
    g_auto(Played) played = played_by(mistakes[_i][0]);
    ck_assert_ptr_null(played.playtest);
    assert_error(played.error, mistakes[_i][1]);
    assert_error(played.error, mistakes[_i][2]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("rules");
    TCase *tests = add_case_in_folder(suite, "rules");
    tcase_add_test(tests, a_mod_adds_a_class_to_its_base);
    ADD_TABLE_TEST(tests, a_mistake_is_told_with_its_file_and_line, mistakes);
    return suite;
}
