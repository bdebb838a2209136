/* Tests the findings about keys, names and timed doors. */
#include "tests/play/scenes.h"

#define SIDE_DOOR(keys) LEVEL CLOSET PASSAGE(128) IN_PASSAGE(keys)

static const Scene keys[] = {
    {SIDE_DOOR(GOLD), JUST_LEAVE, .findings = "no-key",
     "the gold door needs the gold key, which the level does not have"},
    {SIDE_DOOR(GOLD) SILVER_KEY("64 64 24", ""), JUST_LEAVE, .findings = "no-key"},
    {LEVEL DOOR(GOLD), "no: *the gold key is not in the level", .findings = "cannot-finish no-key"},
    {SIDE_DOOR(SILVER) SILVER_KEY("64 64 24", ""), JUST_LEAVE, .findings = ""},
    {SIDE_DOOR(SILVER) SILVER_KEY("64 64 24", FLAGS(256)), JUST_LEAVE, .findings = "(no-key)",
     "on easy, *"},
};
SCENE_TEST(a_locked_door_needs_its_key, keys)

static const Scene names[] = {
    {SIDE_DOOR(NAME("gate")), JUST_LEAVE, .findings = "never-triggered",
     "the func_door waits for ever: nothing fires \"gate\""},
    {SIDE_DOOR(NAME("gate")) BUTTON(SPOT_A, TARGET("gaet")), JUST_LEAVE,
     .findings = "never-triggered",
     "*the nearest name is \"gaet\", which the func_button at line 82 targets*"},
    {SIDE_DOOR(NAME("gate")) BUTTON(SPOT_B, TARGET("bridge")) BUTTON(SPOT_A, TARGET("gate1")),
     JUST_LEAVE, .findings = "never-triggered dangling-target", "*the nearest name is \"gate1\"*"},
    {SIDE_DOOR(NAME("gate")) LOGIC("trigger_relay", NAME("relay") TARGET("gate")), JUST_LEAVE,
     .findings = "never-triggered", "*nothing fires \"relay\""},
    {SIDE_DOOR(NAME("gate")) LOGIC("trigger_counter", NAME("c") TARGET("gate") KEY("count", "3"))
         BUTTON(SPOT_A, TARGET("c") STAYS) BUTTON(SPOT_B, TARGET("c") STAYS),
     JUST_LEAVE, .findings = "never-triggered", "*counts to 3, but can only get to 2"},
    /* A button that returns can be pressed three times. */
    {SIDE_DOOR(NAME("gate")) LOGIC("trigger_counter", NAME("c") TARGET("gate") KEY("count", "3"))
         BUTTON(SPOT_A, TARGET("c")),
     JUST_LEAVE, .findings = ""},
    /* It is meant to be shut on the other skills. */
    {SIDE_DOOR(NAME("gate")) BUTTON(SPOT_A, TARGET("gate") FLAGS(768)), JUST_LEAVE, .findings = ""},
    {LEVEL DOOR(NAME("gate")), "no: *nothing fires \"gate\"",
     .findings = "cannot-finish never-triggered"},
    {LEVEL AT(SPOT_A, "trigger_once", TARGET("nobody")), JUST_LEAVE,
     .findings = "(dangling-target)"},
};
SCENE_TEST(what_waits_needs_something_to_fire_it, names)

/* The way from the button to the door is 1920 - 8 - 32 = 1880, or 5.9 s. The door takes
 * (128 - 8) / 120 = 1 s to open, so the way is too long for a wait under 2.9 s. */
#define FAR_DOOR(keys)                                                                             \
    LEVEL ROOM(-1664, 96, 0, 0, 160, 128) DOOR(NAME("a") KEY("speed", "120") keys "")              \
        SLAB("func_button", TARGET("a") KEY("angle", "180"), -1664, 96, 0, -1656, 160, 128)
#define BY_BUTTON "yes: touch func_button, touch trigger_changelevel"

static const Scene distances[] = {
    {FAR_DOOR(KEY("wait", "2.8")), BY_BUTTON, .findings = "too-far",
     "the func_door stays open for 3.8 s, but the way to it from the func_button * takes 5.9 s"},
    {FAR_DOOR(KEY("wait", "3")), BY_BUTTON, .findings = ""},
    {FAR_DOOR(STAYS), BY_BUTTON, .findings = ""},
    {FAR_DOOR(KEY("wait", "1")) BUTTON(SPOT_A, TARGET("a")), BY_BUTTON, .findings = ""},
};
SCENE_TEST(a_door_that_returns_must_be_near_a_switch, distances)

/* In a room that nothing joins, a shooter faces a button that opens the door. */
#define SHOOTER(classname, angle)                                                                  \
    LEVEL CLOSET DOOR(NAME("a") STAYS) BUTTON(SPOT_A, TARGET("gun"))                               \
        SLAB("func_button", TARGET("a") KEY("health", "1") KEY("angle", "180"), 0, 368, 32, 8,     \
             400, 64) POINT(classname, "128 384 48", NAME("gun") KEY("angle", angle))

static const Scene shooters[] = {
    {SHOOTER("trap_spikeshooter", "180"), "yes: touch func_button, touch trigger_changelevel",
     .findings = ""},
    {SHOOTER("trap_spikeshooter", "90"), "no: *", .findings = "cannot-finish"},
    {SHOOTER("trap_shooter", "180"), "not known: *trap_shooter*", .findings = "(unfollowed)"},
};
SCENE_TEST(a_shooter_sets_off_what_it_faces, shooters)

Suite *test_suite(void) {
    Suite *suite = suite_create("wiring");
    TCase *tests = add_case_in_folder(suite, "wiring");
    ADD_TABLE_TEST(tests, a_locked_door_needs_its_key, keys);
    ADD_TABLE_TEST(tests, what_waits_needs_something_to_fire_it, names);
    ADD_TABLE_TEST(tests, a_door_that_returns_must_be_near_a_switch, distances);
    ADD_TABLE_TEST(tests, a_shooter_sets_off_what_it_faces, shooters);
    return suite;
}
