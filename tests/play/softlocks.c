/* Tests the states from which a level can no longer be finished. */
#include "tests/play/scenes.h"

#define KEY_AND_TWO_DOORS                                                                          \
    LEVEL DOOR(SILVER)                                                                             \
    CLOSET PASSAGE(128) IN_PASSAGE(SILVER) SILVER_KEY("64 64 24", "")
#define OPEN_DOOR(keys) DOOR(NAME("a") FLAGS(1) keys "")

static const Scene losses[] = {
    {KEY_AND_TWO_DOORS, "yes: *", .findings = "softlock",
     "a player who chooses to unlock the silver door can no longer finish: *is used up"},
    {KEY_AND_TWO_DOORS SILVER_KEY("64 400 24", ""), "yes: *", .findings = ""},
    {LEVEL OPEN_DOOR(STAYS) BUTTON(SPOT_A, TARGET("a")), JUST_LEAVE, .findings = "softlock",
     "a player who chooses to touch the func_button can no longer finish: *"},
    {LEVEL OPEN_DOOR("") BUTTON(SPOT_A, TARGET("a")), JUST_LEAVE, .findings = ""},
    {LEVEL PIT(-96), JUST_LEAVE, .findings = "softlock",
     "12288 square units at * have no way out; *"},
    {LEVEL PIT(-40), JUST_LEAVE, .findings = ""},
    {LEVEL PIT(-96) VOLUME("trigger_hurt", "", 400, 0, -96, 528, 96, -64), JUST_LEAVE,
     .findings = "(softlock)", "* no way out but death; *"},
    /* Only hard lacks the second key. */
    {KEY_AND_TWO_DOORS SILVER_KEY("64 400 24", FLAGS(1024)), "yes: *", .findings = "softlock",
     "on hard, *"},
};
SCENE_TEST(what_cannot_be_undone_may_lose_the_level, losses)

#define GATE(x0, z0, x1, z1)                                                                       \
    SLAB("func_door", KEY("angle", "-1") NAME("gate") STAYS, x0, 0, z0, x1, 128, z1)
#define OPENER(...) VOLUME("trigger_once", TARGET("gate"), __VA_ARGS__)
/* A shaft drops from the second hall into a cellar, whose exit is behind a gate. */
#define CELLAR                                                                                     \
    HALLS START("") ROOM(640, 0, -192, 768, 128, 0) ROOM(640, 0, -320, 1024, 128, -192)            \
        GATE(880, -320, 896, -192)                                                                 \
            VOLUME("trigger_changelevel", "", 992, 0, -320, 1024, 128, -192)
/* A lift rises from there to a gallery, which drops into a yard with the same. */
#define YARD                                                                                       \
    HALLS START("") ROOM(640, 0, -16, 768, 128, 512)                                               \
        SLAB("func_plat", KEY("height", "384"), 640, 0, 368, 768, 128, 384)                        \
            ROOM(768, 0, 384, 896, 128, 512) ROOM(896, 0, 0, 1408, 128, 512)                       \
                GATE(1280, 0, 1296, 512)                                                           \
                    VOLUME("trigger_changelevel", "", 1376, 0, 0, 1408, 128, 128)
#define BY_TRIGGER "yes: touch trigger_once, touch trigger_changelevel"

static const Scene triggers[] = {
    {CELLAR OPENER(400, 0, 0, 416, 256, 128), BY_TRIGGER, .findings = ""},
    {CELLAR OPENER(400, 0, 0, 416, 192, 128), BY_TRIGGER, .findings = "softlock"},
    {CELLAR OPENER(400, 0, 0, 416, 64, 128), BY_TRIGGER, .findings = "softlock"},
    {CELLAR OPENER(640, 0, -112, 768, 128, -96), BY_TRIGGER, .findings = ""},
    {CELLAR OPENER(640, 0, -112, 768, 32, -96), BY_TRIGGER, .findings = "softlock"},
    {YARD OPENER(640, 0, 240, 768, 128, 256), BY_TRIGGER, .findings = ""},
    {YARD OPENER(0, 0, 0, 32, 32, 128), BY_TRIGGER, .findings = "softlock"},
    {YARD OPENER(640, 0, 240, 768, 16, 256), BY_TRIGGER, .findings = "softlock"},
};
SCENE_TEST(a_trigger_saves_the_player_only_if_it_cannot_be_missed, triggers)

START_TEST(a_softlock_comes_with_its_steps) {
    g_auto(Played) played = played_in("quake", NULL, KEY_AND_TWO_DOORS);
    const BnPlaySteps *steps = &played.verdict->findings.at[0]->steps;
    ck_assert_int_eq(steps->count, 2);
    ck_assert_str_eq(steps->at[0].text, "touch the silver key");
    ck_assert_str_eq(steps->at[1].text, "unlock the silver door");
    assert_point(steps->at[1].at, 128, 288, 64);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("softlocks");
    TCase *tests = add_case_in_folder(suite, "softlocks");
    ADD_TABLE_TEST(tests, what_cannot_be_undone_may_lose_the_level, losses);
    ADD_TABLE_TEST(tests, a_trigger_saves_the_player_only_if_it_cannot_be_missed, triggers);
    tcase_add_test(tests, a_softlock_comes_with_its_steps);
    return suite;
}
