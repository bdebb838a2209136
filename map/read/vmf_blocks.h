/* Iterates over the keys and nested blocks of VMF text, for reading and for editing. */
#pragma once

#include <stdint.h>

#include "map/read/scanner.h"

typedef enum BnVmfKind {
    BN_VMF_KEY,
    BN_VMF_BLOCK, /* the scanner is now inside it */
    BN_VMF_END,   /* of the block, or at depth 0 of the file */
    BN_VMF_FAILED,
} BnVmfKind;

typedef struct BnVmfMember {
    BnVmfKind kind;
    BnToken name, value;
    uint32_t start;
    int line;
} BnVmfMember;

/* Reads the next member of a block at nesting depth `depth`. False at its end, and on failure. */
bool bn_vmf_next(BnScanner *scanner, int depth, BnVmfMember *member);

/* Skips the rest of `member`, which is in a block at nesting depth `depth`. */
bool bn_vmf_skip(BnScanner *scanner, int depth, const BnVmfMember *member);

static inline bool bn_vmf_is(const BnVmfMember *member, BnVmfKind kind, const char *name) {
    return member->kind == kind && bn_token_is(member->name, name);
}
