/* Tests ground that has no way out. */
#include "tests/play/scenes.h"

#define WAY_BACK(...)                                                                              \
    VOLUME("trigger_teleport", TARGET("up"), __VA_ARGS__)                                          \
    POINT("info_teleport_destination", "200 64 8", NAME("up"))
/* A flooded tunnel, too long to jump, leads from the pit to a teleporter. */
#define DRAIN(texture)                                                                             \
    PIT(-96)                                                                                       \
    ROOM(400, -640, -96, 464, 0, -16)                                                              \
    ROOM(400, -512, -112, 464, 0, -96)                                                             \
    LIQUID(texture, 400, -512, -112, 464, 0, -96) WAY_BACK(400, -640, -96, 464, -608, -16)
#define NO_EXIT "no: the level has no exit"

static const Scene pits[] = {
    {ARENA PIT(-400), NO_EXIT, .findings = "trap (cannot-finish)",
     "12288 square units at * have no way out; the way in is a drop from *"},
    {ARENA PIT(-96), NO_EXIT, .findings = "(cannot-finish) (trap)",
     "* no way out but by a rocket jump; *"},
    {ARENA PIT(-400) VOLUME("trigger_hurt", "", 400, 0, -400, 528, 96, -368), NO_EXIT,
     .findings = "(cannot-finish) (trap)", "* no way out but death; *"},
    {ARENA PIT(-400) WAY_BACK(400, 0, -400, 432, 32, -336), NO_EXIT, .findings = "(cannot-finish)"},
    {LEVEL DRAIN("*water"), JUST_LEAVE, .findings = ""},
    {LEVEL DRAIN("*slime"), JUST_LEAVE, .findings = "(trap)", "* no way out but through slime; *"},
    {HALLS START("") PIT(-400) VOLUME("trigger_changelevel", "", 400, 0, -128, 528, 96, -112),
     JUST_LEAVE, .findings = ""},
    /* The player can fall past this exit. */
    {HALLS START("") PIT(-400) VOLUME("trigger_changelevel", "", 400, 0, -128, 416, 96, -112),
     JUST_LEAVE, .findings = "softlock"},
};
SCENE_TEST(a_pit_is_a_warning_unless_it_ends_somehow, pits)

static const struct {
    const char *text;
    double way_out; /* u up */
    bool kills;
} reports[] = {
    {LEVEL PIT(-96), 96, false},
    {LEVEL PIT(-96) SOLID(400, 0, -96, 464, 96, -72), 72, false},
    {LEVEL PIT(-96) VOLUME("trigger_hurt", "", 400, 0, -96, 528, 96, -64), 96, true},
};

START_TEST(a_trap_has_its_area_and_its_lowest_way_out) {
    g_auto(Played) played = played_in("quake", NULL, reports[_i].text);
    const BnSurvey *survey = bn_playtest_survey(played.playtest, NULL, NULL);
    ck_assert_int_eq(survey->traps.count, 1);
    const BnTrapReport *trap = survey->traps.at;
    ck_assert_double_eq_tol(trap->floor_area, 128 * 96, 0.01);
    ck_assert_double_eq_tol(trap->way_out.measured, reports[_i].way_out, 0.01);
    ck_assert_int_eq(trap->kills, reports[_i].kills);
    ck_assert_uint_eq(trap->price, 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("traps");
    TCase *tests = add_case_in_folder(suite, "traps");
    ADD_TABLE_TEST(tests, a_pit_is_a_warning_unless_it_ends_somehow, pits);
    ADD_TABLE_TEST(tests, a_trap_has_its_area_and_its_lowest_way_out, reports);
    return suite;
}
