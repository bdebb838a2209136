/* A .bnsector's body, which is given a header that fits it; then what loading it does. */
#include "navigator/sector/sector.h"
#include "base/hash.h"
#include "navigator/format/codec.h"
#include "navigator/ground/ground.h"
#include "tests/fuzz/harness.h"

static BnSector *parse_body(const uint8_t *body, size_t size, uint32_t version) {
    g_autoptr(GString) file = g_string_new("BNSC\r\n\x1a\n");
    BnCodec codec = {.out = file};
    bn_code_u32(&codec, &version);
    bn_code_u64(&codec, &(uint64_t){size});
    bn_code_u64(&codec, &(uint64_t){bn_checksum(body, size)});
    g_string_append_len(file, (const char *)body, (gssize)size);
    g_autofree char *exact = g_memdup2(file->str, file->len);
    g_autoptr(GError) error = NULL;
    BnSector *sector = bn_sector_parse(exact, file->len, "fuzz", &error);
    fuzz_check_outcome(sector, error);
    return sector;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bn_sector_unref(bn_sector_parse(data, size, "fuzz", NULL));
    g_autoptr(BnSector) sector = parse_body(data, size, 2);
    if (!sector) sector = parse_body(data, size, 1);
    if (!sector) return 0;
    g_bytes_unref(bn_sector_bytes(sector));
    BnMeasureOptions options = bn_measure_defaults();
    options.threads = 1;
    g_autoptr(GError) error = NULL;
    g_autoptr(BnGround) ground = bn_sectors_join(&sector, 1, NULL, &options, &error);
    fuzz_check_outcome(ground, error);
    if (ground) bn_ground_finish(ground, NULL);
    return 0;
}
