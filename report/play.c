/* Writes the sections that come from the playtest: whether the level can be finished, the
 * walkthrough, the stages, the softlocks and the findings. */
#include "report/report_private.h"

static void add_outcome(GString *page, const BnVariantVerdict *own) {
    g_autofree char *where = bn_variants_text(1U << own->variant, BN_ALL_VARIANTS);
    bn_html(page, "<div class=\"note\"><span class=\"mark %s\">%s</span><div><b>%s</b>",
            bn_finishable_class(own->finishable), bn_finishable_word(own->finishable), where);
    if (own->price) bn_html(page, ", but only %s", bn_price_text(own->price));
    if (own->reason) bn_html(page, ": %s", own->reason);
    bn_html(page, "</div></div>\n");
}

static void add_outcomes(GString *page, const BnPlayVerdict *verdict) {
    if (!bn_variant_has_end(verdict->variants.at->variant)) {
        bn_html(page, "<p class=\"aside\">The map is made for a mode that needs no exit.</p>\n");
        return;
    }
    bn_html(page, "<h3>Can it be finished?</h3>\n");
    for (int variant = 0; variant < BN_N_VARIANTS; variant++)
        for (int i = 0; i < verdict->variants.count; i++)
            if (verdict->variants.at[i].variant == variant)
                add_outcome(page, &verdict->variants.at[i]);
    bool may_have_missed = false;
    for (int i = 0; i < verdict->variants.count; i++)
        may_have_missed |= verdict->variants.at[i].finishable == BN_FINISHABLE_YES &&
                           !verdict->variants.at[i].is_exhaustive;
    if (may_have_missed)
        bn_html(page, "<p class=\"aside\">The search for softlocks did not try every state.</p>\n");
}

static void add_walkthrough(const BnReport *report, const BnPlayVerdict *verdict) {
    if (!verdict->steps.count) return;
    g_autofree char *where = bn_variants_text(1U << verdict->variants.at->variant, BN_ALL_VARIANTS);
    bn_html(report->page, "<h3>Walkthrough %s: %.0f s</h3>\n", where, verdict->seconds);
    bn_report_add_steps(report, report->walkthrough);
}

/* One that is only a note is folded away. */
static void add_softlock(const BnReport *report, const BnSoftlockReport *softlock,
                         unsigned number) {
    const BnPlayFinding *finding = softlock->finding;
    g_autofree char *text = bn_finding_text(finding, bn_playtest_variants(report->input->playtest));
    if (finding->is_warning)
        bn_html(report->page, "<h3>Softlock %u <code>%s</code></h3>\n", number, finding->id);
    else
        bn_html(report->page,
                "<details class=\"whole\"><summary>Softlock %u, %s <code>%s</code></summary>\n",
                number, finding->is_intended ? "intended" : "a note", finding->id);
    bn_html(report->page, "<p>%s</p>\n", text);
    bn_report_add_steps(report, softlock->steps);
    if (!finding->is_warning) bn_html(report->page, "</details>\n");
}

void bn_report_add_play(const BnReport *report) {
    GString *page = report->page;
    const BnPlayVerdict *verdict = report->input->verdict;
    bn_html(page, "<section id=\"play\"><h2>Play <small>as %s</small></h2>\n",
            report->input->player->name);
    if (verdict) {
        add_outcomes(page, verdict);
        add_walkthrough(report, verdict);
    } else {
        bn_html(page,
                "<p class=\"aside\">The map has no player’s start, so it is not played.</p>\n");
    }
    for (unsigned i = 0; i < report->softlocks->len; i++)
        add_softlock(report, &g_array_index(report->softlocks, BnSoftlockReport, i), i + 1);
    bn_report_add_stages(report);
    bn_html(page, "</section>\n");
}

void bn_report_add_findings(const BnReport *report) {
    GString *page = report->page;
    const BnPlayFindings *findings = &report->input->verdict->findings;
    bn_html(page, "<section id=\"findings\"><h2>Findings</h2>\n");
    if (bn_count_warnings(findings))
        bn_html(page,
                "<p class=\"aside\">To mark one as intended, give worldspawn a key that ends with "
                "its id, such as <code>" BN_INTENDED_PREFIX "%s</code>, with any value.</p>\n",
                findings->at[0]->id);
    else
        bn_html(page, "<p class=\"aside\">There is nothing to mend.</p>\n");
    if (findings->count) bn_report_add_marked_lists(report, report->findings, "play --notes");
    bn_html(page, "</section>\n");
}
