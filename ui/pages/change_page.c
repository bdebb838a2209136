/* Lists and draws the differences between the two versions. A location's tag is the index of its
 * entity in the map as it is now, or 0 for none. */
#include "ui/pages/change_page.h"

#include "play/findings/finding.h"
#include "ui/model/words.h"

enum { CONNECTION_WIDTH = 4, ARROWHEAD = 15 }; /* pixels */

/* ---- The list ---- */

typedef struct Listing {
    BnLocationList *list;
    const BnChangeQuery *answer;
    const char *agent;
    bool gained;
} Listing;

static void add_blocked(const Listing *listing, BnListedLocation location,
                        const BnBlocker *blocker) {
    g_autofree char *why = bn_blocker_words(blocker, listing->agent);
    g_autofree char *detail = g_strconcat(listing->gained ? "before: " : "", why, NULL);
    location.detail = detail;
    bn_location_list_add(listing->list, bn_listed_with_blocker(location, blocker));
}

static void list_goal(const Listing *listing, const BnChangedGoal *goal) {
    g_autofree char *title = g_strconcat(listing->gained ? "Now reaches " : "No longer reaches ",
                                         goal->entity->classname, NULL);
    BnListedLocation location =
        bn_listed_point(goal->at, bn_change_swatch(listing->gained), title, NULL);
    location.tag = (int)(goal->entity - listing->answer->query.job->map->entities);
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
    g_autofree char *area = bn_area_text(place->area);
    g_autofree char *title = g_strconcat(swatch.label, " ", area, NULL);
    BnListedLocation location = bn_listed_point(place->at, swatch, title, NULL);
    location.bounds = place->bounds;
    bn_location_list_add(listing->list, location);
}

/* The cause that play names may be another way that is shut too, and not the one that the edit
 * shut. So the changed ground nearest to it is brought into view as well. */
static BnBox with_nearest_place(BnVec3 at, const GArray *places) {
    BnVec3 nearest = at;
    double least = INFINITY;
    for (guint i = 0; i < places->len; i++) {
        BnVec3 place = g_array_index(places, BnChangedPlace, i).at;
        double distance = bn_length3(bn_sub3(place, at));
        if (distance < least) nearest = place;
        least = MIN(least, distance);
    }
    return bn_box_with((BnBox){at, at}, nearest);
}

static void list_finish(const Listing *listing, const BnDiffSide *changes) {
    const char *title =
        listing->gained ? "The level can now be finished" : "The level can no longer be finished";
    g_autofree char *where = bn_variants_text(changes->finish.variants, BN_ALL_VARIANTS);
    g_autofree char *cause = bn_rounded_text(changes->finish.cause);
    g_autofree char *detail = g_strconcat(where ? where : "in every mode",
                                          listing->gained ? "; before, " : ": ", cause, NULL);
    BnListedLocation location =
        bn_listed_point(changes->finish.at, bn_change_swatch(listing->gained), title, detail);
    for (guint i = 0; i < changes->goals->len; i++) {
        const BnChangedGoal *goal = &g_array_index(changes->goals, BnChangedGoal, i);
        if (bn_changed_goal_kind(listing->answer, goal) == BN_GOAL_EXIT && goal->blocker.reason)
            location.at = bn_blocker_place(&goal->blocker);
    }
    location.bounds = with_nearest_place(location.at, changes->places);
    bn_location_list_add(listing->list, location);
}

static void list_goals(const Listing *listing, const GArray *goals, BnGoalKind kind) {
    for (guint i = 0; i < goals->len; i++) {
        const BnChangedGoal *goal = &g_array_index(goals, BnChangedGoal, i);
        if (bn_changed_goal_kind(listing->answer, goal) == kind) list_goal(listing, goal);
    }
}

static void list_changes(const Listing *listing, const BnDiffSide *changes) {
    list_goals(listing, changes->goals, BN_GOAL_EXIT);
    for (guint i = 0; i < changes->connections->len; i++)
        list_connection(listing, &g_array_index(changes->connections, BnChangedConnection, i));
    list_goals(listing, changes->goals, BN_GOAL_ITEM);
    list_goals(listing, changes->goals, BN_GOAL_MONSTER);
    for (guint i = 0; i < changes->places->len; i++)
        list_place(listing, &g_array_index(changes->places, BnChangedPlace, i));
}

/* Returns whether anything has changed for the agent. */
static bool list_agent(BnLocationList *list, const BnChangeQuery *answer, const BnAgent *agent) {
    const BnDiff *diff = answer->diffs[agent - answer->query.agents];
    if (!diff) return false;
    Listing lost = {list, answer, agent->name, false}, gained = {list, answer, agent->name, true};
    bn_location_list_add_heading(list, agent->name);
    if (diff->lost.finish.variants) list_finish(&lost, &diff->lost);
    if (answer->leak && agent == answer->player)
        bn_location_list_add(list,
                             bn_listed_point(answer->leak->places[answer->leak->n_places - 1].at,
                                             bn_change_swatch(false), "The map now leaks", NULL));
    if (diff->gained.finish.variants) list_finish(&gained, &diff->gained);
    list_changes(&lost, &diff->lost);
    list_changes(&gained, &diff->gained);
    return !bn_diff_is_empty(diff);
}

static void add_summary(GString *text, const char *verb, const BnChangeQuery *answer,
                        const BnDiffSide *changes) {
    g_autofree char *summary = bn_changes_summary(answer, changes);
    if (summary) g_string_append_printf(text, "\n%s %s.", verb, summary);
}

static char *describe(const void *data, const BnViewState *view_state, BnLocationList *list) {
    const BnChangeQuery *answer = data;
    if (!answer->is_edited)
        return g_strdup(bn_host_is_read_only(&view_state->navigation->editor)
                            ? "Save the map in your editor, and this page shows what that changed."
                            : "Nothing has been edited since the map was opened or saved.");
    bool any = list_agent(list, answer, answer->player) || answer->leak;
    for (int i = 0; i < answer->query.n_agents; i++)
        if (&answer->query.agents[i] != answer->player)
            any |= list_agent(list, answer, &answer->query.agents[i]);
    const BnDiff *diff = bn_players_diff(answer);
    GString *text = g_string_new(answer->save ? "The last save " : "Your unsaved edits ");
    if (answer->has_lost_start)
        g_string_append(text, "removed the player’s start.");
    else if (diff->lost.finish.variants)
        g_string_append(text, "made the level impossible to finish.");
    else if (any)
        g_string_append(text, "made these changes.");
    else
        g_string_append(text, "changed nothing for any agent.");
    add_summary(text, "The player lost", answer, &diff->lost);
    add_summary(text, "The player gained", answer, &diff->gained);
    return g_string_free(text, FALSE);
}

static const BnEntity *entity_of(const void *answer, const BnListedLocation *chosen) {
    return chosen->tag ? &((const BnQuery *)answer)->job->map->entities[chosen->tag] : NULL;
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
    const BnChangeQuery *answer = data;
    const BnViewState *view_state = view->view_state;
    const BnDiff *diff =
        view_state->agent < answer->query.n_agents ? answer->diffs[view_state->agent] : NULL;
    if (!diff) return;
    hide_fill(draw_list, answer->query.job->build->ground);
    draw_changes(draw_list, &diff->lost, false);
    draw_changes(draw_list, &diff->gained, true);
}

static void on_shown_or_hidden(BnChanges *changes, GtkWidget *page) {
    bn_changes_set_listed(changes, gtk_widget_get_mapped(page));
}

BnReportPage *bn_change_page_new(BnChanges *changes) {
    static const BnReportKind kind = {"What has changed", describe, draw_diff, entity_of};
    BnReportPage *page = bn_report_page_new(changes->view_state, &kind, changes->background_query);
    bn_widget_connect_mapped(page, G_CALLBACK(on_shown_or_hidden), changes);
    return page;
}
