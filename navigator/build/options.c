/* The defaults and the allowed ranges of a build's options. */
#include "navigator/build/options.h"

#include "navigator/build/quadtree.h"

BnMeasureOptions bn_measure_defaults(void) {
    return (BnMeasureOptions){
        .rules = BN_RULES_DEFAULT, .tile_size = 2 * BN_BLOCK_SIZE, .variants = ~0U};
}

static bool check_range(const char *name, double value, double low, double high, GError **error) {
    if (value >= low && value <= high) return true;
    g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                "%s is %g, and must be from %g to %g", name, value, low, high);
    return false;
}

bool bn_check_measure_options(const BnMeasureOptions *options, GError **error) {
    return check_range("stair_rise", options->rules.stair_rise, 0, BN_MAX_COORDINATE, error) &&
           check_range("max_gap", options->rules.max_gap, 0, BN_MAX_COORDINATE, error) &&
           check_range("max_width", options->rules.max_width, 1, BN_MAX_COORDINATE, error) &&
           check_range("min_island_area", options->rules.min_island_area, 0, G_MAXDOUBLE, error) &&
           check_range("tile_size", options->tile_size, 1, BN_MAX_COORDINATE, error);
}
