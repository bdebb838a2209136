/* Draws the report's plans and places the marks on them. Each PNG is embedded once, however often
 * it is shown. Marks are HTML links positioned over it, so they keep their size on a small
 * screen. */
#include "cli/common/plan_image.h"
#include "cli/common/progress.h"
#include "cli/report/report_private.h"
#include "export/common/palette.h"
#include "plugin/report/wording.h"

/* Pixels along the longer side. The more pictures, the smaller each, to keep the page light. */
enum { MIN_SIZE = 700, MAX_SIZE = 1400, TOTAL_SIZE = 4000 };

/* Fractions of the level's longer side. */
static const double margin = 0.04, min_side = 0.25, max_scale_bar = 0.2;

/* ---- Drawing ---- */

static BnBox with_trails(BnBox box, const BnBuild *build) {
    for (const BnWarning *warning = build->warnings; warning < build->warnings + build->n_warnings;
         warning++)
        for (int i = 0; warning->is_trail && i < warning->n_places; i++)
            box = bn_box_with(box, warning->places[i].at);
    return box;
}

static BnRect frame_of(const BnReport *report) {
    BnBox box = with_trails(BN_BOX_EMPTY, report->session->build);
    for (unsigned i = 0; i < report->agents->len; i++) {
        const BnAgent *agent = ((BnAgentReport *)report->agents->pdata[i])->agent;
        const BnGround *variant =
            bn_ground_for(report->session->ground, agent->profile.passes_clip);
        box = bn_box_union(box, bn_ground_summary(variant)->bounds);
    }
    if (bn_box_is_empty(box)) return (BnRect){{0, 0}, {1, 1}};
    BnVec2 span = bn_xy(bn_sub3(box.high, box.low)), middle = bn_xy(bn_box_centre(box));
    double longer = bn_max(bn_max(span.x, span.y), 1);
    BnVec2 half = {bn_max(span.x, min_side * longer) / 2 + margin * longer,
                   bn_max(span.y, min_side * longer) / 2 + margin * longer};
    return (BnRect){bn_sub2(middle, half), bn_add2(middle, half)};
}

/* Returns the picture's index, or -1 on failure. Identical pictures share one. */
static int draw(BnReport *report, const BnAgentReport *agent, BnStorey storey, int size,
                GError **error) {
    BnPlanOptions options = BN_PLAN_DEFAULT;
    options.profile = &agent->agent->profile;
    options.frame = &report->frame;
    options.cache = &report->plan_cache;
    options.size = size;
    options.low = storey.low;
    options.high = storey.high;
    g_autoptr(GBytes) png = bn_plan_image_draw(report->session->ground, &options, error);
    if (!png) return -1;
    unsigned index;
    if (g_ptr_array_find_with_equal_func(report->pictures, png, g_bytes_equal, &index))
        return (int)index;
    g_ptr_array_add(report->pictures, g_steal_pointer(&png));
    return (int)report->pictures->len - 1;
}

bool bn_report_draw(BnReport *report, GError **error) {
    BN_PHASE("Drawing the plans");
    report->frame = frame_of(report);
    report->storeys = bn_storeys_find(report->session->ground);
    report->pictures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    unsigned n_storeys = report->storeys->len;
    if (!n_storeys) return true;
    BnStorey all = {0, -INFINITY, INFINITY};
    if (draw(report, report->agents->pdata[0], all, MAX_SIZE, error) < 0) return false;
    int size = (int)(TOTAL_SIZE / sqrt(report->agents->len * n_storeys));
    for (unsigned i = 0; i < report->agents->len; i++) {
        BnAgentReport *agent = report->agents->pdata[i];
        agent->pictures = g_new(int, n_storeys);
        for (unsigned k = 0; k < n_storeys; k++) {
            bn_phase_count((size_t)i * n_storeys + k, (size_t)report->agents->len * n_storeys);
            agent->pictures[k] = draw(report, agent, g_array_index(report->storeys, BnStorey, k),
                                      CLAMP(size, MIN_SIZE, MAX_SIZE), error);
            if (agent->pictures[k] < 0) return false;
        }
    }
    return true;
}

/* ---- Marks ---- */

enum { ALL_STOREYS = -1 };

/* One plan on the page. */
typedef struct Figure {
    const BnReport *report;
    int storey;
    const GPtrArray *lists;        /* notes whose rows link to this plan */
    const GPtrArray *dotted_lists; /* shown only as dots; may be NULL */
} Figure;

static BnVec2 span_of(const BnReport *report) {
    return bn_sub2(report->frame.high, report->frame.low);
}

/* In map units, right and down from the top left. A point outside the frame is clamped to its edge.
 */
static BnVec2 in_frame(const BnReport *report, BnVec3 at) {
    BnRect frame = report->frame;
    return (BnVec2){CLAMP(at.x, frame.low.x, frame.high.x) - frame.low.x,
                    frame.high.y - CLAMP(at.y, frame.low.y, frame.high.y)};
}

static bool shows(const Figure *figure, BnVec3 at) {
    return figure->storey == ALL_STOREYS ||
           figure->storey == bn_storeys_holding(figure->report->storeys, at.z);
}

static void add_position(const BnReport *report, BnVec3 at) {
    BnVec2 point = in_frame(report, at), span = span_of(report);
    bn_html(report->page, " style=\"left:%s%%;top:%s%%\"",
            bn_number_text(100 * point.x / span.x).text,
            bn_number_text(100 * point.y / span.y).text);
}

static void add_dot(const Figure *figure, const char *class, const char *title, BnVec3 at) {
    if (!shows(figure, at)) return;
    bn_html(figure->report->page, "<i class=\"%s\" title=\"%s\"", class, title);
    add_position(figure->report, at);
    bn_html(figure->report->page, "></i>");
}

static void add_goals(const Figure *figure, const BnNote *note) {
    for (unsigned i = 0; i < note->goals->len; i++) {
        const BnGoal *goal = note->goals->pdata[i];
        g_autofree char *name = bn_text_to_utf8(goal->entity->classname);
        g_autofree char *title = g_strdup_printf("%s, cut off by %s", name, note->label);
        add_dot(figure, "goal", title, goal->at);
    }
}

static void add_note_dot(const Figure *figure, const BnNote *note) {
    if (note->has_position) add_dot(figure, "caution", note->text, note->at);
}

static void add_mark(const Figure *figure, const BnNote *note) {
    GString *page = figure->report->page;
    if (!note->has_position || !shows(figure, note->at)) return;
    bn_html(page, "<a class=\"mark %s\" id=\"at-%s\" href=\"#%s\" title=\"%s\"",
            bn_severity_class(note->severity), note->id, note->id, note->text);
    add_position(figure->report, note->at);
    bn_html(page, ">%s</a>\n", note->label);
}

static void add_path(const Figure *figure, const BnNote *note) {
    GString *page = figure->report->page;
    if (note->path->len < 2) return;
    bn_html(page, "<polyline class=\"%s\" points=\"", bn_severity_class(note->severity));
    for (unsigned i = 0; i < note->path->len; i++) {
        BnVec2 point = in_frame(figure->report, g_array_index(note->path, BnVec3, i));
        bn_html(page, "%ld,%ld ", lround(point.x), lround(point.y));
    }
    bn_html(page, "\"/>");
}

/* In reverse order, so that the most severe marks are drawn on top. */
static void for_each_note(const Figure *figure, const GPtrArray *lists,
                          void (*add)(const Figure *figure, const BnNote *note)) {
    for (unsigned i = lists ? lists->len : 0; i-- > 0;) {
        const GPtrArray *notes = ((BnNoteList *)lists->pdata[i])->notes;
        for (unsigned k = notes->len; k-- > 0;) add(figure, notes->pdata[k]);
    }
}

/* ---- Figures ---- */

static void add_legend(const BnReport *report, bool of_storeys) {
    GString *page = report->page;
    bn_html(page, "<p class=\"legend\">");
    for (int fill = 0; fill < BN_N_FILLS; fill++) {
        BnSwatch swatch = bn_fill_swatch((BnFill)fill);
        bn_html(page, "<span><i style=\"background:#%02x%02x%02x\"></i>%s</span> ", swatch.red,
                swatch.green, swatch.blue, swatch.label);
    }
    if (of_storeys && report->storeys->len > 1)
        bn_html(page, "<span><i class=\"other\"></i>Other floors</span> ");
    if (of_storeys)
        bn_html(page, "<span><i class=\"start\"></i>Start</span> "
                      "<span><i class=\"goal\"></i>Out of reach</span> "
                      "<span><i class=\"caution\"></i>Warning</span> ");
    bn_html(page, "<span>Lower ground is darker.</span></p>\n");
}

static void begin_figure(const Figure *figure, int picture, const char *caption) {
    GString *page = figure->report->page;
    BnVec2 span = span_of(figure->report);
    bn_html(page, "<figure><figcaption>%s</figcaption><div class=\"plan\" style=\"--shape:%s\">",
            caption, bn_number_text(span.x / span.y).text);
    bn_html(page, "<svg viewBox=\"0 0 %s %s\" role=\"img\" aria-label=\"Plan: %s\">",
            bn_number_text(span.x).text, bn_number_text(span.y).text, caption);
    if (figure->storey != ALL_STOREYS && figure->report->storeys->len > 1)
        bn_html(page, "<use class=\"other\" href=\"#picture-0\"/>");
    bn_html(page, "<use href=\"#picture-%d\"/>", picture);
    for_each_note(figure, figure->lists, add_path);
    bn_html(page, "</svg>\n");
    for_each_note(figure, figure->dotted_lists, add_note_dot);
    for_each_note(figure, figure->lists, add_goals);
    for_each_note(figure, figure->lists, add_mark);
}

/* The scale bar is a power of two long, like an editor's grid. */
static void end_figure(const BnReport *report) {
    double width = span_of(report).x, units = exp2(floor(log2(max_scale_bar * width)));
    bn_html(report->page,
            "<span class=\"scale\" style=\"width:%s%%\">%s units</span></div></figure>\n",
            bn_number_text(100 * units / width).text, bn_number_text(units).text);
}

void bn_report_add_overview(const BnReport *report, const GPtrArray *lists) {
    if (!report->storeys->len) return;
    const BnAgentReport *first = report->agents->pdata[0];
    g_autofree char *caption = g_strconcat("All floors, for ", first->agent->name, NULL);
    bn_html(report->page, "<div>");
    begin_figure(&(Figure){report, ALL_STOREYS, lists, NULL}, 0, caption);
    end_figure(report);
    add_legend(report, false);
    bn_html(report->page, "</div>\n");
}

void bn_report_add_storeys(const BnReport *report, const BnAgentReport *agent) {
    add_legend(report, true);
    BnVec2 span = span_of(report);
    bn_html(report->page, "<div class=\"plans\" style=\"--shape:%s\">\n",
            bn_number_text(span.x / span.y).text);
    for (int i = 0; i < (int)report->storeys->len; i++) {
        Figure figure = {report, i, agent->lists, report->warnings};
        g_autofree char *caption =
            g_strdup_printf("Floor %d, at height %s", i + 1,
                            bn_number_text(g_array_index(report->storeys, BnStorey, i).floor).text);
        begin_figure(&figure, agent->pictures[i], caption);
        if (agent->has_start) add_dot(&figure, "start", "Start", agent->start);
        end_figure(report);
    }
    bn_html(report->page, "</div>\n");
}

void bn_report_add_pictures(const BnReport *report) {
    BnVec2 span = span_of(report);
    bn_html(report->page, "<svg class=\"store\" aria-hidden=\"true\"><defs>\n");
    for (unsigned i = 0; i < report->pictures->len; i++) {
        GBytes *png = report->pictures->pdata[i];
        g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
        bn_html(report->page,
                "<image id=\"picture-%u\" width=\"%s\" height=\"%s\" preserveAspectRatio=\"none\" "
                "href=\"data:image/png;base64,%s\"/>\n",
                i, bn_number_text(span.x).text, bn_number_text(span.y).text, data);
    }
    bn_html(report->page, "</defs></svg>\n");
}
