/* Reading Quake 2, Quake 3, Doom 3 and VMF. */
#include "map/frame.h"
#include "map/game/bounds.h"
#include "map/read/read.h"
#include "tests/map/sample_text.h"

#define TOP "( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) "
#define AXES "[ 1 0 0 0 ] [ 0 -1 0 0 ] "
#define BRUSH(face) "{\n" face "\n}\n"
#define BRUSH_DEF(rest) BRUSH("brushDef\n{\n" TOP MATRIX rest "\n}")
#define CUBE BOX(0, 0, 0, 64, 32, 16, "stone")

static const struct {
    const char *text, *texture;
    BnDialect dialect;
    int contents, surface; /* -1 if there are none */
} signs[] = {
    {WORLD(BRUSH(TOP "a 0 0 0 1 1 32 4 9")), "a", BN_DIALECT_QUAKE_2, 32, 4},
    {WORLD(BRUSH(TOP "a " AXES "0 1 1 8 128 0")), "a", BN_DIALECT_QUAKE_2, 8, 128},
    {WORLD(BRUSH(TOP "a [1 0 0 0][0 1 0 0]0 1 1 8 2 0")), "a", BN_DIALECT_QUAKE_2, 8, 2},
    {WORLD(BRUSH(TOP "a 0 0 0 1 1 8 2 0 255 255 255")), "a", BN_DIALECT_QUAKE_2, 8, 2},
    {WORLD(BRUSH(TOP "a/* b */0 0/**/0 1 1 8// 5\n2 0")), "a", BN_DIALECT_QUAKE_2, 8, 2},
    {WORLD(BRUSH(TOP "a 0 0 0 1 1 -1")), "a", BN_DIALECT_QUAKE, -1, -1},
    {WORLD(BRUSH(TOP "a 0  0  0\t\t1  1 // 1 2 3")), "a", BN_DIALECT_QUAKE, -1, -1},
    {WORLD(BRUSH(TOP "a// note\n0 0 0 1 1")), "a", BN_DIALECT_QUAKE, -1, -1},
    {WORLD(BRUSH(TOP "a//b 0 0 0 1 1")), "a//b", BN_DIALECT_QUAKE, -1, -1},
    {WORLD(BRUSH(TOP "a/*b 0 0 0 1 1") "/**/"), "a/*b", BN_DIALECT_QUAKE, -1, -1},
    {WORLD(BRUSH(TOP "E1U1/a 0 0 0 1 1")), "e1u1/a", BN_DIALECT_QUAKE_2, -1, -1},
    {WORLD(BRUSH(TOP "common/clip 0 0 0 1 1 0 0 0")), "common/clip", BN_DIALECT_QUAKE_3, 0, 0},
    {"// Format: Quake3 (Valve)\n" WORLD(BRUSH(TOP "a " AXES "0 1 1")), "a", BN_DIALECT_QUAKE_3, -1,
     -1},
    {"// Format: Valve\n" WORLD(BRUSH(TOP "common/caulk " AXES "0 1 1")), "common/caulk",
     BN_DIALECT_VALVE_220, -1, -1},
    {WORLD(BRUSH_DEF("a 134217728 0 0\n\"k\" \"v\"")), "a", BN_DIALECT_QUAKE_3, 134217728, 0},
    {WORLD(BRUSH_DEF("e2u3/a")), "e2u3/a", BN_DIALECT_QUAKE_2, -1, -1},
    {"Version 3\n" WORLD(BRUSH("brushDef3{(0 0 2 -32)((1 0 0)(0 1 0))\"A\"}")), "a",
     BN_DIALECT_DOOM_3, -1, -1},
    {WORLD(BRUSH("brushDef3 { ( 0 0 1 -16 ) " MATRIX "\"a\" 0 0 0 }")), "textures/a",
     BN_DIALECT_DOOM_3, -1, -1},
    {"world{solid{side{\"plane\" \"" TOP "\"\"material\"\"A/b\" x{y{}}}}}", "a/b", BN_DIALECT_VMF,
     -1, -1},
};

START_TEST(the_dialect_is_told_by_content) {
    g_autoptr(BnMap) map = parse_map(signs[_i].text);
    const BnBrush *brush = map->world->brushes;
    ck_assert_int_eq(map->dialect, signs[_i].dialect);
    ck_assert_str_eq(map->world->classname, "worldspawn");
    ck_assert_int_eq(brush->n_planes, 1);
    assert_point(brush->planes->n, 0, 0, 1);
    ck_assert_double_eq(brush->planes->d, 16);
    ck_assert_str_eq(map->textures[brush->faces->texture], signs[_i].texture);
    ck_assert_int_eq(brush->flags ? (int)brush->flags->contents : -1, signs[_i].contents);
    ck_assert_int_eq(brush->flags ? (int)brush->flags->surface : -1, signs[_i].surface);
}
END_TEST

START_TEST(flags_belong_to_their_own_face) {
    g_autoptr(BnMap) map =
        parse_map(WORLD(BRUSH(TOP "a 0 0 0 1 1\n(0 0 0)(1 0 0)(2 0 0) a 0 0 0 1 1 1 1 1\n" TOP
                                  "a 0 0 0 1 1 32 0 0\n" TOP "a 0 0 0 1 1") CUBE));
    const BnFaceFlags *flags = map->world->brushes->flags;
    ck_assert(!flags[0].given && flags[1].given && !flags[2].given);
    ck_assert_uint_eq(flags[1].contents, 32);
    ck_assert_ptr_null(map->world->brushes[1].flags);
}
END_TEST

#define ROW(x) "( ( " #x " 0 0 0 0 ) ( " #x " 8 4 nan 0 ) ( " #x " 16 0 0 0 ) )\n"
#define GRID "(\n" ROW(100) ROW(110) ROW(120) ")\n"
#define PATCH(kind, size, grid) BRUSH(kind "\n{\n{a\n( " size " 0 0 0 )\n" grid "\"k\" \"}\"\n}")

START_TEST(a_doom_entity_places_its_planes_and_turns_its_patches) {
    static const char *const turns[] = {KEY("angle", "90"), KEY("rotation", "0 1 0 -1 0 0 0 0 1")};
    g_autofree char *text = g_strdup_printf(
        "Version 2\n" WORLD("") ENTITY("func_static", KEY("origin", "100 0 8") "%s%s") "%s",
        turns[_i], DOOM_CUBE PATCH("patchDef3", "3 3 2 5", GRID),
        ENTITY("func_door", KEY("angle", "90") DOOM_CUBE));
    g_autoptr(BnMap) map = parse_map(text);
    const BnBrush *brushes = map->entities[1].brushes;
    assert_point(bn_brush_bounds(&brushes[0]).low, 68, 0, 8);
    assert_point(bn_brush_bounds(&brushes[0]).high, 100, 64, 24);
    assert_point(bn_brush_bounds(&brushes[1]).low, 84, 0, 0);
    assert_point(bn_brush_bounds(&brushes[1]).high, 100, 20, 4);
    ck_assert_int_eq(brushes[1].sheets->sheet.row_cuts, 2);
    ck_assert_int_eq(brushes[1].sheets->sheet.column_cuts, 5);
    assert_point(bn_brush_bounds(map->entities[2].brushes).high, 64, 32, 16);
}
END_TEST

START_TEST(a_frame_keeps_points_on_their_planes_and_has_an_inverse) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < 200; i++) {
        BnVec3 v[7];
        for (int j = 0; j < 7; j++)
            v[j] = (BnVec3){g_rand_double_range(random, -2, 2), g_rand_double_range(random, -2, 2),
                            g_rand_double_range(random, -2, 2)};
        BnFrame frame = {{v[0], v[1], v[2]}, v[3]}, inverse = bn_frame_inverse(&frame);
        BnPlane plane;
        ck_assert(bn_plane_through(v[4], v[5], v[6], &plane));
        BnPlane moved = bn_frame_plane(&frame, plane);
        BnVec3 on = bn_frame_point(&frame, v[4]);
        ck_assert_double_eq_tol(bn_plane_distance(moved, on), 0, 1e-9);
        ck_assert(bn_plane_distance(moved, bn_frame_point(&frame, bn_add3(v[4], plane.n))) > 0);
        ck_assert(bn_length3(bn_sub3(bn_frame_point(&inverse, on), v[4])) < 1e-9);
    }
}
END_TEST

#define DISPLACED(power, rows)                                                                     \
    VMF_CUBE_WITH("dispinfo {\n" KEY("power", power) KEY("startposition", "[63 0 16]")             \
                      KEY("flags", "4") rows "}\n")

START_TEST(a_displacement_runs_clockwise_from_its_start) {
    g_autoptr(BnMap) map = parse_map(VMF_WORLD(
        DISPLACED("1", "normals {" KEY("row1", "0 0 1 0 0 1 0 0 -1") "} distances {" KEY(
                           "row1", "1 2 3") "} offsets {" KEY("row1", "0 0 0 5 0 0 0 0 0") "}")));
    const BnBrush *brush = map->world->brushes;
    ck_assert(brush->n_planes == 6 && brush->n_sheets == 1 && brush->sheets->passable);
    const BnVec3 *points = brush->sheets->sheet.points;
    assert_point(points[0], 64, 0, 16);
    assert_point(points[2], 64, 32, 16);
    assert_point(points[3], 32, 0, 17);
    assert_point(points[4], 37, 16, 18);
    assert_point(points[5], 32, 32, 13);
    assert_point(points[6], 0, 0, 16);
}
END_TEST

START_TEST(hidden_objects_are_omitted) {
    g_autoptr(BnMap) map =
        parse_map(VMF_WORLD("hidden {\n" VMF_CUBE "}\n" VMF_CUBE) "hidden {" VMF_ENTITY(
            "light", "") "}" VMF_ENTITY("prop_static",
                                        KEY("solid", "6") "connections {" KEY("a", "}") "}"));
    ck_assert(map->world->brushes[0].omitted && !map->world->brushes[1].omitted);
    ck_assert(map->entities[1].omitted && !map->entities[2].omitted);
    ck_assert_int_eq(map->entities[2].n_keys, 2);
    ck_assert_str_eq(bn_entity_value(&map->entities[2], "solid"), "6");
}
END_TEST

static const struct {
    const char *text;
    BnFlaw flaw;
} flawed[] = {
    {WORLD(PATCH("patchDef2", "3 5", GRID) CUBE), BN_FLAW_PATCH_SIZE},
    {WORLD(PATCH("patchDef2", "2 3", "(" ROW(0) ROW(1) ")") CUBE), BN_FLAW_PATCH_SIZE},
    {WORLD(PATCH("patchDef2", "2147483647 1e99", GRID) CUBE), BN_FLAW_PATCH_SIZE},
    {WORLD(PATCH("patchDef2", "3 3", "(" ROW(0) ROW(x) ROW(2) ")") CUBE), BN_FLAW_PATCH_SYNTAX},
    {WORLD(PATCH("patchDef2", "3 3", "(" ROW(0) "( )" ROW(2) ")") CUBE), BN_FLAW_PATCH_SYNTAX},
    {WORLD(BRUSH("patchDef2 { }") CUBE), BN_FLAW_PATCH_SYNTAX},
    {WORLD(BRUSH("terrainDef { a { b } }") CUBE), BN_FLAW_UNKNOWN_KIND},
    {VMF_WORLD(DISPLACED("30", "") VMF_CUBE), BN_FLAW_DISPLACEMENT_VALUES},
    {VMF_WORLD(DISPLACED("2", "distances {" KEY("row0", "1 2 3") "}") VMF_CUBE),
     BN_FLAW_DISPLACEMENT_VALUES},
};

START_TEST(a_malformed_sheet_costs_only_itself) {
    g_autoptr(BnMap) map = parse_map(flawed[_i].text);
    const BnBrush *brushes = map->world->brushes;
    ck_assert_int_eq(brushes[0].flaw, flawed[_i].flaw);
    ck_assert_int_eq(brushes[0].line, 3);
    ck_assert(brushes[0].omitted && !brushes[1].omitted && map->n_flawed == 1);
    assert_point(bn_brush_bounds(&brushes[1]).high, 64, 32, 16);
}
END_TEST

static const char *const whole_files[] = {
    "Version 2\n{\n" DOOM_CUBE PATCH("patchDef3", "3 3 1 1", GRID) "}",
    "world\n{\n" DISPLACED("1", "") "}",
};

START_TEST(no_part_of_a_file_passes_for_the_whole) {
    for (size_t size = 0; size < strlen(whole_files[_i]); size++)
        ck_assert_ptr_null(bn_map_parse(whole_files[_i], size, "test.map", NULL));
    bn_map_unref(parse_map(whole_files[_i]));
}
END_TEST

#define TIMES_8(text) text text text text text text text text

static const char *const refusals[][2] = {
    {WORLD(PATCH("patchDef2", "3 3", "(" ROW(2e6) ")")), "test.map:8: a coordinate is past"},
    {WORLD(BRUSH("brushDef3 { ( 0 0 1 -2e6 ) " MATRIX "a }")), "test.map:4: a coordinate is past"},
    {VMF_WORLD(DISPLACED("1", "offsets {" KEY("row0", "0 0 0 0 0 0 0 0 2e6") "}")),
     "test.map:3: a coordinate is past"},
    {VMF_WORLD(TIMES_8(TIMES_8("a {"))),
     "test.map:3: blocks are nested deeper than the limit of 64"},
    {VMF_WORLD(TIMES_8(TIMES_8("hidden {"))), "the limit of 64"},
    {VMF_WORLD("solid { side {\n" KEY("plane", "(0 0 0) (1 0 0)") "} }"),
     "test.map:4: expected '('"},
    {WORLD("") "/* open\n" WORLD(""),
     "test.map:4: the file is cut off: it ends before this comment"},
    {"RBSP\x01\x01", "a compiled .bsp"},
    {"FBSP\x01\x01", "a compiled .bsp"},
    {"2PSB\x01\x01", "a compiled .bsp"},
    {"VBSP\x14\x01", "a compiled .bsp"},
    {"mapProcFile003\n\nmodel {", "open the .map"},
    {"\xcd\xcc\x0c\x40RMF\x01", "a Hammer .rmf; export it"},
    {"EF2!\x14\x01", "a compiled .bsp"},
    {"PK\3\4", "an archive; unpack"},
    {"PWAD\x01", "a Doom .wad"},
    {"iwmap 4\n\"000_Global\" flags active\n{", "a Call of Duty map"},
    {"<!-- dmx encoding keyvalues2 4 format vmap 40 -->\n", "a Source 2 map"},
    {"<!-- dmx encoding binary 9 format vmap 40 -->\n\x01\x02", "a Source 2 map"},
    {"QQRKSRC1\n{", "QuArK's own"},
    {WORLD(BRUSH("( nan 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1")), "expected a number"},
    {"JHMF\x79\x01", "a J.A.C.K. .jmf; export it"},
};

START_TEST(bad_text_is_refused_with_its_cause) {
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_map_parse(refusals[_i][0], strlen(refusals[_i][0]), "test.map", &error));
    assert_error(error, refusals[_i][1]);
}
END_TEST

static const char *const non_finite[] = {"-nan(ind)", "nan(snan)", "nan",     "NaN",
                                         "-nan",      "inf",       "-inf",    "Infinity",
                                         "1.#INF",    "-1.#IND00", "1.#QNAN0"};

/* '@' stands for the number. Each brush has two faces, of which the last has the contents 32. */
#define POINTS "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) "
static const char with_texture_numbers[] =
    WORLD(BRUSH(POINTS "a @ @ 0 1 @\n" POINTS "a @ 0 @ 1 @ 32 0 0\n") BRUSH(
        POINTS "a [ @ 0 0 @ ] [ 0 1 0 @] @ 1 1\n" POINTS "a [ 1 0 0 @ ] [ @ 1 0 0 ] @ 1 1 32 0 0\n")
              BRUSH("brushDef {\n" POINTS "( ( @ 0 @ ) ( 0 1 @) ) a\n" POINTS MATRIX "a 32 0 0\n}")
                  BRUSH("patchDef2 { a ( 3 3 0 0 0 ) (\n"
                        "( ( 0 0 0 @ @ ) ( 0 1 0 0 0 ) ( 0 2 0 0 0 ) )\n"
                        "( ( 1 0 0 0 0 ) ( 1 1 0 0 @ ) ( 1 2 0 0 0 ) )\n"
                        "( ( 2 0 0 0 0 ) ( 2 1 0 0 0 ) ( 2 2 0 @ 0 ) ) ) }"));

START_TEST(texture_numbers_need_not_be_finite) {
    g_autoptr(GString) text = g_string_new(with_texture_numbers);
    g_string_replace(text, "@", non_finite[_i], 0);
    g_autoptr(BnMap) map = parse_map(text->str);
    ck_assert_int_eq(map->n_flawed, 0);
    for (const BnBrush *brush = map->world->brushes; brush < map->world->brushes + 3; brush++) {
        ck_assert_int_eq(brush->n_planes, 2);
        ck_assert(!brush->flags[0].given);
        ck_assert_int_eq(brush->flags[1].contents, 32);
    }
    ck_assert_int_eq(map->world->brushes[3].sheets->sheet.n_rows, 3);
}
END_TEST

START_TEST(lines_are_counted_through_mixed_ends_and_comments) {
    static const char text[] = "{\r\"wad\" \"c:\\a\\\" // b\r\n/* 3\n4\r*/\n\"k\" \"v\"/**/}";
    gsize size = 0;
    g_autofree char *bytes =
        g_convert(text, -1, (const char *[]){"UTF-8", "UTF-16LE", "UTF-16BE"}[_i], "UTF-8", NULL,
                  &size, NULL);
    g_autoptr(BnMap) map = bn_map_parse(bytes, size, "test.map", NULL);
    ck_assert_ptr_nonnull(map);
    ck_assert_str_eq(bn_entity_value(map->world, "wad"), "c:\\a\\");
    ck_assert_int_eq(bn_entity_key(map->world, "k")->line, 6);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("map dialects");
    TCase *tests = add_case_in_folder(suite, "reading");
    ADD_TABLE_TEST(tests, the_dialect_is_told_by_content, signs);
    tcase_add_test(tests, flags_belong_to_their_own_face);
    tcase_add_loop_test(tests, a_doom_entity_places_its_planes_and_turns_its_patches, 0, 2);
    tcase_add_test(tests, a_frame_keeps_points_on_their_planes_and_has_an_inverse);
    tcase_add_test(tests, a_displacement_runs_clockwise_from_its_start);
    tcase_add_test(tests, hidden_objects_are_omitted);
    ADD_TABLE_TEST(tests, a_malformed_sheet_costs_only_itself, flawed);
    ADD_TABLE_TEST(tests, no_part_of_a_file_passes_for_the_whole, whole_files);
    ADD_TABLE_TEST(tests, bad_text_is_refused_with_its_cause, refusals);
    ADD_TABLE_TEST(tests, texture_numbers_need_not_be_finite, non_finite);
    tcase_add_loop_test(tests, lines_are_counted_through_mixed_ends_and_comments, 0, 3);
    return suite;
}
