/* Rounds and groups numbers, without regard to the locale. */
#include "ui/model/words.h"

#include <glib.h>

static double rounded(double length) {
    return fabs(length) < 100 ? round(length * 10) / 10 : round(length);
}

BnNumberText bn_length_text(double length) {
    return bn_number_text(rounded(length));
}

char *bn_place_text(BnVec3 at) {
    return g_strdup_printf("%ld %ld %ld", lround(at.x), lround(at.y), lround(at.z));
}

char *bn_count_text(int count, const char *noun) {
    return g_strdup_printf("%d %s%s", count, noun, count == 1 ? "" : "s");
}

char *bn_area_text(double area) {
    if (area < 1.5) return g_strdup(area < 1 ? "less than a square unit" : "1 square unit");
    GString *text = g_string_new(bn_number_text(round(area)).text);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3) g_string_insert_c(text, at, ',');
    return g_string_free(g_string_append(text, " square units"), FALSE);
}

static gboolean round_match(const GMatchInfo *match, GString *result, gpointer user G_GNUC_UNUSED) {
    g_autofree char *whole = g_match_info_fetch(match, 0);
    int end;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    const char *next = strpbrk(g_match_info_get_string(match) + end, "0123456789");
    double value = g_ascii_strtod(whole, NULL);
    bool stays = *whole == '"' ||
                 (next && rounded(g_ascii_strtod(next, NULL)) == rounded(value) && next[-1] == ' ');
    g_string_append(result, stays ? whole : bn_length_text(value).text);
    return FALSE;
}

/* What is in quotes, or part of a word, is a name of the mapper's. */
char *bn_rounded_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (!strchr(valid, '.')) return g_steal_pointer(&valid);
    g_autoptr(GRegex) numbers =
        g_regex_new("\"[^\"]*\"|(?<![\\w.])-?\\d+\\.\\d+(?!\\w|\\.\\d)", 0, 0, NULL);
    return g_regex_replace_eval(numbers, valid, -1, 0, 0, round_match, NULL, NULL);
}

char *bn_verdict_words(const BnVerdict *verdict, const BnSample *sample) {
    g_autofree char *text = bn_verdict_text(verdict, sample);
    return bn_rounded_text(text);
}

char *bn_blocker_words(const BnBlocker *blocker, const char *agent) {
    g_autofree char *text = bn_blocker_text(blocker, agent);
    return bn_rounded_text(text);
}
