/* After any run of edits, the ground built through one cache is that of a fresh build. */
#include "map/edit/edit.h"
#include "map/read/read.h"
#include "plugin/build/build.h"
#include "plugin/entities/fields.h"
#include "props/role.h"
#include "tests/map/fixture.h"

enum { N_SEEDS = 4, N_EDITS = 25 };

static double on_grid(GRand *random, int radius) {
    return 8.0 * g_rand_int_range(random, -radius / 8, radius / 8 + 1);
}

static void add_box(BnEdit *edit, BnId entity, GRand *random) {
    BnVec3 low = {on_grid(random, 640), on_grid(random, 512), on_grid(random, 64)};
    BnBox box = {low, bn_add3(low, (BnVec3){96, 40, 48})};
    bn_edit_add_box(edit, entity, box, g_rand_boolean(random) ? "stone" : "*water", NULL);
}

/* One that is refused leaves the map as it was, which does no harm here. */
static void edit_at_random(BnEdit *edit, const BnGame *game, GRand *random) {
    const BnMap *map = bn_edit_map(edit);
    const BnEntity *entity = &map->entities[g_rand_int_range(random, 0, map->n_entities)];
    BnId id = entity->n_brushes ? entity->brushes[g_rand_int_range(random, 0, entity->n_brushes)].id
                                : entity->id;
    BnTransform motion = {
        .degrees = 5.0 * g_rand_int_range(random, 0, 2),
        .offset = {on_grid(random, 64), on_grid(random, 64), on_grid(random, 16)}};
    switch (g_rand_int_range(random, 0, 7)) {
    case 0: bn_edit_delete(edit, BN_ONE_ID(id), NULL); break;
    case 1:
        bn_edit_move_face(edit, id, g_rand_int_range(random, 0, 4), motion.offset.x, NULL);
        break;
    case 2: bn_edit_set_key(edit, BN_ONE_ID(id), BN_TRAVEL_COST_KEY, "3", NULL); break;
    case 3:
        bn_edit_set_key(edit, BN_ONE_ID(id), BN_ROLE_KEY,
                        bn_role_names[g_rand_int_range(random, 0, 4)], NULL);
        break;
    case 4: add_box(edit, entity->n_brushes ? entity->id : map->world->id, random); break;
    default: bn_edit_transform(edit, game, BN_ONE_ID(id), motion, NULL);
    }
}

static void assert_same_patch(const BnPatch *a, const BnPatch *b) {
    ck_assert_int_eq(a->shape.count, b->shape.count);
    for (int i = 0; i < a->shape.count; i++) {
        BnVec2 at = a->shape.points[i];
        BnSample x = bn_patch_sample(a, at), y = bn_patch_sample(b, at);
        ck_assert(bn_distance2(at, b->shape.points[i]) == 0 && x.z == y.z &&
                  x.headroom == y.headroom && x.width == y.width &&
                  x.water_depth == y.water_depth && x.travel_cost == y.travel_cost &&
                  x.liquid == y.liquid && x.source == y.source);
    }
}

/* Returns how many tiles came from the cache. */
static int compare_builds(BnBuildInput input) {
    g_autoptr(BnBuild) kept = bn_build_run(&input, NULL);
    input.cache = NULL;
    g_autoptr(BnBuild) fresh = bn_build_run(&input, NULL);
    size_t count = bn_ground_summary(fresh->ground)->n_patches;
    ck_assert_uint_eq(bn_ground_summary(kept->ground)->n_patches, count);
    ck_assert_int_eq(kept->n_warnings, fresh->n_warnings);
    for (size_t i = 0; i < count; i++)
        assert_same_patch(bn_ground_patch(kept->ground, i), bn_ground_patch(fresh->ground, i));
    return bn_ground_summary(kept->ground)->tiles_cached;
}

START_TEST(a_cache_changes_no_patch) {
    g_autoptr(BnMap) sample = bn_map_read(SOURCE_ROOT "/data/samples/undercroft.map", NULL);
    g_autoptr(BnSettings) settings =
        bn_settings_load("a.map", (const char *[]){"tile_size=256", NULL}, NULL);
    g_autoptr(BnGame) game = bn_game_load("general", NULL);
    g_autoptr(BnCache) cache = bn_cache_new(BN_CACHE_DEFAULT_SIZE);
    g_autoptr(BnModelCache) models = bn_model_cache_new();
    g_autoptr(BnEdit) edit = bn_edit_new(sample);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    BnBuildInput input = {.game = game, .settings = settings, .models = models, .cache = cache};
    int n_cached = 0;
    for (int i = 0; i < N_EDITS; i++) {
        edit_at_random(edit, game, random);
        input.map = bn_edit_map(edit);
        n_cached += compare_builds(input);
    }
    ck_assert_int_gt(n_cached, N_EDITS);
    ck_assert_str_ne(input.map->text.bytes, sample->text.bytes);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("plugin");
    tcase_add_loop_test(add_case_in_folder(suite, "edits"), a_cache_changes_no_patch, 0, N_SEEDS);
    return suite;
}
