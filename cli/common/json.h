/* JSON output, for scripts. Each function that takes a `name` adds that member to the open object,
 * or the next element to the open array if `name` is NULL. */
#pragma once

#include "measure/patch.h"
#include "plugin/analysis/obstacle.h"
#include "plugin/build/build.h"
#include "plugin/config/agents.h"

typedef struct BnJson BnJson;

BnJson *bn_json_new(void);
void bn_json_free(BnJson *json);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnJson, bn_json_free)

/* Raised only if a member changes its meaning or is removed. */
enum { BN_JSON_VERSION = 1 };

/* An object at the top level gets the member "version". */
void bn_json_begin_object(BnJson *json, const char *name);

/* Begins a top-level object with no "version". It is for streaming the elements of an array whose
 * brackets and commas the caller prints. */
void bn_json_begin_element(BnJson *json);

void bn_json_begin_array(BnJson *json, const char *name);

/* Ends the innermost object or array. */
void bn_json_end(BnJson *json);

/* Infinity becomes null. */
void bn_json_number(BnJson *json, const char *name, double value);

/* `text` may be in any encoding. NULL becomes null. */
void bn_json_text(BnJson *json, const char *name, const char *text);

void bn_json_point(BnJson *json, const char *name, BnVec3 point);

void bn_json_bool(BnJson *json, const char *name, bool value);
void bn_json_null(BnJson *json, const char *name);
void bn_json_link(BnJson *json, const char *name, const BnLink *link);

/* Adds "blocker" to the open object; NULL becomes null. `agent` is named in its message. */
void bn_json_blocker(BnJson *json, const BnBlocker *blocker, const char *agent);

/* Adds every measurement but `z` to the open object, and a verdict if `agent` is not NULL. */
void bn_json_sample(BnJson *json, const BnSample *sample, const BnAgent *agent);

/* Adds a warning as the next element of the open array. */
void bn_json_warning(BnJson *json, const BnWarning *warning);

/* Prints one line on standard output, and empties `json` for the next value. */
void bn_json_print(BnJson *json);

/* Adds the member "notes", in the form of warnings. */
void bn_json_notes(BnJson *json, const BnWarning *notes, int count);

/* What is in the way where an agent has nowhere to stand. Null if `obstacle` is NULL. */
void bn_json_obstacle(BnJson *json, const char *name, const BnObstacle *obstacle);
