/* A game's FGD. */
#include "tests/fuzz/check_definitions.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* An @include must not lead out of the harness's folder. */
    g_auto(BnText) text = bn_text_copy((const char *)data, size);
    g_autofree char *lower = g_ascii_strdown(text.bytes, -1);
    if (!strstr(lower, "@include") || !strstr(lower, ".."))
        fuzz_check_definitions(data, size, bn_read_fgd);
    return 0;
}
