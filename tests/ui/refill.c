/* Tests, without a window, that the fill which the editor is handed after edits is a fresh one's,
 * and that only the blocks which changed are handed over. */
#include "host/addons/host_api.h"
#include "tests/map/fixture.h"
#include "tests/map/random_edits.h"
#include "ui/overlay/fill.h"

/* An editor with the addon's model and its fill. */
typedef struct Session {
    BnEditor *editor;
    BnHost *host;
    BnMapTable map;
    BnViewTable view;
    BnNavigation *navigation;
    BnViewState *view_state;
    BnFillOverlay *fill;
} Session;

static void update(void *navigation) {
    bn_navigation_update(navigation);
}

static void wait_until_measured(const Session *session) {
    while (session->navigation->running) g_main_context_iteration(NULL, TRUE);
    ck_assert_pstr_eq(session->navigation->problem, NULL);
}

/* An old editor cannot draw parts, so it is handed the fill in one piece. */
static Session *session_new(BnMap *map, bool is_old) {
    Session *session = g_new0(Session, 1);
    session->editor = bn_editor_new("quake", NULL, (char *[]){"disk_cache=off", "threads=1", NULL});
    BnHost *host = session->host = bn_host_new(session->editor);
    BnWhy why;
    session->view = *(const BnViewTable *)host->get_table(host, BN_VIEW_TABLE, 1, &why);
    session->map = *(const BnMapTable *)host->get_table(host, BN_MAP_TABLE, 1, &why);
    if (is_old) session->map.size = offsetof(BnMapTable, same_ends);
    if (is_old) session->view.size = offsetof(BnViewTable, draw_parts);
    BnHostConnection editor = {.host = host,
                               .map = &session->map,
                               .entities = host->get_table(host, BN_ENTITY_TABLE, 1, &why),
                               .view = &session->view};
    session->navigation = bn_navigation_new(&editor);
    session->view_state = bn_view_state_new(session->navigation);
    session->fill = bn_fill_overlay_new(session->view_state);
    editor.map->watch(host, update, session->navigation);
    ck_assert(bn_editor_open(session->editor, map, true, NULL));
    bn_editor_show(session->editor);
    wait_until_measured(session);
    return session;
}

static void session_free(Session *session) {
    bn_host_unregister_addons(session->host);
    bn_navigation_stop(session->navigation);
    g_object_unref(session->fill);
    g_object_unref(session->view_state);
    g_object_unref(session->navigation);
    bn_host_free(session->host);
    g_object_unref(session->editor);
    g_free(session);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

static GArray *parts_of(const Session *session) {
    return g_array_index(session->editor->overlays, BnOverlay, 0).parts;
}

static GByteArray *vertices_of(const Session *session) {
    GByteArray *all = g_byte_array_new();
    for (guint i = 0; i < parts_of(session)->len; i++) {
        const GArray *triangles =
            g_array_index(parts_of(session), BnOverlayPart, i).mesh->triangles;
        g_byte_array_append(all, (const void *)triangles->data, triangles->len * sizeof(BnVertex));
    }
    return all;
}

static void assert_fresh(const Session *session) {
    g_autoptr(GByteArray) found = vertices_of(session);
    g_autoptr(Session) fresh = session_new(session->editor->map, true);
    bn_view_state_set_profile(fresh->view_state, bn_view_state_agent(session->view_state)->profile);
    bn_view_state_colour_by(fresh->view_state, session->view_state->colour_by);
    g_autoptr(GByteArray) expected = vertices_of(fresh);
    ck_assert_uint_le(parts_of(fresh)->len, 1);
    ck_assert_uint_gt(expected->len, 0);
    ck_assert_uint_eq(found->len, expected->len);
    ck_assert(memcmp(found->data, expected->data, found->len) == 0);
    ck_assert_mem_eq(session->fill->areas->data, fresh->fill->areas->data,
                     sizeof(double) * fresh->fill->areas->len);
    wait_until_measured(session); /* its drag may have paused meanwhile */
}

static void add(BnEdit *edit, const char *classname, BnBox box) {
    BnId entity = bn_edit_add_entity(edit, classname, NULL, NULL);
    ck_assert(bn_edit_add_box(edit, entity, box, "stone", NULL));
}

/* A row of rooms, each with crates whose corners give it a block of its own. A wall that goes away
 * gives it two clip variants. */
static BnMap *gallery(void) {
    g_autoptr(BnMap) map = parse_map(WORLD(KEY("_world", "solid")));
    g_autoptr(BnEdit) edit = bn_edit_new(map);
    for (int x = 0; x < 4096; x += 512) {
        add(edit, "func_room", (BnBox){{x + 8, 8, 0}, {x + 504, 256, 128}});
        for (int at = x + 20; at < x + 500; at += 100)
            add(edit, "func_detail", (BnBox){{at, 32, 0}, {at + 48, 80, 40}});
    }
    add(edit, "func_wall", (BnBox){{200, 128, 0}, {216, 256, 128}});
    BnId wall = bn_edit_map(edit)->entities[bn_edit_map(edit)->n_entities - 1].id;
    ck_assert(bn_edit_set_key(edit, BN_ONE_ID(wall), "targetname", "wall", NULL));
    ck_assert(bn_edit_set_key(edit, BN_ONE_ID(wall), "killtarget", "wall", NULL));
    return bn_map_ref(bn_edit_map(edit));
}

START_TEST(a_drag_hands_over_few_blocks_and_is_finished_later) {
    g_autoptr(BnMap) map = gallery();
    g_autoptr(Session) session = session_new(map, false);
    const BnNavigation *navigation = session->navigation;
    while (!navigation->latest) g_main_context_iteration(NULL, TRUE);
    g_autoptr(GPtrArray) before =
        g_ptr_array_new_with_free_func((GDestroyNotify)bn_render_mesh_unref);
    for (guint i = 0; i < parts_of(session)->len; i++)
        g_ptr_array_add(
            before, bn_render_mesh_ref(g_array_index(parts_of(session), BnOverlayPart, i).mesh));
    g_autoptr(BnEdit) edit = bn_editor_begin(session->editor);
    ck_assert(bn_edit_transform(edit, session->editor->game, BN_ONE_ID(map->entities[4].id),
                                (BnTransform){.offset = {0, 8, 0}}, NULL));
    bn_editor_preview(session->editor, edit);
    wait_until_measured(session);

    guint n_new = 0;
    for (guint i = 0; i < parts_of(session)->len; i++)
        n_new += !g_ptr_array_find(before, g_array_index(parts_of(session), BnOverlayPart, i).mesh,
                                   NULL);
    ck_assert_uint_eq(n_new, 1); /* its neighbour is measured again too, but comes out the same */
    ck_assert_ptr_null(navigation->measured->build->promises);
    ck_assert_ptr_eq(navigation->measured->game, navigation->latest->game);
    while (navigation->latest != navigation->measured) g_main_context_iteration(NULL, TRUE);
    ck_assert_ptr_nonnull(navigation->latest->build->promises);
    assert_fresh(session);
}

START_TEST(a_drag_measures_for_the_shown_agent_until_it_pauses) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(BnMap) map = gallery();
    g_autoptr(Session) session = session_new(map, false);
    const BnNavigation *navigation = session->navigation;
    for (int step = 0; step < 12; step++) {
        BnVec3 offset = {g_rand_int_range(random, 1, 400), g_rand_int_range(random, 0, 160), 0};
        g_autoptr(BnEdit) edit = bn_editor_begin(session->editor);
        ck_assert(bn_edit_transform(edit, session->editor->game, BN_ONE_ID(map->entities[2].id),
                                    (BnTransform){.offset = offset}, NULL));
        bn_editor_preview(session->editor, edit);
        wait_until_measured(session);
        const BnGround *ground = navigation->measured->build->ground;
        BnProfile profile = bn_view_state_agent(session->view_state)->profile;
        ck_assert(bn_ground_suits(ground, profile.passes_clip));
        ck_assert(!bn_ground_suits(ground, profile.passes_clip ^ BN_CLIP_REMOVABLE));
        ck_assert_int_eq(bn_ground_n_fixtures(ground), 8);
        profile.passes_clip ^= BN_CLIP_REMOVABLE;
        if (step % 3 == 1) bn_view_state_set_profile(session->view_state, profile);
        wait_until_measured(session);
        assert_fresh(session);
    }
    while (navigation->latest != navigation->measured) g_main_context_iteration(NULL, TRUE);
    ck_assert(bn_ground_suits(navigation->latest->build->ground, 0));
    ck_assert(bn_ground_suits(navigation->latest->build->ground, BN_CLIP_REMOVABLE));
    assert_fresh(session);
}

START_TEST(random_edits_give_a_fresh_fill) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(BnMap) map = gallery();
    g_autoptr(Session) session = session_new(map, _i == 3);
    for (int i = 0; i < 15; i++) {
        g_autoptr(BnMap) next =
            randomly_edited(session->editor->map, session->editor->game, random);
        bn_view_state_show_fill(session->view_state, i % 4 != 0);
        if (i == 9) bn_view_state_colour_by(session->view_state, BN_COLOUR_BY_WIDTH);
        ck_assert(bn_editor_open(session->editor, next, true, NULL));
        bn_editor_show(session->editor);
        wait_until_measured(session);
        bn_view_state_show_fill(session->view_state, true);
        assert_fresh(session);
    }
}

static double open_area(const Session *session) {
    return g_array_index(session->fill->areas, double, BN_FILL_OPEN);
}

/* The upper storey starts 30 under its floor, so it has 30 of the ramp's 192 of rise. */
START_TEST(areas_are_those_of_the_storey_that_is_shown) {
    g_autoptr(BnMap) map = parse_map(HALL ENTITY(
        "func_room", BOX(0, 0, 192, 256, 128, 320,
                         "air") "{\n( 512 0 0 ) ( 512 1 0 ) ( 512 0 1 ) air 0 0 0 1 1\n( 1536 0 0 "
                                ") ( 1536 0 1 ) ( 1536 1 0 ) air 0 0 0 1 1\n"
                                "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) air 0 0 0 1 1\n( 0 64 0 ) ( 1 64 0 "
                                ") ( 0 64 1 ) air 0 0 0 1 1\n"
                                "( 512 0 0 ) ( 1536 0 192 ) ( 512 1 0 ) air 0 0 0 1 1\n( 0 0 400 ) "
                                "( 0 1 400 ) ( 1 0 400 ) air 0 0 0 1 1\n}\n"));
    g_autoptr(Session) session = session_new(map, false);
    while (!session->navigation->latest) g_main_context_iteration(NULL, TRUE);
    double ramp = 1024 * 64, upper = 256 * 128 + ramp * 30 / 192,
           all = 256 * 256 + 256 * 128 + ramp;
    ck_assert_double_eq_tol(open_area(session), all, 1);
    ck_assert_uint_eq(session->view_state->storeys->len, 2);
    bn_view_state_choose_storey(session->view_state, 1);
    ck_assert_double_eq_tol(open_area(session), upper, 1);
    bn_view_state_choose_storey(session->view_state, 0);
    ck_assert_double_eq_tol(open_area(session), all - upper, 1);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("refill");
    TCase *tests = add_case_in_folder(suite, "refill");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, a_drag_hands_over_few_blocks_and_is_finished_later);
    tcase_add_test(tests, a_drag_measures_for_the_shown_agent_until_it_pauses);
    tcase_add_loop_test(tests, random_edits_give_a_fresh_fill, 0, 4);
    tcase_add_test(tests, areas_are_those_of_the_storey_that_is_shown);
    return suite;
}
