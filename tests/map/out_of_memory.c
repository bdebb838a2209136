/* Running out of memory while a map is read or edited is an error that loses nothing. */
#include <sys/resource.h>
#include <unistd.h>

#include "map/edit/edit.h"
#include "map/read/read.h"
#include "tests/map/fixture.h"

/* A sanitizer's own allocator ends the process instead. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { N_CASES = 0 };
#else
enum { N_CASES = 2 };
#endif

enum { N_PATCHES = 100000, SLACK = 2 << 20 };

#define ROW "( ( 0 0 0 0 0 ) ( 0 8 0 0 0 ) ( 8 8 0 0 0 ) )\n"
#define PATCH "{ patchDef2 { stone ( 3 3 0 0 0 ) (\n" ROW ROW ROW ") } }\n"

static GString *large_text(void) {
    GString *text = g_string_sized_new(N_PATCHES * sizeof PATCH);
    g_string_append(text, "{\n" KEY("classname", "worldspawn"));
    for (int i = 0; i < N_PATCHES; i++) g_string_append(text, PATCH);
    return g_string_append(text, "}\n");
}

/* Lets the address space grow by so many bytes more. Returns the limit to put back. */
static struct rlimit limit_memory(size_t more) {
    g_autofree char *pages = NULL;
    struct rlimit old;
    ck_assert(g_file_get_contents("/proc/self/statm", &pages, NULL, NULL));
    ck_assert_int_eq(getrlimit(RLIMIT_AS, &old), 0);
    rlim_t used = g_ascii_strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
    ck_assert_int_eq(setrlimit(RLIMIT_AS, &(struct rlimit){used + more, old.rlim_max}), 0);
    return old;
}

/* In case 0 the text does not fit; in case 1 it does, and the arenas run out. */
START_TEST(reading_fails_with_an_error) {
    g_autoptr(GString) text = large_text();
    g_autoptr(GError) error = NULL;
    struct rlimit old = limit_memory(SLACK + (size_t)_i * text->len);
    BnMap *map = bn_map_parse(text->str, text->len, "test.map", &error);
    setrlimit(RLIMIT_AS, &old);
    ck_assert_ptr_null(map);
    assert_error(error, "memory ran out");
}
END_TEST

START_TEST(an_edit_fails_and_can_be_made_again) {
    g_autoptr(GString) text = large_text();
    g_autoptr(BnMap) map = parse_map(text->str);
    g_autoptr(BnEdit) edit = bn_edit_new(map);
    g_autoptr(GError) error = NULL;
    struct rlimit old = limit_memory(SLACK + (size_t)_i * text->len);
    bool edited = bn_edit_set_key(edit, BN_ONE_ID(map->world->id), "a", "b", &error);
    setrlimit(RLIMIT_AS, &old);
    ck_assert(!edited);
    assert_error(error, "memory ran out");
    ck_assert_ptr_eq(bn_edit_map(edit), map);
    ck_assert(bn_edit_set_key(edit, BN_ONE_ID(map->world->id), "a", "b", NULL));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("out of memory");
    TCase *tests = add_case_in_folder(suite, "out of memory");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, reading_fails_with_an_error, 0, N_CASES);
    tcase_add_loop_test(tests, an_edit_fails_and_can_be_made_again, 0, N_CASES);
    return suite;
}
