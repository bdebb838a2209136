/* Collects the report's notes: the warnings, the promises, and what each agent cannot reach. */
#include "cli/common/progress.h"
#include "cli/report/report_private.h"
#include "navigator/router/shared_joins.h"
#include "plugin/report/wording.h"

/* ---- Lists of notes ---- */

static void free_note(gpointer data) {
    BnNote *note = data;
    g_free(note->id);
    g_free(note->label);
    g_free(note->text);
    g_array_unref(note->path);
    g_ptr_array_unref(note->goals);
    g_free(note);
}

static void free_list(gpointer data) {
    BnNoteList *list = data;
    g_free(list->heading);
    g_ptr_array_unref(list->notes);
    g_free(list);
}

static BnNoteList *add_list(GPtrArray *lists, const char *heading) {
    BnNoteList *list = g_new0(BnNoteList, 1);
    list->heading = g_strdup(heading);
    list->notes = g_ptr_array_new_with_free_func(free_note);
    g_ptr_array_add(lists, list);
    return list;
}

/* Takes `text`. */
static BnNote *add_note(BnNoteList *list, BnSeverity severity, BnVec3 at, char *text) {
    BnNote *note = g_new(BnNote, 1);
    *note = (BnNote){.severity = severity,
                     .text = text,
                     .has_position = true,
                     .at = at,
                     .path = g_array_new(FALSE, FALSE, sizeof(BnVec3)),
                     .goals = g_ptr_array_new()};
    g_ptr_array_add(list->notes, note);
    return note;
}

/* Truncates each list to BN_MAX_NOTES, and numbers the remaining notes from 1 across all the lists.
 * `agent` is the agent's number, or 0 for none. */
static void label_notes(GPtrArray *lists, char letter, int agent) {
    int count = 0;
    for (unsigned i = 0; i < lists->len; i++) {
        BnNoteList *list = lists->pdata[i];
        list->n_left_out = MAX((int)list->notes->len - BN_MAX_NOTES, 0);
        if (list->n_left_out) g_ptr_array_set_size(list->notes, BN_MAX_NOTES);
        for (unsigned k = 0; k < list->notes->len; k++) {
            BnNote *note = list->notes->pdata[k];
            note->label = g_strdup_printf("%c%d", letter, ++count);
            note->id =
                agent ? g_strdup_printf("a%d-%s", agent, note->label) : g_strdup(note->label);
        }
    }
}

/* ---- Warnings and promises ---- */

static BnNote *note_place(BnNoteList *list, const BnWarningPlace *place, BnSeverity severity) {
    BnNote *note = add_note(list, severity, place->at, g_strdup(place->message));
    note->line = place->line;
    note->has_position = place->line > 0;
    return note;
}

static void note_warning(GPtrArray *lists, const BnWarning *warning) {
    const BnWarningPlace *last = &warning->places[warning->n_places - 1];
    bool repeats_its_note = g_str_equal(warning->message, last->message);
    BnNoteList *list = add_list(lists, repeats_its_note ? "" : warning->message);
    list->code = warning->code;
    if (warning->is_trail) {
        BnNote *hole = note_place(list, last, BN_SEVERITY_BAD);
        hole->has_position = true;
        for (int i = 0; i < warning->n_places; i++)
            g_array_append_val(hole->path, warning->places[i].at);
        return;
    }
    for (int i = 0; i < warning->n_places; i++)
        note_place(list, &warning->places[i], BN_SEVERITY_WARN);
}

static void note_promise(BnNoteList *list, const BnPromise *promise) {
    const BnRoute *route = promise->route;
    BnNote *note = add_note(list, promise->kept ? BN_SEVERITY_GOOD : BN_SEVERITY_BAD,
                            route && !route->found ? route->blocker.at : promise->from,
                            g_strdup_printf("%s: %s", promise->claim, promise->outcome));
    note->line = promise->line;
    for (int i = 0; route && i < route->n_points; i++)
        g_array_append_val(note->path, route->points[i].at);
}

static void note_promises(GPtrArray *lists, const GArray *promises) {
    BnNoteList *broken = add_list(lists, "Broken"), *kept = add_list(lists, "Kept");
    for (unsigned i = 0; i < promises->len; i++) {
        const BnPromise *promise = &g_array_index(promises, BnPromise, i);
        note_promise(promise->kept ? kept : broken, promise);
    }
}

/* ---- Reach ---- */

static int most_goals_first(const void *a, const void *b) {
    return (int)(*(BnNote *const *)b)->goals->len - (int)(*(BnNote *const *)a)->goals->len;
}

/* One note for each blocker: a door that is too narrow may cut off half of the level. */
static void note_goals(const BnAgentReport *agent) {
    BnNoteList *list = add_list(agent->lists, "Out of reach");
    g_autoptr(GHashTable) by_text = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < agent->reach->n_goals; i++) {
        BnGoal *goal = &agent->reach->goals[i];
        if (goal->reachable) continue;
        /* Ground that is not connected at all has no blocker to point to. */
        bool is_apart = goal->blocker.reason == BN_REASON_APART;
        g_autofree char *why = is_apart
                                   ? g_strdup("no ground leads there from the start")
                                   : bn_placed_blocker_text(&goal->blocker, agent->agent->name);
        BnNote *note = g_hash_table_lookup(by_text, why);
        if (!note) {
            note = add_note(list, BN_SEVERITY_BAD, goal->blocker.at, g_steal_pointer(&why));
            note->has_position = !is_apart;
            g_hash_table_insert(by_text, note->text, note);
        }
        g_ptr_array_add(note->goals, goal);
    }
    g_ptr_array_sort(list->notes, most_goals_first);
}

static void note_traps_and_near_misses(BnAgentReport *agent, const BnReachSummary *summary) {
    agent->n_traps = summary->n_traps;
    agent->n_near_misses = summary->n_near_misses;
    BnNoteList *traps = add_list(agent->lists, "Traps");
    for (int i = 0; i < summary->n_traps; i++)
        add_note(traps, BN_SEVERITY_WARN, summary->traps[i].at, bn_trap_text(&summary->traps[i]));
    BnNoteList *misses = add_list(agent->lists, "Near misses");
    for (int i = 0; i < summary->n_near_misses; i++)
        add_note(misses, BN_SEVERITY_WARN, summary->near_misses[i].blocker.at,
                 bn_near_miss_text(&summary->near_misses[i], agent->agent->name));
}

static void note_no_start(BnAgentReport *agent, const BnSession *session, BnVec3 start) {
    BnObstacle obstacle = bn_session_find_obstacle(session, agent->agent, start);
    g_autofree char *raw = bn_obstacle_text(&obstacle), *why = bn_text_to_utf8(raw);
    agent->why_no_start =
        g_strdup_printf("It has nowhere to stand at the player’s start: %s.", why);
}

static BnRouter *take_router(BnAgentReport *agent, const BnSession *session,
                             const BnRouterOptions *options, GError **error) {
    BN_PHASE("Making the navmesh");
    return agent->router ? g_steal_pointer(&agent->router)
                         : bn_router_new(session->ground, &agent->agent->profile, options, error);
}

static bool note_reach(BnAgentReport *agent, const BnSession *session, BnVec3 start,
                       const BnRouterOptions *options, GError **error) {
    g_autoptr(BnRouter) router = take_router(agent, session, options, error);
    agent->reach = router ? bn_session_reach(session, router, start, error) : NULL;
    if (!agent->reach) return false;
    g_autoptr(BnReach) reach = g_steal_pointer(&agent->reach->reach);
    const BnReachSummary *summary = bn_reach_summary(reach);
    agent->has_start = summary->has_start;
    agent->start = summary->start;
    if (!agent->has_start) {
        note_no_start(agent, session, start);
        return true;
    }
    note_goals(agent);
    note_traps_and_near_misses(agent, summary);
    label_notes(agent->lists, 'R', agent->number);
    return true;
}

static void free_agent(gpointer data) {
    BnAgentReport *agent = data;
    g_ptr_array_unref(agent->lists);
    g_clear_pointer(&agent->reach, bn_reach_report_free);
    g_clear_pointer(&agent->router, bn_router_unref);
    g_free(agent->why_no_start);
    g_free(agent->pictures);
    g_free(agent);
}

static bool has_promise(const BnSession *session, const BnAgent *agent) {
    for (unsigned i = 0; i < session->build->promises->len; i++) {
        const BnPromise *promise = &g_array_index(session->build->promises, BnPromise, i);
        if (promise->route && bn_agents_find(session->agents, promise->agent, NULL) == agent)
            return true;
    }
    return false;
}

static bool add_agent(BnReport *report, const BnAgent *agent, GError **error) {
    BnAgentReport *noted = g_new(BnAgentReport, 1);
    *noted = (BnAgentReport){.agent = agent,
                             .number = (int)report->agents->len + 1,
                             .lists = g_ptr_array_new_with_free_func(free_list)};
    g_ptr_array_add(report->agents, noted);
    if (!has_promise(report->session, agent)) return true;
    noted->router = bn_session_router(report->session, &agent->profile, error);
    return noted->router != NULL;
}

/* For the agents that have no router yet. */
static BnSharedJoins *share_joins(const BnReport *report, const BnRouterOptions *options,
                                  GError **error) {
    g_autoptr(GArray) profiles = g_array_new(FALSE, FALSE, sizeof(BnProfile));
    for (unsigned i = 0; i < report->agents->len; i++) {
        const BnAgentReport *agent = report->agents->pdata[i];
        if (!agent->router) g_array_append_val(profiles, agent->agent->profile);
    }
    return bn_shared_joins_new(report->session->ground, (const void *)profiles->data,
                               (int)profiles->len, options, error);
}

/* The routers that the promises made are taken out of the session's cache, so that each router is
 * freed as soon as its agent is done. */
static bool note_agents(BnReport *report, GError **error) {
    BnSession *session = report->session;
    for (int i = 0; i < (session->agent ? 1 : session->agents->count); i++)
        if (!add_agent(report, bn_session_agent(session) + i, error)) return false;
    g_clear_pointer(&session->routers, bn_router_cache_unref);
    BnVec3 start;
    if (!bn_find_start(session->map, session->game, &start)) return true;
    BnRouterOptions options = bn_settings_router_options(session->settings);
    g_autoptr(BnSharedJoins) joins = share_joins(report, &options, error);
    if (!joins) return false;
    options.joins = joins;
    for (unsigned i = 0; i < report->agents->len; i++)
        if (!note_reach(report->agents->pdata[i], session, start, &options, error)) return false;
    return true;
}

bool bn_report_collect_notes(BnReport *report, GError **error) {
    const BnSession *session = report->session;
    report->warnings = g_ptr_array_new_with_free_func(free_list);
    report->promises = g_ptr_array_new_with_free_func(free_list);
    report->agents = g_ptr_array_new_with_free_func(free_agent);
    for (int i = 0; i < session->build->n_warnings; i++)
        note_warning(report->warnings, &session->build->warnings[i]);
    for (int i = 0; i < session->build->n_notes; i++)
        note_warning(report->warnings, &session->build->notes[i]);
    label_notes(report->warnings, 'W', 0);
    note_promises(report->promises, session->build->promises);
    label_notes(report->promises, 'P', 0);
    return note_agents(report, error);
}
