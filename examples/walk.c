/* Three bodies wander through a level: cc walk.c $(pkg-config --cflags --libs brushnav) -lm */
#include <brushnav.h>
#include <math.h>
#include <stdio.h>

enum { BODIES = 3, TICKS = 600, SPEED = 20 /* u a tick */ };

typedef struct Body {
    BrushnavVec3 at;
    BrushnavRoute *route;
    int next; /* the point that it is heading for */
} Body;

static BrushnavAgent add_walker(BrushnavWorld *world, BrushnavError *error) {
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = 56;
    profile.step = 18;
    profile.max_slope = 45;
    return brushnav_add_agent(world, &profile, error);
}

static bool choose_route(BrushnavWorld *world, BrushnavAgent agent, Body *body, uint64_t *seed,
                         BrushnavError *error) {
    BrushnavVec3 goal;
    if (!brushnav_random_point(world, agent, body->at, 1024, seed, &goal, error)) return false;
    body->route = brushnav_route(world, agent, body->at, goal, error);
    body->next = 0;
    return body->route != NULL;
}

/* False at the route's end. It takes a link in one tick, where a game would jump or ride. */
static bool advance(Body *body) {
    for (double left = SPEED; body->next < body->route->n_points; body->next++) {
        BrushnavVec3 at = body->at, to = brushnav_route_point(body->route, body->next)->at;
        bool by_link = body->next && brushnav_route_point(body->route, body->next - 1)->link;
        double distance = by_link ? 0 : hypot(to.x - at.x, to.y - at.y);
        if (distance > left) {
            double fraction = left / distance;
            body->at.x += (to.x - at.x) * fraction;
            body->at.y += (to.y - at.y) * fraction;
            body->at.z += (to.z - at.z) * fraction;
            return true;
        }
        body->at = to;
        left -= distance;
    }
    return false;
}

static bool wander(BrushnavWorld *world, Body *bodies, BrushnavError *error) {
    BrushnavAgent agent = add_walker(world, error);
    BrushnavSummary summary = {.size = sizeof summary};
    if (!agent || !brushnav_summary(world, &summary, error)) return false;
    for (Body *body = bodies; body < bodies + BODIES; body++)
        if (!brushnav_nearest(world, agent, summary.bounds.low, INFINITY, &body->at, error))
            return false;
    uint64_t seed = 1;
    for (int tick = 0; tick < TICKS; tick++) {
        for (Body *body = bodies; body < bodies + BODIES; body++) {
            if (!body->route && !choose_route(world, agent, body, &seed, error)) return false;
            if (advance(body)) continue;
            printf("tick %d: body %d is at %.0f %.0f %.0f after %.0f units\n", tick,
                   (int)(body - bodies), body->at.x, body->at.y, body->at.z, body->route->length);
            brushnav_route_free(body->route);
            body->route = NULL;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    BrushnavError error = {.cause = "usage: walk FILE.bnav"};
    BrushnavWorld *world = argc == 2 ? brushnav_world_load(argv[1], NULL, &error) : NULL;
    Body bodies[BODIES] = {0};
    bool done = world && wander(world, bodies, &error);
    if (!done) fprintf(stderr, "%s\n", error.cause);
    for (int i = 0; i < BODIES; i++) brushnav_route_free(bodies[i].route);
    brushnav_world_free(world);
    return done ? 0 : 2;
}
