/* Bodies are dots, which can be seen from any distance and through any roof. */
#include "ui/overlay/traffic.h"

#include "ui/overlay/swatches.h"

enum { BODY_DOT = 7 }; /* pixels */

static int shade_of(double seconds) {
    return seconds < 1 ? 0 : MIN(1 + (int)(log2(seconds) / 2), BN_N_TRAFFIC_SHADES - 1);
}

static void draw_traffic(BnDrawList *draw_list, const BnCrowdTest *test) {
    const BnTrafficSquare *busiest = NULL;
    GHashTableIter squares;
    g_hash_table_iter_init(&squares, test->traffic);
    for (gpointer next = NULL; g_hash_table_iter_next(&squares, &next, NULL);) {
        const BnTrafficSquare *square = next;
        BnDrawStyle style =
            bn_solid_style(bn_traffic_swatch(shade_of(square->seconds)), BN_MARKING_NONE);
        for (guint i = 0; i < square->pieces->len; i++) {
            const BnBandPiece *piece = &g_array_index(square->pieces, BnBandPiece, i);
            bn_draw_polygon(draw_list, style, piece->shape, piece->floor);
        }
        if (!busiest || square->seconds > busiest->seconds) busiest = square;
    }
    if (busiest && !test->timer)
        bn_draw_caption(draw_list, BN_SWATCH_PLAIN,
                        bn_with_z(bn_mix2(busiest->rect.low, busiest->rect.high, 0.5), busiest->z),
                        "Busiest");
}

static BnSwatch swatch_of(BnBodyStatus status) {
    if (status == BN_BODY_BLOCKED) return BN_SWATCH_BLOCKED;
    return status == BN_BODY_QUEUEING ? BN_SWATCH_TIGHT : BN_SWATCH_PLAIN;
}

void bn_draw_crowd_test(const BnCrowdTest *test) {
    g_auto(BnDrawList) draw_list = bn_draw_list_new();
    draw_traffic(&draw_list, test);
    for (guint i = 0; i < test->bodies->len; i++) {
        BnBodyState body = {0};
        bn_crowd_state(test->crowd, g_array_index(test->bodies, BnBodyId, i), &body);
        bn_draw_dot(&draw_list, swatch_of(body.status), BODY_DOT, body.at);
    }
    bn_draw_list_submit(&draw_list, &test->route->view_state->navigation->editor, BN_OVERLAY_CROWD);
}
