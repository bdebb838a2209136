/* Copies the entities of inserted files into one map. */
#include "map/read/instance_private.h"

typedef struct Expanding {
    BnMap *map;
    BnArena *arena;
    BnEntity *entities; /* the map's, with room for all */
    int host, n_placings;
    BN_LIST(const char *) textures;
    GHashTable *texture_indices; /* name to index + 1 */
    BN_LIST(BnInstanceFault) faults;
} Expanding;

static char *keep(Expanding *self, const char *text) {
    return BN_COPY(self->arena, text, strlen(text) + 1);
}

static uint32_t index_of_texture(Expanding *self, const char *name) {
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(self->texture_indices, name));
    if (known) return known - 1;
    BN_PUSH(self->arena, self->textures, name);
    g_hash_table_insert(self->texture_indices, (char *)name, GINT_TO_POINTER(self->textures.count));
    return (uint32_t)self->textures.count - 1;
}

static const uint32_t *textures_of(Expanding *self, BnInstanceSource *source) {
    if (source->textures) return source->textures;
    source->textures = BN_NEW(self->arena, uint32_t, source->map->n_textures);
    for (int i = 0; i < source->map->n_textures; i++)
        source->textures[i] = index_of_texture(self, source->map->textures[i]);
    return source->textures;
}

static bool place_brush(Expanding *self, BnBrush *brush, const uint32_t *textures,
                        const BnFrame *frame) {
    const BnEntity *host = &self->entities[self->host];
    brush->id = host->id;
    brush->line = host->line;
    brush->span = (BnSpan){0, 0};
    BnFace *faces = BN_NEW(self->arena, BnFace, brush->n_planes);
    for (int i = 0; i < brush->n_planes; i++)
        faces[i] = (BnFace){textures[brush->faces[i].texture], 0};
    brush->faces = faces;
    if (!bn_frame_move_brush(frame, brush, self->arena)) return false;
    BnBrushSheet *sheets = (BnBrushSheet *)brush->sheets; /* new, since they were moved */
    for (int i = 0; i < brush->n_sheets; i++) sheets[i].texture = textures[sheets[i].texture];
    self->map->n_brushes++;
    self->map->n_flawed += brush->flaw != BN_FLAW_NONE;
    return true;
}

/* Takes on the keys of the entity that inserts it, and the class that this asks for. */
static void become_external(Expanding *self, BnEntity *entity, const BnEntity *instance) {
    const char *asked = bn_entity_value(instance, "_external_map_classname");
    char *classname = g_strstrip(keep(self, asked && *asked ? asked : "func_wall"));
    for (char *at = classname; *at; at++) *at = bn_lower(*at);
    entity->classname = classname;
    entity->keys = instance->keys;
    entity->n_keys = instance->n_keys;
    entity->has_origin = false;
    entity->origin = (BnVec3){0, 0, 0};
}

/* False if it lands past the limit on coordinates. */
static bool place_entity(Expanding *self, BnInstanceSource *source, BnEntity entity,
                         const BnPlacing *placing) {
    bool is_external = bn_is_external_map(placing->instance);
    bool is_world = g_str_equal(entity.classname, "worldspawn");
    if (entity.omitted || (!entity.n_brushes && (is_world || is_external))) return true;
    const BnEntity *host = &self->entities[self->host];
    entity.id = host->id;
    entity.line = host->line;
    entity.span = (BnSpan){0, 0};
    entity.parent = -1;
    entity.host = self->host;
    if (is_external)
        become_external(self, &entity, placing->instance);
    else
        bn_place_keys(&entity, placing, self->arena);
    BnBrush *brushes = BN_COPY(self->arena, entity.brushes, entity.n_brushes);
    entity.brushes = brushes;
    for (int i = 0; i < entity.n_brushes; i++)
        if (!place_brush(self, &brushes[i], textures_of(self, source), &placing->frame))
            return false;
    self->entities[self->map->n_entities++] = entity;
    return bn_is_within_limit(entity.origin);
}

static void report(Expanding *self, BnInsertion *insertion) {
    if (insertion->reported_for == self->host + 1) return;
    insertion->reported_for = self->host + 1;
    BN_PUSH(self->arena, self->faults, (BnInstanceFault){self->host, keep(self, insertion->fault)});
}

/* A file that is being placed, and the entity of it that comes next. */
typedef struct Level {
    BnInstanceSource *source;
    BnPlacing placing;
    int next;
} Level;

static Level level_of(Expanding *self, BnInstanceSource *source, const BnEntity *instance,
                      const BnPlacing *outer) {
    BnFrame frame = bn_instance_frame(instance);
    if (outer) frame = bn_frame_within(&outer->frame, &frame);
    return (Level){source, {outer, instance, frame, ++self->n_placings}, 0};
}

/* An external map gives only its brushes, so what it inserts in turn is not followed. */
static bool place_all(Expanding *self, BnInstanceSource *source) {
    Level levels[BN_MAP_MAX_NESTING] = {level_of(self, source, &self->entities[self->host], NULL)};
    for (int depth = 0; depth >= 0;) {
        Level *level = &levels[depth];
        g_assert(level->source);
        if (level->next == level->source->map->n_entities) {
            depth--;
            continue;
        }
        BnInsertion *insertion = &level->source->insertions[level->next];
        const BnEntity *entity = &level->source->map->entities[level->next++];
        if (!bn_inserts_file(entity) || bn_is_external_map(level->placing.instance)) {
            if (!place_entity(self, level->source, *entity, &level->placing)) return false;
        } else if (insertion->source) {
            g_assert(depth + 1 < BN_MAP_MAX_NESTING); /* checked when the files were read */
            levels[++depth] = level_of(self, insertion->source, entity, &level->placing);
        } else {
            report(self, insertion);
        }
    }
    return true;
}

static const char *const *keep_paths(Expanding *self, GHashTable *set) {
    const char **paths = BN_NEW0(self->arena, const char *, g_hash_table_size(set) + 1);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, set);
    void *path = NULL;
    for (int i = 0; g_hash_table_iter_next(&iterator, &path, NULL); i++)
        paths[i] = keep(self, path);
    return paths;
}

static bool expand(Expanding *self, const BnSources *sources, GError **error) {
    BnMap *map = self->map;
    int n_own = map->n_entities;
    self->entities = BN_NEW(self->arena, BnEntity, sources->top->n_entities);
    memcpy(self->entities, map->entities, sizeof(BnEntity) * (size_t)n_own);
    map->world = self->entities + (map->world - map->entities);
    map->entities = self->entities;
    for (int i = 0; i < map->n_textures; i++) {
        BN_PUSH(self->arena, self->textures, map->textures[i]);
        g_hash_table_insert(self->texture_indices, (char *)map->textures[i],
                            GINT_TO_POINTER(i + 1));
    }
    for (self->host = 0; self->host < n_own; self->host++) {
        BnInsertion *insertion = &sources->top->insertions[self->host];
        BnEntity *host = &self->entities[self->host];
        host->omitted |= bn_inserts_file(host);
        if (insertion->fault) report(self, insertion);
        if (insertion->source && !place_all(self, insertion->source))
            return bn_input_fail(error, BN_INPUT_ERROR_LIMIT, map->path, host->line,
                                 "within the instance, " BN_TOO_FAR_TEXT);
    }
    map->textures = self->textures.at;
    map->n_textures = self->textures.count;
    BnInstances instances = {self->faults.at, self->faults.count, keep_paths(self, sources->paths)};
    map->instances = BN_COPY(self->arena, &instances, 1);
    return true;
}

typedef struct Attempt {
    Expanding *expanding;
    const BnSources *sources;
    GError **error;
    bool done;
} Attempt;

static void attempt_expanding(void *context) {
    Attempt *attempt = context;
    attempt->done = expand(attempt->expanding, attempt->sources, attempt->error);
}

static bool expand_within_memory(Expanding *self, const BnSources *sources, GError **error) {
    Attempt attempt = {self, sources, error, false};
    if (bn_arena_try(attempt_expanding, &attempt)) return attempt.done;
    return bn_input_fail(error, BN_INPUT_ERROR_LIMIT, self->map->path, 0,
                         "memory ran out while its instances were placed");
}

static BnMap *map_of(const BnSources *sources, GError **error) {
    Expanding self = {.texture_indices = g_hash_table_new(g_str_hash, g_str_equal)};
    GPtrArray *kept = NULL;
    self.map = bn_map_derive(sources->top->map, &kept, &self.arena);
    for (guint i = 0; i < sources->all->len; i++)
        g_ptr_array_add(kept, bn_map_ref(((BnInstanceSource *)sources->all->pdata[i])->map));
    if (!expand_within_memory(&self, sources, error)) g_clear_pointer(&self.map, bn_map_unref);
    g_hash_table_unref(self.texture_indices);
    return self.map;
}

static bool has_instance(const BnMap *map) {
    for (int i = 0; i < map->n_entities; i++)
        if (bn_inserts_file(&map->entities[i])) return true;
    return false;
}

BnMap *bn_map_expand(const BnMap *map, GError **error) {
    if (map->instances || !has_instance(map)) return bn_map_ref((BnMap *)map);
    BnSources sources;
    BnMap *expanded = bn_sources_read(&sources, map, error) ? map_of(&sources, error) : NULL;
    bn_sources_clear(&sources);
    return expanded;
}
