/* Makes all the changes in one edit. Only a new mark needs the findings, so that the mark of a
 * finding that has gone can still be removed. */
#include "cli/common/marks.h"

#include "map/edit/edit.h"
#include "map/read/read.h"
#include "map/save.h"

char **bn_ids_to_intend, **bn_ids_to_unintend;

static bool set_mark(BnEdit *edit, const char *id, const char *code, GError **error) {
    g_autofree char *key = g_strconcat(BN_INTENDED_PREFIX, id, NULL);
    return bn_edit_set_key(edit, BN_ONE_ID(bn_edit_map(edit)->world->id), key, code, error);
}

static bool remove_marks(const BnMap *map, BnEdit *edit, GError **error) {
    for (char **id = bn_ids_to_unintend; id && *id; id++) {
        g_autofree char *key = g_strconcat(BN_INTENDED_PREFIX, *id, NULL);
        if (!bn_entity_key(map->world, key))
            return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0,
                                 "no finding with the id \"%.60s\" is marked as intended", *id);
        if (!set_mark(edit, *id, NULL, error)) return false;
    }
    return true;
}

static const BnPlayFinding *find_by_id(const BnPlayFindings *findings, const char *id) {
    for (int i = 0; i < findings->count; i++)
        if (g_ascii_strcasecmp(findings->at[i]->id, id) == 0) return findings->at[i];
    return NULL;
}

static bool add_marks(const BnRequest *request, BnListFindings *list, BnEdit *edit,
                      GError **error) {
    g_auto(BnSession) session = {.for_routes_only = true};
    if (!bn_session_build(&session, request, error)) return false;
    g_autoptr(BnPlaytest) playtest =
        bn_session_playtest(&session, bn_session_agent(&session), error);
    const BnPlayFindings *findings = playtest ? list(&session, playtest, error) : NULL;
    for (char **id = bn_ids_to_intend; findings && *id; id++) {
        const BnPlayFinding *finding = find_by_id(findings, *id);
        if (!finding)
            return bn_input_fail(error, BN_INPUT_ERROR_VALUE, request->path, 0,
                                 "no finding has the id \"%.60s\"; an id is the eight digits and "
                                 "letters after a finding's code, and --notes lists them all",
                                 *id);
        if (!set_mark(edit, finding->id, bn_play_code_name(finding->code), error)) return false;
    }
    return findings != NULL;
}

bool bn_save_marks(const BnRequest *request, BnListFindings *list, GError **error) {
    if (!bn_ids_to_intend && !bn_ids_to_unintend) return true;
    g_autoptr(BnMap) map = bn_map_read(request->path, error);
    if (!map) return false;
    g_autoptr(BnEdit) edit = bn_edit_new(map);
    return remove_marks(map, edit, error) &&
           (!bn_ids_to_intend || add_marks(request, list, edit, error)) &&
           bn_map_save(bn_edit_map(edit), request->path, error);
}
