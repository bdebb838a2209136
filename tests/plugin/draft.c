/* Tests that edited profiles are saved with the rest of their file left as it was. */
#include "plugin/config/profile_draft.h"

#include <glib/gstdio.h>

#include "tests/map/fixture.h"

#define SCOUT "[scout]\nwidth = 32\nheight = 56\n"

static BnProfileDraft draft_of(const char *path) {
    g_autoptr(BnAgents) agents = bn_agents_read(path, NULL);
    ck_assert_ptr_nonnull(agents);
    BnProfileDraft draft = {0};
    bn_draft_rebase(&draft, agents);
    return draft;
}

/* Before and after the first agent's width becomes 40.5, and its step 8. */
static const char *const files[][2] = {
    {SCOUT "\n# next\n[b]\nwidth=1.50\nheight=2\n",
     "[scout]\nwidth = 40.5\nheight = 56\nstep = 8\n\n# next\n[b]\nwidth=1.50\nheight=2\n"},
    {"\xef\xbb\xbf[a]\r\n  WIDTH:\t\"32\"  ; caf\xe9\r\n  height = 56,0",
     "\xef\xbb\xbf[a]\r\n  WIDTH:\t40.5  ; caf\xe9\r\n  height = 56,0\r\n  step = 8"},
    {"version = 1\n" SCOUT, "version = 1\n[scout]\nwidth = 40.5\nheight = 56\nstep = 8\n"},
    {SCOUT "step = 8.0\nwidth = 9\n\x1a", SCOUT "step = 8.0\nwidth = 40.5\n\x1a"},
};

START_TEST(only_the_edited_lines_change) {
    write_file("a.ini", files[_i][0]);
    g_auto(BnProfileDraft) draft = draft_of("a.ini");
    bn_draft_agent(&draft, 0)->profile.width = 40.5;
    bn_draft_agent(&draft, 0)->profile.step = 8;
    ck_assert(bn_draft_is_edited(&draft));
    ck_assert_int_eq(g_chmod("a.ini", 0666), 0);
    ck_assert(bn_draft_save(&draft, "a.ini", NULL));
    GStatBuf status;
    ck_assert(g_stat("a.ini", &status) == 0 && (status.st_mode & 0777) == 0666);
    ck_assert(!bn_draft_is_edited(&draft));
    assert_file("a.ini", files[_i][1]);
}
END_TEST

START_TEST(utf16_stays_utf16) {
    gsize size = 0;
    g_autofree char *bytes = g_convert("\ufeff" SCOUT, -1, "UTF-16LE", "UTF-8", NULL, &size, NULL);
    ck_assert(g_file_set_contents("a.ini", bytes, (gssize)size, NULL));
    g_auto(BnProfileDraft) draft = draft_of("a.ini");
    bn_draft_agent(&draft, 0)->profile.width = 64;
    ck_assert(bn_draft_save(&draft, "a.ini", NULL));
    g_auto(BnText) text = {0};
    ck_assert(bn_text_read("a.ini", &text, NULL));
    ck_assert_int_eq(text.encoding, BN_ENCODING_UTF16_LE);
    ck_assert_str_eq(text.bytes, "\ufeff[scout]\nwidth = 64\nheight = 56\n");
}
END_TEST

START_TEST(edits_made_meanwhile_in_the_file_are_kept) {
    write_file("a.ini", SCOUT);
    g_auto(BnProfileDraft) draft = draft_of("a.ini");
    BnProfile copy = bn_draft_agent(&draft, 0)->profile;
    copy.links = BN_USES_LIFT | BN_USES_PUSH;
    ck_assert(!bn_draft_add(&draft, "SCOUT", copy, NULL));
    ck_assert(!bn_draft_add(&draft, "a]b", copy, NULL));
    ck_assert(!bn_draft_add(&draft, "a,b", copy, NULL));
    ck_assert(!bn_draft_add(&draft, "a // b", copy, NULL));
    ck_assert(bn_draft_add(&draft, " ogre ", copy, NULL));
    bn_draft_agent(&draft, 0)->profile.swim = true;
    write_file("a.ini", "[scout]\nwidth = 7\nheight = 56\n");
    ck_assert(bn_draft_save(&draft, "a.ini", NULL));
    assert_file("a.ini", "[scout]\nwidth = 7\nheight = 56\nswim = true\n"
                         "\n[ogre]\nwidth = 32\nheight = 56\nlinks = lift push\n");
}
END_TEST

static const char *const unfit_names[][2] = {{"ogre [big", "cannot hold [ ]"},
                                             {"6\" gnome", "cannot hold \" or \\"},
                                             {"mod\\ogre", "cannot hold \" or \\"},
                                             {"big\u00a0ogre", "no-break space"}};

START_TEST(a_name_that_would_be_changed_is_refused_with_its_cause) {
    write_file("a.ini", SCOUT);
    g_auto(BnProfileDraft) draft = draft_of("a.ini");
    g_autoptr(GError) error = NULL;
    ck_assert(
        !bn_draft_add(&draft, unfit_names[_i][0], bn_draft_agent(&draft, 0)->profile, &error));
    assert_error(error, unfit_names[_i][1]);
}
END_TEST

START_TEST(every_name_that_is_accepted_is_read_back) {
    write_file("a.ini", SCOUT);
    g_auto(BnProfileDraft) draft = draft_of("a.ini");
    for (int sign = ' '; sign <= '~'; sign++) {
        g_autofree char *name = g_strdup_printf("%c%d %c%c z%c", sign, sign, sign, sign, sign);
        bn_draft_add(&draft, name, bn_draft_agent(&draft, 0)->profile, NULL);
    }
    /* 95 signs less [ ] # ; , / " and the backslash, and the scout. */
    ck_assert_int_eq(bn_draft_count(&draft), 88);
    ck_assert(bn_draft_save(&draft, "a.ini", NULL));
    ck_assert_int_eq(draft.saved->count, 88);
    ck_assert_int_eq(bn_draft_count(&draft), 88); /* a changed name would be there twice */
}
END_TEST

START_TEST(a_refused_save_loses_nothing) {
    write_file("a.ini", SCOUT);
    g_auto(BnProfileDraft) draft = draft_of("a.ini");
    bn_draft_agent(&draft, 0)->profile.crouch_height = 60;
    g_autoptr(GError) error = NULL;
    ck_assert(!bn_draft_save(&draft, "a.ini", &error));
    assert_error(error, "crouch_height above its height");
    bn_draft_agent(&draft, 0)->profile.height = 64;
    ck_assert(!bn_draft_save(&draft, "a.ini/under-a-file.ini", NULL));
    ck_assert_int_eq(g_chmod("a.ini", 0400), 0);
    ck_assert(!bn_draft_save(&draft, "a.ini", NULL));
    ck_assert_double_eq(bn_draft_agent(&draft, 0)->profile.crouch_height, 60);
    assert_file("a.ini", SCOUT);
}
END_TEST

START_TEST(a_games_profiles_are_saved_as_the_users_copy) {
    g_autoptr(BnSettings) settings = bn_settings_load("a.map", NULL, NULL);
    g_autoptr(BnGame) game = bn_game_load("quake", NULL);
    g_autoptr(BnAgents) shipped = bn_agents_load(settings, game, NULL);
    g_auto(BnProfileDraft) draft = draft_of(shipped->path);
    g_autoptr(GError) error = NULL;
    ck_assert(!bn_draft_save(&draft, shipped->path, &error));
    assert_error(error, "never overwritten");
    bn_draft_agent(&draft, 0)->profile.width = 30;
    g_autofree char *own = bn_agents_own_path(settings, game);
    ck_assert(g_str_has_suffix(own, "config/brushnav/games/quake/agents.ini"));
    ck_assert(bn_draft_save(&draft, own, NULL));
    g_autoptr(BnAgents) found = bn_agents_load(settings, game, NULL);
    ck_assert_double_eq(found->at[0].profile.width, 30);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("plugin");
    TCase *tests = add_case_in_folder(suite, "draft");
    ADD_TABLE_TEST(tests, only_the_edited_lines_change, files);
    tcase_add_test(tests, utf16_stays_utf16);
    tcase_add_test(tests, edits_made_meanwhile_in_the_file_are_kept);
    ADD_TABLE_TEST(tests, a_name_that_would_be_changed_is_refused_with_its_cause, unfit_names);
    tcase_add_test(tests, every_name_that_is_accepted_is_read_back);
    tcase_add_test(tests, a_refused_save_loses_nothing);
    tcase_add_test(tests, a_games_profiles_are_saved_as_the_users_copy);
    return suite;
}
