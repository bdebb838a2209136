/* Several threads edit, ask and cancel at once. CI runs this under ThreadSanitizer too. */
#include <stdatomic.h>

#include "navigator/router/router.h"
#include "tests/navigator/scenes.h"

enum { N_EDITORS = 2, CRATES_EACH = 40, N_EDITS = 150, SIDE = 1500 };

/* The twins are always moved together, and no crate comes near their row. */
enum { HALL, TWIN, OTHER_TWIN, FIRST_CRATE, TWINS_Y = 1400 };

typedef struct Crate {
    BnElement element;
    BnBox box;
    BnVec3 offset;
    bool is_there;
} Crate;

typedef struct Shared {
    BnNavigator *navigator;
    Crate crates[N_EDITORS][CRATES_EACH];
    atomic_int n_started, n_faults;
    atomic_bool is_over;
} Shared;

static void edit_crate(BnNavigator *navigator, uint64_t id, Crate *crate, GRand *random) {
    int choice = g_rand_int_range(random, 0, 8);
    BnVec3 place = {g_rand_int_range(random, 40, 1200), g_rand_int_range(random, 40, 1100), 0};
    if (choice == 0) {
        crate->is_there = false;
        bn_navigator_remove(navigator, id);
    } else if (choice < 4 && crate->is_there) {
        crate->offset = bn_sub3(place, crate->box.low);
        bn_navigator_move(navigator, id, (BnPose){.offset = crate->offset});
    } else {
        BnVec3 size = {g_rand_int_range(random, 8, 200), g_rand_int_range(random, 8, 200),
                       g_rand_int_range(random, 8, 80)};
        *crate = (Crate){
            choice == 7 ? PLATFORM : DETAIL, {place, bn_add3(place, size)}, .is_there = true};
        crate->element.clip = choice == 6 ? BN_CLIP_MONSTER : 0;
        bn_navigator_put(navigator, id, box_scene(crate->element, crate->box));
    }
}

static void move_twins(BnNavigator *navigator, double x) {
    bn_navigator_begin(navigator);
    bn_navigator_move(navigator, TWIN, (BnPose){.offset = {x, 0, 0}});
    g_thread_yield();
    bn_navigator_move(navigator, OTHER_TWIN, (BnPose){.offset = {x, 0, 0}});
    bn_navigator_commit(navigator);
}

static BnBox twin_box(int which) {
    return (BnBox){{700 * which, TWINS_Y, 0}, {700 * which + 64, TWINS_Y + 64, 40}};
}

static bool at_once(void *user G_GNUC_UNUSED) {
    return true;
}

static void *edit(void *data) {
    Shared *shared = data;
    int own = shared->n_started++;
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)own);
    for (int i = 0; i < N_EDITS; i++) {
        int crate = g_rand_int_range(random, 0, CRATES_EACH);
        edit_crate(shared->navigator,
                   (uint64_t)FIRST_CRATE + (uint64_t)own * CRATES_EACH + (uint64_t)crate,
                   &shared->crates[own][crate], random);
        if (own == 0) move_twins(shared->navigator, 300 * (i % 2));
        if (i % 5 == 0)
            bn_navigator_wait(shared->navigator, 500, (BnCancelToken){i % 2 ? at_once : NULL, NULL},
                              BN_NO_PROGRESS, NULL);
        if (i % 7 == 0) bn_navigator_set_focus(shared->navigator, (BnVec3){10 * i, 700, 0});
        if (own == 1 && i % 20 == 0) {
            bn_navigator_set_enabled(shared->navigator, false);
            bn_navigator_set_enabled(shared->navigator, true);
        }
    }
    return NULL;
}

static void *ask(void *data) {
    Shared *shared = data;
    BnProfile profile = {.width = 32, .height = 56, .step = 18, .passes_clip = BN_CLIP_MONSTER};
    do {
        g_autoptr(BnGround) ground = bn_navigator_ground(shared->navigator, NULL);
        shared->n_faults +=
            height_at(ground, 32, TWINS_Y + 32) != height_at(ground, 732, TWINS_Y + 32);
        g_autoptr(BnRouter) router =
            bn_router_new(ground, &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
        g_autoptr(BnRoute) route =
            bn_router_route(router, (BnVec3){20, 1350, 0}, (BnVec3){1480, 1350, 0}, NULL);
        shared->n_faults += !route->found || fabs(route->length - 1460) > 0.01;
    } while (!shared->is_over);
    return NULL;
}

static BnGround *fresh_ground(const Shared *shared) {
    BnScene *scene = hall_scene(SIDE, SIDE);
    for (int i = 0; i < 2; i++) scene_add_box(scene, DETAIL, twin_box(i));
    for (int i = 0; i < N_EDITORS * CRATES_EACH; i++) {
        const Crate *crate = &shared->crates[i / CRATES_EACH][i % CRATES_EACH];
        BnBox box = {bn_add3(crate->box.low, crate->offset),
                     bn_add3(crate->box.high, crate->offset)};
        if (crate->is_there) scene_add_box(scene, crate->element, box);
    }
    BnMeasureOptions options = bn_measure_defaults();
    BnGround *ground = bn_measure(scene, &options, NULL);
    bn_scene_free(scene);
    return ground;
}

START_TEST(many_threads_see_whole_grounds_and_end_with_a_fresh_builds) {
    g_autoptr(BnCache) cache = _i ? bn_cache_new(1 << 20) : NULL;
    BnNavigatorOptions options = bn_navigator_defaults();
    options.measure.threads = 3;
    options.measure.cache = cache;
    options.move_interval = 0.002 * _i;
    g_autoptr(BnNavigator) navigator = bn_navigator_new(&options, NULL);
    g_autofree Shared *shared = g_new0(Shared, 1);
    shared->navigator = navigator;
    bn_navigator_put(navigator, HALL, hall_scene(SIDE, SIDE));
    for (int i = 0; i < 2; i++)
        bn_navigator_put(navigator, TWIN + (uint64_t)i, box_scene(DETAIL, twin_box(i)));
    bn_ground_unref(settled_ground(navigator));

    GThread *askers[2], *editors[N_EDITORS];
    for (int i = 0; i < 2; i++) askers[i] = g_thread_new("ask", ask, shared);
    for (int i = 0; i < N_EDITORS; i++) editors[i] = g_thread_new("edit", edit, shared);
    for (int i = 0; i < N_EDITORS; i++) g_thread_join(editors[i]);
    move_twins(navigator, 0);
    g_autoptr(BnGround) incremental = settled_ground(navigator);
    shared->is_over = true;
    for (int i = 0; i < 2; i++) g_thread_join(askers[i]);

    ck_assert_int_eq(shared->n_faults, 0);
    g_autoptr(BnGround) fresh = fresh_ground(shared);
    g_autoptr(GBytes) expected = bnav_bytes(fresh);
    g_autoptr(GBytes) got = bnav_bytes(incremental);
    ck_assert(g_bytes_equal(expected, got));
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("stress");
    tcase_add_loop_test(tests, many_threads_see_whole_grounds_and_end_with_a_fresh_builds, 0, 2);
    return suite_of(tests);
}
