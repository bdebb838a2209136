/* Tests what the id Tech 3 and 4 games make of their classes and textures: what blocks, what leads
 * up to a terrace, and where starts and items are. */
#include "plugin/analysis/reach.h"
#include "tests/games/id_tech_level.h"

#define FLAGS(bits) KEY("spawnflags", #bits)
#define ON(key) KEY(key, "1")

/* Across a corridor, and too high for anybody to get over. */
#define CORRIDOR(members) CARVED(ROOM(0, 0, 0, 512, 128, 320)) members
#define WALL(classname, keys) ENTITY(classname, keys BOX(224, 0, 0, 288, 128, 200, "a/b"))
#define MADE_OF(texture) ENTITY("func_detail", BOX(224, 0, 0, 288, 128, 200, texture))

/* "solid"; "door", whose top is ground though it blocks nothing; "passed", which blocks all but the
 * game's first profile; a liquid; or "nothing". */
static const char *kind_of_wall(const Level *level) {
    const BnGround *ground = level->build->ground;
    BnVec3 from = {64, 64, 0}, to = {448, 64, 0}, over = {256, 64, 300};
    switch (bn_ground_probe(ground, over)->liquid) {
    case BN_LIQUID_WATER: return "water";
    case BN_LIQUID_SLIME: return "slime";
    case BN_LIQUID_LAVA: return "lava";
    default: break;
    }
    BnProfile profile = *level_profile(level, NULL);
    if (g_str_equal(way_of(level, &profile, from, to), "none")) return "solid";
    profile.passes_clip = 0;
    if (g_str_equal(way_of(level, &profile, from, to), "none")) return "passed";
    return bn_ground_height_under(ground, over) > 199 ? "door" : "nothing";
}

static const char *const walls[][3] = {
    {"quake3", WALL("func_static", ""), "solid"},
    {"quake3", WALL("func_button", ""), "solid"},
    {"quake3", WALL("func_static", ON("notfree")), "passed"},
    {"quake3", WALL("func_static", KEY("gametype", "ctf")), "passed"},
    {"quake3", WALL("func_pendulum", ""), "door"},
    {"quake3", WALL("_decal", ""), "nothing"},
    {"quake3", MADE_OF("common/portal"), "solid"},
    {"quake3", MADE_OF("common/weapclip"), "solid"},
    {"quake3", MADE_OF("common/botclip"), "passed"},
    {"quake3", MADE_OF("common/clusterportal"), "nothing"},
    {"quake3", MADE_OF("fogs/fog_orange"), "nothing"},
    {"quake3", MADE_OF("liquids2/clear_calm1v"), "water"},
    {"quake3", MADE_OF("liquids/acid"), "slime"},

    {"nexuiz", WALL("func_wall", ""), "solid"},
    {"nexuiz", WALL("func_wall", KEY("solid", "-1")), "nothing"},
    {"nexuiz", WALL("func_clientwall", ON("solid")), "nothing"},
    {"nexuiz", WALL("func_wall", KEY("gametypefilter", "+ctf")), "passed"},
    {"nexuiz", WALL("func_static", ""), "nothing"},
    {"nexuiz", WALL("func_illusionary", KEY("solid", "4")), "solid"},
    {"nexuiz", WALL("misc_gamemodel", ""), "nothing"},
    {"nexuiz", WALL("misc_gamemodel", KEY("solid", "4")), "solid"},
    {"nexuiz", WALL("func_sparks", ""), "nothing"},
    {"nexuiz", WALL("nexball_redgoal", ""), "nothing"},
    {"nexuiz", WALL("func_assault_wall", ""), "passed"},
    {"nexuiz", WALL("func_breakable", ""), "passed"},
    {"nexuiz", WALL("func_fourier", ""), "door"},
    {"nexuiz", WALL("func_water", KEY("skin", "-3")), "water"},
    {"nexuiz", WALL("func_water", KEY("skin", "-5")), "lava"},
    {"nexuiz", MADE_OF("water/slime1"), "slime"},

    {"xonotic", WALL("func_static", ""), "solid"},
    {"xonotic", WALL("func_static", KEY("solid", "-1")), "nothing"},
    {"xonotic", WALL("func_conveyor", ""), "solid"},
    {"xonotic", WALL("func_camera", ""), "solid"},
    {"xonotic", WALL("func_door", ""), "door"},
    {"xonotic", WALL("func_door", FLAGS(1024)), "nothing"},
    {"xonotic", MADE_OF("common/lavanodraw"), "lava"},

    {"unvanquished", WALL("func_spawn", ""), "door"},
    {"unvanquished", WALL("func_spawn", FLAGS(1)), "passed"},
    {"unvanquished", WALL("func_destructable", ""), "passed"},
    {"unvanquished", WALL("func_destructable", FLAGS(1)), "door"},
    {"unvanquished", WALL("func_door_model", ""), "door"},
    {"unvanquished", WALL("func_dynamic", ""), "solid"},
    {"unvanquished", WALL("func_static", ON("notunv")), "nothing"},
    {"unvanquished", WALL("env_afx_heal", ""), "nothing"},
    {"unvanquished", MADE_OF("common/nodraw"), "solid"},
    {"unvanquished", MADE_OF("common/noalienbuild"), "nothing"},

    {"doom3", WALL("func_static", ""), "solid"},
    {"doom3", WALL("func_static", KEY("solid", "0")), "nothing"},
    {"doom3", WALL("func_static", ON("hide")), "door"},
    {"doom3", WALL("func_mover", ""), "door"},
    {"doom3", WALL("func_mover", KEY("solid", "0")), "nothing"},
    {"doom3", WALL("func_clipmodel", ""), "nothing"},
    {"doom3", WALL("func_aas_obstacle", ""), "nothing"},
    {"doom3", WALL("func_damagable", ""), "solid"},
    {"doom3", WALL("func_fracture", ""), "passed"},
    {"doom3", WALL("func_fracture", ON("disableFracture")), "solid"},
    {"doom3", MADE_OF("textures/editor/aassolid"), "passed"},
    {"doom3", MADE_OF("textures/editor/aasobstacle"), "nothing"},
    {"doom3", MADE_OF("textures/common/nodrop"), "nothing"},
    {"doom3", MADE_OF("textures/common/entityGui"), "solid"},

    {"darkmod", WALL("atdm:mover_door", ""), "door"},
    {"darkmod", WALL("atdm:mover_door", KEY("solid", "0")), "nothing"},
    {"darkmod", WALL("atdm:mover_lever", ""), "solid"},
    {"darkmod", WALL("atdm:liquid_water", ""), "water"},
    {"darkmod", MADE_OF("textures/common/shadowcaulk"), "solid"},
};

START_TEST(a_wall_is_what_its_game_makes_it) {
    g_autofree char *text = g_strconcat(CORRIDOR(""), walls[_i][1], NULL);
    g_auto(Level) level = shipped_level(walls[_i][0], text);
    ck_assert_str_eq(kind_of_wall(&level), walls[_i][2]);
    ck_assert_str_eq(level_warning(&level, "unknown-class"), "");
}
END_TEST

/* A tall hall, with a terrace 256 up beyond y = 320. */
#define TERRACE CARVED(ROOM(0, 0, 0, 192, 768, 640) SOLID(0, 320, 0, 192, 768, 256))
#define SLAB(classname, keys, z0, z1) ENTITY(classname, keys BOX(64, 256, z0, 128, 320, z1, "a/b"))
#define PAD(classname, keys) ENTITY(classname, keys BOX(64, 128, 0, 128, 192, 16, "a/b"))
#define TO(name) KEY("target", name)
#define UP_THERE(classname, key) POINT(classname, "96 600 280", KEY(key, "up"))
#define DESTINATION UP_THERE("misc_teleporter_dest", "targetname")
/* NOLINTBEGIN(bugprone-macro-parentheses): `keys` is text that is pasted on */
#define RELAYED(classname, keys)                                                                   \
    PAD("trigger_multiple", TO("relay"))                                                           \
    POINT(classname, "96 160 8", KEY("targetname", "relay") keys)
/* NOLINTEND(bugprone-macro-parentheses) */
#define APEX POINT("target_position", "96 352 420", KEY("targetname", "apex"))
#define LADDER(classname, texture) ENTITY(classname, BOX(80, 316, 0, 112, 320, 256, texture))
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `keys` is text that is pasted on */
#define RISING_DOOR(keys) SLAB("func_door", KEY("lip", "-232") KEY("wait", "-1") keys, -8, 8)
#define UPWARDS KEY("angle", "-1")
#define STOP(name, origin)                                                                         \
    POINT("atdm:mover_multistate_position", origin, KEY("name", name) KEY("position", name))

/* The game, the entities, and the ways up and down for its first profile, which here neither jumps
 * nor drops. */
static const char *const devices[][4] = {
    {"quake3", PAD("trigger_teleport", TO("up")) DESTINATION, "teleport", "none"},
    {"quake3", PAD("trigger_teleport", TO("up") FLAGS(1)) DESTINATION, "none", "none"},
    {"quake3", RELAYED("target_push", TO("apex")) APEX, "push", "none"},
    {"quake3", RISING_DOOR(UPWARDS), "lift", "lift"},
    {"quake3", LADDER("func_group", "common/ladder"), "none", "none"},
    {"quake3", LADDER("func_ladder", "a/b"), "none", "none"},
    {"./mod", LADDER("func_group", "common/ladder"), "ladder", "ladder"},

    {"nexuiz", PAD("trigger_teleport", TO("up") FLAGS(1)) DESTINATION, "teleport", "none"},
    {"nexuiz", RELAYED("target_push", TO("apex")) APEX, "none", "none"},
    {"nexuiz", RELAYED("target_teleporter", TO("up")) DESTINATION, "none", "none"},
    /* 800 u/s upwards rises 400, and comes down to 256 after 1.6 s, 320 further on. */
    {"nexuiz", PAD("trigger_push", KEY("movedir", "0 0.25 1") KEY("speed", "80")), "push", "none"},
    {"nexuiz", RISING_DOOR(UPWARDS), "lift", "none"},
    {"nexuiz", RISING_DOOR(UPWARDS FLAGS(32)), "lift", "lift"},
    {"nexuiz", LADDER("func_ladder", "a/b"), "ladder", "ladder"},
    {"nexuiz", LADDER("func_group", "common/ladder"), "none", "none"},
    /* A top comes to rest a lip above the bottom: 24 + 8 is a step here, and 20 + 16 is not. */
    {"nexuiz", SLAB("func_plat", "", 24, 256), "lift", "lift"},
    {"xonotic", SLAB("func_plat", "", 20, 256), "none", "none"},
    {"xonotic", SLAB("func_plat", "", 15, 256), "lift", "lift"},

    {"xonotic", PAD("trigger_teleport", TO("up") FLAGS(1)) DESTINATION, "none", "none"},
    {"xonotic", RELAYED("target_push", TO("apex")) APEX, "push", "none"},
    {"xonotic", RELAYED("target_teleporter", TO("up")) DESTINATION, "teleport", "none"},
    {"xonotic",
     ENTITY("trigger_warpzone", TO("far") BOX(0, 0, 0, 192, 8, 128, "common/warpzone"))
         ENTITY("trigger_warpzone",
                KEY("targetname", "far") BOX(0, 760, 256, 192, 768, 384, "common/warpzone")),
     "teleport", "teleport"},

    {"unvanquished", PAD("env_afx_teleport", TO("up")) UP_THERE("pos_target", "name"), "teleport",
     "none"},
    {"unvanquished", PAD("trigger_teleport", TO("up")) UP_THERE("pos_target", "alias"), "teleport",
     "none"},
    {"unvanquished", PAD("env_afx_teleport", TO("up") FLAGS(1)) DESTINATION, "none", "none"},
    {"unvanquished", PAD("env_afx_push", TO("apex")) APEX, "push", "none"},
    {"unvanquished", LADDER("func_group", "common/ladder"), "ladder", "ladder"},

    {"doom3", PAD("trigger_multiple", TO("up")) UP_THERE("func_teleporter", "name"), "teleport",
     "none"},
    {"doom3", SLAB("func_bobbing", KEY("height", "124"), 116, 132), "lift", "lift"},
    {"doom3", SLAB("func_bobbing", KEY("height", "124") FLAGS(1), 116, 132), "lift", "lift"},
    {"doom3", SLAB("func_bobbing", KEY("height", "124") ON("x_axis"), 116, 132), "none", "none"},
    {"doom3", SLAB("func_riser", KEY("height", "248"), -8, 8), "lift", "none"},
    {"doom3", RISING_DOOR(KEY("movedir", "-1") FLAGS(33)), "lift", "none"},
    {"doom3", RISING_DOOR(KEY("movedir", "-1") ON("start_open")), "none", "lift"},
    {"doom3", RISING_DOOR(KEY("movedir", "-1") ON("toggle")), "lift", "lift"},
    /* 900 u/s rises 380 under a gravity of 1066, and comes down to 256 after 1.3 s. */
    {"doom3", PAD("func_forcefield", ON("applyVelocity") KEY("uniform", "0 250 900")), "push",
     "none"},
    {"doom3",
     PAD("func_forcefield", ON("applyVelocity") KEY("uniform", "0 250 900") ON("monsterOnly")),
     "none", "none"},

    {"darkmod", SLAB("atdm:mover_door_sliding", KEY("translate", "0 0 248"), -8, 8), "lift",
     "lift"},
    {"darkmod",
     SLAB("atdm:mover_elevator",
          KEY("origin", "0 0 0") KEY("target0", "low") KEY("target1", "high"), -8, 8)
         STOP("low", "0 0 0") STOP("high", "0 0 248"),
     "lift", "lift"},
};

START_TEST(a_device_leads_where_its_game_says) {
    write_file("mod/game.ini", "[game]\nversion = 1\nbase = quake3\n");
    g_autofree char *text = g_strconcat(TERRACE, devices[_i][1], NULL);
    g_auto(Level) level = shipped_level(devices[_i][0], text);
    BnProfile profile = *level_profile(&level, NULL);
    profile.drop = profile.jump_height = profile.jump_distance = profile.ledge_reach = 0;
    BnVec3 below = {96, 64, 0}, above = {96, 700, 256};
    ck_assert_str_eq(way_of(&level, &profile, below, above), devices[_i][2]);
    ck_assert_str_eq(way_of(&level, &profile, above, below), devices[_i][3]);
}
END_TEST

/* Under a gravity of 200 Quake 3's jump rises 182.25, and a step of 18 follows. Nexuiz has no such
 * key, and Doom 3's jump keeps its height. */
static const char *const gravities[][2] = {
    {"quake3", "jump"}, {"nexuiz", "none"}, {"doom3", "none"}};

START_TEST(a_level_sets_its_gravity_where_the_game_lets_it) {
    g_auto(Level) level = shipped_level(
        gravities[_i][0], WORLD(KEY("_world", "solid") KEY("gravity", "200"))
                              ROOM(0, 0, 0, 192, 768, 640) SOLID(0, 320, 0, 192, 768, 200));
    ck_assert_str_eq(
        way_of(&level, level_profile(&level, NULL), (BnVec3){96, 64, 0}, (BnVec3){96, 700, 200}),
        gravities[_i][1]);
}
END_TEST

#define HIGH_UP(classname, keys) POINT(classname, "96 96 500", keys)
#define OVERHEAD(classname, keys) POINT(classname, "96 96 240", keys)

/* The height of the bottom of the item's box once the level has begun, or NAN for no item. */
static const struct {
    const char *game, *entity;
    double bottom;
} items[] = {
    {"quake3", HIGH_UP("weapon_railgun", ""), 0},
    {"quake3", HIGH_UP("holdable_medkit", FLAGS(1)), 485},
    {"quake3", HIGH_UP("item_botroam", ""), NAN},
    {"nexuiz", HIGH_UP("item_cells", ""), 0},
    {"nexuiz", HIGH_UP("weapon_nex", ON("noalign")), 500},
    {"unvanquished", HIGH_UP("team_alien_overmind", ""), 485},
    {"unvanquished", HIGH_UP("team_human_armoury", ON("nop")), NAN},
    {"doom3", OVERHEAD("item_medkit", ""), 240},
    {"doom3", POINT("item_medkit", "96 96 40", ON("dropToFloor")), 0},
    {"doom3", HIGH_UP("moveable_item_shotgun", ""), 0},
    {"doom3", OVERHEAD("item_objective", ""), NAN},
    {"doom3", OVERHEAD("weapon_shotgun", ON("no_touch")), NAN},
    {"darkmod", OVERHEAD("atdm:playertools_lantern", ON("inv_map_start")), NAN},
};

START_TEST(an_item_comes_to_rest_where_its_game_puts_it) {
    g_autofree char *text = g_strconcat(TERRACE, items[_i].entity, NULL);
    g_auto(Level) level = shipped_level(items[_i].game, text);
    g_autoptr(BnRouter) router = level_router(&level, NULL);
    BnGoals found = level_goals(&level, router);
    ck_assert_int_eq(found.count, !isnan(items[_i].bottom));
    if (found.count) ck_assert_double_eq_tol(found.at->box.low.z, items[_i].bottom, 0.01);
}
END_TEST

/* With the height of the feet under an origin at 100. */
static const struct {
    const char *game, *entities;
    double feet;
} starts[] = {
    {"quake3", POINT("team_CTF_redspawn", "96 96 100", ""), 76},
    {"nexuiz", POINT("info_player_race", "96 96 100", ""), 76},
    {"unvanquished",
     POINT("info_player_start", "96 96 50", "") POINT("team_human_spawn", "96 96 100", ""), 96},
    {"doom3", POINT("info_player_deathmatch", "96 96 100", ""), 100},
};

START_TEST(a_player_starts_where_the_game_says) {
    g_autofree char *text = g_strconcat(TERRACE, starts[_i].entities, NULL);
    g_auto(Level) level = level_in(starts[_i].game, text);
    BnVec3 feet;
    ck_assert_ptr_nonnull(bn_find_start(level.map, level.game, &feet));
    assert_point(feet, 96, 96, starts[_i].feet);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("id_tech");
    TCase *tests = add_case_in_folder(suite, "id_tech");
    ADD_TABLE_TEST(tests, a_wall_is_what_its_game_makes_it, walls);
    ADD_TABLE_TEST(tests, a_device_leads_where_its_game_says, devices);
    ADD_TABLE_TEST(tests, a_level_sets_its_gravity_where_the_game_lets_it, gravities);
    ADD_TABLE_TEST(tests, an_item_comes_to_rest_where_its_game_puts_it, items);
    ADD_TABLE_TEST(tests, a_player_starts_where_the_game_says, starts);
    return suite;
}
