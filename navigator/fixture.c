/* Copies a fixture into another pose, and finds the bounds of its shapes. */
#include "navigator/fixture.h"

#include "geom/hull.h"

static const char *copy_text(const char *text, BnArena *arena) {
    return BN_COPY(arena, text, strlen(text) + 1);
}

static void find_bounds(BnFixtureShape *shape) {
    bn_hull_bounds(shape->planes, shape->n_planes, &shape->bounds);
}

BnFixture bn_fixture_copy(const BnFixture *fixture, BnPose pose, BnArena *arena) {
    BnFixture copy = *fixture;
    copy.name = copy_text(fixture->name, arena);
    copy.classname = copy_text(fixture->classname, arena);
    BnFixtureShape *shapes = BN_COPY(arena, fixture->shapes, fixture->n_shapes);
    for (BnFixtureShape *shape = shapes; shape < shapes + fixture->n_shapes; shape++) {
        BnPlane *planes = BN_COPY(arena, shape->planes, shape->n_planes);
        shape->planes = planes;
        if (bn_pose_is_identity(pose)) continue;
        for (int i = 0; i < shape->n_planes; i++) planes[i] = bn_pose_plane(pose, planes[i]);
        find_bounds(shape);
    }
    copy.shapes = shapes;
    return copy;
}

BnFixture bn_fixture_with_bounds(const BnFixture *fixture, BnArena *arena) {
    BnFixture copy = bn_fixture_copy(fixture, (BnPose){0}, arena);
    for (int i = 0; i < copy.n_shapes; i++) find_bounds((BnFixtureShape *)&copy.shapes[i]);
    return copy;
}

double bn_fixture_cost(const BnFixture *fixture, const BnSwitches *switches) {
    if (fixture->kind != BN_FIXTURE_ROOM) return 0;
    double cost = bn_switch_of(switches, fixture->id).travel_cost;
    return cost > 0 ? cost : fixture->travel_cost;
}
