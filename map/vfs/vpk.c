/* Parses a VPK's directory tree into hash tables. The tree is three nested lists, of suffixes,
 * folders and names, each ended by an empty string. A file's first bytes may follow its entry; the
 * rest lie after the tree or in NAME_000.vpk and on. */
#include "map/vfs/vpk.h"

#include "map/io/file_part.h"

enum { ENTRY_SIZE = 18, IN_DIRECTORY_FILE = 0x7fff, MAX_NAME_LENGTH = 260 };
#define DIRECTORY_SUFFIX "dir.vpk"

struct BnVpk {
    GHashTable *entries; /* name to Entry */
    GHashTable *folders; /* name to the set of names in it */
    guint64 tree_end;
};

typedef struct Entry {
    guint64 head_offset, head_size, part, offset, size;
} Entry;

static guint64 tree_start(BnBytes *bytes) {
    return bn_bytes_u32(bytes, 4) == 1 ? 12 : 28;
}

/* NULL at the end of a list. A single space stands for an empty name. */
static const char *next_name(BnBytes *bytes, guint64 *at) {
    if (!bn_bytes_has(bytes, *at, 1)) return NULL;
    const char *name = (const char *)bytes->data + *at;
    const char *end = memchr(name, 0, MIN(bytes->size - *at, MAX_NAME_LENGTH));
    if (!end) {
        bytes->overrun = true;
        return NULL;
    }
    *at += end - name + 1;
    if (!*name) return NULL;
    return g_str_equal(name, " ") ? "" : name;
}

static void add_to_folders(BnVpk *vpk, const char *name) {
    g_autofree char *rest = g_strdup(name);
    for (bool is_new = true; is_new;) {
        char *slash = strrchr(rest, '/');
        if (slash) *slash = 0;
        const char *folder = slash ? rest : "";
        GHashTable *names = g_hash_table_lookup(vpk->folders, folder);
        is_new = !names && slash;
        if (!names) {
            names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
            g_hash_table_insert(vpk->folders, g_strdup(folder), names);
        }
        g_hash_table_add(names, g_strdup(slash ? slash + 1 : rest));
    }
}

static void add_files(BnVpk *vpk, BnBytes *bytes, guint64 *at, const char *folder,
                      const char *suffix) {
    for (const char *stem; (stem = next_name(bytes, at));) {
        Entry entry = {*at + ENTRY_SIZE, bn_bytes_u16(bytes, *at + 4), bn_bytes_u16(bytes, *at + 6),
                       bn_bytes_u32(bytes, *at + 8), bn_bytes_u32(bytes, *at + 12)};
        *at = entry.head_offset + entry.head_size;
        char *name =
            g_strconcat(folder, *folder ? "/" : "", stem, *suffix ? "." : "", suffix, NULL);
        add_to_folders(vpk, name);
        g_hash_table_insert(vpk->entries, name, g_memdup2(&entry, sizeof entry));
    }
}

BnVpk *bn_vpk_parse(BnBytes bytes) {
    guint64 at = tree_start(&bytes);
    BnVpk *vpk = g_new(BnVpk, 1);
    *vpk = (BnVpk){
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref),
        at + bn_bytes_u32(&bytes, 8)};
    for (const char *suffix; (suffix = next_name(&bytes, &at));)
        for (const char *folder; (folder = next_name(&bytes, &at));)
            add_files(vpk, &bytes, &at, folder, suffix);
    if (!bytes.overrun) return vpk;
    bn_vpk_free(vpk);
    return NULL;
}

BnVpk *bn_vpk_open(const char *path) {
    guint8 start[12];
    if (!bn_file_read_part(path, 0, start, sizeof start)) return NULL;
    BnBytes header = {start, sizeof start, false};
    guint64 size = tree_start(&header) + bn_bytes_u32(&header, 8);
    g_autofree char *tree = bn_file_buffer_new(size, NULL);
    if (!tree || !bn_file_read_part(path, 0, tree, size)) return NULL;
    return bn_vpk_parse((BnBytes){(const guint8 *)tree, size, false});
}

void bn_vpk_free(BnVpk *vpk) {
    g_hash_table_unref(vpk->entries);
    g_hash_table_unref(vpk->folders);
    g_free(vpk);
}

char **bn_vpk_list(const BnVpk *vpk, const char *folder) {
    GHashTable *names = g_hash_table_lookup(vpk->folders, folder);
    if (!names) return g_new0(char *, 1);
    g_autofree char **borrowed = (char **)g_hash_table_get_keys_as_array(names, NULL);
    return g_strdupv(borrowed);
}

bool bn_vpk_has_file(const BnVpk *vpk, const char *name) {
    return g_hash_table_contains(vpk->entries, name);
}

static bool read_rest(const BnVpk *vpk, const char *path, const Entry *entry, char *bytes) {
    if (!entry->size) return true;
    if (entry->part == IN_DIRECTORY_FILE)
        return bn_file_read_part(path, vpk->tree_end + entry->offset, bytes, entry->size);
    int stem = (int)strlen(path) - (int)strlen(DIRECTORY_SUFFIX);
    g_autofree char *part = g_strdup_printf("%.*s%03d.vpk", stem, path, (int)entry->part);
    return bn_file_read_part(part, entry->offset, bytes, entry->size);
}

GBytes *bn_vpk_read(const BnVpk *vpk, const char *path, const char *name, GError **error) {
    const Entry *entry = g_hash_table_lookup(vpk->entries, name);
    guint64 size = entry ? entry->head_size + entry->size : 0;
    g_autofree char *bytes = bn_file_buffer_new(size, error);
    if (!bytes) return NULL;
    if (entry && bn_file_read_part(path, entry->head_offset, bytes, entry->head_size) &&
        read_rest(vpk, path, entry, bytes + entry->head_size))
        return g_bytes_new_take(g_steal_pointer(&bytes), size);
    bn_input_fail(error, BN_INPUT_ERROR_UNREADABLE, NULL, 0, "a part of its archive is missing");
    return NULL;
}
