/* Small maps and helpers that the window tests of the Navigation tool share. */
#pragma once

#include "plugin/report/colouring.h"
#include "tests/host/driver.h"
#include "tests/map/fixture.h"

#define PATH "scene.map"
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `keys` is text that is pasted on */
#define PROP(place, model, keys) ENTITY("prop_model", KEY("origin", place) KEY("model", model) keys)

/* Leaves HALL by a passage that is 48 wide. */
#define PASSAGE ENTITY("func_room", BOX(256, 96, 0, 512, 144, 128, "air"))
#define IN_PASSAGE ((BnVec3){384, 120, 0})

/* HALL, PASSAGE and a room like HALL beyond it. A straight line joins WEST and EAST. */
#define TWO_ROOMS HALL PASSAGE ENTITY("func_room", BOX(512, 0, 0, 768, 256, 128, "air"))
#define WEST ((BnVec3){64, 120, 0})
#define EAST ((BnVec3){704, 120, 0})

static inline guint32 rgb_of(BnSwatch swatch) {
    return (guint32)(swatch.red << 16 | swatch.green << 8 | swatch.blue);
}

static inline guint32 colour_of(BnFill fill) {
    return rgb_of(bn_fill_swatch(fill));
}

static inline guint32 colour_for(BnReason reason) {
    return rgb_of(bn_band_swatch(BN_COLOUR_BY_VERDICT, bn_band_of_reason(reason)));
}

/* Seen from the top. The user's configuration is in the test's folder. */
static inline void open_scene(const char *map_text) {
    g_autofree char *configuration = g_canonicalize_filename("config", NULL);
    g_setenv("XDG_CONFIG_HOME", configuration, TRUE);
    write_file(PATH, map_text);
    driver_open(PATH, (const char *[]){"--tool", "navigation", NULL});
    driver_use_view(BN_VIEW_TOP);
    driver_expect_widget("* × *"); /* an agent's size: the map is built */
}

static inline void colour_by(BnColourBy by) {
    driver_press("Colour by");
    driver_press(bn_colouring_name(by));
    driver_expect_no_widget(bn_colouring_name(BN_COLOUR_BY_SOURCE)); /* the list has closed */
}

static inline void open_from_menu(const char *entry) {
    driver_press("Export and sectors");
    driver_press(entry);
    driver_expect_no_widget(entry);
}

static inline void test_route(BnVec3 from, BnVec3 to) {
    screen_tap("n");
    driver_expect_widget("Test a route");
    driver_click(from);
    driver_click(to);
    driver_expect_widget("*oute for *");
}

/* So that neither the ghost nor the hint covers anything. */
static inline void put_pointer_away(void) {
    screen_move((BnVec2){SCREEN_WIDTH - 8, SCREEN_HEIGHT - 8});
}

static inline void close_scene(void) {
    driver_close();
    screen_stop();
}

static inline TCase *add_window_case(Suite *suite, const char *name) {
    TCase *tests = add_case_in_folder(suite, name);
    tcase_add_checked_fixture(tests, screen_start, close_scene);
    return tests;
}
