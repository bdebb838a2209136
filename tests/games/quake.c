/* Tests what Quake, Quake 2, Half-Life and Counter-Strike make of their classes and textures. */
#include "tests/games/ways.h"

#define FLAGS(n) KEY("spawnflags", #n)
#define SKIN(n) KEY("skin", #n)
#define NAME KEY("targetname", "it")

/* A block that is 80 tall and lies right across the hall. Its top may have a texture of its own. */
#define TOPPED(top, sides)                                                                         \
    "{\n" FACE("96 0 0", "96 1 0", "96 0 1", sides) FACE("160 0 0", "160 0 1", "160 1 0", sides)   \
        FACE("0 0 0", "0 0 1", "1 0 0", sides) FACE("0 256 0", "1 256 0", "0 256 1", sides)        \
            FACE("0 0 0", "1 0 0", "0 1 0", sides) FACE("0 0 80", "0 1 80", "1 0 80", top) "}\n"
#define MADE_OF(classname, keys, texture) ENTITY(classname, keys TOPPED(texture, texture))
#define BLOCK(classname, keys) MADE_OF(classname, keys, "stone")
#define STUFF(texture) MADE_OF("func_detail", "", texture)

/* A "mover" is ground and stops nobody. What the "player passes" stops a plain walker. */
static const struct {
    const char *game, *entity, *effect;
} blocks[] = {
    {"general", BLOCK("func_wall", ""), "solid"},
    {"general", BLOCK("func_button", ""), "solid"},
    {"general", BLOCK("func_illusionary_visblocker", ""), "nothing"},
    {"general", BLOCK("trigger", ""), "nothing"},
    {"general", BLOCK("nocollision", ""), "nothing"},
    {"general", ENTITY("func_detail", TOPPED("hint", "skip")), "nothing"},
    {"general", STUFF("skip"), "solid"},

    {"quake", BLOCK("func_episodegate", FLAGS(1)), "mover"},
    {"quake", BLOCK("func_bossgate", ""), "player passes"},
    {"quake", BLOCK("func_wall", KEY("_hulls", "1")), "nothing"},
    {"quake", BLOCK("func_wall", KEY("_hulls", "3")), "solid"},
    {"quake", BLOCK("func_wall", KEY("_hulls", "0")), "solid"},
    {"quake", MADE_OF("func_wall", "", "*water"), "solid"},
    {"quake", BLOCK("func_wall", FLAGS(64) NAME), "mover"},
    {"quake", BLOCK("func_wall", FLAGS(1) NAME), "solid"},
    {"quake", BLOCK("info_notnull", KEY("use", "trigger_once")), "nothing"},
    {"quake", BLOCK("info_notnull", KEY("use", "func_wall")), "mover"},
    {"quake", BLOCK("rotate_object", ""), "nothing"},
    {"quake", BLOCK("rotate_object_continuously", ""), "nothing"},
    {"quake", BLOCK("rotate_object_continuously", FLAGS(4)), "mover"},
    {"quake", BLOCK("func_movewall", ""), "mover"},
    {"quake", BLOCK("func_movewall", FLAGS(4)), "nothing"},
    {"quake", BLOCK("func_particlefield", ""), "nothing"},
    {"quake", MADE_OF("func_bobbingwater", "", "*water"), "nothing"},
    {"quake", BLOCK("func_togglewall", NAME), "mover"},
    {"quake", BLOCK("func_togglewall", ""), "solid"},
    {"quake", BLOCK("func_togglewall", FLAGS(1)), "nothing"},
    {"quake", BLOCK("func_togglevisiblewall", NAME), "mover"},
    {"quake", BLOCK("func_togglevisiblewall", FLAGS(2) NAME), "nothing"},
    {"quake", BLOCK("func_breakawaywall", NAME), "player passes"},
    {"quake", BLOCK("trigger_damagethreshold", ""), "player passes"},
    {"quake", BLOCK("trigger_damagethreshold", FLAGS(1)), "solid"},
    {"quake", BLOCK("func_breakable", ""), "player passes"},
    {"quake", BLOCK("func_breakable_wall", FLAGS(1)), "nothing"},
    {"quake", BLOCK("func_breakable_wall", FLAGS(3)), "solid"},
    {"quake", BLOCK("func_laser", ""), "nothing"},
    {"quake", BLOCK("func_laser", FLAGS(2)), "solid"},
    {"quake", BLOCK("func_laser", FLAGS(2) NAME), "mover"},
    {"quake", BLOCK("func_bob", ""), "solid"},
    {"quake", BLOCK("func_bob", FLAGS(4)), "nothing"},
    {"quake", BLOCK("func_void", ""), "nothing"},

    {"quake2", BLOCK("func_wall", FLAGS(8) NAME), "solid"},
    {"quake2", BLOCK("func_wall", FLAGS(1) NAME), "mover"},
    {"quake2", BLOCK("func_wall", FLAGS(7) NAME), "mover"},
    {"quake2", BLOCK("func_wall", FLAGS(1)), "nothing"},
    {"quake2", BLOCK("func_wall", FLAGS(7)), "solid"},
    {"quake2", BLOCK("func_object", ""), "solid"},
    {"quake2", BLOCK("func_object", FLAGS(1) NAME), "mover"},
    {"quake2", BLOCK("func_explosive", ""), "player passes"},
    {"quake2", BLOCK("func_explosive", FLAGS(1) NAME), "mover"},
    {"quake2", BLOCK("func_force_wall", NAME), "mover"},
    {"quake2", BLOCK("func_force_wall", FLAGS(1)), "solid"},
    {"quake2", BLOCK("func_killbox", ""), "nothing"},
    {"quake2", BLOCK("func_areaportal", ""), "nothing"},
    {"quake2", BLOCK("func_spinning", ""), "mover"},
    {"quake2", BLOCK("turret_base", ""), "solid"},
    {"quake2", MADE_OF("func_water", "", "e1u1/water4"), "water"},
    {"quake2", MADE_OF("func_door", "", "e1u1/brlava"), "lava"},

    {"halflife", STUFF("NULL"), "solid"},
    {"halflife", STUFF("SOLIDHINT"), "solid"},
    {"halflife", STUFF("CLIPHULL1"), "solid"},
    {"halflife", STUFF("CLIPHULL2"), "player passes"},
    {"halflife", STUFF("@glass"), "nothing"},
    {"halflife", STUFF("BOUNDINGBOX"), "nothing"},
    {"halflife", STUFF("!lava1"), "lava"},
    {"halflife", ENTITY("func_detail", TOPPED("NOCLIP", "stone")), "nothing"},
    {"halflife", ENTITY("func_detail", TOPPED("CONTENTEMPTY", "stone")), "nothing"},
    {"halflife", ENTITY("func_detail", TOPPED("CONTENTWATER", "stone")), "water"},
    {"halflife", BLOCK("func_detail", KEY("zhlt_noclip", "1")), "nothing"},
    {"halflife", BLOCK("func_wall", KEY("zhlt_noclip", "0")), "solid"},
    {"halflife", MADE_OF("func_wall", "", "!pond"), "nothing"},
    {"halflife", MADE_OF("area_ambience", "", "AAATRIGGER"), "nothing"},
    {"halflife", BLOCK("func_illusionary", SKIN(-1)), "nothing"},
    {"halflife", BLOCK("func_illusionary", SKIN(-3)), "water"},
    {"halflife", BLOCK("func_illusionary", SKIN(-4)), "slime"},
    {"halflife", BLOCK("func_water", SKIN(-5)), "lava"},
    {"halflife", BLOCK("func_water", SKIN(-9)), "water"},
    {"halflife", BLOCK("func_water", SKIN(-1)), "nothing"},
    {"halflife", BLOCK("func_water", SKIN(0)), "mover"},
    {"halflife", BLOCK("func_door", SKIN(-3)), "water"},
    {"halflife", BLOCK("func_wall", SKIN(-3)), "solid"},
    {"halflife", BLOCK("func_train", FLAGS(8) SKIN(-3)), "water"},
    {"halflife", BLOCK("func_tracktrain", FLAGS(8)), "nothing"},
    {"halflife", BLOCK("func_door_rotating", FLAGS(8)), "nothing"},
    {"halflife", BLOCK("func_pendulum", FLAGS(8)), "nothing"},
    {"halflife", BLOCK("func_rotating", FLAGS(64)), "nothing"},
    {"halflife", BLOCK("func_rotating", FLAGS(8)), "mover"},
    {"halflife", BLOCK("func_conveyor", FLAGS(1)), "solid"},
    {"halflife", BLOCK("func_conveyor", FLAGS(2) SKIN(-3)), "nothing"},
    {"halflife", BLOCK("func_rot_button", ""), "solid"},
    {"halflife", BLOCK("func_rot_button", FLAGS(1)), "nothing"},
    {"halflife", BLOCK("momentary_rot_button", ""), "nothing"},
    {"halflife", BLOCK("momentary_rot_button", FLAGS(1)), "mover"},
    {"halflife", BLOCK("func_wall_toggle", NAME), "mover"},
    {"halflife", BLOCK("func_wall_toggle", ""), "solid"},
    {"halflife", BLOCK("func_tank", ""), "solid"},
    {"halflife", BLOCK("func_tankcontrols", ""), "nothing"},
    {"halflife", BLOCK("func_monsterclip", ""), "player passes"},
    {"halflife", BLOCK("func_breakable", ""), "player passes"},
    {"halflife", BLOCK("func_breakable", KEY("material", "7")), "solid"},
    {"halflife", BLOCK("func_breakable", FLAGS(1)), "solid"},
    {"halflife", BLOCK("func_breakable", FLAGS(1) NAME), "player passes"},
    {"halflife", BLOCK("func_pushable", FLAGS(128)), "player passes"},
    {"halflife", BLOCK("func_wall", FLAGS(2048)), "player passes"},

    {"cstrike", BLOCK("func_wall", FLAGS(2048)), "nothing"},
    {"cstrike", BLOCK("func_wall_toggle", FLAGS(8) NAME), "nothing"},
    {"cstrike", BLOCK("func_buyzone", ""), "nothing"},
    {"cstrike", BLOCK("func_bomb_target", ""), "nothing"},
    {"cstrike", BLOCK("func_vip_safetyzone", ""), "nothing"},
    {"cstrike", BLOCK("func_vehiclecontrols", ""), "nothing"},
    {"cstrike", BLOCK("func_illusionary", SKIN(-3)), "water"},
};

static bool walks_across(const Level *level, const char *agent) {
    g_autofree char *way = way_of(level, agent, (BnVec3){40, 128, 0}, (BnVec3){216, 128, 0});
    return g_str_equal(way, "walk");
}

static const char *effect_of(const char *game, const char *text) {
    static const char *const liquids[] = {[BN_LIQUID_NONE] = "nothing",
                                          [BN_LIQUID_WATER] = "water",
                                          [BN_LIQUID_SLIME] = "slime",
                                          [BN_LIQUID_LAVA] = "lava"};
    g_auto(Level) level = level_in(game, text);
    const BnPatch *top = bn_ground_probe(level.build->ground, (BnVec3){128, 128, 120});
    if (bn_patch_sample(top, (BnVec2){128, 128}).z == 0) return liquids[top->liquid];
    if (walks_across(&level, "walker")) return "mover";
    g_auto(Level) shipped = shipped_level(game, "a.map", text);
    const char *player = g_str_equal(game, "general") ? "human" : "player";
    return walks_across(&shipped, player) ? "player passes" : "solid";
}

START_TEST(a_block_is_what_its_game_makes_of_it) {
    g_autofree char *text = g_strconcat(HALL, blocks[_i].entity, NULL);
    ck_assert_str_eq(effect_of(blocks[_i].game, text), blocks[_i].effect);
}
END_TEST

/* A tall hall, with a terrace 128 up beyond y = 320. */
#define TERRACE                                                                                    \
    WORLD(KEY("_world", "solid")) ROOM(0, 0, 0, 192, 768, 512) SOLID(0, 320, 0, 192, 768, 128)
#define PAD BOX(64, 128, 0, 128, 192, 16, "trigger")
#define SLAB(z0, z1) BOX(48, 224, z0, 144, 320, z1, "metal")
#define RUNGS BOX(64, 316, 0, 128, 320, 128, "rungs")
#define STOP(classname, name, origin, keys)                                                        \
    POINT(classname, origin, KEY("targetname", name) keys "")
#define TELEPORTER(classname, keys)                                                                \
    ENTITY(classname, KEY("target", "up") keys PAD)                                                \
    STOP("info_teleport_destination", "up", "96 600 136", "")
#define PATH(classname, low, high)                                                                 \
    STOP(classname, "low", low, KEY("target", "high")) STOP(classname, "high", high, "")
#define THROW(keys) ENTITY("trigger_push", KEY("angles", "-75 90 0") keys PAD)
#define MONSTER_JUMP                                                                               \
    ENTITY("trigger_monsterjump", KEY("angle", "90") KEY("speed", "250") KEY("height", "700") PAD)

/* The way on to the terrace. */
static const struct {
    const char *game, *agent, *entities, *way;
} devices[] = {
    {"quake", "grunt", TELEPORTER("trigger_teleport", ""), "teleport"},
    {"quake", "player", TELEPORTER("trigger_teleport", FLAGS(1)), "teleport"},
    {"quake", "player", ENTITY("func_new_plat", FLAGS(16) KEY("height", "120") SLAB(112, 128)),
     "lift"},
    {"quake", "player",
     ENTITY("func_train2", KEY("target", "low") SLAB(300, 316))
         PATH("path_corner", "48 224 -8", "48 224 112"),
     "lift"},
    {"quake", "grunt", THROW(KEY("speed", "70")), "push"},
    {"quake2", "player", TELEPORTER("trigger_ctf_teleport", ""), "teleport"},
    {"quake2", "player",
     ENTITY("func_train", FLAGS(32) KEY("target", "low") SLAB(300, 316)
                              BOX(88, 264, 308, 104, 280, 324, "e1u1/origin"))
         PATH("path_corner", "96 272 8", "96 272 128"),
     "lift"},
    {"halflife", "player", ENTITY("func_illusionary", SKIN(-16) RUNGS), "ladder"},
    {"halflife", "player", ENTITY("func_water", SKIN(-16) RUNGS), "ladder"},
    {"halflife", "player", ENTITY("func_illusionary", SKIN(-1) RUNGS), "none"},
    {"halflife", "player", ENTITY("func_trackchange", KEY("height", "120") SLAB(112, 128)), "lift"},
    {"halflife", "player", TELEPORTER("trigger_teleport", ""), "teleport"},
    {"halflife", "human", TELEPORTER("trigger_teleport", FLAGS(1)), "teleport"},
    {"cstrike", "player", ENTITY("func_ladder", RUNGS), "ladder"},
    {"cstrike", "hostage", ENTITY("func_ladder", RUNGS), "none"},
    {"quake", "grunt", TELEPORTER("trigger_teleport", FLAGS(1)), "none"},
    {"quake", "player", TELEPORTER("trigger_teleport", FLAGS(32)), "none"},
    {"quake", "grunt", MONSTER_JUMP, "push"},
    {"quake", "player", MONSTER_JUMP, "none"},
    {"quake", "player", THROW(KEY("speed", "70") KEY("target", "nothing")), "push"},
    {"quake", "player", ENTITY("func_new_plat", FLAGS(16) KEY("height", "-120") SLAB(112, 128)),
     "lift"},
    {"quake", "player",
     ENTITY("func_new_plat", FLAGS(4) KEY("cnt", "2") KEY("height", "120") SLAB(-8, 8)), "lift"},
    {"quake2", "soldier", MONSTER_JUMP, "push"},
    {"halflife", "human", TELEPORTER("trigger_teleport", ""), "none"},
    {"halflife", "player", TELEPORTER("trigger_teleport", FLAGS(2)), "none"},
    {"halflife", "human", TELEPORTER("trigger_teleport", FLAGS(3)), "teleport"},
    /* As a field, 700 is too weak to lift anything under a gravity of 800. */
    {"halflife", "player", THROW(KEY("speed", "700")), "none"},
    {"halflife", "player", THROW(KEY("speed", "700") FLAGS(1)), "push"},
};

START_TEST(a_device_takes_those_whom_its_game_lets_it) {
    g_autofree char *text = g_strconcat(TERRACE, devices[_i].entities, NULL);
    g_auto(Level) level = shipped_level(devices[_i].game, "a.map", text);
    g_autofree char *way =
        way_of(&level, devices[_i].agent, (BnVec3){96, 48, 0}, (BnVec3){96, 700, 128});
    ck_assert_str_eq(way, devices[_i].way);
}
END_TEST

static const struct {
    const char *game, *entity;
    BnPart part;
    double feet; /* the bottom of its box */
} points[] = {
    {"quake", ENTITY("info_player_start2", ""), BN_PART_SPARE_START, -24},
    {"quake", ENTITY("monster_zombie", ""), BN_PART_MONSTER, -24},
    {"quake", ENTITY("monster_zombie", FLAGS(1)), BN_PART_NONE, -24},
    {"quake", ENTITY("item_health", FLAGS(32)), BN_PART_FLOATING_ITEM, 0},
    {"quake2", ENTITY("info_player_start", ""), BN_PART_START, -24},
    {"quake2", ENTITY("info_player_start", NAME), BN_PART_SPARE_START, -24},
    {"quake2", ENTITY("info_player_team1", ""), BN_PART_SPARE_START, -24},
    {"quake2", ENTITY("monster_jorg", ""), BN_PART_MONSTER, 0},
    {"halflife", ENTITY("monster_barney_dead", ""), BN_PART_NONE, 0},
    {"halflife", ENTITY("monster_barnacle", ""), BN_PART_FLOATING_MONSTER, -36},
    {"halflife", ENTITY("trigger_endsection", ""), BN_PART_EXIT, 0},
    {"cstrike", ENTITY("info_player_start", ""), BN_PART_START, -36},
    {"cstrike", ENTITY("info_vip_start", ""), BN_PART_SPARE_START, -36},
    {"cstrike", ENTITY("hostage_entity", ""), BN_PART_MONSTER, 0},
    {"cstrike", ENTITY("armoury_entity", ""), BN_PART_ITEM, 0},
    {"cstrike", ENTITY("func_bomb_target", ""), BN_PART_EXIT, 0},
};

START_TEST(an_entity_has_its_games_part_and_box) {
    g_autofree char *text = g_strconcat(WORLD(""), points[_i].entity, NULL);
    g_autoptr(BnMap) map = parse_map(text);
    g_autoptr(BnGame) game = bn_game_load(points[_i].game, NULL);
    ck_assert_int_eq(bn_game_part(game, &map->entities[1]), points[_i].part);
    ck_assert_double_eq(bn_game_box(game, &map->entities[1]).low.z, points[_i].feet);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("quake");
    TCase *tests = add_case_in_folder(suite, "quake");
    ADD_TABLE_TEST(tests, a_block_is_what_its_game_makes_of_it, blocks);
    ADD_TABLE_TEST(tests, a_device_takes_those_whom_its_game_lets_it, devices);
    ADD_TABLE_TEST(tests, an_entity_has_its_games_part_and_box, points);
    return suite;
}
