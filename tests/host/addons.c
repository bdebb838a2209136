/* Tests the plugin interface, with the example addon and no window. */
#include <gmodule.h>

#include "host/addons/host_api.h"
#include "host/addons/loader.h"
#include "host/render/model_shapes.h"
#include "tests/map/fixture.h"

#define SAMPLE_MAP SOURCE_ROOT "/data/samples/undercroft.map"

static BnEditor *editor;
static BnAddons *addons;

/* The folder is given twice. It holds the example addon, and a copy that offers a later revision.
 */
static void start(void) {
    editor = bn_editor_new("general", NULL, (char *[]){"a=1", NULL});
    addons = bn_addons_start(editor, (char *[]){EXAMPLE_FOLDER, "absent", EXAMPLE_FOLDER, NULL});
}

static void stop(void) {
    g_clear_pointer(&addons, bn_addons_stop);
    g_clear_object(&editor);
}

START_TEST(an_addon_starts_once_and_another_revision_is_refused) {
    ck_assert_uint_eq(editor->tools->len, 1);
    const char *failure = bn_addons_failures(addons)[0];
    ck_assert_ptr_nonnull(strstr(failure, "future"));
    ck_assert_ptr_nonnull(strstr(failure, "editor.addon: revision 1 asked for, 2 offered"));
}
END_TEST

START_TEST(a_file_that_is_no_module_is_reported) {
    write_file("addons/notes." G_MODULE_SUFFIX, "words");
    g_autoptr(BnAddons) more = bn_addons_start(editor, (char *[]){"addons", NULL});
    ck_assert(g_str_has_prefix(bn_addons_failures(more)[0], "addons/notes."));
}
END_TEST

START_TEST(only_the_tool_that_is_on_gets_the_pointer) {
    BnRay ray = {{1, 2, 50}, {0, 0, -1}};
    ck_assert(!bn_editor_send_pointer_event(editor, BN_POINTER_PRESS,
                                            (BnPointerRay){ray, 20, BN_ALL_HEIGHTS, 1}));
    ck_assert(bn_editor_use_tool(editor, "ruler", NULL));
    ck_assert(bn_editor_send_pointer_event(editor, BN_POINTER_PRESS,
                                           (BnPointerRay){ray, 20, BN_ALL_HEIGHTS, 1}));
    const BnOverlay *overlay = &g_array_index(editor->overlays, BnOverlay, 0);
    const BnRenderMesh *mesh = g_array_index(overlay->parts, BnOverlayPart, 0).mesh;
    ck_assert_float_eq(g_array_index(mesh->lines, BnVertex, 1).at[2], 30);
    ck_assert(bn_editor_use_tool(editor, NULL, NULL));
    ck_assert_uint_eq(overlay->parts->len, 0);
}
END_TEST

START_TEST(a_misspelt_tool_gets_a_hint) {
    g_autoptr(GError) error = NULL;
    ck_assert(!bn_editor_use_tool(editor, "ruller", &error));
    assert_error(error, "\"ruler\"");
}
END_TEST

static guint count_fields(const char *classname, int n_brushes) {
    BnEntity entity = {.classname = classname, .n_brushes = n_brushes};
    g_autoptr(GPtrArray) fields = bn_editor_fields_of(editor, &entity);
    return fields->len;
}

START_TEST(a_field_belongs_to_the_types_that_were_extended) {
    ck_assert_uint_eq(count_fields("light_torch", 0), 1);
    ck_assert_uint_eq(count_fields("light_torch", 1), 0);
    ck_assert_uint_eq(count_fields("info_null", 0), 0);
}
END_TEST

static void count_hint(int *count, const char *text) {
    ck_assert_str_eq(text, SAMPLE_MAP);
    ++*count;
}

START_TEST(watchers_are_called_until_their_addon_stops) {
    int n_hints = 0;
    g_signal_connect_swapped(editor, "hint-changed", G_CALLBACK(count_hint), &n_hints);
    ck_assert(bn_editor_read(editor, SAMPLE_MAP, NULL));
    bn_editor_show(editor);
    ck_assert_int_eq(n_hints, 1);
    g_clear_pointer(&addons, bn_addons_stop);
    bn_editor_show(editor);
    ck_assert_int_eq(n_hints, 1);
}
END_TEST

START_TEST(a_snapshot_outlives_the_editor) {
    BnHost *host = bn_host_new(editor);
    BnWhy why;
    const BnMapTable *map = host->get_table(host, BN_MAP_TABLE, BN_MAP_REVISION, &why);
    ck_assert_str_eq(map->options(host)[0], "a=1");
    ck_assert_ptr_null(map->snapshot(host));
    ck_assert(bn_editor_read(editor, SAMPLE_MAP, NULL));
    BnSnapshot *snapshot = map->snapshot(host);
    bn_host_free(host);
    stop();
    ck_assert(g_str_has_prefix(snapshot->text, "// Game"));
    ck_assert_str_eq(snapshot->game, "general");
    snapshot->release(snapshot);
}
END_TEST

static bool consume_everything(const BnPointerEvent *event G_GNUC_UNUSED,
                               void *user G_GNUC_UNUSED) {
    return true;
}

START_TEST(a_struct_is_read_no_further_than_its_size) {
    BnHost *host = bn_host_new(editor);
    BnWhy why;
    ck_assert_ptr_null(host->get_table(host, "editor.sound", 1, &why));
    ck_assert_str_eq(why.text, "editor.sound: no such table is offered");
    const BnToolTable *tools = host->get_table(host, BN_TOOL_TABLE, BN_TOOL_REVISION, &why);
    tools->add_tool(
        host, &(BnTool){offsetof(BnTool, pointer), "old", "Old", .pointer = consume_everything});
    ck_assert(bn_editor_use_tool(editor, "old", NULL));
    ck_assert(!bn_editor_send_pointer_event(editor, BN_POINTER_MOVE, (BnPointerRay){0}));
    bn_host_free(host);
}
END_TEST

static const BnModelShape *read_old_shape(const char *name G_GNUC_UNUSED, void *shape) {
    return shape;
}

START_TEST(a_shape_is_read_no_further_than_its_size) {
    g_autoptr(BnMap) map = parse_map(HALL POINT("prop_model", "0 0 0", KEY("model", "a")));
    g_autoptr(BnGame) game = bn_game_load("general", NULL);
    BnModelShape old = {offsetof(BnModelShape, triangles), {0}, {1, 2, 3}, (float[9]){0}, 1, NULL};
    g_autoptr(GHashTable) shapes = bn_shapes_of_map(map, game, NULL, read_old_shape, &old);
    const BnModelShape *copy = g_hash_table_lookup(shapes, "a");
    ck_assert(copy->high[2] == 3 && copy->n_triangles == 0);
}
END_TEST

/* A member that was added in padding at its end would not change its size. */
G_STATIC_ASSERT(offsetof(BnSnapshot, release) + sizeof(void *) == sizeof(BnSnapshot));

Suite *test_suite(void) {
    Suite *suite = suite_create("host");
    TCase *tests = add_case_in_folder(suite, "addons");
    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_test(tests, an_addon_starts_once_and_another_revision_is_refused);
    tcase_add_test(tests, a_file_that_is_no_module_is_reported);
    tcase_add_test(tests, only_the_tool_that_is_on_gets_the_pointer);
    tcase_add_test(tests, a_misspelt_tool_gets_a_hint);
    tcase_add_test(tests, a_field_belongs_to_the_types_that_were_extended);
    tcase_add_test(tests, watchers_are_called_until_their_addon_stops);
    tcase_add_test(tests, a_snapshot_outlives_the_editor);
    tcase_add_test(tests, a_struct_is_read_no_further_than_its_size);
    tcase_add_test(tests, a_shape_is_read_no_further_than_its_size);
    return suite;
}
