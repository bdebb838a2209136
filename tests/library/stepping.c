/* A stepped world starts no thread, spreads its rounds over steps, replays frame for frame, and
 * answers as a threaded one does. Any world frees its old snapshots, and keeps packed what it has
 * not needed. */
#include <glib/gstdio.h>

#include "library/world.h"
#include "navigator/format/packing.h"
#include "navigator/ground/storage.h"
#include "navigator/sector/build.h"
#include "tests/suite.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavWorld, brushnav_world_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavRoute, brushnav_route_free)

enum { LEVEL = 1, CRATE, PLANK, DOOR = 7, N_FRAMES = 150, BUDGET = 100 };
enum { FED, LOADED, STREAMED, N_KINDS };

static const double frame_time = 1 / 64.0;
static const BrushnavVec3 west = {40, 300, 0}, east = {980, 300, 0};

typedef struct Game {
    BrushnavWorld *world;
    BrushnavAgent agent;
    int n_changes;
} Game;

static void game_clear(Game *game) {
    brushnav_world_free(game->world);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

static BrushnavThing *with_box(BrushnavThing *thing, BrushnavElementKind kind, BrushnavBox box) {
    BrushnavElement element = brushnav_element_defaults();
    element.kind = kind;
    element.box = box;
    element.id = kind == BRUSHNAV_DOOR ? DOOR : 0;
    ck_assert(brushnav_thing_add(thing, &element, NULL));
    return thing;
}

static BrushnavThing *solid(BrushnavBox box) {
    return with_box(brushnav_thing_new(), BRUSHNAV_SOLID, box);
}

/* A floor with pillars, a wall of clip, and a door across most of it. */
static BrushnavThing *level_new(void) {
    BrushnavThing *level = solid((BrushnavBox){{0, 0, -16}, {1024, 600, 0}});
    for (int i = 0; i < 12; i++) {
        double x = 100 + 70 * i, y = 100 + 130 * (i % 4);
        with_box(level, BRUSHNAV_SOLID, (BrushnavBox){{x, y, 0}, {x + 16, y + 16, 100}});
    }
    BrushnavElement clip = brushnav_element_defaults();
    clip.box = (BrushnavBox){{900, 0, 0}, {910, 400, 200}};
    clip.clip = BRUSHNAV_CLIP_MONSTER;
    ck_assert(brushnav_thing_add(level, &clip, NULL));
    return with_box(level, BRUSHNAV_DOOR, (BrushnavBox){{500, 0, 0}, {508, 500, 100}});
}

static BrushnavWorld *fed_world(const BrushnavWorldOptions *options) {
    BrushnavWorld *world = brushnav_world_new(options, NULL);
    ck_assert(brushnav_put(world, LEVEL, level_new(), NULL));
    return world;
}

static BrushnavWorldOptions stepped(void) {
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.stepped = true;
    options.threads = 4;
    return options;
}

static BrushnavWorld *loaded_world(const BrushnavWorldOptions *options) {
    BrushnavWorldOptions own = stepped();
    g_autoptr(BrushnavWorld) fed = fed_world(&own);
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("stepping-XXXXXX.bnav", &path, NULL), NULL);
    ck_assert(brushnav_wait(fed, NULL) && brushnav_world_save(fed, path, NULL));
    BrushnavWorld *world = brushnav_world_load(path, options, NULL);
    g_remove(path);
    return world;
}

static BrushnavWorld *streamed_world(const BrushnavWorldOptions *options) {
    BnSectorSource source = {bn_guid_of_name("a"), "a", "", .scene = (BnScene *)level_new()};
    BnMeasureOptions measure = bn_measure_defaults();
    measure.threads = 1;
    BnSectorLayout *layout = bn_sector_layout_new(&source, 1, &measure, NULL);
    g_autoptr(BnSector) sector = bn_sector_build(layout, 0, NULL, NULL, NULL);
    g_autoptr(GBytes) bytes = bn_sector_bytes(sector);
    bn_sector_layout_free(layout);
    bn_scene_free((BnScene *)source.scene);
    BrushnavWorld *world = brushnav_world_new_streamed(options, NULL);
    ck_assert(brushnav_sector_load_memory(world, g_bytes_get_data(bytes, NULL),
                                          g_bytes_get_size(bytes), NULL, NULL));
    return world;
}

static void count_change(void *user) {
    ((Game *)user)->n_changes++;
}

static void start(Game *game, int kind, BrushnavWorldOptions options) {
    options.changed = count_change;
    options.user = game;
    game->world = (kind == FED      ? fed_world
                   : kind == LOADED ? loaded_world
                                    : streamed_world)(&options);
    ck_assert(
        brushnav_put(game->world, CRATE, solid((BrushnavBox){{0, 260, 0}, {40, 340, 40}}), NULL));
    ck_assert(brushnav_put(game->world, PLANK, solid((BrushnavBox){{800, 200, 0}, {810, 400, 40}}),
                           NULL));
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = 56;
    BrushnavError error = {0};
    game->agent = brushnav_add_agent(game->world, &profile, &error);
    ck_assert_msg(game->agent && brushnav_wait(game->world, &error), "%s", error.cause);
}

static void change(const Game *game, int frame) {
    ck_assert(brushnav_move(game->world, CRATE, 0, (BrushnavVec3){100 + frame, 0, 0}, NULL));
    if (frame % 20 == 0) brushnav_set_door_closed(game->world, DOOR, frame % 40 == 20);
    if (frame == 70) ck_assert(brushnav_remove(game->world, PLANK, NULL));
}

static BrushnavStepStatus step(const Game *game, int budget) {
    BrushnavError error;
    BrushnavStepStatus status = brushnav_world_step(game->world, frame_time, budget, &error);
    ck_assert_msg(status != BRUSHNAV_STEP_FAILED, "%s", error.cause);
    return status;
}

static double route_length(const Game *game) {
    g_autoptr(BrushnavRoute) route = brushnav_route(game->world, game->agent, west, east, NULL);
    ck_assert(route && !route->blocker);
    return route->length;
}

static BrushnavSummary summary_of(const Game *game) {
    BrushnavSummary summary = {.size = sizeof summary};
    ck_assert(brushnav_summary(game->world, &summary, NULL));
    return summary;
}

/* Each of these gives the world idle work, and may meet some that is suspended. */
static void ask_for_everything(const Game *game) {
    BrushnavProbe probe = {.size = sizeof probe};
    ck_assert(brushnav_probe(game->world, game->agent, east, &probe, NULL));
    g_autoptr(BrushnavRoute) route =
        brushnav_route(game->world, game->agent, west, (BrushnavVec3){108, 108, 100}, NULL);
    ck_assert(route && route->blocker);
    ck_assert_double_gt(summary_of(game).area, 0);
}

/* 0 where the system does not tell. */
static int count_threads(void) {
    g_autoptr(GDir) tasks = g_dir_open("/proc/self/task", 0, NULL);
    int count = 0;
    while (tasks && g_dir_read_name(tasks)) count++;
    return count;
}

START_TEST(a_replay_has_the_same_revisions_in_the_same_frames_whatever_is_asked) {
    int n_threads = count_threads();
    g_auto(Game) first = {0};
    g_auto(Game) second = {0};
    start(&first, _i, stepped());
    start(&second, _i, stepped());
    int before = first.n_changes;
    for (int frame = 0; frame < N_FRAMES; frame++) {
        change(&first, frame);
        change(&second, frame);
        ck_assert_int_eq(step(&first, BUDGET), step(&second, BUDGET));
        ck_assert_int_eq(first.n_changes, second.n_changes);
        ck_assert_int_eq(count_threads(), n_threads);
        if (frame % 3 == 0) ask_for_everything(&second);
    }
    ck_assert_int_gt(first.n_changes, before + 5);
    ck_assert_uint_eq(summary_of(&first).revision, summary_of(&second).revision);
    ck_assert_double_eq(route_length(&first), route_length(&second));
}
END_TEST

START_TEST(it_answers_as_a_threaded_world_does) {
    g_auto(Game) own = {0};
    g_auto(Game) threaded = {0};
    start(&own, _i, stepped());
    start(&threaded, _i, brushnav_world_defaults());
    double at_first = route_length(&own);
    for (int frame = 0; frame < N_FRAMES; frame++) {
        change(&own, frame);
        change(&threaded, frame);
        step(&own, BUDGET);
    }
    while (step(&own, BUDGET) == BRUSHNAV_STEP_BEHIND) continue;
    ck_assert(brushnav_wait(threaded.world, NULL));
    ck_assert_double_gt(route_length(&own), at_first);
    ck_assert_double_eq(route_length(&own), route_length(&threaded));
    ck_assert_double_eq(summary_of(&own).area, summary_of(&threaded).area);
}
END_TEST

static int steps_for_a_move(int budget) {
    g_auto(Game) game = {0};
    start(&game, FED, stepped());
    change(&game, 1);
    int count = 1;
    while (step(&game, budget) == BRUSHNAV_STEP_BEHIND) count++;
    return count;
}

START_TEST(a_round_takes_more_steps_on_a_smaller_budget) {
    ck_assert_int_eq(steps_for_a_move(INT_MAX), 1);
    int few = steps_for_a_move(40);
    ck_assert_int_gt(few, 1);
    ck_assert_int_gt(steps_for_a_move(10), few + few);
}
END_TEST

START_TEST(rounds_end_while_a_thing_moves_in_every_step) {
    g_auto(Game) game = {0};
    BrushnavWorldOptions options = stepped();
    options.move_interval = 0;
    start(&game, FED, options);
    int goal = game.n_changes + 3;
    for (int frame = 0; game.n_changes < goal; frame++) {
        ck_assert_int_lt(frame, 5000);
        ck_assert(brushnav_move(game.world, CRATE, 0, (BrushnavVec3){frame / 16.0, 0, 0}, NULL));
        step(&game, 10);
    }
}
END_TEST

/* The interval of 1/4 s is 16 frames. A wait does not wait for it. */
START_TEST(moves_are_held_back_by_the_time_of_the_game) {
    g_auto(Game) game = {0};
    start(&game, FED, stepped());
    int before = game.n_changes;
    for (int frame = 0; frame <= 32; frame++) {
        ck_assert(brushnav_move(game.world, CRATE, 0, (BrushnavVec3){frame + 1, 0, 0}, NULL));
        step(&game, INT_MAX);
        ck_assert_int_eq(game.n_changes, before + 1 + frame / 16);
    }
    ck_assert(brushnav_move(game.world, CRATE, 0, (BrushnavVec3){99, 0, 0}, NULL));
    ck_assert(brushnav_wait(game.world, NULL));
    ck_assert_int_eq(game.n_changes, before + 4);
}
END_TEST

static void *step_once(void *game) {
    return GINT_TO_POINTER(brushnav_world_step(((Game *)game)->world, 0, 20, NULL));
}

START_TEST(a_round_goes_on_in_another_thread) {
    g_auto(Game) game = {0};
    start(&game, FED, stepped());
    change(&game, 1);
    int n_steps = 1;
    while (GPOINTER_TO_INT(g_thread_join(g_thread_new("step", step_once, &game))) ==
           BRUSHNAV_STEP_BEHIND)
        n_steps++;
    double height = 0;
    ck_assert(brushnav_height(game.world, 0, (BrushnavVec3){139, 262, 99}, &height, NULL));
    ck_assert(n_steps > 1 && height == 40);
}
END_TEST

/* LeakSanitizer is the judge of what the round leaves. */
START_TEST(it_can_be_freed_in_the_middle_of_a_round) {
    g_auto(Game) game = {0};
    start(&game, FED, stepped());
    change(&game, 1);
    ck_assert_int_eq(step(&game, 1 + 15 * _i), BRUSHNAV_STEP_BEHIND);
}
END_TEST

static void step_from_callback(void *user) {
    Game *game = user;
    BrushnavError error;
    ck_assert(!brushnav_world_step(game->world, 0, 1, &error) && strstr(error.cause, "callback"));
    ck_assert(!brushnav_wait(game->world, NULL));
    game->n_changes = (int)summary_of(game).revision;
}

START_TEST(a_callback_may_query_but_not_step) {
    g_auto(Game) game = {0};
    BrushnavWorldOptions options = stepped();
    options.changed = step_from_callback;
    options.user = &game;
    game.world = fed_world(&options);
    while (step(&game, 5) == BRUSHNAV_STEP_BEHIND) continue;
    ck_assert_int_eq(game.n_changes, 1);
}
END_TEST

START_TEST(bad_input_is_refused) {
    BrushnavError error;
    BrushnavWorldOptions options = stepped();
    g_autoptr(BrushnavWorld) world = brushnav_world_new(&options, NULL);
    g_autoptr(BrushnavWorld) threaded = brushnav_world_new(NULL, NULL);
    ck_assert(!brushnav_world_step(NULL, 0, 1, &error) && strstr(error.cause, "world"));
    ck_assert(!brushnav_world_step(world, NAN, 1, &error) && strstr(error.cause, "time"));
    ck_assert(!brushnav_world_step(world, 0, -1, &error) && strstr(error.cause, "budget"));
    ck_assert(!brushnav_world_step(threaded, 0, 1, &error) && strstr(error.cause, "stepped"));
    options.disk_cache = BRUSHNAV_DISK_CACHE_READ_ONLY;
    ck_assert(!brushnav_world_new(&options, &error) && strstr(error.cause, "disk cache"));
}
END_TEST

static double length_past_the_clip(BrushnavWorld *world) {
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = 56;
    profile.passes_clip = BRUSHNAV_CLIP_MONSTER;
    BrushnavAgent agent = brushnav_add_agent(world, &profile, NULL);
    g_autoptr(BrushnavRoute) route =
        brushnav_route(world, agent, (BrushnavVec3){860, 300, 0}, east, NULL);
    ck_assert(route && !route->blocker);
    return route->length;
}

/* Its cells are unpacked by the agent, a probe, the summary after a switch, or a thing. */
START_TEST(a_loaded_clip_variant_is_whole_whatever_needs_it_first) {
    BrushnavWorldOptions options = stepped();
    g_auto(Game) game = {loaded_world(&options), 0, 0};
    ck_assert_int_eq(
        bn_ground_for(game.world->published->plain, BRUSHNAV_CLIP_MONSTER)->space.n_cells, 0);
    double height = -1;
    if (_i == 1) ck_assert(brushnav_height(game.world, 0, east, &height, NULL) && height == 0);
    if (_i == 2) brushnav_set_door_closed(game.world, DOOR, true);
    if (_i == 3) brushnav_put(game.world, CRATE, solid((BrushnavBox){{0, 0, 0}, {8, 8, 8}}), NULL);
    ck_assert(brushnav_wait(game.world, NULL) && summary_of(&game).area > 0);
    ck_assert_double_eq(length_past_the_clip(game.world), 120);
}
END_TEST

START_TEST(packed_bytes_come_back_the_same) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    BnArena arena = {0}, scratch = {0};
    for (size_t size = 0; size < 40000; size += 1 + size / 4) {
        guint8 *bytes = BN_NEW(&arena, guint8, size);
        for (size_t i = 0; i < size; i++) bytes[i] = (guint8)g_rand_int_range(random, 0, 1 << _i);
        BnPacked packed = bn_pack(bytes, size, &arena, &scratch);
        ck_assert_mem_eq(bn_unpack(packed, &arena), bytes, size);
    }
    bn_arena_free(&arena);
    bn_arena_free(&scratch);
}
END_TEST

static bool has_retired(BrushnavWorld *world) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&world->published_lock);
    return world->retired || world->released->len;
}

START_TEST(the_world_frees_what_a_query_lets_go_of) {
    g_auto(Game) game = {0};
    start(&game, FED, _i ? stepped() : brushnav_world_defaults());
    BnWorldSnapshot *held = bn_world_snapshot(game.world);
    change(&game, 1);
    ck_assert(brushnav_wait(game.world, NULL));
    bn_world_release_router(bn_router_ref(held->agents[0].router), game.world);
    bn_snapshot_unref(held);
    if (_i) {
        ck_assert_ptr_eq(game.world->retired, held);
        step(&game, 0);
        ck_assert(!has_retired(game.world));
    }
    while (has_retired(game.world)) g_usleep(1000);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("stepping");
    tcase_add_loop_test(tests, a_replay_has_the_same_revisions_in_the_same_frames_whatever_is_asked,
                        0, N_KINDS);
    tcase_add_loop_test(tests, it_answers_as_a_threaded_world_does, 0, N_KINDS);
    tcase_add_test(tests, a_round_takes_more_steps_on_a_smaller_budget);
    tcase_add_test(tests, rounds_end_while_a_thing_moves_in_every_step);
    tcase_add_test(tests, moves_are_held_back_by_the_time_of_the_game);
    tcase_add_test(tests, a_round_goes_on_in_another_thread);
    tcase_add_loop_test(tests, it_can_be_freed_in_the_middle_of_a_round, 0, 4);
    tcase_add_test(tests, a_callback_may_query_but_not_step);
    tcase_add_test(tests, bad_input_is_refused);
    tcase_add_loop_test(tests, the_world_frees_what_a_query_lets_go_of, 0, 2);
    tcase_add_loop_test(tests, a_loaded_clip_variant_is_whole_whatever_needs_it_first, 0, 4);
    tcase_add_loop_test(tests, packed_bytes_come_back_the_same, 0, 4);
    return suite_of(tests);
}
