/* Merges findings by their ids, and words the variants that they hold in. */
#include "play/findings/finding.h"

#include "base/hash.h"
#include "base/sort.h"
#include "map/game/bounds.h"

const char *bn_play_code_name(BnPlayCode code) {
    static const char *const names[] = {"cannot-finish",   "no-key",      "never-triggered",
                                        "dangling-target", "softlock",    "in-solid",
                                        "too-far",         "unreachable", "trap",
                                        "near-miss",       "unfollowed",  "confined"};
    G_STATIC_ASSERT(G_N_ELEMENTS(names) == BN_CODE_CONFINED + 1);
    return names[code];
}

int bn_count_warnings(const BnPlayFindings *findings) {
    int count = 0;
    for (int i = 0; i < findings->count; i++) count += findings->at[i]->is_warning;
    return count;
}

static void append_skills(GString *text, BnVariants variants) {
    const char *joint = "on ";
    for (BnSkill skill = BN_SKILL_EASY; skill <= BN_SKILL_HARD; skill++) {
        if (!(variants & bn_variants_of(BN_MODE_ANY, skill))) continue;
        g_string_append_printf(text, "%s%s", joint, bn_skill_names[skill]);
        joint = " and ";
    }
}

char *bn_variants_text(BnVariants variants, BnVariants among) {
    static const char *const modes[] = {NULL, "single play", "co-op", "deathmatch", "team play"};
    if ((variants & among) == among) return NULL;
    GString *text = g_string_new(NULL);
    for (BnMode mode = BN_MODE_SINGLE; mode <= BN_MODE_TEAM; mode++) {
        BnVariants all = bn_variants_of(mode, BN_SKILL_ANY) & among;
        if (!(variants & all)) continue;
        if (text->len) g_string_append(text, ", and ");
        if ((variants & all) == all)
            g_string_append_printf(text, "in %s", modes[mode]);
        else
            append_skills(text, variants & all);
    }
    return g_string_free(text, !text->len);
}

char *bn_finding_text(const BnPlayFinding *finding, BnVariants among) {
    g_autofree char *where = bn_variants_text(finding->variants, among);
    return where ? g_strconcat(where, ", ", finding->message, NULL) : g_strdup(finding->message);
}

void bn_finding_add_entity(BnPlayContext *context, BnPlayFinding *finding, const BnEntity *entity) {
    for (int i = 0; i < finding->entities.count; i++)
        if (finding->entities.at[i] == entity) return;
    BN_PUSH(&context->arena, finding->entities, entity);
}

BnPlayFinding *bn_add_finding(BnPlayContext *context, BnPlayFindings *findings,
                              BnPlayFinding finding, const char *cause, const BnEntity *entity) {
    const char *text = bn_say(context, "%s\n%s", bn_play_code_name(finding.code), cause);
    g_snprintf(finding.id, sizeof finding.id, "%08x", (unsigned)bn_checksum(text, strlen(text)));
    BnPlayFinding *own = NULL;
    for (int i = 0; i < findings->count && !own; i++)
        if (g_str_equal(findings->at[i]->id, finding.id)) own = findings->at[i];
    if (!own) {
        own = BN_COPY(&context->arena, &finding, 1);
        BN_PUSH(&context->arena, *findings, own);
    }
    own->variants |= finding.variants;
    own->is_warning |= finding.is_warning;
    if (entity) bn_finding_add_entity(context, own, entity);
    return own;
}

const char *bn_point_cause(BnPlayContext *context, BnVec3 point) {
    return bn_say(context, "%lld %lld %lld", llround(point.x), llround(point.y), llround(point.z));
}

const char *bn_entity_cause(BnPlayContext *context, const BnEntity *entity) {
    return bn_say(context, "%s %s", entity->classname,
                  bn_point_cause(context, bn_entity_position(context->input.map, entity)));
}

void bn_settle_findings(BnPlayContext *context, BnPlayFindings *findings) {
    int count = findings->count;
    double *keys = BN_NEW(&context->arena, double, count);
    for (int i = 0; i < count; i++) {
        BnPlayFinding *own = findings->at[i];
        own->is_intended = bn_entity_key(context->input.map->world,
                                         bn_say(context, BN_INTENDED_PREFIX "%s", own->id));
        own->is_warning &= !own->is_intended;
        keys[i] = (!own->is_warning * 64.0 + own->code) * INT_MAX + bn_finding_line(own);
    }
    const int *order = bn_sort_indices(keys, count, &context->arena);
    BnPlayFindings sorted = {0};
    for (int i = 0; i < count; i++) BN_PUSH(&context->arena, sorted, findings->at[order[i]]);
    *findings = sorted;
}
