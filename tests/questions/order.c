/* Tests promises about the order of events, as a build checks them. */
#include "tests/questions/rooms.h"

#define PROMISE(keys) POINT("nav_promise", "64 128 0", KEY("agent", "walker") keys "")
#define GOAL(word) KEY("goal", word)
#define WITHOUT(word) KEY("without", word)
#define CANNOT KEY("expect", "cannot")
#define TO_EXIT GOAL("trigger_changelevel")

#define LOCKED                                                                                     \
    THREE_HALLS SECOND_DOOR(GOLD)                                                                  \
    START POINT("item_key2", "400 64 24", "") EXIT("")
#define BYPASS(keys)                                                                               \
    ENTITY("trigger_teleport", KEY("target", "far") keys BOX(0, 0, 0, 32, 32, 64, "trigger"))      \
    POINT("info_teleport_destination", "600 64 0", KEY("targetname", "far"))
#define BUTTON(keys)                                                                               \
    ENTITY("func_button", KEY("angle", "90") keys BOX(100, 248, 16, 132, 256, 48, "b"))
#define WAITING                                                                                    \
    THREE_HALLS SECOND_DOOR(KEY("targetname", "gate")) START EXIT("") BUTTON(KEY("target", "gat"   \
                                                                                           "e"))
#define NEAR_EXIT                                                                                  \
    ENTITY("trigger_changelevel",                                                                  \
           KEY("targetname", "secret") BOX(0, 224, 0, 32, 256, 96, "trigger"))

static const struct {
    const char *map;
    bool kept;
    const char *text;
} promises[] = {
    {LOCKED PROMISE(CANNOT TO_EXIT WITHOUT("item_key2")), true,
     "kept \"walker cannot get from 64,128,0 to trigger_changelevel without item_key2\""},
    {LOCKED PROMISE(TO_EXIT), true, "there is a way"},
    {LOCKED PROMISE(TO_EXIT WITHOUT("item_key2")), false, "no order of events leads there"},
    {LOCKED BYPASS("") PROMISE(CANNOT TO_EXIT WITHOUT("item_key2")), false,
     "the way is to touch the exit"},
    {LOCKED BYPASS(KEY("spawnflags", "1280")) PROMISE(CANNOT TO_EXIT WITHOUT("item_key2")), false,
     "on normal, the way is"},
    {THREE_HALLS SECOND_DOOR(GOLD) START EXIT("") BYPASS("")
         PROMISE(CANNOT TO_EXIT WITHOUT("trigger_teleport")),
     true, "no order"},
    {THREE_HALLS SECOND_DOOR("") START EXIT("") PROMISE(CANNOT TO_EXIT WITHOUT("func_door")), true,
     "no order"},
    {WAITING PROMISE(CANNOT TO_EXIT WITHOUT("func_button")), true, "no order"},
    {WAITING PROMISE(CANNOT TO_EXIT WITHOUT("gate")), true, "no order"},
    /* The goal is one exit of two, an item, and a point. */
    {LOCKED NEAR_EXIT PROMISE(CANNOT GOAL("secret") WITHOUT("item_key2")), false, "the way is"},
    {THREE_HALLS SECOND_DOOR(GOLD) START EXIT(KEY("targetname", "end"))
         NEAR_EXIT PROMISE(CANNOT GOAL("end")),
     true, "no order"},
    {LOCKED POINT("weapon_nailgun", "700 64 24", "")
         PROMISE(CANNOT GOAL("weapon_nailgun") WITHOUT("item_key2")),
     true, "no order"},
    {LOCKED POINT("weapon_nailgun", "700 64 24", "") PROMISE(GOAL("weapon_nailgun")), true,
     "there is a way"},
    {LOCKED POINT("nav_end", "600 64 30", KEY("targetname", "end"))
         PROMISE(CANNOT KEY("target", "end") WITHOUT("item_key2")),
     true, "to 600,64,30 without"},
    {LOCKED POINT("nav_end", "300 64 30", KEY("targetname", "end"))
         PROMISE(CANNOT KEY("target", "end") WITHOUT("item_key2")),
     false, "the way is to go to"},
    /* These cannot be checked. */
    {LOCKED PROMISE(CANNOT TO_EXIT WITHOUT("item_kye2")), false, "did you mean \"item_key2\"?"},
    {LOCKED PROMISE(CANNOT GOAL("zzz")), false,
     "cannot be checked: no entity has the name or class \"zzz\""},
    {LOCKED PROMISE(TO_EXIT KEY("max_cost", "9")), false, "max_cost does not go with goal"},
    {LOCKED PROMISE(CANNOT TO_EXIT WITHOUT("info_player_start")), false,
     "cannot choose to do without"},
    {LOCKED POINT("nav_promise", "-99 0 0", KEY("agent", "walker") CANNOT TO_EXIT), false,
     "nowhere to stand"},
    {LOCKED POINT("nav_end", "999 64 0", KEY("targetname", "end"))
         PROMISE(CANNOT KEY("target", "end") WITHOUT("item_key2")),
     false, "nowhere to stand"},
};

static BnBuild *build_with_order(const Level *level) {
    return bn_build_run(&(BnBuildInput){level->map, level->game, level->settings, level->agents,
                                        .check_order = bn_playtest_promises},
                        NULL);
}

static void assert_promise(const BnBuild *build, bool kept, const char *part) {
    const BnPromise *promise = &g_array_index(build->promises, BnPromise, 0);
    g_autofree char *text = bn_promise_text(promise);
    ck_assert_msg(strstr(text, part) && promise->kept == kept, "%s", text);
    bool warns = false;
    for (int i = 0; i < build->n_warnings; i++)
        warns |= g_str_equal(build->warnings[i].code, BN_BROKEN_PROMISE_CODE);
    ck_assert_int_eq(warns, !kept);
}

START_TEST(a_build_checks_a_promise_about_order) {
    g_auto(Level) level = level_of(promises[_i].map);
    g_autoptr(BnBuild) build = build_with_order(&level);
    assert_promise(build, promises[_i].kept, promises[_i].text);
    assert_promise(level.build, false, "the promise cannot be checked");
}
END_TEST

START_TEST(a_broken_promise_lists_its_steps) {
    g_auto(Level) level = level_of(LOCKED PROMISE(CANNOT TO_EXIT));
    g_autoptr(BnBuild) build = build_with_order(&level);
    const GArray *steps = g_array_index(build->promises, BnPromise, 0).steps;
    static const char *const classes[] = {"item_key2", "func_door", "trigger_changelevel"};
    ck_assert_uint_eq(steps->len, G_N_ELEMENTS(classes));
    for (unsigned i = 0; i < steps->len; i++)
        ck_assert_str_eq(g_array_index(steps, BnPromiseStep, i).classname, classes[i]);
}
END_TEST

/* The exit is a point that only the button fires, wherever it is. */
START_TEST(an_exit_that_is_fired_is_a_goal) {
    g_auto(Level) level = level_in(
        "quake2", _i ? TWO_HALLS START BUTTON(KEY("target", "end"))
                           POINT("target_changelevel", "400 64 64", KEY("targetname", "end"))
                               PROMISE(GOAL("end"))
                     : TWO_HALLS START BUTTON(KEY("target", "end"))
                           POINT("target_changelevel", "64 64 24", KEY("targetname", "end"))
                               PROMISE(CANNOT GOAL("end") WITHOUT("func_button")));
    g_autoptr(BnBuild) build = build_with_order(&level);
    assert_promise(build, true, _i ? "there is a way" : "no order");
}
END_TEST

/* A class that the game's rules do not know may open the gate. */
START_TEST(what_is_not_known_is_not_kept) {
    g_auto(Level) level = level_of(WAITING POINT("func_script", "64 64 64", KEY("target", "gate"))
                                       PROMISE(CANNOT TO_EXIT WITHOUT("func_button")));
    g_autoptr(BnBuild) build = build_with_order(&level);
    assert_promise(build, false, "it is not known, since the func_script");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("order");
    TCase *tests = add_case_in_folder(suite, "order");
    ADD_TABLE_TEST(tests, a_build_checks_a_promise_about_order, promises);
    tcase_add_test(tests, a_broken_promise_lists_its_steps);
    tcase_add_loop_test(tests, an_exit_that_is_fired_is_a_goal, 0, 2);
    tcase_add_test(tests, what_is_not_known_is_not_kept);
    return suite;
}
