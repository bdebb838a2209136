/* Saves and edits real maps: those that BRUSHNAV_MAPS lists by absolute path, one on each line. */
#include "map/read/read.h"
#include "tests/map/fixture.h"
#include "tests/map/random_edits.h"

static char **paths;

START_TEST(saves_byte_for_byte_and_undoes_any_edit) {
    g_autoptr(GError) error = NULL;
    g_autoptr(BnMap) map = bn_map_read(paths[_i], &error);
    ck_assert_msg(map, "%s", error ? error->message : "");
    check_saves_as(map, paths[_i]);
    check_random_edits(map, _i, 40);
}

Suite *test_suite(void) {
    const char *list = g_getenv("BRUSHNAV_MAPS");
    paths = g_strsplit(list && *list ? list : SAMPLE_MAP, "\n", -1);
    Suite *suite = suite_create("round trip");
    tcase_add_loop_test(add_case_in_folder(suite, "maps"), saves_byte_for_byte_and_undoes_any_edit,
                        0, (int)g_strv_length(paths));
    return suite;
}
