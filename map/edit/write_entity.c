/* Writes a new entity, finds where new objects go, and keeps serial numbers and names unique. */
#include <string.h>

#include "base/atomic_file.h"
#include "map/edit/write_vmf.h"

/* ---- Where to insert ---- */

BnSpan bn_whole_span(const BnMap *map, BnSpan span) {
    return map->dialect == BN_DIALECT_VMF ? bn_vmf_whole_span(&map->text, span) : span;
}

BnSpan bn_last_entity(const BnMap *map) {
    if (map->dialect == BN_DIALECT_VMF) return bn_vmf_last_entity(&map->text);
    return map->entities[map->n_entities - 1].span;
}

BnSpan bn_last_member(const BnMap *map, const BnEntity *entity) {
    if (map->dialect == BN_DIALECT_VMF) return bn_vmf_last_member(&map->text, entity);
    BnSpan last = {entity->span.start, entity->span.start + 1};
    if (entity->n_keys) last = entity->keys[entity->n_keys - 1].span;
    if (entity->n_brushes && entity->brushes[entity->n_brushes - 1].span.end > last.end)
        last = entity->brushes[entity->n_brushes - 1].span;
    return last;
}

/* ---- Numbers and names ---- */

static size_t length_without_number(const char *name) {
    size_t length = strlen(name);
    while (length > 0 && g_ascii_isdigit(name[length - 1])) length--;
    return length;
}

static gint64 greater(gint64 last, const char *number) {
    return MAX(last, MIN(g_ascii_strtoll(number, NULL, 10), G_MAXINT32));
}

BnSerials bn_serials_of(const BnMap *map) {
    BnSerials last = {.block = map->dialect == BN_DIALECT_VMF ? bn_vmf_last_id(&map->text) : 0};
    for (int i = 0; i < map->n_entities; i++) {
        const char *group = bn_entity_value(&map->entities[i], "_tb_id");
        const char *name = bn_entity_value(&map->entities[i], "name");
        if (group) last.group = greater(last.group, group);
        if (name) last.name = greater(last.name, name + length_without_number(name));
    }
    return last;
}

static char *next_name(const char *like, BnSerials *serials) {
    int length = (int)length_without_number(like);
    return g_strdup_printf("%.*s%s%" G_GINT64_FORMAT, length, like, like[length] ? "" : "_",
                           ++serials->name);
}

static const char *doom_name(const BnMap *map, const BnEntity *entity) {
    bool needs_one = map->dialect == BN_DIALECT_DOOM_3 && entity != map->world;
    return needs_one ? bn_entity_value(entity, "name") : NULL;
}

void bn_write_own_model(BnSplices *splices, const BnMap *map, const BnEntity *entity) {
    const char *name = doom_name(map, entity);
    if (name && !entity->n_brushes && !bn_entity_key(entity, "model"))
        bn_write_key_value(splices, map, entity, "model", name);
}

void bn_write_renamed_model(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                            const char *name) {
    const char *old = doom_name(map, entity), *model = bn_entity_value(entity, "model");
    if (old && model && g_ascii_strcasecmp(old, model) == 0)
        bn_write_key_value(splices, map, entity, "model", name);
}

/* TrenchBroom drops a group whose number is taken, and Doom 3 refuses a duplicate name. */
void bn_write_unique_serials(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                             BnSerials *serials) {
    const BnKey *group = bn_entity_key(entity, "_tb_id");
    if (group)
        bn_write_number(bn_splices_replace(splices, bn_key_value_span(map, group)),
                        (double)++serials->group);
    if (doom_name(map, entity)) {
        g_autofree char *name = next_name(doom_name(map, entity), serials);
        bn_write_key_value(splices, map, entity, "name", name);
        bn_write_renamed_model(splices, map, entity, name);
    }
    if (map->dialect == BN_DIALECT_VMF)
        bn_vmf_renumber(splices, &map->text, entity->span, &serials->block);
}

/* ---- A new entity ---- */

void bn_write_entity(BnLines *lines, const BnMap *map, const char *classname,
                     const BnVec3 *origin) {
    const BnText *text = &map->text;
    BnSerials serials = bn_serials_of(map);
    uint32_t brace = map->world->span.start;
    uint32_t key = map->world->n_keys ? map->world->keys[0].span.start : brace;
    if (map->dialect == BN_DIALECT_VMF)
        bn_vmf_open_block(lines, text, brace, 0, "entity", ++serials.block);
    else
        g_string_append_c(bn_lines_add(lines, text, brace), '{');
    bn_write_key(bn_lines_add(lines, text, key), "classname", classname);
    if (map->dialect == BN_DIALECT_DOOM_3) {
        g_autofree char *name = g_strdup_printf("%s_%" G_GINT64_FORMAT, classname, ++serials.name);
        bn_write_key(bn_lines_add(lines, text, key), "name", name);
    }
    if (origin) {
        g_autofree char *value = bn_point_to_text(*origin);
        bn_write_key(bn_lines_add(lines, text, key), "origin", value);
    }
    g_string_append_c(bn_lines_add(lines, text, brace), '}');
}
