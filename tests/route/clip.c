/* Clip brushes stop only the agents that they are for, also in ground read from a file. */
#include <glib/gstdio.h>

#include "navigator/format/bnav.h"
#include "tests/route/route_checks.h"

static BnElement clip_for(unsigned clip) {
    return (BnElement){.kind = BN_ELEMENT_SOLID, .source = BN_SOURCE_DETAIL, .clip = clip};
}

/* From south to north: a barrier for monsters, one for players and bots, and one for bots. */
static Stage gauntlet(void) {
    Stage stage = hall_new(0);
    add_across(&stage, clip_for(BN_CLIP_MONSTER), 112, 128, 0, 100);
    add_across(&stage, clip_for(BN_CLIP_PLAYER | BN_CLIP_BOT), 240, 256, 0, 100);
    add_across(&stage, clip_for(BN_CLIP_BOT), 368, 384, 0, 100);
    return stage;
}

static BnGround *stored_and_read(const BnGround *ground) {
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("clip-XXXXXX.bnav", &path, NULL), NULL);
    ck_assert(bn_bnav_write(ground, NULL, path, NULL));
    BnGround *read = bn_bnav_read(path, NULL, NULL);
    g_remove(path);
    return read;
}

static const struct {
    unsigned passes_clip;
    bool crosses[3];
} AGENTS[] = {
    {0, {false, false, false}},
    {BN_CLIP_MONSTER | BN_CLIP_BOT, {true, false, true}},
    {BN_CLIP_PLAYER | BN_CLIP_BOT, {false, true, true}},
    {BN_CLIP_MONSTER, {true, false, false}},
    {BN_CLIP_PLAYER, {false, false, false}},
    {BN_N_CLIP_SETS - 1, {true, true, true}},
};

START_TEST(clip_stops_only_whom_it_is_for) {
    g_auto(Stage) s = gauntlet();
    g_autoptr(BnGround) ground =
        _i % 2 ? stored_and_read(stage_ground(&s)) : bn_ground_ref(stage_ground(&s));
    BnProfile profile = walker();
    profile.passes_clip = AGENTS[_i / 2].passes_clip;
    g_autoptr(BnRouter) router = bn_router_new(ground, &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
    for (int i = 0; i < 3; i++) {
        double y = 120 + 128 * i;
        bool crosses = AGENTS[_i / 2].crosses[i];
        g_autoptr(BnRoute) route =
            bn_router_route(router, (BnVec3){96, y - 64, 0}, (BnVec3){96, y + 64, 0}, NULL);
        ck_assert_int_eq(route->found, crosses);
        const BnPatch *patch =
            bn_ground_probe(bn_ground_for(ground, profile.passes_clip), (BnVec3){96, y, 200});
        assert_near(bn_field_at(patch->floor, (BnVec2){96, y}), crosses ? 0 : 100);
    }
}
END_TEST

START_TEST(a_removable_solid_is_gone_for_those_who_count_on_that) {
    g_auto(Stage) s = hall_new(0);
    add_across(&s, clip_for(BN_CLIP_REMOVABLE | BN_CLIP_PLAYER), 112, 128, 0, 100);
    add_across(&s, clip_for(BN_CLIP_REMOVABLE), 240, 256, 0, 100);
    const unsigned passes[] = {0, BN_CLIP_PLAYER, BN_CLIP_REMOVABLE};
    const BnGround *view = bn_ground_for(stage_ground(&s), passes[_i]);
    ck_assert_int_eq(bn_ground_probe(view, (BnVec3){96, 120, 8}) != NULL, _i >= 1);
    ck_assert_int_eq(bn_ground_probe(view, (BnVec3){96, 248, 8}) != NULL, _i == 2);
}
END_TEST

START_TEST(an_agent_that_was_not_measured_for_passes_no_clip_that_it_should_not) {
    g_auto(Stage) s = gauntlet();
    s.options.variants = 1U << BN_CLIP_MONSTER | 1U << (BN_CLIP_PLAYER | BN_CLIP_BOT);
    g_autoptr(BnGround) ground = stored_and_read(stage_ground(&s));
    ck_assert(bn_ground_suits(ground, BN_CLIP_MONSTER | BN_CLIP_REMOVABLE));
    ck_assert(!bn_ground_suits(ground, BN_CLIP_MONSTER | BN_CLIP_BOT));
    const BnGround *view = bn_ground_for(ground, BN_CLIP_MONSTER | BN_CLIP_BOT);
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(bn_ground_probe(view, (BnVec3){96, 120 + 128 * i, 8}) != NULL, i == 0);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("clip");
    tcase_add_loop_test(tests, clip_stops_only_whom_it_is_for, 0, 2 * G_N_ELEMENTS(AGENTS));
    tcase_add_loop_test(tests, a_removable_solid_is_gone_for_those_who_count_on_that, 0, 3);
    tcase_add_test(tests, an_agent_that_was_not_measured_for_passes_no_clip_that_it_should_not);
    return suite_of(tests);
}
