/* Tests the shape that stands for a prop, and where each game's keys put it. */
#include "tests/plugin/level.h"

#define BOTH KEY("nav_role", "both")
#define AT_CENTRE(classname, keys) POINT(classname, "128 128 0", keys)
#define PROP(model, keys) AT_CENTRE("prop_model", BOTH KEY("model", model) keys "")
#define STATIC(model, keys) AT_CENTRE("static", BOTH KEY("model", model) keys "")
#define OWN_BOX KEY("nav_mins", "0 -8 0") KEY("nav_maxs", "40 8 24")
#define MESH KEY("nav_shape", "mesh")

/* In the map: a ramp from 8 high at x = 0 to 40 high at x = 64, 32 wide. */
#define RAMP_OBJ "v 0 8 16\nv 64 40 16\nv 64 40 -16\nv 0 8 -16\nf 1 2 3 4\n"

static const char game_ini[] = "[game]\nversion = 1\nbase = general\n"
                               "[prop static]\nangles = rotation angles\npitch = up\nbox = turned\n"
                               "clip_model = clipmodel\nmins = mins\nmaxs = maxs\nsize = size\n";

static Level level_with(const char *prop) {
    write_file("crate.obj", CRATE_OBJ);
    write_file("ramp.obj", RAMP_OBJ);
    g_autofree char *path =
        g_build_filename(g_get_user_config_dir(), "brushnav/games/quake/game.ini", NULL);
    write_file(path, game_ini);
    g_autofree char *text = g_strconcat(HALL, prop, NULL);
    return level_of(text);
}

/* The highest ground at an offset from the prop's origin. */
static const struct {
    const char *prop;
    BnVec2 offset;
    double z;
} tops[] = {
    {PROP("absent.obj", OWN_BOX), {36, 0}, 24},
    {PROP("crate.obj", OWN_BOX), {-8, 0}, 0},
    {PROP("crate.obj", OWN_BOX KEY("angle", "90") KEY("scale", "2")), {0, 72}, 48},
    {PROP("crate.obj", OWN_BOX MESH), {36, 0}, 24},
    {PROP("ramp.obj", ""), {16, 0}, 40},
    {PROP("ramp.obj", MESH), {16, 4}, 16},
    {PROP("ramp.obj", MESH KEY("scale", "-1 1 1")), {-48, 4}, 32},
    {PROP("fire.prt", OWN_BOX), {36, 0}, 0},
    {STATIC("ramp.obj", KEY("rotation", "0 1 0 -1 0 0 0 0 1")), {0, 60}, 40},
    {STATIC("ramp.obj", KEY("rotation", "0 -1 0 1 0 0 0 0 2")), {0, -60}, 80},
    /* Z leans towards X, and then the crate's top lies from x = -16 to 48. */
    {STATIC("crate.obj", KEY("rotation", "1 0 0 0 1 0 1 0 1")), {46, 0}, 16},
    {STATIC("crate.obj", KEY("rotation", "1 0 0 0 1 0 1 0 1")), {50, 0}, 0},
    {STATIC("ramp.obj", KEY("angles", "90 0 0")), {-20, 0}, 64},
    {STATIC("crate.obj", KEY("size", "20 20 30")), {-9, 9}, 30},
    {STATIC("crate.obj", KEY("size", "20 20 30")), {11, 0}, 0},
    {STATIC("crate.obj", KEY("mins", "-4 -4 0") KEY("maxs", "50 4 12")), {48, 0}, 12},
    {STATIC("crate.obj", KEY("clipmodel", "ramp.obj") KEY("size", "8 8 8")), {60, 0}, 40},
    {STATIC("crate.obj", KEY("size", "8 8 8") OWN_BOX), {36, 0}, 24},
};

START_TEST(a_prop_has_its_top_where_its_keys_say) {
    g_auto(Level) level = level_with(tops[_i].prop);
    BnVec2 at = bn_add2((BnVec2){128, 128}, tops[_i].offset);
    const BnPatch *patch = bn_ground_probe(level.build->ground, bn_with_z(at, 120));
    ck_assert_ptr_nonnull(patch);
    ck_assert_double_eq_tol(bn_patch_sample(patch, at).z, tops[_i].z, 0.01);
    ck_assert_str_eq(level_warning(&level, "missing-model"), "");
    ck_assert_str_eq(level_warning(&level, "bad-value"), "");
}
END_TEST

static const char *const faults[][2] = {
    {PROP("crate.obj", KEY("nav_mins", "0 0 0")), "nav_mins"},
    {PROP("crate.obj", KEY("nav_mins", "0 0 0") KEY("nav_maxs", "big")), "nav_maxs"},
    {STATIC("crate.obj", KEY("rotation", "1 0 0 1 0 0 0 0 0")), "rotation"},
};

START_TEST(a_bad_key_is_named_and_left_out) {
    g_auto(Level) level = level_with(faults[_i][0]);
    ck_assert(g_str_has_prefix(level_warning(&level, "bad-value"), faults[_i][1]));
    const BnPatch *patch = bn_ground_probe(level.build->ground, (BnVec3){128, 128, 120});
    ck_assert_double_eq(bn_patch_sample(patch, (BnVec2){128, 128}).z, 16);
}
END_TEST

START_TEST(the_underside_of_a_walkable_mesh_is_no_ground) {
    write_file("table.obj", "v 0 40 0\nv 0 40 32\nv 32 40 0\nf 1 2 3\n"
                            "v 0 20 0\nv 0 20 32\nv 32 20 0\nf 6 5 4\n");
    g_auto(Level) level = level_with(
        AT_CENTRE("prop_model", KEY("nav_role", "walkable_top") KEY("model", "table.obj") MESH));
    for (int i = 0; i < 2; i++) {
        BnVec3 at = {132, 124, i ? 39 : 120};
        ck_assert_double_eq(bn_patch_sample(bn_ground_probe(level.build->ground, at), bn_xy(at)).z,
                            i ? 0 : 40);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("props");
    TCase *tests = add_case_in_folder(suite, "props");
    ADD_TABLE_TEST(tests, a_prop_has_its_top_where_its_keys_say, tops);
    ADD_TABLE_TEST(tests, a_bad_key_is_named_and_left_out, faults);
    tcase_add_test(tests, the_underside_of_a_walkable_mesh_is_no_ground);
    return suite;
}
