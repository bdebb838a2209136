/* Makes one ground from the chunks of the loaded sectors. Their cells are cut already, so the
 * pipeline starts at the portals of the blocks that are new. */
#include "navigator/build/clip_variants.h"
#include "navigator/build/pipeline.h"
#include "navigator/sector/selection.h"

typedef struct Joining {
    BnChunkSelection selection;
    BnMeasureOptions options;
    BnResidentTiles resident;
    int n_blocks;
    unsigned clips;
    bool is_incremental; /* it is one of a series, so the flood keeps its pockets */
    BnParallel parallel;
    BnVariantBuild build; /* of the clip variant that is being made */
} Joining;

static BnSelectedTile selected_at(const Joining *joining, guint index) {
    return g_array_index(joining->selection.tiles, BnSelectedTile, index);
}

static void list_tiles(Joining *joining) {
    for (guint i = 0; i < joining->selection.tiles->len; i++) {
        BnSelectedTile selected = selected_at(joining, i);
        BnTile tile = {bn_tile_square(selected.coord, joining->options.tile_size),
                       joining->n_blocks, selected.chunk ? selected.chunk->n_blocks : 1};
        g_array_append_val(joining->resident.tiles, tile);
        joining->n_blocks += tile.count;
        for (int k = 0; selected.chunk && k < tile.count; k++)
            joining->clips |= selected.chunk->blocks[k].clips;
    }
}

/* Routers tell an unchanged block by the address of its cells, so equal ones are kept. */
static void keep_earlier_cut(BnVariantBuild *build, int block) {
    BnEntry **cut = &build->ground->work[block].cut;
    const BnBlockWork *before = bn_find_earlier_block(build, block, (*cut)->block.rect);
    if (!before || before->cut == *cut || !bn_hashes_equal(before->cut->key, (*cut)->key)) return;
    bn_entry_unref(*cut);
    *cut = bn_entry_ref(before->cut);
}

static void take_cuts(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Joining *joining = context;
    BnVariantBuild *build = &joining->build;
    build->before = BN_NEW0(&worker->lasting, const BnBlockWork *, joining->n_blocks);
    for (guint i = 0; i < joining->selection.tiles->len; i++) {
        const BnChunk *chunk = selected_at(joining, i).chunk;
        BnTile tile = g_array_index(joining->resident.tiles, BnTile, i);
        for (int k = 0; k < tile.count; k++) {
            BnEntry **cut = &build->ground->work[tile.first + k].cut;
            if (chunk)
                *cut = bn_entry_ref(chunk->blocks[k].cuts[build->passes_clip]);
            else
                bn_cut_leaf(
                    &(BnQuadNode){.rect = tile.rect, .key = bn_hash(&tile.rect, sizeof tile.rect)},
                    0, false, cut, worker);
            keep_earlier_cut(build, tile.first + k);
        }
    }
}

/* Outside a cell box, an entity may stand in a tile that is not loaded, and that is no leak. */
static bool seed_counts(const BnSector *sector, BnVec3 seed, const BnGround *ground) {
    BnRect point_rect = {bn_xy(seed), bn_xy(seed)};
    return !sector->info.has_box || bn_rects_meet(sector->info.box, point_rect) ||
           bn_index_meets(&ground->space.index, point_rect);
}

/* The ground may outlive the sector, so it gets copies. */
static void collect_sector(BnGlobalInput *input, const BnSector *sector) {
    BnArena *results = &input->worker->results, *scratch = &input->worker->scratch;
    for (int i = 0; i < sector->n_seeds; i++)
        if (seed_counts(sector, sector->seeds[i], input->build->ground))
            BN_PUSH(scratch, input->seeds, sector->seeds[i]);
    if (sector->jump_scale.height > 0)
        input->build->ground->summary.jump_scale = sector->jump_scale;
    for (int i = 0; i < sector->n_entity_links; i++) {
        BnEntityLink link = sector->entity_links[i];
        BnPolygon *outline = &link.zone.outline;
        if (outline->count) outline->points = BN_COPY(results, outline->points, outline->count);
        BN_PUSH(scratch, input->entity_links, link);
    }
    for (int i = 0; !input->build->passes_clip && i < sector->n_fixtures; i++)
        BN_PUSH(scratch, input->fixtures,
                bn_fixture_copy(&sector->fixtures[i], (BnPose){0}, results));
}

static void collect_sectors(BnGlobalInput *input, const void *all) {
    const GPtrArray *sectors = all;
    for (guint i = 0; i < sectors->len; i++) collect_sector(input, sectors->pdata[i]);
}

static void join_variant(Joining *joining, BnGround *variant, unsigned passes_clip,
                         const BnGround *earlier) {
    g_autofree bool *measured = g_new0(bool, joining->resident.tiles->len);
    joining->build =
        (BnVariantBuild){.options = &joining->options,
                         .is_incremental = joining->is_incremental,
                         .passes_clip = passes_clip,
                         .resident = &joining->resident,
                         .earlier = earlier,
                         .ground = variant,
                         .width_pool = bn_width_pool_new(joining->parallel.n_workers, false),
                         .measured = measured};
    bn_pipeline_begin(&joining->build, joining->n_blocks);
    bn_parallel_for(&joining->parallel, take_cuts, joining, 1, 0);
    bn_pipeline_complete(&joining->build, collect_sectors, joining->selection.sectors,
                         &joining->parallel, 0);
    bn_width_pool_free(joining->build.width_pool);
    for (guint i = 0; i < joining->resident.tiles->len; i++)
        ++*(measured[i] ? &variant->summary.tiles_built : &variant->summary.tiles_cached);
    variant->summary.tiles_absent = (int)joining->resident.absent->len;
}

/* Each clip variant reuses blocks from its earlier self, or else from the variant in which all clip
 * is solid. */
static BnGround *join_variants(Joining *joining, const BnGround *earlier) {
    BnGround *ground = bn_ground_new();
    bn_choose_clip_variants(joining->clips, joining->options.variants, ground->variant_of,
                            &ground->unsuited);
    join_variant(joining, ground, 0, earlier);
    for (unsigned set = 1; set < BN_N_CLIP_SETS && !bn_parallel_failed(&joining->parallel); set++) {
        if (ground->variant_of[set] != set) continue;
        ground->variants[set] = bn_ground_new();
        join_variant(joining, ground->variants[set], set,
                     earlier && earlier->variants[set] ? earlier->variants[set] : ground);
    }
    return ground;
}

static bool can_start_from(const BnGround *earlier, const BnMeasureOptions *options) {
    const BnRules *before = &earlier->summary.rules, *rules = &options->rules;
    if (earlier->n_work != earlier->space.n_blocks ||
        earlier->lacks_patches != options->for_routes_only)
        return false;
    return earlier->lacks_patches ||
           (before->stair_rise == rules->stair_rise && before->max_gap == rules->max_gap &&
            before->max_width == rules->max_width);
}

BnGround *bn_chunks_join(const BnChunkSelection *selection, const BnGround *earlier,
                         const BnMeasureOptions *options, GError **error) {
    g_autoptr(GArray) tile_list = g_array_new(FALSE, FALSE, sizeof(BnTile));
    Joining joining = {*selection, *options, .is_incremental = earlier != NULL,
                       .resident = {.tiles = tile_list, .absent = selection->absent}};
    if (selection->sectors->len) {
        const BnSector *first = selection->sectors->pdata[0];
        joining.options.rules = first->rules;
        joining.options.tile_size = first->tile_size;
    }
    if (earlier && !can_start_from(earlier, &joining.options)) earlier = NULL;
    list_tiles(&joining);
    bn_parallel_init(&joining.parallel, joining.options.threads, joining.options.cancel,
                     joining.options.progress);
    g_autoptr(BnGround) ground = join_variants(&joining, earlier);
    bool done = bn_check_measuring(&joining.parallel, error);
    bn_parallel_clear(&joining.parallel);
    return done ? g_steal_pointer(&ground) : NULL;
}

BnGround *bn_sectors_join(BnSector *const *sectors, int count, const BnGround *earlier,
                          const BnMeasureOptions *options, GError **error) {
    g_autoptr(BnChunkSelection) selection = bn_select_chunks(sectors, count, error);
    return selection ? bn_chunks_join(selection, earlier, options, error) : NULL;
}
