/* The names by which game.ini gives an entity its part. */
#include "map/game/parts.h"

#include <stddef.h>

const char *const bn_part_names[] = {[BN_PART_NONE] = "none",
                                     [BN_PART_START] = "start",
                                     [BN_PART_SPARE_START] = "spare_start",
                                     [BN_PART_ITEM] = "item",
                                     [BN_PART_FLOATING_ITEM] = "floating_item",
                                     [BN_PART_MONSTER] = "monster",
                                     [BN_PART_FLOATING_MONSTER] = "floating_monster",
                                     [BN_PART_EXIT] = "exit",
                                     [BN_PART_TELEPORTER] = "teleporter",
                                     [BN_PART_LADDER] = "ladder",
                                     [BN_PART_JUMP_PAD] = "jump_pad",
                                     [BN_PART_SLIDING_DOOR] = "sliding_door",
                                     [BN_PART_TRAIN] = "train",
                                     [BN_PART_CENTRED_TRAIN] = "centred_train",
                                     [BN_PART_PIVOTED_TRAIN] = "pivoted_train",
                                     [BN_PART_BOBBING] = "bobbing",
                                     [BN_PART_ELEVATOR] = "elevator",
                                     [BN_PART_BREAKABLE] = "breakable",
                                     [BN_PART_TELEPORT_RELAY] = "teleport_relay",
                                     NULL};
