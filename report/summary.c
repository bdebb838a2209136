/* Writes the top of the report: a card for each section, and a table of what is reached. */
#include "plugin/report/wording.h"
#include "report/report_private.h"

static void add_card(GString *page, const char *section, const char *severity, const char *title,
                     const char *figure, const char *detail) {
    bn_html(page, "<a class=\"card %s\" href=\"#%s\"><small>%s</small> <b>%s</b> %s</a>\n",
            severity, section, title, figure, detail);
}

static void add_warning_card(const BnReport *report) {
    const BnBuild *build = report->input->build;
    int count = 0;
    bool leaks = false;
    for (int i = 0; i < build->n_warnings; i++) {
        count += build->warnings[i].count;
        leaks |= build->warnings[i].is_trail;
    }
    const char *severity = count ? "warn" : "good";
    g_autofree char *detail = g_strconcat(count ? build->warnings->message : "The build is clean.",
                                          build->n_warnings > 1 ? ", and more" : "", NULL);
    add_card(report->page, "warnings", leaks ? "bad" : severity, "Warnings of the build",
             count ? bn_number_text(count).text : "None", detail);
}

static void add_promise_card(const BnReport *report) {
    const GArray *promises = report->input->build->promises;
    int broken = 0;
    for (unsigned i = 0; i < promises->len; i++)
        broken += !g_array_index(promises, BnPromise, i).kept;
    g_autofree char *kept = g_strdup_printf("%u of %u kept", promises->len - broken, promises->len);
    if (!promises->len)
        add_card(report->page, "promises", "plain", "Promises", "None", "The map holds none.");
    else if (broken)
        add_card(report->page, "promises", "bad", "Promises",
                 bn_counted(broken, "broken", "broken").text, kept);
    else
        add_card(report->page, "promises", "good", "Promises", "All kept", kept);
}

static void add_play_card(const BnReport *report) {
    const char *title = "Can be finished";
    const BnPlayVerdict *verdict = report->input->verdict;
    if (!verdict) {
        add_card(report->page, "play", "warn", title, "Not known",
                 "The map has no player’s start.");
        return;
    }
    if (!bn_variant_has_end(verdict->variants.at->variant)) return;
    BnVariants worst = 0;
    for (int i = 0; i < verdict->variants.count; i++)
        if (verdict->variants.at[i].finishable == verdict->finishable)
            worst |= 1U << verdict->variants.at[i].variant;
    g_autofree char *where = bn_variants_text(worst, BN_ALL_VARIANTS);
    g_autofree char *detail =
        verdict->finishable == BN_FINISHABLE_YES
            ? g_strdup_printf("%s; the walkthrough takes %.0f s", where, verdict->seconds)
            : g_strdup(where);
    add_card(report->page, "play", bn_finishable_class(verdict->finishable), title,
             bn_finishable_word(verdict->finishable), detail);
}

static void add_finding_card(const BnReport *report) {
    if (!report->input->verdict) return;
    const BnPlayFindings *findings = &report->input->verdict->findings;
    int count = bn_count_warnings(findings);
    g_autofree char *detail =
        g_strconcat("and ", bn_counted(findings->count - count, "note", "notes").text, NULL);
    add_card(report->page, "findings", count ? "bad" : "good", "Findings to mend",
             count ? bn_number_text(count).text : "None", detail);
}

static void add_tally(GString *page, BnGoalTally tally) {
    if (tally.all)
        bn_html(page, "<td class=\"%s\">%d of %d</td>",
                tally.reached < tally.all ? "short" : "whole", tally.reached, tally.all);
    else
        bn_html(page, "<td>–</td>");
}

static void add_agent_row(GString *page, const BnAgentReport *agent) {
    bn_html(page, "<tr><th scope=\"row\"><a href=\"#a%d\">%s</a></th>", agent->number,
            agent->agent->name);
    if (!agent->has_start) {
        bn_html(page, "<td colspan=\"5\">It has nowhere to stand there.</td></tr>\n");
        return;
    }
    for (int kind = 0; kind < BN_N_GOAL_KINDS; kind++) add_tally(page, agent->tallies[kind]);
    bn_html(page, "<td>%d</td><td>%d</td></tr>\n", agent->n_traps, agent->n_near_misses);
}

static void add_agent_table(const BnReport *report) {
    bool has_begun = false;
    for (unsigned i = 0; i < report->agents->len; i++) {
        const BnAgentReport *agent = report->agents->pdata[i];
        if (!agent->is_surveyed) continue;
        if (!has_begun)
            bn_html(report->page,
                    "<table><caption>Reached from the player’s start</caption>\n"
                    "<tr><th>Agent</th><th>Items</th><th>Monsters</th><th>Exits</th><th>Traps</th>"
                    "<th>Near misses</th></tr>\n");
        has_begun = true;
        add_agent_row(report->page, agent);
    }
    if (has_begun) bn_html(report->page, "</table>\n");
}

void bn_report_add_summary(const BnReport *report) {
    GString *page = report->page;
    const BnReportInput *input = report->input;
    g_autofree char *path = bn_text_to_utf8(input->map->path);
    g_autofree char *game = bn_text_to_utf8(bn_game_name(input->game));
    bn_html(page, "<header id=\"summary\"><small>Navigation report</small><h1>%s</h1>\n",
            report->name);
    bn_html(page,
            "<p class=\"aside\"><code>%s</code> · %s · %s · %s · %.0f square units of ground</p>\n",
            path, game, bn_counted(input->build->n_brushes, "brush", "brushes").text,
            bn_counted((int)report->storeys->len, "floor", "floors").text,
            bn_ground_summary(input->build->ground)->area);
    bn_report_add_overview(report);
    bn_html(page, "<div class=\"cards\">\n");
    add_play_card(report);
    add_finding_card(report);
    add_warning_card(report);
    add_promise_card(report);
    bn_html(page, "</div>\n");
    add_agent_table(report);
    bn_html(page, "</header>\n");
}
