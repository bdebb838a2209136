/* Bins the volumes of all sectors into the tiles of the grid. For each tile it enumerates the
 * combinations of sectors that can be loaded together, as bit sets, and decides which sector stores
 * each. */
#include "navigator/sector/layout_private.h"

#include "navigator/build/options.h"
#include "navigator/task.h"

/* ---- Relations between sectors ---- */

static bool lists(const int *indices, int count, int wanted) {
    for (int i = 0; i < count; i++)
        if (indices[i] == wanted) return true;
    return false;
}

bool bn_plan_are_rivals(const BnSectorPlan *plan, int a, int b) {
    const BnSectorSource *first = &plan->sources[a], *second = &plan->sources[b];
    return lists(first->rivals, first->n_rivals, b) || lists(second->rivals, second->n_rivals, a);
}

/* A sector that is exclusive with any other is never always there, whatever the boxes say. */
bool bn_plan_is_fixed(const BnSectorPlan *plan, int host, int other) {
    const BnSectorSource *first = &plan->sources[host], *second = &plan->sources[other];
    return host == other || ((first->has_box || second->has_box) && !plan->has_rival[other] &&
                             !lists(first->partners, first->n_partners, other) &&
                             !lists(second->partners, second->n_partners, host));
}

const BnPlanTile *bn_plan_tile(const BnSectorPlan *plan, BnTilePlace place) {
    return g_hash_table_lookup(plan->tiles, &(guint){bn_tile_rank(place)});
}

uint64_t bn_plan_stamp(const BnPlanTile *tile, int source) {
    for (guint i = 0; i < tile->shares->len; i++)
        if (bn_plan_share(tile, i)->source == source) return bn_plan_share(tile, i)->stamp;
    return 0;
}

bool bn_plan_stores(const BnSectorPlan *plan, int source, const BnPlanTile *tile) {
    if (!plan->sources[source].has_box) return bn_plan_stamp(tile, source) != 0;
    return bn_rects_overlap(plan->sources[source].box,
                            bn_tile_square(tile->place, plan->options.tile_size));
}

int bn_sector_plan_n_lost(const BnSectorPlan *plan, int index) {
    int n_lost = 0;
    for (guint i = 0; i < plan->held[index]->len; i++) {
        const BnPlanTile *tile =
            bn_plan_tile(plan, g_array_index(plan->held[index], BnTilePlace, i));
        bool is_stored = bn_plan_stores(plan, index, tile);
        for (int other = 0; other < plan->count && !is_stored; other++)
            is_stored = bn_plan_stores(plan, other, tile);
        n_lost += !is_stored;
    }
    return n_lost;
}

/* ---- Combinations ---- */

static uint64_t shares_where(const BnSectorPlan *plan, const BnPlanTile *tile, int host,
                             bool (*holds)(const BnSectorPlan *, int host, int other)) {
    uint64_t bits = 0;
    for (guint i = 0; i < tile->shares->len; i++)
        bits |= (uint64_t)holds(plan, host, bn_plan_share(tile, i)->source) << i;
    return bits;
}

/* Of the sectors that could store a combination, the last one does. */
static bool later_one_stores(const BnSectorPlan *plan, int host, const BnPlanTile *tile,
                             BnCombination combination) {
    uint64_t loaded = combination.needed;
    for (guint i = 0; i < tile->shares->len; i++)
        loaded |= (uint64_t)(bn_plan_share(tile, i)->source == host) << i;
    for (guint i = 0; i < tile->shares->len; i++) {
        int other = bn_plan_share(tile, i)->source;
        if (combination.needed >> i & 1 && other > host && bn_plan_stores(plan, other, tile) &&
            (loaded | shares_where(plan, tile, other, bn_plan_is_fixed)) == combination.cut_from)
            return true;
    }
    return false;
}

static int refuse_crowd(const BnSectorPlan *plan, const BnPlanTile *tile, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < tile->shares->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               plan->sources[bn_plan_share(tile, i)->source].name);
    BnRect square = bn_tile_square(tile->place, plan->options.tile_size);
    g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_SECTORS,
                "too many sectors overlap in the tile from %.0f %.0f to %.0f %.0f (%s): the limit "
                "is %d sectors, and %d combinations with any one; merge some, make them "
                "exclusive, or give them cell boxes",
                square.low.x, square.low.y, square.high.x, square.high.y, names->str,
                BN_MOST_SECTORS_IN_TILE, BN_MOST_COMBINATIONS);
    return 0;
}

int bn_plan_combinations(const BnSectorPlan *plan, int host, const BnPlanTile *tile,
                         BnCombination combinations[BN_MOST_COMBINATIONS], GError **error) {
    if (tile->shares->len > BN_MOST_SECTORS_IN_TILE) return refuse_crowd(plan, tile, error);
    uint64_t fixed = shares_where(plan, tile, host, bn_plan_is_fixed);
    uint64_t settled = fixed | shares_where(plan, tile, host, bn_plan_are_rivals);
    int count = 1, n_kept = 0;
    combinations[0] = (BnCombination){fixed, 0};
    for (guint i = 0; i < tile->shares->len; i++) {
        uint64_t bit = (uint64_t)1 << i;
        if (settled & bit) continue;
        uint64_t rivals =
            shares_where(plan, tile, bn_plan_share(tile, i)->source, bn_plan_are_rivals);
        for (int k = 0, n_without = count; k < n_without; k++) {
            if (combinations[k].needed & rivals) continue;
            if (count == BN_MOST_COMBINATIONS) return refuse_crowd(plan, tile, error);
            combinations[count++] =
                (BnCombination){combinations[k].cut_from | bit, combinations[k].needed | bit};
        }
    }
    for (int i = 0; i < count; i++)
        if (!later_one_stores(plan, host, tile, combinations[i]))
            combinations[n_kept++] = combinations[i];
    return n_kept;
}

/* ---- Binning the geometry into tiles ---- */

static void clear_share(void *share) {
    g_ptr_array_unref(((BnShare *)share)->tenants);
}

static void free_tile(void *tile) {
    g_array_unref(((BnPlanTile *)tile)->shares);
    g_free(tile);
}

/* Finds or adds a source's contribution to a tile. Sources come in order, so it is the last. */
static BnShare *share_at(BnSectorPlan *plan, int source, BnTilePlace place) {
    BnPlanTile *tile = (BnPlanTile *)bn_plan_tile(plan, place);
    if (!tile) {
        tile = g_new(BnPlanTile, 1);
        *tile = (BnPlanTile){place, g_array_new(FALSE, FALSE, sizeof(BnShare))};
        g_array_set_clear_func(tile->shares, clear_share);
        g_hash_table_insert(plan->tiles, g_memdup2(&(guint){bn_tile_rank(place)}, sizeof(guint)),
                            tile);
    }
    GArray *shares = tile->shares;
    if (!shares->len || bn_plan_share(tile, shares->len - 1)->source != source) {
        g_array_append_vals(shares, &(BnShare){source, g_ptr_array_new(), 0}, 1);
        g_array_append_val(plan->held[source], place);
    }
    return &g_array_index(shares, BnShare, shares->len - 1);
}

static int index_at(double coordinate, double size) {
    return (int)bn_clamp(floor(coordinate / size), 1 - BN_MOST_TILE_INDEX, BN_MOST_TILE_INDEX - 1);
}

/* False if that would be too many tiles. */
static bool share_out(BnSectorPlan *plan, int source, BnTenant *tenant) {
    double size = plan->options.tile_size;
    BnRect rect = bn_box_rect(tenant->volume.bounds), near = bn_rect_grown(rect, BN_ATLAS_MARGIN);
    BnTilePlace low = {index_at(near.low.x, size), index_at(near.low.y, size)};
    BnTilePlace high = {index_at(near.high.x, size), index_at(near.high.y, size)};
    if ((high.x - low.x + 1) * (high.y - low.y + 1) > BN_MOST_WORLD_TILES) return false;
    for (BnTilePlace place = low; place.y <= high.y; place.y++) {
        for (place.x = low.x; place.x <= high.x; place.x++) {
            BnShare *share = share_at(plan, source, place);
            g_ptr_array_add(share->tenants, tenant);
            share->stamp |=
                bn_rects_overlap(bn_rect_grown(rect, -BN_TOL_CUT), bn_tile_square(place, size));
        }
    }
    return g_hash_table_size(plan->tiles) <= BN_MOST_WORLD_TILES;
}

static uint64_t stamp_of(const GPtrArray *tenants) {
    BnHash hash = {0};
    for (guint i = 0; i < tenants->len; i++)
        hash = bn_hash_both(hash, ((const BnTenant *)tenants->pdata[i])->hash);
    return hash.low | 1;
}

/* Hashes a source's contributions, and drops those that only touch their tile. They change none of
 * its cells, so sectors that meet on the grid need no chunks. */
static void stamp_shares(BnSectorPlan *plan, int source) {
    BnTilePlace *places = (void *)plan->held[source]->data;
    guint count = 0;
    for (guint i = 0; i < plan->held[source]->len; i++) {
        GArray *shares = bn_plan_tile(plan, places[i])->shares;
        BnShare *share = &g_array_index(shares, BnShare, shares->len - 1);
        if (share->stamp) {
            share->stamp = stamp_of(share->tenants);
            places[count++] = places[i];
        } else if (shares->len > 1) {
            g_array_set_size(shares, shares->len - 1);
        } else {
            g_hash_table_remove(plan->tiles, &(guint){bn_tile_rank(places[i])});
        }
    }
    g_array_set_size(plan->held[source], count);
}

static bool has_rooms(const BnScene *scene) {
    BnSceneContents contents = bn_scene_contents(scene);
    for (int i = 0; i < contents.n_fixtures; i++)
        if (contents.fixtures[i].kind == BN_FIXTURE_ROOM) return true;
    return false;
}

/* One above every earlier sector that it shares a tile with. The source's index would do too, but a
 * new sector would then change the file of every later one. */
static void rank_rooms(BnSectorPlan *plan, int source) {
    uint32_t highest = 0;
    for (guint i = 0; i < plan->held[source]->len; i++) {
        const BnPlanTile *tile =
            bn_plan_tile(plan, g_array_index(plan->held[source], BnTilePlace, i));
        for (guint k = 0; k < tile->shares->len; k++)
            highest = MAX(highest, plan->precedence[bn_plan_share(tile, k)->source]);
    }
    plan->precedence[source] = highest + 1;
}

static bool share_out_source(BnSectorPlan *plan, int source, GError **error) {
    g_autoptr(GPtrArray) tenants = g_ptr_array_new();
    bn_thing_list_tenants(bn_things_find(&plan->things, (uint64_t)source), tenants);
    for (guint i = 0; i < tenants->len; i++) {
        if (share_out(plan, source, tenants->pdata[i])) continue;
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_SECTORS,
                    "the sector \"%s\" takes the world past the limit of %d tiles; raise tile_size",
                    plan->sources[source].name, BN_MOST_WORLD_TILES);
        return false;
    }
    stamp_shares(plan, source);
    if (has_rooms(plan->sources[source].scene)) rank_rooms(plan, source);
    return true;
}

/* ---- Making the layout ---- */

static void list_faults(void *context, BnArena *arena, BnArena *scratch G_GNUC_UNUSED) {
    BnSectorPlan *plan = context;
    plan->faults = BN_NEW0(arena, BnElementFaults, plan->count);
    for (int i = 0; i < plan->count; i++)
        bn_thing_list_faults(bn_things_find(&plan->things, (uint64_t)i), &plan->faults[i], arena);
}

const BnElementFault *bn_sector_plan_faults(const BnSectorPlan *plan, int index, int *count) {
    *count = plan->faults[index].count;
    return plan->faults[index].at;
}

static bool check_sources(const BnSectorSource *sources, int count, double tile_size,
                          GError **error) {
    if (!bn_sector_tile_size_is_valid(tile_size)) {
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                    "tile_size is %g, and must be a power of two from %g to %g", tile_size,
                    BN_LEAST_SECTOR_TILE, BN_MOST_SECTOR_TILE);
        return false;
    }
    for (int i = 1; i < count; i++) {
        if (bn_scene_contents(sources[i].scene).world == bn_scene_contents(sources[0].scene).world)
            continue;
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_SECTORS,
                    "of the sectors \"%s\" and \"%s\", one is carved and the other built; a world "
                    "has one kind",
                    sources[0].name, sources[i].name);
        return false;
    }
    return true;
}

static void enter_source(BnSectorPlan *plan, int index) {
    const BnSectorSource *source = &plan->sources[index];
    plan->held[index] = g_array_new(FALSE, FALSE, sizeof(BnTilePlace));
    for (int i = 0; i < source->n_rivals; i++)
        plan->has_rival[index] = plan->has_rival[source->rivals[i]] = true;
    bn_things_put(&plan->things, (uint64_t)index, bn_scene_ref(source->scene), NULL);
    bn_things_move(&plan->things, (uint64_t)index, (BnPose){.offset = source->offset});
}

BnSectorPlan *bn_sector_plan_new(const BnSectorSource *sources, int count,
                                 const BnMeasureOptions *options, GError **error) {
    if (!bn_check_measure_options(options, error) ||
        !check_sources(sources, count, options->tile_size, error))
        return NULL;
    g_autoptr(BnSectorPlan) plan = g_new(BnSectorPlan, 1);
    *plan =
        (BnSectorPlan){.sources = sources,
                       .count = count,
                       .options = *options,
                       .things = bn_things_new(),
                       .tiles = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, free_tile),
                       .held = g_new(GArray *, count),
                       .has_rival = g_new0(bool, count),
                       .precedence = g_new0(uint32_t, count)};
    bn_parallel_init(&plan->parallel, plan->options.threads, plan->options.cancel,
                     plan->options.progress);
    for (int i = 0; i < count; i++) enter_source(plan, i);
    bn_things_settle(&plan->things, &plan->options.rules, &plan->parallel, 0);
    if (!bn_check_measuring(&plan->parallel, error)) return NULL;
    for (int i = 0; i < count; i++)
        if (!share_out_source(plan, i, error)) return NULL;
    return bn_run_task(list_faults, plan, &plan->arena, error) ? g_steal_pointer(&plan) : NULL;
}

void bn_sector_plan_free(BnSectorPlan *plan) {
    for (int i = 0; i < plan->count; i++) g_array_unref(plan->held[i]);
    g_free(plan->held);
    g_free(plan->has_rival);
    g_free(plan->precedence);
    g_hash_table_unref(plan->tiles);
    bn_things_clear(&plan->things);
    bn_parallel_clear(&plan->parallel);
    bn_arena_free(&plan->arena);
    g_free(plan);
}
