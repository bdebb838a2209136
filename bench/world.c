/* Sets up a world and its agent in the same way for each benchmark of the public library. */
#include "bench/world.h"

#include <glib.h>
#include <stdio.h>

#include "bench/stopwatch.h"

BrushnavError failure;

void require(bool is_done, const char *what) {
    if (is_done) return;
    fprintf(stderr, "%s failed. %s\n", what, failure.cause);
    exit(2);
}

BrushnavWorldOptions world_options(void) {
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.threads = 1;
    options.move_interval = 0;
    return options;
}

BrushnavAgent add_walker(BrushnavWorld *world, const char *routes) {
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = 56;
    profile.step = 18;
    profile.max_slope = 45;
    profile.wade_share = 16;
    profile.links = 0;
    profile.quick_routes = g_str_equal(routes, "quick");
    require(profile.quick_routes || g_str_equal(routes, "exact"), "Choosing quick or exact");
    BrushnavAgent agent = brushnav_add_agent(world, &profile, &failure);
    require(agent, "Adding the agent");
    return agent;
}

bool finds_route(BrushnavWorld *world, BrushnavAgent agent, Pair pair) {
    BrushnavRoute *route = brushnav_route(world, agent, pair.from, pair.to, &failure);
    require(route, "Asking for a route");
    bool is_found = route && !route->blocker;
    brushnav_route_free(route);
    return is_found;
}

void settle(BrushnavWorld *world) {
    enum { PAUSE_MS = 10, IDLE_CPU_MS = 1 };
    require(brushnav_wait(world, &failure), "Waiting");
    Stopwatch start;
    do {
        start = stopwatch_start();
        g_usleep(PAUSE_MS * G_TIME_SPAN_MILLISECOND);
    } while (stopwatch_start().cpu - start.cpu > IDLE_CPU_MS);
}
