/* Which surfaces of a map are drawn. */
#include "host/level.h"
#include "tests/suite.h"

#define START_INSIDE "{\n\"classname\" \"info_player_start\"\n\"origin\" \"50 50 24\"\n}\n"

static GString *text;
static BnLevel *level;

static void begin_world(void) {
    text = g_string_new("{\n\"classname\" \"worldspawn\"\n");
}

static void forget_world(void) {
    g_string_free(text, TRUE);
    g_clear_pointer(&level, bn_level_free);
}

static void add_box(BnBox box, const char *texture) {
    BnPlane planes[6];
    bn_box_planes(box, planes);
    g_string_append(text, "{\n");
    for (int i = 0; i < 6; i++) {
        BnVec3 n = planes[i].n, u = {n.y, n.z, n.x}, middle = bn_scale3(n, planes[i].d);
        BnVec3 points[3] = {bn_add3(middle, u), middle, bn_add3(middle, bn_cross3(n, u))};
        for (int p = 0; p < 3; p++)
            g_string_append_printf(text, "( %g %g %g ) ", points[p].x, points[p].y, points[p].z);
        g_string_append_printf(text, "%s 0 0 0 1 1\n", texture);
    }
    g_string_append(text, "}\n");
}

/* Walls that overlap at the corners, around a cube of air from 0 to 100. */
static void add_hull(const char *roof, const char *east_wall) {
    add_box((BnBox){{-16, -16, -16}, {116, 116, 0}}, "stone");
    add_box((BnBox){{-16, -16, 100}, {116, 116, 116}}, roof);
    add_box((BnBox){{-16, -16, -16}, {0, 116, 116}}, "stone");
    add_box((BnBox){{-16, -16, -16}, {116, 0, 116}}, "stone");
    add_box((BnBox){{-16, 100, -16}, {116, 116, 116}}, "stone");
    if (east_wall) add_box((BnBox){{100, -16, -16}, {116, 116, 116}}, east_wall);
}

static const BnModelShape *read_model(const char *name, void *user G_GNUC_UNUSED) {
    static const float triangle[9] = {0, 0, 5, 10, 0, 5, 0, 10, 5};
    static const BnModelShape box = {sizeof box, .high = {10, 20, 30}};
    static const BnModelShape leaf = {sizeof leaf, .triangles = triangle, .n_triangles = 1};
    return g_str_equal(name, "box") ? &box : g_str_equal(name, "leaf") ? &leaf : NULL;
}

static void build(const char *further_entities) {
    g_string_append_printf(text, "}\n%s", further_entities);
    g_autoptr(GError) error = NULL;
    g_autoptr(BnMap) map = bn_map_parse(text->str, text->len, "test.map", &error);
    ck_assert_msg(map, "%s", error->message);
    g_autoptr(BnGame) game = bn_game_load("general", NULL);
    level = bn_level_new(map, game, read_model, NULL, NULL);
}

static void assert_area(BnLook look, double expected) {
    double twice = 0;
    for (int s = 0; s < level->surfaces.count; s++) {
        const BnSurface *surface = &level->surfaces.at[s];
        const BnCorner *corners = surface->facet.corners;
        for (int i = 2; i < surface->facet.count && surface->look == look; i++)
            twice += bn_dot3(surface->normal, bn_cross3(bn_sub3(corners[i - 1].at, corners[0].at),
                                                        bn_sub3(corners[i].at, corners[0].at)));
    }
    ck_assert_double_eq_tol(twice / 2, expected, 0.01);
}

static double height_seen_from_above(double x, double y, double cut_height) {
    BnHit hit = bn_level_pick(level, (BnRay){{x, y, 500}, {0, 0, -1}}, cut_height);
    return 500 - hit.distance;
}

START_TEST(a_sealed_level_shows_only_its_inside) {
    add_hull("stone", "stone");
    add_box((BnBox){{0, 0, 0}, {10, 10, 10}}, "stone"); /* hides as much as it shows */
    build(START_INSIDE);
    assert_area(BN_LOOK_STRUCTURE, 6 * 100 * 100);
    ck_assert_double_eq(height_seen_from_above(80, 80, INFINITY), 0);
    ck_assert_double_eq(height_seen_from_above(5, 5, INFINITY), 10);
    ck_assert(isinf(bn_level_opening_cut(level)));
}
END_TEST

START_TEST(clip_seals_a_level_but_hides_nothing) {
    add_hull("sky1", "clip");
    build(START_INSIDE);
    assert_area(BN_LOOK_STRUCTURE, 4 * 100 * 100);
    assert_area(BN_LOOK_SKY, 100 * 100);
    BnRay east = {{80, 50, 50}, {1, 0, 0}};
    ck_assert_ptr_null(bn_level_pick(level, east, INFINITY).surface);
}
END_TEST

START_TEST(a_leaking_level_is_cut_under_its_roof) {
    add_hull("stone", NULL);
    build(START_INSIDE);
    ck_assert_double_eq(height_seen_from_above(80, 80, INFINITY), 116);
    ck_assert_double_eq(bn_level_opening_cut(level), 99);
    ck_assert_double_eq(height_seen_from_above(80, 80, 99), 0);
}
END_TEST

START_TEST(a_level_with_no_roof_is_not_cut) {
    add_box((BnBox){{0, 0, -10}, {100, 100, 0}}, "stone");
    build(START_INSIDE);
    assert_area(BN_LOOK_STRUCTURE, 2 * 100 * 100 + 4 * 100 * 10);
    ck_assert(isinf(bn_level_opening_cut(level)));
}
END_TEST

START_TEST(carved_rooms_have_no_wall_where_they_meet) {
    g_string_append(text, "\"_world\" \"solid\"\n");
    add_box((BnBox){{-50, -50, -50}, {150, 150, 20}}, "*water");
    g_string_append(text, "}\n{\n\"classname\" \"func_room\"\n");
    add_box((BnBox){{0, 0, 0}, {100, 100, 100}}, "air");
    add_box((BnBox){{100, 40, 0}, {130, 60, 50}}, "air");
    build("");
    assert_area(BN_LOOK_STRUCTURE, 6 * 100 * 100 + 2 * 30 * 20 + 2 * 30 * 50);
    assert_area(BN_LOOK_WATER, 100 * 100 + 30 * 20);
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
        g_strdup_printf("{\n\"classname\" \"prop_model\"\n\"origin\" \"0 0 0\"\n"
                        "\"model\" \"%s\"\n\"scale\" \"%s\"\n}\n",
                        props[_i].model, props[_i].scale);
    build(prop);
    assert_area(BN_LOOK_PROP, props[_i].area);
    ck_assert_double_gt(height_seen_from_above(*props[_i].scale == '-' ? -1 : 1, 1, INFINITY), 0);
}
END_TEST

START_TEST(a_map_with_nothing_to_draw_can_be_framed) {
    add_box((BnBox){{0, 0, 0}, {10, 10, 0}}, "flat");
    build("");
    BnCamera camera = bn_camera_overview(level->bounds, (BnVec2){100, 100});
    bn_level_frame(level, &camera);
    ck_assert_int_eq(level->surfaces.count, 0);
    ck_assert(isfinite(camera.distance + camera.target.x));
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("level");
    tcase_add_checked_fixture(tests, begin_world, forget_world);
    tcase_add_test(tests, a_sealed_level_shows_only_its_inside);
    tcase_add_test(tests, clip_seals_a_level_but_hides_nothing);
    tcase_add_test(tests, a_leaking_level_is_cut_under_its_roof);
    tcase_add_test(tests, a_level_with_no_roof_is_not_cut);
    tcase_add_test(tests, carved_rooms_have_no_wall_where_they_meet);
    tcase_add_loop_test(tests, a_prop_is_drawn_as_its_triangles_or_its_box, 0, 4);
    tcase_add_test(tests, a_map_with_nothing_to_draw_can_be_framed);
    Suite *suite = suite_create("host");
    suite_add_tcase(suite, tests);
    return suite;
}
