/* What each game's files, flags and names make of a brush and of an entity's keys. */
#include "map/game/contents.h"
#include "tests/map/fixture.h"

#define PLAIN " 0 0 0 1 1"
#define FLAGS(contents, surface) PLAIN " " #contents " " #surface " 0"

static void write_wal(const char *path, guint32 surface, guint32 contents) {
    guint32 header[25] = {[22] = GUINT32_TO_LE(surface), [23] = GUINT32_TO_LE(contents)};
    write_file(path, "");
    ck_assert(g_file_set_contents(path, (const char *)header, sizeof header, NULL));
}

static void write_game_files(void) {
    write_file("scripts/a.shader",
               "\xef\xbb\xbf// surfaceparm lava\rtextures/T/Pool{surfaceparm WATER// deep\r}\n"
               "textures/t/stage { { surfaceparm water } /* surfaceparm water */ }\n"
               "textures/t/heir { q3map_baseShader textures/t/wall surfaceparm ladder }\n"
               "textures/t/wall { surfaceparm playerclip }\n"
               "textures/t/loop { q3map_baseShader textures/t/loop }\n"
               "textures/t/fog { surfaceparm fog } textures/t/air { surfaceparm nonsolid }\n"
               "textures/t/bots { surfaceparm botclip } textures/t/sky { skyparms - 1 - }\n"
               "textures/common/clip { surfaceparm nodraw }");
    write_file("scripts/b.shader", "} textures/t/pool { surfaceparm lava } textures/t/cut {");
    write_file("materials/a.mtr",
               "table t/pool { { 1 } } material textures/t/pool { water }\n"
               "t/air { nonsolid } t/gui { playerclip } t/wall { nonsolid playerclip }\n"
               "t/beasts { monsterclip nonsolid } t/mirror { discrete solid }\n"
               "t/named { description \"water\" diffusemap water } skies/a { noshadows }");
    write_file("materials/t/pool.vmt", "Water { \"%compileWater\" 1 }");
    write_file("materials/t/heir.vmt", "patch { include \"materials\\t\\pool.vmt\" }");
    write_file("materials/t/off.vmt", "Unlit { %compileClip \"0\" }");
    write_file("materials/t/loop.vmt", "patch { include materials/t/loop.vmt }");
    write_wal("textures/t/pool.wal", 0, 0x20);
    write_wal("textures/t/water.wal", 0, 0);
    write_file("textures/t/lava.wal", "cut off");
}

static const struct {
    const char *game, *bottom, *top; /* the first face and the second */
    BnContentsInfo matter;
} brushes[] = {
    {"quake2", "t/a" FLAGS(0, 0), "t/a" FLAGS(32, 0), {.contents = BN_CONTENTS_SOLID}},
    {"quake2", "t/a" FLAGS(16, 0), "t/a" PLAIN, {.contents = BN_CONTENTS_SLIME}},
    {"quake2", "t/a" FLAGS(64, 0), "t/a" PLAIN, {.contents = BN_CONTENTS_NOTHING}},
    {"quake2", "t/a" FLAGS(0, 256), "t/a" PLAIN, {.contents = BN_CONTENTS_NOTHING}},
    {"quake2", "t/a" FLAGS(196608, 0), "t/a" PLAIN, {.contents = BN_CONTENTS_CLIP}},
    {"quake2", "t/a" FLAGS(131072, 0), "t/a" PLAIN, {BN_CONTENTS_CLIP, .clip = BN_CLIP_MONSTER}},
    {"quake2", "t/a" FLAGS(671088640, 0), "t/a" PLAIN, {.ladder = true, .detail = true}},
    {"quake2", "t/a" PLAIN, "t/a" FLAGS(0, 4), {.contents = BN_CONTENTS_SKY}},
    {"quake2", "t/a" FLAGS(0, 4), "t/a" PLAIN, {.contents = BN_CONTENTS_SOLID}},
    {"quake2", "t/pool" PLAIN, "t/a" PLAIN, {.contents = BN_CONTENTS_WATER}},
    {"quake2", "t/pool" FLAGS(1, 0), "t/a" PLAIN, {.contents = BN_CONTENTS_SOLID}},
    {"quake2", "t/water" PLAIN, "t/a" PLAIN, {.contents = BN_CONTENTS_SOLID}},
    {"quake2", "t/lava" PLAIN, "t/a" PLAIN, {.contents = BN_CONTENTS_LAVA}},
    {"quake3", "t/a" FLAGS(134217760, 0), "t/a" PLAIN, {.detail = true}},
    {"quake3", "t/air" PLAIN, "T/POOL" PLAIN, {.contents = BN_CONTENTS_WATER}},
    {"quake3", "t/stage" PLAIN, "t/loop" PLAIN, {.contents = BN_CONTENTS_SOLID}},
    {"quake3", "t/air" PLAIN, "t/heir" PLAIN, {BN_CONTENTS_CLIP, BN_CLIP_PLAYER, .ladder = true}},
    {"quake3", "t/wall" PLAIN, "t/fog" PLAIN, {.contents = BN_CONTENTS_NOTHING}},
    {"quake3", "t/cut" PLAIN, "t/bots" PLAIN, {BN_CONTENTS_CLIP, .clip = BN_CLIP_BOT}},
    {"quake3", "common/caulk" PLAIN, "t/sky" PLAIN, {.contents = BN_CONTENTS_SKY}},
    {"quake3", "common/clip" PLAIN, "skyway/a" PLAIN, {.contents = BN_CONTENTS_SOLID}},
    {"nexuiz", "common/nodraw" PLAIN, "t/a" PLAIN, {.contents = BN_CONTENTS_NOTHING}},
    {"unvanquished", "common/nodraw" PLAIN, "t/a" PLAIN, {.contents = BN_CONTENTS_SOLID}},
    {"doom3", "t/air" PLAIN, "textures/t/pool" PLAIN, {.contents = BN_CONTENTS_WATER}},
    {"doom3", "t/pool" PLAIN, "t/a" PLAIN, {.contents = BN_CONTENTS_SOLID}},
    {"doom3", "t/air" PLAIN, "t/gui" PLAIN, {.contents = BN_CONTENTS_SOLID}},
    {"doom3", "t/air" PLAIN, "t/mirror" PLAIN, {.contents = BN_CONTENTS_SOLID}},
    {"doom3", "t/air" PLAIN, "t/named" PLAIN, {.contents = BN_CONTENTS_SOLID}},
    {"doom3", "t/air" PLAIN, "t/wall" PLAIN, {BN_CONTENTS_CLIP, .clip = BN_CLIP_PLAYER}},
    {"doom3", "t/beasts" PLAIN, "t/wall" PLAIN, {.contents = BN_CONTENTS_CLIP}},
    {"doom3", "t/a" PLAIN, "skies/a" PLAIN, {.contents = BN_CONTENTS_SKY}},
    {"halflife2", "tools/toolsnodraw" PLAIN, "t/heir" PLAIN, {.contents = BN_CONTENTS_WATER}},
    {"halflife2", "t/off" PLAIN, "t/loop" PLAIN, {.contents = BN_CONTENTS_SOLID}},
    {"tf2", "TOOLS\\TOOLSNPCCLIP" PLAIN, "t/a" PLAIN, {BN_CONTENTS_CLIP, .clip = BN_CLIP_MONSTER}},
    {"halflife", "null" PLAIN, "!cur_90" PLAIN, {.contents = BN_CONTENTS_WATER}},
    {"halflife", "CLIPBEVEL" PLAIN, "a" PLAIN, {.contents = BN_CONTENTS_CLIP}},
    {"func_godot", "special/clip" PLAIN, "a" PLAIN, {.contents = BN_CONTENTS_CLIP}},
};

START_TEST(a_brush_holds_what_its_game_says) {
    write_game_files();
    g_autofree char *text = g_strdup_printf("{{\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) %s\n"
                                            "( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 ) %s\n}}",
                                            brushes[_i].bottom, brushes[_i].top);
    g_autoptr(BnMap) map = parse_map(text);
    g_autoptr(BnGame) game = bn_game_for_map(brushes[_i].game, NULL, map, NULL);
    g_autofree BnTextures *textures = bn_game_textures(game, map);
    BnContentsInfo found = bn_brush_contents_info(map->world->brushes, textures),
                   right = brushes[_i].matter;
    ck_assert_int_eq(found.contents, right.contents);
    ck_assert_uint_eq(found.clip, right.clip);
    ck_assert_int_eq(found.ladder, right.ladder);
    ck_assert_int_eq(found.detail, right.detail);
}
END_TEST

/* The game, an entity, and its nav_role. */
static const char *const roles[][3] = {
    {"quake3", ENTITY("misc_model", KEY("spawnflags", "6")), "solid_surfaces"},
    {"quake3", ENTITY("misc_model", KEY("spawnflags", "4")), "marked_surfaces"},
    {"quake3", ENTITY("misc_model", KEY("nav_role", "obstacle")), "obstacle"},
    {"quake3", ENTITY("misc_model", KEY("nav_role", " ")), "marked_surfaces"},
    {"quake3", ENTITY("prop_model", ""), NULL},
    {"tf2", ENTITY("prop_static", KEY("solid", "0.0")), "ignore"},
    {"tf2", ENTITY("prop_static", KEY("solid", "6")), "both"},
    {"tf2", ENTITY("prop_physics", ""), "ignore"},
    {"doom3", ENTITY("func_static", KEY("model", "func_static_1")), NULL},
    {"doom3", ENTITY("chair", ""), "collision_surfaces"},
    {"doom3", ENTITY("ghost", ""), "ignore"},
    {"doom3", ENTITY("ghost", KEY("solid", "1")), "collision_surfaces"},
    {"doom3", ENTITY("loop", ""), NULL},
    {"./mod", ENTITY("misc_model", KEY("model", "Props\\CRATE2.md3")), "obstacle"},
    {"./mod", ENTITY("misc_model", KEY("model", "props/fern.md3")), "marked_surfaces"},
};

START_TEST(a_key_comes_from_the_map_then_its_def_then_the_game) {
    write_file("def/a.def", "model chair { mesh x } entityDef Ghost { \"inherit\" \"chair\"\n"
                            "\"solid\" \"0\" } entityDef loop { \"inherit\" \"loop\" }\n"
                            "entityDef chair { \"inherit\" \"func_static\" \"model\" \"c.ase\" }");
    write_file("mod/game.ini", "[game]\nversion = 1\nbase = quake3\n"
                               "[default nav_role]\nobstacle = *[model=props/crate*]\n");
    g_autoptr(BnMap) map = parse_map(roles[_i][1]);
    g_autoptr(BnGame) game = bn_game_for_map(roles[_i][0], NULL, map, NULL);
    const BnKey *role = bn_game_key(game, map->entities, "nav_role");
    ck_assert_pstr_eq(role ? role->value : NULL, roles[_i][2]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("contents");
    TCase *tests = add_case_in_folder(suite, "contents");
    ADD_TABLE_TEST(tests, a_brush_holds_what_its_game_says, brushes);
    ADD_TABLE_TEST(tests, a_key_comes_from_the_map_then_its_def_then_the_game, roles);
    return suite;
}
