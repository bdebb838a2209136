/* Saves a map by writing its text, which edits have kept whole. */
#include "map/save.h"

GBytes *bn_map_file_bytes(const BnMap *map) {
    const BnText *text = &map->text;
    if (text->encoding != BN_ENCODING_BYTES) return bn_text_file_bytes(text);
    return g_bytes_new_with_free_func(text->bytes, text->size, (GDestroyNotify)bn_map_unref,
                                      bn_map_ref((BnMap *)map));
}

bool bn_map_save(const BnMap *map, const char *path, GError **error) {
    return bn_text_save_with_backup(&map->text, path, error);
}
