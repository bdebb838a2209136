/* Tests exports of small scenes, by reading them back with Detour's library and with Godot's rule
 * for merging edges. */
#include "export/export.h"
#include "tests/export/detour_loader.h"
#include "tests/export/godot_reader.h"
#include "tests/export/locations.h"
#include "tests/route/bodies.h"
#include "tests/route/random_scenes.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Detour, detour_free)

#define USUAL BN_EXPORT_OPTIONS_DEFAULT
#define FUNC_GODOT ((BnAxes){{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, 1.0 / 32})
#define Y_UP(p) ((float[]){(float)(p).x, (float)(p).z, (float)-(p).y})
#define IN_GODOT(p) ((BnVec3){(p).y / 32, (p).z / 32, (p).x / 32})
#define AT(x, y, z) ((BnVec3){x, y, z})

enum { FIRST = BN_DETOUR_FIRST_AGENT, SECOND = 2 * FIRST };

static BnRouter *router_for(Stage *stage, BnProfile profile) {
    return bn_router_new(stage_ground(stage), &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
}

static BnExport *export_for(Stage *stage, const BnProfile *profiles, int count, BnMeshFormat format,
                            BnExportOptions options, GError **error) {
    BnExportAgent agents[2] = {{"a \"b\"\n[c]", NULL}, {"d", NULL}};
    for (int i = 0; i < count; i++) agents[i].router = router_for(stage, profiles[i]);
    BnExport *export = bn_export_navmesh("a.tscn", format, agents, count, &options, error);
    for (int i = 0; i < count; i++) bn_router_unref(agents[i].router);
    return export;
}

static const GString *file_of(const BnExport *export, int index) {
    ck_assert_ptr_nonnull(export);
    return g_array_index(export->files, BnExportFile, index).bytes;
}

static Detour *load(const BnExport *export) {
    Detour *detour = detour_load(file_of(export, 0)->str, file_of(export, 0)->len);
    ck_assert_ptr_nonnull(detour);
    DetourCounts counts = detour_counts(detour);
    ck_assert_int_eq(counts.polygons, export->n_polygons);
    ck_assert_int_eq(counts.connections, export->n_links);
    ck_assert_int_eq(counts.loose_connections + counts.clockwise, 0);
    return detour;
}

static Detour *detour_of(Stage *stage, BnProfile profile, BnExportOptions options) {
    g_autoptr(BnExport) export = export_for(stage, &profile, 1, BN_MESH_DETOUR, options, NULL);
    return load(export);
}

static BnExportOptions tiled(double size) {
    BnExportOptions options = USUAL;
    options.tile_size = size;
    return options;
}

static DetourPath path_on(Detour *detour, BnVec3 from, BnVec3 to, int flags) {
    return detour_path(detour, Y_UP(from), Y_UP(to), 2, flags);
}

static DetourPoint nearest_on(Detour *detour, BnVec3 at) {
    return detour_nearest(detour, Y_UP(at), (float[]){0.01F, 64, 0.01F}, FIRST);
}

static GodotMap godot_of(Stage *stage, BnProfile profile, bool fine) {
    BnExportOptions options = USUAL;
    options.axes = FUNC_GODOT;
    g_autoptr(BnExport) export = export_for(stage, &profile, 1, BN_MESH_GODOT, options, NULL);
    GodotMap map = godot_read(file_of(export, 0)->str, fine ? 0.025F : 0.25F);
    ck_assert_int_eq(map.triangles->len, export->n_polygons);
    ck_assert_int_eq(map.n_crowded, 0);
    ck_assert_int_eq(map.n_misjoined, 0);
    ck_assert_int_eq(map.n_upturned, 0);
    return map;
}

/* 8 treads, each 16 deep and 8 higher, from y = 192 up to a landing at 64. */
static Stage stairs_new(void) {
    Stage stage = hall_new(0);
    for (int i = 0; i < 8; i++) add_across(&stage, DETAIL, 192 + 16 * i, 512, 0, 8 * (i + 1));
    return stage;
}

static double stair_height(double y) {
    return 8 * bn_clamp(floor((y - 176) / 16), 0, 8);
}

/* ---- Detour ---- */

START_TEST(a_path_bends_at_the_exact_corner_in_any_axes) {
    g_auto(Stage) stage = hall_new(0);
    add_box(&stage, OBSTACLE, 99.3, 128, 0, 192, 512, 400);
    BnExportOptions options = tiled(64);
    options.max_vertices = 3 + _i;
    float flip = _i % 2 ? 1 : -1;
    options.axes.rows[2].y = flip;
    g_autoptr(Detour) detour = detour_of(&stage, boxed(walker()), options);
    ck_assert_int_le(detour_counts(detour).max_vertices, 3 + _i);
    DetourPath path =
        detour_path(detour, (float[]){170, 0, flip * 100}, (float[]){70, 0, flip * 448}, 2, FIRST);
    ck_assert_int_eq(path.n_corners, 3);
    ck_assert_double_eq_tol(path.corners[1][0], 83.3, 0.02);
    ck_assert_double_eq_tol(path.corners[1][2], flip * 112, 0.02);
}
END_TEST

/* The deck is 24 over the floor, which is within twice the agent's step. */
START_TEST(a_low_deck_on_a_tile_border_is_not_joined_to_the_floor) {
    g_auto(Stage) stage = hall_new(0);
    add_box(&stage, PLATFORM, 32, 128, 20, 160, 384, 24);
    g_autoptr(Detour) detour = detour_of(&stage, walker(), tiled(64));
    ck_assert(path_on(detour, AT(96, 160, 24), AT(96, 352, 24), FIRST).found);
    ck_assert(path_on(detour, SOUTH, AT(96, 256, 0), FIRST).found);
    ck_assert(!path_on(detour, SOUTH, AT(96, 256, 24), FIRST).found);
    ck_assert(!path_on(detour, AT(96, 256, 24), SOUTH, FIRST).found);
}
END_TEST

START_TEST(the_floor_under_a_low_prop_is_left_but_not_entered) {
    g_auto(Stage) stage = hall_new(0);
    add_box(&stage, PLATFORM, 32, 128, 4, 160, 384, 8);
    g_autoptr(Detour) detour = detour_of(&stage, walker(), tiled(64));
    ck_assert(path_on(detour, SOUTH, AT(96, 256, 8), FIRST).found);
    ck_assert(path_on(detour, AT(96, 256, 0), SOUTH, FIRST).found);
    ck_assert(!path_on(detour, SOUTH, AT(96, 256, 0), FIRST).found);
}
END_TEST

/* At its foot the ramp is too near the floor for Detour to tell which a link starts on. */
START_TEST(the_floor_under_a_ramp_of_a_prop_is_left_at_its_foot) {
    g_auto(Stage) stage = hall_new(0);
    bool rises_north = _i % 2;
    BnVec3 under = rises_north ? NORTH : SOUTH, outside = rises_north ? SOUTH : NORTH;
    add_ramp(&stage, PLATFORM, (BnRect){{0, 256 * rises_north}, {192, 256 + 256 * rises_north}}, -8,
             rises_north ? 0.1 : 64, rises_north ? 64 : 0.1);
    g_autoptr(Detour) detour = detour_of(&stage, walker(), tiled(_i < 2 ? 0 : 100));
    ck_assert(path_on(detour, under, outside, FIRST).found);
    ck_assert(path_on(detour, outside, AT(under.x, under.y, 48), FIRST).found);
}
END_TEST

/* Each strip is a neighbour of the one long edge beside them, and a border would take only four. */
START_TEST(risers_cracks_and_many_neighbours_are_walked_both_ways) {
    g_auto(Stage) stage = hall_new(0);
    add_across(&stage, DETAIL, 0, 256, 0, 64);
    for (int i = 0; i < 12; i++)
        add_box(&stage, DETAIL, 16 * i, 259, 0, 16 * i + 16, 512, 68 + i % 2 * 8);
    g_autoptr(Detour) detour = detour_of(&stage, walker(), tiled(_i ? 128 : 0));
    for (int i = 1; i < 11; i++) {
        BnVec3 ends[] = {{16 * i + 8, 240, 64}, {16 * i + 8, 280, 68 + i % 2 * 8}};
        for (int way = 0; way < 2; way++) {
            DetourPath path = path_on(detour, ends[way], ends[!way], FIRST);
            ck_assert(path.found);
            ck_assert_int_eq(path.n_connections, 0);
        }
        assert_near(nearest_on(detour, ends[1]).at[1], ends[1].z);
    }
}
END_TEST

START_TEST(a_polygon_too_thin_for_a_border_is_still_passed) {
    g_auto(Stage) stage = hall_new(0);
    add_box(&stage, OBSTACLE, 0, 128, 0, 80, 384, 400);
    add_box(&stage, OBSTACLE, 112, 128, 0, 192, 384, 400);
    BnExportOptions options = tiled(64);
    options.axes.scale = 0.25;
    g_autoptr(Detour) detour = detour_of(&stage, boxed(walker()), options);
    ck_assert(path_on(detour, bn_scale3(SOUTH, 0.25), bn_scale3(NORTH, 0.25), FIRST).found);
}
END_TEST

START_TEST(a_long_link_works_or_is_warned_of) {
    g_auto(Stage) stage = hall_new(0);
    add_box(&stage, ROOM, 5000, 0, 0, 5192, 512, 400);
    BnVec3 far = {5096, 64, 0};
    const BnPlane trigger[] = {{{1, 0, 0}, 128},   {{-1, 0, 0}, -64}, {{0, 1, 0}, 480},
                               {{0, -1, 0}, -416}, {{0, 0, 1}, 64},   {{0, 0, -1}, 0}};
    bn_scene_add_device(stage.scene, &(BnDevice){BN_LINK_TELEPORT, trigger, 6, .to = far});
    BnProfile profile = walker();
    g_autoptr(BnExport) export =
        export_for(&stage, &profile, 1, BN_MESH_DETOUR, tiled(_i ? 512 : 0), NULL);
    g_autoptr(Detour) detour = load(export);
    ck_assert_int_eq(path_on(detour, SOUTH, far, FIRST).found, !_i);
    ck_assert(!path_on(detour, far, SOUTH, FIRST).found);
    ck_assert_int_eq(export->warnings->len, _i);
    if (_i) ck_assert_str_eq(g_array_index(export->warnings, BnExportWarning, 0).code, "long-link");
}
END_TEST

START_TEST(a_round_pillar_needs_no_link) {
    g_auto(Stage) stage = stage_new(BN_SCENE_CARVED, 0);
    add_box(&stage, ROOM, 0, 0, 0, 1024, 1024, 256);
    BnPlane planes[34] = {{{0, 0, 1}, 256}, {{0, 0, -1}, 0}};
    for (int i = 0; i < 32; i++) {
        BnVec2 normal = bn_direction_of(360.0 * (i + 0.5) / 32);
        planes[2 + i] = (BnPlane){bn_with_z(normal, 0), bn_dot2(normal, (BnVec2){500, 520}) + 64};
    }
    BnElement pillar = OBSTACLE;
    pillar.planes = planes;
    pillar.n_planes = G_N_ELEMENTS(planes);
    bn_scene_add(stage.scene, &pillar, 0);
    BnProfile profiles[] = {jumping(walker()), walker()};
    profiles[1].width = 64;
    g_autoptr(BnExport) export = export_for(&stage, profiles, 1 + _i / 2,
                                            _i % 2 ? BN_MESH_GODOT : BN_MESH_DETOUR, USUAL, NULL);
    ck_assert_int_gt(export->n_polygons, 4);
    ck_assert_int_eq(export->n_links, 0);
}
END_TEST

static double cost_at(const BnExport *export, Detour *detour, BnVec3 at, const char *name) {
    const BnExportArea *area = (void *)export->areas->data;
    while (area->id != nearest_on(detour, at).area) area++;
    ck_assert_str_eq(area->name, name);
    return area->costs[0];
}

START_TEST(areas_have_costs_divided_by_the_cheapest) {
    g_auto(Stage) stage = hall_new(0);
    add_across(&stage, OBSTACLE, 96, 160, 40, 400);
    add_across(&stage, LIQUID(BN_LIQUID_WATER), 256, 384, 0, 100);
    add_box(&stage, (BnElement){.kind = BN_ELEMENT_ROOM, .travel_cost = 0.5}, 0, 416, 0, 192, 512,
            400);
    BnProfile profile = swimming(crouching(walker()));
    g_autoptr(BnExport) export = export_for(&stage, &profile, 1, BN_MESH_DETOUR, USUAL, NULL);
    g_autoptr(Detour) detour = load(export);
    assert_near(cost_at(export, detour, SOUTH, "ground"), 2);
    assert_near(cost_at(export, detour, NORTH, "ground"), 1);
    assert_near(cost_at(export, detour, AT(96, 128, 0), "crouch"), 6);
    assert_near(cost_at(export, detour, AT(96, 320, 0), "swim"), 8);
    ck_assert_int_eq(nearest_on(detour, AT(96, 320, 0)).flags, FIRST | BN_DETOUR_SWIM);
    ck_assert(path_on(detour, SOUTH, NORTH, FIRST).found);
}
END_TEST

START_TEST(flags_keep_a_wide_agent_from_a_door_and_a_narrow_one_from_water) {
    g_auto(Stage) stage = hall_new(0);
    add_door(&stage, 48);
    add_across(&stage, LIQUID(BN_LIQUID_WATER), 120, 150, 0, 100);
    BnProfile profiles[] = {swimming(walker()), walker()};
    profiles[0].width = 64;
    g_autoptr(BnExport) export = export_for(&stage, profiles, 2, BN_MESH_DETOUR, USUAL, NULL);
    g_autoptr(Detour) detour = load(export);
    BnVec3 middle = {96, 200, 0};
    ck_assert(path_on(detour, SOUTH, middle, FIRST).found &&
              !path_on(detour, SOUTH, middle, SECOND).found);
    ck_assert(!path_on(detour, middle, NORTH, FIRST).found &&
              path_on(detour, middle, NORTH, SECOND).found);
    ck_assert_int_eq(nearest_on(detour, AT(33, 400, 0)).flags, BN_DETOUR_WALK | FIRST | SECOND);
    ck_assert(!nearest_on(detour, AT(31, 400, 0)).found);
}
END_TEST

START_TEST(detours_limits_are_named) {
    static const char *const causes[] = {"smaller scale", "64 areas", "22 bits", "must be z",
                                         "nowhere to stand"};
    g_auto(Stage) stage = hall_new(0);
    BnExportOptions options = tiled(_i == 2 ? 32 : 0);
    BnProfile profile = walker();
    if (_i == 0) options.axes.scale = 1000;
    for (int i = 0; _i == 1 && i < 64; i++)
        add_across(&stage, (BnElement){.kind = BN_ELEMENT_ROOM, .travel_cost = 2 + i / 64.0},
                   64 + 4 * i, 68 + 4 * i, 0, 400);
    if (_i == 2) add_box(&stage, ROOM, 0, 0, 0, 70000, 70000, 400);
    if (_i == 3) options.axes = BN_AXES_OF_MAP;
    if (_i == 4) profile.width = 200;
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(export_for(&stage, &profile, 1, BN_MESH_DETOUR, options, &error));
    assert_error(error, causes[_i]);
}
END_TEST

/* ---- The tolerance ---- */

static double worst_on_stairs(Detour *detour) {
    double worst = 0;
    for (int i = 0; i < 2 * 470; i++) {
        double y = 20 + floor(i / 2.0) + (i % 2 ? 0.98 : 0.02);
        DetourPoint nearest = nearest_on(detour, AT(20 + i % 150, y, stair_height(y)));
        ck_assert(nearest.found);
        worst = bn_max(worst, fabs(nearest.at[1] - stair_height(y)));
    }
    return worst;
}

START_TEST(stairs_merge_within_the_tolerance) {
    static const double tolerances[] = {0, 3, 5, 20};
    g_auto(Stage) stage = stairs_new();
    BnProfile profile = boxed(walker());
    BnExportOptions options = USUAL;
    options.tolerance = tolerances[_i];
    g_autoptr(BnExport) export = export_for(&stage, &profile, 1, BN_MESH_DETOUR, options, NULL);
    g_autoptr(Detour) detour = load(export);
    ck_assert_double_le(export->worst_error, options.tolerance);
    ck_assert_double_eq_tol(worst_on_stairs(detour), export->worst_error, 0.05);
    /* No plane comes nearer than 4 to both sides of a riser of 8. */
    if (_i < 2) ck_assert_int_eq(export->n_polygons, 9);
    if (_i >= 2) ck_assert_int_le(export->n_polygons, 3);
}
END_TEST

static double hill_height(double y) {
    return 40 * sin(y / 512 * BN_PI);
}

START_TEST(a_shorter_sampling_step_follows_a_hill_more_finely) {
    g_auto(Stage) stage = hall_new(0);
    for (int y = 0; y < 512; y += 16)
        add_ramp(&stage, DETAIL, (BnRect){{0, y}, {192, y + 16}}, -8, hill_height(y),
                 hill_height(y + 16));
    BnProfile profile = boxed(walker());
    BnExportOptions options = USUAL;
    options.tolerance = 32;
    options.sampling_step = _i ? 160 : 0;
    g_autoptr(BnExport) export = export_for(&stage, &profile, 1, BN_MESH_DETOUR, options, NULL);
    g_autoptr(Detour) detour = load(export);
    double worst = 0;
    for (int i = 0; i < 4 * 30; i++) {
        int tread = 1 + i / 4;
        double y = 16 * tread + (i % 2 ? 15.98 : 0.02);
        worst = bn_max(worst, fabs(nearest_on(detour, AT(i % 4 < 2 ? 16.1 : 175.9, y, 20)).at[1] -
                                   hill_height(y)));
    }
    ck_assert_double_eq_tol(worst, export->worst_error, 0.05);
    ck_assert(_i ? export->n_polygons >= 3 && worst < 3 : export->n_polygons == 1 && worst > 18);
}
END_TEST

/* ---- Godot ---- */

START_TEST(godot_joins_stairs_as_slopes) {
    g_auto(Stage) stage = stairs_new();
    g_auto(GodotMap) map = godot_of(&stage, walker(), _i);
    ck_assert_int_eq(map.links->len, 0);
    ck_assert(godot_has_way(&map, IN_GODOT(SOUTH), IN_GODOT(AT(96, 448, 64)), 1));
    for (guint i = 0; i < 3 * map.triangles->len; i++) {
        BnVec3 at = g_array_index(map.triangles, GodotTriangle, i / 3).corners[i % 3];
        ck_assert_double_eq_tol(at.y * 32, stair_height(at.x * 32 + 0.1), 0.1);
    }
}
END_TEST

START_TEST(godots_error_is_that_of_its_triangles) {
    g_auto(Stage) stage = stairs_new();
    BnProfile profile = boxed(walker());
    BnExportOptions options = {FUNC_GODOT, .tolerance = 12 * _i, .max_vertices = 6};
    g_autoptr(BnExport) export = export_for(&stage, &profile, 1, BN_MESH_GODOT, options, NULL);
    g_auto(GodotMap) map = godot_read(file_of(export, 1)->str, 0.25F);
    double worst = 0;
    for (guint i = 0; i < 3 * map.triangles->len; i++) {
        const BnVec3 *corners = g_array_index(map.triangles, GodotTriangle, i / 3).corners;
        BnVec3 from = corners[i % 3], way = bn_sub3(corners[(i + 1) % 3], from);
        for (int k = 0; k < 1000; k++) {
            BnVec3 at = bn_scale3(bn_along3(from, way, (k + 0.5) / 1000), 32);
            if (way.x != 0) worst = bn_max(worst, fabs(at.y - stair_height(at.x)));
        }
    }
    ck_assert_double_eq_tol(worst, export->worst_error, 0.2);
    ck_assert_double_le(worst, _i ? 12 : 8);
    ck_assert_int_eq(export->warnings->len, !_i);
}
END_TEST

/* The navmesh in the doorway is far thinner than a cell of Godot's grid, and so is the gap that the
 * wall leaves in a small body's navmesh. */
START_TEST(godot_passes_a_tight_door_and_no_thin_wall) {
    g_auto(Stage) door = hall_new(0), wall = hall_new(0);
    add_door(&door, 32.5);
    add_across(&wall, OBSTACLE, 259, 260, 0, 400);
    BnProfile mouse = walker();
    mouse.width = 4;
    g_auto(GodotMap) open = godot_of(&door, walker(), _i), shut = godot_of(&wall, mouse, _i);
    ck_assert(godot_has_way(&open, IN_GODOT(SOUTH), IN_GODOT(NORTH), 1));
    ck_assert(!godot_has_way(&shut, IN_GODOT(SOUTH), IN_GODOT(NORTH), 1));
}
END_TEST

static int count_warnings(const BnExport *export, const char *code) {
    int count = 0;
    for (guint i = 0; i < export->warnings->len; i++)
        count += g_str_equal(g_array_index(export->warnings, BnExportWarning, i).code, code);
    return count;
}

/* At the least scale all 32 strips lie in one cell, with too few free ones near. */
START_TEST(edges_that_godot_would_confuse_are_warned_of) {
    g_auto(Stage) stage = hall_new(0);
    for (int y = 16; y < 512; y += 16) add_across(&stage, OBSTACLE, y, y + 1, 0, 400);
    BnProfile profile = walker();
    profile.width = 4;
    BnExportOptions options = {FUNC_GODOT, .max_vertices = 6};
    if (_i) options.axes.scale = 1e-4;
    g_autoptr(BnExport) export = export_for(&stage, &profile, 1, BN_MESH_GODOT, options, NULL);
    g_auto(GodotMap) map = godot_read(file_of(export, 0)->str, 0.25F);
    ck_assert_int_eq(map.n_crowded + map.n_misjoined > 0, _i);
    ck_assert_int_eq(count_warnings(export, "edge-merge"), _i);
}
END_TEST

/* A scale of 1/3 puts the corners between floats. */
START_TEST(godots_vertices_are_floats_however_the_code_is_optimised) {
    g_auto(Stage) stage = hall_new(0);
    BnProfile profile = walker();
    BnExportOptions options = {FUNC_GODOT, .max_vertices = 6};
    options.axes.scale = 1.0 / 3;
    g_autoptr(BnExport) export = export_for(&stage, &profile, 1, BN_MESH_GODOT, options, NULL);
    const char *list = strchr(strstr(file_of(export, 1)->str, "vertices = "), '(') + 1;
    g_autofree char *inside = g_strndup(list, strcspn(list, ")"));
    g_auto(GStrv) numbers = g_strsplit(inside, ", ", -1);
    ck_assert_int_eq(g_strv_length(numbers), 12);
    for (char **number = numbers; *number; number++) {
        char as_float[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(as_float, sizeof as_float, "%.9g", (float)g_ascii_strtod(*number, NULL));
        ck_assert_str_eq(*number, as_float);
    }
}
END_TEST

START_TEST(godot_has_regions_and_one_way_links) {
    g_auto(Stage) stage = hall_new(0);
    add_across(&stage, DETAIL, 384, 512, 0, 100);
    add_across(&stage, OBSTACLE, 96, 160, 40, 400);
    g_auto(GodotMap) map = godot_of(&stage, crouching(jumping(walker())), false);
    ck_assert_int_eq(map.n_regions, 2);
    assert_near(g_array_index(map.triangles, GodotTriangle,
                              godot_nearest(&map, IN_GODOT(AT(96, 128, 0)), 1))
                    .cost,
                3);
    ck_assert(godot_has_way(&map, IN_GODOT(AT(96, 448, 100)), IN_GODOT(SOUTH), 1));
    ck_assert(!godot_has_way(&map, IN_GODOT(SOUTH), IN_GODOT(AT(96, 448, 100)), 1));
}
END_TEST

START_TEST(names_stay_text) {
    g_auto(Stage) stage = hall_new(0);
    BnProfile profiles[] = {walker(), walker()};
    g_autoptr(BnExport) export = export_for(&stage, profiles, 2, _i, USUAL, NULL);
    static const char *const texts[] = {
        "\nname=a \"b\" [c]\n", "(\"a \\\"b\\\"\\u000a[c]\", \"d\")\n", "\ng open+a_\"b\"_[c]+d\n"};
    ck_assert_ptr_nonnull(strstr(file_of(export, _i ? 0 : 2)->str, texts[_i]));
}
END_TEST

/* ---- Random scenes ---- */

static Location random_location(BnRouter *router, GRand *random) {
    const BnNavPolygon *polygon =
        bn_router_polygon(router, g_rand_int_range(random, 0, bn_router_n_polygons(router)));
    BnVec2 at = bn_polygon_centre(polygon->shape);
    BnVec3 point = bn_with_z(at, bn_field_at(polygon->height, at));
    return location_at(router, point);
}

START_TEST(both_engines_agree_with_the_router) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(Stage) stage = square_room_new(0);
    furnish(&stage, _i % N_THEMES, random);
    BnProfile profile = _i % 2 ? crouching(walker()) : swimming(jumping(walker()));
    g_autoptr(BnRouter) router = router_for(&stage, profile);
    g_autoptr(Detour) detour = detour_of(&stage, profile, tiled(128));
    g_auto(GodotMap) map = godot_of(&stage, profile, _i % 3 == 0);
    for (int i = 0; i < 20; i++) {
        Location start = random_location(router, random), end = random_location(router, random);
        BnVec3 from = start.ground, to = end.ground;
        bool found;
        ck_assert(bn_router_connects(router, from, to, &found, NULL));
        ck_assert_msg(path_on(detour, from, to, FIRST).found == found,
                      "the router says %d from %g,%g,%g to %g,%g,%g", found, from.x, from.y, from.z,
                      to.x, to.y, to.z);
        ck_assert_int_eq(godot_has_way(&map, IN_GODOT(start.feet), IN_GODOT(end.feet), 1), found);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("meshes");
    tcase_add_loop_test(tests, a_path_bends_at_the_exact_corner_in_any_axes, 0, 4);
    tcase_add_test(tests, a_low_deck_on_a_tile_border_is_not_joined_to_the_floor);
    tcase_add_test(tests, the_floor_under_a_low_prop_is_left_but_not_entered);
    tcase_add_loop_test(tests, the_floor_under_a_ramp_of_a_prop_is_left_at_its_foot, 0, 4);
    tcase_add_loop_test(tests, risers_cracks_and_many_neighbours_are_walked_both_ways, 0, 2);
    tcase_add_test(tests, a_polygon_too_thin_for_a_border_is_still_passed);
    tcase_add_loop_test(tests, a_long_link_works_or_is_warned_of, 0, 2);
    tcase_add_loop_test(tests, a_round_pillar_needs_no_link, 0, 4);
    tcase_add_test(tests, areas_have_costs_divided_by_the_cheapest);
    tcase_add_test(tests, flags_keep_a_wide_agent_from_a_door_and_a_narrow_one_from_water);
    tcase_add_loop_test(tests, detours_limits_are_named, 0, 5);
    tcase_add_loop_test(tests, stairs_merge_within_the_tolerance, 0, 4);
    tcase_add_loop_test(tests, a_shorter_sampling_step_follows_a_hill_more_finely, 0, 2);
    tcase_add_loop_test(tests, godot_joins_stairs_as_slopes, 0, 2);
    tcase_add_loop_test(tests, godot_passes_a_tight_door_and_no_thin_wall, 0, 2);
    tcase_add_loop_test(tests, godots_error_is_that_of_its_triangles, 0, 2);
    tcase_add_loop_test(tests, edges_that_godot_would_confuse_are_warned_of, 0, 2);
    tcase_add_test(tests, godots_vertices_are_floats_however_the_code_is_optimised);
    tcase_add_test(tests, godot_has_regions_and_one_way_links);
    tcase_add_loop_test(tests, names_stay_text, 0, 3);
    tcase_add_loop_test(tests, both_engines_agree_with_the_router, 0, n_seeds(2 * N_THEMES));
    /* Erosion leaves a tiny polygon in the first; the rest have triangles without area side by
     * side. */
    for (const int *seed = (const int[]){38, 162, 746, 1780, 0}; *seed; seed++)
        tcase_add_loop_test(tests, both_engines_agree_with_the_router, *seed, *seed + 1);
    return suite_of(tests);
}
