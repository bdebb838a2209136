/* One text, read as profiles and as settings. */
#include "plugin/config/agents.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *path = fuzz_write_file("brushnav.ini", data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(BnAgents) agents = bn_agents_read(path, &error);
    fuzz_check_outcome(agents, error);
    for (int i = 0; agents && i < agents->count; i++)
        g_assert(!bn_profile_fault(&agents->at[i].profile));

    g_clear_error(&error);
    g_autoptr(BnSettings) settings = bn_settings_load(path, NULL, &error);
    fuzz_check_outcome(settings, error);
    return 0;
}
