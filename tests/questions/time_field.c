/* Compares a time field with the times of real routes, among random pillars, steps and pools. */
#include "play/questions/time_field.h"

#include "play/search/timing.h"
#include "tests/questions/rooms.h"

enum { SIDE = 2048, N_BOXES = 60, N_ENDS = 100 };

/* clang-format off */
#define FORMAT_OF_BOX BOX(%d, %d, 0, %d, %d, %d, "%s")
/* clang-format on */

static char *random_level(GRand *random) {
    static const struct {
        int height;
        const char *texture;
    } kinds[] = {{128, "stone"}, {128, "stone"}, {12, "stone"}, {16, "*water"}};
    GString *text = g_string_new(WORLD(KEY("_world", "solid")) ROOM(-128, 0, 0, 2048, 2048, 128));
    for (int i = 0; i < N_BOXES; i++) {
        int x0 = g_rand_int_range(random, 0, SIDE), x1 = x0 + g_rand_int_range(random, 16, 256);
        int y0 = g_rand_int_range(random, 0, SIDE), y1 = y0 + g_rand_int_range(random, 16, 256);
        int z = kinds[i % 4].height;
        const char *t = kinds[i % 4].texture;
        g_string_append_printf(text, ENTITY("func_detail", FORMAT_OF_BOX), x0, x0, x0, t, x1, x1,
                               x1, t, y0, y0, y0, t, y1, y1, y1, t, t, z, z, z, t);
    }
    return g_string_free(text, FALSE);
}

START_TEST(a_field_is_within_three_percent_of_the_routes) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autofree char *text = random_level(random);
    g_auto(Level) level = level_of(text);
    BnAgent agent = *level.agents->at;
    agent.profile.wade_share = 0.5;
    agent.profile.wade_cost = 1.5;
    BnPlayInput input = input_for(&level, &agent);
    BnPlayContext context;
    ck_assert(bn_play_context_init(&context, &input, NULL));
    BnPlayers *players = bn_players_new(&context);
    const BnPlayer *player = bn_player_in(players, players->chief);
    const BnView *view = bn_player_view(player, NULL);
    BnLocation from = bn_view_land(view, (BnVec3){-64, 700, 0});
    const BnTimeField *field = bn_time_field_new(player->level, view, from, &context.arena);
    int n_found = 0;
    for (int i = 0; i < N_ENDS; i++) {
        BnLocation to = bn_view_land(view, (BnVec3){g_rand_double_range(random, 0, SIDE),
                                                    g_rand_double_range(random, 0, SIDE), 20});
        if (to.polygon < 0) continue;
        const BnRoute *route = bn_view_route(view, from.at, to.at);
        ck_assert_int_eq(route->found, !isinf(bn_seconds_to(field, to)));
        if (!route->found) continue;
        double seconds = bn_route_seconds(player->level, &view->profile, route);
        ck_assert_double_eq_tol(bn_seconds_to(field, to), seconds, 0.03 * seconds);
        n_found++;
    }
    ck_assert_int_gt(n_found, N_ENDS / 2);
    bn_play_context_clear(&context);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("time_field");
    TCase *tests = add_case_in_folder(suite, "time_field");
    tcase_add_loop_test(tests, a_field_is_within_three_percent_of_the_routes, 0, 8);
    return suite;
}
