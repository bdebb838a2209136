/* Printing for a script. Each of these adds a member called `name`, or an array's next element if
 * `name` is NULL. */
#pragma once

#include <json-glib/json-glib.h>

#include "measure/patch.h"
#include "plugin/agents.h"

void bn_json_begin_object(JsonBuilder *json, const char *name);
void bn_json_begin_array(JsonBuilder *json, const char *name);

/* Infinity becomes null. */
void bn_json_number(JsonBuilder *json, const char *name, double value);

/* Any bytes; NULL becomes null. */
void bn_json_text(JsonBuilder *json, const char *name, const char *text);

void bn_json_point(JsonBuilder *json, const char *name, BnVec3 point);

void bn_json_switch(JsonBuilder *json, const char *name, bool value);
void bn_json_null(JsonBuilder *json, const char *name);
void bn_json_link(JsonBuilder *json, const char *name, const BnLink *link);

/* Adds "blocker" to the open object; NULL becomes null. `agent` is named in its message. */
void bn_json_blocker(JsonBuilder *json, const BnBlocker *blocker, const char *agent);

/* Adds every measurement but `z` to the open object, and a verdict if `agent` is not NULL. */
void bn_json_sample(JsonBuilder *json, const BnSample *sample, const BnAgent *agent);

/* One line on standard output. */
void bn_json_print(JsonBuilder *json);
