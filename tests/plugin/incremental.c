/* Tests incremental builds, which keep one navigator from each build to the next. */
#include "plugin/build/build.h"
#include "tests/map/fixture.h"

#define FAR_ROOMS HALL ROOM(8192, 0, 0, 8320, 128, 128)

static BnBuild *build_with(BnIncrementalBuild *incremental, const char *text, const char *setting,
                           BnAreaOfInterest interest) {
    g_autoptr(BnMap) map = parse_map(text);
    g_autoptr(BnSettings) settings =
        bn_settings_load(map->path, (const char *[]){setting, NULL}, NULL);
    g_autoptr(BnGame) game = bn_settings_game(settings, map, NULL);
    BnBuild *build = bn_build_run(&(BnBuildInput){.map = map,
                                                  .game = game,
                                                  .settings = settings,
                                                  .incremental = incremental,
                                                  .interest = interest},
                                  NULL);
    ck_assert_ptr_nonnull(build);
    return build;
}

START_TEST(edits_and_settings_are_followed) {
    static const struct {
        const char *map, *setting;
        double area;
    } steps[] = {
        {FAR_ROOMS, NULL, 256 * 256 + 128 * 128},
        {FAR_ROOMS SOLID(0, 0, 0, 16, 16, 128), NULL, 256 * 256 + 128 * 128 - 16 * 16},
        {FAR_ROOMS, "min_island_area=20000", 256 * 256},
        {WORLD(BOX(0, 0, -16, 64, 64, 0, "stone")), NULL, 64 * 64},
        {WORLD(""), NULL, 0},
    };
    g_autoptr(BnIncrementalBuild) incremental = bn_incremental_build_new();
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autoptr(BnBuild) build =
            build_with(incremental, steps[i].map, steps[i].setting, (BnAreaOfInterest){0});
        ck_assert_double_eq(bn_ground_summary(build->ground)->area, steps[i].area);
        ck_assert(!build->is_capped && !build->is_unfinished);
    }
}
END_TEST

START_TEST(capped_tiles_follow_the_focus) {
    /* A tile is never smaller than a block, and only many corners divide one. */
    g_autoptr(GString) text = g_string_new(FAR_ROOMS);
    for (int i = 0; i < 10; i++) g_string_append(text, SOLID(8, 8, 0, 16, 16, 8));
    const BnVec3 places[] = {{64, 64, 1}, {8256, 64, 1}};
    g_autoptr(BnIncrementalBuild) incremental = bn_incremental_build_new();
    for (int i = 0; i < 2; i++) {
        g_autoptr(BnBuild) build = build_with(
            incremental, text->str, NULL, (BnAreaOfInterest){.focus = places[i], .max_tiles = 1});
        ck_assert(build->is_capped);
        ck_assert_ptr_nonnull(bn_ground_probe(build->ground, places[i]));
        ck_assert_ptr_null(bn_ground_probe(build->ground, places[1 - i]));
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("incremental");
    TCase *tests = add_case_in_folder(suite, "incremental");
    tcase_add_test(tests, edits_and_settings_are_followed);
    tcase_add_test(tests, capped_tiles_follow_the_focus);
    return suite;
}
