/* Makes one ground from the chunks of the loaded sectors. Their cells are cut already, so the
 * pipeline starts at the portals of the blocks that are new. */
#include "navigator/build/clip_variants.h"
#include "navigator/build/pipeline.h"
#include "navigator/sector/selection.h"

typedef struct Joining {
    BnSectorChoice choice;
    BnMeasureOptions options;
    BnKept kept;
    int n_blocks;
    unsigned clips;
    BnParallel parallel;
    BnTiles tiles; /* of the clip variant that is being made */
} Joining;

static BnChosen chosen_at(const Joining *joining, guint index) {
    return g_array_index(joining->choice.tiles, BnChosen, index);
}

static void list_tiles(Joining *joining) {
    for (guint i = 0; i < joining->choice.tiles->len; i++) {
        BnChosen chosen = chosen_at(joining, i);
        BnTile tile = {bn_tile_square(chosen.place, joining->options.tile_size), joining->n_blocks,
                       chosen.chunk ? chosen.chunk->n_blocks : 1};
        g_array_append_val(joining->kept.tiles, tile);
        joining->n_blocks += tile.count;
        for (int k = 0; chosen.chunk && k < tile.count; k++)
            joining->clips |= chosen.chunk->blocks[k].clips;
    }
}

static void take_cuts(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Joining *joining = context;
    BnTiles *tiles = &joining->tiles;
    tiles->before = BN_NEW(&worker->lasting, const BnBlockWork *, joining->n_blocks);
    for (guint i = 0; i < joining->choice.tiles->len; i++) {
        const BnChunk *chunk = chosen_at(joining, i).chunk;
        BnTile tile = g_array_index(joining->kept.tiles, BnTile, i);
        for (int k = 0; k < tile.count; k++) {
            BnEntry **cut = &tiles->ground->work[tile.first + k].cut;
            if (chunk)
                *cut = bn_entry_ref(chunk->blocks[k].cuts[tiles->passes_clip]);
            else
                bn_cut_plot(
                    &(BnPlot){.rect = tile.rect, .key = bn_hash(&tile.rect, sizeof tile.rect)}, 0,
                    false, cut, worker);
            bn_tiles_find_before(tiles, tile.first + k, (*cut)->block.rect);
        }
    }
}

/* Outside a cell box, an entity may stand in a tile that is not loaded, and that is no leak. */
static bool seed_counts(const BnSector *sector, BnVec3 seed, const BnGround *ground) {
    BnRect spot = {bn_xy(seed), bn_xy(seed)};
    return !sector->info.has_box || bn_rects_meet(sector->info.box, spot) ||
           bn_index_meets(&ground->space.index, spot);
}

/* The ground may outlive the sector, so it gets copies. */
static void count_sector(BnCensus *census, const BnSector *sector) {
    BnArena *results = &census->worker->results, *scratch = &census->worker->scratch;
    for (int i = 0; i < sector->n_seeds; i++)
        if (seed_counts(sector, sector->seeds[i], census->tiles->ground))
            BN_PUSH(scratch, census->seeds, sector->seeds[i]);
    for (int i = 0; i < sector->n_rides; i++) {
        BnEntityLink ride = sector->rides[i];
        BnPolygon *outline = &ride.zone.outline;
        if (outline->count) outline->points = BN_COPY(results, outline->points, outline->count);
        BN_PUSH(scratch, census->rides, ride);
    }
    for (int i = 0; !census->tiles->passes_clip && i < sector->n_fixtures; i++)
        BN_PUSH(scratch, census->fixtures,
                bn_fixture_copy(&sector->fixtures[i], (BnPose){0}, results));
}

static void count_sectors(BnCensus *census, const void *all) {
    const GPtrArray *sectors = all;
    for (guint i = 0; i < sectors->len; i++) count_sector(census, sectors->pdata[i]);
}

static int by_precedence(const void *first, const void *second) {
    uint32_t a = (*(const BnSector *const *)first)->precedence;
    uint32_t b = (*(const BnSector *const *)second)->precedence;
    return (a > b) - (a < b);
}

static void join_view(Joining *joining, BnGround *view, unsigned passes_clip,
                      const BnGround *earlier) {
    g_autofree bool *measured = g_new0(bool, joining->kept.tiles->len);
    joining->tiles = (BnTiles){.options = &joining->options,
                               .passes_clip = passes_clip,
                               .kept = &joining->kept,
                               .earlier = earlier,
                               .ground = view,
                               .surveyors = bn_surveyors_new(joining->parallel.n_workers, false),
                               .measured = measured};
    bn_view_begin(&joining->tiles, joining->n_blocks);
    bn_parallel_for(&joining->parallel, take_cuts, joining, 1, 0);
    bn_view_complete(&joining->tiles, count_sectors, joining->choice.sectors, &joining->parallel,
                     0);
    bn_surveyors_free(joining->tiles.surveyors);
    for (guint i = 0; i < joining->kept.tiles->len; i++)
        ++*(measured[i] ? &view->summary.tiles_built : &view->summary.tiles_cached);
    view->summary.tiles_absent = (int)joining->kept.absent->len;
}

/* Each clip variant reuses blocks from its earlier self, or else from the variant in which all clip
 * is solid. */
static BnGround *join_views(Joining *joining, const BnGround *earlier) {
    BnGround *ground = bn_ground_new();
    bn_choose_views(joining->clips, joining->options.views, ground->view_of, &ground->unsuited);
    join_view(joining, ground, 0, earlier);
    for (unsigned set = 1; set < BN_N_CLIP_SETS && !bn_parallel_failed(&joining->parallel); set++) {
        if (ground->view_of[set] != set) continue;
        ground->views[set] = bn_ground_new();
        join_view(joining, ground->views[set], set,
                  earlier && earlier->views[set] ? earlier->views[set] : ground);
    }
    return ground;
}

static bool can_start_from(const BnGround *earlier, const BnMeasureOptions *options) {
    const BnRules *before = &earlier->summary.rules, *rules = &options->rules;
    return earlier->n_work && earlier->is_unsurveyed == options->for_routes_only &&
           before->stair_rise == rules->stair_rise && before->max_gap == rules->max_gap &&
           before->max_width == rules->max_width;
}

BnGround *bn_sectors_join(BnSector *const *sectors, int count, const BnGround *earlier,
                          const BnMeasureOptions *options, GError **error) {
    g_auto(BnSectorChoice) choice = {0};
    if (!bn_sector_choose(sectors, count, &choice, error)) return NULL;
    g_ptr_array_sort(choice.sectors, by_precedence);
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(BnTile));
    Joining joining = {choice, *options, .kept = {.tiles = tiles, .absent = choice.absent}};
    if (count) {
        joining.options.rules = sectors[0]->rules;
        joining.options.tile_size = sectors[0]->tile_size;
    }
    if (earlier && !can_start_from(earlier, &joining.options)) earlier = NULL;
    list_tiles(&joining);
    bn_parallel_init(&joining.parallel, joining.options.threads, joining.options.cancel,
                     joining.options.progress);
    g_autoptr(BnGround) ground = join_views(&joining, earlier);
    bool done = bn_check_measuring(&joining.parallel, error);
    bn_parallel_clear(&joining.parallel);
    return done ? g_steal_pointer(&ground) : NULL;
}
