/* Lays out the HTML report from top to bottom: contents, summary, warnings, promises, and a section
 * for each agent. */
#include "cli/report/report.h"

#include "base/atomic_file.h"
#include "cli/common/progress.h"
#include "cli/report/report_private.h"
#include "plugin/report/wording.h"

enum { FORMAT_VERSION = 1, UNFOLDED_NOTES = 8, UNFOLDED_GOALS = 3 };

/* ---- Lists ---- */

static void add_line(const BnReport *report, int line) {
    bn_html(report->page, " <code>%s:%d</code>", report->name, line);
}

static void add_goal(const BnReport *report, const BnGoal *goal) {
    const char *targetname = bn_entity_value(goal->entity, "targetname");
    g_autofree char *class = bn_text_to_utf8(goal->entity->classname);
    g_autofree char *name = bn_text_to_utf8(targetname ? targetname : "");
    bn_html(report->page, "<div><b>%s</b>", class);
    if (*name) bn_html(report->page, " “%s”", name);
    add_line(report, goal->entity->line);
    bn_html(report->page, "</div>");
}

static void add_goals(const BnReport *report, const GPtrArray *goals) {
    bool folds = goals->len > UNFOLDED_GOALS;
    if (folds)
        bn_html(report->page,
                "<details><summary><b>%u are cut off</b></summary><div class=\"goals\">",
                goals->len);
    for (unsigned i = 0; i < goals->len; i++) add_goal(report, goals->pdata[i]);
    if (folds) bn_html(report->page, "</div></details>");
}

static void add_note(const BnReport *report, const BnNote *note) {
    GString *page = report->page;
    bn_html(page, "<div class=\"note\" id=\"%s\"><a class=\"mark %s\"", note->id,
            bn_severity_class(note->severity));
    if (note->has_position && report->storeys->len) bn_html(page, " href=\"#at-%s\"", note->id);
    bn_html(page, ">%s</a><div>", note->label);
    add_goals(report, note->goals);
    bn_html(page, "%s", note->text);
    if (note->line) add_line(report, note->line);
    if (note->has_position && report->storeys->len > 1)
        bn_html(page, " <small>floor %d</small>",
                bn_storeys_holding(report->storeys, note->at.z) + 1);
    bn_html(page, "</div></div>\n");
}

/* A list that was cut short refers the reader to `command`, which prints all of it. */
static void add_list(const BnReport *report, const BnNoteList *list, const char *command) {
    GString *page = report->page;
    unsigned count = list->notes->len;
    if (!count) return;
    bn_html(page, "<h3>%s", list->heading);
    if (list->code) bn_html(page, " <code>%s</code>", list->code);
    bn_html(page, "</h3>\n");
    for (unsigned i = 0; i < count; i++) {
        if (i == UNFOLDED_NOTES) bn_html(page, "<details><summary>%u more</summary>\n", count - i);
        add_note(report, list->notes->pdata[i]);
    }
    if (count > UNFOLDED_NOTES) bn_html(page, "</details>\n");
    if (list->n_left_out)
        bn_html(page, "<p class=\"aside\">And %d more, which <code>brushnav %s</code> lists.</p>\n",
                list->n_left_out, command);
}

static void add_lists(const BnReport *report, const GPtrArray *lists, const char *command) {
    bn_html(report->page, "<div class=\"lists\">\n");
    for (unsigned i = 0; i < lists->len; i++) add_list(report, lists->pdata[i], command);
    bn_html(report->page, "</div>\n");
}

/* ---- The summary ---- */

static void add_card(GString *page, const char *section, const char *severity, const char *title,
                     const char *figure, const char *detail) {
    bn_html(page, "<a class=\"card %s\" href=\"#%s\"><small>%s</small> <b>%s</b> %s</a>\n",
            severity, section, title, figure, detail);
}

static void add_warning_card(const BnReport *report) {
    const BnBuild *build = report->session->build;
    int count = 0;
    bool leaks = false;
    for (int i = 0; i < build->n_warnings; i++) {
        count += build->warnings[i].count;
        leaks |= build->warnings[i].is_trail;
    }
    const char *severity = count ? "warn" : "good";
    g_autofree char *detail = g_strconcat(count ? build->warnings->message : "The build is clean.",
                                          build->n_warnings > 1 ? ", and more" : "", NULL);
    add_card(report->page, "warnings", leaks ? "bad" : severity, "Warnings",
             count ? bn_number_text(count).text : "None", detail);
}

static void add_promise_card(const BnReport *report) {
    const GArray *promises = report->session->build->promises;
    int broken = 0;
    for (unsigned i = 0; i < promises->len; i++)
        broken += !g_array_index(promises, BnPromise, i).kept;
    g_autofree char *kept = g_strdup_printf("%u of %u kept", promises->len - broken, promises->len);
    if (!promises->len)
        add_card(report->page, "promises", "plain", "Promises", "None", "The map holds none.");
    else if (broken)
        add_card(report->page, "promises", "bad", "Promises",
                 bn_count_text(broken, "broken", "broken").text, kept);
    else
        add_card(report->page, "promises", "good", "Promises", "All kept", kept);
}

/* A sentence that says why the agent's reach is unknown, or NULL if it is known. */
static const char *why_reach_is_unknown(const BnAgentReport *agent) {
    return agent->reach ? agent->why_no_start : "The map has no player’s start.";
}

static void add_reach_card(const BnReport *report) {
    const BnAgentReport *agent = report->agents->pdata[0];
    g_autofree char *title = g_strconcat("Out of reach of ", agent->agent->name, NULL);
    if (why_reach_is_unknown(agent)) {
        add_card(report->page, "a1", "warn", title, "Unknown", why_reach_is_unknown(agent));
        return;
    }
    if (!agent->reach->n_goals) {
        add_card(report->page, "a1", "plain", title, "None", "There is no item, monster or exit.");
        return;
    }
    int missed = agent->reach->n_goals - agent->reach->n_reachable;
    g_autofree char *detail = g_strconcat(
        "of ",
        bn_count_text(agent->reach->n_goals, "item, monster or exit", "items, monsters and exits")
            .text,
        NULL);
    add_card(report->page, "a1", missed ? "warn" : "good", title,
             missed ? bn_number_text(missed).text : "None", detail);
}

static void add_tally(GString *page, const BnReachReport *reach, BnGoalKind kind) {
    BnGoalTally tally = bn_reach_tally(reach, kind);
    if (tally.all)
        bn_html(page, "<td class=\"%s\">%d of %d</td>",
                tally.reached < tally.all ? "short" : "whole", tally.reached, tally.all);
    else
        bn_html(page, "<td>–</td>");
}

static void add_agent_row(GString *page, const BnAgentReport *agent) {
    bn_html(page, "<tr><th scope=\"row\"><a href=\"#a%d\">%s</a></th>", agent->number,
            agent->agent->name);
    if (why_reach_is_unknown(agent)) {
        bn_html(page, "<td colspan=\"5\">%s</td></tr>\n", why_reach_is_unknown(agent));
        return;
    }
    for (int kind = 0; kind < BN_N_GOAL_KINDS; kind++)
        add_tally(page, agent->reach, (BnGoalKind)kind);
    bn_html(page, "<td>%d</td><td>%d</td></tr>\n", agent->n_traps, agent->n_near_misses);
}

static void add_summary(const BnReport *report) {
    GString *page = report->page;
    const BnSession *session = report->session;
    g_autofree char *path = bn_text_to_utf8(session->map->path);
    g_autofree char *game = bn_text_to_utf8(bn_game_name(session->game));
    bn_html(page, "<header id=\"summary\"><small>Navigation report</small><h1>%s</h1>\n",
            report->name);
    bn_html(page,
            "<p class=\"aside\"><code>%s</code> · %s · %s · %s · %.0f square units of ground</p>\n",
            path, game, bn_count_text(session->build->n_brushes, "brush", "brushes").text,
            bn_count_text((int)report->storeys->len, "floor", "floors").text,
            bn_ground_summary(session->ground)->area);
    bn_html(page, "<div class=\"cards\">\n");
    add_warning_card(report);
    add_promise_card(report);
    add_reach_card(report);
    bn_html(page, "</div>\n<table><caption>Reached from the player’s start</caption>\n"
                  "<tr><th>Agent</th><th>Items</th><th>Monsters</th><th>Exits</th><th>Traps</th>"
                  "<th>Near misses</th></tr>\n");
    for (unsigned i = 0; i < report->agents->len; i++)
        add_agent_row(page, report->agents->pdata[i]);
    bn_html(page, "</table></header>\n");
}

/* ---- The sections ---- */

static void add_marked_lists(const BnReport *report, const GPtrArray *lists, const char *command) {
    bn_html(report->page, "<div class=\"beside\">\n");
    add_lists(report, lists, command);
    bn_report_add_overview(report, lists);
    bn_html(report->page, "</div>\n");
}

static void add_warnings(const BnReport *report) {
    bn_html(report->page, "<section id=\"warnings\"><h2>Warnings</h2>\n");
    if (report->warnings->len)
        add_marked_lists(report, report->warnings, "build");
    else
        bn_html(report->page, "<p class=\"aside\">There are none.</p>\n");
    bn_html(report->page, "</section>\n");
}

static void add_promises(const BnReport *report) {
    bn_html(report->page, "<section id=\"promises\"><h2>Promises</h2>\n");
    if (report->session->build->promises->len)
        add_marked_lists(report, report->promises, "check");
    else
        bn_html(report->page, "<p class=\"aside\">The map holds none. A promise says that an agent "
                              "can, or cannot, get from one place to another.</p>\n");
    bn_html(report->page, "</section>\n");
}

static void add_agent(const BnReport *report, const BnAgentReport *agent) {
    GString *page = report->page;
    const BnProfile *profile = &agent->agent->profile;
    bn_html(page,
            "<section class=\"agent\" id=\"a%d\"><h2>%s <small>%s wide, %s tall</small></h2>\n",
            agent->number, agent->agent->name, bn_number_text(profile->width).text,
            bn_number_text(profile->height).text);
    if (why_reach_is_unknown(agent))
        bn_html(page, "<p class=\"aside\">%s So its reach is unknown.</p>\n",
                why_reach_is_unknown(agent));
    else if (agent->reach->n_reachable == agent->reach->n_goals)
        bn_html(page, "<p class=\"aside\">No item, monster or exit is out of its reach.</p>\n");
    add_lists(report, agent->lists, "reach");
    if (report->storeys->len)
        bn_report_add_storeys(report, agent);
    else
        bn_html(page, "<p class=\"aside\">There is no ground to show.</p>\n");
    bn_html(page, "</section>\n");
}

static void add_contents(const BnReport *report) {
    bn_html(report->page, "<nav><a href=\"#summary\">Summary</a> "
                          "<a href=\"#warnings\">Warnings</a> <a href=\"#promises\">Promises</a>");
    for (unsigned i = 0; i < report->agents->len; i++) {
        const BnAgentReport *agent = report->agents->pdata[i];
        bn_html(report->page, " <a href=\"#a%d\">%s</a>", agent->number, agent->agent->name);
    }
    bn_html(report->page, "</nav>\n");
}

static void add_page(const BnReport *report) {
    GString *page = report->page;
    bn_html(page,
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/>\n"
            "<meta http-equiv=\"Content-Security-Policy\" "
            "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\"/>\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
            "<meta name=\"brushnav-report\" content=\"%d\"/>\n"
            "<title>%s: navigation report</title>\n",
            FORMAT_VERSION, report->name);
    bn_report_add_style(page);
    bn_html(page, "</head><body>\n");
    add_contents(report);
    add_summary(report);
    add_warnings(report);
    add_promises(report);
    for (unsigned i = 0; i < report->agents->len; i++) add_agent(report, report->agents->pdata[i]);
    bn_html(page,
            "<footer>Made by brushnav %s. Lengths are map units, and +Y is up the page.</footer>\n",
            BN_VERSION);
    bn_report_add_pictures(report);
    bn_html(page, "</body></html>\n");
}

static void clear_report(BnReport *report) {
    g_free(report->name);
    g_ptr_array_unref(report->warnings);
    g_ptr_array_unref(report->promises);
    g_ptr_array_unref(report->agents);
    g_clear_pointer(&report->storeys, g_array_unref);
    g_clear_pointer(&report->pictures, g_ptr_array_unref);
    bn_arena_free(&report->plan_cache.arena);
    g_string_free(report->page, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnReport, clear_report)

bool bn_report_write(BnSession *session, const char *path, GError **error) {
    BN_PHASE("Writing the report");
    g_autofree char *name = g_path_get_basename(session->map->path);
    g_auto(BnReport)
        report = {.session = session, .name = bn_text_to_utf8(name), .page = g_string_new(NULL)};
    if (!bn_report_collect_notes(&report, error) || !bn_report_draw(&report, error)) return false;
    add_page(&report);
    return bn_write_file(path, report.page->str, report.page->len, error);
}
