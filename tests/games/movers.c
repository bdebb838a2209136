/* The mechanisms that games' movers, pushers, teleporters, gravity and bodies are described with,
 * each in a game of the test's own. */
#include "navigator/format/bnav.h"
#include "navigator/format/codec.h"
#include "navigator/sector/build.h"
#include "plugin/analysis/obstacle.h"
#include "plugin/analysis/reach.h"
#include "tests/plugin/level.h"

#define GAME(sections) "[game]\nversion = 1\nbase = general\n" sections
#define PART(part, class) GAME("[parts]\n" part " = " class "\n")
#define LIFT(part) GAME("[classes]\nlift = func_x\n[parts]\n" part " = func_x\n")

/* A floor at 0, and from x = 256 a ledge of the height `top`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `world_keys` is text that is pasted on */
#define LEDGE_WITH(world_keys, top)                                                                \
    WORLD(KEY("_world", "solid") world_keys)                                                       \
    ROOM(0, 0, 0, 256, 256, 1024) ROOM(256, 0, top, 512, 256, 1024)
/* NOLINTEND(bugprone-macro-parentheses) */
#define LEDGE(top) LEDGE_WITH("", top)

/* Its middle is at 128 128 8. */
#define TRIGGER(class, keys) ENTITY(class, keys BOX(96, 96, 0, 160, 160, 16, "trigger"))
/* NOLINTBEGIN(bugprone-macro-parentheses): `keys` is text that is pasted on */
#define TELEPORT(keys)                                                                             \
    TRIGGER("trigger_teleport", KEY("target", "far") keys)                                         \
    POINT("info_null", "400 128 0", KEY("targetname", "far"))
/* NOLINTEND(bugprone-macro-parentheses) */

static const BnVec3 near = {32, 32, 0}, far = {480, 128, 1000};

static Level level_with(const char *game, const char *map) {
    write_file("own/game.ini", game);
    return level_in("./own", map);
}

static BnProfile body(BnCountsAs counts_as) {
    BnProfile profile = BN_PROFILE_DEFAULT;
    profile.width = 32;
    profile.height = 56;
    profile.step = 18;
    profile.max_slope = 45;
    profile.counts_as = counts_as;
    return profile;
}

static bool crosses(BnGround *ground, BnProfile profile) {
    g_autoptr(BnRouter) router = bn_router_new(ground, &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
    g_autoptr(BnRoute) route = bn_router_route(router, near, far, NULL);
    return route->found;
}

/* Whether it gets from `near` to `far`, which must be the same from a stored file. */
static bool gets_there(const Level *level, BnProfile profile) {
    ck_assert(bn_bnav_write(level->build->ground, NULL, "level.bnav", NULL));
    g_autoptr(BnGround) stored = bn_bnav_read("level.bnav", NULL, NULL);
    bool found = crosses(level->build->ground, profile);
    ck_assert(crosses(stored, profile) == found);
    return found;
}

static void assert_near(BnVec3 point, BnVec3 wanted) {
    ck_assert_msg(bn_length3(bn_sub3(point, wanted)) < 0.01, "found %g %g %g", point.x, point.y,
                  point.z);
}

/* The `to` of each device, in the map's order. */
static const struct {
    const char *game, *map;
    int count;
    BnVec3 to[2];
} devices[] = {
    {GAME("[keys]\nname = name alias\n"),
     HALL TRIGGER("trigger_teleport", KEY("target", "b"))
         POINT("info_null", "9 8 7", KEY("name", "a") KEY("alias", "b")),
     1,
     {{9, 8, 7}}},
    {GAME("[keys]\nlandmark = mark\n"),
     TWO_HALLS TELEPORT(KEY("mark", "m")) POINT("info_null", "100 100 0", KEY("targetname", "m")),
     1,
     {{428, 156, 8}}},
    {PART("relative_teleporter", "trigger_x"),
     HALL TRIGGER("trigger_x", KEY("teleportoffset", "300 0 2")),
     1,
     {{428, 128, 10}}},
    {PART("warpzone", "trigger_x"),
     TWO_HALLS TRIGGER("trigger_x", KEY("target", "w"))
         ENTITY("trigger_x", KEY("targetname", "w") BOX(400, 0, 0, 416, 64, 64, "trigger")),
     2,
     {{408, 32, 32}, {128, 128, 8}}},
    /* 100 up takes half a second at a gravity of 800, from the relay and not from the trigger. */
    {PART("push_relay", "target_push"),
     HALL TRIGGER("trigger_multiple", KEY("target", "p"))
         POINT("target_speaker", "1 1 1", KEY("targetname", "p"))
             POINT("target_push", "10 10 10", KEY("targetname", "p") KEY("target", "apex"))
                 POINT("info_null", "60 10 110", KEY("targetname", "apex")),
     1,
     {{100, 0, 400}}},
    {PART("push_relay", "target_push"),
     HALL TRIGGER("trigger_multiple", KEY("target2", "p"))
         POINT("target_push", "10 10 10", KEY("targetname", "p") KEY("angle", "-1")),
     1,
     {{0, 0, 1000}}},
    /* And a whole second at a gravity of 200. */
    {GAME("[keys]\ngravity = g\n"),
     LEDGE_WITH(KEY("g", "200"), 64) TRIGGER("trigger_push", KEY("target", "apex"))
         POINT("info_null", "178 128 108", KEY("targetname", "apex")),
     1,
     {{50, 0, 200}}},
    {PART("directed_push", "trigger_push"),
     HALL TRIGGER("trigger_push", KEY("target", "x") KEY("angle", "90") KEY("speed", "30")),
     1,
     {{0, 300, 0}}},
    {GAME("[keys]\npush_vector = v\n"),
     HALL TRIGGER("trigger_push", KEY("v", "3 0 4") KEY("speed", "50")),
     1,
     {{300, 0, 400}}},
    {PART("vector_push", "trigger_x") "[keys]\npush_vector = v\n",
     HALL TRIGGER("trigger_x", KEY("v", "3 0 4")),
     1,
     {{3, 0, 4}}},
    {PART("monster_jump", "trigger_x"),
     HALL TRIGGER("trigger_x", KEY("angle", "180") KEY("height", "300")),
     1,
     {{-200, 0, 300}}},
    /* 300 along and 400 up is 500, which takes a second; gravity takes 400 in that time. */
    {PART("catapult", "trigger_x"),
     HALL TRIGGER("trigger_x", KEY("launchTarget", "t") KEY("playerSpeed", "500"))
         POINT("info_null", "428 128 432", KEY("targetname", "t")),
     1,
     {{300, 0, 800}}},
    /* The arcs (400, 300) and (300, 400) both cover 2 * 400 * 300 / 800. */
    {PART("catapult", "trigger_x") "[default playerSpeed]\n500 = trigger_x\n",
     HALL TRIGGER("trigger_x", KEY("launchTarget", "t") KEY("useExactVelocity", "1"))
         TRIGGER("trigger_x", KEY("launchTarget", "t") KEY("useExactVelocity", "1")
                                  KEY("exactVelocityChoiceType", "1"))
             POINT("info_null", "428 128 32", KEY("targetname", "t")),
     2,
     {{400, 0, 300}, {300, 0, 400}}},
    {PART("catapult", "trigger_x"),
     HALL TRIGGER("trigger_x", KEY("launchDirection", "-90 0 0") KEY("playerSpeed", "400")),
     1,
     {{0, 0, 600}}},
    {LIFT("multistate_lift"),
     HALL TRIGGER("func_x", KEY("origin", "128 128 0") KEY("target0", "a") KEY("target1", "gear")
                                KEY("target2", "b"))
         POINT("stop", "128 128 10", KEY("targetname", "a") KEY("position", "1"))
             POINT("gear", "1 2 3", KEY("targetname", "gear"))
                 POINT("stop", "128 128 50", KEY("targetname", "b") KEY("position", "2")),
     1,
     {{0, 0, 40}}},
    {LIFT("bobbing_y"), HALL TRIGGER("func_x", KEY("spawnflags", "1")), 1, {{0, 64, 0}}},
    {LIFT("sinking_lift"), HALL TRIGGER("func_x", KEY("height", "-40")), 1, {{0, 0, -40}}},
    {LIFT("stacked_lift"),
     HALL TRIGGER("func_x", KEY("height", "40") KEY("cnt", "3")),
     2,
     {{0, 0, 40}, {0, 0, 40}}},
    /* It backs away to its right or down, and then slides ahead. */
    {LIFT("secret_door"),
     HALL TRIGGER("func_x", KEY("angle", "90") KEY("t_width", "10") KEY("t_length", "30")),
     1,
     {{10, 30, 0}}},
    {LIFT("secret_door"),
     HALL TRIGGER("func_x", KEY("spawnflags", "4") KEY("t_width", "10") KEY("t_length", "30")),
     1,
     {{30, 0, -10}}},
    {LIFT("riser"), HALL TRIGGER("func_x", ""), 1, {{0, 0, 32}}},
    {LIFT("linear_mover"), HALL TRIGGER("func_x", KEY("angle", "90")), 1, {{0, 56, 0}}},
    {LIFT("translating") "[keys]\ntranslation = by\n",
     HALL TRIGGER("func_x", KEY("by", "5 0 40")),
     1,
     {{5, 0, 40}}},
    {GAME("[default nav_starts_open]\n1 = func_door[open]\n0 = func_door\n"),
     HALL TRIGGER("func_door", KEY("angle", "-1") KEY("open", "1"))
         TRIGGER("func_door", KEY("angle", "-1") KEY("spawnflags", "1")),
     2,
     {{0, 0, -8}, {0, 0, 8}}},
};

START_TEST(each_part_gives_its_devices) {
    g_auto(Level) level = level_with(devices[_i].game, devices[_i].map);
    const BnGround *ground = level.build->ground;
    ck_assert_int_eq(level.build->n_warnings, 0);
    int count = 0;
    for (int i = 0; i < bn_ground_n_entity_links(ground); i++) {
        const BnEntityLink *device = bn_ground_entity_link(ground, i);
        if (device->kind == BN_LINK_DROP) continue;
        ck_assert_int_lt(count, devices[_i].count);
        assert_near(device->to, devices[_i].to[count]);
        count++;
    }
    ck_assert_int_eq(count, devices[_i].count);
}
END_TEST

START_TEST(a_linear_mover_may_be_drawn_on_its_way) {
    g_auto(Level) level = level_with(
        LIFT("linear_mover") "[keys]\ndoor_distance = by\n",
        HALL TRIGGER("func_x", KEY("angle", "-2") KEY("by", "80") KEY("startposition", "0.25")));
    const BnEntityLink *link = bn_ground_entity_link(level.build->ground, 0);
    ck_assert_double_eq(link->zone.heights.high, 16 + 20);
    assert_near(link->to, (BnVec3){0, 0, -80});
}
END_TEST

/* Its middle is within the wall, and its window faces -X. */
#define ZONE_IN_WALL                                                                               \
    "{\n" FACE("528 0 0", "528 1 0", "528 0 1", "window")                                          \
        FACE("592 0 0", "592 0 1", "592 1 0", "trigger")                                           \
            FACE("0 0 0", "0 0 1", "1 0 0", "trigger")                                             \
                FACE("0 64 0", "1 64 0", "0 64 1", "trigger")                                      \
                    FACE("0 0 0", "1 0 0", "0 1 0", "trigger")                                     \
                        FACE("0 0 64", "0 1 64", "1 0 64", "trigger") "}\n"

START_TEST(a_warpzone_lets_out_in_front_of_its_window) {
    g_auto(Level) level = level_with(PART("warpzone", "trigger_x"),
                                     TWO_HALLS TRIGGER("trigger_x", KEY("targetname", "w"))
                                         ENTITY("trigger_x", KEY("target", "w") ZONE_IN_WALL));
    assert_near(bn_ground_entity_link(level.build->ground, 0)->to, (BnVec3){511, 32, 32});
    ck_assert(gets_there(&level, body(BN_COUNTS_AS_PLAYER)));
}
END_TEST

static const struct {
    const char *game, *map, *code, *message;
} faults[] = {
    {GAME("[default nav_fall]\nfar = item_*\n"), HALL POINT("item_x", "64 64 8", ""), "bad-value",
     "nav_fall \"far\" was left out: it should be any, or a number from 0 up"},
    {PART("warpzone", "trigger_x"), HALL TRIGGER("trigger_x", ""), "dangling-target",
     "trigger_x leads nowhere: it targets no other, and no other targets it"},
    {PART("catapult", "trigger_x"), HALL TRIGGER("trigger_x", KEY("launchTarget", "t")),
     "dangling-target",
     "the launchTarget of trigger_x leads nowhere: no point entity is named \"t\""},
    {GAME(""), TWO_HALLS TELEPORT(KEY("nav_users", "cats")), "bad-value",
     "nav_users \"cats\" was left out: it should be all, players, monsters or nobody"},
    {GAME(""), LEDGE_WITH(KEY("nav_gravity", "-5"), 64), "bad-value",
     "nav_gravity \"-5\" was left out: it should be a number from 1 to 100000"},
};

START_TEST(a_fault_is_warned_of) {
    g_auto(Level) level = level_with(faults[_i].game, faults[_i].map);
    ck_assert_str_eq(level_warning(&level, faults[_i].code), faults[_i].message);
}
END_TEST

#define USERS(who) GAME("[default nav_users]\n" who " = trigger_*[spawnflags&1]\n")
#define UPWARD(speed) KEY("angles", "-80 0 0") KEY("speed", speed)
#define FIELD PART("push_field", "trigger_push") "[physics]\npush_factor = 1\n"
#define SHAFT(keys) ENTITY("trigger_push", keys BOX(160, 96, 0, 224, 160, 200, "trigger"))

static const struct {
    const char *game, *map;
    bool player, monster;
} crossings[] = {
    {USERS("players"), TWO_HALLS TELEPORT(""), true, true},
    {USERS("players"), TWO_HALLS TELEPORT(KEY("spawnflags", "1")), true, false},
    {USERS("monsters"), TWO_HALLS TELEPORT(KEY("spawnflags", "1")), false, true},
    {USERS("nobody"), TWO_HALLS TELEPORT(KEY("spawnflags", "1")), false, false},
    /* 600 up peaks at 225, and is over the ledge's edge by then. */
    {PART("monster_jump", "trigger_x"), LEDGE(200) TRIGGER("trigger_x", KEY("height", "600")),
     false, true},
    /* Thrown once, it peaks there even from a tall trigger. */
    {PART("monster_jump", "trigger_x"),
     LEDGE(260) ENTITY("trigger_x", KEY("height", "600") BOX(64, 96, 0, 160, 160, 200, "trigger")),
     false, false},
    /* As a velocity, 700 would throw it 300 high. As a field it is weaker than gravity. */
    {FIELD, LEDGE(100) SHAFT(UPWARD("700")), false, false},
    {FIELD, LEDGE(100) SHAFT(KEY("angles", "-88 0 0") KEY("speed", "3000")), true, true},
};

START_TEST(a_trigger_takes_only_its_users) {
    g_auto(Level) level = level_with(crossings[_i].game, crossings[_i].map);
    ck_assert(gets_there(&level, body(BN_COUNTS_AS_PLAYER)) == crossings[_i].player);
    ck_assert(gets_there(&level, body(BN_COUNTS_AS_MONSTER)) == crossings[_i].monster);
}
END_TEST

START_TEST(a_profile_that_does_not_say_counts_by_its_clip) {
    BnProfile profile = body(BN_COUNTS_BY_CLIP);
    ck_assert(!bn_profile_is_monster(&profile));
    profile.passes_clip = BN_CLIP_PLAYER;
    ck_assert(bn_profile_is_monster(&profile));
}
END_TEST

#define GRAVITY_KEY GAME("[keys]\ngravity = g\n")
#define KEEPS_HEIGHT GRAVITY_KEY "[physics]\njump_keeps = height\n"
#define G(value) KEY("g", value)
/* NOLINTBEGIN(bugprone-macro-parentheses): `world_keys` is text that is pasted on */
#define GAP(world_keys, end)                                                                       \
    WORLD(KEY("_world", "solid") world_keys)                                                       \
    ROOM(0, 0, 0, 512, 256, 1024) ROOM(64, 0, -900, end, 256, 0)
/* NOLINTEND(bugprone-macro-parentheses) */

/* For a body that jumps 40 high and 64 far, and gets on to a ledge 10 above that. */
static const struct {
    const char *game, *map;
    bool gets_there;
} jumps[] = {
    {GRAVITY_KEY, LEDGE(50), true},
    {GRAVITY_KEY, LEDGE(51), false},
    {GRAVITY_KEY, LEDGE_WITH(G("200"), 170), true},
    {GRAVITY_KEY, LEDGE_WITH(G("200"), 171), false},
    {GRAVITY_KEY, LEDGE_WITH(G("1600"), 31), false},
    {GAME(""), LEDGE_WITH(G("200"), 51), false},
    {GAME("[default nav_gravity]\n200 = worldspawn[file=test]\n"), LEDGE(170), true},
    {GAME("[default nav_gravity]\n200 = worldspawn[file=other]\n"), LEDGE(51), false},
    {GRAVITY_KEY, GAP(G("200"), 320), true},
    {GRAVITY_KEY, GAP(G("200"), 321), false},
    {KEEPS_HEIGHT, LEDGE_WITH(G("200"), 51), false},
    {KEEPS_HEIGHT, GAP(G("200"), 192), true},
    {KEEPS_HEIGHT, GAP(G("200"), 193), false},
};

static BnProfile jumper(void) {
    BnProfile profile = body(BN_COUNTS_AS_PLAYER);
    profile.jump_height = 40;
    profile.jump_distance = 64;
    profile.ledge_reach = 10;
    return profile;
}

START_TEST(gravity_scales_the_flight_of_a_jump) {
    g_auto(Level) level = level_with(jumps[_i].game, jumps[_i].map);
    ck_assert(gets_there(&level, jumper()) == jumps[_i].gets_there);
}
END_TEST

START_TEST(an_edit_of_gravity_reaches_an_incremental_build) {
    g_auto(Level) level = level_with(GRAVITY_KEY, LEDGE(170));
    g_autoptr(BnMap) light = parse_map(LEDGE_WITH(G("200"), 170));
    BnIncrementalBuild *incremental = bn_incremental_build_new();
    for (int i = 0; i < 3; i++) {
        g_autoptr(BnBuild) build = bn_build_run(&(BnBuildInput){.map = i == 1 ? light : level.map,
                                                                .game = level.game,
                                                                .settings = level.settings,
                                                                .incremental = incremental},
                                                NULL);
        ck_assert(crosses(build->ground, jumper()) == (i == 1));
    }
    bn_incremental_build_unref(incremental);
}
END_TEST

START_TEST(a_stored_sector_keeps_gravity_and_users) {
    g_auto(Level) level =
        level_with(GRAVITY_KEY, LEDGE_WITH(G("200"), 170) TELEPORT(KEY("nav_users", "monsters")));
    BnGathering gathering;
    BnGatherInput input = {.map = level.map, .game = level.game, .settings = level.settings};
    bn_gather(&input, &gathering);
    BnSectorSource source = {.name = "all", .note = "", .scene = gathering.scene};
    BnMeasureOptions options = bn_measure_defaults();
    g_autoptr(BnSectorLayout) layout = bn_sector_layout_new(&source, 1, &options, NULL);
    g_autoptr(BnSector) built = bn_sector_build(layout, 0, NULL, &(BnSectorWork){0}, NULL);
    g_autoptr(GBytes) bytes = bn_sector_bytes(built);
    g_autoptr(BnSector) read =
        bn_sector_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "all", NULL);
    g_autoptr(BnGround) ground = bn_sectors_join(&read, 1, NULL, &options, NULL);
    ck_assert_double_eq(bn_ground_summary(ground)->jump_scale.height, 4);
    ck_assert_uint_eq(bn_ground_entity_link(ground, 0)->barred, BN_USER_PLAYER);
    bn_gathering_clear(&gathering);
}
END_TEST

static const char *fault_of_tail(const GString *tail, size_t size) {
    BnCodec codec = {.at = (guint8 *)tail->str, .end = (guint8 *)tail->str + size};
    bn_code_tail(&codec, &(BnJumpScale){0}, &(BnEntityLink){0}, 1);
    return codec.fault;
}

START_TEST(a_file_has_a_tail_only_if_needed_and_a_bad_one_is_refused) {
    g_autoptr(GString) tail = g_string_new(NULL);
    bn_code_tail(&(BnCodec){.out = tail}, &(BnJumpScale){0}, &(BnEntityLink){0}, 1);
    ck_assert_uint_eq(tail->len, 0);
    bn_code_tail(&(BnCodec){.out = tail}, &(BnJumpScale){2, 2, 2}, &(BnEntityLink){0}, 1);
    ck_assert_uint_eq(tail->len, 3 * 8 + 2);
    ck_assert_ptr_null(fault_of_tail(tail, tail->len));
    ck_assert_str_eq(fault_of_tail(tail, tail->len - 1), "it ends too early");
    tail->str[25] = BN_PUSH_FIELD + 1;
    ck_assert_ptr_nonnull(fault_of_tail(tail, tail->len));
    tail->str[7] = (char)0xc0; /* the first factor becomes -2 */
    ck_assert_str_eq(fault_of_tail(tail, tail->len), "the level's gravity is out of range");
}
END_TEST

START_TEST(a_jump_may_end_crouched) {
    g_auto(Level) level =
        level_with(GAME(""), WORLD(KEY("_world", "solid")) ROOM(0, 0, 0, 256, 256, 128)
                                 ROOM(256, 0, 50, 512, 256, 80));
    BnProfile profile = jumper();
    ck_assert(!gets_there(&level, profile));
    profile.crouch_height = 30;
    ck_assert(gets_there(&level, profile));
}
END_TEST

static const struct {
    const char *game;
    bool falls;
} falls[] = {{GAME(""), false},
             {GAME("[default nav_fall]\nany = item_*\n"), true},
             {GAME("[default nav_fall]\n900 = item_*\n"), true},
             {GAME("[default nav_fall]\n899 = item_*\n"), false}};

START_TEST(an_item_falls_as_far_as_its_game_says) {
    g_auto(Level) level = level_with(falls[_i].game, LEDGE(64) POINT("item_x", "128 128 900", ""));
    g_autoptr(BnRouter) router = level_router(&level, "walker");
    BnGoals found = level_goals(&level, router);
    ck_assert_double_eq(found.at->box.low.z, falls[_i].falls ? 0 : 900);
}
END_TEST

/* The hall ends at line 15. */
static const struct {
    const char *map;
    BnVec3 feet;
    const char *text;
} obstacles[] = {
    {HALL SOLID(0, 0, 0, 120, 256, 64) ENTITY("func_zone", BOX(112, 0, 0, 256, 256, 128, "stone")),
     {128, 128, 0},
     "the brush at line 29, of the func_zone at line 27, is in the way"},
    {HALL SOLID(0, 0, 40, 256, 256, 128),
     {128, 128, 0},
     "the brush at line 18, of the func_detail at line 16, is in the way"},
    /* It falls into a slot that is 20 wide. */
    {HALL SOLID(0, 0, 0, 120, 256, 40) SOLID(140, 0, 0, 256, 256, 40),
     {128, 128, 64},
     "the brush at line 18, of the func_detail at line 16, is in the way"},
    {HALL ENTITY("func_detail", BOX(0, 0, 0, 256, 256, 8, "*lava")),
     {128, 128, 32},
     "the brush at line 18, of the func_detail at line 16, is beneath it and gives it no place to "
     "stand"},
    {HALL, {900, 128, 0}, "there is no floor beneath it"},
};

START_TEST(a_start_without_ground_names_what_is_in_the_way) {
    g_auto(Level) level = level_with(GAME(""), obstacles[_i].map);
    BnGatherInput input = {.map = level.map, .game = level.game, .settings = level.settings};
    BnObstacle obstacle =
        bn_find_obstacle(&input, level_profile(&level, "walker"), obstacles[_i].feet);
    g_autofree char *text = bn_obstacle_text(&obstacle);
    ck_assert_str_eq(text, obstacles[_i].text);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("movers");
    TCase *tests = add_case_in_folder(suite, "movers");
    ADD_TABLE_TEST(tests, each_part_gives_its_devices, devices);
    tcase_add_test(tests, a_linear_mover_may_be_drawn_on_its_way);
    tcase_add_test(tests, a_warpzone_lets_out_in_front_of_its_window);
    ADD_TABLE_TEST(tests, a_fault_is_warned_of, faults);
    ADD_TABLE_TEST(tests, a_trigger_takes_only_its_users, crossings);
    tcase_add_test(tests, a_profile_that_does_not_say_counts_by_its_clip);
    ADD_TABLE_TEST(tests, gravity_scales_the_flight_of_a_jump, jumps);
    tcase_add_test(tests, an_edit_of_gravity_reaches_an_incremental_build);
    tcase_add_test(tests, a_stored_sector_keeps_gravity_and_users);
    tcase_add_test(tests, a_file_has_a_tail_only_if_needed_and_a_bad_one_is_refused);
    tcase_add_test(tests, a_jump_may_end_crouched);
    ADD_TABLE_TEST(tests, an_item_falls_as_far_as_its_game_says, falls);
    ADD_TABLE_TEST(tests, a_start_without_ground_names_what_is_in_the_way, obstacles);
    return suite;
}
