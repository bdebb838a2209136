/* Times what a game does with the public library, for bench/compare.py. Each mode reads pairs of
 * points, the longest first, from standard input. ROUTES is "quick" or "exact".
 *
 *   game answer FILE.bnav ROUTES   for each pair: its length from above, the height at its start
 *                                  and its cost, or "none"
 *   game time FILE.bnav ROUTES     times a first and a second pass over all pairs
 *   game doors FILE.bnav ROUTES    times adding the agent, and closing each door
 *   game crate MAP ROUTES          times a full build, and moves of a crate
 *
 * A change is timed up to the answer for the first pair. */
#include <stdio.h>

#include "bench/level.h"
#include "bench/stopwatch.h"
#include "bench/world.h"
#include "library/marshal.h"

enum { MAX_DOORS = 16, N_MOVES = 16, CRATE_SIZE = 32, MOVE_LENGTH = 8 };
enum { LEVEL_ID, CRATE_ID };

typedef struct Game {
    const char *path, *routes;
    const Pair *pairs;
    int n_pairs;
    BrushnavWorld *world;
    BrushnavAgent agent;
} Game;

static void load_world(Game *game) {
    BrushnavWorldOptions options = world_options();
    game->world = brushnav_world_load(game->path, &options, &failure);
    require(game->world, "Loading the ground");
    settle(game->world);
}

/* ---- Routes ---- */

static void print_answer(const BrushnavRoute *route) {
    double length = 0;
    for (int i = 1; i < route->n_points; i++) {
        BrushnavVec3 from = brushnav_route_point(route, i - 1)->at;
        BrushnavVec3 to = brushnav_route_point(route, i)->at;
        length += hypot(to.x - from.x, to.y - from.y);
    }
    printf("%.4f %.4f %.4f\n", length, brushnav_route_point(route, 0)->at.z, route->cost);
}

static void print_answers(Game *game) {
    load_world(game);
    game->agent = add_walker(game->world, game->routes);
    for (const Pair *pair = game->pairs; pair < game->pairs + game->n_pairs; pair++) {
        BrushnavRoute *route =
            brushnav_route(game->world, game->agent, pair->from, pair->to, &failure);
        require(route, "Asking for a route");
        if (route && !route->blocker)
            print_answer(route);
        else
            puts("none");
        brushnav_route_free(route);
    }
}

static void time_pass(const Game *game, const char *name) {
    Stopwatch start = stopwatch_start();
    for (int i = 0; i < game->n_pairs; i++)
        require(finds_route(game->world, game->agent, game->pairs[i]), "Finding every route");
    stopwatch_print(start, name);
}

static void time_routes(Game *game) {
    load_world(game);
    game->agent = add_walker(game->world, game->routes);
    settle(game->world);
    time_pass(game, "first");
    time_pass(game, "second");
}

/* ---- Changes ---- */

/* The change may block the route, and then its blocker is the answer. */
static void await_route(const Game *game) {
    require(brushnav_wait(game->world, &failure), "Waiting");
    finds_route(game->world, game->agent, game->pairs[0]);
}

/* Opening the door again is not timed, since a world may have kept that state. */
static void time_door(const Game *game, uint64_t id) {
    await_route(game);
    settle(game->world);
    Stopwatch start = stopwatch_start();
    brushnav_set_door_closed(game->world, id, true);
    await_route(game);
    stopwatch_print(start, "change");
    brushnav_set_door_closed(game->world, id, false);
}

static void time_doors(Game *game) {
    load_world(game);
    Stopwatch start = stopwatch_start();
    game->agent = add_walker(game->world, game->routes);
    stopwatch_print(start, "whole");
    g_autoptr(GArray) doors = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    BrushnavFixtures *all = brushnav_fixtures(game->world, NULL);
    for (int i = 0; i < brushnav_fixtures_count(all); i++) {
        const BrushnavFixture *fixture = brushnav_fixtures_at(all, i);
        if (fixture->kind == BRUSHNAV_FIXTURE_DOOR) g_array_append_vals(doors, &fixture->id, 1);
    }
    brushnav_fixtures_free(all);
    guint count = MIN(doors->len, MAX_DOORS);
    for (guint i = 0; i < count; i++)
        time_door(game, g_array_index(doors, uint64_t, i * doors->len / count));
}

/* A broken brush is refused here, as a build of the map skips it. */
static void add_element(BrushnavThing *thing, const BnElement *own) {
    g_autofree BrushnavPlane *planes = g_new(BrushnavPlane, own->n_planes);
    for (int i = 0; i < own->n_planes; i++)
        planes[i] = (BrushnavPlane){bn_vec_out(own->planes[i].n), own->planes[i].d};
    BrushnavElement element = brushnav_element_defaults();
    element.kind = (BrushnavElementKind)own->kind;
    element.planes = planes;
    element.n_planes = own->n_planes;
    element.source = (BrushnavSource)own->source;
    element.liquid = (BrushnavLiquid)own->liquid;
    element.clip = own->clip;
    element.box_footprint = own->box_footprint;
    element.travel_cost = own->travel_cost;
    brushnav_thing_add(thing, &element, NULL);
}

/* The library reads no map, so the command line's code stands in for the game's. */
static BrushnavThing *thing_of_map(const char *path, bool *is_carved) {
    g_autoptr(GError) error = NULL;
    g_auto(Level)
        level = {.overrides = (const char *[]){"threads=1", NULL}, .for_routes_only = true};
    if (!level_load(&level, path, &error)) require(false, error->message);
    BnScene *scene = level_scene(&level);
    BnSceneContents all = bn_scene_contents(scene);
    BrushnavThing *thing = brushnav_thing_new();
    for (int i = 0; i < all.n_elements; i++) add_element(thing, &all.elements[i].element);
    for (int i = 0; i < all.n_seeds; i++)
        brushnav_thing_add_seed(thing, bn_vec_out(all.seeds[i]), NULL);
    *is_carved = all.kind == BN_SCENE_CARVED;
    bn_scene_free(scene);
    return thing;
}

static void time_full_build(Game *game) {
    BrushnavWorldOptions options = world_options();
    BrushnavThing *level = thing_of_map(game->path, &options.carved);
    Stopwatch start = stopwatch_start();
    game->world = brushnav_world_new(&options, &failure);
    require(game->world && brushnav_put(game->world, LEVEL_ID, level, &failure) &&
                brushnav_wait(game->world, &failure),
            "Building the level");
    game->agent = add_walker(game->world, game->routes);
    stopwatch_print(start, "whole");
}

static void put_crate(BrushnavWorld *world) {
    const double half = CRATE_SIZE / 2.0;
    BrushnavElement crate = brushnav_element_defaults();
    crate.source = BRUSHNAV_SOURCE_PROP;
    crate.box = (BrushnavBox){{-half, -half, 0}, {half, half, CRATE_SIZE}};
    BrushnavThing *thing = brushnav_thing_new();
    require(brushnav_thing_add(thing, &crate, &failure) &&
                brushnav_put(world, CRATE_ID, thing, &failure),
            "Adding the crate");
}

static void move_crate(const Game *game, BrushnavVec3 to) {
    require(brushnav_move(game->world, CRATE_ID, 0, to, &failure), "Moving the crate");
    await_route(game);
}

static bool is_crate_at(const Game *game, BrushnavVec3 at) {
    BrushnavVec3 above = {at.x, at.y, at.z + CRATE_SIZE + 1};
    double height = 0;
    return brushnav_height(game->world, game->agent, above, &height, &failure) &&
           fabs(height - (at.z + CRATE_SIZE)) < 0.01;
}

/* The crate is taken to a place, which is not timed, and then pushed a little. Returns where
 * it ends up. */
static BrushnavVec3 time_move(const Game *game, BrushnavVec3 place) {
    BrushnavVec3 at = {round(place.x), round(place.y), round(place.z)};
    move_crate(game, at);
    settle(game->world);
    at.x += MOVE_LENGTH;
    Stopwatch start = stopwatch_start();
    move_crate(game, at);
    stopwatch_print(start, "change");
    return at;
}

static void time_crate(Game *game) {
    time_full_build(game);
    require(finds_route(game->world, game->agent, game->pairs[0]), "Finding the long route");
    put_crate(game->world);
    BrushnavVec3 at = {0};
    for (int i = 1; i <= N_MOVES && i < game->n_pairs; i++)
        at = time_move(game, game->pairs[i].from);
    require(is_crate_at(game, at), "Finding the crate where it was moved");
}

static const struct {
    const char *name;
    void (*run)(Game *game);
} modes[] = {
    {"answer", print_answers}, {"time", time_routes}, {"doors", time_doors}, {"crate", time_crate}};

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 4 && i < G_N_ELEMENTS(modes); i++) {
        if (!g_str_equal(argv[1], modes[i].name)) continue;
        g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
        for (BnVec3 from, to; read_pair(&from, &to);)
            g_array_append_vals(pairs, &(Pair){bn_vec_out(from), bn_vec_out(to)}, 1);
        require(pairs->len, "Reading a pair");
        Game game = {argv[2], argv[3], (const Pair *)pairs->data, .n_pairs = (int)pairs->len};
        modes[i].run(&game);
        brushnav_world_free(game.world);
        return 0;
    }
    fputs("usage: game answer|time|doors FILE.bnav quick|exact < PAIRS\n"
          "       game crate MAP quick|exact < PAIRS\n",
          stderr);
    return 2;
}
