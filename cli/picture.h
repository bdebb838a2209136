/* Writing a plan to a file. */
#pragma once

#include "export/plan/plan.h"

/* By the end of its name. `command` is named in the error; `output` may be NULL. */
bool bn_picture_format(const char *command, const char *output, BnPlanFormat *format,
                       GError **error);

/* bn_plan_draw, from a module that is loaded on first use. */
GBytes *bn_picture_draw(const BnGround *ground, const BnPlanOptions *options, GError **error);

/* Titled with the name of the file `map_path`. */
bool bn_picture_write(const char *output, const char *map_path, const BnGround *ground,
                      BnPlanOptions options, GError **error);
