/* Parses the text as a map of its own. Its entities are added first, with their keys alone, so that
 * their brushes can then be written in the frames and the syntax that the map gives them. */
#include "map/blockout/clipboard.h"
#include "map/blockout/transfer.h"
#include "map/edit/write_vmf.h"
#include "map/read/read.h"
#include "map/read/scanner.h"

#define SOURCE_NAME "clipboard"
#define WORLD_OPENING "{ \"classname\" \"worldspawn\" "

/* ---- Parsing ---- */

/* Bare brushes get a worldspawn, which starts on their first line so that messages count right. */
static BnMap *parse(const char *bytes, GError **error) {
    g_auto(BnText) text = bn_text_copy(bytes, strlen(bytes));
    BnScanner scanner = bn_scanner_start(&text, SOURCE_NAME, NULL);
    char first = bn_scan_peek(&scanner);
    bool is_solid = bn_scan_starts_with(&scanner, "solid");
    bool is_map =
        first == '{' || is_solid || bn_scan_starts_with(&scanner, "Version") || strchr(bytes, '{');
    if (!is_map) {
        bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, NULL, 0,
                      first == '(' ? "The clipboard holds only faces. Copy whole brushes."
                                   : "The clipboard holds no brushes or entities.");
        return NULL;
    }
    scanner.at += first == '{';
    char second = bn_scan_peek(&scanner);
    bool is_bare = is_solid || (first == '{' && (second == '(' || g_ascii_isalpha(second)));
    g_autofree char *whole = is_bare ? g_strconcat(is_solid ? "world " : "", WORLD_OPENING,
                                                   bytes + text.start, "\n}", NULL)
                                     : g_strdup(bytes);
    return bn_map_parse(whole, strlen(whole), SOURCE_NAME, error);
}

/* ---- Entities ---- */

typedef struct Paste {
    const BnMap *map, *source;
    BnSerials serials;
    gint64 group_offset;
    GHashTable *new_names; /* in Doom 3, for those of the source that the map already has */
} Paste;

static bool joins_world(const BnEntity *entity) {
    return g_str_equal(entity->classname, "worldspawn") || bn_entity_is_layer(entity);
}

static bool both_are(const Paste *paste, BnDialect dialect) {
    return paste->map->dialect == dialect && paste->source->dialect == dialect;
}

static bool either_is(const Paste *paste, BnDialect dialect) {
    return paste->map->dialect == dialect || paste->source->dialect == dialect;
}

static char *fresh_name(Paste *paste, const BnEntity *entity) {
    return g_strdup_printf("%s_%" G_GINT64_FORMAT, entity->classname, ++paste->serials.name);
}

/* Doom 3 refuses a name that is taken. */
static void rename_entities(Paste *paste) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < paste->map->n_entities; i++) {
        const char *name = bn_entity_value(&paste->map->entities[i], "name");
        if (name) g_hash_table_add(taken, (void *)name);
    }
    paste->serials.name = MAX(paste->serials.name, bn_serials_of(paste->source).name);
    for (int i = 0; i < paste->source->n_entities; i++) {
        const BnEntity *entity = &paste->source->entities[i];
        const char *name = bn_entity_value(entity, "name");
        if (name && g_hash_table_contains(taken, name))
            g_hash_table_insert(paste->new_names, (void *)name, fresh_name(paste, entity));
    }
}

/* Keys that mean something only in the file, or the dialect, that they come from. */
static bool is_left_out(const Paste *paste, const BnEntity *entity, const char *name) {
    bool in_group = entity->parent >= 0 && !joins_world(&paste->source->entities[entity->parent]);
    if (bn_text_is(name, "_tb_layer")) return true;
    if (bn_text_is(name, "_tb_group")) return !in_group;
    if (bn_text_is(name, "id")) return either_is(paste, BN_DIALECT_VMF);
    if (!entity->n_brushes || both_are(paste, BN_DIALECT_DOOM_3)) return false;
    if (bn_text_is(name, "origin") && either_is(paste, BN_DIALECT_VMF)) return true;
    return either_is(paste, BN_DIALECT_DOOM_3) &&
           (bn_text_is(name, "origin") || bn_text_is(name, "model") ||
            bn_text_is(name, "rotation"));
}

static char *value_for(const Paste *paste, const BnKey *key) {
    if (bn_text_is(key->name, "_tb_id") || bn_text_is(key->name, "_tb_group"))
        return g_strdup_printf("%" G_GINT64_FORMAT,
                               paste->group_offset +
                                   CLAMP(g_ascii_strtoll(key->value, NULL, 10), 0, G_MAXINT32));
    bool is_name = bn_text_is(key->name, "name") || bn_text_is(key->name, "model") ||
                   bn_text_is(key->name, "bind") || g_str_has_prefix(key->name, "target");
    const char *renamed = is_name ? g_hash_table_lookup(paste->new_names, key->value) : NULL;
    return g_strdup(renamed ? renamed : key->value);
}

static void write_keys_alone(Paste *paste, BnLines *lines, const BnEntity *entity) {
    const BnMap *map = paste->map;
    uint32_t brace = map->world->span.start;
    uint32_t indent = map->world->n_keys ? map->world->keys[0].span.start : brace;
    if (map->dialect == BN_DIALECT_VMF)
        bn_vmf_open_block(lines, &map->text, brace, 0, "entity", ++paste->serials.block);
    else
        g_string_append_c(bn_lines_add(lines, &map->text, brace), '{');
    for (const BnKey *key = entity->keys; key < entity->keys + entity->n_keys; key++) {
        if (is_left_out(paste, entity, key->name)) continue;
        g_autofree char *value = value_for(paste, key);
        bn_write_key(bn_lines_add(lines, &map->text, indent), key->name, value);
    }
    if (map->dialect == BN_DIALECT_DOOM_3 && !bn_entity_key(entity, "name")) {
        g_autofree char *name = fresh_name(paste, entity);
        bn_write_key(bn_lines_add(lines, &map->text, indent), "name", name);
    }
    g_string_append_c(bn_lines_add(lines, &map->text, brace), '}');
}

/* From one VMF to another, the blocks that are not solids come along, such as connections. */
static void write_without_solids(Paste *paste, BnLines *lines, const BnEntity *entity) {
    const BnMap *source = paste->source;
    g_autoptr(BnSplices) changes = bn_splices_new();
    BnSpan id = bn_vmf_value_span(&source->text, entity->span.start, "id");
    if (id.start < id.end)
        bn_write_number(bn_splices_replace(changes, id), (double)++paste->serials.block);
    for (int b = 0; b < entity->n_brushes; b++)
        bn_remove_lines(changes, &source->text, bn_whole_span(source, entity->brushes[b].span));
    g_autoptr(GString) text = g_string_new(NULL);
    bn_splices_copy(changes, &source->text, entity->span, text);
    bn_lines_add_text(lines, &paste->map->text, paste->map->world->span.start, text->str);
}

static bool add_entities(BnEdit *edit, const BnMap *source, GError **error) {
    const BnMap *map = bn_edit_map(edit);
    g_autoptr(GHashTable) new_names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    BnSerials serials = bn_serials_of(map);
    Paste paste = {map, source, serials, serials.group, new_names};
    if (map->dialect == BN_DIALECT_DOOM_3) rename_entities(&paste);
    g_autoptr(BnSplices) splices = bn_splices_new();
    uint32_t end = bn_last_entity(map).end;
    BnId id = map->last_id;
    for (int i = 0; i < source->n_entities; i++) {
        const BnEntity *entity = &source->entities[i];
        if (joins_world(entity)) continue;
        if (!*entity->classname)
            return bn_input_fail(error, BN_INPUT_ERROR_VALUE, SOURCE_NAME, entity->line,
                                 "an entity needs a classname");
        BnLines lines = bn_lines_begin(splices, &map->text, end);
        if (both_are(&paste, BN_DIALECT_VMF))
            write_without_solids(&paste, &lines, entity);
        else
            write_keys_alone(&paste, &lines, entity);
        bn_lines_end(&lines);
        bn_splices_add_id(splices, ++id);
    }
    return bn_edit_splice(edit, splices, error);
}

/* ---- Brushes ---- */

/* The source's entities are the map's from `first_new` on. */
static bool add_brushes(BnEdit *edit, const BnMap *source, int first_new, GArray *added,
                        GError **error) {
    const BnMap *map = bn_edit_map(edit);
    g_autoptr(BnSplices) splices = bn_splices_new();
    BnTransfer transfer = {splices,     map, source, NULL, map->last_id, bn_serials_of(map).block,
                           .ids = added};
    for (int i = 0, next = first_new; i < source->n_entities; i++) {
        const BnEntity *from = &source->entities[i];
        const BnEntity *to = joins_world(from) ? map->world : &map->entities[next++];
        if (from->n_brushes)
            bn_write_own_model(splices, map, to);
        else if (!joins_world(from))
            g_array_append_val(added, to->id);
        for (int b = 0; b < from->n_brushes; b++)
            if (!bn_transfer_brush(&transfer, from, &from->brushes[b], to, error)) return false;
    }
    return bn_edit_splice(edit, splices, error);
}

bool bn_edit_paste(BnEdit *edit, const char *text, GArray *added, GError **error) {
    BnMap *map = bn_edit_map(edit);
    g_autofree char *encoded = bn_encode_for(map, text, NULL);
    if (!encoded)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0,
                             "the file is in Latin-1, which cannot hold the clipboard's text");
    g_autoptr(BnMap) source = parse(encoded, error);
    if (!source) return false;
    g_autoptr(BnEdit) steps = bn_edit_new(map);
    guint n_before = added->len;
    if (!add_entities(steps, source, error) ||
        !add_brushes(steps, source, map->n_entities, added, error)) {
        g_array_set_size(added, n_before);
        return false;
    }
    if (added->len == n_before)
        return bn_input_fail(error, BN_INPUT_ERROR_EMPTY, NULL, 0,
                             "The clipboard holds no brushes or entities.");
    bn_edit_append(edit, steps);
    return true;
}
