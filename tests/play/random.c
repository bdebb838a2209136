/* Compares `play` on random mazes with a search of all their abstract states. */
#include "tests/play/maze.h"
#include "tests/play/played.h"

/* Most mazes are lost from the start, or easily. So the seeds take turns to ask for any maze, one
 * that can be won, one that cannot be lost, and one whose softlocks are hard to find. */
static Maze maze_for(int seed, int columns, int rows) {
    static const BnRange shares_lost[] = {{0, 1}, {0, 0.999}, {0, 0}, {1e-6, 0.15}};
    BnRange wanted = shares_lost[(size_t)seed % G_N_ELEMENTS(shares_lost)];
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    for (;;) {
        Maze maze = random_maze(random, columns, rows);
        if (maze_step(&maze, FIRST_STATE, ~0U, 0).rooms) continue; /* the exit lies open */
        double share = maze_share_lost(&maze);
        if (share >= wanted.low && share <= wanted.high) return maze;
    }
}

/* With `is_placed`, each door is unlocked from the side that its step says. */
static State replay(const Maze *maze, const BnPlaySteps *steps, int left_out, bool is_placed) {
    State state = FIRST_STATE;
    for (int i = 0; i < steps->count; i++) {
        if (i == left_out) continue;
        const BnPlayStep *step = &steps->at[i];
        const BnKey *key = step->entity ? bn_entity_key(step->entity, "event") : NULL;
        ck_assert_msg(key || !step->entity, "\"%s\" is no event", step->text);
        int event = key ? (int)g_ascii_strtoll(key->value, NULL, 10) : -1;
        unsigned rooms = ~0U;
        if (!key || (is_placed && maze->events[event].kind == EVENT_LOCK)) {
            int room = maze_room_at(maze, step->stand);
            ck_assert_int_ge(room, 0);
            rooms = 1U << room;
        }
        state = maze_step(maze, state, rooms, event);
    }
    return state;
}

static bool has_won(State state) {
    return state.rooms && state.done & 1;
}

static void check_walkthrough(const Maze *maze, const BnPlaySteps *steps) {
    ck_assert_msg(has_won(replay(maze, steps, -1, true)), "the walkthrough does not win");
    for (int i = 0; i < steps->count; i++)
        ck_assert_msg(!has_won(replay(maze, steps, i, false)), "step %d, \"%s\", is not needed",
                      i + 1, steps->at[i].text);
}

/* Returns whether there is one. */
static bool check_softlocks(const Maze *maze, const BnPlayFindings *findings) {
    bool has_any = false;
    for (int i = 0; i < findings->count; i++) {
        const BnPlayFinding *finding = findings->at[i];
        if (finding->code != BN_CODE_SOFTLOCK) continue;
        State end = replay(maze, &finding->steps, -1, true);
        ck_assert_msg(end.rooms, "its steps cannot be taken: %s", finding->message);
        ck_assert_msg(!maze_can_be_won(maze, end), "it can still be won: %s", finding->message);
        ck_assert(finding->is_warning);
        has_any = true;
    }
    return has_any;
}

static void check_maze(Maze maze) {
    g_autofree char *text = maze_text(&maze);
    g_auto(Played) played = played_in("quake", NULL, text);
    const BnPlayVerdict *verdict = played.verdict;
    bool can_be_won = maze_can_be_won(&maze, FIRST_STATE);
    ck_assert_int_eq(verdict->finishable, can_be_won ? BN_FINISHABLE_YES : BN_FINISHABLE_NO);
    bool has_softlock = check_softlocks(&maze, &verdict->findings);
    if (!can_be_won) {
        ck_assert_int_eq(verdict->findings.at[0]->code, BN_CODE_CANNOT_FINISH);
        return;
    }
    check_walkthrough(&maze, &verdict->steps);
    /* Even the largest maze is small enough to be searched in full. */
    ck_assert_msg(has_softlock == (maze_share_lost(&maze) > 0), "a softlock is missed");
}

START_TEST(six_rooms_play_as_their_model) {
    check_maze(maze_for(_i, 3, 2));
}
END_TEST

START_TEST(twelve_rooms_play_as_their_model) {
    check_maze(maze_for(_i, 4, 3));
}
END_TEST

/* Seeds of twelve rooms. The first two once had a needless step, and the last a missed softlock. */
static const int hard_seeds[] = {551, 554, 31};

START_TEST(mazes_that_once_went_wrong_play_as_their_model) {
    check_maze(maze_for(hard_seeds[_i], 4, 3));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("random");
    TCase *tests = add_case_in_folder(suite, "random");
    tcase_add_loop_test(tests, six_rooms_play_as_their_model, 0, n_seeds(24));
    tcase_add_loop_test(tests, twelve_rooms_play_as_their_model, 0, n_seeds(6));
    ADD_TABLE_TEST(tests, mazes_that_once_went_wrong_play_as_their_model, hard_seeds);
    return suite;
}
