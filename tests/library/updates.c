/* After random edits, switches and loads of sectors, a world answers to the bit as a fresh one
 * does. Its probes and its summary, which go block by block, are also held against a whole build.
 */
#include "library/marshal.h"
#include "navigator/sector/build.h"
#include "tests/suite.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavWorld, brushnav_world_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavRoute, brushnav_route_free)

/* The level is a square of four quarters. A box has the id of its index plus 1, and belongs to the
 * quarter of its index modulo 4. The first four are the quarters' floors. */
enum { N_QUARTERS = 4, QUARTER = 600, N_BOXES = 64, N_CHANGES = 10, N_AGENTS = 2 };

typedef struct Box {
    BrushnavElement element;
    double degrees;
    BrushnavVec3 offset;
    bool is_closed;
    double cost;
} Box;

typedef struct Level {
    GRand *random;
    Box boxes[N_BOXES];
    GBytes *sectors[N_QUARTERS]; /* NULL unless it is streamed */
    bool is_loaded[N_QUARTERS];
} Level;

static void level_clear(Level *level) {
    g_rand_free(level->random);
    for (int i = 0; i < N_QUARTERS; i++) g_bytes_unref(level->sectors[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, level_clear)

static int roll(Level *level, int low, int end) {
    return g_rand_int_range(level->random, low, end);
}

static BrushnavVec3 corner_of(int quarter) {
    int column = quarter % 2, row = quarter / 2;
    return (BrushnavVec3){column * QUARTER, row * QUARTER, 0};
}

static BrushnavElement random_element(Level *level, int index) {
    static const BrushnavElementKind kinds[] = {BRUSHNAV_SOLID, BRUSHNAV_SOLID, BRUSHNAV_SOLID,
                                                BRUSHNAV_DOOR,  BRUSHNAV_DOOR,  BRUSHNAV_ROOM};
    BrushnavElement element = brushnav_element_defaults();
    BrushnavVec3 low = corner_of(index % N_QUARTERS);
    element.id = (uint64_t)index + 1;
    element.box = (BrushnavBox){{low.x, low.y, -16}, {low.x + QUARTER, low.y + QUARTER, 0}};
    if (index < N_QUARTERS) return element;
    element.kind = kinds[roll(level, 0, G_N_ELEMENTS(kinds))];
    if (element.kind == BRUSHNAV_SOLID && roll(level, 0, 5) == 0)
        element.clip = BRUSHNAV_CLIP_MONSTER;
    if (element.kind == BRUSHNAV_ROOM) element.travel_cost = roll(level, 1, 4);
    low.x += 4 * roll(level, 0, QUARTER / 4);
    low.y += 4 * roll(level, 0, QUARTER / 4);
    element.box = (BrushnavBox){low, low};
    element.box.high.x += 4 * roll(level, 2, 60);
    element.box.high.y += 4 * roll(level, 2, 60);
    element.box.high.z += 8 * roll(level, 1, 12);
    return element;
}

static Level level_new(int seed) {
    Level level = {.random = g_rand_new_with_seed((guint32)seed)};
    for (int i = 0; i < N_BOXES; i++) level.boxes[i].element = random_element(&level, i);
    return level;
}

/* A BrushnavThing is a scene under another name. */
static BnScene *scene_of(const Level *level, int first, int step) {
    BrushnavThing *thing = brushnav_thing_new();
    for (int i = first; i < N_BOXES; i += step)
        ck_assert(brushnav_thing_add(thing, &level->boxes[i].element, NULL));
    BrushnavVec3 corner = corner_of(first);
    if (first < N_QUARTERS)
        ck_assert(
            brushnav_thing_add_seed(thing, (BrushnavVec3){corner.x + 9, corner.y + 9, 150}, NULL));
    return (BnScene *)thing;
}

static void build_sectors(Level *level) {
    static const char *const names[] = {"a", "b", "c", "d"};
    BnSectorSource sources[N_QUARTERS];
    for (int i = 0; i < N_QUARTERS; i++)
        sources[i] = (BnSectorSource){bn_guid_of_name(names[i]), names[i], "",
                                      .scene = scene_of(level, i, N_QUARTERS)};
    BnMeasureOptions options = bn_measure_defaults();
    options.tile_size = 512;
    BnSectorLayout *layout = bn_sector_layout_new(sources, N_QUARTERS, &options, NULL);
    for (int i = 0; i < N_QUARTERS; i++) {
        g_autoptr(BnSector) sector = bn_sector_build(layout, i, NULL, NULL, NULL);
        level->sectors[i] = bn_sector_bytes(sector);
    }
    bn_sector_layout_free(layout);
    for (int i = 0; i < N_QUARTERS; i++) bn_scene_free((BnScene *)sources[i].scene);
}

/* ---- Worlds ---- */

static void put_box(BrushnavWorld *world, const Level *level, int index) {
    const Box *box = &level->boxes[index];
    ck_assert(brushnav_put(world, box->element.id, (BrushnavThing *)scene_of(level, index, N_BOXES),
                           NULL));
    ck_assert(brushnav_move(world, box->element.id, box->degrees, box->offset, NULL));
}

static void switch_box(BrushnavWorld *world, const Box *box) {
    brushnav_set_door_closed(world, box->element.id, box->is_closed);
    ck_assert(brushnav_set_room_cost(world, box->element.id, box->cost, NULL));
}

static BrushnavGuid load_quarter(BrushnavWorld *world, const Level *level, int quarter) {
    gsize size;
    const void *bytes = g_bytes_get_data(level->sectors[quarter], &size);
    BrushnavGuid guid;
    ck_assert(brushnav_sector_load_memory(world, bytes, size, &guid, NULL));
    return guid;
}

/* The agents are 1 and 2. The second jumps, passes the clip and has quick routes. */
static void add_agents(BrushnavWorld *world) {
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.width = 32;
    profile.height = 56;
    profile.step = 18;
    ck_assert_int_eq(brushnav_add_agent(world, &profile, NULL), 1);
    profile.drop = profile.jump_height = profile.jump_distance = 48;
    profile.passes_clip = BRUSHNAV_CLIP_MONSTER;
    profile.quick_routes = true;
    ck_assert_int_eq(brushnav_add_agent(world, &profile, NULL), N_AGENTS);
}

static BrushnavWorld *fresh_world(const Level *level) {
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.move_interval = 0;
    bool is_streamed = level->sectors[0] != NULL;
    BrushnavWorld *world =
        (is_streamed ? brushnav_world_new_streamed : brushnav_world_new)(&options, NULL);
    brushnav_begin(world);
    for (int i = 0; i < N_QUARTERS; i++)
        if (level->is_loaded[i]) load_quarter(world, level, i);
    for (int i = 0; i < N_BOXES; i++) {
        if (!is_streamed) put_box(world, level, i);
        switch_box(world, &level->boxes[i]);
    }
    brushnav_commit(world);
    ck_assert(brushnav_wait(world, NULL));
    add_agents(world);
    return world;
}

static void switch_some(BrushnavWorld *world, Level *level) {
    for (int count = roll(level, 0, 12); count > 0; count--) {
        Box *box = &level->boxes[roll(level, N_QUARTERS, N_BOXES)];
        box->is_closed = !box->is_closed;
        box->cost = roll(level, 0, 4);
        switch_box(world, box);
    }
}

static void edit_one(BrushnavWorld *world, Level *level) {
    int index = roll(level, N_QUARTERS, N_BOXES);
    Box *box = &level->boxes[index];
    if (roll(level, 0, 2)) {
        box->element = random_element(level, index);
        put_box(world, level, index);
        return;
    }
    box->degrees = roll(level, 0, 3) * 3.7;
    box->offset.x += roll(level, -40, 40);
    ck_assert(brushnav_move(world, box->element.id, box->degrees, box->offset, NULL));
}

/* ---- Answers ---- */

static BrushnavVec3 somewhere(Level *level) {
    double x = g_rand_double_range(level->random, 0, 2 * QUARTER);
    return (BrushnavVec3){x, g_rand_double_range(level->random, 0, 2 * QUARTER), 100};
}

#define ASSERT_SAME(a, b, member) ck_assert_mem_eq(&(a)->member, &(b)->member, sizeof(a)->member)

static void assert_same_probe(BrushnavWorld *world, BrushnavWorld *fresh, BrushnavAgent agent,
                              BrushnavVec3 at) {
    BrushnavProbe a = {.size = sizeof a}, b = a;
    ck_assert(brushnav_probe(world, agent, at, &a, NULL) ==
              brushnav_probe(fresh, agent, at, &b, NULL));
    ck_assert(a.z == b.z && a.headroom == b.headroom && a.width == b.width &&
              a.travel_cost == b.travel_cost && a.reason == b.reason);
}

/* Returns whether it was found. */
static bool assert_same_route(BrushnavWorld *world, BrushnavWorld *fresh, BrushnavAgent agent,
                              BrushnavVec3 from, BrushnavVec3 to) {
    g_autoptr(BrushnavRoute) a = brushnav_route(world, agent, from, to, NULL);
    g_autoptr(BrushnavRoute) b = brushnav_route(fresh, agent, from, to, NULL);
    ck_assert(!a->blocker == !b->blocker && a->n_points == b->n_points && a->cost == b->cost);
    if (a->blocker) ASSERT_SAME(a->blocker, b->blocker, reason);
    for (int i = 0; i < a->n_points; i++)
        ASSERT_SAME(brushnav_route_point(a, i), brushnav_route_point(b, i), at);
    return !a->blocker;
}

static BrushnavSummary summary_of(BrushnavWorld *world) {
    BrushnavSummary summary = {.size = sizeof summary};
    ck_assert(brushnav_summary(world, &summary, NULL));
    return summary;
}

/* Returns how many routes were found. It probes only some blocks, so that the next change finds the
 * others measured or not, as the world's thread has had the time. */
static int assert_answers_as_fresh(BrushnavWorld *world, Level *level) {
    ck_assert(brushnav_wait(world, NULL));
    g_autoptr(BrushnavWorld) fresh = fresh_world(level);
    int n_found = 0;
    for (int i = roll(level, 0, 2) ? 4 : 200; i > 0; i--)
        assert_same_probe(world, fresh, (BrushnavAgent)i % (N_AGENTS + 1), somewhere(level));
    for (BrushnavAgent i = 0; i < 6; i++) {
        BrushnavVec3 from = somewhere(level);
        n_found += assert_same_route(world, fresh, 1 + i % N_AGENTS, from, somewhere(level));
    }
    BrushnavSummary a = summary_of(world), b = summary_of(fresh);
    ck_assert(a.area == b.area && a.leaks == b.leaks);
    ASSERT_SAME(&a, &b, bounds);
    ASSERT_SAME(&a, &b, hole);
    return n_found;
}

START_TEST(an_edited_world_answers_as_a_fresh_one) {
    g_auto(Level) level = level_new(_i);
    g_autoptr(BrushnavWorld) world = fresh_world(&level);
    int n_found = 0;
    for (int i = 0; i < N_CHANGES; i++) {
        if (i % 3) edit_one(world, &level);
        if (i % 3 != 1) switch_some(world, &level);
        n_found += assert_answers_as_fresh(world, &level);
    }
    ck_assert_int_gt(n_found, N_CHANGES);
}
END_TEST

START_TEST(a_streamed_world_answers_as_a_fresh_one) {
    g_auto(Level) level = level_new(_i);
    build_sectors(&level);
    g_autoptr(BrushnavWorld) world = fresh_world(&level);
    BrushnavGuid guids[N_QUARTERS];
    int n_found = 0;
    for (int i = 0; i < N_CHANGES; i++) {
        int quarter = i < N_QUARTERS ? (i + _i) % N_QUARTERS : roll(&level, 0, N_QUARTERS);
        if (level.is_loaded[quarter])
            ck_assert(brushnav_sector_unload(world, guids[quarter], NULL));
        else
            guids[quarter] = load_quarter(world, &level, quarter);
        level.is_loaded[quarter] = !level.is_loaded[quarter];
        if (i % 2) switch_some(world, &level);
        n_found += assert_answers_as_fresh(world, &level);
    }
    ck_assert_int_gt(n_found, 0);
}
END_TEST

START_TEST(probes_and_the_summary_are_those_of_merged_patches) {
    g_auto(Level) level = level_new(_i);
    g_autoptr(BrushnavWorld) world = fresh_world(&level);
    BnScene *scene = scene_of(&level, 0, 1);
    BnMeasureOptions options = bn_measure_defaults();
    g_autoptr(BnGround) whole = bn_measure(scene, &options, NULL);
    bn_scene_free(scene);
    for (int i = 0; i < 400; i++) {
        BnVec3 at = bn_vec_in(somewhere(&level));
        const BnPatch *patch =
            bn_ground_probe(bn_ground_for(whole, i % 2 ? BN_CLIP_MONSTER : 0), at);
        BnSample expected = bn_patch_sample(patch, bn_xy(at));
        BrushnavProbe probe = {.size = sizeof probe};
        ck_assert(brushnav_probe(world, i % 2 ? N_AGENTS : 0, bn_vec_out(at), &probe, NULL));
        ck_assert(probe.z == expected.z && probe.travel_cost == expected.travel_cost);
        ck_assert_double_eq_tol(probe.width, expected.width, 0.01);
    }
    BrushnavSummary summary = summary_of(world);
    const BnGroundSummary *expected = bn_ground_summary(whole);
    ck_assert_double_eq_tol(summary.area, expected->area, 0.1);
    ASSERT_SAME(&summary, expected, bounds);
}
END_TEST

Suite *test_suite(void) {
    int count = n_seeds(2);
    TCase *tests = tcase_create("updates");
    tcase_add_loop_test(tests, an_edited_world_answers_as_a_fresh_one, 0, count);
    tcase_add_loop_test(tests, a_streamed_world_answers_as_a_fresh_one, 0, count);
    tcase_add_loop_test(tests, probes_and_the_summary_are_those_of_merged_patches, 0, count);
    return suite_of(tests);
}
