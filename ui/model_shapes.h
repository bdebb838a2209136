/* Props' models, as the editor wants them for drawing. */
#pragma once

#include "host/addon.h"
#include "props/models.h"

typedef struct BnModelShapes BnModelShapes;

BnModelShapes *bn_model_shapes_new(void);
void bn_model_shapes_free(BnModelShapes *shapes);

/* NULL if the model cannot be read. The shape lasts until a call with other `models`. */
const BnModelShape *bn_model_shapes_get(BnModelShapes *shapes, BnModels *models,
                                        char *const *search_path, const char *name);
