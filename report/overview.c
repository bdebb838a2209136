/* The plan of the whole level that opens the report, with its landmarks and a key to them. Each
 * kind has its own shape as well as its own colour. */
#include "plugin/report/wording.h"
#include "report/report_private.h"

/* Pixels, on a plan of NOMINAL_SIZE along its longer side. Labels are placed for that size. */
enum { NOMINAL_SIZE = 720, LABEL_HEIGHT = 16, LETTER_WIDTH = 7, LABEL_OFFSET = 11 };

/* Where there are more of a kind, their labels would hide the plan. */
enum { MAX_LABELS = 8 };

static const struct {
    const char *class, *one, *many;
    const char *shape; /* an SVG path in a square from -10 to 10; NULL to draw its true outline */
    bool is_labelled;
} kinds[BN_N_LANDMARK_KINDS] = {
    [BN_LANDMARK_START] = {"spawn", "start", "starts", "M0-9A9 9 0 1 0 .01-9ZM-3-4.5 5 0-3 4.5Z",
                           true},
    [BN_LANDMARK_EXIT] = {"exit", "exit", "exits",
                          "M0-10 2.9-3.8 9.5-3 4.6 1.7 5.9 8.3 0 5-5.9 8.3-4.6 1.7-9.5-3-2.9-3.8Z",
                          true},
    [BN_LANDMARK_KEY] = {"key", "key", "keys", "M0-2H9.5V6H6V2H0A5 5 0 1 1 0-2Z", true},
    [BN_LANDMARK_LOCKED_DOOR] = {"locked", "locked door", "locked doors", NULL, true},
    [BN_LANDMARK_DOOR] = {"door", "door", "doors", NULL, false},
    [BN_LANDMARK_LIFT] = {"lift", "lift or train", "lifts and trains", NULL, false},
    [BN_LANDMARK_BUTTON] = {"button", "button", "buttons", "M-8-8H8V8H-8Z", false},
    [BN_LANDMARK_TELEPORTER] = {"teleporter", "teleporter", "teleporters",
                                "M0-9A9 9 0 1 0 .01-9ZM0-4A4 4 0 1 1-.01-4Z", false},
    [BN_LANDMARK_MONSTER] = {"monster", "monster", "monsters", "M0-9 9 8H-9Z", false},
    [BN_LANDMARK_ITEM] = {"item", "item", "items", "M0-9 9 0 0 9-9 0Z", false},
};

static const BnSwatch reached = {"Ground in reach", 226, 221, 208};
static const BnSwatch unreached = {"Out of reach", 160, 164, 173};

/* ---- The picture ---- */

/* Roofs, scenery and a sky box do not count, so that the level itself is as large as can be. */
static BnBox bounds_of(const BnReport *report) {
    BnBox box = BN_BOX_EMPTY;
    const BnBands *bands = report->reach;
    for (int i = 0; bands && i < bands->pieces.count; i++) {
        BnRect rect = bn_polygon_rect(bands->pieces.at[i].shape);
        if (bands->pieces.at[i].band != bn_unreached_band(bands))
            box = bn_box_union(box, (BnBox){bn_with_z(rect.low, 0), bn_with_z(rect.high, 0)});
    }
    if (bn_box_is_empty(box)) box = bn_ground_summary(report->input->build->ground)->bounds;
    for (int i = 0; i < report->landmarks->count; i++)
        box = bn_box_with(box, bn_box_centre(report->landmarks->at[i].box));
    return box;
}

bool bn_report_draw_overview(BnReport *report, int size, GError **error) {
    report->overview_frame = bn_report_frame_around(bounds_of(report));
    BnPlanOptions options = BN_PLAN_DEFAULT;
    options.profile = &report->input->player->profile;
    options.frame = &report->overview_frame;
    options.cache = &report->plan_cache;
    options.size = size;
    BnBands plain = report->reach ? *report->reach : (BnBands){0};
    BnSwatch *swatches = g_new(BnSwatch, plain.swatches.count);
    for (int i = 0; i < plain.swatches.count; i++)
        swatches[i] = i == bn_unreached_band(&plain) ? unreached : reached;
    plain.swatches.at = swatches;
    options.bands = report->reach ? &plain : NULL;
    report->overview = report->input->draw_plan(report->input->build->ground, &options, error);
    g_free(swatches);
    return report->overview != NULL;
}

/* ---- Landmarks ---- */

static char *title_of(const BnLandmark *landmark) {
    return g_strdup_printf("%s, line %d", landmark->name, landmark->entity->line);
}

static void add_outline(const BnReport *report, const BnLandmark *landmark) {
    BnVec2 low = bn_report_in_frame(report, landmark->box.low);
    BnVec2 high = bn_report_in_frame(report, landmark->box.high);
    g_autofree char *title = title_of(landmark);
    bn_html(report->page,
            "<rect class=\"%s\" x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"%ld\">"
            "<title>%s</title></rect>\n",
            kinds[landmark->kind].class, lround(low.x), lround(high.y),
            MAX(lround(high.x - low.x), 1), MAX(lround(low.y - high.y), 1), title);
}

static void add_symbol(const BnReport *report, const BnLandmark *landmark) {
    g_autofree char *title = title_of(landmark);
    const char *class = kinds[landmark->kind].class;
    bn_html(report->page, "<svg class=\"symbol %s\" viewBox=\"-11 -11 22 22\"", class);
    bn_report_add_position(report, bn_box_centre(landmark->box));
    bn_html(report->page, "><title>%s</title><use href=\"#%s-symbol\"/></svg>\n", title, class);
}

/* The most important are drawn last, on top. */
static void for_each_landmark(const BnReport *report, bool with_symbol,
                              void (*add)(const BnReport *report, const BnLandmark *landmark)) {
    for (int i = report->landmarks->count; i-- > 0;)
        if ((kinds[report->landmarks->at[i].kind].shape != NULL) == with_symbol)
            add(report, &report->landmarks->at[i]);
}

/* ---- Labels ---- */

static BnVec2 nominal_pixel(const BnReport *report, BnVec2 in_frame) {
    BnVec2 span = bn_sub2(report->frame.high, report->frame.low);
    return bn_scale2(in_frame, NOMINAL_SIZE / bn_max(span.x, span.y));
}

static BnVec2 pixel_of(const BnReport *report, const BnLandmark *landmark) {
    return nominal_pixel(report, bn_report_in_frame(report, bn_box_centre(landmark->box)));
}

static bool is_inside(BnRect rect, BnVec2 point, double margin) {
    return point.x > rect.low.x - margin && point.x < rect.high.x + margin &&
           point.y > rect.low.y - margin && point.y < rect.high.y + margin;
}

/* How much a label there would hide, or lose past the edge. */
static int clutter_at(const BnReport *report, BnRect label, const GArray *placed) {
    enum { SERIOUS = 100 };
    BnRect plan = {{0, 0}, nominal_pixel(report, bn_sub2(report->frame.high, report->frame.low))};
    int clutter = is_inside(plan, label.low, 0) && is_inside(plan, label.high, 0) ? 0 : 2 * SERIOUS;
    for (guint i = 0; i < placed->len; i++)
        clutter += SERIOUS * bn_rects_meet(label, g_array_index(placed, BnRect, i));
    for (int i = 0; i < report->landmarks->count; i++) {
        const BnLandmark *other = &report->landmarks->at[i];
        if (is_inside(label, pixel_of(report, other), LABEL_OFFSET / 2.0))
            clutter += kinds[other->kind].is_labelled ? SERIOUS : 1;
    }
    return clutter;
}

static void add_label(const BnReport *report, const BnLandmark *landmark, GArray *placed) {
    static const char *const sides[] = {"right", "left", "below", "above"};
    g_autofree char *team = bn_text_to_utf8(landmark->team ? landmark->team : "");
    g_autofree char *text = g_strconcat(
        team, *team ? " " : "",
        landmark->kind <= BN_LANDMARK_EXIT ? kinds[landmark->kind].one : landmark->name, NULL);
    BnVec2 half = {(double)(LETTER_WIDTH * g_utf8_strlen(text, -1)) / 2, LABEL_HEIGHT / 2.0};
    const BnVec2 offsets[] = {{LABEL_OFFSET + half.x, 0},
                              {-LABEL_OFFSET - half.x, 0},
                              {0, LABEL_OFFSET + half.y},
                              {0, -LABEL_OFFSET - half.y}};
    int best = 0, least = G_MAXINT;
    BnRect rects[G_N_ELEMENTS(sides)];
    for (int side = 0; side < (int)G_N_ELEMENTS(sides); side++) {
        BnVec2 middle = bn_add2(pixel_of(report, landmark), offsets[side]);
        rects[side] = (BnRect){bn_sub2(middle, half), bn_add2(middle, half)};
        int clutter = clutter_at(report, rects[side], placed);
        if (clutter < least) best = side;
        least = MIN(least, clutter);
    }
    g_array_append_val(placed, rects[best]);
    bn_html(report->page, "<b class=\"%s\"", sides[best]);
    bn_report_add_position(report, bn_box_centre(landmark->box));
    bn_html(report->page, ">%s</b>\n", text);
}

static void add_labels(const BnReport *report, const int *counts) {
    g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(BnRect));
    for (int i = 0; i < report->landmarks->count; i++) {
        const BnLandmark *landmark = &report->landmarks->at[i];
        if (kinds[landmark->kind].is_labelled && counts[landmark->kind] <= MAX_LABELS)
            add_label(report, landmark, placed);
    }
}

/* ---- The figure and its key ---- */

static void add_key(const BnReport *report, const int *counts) {
    GString *page = report->page;
    bn_html(page, "<p class=\"legend\">");
    for (int kind = 0; kind < BN_N_LANDMARK_KINDS; kind++) {
        if (!counts[kind]) continue;
        const char *class = kinds[kind].class;
        bn_html(page, "<span><svg class=\"symbol %s\" viewBox=\"-11 -11 22 22\">", class);
        if (kinds[kind].shape)
            bn_html(page, "<path id=\"%s-symbol\" d=\"%s\"/>", class, kinds[kind].shape);
        else
            bn_html(page, "<rect class=\"%s\" x=\"-8\" y=\"-3\" width=\"16\" height=\"6\"/>",
                    class);
        bn_html(page, "</svg>%s</span> ",
                bn_counted(counts[kind], kinds[kind].one, kinds[kind].many).text);
    }
    if (report->input->verdict && bn_count_warnings(&report->input->verdict->findings))
        bn_html(page, "<span><span class=\"mark bad\">F</span>Finding to mend</span> ");
    if (report->reach) {
        bn_report_add_swatch(page, reached);
        bn_report_add_swatch(page, unreached);
    }
    for (int fill = 0; !report->reach && fill < BN_N_FILLS; fill++)
        bn_report_add_swatch(page, bn_fill_swatch((BnFill)fill));
    bn_html(page, "</p>\n");
}

static void add_figure(const BnReport *report, const int *counts) {
    GString *page = report->page;
    BnVec2 span = bn_sub2(report->frame.high, report->frame.low);
    g_autofree char *where = bn_variants_text(1U << report->landmarks->variant, BN_ALL_VARIANTS);
    bn_html(page,
            "<figure><figcaption>The whole level from above, %s. Point at a mark for its name and "
            "line.</figcaption><div class=\"plan\" style=\"--shape:%s\">"
            "<svg viewBox=\"0 0 %s %s\" role=\"img\" aria-label=\"Plan of the whole level\">",
            where, bn_number_text(span.x / span.y).text, bn_number_text(span.x).text,
            bn_number_text(span.y).text);
    bn_report_add_image(report, "overview-picture", report->overview);
    for_each_landmark(report, false, add_outline);
    bn_html(page, "</svg>\n");
    for_each_landmark(report, true, add_symbol);
    add_labels(report, counts);
    bn_report_repeat_marks(report, report->findings);
    bn_report_end_figure(report);
}

void bn_report_add_overview(const BnReport *report) {
    if (!report->overview) return;
    BnReport framed = *report;
    framed.frame = report->overview_frame;
    int counts[BN_N_LANDMARK_KINDS] = {0};
    for (int i = 0; i < report->landmarks->count; i++) counts[report->landmarks->at[i].kind]++;
    bn_html(report->page, "<div id=\"overview\">\n");
    add_figure(&framed, counts);
    add_key(&framed, counts);
    bn_html(report->page, "</div>\n");
}
