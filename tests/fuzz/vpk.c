/* The directory of a VPK archive. */
#include "map/vfs/vpk.h"

#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    BnVpk *vpk = bn_vpk_parse((BnBytes){data, size, false});
    if (!vpk) return 0;
    g_auto(GStrv) names = bn_vpk_list(vpk, "");
    for (char **name = names; *name; name++)
        g_bytes_unref(bn_vpk_read(vpk, "absent_dir.vpk", *name, NULL));
    bn_vpk_free(vpk);
    return 0;
}
