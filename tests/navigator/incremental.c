/* After every edit, a navigator's incremental result is to the bit what a fresh build makes. */
#include "tests/navigator/scenes.h"

enum { N_BOXES = 70, N_EDITS = 25, SIDE = 900 };

typedef struct Box {
    BnElement element;
    BnBox box;
    BnPose pose;
} Box;

/* On a grid of 4, so that many are flush, or leave a crack. Some are walls that cut air off. */
static Box random_box(GRand *random) {
    const BnElement kinds[] = {DETAIL,
                               DETAIL,
                               DETAIL,
                               OBSTACLE,
                               PLATFORM,
                               LIQUID(BN_LIQUID_WATER),
                               {.source = BN_SOURCE_DETAIL, .clip = BN_CLIP_PLAYER}};
    BnVec3 size = {4 * g_rand_int_range(random, 1, 40), 4 * g_rand_int_range(random, 1, 40),
                   4 * g_rand_int_range(random, 1, 12)};
    BnVec3 at = {4 * g_rand_int_range(random, 0, SIDE / 4),
                 4 * g_rand_int_range(random, 0, SIDE / 4),
                 g_rand_boolean(random) ? 0 : 4 * g_rand_int_range(random, 0, 30)};
    double degrees = g_rand_int_range(random, 0, 3) ? 0 : g_rand_double_range(random, 0, 360);
    if (g_rand_int_range(random, 0, 25) == 0)
        return (Box){OBSTACLE, {{0, -1, -1}, {8, SIDE + 1, 201}}, {.offset.x = at.x}};
    return (Box){
        kinds[g_rand_int_range(random, 0, G_N_ELEMENTS(kinds))], {{0, 0, 0}, size}, {degrees, at}};
}

static void put_box(BnNavigator *navigator, int index, const Box *box) {
    bn_navigator_put(navigator, (uint64_t)index + 1, box_scene(box->element, box->box));
    bn_navigator_move(navigator, (uint64_t)index + 1, box->pose);
}

static BnScene *hall_with_seed(double x) {
    BnScene *hall = hall_scene(SIDE, SIDE);
    bn_scene_add_seed(hall, (BnVec3){x, 512, 195}, 0);
    return hall;
}

static GBytes *fresh_bytes(const Box *boxes, double seed_x, const BnMeasureOptions *options) {
    BnScene *scene = hall_with_seed(seed_x);
    for (const Box *box = boxes; box < boxes + N_BOXES; box++) {
        BnPlane planes[6];
        bn_box_planes(box->box, planes);
        for (int i = 0; !bn_pose_is_identity(box->pose) && i < 6; i++)
            planes[i] = bn_pose_plane(box->pose, planes[i]);
        BnElement element = box->element;
        element.planes = planes;
        element.n_planes = 6;
        bn_scene_add(scene, &element, 0);
    }
    g_autoptr(BnGround) ground = bn_measure(scene, options, NULL);
    bn_scene_free(scene);
    return bnav_bytes(ground);
}

START_TEST(each_edit_gives_a_fresh_builds_bytes) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    BnNavigatorOptions options = {.measure = bn_measure_defaults()};
    options.measure.rules.min_island_area = _i % 4 == 3 ? 2000 : 0;
    BnMeasureOptions uncached = options.measure;
    g_autoptr(BnCache) cache = _i % 2 ? bn_cache_new(1 << 20) : NULL;
    options.measure.cache = cache;
    g_autoptr(BnNavigator) navigator = bn_navigator_new(&options, NULL);
    Box boxes[N_BOXES];
    double seed_x = 256;
    bn_navigator_put(navigator, 0, hall_with_seed(seed_x));
    for (int i = 0; i < N_BOXES; i++) {
        boxes[i] = random_box(random);
        put_box(navigator, i, &boxes[i]);
    }
    for (int edit = 0; edit < N_EDITS; edit++) {
        int index = g_rand_int_range(random, 0, N_BOXES);
        if (edit % 2)
            boxes[index].pose.offset.x += 4;
        else
            boxes[index] = random_box(random);
        put_box(navigator, index, &boxes[index]);
        if (edit % 8 == 7) {
            seed_x = g_rand_int_range(random, 0, SIDE + 200); /* now and then, a leak */
            bn_navigator_put(navigator, 0, hall_with_seed(seed_x));
        }
        g_autoptr(BnGround) incremental = settled_ground(navigator);
        g_autoptr(GBytes) got = bnav_bytes(incremental);
        g_autoptr(GBytes) expected = fresh_bytes(boxes, seed_x, &uncached);
        ck_assert_msg(g_bytes_equal(expected, got), "they differ after edit %d", edit);
    }
}
END_TEST

Suite *test_suite(void) {
    const char *seeds = g_getenv("BRUSHNAV_SEEDS");
    TCase *tests = tcase_create("incremental");
    tcase_add_loop_test(tests, each_edit_gives_a_fresh_builds_bytes, 0,
                        seeds ? (int)g_ascii_strtoll(seeds, NULL, 10) : 4);
    return suite_of(tests);
}
