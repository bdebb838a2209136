/* Tests the colours of the fill that the real window draws on the sample level. */
#include "tests/host/driver.h"
#include "tests/suite.h"
#include "tests/ui/scene.h"

enum { HUMAN, LARGE, SMALL, N_AGENTS };

static const struct {
    BnVec3 at;
    BnFill fills[N_AGENTS];
} PLACES[] = {
    /* Beside a wall of the hall, and in the doorway to the store. */
    {{310, -100, 0}, {BN_FILL_OPEN, BN_FILL_OPEN, BN_FILL_OPEN}},
    {{-336, 0, 0}, {BN_FILL_OPEN, BN_FILL_UNUSABLE, BN_FILL_OPEN}},
    /* The crawlway, the mousehole, under the chandelier, and the steep bank. */
    {{-608, -256, 0}, {BN_FILL_CROUCH, BN_FILL_UNUSABLE, BN_FILL_OPEN}},
    {{-336, 140, 0}, {BN_FILL_UNUSABLE, BN_FILL_UNUSABLE, BN_FILL_OPEN}},
    {{20, -12, 0}, {BN_FILL_OPEN, BN_FILL_UNUSABLE, BN_FILL_OPEN}},
    {{248, -616, 36}, {BN_FILL_OPEN, BN_FILL_UNUSABLE, BN_FILL_OPEN}},
    /* The drain, the shallow pool and the deep one. */
    {{784, -320, -16}, {BN_FILL_CROUCH_IN_WATER, BN_FILL_UNUSABLE, BN_FILL_UNUSABLE}},
    {{496, -112, -16}, {BN_FILL_WADE, BN_FILL_WADE, BN_FILL_UNUSABLE}},
    {{736, -8, -96}, {BN_FILL_SWIM, BN_FILL_UNUSABLE, BN_FILL_UNUSABLE}},
};

static const BnVec3 YARD = {300, -400, 0};

static void expect_fill_of(int agent) {
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++)
        driver_expect(PLACES[i].at, colour_of(PLACES[i].fills[agent]));
}

START_TEST(each_agent_has_its_own_colours) {
    driver_open(SAMPLE_MAP, (const char *[]){"--tool", "navigation", NULL});
    driver_expect(YARD, colour_of(BN_FILL_OPEN));
    driver_use_view(BN_VIEW_TOP);
    expect_fill_of(HUMAN);
    screen_tap("2");
    expect_fill_of(LARGE);
    screen_tap("3");
    expect_fill_of(SMALL);
    driver_close();
}
END_TEST

START_TEST(an_option_chooses_the_agent) {
    driver_open(SAMPLE_MAP,
                (const char *[]){"--tool", "navigation", "--option", "agent=large", NULL});
    driver_use_view(BN_VIEW_TOP);
    expect_fill_of(LARGE);
    driver_close();
}
END_TEST

START_TEST(pointing_outlines_a_patch) {
    driver_open(SAMPLE_MAP, (const char *[]){"--tool", "navigation", NULL});
    driver_use_view(BN_VIEW_TOP);
    expect_fill_of(HUMAN);
    BnVec3 in_crawlway = {-608, -256, 0}, its_side = {-640, -256, 0};
    screen_move(driver_pixel_of(in_crawlway));
    driver_expect(its_side, 0xffffff);
    screen_move((BnVec2){SCREEN_WIDTH - 20, SCREEN_HEIGHT - 20});
    driver_expect_gone(its_side, 0xffffff);
    driver_close();
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("fill");
    tcase_add_checked_fixture(tests, screen_start, screen_stop);
    tcase_add_test(tests, each_agent_has_its_own_colours);
    tcase_add_test(tests, an_option_chooses_the_agent);
    tcase_add_test(tests, pointing_outlines_a_patch);
    Suite *suite = suite_create("ui");
    suite_add_tcase(suite, tests);
    return suite;
}
