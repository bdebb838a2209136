/* Records each entity's range of the scene under the entity's version, and copies that range into
 * the next scene if nothing that it came from has changed. */
#include "plugin/gather/cache.h"

#include "plugin/gather/gather_private.h"

/* How much has been gathered. */
typedef struct Mark {
    int elements, devices, fixtures, sheets, n_brushes, n_props;
} Mark;

typedef struct Entry {
    uint64_t version; /* 0 for an entity that an instance inserted */
    int line;
    int earlier; /* the index of the same version in the record before, or -1 */
    BnEntityFacts facts;
    BnDependence dependence;
    Mark start;
} Entry;

typedef struct Sheet {
    uint64_t tag;     /* of its brush */
    int index;        /* among that brush's sheets */
    int first, count; /* elements */
} Sheet;

/* Holds a reference to everything. */
typedef struct Record {
    BnMap *map;
    BnGame *game;
    BnSettings *settings;
    BnModelCache *models;
    BnScene *scene;
    GArray *named;       /* from bn_targets_versions */
    GArray *entries;     /* Entry: one for each entity, and one for the end */
    GArray *fixture_ids; /* BnFixtureId */
    GArray *sheets;      /* Sheet */
    uint64_t last_version;
} Record;

struct BnGatherCache {
    GMutex lock;
    Record *last; /* NULL if there is none, or none that suits */

    /* During a gathering. */
    Record *next;
    bool has_same_targets;
    int n_findings;       /* before the entity that is being gathered */
    GHashTable *by_sheet; /* `last->sheets` by address, which maps share; made when needed */
};

static void record_free(Record *record) {
    bn_scene_free(record->scene);
    bn_map_unref(record->map);
    bn_game_unref(record->game);
    bn_settings_unref(record->settings);
    bn_model_cache_unref(record->models);
    g_array_unref(record->named);
    g_array_unref(record->entries);
    g_array_unref(record->fixture_ids);
    g_array_unref(record->sheets);
    g_free(record);
}

BnGatherCache *bn_gather_cache_new(void) {
    BnGatherCache *cache = g_new0(BnGatherCache, 1);
    g_mutex_init(&cache->lock);
    return cache;
}

void bn_gather_cache_free(BnGatherCache *cache) {
    g_clear_pointer(&cache->last, record_free);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

/* ---- Recording ---- */

static Record *record_new(const BnGathering *gathering) {
    Record record = {
        .map = bn_map_ref((BnMap *)gathering->map),
        .game = bn_game_ref((BnGame *)gathering->input->game),
        .settings = bn_settings_ref((BnSettings *)gathering->input->settings),
        .models = bn_model_cache_ref(gathering->models),
        .scene = bn_scene_ref(gathering->scene),
        .entries = g_array_new(FALSE, TRUE, sizeof(Entry)),
        .fixture_ids = g_array_ref(gathering->fixture_ids),
        .sheets = g_array_new(FALSE, FALSE, sizeof(Sheet)),
    };
    g_array_set_size(record.entries, (guint)gathering->map->n_entities + 1);
    return g_memdup2(&record, sizeof record);
}

static bool suits(const Record *last, const Record *next) {
    return last->game == next->game && last->settings == next->settings &&
           last->models == next->models && !bn_scene_contents(last->scene).out_of_memory &&
           bn_maps_have_same_header(last->map, next->map);
}

static bool same_versions(const GArray *a, const GArray *b) {
    return a->len == b->len && (!a->len || !memcmp(a->data, b->data, a->len * sizeof(uint64_t)));
}

/* An index into `last->entries`, or -1. Entities that are shared keep their order, so the search
 * goes on from `cursor`. A version that is new is higher than any before. One that is neither new
 * nor known comes from an unrelated map, and ends the search for good. */
static int find_entry(const Record *last, uint64_t version, int *cursor) {
    if (!version || version > last->last_version) return -1;
    while (*cursor < (int)last->entries->len)
        if (g_array_index(last->entries, Entry, (*cursor)++).version == version) return *cursor - 1;
    return -1;
}

static void match_entities(BnGathering *gathering, const Record *last, Record *next) {
    for (int i = 0, cursor = 0; i < gathering->map->n_entities; i++) {
        const BnEntity *entity = &gathering->map->entities[i];
        uint64_t version = entity->inserted_by < 0 ? entity->version : 0;
        int earlier = last ? find_entry(last, version, &cursor) : -1;
        g_array_index(next->entries, Entry, i) =
            (Entry){.version = version, .line = entity->line, .earlier = earlier};
        if (earlier >= 0) gathering->facts[i] = g_array_index(last->entries, Entry, earlier).facts;
        next->last_version = MAX(next->last_version, version);
    }
}

void bn_gather_cache_begin(BnGathering *gathering) {
    BnGatherCache *cache = gathering->input->cache;
    if (!cache) return;
    g_mutex_lock(&cache->lock);
    cache->next = record_new(gathering);
    if (cache->last && !suits(cache->last, cache->next)) g_clear_pointer(&cache->last, record_free);
    match_entities(gathering, cache->last, cache->next);
}

void bn_gather_cache_note_targets(BnGathering *gathering) {
    BnGatherCache *cache = gathering->input->cache;
    if (!cache) return;
    const GArray *named = cache->next->named = g_array_ref(bn_targets_versions(gathering->targets));
    cache->has_same_targets = cache->last && same_versions(cache->last->named, named);
    guint next = 0; /* `named` is in the map's order */
    for (int i = 0; i < gathering->map->n_entities; i++) {
        const BnEntity *entity = &gathering->map->entities[i];
        if (entity->omitted) continue;
        bool is_named =
            next < named->len && g_array_index(named, uint64_t, next) == entity->version;
        gathering->facts[i].is_nameless = !is_named;
        next += is_named;
    }
}

static Mark mark_of(const BnGathering *gathering) {
    BnSceneContents scene = bn_scene_contents(gathering->scene);
    return (Mark){scene.n_elements,     scene.n_devices,
                  scene.n_fixtures,     (int)gathering->input->cache->next->sheets->len,
                  gathering->n_brushes, gathering->n_props};
}

void bn_gather_cache_end(BnGathering *gathering) {
    BnGatherCache *cache = gathering->input->cache;
    if (!cache) return;
    g_array_index(cache->next->entries, Entry, gathering->map->n_entities).start =
        mark_of(gathering);
    for (int i = 0; i < gathering->map->n_entities; i++)
        g_array_index(cache->next->entries, Entry, i).facts = gathering->facts[i];
    g_clear_pointer(&cache->by_sheet, g_hash_table_unref);
    g_clear_pointer(&cache->last, record_free);
    cache->last = g_steal_pointer(&cache->next);
    g_mutex_unlock(&cache->lock);
}

static Entry *entry_of(const BnGathering *gathering, const BnEntity *entity) {
    return &g_array_index(gathering->input->cache->next->entries, Entry,
                          entity - gathering->map->entities);
}

static int count_findings(const BnFindings *findings) {
    guint count = 0;
    for (int kind = 0; kind < BN_N_FINDING_KINDS; kind++)
        if (findings->places[kind]) count += findings->places[kind]->len;
    return (int)count;
}

void bn_gather_cache_note_entity(BnGathering *gathering, const BnEntity *entity) {
    BnGatherCache *cache = gathering->input->cache;
    if (!cache) return;
    bool is_kept = bn_is_gathered(gathering, entity) &&
                   count_findings(&gathering->findings) == cache->n_findings;
    entry_of(gathering, entity)->dependence = is_kept ? gathering->dependence : BN_DEPENDS_ON_ALL;
}

void bn_gather_cache_note_sheet(BnGathering *gathering, BnElementOrigin origin, int index,
                                int count) {
    BnGatherCache *cache = gathering->input->cache;
    if (!cache) return;
    Sheet sheet = {bn_tag_of_origin(gathering->map, origin), index,
                   bn_scene_contents(gathering->scene).n_elements - count, count};
    g_array_append_val(cache->next->sheets, sheet);
}

/* ---- Copying from the last scene ---- */

const BnSceneElement *bn_gather_cache_find_sheet(BnGathering *gathering, const BnBrushSheet *sheet,
                                                 int *count) {
    BnGatherCache *cache = gathering->input->cache;
    if (!cache || !cache->last) return NULL;
    if (!cache->by_sheet) {
        cache->by_sheet = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < cache->last->sheets->len; i++) {
            Sheet *known = &g_array_index(cache->last->sheets, Sheet, i);
            const BnBrush *brush = bn_origin_of_tag(cache->last->map, known->tag).brush;
            g_hash_table_insert(cache->by_sheet, (void *)&brush->sheets[known->index], known);
        }
    }
    const Sheet *known = g_hash_table_lookup(cache->by_sheet, sheet);
    if (!known || !known->count) return NULL;
    *count = known->count;
    return &bn_scene_contents(cache->last->scene).elements[known->first];
}

/* The same brush, in the entity as the new map has it. */
static BnElementOrigin origin_in(const BnEntity *entity, BnElementOrigin old) {
    return (BnElementOrigin){entity, old.brush ? entity->brushes + (old.brush - old.entity->brushes)
                                               : NULL};
}

static void copy_elements(BnGathering *gathering, const Record *last, const Entry *old,
                          const BnEntity *entity) {
    int shift = entry_of(gathering, entity)->start.elements - old->start.elements;
    for (int i = old->start.sheets; i < old[1].start.sheets; i++) {
        Sheet sheet = g_array_index(last->sheets, Sheet, i);
        sheet.first += shift;
        BnElementOrigin origin = bn_origin_of_tag(last->map, sheet.tag);
        sheet.tag = bn_tag_of_origin(gathering->map, origin_in(entity, origin));
        g_array_append_val(gathering->input->cache->next->sheets, sheet);
    }
    const BnSceneElement *elements = bn_scene_contents(last->scene).elements;
    for (int i = old->start.elements; i < old[1].start.elements; i++)
        bn_gather_element(gathering, &elements[i].element,
                          origin_in(entity, bn_origin_of_tag(last->map, elements[i].tag)));
}

/* Each gets its provisional id back, since its final one depends on the other fixtures. The devices
 * come with them, and a hatch has no fixture. */
static void copy_fixtures(BnGathering *gathering, const Record *last, const Entry *old,
                          const BnEntity *entity) {
    BnSceneContents scene = bn_scene_contents(last->scene);
    g_autoptr(GHashTable) provisional = g_hash_table_new(g_int64_hash, g_int64_equal);
    uint64_t *ids = g_new(uint64_t, old[1].start.fixtures - old->start.fixtures);
    for (int i = old->start.fixtures; i < old[1].start.fixtures; i++) {
        BnFixtureId id = bn_fixture_id_moved(g_array_index(last->fixture_ids, BnFixtureId, i),
                                             (int)(entity - gathering->map->entities));
        BnFixture fixture = scene.fixtures[i];
        fixture.id = ids[i - old->start.fixtures] = id.provisional;
        fixture.line += entity->line - old->line;
        bn_scene_add_bounded_fixture(gathering->scene, &fixture);
        g_array_append_val(gathering->fixture_ids, id);
        g_hash_table_insert(provisional, (void *)&scene.fixtures[i].id,
                            &ids[i - old->start.fixtures]);
    }
    for (int i = old->start.devices; i < old[1].start.devices; i++) {
        BnDevice device = scene.devices[i];
        const uint64_t *id = g_hash_table_lookup(provisional, &device.fixture);
        device.fixture = id ? *id : 0;
        bn_scene_add_device(gathering->scene, &device);
    }
    g_free(ids);
}

static bool still_holds(const BnGatherCache *cache, const Entry *old) {
    return old->dependence == BN_DEPENDS_ON_ITSELF ||
           (old->dependence == BN_DEPENDS_ON_TARGETS && cache->has_same_targets);
}

bool bn_gather_from_cache(BnGathering *gathering, const BnEntity *entity) {
    BnGatherCache *cache = gathering->input->cache;
    if (!cache) return false;
    Entry *entry = entry_of(gathering, entity);
    entry->start = mark_of(gathering);
    const Entry *old =
        entry->earlier < 0 ? NULL : &g_array_index(cache->last->entries, Entry, entry->earlier);
    if (!old || !still_holds(cache, old) || !bn_is_gathered(gathering, entity)) {
        cache->n_findings = count_findings(&gathering->findings);
        return false;
    }
    entry->dependence = old->dependence;
    if (old[1].start.elements > old->start.elements)
        copy_elements(gathering, cache->last, old, entity);
    if (old[1].start.fixtures > old->start.fixtures || old[1].start.devices > old->start.devices)
        copy_fixtures(gathering, cache->last, old, entity);
    gathering->n_brushes += old[1].start.n_brushes - old->start.n_brushes;
    gathering->n_props += old[1].start.n_props - old->start.n_props;
    return true;
}
