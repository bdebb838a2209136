/* Tests the shipped profiles of the id Tech 3 and 4 games at their limits: each passes an obstacle
 * of the size that its game's source gives, and fails one that is a little harder. */
#include "tests/games/id_tech_level.h"

static void append_box(GString *text, const char *classname, BnVec3 low, BnVec3 high) {
    g_string_append_printf(text, "{\n" KEY("classname", "%s") "{\n", classname);
    g_string_append_printf(text, FACE("%g 0 0", "%g 1 0", "%g 0 1", "a/b"), low.x, low.x, low.x);
    g_string_append_printf(text, FACE("%g 0 0", "%g 0 1", "%g 1 0", "a/b"), high.x, high.x, high.x);
    g_string_append_printf(text, FACE("0 %g 0", "0 %g 1", "1 %g 0", "a/b"), low.y, low.y, low.y);
    g_string_append_printf(text, FACE("0 %g 0", "1 %g 0", "0 %g 1", "a/b"), high.y, high.y, high.y);
    g_string_append_printf(text, FACE("0 0 %g", "1 0 %g", "0 1 %g", "a/b"), low.z, low.z, low.z);
    g_string_append_printf(text, FACE("0 0 %g", "0 1 %g", "1 0 %g", "a/b"), high.z, high.z, high.z);
    g_string_append(text, "}\n}\n");
}

/* Between two rooms, along a passage from `low` to `high`. The second room's floor is `rise` up. */
static const char *way_through(const char *game, const char *agent, BnVec3 low, BnVec3 high,
                               double rise) {
    g_autoptr(GString) text = g_string_new(CARVED(ROOM(-256, -128, 0, 0, 128, 512)));
    append_box(text, "func_room", low, high);
    append_box(text, "func_room", (BnVec3){high.x, -128, rise}, (BnVec3){high.x + 256, 128, 512});
    g_auto(Level) level = shipped_level(game, text->str);
    return way_of(&level, level_profile(&level, agent), (BnVec3){-128, 0, 0},
                  (BnVec3){high.x + 128, 0, rise});
}

static const char *through_opening(const char *game, const char *agent, double width,
                                   double height) {
    return way_through(game, agent, (BnVec3){0, -width / 2, 0}, (BnVec3){64, width / 2, height}, 0);
}

static const char *up_ledge(const char *game, const char *agent, double rise) {
    return way_through(game, agent, (BnVec3){0, -128, 0}, (BnVec3){64, 128, 512}, rise);
}

/* The pit is too deep to get out of. */
static const char *over_pit(const char *game, const char *agent, double length) {
    return way_through(game, agent, (BnVec3){0, -128, -256}, (BnVec3){length, 128, 512}, 0);
}

/* A ledge is the jump's v^2 / 2g and then a step or a mantle, and a gap is the running speed times
 * 2v / g. Both are rounded down. */
static const struct {
    const char *game, *agent;
    double width, height, lowest, step, ledge, gap;
} bodies[] = {
    {"quake3", "player", 30, 56, 40, 18, 63, 216},
    {"quake3", "bot", 30, 56, 40, 18, 63, 216},
    {"nexuiz", "player", 32, 69, 49, 34, 90, 300},
    {"xonotic", "player", 32, 69, 49, 31, 73, 234},
    {"unvanquished", "human", 30, 59, 40, 18, 48, 211},
    {"unvanquished", "battlesuit", 30, 67, 57, 18, 48, 202},
    {"unvanquished", "granger", 40, 40, 40, 18, 41, 140},
    {"unvanquished", "advanced_granger", 40, 40, 40, 18, 63, 194},
    {"unvanquished", "dretch", 30, 30, 30, 18, 57, 280},
    {"unvanquished", "mantis", 36, 36, 36, 18, 78, 310},
    {"unvanquished", "marauder", 46, 36, 36, 18, 90, 326},
    {"unvanquished", "advanced_marauder", 50, 40, 40, 18, 90, 326},
    {"unvanquished", "dragoon", 52, 55, 55, 18, 63, 259},
    {"unvanquished", "advanced_dragoon", 58, 66, 66, 18, 63, 259},
    {"unvanquished", "tyrant", 64, 92, 92, 18, 36, 149},
    {"doom3", "player", 32, 74, 38, 16, 48, 132},
    {"doom3", "monster", 48, 82, 82, 18, 0, 0},
    {"doom3", "large_monster", 94, 96, 96, 18, 0, 0},
    {"doom3", "mancubus", 122, 96, 96, 18, 0, 0},
    {"doom3", "sabaoth", 172, 144, 144, 18, 0, 0},
    {"doom3", "guardian", 200, 200, 200, 18, 0, 0},
    {"doom3", "cyberdemon", 100, 300, 300, 18, 0, 0},
    {"darkmod", "player", 32, 74, 38, 16, 148, 118},
    {"darkmod", "guard", 32, 68, 68, 18, 0, 0},
};

START_TEST(a_body_just_fits_an_opening_of_its_size) {
    const char *game = bodies[_i].game, *agent = bodies[_i].agent;
    double width = bodies[_i].width, lowest = bodies[_i].lowest;
    ck_assert_str_eq(through_opening(game, agent, width, lowest), "walk");
    ck_assert_str_eq(through_opening(game, agent, width - 1, lowest), "none");
    ck_assert_str_eq(through_opening(game, agent, width, lowest - 1), "none");
    g_auto(Level) level = shipped_level(game, HALL);
    ck_assert_double_eq(level_profile(&level, agent)->height, bodies[_i].height);
}
END_TEST

START_TEST(a_body_climbs_and_jumps_as_far_as_its_game_allows) {
    const char *game = bodies[_i].game, *agent = bodies[_i].agent;
    double step = bodies[_i].step, ledge = bodies[_i].ledge, gap = bodies[_i].gap;
    ck_assert_str_eq(up_ledge(game, agent, step), "walk");
    ck_assert_str_eq(up_ledge(game, agent, step + 1), ledge > 0 ? "jump" : "none");
    if (ledge == 0) return;
    ck_assert_str_eq(up_ledge(game, agent, ledge), "jump");
    ck_assert_str_eq(up_ledge(game, agent, ledge + 1), "none");
    ck_assert_str_eq(over_pit(game, agent, gap), "jump");
    ck_assert_str_eq(over_pit(game, agent, gap + 2), "none");
}
END_TEST

/* Two rooms whose corners overlap, which leaves a diagonal slot 28 * sqrt(2) = 39.6 wide. A box of
 * 32 needs 45.3. */
START_TEST(only_the_dark_mods_player_fits_a_diagonal_slot) {
    static const char text[] = HALL ROOM(228, 228, 0, 484, 484, 128);
    g_auto(Level) round = shipped_level("darkmod", text), square = shipped_level("doom3", text);
    BnVec3 from = {128, 128, 0}, to = {356, 356, 0};
    ck_assert_str_eq(way_of(&round, level_profile(&round, "player"), from, to), "walk");
    ck_assert_str_eq(way_of(&square, level_profile(&square, "player"), from, to), "none");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("bodies_id_tech");
    TCase *tests = add_case_in_folder(suite, "bodies_id_tech");
    ADD_TABLE_TEST(tests, a_body_just_fits_an_opening_of_its_size, bodies);
    ADD_TABLE_TEST(tests, a_body_climbs_and_jumps_as_far_as_its_game_allows, bodies);
    tcase_add_test(tests, only_the_dark_mods_player_fits_a_diagonal_slot);
    return suite;
}
