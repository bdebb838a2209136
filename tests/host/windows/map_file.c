/* Tests recovery files, file watching and the outline's rows, with no window. */
#include <glib/gstdio.h>

#include "host/addons/host_api.h"
#include "host/model/map_file.h"
#include "host/model/map_search.h"
#include "host/model/outline_rows.h"
#include "map/read/read.h"
#include "map/save.h"
#include "tests/map/fixture.h"

static guint count_abandoned(void) {
    g_autoptr(GPtrArray) found = bn_recovery_find_abandoned();
    return found->len;
}

START_TEST(work_is_offered_only_once_its_editor_has_gone) {
    static const char utf16[] = "\xff\xfe{\0\n\0}\0";
    g_autoptr(BnMap) map = bn_map_parse(utf16, sizeof utf16 - 1, "a.map", NULL);
    BnRecovery *held = bn_recovery_new();
    ck_assert(bn_recovery_write(held, &(BnUnsavedWork){map, "/odd\n\xe9.map", "sum"}, NULL));
    ck_assert_uint_eq(count_abandoned(), 0);
    bn_recovery_free(held);

    g_autoptr(GPtrArray) found = bn_recovery_find_abandoned();
    ck_assert_uint_eq(found->len, 1);
    ck_assert_uint_eq(count_abandoned(), 0);
    g_auto(BnUnsavedWork) work = {0};
    ck_assert(bn_recovery_read(found->pdata[0], &work, NULL));
    ck_assert_str_eq(work.path, "/odd\n\xe9.map");
    ck_assert_str_eq(work.checksum, "sum");
    g_autoptr(GBytes) bytes = bn_map_file_bytes(work.map);
    ck_assert_mem_eq(g_bytes_get_data(bytes, NULL), utf16, sizeof utf16 - 1);
}

/* As release 1.0.0 wrote it. Every later release must read this text. */
START_TEST(a_recovery_file_of_version_1_is_read) {
    write_file("state/brushnav/recovery/first.recovery",
               "// brushnav recovery 1\n// file:///maps/old%20yard.map\n"
               "// d41d8cd98f00b204e9800998ecf8427e\n" HALL);
    g_autoptr(GPtrArray) found = bn_recovery_find_abandoned();
    ck_assert_uint_eq(found->len, 1);
    g_auto(BnUnsavedWork) work = {0};
    ck_assert(bn_recovery_read(found->pdata[0], &work, NULL));
    ck_assert_str_eq(work.path, "/maps/old yard.map");
    ck_assert_str_eq(work.checksum, "d41d8cd98f00b204e9800998ecf8427e");
    g_autoptr(GBytes) bytes = bn_map_file_bytes(work.map);
    ck_assert_mem_eq(g_bytes_get_data(bytes, NULL), HALL, sizeof HALL - 1);
}

START_TEST(a_recovery_file_of_another_version_is_refused) {
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *path = g_strdup_printf("state/brushnav/recovery/%s.recovery", unique);
    write_file(path, _i ? "// brushnav recovery 2\n// \n// \n{}" : "");
    g_autoptr(GPtrArray) found = bn_recovery_find_abandoned();
    g_auto(BnUnsavedWork) work = {0};
    g_autoptr(GError) error = NULL;
    ck_assert(!bn_recovery_read(found->pdata[0], &work, &error));
    assert_error(error, ".recovery:1: this is not a recovery file of version 1");
}

static void count(int *counter) {
    ++*counter;
}

/* Each check of the file emits "notice", with NULL if all is well. */
static void await_check(BnMapFile *file) {
    int n_notices = 0;
    gulong handler = g_signal_connect_swapped(file, "notice", G_CALLBACK(count), &n_notices);
    while (!n_notices) g_main_context_iteration(NULL, TRUE);
    g_signal_handler_disconnect(file, handler);
}

START_TEST(a_linked_file_is_followed_but_our_own_save_is_no_change) {
    write_file("real/a.map", HALL);
    g_autoptr(GFile) link = g_file_new_for_path("a.map");
    ck_assert(g_file_make_symbolic_link(link, "real/a.map", NULL, NULL));
    g_autoptr(BnEditor) editor = bn_editor_new(NULL, NULL, NULL);
    g_autoptr(BnMapFile) file = bn_map_file_new(editor);
    ck_assert(bn_map_file_open(file, "a.map", NULL));
    g_autoptr(BnEdit) edit = bn_editor_begin(editor);
    ck_assert(bn_edit_set_key(edit, BN_ONE_ID(1), "a", "1", NULL));
    bn_editor_commit(editor, "Set", edit, NULL);
    ck_assert(bn_map_file_save(file, bn_map_file_path(file), NULL));
    await_check(file);
    ck_assert_pstr_eq(bn_editor_undo_label(editor), "Set");

    write_file("real/a.map", WORLD(""));
    while (editor->map->n_brushes || !editor->level || editor->level->map != editor->map)
        g_main_context_iteration(NULL, TRUE);
    ck_assert(!bn_map_file_has_unsaved_work(file));
    ck_assert_int_eq(g_remove("real/a.map"), 0);
    ck_assert(bn_map_file_has_unsaved_work(file));
}

#define LIT HALL POINT("light", "8 8 8", "")

static void write_in_place(const char *mode, const char *text) {
    FILE *file = g_fopen("a.map", mode);
    ck_assert_int_ge(fputs(text, file), 0);
    ck_assert_int_eq(fclose(file), 0);
}

static void save_over(BnMapFile *file G_GNUC_UNUSED) {
    write_in_place("r+b", LIT);
}

static void save_by_renaming(BnMapFile *file G_GNUC_UNUSED) {
    write_file("a.tmp", LIT);
    ck_assert_int_eq(g_rename("a.tmp", "a.map"), 0);
}

static void save_after_truncating(BnMapFile *file) {
    write_in_place("wb", "");
    await_check(file);
    write_in_place("ab", LIT);
}

static void save_in_two_parts(BnMapFile *file) {
    g_autofree char *start = g_strndup(LIT, strlen(LIT) - 8);
    write_in_place("wb", start);
    await_check(file);
    write_in_place("ab", &LIT[strlen(start)]);
}

static void save_after_moving_away(BnMapFile *file) {
    ck_assert_int_eq(g_rename("a.map", "a.old"), 0);
    await_check(file);
    write_in_place("wb", LIT);
}

static void (*const saves[])(BnMapFile *file) = {save_over, save_by_renaming, save_after_truncating,
                                                 save_in_two_parts, save_after_moving_away};

static BnEditor *read_only_editor(void) {
    write_file("a.map", HALL);
    BnEditor *editor = bn_editor_new(NULL, NULL, NULL);
    editor->is_read_only = true;
    ck_assert(bn_editor_read(editor, "a.map", NULL));
    return editor;
}

static void await_entities(const BnEditor *editor, int n_entities) {
    while (editor->map->n_entities != n_entities || !editor->level ||
           editor->level->map != editor->map)
        g_main_context_iteration(NULL, TRUE);
}

START_TEST(each_way_of_saving_is_followed_and_so_is_the_next_save) {
    g_autoptr(BnEditor) editor = read_only_editor();
    g_autoptr(BnMapFile) file = bn_map_file_new(editor);
    await_check(file);
    saves[_i](file);
    ck_assert_int_eq(editor->map->n_entities, 2); /* nothing half saved was taken for the map */
    await_entities(editor, 3);
    write_in_place("wb", HALL);
    await_entities(editor, 2);
}

START_TEST(a_read_only_editor_changes_and_writes_nothing) {
    g_autoptr(BnEditor) editor = read_only_editor();
    g_autoptr(BnMapFile) file = bn_map_file_new(editor);
    g_autoptr(BnEdit) edit = bn_editor_begin(editor);
    ck_assert(bn_edit_set_key(edit, BN_ONE_ID(1), "a", "1", NULL));
    bn_editor_preview(editor, edit);
    ck_assert_ptr_eq(editor->map, editor->saved_map);
    bn_editor_commit(editor, "Set", edit, NULL);

    BnHost *host = bn_host_new(editor);
    BnWhy why;
    const BnMapTable *maps = host->get_table(host, BN_MAP_TABLE, BN_MAP_REVISION, &why);
    const BnEditTable *edits = host->get_table(host, BN_EDIT_TABLE, BN_EDIT_REVISION, &why);
    BnSnapshot *snapshot = maps->snapshot(host);
    const BnNewEntity *light = &(BnNewEntity){.size = sizeof *light, .classname = "light"};
    ck_assert(edits->is_read_only(host));
    ck_assert(!edits->add_entities(host, "Add", &light, 1, &why));
    ck_assert(
        !edits->set_key(host, "Set", snapshot, &(BnItem){0, -1}, 1, (BnEntityKey){"a", "1"}, &why));
    ck_assert_str_eq(why.text, "this window only shows the map");
    snapshot->release(snapshot);
    bn_host_free(host);
    ck_assert_ptr_eq(editor->map, editor->saved_map);

    ck_assert(!bn_map_file_start_new(file, true, NULL));
    ck_assert_int_eq(g_remove("a.map"), 0);
    ck_assert(!bn_map_file_has_unsaved_work(file)); /* which is what a recovery file is for */
    ck_assert(!bn_map_file_save(file, "a.map", NULL));
    ck_assert(!g_file_test("a.map", G_FILE_TEST_EXISTS));
}

static const struct {
    const char *search, *rows;
} searches[] = {
    {"", "func_door, light, worldspawn, Brush 0, Brush 1"},
    {"WOOD", "func_door, Brush 0, worldspawn, Brush 1"},
    {"wood gate", "func_door, Brush 0"},
    {"door", "func_door"},
    {"CAFÉ", "light"},
    {"nothing", ""},
};

static void reveal(GHashTable *toggled, const BnMap *map, BnId id) {
    g_autoptr(GArray) ids = bn_ids_in_map(map, BN_ONE_ID(id));
    bn_outline_reveal(toggled, map, ids);
}

static char *list_outline(GListStore *rows, const BnMap *map, const char *search,
                          GHashTable *toggled) {
    g_autoptr(GArray) found = bn_map_search(map, search);
    bn_outline_rows_update(rows, map, found, toggled);
    GString *listed = g_string_new(NULL);
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(rows)); i++) {
        g_autoptr(BnOutlineRow) row = g_list_model_get_item(G_LIST_MODEL(rows), i);
        g_string_append_printf(listed, "%s%s", i ? ", " : "", row->title);
    }
    return g_string_free(listed, FALSE);
}

START_TEST(the_outline_finds_classes_values_and_textures) {
    g_autoptr(BnMap) map =
        parse_map(WORLD(BOX(0, 0, 0, 8, 8, 8, "stone") BOX(0, 0, 0, 8, 8, 8, "wood"))
                      ENTITY("func_door", KEY("targetname", "gate") BOX(0, 0, 0, 8, 8, 8, "wood"))
                          ENTITY("light", KEY("name", "caf\xe9")));
    g_autoptr(GListStore) rows = g_list_store_new(BN_TYPE_OUTLINE_ROW);
    g_autoptr(GHashTable) toggled = bn_outline_toggled_new();
    reveal(toggled, map, map->world->brushes[0].id);
    g_free(list_outline(rows, map, "o", toggled));
    g_autofree char *listed = list_outline(rows, map, searches[_i].search, toggled);
    ck_assert_str_eq(listed, searches[_i].rows);
}

#define NAMED(class, name, keys) ENTITY(class, KEY("targetname", name) keys "")
#define ATTIC KEY("_tb_type", "_tb_layer") KEY("_tb_name", "Attic") KEY("_tb_id", "7")
#define LAMPS KEY("_tb_type", "_tb_group") KEY("_tb_name", "Lamps") KEY("_tb_id", "8")

START_TEST(the_outline_is_grouped_by_layer_and_class) {
    g_autoptr(BnMap) map = parse_map(
        WORLD("") ENTITY("func_group", ATTIC) ENTITY("func_group", LAMPS KEY("_tb_layer", "7"))
            NAMED("light", "high", KEY("_tb_group", "8")) NAMED("light", "low", "")
                NAMED("item_key1", "key", "") ENTITY("light", KEY("origin", "1 2 3")));
    g_autoptr(GListStore) rows = g_list_store_new(BN_TYPE_OUTLINE_ROW);
    g_autoptr(GHashTable) toggled = bn_outline_toggled_new();
    g_autofree char *closed = list_outline(rows, map, "", toggled);
    ck_assert_str_eq(closed,
                     "Default Layer, item_key1, light, worldspawn, Attic, func_group, light");
    g_autoptr(BnOutlineRow) lights = g_list_model_get_item(G_LIST_MODEL(rows), 2);
    ck_assert_str_eq(lights->detail, "2");
    ck_assert_uint_eq(g_array_index(lights->ids, BnId, 1), map->entities[6].id);
    reveal(toggled, map, map->entities[4].id);
    g_autofree char *open = list_outline(rows, map, "", toggled);
    ck_assert_str_eq(open, "Default Layer, item_key1, light, low, At 1 2 3, worldspawn, Attic, "
                           "func_group, light");
    g_autofree char *found = list_outline(rows, map, "high", toggled);
    ck_assert_str_eq(found, "Attic, light");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("map_file");
    TCase *tests = add_case_in_folder(suite, "map_file");
    tcase_add_test(tests, work_is_offered_only_once_its_editor_has_gone);
    tcase_add_test(tests, a_recovery_file_of_version_1_is_read);
    tcase_add_loop_test(tests, a_recovery_file_of_another_version_is_refused, 0, 2);
    tcase_add_test(tests, a_linked_file_is_followed_but_our_own_save_is_no_change);
    ADD_TABLE_TEST(tests, each_way_of_saving_is_followed_and_so_is_the_next_save, saves);
    tcase_add_test(tests, a_read_only_editor_changes_and_writes_nothing);
    ADD_TABLE_TEST(tests, the_outline_finds_classes_values_and_textures, searches);
    tcase_add_test(tests, the_outline_is_grouped_by_layer_and_class);
    return suite;
}
