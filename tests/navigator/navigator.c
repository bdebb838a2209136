/* One-shot measuring: the same bytes at any thread count and tile size, the cache, and .bnav
 * files. */
#include <glib/gstdio.h>

#include "navigator/cache/entry_bytes.h"
#include "navigator/format/bnav.h"
#include "navigator/ground/storage.h"
#include "tests/navigator/scenes.h"

static Stage yard(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Stage stage = stage_new(BN_SCENE_BUILT, 1);
    add_shell(&stage, (BnBox){{0, 0, 0}, {1500, 1500, 200}});
    add_seed(&stage, 5, 5, 190);
    for (int i = 0; i < 200; i++) {
        double x = g_rand_int_range(random, 0, 1400), y = g_rand_int_range(random, 0, 1400);
        double z = g_rand_int_range(random, -30, 60);
        add_box(&stage, i % 9 ? DETAIL : PLATFORM, x, y, z, x + 90, y + 50, z + 40);
    }
    return stage;
}

enum { N_CRATES = 400 };

static BnBox random_crate(GRand *random) {
    BnVec3 low = {g_rand_int_range(random, 0, 2900), g_rand_int_range(random, 0, 2900),
                  g_rand_int_range(random, -30, 60)};
    BnVec3 size = {g_rand_int_range(random, 8, 300), g_rand_int_range(random, 8, 100), 40};
    return (BnBox){low, bn_add3(low, size)};
}

/* With a gap in its east wall for as long as the first crate is not there to close it. */
static Stage depot(const BnBox *crates, BnCache *cache) {
    Stage stage = stage_new(BN_SCENE_BUILT, 0);
    stage.options.cache = cache;
    add_shell(&stage, (BnBox){{0, 0, 0}, {3400, 3000, 200}});
    add_box(&stage, WORLD, 3300, 0, 0, 3310, 2990, 200);
    add_seed(&stage, 5, 5, 190);
    for (int i = 0; i < N_CRATES; i++) {
        BnVec3 a = crates[i].low, b = crates[i].high;
        add_box(&stage, i % 9 == 8 ? PLATFORM : DETAIL, a.x, a.y, a.z, b.x, b.y, b.z);
    }
    return stage;
}

static char *temporary_path(void) {
    char *path;
    g_close(g_file_open_tmp("ground-XXXXXX.bnav", &path, NULL), NULL);
    return path;
}

static BnGround *loaded(const void *bytes, size_t size, char **note, GError **error) {
    g_autofree char *path = temporary_path();
    ck_assert(g_file_set_contents(path, bytes, (gssize)size, NULL));
    BnGround *ground = bn_bnav_read(path, note, error);
    g_remove(path);
    return ground;
}

START_TEST(threads_and_tile_size_change_no_bit) {
    g_auto(Stage) plain = yard();
    g_auto(Stage) other = yard();
    plain.options.threads = 1;
    other.options.threads = (int[]){2, 7, 3}[_i];
    other.options.tile_size = (double[]){2048, 1024, 65536}[_i];
    g_autoptr(GBytes) expected = bnav_bytes(stage_ground(&plain));
    g_autoptr(GBytes) got = bnav_bytes(stage_ground(&other));
    ck_assert_int_ne(bn_ground_summary(plain.ground)->tiles_built,
                     bn_ground_summary(other.ground)->tiles_built);
    ck_assert(g_bytes_equal(expected, got));
}
END_TEST

START_TEST(edits_through_a_cache_equal_a_fresh_build) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    /* The second is too small for one whole build. */
    g_autoptr(BnCache) cache = bn_cache_new(_i ? 1 << 20 : BN_CACHE_DEFAULT_SIZE);
    BnBox crates[N_CRATES];
    for (int i = 0; i < N_CRATES; i++) crates[i] = random_crate(random);
    for (int edit = 0; edit < 12; edit++) {
        crates[g_rand_int_range(random, 0, N_CRATES)] = random_crate(random);
        if (edit == 6) crates[0] = (BnBox){{3300, 2990, 0}, {3310, 3000, 200}};
        g_auto(Stage) fresh = depot(crates, NULL);
        g_auto(Stage) cached = depot(crates, cache);
        g_autoptr(GBytes) expected = bnav_bytes(stage_ground(&fresh));
        g_autoptr(GBytes) got = bnav_bytes(stage_ground(&cached));
        ck_assert(g_bytes_equal(expected, got));
        ck_assert_int_eq(has_ground(&cached, 3350, 100, 8), edit < 6);
    }
}
END_TEST

static int tiles_built(const BnBox *crates, BnCache *cache) {
    g_auto(Stage) stage = depot(crates, cache);
    stage.options.threads = 1;
    return bn_ground_summary(stage_ground(&stage))->tiles_built;
}

START_TEST(an_edit_measures_only_the_tiles_near_it_and_its_undo_none) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(BnCache) cache = bn_cache_new(BN_CACHE_DEFAULT_SIZE);
    BnBox crates[N_CRATES];
    for (int i = 0; i < N_CRATES; i++) crates[i] = random_crate(random);
    crates[0] = (BnBox){{700, 700, 0}, {732, 732, 32}};
    int all = tiles_built(crates, cache);
    crates[0].high.x += 8;
    int near = tiles_built(crates, cache);
    ck_assert_int_gt(near, 0);
    ck_assert_int_lt(near, all / 3);
    crates[0].high.x -= 8;
    ck_assert_int_eq(tiles_built(crates, cache), 0);
}
END_TEST

START_TEST(a_stored_ground_comes_back_whole) {
    g_auto(Stage) s = yard();
    g_autoptr(GBytes) file = bnav_bytes(stage_ground(&s));
    g_autofree char *note = NULL;
    g_autoptr(BnGround) read =
        loaded(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &note, NULL);
    ck_assert_str_eq(note, "a note");
    ck_assert_double_eq(bn_ground_summary(read)->area, bn_ground_summary(s.ground)->area);
    g_autoptr(GBytes) again = bnav_bytes(read);
    ck_assert(g_bytes_equal(file, again));
}
END_TEST

START_TEST(clip_variants_share_what_is_far_from_clip) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    BnBox crates[N_CRATES];
    for (int i = 0; i < N_CRATES; i++) crates[i] = random_crate(random);
    g_auto(Stage) plain = depot(crates, NULL);
    g_auto(Stage) clipped = depot(crates, NULL);
    BnElement clip = DETAIL;
    clip.clip = BN_CLIP_MONSTER;
    add_box(&clipped, clip, 700, 700, 0, 732, 732, 150);
    g_autoptr(GBytes) one = bnav_bytes(stage_ground(&plain));
    g_autoptr(GBytes) two = bnav_bytes(stage_ground(&clipped));
    ck_assert_uint_lt(g_bytes_get_size(two), g_bytes_get_size(one) * 5 / 4);
    g_autoptr(BnGround) read =
        loaded(g_bytes_get_data(two, NULL), g_bytes_get_size(two), NULL, NULL);
    const BnGround *variant = bn_ground_for(clipped.ground, BN_CLIP_MONSTER);
    ck_assert_ptr_ne(variant, clipped.ground);
    ck_assert_double_eq(bn_ground_summary(bn_ground_for(read, BN_CLIP_MONSTER))->area,
                        bn_ground_summary(variant)->area);
    g_autoptr(GBytes) again = bnav_bytes(read);
    ck_assert(g_bytes_equal(two, again));
}
END_TEST

/* One build measures each variant as an edit of the one before, while a navigator measures each on
 * a floor of its own. */
START_TEST(clip_variants_are_the_same_however_they_are_measured) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_auto(Stage) s = yard();
    for (int i = 0; i < 6; i++) {
        double x = g_rand_int_range(random, 0, 1300), y = g_rand_int_range(random, 0, 1400);
        BnElement clip = DETAIL;
        clip.clip = i % 2 ? BN_CLIP_MONSTER : BN_CLIP_PLAYER;
        add_box(&s, clip, x, y, 0, x + 150, y + 16, i < 4 ? 200 : 12);
    }
    BnNavigatorOptions options = bn_navigator_defaults();
    g_autoptr(BnNavigator) navigator = bn_navigator_new(&options, NULL);
    bn_navigator_put(navigator, 0, bn_scene_ref(s.scene));
    g_autoptr(BnGround) apart = settled_ground(navigator);
    g_autoptr(GBytes) expected = bnav_bytes(apart);
    g_autoptr(GBytes) got = bnav_bytes(stage_ground(&s));
    ck_assert_ptr_ne(bn_ground_for(s.ground, BN_CLIP_PLAYER | BN_CLIP_MONSTER),
                     bn_ground_for(s.ground, BN_CLIP_MONSTER));
    ck_assert(g_bytes_equal(expected, got));
}
END_TEST

START_TEST(a_failed_write_leaves_nothing_behind) {
    g_auto(Stage) s = yard();
    g_autofree char *folder = g_dir_make_tmp("ground-XXXXXX", NULL);
    g_autofree char *taken = g_build_filename(folder, "a folder", NULL);
    g_autofree char *nowhere = g_build_filename(folder, "none", "a.bnav", NULL);
    ck_assert_int_eq(g_mkdir(taken, 0700), 0);
    g_autoptr(GError) error = NULL;
    ck_assert(!bn_bnav_write(stage_ground(&s), NULL, _i ? taken : nowhere, &error));
    assert_error(error, "cannot be written");
    ck_assert_int_eq(g_rmdir(taken), 0);
    ck_assert_int_eq(g_rmdir(folder), 0);
}
END_TEST

START_TEST(a_bad_file_is_refused_with_the_cause) {
    g_auto(Stage) s = yard();
    gsize size;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(bnav_bytes(stage_ground(&s)), &size);
    const char *causes[] = {"not a .bnav", "later version", "checksum", "cut off", "cut off"};
    if (_i < 3)
        bytes[(size_t[]){0, 8, size / 2}[_i]]++;
    else
        size = _i == 3 ? size - 1 : 10;
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(loaded(bytes, size, NULL, &error));
    assert_error(error, causes[_i]);
}
END_TEST

static void note_half_way(double done, void *is_half_way) {
    if (done >= 0.5) *(_Atomic bool *)is_half_way = true;
}

static bool is_set(void *flag) {
    return *(_Atomic bool *)flag;
}

START_TEST(measuring_can_be_stopped) {
    g_auto(Stage) s = yard();
    _Atomic bool is_half_way = false;
    s.options.progress = (BnProgress){note_half_way, (void *)&is_half_way};
    s.options.cancel = (BnCancelToken){is_set, (void *)&is_half_way};
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_measure(s.scene, &s.options, &error));
    ck_assert(g_error_matches(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED));
}
END_TEST

START_TEST(work_follows_the_input_and_not_the_space) {
    g_auto(Stage) s = stage_new(BN_SCENE_BUILT, 0);
    add_box(&s, WORLD, -1e6, -1e6, -16, 1e6, 1e6, 0);
    for (int i = 0; i < 20; i++)
        add_box(&s, DETAIL, 900000 + 100 * i, 0, 0, 900040 + 100 * i, 500, 64);
    ck_assert_double_eq_tol(bn_ground_summary(stage_ground(&s))->area, 4e12, 1);
    ck_assert_int_lt(bn_ground_summary(s.ground)->tiles_built, 200);
    assert_near(sample_at(&s, 900070, 250, 8).width, 60);
}
END_TEST

START_TEST(a_ray_picks_the_nearest_ground_in_range) {
    g_auto(Stage) s = stage_new(BN_SCENE_CARVED, 0);
    add_box(&s, ROOM, 0, 0, 0, 256, 256, 128);
    add_box(&s, DETAIL, 0, 0, 56, 256, 256, 64);
    BnVec3 from = {0, 100, 100}, down = {1, 0, -1}, hit;
    ck_assert(bn_ground_pick(stage_ground(&s), from, down, -INFINITY, INFINITY, &hit));
    assert_near(hit.x, 36);
    ck_assert(bn_ground_pick(s.ground, from, down, -INFINITY, 50, &hit));
    assert_near(hit.x, 100);
    ck_assert(!bn_ground_pick(s.ground, from, (BnVec3){9, 0, -1}, -INFINITY, INFINITY, &hit));
}
END_TEST

static GBytes *bytes_of(const BnEntry *entry) {
    GByteArray *bytes = g_byte_array_new();
    bn_entry_to_bytes(entry, bytes);
    return g_byte_array_free_to_bytes(bytes);
}

/* The two builds lie at different addresses, in memory that held different things before. */
START_TEST(cache_entries_hold_nothing_but_what_was_measured) {
    g_auto(Stage) first = yard();
    g_auto(Stage) second = yard();
    const BnGround *a = stage_ground(&first), *b = stage_ground(&second);
    ck_assert_int_gt(a->n_work, 0);
    for (int i = 0; i < 3 * a->n_work; i++) {
        const BnBlockWork *own = &a->work[i / 3], *other = &b->work[i / 3];
        g_autoptr(GBytes) x = bytes_of((BnEntry *[]){own->cut, own->portals, own->patches}[i % 3]);
        g_autoptr(GBytes) y =
            bytes_of((BnEntry *[]){other->cut, other->portals, other->patches}[i % 3]);
        ck_assert(g_bytes_equal(x, y));
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("navigator");
    tcase_add_loop_test(tests, threads_and_tile_size_change_no_bit, 0, 3);
    tcase_add_loop_test(tests, edits_through_a_cache_equal_a_fresh_build, 0, 2);
    tcase_add_test(tests, an_edit_measures_only_the_tiles_near_it_and_its_undo_none);
    tcase_add_test(tests, a_stored_ground_comes_back_whole);
    tcase_add_test(tests, clip_variants_share_what_is_far_from_clip);
    tcase_add_loop_test(tests, clip_variants_are_the_same_however_they_are_measured, 0, 3);
    tcase_add_loop_test(tests, a_failed_write_leaves_nothing_behind, 0, 2);
    tcase_add_loop_test(tests, a_bad_file_is_refused_with_the_cause, 0, 5);
    tcase_add_test(tests, cache_entries_hold_nothing_but_what_was_measured);
    tcase_add_test(tests, measuring_can_be_stopped);
    tcase_add_test(tests, work_follows_the_input_and_not_the_space);
    tcase_add_test(tests, a_ray_picks_the_nearest_ground_in_range);
    return suite_of(tests);
}
