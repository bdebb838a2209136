/* Tests which surfaces of a map are drawn. */
#include "host/render/framing.h"
#include "host/render/model_shapes.h"
#include "tests/map/fixture.h"

#define START ENTITY("info_player_start", KEY("origin", "50 50 24"))

/* Brushes that overlap at the corners, around a cube of air from 0 to 100. */
#define FLOOR BOX(-16, -16, -16, 116, 116, 0, "stone")
#define ROOF(texture) BOX(-16, -16, 100, 116, 116, 116, texture)
#define EAST_WALL(texture) BOX(100, -16, -16, 116, 116, 116, texture)
#define OTHER_WALLS                                                                                \
    BOX(-16, -16, -16, 0, 116, 116, "stone")                                                       \
    BOX(-16, -16, -16, 116, 0, 116, "stone") BOX(-16, 100, -16, 116, 116, 116, "stone")

static BnLevel *level;

static void forget_level(void) {
    g_clear_pointer(&level, bn_level_free);
}

static const BnModelShape *read_model(const char *name, void *user G_GNUC_UNUSED) {
    static const float triangle[9] = {0, 0, 5, 10, 0, 5, 0, 10, 5};
    static const BnModelShape box = {sizeof box, .high = {10, 20, 30}, .format = "obj"};
    static const BnModelShape leaf = {sizeof leaf, .triangles = triangle, .n_triangles = 1};
    return g_str_equal(name, "box") ? &box : g_str_equal(name, "leaf") ? &leaf : NULL;
}

static void build_in(const char *game_name, const char *text) {
    g_autoptr(BnMap) map = parse_map(text);
    g_autoptr(BnGame) game = bn_game_load(game_name, NULL);
    g_autoptr(GHashTable) shapes = bn_shapes_of_map(map, game, NULL, read_model, NULL);
    level = bn_level_new(&(BnLevelSource){map, game, shapes, NULL}, NULL, NULL);
}

static void build(const char *text) {
    build_in("general", text);
}

static void assert_area(BnSurfaceStyle style, double expected) {
    double twice = 0;
    for (int s = 0; s < level->surfaces.count; s++) {
        const BnDrawnSurface *surface = &level->surfaces.at[s];
        const BnCorner *corners = surface->facet.corners;
        for (int i = 2; i < surface->facet.count && surface->style == style; i++)
            twice += bn_dot3(surface->normal, bn_cross3(bn_sub3(corners[i - 1].at, corners[0].at),
                                                        bn_sub3(corners[i].at, corners[0].at)));
    }
    ck_assert_double_eq_tol(twice / 2, expected, 0.01);
}

static double height_seen_from_above(double x, double y, double cut_height) {
    BnHit hit =
        bn_level_pick(level, (BnRay){{x, y, 500}, {0, 0, -1}},
                      (BnPickFilter){{-INFINITY, cut_height}, BN_LAST_OPAQUE_SURFACE, NULL});
    return 500 - hit.distance;
}

START_TEST(a_sealed_level_shows_only_its_inside) {
    /* The box in the corner hides as much as it shows. */
    build(WORLD(FLOOR ROOF("stone") EAST_WALL("stone") OTHER_WALLS BOX(0, 0, 0, 10, 10, 10, "box"))
              START);
    assert_area(BN_SURFACE_STRUCTURE, 6 * 100 * 100);
    ck_assert_double_eq(height_seen_from_above(80, 80, INFINITY), 0);
    ck_assert_double_eq(height_seen_from_above(5, 5, INFINITY), 10);
    ck_assert(isinf(bn_level_initial_cut_height(level)));
}
END_TEST

#define SEALED WORLD(FLOOR ROOF("stone") EAST_WALL("stone") OTHER_WALLS) START
#define PARTITION(texture) BOX(70, 0, 0, 80, 100, 100, texture)

/* The game, and what neither divides the room nor makes it leak. */
static const char *const harmless[][2] = {
    {"quake", SEALED ENTITY("zone", PARTITION("trigger"))},
    {"halflife", SEALED ENTITY("func_wall", KEY("zhlt_noclip", "1") PARTITION("stone"))},
    {"halflife", SEALED ENTITY("func_illusionary", KEY("skin", "-3") PARTITION("stone"))},
    {"halflife2", SEALED POINT("info_overlay", "500 0 0", "")},
};

START_TEST(the_inside_is_what_the_game_makes_it) {
    build_in(harmless[_i][0], harmless[_i][1]);
    assert_area(BN_SURFACE_STRUCTURE, 6 * 100 * 100);
}
END_TEST

START_TEST(clip_seals_a_level_but_hides_nothing) {
    build(WORLD(FLOOR ROOF("sky1") EAST_WALL("clip") OTHER_WALLS) START);
    assert_area(BN_SURFACE_STRUCTURE, 4 * 100 * 100);
    assert_area(BN_SURFACE_SKY, 100 * 100);
    BnRay east = {{80, 50, 50}, {1, 0, 0}};
    ck_assert_ptr_null(
        bn_level_pick(level, east, (BnPickFilter){BN_ALL_HEIGHTS, BN_LAST_OPAQUE_SURFACE, NULL})
            .surface);
}
END_TEST

START_TEST(a_leaking_level_is_cut_under_its_roof) {
    build(WORLD(FLOOR ROOF("stone") OTHER_WALLS) START);
    ck_assert_double_eq(height_seen_from_above(80, 80, INFINITY), 116);
    ck_assert_double_eq(bn_level_initial_cut_height(level), 99);
    ck_assert_double_eq(height_seen_from_above(80, 80, 99), 0);
}
END_TEST

START_TEST(a_level_with_no_roof_is_not_cut) {
    build(WORLD(BOX(0, 0, -10, 100, 100, 0, "stone")) START);
    assert_area(BN_SURFACE_STRUCTURE, 2 * 100 * 100 + 4 * 100 * 10);
    ck_assert(isinf(bn_level_initial_cut_height(level)));
}
END_TEST

START_TEST(carved_rooms_have_no_wall_where_they_meet) {
    build(WORLD(KEY("_world", "solid") BOX(-50, -50, -50, 150, 150, 20, "*water")) ENTITY(
        "func_room", BOX(0, 0, 0, 100, 100, 100, "air") BOX(100, 40, 0, 130, 60, 50, "air")));
    assert_area(BN_SURFACE_STRUCTURE, 6 * 100 * 100 + 2 * 30 * 20 + 2 * 30 * 50);
    assert_area(BN_SURFACE_WATER, 100 * 100 + 30 * 20);
    ck_assert_double_eq(height_seen_from_above(120, 50, INFINITY), 0);
}
END_TEST

START_TEST(a_prop_is_drawn_as_its_triangles_or_its_box) {
    static const struct {
        const char *model, *scale;
        double area;
    } props[] = {
        {"leaf", "2", 200},
        {"leaf", "-1 1 1", 50},
        {"box", "1", 2 * (200 + 300 + 600)},
        {"absent", "1", 6 * 16 * 16},
    };
    g_autofree char *prop =
        g_strdup_printf(WORLD("") ENTITY("prop_model", KEY("origin", "0 0 0") KEY("model", "%s")
                                                           KEY("scale", "%s")),
                        props[_i].model, props[_i].scale);
    build(prop);
    assert_area(BN_SURFACE_PROP, props[_i].area);
    ck_assert_double_gt(height_seen_from_above(*props[_i].scale == '-' ? -1 : 1, 1, INFINITY), 0);
}
END_TEST

/* Level, from 20 to 80 both ways. Radiant's floors have rows that follow X and run along Y. */
#define ROW(x, z) "( ( " #x " 20 " #z " 0 0 ) ( " #x " 50 " #z " 0 0 ) ( " #x " 80 " #z " 0 0 ) )\n"
#define PATCH(rows) "{\npatchDef2\n{\na/b\n( 3 3 0 0 0 )\n(\n" rows ")\n}\n}\n"

START_TEST(a_patch_is_seen_from_its_front) {
    build(WORLD(FLOOR PATCH(ROW(20, 10) ROW(50, 10) ROW(80, 10))
                    PATCH(ROW(80, 90) ROW(50, 90) ROW(20, 90))));
    assert_area(BN_SURFACE_DETAIL, 2 * 60 * 60);
    ck_assert_double_eq(height_seen_from_above(30, 40, INFINITY), 10);
}
END_TEST

START_TEST(a_map_with_nothing_to_draw_can_be_framed) {
    build(WORLD(BOX(0, 0, 0, 10, 10, 0, "flat")));
    BnCamera camera = bn_camera_overview(level->bounds, (BnVec2){100, 100});
    bn_level_frame(level, &camera);
    ck_assert_int_eq(level->surfaces.count, 0);
    ck_assert(isfinite(camera.distance + camera.target.x));
}
END_TEST

START_TEST(a_prop_has_the_model_that_its_game_gives_and_a_matrix_may_mirror_it) {
    write_file("mod/game.ini",
               "[game]\nversion = 1\nbase = general\n[default model]\nleaf = prop_model\n");
    build_in("./mod",
             WORLD(FLOOR) POINT("prop_model", "50 50 0", KEY("angles", "-1 0 0 0 1 0 0 0 1")));
    ck_assert_double_eq(height_seen_from_above(48, 52, INFINITY), 5);
}
END_TEST

START_TEST(a_model_is_drawn_with_the_axes_and_the_unit_that_it_is_measured_with) {
    write_file("mod/game.ini", "[game]\nversion = 1\nbase = general\n[models]\nunit = 2\n");
    build_in("./mod",
             "// Game: Any\n" WORLD(FLOOR) POINT("prop_model", "50 50 0", KEY("model", "box")));
    /* A quarter turn puts the box from (10, 50) to (50, 70). */
    ck_assert_double_eq_tol(height_seen_from_above(11, 69, INFINITY), 60, 0.01);
    ck_assert_double_eq_tol(height_seen_from_above(51, 69, INFINITY), 0, 0.01);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("level");
    tcase_add_checked_fixture(tests, NULL, forget_level);
    tcase_add_test(tests, a_sealed_level_shows_only_its_inside);
    ADD_TABLE_TEST(tests, the_inside_is_what_the_game_makes_it, harmless);
    tcase_add_test(tests, clip_seals_a_level_but_hides_nothing);
    tcase_add_test(tests, a_leaking_level_is_cut_under_its_roof);
    tcase_add_test(tests, a_level_with_no_roof_is_not_cut);
    tcase_add_test(tests, carved_rooms_have_no_wall_where_they_meet);
    tcase_add_loop_test(tests, a_prop_is_drawn_as_its_triangles_or_its_box, 0, 4);
    tcase_add_test(tests, a_patch_is_seen_from_its_front);
    tcase_add_test(tests, a_map_with_nothing_to_draw_can_be_framed);
    Suite *suite = suite_create("host");
    suite_add_tcase(suite, tests);
    tcase_add_test(tests, a_prop_has_the_model_that_its_game_gives_and_a_matrix_may_mirror_it);
    tcase_add_test(tests, a_model_is_drawn_with_the_axes_and_the_unit_that_it_is_measured_with);
    return suite;
}
