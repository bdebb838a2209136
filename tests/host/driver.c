#include "tests/host/driver.h"

#include <check.h>

#include "host/editor.h"
#include "host/renderer.h"

enum {
    NEAR_COLOUR = 30, /* in each channel: overlays are translucent */
    NEAR_PIXELS = 3,  /* reaches past a line or a marking */
};

static GSubprocess *process;
static BnEditor *twin; /* the same map, to frame the camera as the editor does */
static BnCamera camera;
static BnVec2 corner; /* of the viewport */

GSubprocess *driver_spawn(const char *map_path, const char *const *arguments,
                          GSubprocessFlags flags) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, EDITOR_PROGRAM, map_path, NULL);
    if (arguments) g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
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

/* The viewport is known by its background. Two looks must agree, as one may catch half a frame. */
static bool find_viewport(void) {
    capture();
    BnRect viewport = screen_bounds_of(BN_BACKGROUND_RGB);
    BnVec2 size = bn_sub2(viewport.high, viewport.low);
    bool steady = size.y > SCREEN_HEIGHT / 2.0 && bn_distance2(size, camera.screen) == 0;
    corner = viewport.low;
    camera.screen = size;
    return steady;
}

void driver_open(const char *map_path, const char *const *arguments) {
    process = driver_spawn(map_path, arguments, G_SUBPROCESS_FLAGS_NONE);
    twin = bn_editor_new(NULL, NULL, NULL);
    ck_assert(bn_editor_read(twin, map_path, NULL));
    bn_editor_show(twin);
    while (!twin->level) g_main_context_iteration(NULL, TRUE);
    g_autofree char *title = g_path_get_basename(map_path);
    WAIT_UNTIL(find_viewport() && screen_focus(title), "the editor drew no level");
    camera = bn_camera_overview(twin->level->bounds, camera.screen);
    bn_level_frame(twin->level, &camera);
}

static void save_screenshot(void) {
    const char *folder = g_getenv("BRUSHNAV_SCREENSHOTS");
    if (!folder) return;
    g_autofree char *path = g_strdup_printf("%s/%s.png", folder, tcase_name());
    screen_save(path);
}

void driver_close(void) {
    save_screenshot();
    screen_key("Control_L", true);
    screen_tap("q");
    screen_key("Control_L", false);
    WAIT_UNTIL(!g_subprocess_get_identifier(process), "the editor did not quit");
    ck_assert_msg(g_subprocess_wait_check(process, NULL, NULL), "the editor ended badly");
    g_clear_object(&process);
    g_clear_object(&twin);
}

void driver_use_view(BnView view) {
    static const char *const keys[] = {
        [BN_VIEW_ORBIT] = "o", [BN_VIEW_FLY] = "f", [BN_VIEW_TOP] = "t"};
    screen_tap(keys[view]);
    camera.view = view;
    bn_level_frame(twin->level, &camera);
}

BnCamera *driver_camera(void) {
    return &camera;
}

BnVec2 driver_pixel_of(BnVec3 place) {
    return bn_add2(corner, bn_camera_project(&camera, place));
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

static void expect(BnVec3 place, guint32 colour, bool drawn) {
    BnVec2 pixel = driver_pixel_of(place);
    WAIT_UNTIL(is_drawn(pixel, colour) == drawn, "(%g %g %g) is %06x, and should %s %06x", place.x,
               place.y, place.z, screen_pixel((int)pixel.x, (int)pixel.y), drawn ? "be" : "not be",
               colour);
}

void driver_expect(BnVec3 place, guint32 colour) {
    expect(place, colour, true);
}

void driver_expect_gone(BnVec3 place, guint32 colour) {
    expect(place, colour, false);
}
