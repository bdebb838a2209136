/* Tests the camera's projection, framing and movement. */
#include <cglm/cglm.h>

#include "host/render/camera.h"
#include "tests/suite.h"

static const BnBox WORLD = {{-1000, -200, 0}, {3000, 600, 300}};
static const BnVec2 SCREEN = {800, 600};
enum { N_VIEWS = BN_VIEW_SIDE + 1 };

static BnCamera camera_for(BnView view) {
    BnCamera camera = bn_camera_overview(WORLD, SCREEN);
    camera.view = view;
    bn_camera_frame(&camera, WORLD);
    return camera;
}

static void assert_same_pixel(BnVec2 a, BnVec2 b) {
    ck_assert_msg(bn_distance2(a, b) < 0.01, "(%g %g) is not (%g %g)", a.x, a.y, b.x, b.y);
}

static void assert_same_point(BnVec3 a, BnVec3 b) {
    ck_assert_double_lt(bn_length3(bn_sub3(a, b)), 1e-6);
}

static BnVec3 corner_of_world(int i) {
    return (BnVec3){i & 1 ? 3000 : -1000, i & 2 ? 600 : -200, i & 4 ? 300 : 0};
}

START_TEST(the_plan_has_north_up_and_one_scale) {
    BnCamera camera = camera_for(BN_VIEW_TOP); /* 4000 u across 720 pixels */
    assert_same_pixel(bn_camera_project(&camera, (BnVec3){1000, 200, 0}), (BnVec2){400, 300});
    assert_same_pixel(bn_camera_project(&camera, (BnVec3){3000, 600, 300}), (BnVec2){760, 228});
}
END_TEST

START_TEST(side_views_have_z_up_and_level_rays) {
    BnCamera front = camera_for(BN_VIEW_FRONT), side = camera_for(BN_VIEW_SIDE);
    assert_same_pixel(bn_camera_project(&front, (BnVec3){3000, 0, 300}), (BnVec2){760, 273});
    assert_same_pixel(bn_camera_project(&side, (BnVec3){0, 600, 300}), (BnVec2){760, 165});
    BnRay ray = bn_camera_ray(&front, (BnVec2){760, 273});
    assert_same_point(ray.from, (BnVec3){3000, -208, 300});
    assert_same_point(ray.direction, (BnVec3){0, 1, 0});
    ray = bn_camera_ray(&side, (BnVec2){760, 165});
    assert_same_point(ray.from, (BnVec3){3008, 600, 300});
    assert_same_point(ray.direction, (BnVec3){-1, 0, 0});
}
END_TEST

START_TEST(framing_fills_the_screen_and_loses_nothing) {
    BnCamera camera = camera_for(_i);
    BnRect seen = BN_RECT_EMPTY;
    for (int i = 0; i < 8; i++)
        seen = bn_rect_with(seen, bn_camera_project(&camera, corner_of_world(i)));
    ck_assert_double_eq_tol(seen.low.x, 40, 0.01);
    ck_assert_double_eq_tol(seen.high.x, 760, 0.01);
    ck_assert(seen.low.y >= 30 && seen.high.y <= 570);
}
END_TEST

START_TEST(the_matrix_draws_where_the_pointer_picks) {
    BnCamera camera = camera_for(_i);
    mat4 matrix;
    bn_camera_matrix(&camera, matrix);
    for (int i = 0; i < 8; i++) {
        BnVec3 at = corner_of_world(i);
        vec4 clip;
        glm_mat4_mulv(matrix, (vec4){(float)at.x, (float)at.y, (float)at.z, 1}, clip);
        ck_assert_float_lt(fabsf(clip[2]), clip[3]);
        BnVec2 drawn = {400 + 400 * clip[0] / clip[3], 300 - 300 * clip[1] / clip[3]};
        assert_same_pixel(drawn, bn_camera_project(&camera, at));
        BnRay ray = bn_camera_ray(&camera, drawn);
        ck_assert_double_lt(bn_length3(bn_cross3(bn_sub3(at, ray.from), ray.direction)), 0.1);
    }
}
END_TEST

START_TEST(what_is_held_follows_a_pan_and_stays_in_a_zoom) {
    BnCamera camera = camera_for(_i);
    BnVec3 held = {2000, 100, 50};
    BnVec2 pixel = bn_camera_project(&camera, held);
    bn_camera_focus(&camera, held);
    bn_camera_zoom(&camera, pixel, 0.25);
    assert_same_pixel(bn_camera_project(&camera, held), pixel);
    bn_camera_pan(&camera, (BnVec2){30, -70});
    assert_same_pixel(bn_camera_project(&camera, held), (BnVec2){pixel.x + 30, pixel.y - 70});
}
END_TEST

START_TEST(looking_keeps_the_eye_and_orbiting_the_target) {
    BnCamera camera = camera_for(BN_VIEW_FLY);
    BnVec3 eye = bn_camera_eye(&camera);
    bn_camera_look(&camera, 70, 500);
    assert_same_point(bn_camera_eye(&camera), eye);
    ck_assert_double_eq(camera.pitch, 89);
    BnVec3 target = camera.target;
    bn_camera_orbit(&camera, 40, -30);
    assert_same_pixel(bn_camera_project(&camera, target), (BnVec2){400, 300});
}
END_TEST

START_TEST(flying_goes_the_way_that_the_camera_faces) {
    BnCamera camera = camera_for(BN_VIEW_TOP);
    bn_camera_stand(&camera, (BnVec3){10, 20, 30}, 180, 0);
    bn_camera_move(&camera, (BnVec3){1, 100, 5});
    assert_same_point(bn_camera_eye(&camera), (BnVec3){-90, 21, 35});
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("camera");
    tcase_add_test(tests, side_views_have_z_up_and_level_rays);
    tcase_add_test(tests, the_plan_has_north_up_and_one_scale);
    tcase_add_loop_test(tests, framing_fills_the_screen_and_loses_nothing, 0, N_VIEWS);
    tcase_add_loop_test(tests, the_matrix_draws_where_the_pointer_picks, 0, N_VIEWS);
    tcase_add_loop_test(tests, what_is_held_follows_a_pan_and_stays_in_a_zoom, 0, N_VIEWS);
    tcase_add_test(tests, looking_keeps_the_eye_and_orbiting_the_target);
    tcase_add_test(tests, flying_goes_the_way_that_the_camera_faces);
    Suite *suite = suite_create("host");
    suite_add_tcase(suite, tests);
    return suite;
}
