/* Tells the inspector which role, shape and travel cost hold where an entity does not set them. */
#pragma once

#include "ui/model/navigation.h"

typedef struct BnImpliedValues BnImpliedValues;

BnImpliedValues *bn_implied_values_new(BnNavigation *navigation);
void bn_implied_values_free(BnImpliedValues *self);

/* The same field, with `implied` filled in if it is one of those. It lasts as long as `self`. */
const BnKeyField *bn_implied_values_field(BnImpliedValues *self, const BnKeyField *field);

/* The game of the map that is open now, or NULL until a build has found it. */
const BnGame *bn_implied_values_game(BnImpliedValues *self);
