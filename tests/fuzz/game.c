/* A game.ini, which is then asked about a small map. */
#include "map/game/contents.h"
#include "map/read/read.h"
#include "tests/fuzz/harness.h"

static const char scene[] = "{\"classname\" \"prop_a\" \"solid\" \"6\" \"model\" \"A\\b.mdl\"}"
                            "{\"classname\" \"func_a\" \"spawnflags\" \"3\""
                            "{(0 0 0) (0 1 0) (1 0 0) a/b 0 0 0 1 1 32 0 0\n}}";

static void ask(const BnGame *game, const BnTextures *textures, const BnEntity *entity) {
    g_assert(bn_game_class(game, entity) <= BN_CLASS_PROP);
    g_assert(!bn_box_is_empty(bn_game_box(game, entity)));
    g_autoptr(GArray) keys = bn_game_all_keys(game, entity);
    g_assert(keys->len >= (unsigned)entity->n_keys);
    if (entity->n_brushes)
        g_assert(bn_brush_contents(entity->brushes, textures) <= BN_CONTENTS_ORIGIN);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *path = fuzz_write_file("game.ini", data, size);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(BnGame) game = bn_game_load(folder, &error);
    fuzz_check_outcome(game, error);
    if (!game) return 0;
    g_autoptr(BnMap) map = bn_map_parse(scene, sizeof scene - 1, "scene.map", NULL);
    g_autofree BnTextures *textures = bn_game_textures(game, map);
    for (int i = 0; i < map->n_entities; i++) ask(game, textures, &map->entities[i]);
    g_assert(bn_game_export_space(game).scale > 0);
    return 0;
}
