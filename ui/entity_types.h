/* What the addon adds to the editor's entities: inspector fields, the shapes of props' models, and
 * the action "Make cost volume". */
#pragma once

#include "ui/model/navigation.h"

typedef struct BnEntityTypes BnEntityTypes;

BnEntityTypes *bn_entity_types_new(BnNavigation *navigation);
void bn_entity_types_free(BnEntityTypes *types);
