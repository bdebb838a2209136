/* Tests how a game's rules decide what a brush entity is: by class, keys and single faces, and
 * where the class is unknown. */
#include <string.h>

#include "map/game/contents.h"
#include "plugin/report/warning_tree.h"
#include "tests/plugin/level.h"

#define RULES                                                                                      \
    "[game]\nversion = 1\n"                                                                        \
    "[textures]\nwater = pool\nhint = hint\nnothing = mist\nnoclip = noclip\norigin = "            \
    "origin\ntrigger = zone\n"                                                                     \
    "[classes]\nworld = worldspawn\nroom = func_room\ndetail = detail\n"                           \
    "water = ghost[skin=-3]\nlava = gate[skin<=-5]\nclip_ladder = rungs\n"                         \
    "nothing = ghost wall[health>0][health<10] thin[level>=2] hollow[@brushes] *_maybe[off]\n"     \
    "door = gate\nsolid = wall\n"                                                                  \
    "[parts]\nbreakable = glass\n"                                                                 \
    "[collision]\nusual = wall[sturdy]\nnone = *[soft]\n"

#define LIQUIDS(choice) "entity_liquids = " choice "\n"

/* 64 x 64 and 32 tall, in the middle of the hall. Its third face may differ. */
#define BLOCK_WITH(texture, third)                                                                 \
    "{\n" FACE("96 0 0", "96 1 0", "96 0 1", texture)                                              \
        FACE("160 0 0", "160 0 1", "160 1 0", texture) FACE("0 96 0", "0 96 1", "1 96 0", third)   \
            FACE("0 160 0", "1 160 0", "0 160 1", texture)                                         \
                FACE("0 0 0", "1 0 0", "0 1 0", texture)                                           \
                    FACE("0 0 32", "0 1 32", "1 0 32", texture) "}\n"
#define BLOCK(texture) BLOCK_WITH(texture, texture)

static Level level_with(const char *more_rules, const char *entities) {
    g_autofree char *rules = g_strconcat(RULES, more_rules, NULL);
    g_autofree char *text = g_strconcat(HALL, entities, NULL);
    write_file("own/game.ini", rules);
    return level_in("./own", text);
}

typedef enum Outcome { ABSENT, STOOD_ON, WATER, LAVA } Outcome;

static void assert_block(const Level *level, Outcome outcome) {
    const BnPatch *patch = bn_ground_probe(level->build->ground, (BnVec3){128, 128, 100});
    ck_assert_ptr_nonnull(patch);
    BnSample sample = bn_patch_sample(patch, (BnVec2){128, 128});
    static const BnLiquid liquids[] = {BN_LIQUID_NONE, BN_LIQUID_NONE, BN_LIQUID_WATER,
                                       BN_LIQUID_LAVA};
    ck_assert_double_eq(sample.z, outcome == STOOD_ON ? 32 : 0);
    ck_assert_int_eq(sample.liquid, liquids[outcome]);
    ck_assert_double_eq(sample.water_depth, outcome >= WATER ? 32 : 0);
}

static const struct {
    const char *rules, *entity;
    Outcome outcome;
} blocks[] = {
    /* Single faces. */
    {"", ENTITY("detail", BLOCK_WITH("stone", "mist")), STOOD_ON},
    {"", ENTITY("detail", BLOCK_WITH("stone", "hint")), ABSENT},
    {"", ENTITY("detail", BLOCK_WITH("stone", "noclip")), ABSENT},
    {"", ENTITY("detail", BLOCK_WITH("pool", "noclip")), WATER},
    {"", ENTITY("gate", BLOCK_WITH("stone", "noclip")), ABSENT},
    {"", ENTITY("wall", BLOCK("zone")), STOOD_ON},
    /* Comparisons. */
    {"", ENTITY("wall", KEY("health", "0") BLOCK("stone")), STOOD_ON},
    {"", ENTITY("wall", KEY("health", "0.5") BLOCK("stone")), ABSENT},
    {"", ENTITY("wall", KEY("health", "10") BLOCK("stone")), STOOD_ON},
    {"", ENTITY("wall", KEY("health", "much") BLOCK("stone")), STOOD_ON},
    {"", ENTITY("thin", KEY("level", "2") BLOCK("stone")), ABSENT},
    {"", ENTITY("thin", KEY("level", "1") BLOCK("stone")), STOOD_ON},
    {"", ENTITY("hollow", BLOCK("stone")), ABSENT},
    /* Contents by key. */
    {"", ENTITY("ghost", KEY("skin", "-1") BLOCK("stone")), ABSENT},
    {"", ENTITY("ghost", KEY("skin", "-3") BLOCK("stone")), WATER},
    {"", ENTITY("ghost", KEY("skin", "-3") BLOCK("origin")), ABSENT},
    {"", ENTITY("gate", KEY("skin", "-5") BLOCK("stone")), LAVA},
    {"", ENTITY("gate", KEY("skin", "-4") BLOCK("stone")), STOOD_ON},
    {"[fillings]\nlava = ghost\n", ENTITY("ghost", KEY("skin", "-3") BLOCK("stone")), LAVA},
    {"[fillings]\nlava = gate\n", ENTITY("gate", BLOCK("stone")), STOOD_ON},
    /* Collision by key. */
    {"", ENTITY("wall", KEY("soft", "1") BLOCK("stone")), ABSENT},
    {"", ENTITY("wall", KEY("soft", "0") BLOCK("stone")), STOOD_ON},
    {"", ENTITY("wall", KEY("soft", "1") KEY("sturdy", "1") BLOCK("stone")), STOOD_ON},
    {"", ENTITY("wall", KEY("soft", "1") KEY("nav_role", "both") BLOCK("stone")), STOOD_ON},
    {"", ENTITY("gate", KEY("soft", "1") BLOCK("stone")), ABSENT},
    {"", ENTITY("detail", KEY("soft", "1") BLOCK("pool")), WATER},
    /* Liquid brushes in entities. */
    {"", ENTITY("wall", BLOCK("pool")), STOOD_ON},
    {"", ENTITY("gate", BLOCK("pool")), STOOD_ON},
    {LIQUIDS("liquid"), ENTITY("wall", BLOCK("pool")), WATER},
    {LIQUIDS("liquid"), ENTITY("gate", BLOCK("pool")), WATER},
    {LIQUIDS("nothing"), ENTITY("wall", BLOCK("pool")), ABSENT},
    {LIQUIDS("nothing"), ENTITY("gate", BLOCK("pool")), ABSENT},
    {LIQUIDS("nothing"), ENTITY("detail", BLOCK("pool")), WATER},
    {"", ENTITY("gate", BLOCK("mist")), ABSENT}};

START_TEST(keys_and_faces_decide_what_a_brush_is) {
    g_auto(Level) level = level_with(blocks[_i].rules, blocks[_i].entity);
    assert_block(&level, blocks[_i].outcome);
    ck_assert_int_eq(level.build->n_notes, 0);
}
END_TEST

START_TEST(a_class_can_be_a_ladder_whatever_its_textures) {
    g_auto(Level) level = level_with("", ENTITY("rungs", BLOCK("stone")));
    assert_block(&level, STOOD_ON);
    ck_assert_int_gt(bn_ground_n_entity_links(level.build->ground), 0);
    ck_assert_int_eq(bn_ground_entity_link(level.build->ground, 0)->kind, BN_LINK_LADDER);
}
END_TEST

static const struct {
    const char *entity;
    Outcome outcome;
    const char *note; /* a part of it, or NULL for none */
} strangers[] = {
    {ENTITY("odd", BLOCK("stone")), STOOD_ON, "\"odd\" is unknown, and was taken for a solid"},
    {ENTITY("odd", BLOCK("zone")), ABSENT, "taken for a trigger"},
    {ENTITY("odd", BLOCK("zone") BOX(0, 0, 0, 8, 8, 8, "origin")), ABSENT, "taken for a trigger"},
    {ENTITY("odd", BLOCK_WITH("zone", "stone")), STOOD_ON, "nav_role to \"ignore\""},
    {ENTITY("odd", BLOCK("mist")), ABSENT, "taken for passable"},
    {ENTITY("odd_maybe", BLOCK("stone")), STOOD_ON, "taken for a solid"},
    {ENTITY("odd_maybe", KEY("off", "1") BLOCK("stone")), ABSENT, NULL},
    {ENTITY("odd", KEY("nav_role", "ignore") BLOCK("stone")), ABSENT, NULL},
    {ENTITY("odd", KEY("nav_role", "both") BLOCK("zone")), STOOD_ON, NULL},
    {ENTITY("glass", BLOCK("stone")), STOOD_ON, NULL}};

START_TEST(an_unknown_class_gets_a_note_of_what_it_was_taken_for) {
    g_auto(Level) level = level_with("", strangers[_i].entity);
    assert_block(&level, strangers[_i].outcome);
    ck_assert_int_eq(level.build->n_warnings, 0);
    ck_assert_int_eq(level.build->n_notes, strangers[_i].note != NULL);
    if (!strangers[_i].note) return;
    const BnWarning *note = level.build->notes;
    ck_assert(note->is_note);
    ck_assert_str_eq(note->code, "unknown-class");
    ck_assert_int_eq(note->places->line, 16);
    ck_assert_msg(strstr(note->places->message, strangers[_i].note), "%s", note->places->message);
}
END_TEST

START_TEST(each_unknown_class_is_noted_once) {
    g_auto(Level) level = level_with("", ENTITY("odd", BLOCK("stone")) ENTITY("odd", BLOCK("stone"))
                                             ENTITY("other", BLOCK("stone")));
    ck_assert_int_eq(level.build->n_notes, 1);
    ck_assert_int_eq(level.build->notes->n_places, 2);
    g_autoptr(GPtrArray) tree = bn_warning_tree_new(level.build->notes, 1);
    const BnWarningNode *node = tree->pdata[0];
    ck_assert_str_eq(node->text, "Note: 2 classes of brush entity are unknown");
}
END_TEST

START_TEST(a_shader_can_make_a_model_solid_or_mark_a_trigger) {
    write_file("scripts/a.shader", "models/rock\n{\nq3map_clipModel\n}\n"
                                   "models/moss\n{\nq3map_baseShader models/rock\n}\n"
                                   "models/fern\n{\nsurfaceparm nonsolid\n}\n"
                                   "textures/area\n{\nsurfaceparm trigger\n}\n");
    g_auto(Level) level =
        level_with("[engine]\ncontents = shaders\n", ENTITY("odd", BLOCK("area")));
    ck_assert(bn_game_shader_clips_model(level.game, "Models\\Rock.tga"));
    ck_assert(bn_game_shader_clips_model(level.game, "models/moss"));
    ck_assert(!bn_game_shader_clips_model(level.game, "models/fern"));
    ck_assert_int_eq(level.build->n_notes, 1);
    ck_assert_ptr_nonnull(strstr(level.build->notes->places->message, "taken for a trigger"));
}
END_TEST

static const struct {
    const char *rules, *error;
} mistakes[] = {{"[classes]\nsolid = wall[health<much]", "game.ini:4: expected a class and tests"},
                {"[classes]\nsolid = wall[>1]", "game.ini:4: expected a class and tests"},
                {"[classes]\nsky = wall", "game.ini:4: unknown key"},
                {"[fillings]\nhint = wall", "game.ini:4: unknown key"},
                {"[collision]\nentity_liquids = ice", "game.ini:4: unknown value"},
                {"[flood]\nlift = -1", "game.ini:4: lift is \"-1\""},
                {"[flood]\nfrom_zero = maybe", "game.ini:4: unknown value"}};

START_TEST(a_mistake_in_the_rules_is_refused_with_its_line) {
    g_autofree char *rules = g_strconcat("[game]\nversion = 1\n", mistakes[_i].rules, NULL);
    write_file("own/game.ini", rules);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_game_load("./own", &error));
    assert_error(error, mistakes[_i].error);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("classes");
    TCase *tests = add_case_in_folder(suite, "classes");
    ADD_TABLE_TEST(tests, keys_and_faces_decide_what_a_brush_is, blocks);
    tcase_add_test(tests, a_class_can_be_a_ladder_whatever_its_textures);
    ADD_TABLE_TEST(tests, an_unknown_class_gets_a_note_of_what_it_was_taken_for, strangers);
    tcase_add_test(tests, each_unknown_class_is_noted_once);
    tcase_add_test(tests, a_shader_can_make_a_model_solid_or_mark_a_trigger);
    ADD_TABLE_TEST(tests, a_mistake_in_the_rules_is_refused_with_its_line, mistakes);
    return suite;
}
