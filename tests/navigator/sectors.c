/* Loads sectors from their bytes in every combination, and compares each with one build of the same
 * geometry. */
#include "navigator/ground/storage.h"
#include "navigator/router/router.h"
#include "navigator/sector/build.h"
#include "tests/navigator/scenes.h"

enum { MAX_SECTORS = 10, N_PROBES = 150, N_ROUTES = 6 };

typedef struct SectorWorld {
    BnSectorSource sources[MAX_SECTORS];
    BnSector *sectors[MAX_SECTORS];
    BnSectorWork work[MAX_SECTORS];
    int count;
    BnMeasureOptions options;
} SectorWorld;

static void world_clear(SectorWorld *world) {
    for (int i = 0; i < world->count; i++) {
        bn_scene_free((BnScene *)world->sources[i].scene);
        bn_sector_unref(world->sectors[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SectorWorld, world_clear)

static SectorWorld world_new(void) {
    SectorWorld world = {.options = bn_measure_defaults()};
    world.options.threads = 1;
    return world;
}

static Stage add_sector(SectorWorld *world, const char *name, BnSceneKind kind) {
    Stage stage = stage_new(kind, 0);
    world->sources[world->count++] = (BnSectorSource){
        .guid = bn_guid_of_name(name), .name = name, .note = "", .scene = stage.scene};
    return stage;
}

static Stage stage_of(const SectorWorld *world, int index) {
    return (Stage){.scene = (BnScene *)world->sources[index].scene};
}

static void set_box(SectorWorld *world, int index, BnRect box) {
    world->sources[index].has_box = true;
    world->sources[index].box = box;
}

static BnSector *through_bytes(const BnSector *sector) {
    g_autoptr(GBytes) bytes = bn_sector_bytes(sector);
    g_autoptr(GError) error = NULL;
    BnSector *read =
        bn_sector_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "file", &error);
    ck_assert_msg(read, "%s", error->message);
    return read;
}

/* Builds every sector, reusing the earlier ones if there are any. */
static bool try_to_build(SectorWorld *world, GError **error) {
    g_autoptr(BnSectorLayout) plan =
        bn_sector_layout_new(world->sources, world->count, &world->options, error);
    for (int i = 0; plan && i < world->count; i++) {
        g_autoptr(BnSector) built =
            bn_sector_build(plan, i, world->sectors[i], &world->work[i], error);
        if (!built) return false;
        bn_sector_unref(world->sectors[i]);
        world->sectors[i] = through_bytes(built);
    }
    return plan != NULL;
}

static void build(SectorWorld *world) {
    g_autoptr(GError) error = NULL;
    ck_assert_msg(try_to_build(world, &error), "%s", error->message);
}

/* `loaded` has a bit for each sector. They are passed starting at `first`, wrapping around. */
static BnGround *join(const SectorWorld *world, unsigned loaded, int first,
                      const BnGround *earlier) {
    BnSector *sectors[MAX_SECTORS];
    int count = 0;
    for (int i = first; i < first + world->count; i++)
        if (loaded >> i % world->count & 1) sectors[count++] = world->sectors[i % world->count];
    g_autoptr(GError) error = NULL;
    BnGround *ground = bn_sectors_join(sectors, count, earlier, &world->options, &error);
    ck_assert_msg(ground && bn_ground_finish(ground, &error), "%s", error->message);
    return ground;
}

static BnGround *build_as_one(const SectorWorld *world, unsigned loaded) {
    BnScene *whole = bn_scene_new(bn_scene_contents(world->sources[0].scene).kind);
    for (int i = 0; i < world->count; i++) {
        BnSceneContents scene = bn_scene_contents(world->sources[i].scene);
        if (!(loaded >> i & 1)) continue;
        for (int k = 0; k < scene.n_elements; k++)
            bn_scene_add(whole, &scene.elements[k].element, 0);
        for (int k = 0; k < scene.n_seeds; k++) bn_scene_add_seed(whole, scene.seeds[k], 0);
        for (int k = 0; k < scene.n_devices; k++) bn_scene_add_device(whole, &scene.devices[k]);
    }
    BnGround *ground = bn_measure(whole, &world->options, NULL);
    bn_scene_free(whole);
    return ground;
}

static void assert_refused(BnSector *a, BnSector *b, const char *cause) {
    BnMeasureOptions options = bn_measure_defaults();
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_sectors_join((BnSector *[]){a, b}, 2, NULL, &options, &error));
    assert_error(error, cause);
}

/* ---- Comparing ---- */

static BnRouter *router_of(BnGround *ground) {
    BnProfile walker = BN_PROFILE_DEFAULT;
    walker.width = 32;
    walker.height = 56;
    walker.max_slope = 45;
    walker.step = 18;
    walker.wade_share = 0.5;
    return bn_router_new(ground, &walker, &(BnRouterOptions){.link_cost = 32, .threads = 1}, NULL);
}

static BnVec3 random_point(BnBox bounds, GRand *random) {
    double x = g_rand_double_range(random, bounds.low.x - 8, bounds.high.x + 8);
    double y = g_rand_double_range(random, bounds.low.y - 8, bounds.high.y + 8);
    return (BnVec3){x, y, g_rand_double_range(random, bounds.low.z, bounds.high.z + 40)};
}

/* Width is exact only between parallel edges, and elsewhere depends on how the floor is cut up. */
static void assert_same_probe(const BnGround *joined, const BnGround *whole, BnVec3 at) {
    const BnPatch *found = bn_ground_probe(joined, at), *expected = bn_ground_probe(whole, at);
    ck_assert_msg(!found == !expected, "ground at %g %g %g", at.x, at.y, at.z);
    if (!found) return;
    BnSample a = bn_patch_sample(found, bn_xy(at)), b = bn_patch_sample(expected, bn_xy(at));
    assert_near(a.z, b.z);
    assert_near(bn_min(a.headroom, BN_VOID_HEIGHT), bn_min(b.headroom, BN_VOID_HEIGHT));
    assert_near(a.slope, b.slope);
    assert_near(a.water_depth, b.water_depth);
    ck_assert(a.travel_cost == b.travel_cost && a.source == b.source && a.liquid == b.liquid);
    ck_assert_msg(fabs(a.width - b.width) <= 0.02 * b.width + 0.01, "width %g, not %g, at %g %g %g",
                  a.width, b.width, at.x, at.y, a.z);
}

static BnVec3 random_location(const BnRouter *router, GRand *random) {
    const BnNavPolygon *polygon =
        bn_router_polygon(router, g_rand_int_range(random, 0, bn_router_n_polygons(router)));
    BnVec2 at = bn_polygon_centre(polygon->shape);
    return bn_with_z(at, bn_field_at(polygon->height, at));
}

/* Returns how many were found. Each may cost 1% more than the cheapest. */
static int assert_same_routes(BnGround *joined, BnGround *whole, GRand *random) {
    g_autoptr(BnRouter) tested = router_of(joined);
    g_autoptr(BnRouter) model = router_of(whole);
    int n_found = 0;
    for (int i = 0; i < N_ROUTES && bn_router_n_polygons(model); i++) {
        BnVec3 from = random_location(model, random), to = random_location(model, random);
        g_autoptr(BnRoute) found = bn_router_route(tested, from, to, NULL);
        g_autoptr(BnRoute) expected = bn_router_route(model, from, to, NULL);
        ck_assert_int_eq(found->found, expected->found);
        if (found->found)
            ck_assert_double_eq_tol(found->cost, expected->cost, 0.01 * expected->cost + 0.01);
        n_found += found->found;
    }
    return n_found;
}

static int assert_same_ground(BnGround *joined, BnGround *whole, GRand *random) {
    for (unsigned passes = 0; passes <= BN_CLIP_PLAYER; passes++) {
        const BnGround *variant = bn_ground_for(joined, passes),
                       *model = bn_ground_for(whole, passes);
        ck_assert_double_eq_tol(variant->summary.area, model->summary.area, 1);
        for (int i = 0; i < N_PROBES && model->summary.n_patches; i++)
            assert_same_probe(variant, model, random_point(model->summary.bounds, random));
    }
    return assert_same_routes(joined, whole, random);
}

/* Joins every allowed combination, in a random order, each from the one before. `exclusive` has the
 * bits of the two sectors that are exclusive, if any. */
static void assert_every_combination(const SectorWorld *world, unsigned exclusive, GRand *random) {
    unsigned n_combinations = 1U << world->count;
    unsigned stride = (unsigned)g_rand_int(random) | 1, start = (unsigned)g_rand_int(random);
    g_autoptr(BnGround) ground = NULL;
    int n_routes = 0;
    for (unsigned i = 0; i < n_combinations; i++) {
        unsigned loaded = (start + i * stride) % n_combinations;
        if (exclusive && (loaded & exclusive) == exclusive) continue;
        g_autoptr(BnGround) before = ground;
        ground = join(world, loaded, g_rand_int_range(random, 0, world->count), before);
        g_autoptr(BnGround) afresh = join(world, loaded, 0, NULL);
        g_autoptr(GBytes) bytes = bnav_bytes(ground);
        g_autoptr(GBytes) expected = bnav_bytes(afresh);
        ck_assert(g_bytes_equal(bytes, expected));
        g_autoptr(BnGround) whole = build_as_one(world, loaded);
        n_routes += assert_same_ground(ground, whole, random);
    }
    ck_assert_int_gt(n_routes, 0);
}

/* ---- Random worlds ---- */

/* Mostly on a coarse grid, so that faces are flush and lie on the borders of tiles. */
static double random_length(GRand *random, int low, int high) {
    double length = 32 * g_rand_int_range(random, low / 32, high / 32 + 1);
    return g_rand_int_range(random, 0, 4) ? length : length + g_rand_double_range(random, 0, 9);
}

static void add_random_thing(Stage *stage, BnRect area, GRand *random) {
    double x = random_length(random, (int)area.low.x, (int)area.high.x - 64);
    double y = random_length(random, (int)area.low.y, (int)area.high.y - 64);
    double width = random_length(random, 32, 160), depth = random_length(random, 32, 160);
    BnElement clip = DETAIL, room = ROOM;
    clip.clip = BN_CLIP_PLAYER;
    room.travel_cost = g_rand_int_range(random, 2, 4);
    switch (g_rand_int_range(random, 0, 7)) {
    case 0: add_box(stage, DETAIL, x, y, -8, x + width, y + depth, 0); break;
    case 1: add_box(stage, DETAIL, x, y, 48, x + width, y + depth, 64); break;
    case 2: add_ramp(stage, DETAIL, (BnRect){{x, y}, {x + width, y + depth}}, -8, 0, 16); break;
    case 3: add_box(stage, LIQUID(BN_LIQUID_WATER), x, y, 0, x + width, y + depth, 12); break;
    case 4: add_box(stage, clip, x, y, 0, x + width, y + depth, 96); break;
    case 5: add_box(stage, room, x, y, 0, x + width, y + depth, 128); break;
    default: add_box(stage, DETAIL, x, y, 0, x + width, y + depth, 80); break;
    }
}

static void add_random_sector(SectorWorld *world, const char *name, BnSceneKind kind,
                              GRand *random) {
    Stage stage = add_sector(world, name, kind);
    BnVec2 low;
    low.x = 128 * g_rand_int_range(random, -4, 1);
    low.y = 128 * g_rand_int_range(random, -3, 0);
    BnRect area = {low, {low.x + 512, low.y + 384}};
    if (kind == BN_SCENE_CARVED)
        add_box(&stage, ROOM, low.x, low.y, 0, area.high.x, area.high.y, 128);
    else if (g_rand_int_range(random, 0, 3))
        add_box(&stage, WORLD, low.x, low.y, -16, area.high.x, area.high.y, 0);
    else
        add_shell(&stage, (BnBox){bn_with_z(low, 0), bn_with_z(area.high, 160)});
    if (g_rand_boolean(random)) add_seed(&stage, low.x + 40, low.y + 40, 140);
    for (int i = 0; i < 4; i++) add_random_thing(&stage, area, random);
}

START_TEST(a_random_world_is_the_same_in_sectors_as_in_one_build) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(SectorWorld) world = world_new();
    world.options.tile_size = 256 << _i % 3;
    static const char *const names[] = {"a", "b", "c", "d"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        add_random_sector(&world, names[i], _i % 2 ? BN_SCENE_CARVED : BN_SCENE_BUILT, random);
    world.sources[1].exclusive_with = (const int[]){3};
    world.sources[1].n_exclusive_with = 1;
    build(&world);
    assert_every_combination(&world, 1 << 1 | 1 << 3, random);
}
END_TEST

/* ---- A plain that meets a hill ---- */

enum { PLAIN, HILL, TOWER, RUINS };

/* The hill starts under the plain, and comes through it at y = 896. It is 128 high at y = 1408. */
static SectorWorld plain_and_hill(void) {
    SectorWorld world = world_new();
    Stage plain = add_sector(&world, "plain", BN_SCENE_BUILT);
    add_box(&plain, WORLD, 0, 0, -64, 512, 1000, 0);
    add_seed(&plain, 64, 64, 24);
    Stage hill = add_sector(&world, "hill", BN_SCENE_BUILT);
    add_ramp(&hill, WORLD, (BnRect){{0, 768}, {512, 1408}}, -64, -32, 128);
    add_box(&hill, WORLD, 0, 1408, -64, 512, 2048, 128);
    return world;
}

/* The tower bars the plain from side to side, and its ruins are a step. */
static void add_tower_and_ruins(SectorWorld *world) {
    static const int exclusive[] = {TOWER};
    Stage tower = add_sector(world, "tower", BN_SCENE_BUILT);
    add_box(&tower, DETAIL, 0, 600, 0, 512, 700, 300);
    Stage ruins = add_sector(world, "ruins", BN_SCENE_BUILT);
    add_box(&ruins, DETAIL, 0, 600, 0, 512, 700, 12);
    world->sources[RUINS].exclusive_with = exclusive;
    world->sources[RUINS].n_exclusive_with = 1;
}

static double length_to_the_top(const SectorWorld *world, unsigned loaded) {
    g_autoptr(BnGround) ground = join(world, loaded, 0, NULL);
    g_autoptr(BnRouter) router = router_of(ground);
    g_autoptr(BnRoute) route =
        bn_router_route(router, (BnVec3){256, 100, 0}, (BnVec3){256, 1900, 128}, NULL);
    return route->found ? route->length : INFINITY;
}

#define LENGTH_TO_THE_TOP (796 + hypot(512, 128) + 492)

static double height_in(const SectorWorld *world, unsigned loaded, double y) {
    g_autoptr(BnGround) ground = join(world, loaded, 0, NULL);
    return height_at(ground, 256, y);
}

START_TEST(a_plain_meets_a_hill) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(SectorWorld) world = plain_and_hill();
    build(&world);
    ck_assert_int_eq(bn_sector_info(world.sectors[PLAIN])->n_chunks, 0);
    ck_assert_int_eq(bn_sector_info(world.sectors[HILL])->n_chunks, 1);
    assert_near(height_in(&world, 1 << HILL, 800), -24);
    assert_near(height_in(&world, 1 << HILL | 1 << PLAIN, 800), 0);
    assert_near(height_in(&world, 1 << PLAIN, 960), 0);
    assert_near(height_in(&world, 1 << HILL | 1 << PLAIN, 960), 16);
    assert_near(length_to_the_top(&world, 1 << HILL | 1 << PLAIN), LENGTH_TO_THE_TOP);
    assert_every_combination(&world, 0, random);
}
END_TEST

START_TEST(exclusive_sectors_join_their_neighbours_but_not_each_other) {
    g_auto(SectorWorld) world = plain_and_hill();
    add_tower_and_ruins(&world);
    build(&world);
    /* With the plain, the hill, and both. */
    ck_assert_int_eq(bn_sector_info(world.sectors[TOWER])->n_chunks, 3);
    ck_assert_int_eq(bn_sector_info(world.sectors[RUINS])->n_chunks, 3);
    ck_assert(isinf(length_to_the_top(&world, 1 << PLAIN | 1 << HILL | 1 << TOWER)));
    assert_near(length_to_the_top(&world, 1 << PLAIN | 1 << HILL | 1 << RUINS), LENGTH_TO_THE_TOP);
    assert_refused(world.sectors[TOWER], world.sectors[RUINS], "they are exclusive");
    assert_refused(world.sectors[HILL], world.sectors[HILL], "the same GUID");
}
END_TEST

START_TEST(cell_boxes_need_no_chunks_unless_an_overlap_is_asked_for) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_auto(SectorWorld) world = plain_and_hill();
    set_box(&world, PLAIN, (BnRect){{0, 0}, {512, 1024}});
    set_box(&world, HILL, (BnRect){{0, 1024}, {512, 2048}});
    build(&world);
    ck_assert_int_eq(bn_sector_info(world.sectors[PLAIN])->n_chunks, 0);
    ck_assert_int_eq(bn_sector_info(world.sectors[HILL])->n_chunks, 0);
    assert_near(height_in(&world, 1 << PLAIN, 960), 16);
    ck_assert(isinf(height_in(&world, 1 << PLAIN, 1100)) &&
              isinf(height_in(&world, 1 << HILL, 960)));
    g_autoptr(BnGround) both = join(&world, 1 << PLAIN | 1 << HILL, 0, NULL);
    g_autoptr(BnGround) whole = build_as_one(&world, 1 << PLAIN | 1 << HILL);
    ck_assert_int_gt(assert_same_ground(both, whole, random), 0);

    world.sources[HILL].overlaps = (const int[]){PLAIN};
    world.sources[HILL].n_overlaps = 1;
    add_tower_and_ruins(&world);
    build(&world);
    assert_near(height_in(&world, 1 << PLAIN, 960), 0);
    assert_near(height_in(&world, 1 << PLAIN | 1 << HILL, 960), 16);
    assert_near(height_in(&world, 1 << PLAIN, 650), 0);
    ck_assert(isinf(length_to_the_top(&world, 1 << PLAIN | 1 << HILL | 1 << TOWER)));
    assert_near(length_to_the_top(&world, 1 << PLAIN | 1 << HILL | 1 << RUINS), LENGTH_TO_THE_TOP);
}
END_TEST

START_TEST(a_cell_box_that_cuts_a_hall_is_no_leak) {
    g_auto(SectorWorld) world = world_new();
    Stage west = add_sector(&world, "west", BN_SCENE_BUILT);
    add_shell(&west, (BnBox){{32, 32, 0}, {992, 480, 100}});
    add_seed(&west, 64, 64, 24);
    add_sector(&world, "east", BN_SCENE_BUILT);
    set_box(&world, 0, (BnRect){{0, 0}, {512, 512}});
    set_box(&world, 1, (BnRect){{512, 0}, {1024, 512}});
    build(&world);
    g_autoptr(BnGround) half = join(&world, 1, 0, NULL);
    g_autoptr(BnGround) both = join(&world, 3, 0, half);
    assert_near(half->summary.area, 480 * 448);
    assert_near(both->summary.area, 960 * 448);
}
END_TEST

START_TEST(a_sector_that_stops_a_hole_puts_the_roof_outside) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_auto(SectorWorld) world = world_new();
    Stage hall = add_sector(&world, "hall", BN_SCENE_BUILT);
    add_box(&hall, WORLD, 0, 0, -16, 1024, 512, 0);
    add_box(&hall, WORLD, 0, 0, 100, 1024, 512, 116);
    add_box(&hall, WORLD, 0, 0, 0, 1024, 16, 100);
    add_box(&hall, WORLD, 0, 496, 0, 1024, 512, 100);
    add_box(&hall, WORLD, 0, 0, 0, 16, 512, 100);
    add_seed(&hall, 64, 64, 24);
    Stage wall = add_sector(&world, "wall", BN_SCENE_BUILT);
    add_box(&wall, WORLD, 1024, 0, -16, 1040, 512, 116);
    build(&world);
    ck_assert_int_eq(bn_sector_info(world.sectors[1])->n_chunks, 0); /* they only touch */
    assert_near(height_in(&world, 1, 256), 116);
    assert_near(height_in(&world, 3, 256), 0);
    assert_every_combination(&world, 0, random);
}
END_TEST

START_TEST(a_teleporter_leads_into_a_sector_once_it_is_loaded) {
    g_auto(SectorWorld) world = world_new();
    Stage near = add_sector(&world, "near", BN_SCENE_BUILT);
    add_box(&near, WORLD, 0, 0, -16, 512, 512, 0);
    BnPlane planes[6];
    bn_box_planes((BnBox){{200, 300, 0}, {300, 400, 64}}, planes);
    bn_scene_add_device(near.scene, &(BnDevice){.kind = BN_LINK_TELEPORT,
                                                .planes = planes,
                                                .n_planes = 6,
                                                .to = {256, 1800, 150}});
    Stage far = add_sector(&world, "far", BN_SCENE_BUILT);
    add_box(&far, WORLD, 0, 0, -16, 512, 512, 0);
    world.sources[1].offset = (BnVec3){0, 1536, 128};
    build(&world);
    ck_assert(isinf(length_to_the_top(&world, 1)));
    ck_assert(isfinite(length_to_the_top(&world, 3)));
}
END_TEST

/* ---- Building again ---- */

static bool have_same_bytes(const BnSector *a, const BnSector *b) {
    g_autoptr(GBytes) first = bn_sector_bytes(a);
    g_autoptr(GBytes) second = bn_sector_bytes(b);
    return g_bytes_equal(first, second);
}

START_TEST(only_what_changed_is_cut_again_and_stale_files_are_refused) {
    g_auto(SectorWorld) world = plain_and_hill();
    build(&world);
    g_autoptr(BnSector) old_hill = bn_sector_ref(world.sectors[HILL]);
    Stage plain = stage_of(&world, PLAIN);
    add_box(&plain, DETAIL, 100, 100, 0, 140, 140, 40);
    build(&world);
    ck_assert(world.work[PLAIN].n_tiles == 1 && world.work[HILL].n_chunks == 0);
    ck_assert(have_same_bytes(old_hill, world.sectors[HILL]));

    add_box(&plain, DETAIL, 100, 800, 0, 140, 840, 40);
    build(&world);
    ck_assert(world.work[HILL].n_tiles == 0 && world.work[HILL].n_chunks == 1);
    assert_refused(world.sectors[PLAIN], old_hill, "not built from the same geometry");

    g_autoptr(BnSector) mended = g_steal_pointer(&world.sectors[HILL]);
    build(&world);
    ck_assert_int_eq(world.work[HILL].n_tiles, 3);
    ck_assert(have_same_bytes(mended, world.sectors[HILL]));

    world.options.rules.stair_rise = 20;
    build(&world);
    ck_assert_int_eq(world.work[PLAIN].n_tiles, 2);
    assert_refused(world.sectors[PLAIN], mended, "stair_rise differs");
}
END_TEST

START_TEST(eight_storeys_may_share_a_tile_but_not_nine) {
    static const char *const names[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    g_auto(SectorWorld) world = world_new();
    for (int i = 0; i < 8; i++) {
        Stage storey = add_sector(&world, names[i], BN_SCENE_BUILT);
        add_box(&storey, WORLD, 0, 0, 100 * i - 10, 256, 256, 100 * i);
    }
    build(&world);
    g_autoptr(BnGround) ground = join(&world, 1 << 0 | 1 << 3 | 1 << 7, 0, NULL);
    BnVec3 at = {99, 99, 350};
    assert_near(bn_patch_sample(bn_ground_probe(ground, at), bn_xy(at)).headroom, 390);
    Stage roof = add_sector(&world, names[8], BN_SCENE_BUILT);
    add_box(&roof, WORLD, 0, 0, 900, 256, 256, 910);
    g_autoptr(GError) error = NULL;
    ck_assert(!try_to_build(&world, &error));
    assert_error(error, "too many sectors overlap in the tile from 0 0");
}
END_TEST

static void assert_unread(const char *bytes, size_t size, const char *cause) {
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_sector_parse(bytes, size, "file", &error));
    assert_error(error, cause);
}

START_TEST(a_damaged_file_is_refused_with_the_cause) {
    g_auto(SectorWorld) world = plain_and_hill();
    build(&world);
    gsize size = 0;
    g_autofree char *bytes = g_bytes_unref_to_data(bn_sector_bytes(world.sectors[HILL]), &size);
    assert_unread(bytes, size - 1, "cut off");
    assert_unread(bytes + 1, size - 1, "not a .bnsector");
    bytes[size / 2] ^= 1;
    assert_unread(bytes, size, "checksum");
    bytes[8]++;
    assert_unread(bytes, size, "later version");
}
END_TEST

/* The value is that of Python's uuid.uuid5. */
START_TEST(a_guid_follows_from_its_name) {
    BnGuid guid = bn_guid_of_name("valley/hill"), parsed;
    ck_assert_str_eq(bn_guid_text(guid).text, "aa12193e-b646-57ec-8cf8-87230071243a");
    ck_assert(bn_guid_parse(bn_guid_text(guid).text, &parsed) && bn_guids_equal(guid, parsed));
    ck_assert(!bn_guid_parse("valley", &parsed));
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("sectors");
    tcase_add_loop_test(tests, a_random_world_is_the_same_in_sectors_as_in_one_build, 0,
                        n_seeds(4));
    /* With these seeds, a short route bends where two portal edges meet. */
    tcase_add_loop_test(tests, a_random_world_is_the_same_in_sectors_as_in_one_build, 49, 50);
    tcase_add_loop_test(tests, a_random_world_is_the_same_in_sectors_as_in_one_build, 240, 241);
    tcase_add_test(tests, a_plain_meets_a_hill);
    tcase_add_test(tests, exclusive_sectors_join_their_neighbours_but_not_each_other);
    tcase_add_test(tests, cell_boxes_need_no_chunks_unless_an_overlap_is_asked_for);
    tcase_add_test(tests, a_cell_box_that_cuts_a_hall_is_no_leak);
    tcase_add_test(tests, a_sector_that_stops_a_hole_puts_the_roof_outside);
    tcase_add_test(tests, a_teleporter_leads_into_a_sector_once_it_is_loaded);
    tcase_add_test(tests, only_what_changed_is_cut_again_and_stale_files_are_refused);
    tcase_add_test(tests, eight_storeys_may_share_a_tile_but_not_nine);
    tcase_add_test(tests, a_damaged_file_is_refused_with_the_cause);
    tcase_add_test(tests, a_guid_follows_from_its_name);
    return suite_of(tests);
}
