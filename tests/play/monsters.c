/* Tests which monsters can be killed. Each opens the way to the exit when it dies. */
#include "tests/play/scenes.h"

#define GUARDED(classname, origin) LEVEL DOOR(NAME("a") STAYS) POINT(classname, origin, TARGET("a"))
#define KILLS(classname) "yes: *kill " classname ", touch trigger_changelevel"
#define NEVER                                                                                      \
    "no: *", .findings = "cannot-finish unreachable",                                              \
             "* can be neither reached nor shot, and never arrives: *"

/* A slit at eye height into the closet. */
#define SLIT ROOM(0, 256, 40, 256, 320, 56)
/* A chimney from the first hall, a duct, and a loft that lies 64 below the duct. */
#define LOFT                                                                                       \
    ROOM(0, 0, 128, 96, 96, 672) ROOM(96, 0, 576, 544, 96, 672) ROOM(448, 96, 512, 544, 448, 672)
/* A channel from the closet to a tank that is out of sight, over a weir 64 high. */
#define TANK(surface)                                                                              \
    CLOSET SLIT ROOM(256, 384, 0, 704, 448, 128) ROOM(576, 448, 0, 704, 640, 128)                  \
        SOLID(500, 384, 0, 516, 448, 64) LIQUID("*water", 0, 320, 0, 704, 640, surface)

static const Scene moves[] = {
    {GUARDED("monster_army", "64 400 24") CLOSET, NEVER},
    {GUARDED("monster_army", "64 400 24") CLOSET SLIT, KILLS("monster_army"),
     .findings = "(confined)", "the monster_army cannot walk to any ground that player reaches"},
    {GUARDED("monster_army", "64 400 24") CLOSET PASSAGE(64), KILLS("monster_army"),
     .findings = ""},
    {GUARDED("monster_wizard", "64 400 40") CLOSET SLIT, KILLS("monster_wizard"), .findings = ""},
    {GUARDED("monster_wizard", "496 400 560") LOFT, KILLS("monster_wizard"), .findings = ""},
    {GUARDED("monster_army", "496 400 536") LOFT, NEVER},
    {GUARDED("monster_fish", "640 600 28") TANK(128), KILLS("monster_fish"), .findings = ""},
    {GUARDED("monster_fish", "640 600 28") TANK(60), NEVER},
};
SCENE_TEST(a_monster_is_shot_wherever_it_can_get_to, moves)

#define DESTINATION(name, origin) POINT("info_teleport_destination", origin, NAME(name))
#define AMBUSH(to, keys)                                                                           \
    GUARDED("monster_army", "64 400 24")                                                           \
    CLOSET VOLUME("trigger_teleport", NAME("go") TARGET(to) keys "", 32, 368, 0, 96, 432, 64)      \
        DESTINATION("hall", "200 64 8")
/* It arrives on a door, which sinks by 128 to leave it in a second teleporter. */
#define RELAY_CLOSET                                                                               \
    ROOM(400, 320, -128, 496, 416, 128)                                                            \
    DESTINATION("relay", "448 368 8")                                                              \
    SLAB("func_door", KEY("angle", "-2") KEY("lip", "0") NAME("sink") STAYS, 400, 320, -128, 496,  \
         416, 0)                                                                                   \
    VOLUME("trigger_teleport", TARGET("hall"), 400, 320, -128, 496, 416, -96)

static const Scene arrivals[] = {
    {AMBUSH("hall", "") BUTTON(SPOT_A, TARGET("go")),
     "yes: touch func_button, kill monster_army, touch trigger_changelevel", .findings = ""},
    {AMBUSH("hall", "") BUTTON(SPOT_BEYOND, TARGET("go")), "no: *", .findings = "cannot-finish"},
    {AMBUSH("hall", ""), "no: *", .findings = "cannot-finish never-triggered"},
    /* This teleporter takes only players. */
    {AMBUSH("hall", FLAGS(1)) BUTTON(SPOT_A, TARGET("go")), NEVER},
    {AMBUSH("relay", "") RELAY_CLOSET BUTTON(SPOT_A, TARGET("go")) BUTTON(SPOT_B, TARGET("sink")),
     "yes: touch func_button, touch func_button, kill monster_army, touch trigger_changelevel",
     .findings = ""},
    {AMBUSH("relay", "") RELAY_CLOSET BUTTON(SPOT_A, TARGET("go"))
         BUTTON(SPOT_BEYOND, TARGET("sink")),
     "no: *", .findings = "cannot-finish"},
};
SCENE_TEST(a_monster_in_a_closet_arrives_once_it_is_sent, arrivals)

Suite *test_suite(void) {
    Suite *suite = suite_create("monsters");
    TCase *tests = add_case_in_folder(suite, "monsters");
    ADD_TABLE_TEST(tests, a_monster_is_shot_wherever_it_can_get_to, moves);
    ADD_TABLE_TEST(tests, a_monster_in_a_closet_arrives_once_it_is_sent, arrivals);
    return suite;
}
