/* Builds one sector from the layout. It lists the sector's tiles and chunks, reuses the chunks of
 * an earlier build whose geometry hashes match, and cuts the blocks of the others in parallel. */
#include "navigator/measuring_version.h"
#include "navigator/sector/geometry.h"
#include "navigator/sector/join.h"
#include "navigator/sector/layout_private.h"
#include "navigator/task.h"

/* A block that is still to be cut. */
typedef struct Pending {
    const BnQuadNode *node;
    BnChunkBlock *block;
} Pending;

typedef struct Builder {
    BnSectorLayout *layout;
    int index;
    const BnSector *earlier; /* NULL if none of it can be reused */
    BnSector *sector;
    GArray *coords;   /* BnTileCoord of its tiles */
    GPtrArray *nodes; /* the root BnQuadNode of each chunk that is to be cut */
    GArray *pending;  /* Due */
    BnSectorWork work;
    GError *error;
} Builder;

/* ---- Which tiles ---- */

static bool has_included_geometry(const Builder *builder, BnTileCoord coord) {
    const BnLayoutTile *tile = bn_layout_tile(builder->layout, coord);
    for (guint i = 0; tile && i < tile->contributions->len; i++)
        if (bn_layout_always_includes(builder->layout, builder->index,
                                      bn_layout_contribution(tile, i)->source))
            return true;
    return false;
}

/* Also adds the neighbouring tiles into which its geometry continues, so that loading does not
 * mistake them for the void. */
static void add_if_stored(Builder *builder, const BnLayoutTile *tile) {
    if (!bn_layout_stores(builder->layout, builder->index, tile)) return;
    g_array_append_val(builder->coords, tile->coord);
    for (int i = 0; i < BN_N_AROUND; i++) {
        BnTileCoord beside = bn_tile_around(tile->coord, i);
        if (has_included_geometry(builder, beside)) g_array_append_val(builder->coords, beside);
    }
}

static void list_coords(Builder *builder) {
    const BnSectorLayout *layout = builder->layout;
    const GArray *source_tiles = layout->source_tiles[builder->index];
    g_array_append_vals(builder->coords, source_tiles->data, source_tiles->len);
    if (layout->sources[builder->index].has_box) {
        GHashTableIter all;
        g_hash_table_iter_init(&all, layout->tiles);
        for (void *tile; g_hash_table_iter_next(&all, NULL, &tile);) add_if_stored(builder, tile);
    } else {
        for (guint i = 0; i < source_tiles->len; i++)
            add_if_stored(builder,
                          bn_layout_tile(layout, g_array_index(source_tiles, BnTileCoord, i)));
    }
    bn_tile_coords_sort(builder->coords);
}

/* ---- Chunks ---- */

static bool are_cut_alike(const BnChunk *a, const BnChunk *b) {
    for (int i = 0; i < a->n_tags && i < b->n_tags; i++)
        if (a->tags[i].geometry_hash != b->tags[i].geometry_hash) return false;
    return a->n_tags == b->n_tags;
}

static bool take_from_earlier(const Builder *builder, BnTileCoord coord, BnChunk *chunk) {
    const BnSectorTile *tile = builder->earlier ? bn_sector_tile(builder->earlier, coord) : NULL;
    for (int i = 0; tile && i < tile->n_chunks; i++) {
        const BnChunk *old = &tile->chunks[i];
        if (!are_cut_alike(old, chunk)) continue;
        chunk->blocks = BN_COPY(&builder->sector->arena, old->blocks, old->n_blocks);
        chunk->n_blocks = old->n_blocks;
        for (int k = 0; k < chunk->n_blocks; k++)
            for (int set = 0; set < BN_N_CLIP_SETS; set++) bn_entry_ref(old->blocks[k].cuts[set]);
        return true;
    }
    return false;
}

static void list_leaves(const BnQuadNode *node, GArray *pending) {
    if (!node->children) g_array_append_vals(pending, &(Pending){node, NULL}, 1);
    for (int i = 0; node->children && i < 4; i++) list_leaves(&node->children[i], pending);
}

static void free_node(void *node) {
    bn_quadtree_clear(node);
    g_free(node);
}

/* The tile is divided into blocks as the quadtree of a whole build would divide it. */
static void divide_tile(Builder *builder, const BnLayoutTile *tile, uint64_t cut_from) {
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < tile->contributions->len; i++)
        if (cut_from >> i & 1)
            g_ptr_array_extend(items, bn_layout_contribution(tile, i)->items, NULL, NULL);
    BnQuadNode *node = g_new0(BnQuadNode, 1);
    node->rect = bn_tile_square(tile->coord, builder->sector->tile_size);
    g_ptr_array_add(builder->nodes, node);
    bn_quadtree_update(node, (void *)items->pdata, (int)items->len);
    list_leaves(node, builder->pending);
}

static void lay_out_chunk(Builder *builder, const BnLayoutTile *tile, BnCombination combination,
                          BnChunk *chunk) {
    BnArena *arena = &builder->sector->arena;
    chunk->tags = BN_NEW(arena, BnChunkTag, tile->contributions->len);
    for (guint i = 0; i < tile->contributions->len; i++) {
        const BnContribution *contribution = bn_layout_contribution(tile, i);
        if (combination.cut_from >> i & 1)
            chunk->tags[chunk->n_tags++] =
                (BnChunkTag){builder->layout->sources[contribution->source].guid,
                             contribution->geometry_hash, combination.needed >> i & 1};
    }
    if (take_from_earlier(builder, tile->coord, chunk)) return;
    ++*(combination.needed ? &builder->work.n_chunks : &builder->work.n_tiles);
    guint first = builder->pending->len;
    divide_tile(builder, tile, combination.cut_from);
    chunk->blocks = BN_NEW0(arena, BnChunkBlock, builder->pending->len - first);
    for (guint i = first; i < builder->pending->len; i++)
        g_array_index(builder->pending, Pending, i).block = &chunk->blocks[chunk->n_blocks++];
}

static void lay_out_tile(Builder *builder, BnTileCoord coord, BnSectorTile *own) {
    const BnLayoutTile *tile = bn_layout_tile(builder->layout, coord);
    *own = (BnSectorTile){.coord = coord,
                          .geometry_hash = bn_layout_geometry_hash(tile, builder->index)};
    if (!bn_layout_stores(builder->layout, builder->index, tile)) return;
    BnCombination combinations[BN_MAX_COMBINATIONS];
    int count = bn_layout_combinations(builder->layout, builder->index, tile, combinations,
                                       &builder->error);
    own->chunks = BN_NEW0(&builder->sector->arena, BnChunk, count);
    own->n_chunks = count;
    for (int i = 0; i < count; i++) lay_out_chunk(builder, tile, combinations[i], &own->chunks[i]);
}

static void cut_block(void *context, int job, BnWorker *worker) {
    const Builder *builder = context;
    Pending pending = g_array_index(builder->pending, Pending, job);
    bn_cut_chunk_block(pending.node, builder->sector->carved, pending.block, worker);
}

/* ---- Seeds, devices and fixtures ---- */

static bool stores_point(const BnSector *sector, BnVec3 point) {
    BnRect point_rect = {bn_xy(point), bn_xy(point)};
    if (sector->info.has_box) return bn_rects_meet(sector->info.box, point_rect);
    if (!(bn_max(fabs(point.x), fabs(point.y)) <= BN_MAX_COORDINATE)) return false;
    BnTileCoord coord = {(int)floor(point.x / sector->tile_size),
                         (int)floor(point.y / sector->tile_size)};
    const BnSectorTile *tile = bn_sector_tile(sector, coord);
    return tile && tile->n_chunks;
}

/* The sector's own seeds, and those that lie in its tiles and belong to sectors that it treats as
 * always loaded. */
static void gather_seeds(const Builder *builder, BnArena *arena) {
    BnSector *sector = builder->sector;
    BN_LIST(BnVec3) seeds = {0};
    for (int i = 0; !sector->carved && i < builder->layout->count; i++) {
        const BnSectorSource *source = &builder->layout->sources[i];
        if (!bn_layout_always_includes(builder->layout, builder->index, i)) continue;
        BnSceneContents scene = bn_scene_contents(source->scene);
        for (int k = 0; k < scene.n_seeds; k++) {
            BnVec3 at = bn_add3(scene.seeds[k], source->offset);
            if (i == builder->index || stores_point(sector, at)) BN_PUSH(arena, seeds, at);
        }
    }
    sector->seeds = seeds.at;
    sector->n_seeds = seeds.count;
}

static void gather_entity_links(BnSector *sector, const BnThing *thing, BnArena *arena,
                                BnArena *scratch) {
    BnSceneContents scene = bn_scene_contents(thing->scene);
    BnEntityLink *entity_links = BN_NEW(arena, BnEntityLink, scene.n_devices);
    for (int i = 0; i < scene.n_devices; i++) {
        BnDevice device = scene.devices[i];
        device.fixture = bn_moved_id(device.fixture, thing->pose.offset);
        sector->n_entity_links += bn_posed_entity_link(
            thing->pose, device, &entity_links[sector->n_entity_links], arena, scratch);
    }
    sector->entity_links = entity_links;
    sector->jump_scale = scene.jump_scale;
}

/* Their line numbers are left out, since an edit to another layer would change them. */
static void gather_fixtures(BnSector *sector, const BnThing *thing, BnArena *arena) {
    BnSceneContents scene = bn_scene_contents(thing->scene);
    BnFixture *fixtures = BN_NEW(arena, BnFixture, scene.n_fixtures);
    for (int i = 0; i < scene.n_fixtures; i++) {
        fixtures[i] = bn_fixture_copy(&scene.fixtures[i], thing->pose, arena);
        fixtures[i].id = bn_moved_id(fixtures[i].id, thing->pose.offset);
        fixtures[i].line = 0;
    }
    sector->fixtures = fixtures;
    sector->n_fixtures = scene.n_fixtures;
}

static void list_exclusive_sectors(const Builder *builder, BnArena *arena) {
    BN_LIST(BnGuid) exclusive_with = {0};
    for (int i = 0; i < builder->layout->count; i++)
        if (bn_layout_are_exclusive(builder->layout, builder->index, i))
            BN_PUSH(arena, exclusive_with, builder->layout->sources[i].guid);
    builder->sector->exclusive_with = exclusive_with.at;
    builder->sector->n_exclusive_with = exclusive_with.count;
}

static BnBox bounds_of(const BnThing *thing) {
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    bn_thing_list_items(thing, items);
    BnBox bounds = BN_BOX_EMPTY;
    for (guint i = 0; i < items->len; i++)
        bounds = bn_box_union(bounds, ((const BnQuadItem *)items->pdata[i])->volume.bounds);
    return bounds;
}

static void lay_out(void *context, BnArena *arena, BnArena *scratch) {
    Builder *builder = context;
    BnSector *sector = builder->sector;
    const BnSectorSource *source = &builder->layout->sources[builder->index];
    const BnThing *thing = bn_things_find(&builder->layout->things, (uint64_t)builder->index);
    sector->info = (BnSectorInfo){.guid = source->guid,
                                  .name = BN_COPY(arena, source->name, strlen(source->name) + 1),
                                  .note = BN_COPY(arena, source->note, strlen(source->note) + 1),
                                  .has_box = source->has_box,
                                  .box = source->box,
                                  .bounds = bounds_of(thing)};
    sector->tiles = BN_NEW0(arena, BnSectorTile, builder->coords->len);
    sector->n_tiles = (int)builder->coords->len;
    for (int i = 0; i < sector->n_tiles && !builder->error; i++)
        lay_out_tile(builder, g_array_index(builder->coords, BnTileCoord, i), &sector->tiles[i]);
    if (builder->error) return;
    bn_sector_count(sector);
    list_exclusive_sectors(builder, arena);
    gather_seeds(builder, arena);
    gather_entity_links(sector, thing, arena, scratch);
    gather_fixtures(sector, thing, arena);
    sector->precedence = builder->layout->precedence[builder->index];
}

BnSector *bn_sector_build(BnSectorLayout *layout, int index, const BnSector *earlier,
                          BnSectorWork *work, GError **error) {
    g_autoptr(BnSector) sector = bn_sector_new();
    sector->code_version = BN_MEASURING_VERSION;
    sector->carved = bn_scene_contents(layout->sources[index].scene).kind == BN_SCENE_CARVED;
    sector->tile_size = layout->options.tile_size;
    sector->rules = layout->options.rules;
    if (earlier &&
        (earlier->code_version != sector->code_version || bn_sectors_differ(earlier, sector)))
        earlier = NULL;
    g_autoptr(GArray) coords = g_array_new(FALSE, FALSE, sizeof(BnTileCoord));
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(free_node);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Pending));
    Builder builder = {layout, index, earlier, sector, coords, nodes, .pending = pending};
    list_coords(&builder);
    if (!bn_run_task(lay_out, &builder, &sector->arena, &builder.error) || builder.error) {
        g_propagate_error(error, builder.error);
        return NULL;
    }
    if (!bn_sector_add_geometry(sector, layout->sources, layout->count, index, error)) return NULL;
    bn_parallel_reset(&layout->parallel);
    bn_parallel_for(&layout->parallel, cut_block, &builder, (int)pending->len, 1);
    if (work) *work = builder.work;
    return bn_check_measuring(&layout->parallel, error) ? g_steal_pointer(&sector) : NULL;
}
