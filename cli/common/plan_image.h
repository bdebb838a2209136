/* Draws a plan, the ground seen from above, as PNG or SVG, in memory or into a file. */
#pragma once

#include "export/plan/plan.h"

/* Chooses the format by the extension of `output`, which may be NULL. `command` is named in the
 * error. */
bool bn_plan_image_format(const char *command, const char *output, BnPlanFormat *format,
                          GError **error);

/* bn_plan_draw, from a module that is loaded on first use. */
GBytes *bn_plan_image_draw(const BnGround *ground, const BnPlanOptions *options, GError **error);

/* Writes the file `output`. The plan's title is the file name in `map_path`. */
bool bn_plan_image_write(const char *output, const char *map_path, const BnGround *ground,
                         BnPlanOptions options, GError **error);
