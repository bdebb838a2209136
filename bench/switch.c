/* switch FILE.bnav: for each door, link and room in the file, times how long a switch takes to
 * reach queries, with one agent on one thread. */
#include <brushnav.h>
#include <glib.h>
#include <stdio.h>

static double switch_one(BrushnavWorld *world, const BrushnavFixture *fixture, bool on) {
    gint64 start = g_get_monotonic_time();
    if (fixture->kind == BRUSHNAV_FIXTURE_DOOR) brushnav_set_door_closed(world, fixture->id, on);
    if (fixture->kind == BRUSHNAV_FIXTURE_LINK) brushnav_set_link_off(world, fixture->id, on);
    if (fixture->kind == BRUSHNAV_FIXTURE_ROOM)
        brushnav_set_room_cost(world, fixture->id, on * 7, NULL);
    brushnav_wait(world, NULL);
    return (double)(g_get_monotonic_time() - start) / 1000;
}

int main(int argc, char **argv) {
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.threads = 1;
    BrushnavError error = {.cause = "usage: switch FILE.bnav"};
    BrushnavWorld *world = argc == 2 ? brushnav_world_load(argv[1], &options, &error) : NULL;
    if (!world) return fprintf(stderr, "%s\n", error.cause), 2;
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = 56;
    profile.step = 18;
    profile.max_slope = 45;
    brushnav_add_agent(world, &profile, NULL);
    BrushnavFixtures *all = brushnav_fixtures(world, NULL);
    for (int i = 0; i < brushnav_fixtures_count(all); i++) {
        const BrushnavFixture *fixture = brushnav_fixtures_at(all, i);
        printf("%-20s", fixture->classname);
        for (int k = 0; k < 4; k++) printf(" %7.2f", switch_one(world, fixture, k % 2 == 0));
        puts(" ms: switched, back, again, back");
    }
    brushnav_fixtures_free(all);
    brushnav_world_free(world);
    return 0;
}
