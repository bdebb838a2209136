/* Tests roles, the model cache, and the boxes around props. */
#include "map/game/bounds.h"
#include "props/role.h"
#include "props/shape.h"
#include "tests/map/fixture.h"

static const BnModel *get(BnModelCache *models, const char *name, GError **error) {
    g_autoptr(BnVfs) files = bn_vfs_new("test.map", NULL, NULL);
    return bn_model_cache_get(models, files, name, error);
}

/* The triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), in a node that scales it within one that moves it.
 */
static const char triangle_gltf[] =
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
    " 'nodes': [{'translation': [0, 0, 5], 'children': [1]}, {'mesh': 0, 'scale': [2, 3, 1]}],"
    " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
    " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
    " 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
    " 'buffers': [{'byteLength': 36, 'uri': 'data:application/octet-stream;base64,"
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}]}";

static BnBox box_of(const BnModel *model, const char *keys, bool oriented) {
    g_autofree char *text = g_strdup_printf(ENTITY("prop_model", "%s"), keys);
    g_autoptr(BnMap) map = parse_map(text);
    g_autoptr(BnGame) game = bn_game_load("general", NULL);
    BnPlacement placement = bn_placement_of(map->entities, bn_game_prop_class(game, "prop_model"));
    BnPlane planes[6];
    bn_prop_box(model, &placement, oriented, planes);
    return bn_brush_bounds(&(BnBrush){.planes = planes, .n_planes = 6});
}

static const struct {
    const char *keys;
    BnRole role;
} roles[] = {
    {"", BN_ROLE_UNMARKED},
    {KEY("nav_role", " "), BN_ROLE_UNMARKED},
    {KEY("nav_role", " Walkable_Top "), BN_ROLE_WALKABLE_TOP},
    {KEY("nav_role", "ignore"), BN_ROLE_IGNORE},
    {KEY("nav_role", "bother"), BN_ROLE_UNKNOWN},
};

START_TEST(a_role_is_read_in_any_case) {
    g_autofree char *text = g_strdup_printf(ENTITY("prop_model", "%s"), roles[_i].keys);
    g_autoptr(BnMap) map = parse_map(text);
    ck_assert_int_eq(bn_role_of(map->entities), roles[_i].role);
}
END_TEST

START_TEST(an_obj_is_y_up_and_is_read_once) {
    write_file("a.obj", "v 1 2 3\nv 4 6 8\nv 1 6 3\nf 1 2 3\n");
    g_autoptr(BnModelCache) models = bn_model_cache_new();
    const BnModel *model = get(models, "a.obj", NULL);
    assert_point(model->bounds.low, 1, -8, 2);
    assert_point(model->bounds.high, 4, -3, 6);
    write_file("a.obj", "");
    ck_assert_ptr_eq(get(models, "./a.obj", NULL), model);
}
END_TEST

START_TEST(a_changed_file_alone_is_read_again) {
    write_file("a.obj", CRATE_OBJ);
    write_file("b.obj", CRATE_OBJ);
    g_autofree char *path = g_canonicalize_filename("a.obj", NULL);
    g_autoptr(BnModelCache) models = bn_model_cache_new();
    ck_assert_uint_eq(get(models, "a.obj", NULL)->n_triangles, 4);
    const BnModel *other = get(models, "b.obj", NULL);
    write_file("a.obj", "");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_model_cache_with_change(models, path, &error));
    assert_error(error, "a.obj: cannot be read");
    write_file("a.obj", "v 1 2 3\nv 4 6 8\nv 1 6 3\nf 1 2 3\n");
    g_autoptr(BnModelCache) changed = bn_model_cache_with_change(models, path, NULL);
    ck_assert_uint_eq(get(changed, "a.obj", NULL)->n_triangles, 1);
    ck_assert_ptr_eq(get(changed, "b.obj", NULL), other);
}
END_TEST

START_TEST(a_gltf_is_placed_by_its_nodes) {
    g_autofree char *json = g_strdelimit(g_strdup(triangle_gltf), "'", '"');
    write_file("a.gltf", json);
    g_autoptr(BnModelCache) models = bn_model_cache_new();
    const BnModel *model = get(models, "a.gltf", NULL);
    assert_point(model->bounds.low, 0, -5, 0);
    assert_point(model->bounds.high, 2, -5, 3);
}
END_TEST

START_TEST(a_missing_or_damaged_model_gives_its_cause) {
    write_file("bad.obj", "");
    g_autoptr(BnModelCache) models = bn_model_cache_new();
    g_autoptr(GError) missing = NULL, damaged = NULL;
    ck_assert_ptr_null(get(models, "none.obj", &missing));
    assert_error(missing, "the model \"none.obj\" is not in /");
    ck_assert_ptr_null(get(models, "bad.obj", &damaged));
    assert_error(damaged, "the model \"bad.obj\" cannot be read");
}
END_TEST

START_TEST(the_aligned_box_is_around_the_turned_points) {
    static const BnVec3 diamond[] = {{10, 0, 0}, {0, 10, 0}, {-10, 0, 4}, {0, -10, 4}};
    BnModel model = {.bounds = {{-10, -10, 0}, {10, 10, 4}}, .points = diamond, .n_points = 4};
    assert_point(box_of(&model, KEY("angle", "45"), false).high, 7.0711, 7.0711, 4);
    assert_point(box_of(&model, KEY("angle", "45"), true).high, 14.1421, 14.1421, 4);
    assert_point(box_of(&model, KEY("scale", "-2"), true).low, -20, -20, -8);
}
END_TEST

START_TEST(a_flat_model_is_thickened_downwards) {
    static const BnVec3 flat[] = {{0, 0, 8}, {16, 16, 8}};
    BnBox box =
        box_of(&(BnModel){.bounds = {flat[0], flat[1]}, .points = flat, .n_points = 2}, "", false);
    assert_point(box.low, 0, 0, 7.875);
    assert_point(box.high, 16, 16, 8);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("props");
    TCase *tests = add_case_in_folder(suite, "props");
    ADD_TABLE_TEST(tests, a_role_is_read_in_any_case, roles);
    tcase_add_test(tests, an_obj_is_y_up_and_is_read_once);
    tcase_add_test(tests, a_changed_file_alone_is_read_again);
    tcase_add_test(tests, a_gltf_is_placed_by_its_nodes);
    tcase_add_test(tests, a_missing_or_damaged_model_gives_its_cause);
    tcase_add_test(tests, the_aligned_box_is_around_the_turned_points);
    tcase_add_test(tests, a_flat_model_is_thickened_downwards);
    return suite;
}
