/* After every edit, a navigator's incremental result is to the bit what a fresh build makes. */
#include "measure/flood/flood.h"
#include "measure/portals/locate.h"
#include "navigator/ground/storage.h"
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

/* A hall with walls across it and pillars enough to divide it, and a seed that may lie outside. */
static BnGround *walled_hall(GRand *random, BnVec3 *seed) {
    BnScene *scene = hall_scene(SIDE, SIDE);
    for (int i = 0; i < 4 * N_BOXES; i++) {
        Box box = random_box(random);
        BnVec3 at = box.pose.offset;
        scene_add_box(scene, box.element,
                      (BnBox){bn_add3(box.box.low, at), bn_add3(box.box.high, at)});
    }
    *seed = (BnVec3){g_rand_int_range(random, 0, SIDE + 300), 100, 195};
    BnMeasureOptions options = bn_measure_defaults();
    options.for_routes_only = true;
    BnGround *ground = bn_measure(scene, &options, NULL);
    bn_scene_free(scene);
    return ground;
}

/* The same blocks, but for a few that go to `absent`. */
static BnSpace space_with_gaps(const BnSpace *whole, GRand *random, BnIndex *absent, BnArena *arena,
                               BnArena *scratch) {
    BN_LIST(BnBlock) blocks = {0};
    BN_LIST(BnRect) gaps = {0};
    int percent = 10 * g_rand_int_range(random, 0, 3);
    for (int i = 0; i < whole->n_blocks; i++) {
        if (g_rand_int_range(random, 0, 100) < percent)
            BN_PUSH(arena, gaps, whole->blocks[i].block.rect);
        else
            BN_PUSH(arena, blocks, whole->blocks[i].block);
    }
    *absent = bn_index_build(gaps.at, gaps.count, arena);
    BnSpace space = bn_space_after(whole, blocks.at, blocks.count, arena, scratch);
    for (int i = 0; i < space.n_blocks; i++)
        space.blocks[i].portals = bn_space_find_portals(&space, i, NULL, arena, scratch);
    return space;
}

START_TEST(pockets_flood_as_cells_do_with_leaks_and_absent_tiles) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    BnVec3 seed;
    g_autoptr(BnGround) ground = walled_hall(random, &seed);
    BnArena arena = {0}, scratch = {0};
    BnIndex absent;
    BnSpace space = space_with_gaps(&ground->space, random, &absent, &arena, &scratch);
    BnPockets *pockets = BN_NEW(&arena, BnPockets, space.n_blocks);
    for (int i = 0; i < space.n_blocks; i++)
        pockets[i] = bn_find_pockets(&space, i, &arena, &scratch);
    for (int i = 0; i < space.n_blocks; i++) bn_thin_exits(&space, pockets, i, &scratch);
    int cell = bn_space_locate_in_air(&space, seed);
    BnPocketFlood flood = {&space, pockets, &cell,
                           1,      &absent, bn_is_beyond_all(&space, &absent, seed)};
    bool *inside = BN_NEW(&arena, bool, space.n_cells);
    ck_assert(bn_flood_pockets(&flood, inside, &scratch));
    BnFlood expected = bn_flood(&space, &seed, 1, &absent, &arena, &scratch);
    ck_assert(flood.leaks == (expected.leaking_seed >= 0));
    if (expected.n_seeds_in_air || absent.count)
        ck_assert(memcmp(inside, expected.inside, (size_t)space.n_cells) == 0);
    bn_arena_free(&arena);
    bn_arena_free(&scratch);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("incremental");
    tcase_add_loop_test(tests, each_edit_gives_a_fresh_builds_bytes, 0, n_seeds(4));
    tcase_add_loop_test(tests, pockets_flood_as_cells_do_with_leaks_and_absent_tiles, 0, 16);
    return suite_of(tests);
}
