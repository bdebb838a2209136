/* Tests that gathering an edited map with a cache repeats little, and gives the scene and the
 * findings that a fresh parse and a fresh gathering give. */
#include "map/read/read.h"
#include "plugin/gather/gather.h"
#include "tests/map/fixture.h"
#include "tests/map/random_edits.h"

#define AT(x) BOX(x, 0, 0, 9##x, 64, 96, "stone")
#define NAMED(name) KEY("targetname", name)
#define TO(name) KEY("target", name)
#define ROW(x, z) "( ( " #x " 0 " #z " 0 0 ) ( " #x " 32 " #z " 0 0 ) ( " #x " 64 " #z " 0 0 ) )\n"
#define HUMP                                                                                       \
    "{\npatchDef2\n{\nstone\n( 3 3 0 0 0 )\n(\n" ROW(0, 0) ROW(32, 40) ROW(64, 0) ")\n}\n}\n"

/* Entities that lean on each other in every way. Random edits set `target` to "1 2 é". */
static const char *const ENTITIES[] = {
    WORLD(AT(1) HUMP AT(2)),
    ENTITY("func_detail", HUMP AT(3)),
    ENTITY("func_door", KEY("angle", "-1") AT(4)),
    ENTITY("func_door", KEY("angle", "-1") AT(4)),
    ENTITY("func_room", KEY("travel_cost", "2") AT(5)),
    ENTITY("trigger_teleport", TO("1 2 é") AT(6)),
    POINT("info_teleport_destination", "8 8 8", NAMED("1 2 é")),
    ENTITY("func_train", TO("a") AT(7)),
    POINT("path_corner", "0 0 0", NAMED("a") TO("b")),
    POINT("path_corner", "64 0 0", NAMED("b") TO("a")),
    ENTITY("func_wall", NAMED("wall") AT(8)),
    POINT("trigger_relay", "1 1 1", KEY("killtarget", "wall")),
    ENTITY("func_strange", AT(9)),
    ENTITY("func_strange", AT(10)),
    POINT("prop_model", "0 0 0", KEY("model", "crate.obj") KEY("nav_role", "both")),
    POINT("prop_model", "0 9 0", KEY("model", "crate.obj")),
    POINT("info_player_start", "16 16 24", ""),
    NULL,
};

static BnGatherInput input;
static BnMap *map;

static void set_up(void) {
    write_file("crate.obj", CRATE_OBJ);
    g_autofree char *text = g_strjoinv("", (char **)ENTITIES);
    map = parse_map(text);
    input = (BnGatherInput){.settings = bn_settings_load(map->path, NULL, NULL),
                            .game = bn_game_for_map("quake", NULL, map, NULL),
                            .models = bn_model_cache_new(),
                            .cache = bn_gather_cache_new()};
}

static void tear_down(void) {
    bn_gather_cache_free(input.cache);
    bn_model_cache_unref(input.models);
    bn_game_unref((BnGame *)input.game);
    bn_settings_unref((BnSettings *)input.settings);
    bn_map_unref(map);
}

/* ---- A gathering as text ---- */

static void write_point(GString *text, BnVec3 at) {
    g_string_append_printf(text, " %a %a %a", at.x, at.y, at.z);
}

static void write_planes(GString *text, const BnPlane *planes, int count) {
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (const void *)planes,
                                                       sizeof *planes * (size_t)count);
    g_string_append_printf(text, " %s\n", sum);
}

static void write_fixture(GString *text, const BnFixture *fixture) {
    g_string_append_printf(text, "fixture %" G_GUINT64_FORMAT " %d %s %s %d %g\n", fixture->id,
                           fixture->kind, fixture->name, fixture->classname, fixture->line,
                           fixture->travel_cost);
    for (int i = 0; i < fixture->n_shapes; i++) {
        g_string_append_printf(text, "shape %d", fixture->shapes[i].is_away);
        write_point(text, fixture->shapes[i].bounds.high);
        write_planes(text, fixture->shapes[i].planes, fixture->shapes[i].n_planes);
    }
}

static void write_scene(GString *text, BnSceneContents scene) {
    for (int i = 0; i < scene.n_elements; i++) {
        const BnElement *element = &scene.elements[i].element;
        g_string_append_printf(text, "element %" G_GUINT64_FORMAT " %d %d %d %u %d %g",
                               scene.elements[i].tag, element->kind, element->source,
                               element->box_footprint, element->clip, element->liquid,
                               element->travel_cost);
        write_planes(text, element->planes, element->n_planes);
    }
    for (const BnDevice *device = scene.devices; device < scene.devices + scene.n_devices;
         device++) {
        g_string_append_printf(text, "device %" G_GUINT64_FORMAT " %d %d %u", device->fixture,
                               device->kind, device->two_way, device->barred);
        write_point(text, device->to);
        write_planes(text, device->planes, device->n_planes);
    }
    for (int i = 0; i < scene.n_fixtures; i++) write_fixture(text, &scene.fixtures[i]);
    for (int i = 0; i < scene.n_seeds; i++) write_point(text, scene.seeds[i]);
}

static void write_warnings(GString *text, BnWarning *warnings, const int *count) {
    for (int i = 0; i < *count; i++)
        for (int k = 0; k < warnings[i].n_places; k++)
            g_string_append_printf(text, "\n%d: %s", warnings[i].places[k].line,
                                   warnings[i].places[k].message);
    bn_warnings_free(warnings, *count);
}

static char *gathered(const BnMap *of, BnGatherCache *cache, int *n_gathered) {
    BnGatherInput own = input;
    own.map = of;
    own.cache = cache;
    BnGathering gathering;
    bn_gather(&own, &gathering);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d %d %d %d\n", gathering.n_brushes, gathering.n_props,
                    gathering.n_unmarked_props, gathering.n_surfaces);
    write_scene(text, bn_scene_contents(gathering.scene));
    int count = 0;
    write_warnings(text, bn_findings_take_notes(&gathering.findings, &count), &count);
    write_warnings(text, bn_findings_finish(&gathering.findings, &count), &count);
    *n_gathered = gathering.n_gathered;
    bn_gathering_clear(&gathering);
    return g_string_free(text, FALSE);
}

/* Takes `next`. Returns how many of its entities were gathered anew. */
static int check_next(BnMap *next) {
    bn_map_unref(map);
    map = next;
    g_autoptr(BnMap) fresh = parse_map(map->text.bytes);
    int n_fresh = 0, n_gathered = 0;
    g_autofree char *expected = gathered(fresh, NULL, &n_fresh);
    g_autofree char *found = gathered(map, input.cache, &n_gathered);
    size_t same = 0;
    while (found[same] && found[same] == expected[same]) same++;
    ck_assert_msg(found[same] == expected[same], "\"%.80s\" should be \"%.80s\"", found + same,
                  expected + same);
    return n_gathered;
}

/* ---- Tests ---- */

static BnMap *with_moved(int entity) {
    g_autoptr(BnEdit) edit = bn_edit_new(map);
    ck_assert(bn_edit_transform(edit, input.game, BN_ONE_ID(map->entities[entity].id),
                                (BnTransform){.offset = {8, 0, 0}}, NULL));
    return bn_map_ref(bn_edit_map(edit));
}

/* The two of an unknown class and the unmarked prop are always gathered. The teleporter, the train
 * and the wall depend on names. */
START_TEST(only_what_changed_and_what_depends_on_it_is_gathered) {
    ck_assert_int_eq(check_next(bn_map_ref(map)), map->n_entities);
    ck_assert_int_eq(check_next(bn_map_ref(map)), 3);
    ck_assert_int_eq(check_next(with_moved(2)), 3 + 1);
    ck_assert_int_eq(check_next(with_moved(6)), 3 + 1 + 3);
}

START_TEST(random_edits_give_a_fresh_scene) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    for (int i = 0; i < 40; i++) check_next(randomly_edited(map, (BnGame *)input.game, random));
}

START_TEST(the_game_is_kept_until_an_edit_tells_of_another) {
    g_autoptr(BnMap) plain = parse_map(WORLD(AT(1)) POINT("info_null", "0 0 0", ""));
    g_autoptr(BnMap) moved = parse_map(WORLD(AT(2)) POINT("info_null", "8 0 0", ""));
    g_autoptr(BnMap) renamed = parse_map(WORLD(AT(1)) POINT("info_other", "0 0 0", ""));
    g_autoptr(BnMap) telling = parse_map(WORLD(AT(1)) POINT("monster_scientist", "0 0 0", ""));
    g_autoptr(BnMap) painted = parse_map(WORLD(BOX(0, 0, 0, 8, 8, 8, "wood")));
    g_autoptr(BnGame) game = bn_game_for_map(NULL, NULL, plain, NULL);
    ck_assert(bn_game_still_suits(game, NULL, plain, moved));
    ck_assert(bn_game_still_suits(game, NULL, plain, renamed));
    ck_assert(!bn_game_still_suits(game, NULL, plain, telling));
    ck_assert(!bn_game_still_suits(game, NULL, plain, painted));
}

Suite *test_suite(void) {
    Suite *suite = suite_create("gather cache");
    TCase *tests = add_case_in_folder(suite, "gather cache");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, only_what_changed_and_what_depends_on_it_is_gathered);
    tcase_add_loop_test(tests, random_edits_give_a_fresh_scene, 0, 12);
    tcase_add_test(tests, the_game_is_kept_until_an_edit_tells_of_another);
    return suite;
}
