/* A game's own FGD, .ent and QUAKED files: what they say, where they are found, and their faults.
 */
#include "map/game/placement.h"
#include "map/read/read.h"
#include "tests/map/sample_text.h"
#include "tests/plugin/level.h"

#define ZONE_FGD "@BaseClass = Trigger []\n@SolidClass base(Trigger) = zone []\n"

static BnGame *game_for(const char *name, const char *path, const char *text) {
    write_file(path, text);
    g_autoptr(BnMap) map = bn_map_read(path, NULL);
    g_autoptr(GError) error = NULL;
    BnGame *game = bn_game_for_map(name, NULL, map, &error);
    ck_assert_msg(game, "%s", error ? error->message : "");
    return game;
}

/* A game of the test's own, so that the values do not change with those of a shipped one. */
static BnGame *game_with(const char *file, const char *definitions, const char *more) {
    g_autofree char *ini = g_strconcat("[game]\nversion = 1\n"
                                       "[classes]\nnothing = trigger\ndoor = func_door\n"
                                       "solid = func_wall\n"
                                       "[boxes]\nmonster_dog = 0 0 0 1 1 1\n"
                                       "item_* = 0 0 0 3 3 3\n"
                                       "[fallback_boxes]\nmonster_* = 0 0 0 2 2 2\n"
                                       "[prop misc_*]\nmodel = mdl\n",
                                       more, NULL);
    write_file("own/game.ini", ini);
    write_file(file, definitions);
    return game_for("./own", "a.map", WORLD(""));
}

#define OF(name) (&(BnEntity){.classname = (name)})

static const struct {
    const char *file, *text;
    BnClass class; /* of "zone" */
} heirs[] = {
    {"a.fgd", ZONE_FGD, BN_CLASS_NOTHING},
    {"a.FGD", "@baseclass base(Name, Trigger) = Area []\n@solidclass base(Look, Area)=Zone:\"\"[]",
     BN_CLASS_NOTHING},
    {"a.fgd", "@SolidClass base(Triggerable) = zone []", BN_CLASS_OTHER},
    {"a.fgd", "@SolidClass base(func_door, Trigger) = zone []", BN_CLASS_DOOR},
    {"a.fgd", "@SolidClass base(Trigger) = func_wall []\n@SolidClass base(func_wall) = zone []",
     BN_CLASS_OTHER},
    {"a.fgd", "@BaseClass base(Trigger) = Zone []\n@SolidClass base(Zone) = zone []",
     BN_CLASS_NOTHING},
    {"a.fgd", "@BaseClass base(B) = A []\n@BaseClass base(A) = B []\n@SolidClass base(A) = zone []",
     BN_CLASS_OTHER},
    {"a.fgd", ZONE_FGD "@SolidClass = zone []", BN_CLASS_OTHER},
    {"a.fgd", "@SolidClass = zone []\n@ExtendClass base(Trigger) = zone []", BN_CLASS_NOTHING},
    {"a.fgd",
     "@mapsize(-8, 8)\n@AutoVisGroup = \"A\" [ \"B\" [ \"zone\" ] ]\n"
     "@SolidClass halfgridsnap base(Trigger) = zone : \"a [\" +\n\"@b\" // ]\n"
     "[ input Go(void) : \"x\" k(choices) : \"K\" : 0 = [ 0 : \"=\" ] ]",
     BN_CLASS_NOTHING},
    {"a.def",
     "/*QUAKED zone (0 0 1) ? A B\n{\ndefault(\"a\", \"b\");base(\"Trigger\");\n}\nHelp */",
     BN_CLASS_NOTHING},
};

START_TEST(rules_apply_through_base_classes) {
    g_autoptr(BnGame) game = game_with(heirs[_i].file, heirs[_i].text, "");
    ck_assert_int_eq(bn_game_class(game, OF("zone")), heirs[_i].class);
    ck_assert_pstr_eq(bn_game_definition_fault(game, 0), NULL);
}
END_TEST

/* In each, the class "monster_yeti" has the box from (-8, -16, -4) to (8, 16, 4). */
static const char *const boxes[][2] = {
    {"a.fgd", "@PointClass size(-8 -16 -4, 8 16 4) = monster_yeti []"},
    {"a.fgd", "@NPCClass size(16 32 8) = monster_yeti []"},
    {"a.fgd", "@BaseClass size(8 16 4, -8 -16 -4) = A []\n@BaseClass size(2 2 2) = B []\n"
              "@PointClass base(A, B) = monster_yeti []"},
    {"a.fgd", "@BaseClass size(2 2 2) = A []\n@PointClass base(A) size(16 32 8) = monster_yeti []"},
    {"a.ent", "<?xml version=\"1.0\"?>\n<classes><point name=\"monster_yeti\" color=\"1 0 0\"\n"
              "box=\"-8 -16 -4 8 16 4\">Caf\xe9</point>\n"
              "<point name=\"monster_yeti\" box=\"0 0 0 1 1 1\"/></classes>"},
    {"a.def", "/*QUAKED monster_yeti (1 .5 0) (-8 -16 -4)(8 16 4) AMBUSH\r\nHelp (a)\r\n*/"},
};

START_TEST(a_box_comes_from_the_definition) {
    g_autoptr(BnGame) game = game_with(boxes[_i][0], boxes[_i][1], "");
    assert_point(bn_game_box(game, OF("monster_yeti")).low, -8, -16, -4);
    assert_point(bn_game_box(game, OF("monster_yeti")).high, 8, 16, 4);
    ck_assert_pstr_eq(bn_game_definition_fault(game, 0), NULL);
}
END_TEST

START_TEST(a_listed_box_comes_first_unless_it_is_a_fallback) {
    g_autoptr(BnGame) game =
        game_with("a.fgd",
                  "@PointClass size(8 8 8) = monster_dog []\n@PointClass = monster_cat []\n"
                  "@PointClass size(8 8 8) = item_bone []",
                  "");
    assert_point(bn_game_box(game, OF("monster_dog")).high, 1, 1, 1);
    assert_point(bn_game_box(game, OF("item_bone")).high, 3, 3, 3);
    assert_point(bn_game_box(game, OF("monster_cat")).high, 2, 2, 2);
}
END_TEST

#define TREE(properties) "@PointClass " properties " = misc_tree []"

/* The file, its text, and the model of "misc_tree". */
static const char *const models[][3] = {
    {"a.fgd", TREE("studio(\"models/oak.mdl\")"), "models/oak.mdl"},
    {"a.fgd", TREE("studioprop(\"oak.mdl\")"), "oak.mdl"},
    {"a.fgd", TREE("model(\":progs/oak.mdl\" 0 2)"), "progs/oak.mdl"},
    {"a.fgd", TREE("model({ \"skin\": 1, \"path\": \"oak.glb\" })"), "oak.glb"},
    {"a.fgd", "@BaseClass model({path:\"oak.obj\"}) = A []\n" TREE("base(A) studio()"), "oak.obj"},
    {"a.fgd", TREE("model({ \"path\": mdl })"), NULL},
    {"a.fgd", TREE("model(\"trees/\" + kind)"), NULL},
    {"a.fgd", TREE("model({{ spawnflags & 1 -> \"elm.mdl\", \"oak.mdl\" }})"), NULL},
    {"a.ent", "<classes><point name=\"misc_tree\" model=\"oak.md3\"/></classes>", "oak.md3"},
    {"a.def", "/*QUAKED misc_tree (0 1 0) (0 0 0) (1 1 1)\nA tree.\nmodel=\"oak.md3\"*/",
     "oak.md3"},
    {"a.def", "/*QUAKED misc_tree (0 1 0) (0 0 0) (1 1 1)\n{ model(\"oak.mdl\"); }\n*/", "oak.mdl"},
    {"a.def", "/*QUAKED misc_tree (0 1 0) (0 0 0) (1 1 1)\nSet model=\"elm.md3\".\n*/", NULL},
};

START_TEST(a_prop_without_a_model_has_that_of_its_definition) {
    g_autoptr(BnGame) game = game_with(models[_i][0], models[_i][1], "");
    g_autoptr(BnMap) map =
        parse_map(ENTITY("misc_tree", "") ENTITY("misc_tree", KEY("mdl", "own.mdl")));
    const BnPropClass *prop = bn_game_prop_class(game, "misc_tree");
    ck_assert_pstr_eq(bn_game_placement(game, &map->entities[0], prop).model, models[_i][2]);
    ck_assert_pstr_eq(bn_game_placement(game, &map->entities[1], prop).model, "own.mdl");
}
END_TEST

static const char *const defaults[][2] = {
    {"a.fgd",
     "@BaseClass = A [ lip(integer) : \"Lip\" : 8 speed(float) : \"Speed\" : \"1\" ]\n"
     "@SolidClass base(A) = func_door [ wait(integer) : \"Wait\" : : \"Help\"\n"
     "delay(integer) : \"Delay\" :\nspeed(choices) : \"S\" + \"p\" : -2 = [ 3 : \"a\" : 4 ] ]"},
    {"a.ent", "<classes><group name=\"func_door\"><real key=\"lip\" value=\"8\"/>"
              "<real key=\"speed\" value=\"-2\"/><real key=\"wait\"/></group></classes>"},
};

START_TEST(key_defaults_count_only_where_the_game_applies_them) {
    g_autoptr(BnGame) plain = game_with(defaults[_i][0], defaults[_i][1], "");
    ck_assert_ptr_null(bn_game_key(plain, OF("func_door"), "lip"));
    g_autoptr(BnGame) game =
        game_with(defaults[_i][0], defaults[_i][1], "[engine]\nentity_defs = true\n");
    ck_assert_str_eq(bn_game_key(game, OF("func_door"), "lip")->value, "8");
    ck_assert_str_eq(bn_game_key(game, OF("func_door"), "speed")->value, "-2");
    ck_assert_ptr_null(bn_game_key(game, OF("func_door"), "wait"));
    ck_assert_ptr_null(bn_game_key(game, OF("func_door"), "delay"));
}
END_TEST

#define NAMING(value) WORLD(KEY("_tb_def", value))

/* The map is q/mod/maps/a.map. */
static const struct {
    const char *game, *map, *file;
    bool is_found;
} places[] = {
    {"quake", WORLD(""), "q/mod/maps/a.fgd", true},
    {"quake", WORLD(""), "q/mod/a.fgd", true},
    {"quake", WORLD(""), "q/id1/a.fgd", true},
    {"quake3", WORLD(""), "q/mod/scripts/a.fgd", true},
    {"quake", WORLD(""), "q/other/a.fgd", false},
    {"quake", NAMING("external:../../other/a.fgd"), "q/other/a.fgd", true},
    {"quake", NAMING("external:D:\\Games\\mod\\Defs\\A.fgd"), "q/mod/defs/a.fgd", true},
    {"quake", NAMING("builtin:Quake.fgd"), "q/mod/a.fgd", true},
    {"quake", "// Game: Mine\n" NAMING("builtin:a.fgd"), "home/.TrenchBroom/games/Mine/a.fgd",
     true},
    {"halflife2", VMF_WORLD(""), "q/bin/named.fgd", true},
    {"halflife2", VMF_WORLD(""), "q/bin/another.fgd", false},
};

START_TEST(definitions_are_found_where_mappers_keep_them) {
    g_autofree char *home = g_canonicalize_filename("home", NULL);
    g_setenv("HOME", home, TRUE);
    write_file("q/mod/gameinfo.txt", "GameInfo { GameData \"named.fgd\" }");
    write_file(places[_i].file, "@SolidClass base(trigger_once) = zone []");
    g_autoptr(BnGame) game = game_for(places[_i].game, "q/mod/maps/a.map", places[_i].map);
    ck_assert_int_eq(bn_game_class(game, OF("zone")) == BN_CLASS_NOTHING, places[_i].is_found);
}
END_TEST

START_TEST(the_named_file_or_else_the_nearest_decides) {
    write_file("mod/maps/near.fgd", "@SolidClass base(func_door) = zone []");
    write_file("mod/far.fgd", "@include \"Parts\\base.fgd\"\n@SolidClass base(Area) = zone []");
    write_file("mod/parts/base.fgd",
               "@include \"../far.fgd\"\n@BaseClass base(trigger_once) = Area []");
    g_autoptr(BnGame) nearest = game_for("quake", "mod/maps/a.map", WORLD(""));
    g_autoptr(BnGame) named = game_for("quake", "mod/maps/a.map", NAMING("external:far.fgd"));
    ck_assert_int_eq(bn_game_class(nearest, OF("zone")), BN_CLASS_DOOR);
    ck_assert_int_eq(bn_game_class(named, OF("zone")), BN_CLASS_NOTHING);
    ck_assert_pstr_eq(bn_game_definition_fault(named, 0), NULL);
}
END_TEST

#define YETI_FGD "@PointClass size(8 8 8) = yeti [ a(string) : \"A\" ]\n"
#define YETI_ENT "<classes>\n<point name=\"yeti\" box=\"-4 -4 -4 4 4 4\"/>\n"
#define YETI_DEF "/*QUAKED yeti (1 0 0) (-4 -4 -4) (4 4 4)\n*/\n"

/* The file, its text and its fault. */
static const char *const faults[][3] = {
    {"a.fgd", "\n@PointClass = a [\n" YETI_FGD, "a.fgd:2: the \"[\" of this class is never closed"},
    {"a.fgd", "@PointClass = a : \"A []\n" YETI_FGD, "a.fgd:1: a string here has no closing quote"},
    {"a.fgd", "@PointClass base(A = a []\r" YETI_FGD, "a.fgd:1: a bracket in this class is never"},
    {"a.fgd", YETI_FGD "@PointClass\nsize(1 2) = a []", "a.fgd:3: size() needs two corners"},
    {"a.fgd", "@include \"b.fgd\"\n" YETI_FGD, "a.fgd:1: the included \"b.fgd\" is missing"},
    {"a.fgd", "Dear reader\n" YETI_FGD, "a.fgd:1: expected \"@\" and a class"},
    {"a.ent", YETI_ENT "<point name=\"a\">\n</group>", "a.ent:4: cannot be read as XML"},
    {"a.ent", YETI_ENT "<point name=\"a\" box=\"1\"/></classes>", "a.ent:3: a box needs two"},
    {"a.def", "\n/*QUAKED a (1 0 0) ?\n" YETI_DEF, "a.def:2: this class has no closing \"*/\""},
    {"a.def", YETI_DEF "/*QUAKED a (1 0 0) (0 0) (1 1 1)*/", "a.def:3: a box needs two corners"},
};

START_TEST(a_fault_is_reported_and_costs_only_its_class) {
    g_autoptr(BnGame) game = game_with(faults[_i][0], faults[_i][1], "");
    const char *fault = bn_game_definition_fault(game, 0);
    ck_assert_msg(fault && strstr(fault, faults[_i][2]), "%s", fault ? fault : "no fault");
    ck_assert_pstr_eq(bn_game_definition_fault(game, 1), NULL);
    assert_point(bn_game_box(game, OF("yeti")).high, 4, 4, 4);
}
END_TEST

START_TEST(other_files_with_these_suffixes_are_no_fault) {
    write_file("a.def", "LIBRARY game\nEXPORTS\n");
    g_autoptr(BnGame) game = game_with("a.ent", WORLD(""), "");
    ck_assert_pstr_eq(bn_game_definition_fault(game, 0), NULL);
}
END_TEST

START_TEST(a_build_warns_of_a_fault_and_leaves_a_trigger_out) {
    write_file("a.fgd", "@PointClass = a [\n" ZONE_FGD);
    g_auto(Level) level = level_of(HALL ENTITY("zone", BOX(0, 0, 0, 64, 256, 128, "stone")));
    ck_assert_ptr_nonnull(strstr(level_warning(&level, "bad-definitions"), "a.fgd:1: the \"[\""));
    ck_assert_double_eq_tol(bn_ground_summary(level.build->ground)->area, 256 * 256, 1e-6);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("definitions");
    TCase *tests = add_case_in_folder(suite, "definitions");
    ADD_TABLE_TEST(tests, rules_apply_through_base_classes, heirs);
    ADD_TABLE_TEST(tests, a_box_comes_from_the_definition, boxes);
    tcase_add_test(tests, a_listed_box_comes_first_unless_it_is_a_fallback);
    ADD_TABLE_TEST(tests, a_prop_without_a_model_has_that_of_its_definition, models);
    ADD_TABLE_TEST(tests, key_defaults_count_only_where_the_game_applies_them, defaults);
    ADD_TABLE_TEST(tests, definitions_are_found_where_mappers_keep_them, places);
    tcase_add_test(tests, the_named_file_or_else_the_nearest_decides);
    ADD_TABLE_TEST(tests, a_fault_is_reported_and_costs_only_its_class, faults);
    tcase_add_test(tests, other_files_with_these_suffixes_are_no_fault);
    tcase_add_test(tests, a_build_warns_of_a_fault_and_leaves_a_trigger_out);
    return suite;
}
