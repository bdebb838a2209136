/* After every edit, an updated navmesh has exactly the polygons, portal edges and islands of a
 * fresh one, and little of it was made again. So has that of a ground which was saved and loaded.
 */
#include <glib/gstdio.h>

#include "geom/identical.h"
#include "navigator/format/bnav.h"
#include "route/mesh/navmesh.h"
#include "tests/navigator/scenes.h"
#include "tests/route/random_scenes.h"
#include "tests/route/route_checks.h"

enum { N_THINGS = 90, N_EDITS = 16, N_PROFILES = 5, HALL = 1100 };

static BnProfile profile_of(int seed) {
    BnProfile profiles[N_PROFILES] = {walker(), boxed(crouching(walker())), swimming(walker()),
                                      jumping(walker()), walker()};
    profiles[3].ledge_margin = seed % 2 * 0.5;
    profiles[4].quick_routes = true;
    profiles[4].links = 0;
    return profiles[seed % N_PROFILES];
}

static double on_grid(GRand *random, int least, int most) {
    return 4.0 * g_rand_int_range(random, least / 4, most / 4 + 1);
}

/* A door or a room, which the navmesh is also cut by. */
static void add_fixture(BnScene *scene, BnFixture fixture, BnElement element, BnBox box) {
    BnPlane planes[6];
    bn_box_planes(box, planes);
    scene_add_box(scene, element, box);
    fixture.name = fixture.classname = "";
    fixture.shapes = &(BnFixtureShape){.planes = planes, .n_planes = 6};
    fixture.n_shapes = 1;
    bn_scene_add_fixture(scene, &fixture);
}

/* On a grid of 4, so that many are flush, or leave a crack. */
static BnScene *random_thing(GRand *random, uint64_t id) {
    Stage stage = stage_new(BN_SCENE_BUILT, 0);
    BnBox box = {0};
    box.high.x = on_grid(random, 4, 160);
    box.high.y = on_grid(random, 4, 160);
    box.high.z = on_grid(random, 4, 48);
    const BnElement kinds[] = {DETAIL, DETAIL, DETAIL, OBSTACLE, PLATFORM, LIQUID(BN_LIQUID_WATER)};
    int kind = g_rand_int_range(random, 0, 10);
    if (kind < (int)G_N_ELEMENTS(kinds))
        scene_add_box(stage.scene, kinds[kind], box);
    else if (kind < 8)
        add_ramp(&stage, kind == 6 ? DETAIL : PLATFORM, bn_box_rect(box), -4, 0, box.high.z);
    else if (kind == 8)
        add_fixture(stage.scene, (BnFixture){id, .kind = BN_FIXTURE_DOOR}, PLATFORM, box);
    else
        add_fixture(stage.scene, (BnFixture){id, BN_FIXTURE_ROOM, .travel_cost = 2},
                    (BnElement){BN_ELEMENT_ROOM, .travel_cost = 2}, box);
    return stage.scene;
}

static BnPose random_pose(GRand *random) {
    BnPose pose = {0};
    if (!g_rand_int_range(random, 0, 3)) pose.degrees = g_rand_double_range(random, 0, 360);
    pose.offset.x = on_grid(random, 0, HALL);
    pose.offset.y = on_grid(random, 0, HALL);
    if (!g_rand_int_range(random, 0, 3)) pose.offset.z = on_grid(random, 0, 80);
    return pose;
}

/* By value, since a file does not keep the sign of a zero. */
static bool segments_equal(BnSegment a, BnSegment b) {
    return bn_within2(a.a, b.a, 0) && bn_within2(a.b, b.b, 0);
}

static bool are_alike(const BnNavPolygon *a, const BnBoundaryCause *causes, const BnNavPolygon *b,
                      const BnBoundaryCause *expected) {
    for (int i = 0; i < a->shape.count; i++)
        if (!bn_within2(a->shape.points[i], b->shape.points[i], 0) ||
            causes[i].open != expected[i].open || causes[i].setback != expected[i].setback)
            return false;
    return bn_polygon_fields_agree(a->shape, a->height, b->height, 0) && a->cost == b->cost &&
           a->water == b->water && a->crouched == b->crouched;
}

static void assert_same_polygon(const BnNavmesh *got, const BnNavmesh *fresh, int index) {
    BnBlockRef own = bn_navmesh_ref(got, index), other = bn_navmesh_ref(fresh, index);
    const BnNavPolygon *a = bn_navmesh_at(got, own), *b = bn_navmesh_at(fresh, other);
    ck_assert(a->shape.count == b->shape.count && a->region == b->region);
    ck_assert(are_alike(a, got->blocks[own.slot].mesh->causes[own.index], b,
                        fresh->blocks[other.slot].mesh->causes[other.index]));
    ck_assert(bn_navmesh_region(got, index)->is_plain == bn_navmesh_region(fresh, index)->is_plain);
    BnCellLocation cells[2];
    for (int i = 0; i < 2; i++)
        cells[i] = bn_navmesh_cell_location(
            i ? fresh : got, bn_navmesh_location(got, index, bn_polygon_centre(a->shape)));
    ck_assert(cells[0].cell == cells[1].cell &&
              bn_navmesh_island(got, index) == bn_navmesh_island(fresh, index));
    BnPortalEdges edges = bn_navmesh_portals(got, own), expected = bn_navmesh_portals(fresh, other);
    bool are_same = edges.end - edges.at == expected.end - expected.at;
    for (; are_same && edges.at < edges.end; edges.at++, expected.at++)
        are_same = segments_equal(edges.at->segment, expected.at->segment) &&
                   BN_SAME(edges.at, expected.at, gaps) &&
                   bn_navmesh_index(got, edges.at->to) == bn_navmesh_index(fresh, expected.at->to);
    ck_assert_msg(are_same, "the portal edges of polygon %d differ", index);
}

static bool has_polygon(const BnNavmesh *navmesh, const BnNavPolygon *polygon) {
    BN_EACH_POLYGON (scan, navmesh, bn_polygon_rect(polygon->shape))
        if (bn_polygons_identical(bn_navmesh_polygon(navmesh, scan.polygon)->shape, polygon->shape))
            return true;
    return false;
}

/* Each polygon that `navmesh` has and `other` has not lies in `changes`. */
static void assert_covered(const BnNavmesh *navmesh, const BnNavmesh *other,
                           const BnIndex *changes) {
    int n_uncovered = 0;
    for (int i = 0; i < navmesh->counts.polygons; i++) {
        const BnNavPolygon *polygon = bn_navmesh_polygon(navmesh, i);
        BnVec2 at = bn_polygon_centre(polygon->shape);
        n_uncovered += !bn_index_meets(changes, (BnRect){at, at}) && !has_polygon(other, polygon);
    }
    ck_assert_int_eq(n_uncovered, 0);
}

static void assert_as_fresh(const BnRouter *router, BnGround *ground, const BnProfile *profile) {
    BnRouterOptions options = BN_ROUTER_OPTIONS_DEFAULT;
    options.threads = 1;
    g_autoptr(BnRouter) made_anew = bn_router_new(ground, profile, &options, NULL);
    const BnNavmesh *got = bn_router_navmesh(router), *fresh = bn_router_navmesh(made_anew);
    ck_assert_int_eq(got->counts.polygons, fresh->counts.polygons);
    for (int i = 0; i < got->counts.polygons; i++) assert_same_polygon(got, fresh, i);
}

static void put_things(BnNavigator *navigator, BnPose poses[N_THINGS + 1], GRand *random) {
    for (uint64_t id = 1; id <= N_THINGS; id++) {
        bn_navigator_put(navigator, id, random_thing(random, id));
        poses[id] = random_pose(random);
        bn_navigator_move(navigator, id, poses[id]);
    }
}

static BnGround *random_ground(int seed, bool for_routes_only) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    g_autoptr(BnNavigator) navigator = hall_navigator(HALL, for_routes_only);
    BnPose poses[N_THINGS + 1];
    put_things(navigator, poses, random);
    return settled_ground(navigator);
}

START_TEST(each_edit_gives_a_fresh_navmesh) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(BnNavigator) navigator = hall_navigator(HALL, true);
    BnPose poses[N_THINGS + 1];
    put_things(navigator, poses, random);
    BnProfile profile = profile_of(_i);
    BnRouterOptions options = BN_ROUTER_OPTIONS_DEFAULT;
    options.threads = 1 + _i % 3;
    g_autoptr(BnGround) first = settled_ground(navigator);
    g_autoptr(BnRouter) router = bn_router_new(first, &profile, &options, NULL);
    for (int edit = 0; edit < N_EDITS; edit++) {
        uint64_t id = (uint64_t)g_rand_int_range(random, 1, N_THINGS + 1);
        poses[id].offset.x += 4;
        if (edit % 2) poses[id] = random_pose(random);
        if (edit % 3 == 2) bn_navigator_put(navigator, id, random_thing(random, id));
        bn_navigator_move(navigator, id, poses[id]);
        g_autoptr(BnGround) ground = settled_ground(navigator);
        g_autoptr(BnRouter) earlier = router;
        router = bn_router_update(earlier, ground, BN_NEVER_CANCEL, NULL);
        assert_as_fresh(router, ground, &profile);
        const BnNavmesh *now = bn_router_navmesh(router), *before = bn_router_navmesh(earlier);
        assert_covered(now, before, &now->small_changes);
        assert_covered(before, now, &now->small_changes);
    }
}
END_TEST

START_TEST(a_stored_ground_gives_the_same_navmesh) {
    g_autoptr(BnGround) ground = random_ground(_i, false);
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("ground-XXXXXX.bnav", &path, NULL), NULL);
    ck_assert(bn_bnav_write(ground, "", path, NULL));
    g_autoptr(BnGround) stored = bn_bnav_read(path, NULL, NULL);
    g_remove(path);
    BnProfile profile = profile_of(_i);
    g_autoptr(BnRouter) router = bn_router_new(stored, &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
    assert_as_fresh(router, ground, &profile);
}
END_TEST

/* Two tables in one block, with a crate on the first. */
START_TEST(a_change_leaves_the_rest_of_its_block_alone) {
    g_autoptr(BnNavigator) navigator = hall_navigator(HALL, true);
    bn_navigator_put(navigator, 1, box_scene(DETAIL, (BnBox){{16, 16, 0}, {176, 176, 64}}));
    bn_navigator_put(navigator, 2, box_scene(DETAIL, (BnBox){{16, 300, 0}, {176, 460, 64}}));
    bn_navigator_put(navigator, 3, box_scene(OBSTACLE, (BnBox){{80, 80, 64}, {96, 96, 96}}));
    BnProfile profile = walker();
    BnRouterOptions options = BN_ROUTER_OPTIONS_DEFAULT;
    g_autoptr(BnGround) first = settled_ground(navigator);
    g_autoptr(BnRouter) earlier = bn_router_new(first, &profile, &options, NULL);
    bn_navigator_move(navigator, 3, (BnPose){.offset.x = 8});
    g_autoptr(BnGround) ground = settled_ground(navigator);
    g_autoptr(BnRouter) router = bn_router_update(earlier, ground, BN_NEVER_CANCEL, NULL);
    const BnNavmesh *navmesh = bn_router_navmesh(router);
    BnRect changed = navmesh->small_changes.levels[navmesh->small_changes.n_levels - 1][0];
    ck_assert(bn_rects_equal(changed, (BnRect){{16, 16}, {176, 176}}));
    int n_found = 0;
    BN_EACH_POLYGON (scan, navmesh, ((BnRect){{96, 380}, {96, 380}})) {
        BnBlockRef ref = bn_navmesh_ref(navmesh, scan.polygon);
        const BnRenumbering *regions = &navmesh->regions[ref.slot];
        if (bn_navmesh_at(navmesh, ref)->height.base != 64) continue;
        ck_assert(bn_is_renumbered(regions));
        ck_assert_int_ge(bn_earlier_index(regions, bn_navmesh_at(navmesh, ref)->region), 0);
        n_found++;
    }
    ck_assert_int_eq(n_found, 1);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("updates");
    tcase_add_loop_test(tests, each_edit_gives_a_fresh_navmesh, 0, n_seeds(2 * N_PROFILES));
    tcase_add_loop_test(tests, a_stored_ground_gives_the_same_navmesh, 0, n_seeds(N_PROFILES));
    tcase_add_test(tests, a_change_leaves_the_rest_of_its_block_alone);
    return suite_of(tests);
}
