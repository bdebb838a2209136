/* Saving maps: backups, symlinks, permissions and a full disk. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "map/save.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/map/fixture.h"

#define OLD WORLD("")
#define NEW HALL

enum { NOBODY = 65534 };

static GError *save_new(const char *path) {
    g_autoptr(BnMap) map = parse_map(NEW);
    GError *error = NULL;
    ck_assert(bn_map_save(map, path, &error) == !error);
    return error;
}

static int count_files(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (g_dir_read_name(listing)) count++;
    return count;
}

START_TEST(the_backup_is_the_last_version_that_differed) {
    write_file("a.map", OLD);
    for (int i = 0; i < 2; i++) ck_assert_ptr_null(save_new("a.map"));
    assert_file("a.map", NEW);
    assert_file("a.map.bak", OLD);
    ck_assert_int_eq(count_files("."), 2);
}

START_TEST(links_and_permissions_are_kept) {
    write_file("real/a.map", OLD);
    ck_assert_int_eq(g_chmod("real/a.map", 0660), 0);
    ck_assert_int_eq(symlink("a.map", "real/near.map"), 0);
    ck_assert_int_eq(symlink("real/near.map", "far.map"), 0);
    ck_assert_ptr_null(save_new("far.map"));
    assert_file("real/a.map", NEW);
    ck_assert(g_file_test("far.map", G_FILE_TEST_IS_SYMLINK));
    GStatBuf status;
    ck_assert_int_eq(g_stat("real/a.map", &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0660);
}

/* The disk fills up during the backup, or after it. */
START_TEST(a_full_disk_leaves_the_old_file_whole) {
    write_file("a.map", OLD);
    g_autoptr(BnMap) map = parse_map(NEW);
    g_autoptr(GError) error = NULL;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){_i ? sizeof OLD : 8, usual.rlim_max});
    bn_map_save(map, "a.map", &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_error(error, "a.map: cannot be saved: File too large");
    assert_file("a.map", OLD);
    ck_assert_int_eq(count_files("."), 1 + _i);
}

static const struct { int folder, file; } read_only[] = {{0555, 0666}, {0777, 0444}};

START_TEST(what_is_read_only_is_left_alone) {
    write_file("a.map", OLD);
    g_autoptr(BnMap) map = parse_map(NEW);
    g_autoptr(GError) error = NULL;
    ck_assert_int_eq(g_chmod("a.map", read_only[_i].file), 0);
    ck_assert_int_eq(g_chmod(".", read_only[_i].folder), 0);
    bool root = geteuid() == 0; /* who may write anywhere */
    ck_assert(!root || seteuid(NOBODY) == 0);
    bn_map_save(map, "a.map", &error);
    ck_assert(!root || seteuid(0) == 0);
    ck_assert_int_eq(g_chmod(".", 0700), 0);
    assert_error(error, "a.map: cannot be saved: Permission denied");
    assert_file("a.map", OLD);
}

START_TEST(a_text_is_saved_with_no_backup_and_not_if_it_is_locked) {
    write_file("a.ini", "old");
    g_auto(BnText) first = bn_text_copy("first", 5), second = bn_text_copy("second", 6);
    ck_assert(bn_text_save(&first, "a.ini", NULL));
    ck_assert_int_eq(count_files("."), 1);
    ck_assert_int_eq(g_chmod("a.ini", 0444), 0);
    g_autoptr(GError) error = NULL;
    ck_assert(!bn_text_save(&second, "a.ini", &error));
    assert_error(error, "a.ini: cannot be saved: Permission denied");
    assert_file("a.ini", "first");
}

START_TEST(a_path_that_is_no_file_is_refused) {
    ck_assert_int_eq(symlink("loop", "loop"), 0);
    g_autoptr(GError) error = save_new((const char *[]){".", "loop", "gone/a.map"}[_i]);
    assert_error(error, (const char *[]){"not a regular", "symbolic links", "No such"}[_i]);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("save");
    TCase *tests = add_case_in_folder(suite, "save");
    tcase_add_test(tests, the_backup_is_the_last_version_that_differed);
    tcase_add_test(tests, links_and_permissions_are_kept);
    tcase_add_loop_test(tests, a_full_disk_leaves_the_old_file_whole, 0, 2);
    ADD_TABLE_TEST(tests, what_is_read_only_is_left_alone, read_only);
    tcase_add_test(tests, a_text_is_saved_with_no_backup_and_not_if_it_is_locked);
    tcase_add_loop_test(tests, a_path_that_is_no_file_is_refused, 0, 3);
    return suite;
}
