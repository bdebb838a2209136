/* Draws the report's plans as PNGs. Each is embedded once, however often it is shown. */
#include "report/report_private.h"

/* Pixels along the longer side. The more pictures, the smaller each, to keep the page light. */
enum { MIN_SIZE = 700, MAX_SIZE = 1400, TOTAL_SIZE = 4000 };

/* Fractions of the level's longer side. */
static const double margin = 0.04, min_side = 0.25;

static BnBox with_trails(BnBox box, const BnBuild *build) {
    for (const BnWarning *warning = build->warnings; warning < build->warnings + build->n_warnings;
         warning++)
        for (int i = 0; warning->is_trail && i < warning->n_places; i++)
            box = bn_box_with(box, warning->places[i].at);
    return box;
}

static BnRect frame_of(const BnReport *report) {
    BnBox box = with_trails(BN_BOX_EMPTY, report->input->build);
    for (unsigned i = 0; i < report->agents->len; i++) {
        const BnAgent *agent = ((BnAgentReport *)report->agents->pdata[i])->agent;
        const BnGround *variant =
            bn_ground_for(report->input->build->ground, agent->profile.passes_clip);
        box = bn_box_union(box, bn_ground_summary(variant)->bounds);
    }
    return bn_report_frame_around(box);
}

BnRect bn_report_frame_around(BnBox box) {
    if (bn_box_is_empty(box)) return (BnRect){{0, 0}, {1, 1}};
    BnVec2 span = bn_xy(bn_sub3(box.high, box.low)), middle = bn_xy(bn_box_centre(box));
    double longer = bn_max(bn_max(span.x, span.y), 1);
    BnVec2 half = {bn_max(span.x, min_side * longer) / 2 + margin * longer,
                   bn_max(span.y, min_side * longer) / 2 + margin * longer};
    return (BnRect){bn_sub2(middle, half), bn_add2(middle, half)};
}

/* Returns the picture's index, or -1 on failure. Identical pictures share one. */
static int draw(BnReport *report, const BnAgentReport *agent, const BnBands *bands, BnStorey storey,
                int size, GError **error) {
    BnPlanOptions options = BN_PLAN_DEFAULT;
    options.profile = &agent->agent->profile;
    options.frame = &report->frame;
    options.cache = &report->plan_cache;
    options.bands = bands;
    options.size = size;
    options.low = storey.low;
    options.high = storey.high;
    g_autoptr(GBytes) png = report->input->draw_plan(report->input->build->ground, &options, error);
    if (!png) return -1;
    unsigned index;
    if (g_ptr_array_find_with_equal_func(report->pictures, png, g_bytes_equal, &index))
        return (int)index;
    g_ptr_array_add(report->pictures, g_steal_pointer(&png));
    return (int)report->pictures->len - 1;
}

bool bn_report_draw(BnReport *report, GError **error) {
    bn_report_begin_phase(report, "Drawing the plans");
    report->frame = frame_of(report);
    report->storeys = bn_storeys_find(report->input->build->ground);
    report->pictures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    unsigned n_storeys = report->storeys->len;
    if (!n_storeys) return true;
    if (!bn_report_draw_overview(report, MAX_SIZE, error)) return false;
    BnStorey all = {0, -INFINITY, INFINITY};
    if (draw(report, report->agents->pdata[0], NULL, all, MAX_SIZE, error) < 0) return false;
    if (report->stages)
        report->stage_picture =
            draw(report, report->agents->pdata[0], report->stages, all, MAX_SIZE, error);
    if (report->stage_picture < 0) return false;
    int size = (int)(TOTAL_SIZE / sqrt(report->agents->len * n_storeys));
    for (unsigned i = 0; i < report->agents->len; i++) {
        BnAgentReport *agent = report->agents->pdata[i];
        agent->pictures = g_new(int, n_storeys);
        for (unsigned k = 0; k < n_storeys; k++) {
            bn_report_progress(report->input->progress,
                               (double)(i * n_storeys + k) / (report->agents->len * n_storeys));
            agent->pictures[k] =
                draw(report, agent, NULL, g_array_index(report->storeys, BnStorey, k),
                     CLAMP(size, MIN_SIZE, MAX_SIZE), error);
            if (agent->pictures[k] < 0) return false;
        }
    }
    return true;
}
