/* Tests that each door, room, link and entity of a map gets an id of its own, and keeps it. */
#include "navigator/ground/ground.h"
#include "tests/plugin/level.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): `keys` and `more` are text that is pasted on */
#define AIR(keys, x0, x1, more) ENTITY("func_room", keys BOX(x0, 0, 0, x1, 256, 128, "air") more)
#define DOOR(keys) ENTITY("func_door", keys BOX(120, 0, 0, 136, 256, 128, "door"))
#define TELEPORT(target)                                                                           \
    ENTITY("trigger_teleport", KEY("target", target) BOX(0, 0, 0, 64, 64, 64, "trigger"))
/* NOLINTEND(bugprone-macro-parentheses) */
#define END(name, origin) POINT("info_teleport_destination", origin, KEY("targetname", name))

/* A hall away from the middle of the others, which is at 128 128 64. */
#define GROUND                                                                                     \
    WORLD(KEY("_world", "solid")) AIR("", 0, 512, "") END("a", "200 64 8") END("b", "400 64 8")

/* The ids of the fixtures after the hall, in the map's order. */
static GArray *ids_of(const char *first, const char *second, const char *third) {
    g_autofree char *text = g_strconcat(GROUND, first, second, third, NULL);
    g_auto(Level) level = level_of(text);
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (int i = 1; i < bn_ground_n_fixtures(level.build->ground); i++)
        g_array_append_val(ids, bn_ground_fixture(level.build->ground, i)->id);
    return ids;
}

#define ID(ids, index) g_array_index(ids, uint64_t, index)

/* Pairs of one class, name and middle, which differ in a label, size, later brush or key. */
static const char *const pairs[][2] = {
    {AIR(KEY("name", "yard"), 0, 256, ""), AIR(KEY("name", "road"), 0, 256, "")},
    {AIR("", 0, 256, ""), AIR("", 64, 192, "")},
    {AIR("", 0, 256, ""), AIR("", 0, 256, BOX(0, 256, 0, 64, 320, 128, "air"))},
    {DOOR(KEY("spawnflags", "256")), DOOR(KEY("spawnflags", "1536"))},
    {TELEPORT("a"), TELEPORT("b")},
};

START_TEST(fixtures_with_one_middle_keep_their_own_ids_through_other_edits) {
    g_autoptr(GArray) ids = ids_of(pairs[_i][0], pairs[_i][1], "");
    g_autoptr(GArray) edited = ids_of(AIR("", 512, 600, ""), pairs[_i][1], pairs[_i][0]);
    ck_assert_int_eq(ids->len, 2);
    ck_assert_uint_ne(ID(ids, 0), ID(ids, 1));
    ck_assert(ID(ids, 0) & ID(ids, 1) & UINT64_C(1) << 63);
    ck_assert_uint_eq(ID(edited, 2), ID(ids, 0));
    ck_assert_uint_eq(ID(edited, 1), ID(ids, 1));
}
END_TEST

START_TEST(a_rooms_cost_does_not_change_its_id) {
    g_autoptr(GArray) ids = ids_of(AIR("", 0, 256, ""), AIR("", 64, 192, ""), "");
    g_autoptr(GArray) costly =
        ids_of(AIR("", 0, 256, ""), AIR(KEY("travel_cost", "3"), 64, 192, ""), "");
    ck_assert_mem_eq(ids->data, costly->data, 2 * sizeof(uint64_t));
}
END_TEST

START_TEST(exact_copies_get_ids_of_their_own) {
    g_autoptr(GArray) ids = ids_of(DOOR(""), DOOR(""), DOOR(""));
    ck_assert_int_eq(ids->len, 3);
    for (int i = 0; i < 3; i++) ck_assert_uint_ne(ID(ids, i), ID(ids, (i + 1) % 3));
}
END_TEST

START_TEST(each_link_carries_the_id_of_its_own_entity) {
    g_auto(Level) level = level_of(GROUND TELEPORT("a") TELEPORT("b"));
    const BnGround *ground = level.build->ground;
    ck_assert_int_eq(bn_ground_n_entity_links(ground), 2);
    for (int i = 0; i < 2; i++) {
        const BnEntityLink *link = bn_ground_entity_link(ground, i);
        ck_assert_uint_eq(link->fixture, bn_ground_fixture(ground, link->to.x < 300 ? 1 : 2)->id);
    }
}
END_TEST

/* The ids that release 1.0.0 gave. The second entity of a row is no fixture. */
static const struct {
    const char *fixture, *other;
    uint64_t id;
} released[] = {
    {AIR(KEY("name", "yard"), 0, 256, ""), "", UINT64_C(0xda5e1c7d940f168f)},
    {DOOR(""), DOOR(KEY("nav_role", "ignore")), UINT64_C(0xc01cd96ef8784f86)},
    {TELEPORT("a"), TELEPORT("nowhere"), UINT64_C(0xe28747572c977ef7)},
};

START_TEST(an_id_that_was_unique_in_the_first_release_stays) {
    g_autoptr(GArray) ids = ids_of(released[_i].fixture, released[_i].other, "");
    ck_assert_int_eq(ids->len, 1);
    ck_assert_uint_eq(ID(ids, 0), released[_i].id);
}
END_TEST

START_TEST(a_further_key_for_names_gives_a_name_but_no_other_id) {
    g_auto(Level) level = level_in("unvanquished", GROUND DOOR(KEY("alias", "gate")));
    const BnFixture *door = bn_ground_fixture(level.build->ground, 1);
    ck_assert_str_eq(door->name, "gate");
    ck_assert_uint_eq(door->id, released[1].id);
}
END_TEST

#define WALL(classname, keys, x0, x1) ENTITY(classname, keys BOX(x0, 0, 0, x1, 32, 64, "stone"))
#define CRATE POINT("prop_model", "300 128 0", KEY("nav_role", "both") KEY("model", "crate.obj"))

static const BnSceneEntity *entity_at(const Level *level, int index, const char *classname) {
    ck_assert_int_lt(index, level->build->geometry->n_entities);
    const BnSceneEntity *entity = &level->build->geometry->entities[index];
    ck_assert_str_eq(entity->classname, classname);
    return entity;
}

START_TEST(walls_props_and_named_details_are_entities) {
    write_file("crate.obj", CRATE_OBJ);
    g_auto(Level) level =
        level_of(GROUND WALL("func_detail", "", 0, 16) WALL("func_wall", "", 32, 48)
                     WALL("func_illusionary", "", 64, 80)
                         CRATE WALL("func_detail", KEY("targetname", "plank"), 96, 112) DOOR(""));
    ck_assert_int_eq(level.build->geometry->n_entities, 5);
    ck_assert_double_eq(entity_at(&level, 1, "func_wall")->bounds.high.x, 48);
    ck_assert_double_eq_tol(entity_at(&level, 2, "prop_model")->bounds.high.z, 16, 1e-6);
    ck_assert_str_eq(entity_at(&level, 3, "func_detail")->name, "plank");
    ck_assert_uint_eq(entity_at(&level, 4, "func_door")->id,
                      bn_ground_fixture(level.build->ground, 1)->id);
}
END_TEST

START_TEST(a_named_entity_is_listed_though_it_blocks_nothing) {
    g_auto(Level) level =
        level_of(GROUND WALL("func_illusionary", KEY("targetname", "veil"), 64, 80));
    ck_assert_int_eq(level.build->geometry->n_entities, 2);
    ck_assert_double_eq(entity_at(&level, 1, "func_illusionary")->bounds.high.x, 80);
}
END_TEST

START_TEST(an_entity_keeps_its_id_through_other_edits_and_its_copy_has_another) {
    g_auto(Level) level = level_of(GROUND WALL("func_wall", "", 32, 48));
    g_auto(Level) edited = level_of(GROUND WALL("func_wall", "", 0, 16) WALL(
        "func_wall", "", 32, 48) WALL("func_wall", "", 32, 48));
    uint64_t id = entity_at(&level, 1, "func_wall")->id;
    int last = edited.build->geometry->n_entities - 1;
    ck_assert(id >> 63);
    ck_assert_uint_eq(entity_at(&edited, last - 1, "func_wall")->id, id);
    ck_assert_uint_ne(entity_at(&edited, last, "func_wall")->id, id);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("fixtures");
    TCase *tests = add_case_in_folder(suite, "fixtures");
    ADD_TABLE_TEST(tests, fixtures_with_one_middle_keep_their_own_ids_through_other_edits, pairs);
    tcase_add_test(tests, a_rooms_cost_does_not_change_its_id);
    tcase_add_test(tests, exact_copies_get_ids_of_their_own);
    tcase_add_test(tests, each_link_carries_the_id_of_its_own_entity);
    ADD_TABLE_TEST(tests, an_id_that_was_unique_in_the_first_release_stays, released);
    tcase_add_test(tests, a_further_key_for_names_gives_a_name_but_no_other_id);
    tcase_add_test(tests, walls_props_and_named_details_are_entities);
    tcase_add_test(tests, a_named_entity_is_listed_though_it_blocks_nothing);
    tcase_add_test(tests, an_entity_keeps_its_id_through_other_edits_and_its_copy_has_another);
    return suite;
}
