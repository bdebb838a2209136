/* The `play` command: tells whether the level can be finished, and lists its walkthrough and all
 * its findings. */
#include "cli/commands/commands.h"
#include "cli/common/findings.h"
#include "cli/common/marks.h"
#include "cli/common/output.h"
#include "cli/common/progress.h"
#include "cli/common/session.h"

static gboolean strict, with_notes;

static void add_finishable(BnJson *json, BnFinishable finishable, const char *reason) {
    if (finishable == BN_FINISHABLE_UNKNOWN)
        bn_json_null(json, "finishable");
    else
        bn_json_bool(json, "finishable", finishable == BN_FINISHABLE_YES);
    bn_json_text(json, "reason", reason);
}

static void print_json(const BnPlayVerdict *verdict, BnVariants among, const char *agent) {
    g_autoptr(BnJson) json = bn_json_new();
    bn_json_begin_object(json, NULL);
    bn_json_text(json, "agent", agent);
    add_finishable(json, verdict->finishable, verdict->reason);
    bn_json_begin_array(json, "searched");
    for (const BnVariantVerdict *own = verdict->variants.at;
         own < verdict->variants.at + verdict->variants.count; own++) {
        BnSkill skill = bn_variant_skill(own->variant);
        bn_json_begin_object(json, NULL);
        bn_json_text(json, "mode", bn_mode_names[bn_variant_mode(own->variant)]);
        bn_json_text(json, "skill", skill ? bn_skill_names[skill] : NULL);
        add_finishable(json, own->finishable, own->reason);
        bn_json_price(json, own->price);
        bn_json_bool(json, "exhaustive", own->is_exhaustive);
        bn_json_end(json);
    }
    bn_json_end(json);
    bn_json_steps(json, &verdict->steps);
    bn_json_number(json, "seconds", verdict->seconds);
    bn_json_findings(json, &verdict->findings, among, agent);
    bn_json_end(json);
    bn_json_print(json);
}

static void print_verdict(const char *path, const BnPlayVerdict *verdict, BnVariants among) {
    bn_print_findings(stdout, path, &verdict->findings, among, with_notes);
    if (with_notes ? verdict->findings.count : bn_count_warnings(&verdict->findings)) putchar('\n');
    bn_print_steps(stdout, &verdict->steps, 0);
    if (verdict->steps.count) putchar('\n');
    g_autofree char *answer = bn_verdict_summary(verdict);
    bn_print_line(BN_HEADING "%s", "Finishable", answer);
    bn_print_finding_counts(&verdict->findings, with_notes);
}

static const BnPlayFindings *list_findings(const BnSession *session, BnPlaytest *playtest,
                                           GError **error) {
    const BnPlayVerdict *verdict =
        bn_session_check_start(session, error) ? bn_session_play(playtest, error) : NULL;
    return verdict ? &verdict->findings : NULL;
}

static BnExit run(const BnRequest *request, GError **error) {
    g_auto(BnSession) session = {.for_routes_only = true};
    if (!bn_save_marks(request, list_findings, error) ||
        !bn_session_build(&session, request, error) || !bn_session_check_start(&session, error))
        return BN_EXIT_BAD_INPUT;
    bn_session_print_warnings(&session, request);
    const BnAgent *agent = bn_session_agent(&session);
    g_autoptr(BnPlaytest) playtest = bn_session_playtest(&session, agent, error);
    const BnPlayVerdict *verdict = playtest ? bn_session_play(playtest, error) : NULL;
    if (!verdict) return BN_EXIT_BAD_INPUT;
    if (request->json)
        print_json(verdict, bn_playtest_variants(playtest), agent->name);
    else
        print_verdict(request->path, verdict, bn_playtest_variants(playtest));
    bool is_no = verdict->finishable != BN_FINISHABLE_YES ||
                 (strict && bn_count_warnings(&verdict->findings));
    return is_no ? BN_EXIT_NO : BN_EXIT_DONE;
}

const BnCommand bn_play_command = {
    .name = "play",
    .summary = "Tell whether the level can be finished, how, and what is wrong with it.",
    .example = "yard.map --skill hard",
    .options =
        (const GOptionEntry[]){
            {"notes", 0, 0, G_OPTION_ARG_NONE, &with_notes, "List the notes too", NULL},
            {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Exit with 1 if there is a warning", NULL},
            BN_INTEND_OPTION,
            BN_UNINTEND_OPTION,
            G_OPTION_ENTRY_NULL},
    .run = run,
};
