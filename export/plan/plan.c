/* Sizes a plan's picture, draws its parts in order with cairo, and encodes it as PNG or SVG. */
#include "export/plan/plan.h"

#include <cairo-svg.h>

#include "export/plan/canvas_private.h"
#include "navigator/task.h"

/* Pixels to the unit. It keeps a tiny map from being enlarged to fill the picture. */
static const double max_scale = 4;

static void lay_out(BnPlanCanvas *canvas) {
    BnVec2 span = {0, 0};
    if (!bn_box_is_empty(canvas->bounds))
        span = bn_xy(bn_sub3(canvas->bounds.high, canvas->bounds.low));
    canvas->scale = bn_min(canvas->options->size / bn_max(bn_max(span.x, span.y), 1), max_scale);
    canvas->width =
        MAX((int)lround(span.x * canvas->scale) + 2 * BN_CANVAS_MARGIN, BN_CANVAS_MIN_WIDTH);
    canvas->height = (int)lround(span.y * canvas->scale) + BN_CANVAS_HEADER + BN_CANVAS_FOOTER +
                     bn_canvas_legend_height(canvas);
    canvas->origin = (BnVec2){bn_box_centre(canvas->bounds).x - canvas->width / 2.0 / canvas->scale,
                              canvas->bounds.high.y + BN_CANVAS_HEADER / canvas->scale};
}

static void lay_out_in_frame(BnPlanCanvas *canvas, BnRect frame) {
    BnVec2 span = bn_sub2(frame.high, frame.low);
    canvas->scale = canvas->options->size / bn_max(bn_max(span.x, span.y), 1);
    canvas->width = MAX((int)lround(span.x * canvas->scale), 1);
    canvas->height = MAX((int)lround(span.y * canvas->scale), 1);
    canvas->origin = (BnVec2){frame.low.x, frame.high.y};
}

static cairo_status_t append(void *file, const unsigned char *bytes, unsigned size) {
    g_byte_array_append(file, bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *new_surface(const BnPlanCanvas *canvas, GByteArray *file) {
    if (canvas->options->format == BN_PLAN_PNG)
        return cairo_image_surface_create(canvas->options->frame ? CAIRO_FORMAT_ARGB32
                                                                 : CAIRO_FORMAT_RGB24,
                                          canvas->width, canvas->height);
    cairo_surface_t *svg =
        cairo_svg_surface_create_for_stream(append, file, canvas->width, canvas->height);
    cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PX);
    return svg;
}

static cairo_status_t draw(BnPlanCanvas *canvas, GByteArray *file) {
    cairo_surface_t *surface = new_surface(canvas, file);
    canvas->cairo = cairo_create(surface);
    cairo_set_source_rgb(canvas->cairo, 1, 1, 1);
    if (!canvas->options->frame) cairo_paint(canvas->cairo);
    bn_canvas_draw_ground(canvas);
    if (canvas->options->gained) bn_canvas_draw_changes(canvas);
    if (!canvas->options->frame) bn_canvas_draw_labels(canvas);
    cairo_status_t status = cairo_status(canvas->cairo);
    cairo_destroy(canvas->cairo);
    if (status == CAIRO_STATUS_SUCCESS && canvas->options->format == BN_PLAN_PNG)
        status = bn_append_png(file, surface);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS) status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return status;
}

static void prepare(void *context, BnArena *arena, BnArena *scratch) {
    BnPlanCanvas *canvas = context;
    if (canvas->options->format == BN_PLAN_PNG) bn_canvas_drop_covered_pieces(canvas, scratch);
    bn_canvas_find_edges(canvas, arena, scratch);
}

static GBytes *encode(BnPlanCanvas *canvas, GError **error) {
    g_autoptr(GByteArray) file = g_byte_array_new();
    cairo_status_t status = draw(canvas, file);
    if (status == CAIRO_STATUS_SUCCESS) return g_byte_array_free_to_bytes(g_steal_pointer(&file));
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "the plan cannot be drawn: %s",
                cairo_status_to_string(status));
    return NULL;
}

GBytes *bn_plan_draw(const BnGround *ground, const BnPlanOptions *options, GError **error) {
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(BnPlanPiece));
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(BnVec2));
    BnPlanCanvas canvas = {.ground = bn_ground_for(ground, options->profile->passes_clip),
                           .options = options,
                           .pieces = pieces,
                           .points = points};
    bn_canvas_collect_pieces(&canvas);
    if (options->lost) bn_canvas_include_changes(&canvas, options->lost);
    if (options->frame)
        lay_out_in_frame(&canvas, *options->frame);
    else
        lay_out(&canvas);
    BnArena own = {0}, *arena = options->cache ? &options->cache->arena : &own;
    GBytes *file = bn_run_task(prepare, &canvas, arena, error) ? encode(&canvas, error) : NULL;
    bn_arena_free(&own);
    return file;
}
