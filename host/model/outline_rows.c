/* Builds all rows for a map and a search, and splices the part that differs into the list. */
#include "host/model/outline_rows.h"

G_DEFINE_FINAL_TYPE(BnOutlineRow, bn_outline_row, G_TYPE_OBJECT)

static void bn_outline_row_init(BnOutlineRow *self G_GNUC_UNUSED) {}

static void bn_outline_row_finalize(GObject *object) {
    g_free(BN_OUTLINE_ROW(object)->title);
    g_free(BN_OUTLINE_ROW(object)->detail);
    G_OBJECT_CLASS(bn_outline_row_parent_class)->finalize(object);
}

static void bn_outline_row_class_init(BnOutlineRowClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_outline_row_finalize;
}

/* Takes ownership of `title` and `detail`. */
static BnOutlineRow *row_new(BnId id, BnRowKind kind, char *title, char *detail) {
    BnOutlineRow *row = g_object_new(BN_TYPE_OUTLINE_ROW, NULL);
    row->id = id;
    row->kind = kind;
    row->title = title;
    row->detail = detail;
    return row;
}

static char *describe_entity(const BnEntity *entity) {
    static const char *const naming_keys[] = {"name",  "_tb_name", "targetname",
                                              "model", "file",     "_external_map"};
    for (size_t i = 0; i < G_N_ELEMENTS(naming_keys); i++) {
        const char *value = bn_entity_value(entity, naming_keys[i]);
        if (value && *value) return bn_text_to_utf8(value);
    }
    int count = entity->n_brushes;
    return count ? g_strdup_printf("%d %s", count, count == 1 ? "brush" : "brushes") : g_strdup("");
}

static BnOutlineRow *entity_row(const BnEntity *entity, bool open) {
    BnRowKind kind = open ? BN_ROW_EXPANDED : BN_ROW_COLLAPSED;
    return row_new(entity->id, entity->n_brushes ? kind : BN_ROW_POINT,
                   bn_text_to_utf8(*entity->classname ? entity->classname : "(no class)"),
                   describe_entity(entity));
}

static const char *kind_of(const BnBrush *brush) {
    if (brush->syntax == BN_SYNTAX_PATCH) return "Patch";
    return brush->n_sheets ? "Displacement" : "Brush";
}

static const char *texture_of(const BnMap *map, const BnBrush *brush) {
    if (brush->n_sheets) return map->textures[brush->sheets[0].texture];
    return brush->n_planes ? map->textures[brush->faces[0].texture] : "";
}

static BnOutlineRow *brush_row(const BnMap *map, const BnEntity *entity, int index) {
    const BnBrush *brush = &entity->brushes[index];
    return row_new(
        brush->id, BN_ROW_BRUSH,
        g_strdup_printf("%s %d%s", kind_of(brush), index, brush->omitted ? " (hidden)" : ""),
        bn_text_to_utf8(texture_of(map, brush)));
}

/* ---- Searching. A set of the search's words is a bit mask. ---- */

typedef guint64 WordMask;
enum { MAX_WORDS = 63 };

typedef struct Search {
    char **words;
    WordMask all;
    WordMask *in_texture; /* the words in each texture's name, by texture index */
} Search;

static WordMask words_in(const Search *search, const char *bytes) {
    if (!search->all) return 0;
    g_autofree char *text = bn_text_to_utf8(bytes);
    g_autofree char *lower = g_utf8_strdown(text, -1);
    WordMask found = 0;
    for (int i = 0; search->all >> i; i++)
        if (strstr(lower, search->words[i])) found |= (WordMask)1 << i;
    return found;
}

static WordMask words_in_entity(const Search *search, const BnEntity *entity) {
    WordMask found = 0;
    for (int i = 0; i < entity->n_keys; i++)
        found |= words_in(search, entity->keys[i].name) | words_in(search, entity->keys[i].value);
    return found;
}

static bool brush_matches(const Search *search, const BnBrush *brush, WordMask in_entity) {
    WordMask found = 0;
    for (int i = 0; i < brush->n_planes; i++) found |= search->in_texture[brush->faces[i].texture];
    for (int i = 0; i < brush->n_sheets; i++) found |= search->in_texture[brush->sheets[i].texture];
    return found && (found | in_entity) == search->all;
}

static void list_entity(GPtrArray *rows, const BnMap *map, const BnEntity *entity,
                        const Search *search, bool expanded) {
    WordMask found = words_in_entity(search, entity);
    bool matches = found == search->all;
    guint first = rows->len;
    for (int i = 0; i < entity->n_brushes; i++)
        if ((matches && expanded) || brush_matches(search, &entity->brushes[i], found))
            g_ptr_array_add(rows, brush_row(map, entity, i));
    bool open = rows->len > first;
    if (matches || open) g_ptr_array_insert(rows, (int)first, entity_row(entity, open));
}

static GPtrArray *list_rows(const BnMap *map, const char *text, GHashTable *expanded) {
    g_autofree char *lower = g_utf8_strdown(text, -1);
    g_auto(GStrv) words = bn_text_words(lower);
    WordMask *in_texture = g_new(WordMask, map->n_textures);
    Search search = {words, ((WordMask)1 << MIN(g_strv_length(words), MAX_WORDS)) - 1, in_texture};
    for (int i = 0; i < map->n_textures; i++) in_texture[i] = words_in(&search, map->textures[i]);
    GPtrArray *rows = g_ptr_array_new_with_free_func(g_object_unref);
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        list_entity(rows, map, entity, &search,
                    g_hash_table_contains(expanded, GUINT_TO_POINTER(entity->id)));
    }
    g_free(in_texture);
    return rows;
}

static bool is_listed_at(GListStore *rows, guint position, const BnOutlineRow *row) {
    g_autoptr(BnOutlineRow) listed = g_list_model_get_item(G_LIST_MODEL(rows), position);
    return listed->id == row->id && listed->kind == row->kind &&
           g_str_equal(listed->title, row->title) && g_str_equal(listed->detail, row->detail);
}

void bn_outline_rows_update(GListStore *rows, const BnMap *map, const char *search,
                            GHashTable *expanded) {
    g_autoptr(GPtrArray) fresh = list_rows(map, search, expanded);
    guint start = 0, old_end = g_list_model_get_n_items(G_LIST_MODEL(rows)), end = fresh->len;
    while (start < MIN(old_end, end) && is_listed_at(rows, start, fresh->pdata[start])) start++;
    while (start < MIN(old_end, end) && is_listed_at(rows, old_end - 1, fresh->pdata[end - 1])) {
        old_end--;
        end--;
    }
    g_list_store_splice(rows, start, old_end - start, end > start ? &fresh->pdata[start] : NULL,
                        end - start);
}
