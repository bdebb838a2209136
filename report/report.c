/* Lays out the HTML report from top to bottom: contents, summary, play, findings, times, warnings,
 * promises, and a section for each agent. */
#include "report/report.h"

#include "base/atomic_file.h"
#include "map/io/paths.h"
#include "plugin/report/wording.h"
#include "report/report_private.h"

enum { FORMAT_VERSION = 1 };

static void add_warnings(const BnReport *report) {
    bn_html(report->page, "<section id=\"warnings\"><h2>Warnings of the build</h2>\n");
    if (report->warnings->len)
        bn_report_add_marked_lists(report, report->warnings, "build");
    else
        bn_html(report->page, "<p class=\"aside\">There are none.</p>\n");
    bn_html(report->page, "</section>\n");
}

static void add_promises(const BnReport *report) {
    bn_html(report->page, "<section id=\"promises\"><h2>Promises</h2>\n");
    if (report->input->build->promises->len)
        bn_report_add_marked_lists(report, report->promises, "check");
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
    if (agent->agent != report->input->player && bn_profile_is_monster(profile))
        bn_html(page,
                "<p class=\"aside\">Each monster in the map is judged by its own profile, from "
                "where it stands, among the findings.</p>\n");
    else if (agent->is_surveyed && agent->agent != report->input->player)
        bn_html(page,
                "<p class=\"aside\">Only what differs from the findings for %s is listed.</p>\n",
                report->input->player->name);
    bn_report_add_lists(report, agent->lists, "reach --notes");
    if (report->storeys->len)
        bn_report_add_storeys(report, agent);
    else
        bn_html(page, "<p class=\"aside\">There is no ground to show.</p>\n");
    bn_html(page, "</section>\n");
}

static void add_contents(const BnReport *report) {
    bn_html(report->page, "<nav><a href=\"#summary\">Summary</a> <a href=\"#play\">Play</a> ");
    if (report->input->verdict) bn_html(report->page, "<a href=\"#findings\">Findings</a> ");
    if (report->times) bn_html(report->page, "<a href=\"#times\">Times</a> ");
    bn_html(report->page, "<a href=\"#warnings\">Warnings</a> <a href=\"#promises\">Promises</a>");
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
    bn_report_add_style(report);
    bn_html(page, "</head><body>\n");
    add_contents(report);
    bn_report_add_summary(report);
    bn_report_add_play(report);
    if (report->input->verdict) bn_report_add_findings(report);
    if (report->times) bn_report_add_times(report);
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
    g_ptr_array_unref(report->findings);
    g_ptr_array_unref(report->walkthrough);
    g_ptr_array_unref(report->starts);
    g_array_unref(report->softlocks);
    g_ptr_array_unref(report->agents);
    g_clear_pointer(&report->storeys, g_array_unref);
    g_clear_pointer(&report->pictures, g_ptr_array_unref);
    g_clear_pointer(&report->overview, g_bytes_unref);
    bn_playtest_free(report->own_playtest);
    bn_arena_free(&report->plan_cache.arena);
    g_string_free(report->page, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnReport, clear_report)

static void free_agent(gpointer data) {
    BnAgentReport *agent = data;
    g_ptr_array_unref(agent->lists);
    g_free(agent->pictures);
    g_free(agent);
}

static GPtrArray *list_agents(const BnReportInput *input) {
    GPtrArray *agents = g_ptr_array_new_with_free_func(free_agent);
    for (int i = 0; i < (input->agent ? 1 : input->agents->count); i++) {
        BnAgentReport agent = {input->agent ? input->agent : &input->agents->at[i], i + 1,
                               .lists = bn_note_lists_new()};
        g_ptr_array_add(agents, g_memdup2(&agent, sizeof agent));
    }
    return agents;
}

static void clear_softlock(gpointer softlock) {
    g_ptr_array_unref(((BnSoftlockReport *)softlock)->steps);
}

bool bn_report_check_name(const char *path, GError **error) {
    return bn_path_ends_with(path, ".html") || bn_path_ends_with(path, ".htm") ||
           bn_input_fail(error, BN_INPUT_ERROR_VALUE, path, 0,
                         "cannot be written: the name of a report ends with .html");
}

bool bn_report_write(const BnReportInput *input, const char *path, GError **error) {
    g_autofree char *name = g_path_get_basename(input->map->path);
    g_auto(BnReport) report = {.input = input,
                               .name = bn_text_to_utf8(name),
                               .warnings = bn_note_lists_new(),
                               .promises = bn_note_lists_new(),
                               .findings = bn_note_lists_new(),
                               .walkthrough = bn_note_lists_new(),
                               .starts = bn_note_lists_new(),
                               .softlocks = g_array_new(FALSE, FALSE, sizeof(BnSoftlockReport)),
                               .agents = list_agents(input),
                               .page = g_string_new(NULL)};
    g_array_set_clear_func(report.softlocks, clear_softlock);
    bn_report_note_build(&report);
    if (!bn_report_note_play(&report, error) || !bn_report_draw(&report, error)) return false;
    bn_report_begin_phase(&report, "Writing the report");
    add_page(&report);
    return bn_write_file(path, report.page->str, report.page->len, error);
}
