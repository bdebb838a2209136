/* Sorts the nodes of a level's logic into landmarks. It builds no world. */
#include "play/questions/landmarks.h"

/* BN_N_LANDMARK_KINDS if it is none. */
static BnLandmarkKind kind_of(const BnLevel *level, const BnLogicNode *node) {
    if (node->behaviour == BN_BEHAVIOUR_EXIT) return BN_LANDMARK_EXIT;
    if (node->behaviour == BN_BEHAVIOUR_ITEM)
        return node->gives >= 0 ? BN_LANDMARK_KEY : BN_LANDMARK_ITEM;
    /* A button that travels far has the behaviour of a door. */
    if (bn_trait_choice(level->context, BN_TRAIT_BEHAVIOUR, node->entity, BN_BEHAVIOUR_NOTHING) ==
        BN_BEHAVIOUR_BUTTON)
        return BN_LANDMARK_BUTTON;
    if (node->behaviour == BN_BEHAVIOUR_DOOR)
        return node->needs.count ? BN_LANDMARK_LOCKED_DOOR : BN_LANDMARK_DOOR;
    if (node->behaviour == BN_BEHAVIOUR_LIFT) return BN_LANDMARK_LIFT;
    if (node->behaviour == BN_BEHAVIOUR_MONSTER) return BN_LANDMARK_MONSTER;
    return bn_game_part(level->context->input.game, node->entity) == BN_PART_TELEPORTER
               ? BN_LANDMARK_TELEPORTER
               : BN_N_LANDMARK_KINDS;
}

static const char *name_of(BnPlayContext *context, const BnEntity *entity) {
    const char *noun = bn_noun_of(context, entity);
    return g_str_has_prefix(noun, "the ") ? noun + strlen("the ") : noun;
}

/* Empty if an earlier door of its ring stands for it. */
static BnBox box_of(const BnLevel *level, int index, const BnLandmarkKind *kinds) {
    const BnLogicNode *nodes = level->nodes.at;
    BnBox box = nodes[index].box;
    if (nodes[index].behaviour != BN_BEHAVIOUR_DOOR) return box;
    BN_EACH_LINKED(door, level, index) {
        if (kinds[door] != kinds[index]) continue;
        if (door < index) return BN_BOX_EMPTY;
        box = bn_box_union(box, nodes[door].box);
    }
    return box;
}

const BnLandmarks *bn_find_landmarks(const BnPlayers *players) {
    BnPlayContext *context = players->context;
    BnArena *arena = &context->arena;
    BnLandmarks found = {.variant = players->chief};
    BnEntities starts = bn_starts_in(context, players->chief);
    for (int i = 0; i < starts.count; i++) {
        const BnEntity *start = starts.at[i];
        BN_PUSH(arena, found,
                (BnLandmark){BN_LANDMARK_START,
                             start,
                             name_of(context, start),
                             bn_trait_text(context, BN_TRAIT_TEAM, start),
                             {start->origin, start->origin}});
    }
    const BnLevel *level = bn_level_read(context, players->chief);
    BnLandmarkKind *kinds = BN_NEW(arena, BnLandmarkKind, level->nodes.count);
    for (int i = 0; i < level->nodes.count; i++) kinds[i] = kind_of(level, &level->nodes.at[i]);
    for (BnLandmarkKind kind = 0; kind < BN_N_LANDMARK_KINDS; kind++) {
        for (int i = 0; i < level->nodes.count; i++) {
            BnBox box = kinds[i] == kind ? box_of(level, i, kinds) : BN_BOX_EMPTY;
            const BnEntity *entity = level->nodes.at[i].entity;
            if (!bn_box_is_empty(box))
                BN_PUSH(arena, found,
                        (BnLandmark){kind, entity, name_of(context, entity), .box = box});
        }
    }
    return BN_COPY(arena, &found, 1);
}
