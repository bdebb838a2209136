/* The forms of INI text that are read and refused, and setting one key in a file. */
#include "map/io/ini_edit.h"
#include "map/io/ini_file.h"
#include "tests/map/fixture.h"

/* Each section and entry, after its line. */
static char *describe(const BnIni *ini) {
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < ini->sections->len; i++) {
        const BnIniSection *section = bn_ini_section(ini, i);
        g_string_append_printf(text, "%d[%s]", section->line, section->name);
        for (unsigned j = 0; j < section->entries->len; j++) {
            const BnIniEntry *entry = bn_ini_entry(section, j);
            g_string_append_printf(text, "%d<%s|%s>", entry->line, entry->key, entry->value);
        }
    }
    return g_string_free(text, FALSE);
}

static const char *const accepted[][2] = {
    {"", ""},
    {"\nA = 1\n", "2[]2<a|1>"},
    {"[ One ] more\r\n[two]\r  k:v\n\tl\t=\t\n", "1[One]2[two]3<k|v>4<l|>"},
    {"[ogre [big]]\n[a [b] c] see [2]\n[a[b]\n[a]b]\n[a];[b]\n[a]b",
     "1[ogre [big]]2[a [b] c]3[a[b]4[a]b]5[a]6[a]"},
    {"[6\" gnome] # a \"\n[mod\\ogre]\n[\"a\"]", "1[6\" gnome]2[mod\\ogre]3[\"a\"]"},
    {"a = b = c: d\n= e\ntwo words = f", "1[]1<a|b = c: d>2<|e>3<two words|f>"},
    {"a:1 b:2 = c\nd: e = f\ng:h[i=1]", "1[]1<a:1 b:2|c>2<d|e = f>3<g|h[i=1]>"},
    {"# a\n; b\n// c\n/* d */\nk = v # e\nl = v;w ; f\n", "5[]5<k|v>6<l|v;w>"},
    {"k = \"a ; b\" ; c\nl = //host/share\n", "1[]1<k|a ; b>2<l|//host/share>"},
    {BN_UTF8_MARK "[a]\nk\u00a0=\u00a0v\x1a junk", "1[a]2<k|v>"},
    {BN_UTF8_MARK BN_UTF8_MARK "# a\nk = v", "2[]2<k|v>"},
};

START_TEST(every_form_is_read_with_its_line) {
    write_file("a.ini", accepted[_i][0]);
    g_autoptr(BnIni) ini = bn_ini_read("a.ini", NULL);
    g_autofree char *found = describe(ini);
    ck_assert_str_eq(found, accepted[_i][1]);
}
END_TEST

static const char *const refused[][2] = {
    {"[a]\n  word ; = 1\nother",
     "a.ini:2: expected \"key = value\" or \"[section]\", found \"word\""},
    {"\n\n[a = 1", "a.ini:3: expected \"key = value\" or \"[section]\", found \"[a = 1\""},
    {"k = \x01", "a.ini: the file is binary, not INI text"},
};

START_TEST(the_first_malformed_line_is_named) {
    write_file("a.ini", refused[_i][0]);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_ini_read("a.ini", &error));
    ck_assert_str_eq(error->message, refused[_i][1]);
}
END_TEST

/* Before, or NULL for no file, and after. */
static const char *const settings[][2] = {
    {NULL, "[window]\ntheme=dark\n"},
    {"", "[window]\ntheme=dark\n"},
    {"[editor]\nversion=2\n", "[editor]\nversion=2\n\n[window]\ntheme=dark\n"},
    {"[window]\r\n\r\n[later]\r\na[de]=b;c", "[window]\r\ntheme=dark\r\n\r\n[later]\r\na[de]=b;c"},
    {"# mine\nodd\n[window]\ntheme = light\nsize=3\n[window]\nx=\x01\n",
     "# mine\nodd\n[window]\ntheme = dark\nsize=3\n[window]\nx=\x01\n"},
};

START_TEST(setting_a_key_keeps_all_else) {
    if (settings[_i][0]) write_file("own/a.ini", settings[_i][0]);
    ck_assert(bn_ini_file_set("own/a.ini", "window", "theme", "dark", NULL));
    assert_file("own/a.ini", settings[_i][1]);
    g_autoptr(BnIni) ini = bn_ini_read_leniently("own/a.ini");
    ck_assert_str_eq(bn_ini_lookup(ini, "window", "theme")->value, "dark");
    ck_assert_ptr_null(bn_ini_lookup(ini, "editor", "theme"));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("INI");
    TCase *tests = add_case_in_folder(suite, "INI");
    ADD_TABLE_TEST(tests, every_form_is_read_with_its_line, accepted);
    ADD_TABLE_TEST(tests, the_first_malformed_line_is_named, refused);
    ADD_TABLE_TEST(tests, setting_a_key_keeps_all_else, settings);
    return suite;
}
