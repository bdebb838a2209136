/* Tests that each game's teleporters, lifts, doors, trains, ladders and jump pads give the right
 * off-mesh links. */
#include "tests/plugin/level.h"

/* A tall hall, with a terrace 128 up beyond y = 320. */
#define TERRACE                                                                                    \
    WORLD(KEY("_world", "solid")) ROOM(0, 0, 0, 192, 768, 512) SOLID(0, 320, 0, 192, 768, 128)
#define SLAB(z0, z1) BOX(64, 256, z0, 128, 320, z1, "metal")
#define PAD BOX(64, 128, 0, 128, 192, 16, "trigger")
#define TARGET(name) KEY("target", name)
#define NAMED(classname, name, origin, keys)                                                       \
    POINT(classname, origin, KEY("targetname", name) keys "")
#define UP_THERE(classname) NAMED(classname, "up", "96 600 136", "")
#define DOOR(keys, z0, z1) ENTITY("func_door", keys SLAB(z0, z1))
#define LOW_STOP(keys) NAMED("path_corner", "low", "64 256 -8", keys)
#define HIGH_STOP(keys) NAMED("path_corner", "high", "64 256 112", keys)
#define TRAIN ENTITY("func_train", TARGET("low") BOX(0, 0, 300, 64, 64, 316, "metal"))

/* The kinds of link on the way, or "none" if there is no way. */
static char *links_between(BnRouter *router, BnVec3 from, BnVec3 to) {
    g_autoptr(BnRoute) route = bn_router_route(router, from, to, NULL);
    GString *text = g_string_new(route->found ? "" : "none");
    for (int i = 0; route->found && i < route->n_links; i++)
        g_string_append(text, bn_link_name(route->links[i].kind));
    return g_string_free(text, FALSE);
}

/* The entities, the way up and the way down. */
static const char *const devices[][3] = {
    {"", "none", "none"},
    {ENTITY("trigger_teleport", TARGET("up") PAD) UP_THERE("info_teleport_destination"), "teleport",
     "none"},
    {ENTITY("func_plat", KEY("height", "120") SLAB(112, 128)), "lift", "lift"},
    {DOOR(KEY("angle", "-2"), 0, 128), "lift", "lift"},
    {DOOR(KEY("angle", "-2") KEY("lip", "64"), 0, 128), "none", "none"},
    {DOOR(KEY("angle", "90"), 0, 128), "none", "none"},
    {DOOR(KEY("angle", "-1") KEY("lip", "-104") KEY("wait", "-1"), -8, 8), "lift", "none"},
    {DOOR(KEY("angle", "-2") KEY("wait", "-1"), 0, 128), "none", "lift"},
    {DOOR(KEY("angle", "-2") KEY("wait", "-1") KEY("spawnflags", "1"), 0, 128), "lift", "none"},
    {DOOR(KEY("angle", "-2") KEY("wait", "-1") KEY("spawnflags", "32"), 0, 128), "lift", "lift"},
    {TRAIN LOW_STOP(TARGET("high")) HIGH_STOP(""), "lift", "none"},
    {TRAIN LOW_STOP(TARGET("high")) HIGH_STOP(TARGET("low")), "lift", "lift"},
    {ENTITY("func_ladder", BOX(80, 312, 0, 112, 320, 128, "ladder")), "ladder", "ladder"},
    /* 700 u/s at 75 degrees is 286 up, and comes down to 128 some 270 further on. */
    {ENTITY("trigger_push", KEY("angles", "-75 90 0") KEY("speed", "70") PAD), "push", "none"},
    {ENTITY("trigger_push", KEY("angles", "-75 90 0") KEY("speed", "30") PAD), "none", "none"},
    {POINT("nav_link", "96 96 0", TARGET("up")) UP_THERE("nav_end"), "custom", "none"},
    {POINT("nav_link", "96 96 0", TARGET("up") KEY("two_way", "1")) UP_THERE("nav_end"), "custom",
     "custom"},
};

/* `row` is one of the table's. */
static void assert_ways(const char *game, const char *const *row) {
    g_autofree char *text = g_strconcat(TERRACE, row[0], NULL);
    g_auto(Level) level = level_in(game, text);
    g_autoptr(BnRouter) router = level_router(&level, "walker");
    BnVec3 below = {96, 48, 0}, above = {96, 700, 128};
    g_autofree char *up = links_between(router, below, above),
                    *down = links_between(router, above, below);
    ck_assert_str_eq(up, row[1]);
    ck_assert_str_eq(down, row[2]);
    ck_assert_int_eq(level.build->n_warnings, 0);
}

START_TEST(an_entity_leads_where_its_keys_say) {
    assert_ways("quake", devices[_i]);
}
END_TEST

#define RAIL(classname, low, high)                                                                 \
    NAMED(classname, "low", low, TARGET("high")) NAMED(classname, "high", high, "")

/* The game, and then as above. */
static const char *const devices_of_games[][4] = {
    {"general",
     ENTITY("trigger_push", TARGET("top") PAD) NAMED("info_notnull", "top", "96 352 300", ""),
     "push", "none"},
    {"quake2", POINT("misc_teleporter", "96 160 24", TARGET("up")) UP_THERE("misc_teleporter_dest"),
     "teleport", "none"},
    {"unvanquished", ENTITY("func_group", BOX(80, 316, 0, 112, 320, 128, "common/ladder")),
     "ladder", "ladder"},
    {"quake3",
     ENTITY("trigger_multiple", TARGET("relay") PAD)
         NAMED("target_teleporter", "relay", "8 8 8", TARGET("up")) UP_THERE("target_position"),
     "teleport", "none"},
    {"quake3", ENTITY("func_bobbing", KEY("height", "60") SLAB(52, 68)), "lift", "lift"},
    {"quake3", ENTITY("func_bobbing", SLAB(52, 68)), "none", "none"},
    {"quake3",
     ENTITY("func_train",
            TARGET("low") SLAB(300, 316) BOX(90, 280, 312, 102, 296, 320, "common/origin"))
         RAIL("path_corner", "96 288 8", "96 288 128"),
     "lift", "none"},
    {"halflife",
     ENTITY("func_train", TARGET("low") SLAB(300, 316))
         RAIL("path_corner", "96 288 0", "96 288 120"),
     "lift", "none"},
    /* Quake 3 has no such key, so its throw rises only to the target, which is too low. */
    {"nexuiz",
     ENTITY("trigger_push", TARGET("up") KEY("height", "150") PAD)
         NAMED("info_notnull", "up", "96 600 72", ""),
     "push", "none"},
    {"quake3",
     ENTITY("trigger_push", TARGET("up") KEY("height", "150") PAD)
         NAMED("info_notnull", "up", "96 600 72", ""),
     "none", "none"},
    {"doom3", DOOR(KEY("movedir", "-2"), 0, 128), "lift", "lift"},
    {"doom3",
     ENTITY("trigger_multiple", TARGET("up") PAD)
         POINT("info_player_teleport", "96 600 136", KEY("name", "up")),
     "teleport", "none"},
    {"doom3",
     ENTITY("func_elevator", KEY("floorPos_1", "0 0 0") KEY("floorPos_2", "0 0 120") SLAB(-8, 8)),
     "lift", "lift"},
    {"halflife2", DOOR(KEY("movedir", "90 0 0") KEY("angles", "0 0 0") KEY("lip", "0"), 0, 128),
     "lift", "lift"},
    {"halflife2",
     ENTITY("func_movelinear", KEY("movedir", "-90 0 0") KEY("movedistance", "120") SLAB(-8, 8)),
     "lift", "lift"},
    {"halflife2",
     POINT("func_useableladder", "96 302 0", KEY("point0", "96 302 0") KEY("point1", "96 302 130")),
     "ladder", "ladder"},
};

START_TEST(each_game_moves_things_by_its_own_rules) {
    assert_ways(devices_of_games[_i][0], devices_of_games[_i] + 1);
}
END_TEST

static const char *const faults[][3] = {
    {ENTITY("trigger_teleport", TARGET("far") PAD), "dangling-target",
     "trigger_teleport leads nowhere: no point entity is named \"far\""},
    {POINT("nav_link", "96 96 0", ""), "dangling-target",
     "nav_link leads nowhere: it has no target"},
    {TRAIN LOW_STOP(TARGET("high")), "dangling-target",
     "path_corner leads nowhere: no point entity is named \"high\""},
    {ENTITY("trigger_push", TARGET("low") PAD) LOW_STOP(""), "bad-value",
     "target \"low\" was left out: it should be an entity above the pad"},
    {ENTITY("trigger_push", KEY("speed", "fast") PAD), "bad-value",
     "speed \"fast\" was left out: it should be a number"},
};

START_TEST(a_faulty_entity_warns) {
    g_autofree char *text = g_strconcat(TERRACE, faults[_i][0], NULL);
    g_auto(Level) level = level_in("general", text);
    ck_assert_str_eq(level_warning(&level, faults[_i][1]), faults[_i][2]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("devices");
    TCase *tests = add_case_in_folder(suite, "devices");
    ADD_TABLE_TEST(tests, an_entity_leads_where_its_keys_say, devices);
    ADD_TABLE_TEST(tests, each_game_moves_things_by_its_own_rules, devices_of_games);
    ADD_TABLE_TEST(tests, a_faulty_entity_warns, faults);
    return suite;
}
