/* Scans one member of a VMF block: a quoted key and value, or a name and an opening brace. */
#include "map/read/vmf_blocks.h"

static BnVmfKind scan_member(BnScanner *scanner, int depth, BnVmfMember *member) {
    char next = bn_scan_peek(scanner);
    if (next == (depth ? '}' : '\0')) {
        scanner->at += depth > 0;
        return BN_VMF_END;
    }
    member->start = bn_scan_offset(scanner);
    member->line = scanner->line;
    member->name = bn_scan_word(scanner);
    if (!member->name.length) {
        if (!bn_scan_string(scanner, &member->name,
                            depth ? "a key, a block or a closing '}'" : "a block"))
            return BN_VMF_FAILED;
        if (bn_scan_peek(scanner) != '{')
            return bn_scan_string(scanner, &member->value, "the key's quoted value")
                       ? BN_VMF_KEY
                       : BN_VMF_FAILED;
    }
    bool opened = bn_scan_expect(scanner, '{', "'{' after a block's name") &&
                  bn_scan_check_depth(scanner, depth + 1);
    return opened ? BN_VMF_BLOCK : BN_VMF_FAILED;
}

bool bn_vmf_next(BnScanner *scanner, int depth, BnVmfMember *member) {
    member->kind = scan_member(scanner, depth, member);
    return member->kind == BN_VMF_KEY || member->kind == BN_VMF_BLOCK;
}

bool bn_vmf_skip(BnScanner *scanner, int depth, const BnVmfMember *member) {
    return member->kind != BN_VMF_BLOCK || bn_scan_close_block(scanner, depth + 1);
}
