/* After every edit, an updated router has to the bit the links of a fresh one, in the same order,
 * and it shares those that are far from the edit. */
#include "geom/identical.h"
#include "route/mesh/islands.h"
#include "tests/navigator/scenes.h"
#include "tests/route/random_scenes.h"
#include "tests/route/route_checks.h"

enum { N_THINGS = 110, N_EDITS = 30, N_PROFILES = 4, HALL = 2000 };

static BnProfile profile_of(int seed) {
    BnProfile player = boxed(swimming(jumping(walker())));
    player.jump_distance = 216;
    player.ledge_margin = 0;
    const BnProfile profiles[N_PROFILES] = {swimming(crouching(jumping(walker()))), player,
                                            jumping(walker()), walker()};
    return profiles[seed % N_PROFILES];
}

static double on_grid(GRand *random, int least, int most) {
    return 8.0 * g_rand_int_range(random, least / 8, most / 8 + 1);
}

static void add_random_device(BnScene *scene, BnBox box, GRand *random) {
    BnPlane planes[6];
    bn_box_planes(box, planes);
    BnDevice device = {(BnLinkKind)g_rand_int_range(random, BN_LINK_TELEPORT, BN_LINK_CUSTOM + 1),
                       planes, 6, .two_way = true, .gravity = 800};
    if (device.kind == BN_LINK_LIFT && g_rand_boolean(random)) device.kind = BN_LINK_DROP;
    device.to.x = on_grid(random, -600, 600);
    device.to.y = on_grid(random, -600, 600);
    device.to.z = device.kind == BN_LINK_PUSH ? 400 : 64;
    if (device.kind == BN_LINK_CUSTOM) device.n_planes = 0;
    if (device.kind == BN_LINK_LIFT || device.kind == BN_LINK_DROP)
        scene_add_box(scene, PLATFORM, box);
    if (device.kind == BN_LINK_LADDER)
        scene_add_box(scene, DETAIL, (BnBox){{-64, 0, 0}, {0, box.high.y, box.high.z}});
    bn_scene_add_device(scene, &device);
}

static void add_door_fixture(BnScene *scene, BnBox box, uint64_t id) {
    BnPlane planes[6];
    bn_box_planes(box, planes);
    bn_scene_add_fixture(
        scene, &(BnFixture){id, BN_FIXTURE_DOOR, .name = "", .classname = "", .n_shapes = 1,
                            .shapes = &(BnFixtureShape){.planes = planes, .n_planes = 6}});
}

/* Some are long, so that their ledges cross several blocks. */
static BnScene *random_thing(GRand *random, uint64_t id) {
    BnScene *scene = bn_scene_new(BN_SCENE_BUILT);
    int kind = g_rand_int_range(random, 0, 12);
    BnBox box = {0};
    box.high.x = on_grid(random, 16, kind == 0 ? 1800 : 160);
    box.high.y = on_grid(random, 16, 160);
    box.high.z = on_grid(random, 24, 96);
    const BnElement kinds[] = {DETAIL, DETAIL,   DETAIL,   DETAIL,
                               DETAIL, OBSTACLE, PLATFORM, LIQUID(BN_LIQUID_WATER)};
    if (kind < (int)G_N_ELEMENTS(kinds))
        scene_add_box(scene, kinds[kind], box);
    else if (kind == (int)G_N_ELEMENTS(kinds))
        add_door_fixture(scene, box, id);
    else
        add_random_device(scene, box, random);
    return scene;
}

static BnPose random_pose(GRand *random) {
    BnPose pose = {0};
    if (!g_rand_int_range(random, 0, 4)) pose.degrees = g_rand_double_range(random, 0, 360);
    pose.offset.x = on_grid(random, 0, HALL);
    pose.offset.y = on_grid(random, 0, HALL);
    return pose;
}

static bool links_are_same(BnRouter *routers[2], int index) {
    const BnOffMeshLink *a = bn_navmesh_link(bn_router_navmesh(routers[0]), index),
                        *b = bn_navmesh_link(bn_router_navmesh(routers[1]), index);
    BnLinkPolygons own = bn_router_link_polygons(routers[0], index),
                   other = bn_router_link_polygons(routers[1], index);
    return a->link.kind == b->link.kind && BN_SAME(a, b, link.from) && BN_SAME(a, b, link.to) &&
           a->link.crest == b->link.crest && bn_length3(bn_sub3(a->link.via, b->link.via)) == 0 &&
           a->length == b->length && BN_SAME(&own, &other, from) && BN_SAME(&own, &other, to) &&
           !a->range == !b->range &&
           (!a->range || (BN_SAME(a->range, b->range, from) && BN_SAME(a->range, b->range, to)));
}

static void assert_as_fresh(BnRouter *router, BnGround *ground, const BnProfile *profile) {
    BnRouterOptions options = BN_ROUTER_OPTIONS_DEFAULT;
    options.threads = 1;
    g_autoptr(BnRouter) fresh = bn_router_new(ground, profile, &options, NULL);
    int count = bn_router_n_links(fresh), same = 0;
    ck_assert(count > 0 && bn_router_n_links(router) == count);
    while (same < count && links_are_same((BnRouter *[]){router, fresh}, same)) same++;
    ck_assert_int_eq(same, count);
    const BnIslands *own = &bn_router_navmesh(router)->islands,
                    *expected = &bn_router_navmesh(fresh)->islands;
    int n_arcs = expected->first_next[expected->count];
    ck_assert(own->count == expected->count && own->first_next[own->count] == n_arcs);
    ck_assert(!n_arcs || !memcmp(own->next, expected->next, (size_t)n_arcs * sizeof(int)));
}

START_TEST(each_edit_gives_fresh_links) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(BnNavigator) navigator = hall_navigator(HALL, true);
    for (uint64_t id = 1; id <= N_THINGS; id++) {
        bn_navigator_put(navigator, id, random_thing(random, id));
        bn_navigator_move(navigator, id, random_pose(random));
    }
    BnProfile profile = profile_of(_i);
    BnRouterOptions options = BN_ROUTER_OPTIONS_DEFAULT;
    options.threads = 1 + _i % 3;
    g_autoptr(BnGround) first = settled_ground(navigator);
    g_autoptr(BnRouter) router = bn_router_new(first, &profile, &options, NULL);
    for (int edit = 0; edit < N_EDITS; edit++) {
        uint64_t id = (uint64_t)g_rand_int_range(random, 1, N_THINGS + 1);
        if (edit % 3)
            bn_navigator_put(navigator, id,
                             edit % 3 == 1 ? random_thing(random, id)
                                           : bn_scene_new(BN_SCENE_BUILT));
        bn_navigator_move(navigator, id, random_pose(random));
        g_autoptr(BnGround) ground = settled_ground(navigator);
        g_autoptr(BnRouter) earlier = router;
        router = bn_router_update(earlier, ground, BN_NEVER_CANCEL, NULL);
        assert_as_fresh(router, ground, &profile);
    }
}
END_TEST

START_TEST(links_far_from_a_change_are_shared) {
    enum { ROW = 12, APART = 300 };
    g_autoptr(BnNavigator) navigator = hall_navigator(ROW * APART, true);
    for (int i = 0; i < ROW * ROW; i++) {
        BnVec3 at = {i % ROW * APART + 100, (int)(i / ROW) * APART + 100, 0};
        bn_navigator_put(navigator, (uint64_t)i + 1,
                         box_scene(DETAIL, (BnBox){at, bn_add3(at, (BnVec3){64, 64, 32})}));
    }
    BnProfile profile = jumping(walker());
    g_autoptr(BnGround) first = settled_ground(navigator);
    g_autoptr(BnRouter) earlier = bn_router_new(first, &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
    bn_navigator_move(navigator, 1, (BnPose){.offset.x = 8});
    g_autoptr(BnGround) ground = settled_ground(navigator);
    g_autoptr(BnRouter) router = bn_router_update(earlier, ground, BN_NEVER_CANCEL, NULL);
    /* Each side of a crate has one link up and one down. */
    int count = 8 * ROW * ROW, n_shared = 0;
    ck_assert(bn_router_n_links(earlier) == count && bn_router_n_links(router) == count);
    for (int i = 0; i < count; i++)
        n_shared += bn_router_link(router, i) == bn_router_link(earlier, i);
    ck_assert_int_ge(n_shared, count * 3 / 4);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("link_updates");
    tcase_add_loop_test(tests, each_edit_gives_fresh_links, 0, n_seeds(2 * N_PROFILES));
    tcase_add_test(tests, links_far_from_a_change_are_shared);
    return suite_of(tests);
}
