/* Monsters chase a player through a level, while its doors close and a crate moves.
 *
 *   cc chase.c $(pkg-config --cflags --libs brushnav) -lm && ./a.out level.bnav [X Y Z]
 *
 * The player starts at the ground that is nearest to that point. */
#include <brushnav_crowd.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MONSTERS = 200, FRAMES_A_SECOND = 30, SECONDS = 30, CRATE = 1 };

typedef struct Game {
    BrushnavWorld *world;
    BrushnavCrowd *crowd;
    BrushnavFixtures *fixtures;
    BrushnavAgent agent;
    BrushnavBody player, monsters[MONSTERS];
    BrushnavVec3 home;
    uint64_t seed;
    int catches;
    BrushnavError error;
} Game;

static BrushnavVec3 somewhere(Game *game) {
    BrushnavVec3 at = game->home;
    brushnav_random_point(game->world, game->agent, game->home, 0, &game->seed, &at, NULL);
    return at;
}

static BrushnavBodyState state_of(const Game *game, BrushnavBody body) {
    BrushnavBodyState state = {.size = sizeof state};
    brushnav_body_state(game->crowd, body, &state, NULL);
    return state;
}

static bool add_bodies(Game *game) {
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = 56;
    profile.step = 18;
    profile.max_slope = 45;
    profile.quick_routes = true;
    game->agent = brushnav_add_agent(game->world, &profile, &game->error);
    if (!game->agent || !brushnav_nearest(game->world, game->agent, game->home, INFINITY,
                                          &game->home, &game->error))
        return false;
    game->crowd = brushnav_crowd_new(game->world, NULL, &game->error);
    if (!game->crowd) return false;
    for (int i = 0; i < MONSTERS; i++)
        game->monsters[i] = brushnav_body_add(game->crowd, game->agent, somewhere(game), 240, NULL);
    game->player = brushnav_body_add(game->crowd, game->agent, game->home, 320, &game->error);
    return game->player != 0;
}

static bool add_crate(Game *game) {
    BrushnavVec3 at = somewhere(game);
    BrushnavElement crate = brushnav_element_defaults();
    crate.box = (BrushnavBox){at, {at.x + 32, at.y + 32, at.z + 32}};
    BrushnavThing *thing = brushnav_thing_new();
    brushnav_thing_add(thing, &crate, NULL);
    return brushnav_put(game->world, CRATE, thing, &game->error);
}

/* These calls return at once. The crowd sees each change when the world has worked it out. */
static void change_level(Game *game, int frame) {
    int second = frame / FRAMES_A_SECOND;
    for (int i = 0; frame % FRAMES_A_SECOND == 0 && i < brushnav_fixtures_count(game->fixtures);
         i++) {
        const BrushnavFixture *fixture = brushnav_fixtures_at(game->fixtures, i);
        if (fixture->kind == BRUSHNAV_FIXTURE_DOOR)
            brushnav_set_door_closed(game->world, fixture->id, (second + i) % 8 == 7);
    }
    BrushnavVec3 offset = {64 * sin((double)frame / FRAMES_A_SECOND), 0, 0};
    brushnav_move(game->world, CRATE, 0, offset, NULL);
}

/* All monsters have one target, so they share one distance field. */
static void chase(Game *game) {
    BrushnavBodyState player = state_of(game, game->player);
    if (player.status != BRUSHNAV_BODY_MOVING && player.status != BRUSHNAV_BODY_QUEUEING)
        brushnav_body_go(game->crowd, game->player, somewhere(game), 32, NULL);
    for (int i = 0; i < MONSTERS; i++) {
        BrushnavVec3 at = state_of(game, game->monsters[i]).at;
        if (hypot(at.x - player.at.x, at.y - player.at.y) < 48 && fabs(at.z - player.at.z) < 48) {
            game->catches++;
            brushnav_body_place(game->crowd, game->monsters[i], somewhere(game), NULL);
        }
        brushnav_body_go(game->crowd, game->monsters[i], player.at, 0, NULL);
    }
}

static bool play(Game *game) {
    if (!add_bodies(game) || !add_crate(game)) return false;
    game->fixtures = brushnav_fixtures(game->world, NULL);
    for (int frame = 1; frame <= SECONDS * FRAMES_A_SECOND; frame++) {
        change_level(game, frame);
        if (!brushnav_world_step(game->world, 1.0 / FRAMES_A_SECOND, 2000, &game->error))
            return false;
        chase(game);
        if (!brushnav_crowd_step(game->crowd, 1.0 / FRAMES_A_SECOND, &game->error)) return false;
        if (frame % FRAMES_A_SECOND == 0)
            printf("%d s: the player was caught %d times\n", frame / FRAMES_A_SECOND,
                   game->catches);
    }
    return true;
}

int main(int argc, char **argv) {
    Game game = {.seed = 1, .error.cause = "usage: chase FILE.bnav [X Y Z]"};
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.stepped = true; /* with no thread, every run is the same */
    if (argc == 5)
        game.home =
            (BrushnavVec3){strtod(argv[2], NULL), strtod(argv[3], NULL), strtod(argv[4], NULL)};
    if (argc == 2 || argc == 5) game.world = brushnav_world_load(argv[1], &options, &game.error);
    bool is_done = game.world && play(&game);
    if (!is_done) fprintf(stderr, "%s\n", game.error.cause);
    brushnav_fixtures_free(game.fixtures);
    brushnav_crowd_free(game.crowd);
    brushnav_world_free(game.world);
    return is_done ? 0 : 2;
}
