/* Tests the colours of the fill that the real window draws on the sample level. */
#include "tests/host/driver.h"
#include "tests/suite.h"
#include "tests/ui/scene.h"

#define DARKEN "Darken what is out of reach"

enum { HUMAN, LARGE, SMALL, N_AGENTS };

enum {
    OPEN = BN_FILL_OPEN,
    LOW = BN_FILL_UNUSABLE + 1,
    NARROW,
    STEEP,
    DEEP,
};

static const struct {
    BnVec3 at;
    int bands[N_AGENTS];
} PLACES[] = {
    /* Beside a wall of the hall, and in the doorway to the store. */
    {{310, -100, 0}, {OPEN, OPEN, OPEN}},
    {{-336, 0, 0}, {OPEN, NARROW, OPEN}},
    /* The crawlway, the mousehole, under the chandelier, and the steep bank. */
    {{-608, -256, 0}, {BN_FILL_CROUCH, LOW, OPEN}},
    {{-336, 140, 0}, {LOW, LOW, OPEN}},
    {{20, -12, 0}, {OPEN, LOW, OPEN}},
    {{248, -616, 36}, {OPEN, STEEP, OPEN}},
    /* The drain, the shallow pool and the deep one. */
    {{784, -320, -16}, {BN_FILL_CROUCH_IN_WATER, LOW, DEEP}},
    {{496, -112, -16}, {BN_FILL_WADE, BN_FILL_WADE, DEEP}},
    {{736, -8, -96}, {BN_FILL_SWIM, DEEP, DEEP}},
};

static const BnVec3 YARD = {300, -400, 0};

static void expect_fill_of(int agent) {
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++)
        driver_expect(PLACES[i].at,
                      rgb_of(bn_band_swatch(BN_COLOUR_BY_VERDICT, PLACES[i].bands[agent])));
}

START_TEST(each_agent_has_its_own_colours) {
    driver_open(SAMPLE_MAP, (const char *[]){"--tool", "navigation", NULL});
    driver_expect(YARD, colour_of(BN_FILL_OPEN));
    driver_use_view(BN_VIEW_TOP);
    driver_press(DARKEN);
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
    driver_press(DARKEN);
    expect_fill_of(LARGE);
    driver_close();
}
END_TEST

START_TEST(pointing_outlines_a_patch) {
    driver_open(SAMPLE_MAP, (const char *[]){"--tool", "navigation", NULL});
    driver_use_view(BN_VIEW_TOP);
    driver_press(DARKEN);
    expect_fill_of(HUMAN);
    BnVec3 in_crawlway = {-608, -256, 0}, its_side = {-640, -256, 0};
    screen_move(driver_pixel_of(in_crawlway));
    driver_expect(its_side, 0xffffff);
    screen_move((BnVec2){SCREEN_WIDTH - 20, SCREEN_HEIGHT - 20});
    driver_expect_gone(its_side, 0xffffff);
    driver_close();
}
END_TEST

START_TEST(what_is_out_of_reach_is_dark_but_its_cause_is_not) {
    open_scene(HALL ENTITY("func_room", BOX(256, 108, 0, 512, 132, 128, "air")
                                            BOX(512, 0, 0, 768, 256, 128, "air"))
                   POINT("info_player_start", "64 200 24", ""));
    driver_expect(EAST, rgb_of(BN_SWATCH_UNREACHED));
    driver_expect(IN_PASSAGE, colour_for(BN_REASON_NARROW));
    driver_expect(WEST, colour_of(BN_FILL_OPEN));
    driver_expect_widget("Too narrow");
    driver_expect_widget("Out of reach");
    driver_expect_widget("48%"); /* a hall, of two and 256 by 24 */
    driver_expect_no_widget("Too steep");
    screen_tap("2"); /* a monster */
    driver_expect_widget("Out of human’s reach");
    driver_press(DARKEN);
    driver_expect(EAST, colour_of(BN_FILL_OPEN));
    driver_expect_no_widget("Out of *reach");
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
    tcase_add_test(add_window_case(suite, "reach"),
                   what_is_out_of_reach_is_dark_but_its_cause_is_not);
    return suite;
}
