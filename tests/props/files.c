/* Tests the search for a game's files in folders and archives: priority, listing, and damaged or
 * hostile archives. */
#include "map/vfs/vfs.h"

#include <sys/stat.h>

#include "tests/map/fixture.h"
#include "tests/props/binary.h"

/* Each archive holds one file of one letter. */
static void write_pak(const char *path, const char *name, char letter) {
    g_autofree char *words = g_strdup_printf("'PACK' i13 i64 '%c' '%s' @69 i12 i1", letter, name);
    write_assembled(path, words);
}

/* `size` is what it claims to unpack to. */
static void write_zip(const char *path, const char *name, char letter, guint size) {
    size_t n = strlen(name);
    g_autofree char *entry = g_strdup_printf("s10 s0 s0 i0 i0 i1 i%u s%zu s0", size, n);
    g_autofree char *words = g_strdup_printf(
        "'PK' b3 b4 %s '%s%c' 'PK' b1 b2 s10 %s z14 '%s' 'PK' b5 b6 z4 s1 s1 i%zu i%zu s0", entry,
        name, letter, entry, name, 46 + n, 31 + n);
    write_assembled(path, words);
}

static BnVfs *mod_files(void) {
    return bn_vfs_new("q/mod/maps/a.map", NULL, (char *[]){"id1", NULL});
}

static int letter_of(const char *name) {
    g_autoptr(BnVfs) files = mod_files();
    g_autoptr(GBytes) bytes = bn_vfs_read(files, name);
    return bytes ? *(const guchar *)g_bytes_get_data(bytes, NULL) : '-';
}

START_TEST(each_higher_priority_source_hides_the_last) {
    ck_assert_int_eq(letter_of("d/x"), '-');
    write_pak("q/ID1/PAK0.PAK", "D/x", 'a');
    ck_assert_int_eq(letter_of("d\\X"), 'a');
    write_pak("q/mod/pak9.pak", "d/x", 'b');
    ck_assert_int_eq(letter_of("d/x"), 'b');
    write_pak("q/mod/pak10.pak", "d/x", 'c');
    ck_assert_int_eq(letter_of("d/x"), 'c');
    write_zip("q/mod/a.pk3", "d/X", 'd', 1);
    ck_assert_int_eq(letter_of("./d//x"), 'd');
    write_file("q/mod/b.pk3dir/d/x", "e");
    ck_assert_int_eq(letter_of("d/x"), 'e');
    write_zip("q/mod/C.pk4", "d/x", 'f', 1);
    ck_assert_int_eq(letter_of("d/x"), 'f');
    write_file("q/mod/D/X", "g");
    ck_assert_int_eq(letter_of("d/x"), 'g');
    write_file("q/mod/maps/d/x", "h");
    ck_assert_int_eq(letter_of("d/x"), 'h');
    ck_assert_int_eq(letter_of("../d/x"), 'g');
    ck_assert_int_eq(letter_of("d"), '-');
}
END_TEST

START_TEST(a_folder_is_listed_across_all_sources) {
    write_zip("q/mod/a.pk3", "Scripts/B.shader", 'a', 1);
    write_pak("q/id1/pak0.pak", "scripts/a.SHADER", 'a');
    write_file("q/mod/scripts/b.shader", "");
    write_file("q/mod/scripts/c.txt", "");
    g_autoptr(BnVfs) files = mod_files();
    g_auto(GStrv) names = bn_vfs_list(files, "scripts", ".shader");
    g_autofree char *joined = g_strjoinv(" ", names);
    ck_assert_str_eq(joined, "scripts/a.shader scripts/b.shader");
}
END_TEST

START_TEST(a_changed_archive_is_noticed_and_a_damaged_one_passed_over) {
    write_pak("q/mod/pak0.pak", "x", 'a');
    write_zip("q/mod/a.pk3", "y", 'b', 1);
    ck_assert_int_eq(letter_of("x"), 'a');
    write_zip("q/mod/a.pk3", "x", 'b', 1);
    ck_assert_int_eq(letter_of("x"), 'b');
    write_assembled("q/mod/a.pk3", "'PK' b3 b4 z40");
    write_assembled("q/mod/pak1.pak", "'PACK' i12 i-64");
    write_assembled("q/mod/b_dir.vpk", "i1437209140 i1 i3 'abc'");
    ck_assert_int_eq(letter_of("x"), 'a');
}
END_TEST

START_TEST(a_vpk_is_read_from_all_its_parts) {
    write_assembled("q/mod/pak01_dir.vpk",
                    "i1437209140 i2 i52 @28 'mdl~m/n~' "
                    "'a~' i0 s1 s7 i1 i2 s-1 'x' 'b~' i0 s0 s32767 i0 i1 s-1 z3 'w'");
    write_file("q/mod/pak01_007.vpk", "-yz");
    g_autoptr(BnVfs) files = mod_files();
    g_autoptr(GBytes) bytes = bn_vfs_read(files, "M/n/a.mdl");
    ck_assert_str_eq(g_bytes_get_data(bytes, NULL), "xyz");
    ck_assert_int_eq(letter_of("m/n/b.mdl"), 'w');
}
END_TEST

START_TEST(a_name_in_an_archive_never_leads_out_of_it) {
    write_zip("q/mod/a.pk3", "../out", 'a', 1);
    ck_assert_int_eq(letter_of("../out"), '-');
    ck_assert(!g_file_test("q/out", G_FILE_TEST_EXISTS));
    write_zip("q/mod/b.pk3", "in", 'a', 1);
    write_file("q/mod/loose", "b");
    g_autoptr(BnVfs) files = mod_files();
    g_auto(BnVfsFile) inside = {0}, outside = {0};
    ck_assert(bn_vfs_find(files, "in", &inside));
    ck_assert(!bn_vfs_find_beside(&inside, "../loose", &outside));
}
END_TEST

START_TEST(a_pipe_is_no_file_and_a_huge_one_is_not_unpacked) {
    write_zip("q/mod/a.pk3", "bomb", 'a', 1U << 31);
    ck_assert_int_eq(mkfifo("q/mod/pipe", 0600) | mkfifo("q/mod/z.pk3", 0600), 0);
    g_autofree char *absolute = g_canonicalize_filename("q/mod/pipe", NULL);
    ck_assert_int_eq(letter_of("pipe"), '-');
    ck_assert_int_eq(letter_of(absolute), '-');
    g_autoptr(BnVfs) files = mod_files();
    g_auto(BnVfsFile) found = {0};
    g_autoptr(GError) error = NULL;
    ck_assert(bn_vfs_find(files, "bomb", &found));
    ck_assert_ptr_null(bn_vfs_file_read(&found, &error));
    assert_error(error, "too large");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("files");
    TCase *tests = add_case_in_folder(suite, "files");
    tcase_add_test(tests, each_higher_priority_source_hides_the_last);
    tcase_add_test(tests, a_folder_is_listed_across_all_sources);
    tcase_add_test(tests, a_changed_archive_is_noticed_and_a_damaged_one_passed_over);
    tcase_add_test(tests, a_vpk_is_read_from_all_its_parts);
    tcase_add_test(tests, a_name_in_an_archive_never_leads_out_of_it);
    tcase_add_test(tests, a_pipe_is_no_file_and_a_huge_one_is_not_unpacked);
    return suite;
}
