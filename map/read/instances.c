/* Expands instances: copies the entities of inserted files into one map, depth first, and
 * transforms them into its coordinates. */
#include "map/read/instance_private.h"

typedef struct Expansion {
    BnMap *map;
    BnArena *arena;
    BnEntity *entities;      /* the map's, allocated for the final count */
    BnInsertion *insertions; /* likewise */
    int root, n_placements;
    BN_LIST(const char *) textures;
    GHashTable *texture_indices; /* name to index + 1 */
    BN_LIST(BnInstanceFault) faults;
} Expansion;

static char *copy_string(Expansion *self, const char *text) {
    return BN_COPY(self->arena, text, strlen(text) + 1);
}

static uint32_t index_of_texture(Expansion *self, const char *name) {
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(self->texture_indices, name));
    if (known) return known - 1;
    BN_PUSH(self->arena, self->textures, name);
    g_hash_table_insert(self->texture_indices, (char *)name, GINT_TO_POINTER(self->textures.count));
    return (uint32_t)self->textures.count - 1;
}

static const uint32_t *textures_of(Expansion *self, BnInstanceSource *source) {
    if (source->textures) return source->textures;
    source->textures = BN_NEW(self->arena, uint32_t, source->map->n_textures);
    for (int i = 0; i < source->map->n_textures; i++)
        source->textures[i] = index_of_texture(self, source->map->textures[i]);
    return source->textures;
}

static bool place_brush(Expansion *self, BnBrush *brush, const uint32_t *textures,
                        const BnFrame *frame) {
    const BnEntity *root = &self->entities[self->root];
    brush->id = root->id;
    brush->line = root->line;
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

/* For misc_external_map: takes the keys of the inserting entity, and the class that it asks for. */
static void become_external(Expansion *self, BnEntity *entity, const BnEntity *instance) {
    const char *asked = bn_entity_value(instance, "_external_map_classname");
    char *classname = g_strstrip(copy_string(self, asked && *asked ? asked : "func_wall"));
    for (char *at = classname; *at; at++) *at = bn_lower(*at);
    entity->classname = classname;
    entity->keys = instance->keys;
    entity->n_keys = instance->n_keys;
    entity->has_origin = false;
    entity->origin = (BnVec3){0, 0, 0};
}

/* False if its new position is past the limit on coordinates. */
static bool place_entity(Expansion *self, BnInstanceSource *source, const BnEntity *original,
                         const BnInstancePlacement *placement) {
    BnEntity entity = *original;
    bool is_external = bn_is_external_map(placement->instance);
    bool is_world = g_str_equal(entity.classname, "worldspawn");
    if (entity.omitted || (!entity.n_brushes && (is_world || is_external))) return true;
    const BnEntity *root = &self->entities[self->root];
    entity.id = root->id;
    entity.line = root->line;
    entity.span = (BnSpan){0, 0};
    entity.parent = -1;
    entity.inserted_by = self->root;
    if (is_external)
        become_external(self, &entity, placement->instance);
    else
        bn_instance_place_keys(&entity, placement, self->arena);
    BnBrush *brushes = BN_COPY(self->arena, entity.brushes, entity.n_brushes);
    entity.brushes = brushes;
    for (int i = 0; i < entity.n_brushes; i++)
        if (!place_brush(self, &brushes[i], textures_of(self, source), &placement->frame))
            return false;
    self->insertions[self->map->n_entities] = (BnInsertion){source->map, original, placement};
    self->entities[self->map->n_entities++] = entity;
    return bn_is_within_limit(entity.origin);
}

static void report(Expansion *self, BnInstanceTarget *target) {
    if (target->reported_for == self->root + 1) return;
    target->reported_for = self->root + 1;
    BN_PUSH(self->arena, self->faults,
            (BnInstanceFault){self->root, copy_string(self, target->fault)});
}

/* A file that is being placed, and the entity of it that comes next. */
typedef struct StackEntry {
    BnInstanceSource *source;
    const BnInstancePlacement *placement;
    int next;
} StackEntry;

static StackEntry stack_entry_of(Expansion *self, BnInstanceSource *source,
                                 const BnEntity *instance, const StackEntry *around) {
    const BnInstancePlacement *outer = around ? around->placement : NULL;
    BnFrame frame = bn_instance_frame(instance);
    if (outer) frame = bn_frame_compose(&outer->frame, &frame);
    BnInstancePlacement placement = {outer, instance, frame, ++self->n_placements,
                                     around ? around->source->map : self->map};
    return (StackEntry){source, BN_COPY(self->arena, &placement, 1), 0};
}

/* An external map gives only its brushes, so what it inserts in turn is not followed. */
static bool place_all(Expansion *self, BnInstanceSource *source) {
    StackEntry stack[BN_MAP_MAX_NESTING] = {
        stack_entry_of(self, source, &self->entities[self->root], NULL)};
    for (int depth = 0; depth >= 0;) {
        StackEntry *entry = &stack[depth];
        g_assert(entry->source);
        if (entry->next == entry->source->map->n_entities) {
            depth--;
            continue;
        }
        BnInstanceTarget *target = &entry->source->targets[entry->next];
        const BnEntity *entity = &entry->source->map->entities[entry->next++];
        if (!bn_inserts_file(entity) || bn_is_external_map(entry->placement->instance)) {
            if (!place_entity(self, entry->source, entity, entry->placement)) return false;
        } else if (target->source) {
            g_assert(depth + 1 < BN_MAP_MAX_NESTING); /* checked when the files were read */
            stack[++depth] = stack_entry_of(self, target->source, entity, entry);
        } else {
            report(self, target);
        }
    }
    return true;
}

static const char *const *copy_paths(Expansion *self, GHashTable *set) {
    const char **paths = BN_NEW0(self->arena, const char *, g_hash_table_size(set) + 1);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, set);
    void *path = NULL;
    for (int i = 0; g_hash_table_iter_next(&iterator, &path, NULL); i++)
        paths[i] = copy_string(self, path);
    return paths;
}

static bool expand(Expansion *self, const BnInstanceSources *sources, GError **error) {
    BnMap *map = self->map;
    int n_own = map->n_entities;
    self->entities = BN_NEW(self->arena, BnEntity, sources->top->n_entities);
    self->insertions = BN_NEW(self->arena, BnInsertion, sources->top->n_entities);
    memcpy(self->entities, map->entities, sizeof(BnEntity) * (size_t)n_own);
    map->world = self->entities + (map->world - map->entities);
    map->entities = self->entities;
    for (int i = 0; i < map->n_textures; i++) {
        BN_PUSH(self->arena, self->textures, map->textures[i]);
        g_hash_table_insert(self->texture_indices, (char *)map->textures[i],
                            GINT_TO_POINTER(i + 1));
    }
    for (self->root = 0; self->root < n_own; self->root++) {
        BnInstanceTarget *target = &sources->top->targets[self->root];
        BnEntity *root = &self->entities[self->root];
        root->omitted |= bn_inserts_file(root);
        if (target->fault) report(self, target);
        if (target->source && !place_all(self, target->source))
            return bn_input_fail(error, BN_INPUT_ERROR_LIMIT, map->path, root->line,
                                 "within the instance, " BN_TOO_FAR_TEXT);
    }
    map->textures = self->textures.at;
    map->n_textures = self->textures.count;
    BnInstances instances = {self->faults.at, self->faults.count, copy_paths(self, sources->paths),
                             self->insertions};
    map->instances = BN_COPY(self->arena, &instances, 1);
    return true;
}

typedef struct Attempt {
    Expansion *expanding;
    const BnInstanceSources *sources;
    GError **error;
    bool done;
} Attempt;

static void attempt_expanding(void *context) {
    Attempt *attempt = context;
    attempt->done = expand(attempt->expanding, attempt->sources, attempt->error);
}

static bool expand_within_memory(Expansion *self, const BnInstanceSources *sources,
                                 GError **error) {
    Attempt attempt = {self, sources, error, false};
    if (bn_arena_try(attempt_expanding, &attempt)) return attempt.done;
    return bn_input_fail(error, BN_INPUT_ERROR_LIMIT, self->map->path, 0,
                         "memory ran out while its instances were placed");
}

static BnMap *map_of(const BnInstanceSources *sources, GError **error) {
    Expansion self = {.texture_indices = g_hash_table_new(g_str_hash, g_str_equal)};
    GPtrArray *kept = NULL;
    self.map = bn_map_derive(sources->top->map, &kept, &self.arena);
    for (guint i = 0; i < sources->all->len; i++)
        g_ptr_array_add(kept, bn_map_ref(((BnInstanceSource *)sources->all->pdata[i])->map));
    if (!expand_within_memory(&self, sources, error)) g_clear_pointer(&self.map, bn_map_unref);
    g_hash_table_unref(self.texture_indices);
    return self.map;
}

static bool has_instance(const BnMap *map) {
    for (int i = 0; map->has_instance_class && i < map->n_entities; i++)
        if (bn_inserts_file(&map->entities[i])) return true;
    return false;
}

BnMap *bn_map_expand_in(const BnMap *map, const char *game_dir, GError **error) {
    if (map->instances || !has_instance(map)) return bn_map_ref((BnMap *)map);
    BnInstanceSources sources;
    BnMap *expanded =
        bn_instance_sources_read(&sources, map, game_dir, error) ? map_of(&sources, error) : NULL;
    bn_instance_sources_clear(&sources);
    return expanded;
}
