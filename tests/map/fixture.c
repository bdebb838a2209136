/* Gives each test a temporary folder, and writes and compares small files. */
#include "tests/map/fixture.h"
#include "map/read/read.h"

#include <glib/gstdio.h>

static char *folder;

static void enter_folder(void) {
    folder = g_dir_make_tmp("brushnav-XXXXXX", NULL);
    ck_assert_ptr_nonnull(folder);
    ck_assert_int_eq(g_chdir(folder), 0);
    g_autofree char *configuration = g_build_filename(folder, "config", NULL);
    g_setenv("XDG_CONFIG_HOME", configuration, TRUE);
    g_autofree char *state = g_build_filename(folder, "state", NULL);
    g_setenv("XDG_STATE_HOME", state, TRUE);
    g_autofree char *cache = g_build_filename(folder, "cache", NULL);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
}

static void remove_tree(const char *path) {
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    g_remove(path);
}

static void leave_folder(void) {
    ck_assert_int_eq(g_chdir(".."), 0);
    remove_tree(folder);
    g_free(folder);
}

TCase *add_case_in_folder(Suite *suite, const char *name) {
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    suite_add_tcase(suite, tests);
    return tests;
}

void write_file(const char *path, const char *text) {
    g_autofree char *parent = g_path_get_dirname(path);
    ck_assert_int_eq(g_mkdir_with_parents(parent, 0700), 0);
    ck_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

BnMap *parse_map(const char *text) {
    g_autoptr(GError) error = NULL;
    BnMap *map = bn_map_parse(text, strlen(text), "test.map", &error);
    ck_assert_msg(map, "%s", error ? error->message : "");
    return map;
}

void assert_point(BnVec3 point, double x, double y, double z) {
    ck_assert_msg(bn_length3(bn_sub3(point, (BnVec3){x, y, z})) < 1e-4, "%g %g %g is not %g %g %g",
                  point.x, point.y, point.z, x, y, z);
}

void assert_file(const char *path, const char *text) {
    g_autofree char *found = NULL;
    ck_assert_msg(g_file_get_contents(path, &found, NULL, NULL), "%s cannot be read", path);
    ck_assert_str_eq(found, text);
}
