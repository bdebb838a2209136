/* Each game's maps are guessed rightly, in any syntax and whatever the editor calls the game. */
#include "map/game/game.h"
#include "map/read/read.h"
#include "tests/map/sample_text.h"

#define POINTS "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) "
#define AXES "[ 1 0 0 0 ] [ 0 -1 0 0 ] "
#define HAS(classname) ENTITY(classname, "")

/* '@' stands for the texture. */
static const char *const syntaxes[] = {
    POINTS "@ 0 0 0 1 1",
    POINTS "@ 0 0 0 1 1 0 0 0",
    POINTS "@ " AXES "0 1 1",
    POINTS "@ " AXES "0 1 1 0 0 0",
    "brushDef { " POINTS MATRIX "@ 0 0 0 }",
};

static const struct {
    const char *game, *texture, *world_keys, *entities;
} levels[] = {
    {"quake", "city2_1", KEY("wad", "a.wad"), HAS("monster_knight")},
    {"quake", "*lava1", KEY("wad", "a.wad") KEY("worldtype", "1"), HAS("item_rockets")},
    {"quake", "wall", KEY("wad", "a"),
     HAS("monster_dog") HAS("item_armor1") HAS("weapon_plasmagun")},
    {"halflife", "wall", KEY("wad", "a.wad;c:\\tools\\zhlt.wad"), ""},
    {"halflife", "aaatrigger", KEY("wad", "a.wad"), ""},
    {"halflife", "wall", KEY("wad", "a.wad"), ENTITY("func_wall", KEY("zhlt_noclip", "1"))},
    {"halflife", "wall", KEY("wad", "a.wad"), HAS("monster_barney") HAS("monster_zombie")},
    {"cstrike", "aaatrigger", KEY("wad", "halflife.wad"), HAS("multi_manager") HAS("func_buyzone")},
    {"quake2", "e1u1/floor", "", ""},
    {"quake2", "common/caulk", "", HAS("monster_gunner") HAS("weapon_railgun")},
    {"quake3", "base/wall", "", HAS("weapon_plasmagun") HAS("weapon_railgun")},
    {"nexuiz", "common/caulk", "", HAS("target_position") HAS("weapon_nex") HAS("item_shells")},
    {"xonotic", "common/caulk", "", HAS("weapon_electro") HAS("weapon_hagar") HAS("weapon_vortex")},
    {"unvanquished", "common/caulk", "", HAS("target_location") HAS("team_alien_spawn")},
    {"darkmod", "wall", "", HAS("atdm:loot_vase")},
    {"func_godot", "wall", "", HAS("func_geo")},
};

static BnGame *guess(const char *text) {
    g_autoptr(BnMap) map = parse_map(text);
    g_autoptr(GError) error = NULL;
    BnGame *game = bn_game_guess(map, &error);
    ck_assert_msg(game, "%s", error ? error->message : "");
    return game;
}

START_TEST(classes_and_keys_outweigh_the_syntax) {
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(syntaxes); i++) {
        g_autoptr(GString) text = g_string_new(i % 2 ? "// Game: Some Mod\n" : "");
        g_string_append_printf(text, WORLD("%s{\n%s\n}\n") "%s", levels[_i].world_keys,
                               syntaxes[i / 2], levels[_i].entities);
        g_string_replace(text, "@", levels[_i].texture, 0);
        g_autoptr(BnGame) game = guess(text->str);
        ck_assert_msg(g_str_equal(bn_game_name(game), levels[_i].game), "%s, not %s:\n%s",
                      bn_game_name(game), levels[_i].game, text->str);
    }
}
END_TEST

#define VMF_WITH(classname) VMF_WORLD("") VMF_ENTITY(classname, "")

static const char *const others[][2] = {
    {"// Game: Half-Life\n" WORLD("") HAS("func_bomb_target"), "cstrike"},
    {"// Game: Half-Life\n" WORLD(KEY("_tb_mod", "cstrike")), "cstrike"},
    {"// Game: Quake 3\n" WORLD("") HAS("weapon_vortex"), "xonotic"},
    {"// Game: Quake III Arena\n" WORLD(""), "quake3"},
    {"// Game: Quake\n" WORLD("") HAS("monster_barney") HAS("multi_manager"), "quake"},
    {"// Game: Generic\n" WORLD("") HAS("monster_ogre"), "quake"},
    {"// Game: Generic\n" WORLD(KEY("wad", "a")), "general"},
    {WORLD(BOX(0, 0, 0, 8, 8, 8, "*water")) HAS("item_health") HAS("light"), "general"},
    {WORLD(KEY("wad", "a")) HAS("info_player_teamspawn"), "quake"},
    {VMF_WITH("func_buyzone"), "cstrike_source"},
    {VMF_WITH("info_player_teamspawn"), "tf2"},
    {VMF_WITH("weapon_crowbar"), "halflife2"},
    {"Version 2\n" WORLD("") HAS("weapon_plasmagun"), "doom3"},
};

START_TEST(a_mod_is_told_from_its_base_and_an_engine_from_another) {
    g_autoptr(BnGame) game = guess(others[_i][0]);
    ck_assert_str_eq(bn_game_name(game), others[_i][1]);
}
END_TEST

START_TEST(any_entity_of_a_class_may_pass_a_users_clue) {
    write_file("config/brushnav/games/mine/game.ini",
               "[game]\nversion = 1\nbase = quake\n[guess]\nclasses = light[mine]\n");
    g_autoptr(BnGame) game = guess(WORLD("") HAS("monster_ogre") HAS("monster_army") HAS("light")
                                       ENTITY("light", KEY("mine", "1")));
    ck_assert_str_eq(bn_game_name(game), "mine");
}
END_TEST

/* '@' stands for 800 letters. */
static const char *const long_texts[][2] = {
    {WORLD(KEY("wad", "@.wad;valve/halflife.wad;@.wad")),
     "the map has the class \"worldspawn\" with wad \"valve/halflife.wad\""},
    {WORLD(KEY("wad", "@/halflife.wad")),
     "the map has the class \"worldspawn\" with wad \"...xxxxxxxxxxxxxxxxxxxxxxxx/halflife.wad\""},
    {"// Game: @\n" WORLD(""),
     "there is no configuration for \"...xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\""},
};

START_TEST(the_evidence_is_short) {
    g_autofree char *letters = g_strnfill(800, 'x');
    g_autoptr(GString) text = g_string_new(long_texts[_i][0]);
    g_string_replace(text, "@", letters, 0);
    g_autoptr(BnGame) game = guess(text->str);
    ck_assert_str_eq(bn_game_evidence(game), long_texts[_i][1]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("guessing the game");
    TCase *tests = add_case_in_folder(suite, "guess");
    ADD_TABLE_TEST(tests, classes_and_keys_outweigh_the_syntax, levels);
    ADD_TABLE_TEST(tests, a_mod_is_told_from_its_base_and_an_engine_from_another, others);
    tcase_add_test(tests, any_entity_of_a_class_may_pass_a_users_clue);
    ADD_TABLE_TEST(tests, the_evidence_is_short, long_texts);
    return suite;
}
