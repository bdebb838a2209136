/* Runs Xvfb, sends input through the XTEST extension, and reads pixels back. */
#include "tests/host/screen.h"

#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>
#include <cairo.h>
#include <check.h>
#include <gio/gio.h>

static GSubprocess *server;
static Display *display;
static XImage *screenshot;

static void isolate(const char *number) {
    g_autofree char *name = g_strconcat(":", number, NULL);
    /* The editor remembers its layout, so each test starts with no preferences. */
    g_autofree char *config = g_strdup(TEST_HOME "/config-XXXXXX");
    ck_assert(g_mkdir_with_parents(TEST_HOME, 0700) == 0 && g_mkdtemp(config));
    const char *const variables[][2] = {
        {"DISPLAY", name},
        {"GDK_BACKEND", "x11"},
        {"GDK_SCALE", "1"},
        {"GTK_A11Y", "test"}, /* keeps accessible names, and needs no bus */
        {"GSETTINGS_BACKEND", "memory"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"XDG_CONFIG_HOME", config},
        {"XDG_DATA_HOME", TEST_HOME},
        {"XDG_CACHE_HOME", TEST_HOME},
        {"G_DEBUG", "fatal-criticals"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        g_setenv(variables[i][0], variables[i][1], TRUE);
}

void screen_start(void) {
    g_autoptr(GError) error = NULL;
    g_autofree char *size = g_strdup_printf("%dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT);
    server = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                              &error, "Xvfb", "-displayfd", "1", "-screen", "0", size, "-nolisten",
                              "tcp", "-terminate", NULL);
    ck_assert_msg(server, "%s", error->message);
    g_autoptr(GDataInputStream) said =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    g_autofree char *number = g_data_input_stream_read_line(said, NULL, NULL, NULL);
    ck_assert_msg(number, "Xvfb did not start");
    isolate(number);
    display = XOpenDisplay(NULL);
    ck_assert_ptr_nonnull(display);
    screen_move((BnVec2){0, 0});
}

/* The server ends when its last client has gone. */
void screen_stop(void) {
    if (screenshot) XDestroyImage(screenshot);
    screenshot = NULL;
    XCloseDisplay(display);
    g_clear_object(&server);
}

static bool is_shown_as(Window window, const char *title) {
    XWindowAttributes attributes;
    char *name = NULL;
    XFetchName(display, window, &name);
    bool found = g_strcmp0(name, title) == 0 &&
                 XGetWindowAttributes(display, window, &attributes) &&
                 attributes.map_state == IsViewable;
    XFree(name);
    return found;
}

bool screen_focus(const char *title) {
    Window root, parent, *windows;
    unsigned count;
    bool found = false;
    XGrabServer(display); /* so that no window goes while it is being asked */
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &windows, &count);
    for (unsigned i = 0; i < count && !found; i++) {
        found = is_shown_as(windows[i], title);
        if (found) XSetInputFocus(display, windows[i], RevertToPointerRoot, CurrentTime);
    }
    XFree(windows);
    XUngrabServer(display);
    XSync(display, False);
    return found;
}

void screen_move(BnVec2 pixel) {
    XTestFakeMotionEvent(display, 0, (int)pixel.x, (int)pixel.y, CurrentTime);
    XSync(display, False);
}

void screen_button(int button, bool down) {
    XTestFakeButtonEvent(display, (unsigned)button, down, CurrentTime);
    XSync(display, False);
}

void screen_click(int button) {
    screen_button(button, true);
    screen_button(button, false);
}

void screen_key(const char *name, bool down) {
    XTestFakeKeyEvent(display, XKeysymToKeycode(display, XStringToKeysym(name)), down, CurrentTime);
    XSync(display, False);
}

void screen_tap(const char *names) {
    g_auto(GStrv) keys = g_strsplit(names, "+", -1);
    guint count = g_strv_length(keys);
    for (guint i = 0; i < count; i++) screen_key(keys[i], true);
    while (count > 0) screen_key(keys[--count], false);
}

/* The keysym of a printable ASCII character is its code. */
void screen_type(const char *text) {
    for (; *text; text++) {
        KeySym symbol = (unsigned char)*text;
        bool shifted =
            XkbKeycodeToKeysym(display, XKeysymToKeycode(display, symbol), 0, 0) != symbol;
        if (shifted) screen_key("Shift_L", true);
        screen_tap(XKeysymToString(symbol));
        if (shifted) screen_key("Shift_L", false);
    }
}

BnVec2 screen_pixel_in(unsigned long window, int x, int y) {
    Window child;
    XTranslateCoordinates(display, window, DefaultRootWindow(display), x, y, &x, &y, &child);
    return (BnVec2){x, y};
}

void screen_capture(void) {
    if (screenshot) XDestroyImage(screenshot);
    screenshot = XGetImage(display, DefaultRootWindow(display), 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT,
                           AllPlanes, ZPixmap);
    ck_assert_ptr_nonnull(screenshot);
}

guint32 screen_pixel(int x, int y) {
    if (x < 0 || y < 0 || x >= SCREEN_WIDTH || y >= SCREEN_HEIGHT) return 0;
    return XGetPixel(screenshot, x, y) & 0xffffff;
}

BnRect screen_bounds_of(guint32 colour) {
    BnRect bounds = BN_RECT_EMPTY;
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++)
            if (screen_pixel(x, y) == colour) bounds = bn_rect_with(bounds, (BnVec2){x, y});
    bounds.high = bn_add2(bounds.high, (BnVec2){1, 1});
    return bounds;
}

void screen_save(const char *png_path) {
    cairo_surface_t *image = cairo_image_surface_create_for_data(
        (unsigned char *)screenshot->data, CAIRO_FORMAT_RGB24, SCREEN_WIDTH, SCREEN_HEIGHT,
        screenshot->bytes_per_line);
    ck_assert_int_eq(cairo_surface_write_to_png(image, png_path), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(image);
}
