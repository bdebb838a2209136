/* Tells a map's modes from its starts and its monsters. */
#include "play/findings/players.h"

/* Any mode if it is no start, or serves only for want of another. */
static BnMode mode_of(const BnPlayContext *context, const BnEntity *entity, BnPart part) {
    if (part != BN_PART_START && part != BN_PART_SPARE_START) return BN_MODE_ANY;
    return (BnMode)bn_trait_choice(context, BN_TRAIT_START, entity,
                                   part == BN_PART_START ? BN_MODE_SINGLE : BN_MODE_ANY);
}

static BnVariants own_variants(const BnPlayContext *context) {
    const BnMap *map = context->input.map;
    bool has_start[BN_MODE_TEAM + 1] = {0}, has_monsters = false;
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        BnPart part = entity->omitted || !entity->has_origin
                          ? BN_PART_NONE
                          : bn_game_part(context->input.game, entity);
        has_start[mode_of(context, entity, part)] = true;
        has_monsters |= part == BN_PART_MONSTER || part == BN_PART_FLOATING_MONSTER;
    }
    BnVariants variants = 0;
    for (BnMode mode = BN_MODE_DEATHMATCH; mode <= BN_MODE_TEAM; mode++)
        if (has_start[mode]) variants |= bn_variants_of(mode, BN_SKILL_ANY);
    return variants && !has_monsters ? variants
                                     : variants | bn_variants_of(BN_MODE_SINGLE, BN_SKILL_ANY);
}

BnPlayers *bn_players_new(BnPlayContext *context) {
    BnPlayers *players = BN_NEW0(&context->arena, BnPlayers, 1);
    players->context = context;
    players->worlds = bn_worlds_new(context);
    players->monsters = bn_monsters_new(players->worlds);
    const BnSettings *settings = context->input.settings;
    players->own_variants = own_variants(context);
    players->variants = players->own_variants & bn_settings_variants(settings);
    if (!players->variants)
        players->variants =
            bn_variants_of(settings->mode ? settings->mode : BN_MODE_SINGLE, settings->skill);
    BnVariants normal = players->variants & bn_variants_of(BN_MODE_ANY, BN_SKILL_NORMAL);
    players->chief = g_bit_nth_lsf(normal ? normal : players->variants, -1);
    return players;
}

int bn_list_variants(const BnPlayers *players, BnVariants variants, int list[BN_N_VARIANTS]) {
    int count = 0;
    if (variants >> players->chief & 1) list[count++] = players->chief;
    for (int i = 0; i < BN_N_VARIANTS; i++)
        if (variants >> i & 1 && i != players->chief) list[count++] = i;
    return count;
}

BnEntities bn_starts_in(BnPlayContext *context, int variant) {
    const BnMap *map = context->input.map;
    BnMode wanted = bn_variant_mode(variant);
    BnEntities starts[3] = {0}; /* its own, the usual ones, and spare ones */
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        BnPart part = entity->omitted || !entity->has_origin
                          ? BN_PART_NONE
                          : bn_game_part(context->input.game, entity);
        if ((part != BN_PART_START && part != BN_PART_SPARE_START) ||
            !(bn_game_variants(context->input.game, entity) >> variant & 1))
            continue;
        BnMode mode = mode_of(context, entity, part);
        int rank = mode == wanted ? 0 : 1 + (part == BN_PART_SPARE_START);
        BN_PUSH(&context->arena, starts[rank], entity);
    }
    if (wanted == BN_MODE_SINGLE) starts[0].count = MIN(starts[0].count, 1);
    return starts[starts[0].count ? 0 : 1 + !starts[1].count];
}

BnVec3 bn_start_feet(const BnPlayContext *context, const BnEntity *start) {
    return bn_add3(start->origin, (BnVec3){0, 0, bn_game_box(context->input.game, start).low.z});
}

const BnPlayer *bn_player_in(BnPlayers *players, int variant) {
    if (players->players[variant]) return players->players[variant];
    BnPlayContext *context = players->context;
    BnEntities starts = bn_starts_in(context, variant);
    BnPlayer player =
        bn_player_new(players->worlds, players->monsters, bn_level_read(context, variant),
                      starts.count ? bn_start_feet(context, starts.at[0]) : (BnVec3){0, 0, 0});
    return players->players[variant] = BN_COPY(&context->arena, &player, 1);
}
