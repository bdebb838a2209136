/* Radiant's XML .ent file. */
#include "tests/fuzz/check_definitions.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_check_definitions(data, size, bn_read_ent);
    return 0;
}
