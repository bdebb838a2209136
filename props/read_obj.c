/* Reads Wavefront's OBJ, which is Y-up. Polygons become triangle fans, and material files are never
 * opened. */
#include "map/io/text.h"
#include "props/lexer.h"
#include "props/reader.h"

/* A backslash carries a statement on to the next line. */
static const char *skip_spaces(const char *at) {
    for (;; at += 1 + strspn(at + 1, "\r\n")) {
        at += strspn(at, " \t");
        if (*at != '\\') return at;
    }
}

static bool ends_statement(const char *at) {
    return strchr("#\r\n", *at) != NULL;
}

static const char *add_vertex(BnImport *import, const char *at) {
    double n[3];
    for (int i = 0; i < 3; i++) {
        at = skip_spaces(at);
        char number[64] = "";
        size_t size = strcspn(at, " \t\r\n#\\");
        memcpy(number, at, MIN(size, sizeof number - 1));
        if (!bn_parse_number(number, &n[i])) n[i] = NAN;
        at += size;
    }
    bn_import_add_point(import, (BnVec3){n[0], -n[2], n[1]});
    return at;
}

/* Vertex indices count from 1, or back from the latest vertex if they are negative. */
static const char *add_face(GArray *corners, guint n_points, const char *at) {
    guint64 fan[3] = {0};
    for (size_t count = 0; !ends_statement(at = skip_spaces(at)); count++) {
        gint64 index = g_ascii_strtoll(at, NULL, 10);
        fan[1] = fan[2];
        fan[count ? 2 : 0] = (guint64)(index < 0 ? index + n_points : index - 1);
        if (count >= 2 && corners->len <= BN_IMPORT_MAX_COUNT) g_array_append_val(corners, fan);
        at += strcspn(at, " \t\r\n#\\");
    }
    return at;
}

void bn_read_obj(BnImport *import, BnBytes *bytes) {
    /* A face may come before its vertices. */
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(guint64[3]));
    for (const char *at = bn_model_lexer_of(bytes).token; *at && !import->fault;) {
        at += strspn(at, " \t\r\n");
        bool is_one_letter = *at && (at[1] == ' ' || at[1] == '\t');
        if (is_one_letter && *at == 'v')
            at = add_vertex(import, at + 1);
        else if (is_one_letter && *at == 'f')
            at = add_face(corners, import->points->len, at + 1);
        at += strcspn(at, "\r\n");
    }
    for (size_t i = 0; i < corners->len; i++) {
        const guint64 *at = (const guint64 *)corners->data + 3 * i;
        if (!bn_import_add_triangle(import, 0, at[0], at[1], at[2])) return;
    }
}
