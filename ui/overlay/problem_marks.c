/* Draws rings, which no entity's icon and no route's end resembles. */
#include "ui/overlay/problem_marks.h"

#include "ui/model/words.h"
#include "ui/overlay/routes.h"
#include "ui/overlay/steps.h"

/* Pixels. The wider rings show round the icon that the editor draws for an entity. */
enum { RING = 14, WIDE_RING = 26, CAPTIONED_RING = 34, LINK_WIDTH = 3, LEADER_WIDTH = 2 };
enum { MAX_CAUSE = 60 }; /* characters */
enum { MAX_RINGS = 50 }; /* for one warning */

static BnSwatch swatch_of(BnSeverity severity) {
    return severity == BN_SEVERITY_GRAVE     ? BN_SWATCH_BLOCKED
           : severity == BN_SEVERITY_WARNING ? BN_SWATCH_TIGHT
                                             : BN_SWATCH_UNCHANGED;
}

static void draw_ring(BnDrawList *draw_list, BnSwatch swatch, double width, BnVec3 at) {
    bn_draw_dot(draw_list, swatch, width, at);
    bn_draw_list_next_layer(draw_list);
    bn_draw_dot(draw_list, BN_SWATCH_PLAIN, width / 4, at);
    bn_draw_list_next_layer(draw_list);
}

static void draw_places(BnDrawList *draw_list, const BnProblem *problem) {
    BnSwatch swatch = swatch_of(problem->severity);
    const BnWarning *warning = problem->warning ? problem->warning->warning : NULL;
    if (!warning || warning->is_trail) {
        draw_ring(draw_list, swatch, warning ? RING : WIDE_RING, problem->at);
        return;
    }
    for (int i = 0; i < MIN(warning->n_places, MAX_RINGS); i++)
        if (warning->places[i].entity) draw_ring(draw_list, swatch, RING, warning->places[i].at);
}

static void draw_cause(BnDrawList *draw_list, const BnPlayQuery *answer,
                       const BnPlayFinding *finding) {
    if (!finding->blocker.reason) return;
    g_autofree char *why = bn_blocker_words(&finding->blocker, answer->player->name);
    bn_draw_stroke(draw_list, BN_SWATCH_BLOCKED, BN_STROKE_DOTTED, LEADER_WIDTH, finding->at,
                   bn_blocker_place(&finding->blocker));
    bn_draw_blocker(draw_list, &finding->blocker, why);
}

static void draw_way_in(BnDrawList *draw_list, const BnSurvey *survey,
                        const BnPlayFinding *finding) {
    for (int i = 0; i < survey->traps.count; i++) {
        const BnTrap *trap = &survey->traps.at[i].trap;
        if (bn_length3(bn_sub3(trap->at, finding->at)) == 0)
            bn_draw_link(draw_list, &trap->way_in, bn_link_swatch(trap->way_in.kind), LINK_WIDTH);
    }
    bn_draw_steps(draw_list, &finding->steps, -1);
}

/* The title, and what keeps the level from being finished, where that is short. */
static void draw_caption(BnDrawList *draw_list, const BnProblem *problem) {
    const BnPlayFinding *finding = problem->finding;
    const char *colon =
        finding && finding->code == BN_CODE_CANNOT_FINISH ? strstr(problem->detail, ": ") : NULL;
    const char *cause = colon && !finding->blocker.reason ? colon + 2 : "";
    const char *last = g_strrstr(cause, "; "); /* of a chain of causes, the last is the root */
    if (last) cause = last + 2;
    if (g_utf8_strlen(cause, -1) > MAX_CAUSE) cause = "";
    bn_draw_caption(draw_list, swatch_of(problem->severity), problem->at, "%s: %s%s%s",
                    problem->severity == BN_SEVERITY_NOTE ? "Note" : "Problem", problem->title,
                    *cause ? ", as " : "", cause);
}

void bn_draw_problems(BnDrawList *draw_list, const BnProblems *problems) {
    const BnProblem *captioned = problems->chosen;
    for (int i = problems->n_warnings; i-- > 0;) {
        const BnProblem *problem = bn_problem_at(problems, i);
        if (!problem->has_place) continue;
        draw_places(draw_list, problem);
        if (!problems->chosen) captioned = problem;
    }
    if (!captioned || !captioned->has_place) return;
    BnSwatch swatch = swatch_of(captioned->severity);
    draw_caption(draw_list, captioned);
    if (captioned->severity == BN_SEVERITY_NOTE) draw_places(draw_list, captioned);
    if (captioned->finding) {
        draw_cause(draw_list, problems->played, captioned->finding);
        if (problems->chosen) draw_way_in(draw_list, problems->played->survey, captioned->finding);
    }
    draw_ring(draw_list, swatch, captioned->warning ? WIDE_RING : CAPTIONED_RING, captioned->at);
}
