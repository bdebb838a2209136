/* Tests what a build makes of each kind of brush and prop, and each warning's count and line. */
#include "plugin/build/build.h"
#include "tests/map/fixture.h"

#define BLOCK(texture) BOX(96, 96, 0, 160, 160, 40, texture)
#define FENCE BOX(96, 120, 0, 160, 136, 40, "stone")
#define ROLE(role) KEY("nav_role", role)
#define PROP(keys) ENTITY("prop_model", KEY("origin", "128 128 0") keys "")
#define CRATE(keys) PROP(KEY("model", "crate.obj") keys "")
#define LIGHT(origin) ENTITY("light", KEY("origin", origin))
#define FLOOR BOX(0, 0, -16, 256, 256, 0, "stone")
#define CARVED_WORLD(brushes)                                                                      \
    WORLD(KEY("_world", "solid") brushes "") ENTITY("func_room", BOX(0, 0, 0, 256, 256, 128, "air"))

/* A square turned by 45 degrees, with corners 40 from (128, 128), and 40 tall. */
#define DIAMOND                                                                                    \
    "{\n" FACE("168 128 0", "168 128 1", "128 168 0", "a")                                         \
        FACE("128 168 0", "128 168 1", "88 128 0", "a")                                            \
            FACE("88 128 0", "88 128 1", "128 88 0", "a")                                          \
                FACE("128 88 0", "128 88 1", "168 128 0", "a")                                     \
                    FACE("0 0 0", "1 0 0", "0 1 0", "a")                                           \
                        FACE("0 0 40", "0 1 40", "1 0 40", "a") "}\n"

static BnBuild *build_with(const char *text, const char *setting) {
    write_file("crate.obj", CRATE_OBJ);
    g_autoptr(BnMap) map = parse_map(text);
    g_autoptr(BnSettings) settings =
        bn_settings_load(map->path, (const char *[]){setting, NULL}, NULL);
    g_autoptr(BnGame) game = bn_settings_game(settings, map, NULL);
    g_autoptr(BnAgents) agents = bn_agents_load(settings, game, NULL);
    BnBuild *build = bn_build_run(&(BnBuildInput){.map = map,
                                                  .game = game,
                                                  .settings = settings,
                                                  .agents = agents,
                                                  .for_any_agent = true},
                                  NULL);
    ck_assert_ptr_nonnull(build);
    return build;
}

/* "SOURCE Z" of each ground in a column from the top down, with any liquid. */
static char *column_at(const BnGround *ground, double x, double y) {
    GString *text = g_string_new(NULL);
    BnVec3 at = {x, y, 1000};
    for (const BnPatch *patch; (patch = bn_ground_probe(ground, at));) {
        BnSample sample = bn_patch_sample(patch, bn_xy(at));
        g_string_append_printf(text, "%s%s %ld", text->len ? ", " : "",
                               bn_source_name(sample.source), lround(sample.z));
        if (sample.liquid) g_string_append_printf(text, " in %s", bn_liquid_name(sample.liquid));
        at.z = sample.z - 1;
    }
    return g_string_free(text, FALSE);
}

static const char *const columns[][2] = {
    {CARVED_WORLD(BLOCK("stone")), ""},
    {CARVED_WORLD(BLOCK("clip")), "detail 40"},
    {HALL ENTITY("func_group", BLOCK("stone")), ""},
    {WORLD(FLOOR BLOCK("stone")), "room 40"},
    {WORLD(FLOOR BLOCK("clip")), "room 40"},
    {WORLD(FLOOR BLOCK("sky1")), ""},
    {WORLD(FLOOR BLOCK("hint")), "room 0"},
    {WORLD(FLOOR BLOCK("*slime")), "room 0 in slime"},
    {HALL ENTITY("func_detail", BLOCK("stone")), "detail 40"},
    {HALL ENTITY("func_detail", BLOCK("*lava")), "room 0 in lava"},
    {HALL ENTITY("func_wall", BLOCK("*water")), "detail 40"},
    {HALL ENTITY("func_wall", BLOCK("origin")), "room 0"},
    {HALL ENTITY("trigger_once", BLOCK("*water")), "room 0"},
    {HALL ENTITY("func_door", BLOCK("stone")), "detail 40, room 0"},
    {HALL ENTITY("func_plat", BLOCK("stone")), "detail 40, detail 8, room 0"},
    {HALL ENTITY("func_plat", KEY("height", "10") BLOCK("stone")), "detail 40, detail 30, room 0"},
    {HALL ENTITY("func_illusionary", ROLE("both") BLOCK("*water")), "detail 40"},
    {HALL ENTITY("func_door", ROLE("obstacle") BLOCK("stone")), ""},
    {HALL ENTITY("func_wall", ROLE("walkable_top") BLOCK("stone")), "detail 40, room 0"},
    {HALL ENTITY("func_wall", ROLE("ignore") BLOCK("stone")), "room 0"},
    {HALL ENTITY("func_wall", KEY("_tb_layer_omit_from_export", "1") BLOCK("stone")), "room 0"},
    {HALL CRATE(""), "room 0"},
    {HALL CRATE(ROLE("obstacle")), ""},
    {HALL CRATE(ROLE("both") KEY("scale", "2")), "prop 32"},
    {HALL CRATE(ROLE("walkable_top")), "prop 16, room 0"},
    {HALL CRATE(ROLE("both") KEY("scale", "1 1 0")), "room 0"},
};

START_TEST(role_overrides_class_and_class_overrides_texture) {
    g_autoptr(BnBuild) build = build_with(columns[_i][0], NULL);
    g_autofree char *column = column_at(build->ground, 128, 128);
    ck_assert_str_eq(column, columns[_i][1]);
    for (int i = 0; i < build->n_warnings; i++)
        ck_assert_str_eq(build->warnings[i].code, "unmarked-props");
}
END_TEST

static const char *const removals[][2] = {
    {HALL ENTITY("func_wall", KEY("targetname", "gate") FENCE), "detail 40"},
    {HALL ENTITY("func_wall", KEY("targetname", "gate") FENCE)
         ENTITY("trigger_relay", KEY("killtarget", "gate")),
     "detail 40, room 0"},
    {WORLD(KEY("wad", "a") FLOOR) ENTITY("func_wall", KEY("spawnflags", "768") FENCE),
     "detail 40, room 0"},
    {WORLD(KEY("wad", "a") FLOOR) ENTITY("func_wall", KEY("spawnflags", "1793") FENCE),
     "detail 40, room 0"},
    {WORLD(KEY("wad", "a") FLOOR) ENTITY("func_wall", KEY("spawnflags", "1792") BLOCK("stone")),
     "detail 40, room 0"},
    {WORLD(KEY("wad", "a") FLOOR) ENTITY("func_wall", KEY("spawnflags", "1792") BLOCK("clip")),
     "detail 40, room 0"},
};

START_TEST(a_wall_that_goes_away_is_a_door_only_to_those_who_count_on_that) {
    g_autoptr(BnBuild) build = build_with(removals[_i][0], NULL);
    g_autofree char *as_drawn = column_at(build->ground, 128, 128);
    g_autofree char *opened = column_at(bn_ground_for(build->ground, BN_CLIP_REMOVABLE), 128, 128);
    ck_assert_str_eq(as_drawn, "detail 40");
    ck_assert_str_eq(opened, removals[_i][1]);
}
END_TEST

/* A wall's spawnflags, a setting, and the ground there for an agent that passes removable walls. */
static const char *const variants[][3] = {
    {"1792", "mode=single", "room 0"},    {"1792", "mode=deathmatch", "detail 40"},
    {"2048", "mode=single", "detail 40"}, {"256", "skill=hard", "detail 40"},
    {"256", "skill=easy", "room 0"},      {"256", "mode=single", "detail 40, room 0"},
};

START_TEST(a_wall_is_solid_only_if_every_chosen_variant_has_it) {
    g_autofree char *text = g_strdup_printf(WORLD(KEY("wad", "a") FLOOR)
                                                ENTITY("func_wall", KEY("spawnflags", "%s") FENCE),
                                            variants[_i][0]);
    g_autoptr(BnBuild) build = build_with(text, variants[_i][1]);
    g_autofree char *opened = column_at(bn_ground_for(build->ground, BN_CLIP_REMOVABLE), 128, 128);
    ck_assert_str_eq(opened, variants[_i][2]);
}
END_TEST

/* Map, setting, and the ground just outside the turned shape but within the box around it. */
static const char *const corners[][3] = {
    {HALL ENTITY("func_detail", DIAMOND), NULL, ""},
    {HALL ENTITY("func_detail", DIAMOND), "footprint=exact", "room 0"},
    {CARVED_WORLD(DIAMOND), NULL, "room 0"},
    {WORLD(FLOOR) ENTITY("func_detail", DIAMOND), NULL, "room 0"},
    {WORLD(FLOOR) ENTITY("func_detail", DIAMOND), "footprint=box", ""},
    {HALL CRATE(ROLE("both") KEY("angle", "45")), "footprint=exact", "prop 16"},
    {HALL CRATE(ROLE("both") KEY("angle", "45") KEY("nav_shape", "Turned")), NULL, "room 0"},
};

START_TEST(footprints_follow_the_kind_of_map) {
    g_autoptr(BnBuild) build = build_with(corners[_i][0], corners[_i][1]);
    g_autofree char *column = column_at(build->ground, 158, 98);
    ck_assert_str_eq(column, corners[_i][2]);
}
END_TEST

static const struct {
    const char *map;
    double cost;
    int n_warnings;
} costs[] = {
    {HALL_WITH(KEY("travel_cost", "2,5")), 2.5, 0},
    {HALL_WITH(KEY("travel_cost", "0.1")), 0.1, 0},
    {HALL_WITH(KEY("travel_cost", "0")), 0.1, 1},
    {HALL_WITH(KEY("travel_cost", "20")), 8, 1},
    {HALL_WITH(KEY("travel_cost", "3")) ENTITY("func_room", BLOCK("a")), 3, 0},
    {HALL_WITH(KEY("travel_cost", "3")) ENTITY("func_room", KEY("travel_cost", "mud") BLOCK("a")),
     1, 1},
};

START_TEST(travel_cost_is_clamped_with_a_warning) {
    g_autoptr(BnBuild) build = build_with(costs[_i].map, NULL);
    ck_assert_double_eq(bn_ground_probe(build->ground, (BnVec3){128, 128, 8})->travel_cost,
                        costs[_i].cost);
    ck_assert_int_eq(build->n_warnings, costs[_i].n_warnings);
}
END_TEST

static const struct {
    const char *map, *setting, *code;
    int count, line;
} warnings[] = {
    {HALL CRATE("") CRATE(ROLE("")) CRATE(ROLE("ignore")), NULL, "unmarked-props", 2, 16},
    {HALL CRATE(ROLE("table")), NULL, "bad-nav-role", 1, 20},
    {HALL PROP(ROLE("both")) PROP(ROLE("both") KEY("model", "x.obj")), NULL, "missing-model", 2,
     16},
    {HALL CRATE(ROLE("both") KEY("angle", "north")), NULL, "bad-value", 1, 21},
    {HALL CRATE(ROLE("both") KEY("nav_shape", "round")), NULL, "bad-value", 1, 21},
    {HALL CRATE(ROLE("both") KEY("scale", "1e308")), NULL, "broken-brush", 1, 16},
    {HALL_WITH(KEY("travel_cost", "9")), NULL, "bad-travel-cost", 1, 7},
    {HALL ENTITY("func_plat", KEY("height", "8") BOX(9, 0, 0, 1, 8, 8, "a")), NULL, "broken-brush",
     1, 19},
    {HALL, "max_width=48", "wide-profile", 1, 0},
    {WORLD("") LIGHT("0 0 0"), NULL, "nothing-solid", 1, 1},
    {WORLD(FLOOR) LIGHT("8 8 -8"), NULL, "buried-entities", 1, 1},
    {WORLD(FLOOR) LIGHT("8 8 -8") LIGHT("8 8 8"), NULL, "leak", 1, 16},
};

START_TEST(each_warning_has_its_count_and_line) {
    g_autoptr(BnBuild) build = build_with(warnings[_i].map, warnings[_i].setting);
    ck_assert_int_eq(build->n_warnings, 1);
    ck_assert_str_eq(build->warnings->code, warnings[_i].code);
    ck_assert_int_eq(build->warnings->count, warnings[_i].count);
    ck_assert_int_eq(build->warnings->places->line, warnings[_i].line);
}
END_TEST

START_TEST(a_leaks_trail_runs_from_the_entity_to_the_hole) {
    /* A box 256 wide, whose east wall stops 16 short of its north end. */
    g_autoptr(BnBuild) build =
        build_with(WORLD(FLOOR BOX(0, 0, 128, 256, 256, 144, "a") BOX(-16, 0, 0, 0, 256, 128, "a")
                             BOX(0, -16, 0, 256, 0, 128, "a") BOX(0, 256, 0, 256, 272, 128, "a")
                                 BOX(240, 0, 0, 256, 240, 128, "a")) LIGHT("32 32 32"),
                   NULL);
    const BnWarning *leak = build->warnings;
    ck_assert(build->n_warnings == 1 && leak->is_trail);
    assert_point(leak->places[0].at, 32, 32, 32);
    BnVec3 hole = leak->places[leak->n_places - 1].at;
    ck_assert_double_le(bn_distance2(bn_xy(hole), (BnVec2){248, 248}), 16);
}
END_TEST

START_TEST(an_unmarked_prop_knows_its_model_and_entity) {
    g_autoptr(BnMap) map = parse_map(HALL CRATE(""));
    g_autoptr(BnBuild) build = build_with(map->text.bytes, NULL);
    const BnWarningPlace *place = build->warnings->places;
    ck_assert_str_eq(place->model, "crate.obj");
    ck_assert_uint_eq(place->entity, map->entities[2].id);
    assert_point(place->at, 128, 128, 0);
}
END_TEST

static bool refuse(G_GNUC_UNUSED void *user) {
    return true;
}

START_TEST(a_build_can_be_stopped) {
    g_autoptr(BnMap) map = parse_map(HALL CRATE(""));
    g_autoptr(BnSettings) settings = bn_settings_load(map->path, NULL, NULL);
    g_autoptr(BnGame) game = bn_game_load("general", NULL);
    g_autoptr(GError) error = NULL;
    BnBuildInput input = {.map = map, .game = game, .settings = settings, .cancel = {refuse, NULL}};
    ck_assert_ptr_null(bn_build_run(&input, &error));
    ck_assert(g_error_matches(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("build");
    TCase *tests = add_case_in_folder(suite, "build");
    ADD_TABLE_TEST(tests, role_overrides_class_and_class_overrides_texture, columns);
    ADD_TABLE_TEST(tests, a_wall_that_goes_away_is_a_door_only_to_those_who_count_on_that,
                   removals);
    ADD_TABLE_TEST(tests, a_wall_is_solid_only_if_every_chosen_variant_has_it, variants);
    ADD_TABLE_TEST(tests, footprints_follow_the_kind_of_map, corners);
    ADD_TABLE_TEST(tests, travel_cost_is_clamped_with_a_warning, costs);
    ADD_TABLE_TEST(tests, each_warning_has_its_count_and_line, warnings);
    tcase_add_test(tests, a_leaks_trail_runs_from_the_entity_to_the_hole);
    tcase_add_test(tests, an_unmarked_prop_knows_its_model_and_entity);
    tcase_add_test(tests, a_build_can_be_stopped);
    return suite;
}
