/* Shows the report's plans with their marks and paths. Marks are HTML links positioned over a
 * picture, so they keep their size on a small screen. */
#include "map/game/bounds.h"
#include "plugin/report/wording.h"
#include "report/report_private.h"

/* A fraction of the plan's width. */
static const double max_scale_bar = 0.2;

/* ---- Marks ---- */

enum { ALL_STOREYS = -1 };

/* One plan on the page. */
typedef struct Figure {
    const BnReport *report;
    int storey;
    const GPtrArray *lists;        /* notes whose rows link to this plan */
    const GPtrArray *dotted_lists; /* shown only as dots; may be NULL */
    bool repeats_play;             /* it also shows the walkthrough and the findings */
    bool is_subdued;               /* so that paths stand out */
} Figure;

static BnVec2 span_of(const BnReport *report) {
    return bn_sub2(report->frame.high, report->frame.low);
}

BnVec2 bn_report_in_frame(const BnReport *report, BnVec3 at) {
    BnRect frame = report->frame;
    return (BnVec2){CLAMP(at.x, frame.low.x, frame.high.x) - frame.low.x,
                    frame.high.y - CLAMP(at.y, frame.low.y, frame.high.y)};
}

static bool shows(const Figure *figure, BnVec3 at) {
    return figure->storey == ALL_STOREYS ||
           figure->storey == bn_storeys_holding(figure->report->storeys, at.z);
}

void bn_report_add_position(const BnReport *report, BnVec3 at) {
    BnVec2 point = bn_report_in_frame(report, at), span = span_of(report);
    bn_html(report->page, " style=\"left:%s%%;top:%s%%\"",
            bn_number_text(100 * point.x / span.x).text,
            bn_number_text(100 * point.y / span.y).text);
}

static void add_dot(const Figure *figure, const char *class, const char *title, BnVec3 at) {
    if (!shows(figure, at)) return;
    bn_html(figure->report->page, "<i class=\"%s\" title=\"%s\"", class, title);
    bn_report_add_position(figure->report, at);
    bn_html(figure->report->page, "></i>");
}

static void add_entities(const Figure *figure, const BnNote *note) {
    for (unsigned i = 0; note->severity == BN_SEVERITY_BAD && i < note->entities->len; i++) {
        const BnEntity *entity = note->entities->pdata[i];
        g_autofree char *name = bn_text_to_utf8(entity->classname);
        g_autofree char *title = g_strdup_printf("%s, of %s", name, note->label);
        add_dot(figure, "goal", title, bn_entity_position(figure->report->input->map, entity));
    }
}

static void add_note_dot(const Figure *figure, const BnNote *note) {
    if (note->has_position) add_dot(figure, "caution", note->text, note->at);
}

/* A row links to only one of its marks. */
static void add_link(const Figure *figure, const BnNote *note, bool is_linked_to) {
    GString *page = figure->report->page;
    if (!note->has_position || !shows(figure, note->at)) return;
    bn_html(page, "<a class=\"mark %s\"", bn_severity_class(note->severity));
    if (is_linked_to) bn_html(page, " id=\"at-%s\"", note->id);
    bn_html(page, " href=\"#%s\" title=\"%s\"", note->id, note->text);
    bn_report_add_position(figure->report, note->at);
    bn_html(page, ">%s</a>\n", note->label);
}

static void add_mark(const Figure *figure, const BnNote *note) {
    add_link(figure, note, true);
}

static void repeat_mark(const Figure *figure, const BnNote *note) {
    if (note->severity != BN_SEVERITY_PLAIN) add_link(figure, note, false);
}

static void add_polyline(const Figure *figure, const BnNote *note, const BnPathPoint *first,
                         const BnPathPoint *last) {
    GString *page = figure->report->page;
    bn_html(page, "<polyline class=\"%s%s\" data-of=\"%s\" points=\"",
            bn_severity_class(note->severity), first->teleports ? " teleport" : "", note->id);
    for (const BnPathPoint *own = first; own <= last; own++) {
        BnVec2 point = bn_report_in_frame(figure->report, own->at);
        bn_html(page, "%ld,%ld ", lround(point.x), lround(point.y));
    }
    bn_html(page, "\"/>");
}

static bool shows_leg(const Figure *figure, const BnPathPoint *from) {
    return shows(figure, from->at) || shows(figure, from[1].at);
}

/* It is broken where it leaves the storey, and at each teleport. */
static void add_path(const Figure *figure, const BnNote *note) {
    if (note->path->len < 2) return;
    const BnPathPoint *first = (void *)note->path->data, *end = first + note->path->len - 1;
    for (const BnPathPoint *last; first < end; first = last) {
        last = first + 1;
        if (!shows_leg(figure, first)) continue;
        while (!first->teleports && last < end && !last->teleports && shows_leg(figure, last))
            last++;
        add_polyline(figure, note, first, last);
    }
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

void bn_report_add_swatch(GString *page, BnSwatch swatch) {
    bn_html(page, "<span><i style=\"background:#%02x%02x%02x\"></i>%s</span> ", swatch.red,
            swatch.green, swatch.blue, swatch.label);
}

static void add_legend(const BnReport *report, bool of_storeys) {
    GString *page = report->page;
    bn_html(page, "<p class=\"legend\">");
    for (int fill = 0; fill < BN_N_FILLS; fill++)
        bn_report_add_swatch(page, bn_fill_swatch((BnFill)fill));
    if (of_storeys && report->storeys->len > 1)
        bn_html(page, "<span><i class=\"other\"></i>Other floors</span> ");
    if (of_storeys)
        bn_html(page, "<span><i class=\"start\"></i>Start</span> "
                      "<span><i class=\"goal\"></i>Entity of a finding</span> "
                      "<span><i class=\"caution\"></i>Warning of the build</span> ");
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
    bn_html(page, "<use class=\"%s\" href=\"#picture-%d\"/>",
            figure->is_subdued ? "subdued" : "shown", picture);
    const GPtrArray *steps = figure->repeats_play ? figure->report->walkthrough : NULL;
    const GPtrArray *findings = figure->repeats_play ? figure->report->findings : NULL;
    for_each_note(figure, steps, add_path);
    for_each_note(figure, figure->lists, add_path);
    bn_html(page, "</svg>\n");
    for_each_note(figure, figure->dotted_lists, add_note_dot);
    for_each_note(figure, findings, add_entities);
    for_each_note(figure, figure->lists, add_entities);
    for_each_note(figure, steps, repeat_mark);
    for_each_note(figure, findings, repeat_mark);
    for_each_note(figure, figure->lists, add_mark);
}

/* The scale bar is a power of two long, like an editor's grid. */
void bn_report_end_figure(const BnReport *report) {
    double width = span_of(report).x, units = exp2(floor(log2(max_scale_bar * width)));
    bn_html(report->page,
            "<span class=\"scale\" style=\"width:%s%%\">%s units</span></div></figure>\n",
            bn_number_text(100 * units / width).text, bn_number_text(units).text);
}

void bn_report_add_marked_lists(const BnReport *report, const GPtrArray *lists,
                                const char *command) {
    bn_html(report->page, "<div class=\"beside\">\n");
    bn_report_add_lists(report, lists, command);
    if (report->storeys->len) {
        const BnAgentReport *first = report->agents->pdata[0];
        g_autofree char *caption = g_strconcat("All floors, for ", first->agent->name, NULL);
        bn_html(report->page, "<div>");
        begin_figure(&(Figure){report, ALL_STOREYS, .lists = lists}, 0, caption);
        bn_report_end_figure(report);
        add_legend(report, false);
        bn_html(report->page, "</div>\n");
    }
    bn_html(report->page, "</div>\n");
}

/* A style for each step makes its path stand out while its row or its mark is pointed at. */
static void add_highlight(const Figure *figure, const BnNote *step) {
    bn_html(figure->report->page,
            "body:has(:is(#%s,#at-%s):is(:hover,:target)) [data-of=%s]"
            "{stroke:#ff28c8;stroke-width:6}\n",
            step->id, step->id, step->id);
}

void bn_report_add_highlights(const BnReport *report) {
    Figure figure = {.report = report};
    for_each_note(&figure, report->walkthrough, add_highlight);
    for (unsigned i = 0; i < report->softlocks->len; i++)
        for_each_note(&figure, g_array_index(report->softlocks, BnSoftlockReport, i).steps,
                      add_highlight);
}

/* Over the stages, in which no roof hides the ground that is played on. */
void bn_report_add_steps(const BnReport *report, const GPtrArray *steps) {
    bn_html(report->page, "<div class=\"beside\">\n");
    bn_report_add_lists(report, steps, "play");
    if (report->storeys->len) {
        Figure figure = {report, ALL_STOREYS, steps, .is_subdued = true};
        const GArray *path = ((BnNote *)((BnNoteList *)steps->pdata[0])->notes->pdata[0])->path;
        begin_figure(&figure, report->stage_picture,
                     "All floors. Point at a step to pick out its route. A teleport is dashed.");
        if (path->len) add_dot(&figure, "start", "Start", g_array_index(path, BnPathPoint, 0).at);
        bn_report_end_figure(report);
    }
    bn_html(report->page, "</div>\n");
}

void bn_report_add_stages(const BnReport *report) {
    const BnBands *stages = report->stages;
    if (!stages || !report->storeys->len) return;
    bn_html(report->page, "<h3>Stages</h3><div class=\"beside\"><p class=\"legend stages\">");
    for (int i = 0; i < stages->swatches.count; i++)
        bn_report_add_swatch(report->page, stages->swatches.at[i]);
    bn_html(report->page, "</p>\n");
    begin_figure(&(Figure){.report = report, .storey = ALL_STOREYS}, report->stage_picture,
                 "All floors, by the stage of play at which ground opens up");
    bn_report_end_figure(report);
    bn_html(report->page, "</div>\n");
}

void bn_report_add_storeys(const BnReport *report, const BnAgentReport *agent) {
    add_legend(report, true);
    BnVec2 span = span_of(report);
    bn_html(report->page, "<div class=\"plans\" style=\"--shape:%s\">\n",
            bn_number_text(span.x / span.y).text);
    for (int i = 0; i < (int)report->storeys->len; i++) {
        Figure figure = {report, i, agent->lists, report->warnings,
                         .repeats_play = agent->agent == report->input->player};
        g_autofree char *caption =
            g_strdup_printf("Floor %d, at height %s", i + 1,
                            bn_number_text(g_array_index(report->storeys, BnStorey, i).floor).text);
        begin_figure(&figure, agent->pictures[i], caption);
        if (agent->has_start) add_dot(&figure, "start", "Start", agent->start);
        bn_report_end_figure(report);
    }
    bn_html(report->page, "</div>\n");
}

void bn_report_repeat_marks(const BnReport *report, const GPtrArray *lists) {
    for_each_note(&(Figure){.report = report, .storey = ALL_STOREYS}, lists, repeat_mark);
}

void bn_report_add_image(const BnReport *report, const char *id, GBytes *png) {
    BnVec2 span = span_of(report);
    g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    bn_html(report->page,
            "<image id=\"%s\" width=\"%s\" height=\"%s\" preserveAspectRatio=\"none\" ", id,
            bn_number_text(span.x).text, bn_number_text(span.y).text);
    /* Base64 needs no escaping, and it is most of the page. */
    g_string_append(g_string_append(report->page, "href=\"data:image/png;base64,"), data);
    bn_html(report->page, "\"/>\n");
}

void bn_report_add_pictures(const BnReport *report) {
    bn_html(report->page, "<svg class=\"store\" aria-hidden=\"true\"><defs>\n");
    for (unsigned i = 0; i < report->pictures->len; i++) {
        g_autofree char *id = g_strdup_printf("picture-%u", i);
        bn_report_add_image(report, id, report->pictures->pdata[i]);
    }
    bn_html(report->page, "</defs></svg>\n");
}
