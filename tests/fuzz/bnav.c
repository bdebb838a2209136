/* A .bnav. Its header is mended first, so that a change gets past the checksum. Whatever loads is
 * then used as a game would. */
#include "base/hash.h"
#include "library/brushnav.h"
#include "tests/fuzz/harness.h"

enum { SIZE_AT = 12, HEADER_SIZE = 28 };

static void ask(BrushnavWorld *world, BrushnavAgent agent) {
    BrushnavVec3 from = {100, 40, 0}, to = {480, 40, 0};
    brushnav_route_free(brushnav_route(world, agent, from, to, NULL));
    brushnav_walk(world, agent, from, to, &(BrushnavWalk){.size = sizeof(BrushnavWalk)}, NULL);
    brushnav_random_point(world, agent, from, 300, &(uint64_t){1}, &to, NULL);
    brushnav_drawing_free(brushnav_draw(world, agent, ~0U, NULL));
}

static void change(BrushnavWorld *world) {
    BrushnavFixtures *entities = brushnav_entities(world, NULL);
    for (int i = 0; i < brushnav_fixtures_count(entities); i++) {
        uint64_t id = brushnav_fixtures_at(entities, i)->id;
        if (i % 2)
            brushnav_remove(world, id, NULL);
        else
            brushnav_move(world, id, 30, (BrushnavVec3){10, 0, 4}, NULL);
    }
    brushnav_fixtures_free(entities);
    brushnav_wait(world, NULL);
}

static void use(BrushnavWorld *world) {
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = profile.jump_height = profile.crouch_height = 32;
    profile.height = profile.drop = profile.jump_distance = profile.max_slope = 56;
    profile.step = profile.climb_out = 18;
    profile.shape = BRUSHNAV_SHAPE_BOX;
    profile.swim = true;
    BrushnavAgent agent = brushnav_add_agent(world, &profile, NULL);
    ask(world, agent);
    BrushnavFixtures *fixtures = brushnav_fixtures(world, NULL);
    brushnav_begin(world);
    for (int i = 0; i < brushnav_fixtures_count(fixtures); i++) {
        brushnav_set_door_closed(world, brushnav_fixtures_at(fixtures, i)->id, true);
        brushnav_set_room_cost(world, brushnav_fixtures_at(fixtures, i)->id, 3, NULL);
    }
    brushnav_commit(world);
    brushnav_fixtures_free(fixtures);
    brushnav_wait(world, NULL);
    ask(world, agent);
    change(world);
    ask(world, agent);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree uint8_t *bytes = g_memdup2(data, size);
    if (size >= HEADER_SIZE) {
        size_t rest = size - HEADER_SIZE;
        uint64_t fields[] = {GUINT64_TO_LE(rest),
                             GUINT64_TO_LE(bn_checksum(bytes + HEADER_SIZE, rest))};
        memcpy(bytes + SIZE_AT, fields, sizeof fields);
    }
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.threads = 1;
    BrushnavError error = {0};
    BrushnavWorld *world = brushnav_world_load_memory(bytes, size, &options, &error);
    g_assert(!world == (error.code == BRUSHNAV_ERROR_FORMAT));
    if (world) use(world);
    brushnav_world_free(world);
    return 0;
}
