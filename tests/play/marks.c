/* Tests that a finding which is marked as intended stays quiet until its cause changes. */
#include "tests/play/scenes.h"

#define SHUT_IN(top) CLOSET PASSAGE(top) POINT("item_cells", "32 400 0", "")
#define WAITING(name) CLOSET PASSAGE(128) IN_PASSAGE(NAME(name))
#define STUCK(origin) POINT("monster_army", origin, "")

/* What gives one warning, and what gives another of the same code. */
static const char *const causes[][2] = {
    {SHUT_IN(40), SHUT_IN(32)},
    {WAITING("gate"), WAITING("hatch")},
    {CLOSET PASSAGE(128) IN_PASSAGE(GOLD), CLOSET PASSAGE(128) IN_PASSAGE(SILVER)},
    {STUCK("400 4 24"), STUCK("500 4 24")},
    {PIT(-96), PIT(-128)},
};

/* Moves every line, and changes the level far from each cause. */
#define EDIT POINT("item_shells", "700 200 0", "") SOLID(640, 224, 0, 672, 256, 128)

static Played played_with(const char *id, const char *edit, const char *cause) {
    g_autofree char *mark = g_strdup_printf("\"" BN_INTENDED_PREFIX "%s\" \"1\"\n\"_world\"", id);
    g_autoptr(GString) text = g_string_new(LEVEL);
    g_string_replace(text, "\"_world\"", mark, 1);
    g_string_append_printf(text, "%s%s", edit, cause);
    Played played = played_in("quake", NULL, text->str);
    ck_assert_int_eq(played.verdict->findings.count, 1);
    return played;
}

START_TEST(a_mark_outlasts_other_edits_but_not_its_cause) {
    g_auto(Played) first = played_with("00000000", "", causes[_i][0]);
    const BnPlayFinding *warning = first.verdict->findings.at[0];
    ck_assert(warning->is_warning && !warning->is_intended);

    g_auto(Played) edited = played_with(warning->id, EDIT, causes[_i][0]);
    const BnPlayFinding *quiet = edited.verdict->findings.at[0];
    ck_assert(!quiet->is_warning && quiet->is_intended);

    g_auto(Played) changed = played_with(warning->id, "", causes[_i][1]);
    const BnPlayFinding *other = changed.verdict->findings.at[0];
    ck_assert_int_eq(other->code, warning->code);
    ck_assert(other->is_warning && !other->is_intended);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("marks");
    TCase *tests = add_case_in_folder(suite, "marks");
    ADD_TABLE_TEST(tests, a_mark_outlasts_other_edits_but_not_its_cause, causes);
    return suite;
}
