/* Tests that a map which is read after another shares what is unchanged, and is as a fresh one. */
#include "map/read/read.h"
#include "tests/map/random_edits.h"
#include "tests/map/same_map.h"
#include "tests/map/sample_text.h"

#define CUBE(texture) BOX(0, 0, 0, 8, 8, 8, texture)
#define TALL(texture) BOX(0, 0, 0, 8, 8, 128, texture)
#define LIGHT POINT("light", "1 2 3", "")

static BnSameEnds same_ends(const BnText *a, const char *b) {
    BnSameEnds same = {0};
    size_t size = strlen(b), most = MIN(a->size, size);
    while (same.start < most && a->bytes[same.start] == b[same.start]) same.start++;
    while (same.end < most && a->bytes[a->size - same.end - 1] == b[size - same.end - 1])
        same.end++;
    return same;
}

static BnMap *parse_knowing(BnEarlierMap earlier, const char *text, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdup(text), strlen(text));
    return bn_map_parse_after(earlier, bytes, "test.map", error);
}

static BnMap *parse_after(const BnMap *earlier, const char *text, GError **error) {
    return parse_knowing((BnEarlierMap){.map = earlier}, text, error);
}

START_TEST(only_what_changed_is_parsed) {
    BnMap *before = parse_map(WORLD(CUBE("a") CUBE("b") CUBE("c")) LIGHT ENTITY("d", CUBE("d")));
    g_autoptr(BnMap) after = parse_after(
        before, "// more\n" WORLD(CUBE("a") TALL("b") CUBE("c")) LIGHT ENTITY("d", CUBE("d")),
        NULL);
    for (int i = 0; i < 3; i++) {
        ck_assert((after->world->brushes[i].planes == before->world->brushes[i].planes) ==
                  (i != 1));
        ck_assert((after->entities[i].version == before->entities[i].version) == (i != 0));
    }
    bn_map_unref(before);
    ck_assert_int_eq(after->entities[1].keys[1].line, 31);
    assert_as_if_read_afresh(after);
}

START_TEST(sharing_resumes_after_a_long_deleted_run) {
    g_autoptr(GString) all = g_string_new(NULL), rest = g_string_new(NULL);
    for (int i = 0; i < 400; i++) {
        g_autofree char *light = g_strdup_printf(POINT("light", "%d 0 0", ""), i);
        g_string_append(all, light);
        if (i < 10 || i >= 210) g_string_append(rest, light);
    }
    g_autoptr(BnMap) before = parse_map(all->str);
    g_autoptr(BnMap) after = parse_after(before, rest->str, NULL);
    ck_assert_uint_eq(after->entities[100].version, before->entities[300].version);
    assert_as_if_read_afresh(after);
}

#define ONE_FACE(rest) "{\n( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) " rest "\n}\n"
#define DOOM(version, keys) version WORLD("") ENTITY("func_static", keys DOOM_CUBE)
#define HIDDEN(members) "hidden\n{\n" members "}\n"
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `keys` is text that is pasted on */
#define LAYER(keys) ENTITY("func_group", KEY("_tb_id", "1") keys)
#define MEMBER ENTITY("light", KEY("_tb_layer", "1"))

/* In each pair, the same text means something else, or the dialect changes. */
static const char *const pairs[][2] = {
    {WORLD(CUBE("a") CUBE("b")), WORLD(CUBE("b"))},
    {WORLD(CUBE("a") CUBE("b")) LIGHT LIGHT,
     WORLD(CUBE("b") CUBE("a") KEY("k", "v") CUBE("a") CUBE("b")) LIGHT LIGHT LIGHT},
    {WORLD(CUBE("a") ONE_FACE("a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1")), WORLD(CUBE("a"))},
    {WORLD(CUBE("a") ONE_FACE("a 0 0 0 1 1 1 0 0")), WORLD(CUBE("a")) LIGHT},
    {DOOM("Version 2\n", KEY("origin", "1 2 3")), DOOM("Version 2\n", KEY("origin", "4 5 6"))},
    {"Version 1\n" WORLD(CUBE("a")), "Version 2\n" WORLD(CUBE("a"))},
    {VMF_WORLD(VMF_CUBE) VMF_ENTITY("a", ""),
     VMF_WORLD(HIDDEN(VMF_CUBE)) HIDDEN(VMF_ENTITY("a", ""))},
    {WORLD(CUBE("a")) LAYER(KEY("_tb_layer_omit_from_export", "1")) MEMBER,
     WORLD(TALL("a")) LAYER(KEY("_tb_layer_omit_from_export", "1")) MEMBER},
    {WORLD("") LAYER(KEY("_tb_layer_omit_from_export", "1")) MEMBER, WORLD("") MEMBER LAYER("")},
};

START_TEST(what_surrounds_a_part_still_counts) {
    for (int first = 0; first < 2; first++) {
        g_autoptr(BnMap) before = parse_map(pairs[_i][first]);
        g_autoptr(BnMap) after = parse_after(before, pairs[_i][!first], NULL);
        assert_as_if_read_afresh(after);
    }
}

static void damage(GString *text, GRand *random) {
    static const char *const pieces[] = {"\n", "\r", " ", "/*", "*/", "//",
                                         "\"", "\\", "}", "{",  "7"};
    gssize at = g_rand_int_range(random, 0, (int)text->len);
    if (g_rand_int_range(random, 0, 3))
        g_string_insert(text, at, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    else
        g_string_erase(text, at, 1);
}

/* Damage adds up for as long as the text can be read. */
START_TEST(any_text_gives_the_same_map_or_the_same_error) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(BnMap) map = parse_map(pairs[_i][1]);
    for (int i = 0; i < 300; i++) {
        g_autoptr(GString) text = g_string_new(map->text.bytes);
        damage(text, random);
        g_autoptr(GError) error = NULL, expected = NULL;
        g_autoptr(BnMap) fresh = bn_map_parse(text->str, text->len, "test.map", &expected);
        BnSameEnds same = i % 3 ? same_ends(&map->text, text->str) : (BnSameEnds){0};
        BnMap *next = parse_knowing((BnEarlierMap){map, same}, text->str, &error);
        ck_assert_str_eq(next ? "" : error->message, fresh ? "" : expected->message);
        if (!next) continue;
        bn_map_unref(map);
        assert_as_if_read_afresh(map = next);
    }
}

static void check_read_after(const BnMap *earlier, const BnMap *map) {
    BnSameEnds same = bn_maps_same_ends(earlier, map);
    const BnText *a = &earlier->text, *b = &map->text;
    ck_assert_uint_le(MAX(same.start, same.end), MIN(a->size, b->size));
    ck_assert(memcmp(a->bytes, b->bytes, same.start) == 0);
    ck_assert_str_eq(a->bytes + a->size - same.end, b->bytes + b->size - same.end);
    g_autoptr(GBytes) text = g_bytes_new_static(b->bytes, b->size);
    g_autoptr(BnMap) read =
        bn_map_parse_after((BnEarlierMap){earlier, same}, text, "test.map", NULL);
    assert_as_if_read_afresh(read);
}

/* Each map is edited from any earlier one, so the pairs are related in every way. */
START_TEST(ends_that_are_said_to_be_the_same_are) {
    enum { N_MAPS = 12 };
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    BnMap *maps[N_MAPS] = {
        parse_map(WORLD(CUBE("a") TALL("b")) LIGHT ENTITY("d", CUBE("d")) LIGHT)};
    g_autoptr(BnGame) game = bn_game_guess(maps[0], NULL);
    for (int i = 1; i < N_MAPS; i++)
        maps[i] = randomly_edited(maps[g_rand_int_range(random, 0, i)], game, random);
    for (int i = 0; i < N_MAPS; i++)
        for (int k = 0; k < N_MAPS; k++) check_read_after(maps[i], maps[k]);
    for (int i = 0; i < N_MAPS; i++) bn_map_unref(maps[i]);
}

START_TEST(two_steps_of_a_drag_differ_only_in_what_is_dragged) {
    g_autoptr(BnMap) map = parse_map(WORLD(CUBE("a") CUBE("b") CUBE("c")) LIGHT);
    g_autoptr(BnGame) game = bn_game_guess(map, NULL);
    const BnBrush *dragged = &map->world->brushes[1];
    g_autoptr(BnEdit) first = bn_edit_new(map), second = bn_edit_new(map);
    ck_assert(bn_edit_transform(first, game, BN_ONE_ID(dragged->id),
                                (BnTransform){.offset = {1, 0, 0}}, NULL));
    ck_assert(bn_edit_transform(second, game, BN_ONE_ID(dragged->id),
                                (BnTransform){.offset = {0, 128, 0}}, NULL));
    BnSameEnds same = bn_maps_same_ends(bn_edit_map(first), bn_edit_map(second));
    ck_assert_uint_ge(same.start, dragged->span.start);
    ck_assert_uint_ge(same.end, map->text.size - dragged->span.end);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("reuse");
    TCase *tests = add_case_in_folder(suite, "reuse");
    tcase_add_test(tests, only_what_changed_is_parsed);
    tcase_add_test(tests, sharing_resumes_after_a_long_deleted_run);
    ADD_TABLE_TEST(tests, what_surrounds_a_part_still_counts, pairs);
    ADD_TABLE_TEST(tests, any_text_gives_the_same_map_or_the_same_error, pairs);
    tcase_add_loop_test(tests, ends_that_are_said_to_be_the_same_are, 0, 8);
    tcase_add_test(tests, two_steps_of_a_drag_differ_only_in_what_is_dragged);
    return suite;
}
