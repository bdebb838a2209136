/* Plays levels of Source games, which are wired by connections. */
#include "tests/games/logic.h"
#include "tests/map/sample_text.h"

#define SIDE(a, b, c, material)                                                                    \
    "side{" KEY("plane", "(" a ") (" b ") (" c ")") KEY("material", material) "}"
#define SOLID_BOX(x0, y0, z0, x1, y1, z1, material)                                                \
    "solid{" SIDE(#x0 " 0 0", #x0 " 1 0", #x0 " 0 1", material)                                    \
        SIDE(#x1 " 0 0", #x1 " 0 1", #x1 " 1 0", material)                                         \
            SIDE("0 " #y0 " 0", "0 " #y0 " 1", "1 " #y0 " 0", material)                            \
                SIDE("0 " #y1 " 0", "1 " #y1 " 0", "0 " #y1 " 1", material)                        \
                    SIDE("0 0 " #z0, "1 0 " #z0, "0 1 " #z0, material)                             \
                        SIDE("0 0 " #z1, "0 1 " #z1, "1 0 " #z1, material) "}\n"

#define OUTPUTS(keys) "connections\n{\n" keys "}\n"
#define THING(classname, members) VMF_ENTITY(classname, KEY("origin", "96 128 8") members "")
#define ROOMS                                                                                      \
    VMF_WORLD(KEY("_world", "solid"))                                                              \
    VMF_ENTITY("func_room", FIRST_HALL(SOLID_BOX) DOORWAY(SOLID_BOX, "air") SECOND_HALL(SOLID_BOX))
#define LEVEL                                                                                      \
    ROOMS THING("info_player_start", "") VMF_ENTITY("trigger_changelevel", FAR_END(SOLID_BOX))
#define GATE(keys)                                                                                 \
    VMF_ENTITY("func_door", NAME("Gate_1") KEY("movedir", "-90 0 0") KEY("wait", "-1")             \
                                keys DOORWAY(SOLID_BOX, "wall"))
#define BUTTON(spot, keys, outputs)                                                                \
    VMF_ENTITY("func_button", FLAGS(1025) keys OUTPUTS(outputs) spot(SOLID_BOX))
#define PRESSED(connection) KEY("OnPressed", connection)
#define TRIGGER(classname, spot, keys, outputs)                                                    \
    VMF_ENTITY(classname, FLAGS(1) keys OUTPUTS(outputs) spot(SOLID_BOX))
#define OPEN "gate_1,Open,,0,-1"
#define COUNTER(keys, output)                                                                      \
    THING("math_counter", NAME("n") KEY("max", "2") keys OUTPUTS(KEY(output, OPEN)))
#define RELAY(keys) THING("logic_relay", NAME("relay") keys OUTPUTS(KEY("OnTrigger", OPEN)))
#define DISABLED KEY("StartDisabled", "1")

#define BY_BUTTON "yes: use func_button, touch trigger_changelevel"

/* Each follows LEVEL. */
static Play half_life_2[] = {
    {GATE("") BUTTON(SPOT_A, "", PRESSED(OPEN)), BY_BUTTON},
    {GATE("") BUTTON(SPOT_BEYOND, "", PRESSED(OPEN)),
     "no: *the func_button at line * is behind the door* [cannot-finish]"},
    {GATE("") BUTTON(SPOT_A, "", PRESSED("gate_2,Open,,0,-1")),
     "no: *the nearest name is \"gate_2\"* [cannot-finish] [never-triggered]"},
    {GATE("") BUTTON(SPOT_A, "", PRESSED("gate*,Open,,0,-1")), BY_BUTTON},
    {GATE("") BUTTON(SPOT_A, "", PRESSED("func_door,Toggle,,0,1")), BY_BUTTON},
    {GATE("") BUTTON(SPOT_A, "", PRESSED("gate_1,Kill")), BY_BUTTON},
    {GATE("") BUTTON(SPOT_A, "", PRESSED("gate_1,Color,255 0 0,0,-1")), "no: *"},
    {GATE("") BUTTON(SPOT_A, "", PRESSED("gate_1,SetToggleState,0,0,-1")),
     "not known: the func_button at line *"},
    {GATE("") THING("scripted_sequence", OUTPUTS(KEY("OnEndSequence", OPEN))),
     "not known: the scripted_sequence at line *"},
    {GATE("") BUTTON(SPOT_A, "", PRESSED("!player,AddOutput,origin 700 128 8,0,-1")),
     "not known: the func_button at line * keys or outputs"},
    {GATE("") THING("logic_auto", OUTPUTS(KEY("OnMapSpawn", OPEN))),
     "yes: touch trigger_changelevel"},
    {GATE(KEY("spawnpos", "1")), "yes: touch trigger_changelevel*"},

    /* Delays give the order: a locked door does not open. */
    {GATE(FLAGS(2048))
         BUTTON(SPOT_A, "", PRESSED("gate_1,Open,,1,1") PRESSED("gate_1,Unlock,,0,1")),
     BY_BUTTON},
    {GATE(FLAGS(2048))
         BUTTON(SPOT_A, "", PRESSED("gate_1,Open,,0,1") PRESSED("gate_1,Unlock,,1,1")),
     "no: *"},
    {GATE(FLAGS(2304)) BUTTON(SPOT_A, "", PRESSED("gate_1,Unlock,,0,-1")),
     "yes: use func_button, use func_door, touch trigger_changelevel"},
    {GATE("") TRIGGER("trigger_multiple", SPOT_A, "",
                      KEY("OnStartTouch", OPEN) KEY("OnEndTouch", "gate_1,Close,,0,-1")),
     "yes: touch trigger_multiple, touch trigger_changelevel"},

    /* The relay is on for five seconds. */
    {GATE("") RELAY(DISABLED) BUTTON(SPOT_A, "", PRESSED("relay,Trigger,,0,-1"))
         TRIGGER("trigger_once", SPOT_B, "",
                 KEY("OnTrigger", "relay,Enable,,0,-1") KEY("OnTrigger", "relay,Disable,,5,-1")),
     "yes: touch trigger_once, use func_button, touch trigger_changelevel"},
    {GATE("") RELAY(DISABLED) BUTTON(SPOT_A, "", PRESSED("relay,Trigger,,0,-1")), "no: *"},

    {GATE("") COUNTER("", "OnHitMax") BUTTON(SPOT_A, "", PRESSED("n,Add,1,0,2")),
     "yes: use func_button, use func_button, touch trigger_changelevel"},
    {GATE("") COUNTER("", "OnHitMax") BUTTON(SPOT_A, "", PRESSED("n,Add,1,0,1")),
     "no: *counts to 2, but can only get to 1*"},
    {GATE("") COUNTER("", "OnHitMax")
         BUTTON(SPOT_A, "", PRESSED("n,Add,1,0,-1") PRESSED("!self,Kill,,0,-1")),
     "no: *"},
    {GATE("") COUNTER(KEY("startvalue", "2"), "OnHitMin")
         BUTTON(SPOT_A, "", PRESSED("n,Subtract,2,0,-1")),
     BY_BUTTON},
    /* The second button starts the count again, so it must not come between the other two. */
    {GATE("") COUNTER("", "OnHitMax") BUTTON(SPOT_A, "", PRESSED("n,Add,1,0,1"))
         BUTTON(SPOT_B, "", PRESSED("n,SetValueNoFire,0,0,-1"))
             TRIGGER("trigger_once", SPOT_B, "", KEY("OnTrigger", "n,Add,1,0,-1")),
     "yes: *touch trigger_changelevel [softlock]*"},
    {GATE("") "entity\n{\nconnections\n{\n\"OnTrigger\"\n}\n}\n",
     "error: test.map:*: expected the key's quoted value*"},
};

START_TEST(half_life_2_is_followed) {
    g_autofree char *text = g_strconcat(LEVEL, half_life_2[_i][0], NULL);
    assert_play("halflife2", (Play){text, half_life_2[_i][1]});
}
END_TEST

START_TEST(connections_lead_into_an_instance_and_out_again) {
    write_file("part.vmf", THING("logic_relay", NAME("in") OUTPUTS(KEY("OnTrigger", "out,Trigger")))
                               THING("logic_relay", NAME("out")));
    g_autofree char *text = g_strconcat(
        LEVEL, GATE("") BUTTON(SPOT_A, "", PRESSED("part,instance:in;Trigger,,0,-1")),
        INSTANCE("part.vmf", NAME("part") OUTPUTS(KEY("instance:out;OnTrigger", OPEN))), NULL);
    assert_play("halflife2", (Play){text, BY_BUTTON});
}
END_TEST

START_TEST(a_round_that_is_won_by_objectives_is_not_known) {
    assert_play("tf2", (Play){ROOMS THING("info_player_teamspawn", KEY("TeamNum", "2"))
                                  THING("item_teamflag", KEY("TeamNum", "3")),
                              "not known: the item_teamflag at line * by its objectives"});
    assert_play("cstrike_source",
                (Play){ROOMS THING("info_player_terrorist", "")
                           VMF_ENTITY("func_bomb_target", FAR_END(SOLID_BOX)),
                       "not known: the func_bomb_target at line * by its objectives"});
}
END_TEST

#define PIT(box) box(400, 0, -400, 528, 96, 0, "air")
#define PIT_FLOOR(box) box(400, 0, -400, 528, 96, -368, "trigger")
#define OVER_PIT LEVEL VMF_ENTITY("func_room", PIT(SOLID_BOX))

START_TEST(a_pit_is_no_warning_if_it_sets_off_what_is_not_followed) {
    assert_play("halflife2", (Play){OVER_PIT, "yes: touch trigger_changelevel [softlock]"});
    g_autofree char *text = g_strconcat(
        OVER_PIT,
        TRIGGER("trigger_multiple", PIT_FLOOR, "", KEY("OnStartTouch", "back,Teleport,,0,-1"))
            THING("point_teleport", NAME("back") KEY("target", "!player")),
        NULL);
    assert_play("halflife2", (Play){text, "yes: touch trigger_changelevel"});
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("logic of Source games");
    TCase *tests = add_case_in_folder(suite, "play");
    ADD_TABLE_TEST(tests, half_life_2_is_followed, half_life_2);
    tcase_add_test(tests, connections_lead_into_an_instance_and_out_again);
    tcase_add_test(tests, a_round_that_is_won_by_objectives_is_not_known);
    tcase_add_test(tests, a_pit_is_no_warning_if_it_sets_off_what_is_not_followed);
    return suite;
}
