/* Tests the limits of the bodies of Quake, Quake 2, Half-Life and Counter-Strike: each passes an
 * obstacle of the size that its game allows, and not one that is a unit worse. */
#include "tests/games/ways.h"

typedef enum Obstacle { DOOR, LINTEL, LEDGE, FALL, GAP, BANK } Obstacle;

static void add_box(GString *text, const char *classname, const char *texture, BnBox box) {
    BnVec3 a = box.low, b = box.high;
    const BnVec3 faces[6][3] = {
        {{a.x, 0, 0}, {a.x, 1, 0}, {a.x, 0, 1}}, {{b.x, 0, 0}, {b.x, 0, 1}, {b.x, 1, 0}},
        {{0, a.y, 0}, {0, a.y, 1}, {1, a.y, 0}}, {{0, b.y, 0}, {1, b.y, 0}, {0, b.y, 1}},
        {{0, 0, a.z}, {1, 0, a.z}, {0, 1, a.z}}, {{0, 0, b.z}, {0, 1, b.z}, {1, 0, b.z}}};
    g_string_append_printf(text, "{\n" KEY("classname", "%s") "{\n", classname);
    for (int i = 0; i < 6; i++) {
        for (const BnVec3 *p = faces[i]; p < faces[i] + 3; p++)
            g_string_append_printf(text, "( %g %g %g ) ", p->x, p->y, p->z);
        g_string_append_printf(text, "%s 0 0 0 1 1\n", texture);
    }
    g_string_append(text, "}\n}\n");
}

static void add_air(GString *text, double x0, double x1, double width, double z0, double z1) {
    add_box(text, "func_room", "air", (BnBox){{x0, -width / 2, z0}, {x1, width / 2, z1}});
}

typedef struct Limit {
    const char *game, *agent;
    Obstacle obstacle;
    double size;
    const char *file, *world_keys;
} Limit;

/* Whether the body gets from one room to the next, past the obstacle between them. */
static bool passes(const Limit *limit, double size) {
    enum { SIDE = 256, TOP = 600, DEEP = 128, PIT = -5000 };
    Obstacle obstacle = limit->obstacle;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, WORLD(KEY("_world", "solid") "%s"),
                    limit->world_keys ? limit->world_keys : "");
    double between = obstacle == GAP ? size : obstacle == DOOR || obstacle == LINTEL ? 64 : 0;
    double near = obstacle == FALL ? size : obstacle == BANK ? -DEEP : 0;
    double far = obstacle == LEDGE || obstacle == BANK ? size : 0;
    double top = TOP + bn_max(near, 0);
    add_air(text, -SIDE, 0, SIDE, near, top);
    add_air(text, between, between + SIDE, SIDE, far, top);
    if (between > 0)
        add_air(text, 0, between, obstacle == DOOR ? size : SIDE, obstacle == GAP ? PIT : 0,
                obstacle == LINTEL ? size : top);
    if (obstacle == BANK)
        add_box(text, "func_detail", "*water", (BnBox){{-SIDE, -SIDE, -DEEP}, {0, SIDE, 0}});
    g_auto(Level) level =
        shipped_level(limit->game, limit->file ? limit->file : "a.map", text->str);
    g_autofree char *way = way_of(&level, limit->agent, (BnVec3){-SIDE / 2.0, 0, near},
                                  (BnVec3){between + SIDE / 2.0, 0, far});
    return !g_str_equal(way, "none");
}

#define LIMIT(game, agent, obstacle, size)                                                         \
    { game, agent, obstacle, size, NULL, NULL }

static const Limit limits[] = {
    LIMIT("quake", "player", DOOR, 32),
    LIMIT("quake", "player", LINTEL, 56),
    LIMIT("quake", "player", LEDGE, 45), /* 270^2 / 1600 */
    LIMIT("quake", "player", GAP, 216),  /* 320 x 540 / 800 */
    LIMIT("quake", "player", BANK, 28),
    LIMIT("quake", "grunt", LEDGE, 18),
    LIMIT("quake", "shambler", DOOR, 64),
    LIMIT("quake", "shambler", LINTEL, 88),
    LIMIT("quake2", "player", LINTEL, 28),
    LIMIT("quake2", "player", FALL, 1437), /* 2300000 / 1600 */
    LIMIT("quake2", "player", GAP, 202),
    LIMIT("quake2", "player", BANK, 21),
    LIMIT("quake2", "supertank", DOOR, 128),
    LIMIT("halflife", "player", LINTEL, 36),
    LIMIT("halflife", "player", FALL, 655), /* 1024^2 / 1600 */
    LIMIT("halflife", "player", GAP, 214),
    LIMIT("halflife", "player", BANK, 36),
    LIMIT("halflife", "human", LINTEL, 72),
    LIMIT("halflife", "large", LINTEL, 64),
    LIMIT("cstrike", "player", LINTEL, 36),
    LIMIT("cstrike", "player", FALL, 600), /* 980^2 / 1600 */
    LIMIT("cstrike", "player", GAP, 167),  /* 250 x 536.7 / 800 */
    LIMIT("cstrike", "hostage", DOOR, 32),
    LIMIT("cstrike", "hostage", LINTEL, 72),
    LIMIT("cstrike", "hostage", LEDGE, 39),
    LIMIT("cstrike", "hostage", FALL, 300),
    LIMIT("quake2", "player", LEDGE, 63),   /* 45.6 and a step */
    LIMIT("halflife", "player", LEDGE, 63), /* 45 and the crouch's 18 */
    LIMIT("cstrike", "player", LEDGE, 63),
    {"quake", "player", LEDGE, 364, "e1m8.map", NULL},             /* 270^2 / 200 */
    {"quake2", "player", LEDGE, 109, NULL, KEY("gravity", "400")}, /* 270^2 / 800 + 18 */
};

START_TEST(a_body_passes_up_to_its_limit) {
    const Limit *limit = &limits[_i];
    bool is_opening = limit->obstacle == DOOR || limit->obstacle == LINTEL;
    ck_assert(passes(limit, limit->size));
    ck_assert(!passes(limit, limit->size + (is_opening ? -1 : 1)));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("bodies_quake");
    TCase *tests = add_case_in_folder(suite, "bodies");
    ADD_TABLE_TEST(tests, a_body_passes_up_to_its_limit, limits);
    return suite;
}
