/* Patches are half of a loaded ground, and a game that only walks needs none. So they can be kept
 * packed. */
#include "navigator/format/stored_patches.h"

#include "navigator/format/packing.h"

typedef struct Packed {
    BnPackedPatches base;
    const BnGround *first;
    BnPacked bytes;
} Packed;

int bn_read_reference(BnCodec *codec, int min, int count) {
    uint32_t reference = 0;
    bn_code_u32(codec, &reference);
    if (reference > (uint32_t)min && reference <= (uint32_t)count) return (int)reference - 1;
    if (reference) codec->fault = "it refers to a part that is not there";
    return -1;
}

static int n_to_refer_to(const BnGround *first, const BnGround *variant) {
    return variant == first ? 0 : (int)first->summary.n_patches;
}

static BnPatch *decode(BnCodec *codec, const BnGround *first, const BnGround *variant, int *count) {
    bn_code_count(codec, count, BN_REFERENCE_SIZE);
    BnPatch *patches = BN_NEW(codec->arena, BnPatch, *count);
    for (int i = 0; i < *count && !codec->fault; i++) {
        int equal = bn_read_reference(codec, 0, n_to_refer_to(first, variant));
        patches[i] = equal < 0 ? (BnPatch){0} : first->patches[equal];
        if (equal < 0) bn_code_patch(codec, &patches[i]);
    }
    return patches;
}

void bn_read_patches(BnCodec *codec, const BnGround *first, BnGround *variant) {
    int count = 0;
    const BnPatch *patches = decode(codec, first, variant, &count);
    if (!codec->fault) bn_ground_set_patches(variant, patches, count, codec->arena);
}

static void finish(void *context, BnArena *arena, BnArena *scratch) {
    BnGround *variant = context;
    const Packed *packed = (const Packed *)variant->packed;
    const guint8 *bytes = bn_unpack(packed->bytes, scratch);
    BnCodec codec = {.at = bytes, .end = bytes + packed->bytes.unpacked_size, .arena = arena};
    int count = 0;
    const BnPatch *patches = decode(&codec, packed->first, variant, &count);
    bn_ground_index_patches(variant, patches, count, arena);
}

void bn_read_patches_packed(BnCodec *codec, const BnGround *first, BnGround *variant,
                            BnArena *scratch) {
    BnCodec check = {.at = codec->at, .end = codec->end, .arena = scratch, .fault = codec->fault};
    BnArenaMark mark = bn_arena_mark(scratch);
    int count = 0;
    bn_code_count(&check, &count, BN_REFERENCE_SIZE);
    variant->summary.n_patches = (size_t)count;
    variant->summary.bounds = BN_BOX_EMPTY;
    for (int i = 0; i < count && !check.fault; i++) {
        if (bn_read_reference(&check, 0, n_to_refer_to(first, variant)) >= 0) continue;
        BnPatch patch = {0};
        bn_code_patch(&check, &patch);
        if (!check.fault && variant == first) bn_summary_add_patch(&variant->summary, &patch);
        bn_arena_rewind(scratch, mark);
    }
    size_t size = (size_t)(check.at - codec->at);
    Packed *packed = BN_NEW(codec->arena, Packed, 1);
    *packed = (Packed){{finish}, first, bn_pack(codec->at, size, codec->arena, scratch)};
    variant->packed = &packed->base;
    codec->at = check.at;
    codec->fault = check.fault;
}
