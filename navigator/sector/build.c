/* Builds one sector from the layout. It lists the sector's tiles and chunks, reuses the chunks of
 * an earlier build whose geometry hashes match, and cuts the blocks of the others in parallel. */
#include "navigator/build/stages.h"
#include "navigator/measuring_version.h"
#include "navigator/sector/layout_private.h"
#include "navigator/task.h"

/* A block that is still to be cut. */
typedef struct Due {
    const BnPlot *plot;
    BnChunkBlock *block;
} Due;

typedef struct Builder {
    BnSectorPlan *plan;
    int index;
    const BnSector *earlier; /* NULL if none of it can be reused */
    BnSector *sector;
    GArray *places;   /* BnTilePlace of its tiles */
    GPtrArray *plots; /* the root BnPlot of each chunk that is to be cut */
    GArray *due;      /* Due */
    BnSectorWork work;
    GError *error;
} Builder;

/* ---- Which tiles ---- */

static bool has_fixed_geometry(const Builder *builder, BnTilePlace place) {
    const BnPlanTile *tile = bn_plan_tile(builder->plan, place);
    for (guint i = 0; tile && i < tile->shares->len; i++)
        if (bn_plan_is_fixed(builder->plan, builder->index, bn_plan_share(tile, i)->source))
            return true;
    return false;
}

/* Also adds the neighbouring tiles into which its geometry continues, so that loading does not
 * mistake them for the void. */
static void add_if_stored(Builder *builder, const BnPlanTile *tile) {
    if (!bn_plan_stores(builder->plan, builder->index, tile)) return;
    g_array_append_val(builder->places, tile->place);
    for (int i = 0; i < BN_N_AROUND; i++) {
        BnTilePlace beside = bn_tile_around(tile->place, i);
        if (has_fixed_geometry(builder, beside)) g_array_append_val(builder->places, beside);
    }
}

static void list_places(Builder *builder) {
    const BnSectorPlan *plan = builder->plan;
    const GArray *held = plan->held[builder->index];
    g_array_append_vals(builder->places, held->data, held->len);
    if (plan->sources[builder->index].has_box) {
        GHashTableIter all;
        g_hash_table_iter_init(&all, plan->tiles);
        for (void *tile; g_hash_table_iter_next(&all, NULL, &tile);) add_if_stored(builder, tile);
    } else {
        for (guint i = 0; i < held->len; i++)
            add_if_stored(builder, bn_plan_tile(plan, g_array_index(held, BnTilePlace, i)));
    }
    bn_tile_places_sort(builder->places);
}

/* ---- Chunks ---- */

static bool are_cut_alike(const BnChunk *a, const BnChunk *b) {
    for (int i = 0; i < a->n_tags && i < b->n_tags; i++)
        if (a->tags[i].stamp != b->tags[i].stamp) return false;
    return a->n_tags == b->n_tags;
}

static bool take_from_earlier(const Builder *builder, BnTilePlace place, BnChunk *chunk) {
    const BnSectorTile *tile = builder->earlier ? bn_sector_tile(builder->earlier, place) : NULL;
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

static void list_leaves(const BnPlot *plot, GArray *due) {
    if (!plot->quarters) g_array_append_vals(due, &(Due){plot, NULL}, 1);
    for (int i = 0; plot->quarters && i < 4; i++) list_leaves(&plot->quarters[i], due);
}

static void free_plot(void *plot) {
    bn_atlas_clear(plot);
    g_free(plot);
}

/* The tile is divided into blocks as the quadtree of a whole build would divide it. */
static void divide_tile(Builder *builder, const BnPlanTile *tile, uint64_t cut_from) {
    g_autoptr(GPtrArray) tenants = g_ptr_array_new();
    for (guint i = 0; i < tile->shares->len; i++)
        if (cut_from >> i & 1)
            g_ptr_array_extend(tenants, bn_plan_share(tile, i)->tenants, NULL, NULL);
    BnPlot *plot = g_new0(BnPlot, 1);
    plot->rect = bn_tile_square(tile->place, builder->sector->tile_size);
    g_ptr_array_add(builder->plots, plot);
    bn_atlas_change(plot, (void *)tenants->pdata, (int)tenants->len);
    list_leaves(plot, builder->due);
}

static void lay_out_chunk(Builder *builder, const BnPlanTile *tile, BnCombination combination,
                          BnChunk *chunk) {
    BnArena *arena = &builder->sector->arena;
    chunk->tags = BN_NEW(arena, BnChunkTag, tile->shares->len);
    for (guint i = 0; i < tile->shares->len; i++) {
        const BnShare *share = bn_plan_share(tile, i);
        if (combination.cut_from >> i & 1)
            chunk->tags[chunk->n_tags++] = (BnChunkTag){builder->plan->sources[share->source].guid,
                                                        share->stamp, combination.needed >> i & 1};
    }
    if (take_from_earlier(builder, tile->place, chunk)) return;
    ++*(combination.needed ? &builder->work.n_chunks : &builder->work.n_tiles);
    guint first = builder->due->len;
    divide_tile(builder, tile, combination.cut_from);
    chunk->blocks = BN_NEW0(arena, BnChunkBlock, builder->due->len - first);
    for (guint i = first; i < builder->due->len; i++)
        g_array_index(builder->due, Due, i).block = &chunk->blocks[chunk->n_blocks++];
}

static void lay_out_tile(Builder *builder, BnTilePlace place, BnSectorTile *own) {
    const BnPlanTile *tile = bn_plan_tile(builder->plan, place);
    *own = (BnSectorTile){.place = place, .stamp = bn_plan_stamp(tile, builder->index)};
    if (!bn_plan_stores(builder->plan, builder->index, tile)) return;
    BnCombination combinations[BN_MOST_COMBINATIONS];
    int count =
        bn_plan_combinations(builder->plan, builder->index, tile, combinations, &builder->error);
    own->chunks = BN_NEW0(&builder->sector->arena, BnChunk, count);
    own->n_chunks = count;
    for (int i = 0; i < count; i++) lay_out_chunk(builder, tile, combinations[i], &own->chunks[i]);
}

/* Cuts a block once for each clip variant that differs within it. */
static void cut_block(void *context, int job, BnWorker *worker) {
    const Builder *builder = context;
    Due due = g_array_index(builder->due, Due, job);
    unsigned clips = due.block->clips = due.plot->clips;
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) {
        unsigned least = 0;
        while (bn_clips_passed(clips, least) != bn_clips_passed(clips, set)) least++;
        if (least < set) {
            due.block->cuts[set] = bn_entry_ref(due.block->cuts[least]);
            continue;
        }
        bn_cut_plot(due.plot, set, builder->sector->carved, &due.block->cuts[set], worker);
    }
}

/* ---- Seeds, devices and fixtures ---- */

static bool stores_point(const BnSector *sector, BnVec3 point) {
    BnRect spot = {bn_xy(point), bn_xy(point)};
    if (sector->info.has_box) return bn_rects_meet(sector->info.box, spot);
    if (!(bn_max(fabs(point.x), fabs(point.y)) <= BN_MAX_COORDINATE)) return false;
    BnTilePlace place = {(int)floor(point.x / sector->tile_size),
                         (int)floor(point.y / sector->tile_size)};
    const BnSectorTile *tile = bn_sector_tile(sector, place);
    return tile && tile->n_chunks;
}

/* The sector's own seeds, and those that lie in its tiles and belong to sectors that it treats as
 * always loaded. */
static void gather_seeds(const Builder *builder, BnArena *arena) {
    BnSector *sector = builder->sector;
    BN_LIST(BnVec3) seeds = {0};
    for (int i = 0; !sector->carved && i < builder->plan->count; i++) {
        const BnSectorSource *source = &builder->plan->sources[i];
        if (!bn_plan_is_fixed(builder->plan, builder->index, i)) continue;
        BnSceneContents scene = bn_scene_contents(source->scene);
        for (int k = 0; k < scene.n_seeds; k++) {
            BnVec3 at = bn_add3(scene.seeds[k], source->offset);
            if (i == builder->index || stores_point(sector, at)) BN_PUSH(arena, seeds, at);
        }
    }
    sector->seeds = seeds.at;
    sector->n_seeds = seeds.count;
}

/* Mixes the offset into a fixture's id, since a map that is placed twice has two of each door. */
static uint64_t moved_id(uint64_t id, BnPose pose) {
    if (!id || bn_pose_is_identity(pose)) return id;
    const gint64 parts[] = {GINT64_TO_LE((gint64)id), GINT64_TO_LE(llround(pose.offset.x)),
                            GINT64_TO_LE(llround(pose.offset.y)),
                            GINT64_TO_LE(llround(pose.offset.z))};
    return bn_checksum(parts, sizeof parts) | UINT64_C(1) << 63;
}

static void gather_rides(BnSector *sector, const BnThing *thing, BnArena *arena, BnArena *scratch) {
    BnSceneContents scene = bn_scene_contents(thing->scene);
    BnEntityLink *rides = BN_NEW(arena, BnEntityLink, scene.n_devices);
    for (int i = 0; i < scene.n_devices; i++) {
        BnDevice device = scene.devices[i];
        device.fixture = moved_id(device.fixture, thing->pose);
        sector->n_rides +=
            bn_posed_ride(thing->pose, device, &rides[sector->n_rides], arena, scratch);
    }
    sector->rides = rides;
}

/* Their line numbers are left out, since an edit to another layer would change them. */
static void gather_fixtures(BnSector *sector, const BnThing *thing, BnArena *arena) {
    BnSceneContents scene = bn_scene_contents(thing->scene);
    BnFixture *fixtures = BN_NEW(arena, BnFixture, scene.n_fixtures);
    for (int i = 0; i < scene.n_fixtures; i++) {
        fixtures[i] = bn_fixture_copy(&scene.fixtures[i], thing->pose, arena);
        fixtures[i].id = moved_id(fixtures[i].id, thing->pose);
        fixtures[i].line = 0;
    }
    sector->fixtures = fixtures;
    sector->n_fixtures = scene.n_fixtures;
}

static void list_rivals(const Builder *builder, BnArena *arena) {
    BN_LIST(BnGuid) rivals = {0};
    for (int i = 0; i < builder->plan->count; i++)
        if (bn_plan_are_rivals(builder->plan, builder->index, i))
            BN_PUSH(arena, rivals, builder->plan->sources[i].guid);
    builder->sector->rivals = rivals.at;
    builder->sector->n_rivals = rivals.count;
}

static BnBox bounds_of(const BnThing *thing) {
    g_autoptr(GPtrArray) tenants = g_ptr_array_new();
    bn_thing_list_tenants(thing, tenants);
    BnBox bounds = BN_BOX_EMPTY;
    for (guint i = 0; i < tenants->len; i++)
        bounds = bn_box_union(bounds, ((const BnTenant *)tenants->pdata[i])->volume.bounds);
    return bounds;
}

static void lay_out(void *context, BnArena *arena, BnArena *scratch) {
    Builder *builder = context;
    BnSector *sector = builder->sector;
    const BnSectorSource *source = &builder->plan->sources[builder->index];
    const BnThing *thing = bn_things_find(&builder->plan->things, (uint64_t)builder->index);
    sector->info = (BnSectorInfo){.guid = source->guid,
                                  .name = BN_COPY(arena, source->name, strlen(source->name) + 1),
                                  .note = BN_COPY(arena, source->note, strlen(source->note) + 1),
                                  .has_box = source->has_box,
                                  .box = source->box,
                                  .bounds = bounds_of(thing)};
    sector->tiles = BN_NEW0(arena, BnSectorTile, builder->places->len);
    sector->n_tiles = (int)builder->places->len;
    for (int i = 0; i < sector->n_tiles && !builder->error; i++)
        lay_out_tile(builder, g_array_index(builder->places, BnTilePlace, i), &sector->tiles[i]);
    if (builder->error) return;
    bn_sector_count(sector);
    list_rivals(builder, arena);
    gather_seeds(builder, arena);
    gather_rides(sector, thing, arena, scratch);
    gather_fixtures(sector, thing, arena);
    sector->precedence = builder->plan->precedence[builder->index];
}

BnSector *bn_sector_build(BnSectorPlan *plan, int index, const BnSector *earlier,
                          BnSectorWork *work, GError **error) {
    g_autoptr(BnSector) sector = bn_sector_new();
    sector->maker = BN_MEASURING_VERSION;
    sector->carved = bn_scene_contents(plan->sources[index].scene).world == BN_WORLD_CARVED;
    sector->tile_size = plan->options.tile_size;
    sector->rules = plan->options.rules;
    if (earlier && (earlier->maker != sector->maker || bn_sectors_differ(earlier, sector)))
        earlier = NULL;
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(BnTilePlace));
    g_autoptr(GPtrArray) plots = g_ptr_array_new_with_free_func(free_plot);
    g_autoptr(GArray) due = g_array_new(FALSE, FALSE, sizeof(Due));
    Builder builder = {plan, index, earlier, sector, places, plots, .due = due};
    list_places(&builder);
    if (!bn_run_task(lay_out, &builder, &sector->arena, &builder.error) || builder.error) {
        g_propagate_error(error, builder.error);
        return NULL;
    }
    bn_parallel_reset(&plan->parallel);
    bn_parallel_for(&plan->parallel, cut_block, &builder, (int)due->len, 1);
    if (work) *work = builder.work;
    return bn_check_measuring(&plan->parallel, error) ? g_steal_pointer(&sector) : NULL;
}
