/* A world made from a stage, and a body that follows a corridor through it. */
#pragma once

#include "library/brushnav_crowd.h"
#include "tests/measure/stage.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavRoute, brushnav_route_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavCorridor, brushnav_corridor_free)

enum { MAX_CORNERS = 256 };

/* u for each frame. */
#define STRIDE 4.0

typedef struct PathWorld {
    BrushnavWorld *world;
    BrushnavAgent agent;
    BrushnavQuery *query;
    BrushnavPath path; /* with room for MAX_CORNERS */
    GArray *volumes;
} PathWorld;

/* A box 32 wide and 56 high, which steps up 18. */
BrushnavProfile box_profile(void);

/* The stage must be carved, and is not changed after this. */
PathWorld path_world_new(Stage *stage, BrushnavProfile profile);
void path_world_clear(PathWorld *world);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PathWorld, path_world_clear)

/* A thing of one box, whose id is also its element's. Queries see it at once. */
void put_box(const PathWorld *world, uint64_t id, BrushnavElementKind kind, BrushnavBox box);
void set_door(const PathWorld *world, uint64_t id, bool is_closed);

BrushnavLocation location_at(const PathWorld *world, double x, double y);

/* In the room of tests/route/random_scenes.h. */
BrushnavLocation random_location(const PathWorld *world, GRand *random);

/* These are as seen from above. */
double level_distance(BrushnavVec3 a, BrushnavVec3 b);
double path_length(BrushnavVec3 from, const BrushnavPath *path);

/* Moves a stride towards the first corner of the world's path, or takes its link. */
void advance(const PathWorld *world, BrushnavLocation *body);

/* From corridors.c. */
void add_corridor_tests(TCase *tests);
