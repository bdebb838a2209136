/* Tests instances (maps included in maps), and a build's warnings about those that it cannot
 * read. */
#include "map/read/instances.h"

#include "map/game/bounds.h"
#include "map/read/read.h"
#include "plugin/build/build.h"
#include "tests/map/sample_text.h"

#define NO_WORLD VMF_WORLD("")
#define PLACED(origin, angles) KEY("origin", origin) KEY("angles", angles)

static BnMap *expand(const char *text, GError **error) {
    write_file("test.map", text);
    g_autoptr(BnMap) map = parse_map(text);
    return bn_map_expand_in(map, NULL, error);
}

static BnBuild *build_of(const char *text) {
    g_autoptr(BnMap) map = parse_map(text);
    g_autoptr(BnSettings) settings = bn_settings_load(map->path, NULL, NULL);
    g_autoptr(BnGame) game = bn_settings_game(settings, map, NULL);
    BnBuild *build =
        bn_build_run(&(BnBuildInput){.map = map, .game = game, .settings = settings}, NULL);
    ck_assert_ptr_nonnull(build);
    return build;
}

START_TEST(a_map_without_instances_is_its_own_expansion) {
    g_autoptr(BnMap) map = parse_map(NO_WORLD "hidden {" INSTANCE("a", "") "}");
    g_autoptr(BnMap) expanded = bn_map_expand_in(map, NULL, NULL);
    ck_assert_ptr_eq(expanded, map);
}
END_TEST

START_TEST(nested_instances_are_turned_moved_and_renamed) {
    write_file("parts/outer.vmf",
               INSTANCE("Inner", PLACED("10 0 0", "0 90 0") KEY("targetname", "b")
                                     KEY("fixup_style", "1") KEY("replace01", "$to exit")));
    write_file("parts/inner.vmf",
               VMF_WORLD(VMF_CUBE) VMF_ENTITY("a", PLACED("1 2 3", "30 0 0") KEY("target", "$to")
                                                       KEY("targetname", "@all")));
    g_autoptr(BnMap) map = expand(
        NO_WORLD INSTANCE("parts\\outer.vmf", PLACED("0 0 100", "0 90 0") KEY("targetname", "a")),
        NULL);
    ck_assert_int_eq(map->n_entities, 4);
    ck_assert(map->entities[1].omitted && map->instances->n_faults == 0);
    const BnBrush *brush = map->entities[2].brushes;
    assert_point(bn_brush_bounds(brush).low, -64, -22, 100);
    assert_point(bn_brush_bounds(brush).high, 0, 10, 116);
    ck_assert_str_eq(map->textures[brush->faces->texture], "brick");
    ck_assert_int_eq(brush->line, 4);

    const BnEntity *point = &map->entities[3];
    ck_assert_int_eq(bn_entity_index_in_file(map, point), 1);
    assert_point(point->origin, -1, 8, 103);
    ck_assert_str_eq(bn_entity_value(point, "origin"), "-1 8 103");
    ck_assert_str_eq(bn_entity_value(point, "angles"), "30 180 0");
    ck_assert_str_eq(bn_entity_value(point, "target"), "a-exit-b");
    ck_assert_str_eq(bn_entity_value(point, "targetname"), "@all");
}
END_TEST

START_TEST(an_external_map_gives_its_brushes_scaled) {
    write_file("part.map", WORLD(BOX(0, 0, 0, 64, 32, 16, "a")) POINT("light", "0 0 0", ""));
    g_autoptr(BnMap) map =
        expand(WORLD("") POINT("misc_external_map", "0 0 8",
                               KEY("_external_map", "part.map") KEY("_external_map_angle", "90")
                                   KEY("_external_map_scale", "2 1 0.5")
                                       KEY("_external_map_classname", "Func_Detail")),
               NULL);
    ck_assert_int_eq(map->n_entities, 3);
    ck_assert_str_eq(map->entities[2].classname, "func_detail");
    assert_point(bn_brush_bounds(map->entities[2].brushes).low, -32, 0, 8);
    assert_point(bn_brush_bounds(map->entities[2].brushes).high, 0, 128, 16);
}
END_TEST

static const char *const faults[][2] = {
    {INSTANCE("none", ""), "\"none.vmf\" was not found"},
    {INSTANCE("a", ""), "a.vmf:1: \"a.vmf\" includes itself"},
    {INSTANCE("", ""), "it names no file"},
    {"world {", "a.vmf:1: the file is cut off"},
};

START_TEST(a_bad_instance_costs_only_itself) {
    write_file("a.vmf", faults[_i][0]);
    write_file("b.vmf", VMF_WORLD(VMF_CUBE));
    g_autoptr(BnBuild) build =
        build_of(NO_WORLD INSTANCE("a", "") INSTANCE("b", PLACED("0 0 500", "0 0 0")));
    ck_assert_int_eq(build->n_warnings, 1);
    ck_assert_str_eq(build->warnings->code, "missing-instance");
    const BnWarningPlace *place = build->warnings->places;
    ck_assert_msg(strstr(place->message, faults[_i][1]), "%s", place->message);
    ck_assert_int_eq(place->line, 4);
    ck_assert_ptr_nonnull(bn_ground_probe(build->ground, (BnVec3){8, 8, 520}));
}
END_TEST

START_TEST(a_flaw_within_an_instance_is_shown_at_its_host) {
    write_file("a.vmf", VMF_WORLD(VMF_CUBE VMF_CUBE_WITH("dispinfo { }")));
    g_autoptr(BnBuild) build = build_of(NO_WORLD INSTANCE("a", ""));
    ck_assert_str_eq(build->warnings->code, "broken-brush");
    const BnWarningPlace *place = build->warnings->places;
    ck_assert(place->line == 4 && place->item.entity == 1 && place->item.brush == -1);
}
END_TEST

static const struct {
    int n_files, n_copies;
    const char *last, *refusal;
} chains[] = {
    {64, 1, NO_WORLD, NULL},
    {65, 1, NO_WORLD, "test.map:1: instances are nested deeper than the limit of 64"},
    {40, 2, NO_WORLD, "limit of 2 million"},
    {40, 8, VMF_WORLD(VMF_CUBE VMF_CUBE), "test.map:1: with its instances, the map"},
    {1, 1, VMF_ENTITY("a", KEY("origin", "1e6 0 0")), "a coordinate is past the limit"},
};

START_TEST(limits_count_through_instances) {
    for (int i = 1; i <= chains[_i].n_files; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int copy = 0; copy < chains[_i].n_copies; copy++)
            g_string_append_printf(text, INSTANCE("%d", ""), i + 1);
        g_autofree char *path = g_strdup_printf("%d.vmf", i);
        write_file(path, i < chains[_i].n_files ? text->str : chains[_i].last);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(BnMap) map = expand(INSTANCE("1", KEY("origin", "1 0 0")), &error);
    ck_assert_int_eq(map == NULL, chains[_i].refusal != NULL);
    if (!map) assert_error(error, chains[_i].refusal);
}
END_TEST

/* The map's path, the game's folder as it is given, the instance's name, and its file. */
static const char *const places[][4] = {
    {"mod/maps/a/a.vmf", NULL, "b/bar", "mod/maps/b/bar.vmf"},
    {"mod/maps/a.vmf", NULL, "bar.vmx", "mod/maps/bar.vmf"},
    {"mod/maps/a.vmf", NULL, "bar.vmf", "mod/parts/Bar.vmf"},
    {"mod/maps/a.vmf", NULL, "bar", "hl2/parts/bar.vmf"},
    {"mod/maps/a.vmf", NULL, "bar", "mod/more/parts/bar.vmf"},
    {"elsewhere/a.vmf", "mod", "bar.vmf", "mod/parts/bar.vmf"},
};

START_TEST(an_instance_is_found_where_vbsp_looks) {
    write_file("mod/gameinfo.txt", "\"GameInfo\"\n{\ninstancepath \"Parts\\\"\n"
                                   "FileSystem { SearchPaths {\ngame+mod |gameinfo_path|more\n"
                                   "Game |all_source_engine_paths|hl2 [$WIN32]\n} }\n}\n");
    write_file(places[_i][3], VMF_WORLD(VMF_CUBE));
    g_autofree char *text = g_strdup_printf(NO_WORLD INSTANCE("%s", ""), places[_i][2]);
    write_file(places[_i][0], text);
    g_autoptr(BnMap) map = bn_map_read(places[_i][0], NULL);
    g_autoptr(BnMap) expanded = bn_map_expand_in(map, places[_i][1], NULL);
    ck_assert_int_eq(expanded->instances->n_faults, 0);
    ck_assert_int_eq(expanded->n_brushes, 1);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("instances");
    TCase *tests = add_case_in_folder(suite, "instances");
    tcase_add_test(tests, a_map_without_instances_is_its_own_expansion);
    tcase_add_test(tests, nested_instances_are_turned_moved_and_renamed);
    tcase_add_test(tests, an_external_map_gives_its_brushes_scaled);
    ADD_TABLE_TEST(tests, a_bad_instance_costs_only_itself, faults);
    tcase_add_test(tests, a_flaw_within_an_instance_is_shown_at_its_host);
    ADD_TABLE_TEST(tests, an_instance_is_found_where_vbsp_looks, places);
    ADD_TABLE_TEST(tests, limits_count_through_instances, chains);
    return suite;
}
