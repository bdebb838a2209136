/* Map text for the clipboard, in the form that TrenchBroom writes and reads (NodeWriter.cpp and
 * NodeReader.cpp): entities, with the world's brushes in a worldspawn of their own. */
#pragma once

#include "map/edit/edit.h"

/* UTF-8, in the map's dialect. An entity has only those of its brushes that are among `ids`. Free
 * with g_free. */
char *bn_map_copy_text(const BnMap *map, BnIds ids);

/* Adds what the text holds, in any dialect: entities, a whole map, or bare brushes. The keys of its
 * worldspawn are left out. `added`, an array of BnId, gets the new brushes and point entities. */
bool bn_edit_paste(BnEdit *edit, const char *text, GArray *added, GError **error);

/* Whether the entity is one of TrenchBroom's layers, whose brushes are the world's. */
static inline bool bn_entity_is_layer(const BnEntity *entity) {
    return g_strcmp0(bn_entity_value(entity, "_tb_type"), "_tb_layer") == 0;
}
