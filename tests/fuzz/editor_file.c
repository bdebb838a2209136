/* One text, as each file of another editor's that a setup reads. */
#include "integrations/definitions/definitions.h"
#include "integrations/merge/merge.h"
#include "integrations/merge/xml_outline.h"
#include "tests/fuzz/harness.h"

/* What was merged once can be merged again with no change, and taken out. */
static void merge(const uint8_t *data, size_t size, BnFilePart part) {
    g_autoptr(GString) file = g_string_new_len((const char *)data, (gssize)size);
    g_autoptr(GError) error = NULL;
    bool is_merged = bn_part_merge(file, "file", &part, &error);
    fuzz_check_outcome(is_merged ? file : NULL, error);
    if (!is_merged) {
        g_assert(file->len == size && memcmp(file->str, data, size) == 0);
        return;
    }
    g_autoptr(GString) again = g_string_new(file->str);
    g_assert(bn_part_merge(again, "file", &part, NULL) && g_string_equal(again, file));
    part.text = NULL;
    g_assert(bn_part_merge(again, "file", &part, NULL) && again->len < file->len);
    g_assert(bn_part_merge(again, "file", &part, NULL));
}

static const BnDefinitions *definitions(void) {
    static BnDefinitions *made;
    if (made) return made;
    g_autoptr(BnGame) game = bn_game_load(SOURCE_GAME, NULL);
    g_autoptr(BnAgents) agents = bn_agents_read(SOURCE_GAME "/agents.ini", NULL);
    return made = bn_definitions_new(game, agents);
}

static void copy_ent(const char *path) {
    g_autoptr(GError) error = NULL;
    g_autofree char *copy = bn_ent_text(definitions(), BN_FOR_OTHERS, path, &error);
    fuzz_check_outcome(copy, error);
    if (!copy) return;
    g_autoptr(GString) text = g_string_new(copy);
    g_autoptr(GPtrArray) elements = bn_xml_outline(text, "copy", NULL);
    g_assert(elements);
}

static void copy_fgd(const char *path) {
    g_autoptr(GError) error = NULL;
    g_autofree char *copy = bn_fgd_text(definitions(), BN_FOR_OTHERS, path, &error);
    fuzz_check_outcome(copy, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    merge(data, size, (BnFilePart){BN_PART_JSON, "profiles", "name", "a", "{\"name\": \"a\"}"});
    merge(data, size, (BnFilePart){BN_PART_XML, "classes/b", "name", "a", "<c name=\"a\"/>"});
    g_autofree char *path = fuzz_write_file("game.fgd", data, size);
    copy_ent(path);
    /* An @include must not lead out of the harness's folder. */
    g_autofree char *lower = g_ascii_strdown((const char *)data, (gssize)size);
    if (!strstr(lower, "@include") || !strpbrk(lower, "/\\")) copy_fgd(path);
    return 0;
}
