/* Today's editor, without its window, runs an addon that was written against release 1.0.0. */
#include "host/addons/loader.h"
#include "tests/map/fixture.h"

static BnEditor *editor;
static BnAddons *addons;
static GString *hints; /* the addon's reports, one a line */

static void add_hint(GString *lines, const char *text) {
    g_string_append_printf(lines, "%s\n", text ? text : "");
}

static void assert_reported(const char *line) {
    ck_assert_msg(strstr(hints->str, line), "\"%s\" is not among:\n%s", line, hints->str);
    g_string_truncate(hints, 0);
}

static void start(void) {
    hints = g_string_new(NULL);
    editor = bn_editor_new("general", NULL, (char *[]){"a=1", NULL});
    g_signal_connect_swapped(editor, "hint-changed", G_CALLBACK(add_hint), hints);
    addons = bn_addons_start(editor, (char *[]){ADDON_FOLDER, NULL});
    ck_assert_pstr_eq(bn_addons_failures(addons)[0], NULL);
    write_file("hall.map", HALL POINT("prop_model", "64 64 0", KEY("model", "lamp.obj")));
    ck_assert(bn_editor_read(editor, "hall.map", NULL));
    bn_editor_show(editor);
    while (!editor->level) g_main_context_iteration(NULL, TRUE);
}

static void stop(void) {
    g_clear_pointer(&addons, bn_addons_stop);
    g_clear_object(&editor);
    g_string_free(hints, TRUE);
}

START_TEST(it_follows_and_edits_the_map) {
    assert_reported("hall.map of general, as saved, option a=1");
    const BnSelectionAction *action = &g_array_index(editor->actions, BnSelectionAction, 0);
    BnWhy why = {""};
    ck_assert_msg(action->run(action->user, &why), "%s", why.text);
    assert_reported("edited");
    const BnEntity *room = &editor->map->entities[1], *light = &editor->map->entities[3];
    ck_assert_str_eq(bn_entity_value(room, "echo"), "2");
    ck_assert_str_eq(bn_entity_value(light, "wait"), "3");
    assert_point(light->origin, 256, 256, 128);
    ck_assert(bn_editor_mark_saved(editor, "hall.map", NULL));
    assert_reported("saved\n");
}
END_TEST

static const BnKeyField *only_field_of(int entity) {
    g_autoptr(GPtrArray) fields = bn_editor_fields_of(editor, &editor->map->entities[entity]);
    ck_assert_uint_eq(fields->len, 1);
    return fields->pdata[0];
}

START_TEST(it_adds_fields_models_a_panel_and_a_document) {
    assert_reported("model lamp.obj");
    ck_assert_double_eq(only_field_of(1)->most, 10);
    ck_assert_str_eq(only_field_of(2)->choices[1].help, "Cold.");
    ck_assert_str_eq(g_array_index(editor->panels, BnPanel, 0).tool, "old");
    const BnDocument *document = &g_array_index(editor->documents, BnDocument, 0);
    BnWhy why = {""};
    ck_assert(document->is_modified(document->user) && !document->save(document->user, &why));
    ck_assert_str_eq(why.text, "no paper");
}
END_TEST

static void copy_box(BnBox *copy, const BnBox *box) {
    *copy = *box;
}

static void copy_range(BnRange *copy, const BnRange *range) {
    *copy = *range;
}

START_TEST(its_tool_gets_the_pointer_and_draws) {
    BnBox framed = {0};
    BnRange heights = {0};
    g_signal_connect_swapped(editor, "frame-requested", G_CALLBACK(copy_box), &framed);
    g_signal_connect_swapped(editor, "heights-requested", G_CALLBACK(copy_range), &heights);
    ck_assert(bn_editor_use_tool(editor, "old", NULL));
    assert_reported("tool on\nmodel lamp.obj");
    BnRay ray = {{1, 2, 50}, {0, 0, -1}};
    ck_assert(bn_editor_send_pointer_event(editor, BN_POINTER_PRESS,
                                           (BnPointerRay){ray, 20, BN_ALL_HEIGHTS, 1}));
    assert_reported("pressed at height 30");
    const GArray *parts = g_array_index(editor->overlays, BnOverlay, 0).parts;
    const BnRenderMesh *mesh = g_array_index(parts, BnOverlayPart, 0).mesh;
    ck_assert(mesh->triangles->len == 3 && mesh->lines->len == 2);
    ck_assert_float_eq(g_array_index(mesh->strokes, BnStroke, 0).to[2], 30);
    ck_assert_str_eq(g_array_index(mesh->captions, BnCaption, 0).text, "here");
    assert_point(framed.high, 8, 8, 30);
    ck_assert(heights.low == -16 && heights.high == 30);
    bn_editor_set_focus(editor, (BnVec3){1, 2, 3});
    assert_reported("focus 1 2 3");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("compat");
    TCase *tests = add_case_in_folder(suite, "hosting");
    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_test(tests, it_follows_and_edits_the_map);
    tcase_add_test(tests, it_adds_fields_models_a_panel_and_a_document);
    tcase_add_test(tests, its_tool_gets_the_pointer_and_draws);
    return suite;
}
