/* Finds storeys as the peaks of a histogram of the ground's area by height. They are picked
 * greedily, largest first, and must be a minimum distance apart. */
#include "plugin/analysis/storeys.h"

#define SAME_FLOOR 18.0 /* u: ground within a step of a floor counts towards it */
#define MIN_RISE 128.0  /* u between storeys: less is a dais or a pit in the same room */
#define UNDER_FLOOR                                                                                \
    30.0 /* u below its floor that a storey includes; off the grid, so that no face lies at the    \
            cut */
#define MIN_FRACTION 0.05 /* of all ground: a ledge or a stair's tread is no storey */

/* One bin of the histogram: the ground at one height, rounded to a unit. */
typedef struct Level {
    double height;
    double area, area_near; /* u^2: its own, and that within SAME_FLOOR */
} Level;

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int lowest_level_first(const void *a, const void *b) {
    return compare(((const Level *)a)->height, ((const Level *)b)->height);
}

static int largest_level_first(const void *a, const void *b) {
    return compare(((const Level *)b)->area, ((const Level *)a)->area);
}

static int lowest_storey_first(const void *a, const void *b) {
    return compare(((const BnStorey *)a)->floor, ((const BnStorey *)b)->floor);
}

static void merge_equal_heights(GArray *levels) {
    Level *at = (Level *)(void *)levels->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < levels->len; i++) {
        if (kept && at[kept - 1].height == at[i].height)
            at[kept - 1].area += at[i].area;
        else
            at[kept++] = at[i];
    }
    g_array_set_size(levels, kept);
}

static void add_up_neighbours(GArray *levels) {
    Level *at = (Level *)(void *)levels->data;
    for (unsigned i = 0, first = 0; i < levels->len; i++) {
        while (at[first].height < at[i].height - SAME_FLOOR) first++;
        for (unsigned k = first; k < levels->len && at[k].height <= at[i].height + SAME_FLOOR; k++)
            at[i].area_near += at[k].area;
    }
}

static GArray *levels_of(const BnGround *ground) {
    GArray *levels = g_array_new(FALSE, FALSE, sizeof(Level));
    for (size_t i = 0; i < bn_ground_summary(ground)->n_patches; i++) {
        const BnPatch *patch = bn_ground_patch(ground, i);
        Level level = {.height = round(bn_field_at(patch->floor, bn_polygon_centre(patch->shape))),
                       .area = bn_polygon_area(patch->shape)};
        g_array_append_val(levels, level);
    }
    g_array_sort(levels, lowest_level_first);
    merge_equal_heights(levels);
    add_up_neighbours(levels);
    return levels;
}

static bool is_clear_of(const GArray *storeys, double height) {
    for (unsigned i = 0; i < storeys->len; i++)
        if (fabs(g_array_index(storeys, BnStorey, i).floor - height) < MIN_RISE) return false;
    return true;
}

static void assign_ranges(GArray *storeys) {
    g_array_sort(storeys, lowest_storey_first);
    for (unsigned i = 1; i < storeys->len; i++) {
        BnStorey *storey = &g_array_index(storeys, BnStorey, i);
        storey[-1].high = storey->low = storey->floor - UNDER_FLOOR;
    }
}

GArray *bn_storeys_find(const BnGround *ground) {
    g_autoptr(GArray) levels = levels_of(ground);
    g_array_sort(levels, largest_level_first);
    GArray *storeys = g_array_new(FALSE, FALSE, sizeof(BnStorey));
    double min_area = MIN_FRACTION * bn_ground_summary(ground)->area;
    for (unsigned i = 0; i < levels->len; i++) {
        const Level *level = &g_array_index(levels, Level, i);
        BnStorey storey = {level->height, -INFINITY, INFINITY};
        if (i == 0 || (level->area_near >= min_area && is_clear_of(storeys, level->height)))
            g_array_append_val(storeys, storey);
    }
    assign_ranges(storeys);
    return storeys;
}

int bn_storeys_holding(const GArray *storeys, double height) {
    int index = (int)storeys->len - 1;
    while (index > 0 && height < g_array_index(storeys, BnStorey, index).low) index--;
    return index;
}
