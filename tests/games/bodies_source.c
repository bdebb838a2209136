/* Tests that the bodies of the Source and Godot games get past an obstacle at the limit that their
 * game gives them, and not past one that is a unit harder. */
#include "tests/games/ways.h"

typedef struct Body {
    const char *game, *agent;
    int width, headroom;  /* the least that it fits */
    int ledge, gap, fall; /* the most that it manages, in whole units */
} Body;

/* A ledge is v^2 / 2g and the lift of the feet in a crouch-jump. */
static const Body bodies[] = {
    {"halflife2", "player", 32, 36, 21 + 36, 187, 709},
    {"halflife2", "human", 26, 72, 18, 4, 18},
    {"halflife2", "medium", 32, 64, 18, 4, 18},
    {"halflife2", "tiny", 24, 24, 18, 4, 18},
    {"halflife2", "large", 80, 100, 18, 4, 18},
    {"tf2", "player", 48, 62, 52 + 20, 216, 4096},
    {"cstrike_source", "player", 32, 45, 57 + 8, 188, 620},
    {"cstrike_source", "global_offensive", 32, 54, 57 + 9, 188, 625},
    {"func_godot", "player", 32, 64, 33, 147, 4096},
};

static void add_room(GString *text, int half_width, int y0, int y1, int floor, int ceiling) {
    g_string_append_printf(text, ENTITY("func_room", BOX(% d, % d, % d, % d, % d, % d, "air")),
                           /* Each face names its coordinate three times. */
                           -half_width, -half_width, -half_width, half_width, half_width,
                           half_width, y0, y0, y0, y1, y1, y1, floor, floor, floor, ceiling,
                           ceiling, ceiling);
}

/* A stretch of corridor between two halls. The first hall's floor is at 0. */
typedef struct Obstacle {
    int width, length, floor, ceiling;
    int far_floor;
} Obstacle;

enum { WIDE = 256, HIGH = 256 };

static bool gets_past(const Body *body, Obstacle obstacle) {
    g_autoptr(GString) text = g_string_new(WORLD(KEY("_world", "solid")));
    add_room(text, WIDE / 2, -256, 0, 0, HIGH);
    add_room(text, obstacle.width / 2, 0, obstacle.length, obstacle.floor, obstacle.ceiling);
    add_room(text, WIDE / 2, obstacle.length, obstacle.length + 256, obstacle.far_floor, HIGH);
    g_auto(Level) level = shipped_level(body->game, "test.map", text->str);
    g_autofree char *way = way_of(&level, body->agent, (BnVec3){0, -128, 0},
                                  (BnVec3){0, obstacle.length + 128, obstacle.far_floor});
    return !g_str_equal(way, "none");
}

START_TEST(a_body_fits_a_passage_of_its_own_size) {
    const Body *body = &bodies[_i];
    ck_assert(gets_past(body, (Obstacle){body->width, 256, 0, body->headroom, 0}));
    ck_assert(!gets_past(body, (Obstacle){body->width - 2, 256, 0, body->headroom, 0}));
    ck_assert(!gets_past(body, (Obstacle){body->width, 256, 0, body->headroom - 1, 0}));
}
END_TEST

static Obstacle rise_of(int height) {
    return (Obstacle){WIDE, 256, height, HIGH, height};
}

START_TEST(a_body_gets_on_to_a_ledge_within_its_reach) {
    ck_assert(gets_past(&bodies[_i], rise_of(bodies[_i].ledge)));
    ck_assert(!gets_past(&bodies[_i], rise_of(bodies[_i].ledge + 1)));
}
END_TEST

START_TEST(a_body_takes_no_fall_that_would_kill_it) {
    ck_assert(gets_past(&bodies[_i], rise_of(-bodies[_i].fall)));
    ck_assert(!gets_past(&bodies[_i], rise_of(-bodies[_i].fall - 1)));
}
END_TEST

START_TEST(a_body_clears_a_gap_as_wide_as_its_jump) {
    ck_assert(gets_past(&bodies[_i], (Obstacle){WIDE, bodies[_i].gap, -512, HIGH, 0}));
    ck_assert(!gets_past(&bodies[_i], (Obstacle){WIDE, bodies[_i].gap + 1, -512, HIGH, 0}));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("bodies_source");
    TCase *tests = add_case_in_folder(suite, "bodies_source");
    ADD_TABLE_TEST(tests, a_body_fits_a_passage_of_its_own_size, bodies);
    ADD_TABLE_TEST(tests, a_body_gets_on_to_a_ledge_within_its_reach, bodies);
    ADD_TABLE_TEST(tests, a_body_takes_no_fall_that_would_kill_it, bodies);
    ADD_TABLE_TEST(tests, a_body_clears_a_gap_as_wide_as_its_jump, bodies);
    return suite;
}
