/* Loads the rules, and gathers the part of the map that is the same in every state. */
#include "play/logic/context.h"

#include "play/logic/traits.h"
#include "plugin/entities/pairs.h"

typedef struct Kept {
    void *object;
    GDestroyNotify free_object;
} Kept;

/* Where every entity has a name, only one that is targeted can change. */
static bool is_targeted(const BnGame *game, const BnEntity *entity, GHashTable *targets) {
    const char *names = bn_game_key_name(game, BN_KEY_NAME);
    g_auto(GStrv) keys = bn_text_words(names ? names : "");
    for (char **key = keys; *key; key++) {
        const char *name = bn_entity_value(entity, *key);
        if (name && g_hash_table_contains(targets, name)) return true;
    }
    return false;
}

static GHashTable *targets_in(const BnMap *map) {
    GHashTable *targets = g_hash_table_new(g_str_hash, g_str_equal);
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities; entity++)
        for (int i = 0; i < entity->n_keys; i++)
            if (g_str_has_prefix(entity->keys[i].name, BN_TARGET_KEY))
                g_hash_table_add(targets, (char *)entity->keys[i].value);
    return targets;
}

static bool is_separate(const BnGame *game, const BnEntity *entity, GHashTable *targets) {
    if (entity->omitted) return false;
    BnClass class = bn_game_class(game, entity);
    if (entity->n_brushes)
        return class != BN_CLASS_WORLD && class != BN_CLASS_DETAIL && class != BN_CLASS_ROOM;
    if (class == BN_CLASS_PROP)
        return bn_entity_key(entity, BN_NAME_KEY) || is_targeted(game, entity, targets) ||
               bn_game_variants(game, entity) != BN_ALL_VARIANTS;
    return bn_part_moves_bodies(bn_game_part(game, entity));
}

bool bn_play_context_init(BnPlayContext *context, const BnPlayInput *input, GError **error) {
    *context = (BnPlayContext){*input, bn_traits_load(input->game, error),
                               .kept = g_array_new(FALSE, FALSE, sizeof(Kept))};
    if (!context->rules) return false;
    const BnMap *map = input->map;
    g_autoptr(GHashTable) targets = targets_in(map);
    context->is_separate = g_new(bool, map->n_entities);
    context->variants = g_new(BnVariants, map->n_entities);
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        context->is_separate[i] = is_separate(input->game, entity, targets);
        context->variants[i] = entity->omitted ? 0 : bn_game_variants(input->game, entity);
    }
    context->gather_input = (BnGatherInput){map, input->game, input->settings, input->models,
                                            .is_left_out = context->is_separate};
    bn_gather(&context->gather_input, &context->gathering);
    return true;
}

void bn_play_context_clear(BnPlayContext *context) {
    for (guint i = context->kept->len; i--;) {
        Kept kept = g_array_index(context->kept, Kept, i);
        kept.free_object(kept.object);
    }
    g_array_unref(context->kept);
    if (context->rules) {
        bn_findings_clear(&context->gathering.findings);
        bn_gathering_clear(&context->gathering);
    }
    bn_arena_free(&context->arena);
    bn_arena_free(&context->scratch);
    g_free(context->is_separate);
    g_free(context->variants);
    bn_logic_rules_free(context->rules);
    g_clear_error(&context->error);
}

void *bn_keep(BnPlayContext *context, void *object, GDestroyNotify free_object) {
    if (!object) bn_arena_unwind();
    g_array_append_vals(context->kept, &(Kept){object, free_object}, 1);
    return object;
}

const char *bn_say(BnPlayContext *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *valid = bn_text_to_utf8(text);
    g_free(text);
    return bn_keep_text(context, valid);
}
