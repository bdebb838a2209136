/* Feeds a stage to a world as one thing. */
#include "tests/crowd/path_world.h"

#include "tests/route/random_scenes.h"
#include "tests/route/solids.h"

BrushnavProfile box_profile(void) {
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.shape = BRUSHNAV_SHAPE_BOX;
    profile.width = 32;
    profile.height = 56;
    profile.step = 18;
    profile.max_slope = 35;
    profile.wade_share = 0.5;
    profile.wade_cost = 2;
    return profile;
}

PathWorld path_world_new(Stage *stage, BrushnavProfile profile) {
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.threads = 1;
    options.carved = true;
    options.move_interval = 0;
    options.disk_cache = BRUSHNAV_DISK_CACHE_OFF;
    PathWorld world = {brushnav_world_new(&options, NULL),
                       .path = {g_new(BrushnavCorner, MAX_CORNERS), .room = MAX_CORNERS},
                       .volumes = volumes_of(stage->scene)};
    /* A BrushnavThing is a scene under another name. */
    BnScene *scene = bn_scene_ref(stage->scene);
    ck_assert(brushnav_put(world.world, 1000, (BrushnavThing *)scene, NULL));
    world.agent = brushnav_add_agent(world.world, &profile, NULL);
    world.query = brushnav_query_new(world.world, NULL);
    ck_assert(brushnav_wait(world.world, NULL));
    return world;
}

void path_world_clear(PathWorld *world) {
    brushnav_query_free(world->query);
    brushnav_world_free(world->world);
    g_free(world->path.corners);
    g_array_unref(world->volumes);
}

void put_box(const PathWorld *world, uint64_t id, BrushnavElementKind kind, BrushnavBox box) {
    BrushnavElement element = brushnav_element_defaults();
    element.kind = kind;
    element.box = box;
    element.id = kind == BRUSHNAV_DOOR ? id : 0;
    BrushnavThing *thing = brushnav_thing_new();
    ck_assert(brushnav_thing_add(thing, &element, NULL));
    ck_assert(brushnav_put(world->world, id, thing, NULL) && brushnav_wait(world->world, NULL));
}

void set_door(const PathWorld *world, uint64_t id, bool is_closed) {
    brushnav_set_door_closed(world->world, id, is_closed);
    ck_assert(brushnav_wait(world->world, NULL));
}

BrushnavLocation location_at(const PathWorld *world, double x, double y) {
    BrushnavLocation location;
    ck_assert(brushnav_locate(world->query, world->agent, (BrushnavVec3){x, y, 0},
                              (BrushnavVec3){1, 1, 1}, &location, NULL));
    return location;
}

BrushnavLocation random_location(const PathWorld *world, GRand *random) {
    BrushnavLocation location;
    for (BrushnavVec3 at;;) {
        at.x = g_rand_double_range(random, 0, SIDE);
        at.y = g_rand_double_range(random, 0, SIDE);
        at.z = g_rand_double_range(random, 0, 128);
        if (brushnav_locate(world->query, world->agent, at, (BrushnavVec3){0, 0, 128}, &location,
                            NULL))
            return location;
    }
}

double level_distance(BrushnavVec3 a, BrushnavVec3 b) {
    return hypot(a.x - b.x, a.y - b.y);
}

double path_length(BrushnavVec3 from, const BrushnavPath *path) {
    double length = 0;
    for (int i = 0; i < path->count; from = path->corners[i++].at)
        length += level_distance(from, path->corners[i].at);
    return length;
}

void advance(const PathWorld *world, BrushnavLocation *body) {
    if (!world->path.count) return;
    const BrushnavCorner *next = world->path.corners;
    double distance = level_distance(body->at, next->at), share = STRIDE / fmax(distance, STRIDE);
    BrushnavVec3 to = {bn_mix(body->at.x, next->at.x, share), bn_mix(body->at.y, next->at.y, share),
                       next->at.z};
    if (next->link && distance <= STRIDE ? !brushnav_locate(world->query, world->agent, next[1].at,
                                                            (BrushnavVec3){1, 1, 1}, body, NULL)
                                         : !brushnav_slide(world->query, body, to, NULL))
        ck_abort_msg("the body cannot go to %g %g", to.x, to.y);
}
