/* Holds each warning's code and summary, groups findings into warnings, and locates entities, keys
 * and brushes in the map's file. */
#include "plugin/report/findings.h"

#include "map/game/bounds.h"
#include "map/read/instances.h"

/* A warning's summary is a count followed by `one` or `several`. A kind that has neither counts as
 * one finding, and its last message is the summary. */
static const struct {
    const char *code, *one, *several;
} kinds[BN_N_FINDING_KINDS] = {
    [BN_FINDING_NOTHING_SOLID] = {.code = "nothing-solid"},
    [BN_FINDING_BURIED_ENTITIES] = {.code = "buried-entities"},
    [BN_FINDING_MISSING_INSTANCE] = {"missing-instance", "instance was left out",
                                     "instances were left out"},
    [BN_FINDING_LEAK] = {.code = "leak"},
    [BN_FINDING_BROKEN_BRUSH] = {"broken-brush", "brush is broken and was skipped",
                                 "brushes are broken and were skipped"},
    [BN_FINDING_BROKEN_PROMISE] = {BN_BROKEN_PROMISE_CODE, "promise is broken",
                                   "promises are broken"},
    [BN_FINDING_DANGLING_TARGET] = {"dangling-target", "entity leads nowhere",
                                    "entities lead nowhere"},
    [BN_FINDING_MISSING_MODEL] = {"missing-model", "marked prop has no readable model",
                                  "marked props have no readable model"},
    [BN_FINDING_BAD_NAV_ROLE] = {"bad-nav-role", "entity has an unknown nav_role",
                                 "entities have an unknown nav_role"},
    [BN_FINDING_BAD_TRAVEL_COST] = {"bad-travel-cost", "room has a bad travel cost",
                                    "rooms have a bad travel cost"},
    [BN_FINDING_BAD_VALUE] = {"bad-value", "key has a bad value and was left out",
                              "keys have bad values and were left out"},
    [BN_FINDING_BAD_DEFINITIONS] = {"bad-definitions", "file of entity definitions has a fault",
                                    "files of entity definitions have faults"},
    [BN_FINDING_UNMARKED_PROP] = {BN_UNMARKED_PROPS_CODE, "prop has no nav_role",
                                  "props have no nav_role"},
    [BN_FINDING_WIDE_PROFILE] = {"wide-profile", "profile is wider than max_width",
                                 "profiles are wider than max_width"},
    [BN_FINDING_BAD_FACE] = {"bad-face", "brush has faces that were left out",
                             "brushes have faces that were left out"},
    [BN_FINDING_UNKNOWN_CLASS] = {"unknown-class", "class of brush entity is unknown",
                                  "classes of brush entity are unknown"},
    [BN_FINDING_UNUSED_DEVICE] = {"unused-device", "teleporter, pusher or ladder takes nobody",
                                  "teleporters, pushers or ladders take nobody"},
};

void bn_findings_add(BnFindings *findings, BnFindingKind kind, BnWarningPlace place,
                     const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    place.message = bn_text_to_utf8(message);
    if (place.model) place.model = bn_text_to_utf8(place.model);
    GArray **places = &findings->places[kind];
    if (!*places) *places = g_array_new(FALSE, FALSE, sizeof(BnWarningPlace));
    g_array_append_val(*places, place);
}

static int compare_lines(const void *a, const void *b) {
    return ((const BnWarningPlace *)a)->line - ((const BnWarningPlace *)b)->line;
}

/* Takes `places`. */
static BnWarning group(BnFindingKind kind, GArray *places) {
    g_array_sort(places, compare_lines); /* stable, so a trail keeps its order */
    BnWarning warning = {.code = kinds[kind].code,
                         .count = kinds[kind].several ? (int)places->len : 1,
                         .n_places = (int)places->len,
                         .wants_role =
                             kind == BN_FINDING_UNMARKED_PROP || kind == BN_FINDING_BAD_NAV_ROLE,
                         .is_trail = kind == BN_FINDING_LEAK,
                         .is_note = (int)kind >= BN_FIRST_NOTE};
    warning.places = (void *)g_array_free(places, FALSE);
    if (!kinds[kind].several)
        warning.message = g_strdup(warning.places[warning.n_places - 1].message);
    else
        warning.message = g_strdup_printf(
            "%d %s", warning.count, warning.count == 1 ? kinds[kind].one : kinds[kind].several);
    return warning;
}

static BnWarning *take_kinds(BnFindings *findings, int first, int end, int *count) {
    BnWarning *warnings = g_new(BnWarning, end - first);
    *count = 0;
    for (int kind = first; kind < end; kind++)
        if (findings->places[kind])
            warnings[(*count)++] =
                group((BnFindingKind)kind, g_steal_pointer(&findings->places[kind]));
    return warnings;
}

BnWarning *bn_findings_take_notes(BnFindings *findings, int *count) {
    return take_kinds(findings, BN_FIRST_NOTE, BN_N_FINDING_KINDS, count);
}

BnWarning *bn_findings_finish(BnFindings *findings, int *count) {
    int n_notes = 0;
    BnWarning *notes = bn_findings_take_notes(findings, &n_notes);
    bn_warnings_free(notes, n_notes);
    return take_kinds(findings, 0, BN_FIRST_NOTE, count);
}

void bn_findings_clear(BnFindings *findings) {
    int count = 0;
    BnWarning *warnings = bn_findings_finish(findings, &count);
    bn_warnings_free(warnings, count);
}

void bn_warnings_free(BnWarning *warnings, int count) {
    for (BnWarning *warning = warnings; warning < warnings + count; warning++) {
        for (int i = 0; i < warning->n_places; i++) {
            g_free(warning->places[i].message);
            g_free(warning->places[i].model);
        }
        g_free(warning->places);
        g_free(warning->message);
    }
    g_free(warnings);
}

BnWarningPlace bn_place_of_entity(const BnMap *map, const BnEntity *entity) {
    return (BnWarningPlace){.line = entity->line,
                            .at = bn_entity_position(map, entity),
                            .entity = entity->id,
                            .item = {bn_entity_index_in_file(map, entity), -1}};
}

BnWarningPlace bn_place_of_key(const BnMap *map, const BnEntity *entity, const BnKey *key) {
    BnWarningPlace place = bn_place_of_entity(map, entity);
    place.line = key->line;
    return place;
}

BnWarningPlace bn_place_of_brush(const BnMap *map, const BnEntity *entity, const BnBrush *brush) {
    bool is_own = entity->inserted_by < 0; /* an instance's brush cannot be selected */
    return (BnWarningPlace){.line = brush->line,
                            .at = bn_brush_position(map, brush),
                            .entity = entity->id,
                            .brush = is_own ? brush->id : 0,
                            .item = {bn_entity_index_in_file(map, entity),
                                     is_own ? (int32_t)(brush - entity->brushes) : -1}};
}
