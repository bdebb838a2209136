/* One scene, written in each dialect with its own game's names, gives the same patches. */
#include "tests/plugin/level.h"

typedef enum Kind { WALL, DETAIL, WATER, CLIP, HINT, N_KINDS } Kind;

/* A box whose top rises along X to `high.z` from `low_top`. */
typedef struct Block {
    Kind kind;
    BnVec3 low, high;
    double low_top;
} Block;

/* A room of 512 x 256 with a pool, a ramp, a crate, a hanging clip brush and a hint. */
static const Block blocks[] = {
    {WALL, {0, 0, -16}, {512, 256, 0}, 0},      {WALL, {0, 0, 192}, {512, 256, 208}, 208},
    {WALL, {-16, 0, 0}, {0, 256, 192}, 192},    {WALL, {512, 0, 0}, {528, 256, 192}, 192},
    {WALL, {0, -16, 0}, {512, 0, 192}, 192},    {WALL, {0, 256, 0}, {512, 272, 192}, 192},
    {WALL, {384, 0, -8}, {512, 64, 32}, 0},     {WATER, {0, 0, 0}, {128, 256, 24}, 24},
    {CLIP, {192, 192, 64}, {256, 256, 80}, 80}, {HINT, {300, 0, 0}, {310, 256, 100}, 100},
    {DETAIL, {192, 64, 0}, {256, 128, 48}, 48},
};

typedef enum Form { POINTS, VALVE, BRUSH_DEF, BRUSH_DEF_3, VMF } Form;

typedef struct Dialect {
    const char *game, *heading;
    Form form;
    const char *detail_class; /* NULL if flags mark detail */
    const char *textures[N_KINDS], *flags[N_KINDS];
} Dialect;

static const Dialect dialects[] = {
    {"general", "", POINTS, "func_detail", {"a", "a", "*water", "clip", "hint"}, {0}},
    {"halflife", "", VALVE, "func_wall", {"a", "a", "!water", "CLIP", "HINT"}, {0}},
    {"func_godot",
     "// Game: FuncGodot\n",
     VALVE,
     "func_geo",
     {"a", "a", "*water", "special/clip", "hint"},
     {0}},
    {"quake2",
     "",
     POINTS,
     NULL,
     {"e1u1/a", "e1u1/a", "e1u1/a", "e1u1/a", "e1u1/a"},
     {NULL, "134217728 0 0", "32 0 0", "196608 0 0", "0 256 0"}},
    {"quake3",
     "",
     POINTS,
     NULL,
     {"common/caulk", "a/a", "liquids/calm", "common/clip", "common/hint"},
     {"0 0 0", "134217728 0 0", "0 0 0", "0 0 0", "0 0 0"}},
    {"quake3",
     "",
     BRUSH_DEF,
     NULL,
     {"a/a", "a/a", "liquids/calm", "common/clip", "common/hint"},
     {"0 0 0", "134217728 0 0", "0 0 0", "0 0 0", "0 0 0"}},
    {"doom3",
     "Version 2\n",
     BRUSH_DEF_3,
     "func_static",
     {"a/a", "a/a", "common/water", "common/clip", "editor/visportal"},
     {0}},
    {"halflife2",
     "",
     VMF,
     "func_detail",
     {"a/a", "a/a", "nature/water_canals", "TOOLS/TOOLSCLIP", "tools/toolshint"},
     {0}},
};

static void write_face(GString *text, const Dialect *dialect, Kind kind, const BnVec3 p[3]) {
    const char *texture = dialect->textures[kind];
    const char *flags = dialect->flags[kind] ? dialect->flags[kind] : "";
    g_autofree char *points =
        g_strdup_printf("(%g %g %g) (%g %g %g) (%g %g %g)", p[0].x, p[0].y, p[0].z, p[1].x, p[1].y,
                        p[1].z, p[2].x, p[2].y, p[2].z);
    BnVec3 n = bn_cross3(bn_sub3(p[0], p[1]), bn_sub3(p[2], p[1]));
    n = bn_scale3(n, 1 / bn_length3(n));
    /* The func_static's origin is 200 100 8. */
    BnVec3 local = kind == DETAIL ? bn_sub3(p[1], (BnVec3){200, 100, 8}) : p[1];
    switch (dialect->form) {
    case POINTS:
        g_string_append_printf(text, "%s %s 0 0 0 1 1 %s\n", points, texture, flags);
        break;
    case VALVE:
        g_string_append_printf(text, "%s %s [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1\n", points, texture);
        break;
    case BRUSH_DEF:
        g_string_append_printf(text, "%s ( ( 1 0 0 ) ( 0 1 0 ) ) %s %s\n", points, texture, flags);
        break;
    case BRUSH_DEF_3:
        g_string_append_printf(
            text, "( %.17g %.17g %.17g %.17g ) ( ( 1 0 0 ) ( 0 1 0 ) ) \"textures/%s\" 0 0 0\n",
            n.x, n.y, n.z, -bn_dot3(n, local), texture);
        break;
    case VMF:
        g_string_append_printf(text, "side {\n\"plane\" \"%s\"\n\"material\" \"%s\"\n}\n", points,
                               texture);
    }
}

static void write_block(GString *text, const Dialect *dialect, const Block *block) {
    static const char *const openings[] = {"{\n", "{\n", "{\nbrushDef\n{\n", "{\nbrushDef3\n{\n",
                                           "solid {\n"};
    BnVec3 a = block->low, b = block->high;
    const BnVec3 faces[6][3] = {
        {{a.x, 0, 0}, {a.x, 1, 0}, {a.x, 0, 1}},
        {{b.x, 0, 0}, {b.x, 0, 1}, {b.x, 1, 0}},
        {{0, a.y, 0}, {0, a.y, 1}, {1, a.y, 0}},
        {{0, b.y, 0}, {1, b.y, 0}, {0, b.y, 1}},
        {{0, 0, a.z}, {1, 0, a.z}, {0, 1, a.z}},
        {{a.x, 0, block->low_top}, {a.x, 1, block->low_top}, {b.x, 0, b.z}}};
    g_string_append(text, openings[dialect->form]);
    for (int i = 0; i < 6; i++) write_face(text, dialect, block->kind, faces[i]);
    bool is_nested = dialect->form == BRUSH_DEF || dialect->form == BRUSH_DEF_3;
    g_string_append(text, is_nested ? "}\n}\n" : "}\n");
}

static char *scene_in(const Dialect *dialect) {
    const char *entity = dialect->form == VMF ? "entity" : "";
    GString *text = g_string_new(dialect->heading);
    g_string_append_printf(text, "%s{\n" KEY("classname", "worldspawn"), *entity ? "world " : "");
    for (const Block *block = blocks; block < blocks + G_N_ELEMENTS(blocks); block++) {
        if (block->kind == DETAIL && dialect->detail_class)
            g_string_append_printf(text,
                                   "}\n%s {\n" KEY("classname", "%s") KEY("name", "crate")
                                       KEY("model", "crate") KEY("origin", "200 100 8"),
                                   entity, dialect->detail_class);
        write_block(text, dialect, block);
    }
    g_string_append_printf(text, "}\n%s " POINT("info_player_start", "320 128 40", ""), entity);
    return g_string_free(text, FALSE);
}

static void assert_same_patch(const BnPatch *found, const BnPatch *right) {
    ck_assert_int_eq(found->shape.count, right->shape.count);
    for (int i = 0; i < right->shape.count; i++)
        ck_assert_double_lt(bn_length2(bn_sub2(found->shape.points[i], right->shape.points[i])),
                            1e-6);
    BnVec2 middle = bn_polygon_centre(right->shape);
    BnSample a = bn_patch_sample(found, middle), b = bn_patch_sample(right, middle);
    ck_assert_double_eq_tol(a.z, b.z, 1e-6);
    ck_assert_double_eq_tol(a.headroom, b.headroom, 1e-6);
    ck_assert_double_eq_tol(a.width, b.width, 1e-6);
    ck_assert_double_eq_tol(a.slope, b.slope, 1e-6);
    ck_assert_double_eq_tol(a.water_depth, b.water_depth, 1e-6);
    ck_assert_int_eq(a.source, b.source);
}

START_TEST(one_scene_gives_the_same_patches_in_every_dialect) {
    g_autofree char *plain = scene_in(dialects), *text = scene_in(&dialects[_i]);
    g_auto(Level) first = level_in(NULL, plain), level = level_in(NULL, text);
    ck_assert_str_eq(bn_game_name(level.game), dialects[_i].game);
    ck_assert_int_eq(level.build->n_warnings, 0);
    const BnGround *ground = level.build->ground;
    const BnGroundSummary *summary = bn_ground_summary(ground);
    /* The whole floor, and the top of the clip. */
    ck_assert_double_eq_tol(summary->area, 512 * 256 + 64 * 64, 1e-6);
    ck_assert_int_eq(bn_ground_probe(ground, (BnVec3){200, 100, 99})->source, BN_SOURCE_DETAIL);
    ck_assert_int_eq(bn_ground_probe(ground, (BnVec3){64, 100, 99})->liquid, BN_LIQUID_WATER);
    ck_assert_uint_eq(summary->n_patches, bn_ground_summary(first.build->ground)->n_patches);
    for (size_t i = 0; i < summary->n_patches; i++)
        assert_same_patch(bn_ground_patch(ground, i), bn_ground_patch(first.build->ground, i));
}
END_TEST

#define OPEN_FLOOR WORLD(BOX(0, 0, -8, 64, 64, 0, "a")) POINT("light", "8 8 8", "")

static const struct {
    const char *game, *settings;
    bool warns;
} seals[] = {{"quake", "", true},
             {"quake", "sealed = false", false},
             {"func_godot", "", false},
             {"func_godot", "sealed = true", true}};

START_TEST(a_leak_warns_only_where_a_seal_is_expected) {
    write_file("brushnav.ini", seals[_i].settings);
    g_auto(Level) level = level_in(seals[_i].game, OPEN_FLOOR);
    ck_assert_int_eq(*level_warning(&level, "leak") != '\0', seals[_i].warns);
}
END_TEST

START_TEST(an_entity_that_may_lie_outside_causes_no_leak) {
    g_autofree char *scene = scene_in(dialects);
    g_autofree char *text = g_strconcat(scene, POINT("_decal", "900 0 0", ""), NULL);
    g_auto(Level) lenient = level_in("quake3", text), strict = level_in("quake", text);
    ck_assert_str_eq(level_warning(&lenient, "leak"), "");
    ck_assert_str_ne(level_warning(&strict, "leak"), "");
}
END_TEST

START_TEST(a_prop_takes_its_box_from_its_def) {
    write_file("def/a.def", "entityDef crate { \"inherit\" \"func_static\" \"model\" \"none.ase\"\n"
                            "\"mins\" \"-8 -8 0\" \"maxs\" \"8 8 40\" }");
    g_auto(Level) level = level_in("doom3", HALL POINT("crate", "64 64 0", ""));
    ck_assert_int_eq(level.build->n_warnings, 0);
    const BnPatch *top = bn_ground_probe(level.build->ground, (BnVec3){64, 64, 99});
    ck_assert_double_eq(bn_patch_sample(top, (BnVec2){64, 64}).z, 40);
}
END_TEST

#define SHELF(texture)                                                                             \
    "{\npatchDef2\n{\n" texture "\n( 3 3 0 0 0 )\n(\n"                                             \
    "( ( 0 0 32 0 0 ) ( 0 32 32 0 0 ) ( 0 64 32 0 0 ) )\n"                                         \
    "( ( 32 0 32 0 0 ) ( 32 32 32 0 0 ) ( 32 64 32 0 0 ) )\n"                                      \
    "( ( 64 0 32 0 0 ) ( 64 32 32 0 0 ) ( 64 64 32 0 0 ) )\n)\n}\n}\n"

static const struct {
    const char *text;
    BnSource source;
} shelves[] = {{HALL ENTITY("func_group", SHELF("a/a")), BN_SOURCE_DETAIL},
               {HALL ENTITY("func_group", SHELF("liquids/calm")), BN_SOURCE_ROOM},
               {HALL ENTITY("func_group", SHELF("common/nodraw")), BN_SOURCE_ROOM}};

START_TEST(a_patch_is_there_only_if_its_texture_is_solid) {
    g_auto(Level) level = level_in(NULL, shelves[_i].text);
    const BnPatch *patch = bn_ground_probe(level.build->ground, (BnVec3){20, 20, 99});
    ck_assert_int_eq(patch->source, shelves[_i].source);
    ck_assert_int_eq(patch->liquid, BN_LIQUID_NONE);
}
END_TEST

static const char *const games[] = {
    "bevy_trenchbroom", "cstrike", "cstrike_source", "darkmod",  "doom3",
    "func_godot",       "general", "godot_vmf",      "halflife", "halflife2",
    "nexuiz",           "quake",   "quake2",         "quake3",   "tf2",
    "unvanquished",     "xonotic"};

START_TEST(every_shipped_game_has_profiles_and_knows_its_own_start) {
    g_autoptr(GError) error = NULL;
    g_autoptr(BnGame) game = bn_game_load(games[_i], &error);
    g_autoptr(BnAgents) agents = game ? bn_agents_load(&(BnSettings){0}, game, &error) : NULL;
    ck_assert_msg(agents, "%s", error ? error->message : "");
    BnEntity start = {.classname = bn_game_new_template(game, BN_NEW_START).classname};
    BnPart part = bn_game_part(game, &start);
    ck_assert(part == BN_PART_START || part == BN_PART_SPARE_START);
    ck_assert_ptr_nonnull(
        bn_game_prop_class(game, bn_game_new_template(game, BN_NEW_PROP).classname));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("dialects");
    TCase *tests = add_case_in_folder(suite, "dialects");
    ADD_TABLE_TEST(tests, one_scene_gives_the_same_patches_in_every_dialect, dialects);
    ADD_TABLE_TEST(tests, a_leak_warns_only_where_a_seal_is_expected, seals);
    tcase_add_test(tests, an_entity_that_may_lie_outside_causes_no_leak);
    tcase_add_test(tests, a_prop_takes_its_box_from_its_def);
    ADD_TABLE_TEST(tests, a_patch_is_there_only_if_its_texture_is_solid, shelves);
    ADD_TABLE_TEST(tests, every_shipped_game_has_profiles_and_knows_its_own_start, games);
    return suite;
}
