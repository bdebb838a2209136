/* Puts each piece into an incremental build as a thing of its own, and updates the most similar
 * router to the new ground. */
#include "play/world/worlds.h"

#include "navigator/build/engine.h"
#include "plugin/gather/posed.h"

/* How many of the latest views are looked through for the most similar. */
enum { MAX_CANDIDATES = 256 };

struct BnEngineSlot {
    BnEngine *engine;
    uint8_t *stances; /* as it has them now */
    BnInts avoided;   /* likewise */
};

static bool is_empty(const BnScene *scene) {
    BnSceneContents contents = bn_scene_contents(scene);
    return !contents.n_elements && !contents.n_devices;
}

static BnScene *gather_posed(BnPlayContext *context, const BnEntity *entity, BnEntityPose pose) {
    return bn_keep(context, bn_gather_posed(&context->gathering, entity, pose),
                   (GDestroyNotify)bn_scene_free);
}

/* For a volume that no body is to touch: a solid with no ground on it. */
static BnScene *as_solid(BnPlayContext *context, const BnEntity *entity) {
    BnScene *scene = bn_keep(context, bn_scene_new(BN_SCENE_BUILT), (GDestroyNotify)bn_scene_free);
    for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
         brush++)
        if (!brush->omitted)
            bn_scene_add_borrowed(
                scene,
                &(BnElement){BN_ELEMENT_SOLID, brush->n_planes, brush->planes,
                             .clip = BN_CLIP_PLAYER | BN_CLIP_MONSTER | BN_CLIP_BOT},
                0);
    return scene;
}

static void note_liquids(BnWorlds *worlds, const BnScene *scene) {
    BnSceneContents contents = bn_scene_contents(scene);
    for (int i = 0; i < contents.n_elements; i++) {
        worlds->worst_liquid = MAX(worlds->worst_liquid, contents.elements[i].element.liquid);
        worlds->has_slime |= contents.elements[i].element.liquid == BN_LIQUID_SLIME;
    }
}

static BnBox bounds_of(const BnScene *scene) {
    BnSceneContents contents = bn_scene_contents(scene);
    BnBox all = BN_BOX_EMPTY, own;
    for (const BnSceneElement *at = contents.elements; at < contents.elements + contents.n_elements;
         at++)
        if (!bn_hull_bounds(at->element.planes, at->element.n_planes, &own))
            all = bn_box_union(all, own);
    for (const BnDevice *at = contents.devices; at < contents.devices + contents.n_devices; at++)
        if (!bn_hull_bounds(at->planes, at->n_planes, &own)) all = bn_box_union(all, own);
    return all;
}

static BnBoxes boxes_of_monsters(BnPlayContext *context) {
    const BnMap *map = context->input.map;
    BnBoxes boxes = {0};
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        BnPart part = entity->has_origin ? bn_game_part(context->input.game, entity) : BN_PART_NONE;
        if (part == BN_PART_MONSTER || part == BN_PART_FLOATING_MONSTER)
            BN_PUSH(&context->arena, boxes,
                    bn_box_moved(bn_game_box(context->input.game, entity), entity->origin));
    }
    return boxes;
}

static bool is_for_monsters(const BnPlayContext *context, const BnPiece *piece,
                            const BnBoxes *monsters) {
    if (bn_game_part(context->input.game, piece->entity) != BN_PART_TELEPORTER ||
        !bn_trait_holds(context, BN_TRAIT_OFF, piece->entity))
        return false;
    for (int i = 0; i < monsters->count; i++)
        if (bn_boxes_meet(piece->swept, monsters->at[i])) return true;
    return false;
}

static void free_routers(BnWorlds *worlds) {
    for (int i = 0; i < worlds->views.count; i++) bn_router_unref(worlds->views.at[i]->router);
}

void bn_release_views(BnWorlds *worlds, int first) {
    int count = first;
    for (int i = first; i < worlds->views.count; i++) {
        BnView *view = worlds->views.at[i];
        if (view->is_open || view->is_pinned) {
            worlds->views.at[count++] = view;
            continue;
        }
        view->navmesh = NULL;
        g_clear_pointer(&view->router, bn_router_unref);
    }
    worlds->views.count = count;
}

BnWorlds *bn_worlds_new(BnPlayContext *context) {
    BnWorlds *worlds = BN_NEW0(&context->arena, BnWorlds, 1);
    worlds->context = context;
    bn_keep(context, worlds, (GDestroyNotify)free_routers);
    const BnMap *map = context->input.map;
    note_liquids(worlds, context->gathering.scene);
    worlds->piece_of = BN_NEW(&context->arena, int, map->n_entities);
    BnBoxes monsters = boxes_of_monsters(context);
    for (int i = 0; i < map->n_entities; i++) {
        worlds->piece_of[i] = -1;
        if (!context->is_separate[i]) continue;
        const BnEntity *entity = &map->entities[i];
        BnClass class = bn_game_class(context->input.game, entity);
        BnPiece piece = {entity, .is_mover = class == BN_CLASS_DOOR || class == BN_CLASS_LIFT};
        BnScene *usual = piece.scenes[BN_STANCE_USUAL] =
            gather_posed(context, entity, (BnEntityPose){BN_POSE_USUAL, {0, 0, 0}});
        if (bn_trait_holds(context, BN_TRAIT_KILLS, entity))
            piece.scenes[BN_STANCE_FIRST_STOP] = as_solid(context, entity);
        else if (is_empty(usual))
            continue;
        note_liquids(worlds, usual);
        piece.swept =
            bounds_of(piece.scenes[is_empty(usual) ? BN_STANCE_FIRST_STOP : BN_STANCE_USUAL]);
        piece.is_for_monsters = is_for_monsters(context, &piece, &monsters);
        worlds->piece_of[i] = worlds->pieces.count;
        BN_PUSH(&context->arena, worlds->pieces, piece);
    }
    return worlds;
}

static bool can_be_switched(const BnLevel *level, const BnLogicNode *node) {
    return node->sources.count || node->is_removable ||
           (node->action && node->behaviour == BN_BEHAVIOUR_WALL) ||
           bn_game_part(level->context->input.game, node->entity) == BN_PART_BREAKABLE;
}

BnStance bn_stance_of(const BnPiece *piece, const BnLevel *level, const BnVariable *state) {
    const BnLogicNode *node = bn_node_of(level, piece->entity);
    if (!node) return bn_level_has(level, piece->entity) ? BN_STANCE_USUAL : BN_STANCE_ABSENT;
    bool is_mover = node->behaviour == BN_BEHAVIOUR_DOOR || node->behaviour == BN_BEHAVIOUR_LIFT;
    bool is_solid = is_mover || node->behaviour == BN_BEHAVIOUR_WALL ||
                    node->behaviour == BN_BEHAVIOUR_BUTTON ||
                    node->behaviour == BN_BEHAVIOUR_UNKNOWN;
    unsigned flags = node->is_off ? BN_NODE_OFF : 0;
    if (state)
        flags = state[node - level->nodes.at].flags;
    else if (is_mover || node->behaviour == BN_BEHAVIOUR_DEVICE ||
             (node->behaviour == BN_BEHAVIOUR_UNKNOWN && piece->is_mover) ||
             (node->behaviour == BN_BEHAVIOUR_BUTTON ? node->is_removable
                                                     : can_be_switched(level, node)))
        flags = BN_NODE_FREE;
    if (flags & BN_NODE_GONE) return BN_STANCE_ABSENT;
    if (flags & BN_NODE_FREE)
        return is_solid && !piece->is_mover ? BN_STANCE_REMOVABLE : BN_STANCE_USUAL;
    if (node->behaviour == BN_BEHAVIOUR_DOOR && !(flags & BN_NODE_MOVED))
        return BN_STANCE_FIRST_STOP;
    /* Where a door that turns ends up is not known, so it is only taken out of the way. */
    if (node->behaviour == BN_BEHAVIOUR_DOOR)
        return bn_length3(bn_sub3(node->stops[1], node->stops[0])) > 0 ? BN_STANCE_SECOND_STOP
                                                                       : BN_STANCE_ABSENT;
    if (node->behaviour == BN_BEHAVIOUR_LIFT)
        return flags & BN_NODE_OFF ? BN_STANCE_FIRST_STOP : BN_STANCE_USUAL;
    if (flags & BN_NODE_OFF && node->behaviour != BN_BEHAVIOUR_BUTTON) return BN_STANCE_ABSENT;
    return node->kills || (is_solid && piece->is_mover) ? BN_STANCE_FIRST_STOP : BN_STANCE_USUAL;
}

/* NULL if it is absent. */
static BnScene *scene_of(BnWorlds *worlds, const BnLevel *level, BnPiece *piece, BnStance stance) {
    if (stance == BN_STANCE_ABSENT || piece->scenes[stance]) return piece->scenes[stance];
    BnEntityPose pose = {.kind = BN_POSE_REMOVABLE};
    if (stance >= BN_STANCE_FIRST_STOP)
        pose = (BnEntityPose){
            BN_POSE_SOLID, bn_node_of(level, piece->entity)->stops[stance - BN_STANCE_FIRST_STOP]};
    return piece->scenes[stance] = gather_posed(worlds->context, piece->entity, pose);
}

static BnEngineSlot *engine_for(BnWorlds *worlds, unsigned passes_clip) {
    if (worlds->engines[passes_clip]) return worlds->engines[passes_clip];
    BnPlayContext *context = worlds->context;
    const BnSettings *settings = context->input.settings;
    BnMeasureOptions options = bn_measure_defaults();
    options.rules = settings->rules;
    options.threads = settings->threads;
    options.tile_size = settings->tile_size;
    options.cache =
        bn_keep(context, bn_cache_new(BN_CACHE_DEFAULT_SIZE), (GDestroyNotify)bn_cache_unref);
    options.variants = 1U << passes_clip;
    options.for_routes_only = true;
    options.cancel = context->input.cancel;
    BnScene *fixed = context->gathering.scene;
    BnEngineSlot *slot = BN_NEW0(&context->arena, BnEngineSlot, 1);
    slot->stances = BN_NEW0(&context->arena, uint8_t, worlds->pieces.count);
    slot->engine = bn_keep(context, bn_engine_new(&options, bn_scene_contents(fixed).kind),
                           (GDestroyNotify)bn_engine_free);
    slot->engine->is_incremental = true;
    bn_things_put(&slot->engine->things, 0, bn_scene_ref(fixed), NULL);
    return worlds->engines[passes_clip] = slot;
}

static bool are_same(const BnInts *a, const BnInts *b) {
    return a->count == b->count &&
           (!a->count || memcmp(a->at, b->at, sizeof *a->at * (size_t)a->count) == 0);
}

/* They are the things after the pieces. */
static void put_avoided(BnEngineSlot *slot, const BnView *view) {
    BnPlayContext *context = view->worlds->context;
    if (are_same(&slot->avoided, &view->avoided)) return;
    for (int i = 0; i < MAX(slot->avoided.count, view->avoided.count); i++) {
        BnScene *scene = i < view->avoided.count
                             ? bn_scene_ref(as_solid(
                                   context, &context->input.map->entities[view->avoided.at[i]]))
                             : NULL;
        bn_things_put(&slot->engine->things, (uint64_t)view->worlds->pieces.count + 1 + (uint64_t)i,
                      scene, NULL);
    }
    slot->avoided = view->avoided;
}

static BnGround *measure(const BnView *view, const BnLevel *level) {
    BnWorlds *worlds = view->worlds;
    unsigned passes_clip = view->profile.passes_clip;
    BnEngineSlot *slot = engine_for(worlds, passes_clip);
    for (int i = 0; i < worlds->pieces.count; i++) {
        if (slot->stances[i] == view->stances[i]) continue;
        BnScene *scene = scene_of(worlds, level, &worlds->pieces.at[i], view->stances[i]);
        bn_things_put(&slot->engine->things, (uint64_t)i + 1, scene ? bn_scene_ref(scene) : NULL,
                      NULL);
        slot->stances[i] = view->stances[i];
    }
    put_avoided(slot, view);
    BnFocus focus = {.is_for_one_agent = true, .passes_clip = passes_clip};
    if (!bn_engine_update(slot->engine, focus, &worlds->context->error)) bn_arena_unwind();
    return slot->engine->ground;
}

static const BnView *most_similar(const BnView *view) {
    const BnWorlds *worlds = view->worlds;
    const BnView *best = NULL;
    for (int i = worlds->views.count - 1, least = INT_MAX;
         i >= 0 && (!best || i >= worlds->views.count - MAX_CANDIDATES); i--) {
        const BnView *other = worlds->views.at[i];
        if (!bn_profiles_equal(&other->profile, &view->profile)) continue;
        int differences = 0;
        for (int k = 0; k < worlds->pieces.count; k++)
            differences += other->stances[k] != view->stances[k];
        if (differences >= least) continue;
        least = differences;
        best = other;
    }
    return best;
}

static BnRouter *make_router(const BnView *view, const BnView *earlier, const BnLevel *level) {
    BnPlayContext *context = view->worlds->context;
    BnGround *ground = measure(view, level);
    if (earlier)
        return bn_router_update(earlier->router, ground, context->input.cancel, &context->error);
    BnRouterOptions options = bn_settings_router_options(context->input.settings);
    options.cancel = context->input.cancel;
    options.max_search_nodes = 0;
    options.max_route_length = 0;
    options.is_seldom_blocked = true;
    return bn_router_new(ground, &view->profile, &options, &context->error);
}

static BnView *view_with(BnWorlds *worlds, const BnLevel *level, const uint8_t *stances,
                         BnInts avoided, const BnProfile *profile) {
    BnPlayContext *context = worlds->context;
    size_t size = (size_t)worlds->pieces.count;
    for (int i = worlds->views.count - 1; i >= 0; i--) {
        BnView *known = worlds->views.at[i];
        if (memcmp(known->stances, stances, size) == 0 && are_same(&known->avoided, &avoided) &&
            bn_profiles_equal(&known->profile, profile))
            return known;
    }
    BnView *view = BN_NEW(&context->arena, BnView, 1);
    *view = (BnView){worlds, bn_arena_copy(&context->arena, stances, size), avoided, *profile,
                     .is_open = false};
    const BnView *earlier = most_similar(view);
    BN_PUSH(&context->arena, worlds->views, view);
    view->router = make_router(view, earlier, level);
    if (!view->router) bn_arena_unwind();
    view->navmesh = bn_router_navmesh(view->router);
    worlds->work += bn_router_work(view->router);
    return view;
}

BnView *bn_view_of(BnWorlds *worlds, const BnLevel *level, const BnVariable *state,
                   const BnProfile *profile) {
    BnArena *scratch = &worlds->context->scratch;
    BnArenaMark mark = bn_arena_mark(scratch);
    uint8_t *stances = BN_NEW(scratch, uint8_t, worlds->pieces.count);
    for (int i = 0; i < worlds->pieces.count; i++) {
        const BnPiece *piece = &worlds->pieces.at[i];
        bool is_left_out = piece->is_for_monsters && !bn_profile_is_monster(profile);
        stances[i] = (uint8_t)(is_left_out ? BN_STANCE_ABSENT : bn_stance_of(piece, level, state));
    }
    BnInts avoided = {0};
    for (int i = 0; state && i < level->nodes.count; i++)
        if (state[i].flags & BN_NODE_AVOIDED)
            BN_PUSH(&worlds->context->arena, avoided,
                    bn_entity_index(worlds->context, level->nodes.at[i].entity));
    BnView *view = view_with(worlds, level, stances, avoided, profile);
    view->is_open |= !state;
    bn_arena_rewind(scratch, mark);
    return view;
}
