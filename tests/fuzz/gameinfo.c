/* Source's gameinfo.txt. */
#include "map/read/gameinfo.h"

#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_auto(BnText) text = bn_text_copy((const char *)data, size);
    g_auto(BnGameInfo) info = bn_game_info_parse(&text, "game");
    g_assert(g_str_equal(info.search_paths[0], info.folder));
    for (char **path = info.search_paths; *path; path++) g_assert(g_path_is_absolute(*path));
    return 0;
}
