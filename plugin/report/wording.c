/* Formats numbers without regard to the locale, and holds the phrases for verdicts, blockers, traps
 * and near misses. */
#include "plugin/report/wording.h"

#include <glib.h>
#include <string.h>

BnNumberText bn_number_text(double value) {
    if (isinf(value)) return (BnNumberText){"open sky"};
    if (fabs(value) >= 1e15) return bn_exact_number_text(value); /* its digits may not fit */
    BnNumberText number;
    g_ascii_formatd(number.text, sizeof number.text, "%.2f", value);
    char *end = number.text + strlen(number.text);
    while (end[-1] == '0') end--;
    if (end[-1] == '.') end--;
    *end = '\0';
    return g_str_equal(number.text, "-0") ? (BnNumberText){"0"} : number;
}

BnNumberText bn_exact_number_text(double value) {
    BnNumberText number;
    g_ascii_formatd(number.text, sizeof number.text, "%.12g", value);
    return number;
}

static char *unusable_text(const BnVerdict *verdict, const BnSample *sample) {
    static const struct {
        const char *measure, *unit, *limit;
    } words[] = {[BN_REASON_LOW] = {"headroom", "", "needs"},
                 [BN_REASON_NARROW] = {"width", "", "needs"},
                 [BN_REASON_STEEP] = {"slope", "°", "climbs"},
                 [BN_REASON_DEEP] = {"water depth", "", "wades"}};
    BnReason reason = verdict->reason;
    if (reason == BN_REASON_HAZARD)
        return g_strconcat("unusable: ", bn_liquid_name(sample->liquid), NULL);
    return g_strdup_printf("unusable: %s %s%s, %s %s%s", words[reason].measure,
                           bn_number_text(verdict->measured).text, words[reason].unit,
                           words[reason].limit, bn_number_text(verdict->limit).text,
                           words[reason].unit);
}

char *bn_verdict_text(const BnVerdict *verdict, const BnSample *sample) {
    static const char *const water[] = {
        [BN_DRY] = "", [BN_WADE] = ", wading", [BN_SWIM] = ", swimming"};
    if (verdict->use == BN_UNUSABLE) return unusable_text(verdict, sample);
    return g_strconcat(verdict->use == BN_OPEN ? "open" : "crouch only", water[verdict->water],
                       NULL);
}

char *bn_point_text(BnVec3 point) {
    return g_strjoin(",", bn_number_text(point.x).text, bn_number_text(point.y).text,
                     bn_number_text(point.z).text, NULL);
}

static char *unused_device_text(const BnUnusedDevice *device, const char *agent) {
    static const struct {
        const char *verb, *noun;
    } words[BN_LINK_CUSTOM + 1] = {[BN_LINK_TELEPORT] = {"take", "teleporter"},
                                   [BN_LINK_LIFT] = {"ride", "lift"},
                                   [BN_LINK_LADDER] = {"climb", "ladder"},
                                   [BN_LINK_PUSH] = {"use", "jump pad"},
                                   [BN_LINK_CUSTOM] = {"take", "link"}};
    const char *noun = words[device->kind].noun;
    return device->bars_agent
               ? g_strdup_printf("the %s does not take %s", noun, agent)
               : g_strdup_printf("%s does not %s %ss", agent, words[device->kind].verb, noun);
}

char *bn_blocker_text(const BnBlocker *blocker, const char *agent) {
    static const struct {
        const char *subject, *measure, *verb, *unit;
    } words[] = {[BN_REASON_LOW] = {"ceiling", " high", "needs", ""},
                 [BN_REASON_NARROW] = {"gap", " wide", "needs", ""},
                 [BN_REASON_STEEP] = {"slope", "°", "climbs", "°"},
                 [BN_REASON_DEEP] = {"water", " deep", "wades", ""},
                 [BN_REASON_STEP] = {"step", " high", "manages", ""},
                 [BN_REASON_HIGH] = {"it", " above the ground", "reaches", ""}};
    if (blocker->device.is_cause) return unused_device_text(&blocker->device, agent);
    BnReason reason = blocker->reason;
    switch (reason) {
    case BN_REASON_NONE: return g_strdup("nothing is in the way");
    case BN_REASON_HAZARD: return g_strdup("lava or slime is in the way");
    case BN_REASON_APART: return g_strdup("nothing joins the two places");
    case BN_REASON_NO_GROUND: return g_strdup_printf("%s has nowhere to stand", agent);
    case BN_REASON_SEARCH_LIMIT:
        return g_strdup_printf("the search gave up after %s nodes, which is max_search_nodes",
                               bn_number_text(blocker->limit).text);
    case BN_REASON_LENGTH_LIMIT:
        return g_strdup_printf("the route is %s long, max_route_length is %s",
                               bn_number_text(blocker->measured).text,
                               bn_number_text(blocker->limit).text);
    default:
        return g_strdup_printf("%s is %s%s, %s %s %s%s", words[reason].subject,
                               bn_number_text(blocker->measured).text, words[reason].measure, agent,
                               words[reason].verb, bn_number_text(blocker->limit).text,
                               words[reason].unit);
    }
}

char *bn_placed_blocker_text(const BnBlocker *blocker, const char *agent) {
    g_autofree char *why = bn_blocker_text(blocker, agent),
                    *at = bn_point_text(bn_blocker_place(blocker));
    return g_strconcat(why, ", at ", at, NULL);
}

char *bn_near_miss_text(const BnNearMiss *miss, const char *agent) {
    g_autofree char *why = bn_placed_blocker_text(&miss->blocker, agent);
    return g_strdup_printf("%s, which cuts off %.0f square units", why, miss->area);
}
