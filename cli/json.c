#include "cli/json.h"

#include <stdio.h>

#include "plugin/wording.h"

static void name_next(JsonBuilder *json, const char *name) {
    if (name) json_builder_set_member_name(json, name);
}

void bn_json_begin_object(JsonBuilder *json, const char *name) {
    name_next(json, name);
    json_builder_begin_object(json);
}

void bn_json_begin_array(JsonBuilder *json, const char *name) {
    name_next(json, name);
    json_builder_begin_array(json);
}

/* Rounding noise around a whole number is dropped. That also keeps out "1e-08", to which JSON-GLib
 * 1.6 appends ".0". */
void bn_json_number(JsonBuilder *json, const char *name, double value) {
    name_next(json, name);
    if (!(fabs(value) < 0x1p53))
        json_builder_add_null_value(json);
    else if (fabs(value - round(value)) < 1e-9 || fabs(value) < 1e-4)
        json_builder_add_int_value(json, llround(value));
    else
        json_builder_add_double_value(json, value);
}

void bn_json_text(JsonBuilder *json, const char *name, const char *text) {
    name_next(json, name);
    g_autofree char *utf8 = text ? bn_text_to_utf8(text) : NULL;
    if (utf8)
        json_builder_add_string_value(json, utf8);
    else
        json_builder_add_null_value(json);
}

void bn_json_point(JsonBuilder *json, const char *name, BnVec3 point) {
    bn_json_begin_array(json, name);
    bn_json_number(json, NULL, point.x);
    bn_json_number(json, NULL, point.y);
    bn_json_number(json, NULL, point.z);
    json_builder_end_array(json);
}

void bn_json_switch(JsonBuilder *json, const char *name, bool value) {
    name_next(json, name);
    json_builder_add_boolean_value(json, value);
}

void bn_json_null(JsonBuilder *json, const char *name) {
    name_next(json, name);
    json_builder_add_null_value(json);
}

void bn_json_link(JsonBuilder *json, const char *name, const BnLink *link) {
    bn_json_begin_object(json, name);
    bn_json_text(json, "kind", bn_link_name(link->kind));
    bn_json_point(json, "from", link->from);
    bn_json_point(json, "to", link->to);
    json_builder_end_object(json);
}

void bn_json_blocker(JsonBuilder *json, const BnBlocker *blocker, const char *agent) {
    if (!blocker) {
        bn_json_null(json, "blocker");
        return;
    }
    g_autofree char *message = bn_blocker_text(blocker, agent);
    bn_json_begin_object(json, "blocker");
    bn_json_text(json, "reason", bn_reason_name(blocker->reason));
    bn_json_point(json, "at", blocker->at);
    bn_json_number(json, "measured", blocker->measured);
    bn_json_number(json, "limit", blocker->limit);
    bn_json_text(json, "message", message);
    json_builder_end_object(json);
}

void bn_json_sample(JsonBuilder *json, const BnSample *sample, const BnAgent *agent) {
    bn_json_number(json, "headroom", sample->headroom);
    bn_json_number(json, "width", sample->width);
    bn_json_number(json, "slope", sample->slope);
    bn_json_number(json, "water_depth", sample->water_depth);
    bn_json_text(json, "liquid", bn_liquid_name(sample->liquid));
    bn_json_number(json, "travel_cost", sample->travel_cost);
    bn_json_text(json, "source", bn_source_name(sample->source));
    if (!agent) return;
    BnVerdict verdict = bn_verdict(&agent->profile, sample);
    bn_json_text(json, "verdict", bn_use_name(verdict.use));
    bn_json_text(json, "reason", bn_reason_name(verdict.reason));
    bn_json_text(json, "water", bn_water_name(verdict.water));
    bn_json_number(json, "cost", verdict.cost);
}

void bn_json_print(JsonBuilder *json) {
    g_autoptr(JsonNode) root = json_builder_get_root(json);
    g_autofree char *text = json_to_string(root, FALSE);
    puts(text);
}
