/* Tests where each game puts a model, and which of its surfaces collide. */
#include "map/edit/edit.h"
#include "tests/plugin/level.h"

#define FLOOR BOX(-512, -512, -16, 512, 512, 0, "stone")
#define BUILT WORLD(FLOOR)
#define SAVED "// Game: Any\n" BUILT
#define GENERIC "// Game: Generic\n// Format: Standard\n" /* as in the samples */
#define CARVED WORLD(KEY("_world", "solid")) ROOM(-512, -512, 0, 512, 512, 512)
#define MODEL(class, path, keys) POINT(class, "0 0 0", KEY("model", path) keys "")
#define BOTH KEY("nav_role", "both")
#define PROP(path, keys) MODEL("prop_model", path, BOTH keys "")

/* From (0, 0, 0) to (3, 2, 1) in the file, and the same 32 times as large. */
#define SMALL_OBJ "v 0 0 0\nv 3 0 0\nv 3 2 1\nf 1 2 3\n"
#define LARGE_OBJ "v 0 0 0\nv 96 0 0\nv 96 64 32\nf 1 2 3\n"

static void write_quake_mdl(const char *path) {
    /* Two vertices, (0, 0, 0) and (96, 64, 32), and no skin or triangle. */
    enum { SCALE = 8, N_POINTS = 60, SECOND_POINT = 140, SIZE = 144 };
    guint8 bytes[SIZE] = {'I', 'D', 'P', 'O', [N_POINTS] = 2, [SECOND_POINT] = 48, 32, 16};
    for (int i = 0; i < 3; i++) bytes[SCALE + 4 * i + 3] = 0x40; /* 2.0 */
    ck_assert(g_file_set_contents(path, (const char *)bytes, SIZE, NULL));
}

static void write_game(const char *sections) {
    g_autofree char *text = g_strconcat("[game]\nversion = 1\n", sections, NULL);
    write_file("mod/game.ini", text);
}

static double height_at(const Level *level, double x, double y) {
    const BnPatch *patch = bn_ground_probe(level->build->ground, (BnVec3){x, y, 400});
    return patch ? bn_patch_sample(patch, (BnVec2){x, y}).z : NAN;
}

/* The prop's box has one corner over the origin, and the opposite one at `corner`. */
static const struct {
    const char *game, *ini, *map;
    BnVec3 corner;
} boxes[] = {
    {"general", NULL, BUILT PROP("large.obj", ""), {96, -32, 64}},
    {"general", NULL, SAVED PROP("large.obj", ""), {32, 96, 64}},
    {"general", NULL, SAVED PROP("large.obj", KEY("scale", "2 1 0.5")), {64, 96, 32}},
    {"general", NULL, BUILT PROP("large.obj", KEY("mangle", "0 90 0")), {96, -32, 64}},
    {"general",
     NULL,
     "// Game: Any\n" WORLD(KEY("nav_plain_props", "1") FLOOR) PROP("large.obj", ""),
     {96, -32, 64}},
    {"general", NULL, GENERIC BUILT PROP("large.obj", ""), {96, -32, 64}},
    {"general", NULL, GENERIC CARVED PROP("large.obj", ""), {96, -32, 64}},
    {"quake", NULL, "// Game: Quake\n" CARVED PROP("large.obj", ""), {96, -32, 64}},
    {"general", NULL, GENERIC "// entity 0\n" BUILT PROP("large.obj", ""), {32, 96, 64}},
    {"general", NULL, GENERIC "// entity 0\n" CARVED PROP("large.obj", ""), {32, 96, 64}},
    {"quake", NULL, SAVED PROP("large.mdl", ""), {96, 64, 32}},
    {"quake", NULL, SAVED PROP("large.mdl", KEY("angles", "90 0 0")), {-32, 64, 96}},
    {"func_godot", NULL, BUILT PROP("small.obj", ""), {32, 96, 64}},
    {"func_godot",
     NULL,
     BUILT PROP("small.obj", KEY("angle", "90") KEY("scale", "2")),
     {-192, 64, 128}},
    {"func_godot", NULL, CARVED PROP("large.obj", ""), {96, -32, 64}},
    {"func_godot",
     NULL,
     SAVED PROP("small.obj", KEY("nav_mins", "0 0 0") KEY("nav_maxs", "40 20 10")),
     {40, 20, 10}},
    {"bevy_trenchbroom", NULL, SAVED PROP("small.obj", ""), {39.37, 118.11, 78.74}},
    {"bevy_trenchbroom", NULL, CARVED PROP("large.obj", ""), {96, -32, 64}},
    {"darkmod",
     NULL,
     BUILT MODEL("func_static", "large.obj", KEY("nav_shape", "aligned")),
     {96, 64, 32}},
    {"darkmod", NULL, BUILT PROP("large.obj", ""), {96, -32, 64}},
    {"quake3",
     NULL,
     SAVED MODEL("misc_model", "large.obj", BOTH KEY("nav_shape", "aligned")),
     {96, -32, 64}},
    {"./mod",
     "base = func_godot\n[export]\nscale = 0.0625\n",
     SAVED PROP("small.obj", ""),
     {16, 48, 32}},
    {"./mod",
     "base = func_godot\n[prop crate]\n",
     BUILT MODEL("crate", "small.obj", BOTH),
     {32, 96, 64}},
    {"./mod",
     "base = func_godot\n[prop crate]\naxes = -z -x y\nunit = 10\nbox = turned\n",
     SAVED MODEL("crate", "small.obj", BOTH),
     {-10, -30, 20}},
    {"./mod",
     "base = general\n[models]\naxes.mdl = y x z\n",
     BUILT PROP("large.mdl", ""),
     {64, 96, 32}},
};

START_TEST(a_model_has_the_axes_and_the_unit_of_its_game_and_class) {
    write_file("small.obj", SMALL_OBJ);
    write_file("large.obj", LARGE_OBJ);
    write_quake_mdl("large.mdl");
    if (boxes[_i].ini) write_game(boxes[_i].ini);
    g_auto(Level) level = level_in(boxes[_i].game, boxes[_i].map);
    BnVec3 corner = boxes[_i].corner;
    double dx = copysign(0.5, corner.x), dy = copysign(0.5, corner.y);
    ck_assert_double_eq_tol(height_at(&level, dx, dy), corner.z, 0.01);
    ck_assert_double_eq_tol(height_at(&level, corner.x - dx, corner.y - dy), corner.z, 0.01);
    ck_assert_double_eq(height_at(&level, corner.x + dx, corner.y - dy), 0);
    ck_assert_double_eq(height_at(&level, corner.x - dx, corner.y + dy), 0);
}
END_TEST

static const struct {
    const char *section, *message;
} mistakes[] = {
    {"[models]\naxes = x x y\n", "game.ini:4: \"axes\" takes each of x, y and z once"},
    {"[models]\naxes.fbx = x y z\n", "game.ini:4: unknown format \"fbx\""},
    {"[prop a]\nunit = 0\n", "game.ini:4: \"unit\" takes a number above 0"},
    {"[prop a]\npitch = sideways\n", "game.ini:4: \"pitch\" takes \"down\" or \"up\""},
};

START_TEST(a_wrong_rule_is_refused) {
    write_game(mistakes[_i].section);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_game_load("./mod", &error));
    ck_assert_msg(strstr(error->message, mistakes[_i].message), "%s", error->message);
}
END_TEST

START_TEST(a_prop_that_trenchbroom_stood_on_end_stays_so_when_it_is_turned) {
    g_autoptr(BnMap) map = parse_map(SAVED PROP("large.obj", KEY("angle", "-1")));
    g_autoptr(BnGame) game = bn_game_load("general", NULL);
    g_autoptr(BnEdit) edit = bn_edit_new(map);
    ck_assert(bn_edit_transform(edit, game, BN_ONE_ID(map->entities[1].id),
                                (BnTransform){.degrees = 90}, NULL));
    ck_assert_str_eq(bn_entity_value(&bn_edit_map(edit)->entities[1], "angles"), "-90 90 0");
}
END_TEST

/* Two level shelves: the first 40 high round x = -64, and the second 48 high round x = 64. */
#define SHELVES_OBJ(first, second)                                                                 \
    "mtllib shelves.mtl\nv -96 40 32\nv -32 40 32\nv -64 40 -64\nv 32 48 32\nv 96 48 32\n"         \
    "v 64 48 -64\nusemtl " first "\nf 1 2 3\nusemtl " second "\nf 4 5 6\n"
#define ASE_MATERIAL(n, image)                                                                     \
    "*MATERIAL " n " { *MATERIAL_NAME \"paint\" *MAP_DIFFUSE { *BITMAP \"" image "\" } }\n"
#define ASE_SHELF(x0, x1, x2, z, n)                                                                \
    "*GEOMOBJECT { *MESH { *MESH_VERTEX 0 " x0 " -32 " z " *MESH_VERTEX 1 " x1 " -32 " z           \
    " *MESH_VERTEX 2 " x2 " 64 " z " *MESH_FACE 0: A: 0 B: 1 C: 2 *MESH_MTLID 3 } "                \
    "*MATERIAL_REF " n " }\n"
#define SHELVES_ASE(first, second)                                                                 \
    "*MATERIAL_LIST { " ASE_MATERIAL("0", first)                                                   \
        ASE_MATERIAL("1", second) "}\n" ASE_SHELF("-96", "-32", "-64", "40", "0")                  \
            ASE_SHELF("32", "96", "64", "48", "1")
#define SHELVES(keys) MODEL("misc_model", "models/shelves", keys)
#define FLAGS(number) SHELVES(KEY("spawnflags", number))
#define STATIC(keys) MODEL("func_static", "models/shelves.ase", keys)
#define PLAIN SHELVES_OBJ("wood", "wood")

static const struct {
    const char *game, *model, *entities;
    double first, second;
} surfaces[] = {
    {"quake3", PLAIN, SHELVES(""), 0, 0},
    {"quake3", PLAIN, FLAGS("2"), 40, 48},
    {"quake3", PLAIN, FLAGS("8"), 40, 48},
    {"quake3", PLAIN, FLAGS("128"), 40, 48},
    {"quake3", PLAIN, FLAGS("4352"), 40, 48},
    {"xonotic", PLAIN, FLAGS("2560"), 40, 48},
    {"quake3", PLAIN, FLAGS("101"), 0, 0},
    {"quake3", PLAIN, FLAGS("2048"), 0, 0},
    {"quake3", PLAIN, FLAGS("24"), 0, 0},
    {"quake3", SHELVES_OBJ("models/leaf", "wood"), FLAGS("2"), 0, 48},
    {"quake3", SHELVES_OBJ("models/leaf", "wood"), SHELVES(BOTH), 40, 48},
    {"quake3", SHELVES_OBJ("Models\\Bars.tga", "wood"), SHELVES(""), 40, 0},
    {"quake3", SHELVES_OBJ("bars", "painted"), SHELVES(""), 40, 48},
    {"quake3", SHELVES_OBJ("bars", "bars"), SHELVES(KEY("nav_role", "ignore")), 0, 0},
    {"quake3", SHELVES_OBJ("wood", "leaf"),
     SHELVES(KEY("_remap", "*;models/bars") KEY("_remap2", "ood;a/b")), 0, 48},
    {"quake3", SHELVES_ASE("a.tga", "C:\\q3\\models\\bars.tga"), SHELVES(""), 0, 48},
    {"quake3", PLAIN, SHELVES(KEY("spawnflags", "2") KEY("target", "nobody")), 0, 0},
    {"quake3", PLAIN,
     SHELVES(KEY("spawnflags", "2") KEY("target", "wall"))
         ENTITY("func_static", KEY("targetname", "wall") BOX(200, 200, 0, 232, 232, 8, "stone")),
     40, 48},
    {"doom3", SHELVES_ASE("a", "b"), STATIC(""), 40, 48},
    {"doom3", SHELVES_ASE("//base/models/leaf.tga", "b"), STATIC(""), 0, 48},
    {"doom3", SHELVES_ASE("//base/textures/hull.tga", "b"), STATIC(""), 40, 0},
    {"doom3", SHELVES_ASE("//base/textures/hull.tga", "b"), STATIC(BOTH), 40, 48},
    {"doom3", SHELVES_ASE("a", "b"), STATIC(KEY("solid", "0")), 0, 0},
};

START_TEST(a_surface_collides_as_its_material_and_the_flags_say) {
    write_file("models/shelves", surfaces[_i].model);
    write_file("models/shelves.ase", surfaces[_i].model);
    write_file("models/shelves.mtl", "newmtl painted\nmap_Kd ../models/bars.png\n");
    write_file("scripts/a.shader",
               "models/bars\n{\nq3map_clipModel\n}\nmodels/leaf\n{\nsurfaceparm nonsolid\n}\n");
    write_file("materials/a.mtr", "textures/hull { collision }\nmodels/leaf { nonsolid }\n");
    g_autofree char *text = g_strconcat(BUILT, surfaces[_i].entities, NULL);
    g_auto(Level) level = level_in(surfaces[_i].game, text);
    ck_assert_double_eq_tol(height_at(&level, -64, 0), surfaces[_i].first, 0.01);
    ck_assert_double_eq_tol(height_at(&level, 64, 0), surfaces[_i].second, 0.01);
    ck_assert_str_eq(level_warning(&level, "unmarked-props"), "");
    ck_assert_str_eq(level_warning(&level, "bad-nav-role"), "");
}
END_TEST

START_TEST(a_missing_model_is_reported_only_if_it_is_to_be_clipped) {
    g_auto(Level) level = level_in("quake3", _i ? BUILT FLAGS("16") : BUILT SHELVES(""));
    ck_assert_int_eq(*level_warning(&level, "missing-model") != '\0', _i);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("prop_placement");
    TCase *tests = add_case_in_folder(suite, "prop_placement");
    ADD_TABLE_TEST(tests, a_model_has_the_axes_and_the_unit_of_its_game_and_class, boxes);
    ADD_TABLE_TEST(tests, a_wrong_rule_is_refused, mistakes);
    tcase_add_test(tests, a_prop_that_trenchbroom_stood_on_end_stays_so_when_it_is_turned);
    ADD_TABLE_TEST(tests, a_surface_collides_as_its_material_and_the_flags_say, surfaces);
    tcase_add_loop_test(tests, a_missing_model_is_reported_only_if_it_is_to_be_clipped, 0, 2);
    return suite;
}
