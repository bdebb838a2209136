/* Tests that promises are read, checked and warned of, and that new ones can be read back. */
#include "plugin/entities/pairs.h"
#include "tests/plugin/level.h"

#define OPEN TWO_HALLS DOORWAY(96, 160, 96)
#define TIGHT TWO_HALLS DOORWAY(112, 143, 96)
#define PROMISE_TO(end, keys)                                                                      \
    POINT("nav_promise", "128 128 0", KEY("target", "end") keys "")                                \
    POINT("nav_end", end, KEY("targetname", "end"))
#define PROMISE(keys) PROMISE_TO("400 128 0", KEY("agent", "walker") keys "")
#define CANNOT KEY("expect", "cannot")

static const struct {
    const char *map;
    bool kept;
    const char *outcome;
} promises[] = {
    {OPEN PROMISE(""), true, "a route costs 272"},
    {OPEN PROMISE(KEY("max_cost", "272")), true, "a route costs 272"},
    {OPEN PROMISE(KEY("max_cost", "271.9")), false, "a route costs 272"},
    {OPEN PROMISE(CANNOT), false, "a route costs 272"},
    {TIGHT PROMISE(KEY("expect", " Can ")), false, "gap is 31 wide, walker needs 32"},
    {TIGHT PROMISE(CANNOT), true, "gap is 31 wide, walker needs 32"},
    {TIGHT PROMISE_TO("900 900 0", KEY("agent", "walker") CANNOT), false, "nowhere to stand"},
    {OPEN PROMISE(KEY("agent", "walkre")), false, "did you mean \"walker\"?"},
    {OPEN PROMISE_TO("400 128 0", ""), false, "it names no agent"},
    {OPEN PROMISE(KEY("expect", "may")), false, "expect is \"may\", but must be can or cannot"},
    {OPEN PROMISE(KEY("max_cost", "-1")), false, "max_cost is \"-1\", but must be a number"},
    {OPEN PROMISE(CANNOT KEY("max_cost", "9")), false, "max_cost goes only with \"can\""},
    {OPEN PROMISE(KEY("target", "gone")), false, "no point entity is named \"gone\""},
};

START_TEST(a_build_warns_of_each_promise_that_is_not_kept) {
    g_auto(Level) level = level_of(promises[_i].map);
    ck_assert_uint_eq(level.build->promises->len, 1);
    const BnPromise *promise = &g_array_index(level.build->promises, BnPromise, 0);
    ck_assert_msg(strstr(promise->outcome, promises[_i].outcome), "%s", promise->outcome);
    ck_assert_int_eq(promise->kept, promises[_i].kept);
    ck_assert_int_eq(!strstr(level_warning(&level, "broken-promise"), promises[_i].outcome),
                     promises[_i].kept);
}
END_TEST

START_TEST(a_promise_is_connected_as_darkradiant_does_it) {
    g_auto(Level) level = level_in("doom3", OPEN POINT("nav_promise", "128 128 0",
                                                       KEY("agent", "walker") KEY("target0", "end"))
                                                POINT("nav_end", "400 128 0", KEY("name", "end")));
    ck_assert_str_eq(g_array_index(level.build->promises, BnPromise, 0).outcome,
                     "a route costs 272");
}
END_TEST

static void append_entity(GString *text, char **keys) {
    g_string_append(text, "{\n");
    for (; *keys; keys += 2) g_string_append_printf(text, "\"%s\" \"%s\"\n", keys[0], keys[1]);
    g_string_append(text, "}\n");
}

static void append_pair(GString *text, BnEntityPair pair) {
    append_entity(text, pair.start);
    append_entity(text, pair.end);
    bn_entity_pair_clear(&pair);
}

START_TEST(new_pairs_are_read_back_and_take_unused_names) {
    g_autoptr(GString) text =
        g_string_new(TWO_HALLS POINT("light", "9 9 9", KEY("targetname", "promise_1")));
    g_autoptr(BnMap) map = parse_map(text->str);
    BnVec3 west = {128, 128, 0}, east = {400, 128, 0};
    append_pair(text, bn_new_link(map, east, west, true));
    append_pair(text, bn_new_promise(map, west, east, "walker", true, 304.5));
    g_auto(Level) level = level_of(text->str);
    g_autofree char *said = bn_promise_text(&g_array_index(level.build->promises, BnPromise, 0));
    ck_assert_str_eq(said, "kept \"walker can get from 128,128,0 to 400,128,0 at a cost of at most "
                           "304.5\": a route costs 304");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("promises");
    TCase *tests = add_case_in_folder(suite, "promises");
    ADD_TABLE_TEST(tests, a_build_warns_of_each_promise_that_is_not_kept, promises);
    tcase_add_test(tests, a_promise_is_connected_as_darkradiant_does_it);
    tcase_add_test(tests, new_pairs_are_read_back_and_take_unused_names);
    return suite;
}
