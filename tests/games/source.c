/* Tests what the Source, Godot and Bevy games make of their classes, keys and tool textures. */
#include "plugin/analysis/reach.h"
#include "tests/games/ways.h"

#define HL2 "halflife2"
#define CSS "cstrike_source"
#define FLAGS(n) KEY("spawnflags", #n)
#define NAME KEY("targetname", "a")
#define DISABLED KEY("StartDisabled", "1")

/* A tall corridor along Y, and a wall across it that is too high to jump on to. */
#define CORRIDOR WORLD(KEY("_world", "solid")) ROOM(0, 0, 0, 192, 768, 512)
#define WALL_OF(texture, classname, keys)                                                          \
    ENTITY(classname, keys BOX(0, 256, 0, 192, 320, 128, texture))
#define WALL(classname, keys) WALL_OF("dev/wall", classname, keys)
#define TOOL(name) WALL_OF("TOOLS/TOOLS" name, "func_detail", "")

static const BnVec3 near = {96, 48, 0}, far = {96, 700, 0};

/* The game, the wall, and what it is to the player. */
static const char *const walls[][3] = {
    {HL2, WALL("func_brush", NAME), "solid"},
    {HL2, WALL("func_brush", KEY("Solidity", "1")), "nothing"},
    {HL2, WALL("func_brush", DISABLED), "nothing"},
    {HL2, WALL("func_brush", DISABLED NAME), "mover"},
    {HL2, WALL("func_brush", DISABLED NAME KEY("Solidity", "2")), "solid"},
    {HL2, WALL("func_monitor", KEY("Solidity", "1")), "nothing"},
    {HL2, WALL("func_reflective_glass", ""), "solid"},
    {HL2, WALL("func_wall_toggle", ""), "solid"},
    {HL2, WALL("func_wall_toggle", NAME), "mover"},
    {HL2, WALL("func_wall_toggle", FLAGS(1)), "nothing"},
    {HL2, WALL("func_wall_toggle", FLAGS(1) NAME), "mover"},
    {HL2, WALL("func_conveyor", FLAGS(1)), "solid"},
    {HL2, WALL("func_conveyor", FLAGS(2)), "nothing"},
    {HL2, WALL("func_lod", KEY("Solid", "0")), "solid"},
    {HL2, WALL("func_lod", KEY("Solid", "1")), "nothing"},
    {HL2, WALL("func_door", ""), "mover"},
    {HL2, WALL("func_door", FLAGS(4)), "nothing"},
    {HL2, WALL("func_door_rotating", FLAGS(8)), "nothing"},
    {HL2, WALL("func_movelinear", FLAGS(8)), "nothing"},
    {HL2, WALL("momentary_door", ""), "mover"},
    {HL2, WALL("func_train", FLAGS(8)), "nothing"},
    {HL2, WALL("func_rotating", FLAGS(64)), "nothing"},
    {HL2, WALL("func_button", FLAGS(1)), "solid"},
    {HL2, WALL("func_rot_button", FLAGS(1)), "nothing"},
    {HL2, WALL("momentary_rot_button", FLAGS(33)), "nothing"},
    {HL2, WALL("func_tank", ""), "solid"},
    {HL2, WALL("func_tankmortar", FLAGS(32768)), "nothing"},
    {HL2, WALL("func_physbox", ""), "mover"},
    {HL2, WALL("func_physbox", FLAGS(16384)), "nothing"},
    {HL2, WALL("func_physbox", FLAGS(32768)), "solid"},
    {HL2, WALL("func_physbox", FLAGS(32768) NAME), "mover"},
    {HL2, WALL("func_breakable", KEY("health", "1")), "mover"},
    {HL2, WALL("func_breakable", KEY("health", "0")), "solid"},
    {HL2, WALL("func_breakable", KEY("health", "0") NAME), "mover"},
    {HL2, WALL("func_breakable", KEY("health", "1") FLAGS(1)), "solid"},
    {HL2, WALL("func_breakable", KEY("health", "1") KEY("material", "7")), "solid"},
    {HL2, WALL("func_breakable_surf", ""), "mover"},
    {HL2, WALL("func_bulletshield", ""), "nothing"},
    {HL2, WALL("func_detail_blocker", ""), "nothing"},
    {HL2, WALL("game_zone_player", ""), "nothing"},
    {HL2, WALL("func_water_analog", FLAGS(8)), "water"},
    {HL2, TOOL("PLAYERCLIP"), "solid"},
    {HL2, TOOL("BLOCKBULLETS"), "solid"},
    {HL2, TOOL("TRIGGER"), "solid"},
    {HL2, TOOL("BLOCK_LOS"), "nothing"},
    {"tf2", WALL("dispenser_touch_trigger", ""), "nothing"},
    {"tf2", WALL("func_forcefield", KEY("TeamNum", "2")), "nothing"},
    {"tf2", WALL("func_respawnroomvisualizer", ""), "nothing"},
    {"tf2", WALL("func_passtime_goal", ""), "nothing"},
    {"tf2", WALL("func_ladder", ""), "solid"},
    {CSS, WALL("func_buyzone", ""), "nothing"},
    {CSS, WALL("func_no_defuse", ""), "nothing"},
    {CSS, WALL("func_button", FLAGS(16384)), "nothing"},
    {"godot_vmf", WALL("func_brush", DISABLED KEY("Solidity", "2")), "nothing"},
    {"func_godot", WALL("func_geo", ""), "solid"},
    {"func_godot", WALL("wall", ""), "solid"},
    {"func_godot", WALL("illusionary", ""), "nothing"},
    {"func_godot", WALL("trigger", ""), "nothing"},
    {"func_godot", WALL("button", ""), "nothing"},
    {"func_godot", WALL("mover", ""), "mover"},
    {"func_godot", WALL("nocollision", ""), "nothing"},
    {"func_godot", WALL("area", ""), "nothing"},
    {"func_godot", WALL_OF("layers/water", "func_group", ""), "water"},
    {"bevy_trenchbroom", WALL("func_generic", ""), "solid"},
};

static const char *kind_of_wall(const Level *level) {
    const BnGround *ground = level->build->ground;
    BnVec3 above = {96, 288, 200};
    const char *player = g_str_has_prefix(bn_game_name(level->game), "bevy") ? "human" : "player";
    g_autofree char *way = way_of(level, player, near, far);
    if (bn_ground_height_under(ground, above) > 0)
        return g_str_equal(way, "none") ? "solid" : "mover";
    return bn_ground_probe(ground, above)->liquid == BN_LIQUID_WATER ? "water" : "nothing";
}

START_TEST(a_wall_is_what_its_class_keys_and_texture_say) {
    g_autofree char *text = g_strconcat(CORRIDOR, walls[_i][1], NULL);
    g_auto(Level) level = shipped_level(walls[_i][0], "test.map", text);
    ck_assert_str_eq(kind_of_wall(&level), walls[_i][2]);
    ck_assert_str_eq(level_warning(&level, "unknown-class"), "");
}
END_TEST

#define TERRACE CORRIDOR SOLID(0, 320, 0, 192, 768, 128)
#define PAD BOX(64, 128, 0, 128, 192, 16, "tools/toolstrigger")
#define MARK(name, origin) POINT("info_target", origin, KEY("targetname", name))
#define TELEPORT(keys)                                                                             \
    ENTITY("trigger_teleport", KEY("target", "up") keys PAD) MARK("up", "96 600 136")
/* NOLINTBEGIN(bugprone-macro-parentheses): `rest` is text that is pasted on */
#define PUSH(direction, speed, rest)                                                               \
    ENTITY("trigger_push", KEY("pushdir", direction) KEY("speed", #speed) rest)
/* NOLINTEND(bugprone-macro-parentheses) */
#define RUNGS(classname, texture) ENTITY(classname, BOX(64, 316, 0, 128, 320, 128, texture))
#define USEABLE_LADDER                                                                             \
    POINT("func_useableladder", "96 294 0", KEY("point0", "96 294 0") KEY("point1", "96 294 130"))
#define SLAB(z0, z1) BOX(64, 256, z0, 128, 320, z1, "metal")

/* The game, the agent, the entities, and the way up on to a terrace 128 high. */
static const char *const devices[][4] = {
    {HL2, "player", "", "none"},
    {HL2, "player", TELEPORT(FLAGS(1)), "teleport"},
    {HL2, "human", TELEPORT(FLAGS(1)), "none"},
    {HL2, "player", TELEPORT(FLAGS(2)), "none"},
    {HL2, "human", TELEPORT(FLAGS(2)), "teleport"},
    {HL2, "player", TELEPORT(FLAGS(3)), "teleport"},
    {HL2, "human", TELEPORT(FLAGS(64)), "teleport"},
    {HL2, "player", TELEPORT(FLAGS(8)), "none"},
    {HL2, "player", TELEPORT(FLAGS(33)), "none"},
    {HL2, "player", TELEPORT(FLAGS(1) DISABLED), "none"},
    {HL2, "player", TELEPORT(FLAGS(1) DISABLED NAME), "teleport"},
    /* The target is short of the terrace, and the pad is 128 beyond the landmark. */
    {HL2, "player",
     ENTITY("trigger_teleport", KEY("target", "to") KEY("landmark", "from") FLAGS(1) PAD)
         MARK("from", "96 32 0") MARK("to", "96 250 136"),
     "teleport"},
    {HL2, "player",
     ENTITY("trigger_teleport_relative", KEY("teleportoffset", "0 440 128") FLAGS(1) PAD),
     "teleport"},
    /* Pushed once, 676 u/s upwards rises 381. Otherwise it is 676 u/s^2 against a gravity of 600,
     * which lifts only while the body is in the trigger. */
    {HL2, "player", PUSH("-75 90 0", 700, FLAGS(129) PAD), "push"},
    {HL2, "player", PUSH("-75 90 0", 700, FLAGS(1) PAD), "none"},
    {HL2, "player", PUSH("-85 90 0", 1000, FLAGS(1) BOX(64, 192, 0, 128, 320, 192, "a/a")), "push"},
    {"tf2", "player",
     ENTITY("trigger_catapult", KEY("launchTarget", "up") FLAGS(1) PAD) MARK("up", "96 600 168"),
     "push"},
    {"tf2", "player",
     ENTITY("trigger_catapult", KEY("launchTarget", "up") FLAGS(8) PAD) MARK("up", "96 600 168"),
     "none"},
    {HL2, "player", USEABLE_LADDER, "ladder"},
    {CSS, "player", USEABLE_LADDER, "none"},
    {"tf2", "player", USEABLE_LADDER, "none"},
    {CSS, "player", RUNGS("func_ladder", "tools/toolsnodraw"), "ladder"},
    {CSS, "player", RUNGS("func_detail", "tools/toolsinvisibleladder"), "ladder"},
    {"tf2", "player", RUNGS("func_ladder", "tools/toolsinvisibleladder"), "none"},
    {"tf2", "player", RUNGS("func_detail", "tools/toolsinvisibleladder"), "none"},
    /* A door that stays down can still be told to close. */
    {HL2, "player", ENTITY("func_door", KEY("movedir", "90 0 0") KEY("wait", "-1") SLAB(0, 128)),
     "lift"},
    /* It is drawn at the upper end of its travel. */
    {HL2, "player",
     ENTITY("func_movelinear", KEY("movedir", "-90 0 0") KEY("movedistance", "120")
                                   KEY("startposition", "1") SLAB(112, 128)),
     "lift"},
    {HL2, "player", ENTITY("func_trackchange", KEY("height", "120") SLAB(112, 128)), "lift"},
};

START_TEST(a_device_takes_those_whom_its_flags_admit) {
    g_autofree char *text = g_strconcat(TERRACE, devices[_i][2], NULL);
    g_auto(Level) level = shipped_level(devices[_i][0], "test.map", text);
    g_autofree char *way = way_of(&level, devices[_i][1], near, (BnVec3){96, 700, 128});
    ck_assert_str_eq(way, devices[_i][3]);
}
END_TEST

/* The game, the entities, and the note on them or NULL. */
static const char *const unused[][3] = {
    {HL2, TELEPORT(""), "trigger_teleport takes nobody: its spawnflags"},
    {HL2, PUSH("-75 90 0", 700, PAD), "trigger_push takes nobody: its spawnflags"},
    {HL2, TELEPORT(FLAGS(1)), NULL},
    {HL2, TELEPORT(KEY("nav_users", "nobody")), NULL},
    {HL2, ENTITY("trigger_changelevel", DISABLED PAD), NULL},
    {"godot_vmf", TELEPORT(""), NULL},
    {"tf2", RUNGS("func_detail", "tools/toolsinvisibleladder"), "the ladder is not climbed"},
};

START_TEST(a_device_that_takes_nobody_gets_a_note) {
    g_autofree char *text = g_strconcat(TERRACE, unused[_i][1], NULL);
    g_auto(Level) level = shipped_level(unused[_i][0], "test.map", text);
    ck_assert_int_eq(level.build->n_notes, unused[_i][2] != NULL);
    if (unused[_i][2])
        ck_assert(g_str_has_prefix(level.build->notes->places->message, unused[_i][2]));
}
END_TEST

#define HIGH_UP(classname, keys) POINT(classname, "96 300 400", keys)

static const struct {
    const char *game, *item;
    bool falls;
} items[] = {
    {HL2, HIGH_UP("item_healthkit", ""), true},
    {HL2, HIGH_UP("weapon_smg1", ""), true},
    {HL2, HIGH_UP("weapon_smg1", FLAGS(1)), false},
    {HL2, HIGH_UP("item_suitcharger", ""), false},
    {"halflife", HIGH_UP("ammo_9mmclip", ""), true},
    {"halflife", HIGH_UP("item_battery", ""), false},
    {CSS, HIGH_UP("weapon_ak47", ""), true},
    {"tf2", HIGH_UP("item_healthkit_small", ""), false},
};

START_TEST(an_item_falls_unless_it_is_fixed) {
    g_autofree char *text = g_strconcat(CORRIDOR, items[_i].item, NULL);
    g_auto(Level) level = shipped_level(items[_i].game, "test.map", text);
    g_autoptr(BnRouter) router = level_router(&level, "player");
    BnGoals found = level_goals(&level, router);
    ck_assert_int_eq(found.count, 1);
    ck_assert_double_eq(found.at->box.low.z, items[_i].falls ? 0 : 400);
}
END_TEST

/* The game, an entity that is passed over, and the start. */
static const char *const starts[][3] = {
    {CSS, POINT("info_player_start", "8 8 8", ""), POINT("info_player_terrorist", "96 48 0", "")},
    {"tf2", POINT("info_player_teamspawn", "8 8 8", DISABLED),
     POINT("info_player_teamspawn", "96 48 0", "")},
};

START_TEST(the_player_starts_where_the_game_would_put_them) {
    g_autofree char *text = g_strconcat(CORRIDOR, starts[_i][1], starts[_i][2], NULL);
    g_auto(Level) level = shipped_level(starts[_i][0], "test.map", text);
    BnVec3 feet = {0};
    ck_assert_ptr_nonnull(bn_find_start(level.map, level.game, &feet));
    assert_point(feet, 96, 48, 0);
}
END_TEST

static const struct {
    const char *entity;
    bool leaks;
} strays[] = {
    {POINT("env_cubemap", "0 0 64", ""), false},
    {POINT("info_no_dynamic_shadow", "0 0 64", ""), false},
    {POINT("info_overlay", "0 0 64", ""), false},
    {POINT("info_overlay", "0 0 64", NAME), true},
    {POINT("info_lighting", "0 0 64", ""), true},
};

START_TEST(an_entity_leaks_unless_vbsp_removes_it_first) {
    g_autofree char *text =
        g_strconcat(WORLD(BOX(-64, -64, -16, 64, 64, 0, "dev/floor")), strays[_i].entity, NULL);
    g_auto(Level) level = shipped_level(HL2, "test.map", text);
    ck_assert_int_eq(*level_warning(&level, "leak") != '\0', strays[_i].leaks);
}
END_TEST

/* A prop, and its role. */
static const char *const props[][2] = {
    {ENTITY("prop_physics", FLAGS(8)), "both"},
    {ENTITY("prop_physics", FLAGS(12)), "ignore"},
    {ENTITY("prop_dynamic", FLAGS(64)), "both"},
    {ENTITY("prop_dynamic", FLAGS(256)), "ignore"},
};

START_TEST(a_prop_blocks_only_if_it_collides_and_stays) {
    g_autofree char *text = g_strconcat(WORLD(""), props[_i][0], NULL);
    g_autoptr(BnMap) map = parse_map(text);
    g_autoptr(BnGame) game = bn_game_load(HL2, NULL);
    ck_assert_str_eq(bn_game_key(game, &map->entities[1], "nav_role")->value, props[_i][1]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("source");
    TCase *tests = add_case_in_folder(suite, "source");
    ADD_TABLE_TEST(tests, a_wall_is_what_its_class_keys_and_texture_say, walls);
    ADD_TABLE_TEST(tests, a_device_takes_those_whom_its_flags_admit, devices);
    ADD_TABLE_TEST(tests, a_device_that_takes_nobody_gets_a_note, unused);
    ADD_TABLE_TEST(tests, an_item_falls_unless_it_is_fixed, items);
    ADD_TABLE_TEST(tests, the_player_starts_where_the_game_would_put_them, starts);
    ADD_TABLE_TEST(tests, an_entity_leaks_unless_vbsp_removes_it_first, strays);
    ADD_TABLE_TEST(tests, a_prop_blocks_only_if_it_collides_and_stays, props);
    return suite;
}
