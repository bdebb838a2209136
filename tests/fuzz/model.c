/* Every model reader of our own. The input's first bytes choose among them. */
#include "props/import.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree guint8 *ended = g_malloc0(size + 1);
    if (size) memcpy(ended, data, size);
    BnBytes bytes = {ended, size, false};
    if (bn_is_gltf(&bytes)) {
        BnImport checked = {0};
        bn_check_gltf(&checked, &bytes);
        g_free(checked.fault);
        return 0;
    }
    BnImport import = bn_import_bytes(bytes, &(BnVfsFile){"model", NULL});
    g_assert_true(import.fault || import.points->len);
    bn_import_clear(&import);
    return 0;
}
