/* What the addon adds to the editor's entities: fields, models, and "Make cost volume". */
#pragma once

#include "ui/model/navigation.h"

typedef struct BnEntityTypes BnEntityTypes;

BnEntityTypes *bn_entity_types_new(BnNavigation *navigation);
void bn_entity_types_free(BnEntityTypes *types);
