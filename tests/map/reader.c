/* Reading Quake maps: syntax, numbers, encodings, layers, limits and error messages. */
#include <stdio.h>

#include "map/game/bounds.h"
#include "map/io/ini_file.h"
#include "map/read/read.h"
#include "tests/map/fixture.h"

#define CUBE BOX(0, 0, 0, 64, 32, 16, "stone")
#define OMITTED KEY("_tb_layer_omit_from_export", "1")
#define GROUP(id, keys) ENTITY("func_group", KEY("_tb_id", id) keys "")

static void assert_refused(const char *bytes, size_t size, const char *message) {
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_map_parse(bytes, size, "test.map", &error));
    assert_error(error, message);
}

static void assert_span(const BnMap *map, BnSpan span, const char *text) {
    g_autofree char *found = g_strndup(map->text.bytes + span.start, span.end - span.start);
    ck_assert_str_eq(found, text);
}

START_TEST(reads_entities_keys_and_brushes) {
    g_autoptr(BnMap) map = parse_map("// Game: My Game \n" WORLD(CUBE BOX(
        0, 0, 0, 8, 8, 8,
        "STONE")) "{ \"a\" \"1\" \"classname\" \"Light\" \"A\" \"2\" \"origin\" \"1 -2 .5\" }");
    ck_assert_str_eq(map->editor_game, "My Game");
    ck_assert_int_eq(map->n_entities, 2);
    ck_assert_int_eq(map->n_brushes, 2);
    ck_assert_int_eq(map->n_textures, 1);
    ck_assert_int_eq(map->world->brushes[1].line, 12);
    assert_point(bn_brush_bounds(map->world->brushes).high, 64, 32, 16);

    const BnEntity *light = &map->entities[1];
    ck_assert_str_eq(light->classname, "light");
    ck_assert_int_eq(light->line, 21);
    ck_assert_int_eq(light->n_keys, 4);
    ck_assert_str_eq(bn_entity_value(light, "a"), "2");
    assert_point(light->origin, 1, -2, 0.5);
    ck_assert_uint_ne(light->id, map->world->brushes[1].id);
    assert_span(map, light->keys[2].span, "\"A\" \"2\"");
    assert_span(map, map->world->brushes->span, g_strchomp((char[]){CUBE}));
}
END_TEST

/* Each is the plane z = 16, with the texture beside it. */
static const struct {
    const char *face, *texture;
    BnDialect dialect;
} faces[] = {
    {"(0 0 16)(0 1 16)(1 0 16) {Fence 0 0 0 1 1", "{fence", BN_DIALECT_QUAKE},
    {"( -0 0 1.6e1 ) ( 0 +1 16. ) ( .5 0 16 ) *water 0 0 0 1 1 //TX1 }", "*water",
     BN_DIALECT_QUAKE},
    {"( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) e1u1/floor 0 0 0 1 1 134217728 0 0", "e1u1/floor",
     BN_DIALECT_QUAKE_2},
    {"( 0 0 16 )\t( 0 1 16 ) ; (\n( 1 0 16 ) \"a b\" 0 0\n0 1 1", "a b", BN_DIALECT_QUAKE},
    {"( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) +0b [ 1 4e-08 0 0 ] [ 0 -1 0 0 ] 0 1 1", "+0b",
     BN_DIALECT_VALVE_220},
};

START_TEST(reads_each_way_to_write_a_face) {
    g_autofree char *text = g_strconcat("{{", faces[_i].face, "\n}}", NULL);
    g_autoptr(BnMap) map = parse_map(text);
    const BnBrush *brush = map->world->brushes;
    ck_assert_int_eq(brush->n_planes, 1);
    assert_point(bn_scale3(brush->planes->n, brush->planes->d), 0, 0, 16);
    ck_assert_double_eq(brush->planes->n.z, 1);
    ck_assert_str_eq(map->textures[brush->faces->texture], faces[_i].texture);
    ck_assert_int_eq(map->dialect, faces[_i].dialect);
}
END_TEST

START_TEST(numbers_are_rounded_as_strtod_rounds_them) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 3000; i++) {
        g_autofree char *z =
            g_strdup_printf("%.*f", i % 22, g_rand_double_range(random, -9e3, 9e3));
        g_autofree char *text = g_strdup_printf("{{(0 0 %s)(0 1 %s)(1 0 %s) a\n}}", z, z, z);
        g_autoptr(BnMap) map = parse_map(text);
        ck_assert_double_eq(map->world->brushes->planes->d, g_ascii_strtod(z, NULL));
    }
}
END_TEST

START_TEST(whole_numbers_of_any_length_are_read_and_held_to_the_limit) {
    static const int heights[] = {0, -7, 42, -4096, 99999, -999999, 1000000, 1000001, -12345678};
    for (size_t i = 0; i < G_N_ELEMENTS(heights); i++) {
        int z = heights[i];
        g_autofree char *text =
            g_strdup_printf("{{( 0 0 %d ) ( 0 1 %d ) ( 1 0 %d ) a\n}}", z, z, z);
        g_autoptr(BnMap) map = bn_map_parse(text, strlen(text), "test.map", NULL);
        ck_assert_int_eq(map != NULL, abs(z) <= 1000000);
        if (map) ck_assert_double_eq(map->world->brushes->planes->d, z);
    }
}
END_TEST

START_TEST(strings_keep_slashes_and_escaped_quotes) {
    g_autoptr(BnMap) map = parse_map(WORLD(KEY("wad", "c:\\dir\\") KEY(
        "//sun", "say \\\"hi\\\" // now") KEY("m", "two\nlines") KEY("z", "")));
    ck_assert_str_eq(bn_entity_value(map->world, "wad"), "c:\\dir\\");
    ck_assert_str_eq(bn_entity_value(map->world, "//sun"), "say \"hi\" // now");
    ck_assert_int_eq(bn_entity_key(map->world, "z")->line, 7);
}
END_TEST

START_TEST(line_ends_and_encodings_change_nothing) {
    static const char *const line_ends[] = {"\r\n", "\r", "\n", "\r\n"};
    static const char *const encodings[] = {"UTF-8", "UTF-8", "UTF-16BE", "UTF-16LE"};
    g_autoptr(GString) text = g_string_new("\xef\xbb\xbf// note\n" WORLD(CUBE CUBE) "\x1a");
    g_string_replace(text, "\n", line_ends[_i], 0);
    gsize size = 0;
    g_autofree char *bytes = g_convert(text->str, -1, encodings[_i], "UTF-8", NULL, &size, NULL);
    g_autoptr(BnMap) map = bn_map_parse(bytes, size, "test.map", NULL);
    ck_assert_ptr_nonnull(map);
    ck_assert_int_eq(map->world->brushes[1].line, 12);
    ck_assert_int_eq(map->world->brushes[1].n_planes, 6);
}
END_TEST

START_TEST(a_face_with_points_in_line_is_dropped) {
    g_autoptr(BnMap) map = parse_map(WORLD("{\n" FACE("1 2 3", "2 2 3", "3 2 3", "a") "}\n" CUBE));
    ck_assert_int_eq(map->world->brushes[0].n_dropped, 1);
    ck_assert_int_eq(map->world->brushes[1].n_planes, 6);
    assert_point(bn_brush_position(map, map->world->brushes), 1, 2, 3);
}
END_TEST

START_TEST(omission_reaches_nested_groups_and_survives_cycles) {
    g_autoptr(BnMap) map = parse_map(
        WORLD("") ENTITY("light", KEY("_tb_group", "3")) GROUP("3", KEY("_tb_group", "2"))
            GROUP("2", KEY("_tb_layer", "1")) GROUP("1", OMITTED) GROUP("4", KEY("_tb_group", "5"))
                GROUP("5", KEY("_tb_group", "4")) GROUP("6", KEY("_tb_layer_hidden", "1")));
    for (int i = 0; i < map->n_entities; i++)
        ck_assert_int_eq(map->entities[i].omitted, i >= 1 && i <= 4);
    ck_assert_int_eq(map->entities[1].parent, 2);
}
END_TEST

START_TEST(the_default_layer_can_be_omitted) {
    g_autoptr(BnMap) map = parse_map(WORLD(OMITTED) ENTITY("light", "") GROUP(
        "1", KEY("_tb_type", "_tb_layer")) ENTITY("light", KEY("_tb_layer", "1")));
    for (int i = 0; i < map->n_entities; i++) ck_assert_int_eq(map->entities[i].omitted, i < 2);
}
END_TEST

static const char *const refusals[][2] = {
    {"", "test.map: the file is empty"},
    {"// only this\n", "test.map: the file is empty"},
    {"\x89PNG\r\n\x1a\n\x01\x02", "test.map: the file is binary"},
    {"IBSP\x2e\x01\x01\x01", "a compiled .bsp"},
    {"Dear mapper,\n", "test.map:1: expected an entity's opening '{', found 'Dear'"},
    {"{\n\"a\" \"b\n\"c\" \"d\"\n}\n", "test.map:2: a closing quote is missing"},
    {"{\n{\n( 0 0 x ) ", "test.map:3: expected a number, found 'x'"},
    {"{\n{\n( 0 0 nan ) ", "test.map:3: expected a number"},
    {"{\n{\n( 0 0 1000001 ) ", "test.map:3: a coordinate is past the limit of ±1,000,000"},
    {WORLD(KEY("origin", "0 2e6 0")), "test.map:3: a coordinate is past the limit"},
    {"Version 2\n", "test.map:1: the file is cut off"},
    {"versioninfo\n{\n}\n", "test.map: the file is empty"},
    {"{\n{\npatchDef2\n", "test.map:3: the file is cut off"},
};

START_TEST(bad_text_is_refused_with_its_cause) {
    assert_refused(refusals[_i][0], strlen(refusals[_i][0]), refusals[_i][1]);
}
END_TEST

START_TEST(a_file_that_ends_anywhere_early_is_cut_off) {
    static const char text[] = WORLD(KEY("a", "b") BOX(-1.5e1, 0, 0, 64, 32, 16, "stone"));
    for (size_t size = 1; size < strlen(text) - 1; size++) assert_refused(text, size, "cut off");
}
END_TEST

START_TEST(faces_and_nesting_have_limits) {
    g_autoptr(GString) brush = g_string_new("{{");
    for (int i = 0; i < 1025; i++) g_string_append(brush, FACE("0 0 0", "0 1 0", "1 0 0", "a"));
    assert_refused(brush->str, brush->len, "limit of 1,024");

    g_autoptr(GString) groups = g_string_new(NULL);
    for (int i = 0; i <= 65; i++)
        g_string_append_printf(groups, GROUP("%d", KEY("_tb_group", "%d")), i, i + 1);
    assert_refused(groups->str, groups->len, "limit of 64");
}
END_TEST

START_TEST(a_map_outlives_the_truncation_of_its_file) {
    g_autofree char *text = g_strdup_printf("%*s", 4095 + _i, WORLD(CUBE) "// end");
    write_file("a.map", text);
    g_autoptr(BnMap) map = bn_map_read("a.map", NULL);
    FILE *truncated = fopen("a.map", "wb");
    ck_assert(truncated && fclose(truncated) == 0);
    ck_assert_int_eq(map->n_brushes, 1);
    ck_assert_str_eq(map->text.bytes, text);
}
END_TEST

START_TEST(utf16_is_decoded_for_readers_that_never_save) {
    g_auto(BnText) text = {0};
    ck_assert(!bn_text_from_utf16("IDP3\0\0", 6, &text));
    ck_assert(!bn_text_from_utf16("\xff\xfe\0\xd8v\0", 6, &text)); /* half a surrogate pair */
    ck_assert(bn_text_from_utf16("\xfe\xff\0v\0\xe9\n", 7, &text));
    ck_assert_str_eq(text.bytes + text.start, "v\u00e9");
    /* A map is refused instead, since saving would lose the odd byte. */
    assert_refused("\xff\xfe{\0}\0\n", 7, "no map");
}
END_TEST

START_TEST(a_missing_file_and_a_folder_are_named) {
    g_autoptr(GError) missing = NULL, folder = NULL;
    ck_assert_ptr_null(bn_map_read("none.map", &missing));
    assert_error(missing, "none.map: cannot be read: No such file");
    ck_assert_ptr_null(bn_map_read(".", &folder));
    assert_error(folder, "it is a folder");
}
END_TEST

START_TEST(values_are_read_as_people_type_them) {
    double numbers[3];
    ck_assert(bn_parse_number(" 2,5 ", numbers) && numbers[0] == 2.5);
    ck_assert(bn_parse_number("0,125", numbers) && numbers[0] == 0.125);
    ck_assert(!bn_parse_number("1,024", numbers));
    ck_assert(!bn_parse_number("2x", numbers));
    ck_assert(!bn_parse_number("inf", numbers));
    ck_assert_int_eq(bn_parse_numbers("1, 2 3", numbers, 3), 3);
    ck_assert_int_eq(bn_parse_numbers("-12 12345678901 1e2", numbers, 3), 3);
    ck_assert(numbers[0] == -12 && numbers[1] == 12345678901 && numbers[2] == 100);
    ck_assert_int_eq(bn_parse_numbers("1 2 3 4", numbers, 3), -1);
    g_autofree char *shown = bn_text_to_utf8("caf\xe9 café\x1b");
    ck_assert_str_eq(shown, "café café ");
}
END_TEST

START_TEST(ini_files_take_the_comments_of_maps) {
    write_file("a.ini", "// 1\n/* 2 */\na = 3 // 4\nb = //host/share /* 5 */\n"
                        "c = \"maps #2 ; //x\" # \"6\"\n");
    g_autoptr(BnIni) ini = bn_ini_read("a.ini", NULL);
    ck_assert_ptr_nonnull(ini);
    const GArray *entries = bn_ini_section(ini, 0)->entries;
    ck_assert_str_eq(g_array_index(entries, BnIniEntry, 0).value, "3");
    ck_assert_str_eq(g_array_index(entries, BnIniEntry, 1).value, "//host/share");
    ck_assert_str_eq(g_array_index(entries, BnIniEntry, 2).value, "maps #2 ; //x");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("map reader");
    TCase *tests = add_case_in_folder(suite, "reader");
    tcase_add_test(tests, reads_entities_keys_and_brushes);
    ADD_TABLE_TEST(tests, reads_each_way_to_write_a_face, faces);
    tcase_add_test(tests, numbers_are_rounded_as_strtod_rounds_them);
    tcase_add_test(tests, whole_numbers_of_any_length_are_read_and_held_to_the_limit);
    tcase_add_test(tests, strings_keep_slashes_and_escaped_quotes);
    tcase_add_loop_test(tests, line_ends_and_encodings_change_nothing, 0, 4);
    tcase_add_test(tests, a_face_with_points_in_line_is_dropped);
    tcase_add_test(tests, omission_reaches_nested_groups_and_survives_cycles);
    tcase_add_test(tests, the_default_layer_can_be_omitted);
    ADD_TABLE_TEST(tests, bad_text_is_refused_with_its_cause, refusals);
    tcase_add_test(tests, a_file_that_ends_anywhere_early_is_cut_off);
    tcase_add_test(tests, faces_and_nesting_have_limits);
    tcase_add_test(tests, utf16_is_decoded_for_readers_that_never_save);
    tcase_add_loop_test(tests, a_map_outlives_the_truncation_of_its_file, 0, 2);
    tcase_add_test(tests, a_missing_file_and_a_folder_are_named);
    tcase_add_test(tests, values_are_read_as_people_type_them);
    tcase_add_test(tests, ini_files_take_the_comments_of_maps);
    return suite;
}
