/* Plays levels of Half-Life. */
#include "tests/games/logic.h"

#define LEVEL HALLS START("") AT(FAR_END, "trigger_changelevel", "")
#define WAITING_DOOR DOOR(NAME("door") KEY("wait", "-1"))
#define POWERED_BY(spot)                                                                           \
    LOGIC("multisource", NAME("power"))                                                            \
    AT(SPOT_A, "func_button", TARGET("power") KEY("wait", "-1"))                                   \
    AT(spot, "trigger_once", TARGET("manager"))                                                    \
    LOGIC("multi_manager", NAME("manager") KEY("lamp", "0") KEY("power#1", "0.5"))
#define TELEPORTER                                                                                 \
    IN_DOORWAY("func_wall", "")                                                                    \
    ENTITY("trigger_teleport",                                                                     \
           KEY("master", "power") TARGET("there") BOX(200, 0, 0, 256, 56, 64, "aaatrigger"))       \
    POINT("info_teleport_destination", "500 128 8", NAME("there"))
#define WALL_TOLD(state)                                                                           \
    IN_DOORWAY("func_wall_toggle", NAME("wall"))                                                   \
    AT(SPOT_A, "trigger_once", TARGET("relay"))                                                    \
    LOGIC("trigger_relay", NAME("relay") TARGET("wall") KEY("triggerstate", state))
/* A pit 320 long, which kills. A plain jump clears 214, and the body's width. */
#define PIT                                                                                        \
    ROOM(330, 0, -256, 650, 256, 0)                                                                \
    ENTITY("trigger_hurt", KEY("dmg", "1000") BOX(330, 0, -256, 650, 256, -64, "aaatrigger"))      \
    ROOM(272, 0, 128, 768, 256, 256)

static Play half_life[] = {
    {LEVEL DOOR(KEY("master", "power")) POWERED_BY(SPOT_B),
     "yes: use func_button, touch trigger_once, touch func_door, touch trigger_changelevel"},
    {LEVEL DOOR(KEY("master", "power")) POWERED_BY(SPOT_BEYOND),
     "no: *the trigger_once at line * is behind the door* [cannot-finish]"},
    {LEVEL TELEPORTER POWERED_BY(SPOT_B),
     "yes: use func_button, touch trigger_once, touch trigger_changelevel"},
    {LEVEL TELEPORTER POWERED_BY(SPOT_BEYOND), "no: *"},
    {LEVEL WAITING_DOOR LOGIC("scripted_sequence", TARGET("door")),
     "not known: the scripted_sequence at line *"},
    {LEVEL WAITING_DOOR LOGIC("env_render", TARGET("door")),
     "no: * [cannot-finish] [never-triggered]"},
    {LEVEL WAITING_DOOR POINT("monster_zombie", "200 200 0",
                              KEY("TriggerTarget", "door") KEY("TriggerCondition", "4")),
     "yes: kill monster_zombie, touch trigger_changelevel"},
    /* Flag 16 makes a door swing one way, and flag 256 lets the player use one that has a name. */
    {LEVEL DOOR(FLAGS(16)), "yes: touch trigger_changelevel"},
    {LEVEL DOOR(NAME("door") FLAGS(256) KEY("wait", "-1")),
     "yes: use func_door, touch trigger_changelevel"},
    {LEVEL WALL_TOLD("0"), "yes: touch trigger_once, touch trigger_changelevel"},
    {LEVEL WALL_TOLD("1"), "no: *"},
    {LEVEL IN_DOORWAY("func_breakable", ""),
     "yes: shoot func_breakable, touch trigger_changelevel"},
    {LEVEL IN_DOORWAY("func_breakable", KEY("material", "7")), "no: *"},
    {LEVEL IN_DOORWAY("func_pushable", ""), "not known: the func_pushable at line *"},
    {HALLS START("") AT(FAR_END, "trigger_changelevel", NAME("end") FLAGS(2))
         AT(SPOT_A, "func_button", TARGET("end")),
     "yes: use func_button"},
    {LEVEL PIT, "no: *"},
    {LEVEL PIT POINT("item_longjump", "200 200 8", ""),
     "yes: touch item_longjump, touch trigger_changelevel"},
};

START_TEST(half_life_is_followed) {
    assert_play("halflife", half_life[_i]);
}
END_TEST

START_TEST(a_counter_strike_round_ends_at_its_bomb_target) {
    assert_play("cstrike", (Play){HALLS START("") AT(FAR_END, "func_bomb_target", ""),
                                  "yes: touch func_bomb_target"});
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("logic of Half-Life");
    TCase *tests = add_case_in_folder(suite, "play");
    ADD_TABLE_TEST(tests, half_life_is_followed, half_life);
    tcase_add_test(tests, a_counter_strike_round_ends_at_its_bomb_target);
    return suite;
}
