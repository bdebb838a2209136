/* Tracks which keys of which profiles are edited, and applies those edits again when the file is
 * reloaded. */
#include "plugin/config/profile_draft.h"

#include <string.h>

enum { MAX_NAME_LENGTH = 48 }; /* bytes */

static void clear_agent(void *agent) {
    g_free(((BnAgent *)agent)->name);
}

static void append(BnProfileDraft *draft, const char *name, BnProfile profile) {
    BnAgent agent = {.name = g_strdup(name), .profile = profile};
    g_array_append_val(draft->agents, agent);
}

static BnProfileDraft draft_of(BnAgents *saved) {
    BnProfileDraft draft = {bn_agents_ref(saved), g_array_new(FALSE, FALSE, sizeof(BnAgent))};
    g_array_set_clear_func(draft.agents, clear_agent);
    for (int i = 0; i < saved->count; i++) append(&draft, saved->at[i].name, saved->at[i].profile);
    return draft;
}

static void carry_over(const BnProfileDraft *from, const BnAgent *agent, BnProfileDraft *to) {
    int index = bn_draft_find(to, agent->name);
    if (index < 0) {
        append(to, agent->name, agent->profile);
        return;
    }
    for (size_t i = 0; i < bn_profile_schema.count; i++) {
        const BnProperty *key = &bn_profile_schema.properties[i];
        g_autofree char *value = bn_draft_change(from, agent, key);
        BnIniEntry entry = {.key = (char *)key->name, .value = value};
        if (value)
            bn_schema_set(&bn_profile_schema, &bn_draft_agent(to, index)->profile, &entry, NULL,
                          NULL);
    }
}

void bn_draft_rebase(BnProfileDraft *draft, BnAgents *saved) {
    BnProfileDraft next = draft_of(saved);
    for (int i = 0; i < bn_draft_count(draft); i++)
        if (bn_draft_agent_is_edited(draft, bn_draft_agent(draft, i)))
            carry_over(draft, bn_draft_agent(draft, i), &next);
    bn_draft_clear(draft);
    *draft = next;
}

void bn_draft_revert(BnProfileDraft *draft) {
    BnProfileDraft next = draft_of(draft->saved);
    bn_draft_clear(draft);
    *draft = next;
}

void bn_draft_clear(BnProfileDraft *draft) {
    g_clear_pointer(&draft->saved, bn_agents_unref);
    g_clear_pointer(&draft->agents, g_array_unref);
}

int bn_draft_find(const BnProfileDraft *draft, const char *name) {
    for (int i = 0; i < bn_draft_count(draft); i++)
        if (bn_text_is(name, bn_draft_agent(draft, i)->name)) return i;
    return -1;
}

static const char *fault_of_name(const BnProfileDraft *draft, const char *name) {
    if (!*name) return "a profile needs a name";
    if (strpbrk(name, "[]#;,") || strstr(name, "//")) return "a name cannot hold [ ] # ; , or //";
    if (!bn_text_can_be_quoted(name))
        return "a name cannot hold \" or \\, since a promise in a map could not name it";
    if (strstr(name, "\u00a0")) return "a name cannot hold a no-break space";
    if (strlen(name) > MAX_NAME_LENGTH) return "that name is too long";
    return bn_draft_find(draft, name) >= 0 ? "there is already a profile of that name" : NULL;
}

bool bn_draft_add(BnProfileDraft *draft, const char *name, BnProfile profile, GError **error) {
    g_autofree char *tidy = g_strstrip(bn_text_to_utf8(name));
    const char *fault = fault_of_name(draft, tidy);
    if (fault) return bn_input_fail(error, BN_INPUT_ERROR_VALUE, NULL, 0, "%s", fault);
    append(draft, tidy, profile);
    return true;
}

char *bn_draft_change(const BnProfileDraft *draft, const BnAgent *agent, const BnProperty *key) {
    const BnAgent *saved = bn_agents_find(draft->saved, agent->name, NULL);
    BnProfile before = saved ? saved->profile : BN_PROFILE_DEFAULT;
    g_autofree char *was = bn_property_text(key, &before);
    g_autofree char *is = bn_property_text(key, &agent->profile);
    return g_str_equal(was, is) ? NULL : g_steal_pointer(&is);
}

bool bn_draft_agent_is_edited(const BnProfileDraft *draft, const BnAgent *agent) {
    for (size_t i = 0; i < bn_profile_schema.count; i++) {
        g_autofree char *value = bn_draft_change(draft, agent, &bn_profile_schema.properties[i]);
        if (value) return true;
    }
    return false;
}

bool bn_draft_is_edited(const BnProfileDraft *draft) {
    for (int i = 0; i < bn_draft_count(draft); i++)
        if (bn_draft_agent_is_edited(draft, bn_draft_agent(draft, i))) return true;
    return false;
}
