/* Maps of the Quake family and of Doom 3, in any encoding. */
#include "map/read/read.h"
#include "tests/fuzz/check_map.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(BnMap) map = bn_map_parse((const char *)data, size, "fuzz.map", &error);
    fuzz_check_outcome(map, error);
    if (map) fuzz_check_map(map);
    return 0;
}
