/* Tests whether a level can be finished, by which steps, and what is named if it cannot. */
#include "tests/play/scenes.h"

static const Scene causes[] = {
    {HALLS START(""), "no: the level has no exit", .findings = "cannot-finish"},
    {LEVEL DOOR(SILVER) SILVER_KEY("400 64 24", ""),
     "no: the exit at line 36 is behind the silver door at line 47; the silver key is behind the "
     "silver door",
     .findings = "cannot-finish"},
    {LEVEL DOOR(NAME("a") STAYS) BUTTON(SPOT_BEYOND, TARGET("a")),
     "no: *; the func_button at line 61 is behind the func_door", .findings = "cannot-finish"},
    {LEVEL DOOR(SILVER) SLAB("func_door", KEY("angle", "-1") SILVER, 640, 0, 0, 656, 256, 128)
         SILVER_KEY("64 64 24", ""),
     "no: *the silver key is used up", .findings = "cannot-finish"},
    /* The doorway is left 24 wide. */
    {LEVEL SOLID(256, 120, 0, 272, 160, 128), "no: the exit at line 36 is out of reach: *24*",
     .findings = "cannot-finish unreachable"},
};
SCENE_TEST(a_level_that_cannot_be_finished_names_the_cause, causes)

/* The exit is on a gallery 256 up, over a shaft at the end of the second hall. */
#define GALLERY                                                                                    \
    HALLS START("") ROOM(640, 0, 128, 768, 128, 384) ROOM(768, 0, 256, 1024, 128, 384)             \
        VOLUME("trigger_changelevel", "", 992, 0, 256, 1024, 128, 384)
/* It fills the shaft's floor, and rises by 16 + 240. */
#define RISING(keys)                                                                               \
    ROOM(640, 0, -16, 768, 128, 0)                                                                 \
    SLAB("func_door", KEY("angle", "-1") KEY("lip", "-240") NAME("lift") keys "", 640, 0, -16,     \
         768, 128, 0)
#define BESIDE_LIFT(keys)                                                                          \
    SLAB("func_button", TARGET("lift") KEY("angle", "0") keys "", 764, 48, 32, 772, 80, 64)
/* Four bars round a button on the first hall's west wall, with a gap of 16 between each two. */
#define CAGE(keys)                                                                                 \
    ENTITY("func_door",                                                                            \
           KEY("angle", "-1") keys BOX(0, 88, 0, 64, 96, 128, "bar")                               \
               BOX(0, 160, 0, 64, 168, 128, "bar") BOX(56, 96, 0, 64, 120, 128, "bar")             \
                   BOX(56, 136, 0, 64, 160, 128, "bar"))
#define CAGED_BUTTON(keys)                                                                         \
    SLAB("func_button", TARGET("a") KEY("angle", "180") keys "", 0, 112, 32, 8, 144, 64)

static const Scene walkthroughs[] = {
    {LEVEL BUTTON(SPOT_A, TARGET("b")) CLOSET PASSAGE(128) IN_PASSAGE(NAME("b") STAYS), JUST_LEAVE,
     .findings = ""},
    {LEVEL DOOR(SILVER) SILVER_KEY("64 64 24", ""),
     "yes: touch item_key1, unlock func_door, touch trigger_changelevel", .findings = ""},
    {LEVEL DOOR(NAME("a") STAYS) LOGIC("trigger_counter", NAME("c") TARGET("a"))
         BUTTON(SPOT_A, TARGET("c") STAYS) BUTTON(SPOT_B, TARGET("c") STAYS),
     "yes: touch func_button, touch func_button, touch trigger_changelevel", .findings = ""},
    {LEVEL DOOR(NAME("a") STAYS) POINT("monster_army", "200 64 24", TARGET("a")),
     "yes: kill monster_army, touch trigger_changelevel", .findings = ""},
    {LEVEL DOOR(NAME("a") STAYS) CAGE(NAME("cage") STAYS) CAGED_BUTTON(KEY("health", "1"))
         BUTTON(SPOT_BEYOND, TARGET("cage")),
     "yes: shoot func_button, touch trigger_changelevel", .findings = ""},
    {LEVEL DOOR(NAME("a") STAYS) CAGE(NAME("cage") STAYS) CAGED_BUTTON("")
         BUTTON(SPOT_BEYOND, TARGET("cage")),
     "no: *", .findings = "cannot-finish"},
};
SCENE_TEST(a_walkthrough_has_only_what_is_needed, walkthroughs)

static const Scene rides[] = {
    /* Its trigger can be touched only from on it, but the player may step off again. */
    {GALLERY RISING(STAYS) VOLUME("trigger_once", TARGET("lift"), 720, 0, 0, 768, 48, 32),
     "yes: touch trigger_once, touch trigger_changelevel", .findings = "softlock"},
    /* Time is left out, so the player may catch it or miss it. */
    {GALLERY RISING(STAYS) BUTTON(SPOT_A, TARGET("lift")),
     "yes: touch func_button, touch trigger_changelevel", .findings = "softlock",
     "*to touch the func_button*"},
    {GALLERY RISING(FLAGS(32)) BESIDE_LIFT(""), "yes: touch func_button, touch trigger_changelevel",
     .findings = ""},
};
SCENE_TEST(a_door_carries_the_player_who_stands_on_it, rides)

#define HACK LOGIC("info_notnull", KEY("think", "spawn_boss") TARGET("a"))

static const Scene doubts[] = {
    {LEVEL DOOR(NAME("a") STAYS) HACK, "not known: the info_notnull at line 61 cannot be followed*",
     .findings = "(unfollowed)"},
    {LEVEL DOOR(NAME("a") STAYS) HACK BUTTON(SPOT_A, TARGET("a")),
     "yes: touch func_button, touch trigger_changelevel", .findings = ""},
    /* It cannot help with a door that it does not target. */
    {LEVEL DOOR(SILVER) SILVER_KEY("400 64 24", "") CLOSET PASSAGE(128) IN_PASSAGE(NAME("a")) HACK,
     "no: *the silver key is behind*", .findings = "cannot-finish"},
};
SCENE_TEST(logic_that_is_not_followed_leaves_the_answer_open, doubts)

#define NO_KEY_ON_HARD LEVEL DOOR(SILVER) SILVER_KEY("64 64 24", FLAGS(1024))
#define DEATHMATCH_WALL                                                                            \
    LEVEL POINT("info_player_deathmatch", "96 64 40", "") POINT("monster_army", "200 64 24", "")   \
        IN_DOORWAY("func_wall", FLAGS(1792))

static const Scene variants[] = {
    {NO_KEY_ON_HARD, "no: *", .findings = "cannot-finish (no-key)",
     "on hard, no exit can be reached: *the silver key is not in the level"},
    {NO_KEY_ON_HARD, "yes: touch item_key1, *", .findings = "", .setting = "skill=easy"},
    {NO_KEY_ON_HARD, "no: *", .findings = "cannot-finish (no-key)", "no exit can be reached: *",
     "skill=hard"},
    /* The door is only on hard, and the walkthrough is for normal. */
    {LEVEL DOOR(FLAGS(784)) SILVER_KEY("64 64 24", ""), JUST_LEAVE, .findings = ""},
    {LEVEL DOOR(FLAGS(784)) SILVER_KEY("64 64 24", ""), "yes: touch item_key1, *", .findings = "",
     .setting = "skill=hard"},
    {DEATHMATCH_WALL, JUST_LEAVE, .findings = "", .setting = "mode=single"},
    {DEATHMATCH_WALL, "no: *", .findings = "(cannot-finish) (unreachable)",
     .setting = "mode=deathmatch"},
    {ARENA, "no: the level has no exit", .findings = "(cannot-finish)"},
};
SCENE_TEST(each_skill_and_mode_is_judged_by_itself, variants)

START_TEST(a_summary_tells_the_skills_apart) {
    g_auto(Played) played = played_in("quake", NULL, NO_KEY_ON_HARD);
    g_autofree char *summary = bn_verdict_summary(played.verdict);
    ck_assert_str_eq(summary, "yes on easy and normal; no on hard");
    ck_assert_int_eq(played.verdict->steps.count, 3);
}
END_TEST

#define CHTHON(keys) POINT("monster_boss", "128 200 24", NAME("wake") TARGET("a") keys "")
#define BOLT(name) BUTTON(SPOT_A, TARGET(name)) LOGIC("event_lightning", NAME("bolt"))
#define SHUB HALLS START("") POINT("monster_oldone", "500 128 24", "")
#define INTO_SHUB                                                                                  \
    AT(SPOT_A, "trigger_teleport", TARGET("ball"))                                                 \
    POINT("misc_teleporttrain", "400 128 64", NAME("ball") TARGET("p"))                            \
    POINT("path_corner", "500 128 24", NAME("p") TARGET("p"))

static const Scene bosses[] = {
    {LEVEL DOOR(NAME("a") STAYS) CHTHON("") BOLT("bolt"),
     "yes: touch func_button*, touch trigger_changelevel", .findings = ""},
    {LEVEL DOOR(NAME("a") STAYS) CHTHON(""), "no: *", .findings = "cannot-finish never-triggered"},
    {SHUB INTO_SHUB, "yes: touch trigger_teleport", .findings = ""},
    {SHUB, "no: *", .findings = "cannot-finish"},
};
SCENE_TEST(a_boss_dies_in_its_own_way, bosses)

Suite *test_suite(void) {
    Suite *suite = suite_create("finish");
    TCase *tests = add_case_in_folder(suite, "finish");
    ADD_TABLE_TEST(tests, a_level_that_cannot_be_finished_names_the_cause, causes);
    ADD_TABLE_TEST(tests, a_walkthrough_has_only_what_is_needed, walkthroughs);
    ADD_TABLE_TEST(tests, a_door_carries_the_player_who_stands_on_it, rides);
    ADD_TABLE_TEST(tests, logic_that_is_not_followed_leaves_the_answer_open, doubts);
    ADD_TABLE_TEST(tests, each_skill_and_mode_is_judged_by_itself, variants);
    tcase_add_test(tests, a_summary_tells_the_skills_apart);
    ADD_TABLE_TEST(tests, a_boss_dies_in_its_own_way, bosses);
    return suite;
}
