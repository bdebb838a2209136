/* The bottleneck graph is made only where a search goes, is shared across edits, and gives the same
 * answers whatever was made or asked before. */
#include "navigator/error.h"
#include "navigator/live/navigator.h"
#include "route/diagnose/blocker.h"
#include "route/query/locate.h"
#include "tests/route/random_scenes.h"
#include "tests/route/route_checks.h"

enum { LENGTH = 16384, WIDTH = 320, N_PAIRS = 24, N_THREADS = 4 };

static void add_crate(Stage *stage, GRand *random, double from, double to) {
    double x = g_rand_int_range(random, 0, WIDTH - 80), y = g_rand_double_range(random, from, to);
    add_box(stage, DETAIL, x, y, 0, x + g_rand_int_range(random, 8, 80),
            y + g_rand_int_range(random, 8, 80), g_rand_int_range(random, 8, 64));
}

/* A long hall with crates, but none in its first 256 units. */
static Stage store_new(GRand *random) {
    Stage stage = stage_new(BN_SCENE_CARVED, 0);
    add_box(&stage, ROOM, 0, 0, 0, WIDTH, LENGTH, 200);
    for (int i = 0; i < 240; i++) add_crate(&stage, random, 256, LENGTH - 80);
    return stage;
}

/* A router with a graph that the test can look into. */
typedef struct Subject {
    BnRouter *router;
    const BnNavmesh *navmesh;
    BnBottleneckGraph graph;
    BnArena arena;
} Subject;

static void subject_start(Subject *subject, BnRouter *router) {
    *subject = (Subject){router, .navmesh = bn_router_navmesh(router)};
    bn_bottleneck_graph_start(&subject->graph, subject->navmesh, &subject->arena);
}

static void subject_clear(Subject *subject) {
    bn_bottleneck_graph_clear(&subject->graph);
    bn_arena_free(&subject->arena);
    bn_router_unref(subject->router);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, subject_clear)

/* Of the blocks that have cells, the fraction that is in a cache. */
static double fraction_in(const BnCellCache *cache) {
    const BnAgentSpace *agent = cache->agent;
    double cached = 0, all = 0;
    for (int i = 0; i < agent->space->n_blocks; i++) {
        all += agent->space->blocks[i].block.n_cells > 0;
        cached += cache->blocks[agent->slots.of_block[i]] != NULL;
    }
    return cached / all;
}

START_TEST(only_the_smaller_side_is_made) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Stage) s = store_new(random);
    add_box(&s, DETAIL, 64, 64, 0, 160, 160, 100);
    g_auto(Subject) subject;
    subject_start(&subject, router_on(&s, walker()));
    const BnVec3 points[] = {{112, 112, 100}, {240, 112, 0}};
    BnCellLocation ground[2];
    BnLocation locations[2];
    for (int i = 0; i < 2; i++) {
        ground[i] = bn_ground_under(subject.navmesh->agent, points[i ^ _i]);
        locations[i] = bn_snap_to_navmesh(subject.navmesh, ground[i], false, &subject.arena);
    }
    BnExplanation explanation =
        bn_explain_route(subject.navmesh, &subject.graph, ground, locations, &subject.arena);
    assert_blocker(explanation.blocker, "step", 100, 18);
    ck_assert_double_lt(fraction_in(&subject.graph.relaxed_cells), 0.3);
}
END_TEST

static void assert_same_edges(Subject *updated, Subject *fresh, int cell) {
    const BnPartEdges *a = bn_part_edges(&updated->graph, cell, &updated->arena),
                      *b = bn_part_edges(&fresh->graph, cell, &fresh->arena);
    bool same = a->n_parts == b->n_parts && a->first[a->n_parts] == b->first[b->n_parts];
    for (int i = 0; same && i < a->first[a->n_parts]; i++) {
        const BnPartEdge *own = &a->at[i], *other = &b->at[i];
        same = own->from == other->from && own->to == other->to &&
               own->cell.index == other->cell.index &&
               updated->graph.agent->slots.blocks[own->cell.slot] ==
                   fresh->graph.agent->slots.blocks[other->cell.slot] &&
               bn_within2(own->segment.a, other->segment.a, 0) &&
               own->ratios[0] == other->ratios[0] && own->ratios[1] == other->ratios[1];
    }
    if (!same) ck_abort_msg("the edges of cell %d differ", cell);
}

static BnGround *ground_with(BnNavigator *navigator, uint64_t id, Stage stage) {
    bn_navigator_put(navigator, id, g_steal_pointer(&stage.scene));
    ck_assert(bn_navigator_wait(navigator, INFINITY, BN_NEVER_CANCEL, BN_NO_PROGRESS, NULL));
    return bn_navigator_ground(navigator, NULL);
}

static BnRouter *walker_on(BnGround *ground) {
    BnProfile profile = walker();
    return bn_router_new(ground, &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
}

START_TEST(an_updated_graph_shares_most_blocks_and_equals_a_fresh_one) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    BnNavigatorOptions options = bn_navigator_defaults();
    options.scene_kind = BN_SCENE_CARVED;
    g_autoptr(BnNavigator) navigator = bn_navigator_new(&options, NULL);
    g_autoptr(BnGround) first = ground_with(navigator, 1, store_new(random));
    Subject subjects[2];
    subject_start(&subjects[0], walker_on(first));
    ck_assert(bn_make_all_part_edges(&subjects[0].graph, BN_NEVER_CANCEL, &subjects[0].arena));
    enum { N_EDITS = 8 };
    for (int edit = 0; edit < N_EDITS; edit++) {
        Subject *earlier = &subjects[edit % 2], *updated = &subjects[1 - edit % 2];
        Stage crates = stage_new(BN_SCENE_CARVED, 0);
        double y = g_rand_double_range(random, 0, LENGTH - 200);
        for (int i = 0; i < 4; i++) add_crate(&crates, random, y, y + 100);
        g_autoptr(BnGround) ground = ground_with(navigator, 2 + (uint64_t)edit, crates);
        subject_start(updated, bn_router_update(earlier->router, ground, BN_NEVER_CANCEL, NULL));
        bn_bottleneck_graph_share(&updated->graph, &earlier->graph, &updated->arena);
        subject_clear(earlier);
        const BnSpace *space = updated->graph.agent->space;
        ck_assert_double_gt(fraction_in(&updated->graph.part_edges), 0.5);
        g_auto(Subject) fresh;
        subject_start(&fresh, walker_on(ground));
        for (int cell = 0; cell < space->n_cells; cell++) assert_same_edges(updated, &fresh, cell);
    }
    subject_clear(&subjects[N_EDITS % 2]);
}
END_TEST

typedef struct Questions {
    BnRouter *router;
    const BnVec3 *points; /* each is a goal from the one before */
    int first;            /* to be asked */
    BnBlocker answers[N_PAIRS];
} Questions;

static void *ask_routes(void *data) {
    Questions *questions = data;
    for (int k = 0; k < N_PAIRS; k++) {
        int i = (questions->first + k) % N_PAIRS;
        g_autoptr(BnRoute) route = bn_router_route(questions->router, questions->points[i],
                                                   questions->points[i + 1], NULL);
        questions->answers[i] = route->blocker;
    }
    return NULL;
}

static void ask_touches(Questions *questions) {
    g_autoptr(BnReach) reach =
        bn_router_reach(questions->router, (BnVec3){64, 64, 0}, NULL, 0, NULL);
    for (int k = 0; k < N_PAIRS; k++) {
        int i = (questions->first + k) % N_PAIRS;
        BnVec3 at = questions->points[i];
        bool touches;
        ck_assert(bn_reach_touches(reach, (BnBox){at, bn_add3(at, (BnVec3){2, 2, 2})}, &touches,
                                   &questions->answers[i], NULL));
    }
}

static void assert_same_answers(const Questions *a, const Questions *b) {
    int n_measured = 0;
    for (int i = 0; i < N_PAIRS; i++) {
        ck_assert_int_eq(a->answers[i].reason, b->answers[i].reason);
        ck_assert_double_eq(a->answers[i].measured, b->answers[i].measured);
        ck_assert_double_eq(bn_length3(bn_sub3(a->answers[i].at, b->answers[i].at)), 0);
        n_measured += a->answers[i].measured > 0;
    }
    ck_assert_int_gt(n_measured, N_PAIRS / 4);
}

START_TEST(an_answer_does_not_depend_on_what_came_before) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(Stage) s = store_new(random);
    for (int y = 1024; y < LENGTH; y += 2048) add_box(&s, DETAIL, 0, y, 0, WIDTH, y + 48, 70);
    BnVec3 points[N_PAIRS + 1];
    for (int i = 0; i <= N_PAIRS; i++)
        points[i] = (BnVec3){g_rand_double_range(random, 0, WIDTH),
                             g_rand_double_range(random, 0, LENGTH), 72};
    g_autoptr(BnRouter) prepared = router_on(&s, jumping(walker()));
    g_autoptr(BnRouter) lazy = router_on(&s, jumping(walker()));
    ck_assert(bn_router_prepare_blockers(prepared, BN_NEVER_CANCEL, NULL));
    Questions expected = {prepared, points, .first = 0}, asked[N_THREADS];
    GThread *threads[N_THREADS];
    ask_routes(&expected);
    for (int i = 0; i < N_THREADS; i++) {
        asked[i] = (Questions){lazy, points, .first = 1 + 5 * i};
        threads[i] = g_thread_new("asker", ask_routes, &asked[i]);
    }
    for (int i = 0; i < N_THREADS; i++) g_thread_join(threads[i]);
    for (int i = 0; i < N_THREADS; i++) assert_same_answers(&expected, &asked[i]);
    ask_touches(&expected);
    for (int i = 0; i < N_THREADS; i++) {
        ask_touches(&asked[i]);
        assert_same_answers(&expected, &asked[i]);
    }
}
END_TEST

static bool cancel_at_last(void *polls_left) {
    return --*(int *)polls_left < 0;
}

START_TEST(preparing_can_be_stopped_and_taken_up_again) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_auto(Stage) s = store_new(random);
    g_autoptr(BnRouter) router = router_on(&s, walker());
    g_autoptr(GError) error = NULL;
    ck_assert(
        !bn_router_prepare_blockers(router, (BnCancelToken){cancel_at_last, &(int){10}}, &error));
    ck_assert(g_error_matches(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED));
    ck_assert(bn_router_prepare_blockers(router, BN_NEVER_CANCEL, NULL));
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("bottleneck graph");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, only_the_smaller_side_is_made, 0, 2);
    tcase_add_test(tests, an_updated_graph_shares_most_blocks_and_equals_a_fresh_one);
    tcase_add_loop_test(tests, an_answer_does_not_depend_on_what_came_before, 0, n_seeds(2));
    tcase_add_test(tests, preparing_can_be_stopped_and_taken_up_again);
    return suite_of(tests);
}
