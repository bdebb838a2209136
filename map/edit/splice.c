/* Applies splices in one pass, builds their inverse, and parses what changed, with the old ids. */
#include "map/edit/splice.h"

#include "map/read/read.h"

/* Its text and ids are ranges of the shared buffers, which end where those of the next splice
 * begin. */
typedef struct Splice {
    BnSpan span;
    uint32_t first_byte, first_id;
} Splice;

struct BnSplices {
    GArray *list; /* Splice */
    GString *text;
    GArray *ids;
};

/* The offset at which an entity or brush starts. */
typedef struct ObjectStart {
    uint32_t offset;
    BnId id;
} ObjectStart;

/* One pass over the old text, which copies each part either to the new text or to the inverse. */
typedef struct Pass {
    const BnText *old;
    ObjectStart *starts;
    uint32_t n_starts, offset, next_start;
    char *text; /* of the new map; this and `ids` are allocated whole beforehand */
    BnId *ids;
    uint32_t size, n_ids;
    BnEarlierMap earlier;
    BnSplices *inverse;
} Pass;

BnSplices *bn_splices_new(void) {
    BnSplices *splices = g_rc_box_new(BnSplices);
    *splices = (BnSplices){g_array_new(FALSE, FALSE, sizeof(Splice)), g_string_new(NULL),
                           g_array_new(FALSE, FALSE, sizeof(BnId))};
    return splices;
}

BnSplices *bn_splices_ref(BnSplices *splices) {
    return g_rc_box_acquire(splices);
}

static void clear_splices(void *data) {
    BnSplices *splices = data;
    g_array_unref(splices->list);
    g_string_free(splices->text, TRUE);
    g_array_unref(splices->ids);
}

void bn_splices_unref(BnSplices *splices) {
    g_rc_box_release_full(splices, clear_splices);
}

bool bn_splices_are_empty(const BnSplices *splices) {
    return splices->list->len == 0;
}

uint32_t bn_splices_start(const BnSplices *splices) {
    uint32_t start = UINT32_MAX;
    for (guint i = 0; i < splices->list->len; i++)
        start = MIN(start, g_array_index(splices->list, Splice, i).span.start);
    return start;
}

GString *bn_splices_replace(BnSplices *splices, BnSpan span) {
    Splice splice = {span, (uint32_t)splices->text->len, splices->ids->len};
    g_array_append_val(splices->list, splice);
    return splices->text;
}

void bn_splices_add_id(BnSplices *splices, BnId id) {
    g_array_append_val(splices->ids, id);
}

static void list_starts(const BnMap *map, ObjectStart *starts) {
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        *starts++ = (ObjectStart){entity->span.start, entity->id};
        for (int j = 0; j < entity->n_brushes; j++)
            *starts++ = (ObjectStart){entity->brushes[j].span.start, entity->brushes[j].id};
    }
}

static void append_text(Pass *pass, const char *bytes, uint32_t size) {
    memcpy(pass->text + pass->size, bytes, size);
    pass->size += size;
}

static bool starts_before(const Pass *pass, uint32_t end) {
    return pass->next_start < pass->n_starts && pass->starts[pass->next_start].offset < end;
}

static void keep_until(Pass *pass, uint32_t end) {
    g_assert(pass->offset <= end);
    append_text(pass, pass->old->bytes + pass->offset, end - pass->offset);
    pass->offset = end;
    while (starts_before(pass, end)) pass->ids[pass->n_ids++] = pass->starts[pass->next_start++].id;
}

/* The inverse puts what is removed back, in place of the `size` bytes that come next. */
static void remove_until(Pass *pass, uint32_t end, uint32_t size) {
    g_assert(pass->offset <= end);
    GString *removed = bn_splices_replace(pass->inverse, (BnSpan){pass->size, pass->size + size});
    g_string_append_len(removed, pass->old->bytes + pass->offset, end - pass->offset);
    pass->offset = end;
    while (starts_before(pass, end))
        bn_splices_add_id(pass->inverse, pass->starts[pass->next_start++].id);
}

static bool is_last(const BnSplices *splices, const Splice *splice) {
    return splice == &g_array_index(splices->list, Splice, splices->list->len - 1);
}

static uint32_t size_of(const BnSplices *splices, const Splice *splice) {
    return (is_last(splices, splice) ? splices->text->len : splice[1].first_byte) -
           splice->first_byte;
}

static void make_splice(Pass *pass, const BnSplices *splices, const Splice *splice) {
    uint32_t size = size_of(splices, splice);
    uint32_t end_id = is_last(splices, splice) ? splices->ids->len : splice[1].first_id;
    keep_until(pass, splice->span.start);
    remove_until(pass, splice->span.end, size);
    append_text(pass, splices->text->str + splice->first_byte, size);
    for (uint32_t i = splice->first_id; i < end_id; i++)
        pass->ids[pass->n_ids++] = g_array_index(splices->ids, BnId, i);
}

static int compare_spans(const void *a, const void *b) {
    BnSpan one = (*(Splice *const *)a)->span, other = (*(Splice *const *)b)->span;
    if (one.start != other.start) return one.start < other.start ? -1 : 1;
    return (one.end > other.end) - (one.end < other.end);
}

static GPtrArray *sorted_by_span(const BnSplices *splices) {
    GPtrArray *sorted = g_ptr_array_sized_new(splices->list->len);
    for (guint i = 0; i < splices->list->len; i++)
        g_ptr_array_add(sorted, &g_array_index(splices->list, Splice, i));
    g_ptr_array_sort(sorted, compare_spans); /* which is stable */
    return sorted;
}

void bn_splices_copy(const BnSplices *splices, const BnText *text, BnSpan span, GString *copy) {
    g_autoptr(GPtrArray) sorted = sorted_by_span(splices);
    for (guint i = 0; i < sorted->len; i++) {
        const Splice *splice = sorted->pdata[i];
        g_string_append_len(copy, text->bytes + span.start, splice->span.start - span.start);
        g_string_append_len(copy, splices->text->str + splice->first_byte,
                            size_of(splices, splice));
        span.start = splice->span.end;
    }
    g_string_append_len(copy, text->bytes + span.start, span.end - span.start);
}

static void make_splices(Pass *pass, const BnSplices *splices) {
    g_autoptr(GPtrArray) sorted = sorted_by_span(splices);
    for (guint i = 0; i < sorted->len; i++) make_splice(pass, splices, sorted->pdata[i]);
    pass->earlier.same.start = MIN(bn_splices_start(splices), pass->old->size);
    pass->earlier.same.end = pass->old->size - pass->offset;
    keep_until(pass, (uint32_t)pass->old->size);
    pass->text[pass->size] = '\0';
}

/* Takes the pass's text. The map comes from that text, so what is shown is what would be saved. */
static BnMap *read_result(const Pass *pass, const char *path, GError **error) {
    BnText text = {.bytes = pass->text,
                   .size = pass->size,
                   .start = pass->old->start,
                   .encoding = pass->old->encoding,
                   .has_dos_eof = pass->old->has_dos_eof};
    g_autoptr(BnMap) map =
        bn_map_from_text(text, path, (BnIds){pass->ids, pass->n_ids}, pass->earlier, error);
    if (!map) return NULL;
    if (map->n_entities + map->n_brushes == (int)pass->n_ids) return g_steal_pointer(&map);
    bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, path, 0,
                  "the edit would change how the text around it is read");
    return NULL;
}

BnMap *bn_splices_apply(const BnSplices *splices, const BnMap *map, const char *path,
                        BnSplices **inverse, GError **error) {
    size_t max_size = map->text.size + splices->text->len;
    if (max_size > BN_TEXT_MAX_SIZE) {
        bn_input_fail(error, BN_INPUT_ERROR_LIMIT, path, 0,
                      "the map would pass the limit of 1 GiB");
        return NULL;
    }
    uint32_t n_starts = (uint32_t)(map->n_entities + map->n_brushes);
    g_autofree ObjectStart *starts = g_try_new0(ObjectStart, n_starts);
    g_autofree BnId *ids = g_try_new(BnId, n_starts + splices->ids->len);
    char *text = starts && ids ? g_try_malloc(max_size + 1) : NULL;
    if (!text) {
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the analyzer does not see g_auto free it */
        bn_input_fail(error, BN_INPUT_ERROR_LIMIT, path, 0, "memory ran out");
        return NULL;
    }
    list_starts(map, starts);
    g_autoptr(BnSplices) undo_splices = bn_splices_new();
    Pass pass = {.old = &map->text,
                 .starts = starts,
                 .n_starts = n_starts,
                 .text = text,
                 .ids = ids,
                 .earlier.map = map,
                 .inverse = undo_splices};
    make_splices(&pass, splices);
    BnMap *result = read_result(&pass, path, error);
    if (!result) return NULL;
    result->last_id = MAX(result->last_id, map->last_id);
    *inverse = g_steal_pointer(&undo_splices);
    return result;
}
