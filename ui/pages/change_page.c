#include "ui/pages/change_page.h"

#include "map/instances.h"
#include "plugin/diff.h"
#include "plugin/wording.h"

enum { CONNECTION_WIDTH = 4, ARROWHEAD = 15 }; /* pixels */

typedef struct ChangeQuery {
    BnQuery query;
    BnBuildJob *saved;
    GPtrArray *diffs; /* BnDiff, for each agent; empty if the map is as it was saved */
} ChangeQuery;

static bool pose(void *data, void *lens) {
    ChangeQuery *asked = data;
    const BnEditorLink *editor = &BN_LENS(lens)->navigation->editor;
    const BnBuildJob *now = asked->query.job;
    asked->saved = bn_build_job_new(editor->map->saved_snapshot(editor->host), now->settings,
                                    now->models, now->cache);
    g_set_object(&asked->saved->cancellable, asked->query.cancellable);
    asked->diffs = g_ptr_array_new_with_free_func((GDestroyNotify)bn_diff_free);
    return true;
}

static BnMapVersion version_of(const BnBuildJob *job) {
    return (BnMapVersion){job->map, job->game, job->build->ground};
}

static void compare(void *data) {
    ChangeQuery *asked = data;
    BnQuery *query = &asked->query;
    const BnSnapshot *then = asked->saved->snapshot, *now = query->job->snapshot;
    if (then->length == now->length && memcmp(then->text, now->text, now->length) == 0) return;
    if (!bn_build_is_whole(query->job->build)) {
        g_set_error_literal(&query->error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                            "Only part of the level is measured, so it cannot be compared.");
        return;
    }
    bn_build_job_run(asked->saved);
    query->error = g_steal_pointer(&asked->saved->error);
    for (int i = 0; i < query->n_agents && !query->error; i++) {
        BnMapVersion before = version_of(asked->saved), after = version_of(query->job);
        BnDiff *diff =
            bn_diff_new(&before, &after, &query->agents[i].profile, &query->options, &query->error);
        if (diff) g_ptr_array_add(asked->diffs, diff);
    }
}

static void clear(void *data) {
    ChangeQuery *asked = data;
    g_clear_pointer(&asked->diffs, g_ptr_array_unref);
    g_clear_pointer(&asked->saved, bn_build_job_unref);
}

/* ---- In words ---- */

typedef struct Listing {
    BnSpotList *list;
    const BnMap *map;
    const char *agent;
    bool gained;
} Listing;

static void add_blocked(const Listing *listing, BnListedSpot spot, const BnBlocker *blocker) {
    g_autofree char *why = bn_blocker_text(blocker, listing->agent);
    g_autofree char *detail = g_strconcat(listing->gained ? "before: " : "", why, NULL);
    spot.detail = detail;
    bn_spot_list_add(listing->list, bn_spot_blocked(spot, blocker));
}

static void list_goal(const Listing *listing, const BnChangedGoal *goal) {
    g_autofree char *title = g_strconcat(listing->gained ? "Now reaches " : "No longer reaches ",
                                         goal->entity->classname, NULL);
    BnListedSpot spot = bn_spot_at(goal->at, bn_change_swatch(listing->gained), title, NULL);
    spot.tag = bn_entity_index_in_file(listing->map, goal->entity);
    add_blocked(listing, spot, &goal->blocker);
}

static void list_connection(const Listing *listing, const BnChangedConnection *connection) {
    BnListedSpot spot = bn_spot_at(connection->to, bn_change_swatch(listing->gained),
                                   listing->gained ? "A way is opened" : "A way is closed", NULL);
    spot.bounds = bn_box_with(spot.bounds, connection->from);
    add_blocked(listing, spot, &connection->blocker);
}

static void list_place(const Listing *listing, const BnChangedPlace *place) {
    BnSwatch look = bn_change_swatch(listing->gained);
    g_autofree char *title = g_strdup_printf("%s %.0f square units", look.label, place->area);
    BnListedSpot spot = bn_spot_at(place->at, look, title, NULL);
    spot.bounds = place->bounds;
    bn_spot_list_add(listing->list, spot);
}

static void list_changes(const Listing *listing, const BnDiffSide *changes) {
    for (guint i = 0; i < changes->goals->len; i++)
        list_goal(listing, &g_array_index(changes->goals, BnChangedGoal, i));
    for (guint i = 0; i < changes->connections->len; i++)
        list_connection(listing, &g_array_index(changes->connections, BnChangedConnection, i));
    for (guint i = 0; i < changes->places->len; i++)
        list_place(listing, &g_array_index(changes->places, BnChangedPlace, i));
}

static char *describe(const void *data, BnSpotList *list) {
    const ChangeQuery *answer = data;
    if (answer->diffs->len == 0)
        return g_strdup("Nothing has been edited since the map was opened or saved.");
    bool any = false;
    for (guint i = 0; i < answer->diffs->len; i++) {
        const BnDiff *diff = answer->diffs->pdata[i];
        const char *agent = answer->query.agents[i].name;
        any |= !bn_diff_is_empty(diff);
        bn_spot_list_head(list, agent);
        list_changes(&(Listing){list, answer->query.job->map, agent, false}, &diff->lost);
        list_changes(&(Listing){list, answer->query.job->map, agent, true}, &diff->gained);
    }
    return g_strdup(
        any ? "Since the map was opened or saved. The view shows the chosen agent’s."
            : "The edits since the map was opened or saved change nothing for any agent.");
}

/* ---- In the view ---- */

/* Lost ground may lie under what took it, so it has an outline, which shows through. */
static void sketch_changes(BnSketch *sketch, const BnDiffSide *changes, bool gained) {
    BnSwatch look = bn_change_swatch(gained);
    BnInk ink = bn_ink_of(look, gained ? BN_MARKING_NONE : BN_MARKING_DOTS);
    for (guint i = 0; i < changes->pieces->len; i++) {
        const BnChangedPiece *piece = &g_array_index(changes->pieces, BnChangedPiece, i);
        bn_sketch_polygon(sketch, ink, bn_changed_piece_shape(piece), piece->floor);
        bn_sketch_outline(sketch, look, bn_changed_piece_shape(piece), piece->floor);
    }
    bn_sketch_next_layer(sketch);
    for (guint i = 0; i < changes->connections->len; i++) {
        const BnChangedConnection *way =
            &g_array_index(changes->connections, BnChangedConnection, i);
        bn_sketch_stroke(sketch, look, BN_STROKE_DOTTED, CONNECTION_WIDTH, way->from, way->to);
        bn_sketch_stroke(sketch, look, BN_STROKE_ARROWHEAD, ARROWHEAD, way->from, way->to);
    }
}

/* The fill has the same colours as the changes, for swimming and for what is unusable. */
static void hide_fill(BnSketch *sketch, const BnGround *ground) {
    BnInk grey = bn_ink_of(BN_LOOK_UNCHANGED, BN_MARKING_NONE);
    for (size_t i = 0; i < bn_ground_summary(ground)->n_patches; i++)
        bn_sketch_patch(sketch, grey, bn_ground_patch(ground, i));
}

static void sketch_diff(const void *data, const BnLens *lens, BnSketch *sketch) {
    const ChangeQuery *answer = data;
    if (lens->agent >= (int)answer->diffs->len) return;
    const BnDiff *diff = answer->diffs->pdata[lens->agent];
    hide_fill(sketch, answer->query.job->build->ground);
    sketch_changes(sketch, &diff->lost, false);
    sketch_changes(sketch, &diff->gained, true);
}

BnReportPage *bn_change_page_new(BnLens *lens) {
    static const BnReportKind kind = {
        .name = "What the edits changed",
        .inquiry = {sizeof(ChangeQuery), pose, compare, clear, .is_of_every_agent = true,
                    .is_long = true},
        .describe = describe,
        .sketch = sketch_diff,
    };
    BnReportPage *page = bn_report_page_new(lens, &kind);
    bn_follow(lens->navigation, "saved", bn_inquiry_renew, bn_report_page_inquiry(page));
    return page;
}
