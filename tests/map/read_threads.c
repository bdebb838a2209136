/* A large text gives the same map, or the same error, on any number of threads. */
#include "tests/map/fixture.h"

enum { N_PARTS = 4000, LATE_PART = 3500 };

static const char *const parts[] = {
    BOX(0, 0, 0, 8, 8, 8, "Stone"),
    "/*\n" BOX(0, 0, 0, 8, 8, 8, "in_a_comment") "*/\n",
    KEY("note", "\n" BOX(0, 0, 0, 8, 8, 8, "in_a_string")),
    "}\n{\n" KEY("classname", "func_wall") BOX(0, 0, 0, 16, 8, 8, "{fence"),
    "{\r\n// {\r" FACE("0 0 0", "1 1 1", "2 2 2", "dropped") "}\n",
    "{ brushDef { ( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) ( ( 1 0 0 ) ( 0 1 0 ) ) plate } }\n",
};

static const char *const late_parts[] = {
    "{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) late [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1\n}\n",
    "{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) late 0 0 0 1 1 32 4 0\n}\n",
    "/* { ( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) unseen [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 32 4 0 } */\n",
    "// { ( no brush\n",
};

static void write_large_map(const char *late_part) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new("{\n" KEY("classname", "worldspawn"));
    for (int i = 0; i < N_PARTS; i++) {
        g_string_append(text, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
        g_string_append_printf(text, "{\n" FACE("%d 0 0", "0 1 0", "0 0 1", "t%d") "}\n", i + 1,
                               g_rand_int_range(random, 0, i + 1));
        if (i == LATE_PART) g_string_append(text, late_part);
    }
    write_file("large.map", g_string_append(text, "}\n")->str);
}

static void describe_brush(GString *text, const BnBrush *brush) {
    g_string_append_printf(text, "%u %d %u-%u %d %d", brush->id, brush->line, brush->span.start,
                           brush->span.end, brush->n_dropped, brush->syntax);
    for (int i = 0; i < brush->n_planes; i++)
        g_string_append_printf(text, " %a %a %u %u %u", brush->planes[i].n.x, brush->planes[i].d,
                               brush->faces[i].texture, brush->faces[i].start,
                               brush->flags ? brush->flags[i].contents : 0);
}

static char *describe_reading(int n_threads) {
    g_autoptr(BnMap) map = bn_map_read_in_place("large.map", n_threads, NULL);
    ck_assert_int_gt(map->n_brushes, N_PARTS);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d %d %d %u", map->dialect, map->texture_axes, map->n_brushes,
                    map->last_id);
    for (int i = 0; i < map->n_textures; i++) g_string_append(text, map->textures[i]);
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        g_string_append_printf(text, "\n%u %d %d", entity->id, entity->line, entity->n_keys);
        for (int i = 0; i < entity->n_brushes; i++) describe_brush(text, &entity->brushes[i]);
    }
    return g_string_free(text, FALSE);
}

START_TEST(the_map_is_the_same) {
    write_large_map(late_parts[_i]);
    g_autofree char *alone = describe_reading(1);
    for (int n_threads = 2; n_threads <= 5; n_threads++) {
        g_autofree char *shared = describe_reading(n_threads);
        ck_assert_msg(g_str_equal(alone, shared), "%d threads differ from one", n_threads);
    }
}
END_TEST

START_TEST(the_error_is_the_same) {
    write_large_map("{\n( 0 0 0 ) ( 0 1 zero ) ( 0 0 1 ) late 0 0 0 1 1\n}\n");
    g_autoptr(GError) alone = NULL, shared = NULL;
    ck_assert_ptr_null(bn_map_read_in_place("large.map", 1, &alone));
    ck_assert_ptr_null(bn_map_read_in_place("large.map", 4, &shared));
    assert_error(alone, "found 'zero'");
    ck_assert_str_eq(shared->message, alone->message);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("reading on threads");
    TCase *tests = add_case_in_folder(suite, "threads");
    ADD_TABLE_TEST(tests, the_map_is_the_same, late_parts);
    tcase_add_test(tests, the_error_is_the_same);
    return suite;
}
