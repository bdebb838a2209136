/* Loads the addon into an editor with no window, and tests the text of its panel's labels. */
#include <gmodule.h>
#include <gtk/gtk.h>

#include "host/addons/host_api.h"
#include "host/addons/loader.h"
#include "tests/host/driver.h"
#include "tests/suite.h"
#include "ui/model/words.h"

static const BnRange ANY_HEIGHT = {-INFINITY, INFINITY};

static BnEditor *editor;
static BnAddons *addons;
static GtkWidget *panel;

static void open_sample(char *option) {
    g_setenv("GDK_DEBUG", "gl-disable", TRUE); /* nothing is drawn, and Mesa leaks */
    gtk_init();
    editor = bn_editor_new(NULL, NULL, (char *[]){option, NULL});
    addons = bn_addons_start(editor, (char *[]){ADDON_FOLDER, NULL});
    ck_assert_pstr_eq(bn_addons_failures(addons)[0], NULL);
    panel = g_array_index(editor->panels, BnPanel, 0).widget;
    ck_assert(bn_editor_use_tool(editor, "navigation", NULL));
    ck_assert(bn_editor_read(editor, SAMPLE_MAP, NULL));
    bn_editor_show(editor);
}

static void close_sample(void) {
    g_clear_pointer(&addons, bn_addons_stop);
    g_clear_object(&editor);
    screen_stop();
}

static GtkWidget *label_with(GtkWidget *widget, const char *words) {
    if (!gtk_widget_get_visible(widget)) return NULL;
    if (GTK_IS_LABEL(widget))
        return strstr(gtk_label_get_text(GTK_LABEL(widget)), words) ? widget : NULL;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = label_with(child, words);
    return found;
}

static bool shows(GtkWidget *widget, const char *words) {
    return label_with(widget, words) != NULL;
}

static void press(const char *label) {
    g_signal_emit_by_name(gtk_widget_get_parent(label_with(panel, label)), "clicked");
}

static bool shows_when_idle(const char *words) {
    while (g_main_context_iteration(NULL, FALSE)) continue;
    return shows(panel, words);
}

static void expect_words(const char *words) {
    WAIT_UNTIL(shows_when_idle(words), "the panel does not say \"%s\"", words);
}

static void point_down_from(BnVec3 from, double reach) {
    bn_editor_send_pointer_event(editor, BN_POINTER_MOVE,
                                 (BnPointerRay){{from, {0, 0, -1}}, reach, ANY_HEIGHT, 1});
}

START_TEST(a_build_counts_the_unmarked_props) {
    open_sample("lights.radius=3");
    expect_words("Props with no role: 1 of 17");
    ck_assert(shows(panel, "agents pass through 1 prop"));
}
END_TEST

START_TEST(another_agent_is_judged_without_measuring) {
    open_sample(NULL);
    expect_words("Checked as a map");
    point_down_from((BnVec3){-600, 80, 30}, 30); /* under the beam */
    ck_assert(shows(panel, "crouch only"));
    gtk_widget_activate_action(panel, "panel.agent", "i", 1);
    ck_assert(shows(panel, "unusable: headroom 40, needs 88"));
    ck_assert(!shows(panel, "Measuring"));
}
END_TEST

START_TEST(ground_behind_something_opaque_is_not_read) {
    open_sample(NULL);
    expect_words("Checked as a map");
    point_down_from((BnVec3){496, -112, 100}, 116);
    ck_assert(shows(panel, "water, 16 deep"));
    point_down_from((BnVec3){496, -112, 100}, 50);
    ck_assert(shows(panel, "Point at the ground"));
}
END_TEST

START_TEST(a_build_can_be_cancelled_and_run_again) {
    open_sample(NULL);
    ck_assert(shows(panel, "Measuring"));
    press("Cancel");
    ck_assert(shows(panel, "Cancelled"));
    press("Build Again");
    expect_words("Checked as a map");
    ck_assert(!shows(panel, "Cancelled"));
}
END_TEST

/* A preview is a drag that has not ended, so the playtest stays due. */
START_TEST(a_playtest_can_be_stopped_and_run_again) {
    open_sample(NULL);
    expect_words("Items: 5 of 5 reached");
    g_autoptr(BnEdit) edit = bn_editor_begin(editor);
    ck_assert(bn_edit_set_key(edit, BN_ONE_ID(editor->map->world->id), "message", "new", NULL));
    bn_editor_preview(editor, edit);
    expect_words("Working…");
    press("Stop");
    ck_assert(shows(panel, "Stopped."));
    press("Run Again");
    expect_words("Working…");
    bn_editor_commit(editor, "Name the level", edit, NULL);
    expect_words("Items: 5 of 5 reached");
}
END_TEST

START_TEST(a_bad_option_is_explained) {
    static char *const options[][2] = {
        {"agent=larg", "\"large\""}, {"stair_rice=3", "stair_rise"}, {"profiles=no.ini", "no.ini"}};
    open_sample(options[_i][0]);
    expect_words(options[_i][1]);
}
END_TEST

START_TEST(props_get_their_field_and_their_model) {
    open_sample(NULL);
    WAIT_UNTIL(shows_when_idle("Checked as a map") && editor->level, "the map is not drawn");
    BnHit barrel = bn_level_pick(editor->level, (BnRay){{202, -305, 100}, {0, 0, -1}},
                                 (BnPickFilter){ANY_HEIGHT, BN_SURFACE_PROP, NULL});
    ck_assert_double_eq_tol(barrel.at.z, 48, 0.01);
    const BnEntity *prop = editor->map->entities;
    while (!g_str_equal(prop->classname, "prop_model")) prop++;
    g_autoptr(GPtrArray) fields = bn_editor_fields_of(editor, prop);
    const BnKeyField *role = fields->pdata[0];
    ck_assert_str_eq(role->key, "nav_role");
    ck_assert_uint_eq(role->n_choices, 4);
    ck_assert_str_eq(role->section, "Navigation");
}
END_TEST

static GtkWidget *holder_of(const char *label, GType type) {
    return gtk_widget_get_ancestor(label_with(panel, label), type);
}

START_TEST(the_addon_stops_while_queries_are_running) {
    open_sample(NULL);
    expect_words("Promises kept: 2 of 2");
    GtkWidget *row = holder_of("large cannot get from", GTK_TYPE_LIST_BOX_ROW);
    g_signal_emit_by_name(gtk_widget_get_parent(row), "row-activated", row);
    expect_words("No route for large");
    gtk_check_button_set_active(GTK_CHECK_BUTTON(holder_of("Links", GTK_TYPE_CHECK_BUTTON)), TRUE);
    gtk_widget_activate_action(panel, "panel.agent", "i", 0);
    expect_words("Route for human");
    gtk_widget_activate_action(panel, "panel.agent", "i", 2);
}
END_TEST

static const void *(*get_current_table)(BnHost *, const char *, uint32_t, BnWhy *);

/* The tools as they were before panels had places. */
static const void *get_old_table(BnHost *host, const char *name, uint32_t revision, BnWhy *why) {
    static BnToolTable old = {.size = offsetof(BnToolTable, use_tool)};
    const char *table = get_current_table(host, name, revision, why);
    if (!g_str_equal(name, BN_TOOL_TABLE)) return table;
    memcpy((char *)&old + sizeof old.size, table + sizeof old.size, old.size - sizeof old.size);
    return &old;
}

START_TEST(an_old_editor_gets_everything_in_one_panel) {
    g_setenv("GDK_DEBUG", "gl-disable", TRUE);
    gtk_init();
    editor = bn_editor_new(NULL, NULL, NULL);
    BnHost *host = bn_host_new(editor);
    get_current_table = host->get_table;
    host->get_table = get_old_table;
    const BnPluginEntry *entry;
    GModule *module = g_module_open(ADDON_FOLDER "/navigation", G_MODULE_BIND_LOCAL);
    ck_assert(module && g_module_symbol(module, BN_PLUGIN_SYMBOL, (void **)&entry));
    BnWhy why;
    const BnAddonTable *addon = entry->get_table(BN_ADDON_TABLE, BN_ADDON_REVISION, &why);
    void *state = addon->start(host, &why);
    ck_assert_msg(state, "%s", why.text);
    ck_assert_uint_eq(editor->panels->len, 1);
    panel = g_array_index(editor->panels, BnPanel, 0).widget;
    ck_assert(bn_editor_read(editor, SAMPLE_MAP, NULL));
    bn_editor_show(editor);
    expect_words("agents pass through 1 prop");
    ck_assert(shows(panel, "Export the navigation mesh"));
    bn_host_unregister_addons(host);
    addon->stop(state);
    bn_host_free(host);
}
END_TEST

START_TEST(numbers_have_no_more_digits_than_matter) {
    static const char *const texts[][2] = {
        {"ceiling is 111.99 high, tall needs 128", "ceiling is 112 high, tall needs 128"},
        {"gap is 31.99 wide, human needs 32", "gap is 31.99 wide, human needs 32"},
        {"slope is 53.13°, at -0.04,200.5,7.26.", "slope is 53.1°, at 0,201,7.3."},
        {"door1.25 targets \"a 1.25\"", "door1.25 targets \"a 1.25\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *rounded = bn_rounded_text(texts[i][0]);
        ck_assert_str_eq(rounded, texts[i][1]);
    }
    BnNumberText length = bn_length_text(111.99);
    ck_assert_str_eq(length.text, "112");
    g_autofree char *area = bn_area_text(1234567.8);
    ck_assert_str_eq(area, "1,234,568 square units");
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("panel");
    tcase_add_checked_fixture(tests, screen_start, close_sample);
    tcase_add_test(tests, a_build_counts_the_unmarked_props);
    tcase_add_test(tests, another_agent_is_judged_without_measuring);
    tcase_add_test(tests, ground_behind_something_opaque_is_not_read);
    tcase_add_test(tests, a_build_can_be_cancelled_and_run_again);
    tcase_add_test(tests, a_playtest_can_be_stopped_and_run_again);
    tcase_add_loop_test(tests, a_bad_option_is_explained, 0, 3);
    tcase_add_test(tests, props_get_their_field_and_their_model);
    tcase_add_test(tests, the_addon_stops_while_queries_are_running);
    tcase_add_test(tests, an_old_editor_gets_everything_in_one_panel);
    tcase_add_test(tests, numbers_have_no_more_digits_than_matter);
    Suite *suite = suite_create("ui");
    suite_add_tcase(suite, tests);
    return suite;
}
