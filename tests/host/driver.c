/* Runs the editor as a child process. Checks what it draws from screenshots, and locates its
 * widgets through the finder addon. */
#include "tests/host/driver.h"

#include <check.h>

#include "host/model/editor.h"

enum {
    NEAR_COLOUR = 30, /* in each channel: overlays are translucent */
    NEAR_PIXELS = 3,  /* reaches past a line or a marking */
};

static GSubprocess *process;
static GDataInputStream *answers; /* from finder/finder.c */
static BnEditor *mirror;          /* has the same map, to frame the camera as the editor does */
static BnCamera camera;
static BnVec2 corner; /* of the viewport */

static void add_finder(GSubprocessLauncher *launcher) {
    const char *others = g_getenv("BRUSHNAV_ADDON_PATH");
    g_autofree char *path = g_strconcat(EXAMPLE_FOLDER "/finder" G_SEARCHPATH_SEPARATOR_S,
                                        others ? others : BUILT_ADDON_FOLDER, NULL);
    g_subprocess_launcher_setenv(launcher, "BRUSHNAV_ADDON_PATH", path, TRUE);
}

GSubprocess *driver_spawn(const char *map_path, const char *const *arguments,
                          GSubprocessFlags flags) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, EDITOR_PROGRAM, map_path, NULL);
    if (arguments) g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
    if (flags & G_SUBPROCESS_FLAGS_STDIN_PIPE) add_finder(launcher);
    /* Mesa and Fontconfig leak. Our own memory is checked by the tests that need no window. */
    g_subprocess_launcher_setenv(launcher, "ASAN_OPTIONS", "detect_leaks=0", TRUE);
    g_autoptr(GError) error = NULL;
    GSubprocess *started =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)command, &error);
    ck_assert_msg(started, "%s", error->message);
    return started;
}

static void capture(void) {
    ck_assert_msg(g_subprocess_get_identifier(process), "the editor has ended");
    screen_capture();
}

typedef struct Widget {
    unsigned long window;    /* 0 if it is not shown */
    int x, y, width, height; /* x and y are of its middle */
    char text[256];
} Widget;

static Widget find_widget(const char *name) {
    GOutputStream *questions = g_subprocess_get_stdin_pipe(process);
    g_output_stream_printf(questions, NULL, NULL, NULL, "%s\n", name);
    g_autofree char *answer = g_data_input_stream_read_line(answers, NULL, NULL, NULL);
    ck_assert_msg(answer, "the editor has ended");
    char *rest;
    Widget widget = {.window = strtoul(answer, &rest, 10)};
    widget.x = (int)strtol(rest, &rest, 10);
    widget.y = (int)strtol(rest, &rest, 10);
    widget.width = (int)strtol(rest, &rest, 10);
    widget.height = (int)strtol(rest, &rest, 10);
    g_strlcpy(widget.text, rest + 1, sizeof widget.text);
    return widget;
}

/* "Level" is the viewport's name once it has a level to show. Two answers must agree, as the first
 * may come before the window is laid out. */
static bool find_viewport(void) {
    Widget viewport = find_widget("Level");
    if (!viewport.window) return false;
    BnVec2 size = {viewport.width, viewport.height};
    bool steady = bn_distance2(size, camera.screen) == 0;
    corner = screen_pixel_in(viewport.window, viewport.x - viewport.width / 2,
                             viewport.y - viewport.height / 2);
    camera.screen = size;
    return steady;
}

static void start(const char *map_path, const char *const *arguments) {
    process = driver_spawn(map_path, arguments,
                           G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    answers = g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
}

void driver_open_start_page(const char *const *arguments) {
    start(NULL, arguments);
    WAIT_UNTIL(screen_focus("brushnav"), "the editor did not start");
}

void driver_open(const char *map_path, const char *const *arguments) {
    start(map_path, arguments);
    mirror = bn_editor_new(NULL, NULL, NULL);
    ck_assert(bn_editor_read(mirror, map_path, NULL));
    bn_editor_show(mirror);
    while (!mirror->level) g_main_context_iteration(NULL, TRUE);
    g_autofree char *title = g_path_get_basename(map_path);
    WAIT_UNTIL(find_viewport() && screen_focus(title), "the editor drew no level");
    camera = bn_camera_overview(mirror->level->bounds, camera.screen);
    bn_level_frame(mirror->level, &camera);
}

static void save_screenshot(void) {
    const char *folder = g_getenv("BRUSHNAV_SCREENSHOTS");
    if (!folder) return;
    g_autofree char *path = g_strdup_printf("%s/%s.png", folder, tcase_name());
    screen_capture();
    screen_save(path);
}

void driver_close(void) {
    save_screenshot();
    screen_tap("Control_L+q");
    WAIT_UNTIL(!g_subprocess_get_identifier(process), "the editor did not quit");
    ck_assert_msg(g_subprocess_wait_check(process, NULL, NULL), "the editor ended badly");
    g_clear_object(&answers);
    g_clear_object(&process);
    g_clear_object(&mirror);
}

void driver_use_view(BnView view) {
    static const char *const keys[] = {[BN_VIEW_ORBIT] = "o",
                                       [BN_VIEW_FLY] = "f",
                                       [BN_VIEW_TOP] = "t",
                                       [BN_VIEW_FRONT] = "y",
                                       [BN_VIEW_SIDE] = "u"};
    screen_tap(keys[view]);
    camera.view = view;
    bn_level_frame(mirror->level, &camera);
}

BnCamera *driver_camera(void) {
    return &camera;
}

BnVec2 driver_pixel_of(BnVec3 point) {
    return bn_add2(corner, bn_camera_project(&camera, point));
}

static bool are_near(guint32 a, guint32 b) {
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > NEAR_COLOUR) return false;
    return true;
}

static bool is_drawn(BnVec2 pixel, guint32 colour) {
    capture();
    for (int y = -NEAR_PIXELS; y <= NEAR_PIXELS; y++)
        for (int x = -NEAR_PIXELS; x <= NEAR_PIXELS; x++)
            if (are_near(screen_pixel((int)pixel.x + x, (int)pixel.y + y), colour)) return true;
    return false;
}

static void expect(BnVec3 point, guint32 colour, bool drawn) {
    BnVec2 pixel = driver_pixel_of(point);
    WAIT_UNTIL(is_drawn(pixel, colour) == drawn, "(%g %g %g) is %06x, and should %s %06x", point.x,
               point.y, point.z, screen_pixel((int)pixel.x, (int)pixel.y), drawn ? "be" : "not be",
               colour);
}

void driver_expect(BnVec3 point, guint32 colour) {
    expect(point, colour, true);
}

void driver_expect_gone(BnVec3 point, guint32 colour) {
    expect(point, colour, false);
}

/* ---- The mouse in the viewport ---- */

void driver_click(BnVec3 point) {
    screen_move(driver_pixel_of(point));
    screen_click(LEFT_BUTTON);
}

void driver_hold_drag(BnVec3 from, BnVec3 to) {
    screen_move(driver_pixel_of(from));
    screen_button(LEFT_BUTTON, true);
    screen_move(bn_mix2(driver_pixel_of(from), driver_pixel_of(to), 0.5));
    screen_move(driver_pixel_of(to));
}

void driver_drop(void) {
    screen_button(LEFT_BUTTON, false);
}

void driver_drag(BnVec3 from, BnVec3 to) {
    driver_hold_drag(from, to);
    driver_drop();
}

/* ---- Widgets ---- */

/* A widget that was just shown or scrolled to may still move, so its position must repeat. */
static bool is_at_rest(const char *name, Widget *last, int *n_agreeing) {
    enum { ENOUGH = 3 };
    Widget now = find_widget(name);
    *n_agreeing = now.window && now.x == last->x && now.y == last->y ? *n_agreeing + 1 : 0;
    *last = now;
    return *n_agreeing == ENOUGH;
}

void driver_press(const char *name) {
    Widget widget = {0};
    int n_agreeing = 0;
    WAIT_UNTIL(is_at_rest(name, &widget, &n_agreeing), "there is no \"%s\" to press", name);
    screen_move(screen_pixel_in(widget.window, widget.x, widget.y));
    screen_click(LEFT_BUTTON);
}

void driver_fill(const char *name, const char *text) {
    driver_press(name);
    screen_tap("Control_L+a");
    screen_tap("BackSpace");
    screen_type(text);
    screen_tap("Return");
}

void driver_select(const char *words) {
    bool was_shown = find_widget("Search the map").window;
    screen_tap("Control_L+f");
    driver_fill("Search the map", words);
    if (!was_shown) driver_show_outline(false);
}

void driver_show_outline(bool shown) {
    if (shown != (find_widget("Search the map").window != 0)) screen_tap("F9");
    (shown ? driver_expect_widget : driver_expect_no_widget)("Search the map");
    BnVec2 before = camera.screen;
    camera.screen = (BnVec2){0, 0};
    WAIT_UNTIL(find_viewport(), "the viewport has gone");
    if (bn_distance2(before, camera.screen) > 0) bn_level_frame(mirror->level, &camera);
}

BnRect driver_bounds_of(const char *name) {
    Widget widget = {0};
    int n_agreeing = 0;
    WAIT_UNTIL(is_at_rest(name, &widget, &n_agreeing), "\"%s\" is not shown", name);
    BnVec2 low =
        screen_pixel_in(widget.window, widget.x - widget.width / 2, widget.y - widget.height / 2);
    return (BnRect){low, bn_add2(low, (BnVec2){widget.width, widget.height})};
}

void driver_expect_widget(const char *name) {
    WAIT_UNTIL(find_widget(name).window, "\"%s\" is not shown", name);
}

void driver_expect_no_widget(const char *name) {
    WAIT_UNTIL(!find_widget(name).window, "\"%s\" is still shown", name);
}

void driver_expect_text(const char *name, const char *text) {
    Widget widget;
    WAIT_UNTIL((widget = find_widget(name)).window && g_str_equal(widget.text, text),
               "\"%s\" holds \"%s\", not \"%s\"", name, widget.text, text);
}

/* ---- The file ---- */

static bool saves_as(const char *pattern, char **text) {
    screen_tap("Control_L+s");
    g_clear_pointer(text, g_free);
    return g_file_get_contents(mirror->map->path, text, NULL, NULL) &&
           g_pattern_match_simple(pattern, *text);
}

void driver_expect_saved(const char *pattern) {
    g_autofree char *text = NULL;
    WAIT_UNTIL(saves_as(pattern, &text), "the file is not %.1000s but %.2500s", pattern, text);
}
