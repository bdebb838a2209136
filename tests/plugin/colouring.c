/* Tests that patches are cut exactly into bands of colour, and that storeys are found. */
#include "plugin/report/colouring.h"

#include "plugin/analysis/storeys.h"
#include "plugin/build/build.h"
#include "tests/map/fixture.h"

static const BnVec2 STRIP[] = {{0, 0}, {100, 0}, {100, 1}, {0, 1}};
static const BnField RISING = {{1, 0}, 0}; /* from 0 to 100 along the strip */

static void add_area(const BnPatch *part, int band, void *areas) {
    ((double *)areas)[band] += bn_polygon_area(part->shape);
}

static const struct {
    BnColourBy by;
    double areas[BN_MAX_BANDS];
} strips[] = {
    {BN_COLOUR_BY_HEADROOM, {32, 16, 16, 32, 4}},
    {BN_COLOUR_BY_WIDTH, {16, 16, 16, 16, 36}},
    {BN_COLOUR_BY_WATER_DEPTH, {0, 8, 8, 16, 32, 36}},
    {BN_COLOUR_BY_VERDICT, {[BN_FILL_SWIM] = 80, [BN_FILL_UNUSABLE + 1] = 20}}, /* too low */
    {BN_COLOUR_BY_SLOPE, {100}},
    {BN_COLOUR_BY_TRAVEL_COST, {[3] = 100}},
    {BN_COLOUR_BY_SOURCE, {[2] = 100}},
    {BN_COLOUR_BY_COMPARISON,
     {[BN_USABLE_BY_BOTH] = 30, [BN_USABLE_BY_FIRST] = 50, [BN_USABLE_BY_NEITHER] = 20}},
};

START_TEST(a_value_that_varies_is_cut_at_each_band) {
    BnPatch patch = {.shape = {STRIP, 4},
                     .headroom = RISING,
                     .width = {.kind = BN_WIDTH_LINEAR, .linear = RISING},
                     .water_depth = RISING,
                     .travel_cost = 1,
                     .source = BN_SOURCE_PROP};
    BnColouring colouring = {strips[_i].by,
                             {.width = 10, .height = 20, .swim = true},
                             {.width = 70, .height = 20, .swim = true}};
    double areas[BN_MAX_BANDS] = {0};
    bn_colour_patch(&patch, &colouring, add_area, areas);
    for (int band = 0; band < BN_MAX_BANDS; band++)
        ck_assert_double_eq_tol(areas[band], strips[_i].areas[band], 0.02);
}
END_TEST

/* In linear RGB: normal sight, protanopia, deuteranopia and tritanopia. From Machado, Oliveira and
 * Fernandes, "A Physiologically-based Model for Simulation of Color Vision Deficiency" (2009). */
static const BnVec3 SIGHTS[][3] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.152286, 1.052583, -0.204868},
     {0.114503, 0.786281, 0.099216},
     {-0.003882, -0.048116, 1.051998}},
    {{0.367322, 0.860646, -0.227968},
     {0.280085, 0.672501, 0.047413},
     {-0.011820, 0.042940, 0.968881}},
    {{1.255528, -0.076749, -0.178779},
     {-0.078411, 0.930809, 0.147602},
     {0.004733, 0.691367, 0.303900}},
};

static double linear(uint8_t channel) {
    return channel <= 10 ? channel / 255.0 / 12.92 : pow((channel / 255.0 + 0.055) / 1.055, 2.4);
}

static double perceived(double share) {
    return share > 0.008856 ? cbrt(share) : 7.787 * share + 16 / 116.0;
}

static BnVec3 cielab(BnSwatch swatch, const BnVec3 *sight) {
    BnVec3 given = {linear(swatch.red), linear(swatch.green), linear(swatch.blue)};
    BnVec3 seen = {CLAMP(bn_dot3(sight[0], given), 0, 1), CLAMP(bn_dot3(sight[1], given), 0, 1),
                   CLAMP(bn_dot3(sight[2], given), 0, 1)};
    double x = perceived(bn_dot3((BnVec3){0.4124, 0.3576, 0.1805}, seen) / 0.9505);
    double y = perceived(bn_dot3((BnVec3){0.2126, 0.7152, 0.0722}, seen));
    double z = perceived(bn_dot3((BnVec3){0.0193, 0.1192, 0.9505}, seen) / 1.089);
    return (BnVec3){116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

/* A difference of about 2 can just be seen. */
START_TEST(verdicts_differ_in_colour_for_every_kind_of_sight) {
    BnSwatch swatches[BN_MAX_BANDS + 1] = {[BN_MAX_BANDS] = BN_SWATCH_UNREACHED};
    for (int i = 0; i < BN_MAX_BANDS; i++) swatches[i] = bn_band_swatch(BN_COLOUR_BY_VERDICT, i);
    for (int i = 0; i <= BN_MAX_BANDS; i++)
        for (int k = 0; k < i; k++) {
            double apart = bn_length3(
                bn_sub3(cielab(swatches[i], SIGHTS[_i]), cielab(swatches[k], SIGHTS[_i])));
            ck_assert_msg(apart >= 15, "%s and %s are %g apart", swatches[i].label,
                          swatches[k].label, apart);
        }
}
END_TEST

START_TEST(large_floors_are_storeys_and_ledges_are_not) {
    g_autoptr(BnMap) map = parse_map(
        HALL ENTITY("func_room", BOX(512, 0, 16, 640, 128, 128, "air") /* a step up from the hall */
                    BOX(0, 512, 128, 32, 544, 200, "air")              /* a ledge */
                    BOX(0, 0, 256, 128, 256, 384, "air")));
    g_autoptr(BnSettings) settings = bn_settings_load("test.map", NULL, NULL);
    g_autoptr(BnGame) game = bn_game_load("general", NULL);
    g_autoptr(BnBuild) build =
        bn_build_run(&(BnBuildInput){.map = map, .game = game, .settings = settings}, NULL);
    g_autoptr(GArray) storeys = bn_storeys_find(build->ground);
    ck_assert_uint_eq(storeys->len, 2);
    ck_assert_double_eq(g_array_index(storeys, BnStorey, 0).floor, 0);
    ck_assert_double_eq(g_array_index(storeys, BnStorey, 1).floor, 256);
    ck_assert_int_eq(bn_storeys_holding(storeys, 128), 0);
    ck_assert_int_eq(bn_storeys_holding(storeys, 240), 1);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("plugin");
    TCase *tests = add_case_in_folder(suite, "colouring");
    ADD_TABLE_TEST(tests, a_value_that_varies_is_cut_at_each_band, strips);
    ADD_TABLE_TEST(tests, verdicts_differ_in_colour_for_every_kind_of_sight, SIGHTS);
    tcase_add_test(tests, large_floors_are_storeys_and_ledges_are_not);
    return suite;
}
