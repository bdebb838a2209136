/* Tests that hatches are fallen through, that movers carry a body, and that a blocker names the
 * device that an agent does not use. */
#include "navigator/format/bnav.h"
#include "plugin/gather/posed.h"
#include "plugin/report/wording.h"
#include "tests/plugin/level.h"

#define BODY "width = 32\nheight = 56\nstep = 18\nmax_slope = 45\nwade_share = 0.5\n"

static const char agents[] =
    "[walker]\n" BODY "[grunt]\n" BODY "links = teleport\ncounts_as = monster\n"
    "[scout]\n" BODY "drop = 128\njump_height = 40\njump_distance = 64\nswim = true\n"
    "climb_out = 24\npasses_clip = removable\n";

#define CARVED WORLD(KEY("_world", "solid"))
#define METAL(x0, y0, z0, x1, y1, z1) BOX(x0, y0, z0, x1, y1, z1, "metal")
#define WATER(x0, y0, z0, x1, y1, z1) ENTITY("func_detail", BOX(x0, y0, z0, x1, y1, z1, "*water"))
#define SLIDES(angle, members) ENTITY("func_door", KEY("angle", angle) KEY("lip", "0") members "")
#define NAMED(classname, name, origin, keys)                                                       \
    POINT(classname, origin, KEY("targetname", name) keys "")

typedef struct Case {
    const char *map, *agent;
    BnVec3 from, to;
    const char *links; /* their kinds, or "none" if there is no route */
} Case;

static char *links_of(const BnRoute *route) {
    GString *text = g_string_new(route->found ? "" : "none");
    for (int i = 0; route->found && i < route->n_links; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", bn_link_name(route->links[i].kind));
    return g_string_free(text, FALSE);
}

static void assert_links(BnRouter *router, const Case *own, const char *expected) {
    g_autoptr(BnRoute) route = bn_router_route(router, own->from, own->to, NULL);
    g_autofree char *links = links_of(route);
    ck_assert_str_eq(links, expected);
}

static void assert_case(const Case *own) {
    g_auto(Level) level = level_with_agents("quake", agents, own->map);
    g_autoptr(BnRouter) router = level_router(&level, own->agent);
    assert_links(router, own, own->links);
}

/* A room over a cellar, with a hole between them from x = 96 and y = 128. */
#define CELLAR(x1, floor)                                                                          \
    CARVED ROOM(0, 0, 0, 256, 256, 128) ROOM(0, 0, floor, 256, 256, -16)                           \
        ROOM(96, 128, -16, x1, 192, 0)
#define LID METAL(96, 128, -16, 160, 192, 0)
#define BAR(x0, x1) METAL(x0, 128, -8, x1, 192, 0)
#define REMOVED(members)                                                                           \
    ENTITY("func_wall", KEY("targetname", "lid") members "")                                       \
    POINT("trigger_relay", "32 32 32", KEY("killtarget", "lid"))
#define DOWN_TO(z)                                                                                 \
    {32, 32, 0}, {                                                                                 \
        32, 32, z                                                                                  \
    }

static const Case hatches[] = {
    {CELLAR(160, -128) SLIDES("0", LID), "scout", DOWN_TO(-128), "drop"},
    {CELLAR(160, -129) SLIDES("0", LID), "scout", DOWN_TO(-129), "none"},
    {CELLAR(160, -128) SLIDES("0", LID), "walker", DOWN_TO(-128), "none"},
    {CELLAR(160, -128) ENTITY("func_door_secret", LID), "scout", DOWN_TO(-128), "drop"},
    {CELLAR(160, -128) ENTITY("func_wall", LID), "scout", DOWN_TO(-128), "none"},
    {CELLAR(160, -128) ENTITY("func_wall", KEY("nav_role", "walkable_top") LID), "scout",
     DOWN_TO(-128), "none"},
    {CELLAR(160, -128) REMOVED(LID), "scout", DOWN_TO(-128), "drop"},
    {CELLAR(160, -128) ENTITY("func_wall", KEY("spawnflags", "256") LID), "scout", DOWN_TO(-128),
     "drop"},
    /* Two leaves, each narrower than the body. */
    {CELLAR(144, -128) SLIDES("180", BAR(96, 120)) SLIDES("0", BAR(120, 144)), "scout",
     DOWN_TO(-128), "drop"},
    {CELLAR(144, -128) SLIDES("0", BAR(96, 109) BAR(113, 127) BAR(131, 144)), "scout",
     DOWN_TO(-128), "drop"},
    /* A lid that lies on the floor, with its middle beside the hole. */
    {CELLAR(128, -120) SLIDES("270", METAL(88, 120, 0, 240, 200, 8)), "scout", DOWN_TO(-120),
     "drop"},
    {CELLAR(127, -120) SLIDES("270", METAL(88, 120, 0, 240, 200, 8)), "scout", DOWN_TO(-120),
     "none"},
    /* The fall is measured to the surface, and so is the climb back. */
    {CELLAR(160, -400) WATER(0, 0, -400, 256, 256, -128) SLIDES("0", LID), "scout", DOWN_TO(-400),
     "drop"},
    {CELLAR(160, -400) WATER(0, 0, -400, 256, 256, -24) SLIDES("0", LID),
     "scout",
     {32, 32, -400},
     {32, 32, 0},
     "climb_out"},
    {CELLAR(160, -400) WATER(0, 0, -400, 256, 256, -25) SLIDES("0", LID),
     "scout",
     {32, 32, -400},
     {32, 32, 0},
     "none"},
    /* A shaft with a passage in its side. */
    {CARVED ROOM(0, 0, 0, 256, 256, 128) ROOM(96, 128, -600, 160, 192, 0)
         ROOM(96, 0, -112, 160, 128, -16) SLIDES("0", LID),
     "scout",
     {32, 32, 0},
     {128, 32, -112},
     "drop"},
    /* A shaft with a teleporter across it. */
    {CARVED ROOM(0, 0, 0, 256, 256, 128) ROOM(96, 128, -600, 160, 192, 0)
         ROOM(512, 0, 0, 640, 128, 128) SLIDES("0", LID) ENTITY(
             "trigger_teleport", KEY("target", "far") BOX(96, 128, -128, 160, 192, -112, "trigger"))
             NAMED("info_teleport_destination", "far", "576 64 8", ""),
     "scout",
     {32, 32, 0},
     {576, 64, 0},
     "teleport"},
    /* A sunken lid over a well, from which a tunnel runs under the pool's floor. */
    {CARVED ROOM(0, 0, 0, 256, 512, 256) ROOM(96, 128, -256, 160, 192, 0)
         ROOM(96, 192, -256, 160, 512, -192) WATER(0, 0, -256, 256, 512, 128)
             SLIDES("0", METAL(80, 112, -16, 176, 208, 2)),
     "scout",
     {32, 32, 0},
     {128, 448, -256},
     ""},
};

START_TEST(a_hatch_is_passed_where_the_body_has_room) {
    assert_case(&hatches[_i]);
}
END_TEST

START_TEST(a_closed_hatch_is_not_fallen_through) {
    g_auto(Level) level = level_with_agents("quake", agents, hatches[0].map);
    g_autoptr(BnRouter) router = level_router(&level, "scout");
    ck_assert_int_eq(bn_ground_n_fixtures(level.build->ground),
                     4); /* the rooms, and then the door */
    g_autoptr(BnSwitches) switches = bn_switches_new();
    uint64_t door = bn_ground_fixture(level.build->ground, 3)->id;
    bn_switches_set(switches, (BnSwitch){door, .is_closed = true});
    g_autoptr(BnRouter) closed = bn_router_switched(router, switches, NULL);
    assert_links(closed, &hatches[0], "none");
}
END_TEST

START_TEST(a_stored_hatch_is_fallen_through) {
    g_auto(Level) level = level_with_agents("quake", agents, CELLAR(160, -128) REMOVED(LID));
    ck_assert_int_eq(bn_ground_n_fixtures(level.build->ground), 3); /* only the rooms */
    ck_assert(bn_bnav_write(level.build->ground, NULL, "cellar.bnav", NULL));
    g_autoptr(BnGround) ground = bn_bnav_read("cellar.bnav", NULL, NULL);
    g_autoptr(BnRouter) router =
        bn_router_new(ground, level_profile(&level, "scout"), &BN_ROUTER_OPTIONS_DEFAULT, NULL);
    assert_links(router, &hatches[0], "drop");
}
END_TEST

/* How many hatches a wall has in each pose, and then a door with two stops. */
static const int posed_hatches[][2] = {
    [BN_POSE_USUAL] = {0, 2}, [BN_POSE_SOLID] = {0, 0}, [BN_POSE_REMOVABLE] = {1, 2}};

START_TEST(a_posed_entity_owns_its_hatches) {
    g_auto(Level) level = level_of(CARVED ENTITY("func_wall", LID) SLIDES("0", LID) HALL);
    BnGathering gathering;
    bn_gather(&(BnGatherInput){.map = level.map, .game = level.game, .settings = level.settings},
              &gathering);
    for (int entity = 1; entity <= 2; entity++) {
        BnScene *scene =
            bn_gather_posed(&gathering, &level.map->entities[entity], (BnEntityPose){.kind = _i});
        BnSceneContents contents = bn_scene_contents(scene);
        int count = 0;
        for (int i = 0; i < contents.n_devices; i++) {
            count += contents.devices[i].kind == BN_LINK_DROP;
            ck_assert_uint_eq(contents.devices[i].fixture, entity + 1);
        }
        ck_assert_int_eq(count, posed_hatches[_i][entity - 1]);
        bn_scene_free(scene);
    }
    bn_gathering_clear(&gathering);
}
END_TEST

/* Two banks, with a pit from y = 128 to 896 between them. */
#define CHASM CARVED ROOM(0, 0, 0, 192, 1024, 256) ROOM(0, 128, -600, 192, 896, 0)
#define FERRY                                                                                      \
    ENTITY("func_door", KEY("angle", "90") KEY("lip", "-640") METAL(0, 128, -16, 64, 192, 0))
#define TRAIN(from, to)                                                                            \
    ENTITY("func_train", KEY("target", "first") METAL(0, 0, 300, 64, 64, 316))                     \
    NAMED("path_corner", "first", from, KEY("target", "last")) NAMED("path_corner", "last", to, "")
#define ONE_WAY TRAIN("0 128 -16", "0 832 -16")
#define NEAR_BANK                                                                                  \
    { 32, 32, 0 }
#define FAR_BANK                                                                                   \
    { 32, 960, 0 }
#define SIDING(z) ROOM(-128, 448, z, 0, 576, 128)

/* A lift from z = 0 to 384, and a niche at 192 in the side of its shaft. */
#define SHAFT(gap)                                                                                 \
    CARVED ROOM(0, 0, 0, 64, 128, 96) ROOM(0, 128, -16, gap, 192, 512)                             \
        ROOM(0, 192, 384, 64, 320, 512) ROOM(gap, 128, 192, 256, 192, 256)                         \
            ENTITY("func_plat", KEY("height", "384") METAL(0, 128, 368, 64, 192, 384))
#define NICHE                                                                                      \
    { 224, 160, 192 }

static const Case rides[] = {
    {CHASM FERRY, "walker", NEAR_BANK, FAR_BANK, "lift"},
    {CHASM FERRY, "walker", FAR_BANK, NEAR_BANK, "lift"},
    {CHASM FERRY SOLID(0, 500, -600, 192, 516, 256), "walker", NEAR_BANK, FAR_BANK, "none"},
    {CHASM FERRY SOLID(0, 500, 56, 192, 516, 256), "walker", NEAR_BANK, FAR_BANK, "lift"},
    {CHASM FERRY SOLID(0, 500, 55, 192, 516, 256), "walker", NEAR_BANK, FAR_BANK, "none"},
    {CHASM ONE_WAY, "walker", NEAR_BANK, FAR_BANK, "lift"},
    {CHASM ONE_WAY, "walker", FAR_BANK, NEAR_BANK, "none"},
    {CHASM ONE_WAY SIDING(0), "walker", NEAR_BANK, {-64, 512, 0}, "lift"},
    {CHASM ONE_WAY SIDING(0), "walker", {-64, 512, 0}, FAR_BANK, "lift"},
    {CHASM ONE_WAY SIDING(0), "walker", {-64, 512, 0}, NEAR_BANK, "none"},
    {CHASM ONE_WAY SIDING(40), "walker", NEAR_BANK, {-64, 512, 40}, "none"},
    {CHASM ONE_WAY SIDING(40), "scout", NEAR_BANK, {-64, 512, 40}, "lift"},
    {CHASM ONE_WAY SIDING(41), "scout", NEAR_BANK, {-64, 512, 41}, "none"},
    {CHASM ONE_WAY SIDING(41), "scout", {-64, 512, 41}, FAR_BANK, "lift"},
    {SHAFT(64), "walker", {32, 32, 0}, NICHE, "lift"},
    {SHAFT(64), "walker", NICHE, {32, 288, 384}, "lift"},
    {SHAFT(64), "grunt", {32, 32, 0}, NICHE, "none"},
    {SHAFT(128), "walker", {32, 32, 0}, NICHE, "none"},
    {SHAFT(128), "scout", {32, 32, 0}, NICHE, "lift"},
    {SHAFT(129), "scout", {32, 32, 0}, NICHE, "none"},
};

START_TEST(a_mover_carries_a_body_where_it_has_room) {
    assert_case(&rides[_i]);
}
END_TEST

#define GATE(keys)                                                                                 \
    ENTITY("trigger_teleport",                                                                     \
           KEY("target", "far") keys BOX(128, 176, 0, 192, 184, 96, "trigger"))                    \
    NAMED("info_teleport_destination", "far", "96 960 8", "")

/* It lies against a wall, so that the body has no room at its middle. */
START_TEST(a_teleporter_over_a_pit_is_jumped_into) {
    assert_case(&(Case){CHASM SOLID(0, 184, -600, 192, 200, 256) GATE(""), "scout", NEAR_BANK,
                        FAR_BANK, "teleport"});
}
END_TEST

#define PAD(keys)                                                                                  \
    ENTITY("trigger_teleport", KEY("target", "far") keys BOX(128, 0, 0, 192, 64, 96, "trigger"))   \
    NAMED("info_teleport_destination", "far", "96 960 8", "")

static const struct {
    const char *map, *text;
    BnRect place;
} blockers[] = {
    {CHASM FERRY, "grunt does not ride lifts", {{0, 128}, {64, 192}}},
    {CHASM PAD(KEY("nav_users", "players")),
     "the teleporter does not take grunt",
     {{112, 0}, {192, 80}}},
    /* The lift would not help. */
    {CHASM FERRY SOLID(0, 904, 0, 192, 912, 256),
     "nothing joins the two places",
     {{32, 960}, {32, 960}}},
};

START_TEST(a_blocker_names_the_device_that_would_help) {
    g_auto(Level) level = level_with_agents("quake", agents, blockers[_i].map);
    g_autoptr(BnRouter) router = level_router(&level, "grunt");
    g_autoptr(BnRoute) route = bn_router_route(router, (BnVec3)NEAR_BANK, (BnVec3)FAR_BANK, NULL);
    g_autofree char *text = bn_blocker_text(&route->blocker, "grunt");
    ck_assert_str_eq(text, blockers[_i].text);
    BnVec2 at = bn_xy(bn_blocker_place(&route->blocker));
    ck_assert(bn_rects_meet(bn_rect_grown(blockers[_i].place, 0.1), (BnRect){at, at}));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("hatches_and_rides");
    TCase *tests = add_case_in_folder(suite, "hatches_and_rides");
    ADD_TABLE_TEST(tests, a_hatch_is_passed_where_the_body_has_room, hatches);
    tcase_add_test(tests, a_closed_hatch_is_not_fallen_through);
    tcase_add_test(tests, a_stored_hatch_is_fallen_through);
    ADD_TABLE_TEST(tests, a_posed_entity_owns_its_hatches, posed_hatches);
    ADD_TABLE_TEST(tests, a_mover_carries_a_body_where_it_has_room, rides);
    tcase_add_test(tests, a_teleporter_over_a_pit_is_jumped_into);
    ADD_TABLE_TEST(tests, a_blocker_names_the_device_that_would_help, blockers);
    return suite;
}
