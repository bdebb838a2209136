/* Source's connections: their fields, and that they outlast edits and instances. */
#include "map/read/connections.h"

#include "map/read/instances.h"
#include "tests/map/editing.h"
#include "tests/map/sample_text.h"

#define WIRED(keys, outputs)                                                                       \
    VMF_ENTITY("logic_relay", KEY("origin", "0 0 0") keys "connections\n{\n" outputs "}\n")

static void assert_connections(const BnMap *map, int entity, const char *expected) {
    BnArena arena = {0};
    BnConnections found = {0};
    ck_assert(bn_entity_connections(map, &map->entities[entity], &arena, &found, NULL));
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < found.count; i++) {
        BnConnection own = found.at[i];
        g_string_append_printf(text, "<%s|%s|%s|%s|%.0f|%d>", own.output, own.target, own.input,
                               own.parameter, own.delay, own.times);
    }
    bn_arena_free(&arena);
    ck_assert_str_eq(text->str, expected);
}

static const char *const fields[][2] = {
    {KEY("OnA", "door,Open,x,2,3") KEY("OnA", "b,c,,0,-1"), "<OnA|door|Open|x|2|3><OnA|b|c||0|0>"},
    {KEY("OnA", "door\033Run\033f(1,2)\0331\0331"), "<OnA|door|Run|f(1,2)|1|1>"},
    {KEY("OnA", "door"), "<OnA|door|Use||0|0>"},
    {KEY("OnA", ",,,soon,1e99") "editor {}", "<OnA||Use||0|2147483647>"},
    {"", ""},
};

START_TEST(fields_are_split_as_the_game_does) {
    g_autofree char *text = g_strdup_printf(VMF_WORLD("") WIRED("", "%s"), fields[_i][0]);
    g_autoptr(BnMap) map = parse_map(text);
    assert_connections(map, 0, "");
    assert_connections(map, 1, fields[_i][1]);
}
END_TEST

START_TEST(they_outlast_edits_and_are_duplicated) {
    begin(VMF_WORLD("") WIRED("", KEY("OnA", "door,Open,,0,1")));
    BnId world = bn_edit_map(edit)->entities[0].id, relay = bn_edit_map(edit)->entities[1].id;
    ck_assert(bn_edit_set_key(edit, (BnIds){&world, 1}, "message", "moves all after it", NULL));
    assert_connections(bn_edit_map(edit), 1, "<OnA|door|Open||0|1>");
    ck_assert(bn_edit_set_key(edit, (BnIds){&relay, 1}, "OnA", "only a key", NULL));
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(BnId));
    ck_assert(bn_edit_duplicate(edit, (BnIds){&relay, 1}, copies, NULL));
    g_autoptr(BnMap) saved = parse_map(text_now());
    assert_connections(saved, 1, "<OnA|door|Open||0|1>");
    assert_connections(saved, 2, "<OnA|door|Open||0|1>");
}
END_TEST

START_TEST(instances_fix_up_their_names) {
    write_file("inner.vmf",
               WIRED(KEY("targetname", "relay"),
                     KEY("OnA", "door,$do,,0,1") KEY("OnA", "@all,Kill") KEY("OnA", "!self,Kill")));
    write_file("outer.vmf", INSTANCE("inner", KEY("targetname", "b") KEY("fixup_style", "1")
                                                  KEY("replace01", "$do Open") "connections {" KEY(
                                                      "instance:relay;OnB", "lamp,TurnOn") "}")
                                WIRED("", KEY("OnC", "b,instance:relay;Trigger")));
    g_autoptr(BnMap) file = parse_map(VMF_WORLD("") INSTANCE("outer", KEY("targetname", "a")));
    g_autoptr(BnMap) map = bn_map_expand_in(file, NULL, NULL);
    assert_connections(map, 2,
                       "<OnA|a-door-b|Open||0|1><OnA|@all|Kill||0|0><OnA|!self|Kill||0|0>"
                       "<OnB|a-lamp|TurnOn||0|0>");
    assert_connections(map, 3, "<OnC|a-relay-b|Trigger||0|0>");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("connections");
    TCase *tests = add_editing_case(suite);
    ADD_TABLE_TEST(tests, fields_are_split_as_the_game_does, fields);
    tcase_add_test(tests, they_outlast_edits_and_are_duplicated);
    tcase_add_test(tests, instances_fix_up_their_names);
    return suite;
}
