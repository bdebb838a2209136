/* Writes the section of times: how the teams compare, and the seconds from each start to each
 * pickup. */
#include "report/report_private.h"

/* s. A smaller lead would be shown as 0.0. */
static const double least_lead = 0.05;

static void add_heading(GString *page, const char *scope, const char *bytes) {
    g_autofree char *text = bn_text_to_utf8(bytes);
    bn_html(page, "<th scope=\"%s\">%s</th>", scope, text);
}

static void add_seconds(GString *page, double seconds, bool is_least) {
    if (isfinite(seconds))
        bn_html(page, "<td class=\"%s\">%.1f</td>", is_least ? "least" : "more", seconds);
    else
        bn_html(page, "<td>–</td>");
}

static void add_team_row(GString *page, const BnTimes *times, const BnTeamTimes *row) {
    double least = INFINITY, most = 0;
    for (int i = 0; i < times->teams.count; i++) {
        least = bn_min(least, row->seconds[i]);
        most = bn_max(most, row->seconds[i]);
    }
    bn_html(page, "<tr>");
    add_heading(page, "row", row->what);
    for (int i = 0; i < times->teams.count; i++)
        add_seconds(page, row->seconds[i], row->seconds[i] == least && most - least >= least_lead);
    add_seconds(page, most - least, false);
    bn_html(page, "</tr>\n");
}

static void add_teams(GString *page, const BnTimes *times) {
    bn_html(page, "<h3>Teams</h3><p class=\"aside\">Seconds to the nearest, as the mean over each "
                  "team’s starts. The sooner team is in bold.</p>\n"
                  "<div class=\"wide\"><table><tr><th>Pickup</th>");
    for (int i = 0; i < times->teams.count; i++) add_heading(page, "col", times->teams.at[i]);
    bn_html(page, "<th>Difference</th></tr>\n");
    for (int i = 0; i < times->by_team.count; i++) add_team_row(page, times, &times->by_team.at[i]);
    bn_html(page, "</table></div>\n");
}

static void add_pickup_row(GString *page, const BnTimes *times, int pickup) {
    const BnEntity *entity = times->pickups.at[pickup].entity;
    double least = INFINITY;
    for (int i = 0; i < times->starts.count; i++)
        least = bn_min(least, bn_time_between(times, i, pickup));
    bn_html(page, "<tr>");
    add_heading(page, "row", entity->classname);
    bn_html(page, "<td><code>%d</code></td>", entity->line);
    for (int i = 0; i < times->starts.count; i++)
        add_seconds(page, bn_time_between(times, i, pickup),
                    bn_time_between(times, i, pickup) == least);
    bn_html(page, "</tr>\n");
}

void bn_report_add_times(const BnReport *report) {
    GString *page = report->page;
    const BnTimes *times = report->times;
    bn_html(page, "<section id=\"times\"><h2>Times</h2>\n");
    if (times->by_team.count) add_teams(page, times);
    bn_html(page, "<h3>From each start</h3><p class=\"aside\">In seconds. The nearest start is in "
                  "bold, and a dash means that there is no way.</p>\n"
                  "<div class=\"wide\"><table><tr><th>Pickup</th><th>Line</th>");
    for (int i = 0; i < times->starts.count; i++)
        if (i < BN_MAX_NOTES)
            bn_html(page, "<th scope=\"col\"><a href=\"#T%d\">T%d</a></th>", i + 1, i + 1);
        else
            bn_html(page, "<th scope=\"col\">T%d</th>", i + 1);
    bn_html(page, "</tr>\n");
    for (int i = 0; i < times->pickups.count; i++) add_pickup_row(page, times, i);
    bn_html(page, "</table></div>\n");
    bn_report_add_marked_lists(report, report->starts, "times");
    bn_html(page, "</section>\n");
}
