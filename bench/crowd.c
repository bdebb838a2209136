/* Our side of bench/crowd.py, on the shared library as a game has it.
 *
 *   crowd points FILE.bnav COUNT < PAIR     the corners of the pair's route, and then random points
 *                                           that are reached from its start
 *   crowd static FILE.bnav < CHASE
 *   crowd changing FILE.bnav < CHASE        a door closes each second, a crate moves in each frame,
 *                                           and a bridge is removed halfway */
#include <glib.h>
#include <math.h>
#include <stdio.h>

#include "bench/chase.h"
#include "bench/world.h"
#include "library/brushnav_crowd.h"

enum { CRATE_ID = 1, BRIDGE_ID };

typedef struct Game {
    BrushnavWorld *world;
    BrushnavAgent agent;
    BrushnavCrowd *crowd;
    BrushnavBody *bodies;
    GArray *doors; /* their ids; NULL while the level is static */
    int n_frames;
} Game;

static BrushnavVec3 vec_of(Place at) {
    return (BrushnavVec3){at.x, at.y, at.z};
}

static void place(void *state, int monster, Place at) {
    Game *game = state;
    BrushnavBody *body = &game->bodies[monster];
    if (*body) {
        brushnav_body_place(game->crowd, *body, vec_of(at), NULL); /* the crate may be there */
        return;
    }
    *body = brushnav_body_add(game->crowd, game->agent, vec_of(at), MONSTER_SPEED, &failure);
    require(*body, "Adding a body");
}

static void aim(void *state, int first, int count, Place target) {
    const Game *game = state;
    for (int i = first; i < first + count; i++)
        require(brushnav_body_go(game->crowd, game->bodies[i], vec_of(target), 0, &failure),
                "Aiming a body");
}

static void change_level(const Game *game, int frame) {
    guint second = (guint)frame / FRAMES_A_SECOND, count = game->doors->len;
    if (count && frame % FRAMES_A_SECOND == 0) {
        const uint64_t *doors = (const void *)game->doors->data;
        brushnav_set_door_closed(game->world, doors[(second + count - 1) % count], false);
        brushnav_set_door_closed(game->world, doors[second % count], true);
    }
    BrushnavVec3 offset = {64 * sin((double)frame / FRAMES_A_SECOND), 0, 0};
    require(brushnav_move(game->world, CRATE_ID, 0, offset, &failure), "Moving the crate");
    if (frame == game->n_frames / 2)
        require(brushnav_remove(game->world, BRIDGE_ID, &failure), "Removing the bridge");
}

static void step(void *state, int frame) {
    const Game *game = state;
    if (game->doors) change_level(game, frame);
    require(brushnav_crowd_step(game->crowd, 1.0 / FRAMES_A_SECOND, &failure), "Stepping");
}

static Place where(void *state, int monster) {
    const Game *game = state;
    BrushnavBodyState body = {.size = sizeof body};
    require(brushnav_body_state(game->crowd, game->bodies[monster], &body, &failure),
            "Finding a body");
    return (Place){body.at.x, body.at.y, body.at.z};
}

static void put_box(BrushnavWorld *world, uint64_t id, Place at, double half, double height) {
    BrushnavElement box = brushnav_element_defaults();
    box.source = BRUSHNAV_SOURCE_PROP;
    box.box =
        (BrushnavBox){{at.x - half, at.y - half, at.z}, {at.x + half, at.y + half, at.z + height}};
    BrushnavThing *thing = brushnav_thing_new();
    require(brushnav_thing_add(thing, &box, &failure) && brushnav_put(world, id, thing, &failure),
            "Putting a thing");
}

/* Both things lie on the player's way, where the crowd is thickest. */
static void prepare_changes(Game *game, const Chase *chase) {
    game->doors = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    BrushnavFixtures *all = brushnav_fixtures(game->world, NULL);
    for (int i = 0; i < brushnav_fixtures_count(all); i++) {
        const BrushnavFixture *fixture = brushnav_fixtures_at(all, i);
        if (fixture->kind == BRUSHNAV_FIXTURE_DOOR)
            g_array_append_vals(game->doors, &fixture->id, 1);
    }
    brushnav_fixtures_free(all);
    put_box(game->world, CRATE_ID, chase->track[chase->n_frames / 8], 16, 32);
    put_box(game->world, BRIDGE_ID, chase->track[chase->n_frames / 4], 96, 16);
}

static void run(Game *game, bool is_changing) {
    Chase chase = chase_read();
    game->n_frames = chase.n_frames;
    game->bodies = g_new0(BrushnavBody, chase.n_monsters);
    if (is_changing) prepare_changes(game, &chase);
    settle(game->world);
    game->crowd = brushnav_crowd_new(game->world, NULL, &failure);
    require(game->crowd, "Making the crowd");
    chase_run(&chase, &(Side){place, aim, step, where}, game);
    brushnav_crowd_free(game->crowd);
    g_free(game->bodies);
    if (game->doors) g_array_unref(game->doors);
}

static void print_points(const Game *game, int count) {
    Chase pair = chase_read();
    BrushnavVec3 from = vec_of(pair.starts[0]), at;
    BrushnavRoute *route =
        brushnav_route(game->world, game->agent, from, vec_of(pair.track[0]), &failure);
    require(route && !route->blocker, "Finding the player's route");
    for (int i = 0; route && i < route->n_points; i++) {
        at = brushnav_route_point(route, i)->at;
        printf("corner %.3f %.3f %.3f\n", at.x, at.y, at.z);
    }
    uint64_t seed = 1;
    for (int i = 0; i < count; i++) {
        require(brushnav_random_point(game->world, game->agent, from, 0, &seed, &at, &failure),
                "Drawing a point");
        printf("start %.3f %.3f %.3f\n", at.x, at.y, at.z);
    }
    brushnav_route_free(route);
    free(pair.starts);
    free(pair.track);
}

int main(int argc, char **argv) {
    require(argc == 3 || argc == 4, "Reading the arguments");
    Game game = {.world = brushnav_world_load(argv[2], NULL, &failure)};
    require(game.world, "Loading the ground");
    game.agent = add_walker(game.world, "quick");
    if (argc == 4)
        print_points(&game, (int)strtol(argv[3], NULL, 10));
    else
        run(&game, g_str_equal(argv[1], "changing"));
    brushnav_world_free(game.world);
    return 0;
}
