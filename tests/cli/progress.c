/* Runs commands on a pseudo-terminal, and plays back what they write there. */
#include <fcntl.h>
#include <gio/gio.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/map/fixture.h"

#define YARD                                                                                       \
    HALL POINT("info_player_start", "64 64 24", "")                                                \
        POINT("prop_model", "8 9 10", KEY("model", "a.obj"))

typedef struct Terminal {
    int fd;
    GSubprocess *process;
    GString *written;
} Terminal;

static void clear_terminal(Terminal *terminal) {
    close(terminal->fd);
    g_object_unref(terminal->process);
    g_string_free(terminal->written, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Terminal, clear_terminal)

/* `arguments` may redirect, as in a shell. `delay` is NULL for the default. */
static Terminal start(const char *arguments, const char *delay) {
    write_file("a.map", YARD);
    write_file("pairs", "64 64 0 128 128 0\n#N/A\n64 64 0 900 0 0\n");
    unlink("a.sectors/a.bnsector");
    write_file("a.bnworld", "[world]\nversion = 1\nname = w\n[sector a]\nmap = a.map\n");
    int fd = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(fd >= 0 && grantpt(fd) == 0 && unlockpt(fd) == 0);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_take_stdout_fd(launcher, open(ptsname(fd), O_WRONLY | O_NOCTTY));
    g_subprocess_launcher_setenv(launcher, "BRUSHNAV_PROGRESS_DELAY", delay ? delay : "", TRUE);
    g_autofree char *line = g_strconcat("exec \"$BRUSHNAV\" ", arguments, " --no-cache", NULL);
    return (Terminal){fd, g_subprocess_launcher_spawn(launcher, NULL, "sh", "-c", line, NULL),
                      g_string_new(NULL)};
}

/* False once the program has ended. */
static bool read_more(Terminal *terminal) {
    char block[4096];
    ssize_t size = read(terminal->fd, block, sizeof block);
    if (size > 0) g_string_append_len(terminal->written, block, size);
    return size > 0;
}

static void await(Terminal *terminal, const char *part) {
    while (!strstr(terminal->written->str, part))
        ck_assert_msg(read_more(terminal), "no \"%s\" in: %s", part, terminal->written->str);
}

/* What the terminal shows once the program has ended, without the spaces that end a line. */
static char *final_screen(Terminal *terminal) {
    while (read_more(terminal)) {
    }
    ck_assert(g_subprocess_wait(terminal->process, NULL, NULL));
    g_auto(GStrv) rows = g_strsplit(terminal->written->str, "\n", -1);
    for (char **row = rows; *row; row++) {
        size_t column = 0, length = 0;
        for (const char *at = *row; *at; at++) {
            if (*at == '\r')
                column = 0;
            else
                (*row)[column++] = *at;
            length = MAX(length, column);
        }
        (*row)[length] = '\0';
        g_strchomp(*row);
    }
    return g_strjoinv("\n", rows);
}

static const struct {
    const char *arguments, *phase;
} commands[] = {
    {"build a.map", "Measuring"},
    {"build missing.map", "Reading the map"},
    {"build a.map -o a.bnav --json", "Writing the ground"},
    {"build a.map --report a.html", "Drawing the plans"},
    {"check a.map", "Measuring"},
    {"patches a.map", "Measuring"},
    {"patches a.map >list", "Listing the patches"},
    {"probe a.map --at 8,8,8", "Probing"},
    {"probe a.map --at 8,8,8 --json", "Probing"},
    {"route a.map --pairs pairs", "Finding routes: 50%"},
    {"route a.map --pairs pairs --json", "Making the navmesh"},
    {"reach a.map", "Finding what is in reach"},
    {"diff a.map a.map", "Comparing"},
    {"plan a.map -o a.png", "Drawing the plan"},
    {"export a.map --format godot -o a.tres", "Exporting"},
    {"overlay a.map --editor trenchbroom", "Writing the model"},
    {"sectors a.bnworld", "Building a sector"},
};

START_TEST(progress_is_shown_and_leaves_no_trace) {
    g_auto(Terminal) quiet = start(commands[_i].arguments, "inf");
    g_autofree char *expected = final_screen(&quiet);
    ck_assert_ptr_null(strstr(quiet.written->str, commands[_i].phase));
    g_auto(Terminal) terminal = start(commands[_i].arguments, "0");
    await(&terminal, commands[_i].phase);
    g_autofree char *screen = final_screen(&terminal);
    ck_assert_str_eq(screen, expected);
}
END_TEST

START_TEST(a_file_gets_no_progress) {
    g_auto(Terminal) terminal = start("build a.map 2>errors", "0");
    g_autofree char *screen = final_screen(&terminal), *errors = NULL;
    ck_assert_ptr_nonnull(strstr(screen, "Patches"));
    ck_assert_ptr_null(strstr(terminal.written->str, "Measuring"));
    ck_assert(g_file_get_contents("errors", &errors, NULL, NULL));
    ck_assert_str_eq(errors, "");
}
END_TEST

/* The command waits for its points until it has shown the line. */
START_TEST(a_phase_that_reports_nothing_is_shown_after_the_usual_delay) {
    ck_assert_int_eq(mkfifo("points", 0600), 0);
    g_auto(Terminal) terminal = start("probe a.map --points points --json", NULL);
    await(&terminal, "Reading the points: ");
    ck_assert_ptr_null(strstr(terminal.written->str, ": 0 s"));
    close(open("points", O_WRONLY));
    g_autofree char *screen = final_screen(&terminal);
    ck_assert_str_eq(screen, "[]\n");
}
END_TEST

START_TEST(watch_shows_nothing_while_it_waits) {
    g_auto(Terminal) terminal = start("watch a.map --json", "0");
    await(&terminal, "Measuring");
    await(&terminal, "}\r\n");
    g_subprocess_send_signal(terminal.process, SIGTERM);
    g_autofree char *screen = final_screen(&terminal);
    ck_assert(g_str_has_prefix(screen, "{") && g_str_has_suffix(terminal.written->str, "}\r\n"));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("progress");
    TCase *tests = add_case_in_folder(suite, "progress");
    ADD_TABLE_TEST(tests, progress_is_shown_and_leaves_no_trace, commands);
    tcase_add_test(tests, a_file_gets_no_progress);
    tcase_add_test(tests, a_phase_that_reports_nothing_is_shown_after_the_usual_delay);
    tcase_add_test(tests, watch_shows_nothing_while_it_waits);
    return suite;
}
