/* Edits of Quake maps, and their history: each must change only the text that it has to. */
#include "map/game/bounds.h"
#include "map/read/read.h"
#include "tests/map/editing.h"
#include "tests/map/random_edits.h"

#define CUBE BOX(0, 0, 0, 64, 32, 16, "stone")

static GError *error;

static void clear_error(void) {
    g_clear_error(&error);
}

static void assert_bounds(BnId id, BnBox box) {
    const BnBrush *brush = NULL;
    ck_assert_ptr_nonnull(bn_map_find(bn_edit_map(edit), id, &brush));
    BnBox bounds = bn_brush_bounds(brush);
    assert_point(bounds.low, box.low.x, box.low.y, box.low.z);
    assert_point(bounds.high, box.high.x, box.high.y, box.high.z);
}

static const struct {
    const char *before, *name, *value, *after;
} key_edits[] = {
    {"{\n\"A\"\t\"1\" // why\n}", "a", "2", "{\n\"A\"\t\"2\" // why\n}"},
    {"{\n\"a\" \"1\"\n\"a\" \"2\"\n}", "a", "3", "{\n\"a\" \"1\"\n\"a\" \"3\"\n}"},
    {"{\r\n\t\"a\" \"1\" // why\r\n}", "b", "2", "{\r\n\t\"a\" \"1\" // why\r\n\t\"b\" \"2\"\r\n}"},
    {"{\r\"a\" \"1\"\r}", "b", "c:\\", "{\r\"a\" \"1\"\r\"b\" \"c:\\\"\r}"},
    {"{}", "b", "", "{\n\"b\" \"\"\n}"},
    {"{\r\n \"a\" \"1\"\r\n\"b\" \"2\"\r\n\"A\" \"3\" // why\r\n}", "a", NULL,
     "{\r\n\"b\" \"2\"\r\n // why\r\n}"},
    {"{\n\"a\" \"\xe0\"\n}", "b", "é", "{\n\"a\" \"\xe0\"\n\"b\" \"\xe9\"\n}"},
    {"{\n\"\xe9\" \"1\"\n}", "é", NULL, "{\n}"},
    {"\xef\xbb\xbf{\n}\x1a", "b", "é", "\xef\xbb\xbf{\n\"b\" \"é\"\n}\x1a"},
};

START_TEST(a_key_changes_nothing_around_it) {
    begin(key_edits[_i].before);
    ck_assert(bn_edit_set_key(edit, BN_ONE_ID(1), key_edits[_i].name, key_edits[_i].value, NULL));
    ck_assert_str_eq(text_now(), key_edits[_i].after);
}

static const struct {
    const char *name, *value, *cause;
} refused_keys[] = {
    {"a", "say \"hi\"", "double quote"},  {"a", "two\nlines", "line break"},
    {" ", "1", "needs a name"},           {"b\\", "1", "backslash"},
    {"a", "c:\\", "test.map:1: a value"}, {"a", "日本", "Latin-1"},
    {"classname", NULL, "needs a class"}, {"classname", "light", "one worldspawn"},
    {"origin", "0 0 1e7", "limit"},
};

START_TEST(what_the_format_cannot_hold_is_refused) {
    const char *text = "{ \"classname\" \"worldspawn\" \"a\" \"\xe0\" }";
    begin(text);
    ck_assert(!bn_edit_set_key(edit, BN_ONE_ID(1), refused_keys[_i].name, refused_keys[_i].value,
                               &error));
    assert_error(error, refused_keys[_i].cause);
    ck_assert_str_eq(text_now(), text);
}

START_TEST(a_key_is_renamed_unless_the_name_is_taken) {
    begin(WORLD(KEY("a", "1") KEY("b", "2")));
    ck_assert(!bn_edit_rename_key(edit, BN_ONE_ID(1), "a", "B", &error));
    assert_error(error, "test.map:4: the entity already has");
    ck_assert(bn_edit_rename_key(edit, BN_ONE_ID(1), "a", "c", NULL));
    ck_assert_str_eq(text_now(), WORLD(KEY("c", "1") KEY("b", "2")));
}

START_TEST(a_move_keeps_the_spelling_of_other_numbers) {
    begin(WORLD("{\n(0.0 1e1 -0)(1 0 .50) ( 0 0 1.25 ) a 0 0 0 1 1 8 0 0 //TX1\n}\n"));
    ck_assert(
        bn_edit_transform(edit, game, BN_ONE_ID(2), (BnTransform){.offset = {-1, 0, 0}}, NULL));
    ck_assert_str_eq(text_now(),
                     WORLD("{\n(-1 1e1 -0)(0 0 .50) ( -1 0 1.25 ) a 0 0 0 1 1 8 0 0 //TX1\n}\n"));
}

START_TEST(a_quarter_turn_is_exact_and_turns_texture_axes) {
    begin(WORLD("{\n( 8 0 0 ) ( 8 1 0 ) ( 8 0 1 ) a [ 0 1 0 5 ] [ 0 0 -1 6 ] 0 1 1\n}\n"));
    ck_assert(bn_edit_transform(edit, game, BN_ONE_ID(2),
                                (BnTransform){.pivot = {4, 0, 9}, .degrees = 90}, NULL));
    ck_assert_str_eq(
        text_now(),
        WORLD("{\n( 4 4 0 ) ( 3 4 0 ) ( 4 4 1 ) a [ -1 0 0 5 ] [ 0 0 -1 6 ] 0 1 1\n}\n"));
    BnId box = bn_edit_add_box(edit, 1, (BnBox){{0, 0, 0}, {8, 8, 8}}, "b", NULL);
    assert_bounds(box, (BnBox){{0, 0, 0}, {8, 8, 8}});
    ck_assert_ptr_nonnull(strstr(text_now(), ") b [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1\n"));
}

#define AT(origin) KEY("origin", origin)

static const struct {
    const char *entity, *name, *value;
} turns[] = {
    {ENTITY("info_null", AT("8 0 1")), "origin", "0 8 1"},
    {ENTITY("info_null", AT("8 0 1")), "angle", "90"},
    {ENTITY("prop_model", KEY("angles", "10 300 20")), "angles", "10 30 20"},
    {ENTITY("light", KEY("mangle", "10 -45 0")), "mangle", "100 -45 0"},
    {ENTITY("light", KEY("angle", "40")), "angle", "40"},
    {ENTITY("func_door", CUBE), "angle", "90"},
    {ENTITY("func_door", KEY("angle", "-1") CUBE), "angle", "-1"},
    {ENTITY("func_wall", CUBE), "angle", NULL},
    {ENTITY("func_wall", CUBE), "origin", NULL},
};

START_TEST(keys_follow_a_turn) {
    g_autofree char *text = g_strconcat(WORLD(""), turns[_i].entity, NULL);
    begin(text);
    ck_assert(bn_edit_transform(edit, game, BN_ONE_ID(2), (BnTransform){.degrees = 90}, NULL));
    ck_assert_pstr_eq(bn_entity_value(&bn_edit_map(edit)->entities[1], turns[_i].name),
                      turns[_i].value);
}

START_TEST(only_props_are_scaled) {
    begin(WORLD("") ENTITY("prop_model", "") ENTITY("prop_model", KEY("scale", "1 2 -3")));
    ck_assert(bn_edit_scale_props(edit, game, (BnIds){(BnId[]){1, 2, 3}, 3}, 0.5, NULL));
    ck_assert_str_eq(text_now(), WORLD("") ENTITY("prop_model", KEY("scale", "0.5"))
                                     ENTITY("prop_model", KEY("scale", "0.5 1 -1.5")));
}

START_TEST(a_face_moves_while_some_brush_is_left) {
    begin(WORLD(CUBE));
    ck_assert(bn_edit_move_face(edit, 2, 0, 8, NULL));
    ck_assert_str_eq(text_now(), WORLD(BOX(-8, 0, 0, 64, 32, 16, "stone")));
    ck_assert(!bn_edit_move_face(edit, 2, 5, -16, &error));
    assert_error(error, "test.map:3: nothing would be left");
}

START_TEST(a_flat_box_or_a_texture_of_two_words_is_refused) {
    begin(WORLD(""));
    ck_assert(!bn_edit_add_box(edit, 1, (BnBox){{0, 0, 0}, {8, 8, 0}}, "a", NULL));
    ck_assert(!bn_edit_add_box(edit, 1, (BnBox){{0, 0, 0}, {8, 8, 8}}, "two words", NULL));
    ck_assert_str_eq(text_now(), WORLD(""));
}

#define WEDGE                                                                                      \
    "{\n" FACE("0 0 0", "0 1 0", "0 0 1", "a") FACE("0 0 0", "0 0 1", "1 0 0", "a")                \
        FACE("0 8 0", "1 8 0", "0 8 1", "a") FACE("0 0 0", "1 0 0", "0 1 0", "a")                  \
            FACE("0 0 30", "0 8 30", "40 0 0", "a") "}\n"

START_TEST(a_slanted_face_moves_along_its_normal) {
    begin(WORLD(WEDGE));
    BnId id = 2;
    assert_bounds(id, (BnBox){{0, 0, 0}, {40, 8, 30}});
    ck_assert(bn_edit_move_face(edit, id, 4, 24, NULL));
    assert_bounds(id, (BnBox){{0, 0, 0}, {80, 8, 60}});
    ck_assert_ptr_null(strchr(text_now(), '.'));
}

START_TEST(an_emptied_entity_goes_but_the_world_and_layers_stay) {
#define LAYER(members) ENTITY("func_group", "\"_tb_type\" \"_tb_layer\" \"_tb_id\" \"1\"\n" members)
    begin(WORLD(CUBE) "// why\n" ENTITY("func_wall", CUBE) LAYER(CUBE) ENTITY("light", ""));
    ck_assert(bn_edit_delete(edit, (BnIds){(BnId[]){1, 4, 6}, 3}, NULL));
    ck_assert_str_eq(text_now(), WORLD("") "// why\n" LAYER("") ENTITY("light", ""));
    ck_assert_uint_eq(bn_edit_map(edit)->entities[2].id, 7);
}

START_TEST(copies_get_new_ids_and_group_numbers) {
#define GROUP(number) ENTITY("func_group", KEY("_tb_id", number) CUBE)
    begin(WORLD(CUBE) GROUP("4"));
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(BnId));
    ck_assert(bn_edit_duplicate(edit, (BnIds){(BnId[]){2, 3}, 2}, copies, NULL));
    ck_assert_str_eq(text_now(), WORLD(CUBE CUBE) GROUP("4") GROUP("5"));
    ck_assert_uint_eq(copies->len, 2);
    ck_assert_uint_eq(g_array_index(copies, BnId, 0), bn_edit_map(edit)->world->brushes[1].id);
    ck_assert_uint_eq(g_array_index(copies, BnId, 1), bn_edit_map(edit)->entities[2].id);
}

START_TEST(a_new_map_has_a_room_and_a_start) {
    g_autoptr(BnMap) map = bn_map_new(game, _i, "new.map", NULL);
    ck_assert_int_eq(map->carved, _i);
    ck_assert_int_eq(map->n_brushes, _i ? 1 : 6);
    ck_assert_str_eq(map->entities[map->n_entities - 1].classname, "info_player_start");
}

START_TEST(a_game_says_what_is_added) {
    write_file("mod/game.ini", "[game]\nversion = 1\nbase = quake\n[new]\ndetail = func_x moss\n");
    g_autoptr(BnGame) mod = bn_game_load("./mod", NULL);
    ck_assert_str_eq(bn_game_new_template(mod, BN_NEW_DETAIL).classname, "func_x");
    ck_assert_str_eq(bn_game_new_template(mod, BN_NEW_WATER).texture, "*water0");
    write_file("mod/game.ini", "[game]\nversion = 1\n[new]\nair = func_room\n");
    ck_assert_ptr_null(bn_game_load("./mod", &error));
    assert_error(error, "game.ini:4: \"air\" takes a class and a texture");
}

static void preview_key(BnHistory *history, const char *value) {
    g_autoptr(BnEdit) step = bn_edit_new(bn_history_base(history));
    ck_assert(bn_edit_set_key(step, BN_ONE_ID(1), "a", value, NULL));
    bn_history_preview(history, step);
}

static void commit_key(BnHistory *history, const char *value) {
    preview_key(history, value);
    ck_assert(bn_history_commit(history, "Set", true));
}

static const char *key_in(const BnHistory *history) {
    return bn_entity_value(bn_history_map(history)->world, "a");
}

START_TEST(a_drag_is_one_step_and_a_cancelled_one_is_none) {
    begin(WORLD(KEY("a", "0")));
    g_autoptr(BnHistory) history = bn_history_new(bn_edit_map(edit));
    preview_key(history, "1");
    commit_key(history, "2");
    commit_key(history, "3");
    ck_assert(bn_history_undo(history, NULL));
    ck_assert_pstr_eq(bn_history_undo_label(history), NULL);
    preview_key(history, "4");
    ck_assert_str_eq(key_in(history), "4");
    preview_key(history, "0");
    ck_assert(!bn_history_commit(history, "Set", false));
    ck_assert(bn_history_redo(history, NULL));
    ck_assert_str_eq(key_in(history), "3");
}

START_TEST(the_saved_mark_follows_undo_and_is_lost_with_its_branch) {
    begin(WORLD(""));
    g_autoptr(BnHistory) history = bn_history_new(bn_edit_map(edit));
    commit_key(history, "1");
    bn_history_mark_saved(history);
    ck_assert(bn_history_set_path(history, "other.map", NULL));
    commit_key(history, "2");
    ck_assert(bn_history_is_modified(history));
    ck_assert(bn_history_undo(history, NULL));
    ck_assert(!bn_history_is_modified(history));
    ck_assert(bn_history_undo(history, NULL));
    commit_key(history, "3");
    ck_assert(bn_history_is_modified(history));
    ck_assert_str_eq(bn_history_map(history)->path, "other.map");
}

/* One map as different people save it. */
static const struct {
    const char *line_end, *encoding;
    bool has_dos_eof; /* as DOS's copy command leaves */
} styles[] = {{"\n", "UTF-8", false},
              {"\r\n", "UTF-16LE", false},
              {"\r", "UTF-16BE", false},
              {" ", "UTF-8", false},
              {" ; é\r\n\t", "ISO-8859-1", false},
              {"// {\n\n", "UTF-8", false},
              {"\r\n", "UTF-16LE", true},
              {"\n", "UTF-16BE", true}};

START_TEST(any_style_saves_and_undoes_byte_for_byte) {
    g_autoptr(GString) text = g_string_new(WORLD(CUBE KEY("message", "é") CUBE) ENTITY(
        "prop_model", AT("1 2 3")) ENTITY("func_door", CUBE CUBE));
    g_string_replace(text, "\n", styles[_i].line_end, 0);
    if (g_str_has_prefix(styles[_i].encoding, "UTF")) g_string_prepend(text, "\ufeff");
    gsize size = 0;
    g_autofree char *bytes =
        g_convert(text->str, -1, styles[_i].encoding, "UTF-8", NULL, &size, NULL);
    if (styles[_i].has_dos_eof) bytes[size++] = '\x1a';
    ck_assert(g_file_set_contents("styled.map", bytes, (gssize)size, NULL));
    g_autoptr(BnMap) map = bn_map_read("styled.map", NULL);
    ck_assert_ptr_nonnull(map);
    check_saves_as(map, "styled.map");
    for (guint32 seed = 0; seed < 10; seed++) check_random_edits(map, seed, 60);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("edit");
    TCase *tests = add_editing_case(suite);
    tcase_add_checked_fixture(tests, NULL, clear_error);
    ADD_TABLE_TEST(tests, a_key_changes_nothing_around_it, key_edits);
    ADD_TABLE_TEST(tests, what_the_format_cannot_hold_is_refused, refused_keys);
    tcase_add_test(tests, a_key_is_renamed_unless_the_name_is_taken);
    tcase_add_test(tests, a_move_keeps_the_spelling_of_other_numbers);
    tcase_add_test(tests, a_quarter_turn_is_exact_and_turns_texture_axes);
    ADD_TABLE_TEST(tests, keys_follow_a_turn, turns);
    tcase_add_test(tests, only_props_are_scaled);
    tcase_add_test(tests, a_face_moves_while_some_brush_is_left);
    tcase_add_test(tests, a_flat_box_or_a_texture_of_two_words_is_refused);
    tcase_add_test(tests, a_slanted_face_moves_along_its_normal);
    tcase_add_test(tests, an_emptied_entity_goes_but_the_world_and_layers_stay);
    tcase_add_test(tests, copies_get_new_ids_and_group_numbers);
    tcase_add_loop_test(tests, a_new_map_has_a_room_and_a_start, 0, 2);
    tcase_add_test(tests, a_game_says_what_is_added);
    tcase_add_test(tests, a_drag_is_one_step_and_a_cancelled_one_is_none);
    tcase_add_test(tests, the_saved_mark_follows_undo_and_is_lost_with_its_branch);
    ADD_TABLE_TEST(tests, any_style_saves_and_undoes_byte_for_byte, styles);
    return suite;
}
