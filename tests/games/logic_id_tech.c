/* Plays levels of Quake 2, Quake 3, Nexuiz, Doom 3 and the Dark Mod. */
#include "tests/games/logic.h"

#define FIRED_EXIT(classname)                                                                      \
    AT(FAR_END, "trigger_multiple", TARGET("end"))                                                 \
    POINT(classname, "700 128 32", NAME("end") KEY("name", "end"))
#define QUAKE_2 HALLS START("") FIRED_EXIT("target_changelevel")
#define BLUE_LOCK                                                                                  \
    DOOR(NAME("door") KEY("wait", "-1"))                                                           \
    AT(SPOT_A, "trigger_multiple", TARGET("lock"))                                                 \
    LOGIC("trigger_key", NAME("lock") TARGET("door") KEY("item", "key_blue_key"))

static Play quake_2[] = {
    {QUAKE_2 BLUE_LOCK POINT("key_blue_key", "200 200 16", ""),
     "yes: touch key_blue_key, touch trigger_multiple, touch trigger_multiple"},
    {QUAKE_2 BLUE_LOCK POINT("key_blue_key", "500 200 16", ""),
     "no: *the blue key is behind the door* [cannot-finish]"},
    {QUAKE_2 BLUE_LOCK POINT("key_red_key", "200 200 16", ""), "no: * [cannot-finish] [no-key]"},
    {QUAKE_2 BLUE_LOCK POINT("monster_soldier", "200 200 24", KEY("item", "key_blue_key")),
     "yes: kill monster_soldier, touch trigger_multiple, touch trigger_multiple"},
    {QUAKE_2 BLUE_LOCK POINT("info_player_start", "200 200 24", NAME("base2")),
     "not known: the info_player_start at line * from another level, with its keys"},
    /* Flags 8 and 16 ask for no key. */
    {QUAKE_2 DOOR(FLAGS(24)), "yes: touch trigger_multiple"},
    /* The door in the way moves with one of its team, which it does not touch. */
    {QUAKE_2 AT(SPOT_BEYOND, "func_door", NAME("a") KEY("team", "t") KEY("wait", "-1"))
         DOOR(KEY("team", "t") KEY("wait", "-1")) AT(SPOT_A, "func_button", TARGET("A")),
     "yes: touch func_button, touch trigger_multiple"},
    {QUAKE_2 DOOR(NAME("door") KEY("wait", "-1")) AT(SPOT_A, "func_button", TARGET("wake"))
         AT(SPOT_B, "trigger_once", NAME("wake") TARGET("door") FLAGS(4)),
     "yes: touch func_button, touch trigger_once, touch trigger_multiple"},
    {QUAKE_2 IN_DOORWAY("func_explosive", ""), "yes: shoot func_explosive, touch trigger_multiple"},
    {QUAKE_2 IN_DOORWAY("func_explosive", NAME("a")), "no: *"},
    {QUAKE_2 IN_DOORWAY("func_wall", NAME("a") FLAGS(7)) AT(SPOT_A, "func_button", TARGET("a")),
     "yes: touch func_button, touch trigger_multiple*"},
    {QUAKE_2 DOOR(NAME("door")) LOGIC("target_crosslevel_target", TARGET("door")),
     "not known: the target_crosslevel_target at line *"},
    /* A laser only aims at its target. */
    {QUAKE_2 DOOR(NAME("door")) LOGIC("target_laser", TARGET("door")),
     "no: * [cannot-finish] [never-triggered]"},
    /* What cannot be followed may fire once the player has the key, or fire the exit itself. */
    {QUAKE_2 DOOR(NAME("door") KEY("wait", "-1")) POINT("key_blue_key", "200 200 16", "")
         LOGIC("trigger_key", NAME("lock") TARGET("door") KEY("item", "key_blue_key"))
             LOGIC("mod_thing", TARGET("lock")),
     "not known: the mod_thing at line *"},
    {HALLS START("") POINT("target_changelevel", "700 128 32", NAME("end"))
         LOGIC("mod_thing", TARGET("end")),
     "not known: the mod_thing at line *"},
    /* The timer runs from the start, but gets through only once the player has the key. */
    {QUAKE_2 DOOR(NAME("door") KEY("wait", "-1")) POINT("key_blue_key", "200 200 16", "")
         LOGIC("trigger_key", NAME("lock") TARGET("door") KEY("item", "key_blue_key"))
             LOGIC("func_timer", TARGET("lock") FLAGS(1)),
     "yes: touch key_blue_key, touch trigger_multiple"},
};

START_TEST(quake_2_is_followed) {
    assert_play("quake2", quake_2[_i]);
}
END_TEST

/* These games have no exit, so Quake's stands in. */
#define ARENA(start_keys) HALLS START(start_keys) AT(FAR_END, "trigger_changelevel", "")
#define DELAYED(spot)                                                                              \
    DOOR(NAME("door") KEY("wait", "9"))                                                            \
    AT(spot, "trigger_multiple", TARGET("relay") FLAGS(1))                                         \
    LOGIC("target_relay", NAME("relay") TARGET("delay"))                                           \
    LOGIC("target_delay", NAME("delay") TARGET("door"))

static Play quake_3[] = {
    {ARENA("") DELAYED(SPOT_A), "yes: touch trigger_multiple, touch trigger_changelevel"},
    {ARENA("") DELAYED(SPOT_BEYOND), "no: *the trigger_multiple at line * is behind the door*"},
    {ARENA("") DOOR(NAME("door")) LOGIC("target_script", TARGET("door")),
     "not known: the target_script at line *"},
    {ARENA("") DOOR(NAME("door")) LOGIC("func_timer", TARGET("door") FLAGS(1)),
     "yes: touch trigger_changelevel"},
    {ARENA("") DOOR(NAME("door")) AT(SPOT_A, "trigger_multiple", KEY("killtarget", "door")),
     "no: * [never-triggered]"},
    /* The gun lies outside the level, and is given to whoever spawns. */
    {ARENA(TARGET("give")) LOGIC("target_give", NAME("give") TARGET("gun"))
         POINT("weapon_railgun", "0 900 0", NAME("gun")),
     "yes: touch trigger_changelevel"},
    {ARENA("") POINT("weapon_railgun", "0 900 0", ""), "yes: touch trigger_changelevel [in-solid]"},
};

START_TEST(quake_3_is_followed) {
    assert_play("quake3", quake_3[_i]);
}
END_TEST

#define COUNTED(count)                                                                             \
    DOOR(NAME("door") KEY("wait", "-1"))                                                           \
    AT(SPOT_A, "trigger_once", KEY("target2", "n"))                                                \
    AT(SPOT_B, "trigger_once", TARGET("n"))                                                        \
    LOGIC("trigger_counter", NAME("n") TARGET("door") KEY("count", count))

static Play nexuiz[] = {
    {ARENA("") COUNTED("2"),
     "yes: touch trigger_once, touch trigger_once, touch trigger_changelevel"},
    {ARENA("") COUNTED("3"), "no: *counts to 3, but can only get to 2*"},
    {ARENA("") IN_DOORWAY("func_breakable", ""),
     "yes: shoot func_breakable, touch trigger_changelevel"},
    {ARENA("") IN_DOORWAY("trigger_hurt", ""), "no: *"},
    {ARENA("") IN_DOORWAY("trigger_hurt", KEY("dmg", "5")), "yes: touch trigger_changelevel"},
    {HALLS START("") LOGIC("target_assault_roundend", NAME("end")),
     "not known: the target_assault_roundend at line * by its objectives"},
};

START_TEST(nexuiz_and_xonotic_are_followed) {
    assert_play("nexuiz", nexuiz[_i]);
    assert_play("xonotic", nexuiz[_i]);
}
END_TEST

#define DOOM_3 HALLS START("") FIRED_EXIT("target_endlevel")
#define CALLED(name) KEY("name", name)
#define CARD(origin) POINT("item_keycard", origin, KEY("inv_name", "Card"))
#define LOCKED(lock) DOOR(CALLED("door") KEY("locked", lock) KEY("wait", "-1"))

#define MODEL_WALL                                                                                 \
    POINT("func_static", "264 128 0",                                                              \
          CALLED("wall") KEY("model", "wall.obj") KEY("mins", "-8 -32 0") KEY("maxs", "8 32 128"))

static Play doom_3[] = {
    {DOOM_3 MODEL_WALL, "no: *"},
    {DOOM_3 MODEL_WALL AT(SPOT_A, "trigger_once", TARGET("wall")),
     "yes: touch trigger_once, touch trigger_multiple"},
    {DOOM_3 DOOR(KEY("requires", "Card")) CARD("64 200 8"),
     "yes: touch item_keycard, unlock func_door, touch trigger_multiple"},
    {DOOM_3 DOOR(KEY("requires", "Card")) CARD("600 200 8"), "no: *is behind* [cannot-finish]"},
    {DOOM_3 LOCKED("1") AT(SPOT_A, "trigger_once", KEY("target1", "door")),
     "yes: touch trigger_once, touch trigger_multiple"},
    {DOOM_3 LOCKED("2") AT(SPOT_A, "trigger_once", TARGET("door")),
     "yes: touch trigger_once, touch func_door, touch trigger_multiple"},
    {DOOM_3 LOCKED("1"), "no: *nothing unlocks* [cannot-finish] [never-triggered]"},
    {DOOM_3 LOCKED("1") AT(SPOT_A, "trigger_once", KEY("call", "open_door")),
     "not known: the trigger_once at line * it calls a script"},
    /* The script is out of reach. */
    {DOOM_3 LOCKED("1") AT(SPOT_BEYOND, "trigger_once", KEY("call", "open_door")), "no: *"},
    {DOOM_3 IN_DOORWAY("func_mover", ""), "not known: the func_mover at line * a script moves it"},
    {DOOM_3 IN_DOORWAY("func_static", CALLED("wall")) AT(SPOT_A, "trigger_once", TARGET("remove"))
         LOGIC("func_remove", CALLED("remove") TARGET("wall")),
     "yes: touch trigger_once, touch trigger_multiple"},
    {HALLS START("") AT(FAR_END, "trigger_once", KEY("call", "end")),
     "not known: the trigger_once at line * it calls a script"},
};

START_TEST(doom_3_is_followed) {
    assert_play("doom3", doom_3[_i]);
}
END_TEST

#define LOCKED_DOOR(keys) IN_DOORWAY("atdm:mover_door", CALLED("door") KEY("locked", "1") keys "")
#define KEYED_DOOR LOCKED_DOOR(KEY("used_by", "key") KEY("pickable", "0"))
#define DOOR_KEY(origin, keys) POINT("atdm:key_simple", origin, CALLED("key") keys "")
#define PICK POINT("atdm:playertools_lockpick_snake", "64 64 8", KEY("inv_map_start", "1"))
#define OBJECTIVES LOGIC("atdm:target_addobjectives", "")

static Play dark_mod[] = {
    {DOOM_3 KEYED_DOOR DOOR_KEY("32 220 8", ""),
     "yes: use atdm:key_simple, unlock atdm:mover_door, touch trigger_multiple"},
    {DOOM_3 KEYED_DOOR DOOR_KEY("600 200 8", "") PICK, "no: *is behind* [cannot-finish]"},
    {DOOM_3 KEYED_DOOR DOOR_KEY("600 200 8", KEY("inv_map_start", "1")),
     "yes: unlock atdm:mover_door, touch trigger_multiple"},
    {DOOM_3 LOCKED_DOOR(KEY("used_by", "key")) DOOR_KEY("600 200 8", "") PICK,
     "yes: unlock atdm:mover_door, touch trigger_multiple"},
    {DOOM_3 LOCKED_DOOR(KEY("pickable", "0")) DOOR_KEY("200 220 8", "")
         AT(SPOT_A, "atdm:froblock", KEY("locked", "1") KEY("used_by", "key") TARGET("door")),
     "yes: use atdm:key_simple, unlock atdm:froblock, touch trigger_multiple"},
    {HALLS START("") OBJECTIVES KEYED_DOOR DOOR_KEY("32 220 8", ""),
     "not known: the atdm:target_addobjectives at line * by its objectives"},
    {HALLS START("") OBJECTIVES KEYED_DOOR, "not known: * by its objectives [no-key]"},
};

START_TEST(the_dark_mod_is_followed) {
    assert_play("darkmod", dark_mod[_i]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("logic of id Tech games");
    TCase *tests = add_case_in_folder(suite, "play");
    ADD_TABLE_TEST(tests, quake_2_is_followed, quake_2);
    ADD_TABLE_TEST(tests, quake_3_is_followed, quake_3);
    ADD_TABLE_TEST(tests, nexuiz_and_xonotic_are_followed, nexuiz);
    ADD_TABLE_TEST(tests, doom_3_is_followed, doom_3);
    ADD_TABLE_TEST(tests, the_dark_mod_is_followed, dark_mod);
    return suite;
}
