/* Builds the saved version of the map in a background query, compares it with the current build,
 * and lists and draws the differences. */
#include "ui/pages/change_page.h"

#include "map/read/instances.h"
#include "play/playtest.h"
#include "plugin/report/wording.h"

enum { CONNECTION_WIDTH = 4, ARROWHEAD = 15 }; /* pixels */

typedef struct ChangeQuery {
    BnQuery query;
    BnBuildJob *saved;
    GPtrArray *diffs; /* BnDiff, for each agent; empty if the map is as it was saved */
} ChangeQuery;

static bool prepare(void *data, void *view_state) {
    ChangeQuery *request = data;
    const BnHostConnection *editor = &BN_VIEW_STATE(view_state)->navigation->editor;
    const BnBuildJob *now = request->query.job;
    request->saved = bn_build_job_new(editor->map->saved_snapshot(editor->host), now->settings,
                                      now->models, now->cache);
    request->saved->earlier = bn_build_job_ref(request->query.job);
    g_set_object(&request->saved->cancellable, request->query.cancellable);
    request->diffs = g_ptr_array_new_with_free_func((GDestroyNotify)bn_diff_free);
    return true;
}

static void add_diff(ChangeQuery *request, const BnAgent *agent) {
    BnQuery *query = &request->query;
    const BnBuildJob *then = request->saved, *now = query->job;
    BnDiff *diff = bn_diff_new(then->build->ground, now->build->ground, &agent->profile,
                               &query->options, &query->error);
    if (!diff) return;
    g_ptr_array_add(request->diffs, diff);
    BnCancelToken cancel = query->options.cancel;
    bn_playtest_diff(
        diff, &(BnPlayInput){then->map, then->game, now->settings, agent, now->models, cancel},
        &(BnPlayInput){now->map, now->game, now->settings, agent, now->models, cancel},
        &query->error);
}

static void compare(void *data) {
    ChangeQuery *request = data;
    BnQuery *query = &request->query;
    const BnSnapshot *then = request->saved->snapshot, *now = query->job->snapshot;
    if (then->length == now->length && memcmp(then->text, now->text, now->length) == 0) return;
    if (!bn_build_is_whole(query->job->build)) {
        g_set_error_literal(&query->error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                            "Only part of the level is measured, so it cannot be compared.");
        return;
    }
    bn_build_job_measure(request->saved);
    if (request->saved->build) bn_build_job_finish(request->saved);
    query->error = g_steal_pointer(&request->saved->error);
    for (int i = 0; request->saved->build && i < query->n_agents && !query->error; i++)
        add_diff(request, &query->agents[i]);
}

static void clear(void *data) {
    ChangeQuery *request = data;
    g_clear_pointer(&request->diffs, g_ptr_array_unref);
    g_clear_pointer(&request->saved, bn_build_job_unref);
}

/* ---- The list ---- */

typedef struct Listing {
    BnLocationList *list;
    const BnMap *map;
    const char *agent;
    bool gained;
} Listing;

static void add_blocked(const Listing *listing, BnListedLocation location,
                        const BnBlocker *blocker) {
    g_autofree char *why = bn_blocker_text(blocker, listing->agent);
    g_autofree char *detail = g_strconcat(listing->gained ? "before: " : "", why, NULL);
    location.detail = detail;
    bn_location_list_add(listing->list, bn_listed_with_blocker(location, blocker));
}

static void list_goal(const Listing *listing, const BnChangedGoal *goal) {
    g_autofree char *title = g_strconcat(listing->gained ? "Now reaches " : "No longer reaches ",
                                         goal->entity->classname, NULL);
    BnListedLocation location =
        bn_listed_point(goal->at, bn_change_swatch(listing->gained), title, NULL);
    location.tag = bn_entity_index_in_file(listing->map, goal->entity);
    add_blocked(listing, location, &goal->blocker);
}

static void list_connection(const Listing *listing, const BnChangedConnection *connection) {
    BnListedLocation location =
        bn_listed_point(connection->to, bn_change_swatch(listing->gained),
                        listing->gained ? "A way is opened" : "A way is closed", NULL);
    location.bounds = bn_box_with(location.bounds, connection->from);
    add_blocked(listing, location, &connection->blocker);
}

static void list_place(const Listing *listing, const BnChangedPlace *place) {
    BnSwatch swatch = bn_change_swatch(listing->gained);
    g_autofree char *title = g_strdup_printf("%s %.0f square units", swatch.label, place->area);
    BnListedLocation location = bn_listed_point(place->at, swatch, title, NULL);
    location.bounds = place->bounds;
    bn_location_list_add(listing->list, location);
}

static void list_finish(const Listing *listing, const BnChangedFinish *finish) {
    const char *title =
        listing->gained ? "The level can now be finished" : "The level can no longer be finished";
    bn_location_list_add(
        listing->list,
        bn_listed_point(finish->at, bn_change_swatch(listing->gained), title, finish->text));
}

static void list_changes(const Listing *listing, const BnDiffSide *changes) {
    if (changes->finish.variants) list_finish(listing, &changes->finish);
    for (guint i = 0; i < changes->goals->len; i++)
        list_goal(listing, &g_array_index(changes->goals, BnChangedGoal, i));
    for (guint i = 0; i < changes->connections->len; i++)
        list_connection(listing, &g_array_index(changes->connections, BnChangedConnection, i));
    for (guint i = 0; i < changes->places->len; i++)
        list_place(listing, &g_array_index(changes->places, BnChangedPlace, i));
}

static char *describe(const void *data, BnLocationList *list) {
    const ChangeQuery *answer = data;
    if (answer->diffs->len == 0)
        return g_strdup("Nothing has been edited since the map was opened or saved.");
    bool any = false, is_lost = false;
    for (guint i = 0; i < answer->diffs->len; i++) {
        const BnDiff *diff = answer->diffs->pdata[i];
        const char *agent = answer->query.agents[i].name;
        is_lost |= diff->lost.finish.variants != 0;
        any |= !bn_diff_is_empty(diff);
        bn_location_list_add_heading(list, agent);
        list_changes(&(Listing){list, answer->query.job->map, agent, false}, &diff->lost);
        list_changes(&(Listing){list, answer->query.job->map, agent, true}, &diff->gained);
    }
    if (is_lost)
        return g_strdup("The edits since the map was opened or saved have made the level "
                        "impossible to finish.");
    return g_strdup(
        any ? "Since the map was opened or saved. The view shows the chosen agent’s."
            : "The edits since the map was opened or saved change nothing for any agent.");
}

/* A location's tag is the index of its entity in the map as it is now, or 0 for none. */
static void add_entity(const void *answer, const BnListedLocation *chosen, GPtrArray *entities) {
    const BnMap *map = ((const BnQuery *)answer)->job->map;
    if (chosen->tag) g_ptr_array_add(entities, (void *)&map->entities[chosen->tag]);
}

/* ---- The overlay ---- */

/* Lost ground may lie under the brush that covered it, so it gets an outline, which shows through.
 */
static void draw_changes(BnDrawList *draw_list, const BnDiffSide *changes, bool gained) {
    BnSwatch swatch = bn_change_swatch(gained);
    BnDrawStyle style = bn_solid_style(swatch, gained ? BN_MARKING_NONE : BN_MARKING_DOTS);
    for (guint i = 0; i < changes->pieces->len; i++) {
        const BnChangedPiece *piece = &g_array_index(changes->pieces, BnChangedPiece, i);
        bn_draw_polygon(draw_list, style, bn_changed_piece_shape(piece), piece->floor);
        bn_draw_outline(draw_list, swatch, bn_changed_piece_shape(piece), piece->floor);
    }
    bn_draw_list_next_layer(draw_list);
    for (guint i = 0; i < changes->connections->len; i++) {
        const BnChangedConnection *way =
            &g_array_index(changes->connections, BnChangedConnection, i);
        bn_draw_stroke(draw_list, swatch, BN_STROKE_DOTTED, CONNECTION_WIDTH, way->from, way->to);
        bn_draw_stroke(draw_list, swatch, BN_STROKE_ARROWHEAD, ARROWHEAD, way->from, way->to);
    }
}

/* Covers the fill with grey, since its colours for swimming and for unusable ground are those of
 * gains and losses. */
static void hide_fill(BnDrawList *draw_list, const BnGround *ground) {
    BnDrawStyle grey = bn_solid_style(BN_SWATCH_UNCHANGED, BN_MARKING_NONE);
    for (size_t i = 0; i < bn_ground_summary(ground)->n_patches; i++)
        bn_draw_patch(draw_list, grey, bn_ground_patch(ground, i));
}

static void draw_diff(const void *data, const BnReportView *view, BnDrawList *draw_list) {
    const ChangeQuery *answer = data;
    const BnViewState *view_state = view->view_state;
    if (view_state->agent >= (int)answer->diffs->len) return;
    const BnDiff *diff = answer->diffs->pdata[view_state->agent];
    hide_fill(draw_list, answer->query.job->build->ground);
    draw_changes(draw_list, &diff->lost, false);
    draw_changes(draw_list, &diff->gained, true);
}

BnReportPage *bn_change_page_new(BnViewState *view_state) {
    static const BnReportKind kind = {
        .name = "What the edits changed",
        .background_query = {sizeof(ChangeQuery), prepare, compare, clear,
                             .covers_all_agents = true, .cancel_when_stale = true},
        .describe = describe,
        .draw = draw_diff,
        .add_entities = add_entity,
    };
    BnReportPage *page = bn_report_page_new(view_state, &kind, NULL);
    bn_signal_connect(view_state->navigation, "saved", bn_background_query_refresh,
                      bn_report_page_query(page));
    return page;
}
