/* Makes one ground from the chunks of the loaded sectors. Their cells are cut already, so the
 * pipeline starts at the portals of the blocks that are new. */
#include "navigator/sector/join.h"

#include "navigator/build/clip_variants.h"

typedef struct Joining {
    BnJoinInput input;
    const BnMeasureOptions *options;
    BnResidentTiles resident;
    int n_blocks;
    unsigned clips;
    bool is_incremental; /* it is one of a series, so the flood keeps its pockets */
    BnParallel *parallel;
    BnVariantBuild build; /* of the clip variant that is being made */
} Joining;

void bn_cut_chunk_block(const BnQuadNode *node, bool carved, BnChunkBlock *block,
                        BnWorker *worker) {
    unsigned clips = block->clips = node->clips;
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) {
        unsigned lowest = 0;
        while (bn_clips_passed(clips, lowest) != bn_clips_passed(clips, set)) lowest++;
        if (lowest < set)
            block->cuts[set] = bn_entry_ref(block->cuts[lowest]);
        else
            bn_cut_leaf(node, set, carved, &block->cuts[set], worker);
    }
}

static BnCutTile tile_at(const Joining *joining, guint index) {
    return g_array_index(joining->input.tiles, BnCutTile, index);
}

static void list_tiles(Joining *joining) {
    for (guint i = 0; i < joining->input.tiles->len; i++) {
        BnCutTile given = tile_at(joining, i);
        BnTile tile = {given.rect, joining->n_blocks, given.n_blocks};
        g_array_append_val(joining->resident.tiles, tile);
        joining->n_blocks += tile.count;
        for (int k = 0; given.blocks && k < tile.count; k++)
            joining->clips |= given.blocks[k].clips;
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
    for (guint i = 0; i < joining->input.tiles->len; i++) {
        const BnChunkBlock *blocks = tile_at(joining, i).blocks;
        BnTile tile = g_array_index(joining->resident.tiles, BnTile, i);
        for (int k = 0; k < tile.count; k++) {
            BnEntry **cut = &build->ground->work[tile.first + k].cut;
            if (blocks)
                *cut = bn_entry_ref(blocks[k].cuts[build->passes_clip]);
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

void bn_collect_sector_seeds(BnGlobalInput *input, const BnSector *sector) {
    for (int i = 0; i < sector->n_seeds; i++)
        if (seed_counts(sector, sector->seeds[i], input->build->ground))
            BN_PUSH(&input->worker->scratch, input->seeds, sector->seeds[i]);
}

/* The ground may outlive the sector, so it gets copies. */
void bn_collect_sector_devices(BnGlobalInput *input, const BnSector *sector) {
    BnArena *results = &input->worker->results, *scratch = &input->worker->scratch;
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
    for (guint i = 0; i < sectors->len; i++) {
        bn_collect_sector_seeds(input, sectors->pdata[i]);
        bn_collect_sector_devices(input, sectors->pdata[i]);
    }
}

static void join_variant(Joining *joining, BnGround *variant, unsigned passes_clip,
                         const BnGround *earlier) {
    g_autofree bool *measured = g_new0(bool, joining->resident.tiles->len);
    joining->build =
        (BnVariantBuild){.options = joining->options,
                         .carved = joining->input.carved,
                         .is_incremental = joining->is_incremental,
                         .passes_clip = passes_clip,
                         .resident = &joining->resident,
                         .earlier = earlier,
                         .ground = variant,
                         .width_pool = bn_width_pool_new(joining->parallel->n_workers, false),
                         .measured = measured};
    bn_pipeline_begin(&joining->build, joining->n_blocks);
    bn_parallel_for(joining->parallel, take_cuts, joining, 1, 0);
    bn_pipeline_complete(&joining->build, joining->input.collect, joining->input.source,
                         joining->parallel, 0);
    bn_width_pool_free(joining->build.width_pool);
    for (guint i = 0; i < joining->resident.tiles->len; i++)
        ++*(measured[i] ? &variant->summary.tiles_built : &variant->summary.tiles_cached);
    variant->summary.tiles_absent = (int)joining->resident.absent->len;
}

/* Each clip variant reuses blocks from its earlier self, or else from the variant in which all clip
 * is solid. */
static BnGround *join_variants(Joining *joining, const BnGround *earlier) {
    BnGround *ground = bn_ground_new();
    bn_choose_clip_variants(joining->clips, joining->options->variants, ground->variant_of,
                            &ground->unsuited);
    join_variant(joining, ground, 0, earlier);
    for (unsigned set = 1; set < BN_N_CLIP_SETS && !bn_parallel_failed(joining->parallel); set++) {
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

BnGround *bn_cut_tiles_join(const BnJoinInput *input, const BnGround *earlier,
                            const BnMeasureOptions *options, BnParallel *parallel, GError **error) {
    g_autoptr(GArray) tile_list = g_array_new(FALSE, FALSE, sizeof(BnTile));
    Joining joining = {*input, options, .is_incremental = earlier != NULL, .parallel = parallel,
                       .resident = {.tiles = tile_list, .absent = input->absent}};
    if (earlier && !can_start_from(earlier, options)) earlier = NULL;
    list_tiles(&joining);
    g_autoptr(BnGround) ground = join_variants(&joining, earlier);
    return bn_check_measuring(parallel, error) ? g_steal_pointer(&ground) : NULL;
}

BnGround *bn_chunks_join(const BnChunkSelection *selection, const BnGround *earlier,
                         const BnMeasureOptions *options, GError **error) {
    BnMeasureOptions own = *options;
    if (selection->sectors->len) {
        const BnSector *first = selection->sectors->pdata[0];
        own.rules = first->rules;
        own.tile_size = first->tile_size;
    }
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(BnCutTile));
    for (guint i = 0; i < selection->tiles->len; i++) {
        BnSelectedTile selected = g_array_index(selection->tiles, BnSelectedTile, i);
        const BnChunk *chunk = selected.chunk;
        BnCutTile tile = {bn_tile_square(selected.coord, own.tile_size),
                          chunk ? chunk->blocks : NULL, chunk ? chunk->n_blocks : 1};
        g_array_append_val(tiles, tile);
    }
    BnParallel parallel;
    bn_parallel_init(&parallel, own.threads, own.cancel, own.progress);
    BnJoinInput input = {tiles, selection->absent, false, collect_sectors, selection->sectors};
    BnGround *ground = bn_cut_tiles_join(&input, earlier, &own, &parallel, error);
    bn_parallel_clear(&parallel);
    return ground;
}

BnGround *bn_sectors_join(BnSector *const *sectors, int count, const BnGround *earlier,
                          const BnMeasureOptions *options, GError **error) {
    g_autoptr(BnChunkSelection) selection = bn_select_chunks(sectors, count, error);
    return selection ? bn_chunks_join(selection, earlier, options, error) : NULL;
}
