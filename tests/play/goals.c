/* Tests the starts and items that are stuck, out of reach, or had at a price. */
#include "tests/play/scenes.h"

#define PILLAR SOLID(400, 0, 0, 528, 96, 128)
#define CELLS(origin) POINT("item_cells", origin, "")

static const Scene spawns[] = {
    {LEVEL PILLAR CELLS("440 32 24"), JUST_LEAVE, .findings = "in-solid",
     "the item_cells is stuck in a solid*"},
    {LEVEL PILLAR POINT("monster_army", "464 104 24", ""), JUST_LEAVE, .findings = "in-solid",
     "the monster_army is stuck in a solid*"},
    {LEVEL PILLAR POINT("monster_army", "464 112 24", ""), JUST_LEAVE, .findings = ""},
    /* An ogre collides as a box 64 wide. */
    {LEVEL PILLAR POINT("monster_ogre", "464 112 24", ""), JUST_LEAVE, .findings = "in-solid"},
    /* The game lifts an item by 6, and a monster steps up by 18. */
    {LEVEL CELLS("400 64 -4"), JUST_LEAVE, .findings = ""},
    {LEVEL CELLS("400 64 -12"), JUST_LEAVE, .findings = "in-solid"},
    {LEVEL POINT("monster_army", "400 64 8", ""), JUST_LEAVE, .findings = ""},
    {LEVEL POINT("monster_army", "400 64 0", ""), JUST_LEAVE, .findings = "in-solid"},
    /* An item falls by at most 256. */
    {LEVEL ROOM(400, 0, 128, 528, 96, 512) CELLS("440 32 400"), JUST_LEAVE, .findings = "in-solid",
     "* falls out of the level"},
    {LEVEL ROOM(400, 0, 128, 528, 96, 512) CELLS("440 32 200"), JUST_LEAVE, .findings = ""},
    {LEVEL POINT("monster_zombie", "400 4 64", FLAGS(1)), JUST_LEAVE, .findings = ""},
    {LEVEL POINT("monster_zombie", "400 4 64", ""), JUST_LEAVE, .findings = "in-solid"},
    {HALLS EXIT PILLAR POINT("info_player_start", "464 48 24", ""),
     "no: the player has nowhere to stand at the start", .findings = "cannot-finish in-solid"},
};
SCENE_TEST(an_entity_needs_room_where_it_spawns, spawns)

/* An alcove high in the wall of a shaft over the second hall. */
#define ALCOVE(floor) ROOM(400, 0, 128, 656, 256, 640) ROOM(400, 256, floor, 656, 384, 640)
/* A gallery leads on from the closet. A stretch of it is flooded, too long for any jump. */
#define MOAT(texture)                                                                              \
    LEVEL CLOSET PASSAGE(128) ROOM(256, 320, 0, 1280, 448, 128) ROOM(256, 320, -16, 1152, 448, 0)  \
        LIQUID(texture, 256, 320, -16, 1152, 448, 0) CELLS("1232 400 0")

static const Scene items[] = {
    {LEVEL CLOSET PASSAGE(40) CELLS("32 400 0"), JUST_LEAVE, .findings = "unreachable",
     "the item_cells is out of reach: *40*"},
    {LEVEL CLOSET PASSAGE(56) CELLS("32 400 0"), JUST_LEAVE, .findings = ""},
    {LEVEL ALCOVE(400) CELLS("500 340 400"), JUST_LEAVE, .findings = "unreachable"},
    {LEVEL ALCOVE(200) CELLS("500 340 200"), JUST_LEAVE, .findings = "(unreachable)",
     "the item_cells is reached only by a rocket jump: *"},
    {MOAT("*water"), JUST_LEAVE, .findings = ""},
    {MOAT("*slime"), JUST_LEAVE, .findings = "(unreachable)", "* reached only through slime: *"},
    {MOAT("*lava"), JUST_LEAVE, .findings = "unreachable"},
    {MOAT("*lava") POINT("item_artifact_envirosuit", "64 64 24", ""), JUST_LEAVE,
     .findings = "unreachable"},
    {MOAT("*lava") POINT("item_artifact_invulnerability", "64 64 24", ""), JUST_LEAVE,
     .findings = "(unreachable)", "* reached only through lava, with protection: *"},
    {LEVEL CLOSET PASSAGE(128) CELLS("32 400 0")
         VOLUME("trigger_hurt", KEY("dmg", "1000"), 96, 256, 0, 160, 320, 128),
     JUST_LEAVE, .findings = "unreachable"},
    {LEVEL CLOSET PASSAGE(128) CELLS("32 400 0")
         VOLUME("trigger_hurt", KEY("dmg", "10"), 96, 256, 0, 160, 320, 128),
     JUST_LEAVE, .findings = ""},
};
SCENE_TEST(an_item_is_free_or_has_a_price_or_cannot_be_had, items)

START_TEST(items_are_grouped_by_what_keeps_the_player_out) {
    g_auto(Played) played =
        played_in("quake", NULL,
                  LEVEL CELLS("16 400 0") CELLS("100 400 0") CELLS("500 340 400") CELLS("200 400 0")
                      CLOSET PASSAGE(40) ALCOVE(400));
    assert_verdict(&played, &(Scene){NULL, JUST_LEAVE, .findings = "unreachable unreachable",
                                     "the item_cells and 2 more are out of reach: *"});
    const BnPlayFinding *closet = played.verdict->findings.at[0];
    ck_assert_int_eq(closet->entities.count, 3);
    ck_assert_int_eq(closet->entities.at[0]->line, 47);
    ck_assert_int_eq(closet->entities.at[1]->line, 51);
    ck_assert_int_eq(closet->entities.at[2]->line, 59);
    ck_assert_double_eq_tol(closet->blocker.measured, 40, 0.01);
    ck_assert_int_eq(bn_finding_line(played.verdict->findings.at[1]), 55);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("goals");
    TCase *tests = add_case_in_folder(suite, "goals");
    ADD_TABLE_TEST(tests, an_entity_needs_room_where_it_spawns, spawns);
    ADD_TABLE_TEST(tests, an_item_is_free_or_has_a_price_or_cannot_be_had, items);
    tcase_add_test(tests, items_are_grouped_by_what_keeps_the_player_out);
    return suite;
}
