/* A clip variant shares with the first the blocks that are the same, and their portals as far as
 * their neighbours are too. */
#include "navigator/format/stored_cells.h"

#include "base/work.h"
#include "geom/identical.h"
#include "navigator/format/packing.h"
#include "navigator/format/stored_patches.h"

/* References must increase, or a small file could repeat a block until the count of cells
 * overflows. */
static BnBlock *read_blocks(BnCodec *codec, const BnGround *first, int *count) {
    bn_code_count(codec, count, BN_REFERENCE_SIZE);
    BnBlock *blocks = BN_NEW(codec->arena, BnBlock, *count);
    for (int i = 0, from = 0; i < *count && !codec->fault; i++) {
        int equal = bn_read_reference(codec, from, first->space.n_blocks);
        blocks[i] = equal < 0 ? (BnBlock){0} : first->space.blocks[equal].block;
        if (equal < 0)
            bn_code_block(codec, &blocks[i]);
        else
            from = equal + 1;
        bn_spend_ticks(equal < 0 ? 20 * (int64_t)blocks[i].n_cells : 1);
    }
    return blocks;
}

/* NULL unless the first clip variant has the same cells in this block and in those around it. */
static const BnPortals *shared_portals(const BnSpace *first, const BnSpace *space, int index) {
    const BnSpaceBlock *own = &space->blocks[index];
    int found = space == first ? -1 : bn_space_find_block(first, own->block.rect, index);
    if (found < 0 || first->blocks[found].n_neighbours != own->n_neighbours) return NULL;
    for (int i = 0; i < own->n_neighbours; i++) {
        const BnBlock *a = &space->blocks[own->neighbours[i]].block;
        const BnBlock *b = &first->blocks[first->blocks[found].neighbours[i]].block;
        if (a->cells != b->cells || a->n_cells != b->n_cells || !bn_rects_equal(a->rect, b->rect))
            return NULL;
    }
    return &first->blocks[found].portals;
}

void bn_read_cells(BnCodec *codec, const BnGround *first, BnGround *ground, BnArena *scratch) {
    int n_blocks = 0;
    const BnBlock *blocks = read_blocks(codec, first, &n_blocks);
    if (codec->fault) return;
    ground->space = bn_space_of(blocks, n_blocks, codec->arena);
    bool *inside = BN_NEW0(codec->arena, bool, ground->space.n_cells);
    for (int i = 0; i < ground->space.n_cells; i++) bn_code_flag(codec, &inside[i]);
    ground->inside = inside;
    for (int i = 0; i < n_blocks; i++) {
        const BnPortals *shared = shared_portals(&first->space, &ground->space, i);
        ground->space.blocks[i].portals =
            shared ? *shared
                   : bn_space_find_portals(&ground->space, i, NULL, codec->arena, scratch);
    }
}

typedef struct Packed {
    BnPackedCells base;
    const BnGround *first;
    BnPacked bytes;
    uint32_t version;
} Packed;

static void unpack(void *context, BnArena *arena, BnArena *scratch) {
    BnGround *draft = context;
    const Packed *packed = (const Packed *)draft->packed_cells;
    const guint8 *bytes = bn_unpack(packed->bytes, scratch);
    BnCodec codec = {.at = bytes,
                     .end = bytes + packed->bytes.unpacked_size,
                     .arena = arena,
                     .version = packed->version};
    bn_read_cells(&codec, packed->first, draft, scratch);
}

void bn_read_cells_packed(BnCodec *codec, const BnGround *first, BnGround *variant,
                          BnArena *scratch) {
    BnCodec check = *codec;
    check.arena = scratch;
    BnArenaMark mark = bn_arena_mark(scratch);
    int n_blocks = 0;
    const BnBlock *blocks = read_blocks(&check, first, &n_blocks);
    for (int i = 0; i < n_blocks && !check.fault; i++)
        for (int k = 0; k < blocks[i].n_cells; k++) bn_code_flag(&check, &(bool){false});
    bn_arena_rewind(scratch, mark);
    Packed *packed = BN_NEW(codec->arena, Packed, 1);
    *packed = (Packed){{unpack},
                       first,
                       bn_pack(codec->at, (size_t)(check.at - codec->at), codec->arena, scratch),
                       codec->version};
    variant->packed_cells = &packed->base;
    codec->at = check.at;
    codec->fault = check.fault;
}
