/* A crowd as a game has it: doors, the callback for links, and bad arguments. */
#include "library/brushnav_crowd.h"
#include "tests/crowd/trial.h"

enum { DOOR = 7, LINK = 8 };

typedef struct Game {
    BrushnavWorld *world;
    BrushnavAgent agent;
    BrushnavCrowd *crowd;
} Game;

static void game_clear(Game *game) {
    brushnav_crowd_free(game->crowd);
    brushnav_world_free(game->world);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

static void add_element(BrushnavThing *thing, BrushnavElementKind kind, BrushnavBox box) {
    BrushnavElement element = brushnav_element_defaults();
    element.kind = kind;
    element.box = box;
    element.id = kind == BRUSHNAV_DOOR ? DOOR : 0;
    ck_assert(brushnav_thing_add(thing, &element, NULL));
}

/* A floor with a door across it at x = 400, and an island that a link leads to and from. */
static Game game_new(const BrushnavCrowdOptions *options) {
    BrushnavThing *thing = brushnav_thing_new();
    add_element(thing, BRUSHNAV_SOLID, (BrushnavBox){{0, 0, -16}, {800, 256, 0}});
    add_element(thing, BRUSHNAV_SOLID, (BrushnavBox){{0, 400, 84}, {300, 900, 100}});
    add_element(thing, BRUSHNAV_DOOR, (BrushnavBox){{392, 0, 0}, {408, 256, 128}});
    BrushnavDevice device = brushnav_device_defaults();
    device.kind = BRUSHNAV_LINK_CUSTOM;
    device.from = (BrushnavVec3){100, 200, 0};
    device.to = (BrushnavVec3){100, 450, 100};
    device.two_way = true;
    device.id = LINK;
    ck_assert(brushnav_thing_add_device(thing, &device, NULL));
    Game game = {.world = brushnav_world_new(NULL, NULL)};
    ck_assert(brushnav_put(game.world, 1, thing, NULL));
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = 56;
    profile.step = 18;
    game.agent = brushnav_add_agent(game.world, &profile, NULL);
    game.crowd = brushnav_crowd_new(game.world, options, NULL);
    return game;
}

static BrushnavBody add(Game *game, BrushnavVec3 at, BrushnavVec3 target) {
    BrushnavBody body = brushnav_body_add(game->crowd, game->agent, at, SPEED, NULL);
    ck_assert(brushnav_body_go(game->crowd, body, target, 16, NULL));
    return body;
}

static BrushnavBodyState state_of(const Game *game, BrushnavBody body) {
    BrushnavBodyState state = {.size = sizeof state};
    ck_assert(brushnav_body_state(game->crowd, body, &state, NULL));
    return state;
}

static void run(Game *game, double seconds) {
    for (long i = lround(seconds / FRAME); i > 0; i--)
        if (!brushnav_crowd_step(game->crowd, FRAME, NULL)) ck_abort_msg("the step failed");
}

static void set_door(Game *game, bool closed) {
    brushnav_set_door_closed(game->world, DOOR, closed);
    ck_assert(brushnav_wait(game->world, NULL));
}

/* One body has a corridor, and six share a field. */
START_TEST(a_door_moves_a_body_out_and_holds_it_until_it_opens) {
    g_auto(Game) game = game_new(NULL);
    BrushnavBody count = _i ? 6 : 1;
    for (BrushnavBody i = 0; i < count; i++)
        add(&game, (BrushnavVec3){395, 128 + 40 * (i - 2.0), 0}, (BrushnavVec3){700, 128, 0});
    set_door(&game, true);
    run(&game, 3);
    for (BrushnavBody body = 1; body <= count; body++) {
        BrushnavBodyState state = state_of(&game, body);
        ck_assert_int_eq(state.status, BRUSHNAV_BODY_BLOCKED);
        ck_assert_double_le(state.at.x, 392 - 16 + 0.1);
        ck_assert_double_gt(state.at.x, 300);
        assert_near(state.at.z, 0);
    }
    set_door(&game, false);
    run(&game, 4);
    for (BrushnavBody body = 1; body <= count; body++) {
        ck_assert_int_eq(state_of(&game, body).status, BRUSHNAV_BODY_ARRIVED);
        ck_assert_double_gt(state_of(&game, body).at.x, 600);
    }
}
END_TEST

typedef struct Lift {
    bool is_off;
    BrushnavBody rider;
    int n_rides;
} Lift;

/* It takes a second. */
static BrushnavLinkAction ride(const BrushnavTraversal *link, BrushnavVec3 *feet, void *user) {
    Lift *lift = user;
    ck_assert(link->kind == BRUSHNAV_LINK_CUSTOM && link->fixture == LINK);
    if (lift->is_off) return BRUSHNAV_LINK_REFUSE;
    ck_assert(!lift->rider || lift->rider == link->body);
    lift->rider = link->seconds < 1 ? link->body : 0;
    lift->n_rides += !lift->rider;
    feet->y = link->from.y + (link->to.y - link->from.y) * link->seconds;
    return lift->rider ? BRUSHNAV_LINK_HOLD : BRUSHNAV_LINK_DONE;
}

START_TEST(the_game_takes_one_body_at_a_time_across_a_link) {
    Lift lift = {.is_off = true};
    BrushnavCrowdOptions options = brushnav_crowd_defaults();
    options.on_link = ride;
    options.user = &lift;
    g_auto(Game) game = game_new(&options);
    for (int i = 0; i < 4; i++) {
        add(&game, (BrushnavVec3){100 + 40 * i, 100, 0}, (BrushnavVec3){150, 800, 100});
        add(&game, (BrushnavVec3){100 + 40 * i, 550, 100}, (BrushnavVec3){600, 100, 0});
    }
    run(&game, 2);
    for (BrushnavBody body = 1; body <= 8; body++)
        assert_near(state_of(&game, body).at.z, body % 2 ? 0 : 100);
    lift.is_off = false;
    run(&game, 20);
    ck_assert_int_eq(lift.n_rides, 8);
    for (BrushnavBody body = 1; body <= 8; body++) {
        ck_assert_int_eq(state_of(&game, body).status, BRUSHNAV_BODY_ARRIVED);
        assert_near(state_of(&game, body).at.z, body % 2 ? 100 : 0);
    }
}
END_TEST

START_TEST(a_steered_body_slides_along_a_ledge_and_stops) {
    g_auto(Game) game = game_new(NULL);
    BrushnavBody body = add(&game, (BrushnavVec3){100, 50, 0}, (BrushnavVec3){20, 200, 0});
    ck_assert(brushnav_body_steer(game.crowd, body, (BrushnavVec3){100, -100, 0}, NULL));
    ck_assert(brushnav_crowd_step(game.crowd, 1, NULL));
    ck_assert(brushnav_body_steer(game.crowd, body, (BrushnavVec3){0}, NULL));
    run(&game, 1);
    ck_assert_int_eq(state_of(&game, body).status, BRUSHNAV_BODY_IDLE);
    assert_near(state_of(&game, body).at.x, 200);
    ck_assert_double_eq_tol(state_of(&game, body).at.y, 16, 0.1);
}
END_TEST

static void put_floor(Game *game, uint64_t id, double z) {
    BrushnavThing *thing = brushnav_thing_new();
    add_element(thing, BRUSHNAV_SOLID, (BrushnavBox){{1000, 0, z - 16}, {1256, 256, z}});
    ck_assert(brushnav_put(game->world, id, thing, NULL) && brushnav_wait(game->world, NULL));
}

START_TEST(a_body_over_the_void_waits_for_ground) {
    g_auto(Game) game = game_new(NULL);
    put_floor(&game, 2, 0);
    BrushnavBody body =
        brushnav_body_add(game.crowd, game.agent, (BrushnavVec3){1100, 100, 0}, SPEED, NULL);
    ck_assert(brushnav_remove(game.world, 2, NULL) && brushnav_wait(game.world, NULL));
    run(&game, 1);
    ck_assert_int_eq(state_of(&game, body).status, BRUSHNAV_BODY_FALLING);
    assert_near(state_of(&game, body).at.z, 0);
    put_floor(&game, 3, -400);
    put_floor(&game, 2, -200);
    run(&game, 1.5);
    ck_assert_int_eq(state_of(&game, body).status, BRUSHNAV_BODY_IDLE);
    assert_near(state_of(&game, body).at.z, -200);
}
END_TEST

START_TEST(bad_arguments_are_refused) {
    g_auto(Game) game = game_new(NULL);
    BrushnavVec3 at = {100, 100, 0}, far = {5000, 0, 0};
    BrushnavBody removed = add(&game, at, at), kept = add(&game, at, at);
    BrushnavError error;
    brushnav_body_remove(game.crowd, removed);
    ck_assert(!brushnav_body_go(game.crowd, removed, at, 0, &error));
    ck_assert_str_eq(error.cause, "the crowd has no body 1");
    ck_assert(!brushnav_body_go(game.crowd, kept, far, 0, &error));
    ck_assert_int_eq(error.code, BRUSHNAV_ERROR_NO_GROUND);
    ck_assert(!brushnav_body_place(game.crowd, kept, far, NULL));
    ck_assert(!brushnav_body_add(game.crowd, game.agent, far, SPEED, NULL));
    ck_assert(!brushnav_body_add(game.crowd, game.agent + 1, at, SPEED, NULL));
    ck_assert(!brushnav_body_add(game.crowd, game.agent, at, NAN, NULL));
    ck_assert(!brushnav_body_steer(game.crowd, kept, (BrushnavVec3){INFINITY, 0, 0}, NULL));
    ck_assert(!brushnav_crowd_step(game.crowd, -1, NULL));
    ck_assert(!brushnav_crowd_step(NULL, FRAME, NULL));
    run(&game, 1);
    ck_assert_int_eq(state_of(&game, kept).status, BRUSHNAV_BODY_ARRIVED);

    brushnav_remove_agent(game.world, game.agent);
    ck_assert(brushnav_wait(game.world, NULL));
    run(&game, 1);
    ck_assert_int_eq(state_of(&game, kept).status, BRUSHNAV_BODY_IDLE);
    ck_assert(!brushnav_body_go(game.crowd, kept, at, 0, &error));
    ck_assert_str_eq(error.cause, "the agent of body 2 has been removed");
}
END_TEST

void add_call_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_door_moves_a_body_out_and_holds_it_until_it_opens, 0, 2);
    tcase_add_test(tests, the_game_takes_one_body_at_a_time_across_a_link);
    tcase_add_test(tests, a_steered_body_slides_along_a_ledge_and_stops);
    tcase_add_test(tests, a_body_over_the_void_waits_for_ground);
    tcase_add_test(tests, bad_arguments_are_refused);
}
