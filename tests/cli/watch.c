/* Saves files under a running `brushnav watch`, and reads what it prints. */
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>

#include "tests/map/fixture.h"

#define HALL_OF(length) WORLD(KEY("_world", "solid")) ROOM(0, 0, 0, length, 100, 128)

static GSubprocess *process;
static GDataInputStream *lines;

/* A save may be seen half done, so lines before the expected one are passed over. */
static void await(const char *part) {
    for (bool found = false; !found;) {
        g_autofree char *line = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
        ck_assert_msg(line, "watch ended before \"%s\"", part);
        ck_assert(g_str_has_prefix(line, "{") && g_str_has_suffix(line, "}"));
        found = strstr(line, part) != NULL;
    }
}

static void start(const char *map, const char *option, const char *first) {
    write_file("a.map", map);
    process = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, g_getenv("BRUSHNAV"), "watch",
                               "a.map", "--json", "--no-cache", "-o", "a.bnav", option, NULL);
    lines = g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
    await(first);
}

static void stop(void) {
    g_subprocess_send_signal(process, SIGTERM);
    ck_assert(g_subprocess_wait_check(process, NULL, NULL));
    g_object_unref(lines);
    g_object_unref(process);
}

static void overwrite(const char *text, size_t size) {
    FILE *file = g_fopen("a.map", "wb");
    ck_assert(file && fwrite(text, 1, size, file) == size && fclose(file) == 0);
}

START_TEST(every_way_of_saving_is_followed) {
    start(HALL_OF(200), NULL, "\"area\":20000,");
    overwrite(HALL_OF(300), strlen(HALL_OF(300))); /* of the same size, within the same second */
    await("\"area\":30000,");
    ck_assert_int_eq(g_rename("a.map", "a.bak"), 0);
    await("\"error\":");
    write_file("a.map", HALL_OF(200));
    await("\"built\":0,");
    stop();
}
END_TEST

START_TEST(a_half_written_map_leaves_the_last_ground) {
    start(HALL_OF(200), NULL, "\"area\":20000,");
    g_autoptr(GMappedFile) before = g_mapped_file_new("a.bnav", FALSE, NULL);
    overwrite(HALL_OF(400), strlen(HALL_OF(400)) - 40);
    await("\"error\":\"a.map:");
    g_autoptr(GMappedFile) after = g_mapped_file_new("a.bnav", FALSE, NULL);
    g_autoptr(GBytes) first = g_mapped_file_get_bytes(before);
    g_autoptr(GBytes) second = g_mapped_file_get_bytes(after);
    ck_assert(g_bytes_equal(first, second));
    overwrite(HALL_OF(400), strlen(HALL_OF(400)));
    await("\"area\":40000,");
    stop();
}
END_TEST

START_TEST(the_files_that_go_with_a_map_are_followed) {
    start(HALL POINT("prop_model", "128 128 0", KEY("model", "crate.obj") KEY("nav_role", "both"))
              POINT("misc_external_map", "0 0 0", KEY("_external_map", "b.map")),
          NULL, "missing-model");
    write_file("crate.obj", CRATE_OBJ);
    await("\"warnings\":[{\"code\":\"missing-instance\"");
    write_file("b.map", WORLD(BOX(0, 0, 0, 16, 16, 16, "stone")));
    await("\"warnings\":[]");
    write_file("brushnav.ini", "profiles = mine.ini\n");
    await("mine.ini");
    write_file("mine.ini", "[giant]\nwidth = 300\nheight = 56\n");
    await("wide-profile");
    stop();
}
END_TEST

#define LEVEL                                                                                      \
    HALL POINT("info_player_start", "64 64 24", "")                                                \
        ENTITY("trigger_changelevel", BOX(200, 0, 0, 232, 64, 64, "trigger"))

START_TEST(each_build_is_played_if_that_is_asked) {
    start(LEVEL, "--play", "\"finishable\":true,\"findings\":[]");
    write_file("a.map", HALL POINT("info_player_start", "64 64 24", ""));
    await("\"finishable\":false,\"findings\":[{\"code\":\"cannot-finish\"");
    write_file("a.map", HALL);
    await("\"finishable\":null,\"findings\":[]");
    stop();
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("watch");
    TCase *tests = add_case_in_folder(suite, "watch");
    tcase_add_test(tests, every_way_of_saving_is_followed);
    tcase_add_test(tests, a_half_written_map_leaves_the_last_ground);
    tcase_add_test(tests, the_files_that_go_with_a_map_are_followed);
    tcase_add_test(tests, each_build_is_played_if_that_is_asked);
    return suite;
}
