/* Threads run crowds, searches and fields on one world while another changes it. CI runs this under
 * ThreadSanitizer too. */
#include <glib.h>
#include <math.h>
#include <stdatomic.h>

#include "library/brushnav_crowd.h"
#include "tests/suite.h"

enum { LEVEL = 1, CRATE, DOOR, N_BODIES = 12, N_CHANGES = 40, N_READERS = 2 };

typedef struct Shared {
    BrushnavWorld *world;
    BrushnavAgent agent;
    BrushnavField *field; /* whole before the threads start, and only read by them */
    atomic_int n_faults;
    atomic_bool is_over;
} Shared;

/* The way by the door is the shorter, and the other is always open. */
static const BrushnavVec3 WEST = {64, 64, 0}, EAST = {960, 64, 0}, EXTENT = {32, 32, 32};

static void add_box(BrushnavThing *thing, BrushnavElementKind kind, BrushnavBox box) {
    BrushnavElement element = brushnav_element_defaults();
    element.kind = kind;
    element.box = box;
    element.id = kind == BRUSHNAV_DOOR ? DOOR : 0;
    ck_assert(brushnav_thing_add(thing, &element, NULL));
}

static void build_level(Shared *shared) {
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.carved = true;
    options.move_interval = 0;
    shared->world = brushnav_world_new(&options, NULL);
    BrushnavThing *level = brushnav_thing_new(), *crate = brushnav_thing_new();
    add_box(level, BRUSHNAV_ROOM, (BrushnavBox){{0, 0, 0}, {448, 512, 128}});
    add_box(level, BRUSHNAV_ROOM, (BrushnavBox){{576, 0, 0}, {1024, 512, 128}});
    add_box(level, BRUSHNAV_ROOM, (BrushnavBox){{448, 32, 0}, {576, 96, 128}});
    add_box(level, BRUSHNAV_ROOM, (BrushnavBox){{448, 400, 0}, {576, 496, 128}});
    add_box(level, BRUSHNAV_DOOR, (BrushnavBox){{504, 32, 0}, {520, 96, 128}});
    add_box(crate, BRUSHNAV_SOLID, (BrushnavBox){{200, 150, 0}, {248, 198, 128}});
    ck_assert(brushnav_put(shared->world, LEVEL, level, NULL));
    ck_assert(brushnav_put(shared->world, CRATE, crate, NULL));
    ck_assert(brushnav_wait(shared->world, NULL));
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = 56;
    shared->agent = brushnav_add_agent(shared->world, &profile, NULL);
}

static void expect(Shared *shared, bool holds) {
    shared->n_faults += !holds;
}

static void *run_crowd(void *data) {
    Shared *shared = data;
    BrushnavCrowd *crowd = brushnav_crowd_new(shared->world, NULL, NULL);
    BrushnavBody bodies[N_BODIES];
    for (int i = 0; i < N_BODIES; i++) {
        bodies[i] =
            brushnav_body_add(crowd, shared->agent, (BrushnavVec3){40, 40 + 36 * i, 0}, 240, NULL);
        BrushnavVec3 target = {EAST.x, i % 2 ? EAST.y : 100 + 30 * i, 0}; /* shared, or its own */
        expect(shared, brushnav_body_go(crowd, bodies[i], target, 32, NULL));
    }
    do {
        expect(shared, brushnav_crowd_step(crowd, 1.0 / 30, NULL));
        for (int i = 0; i < N_BODIES; i++) {
            BrushnavBodyState state = {.size = sizeof state};
            expect(shared, brushnav_body_state(crowd, bodies[i], &state, NULL) && state.at.z == 0);
        }
    } while (!shared->is_over);
    brushnav_crowd_free(crowd);
    return NULL;
}

static void ask_of_surface(Shared *shared, BrushnavQuery *query, BrushnavLocation from) {
    BrushnavHit hit = {.size = sizeof hit};
    BrushnavWall walls[4];
    expect(shared, brushnav_raycast(query, &from, (BrushnavVec3){-64, 64, 0}, &hit, NULL) &&
                       fabs(hit.distance - 48) < 0.1);
    expect(shared,
           brushnav_nearest_wall(query, &from, 64, &hit, NULL) && fabs(hit.distance - 48) < 0.1);
    expect(shared, brushnav_walls(query, &from, 64, walls, 4, NULL) >= 2);
    expect(shared, brushnav_slide(query, &from, (BrushnavVec3){-64, 64, 0}, NULL) &&
                       fabs(from.at.x - 16) < 0.1);
}

static void *ask(void *data) {
    Shared *shared = data;
    BrushnavQuery *query = brushnav_query_new(shared->world, NULL);
    BrushnavCorridor *corridor = brushnav_corridor_new();
    BrushnavField *field = brushnav_field_new(shared->world, NULL);
    BrushnavLocation from, to;
    expect(shared, brushnav_locate(query, shared->agent, WEST, EXTENT, &from, NULL));
    expect(shared, brushnav_locate(query, shared->agent, EAST, EXTENT, &to, NULL));
    BrushnavCorner corners[16];
    BrushnavPath path = {.corners = corners, .room = G_N_ELEMENTS(corners)};
    expect(shared, brushnav_search_begin(query, &from, &to, NULL));
    do {
        ask_of_surface(shared, query, from);
        expect(shared, brushnav_reachable(query, &from, &to));
        expect(shared, brushnav_path(query, &from, &to, 0, &path, NULL) == BRUSHNAV_PATH_WHOLE);
        BrushnavPathStatus status = brushnav_search_step(query, 2, &path, NULL);
        expect(shared, status == BRUSHNAV_PATH_SEARCHING ||
                           (status == BRUSHNAV_PATH_WHOLE &&
                            brushnav_search_begin(query, &from, &to, NULL)));
        expect(shared, brushnav_field_update(field, &to, 4, NULL) != BRUSHNAV_PATH_FAILED);
        double cost = 0;
        expect(shared, brushnav_field_way(query, shared->field, &from, &cost, &path, NULL) &&
                           cost >= 896 - 0.1);
        expect(shared, brushnav_corridor_update(query, corridor, &from, &to, 8, &path, NULL) !=
                           BRUSHNAV_PATH_FAILED);
    } while (!shared->is_over);
    brushnav_field_free(field);
    brushnav_corridor_free(corridor);
    brushnav_query_free(query);
    return NULL;
}

static void grow_field(Shared *shared) {
    BrushnavQuery *query = brushnav_query_new(shared->world, NULL);
    BrushnavLocation goal;
    ck_assert(brushnav_locate(query, shared->agent, EAST, EXTENT, &goal, NULL));
    shared->field = brushnav_field_new(shared->world, NULL);
    ck_assert_int_eq(brushnav_field_update(shared->field, &goal, 100000, NULL),
                     BRUSHNAV_PATH_WHOLE);
    brushnav_query_free(query);
}

START_TEST(crowds_and_queries_run_while_the_world_changes) {
    Shared shared = {0};
    build_level(&shared);
    grow_field(&shared);
    GThread *threads[2 * N_READERS];
    for (int i = 0; i < 2 * N_READERS; i++)
        threads[i] = g_thread_new("game", i % 2 ? ask : run_crowd, &shared);
    for (int i = 0; i < N_CHANGES; i++) {
        brushnav_set_door_closed(shared.world, DOOR, i % 3 == 0);
        expect(&shared, brushnav_move(shared.world, CRATE, 7 * i % 20,
                                      (BrushnavVec3){i % 5 * 10, i % 7 * 10, 0}, NULL));
        if (i % 2) expect(&shared, brushnav_wait(shared.world, NULL));
    }
    shared.is_over = true;
    for (int i = 0; i < 2 * N_READERS; i++) g_thread_join(threads[i]);
    brushnav_field_free(shared.field);
    brushnav_world_free(shared.world);
    ck_assert_int_eq(shared.n_faults, 0);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("crowd_stress");
    tcase_add_test(tests, crowds_and_queries_run_while_the_world_changes);
    return suite_of(tests);
}
