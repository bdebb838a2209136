/* A logic.ini on top of Quake's, by which a small level is then played. */
#include "tests/games/logic.h"
#include "map/read/read.h"
#include "play/playtest.h"
#include "tests/fuzz/harness.h"

static const char game_ini[] = "[game]\nversion = 1\nbase = quake\n";
static const char scene[] =
    HALLS START("") DOOR(NAME("a") FLAGS(16)) AT(SPOT_A, "func_button", NAME("b") TARGET("c"))
        LOGIC("trigger_counter", NAME("c") TARGET("a") KEY("killtarget", "b"))
            POINT("item_key1", "64 64 24", TARGET("c"))
                POINT("monster_army", "400 64 24", TARGET("b"))
                    AT(FAR_END, "trigger_changelevel", "");

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_free(fuzz_write_file("game.ini", game_ini, sizeof game_ini - 1));
    g_autofree char *path = fuzz_write_file("logic.ini", data, size);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(BnGame) game = bn_game_load(folder, NULL);
    g_assert(game);
    g_autoptr(BnMap) map = bn_map_parse(scene, sizeof scene - 1, "scene.map", NULL);
    g_autoptr(BnSettings) settings = bn_settings_load(map->path, NULL, NULL);
    g_autoptr(BnAgents) agents = bn_agents_load(settings, game, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(BnPlaytest) playtest = bn_playtest_new(
        &(BnPlayInput){map, game, settings, .agent = bn_agents_find(agents, "player", NULL)},
        &error);
    const BnPlayVerdict *verdict = playtest ? bn_playtest_play(playtest, &error) : NULL;
    fuzz_check_outcome(verdict, error);
    return 0;
}
