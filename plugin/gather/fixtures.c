/* Adds fixtures: the doors, rooms and links that a game can switch while it runs. Each gets a name
 * and a stable id. */
#include "plugin/gather/fixtures.h"

#include "base/hash.h"
#include "map/game/bounds.h"
#include "navigator/scene.h"
#include "plugin/gather/gather_private.h"

enum { N_KINDS = BN_FIXTURE_LINK + 1 };

/* ---- Adding fixtures ---- */

const char *bn_gather_name(const BnGathering *gathering, const BnEntity *entity, int n_keys) {
    const char *name = bn_entity_value(entity, BN_NAME_KEY);
    const char *listed = bn_game_key_name(gathering->input->game, BN_KEY_NAME);
    g_auto(GStrv) keys = bn_text_words(listed ? listed : "");
    for (int i = 0; !name && i < n_keys && keys[i]; i++) name = bn_entity_value(entity, keys[i]);
    return name ? name : "";
}

/* An entity's fixture is where its first brush is, unless it comes from another. */
static BnElementOrigin with_brush(BnElementOrigin origin) {
    if (!origin.brush && origin.entity->n_brushes) origin.brush = origin.entity->brushes;
    return origin;
}

/* Leads back to the fixture's kind, entity and brush. Never 0. */
static uint64_t provisional_id(const BnMap *map, BnFixtureKind kind, BnElementOrigin origin) {
    return bn_tag_of_origin(map, with_brush(origin)) * N_KINDS + kind + 1;
}

static BnElementOrigin origin_of(const BnMap *map, uint64_t provisional) {
    return bn_origin_of_tag(map, (provisional - 1) / N_KINDS);
}

BnFixtureId bn_fixture_id_moved(BnFixtureId id, int entity) {
    const uint64_t per_entity = (uint64_t)N_KINDS << 32; /* as in a tag */
    id.provisional = (id.provisional - 1) % per_entity + (uint64_t)entity * per_entity + 1;
    return id;
}

/* The top bit is set, which leaves the lower ids to games. */
static uint64_t id_of_text(const char *text) {
    return bn_checksum(text, strlen(text)) | UINT64_C(1) << 63;
}

/* Hashes a fixture's class, name, kind and position, so that no edit elsewhere changes its id, and
 * maps that are loaded together share none. Games store these ids, so the text must never change:
 * a key for names that a game lists after its first plays no part.
 */
static BnFixtureId fixture_id_of(const BnGathering *gathering, uint64_t provisional) {
    BnElementOrigin origin = origin_of(gathering->map, provisional);
    const BnEntity *entity = origin.entity;
    BnVec3 at = origin.brush ? bn_brush_position(gathering->map, origin.brush) : entity->origin;
    g_autofree char *text = g_strdup_printf(
        "%s\n%s\n%d %lld %lld %lld", entity->classname, bn_gather_name(gathering, entity, 1),
        (int)((provisional - 1) % N_KINDS), llround(at.x), llround(at.y), llround(at.z));
    return (BnFixtureId){provisional, id_of_text(text)};
}

void bn_gather_fixture(BnGathering *gathering, BnFixture fixture, BnElementOrigin origin,
                       unsigned first_device) {
    if (gathering->pose) return;
    const BnEntity *entity = origin.entity;
    fixture.name = bn_gather_name(gathering, entity, INT_MAX);
    fixture.classname = entity->classname;
    fixture.line = origin.brush ? origin.brush->line : entity->line;
    fixture.id = provisional_id(gathering->map, fixture.kind, origin);
    bool has_devices = bn_scene_assign_devices(gathering->scene, (int)first_device, fixture.id);
    if (!has_devices && !fixture.n_shapes) return;
    bn_scene_add_fixture(gathering->scene, &fixture);
    BnFixtureId id = fixture_id_of(gathering, fixture.id);
    g_array_append_val(gathering->fixture_ids, id);
}

unsigned bn_gathered_devices(const BnGathering *gathering) {
    return (unsigned)bn_scene_contents(gathering->scene).n_devices;
}

void bn_gather_shape(BnGathering *gathering) {
    BnSceneContents scene = bn_scene_contents(gathering->scene);
    const BnElement *last = &scene.elements[scene.n_elements - 1].element;
    BnFixtureShape shape = {.planes = last->planes,
                            .n_planes = last->planes ? last->n_planes : 0,
                            .is_away = gathering->is_away};
    g_array_append_val(gathering->shapes, shape);
}

/* ---- Ids ---- */

typedef struct Identity {
    uint64_t provisional;
    BnElementOrigin origin;
    uint64_t usual; /* its id unless another fixture has the same */
    uint64_t id;    /* 0 until it is chosen */
} Identity;

/* Each of the next four hashes one detail in which fixtures with the same usual id may differ. Sums
 * make the order of keys, brushes and faces irrelevant. */

static uint64_t hash_label(BnElementOrigin origin) {
    const char *label = bn_entity_value(origin.entity, "name");
    return id_of_text(label ? label : "");
}

static uint64_t hash_rounded(BnVec3 v, double w) {
    g_autofree char *text = g_strdup_printf("%lld %lld %lld %lld", llround(v.x), llround(v.y),
                                            llround(v.z), llround(w));
    return id_of_text(text);
}

static uint64_t hash_size(BnElementOrigin origin) {
    BnBox bounds = origin.brush ? bn_brush_bounds(origin.brush) : BN_BOX_EMPTY;
    return bn_box_is_empty(bounds) ? 0 : hash_rounded(bn_sub3(bounds.high, bounds.low), 0);
}

static uint64_t hash_faces(BnElementOrigin origin) {
    uint64_t sum = 0;
    for (int i = 0; i < origin.entity->n_brushes; i++) {
        const BnBrush *brush = &origin.entity->brushes[i];
        for (int k = 0; k < brush->n_planes; k++)
            sum += hash_rounded(bn_scale3(brush->planes[k].n, 256), brush->planes[k].d);
    }
    return sum;
}

static uint64_t hash_keys(BnElementOrigin origin) {
    uint64_t sum = 0;
    for (int i = 0; i < origin.entity->n_keys; i++) {
        const BnKey *key = &origin.entity->keys[i];
        g_autofree char *text = g_strconcat(key->name, "\n", key->value, NULL);
        sum += id_of_text(text);
    }
    return sum;
}

/* Those that a mapper is least likely to edit come first. */
static uint64_t (*const details[])(BnElementOrigin origin) = {hash_label, hash_size, hash_faces,
                                                              hash_keys};

static uint64_t refined_id(const Identity *identity, size_t detail, uint64_t value) {
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT " %zu %" G_GUINT64_FORMAT,
                                            identity->usual, detail, value);
    return id_of_text(text);
}

static int by_id(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Gives each of the fixtures that share a usual id one from the first detail that it shares with
 * none of the others. Only exact copies go by their order in the map. */
static void tell_apart(Identity *group, size_t count) {
    g_autofree uint64_t *values = g_new(uint64_t, count);
    for (size_t detail = 0; detail < G_N_ELEMENTS(details); detail++) {
        g_autoptr(GHashTable) repeated = g_hash_table_new(g_int64_hash, g_int64_equal);
        for (size_t i = 0; i < count; i++) {
            values[i] = details[detail](group[i].origin);
            bool was_seen = g_hash_table_contains(repeated, &values[i]);
            g_hash_table_insert(repeated, &values[i], GINT_TO_POINTER(was_seen));
        }
        for (size_t i = 0; i < count; i++)
            if (!group[i].id && !g_hash_table_lookup(repeated, &values[i]))
                group[i].id = refined_id(&group[i], detail, values[i]);
    }
    for (size_t i = 0, copy = 0; i < count; i++)
        if (!group[i].id) group[i].id = refined_id(&group[i], G_N_ELEMENTS(details), copy++);
}

static void add_id(const BnGathering *gathering, BnFixtureKind kind, BnElementOrigin origin,
                   GArray *ids) {
    BnFixtureId id = fixture_id_of(gathering, provisional_id(gathering->map, kind, origin));
    g_array_append_val(ids, id);
}

/* A sector that is one layer of a map must share no id with the other layers, which are not
 * gathered. An entity there is taken for a fixture if one of its class is. */
static void add_left_out(const BnGathering *gathering, GHashTable *classes, GArray *ids) {
    const BnMap *map = gathering->map;
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        if (entity->omitted || bn_is_gathered(gathering, entity) ||
            !g_hash_table_contains(classes, entity->classname) ||
            bn_entity_key(entity, BN_ROLE_KEY))
            continue;
        for (BnFixtureKind kind = 0; kind <= BN_FIXTURE_LINK; kind++)
            add_id(gathering, kind, (BnElementOrigin){entity, NULL}, ids);
        for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
             brush++)
            if (!brush->omitted && bn_brush_contents_info(brush, gathering->textures).ladder)
                add_id(gathering, BN_FIXTURE_LINK, (BnElementOrigin){entity, brush}, ids);
    }
}

static int by_provisional_id(const void *a, const void *b) {
    return by_id(&((const BnFixtureId *)a)->provisional, &((const BnFixtureId *)b)->provisional);
}

/* One for each provisional id. A brush may be a ladder both by its class and by its texture, and is
 * then still one fixture. */
static GArray *list_identities(const BnGathering *gathering) {
    BnSceneContents scene = bn_scene_contents(gathering->scene);
    g_autoptr(GArray) ids = g_array_copy(gathering->fixture_ids);
    g_autoptr(GHashTable) classes = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < scene.n_fixtures; i++)
        g_hash_table_add(classes, (char *)scene.fixtures[i].classname);
    add_left_out(gathering, classes, ids);
    g_array_sort(ids, by_provisional_id);
    GArray *identities = g_array_new(FALSE, FALSE, sizeof(Identity));
    for (guint i = 0; i < ids->len; i++) {
        const BnFixtureId *id = &g_array_index(ids, BnFixtureId, i);
        if (i && id->provisional == id[-1].provisional) continue;
        Identity identity = {id->provisional, origin_of(gathering->map, id->provisional), id->usual,
                             0};
        g_array_append_val(identities, identity);
    }
    return identities;
}

static int by_usual_id(const void *a, const void *b) {
    return by_id(&((const Identity *)a)->usual, &((const Identity *)b)->usual);
}

/* A fixture is missing only if memory ran out, and then the scene is never measured. */
static uint64_t chosen_id(uint64_t provisional, void *by_provisional) {
    const Identity *identity = g_hash_table_lookup(by_provisional, &provisional);
    return identity ? identity->id : 0;
}

void bn_gather_fixture_ids(BnGathering *gathering) {
    g_autoptr(GArray) identities = list_identities(gathering);
    g_array_sort(identities, by_usual_id); /* stable, so each group is in the map's order */
    Identity *all = (void *)identities->data;
    for (guint first = 0, end = 0; first < identities->len; first = end) {
        while (end < identities->len && all[end].usual == all[first].usual) end++;
        if (end - first == 1)
            all[first].id = all[first].usual;
        else
            tell_apart(all + first, end - first);
    }
    g_autoptr(GHashTable) by_provisional = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < identities->len; i++)
        g_hash_table_insert(by_provisional, &all[i].provisional, &all[i]);
    bn_scene_replace_fixture_ids(gathering->scene, chosen_id, by_provisional);
}
