/* Rejects glTF files that would crash Assimp, with one pass over their JSON. Assimp follows
 * brackets and nodes by recursion with no limit, and copies a node for each of its parents. */
#include "props/reader.h"

enum { MAX_DEPTH = 200 };

/* Bracket depths of the document, its "nodes", one node, and that node's "children". */
enum { DOCUMENT = 1, NODES, NODE, CHILDREN };

typedef struct Walk {
    int depth;
    bool in_nodes, in_children;
    guint n_nodes;
    GHashTable *parents; /* node to parent; both are indices plus 1, so that none is NULL */
} Walk;

/* Returns the end of the string at `at`. The last string before a bracket is that bracket's key. */
static const char *skip_string(Walk *walk, const char *at) {
    if (walk->depth == DOCUMENT) walk->in_nodes = g_str_has_prefix(at, "\"nodes\"");
    if (walk->depth == NODE) walk->in_children = g_str_has_prefix(at, "\"children\"");
    for (at++; *at && *at != '"'; at++) at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

static const char *walk_json(Walk *walk, const char *at) {
    while (*at) {
        char *end = (char *)at + 1;
        if (*at == '"') {
            end = (char *)skip_string(walk, at);
        } else if (*at == '{' || *at == '[') {
            if (++walk->depth > MAX_DEPTH) return "its brackets nest too deeply";
            walk->n_nodes += walk->in_nodes && walk->depth == NODE;
        } else if (*at == '}' || *at == ']') {
            if (--walk->depth <= 0) break;
        } else if (g_ascii_isdigit(*at) && walk->in_nodes && walk->in_children &&
                   walk->depth == CHILDREN) {
            guint child = (guint)g_ascii_strtoull(at, &end, 10) + 1;
            if (!g_hash_table_insert(walk->parents, GUINT_TO_POINTER(child),
                                     GUINT_TO_POINTER(walk->n_nodes)))
                return "a node has two parents";
        }
        at = end;
    }
    return NULL;
}

static bool is_too_deep(GHashTable *parents, void *node) {
    for (int depth = 0; node && depth < MAX_DEPTH; depth++)
        node = g_hash_table_lookup(parents, node);
    return node != NULL;
}

bool bn_check_gltf(BnImport *import, const BnBytes *bytes) {
    enum { GLB_HEADER_SIZE = 20 };
    guint64 start = bn_bytes_match(bytes, 0, "glTF") ? MIN(GLB_HEADER_SIZE, bytes->size) : 0;
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    Walk walk = {.parents = parents};
    const char *fault = walk_json(&walk, (const char *)bytes->data + start);
    for (guint node = 1; !fault && node <= walk.n_nodes; node++)
        if (is_too_deep(parents, GUINT_TO_POINTER(node)))
            fault = "its nodes nest too deeply, or in a circle";
    return !fault || bn_import_fail(import, fault);
}
