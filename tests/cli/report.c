/* The page that `build --report` writes, read back with an XML parser. */
#include <cairo.h>

#include "tests/map/fixture.h"

#define AGENTS                                                                                     \
    "[thin]\nwidth = 16\nheight = 56\ndrop = 128\n"                                                \
    "[stout]\nwidth = 32\nheight = 56\n"                                                           \
    "[ogre]\nwidth = 32\nheight = 56\ncounts_as = monster\n"
#define PROMISE(agent) POINT("nav_promise", "128 128 0", KEY("agent", agent) KEY("target", "end"))

/* Two halls, 500 x 256 in all, with a doorway that is 24 wide. The item is on line 42. */
#define HALLS(item, keys)                                                                          \
    HALL ROOM(272, 0, 0, 500, 256, 128) ROOM(256, 104, 0, 272, 128, 96)                            \
        POINT("info_player_start", "64 64 24", "") POINT(item, "400 64 0", keys)                   \
            POINT("nav_end", "400 128 0", KEY("targetname", "end"))

typedef struct Page {
    GString *text;       /* all that is not markup */
    GPtrArray *elements; /* each as "name key=value key=value " */
} Page;

static void clear_page(Page *page) {
    g_string_free(page->text, TRUE);
    g_ptr_array_unref(page->elements);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Page, clear_page)

static void on_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *name,
                       const char **keys, const char **values, gpointer page,
                       GError **error G_GNUC_UNUSED) {
    GString *element = g_string_new(name);
    for (int i = 0; keys[i]; i++) g_string_append_printf(element, " %s=%s", keys[i], values[i]);
    g_ptr_array_add(((Page *)page)->elements,
                    g_string_free(g_string_append_c(element, ' '), FALSE));
}

static void on_text(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, gsize length,
                    gpointer page, GError **error G_GNUC_UNUSED) {
    g_string_append_len(((Page *)page)->text, text, (gssize)length);
}

static int build(const char *map_path, const char *page_path, const char *option) {
    const char *words[] = {g_getenv("BRUSHNAV"), "build",   map_path, "--profiles", "agents.ini",
                           "--report",           page_path, option,   NULL};
    int status = 0;
    ck_assert(g_spawn_sync(NULL, (char **)words, NULL,
                           G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                           NULL, NULL, &status, NULL));
    g_autoptr(GError) ending = NULL;
    return g_spawn_check_wait_status(status, &ending) ? 0 : ending->code;
}

static Page read_page(void) {
    static const GMarkupParser parser = {.start_element = on_element, .text = on_text};
    g_autofree char *file = NULL;
    ck_assert(g_file_get_contents("a.html", &file, NULL, NULL));
    ck_assert(g_utf8_validate(file, -1, NULL));
    Page page = {g_string_new(NULL), g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &page, NULL);
    g_autoptr(GError) error = NULL;
    bool parsed = g_markup_parse_context_parse(context, file, -1, &error) &&
                  g_markup_parse_context_end_parse(context, &error);
    ck_assert_msg(parsed, "%s", error->message);
    return page;
}

static Page report_of(const char *map_text, const char *option, int status) {
    write_file("a.map", map_text);
    write_file("agents.ini", AGENTS);
    ck_assert_int_eq(build("a.map", "a.html", option), status);
    return read_page();
}

/* In a pattern, * stands for anything. */
static int count(const Page *page, const char *pattern) {
    int found = 0;
    for (unsigned i = 0; i < page->elements->len; i++)
        found += g_pattern_match_simple(pattern, page->elements->pdata[i]);
    return found;
}

static void assert_says(const Page *page, const char *words) {
    ck_assert_msg(strstr(page->text->str, words), "the page lacks: %s", words);
}

/* Every address is a picture in the page, or an element that is there once. */
static void assert_self_contained(const Page *page) {
    ck_assert_int_eq(count(page, "script *") + count(page, "link *") + count(page, "img *"), 0);
    ck_assert_ptr_null(strstr(page->text->str, "url("));
    for (unsigned i = 0; i < page->elements->len; i++) {
        const char *address = strstr(page->elements->pdata[i], " href=");
        if (!address || g_str_has_prefix(address, " href=data:image/png;")) continue;
        ck_assert(g_str_has_prefix(address, " href=#"));
        const char *id = strchr(address, '#') + 1;
        g_autofree char *pattern = g_strdup_printf("* id=%.*s *", (int)strcspn(id, " "), id);
        ck_assert_msg(count(page, pattern) == 1, "no one element matches %s", pattern);
    }
}

/* 0xAARRGGBB, at fractions of the picture's width and height. */
static guint32 colour_in(const Page *page, int picture, double across, double down) {
    g_autofree char *start = g_strdup_printf("image id=picture-%d ", picture);
    char **element = (char **)page->elements->pdata;
    while (!g_str_has_prefix(*element, start)) element++;
    gsize size = 0;
    g_autofree guchar *png = g_base64_decode(strchr(*element, ',') + 1, &size);
    ck_assert(g_file_set_contents("a.png", (char *)png, (gssize)size, NULL));
    cairo_surface_t *image = cairo_image_surface_create_from_png("a.png");
    ptrdiff_t x = lround(across * cairo_image_surface_get_width(image));
    ptrdiff_t y = lround(down * cairo_image_surface_get_height(image));
    guint32 colour;
    memcpy(&colour,
           cairo_image_surface_get_data(image) + y * cairo_image_surface_get_stride(image) + 4 * x,
           sizeof colour);
    cairo_surface_destroy(image);
    return colour;
}

START_TEST(a_failing_build_tells_all_and_marks_it_on_the_plan) {
    g_auto(Page) page =
        report_of(HALLS("item_cells", "") PROMISE("thin") PROMISE("stout"), "--strict", 1);
    assert_self_contained(&page);
    assert_says(&page, "1 broken 1 of 2 kept");
    assert_says(&page, "thin1 of 1");
    assert_says(&page, "stout0 of 1");
    ck_assert_int_eq(count(&page, "th scope=row "), 2); /* ogre is asked to collect nothing */
    assert_says(
        &page,
        "R1item_cells a.map:42the item_cells is out of reach: gap is 24 wide, stout needs 32");
    assert_says(&page, "P1stout can get from 128,128,0 to 400,128,0: gap is 24 wide");
    /* The frame has a margin of 20, so it is 540 x 296. The item is 420 right and 212 down. */
    ck_assert_int_eq(count(&page, "i class=goal * style=left:77.78%;top:71.62% "), 1);
    ck_assert_int_eq(count(&page, "a class=mark warn id=at-W1 * style=left:27.41%;top:50% "), 1);
    /* The whole level; all floors, which with one is thin's plan; the stages; and stout's plan. */
    ck_assert_int_eq(count(&page, "image *"), 4);
    ck_assert_uint_eq(colour_in(&page, 0, 284 / 540.0, 160 / 296.0), 0xff009e73); /* the doorway */
    ck_assert_uint_eq(colour_in(&page, 2, 284 / 540.0, 160 / 296.0), 0xffd55e00);
    ck_assert_uint_eq(colour_in(&page, 2, 284 / 540.0, 60 / 296.0), 0); /* the wall */
}

START_TEST(each_floor_has_a_plan_and_one_agent_can_be_chosen) {
    g_auto(Page) page = report_of(HALL ROOM(256, 0, 200, 500, 256, 400), "--agent=stout", 0);
    assert_says(&page, "Floor 2, at height 200");
    assert_says(&page, "The map has no player’s start.");
    ck_assert_int_eq(count(&page, "figure "), 3);
    ck_assert_uint_eq(colour_in(&page, 1, 0.25, 0.5), 0xff009e73);
    ck_assert_uint_eq(colour_in(&page, 1, 0.75, 0.5), 0);
    ck_assert_uint_eq(colour_in(&page, 2, 0.25, 0.5), 0);
    ck_assert_uint_eq(colour_in(&page, 2, 0.75, 0.5), 0xff009e73);
}

#define EXIT ENTITY("trigger_changelevel", BOX(468, 0, 0, 500, 64, 64, "trigger"))
#define GOLD_DOOR                                                                                  \
    ENTITY("func_door",                                                                            \
           KEY("spawnflags", "8") KEY("angle", "-1") BOX(256, 104, 0, 272, 128, 96, "door"))
#define NOT_ON_HARD KEY("spawnflags", "1024")
#define LOCKED HALLS("item_cells", "") EXIT GOLD_DOOR POINT("item_key2", "200 200 24", NOT_ON_HARD)

START_TEST(the_first_plan_marks_the_whole_level_and_has_a_key) {
    g_auto(Page) page =
        report_of(LOCKED POINT("monster_army", "400 200 24", ""), "--game=general", 0);
    assert_self_contained(&page);
    char **element = (char **)page.elements->pdata;
    while (!g_str_has_prefix(*element, "image ")) element++;
    ck_assert(g_str_has_prefix(*element, "image id=overview-picture "));
    assert_says(&page,
                "1 start 1 exit 1 key 1 locked door 1 monster 1 item FFinding to mend Ground");
    assert_says(&page, "start\nexit\ngold key\ngold door\n");
    assert_says(&page, "item_cells, line 42");
    /* The frame is 540 x 296, and its top left corner is at -20, 276. */
    ck_assert_int_eq(count(&page, "svg class=symbol spawn * style=left:15.56%;top:71.62% "), 1);
    ck_assert_int_eq(count(&page, "svg class=symbol exit * style=left:93.33%;top:82.43% "), 1);
    ck_assert_int_eq(count(&page, "svg class=symbol key * style=left:40.74%;*"), 1);
    ck_assert_int_eq(count(&page, "rect class=locked x=276 y=148 width=16 height=24 "), 1);
}

START_TEST(play_has_its_skills_walkthrough_stages_and_softlock) {
    /* Findings do not fail a build that was not asked to list them. */
    g_auto(Page) page = report_of(LOCKED ROOM(0, 176, -96, 96, 256, 0), "--strict", 0);
    assert_self_contained(&page);
    assert_says(&page, "Can be finished No on hard");
    assert_says(&page, "Yeson easy\nYeson normal\nNoon hard: ");
    assert_says(&page, "Walkthrough on normal: 2 s");
    assert_says(&page, "2unlock the gold door a.map:");
    ck_assert_int_eq(count(&page, "a class=mark step id=at-S? *"), 3);
    ck_assert_int_ge(count(&page, "polyline class=step data-of=S1 points=84,212 *"), 1);
    assert_says(&page, "Softlock 1");
    ck_assert_int_eq(count(&page, "polyline class=step data-of=L1-1 *"), 1);
    assert_says(&page, "After the gold door");
    ck_assert_uint_eq(colour_in(&page, 1, 0.3, 0.7), 0xfffde725);
    ck_assert_uint_eq(colour_in(&page, 1, 0.8, 0.3), 0xff481b6d);
}

START_TEST(an_intended_finding_is_folded_away_and_a_monster_does_not_play) {
    g_auto(Page) before = report_of(LOCKED, "--agent=ogre", 0);
    assert_says(&before, "Play as thin");
    const char *id = strstr(before.text->str, "cannot-finish ") + strlen("cannot-finish ");
    g_autofree char *aside = g_strdup_printf("%.8s · on hard", id);
    assert_says(&before, aside);
    g_autoptr(GString) map = g_string_new(LOCKED);
    g_autofree char *mark = g_strdup_printf(KEY("_nav_intended_%.8s", "1"), id);
    g_string_insert(map, 2, mark);
    g_auto(Page) after = report_of(map->str, "--agent=ogre", 0);
    assert_says(&before, "To mend");
    assert_says(&after, "There is nothing to mend.");
    ck_assert_int_eq(count(&after, "details class=whole "), 1);
    assert_says(&after, ", intended · on hard");
}

START_TEST(a_deathmatch_map_has_times_and_needs_no_exit) {
    g_auto(Page) page = report_of(HALL POINT("info_player_deathmatch", "32 128 24", "")
                                      POINT("info_player_deathmatch", "224 128 24", "")
                                          POINT("weapon_nailgun", "224 128 0", ""),
                                  "--agent=thin", 0);
    assert_self_contained(&page);
    assert_says(&page, "needs no exit");
    assert_says(&page, "PickupLineT1T2\nweapon_nailgun240.60.0");
    ck_assert_int_eq(count(&page, "td class=least "), 1);
    ck_assert_int_eq(count(&page, "a class=mark step id=at-T? *"), 2);
    ck_assert_int_eq(count(&page, "a class=card bad *"), 0);
}

START_TEST(a_flag_map_compares_its_teams) {
    g_auto(Page) page =
        report_of(HALL ROOM(256, 0, 0, 1536, 256, 128) POINT("team_CTF_redspawn", "128 128 24", "")
                      POINT("team_CTF_bluespawn", "1408 128 24", "")
                          POINT("weapon_railgun", "448 128 24", ""),
                  "--game=quake3", 0);
    assert_says(&page, "PickupblueredDifference\nweapon_railgun3.01.02.0");
}

#define WALLESS                                                                                    \
    WORLD(BOX(0, 0, -16, 256, 256, 0, "stone") BOX(0, 0, 64, 256, 256, 80, "stone"))               \
    POINT("light", "32 32 24", "")

START_TEST(a_map_that_may_be_open_is_not_shown_as_leaking) {
    g_auto(Page) page = report_of(WALLESS, "--set=sealed=false", 0);
    ck_assert_int_eq(count(&page, "a class=card good href=#warnings "), 1);
    ck_assert_int_eq(count(&page, "polyline *"), 0);
}

START_TEST(a_leak_has_its_trail) {
    g_auto(Page) page = report_of(WALLESS, "--agent=thin", 0);
    ck_assert_int_eq(count(&page, "a class=card bad href=#warnings "), 1);
    assert_self_contained(&page);
    assert_says(&page, "the map leaks");
    ck_assert_int_eq(count(&page, "polyline class=bad *"), 1);
    ck_assert_int_eq(count(&page, "a class=mark bad id=at-W1 *"), 1);
}

START_TEST(a_map_without_ground_has_a_page_without_plans) {
    g_auto(Page) page = report_of(WORLD("") PROMISE("thin"), NULL, 0);
    assert_self_contained(&page);
    assert_says(&page, "There is no ground to show.");
}

START_TEST(a_long_list_counts_what_it_leaves_out) {
    g_autoptr(GString) map = g_string_new(HALL);
    for (int i = 0; i < 103; i++)
        g_string_append(map, POINT("prop_model", "8 8 0", KEY("model", "urn.obj")));
    g_auto(Page) page = report_of(map->str, "--agent=thin", 0);
    assert_self_contained(&page);
    ck_assert_int_eq(count(&page, "div class=note *"), 100);
    assert_says(&page, "And 3 more, which brushnav build lists.");
}

#define MARKUP "<img src=x>&amp;'%s"

START_TEST(users_text_stays_text) {
    const char *path = "\"" MARKUP "\xe9.map";
    write_file(path, HALLS("item_" MARKUP "\xe9", KEY("targetname", "</div>" MARKUP "\xff\x01"))
                         PROMISE(MARKUP "\xe9")
                             POINT("prop_model", "8 8 0", KEY("model", MARKUP "\xe9.obj")));
    write_file("agents.ini", "[\"" MARKUP "\xe9]\nwidth = 32\nheight = 56\n");
    ck_assert_int_eq(build(path, "a.html", NULL), 0);
    g_auto(Page) page = read_page();
    assert_self_contained(&page);
    assert_says(&page, "\"" MARKUP "é.map: navigation report");
    assert_says(&page, "item_" MARKUP "é “</div>" MARKUP "ÿ ”");
    assert_says(&page, "gap is 24 wide, \"" MARKUP "é needs 32");
    assert_says(&page, MARKUP "é.obj");
    ck_assert_int_eq(count(&page, "a * title=*gap is 24 wide, \"" MARKUP "é needs 32*"), 3);
}

START_TEST(a_refused_report_replaces_nothing) {
    write_file("a.map", HALL);
    write_file("b.vmf", "mine");
    write_file("a.html", "earlier");
    write_file("agents.ini", AGENTS);
    ck_assert_int_eq(build("a.map", "b.vmf", NULL), 2);
    ck_assert_int_eq(build("a.map", "a.html", "--output=./a.html"), 2);
    ck_assert_int_eq(build("missing.map", "a.html", NULL), 2);
    assert_file("b.vmf", "mine");
    assert_file("a.html", "earlier");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("report");
    TCase *tests = add_case_in_folder(suite, "report");
    tcase_add_test(tests, a_failing_build_tells_all_and_marks_it_on_the_plan);
    tcase_add_test(tests, each_floor_has_a_plan_and_one_agent_can_be_chosen);
    tcase_add_test(tests, the_first_plan_marks_the_whole_level_and_has_a_key);
    tcase_add_test(tests, play_has_its_skills_walkthrough_stages_and_softlock);
    tcase_add_test(tests, an_intended_finding_is_folded_away_and_a_monster_does_not_play);
    tcase_add_test(tests, a_deathmatch_map_has_times_and_needs_no_exit);
    tcase_add_test(tests, a_flag_map_compares_its_teams);
    tcase_add_test(tests, a_map_that_may_be_open_is_not_shown_as_leaking);
    tcase_add_test(tests, a_long_list_counts_what_it_leaves_out);
    tcase_add_test(tests, a_leak_has_its_trail);
    tcase_add_test(tests, a_map_without_ground_has_a_page_without_plans);
    tcase_add_test(tests, users_text_stays_text);
    tcase_add_test(tests, a_refused_report_replaces_nothing);
    return suite;
}
