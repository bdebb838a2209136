/* Tests editing in the real window, with the mouse and keys. */
#include "host/render/renderer.h"
#include "map/game/bounds.h"
#include "map/read/read.h"
#include "tests/host/driver.h"
#include "tests/map/fixture.h"

enum {
    FLOOR = 0xa7aebd,
    DETAIL = 0xc7b9a3,
    WATER = 0x85a2c8,
    OUTLINE = 0xffffff,
    GUIDE = 0xff6ee6
};

#define PATH "yard.map"
#define YARD                                                                                       \
    WORLD(KEY("_world", "solid"))                                                                  \
    ENTITY("func_room", BOX(0, 0, 0, 256, 256, 128, "air") BOX(384, 0, 0, 512, 256, 128, "air"))   \
    ENTITY("func_detail", BOX(32, 32, 0, 96, 64, 32, "wood"))

enum { WORLD_AT, ROOM_AT, CRATE_AT, NEW_AT }; /* indices of the entities */

static const BnVec3 ON_CRATE = {64, 48, 32}, CRATE_EDGE = {64, 32, 32};

static void open_yard(void) {
    screen_start();
    g_setenv("BRUSHNAV_ADDON_PATH", "", TRUE);
    write_file(PATH, YARD);
    driver_open(PATH, NULL);
    driver_use_view(BN_VIEW_TOP);
}

static void close_yard(void) {
    driver_close();
    screen_stop();
}

static BnBox saved_box(int entity, int brush) {
    screen_tap("Control_L+s");
    g_autoptr(BnMap) map = bn_map_read(PATH, NULL);
    if (entity >= map->n_entities || brush >= map->entities[entity].n_brushes) return BN_BOX_EMPTY;
    return bn_brush_bounds(&map->entities[entity].brushes[brush]);
}

static void expect_box(int entity, int brush, BnBox wanted) {
    BnBox box;
    WAIT_UNTIL(
        (box = saved_box(entity, brush), bn_length3(bn_sub3(box.low, wanted.low)) < 0.01 &&
                                             bn_length3(bn_sub3(box.high, wanted.high)) < 0.01),
        "the brush is from (%g %g %g) to (%g %g %g)", box.low.x, box.low.y, box.low.z, box.high.x,
        box.high.y, box.high.z);
}

static void select_crate(void) {
    driver_click(ON_CRATE);
    driver_expect(CRATE_EDGE, OUTLINE);
}

START_TEST(a_drawn_box_snaps_shows_its_size_and_is_one_step) {
    BnVec3 middle = {168, 168, 48};
    driver_press("Detail");
    driver_fill("Height", "48");
    driver_hold_drag((BnVec3){131, 125, 0}, (BnVec3){205, 196, 0});
    driver_expect_widget("80 × 64 × 48");
    driver_expect((BnVec3){208, 168, 0}, GUIDE);
    driver_drop();
    screen_tap("Control_L+Shift_L+a");
    expect_box(NEW_AT, 0, (BnBox){{128, 128, 0}, {208, 192, 48}});
    driver_expect_gone(middle, FLOOR);
    driver_expect(middle, DETAIL);
    screen_tap("Control_L+z");
    driver_expect_saved(YARD);
    driver_expect(middle, FLOOR);
    screen_tap("Control_L+Shift_L+z");
    expect_box(NEW_AT, 0, (BnBox){{128, 128, 0}, {208, 192, 48}});
    driver_expect_widget("func_detail"); /* it is selected again */
}
END_TEST

START_TEST(air_joins_the_room_and_a_room_stands_alone) {
    BnVec3 in_doorway = {328, 136, 0};
    driver_expect(in_doorway, BN_BACKGROUND_RGB);
    screen_tap("Shift_L+r");
    driver_drag((BnVec3){240, 96, 0}, (BnVec3){400, 160, 0});
    expect_box(ROOM_AT, 2, (BnBox){{240, 96, 0}, {400, 160, 96}});
    driver_expect(in_doorway, FLOOR);
    screen_tap("r");
    driver_drag((BnVec3){288, 192, 0}, (BnVec3){352, 240, 0});
    expect_box(NEW_AT, 0, (BnBox){{288, 192, 0}, {352, 240, 128}});
    driver_expect_saved("*func_detail*func_room*");
}
END_TEST

START_TEST(solid_and_water_go_into_the_world) {
    screen_tap("b");
    screen_move(driver_pixel_of((BnVec3){400, 16, 0}));
    driver_expect_widget("*For a ledge, use Detail (E).");
    driver_drag((BnVec3){400, 16, 0}, (BnVec3){432, 48, 0});
    expect_box(WORLD_AT, 0, (BnBox){{400, 16, 0}, {432, 48, 128}});
    screen_tap("l");
    driver_drag((BnVec3){128, 128, 0}, (BnVec3){224, 224, 0});
    expect_box(WORLD_AT, 1, (BnBox){{128, 128, 0}, {224, 224, 32}});
    screen_tap("Control_L+Shift_L+a");
    driver_expect((BnVec3){168, 168, 32}, WATER);
}
END_TEST

START_TEST(a_drag_moves_and_escape_cancels_it) {
    BnVec3 elsewhere = {160, 176, 32}, edge_elsewhere = {160, 160, 32};
    select_crate();
    driver_hold_drag(ON_CRATE, elsewhere);
    driver_expect(edge_elsewhere, OUTLINE);
    driver_expect(ON_CRATE, FLOOR);
    screen_tap("Escape");
    driver_drop();
    driver_expect(CRATE_EDGE, OUTLINE);
    driver_expect(elsewhere, FLOOR);
    driver_drag(ON_CRATE, elsewhere);
    expect_box(CRATE_AT, 0, (BnBox){{128, 160, 0}, {192, 192, 32}});
    screen_key("Alt_L", true);
    driver_drag(elsewhere, (BnVec3){160, 176 + 48, 32});
    screen_key("Alt_L", false);
    expect_box(CRATE_AT, 0, (BnBox){{128, 160, 48}, {192, 192, 80}});
    screen_tap("Control_L+z");
    screen_tap("Control_L+z");
    driver_expect_saved(YARD);
}
END_TEST

START_TEST(keys_nudge_turn_copy_and_delete) {
    select_crate();
    screen_tap("Right");
    screen_tap("bracketright");
    screen_tap("Up");
    screen_tap("Alt_L+Up");
    expect_box(CRATE_AT, 0, (BnBox){{48, 64, 32}, {112, 96, 64}});
    screen_tap("bracketleft");
    screen_tap("Alt_L+Left");
    expect_box(CRATE_AT, 0, (BnBox){{64, 48, 32}, {96, 112, 64}});
    screen_tap("Control_L+d");
    screen_tap("Left");
    expect_box(CRATE_AT, 1, (BnBox){{48, 48, 32}, {80, 112, 64}});
    screen_tap("Control_L+a");
    screen_tap("Delete");
    driver_expect_saved(WORLD(KEY("_world", "solid")));
    for (int i = 0; i < 7; i++) screen_tap("Control_L+z");
    driver_expect_saved(YARD);
}
END_TEST

START_TEST(a_face_is_pulled_but_never_through_its_brush) {
    select_crate();
    screen_key("Shift_L", true);
    driver_drag((BnVec3){98, 48, 32}, (BnVec3){162, 48, 32});
    screen_key("Shift_L", false);
    expect_box(CRATE_AT, 0, (BnBox){{32, 32, 0}, {160, 64, 32}});
    driver_expect((BnVec3){144, 32, 32}, OUTLINE);
    screen_key("Shift_L", true);
    driver_hold_drag((BnVec3){162, 48, 32}, (BnVec3){50, 48, 32});
    driver_expect_widget("*16 × 32 × 32");
    screen_move(driver_pixel_of((BnVec3){2, 48, 32}));
    driver_drop();
    screen_key("Shift_L", false);
    expect_box(CRATE_AT, 0, (BnBox){{32, 32, 0}, {48, 64, 32}});
}
END_TEST

START_TEST(a_floor_selects_its_air_brush_and_a_wall_is_pulled) {
    driver_click((BnVec3){448, 128, 0});
    driver_expect_widget("1 of 2 brushes*128 × 256 × 128*");
    screen_key("Shift_L", true);
    driver_drag((BnVec3){380, 128, 0}, (BnVec3){316, 128, 0});
    screen_key("Shift_L", false);
    expect_box(ROOM_AT, 1, (BnBox){{320, 0, 0}, {512, 256, 128}});
    driver_expect((BnVec3){344, 136, 0}, FLOOR);
}
END_TEST

START_TEST(a_prop_is_placed_turned_and_scaled) {
    write_file("models/crate.obj", CRATE_OBJ);
    screen_tap("p");
    driver_expect_widget("models/crate.obj");
    driver_click((BnVec3){163, 157, 0});
    screen_tap("comma");
    screen_tap("equal");
    driver_expect_text("origin", "160 160 0");
    driver_expect_text("scale", "1.25");
    driver_expect_saved(YARD "*prop_model*" KEY("model", "models/crate.obj") "*15*");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("host");
    TCase *tests = add_case_in_folder(suite, "editing");
    tcase_add_checked_fixture(tests, open_yard, close_yard);
    tcase_add_test(tests, a_drawn_box_snaps_shows_its_size_and_is_one_step);
    tcase_add_test(tests, air_joins_the_room_and_a_room_stands_alone);
    tcase_add_test(tests, solid_and_water_go_into_the_world);
    tcase_add_test(tests, a_drag_moves_and_escape_cancels_it);
    tcase_add_test(tests, keys_nudge_turn_copy_and_delete);
    tcase_add_test(tests, a_face_is_pulled_but_never_through_its_brush);
    tcase_add_test(tests, a_floor_selects_its_air_brush_and_a_wall_is_pulled);
    tcase_add_test(tests, a_prop_is_placed_turned_and_scaled);
    return suite;
}
