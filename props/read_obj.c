/* Reads Wavefront's OBJ, which is Y-up. Polygons become triangle fans. Its material file is read
 * only for the names of images. */
#include "map/io/text.h"
#include "props/lexer.h"
#include "props/reader.h"

typedef struct Face {
    guint64 corners[3];
    guint16 material;
} Face;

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
static const char *add_face(GArray *faces, const BnImport *import, const char *at) {
    Face face = {.material = import->material};
    guint64 *fan = face.corners;
    for (size_t count = 0; !ends_statement(at = skip_spaces(at)); count++) {
        gint64 index = g_ascii_strtoll(at, NULL, 10);
        fan[1] = fan[2];
        fan[count ? 2 : 0] = (guint64)(index < 0 ? index + import->points->len : index - 1);
        if (count >= 2 && faces->len <= BN_IMPORT_MAX_COUNT) g_array_append_val(faces, face);
        at += strcspn(at, " \t\r\n#\\");
    }
    return at;
}

/* The rest of the line if it starts with this keyword, or else NULL. */
static const char *argument_of(const char *at, const char *keyword, size_t *size) {
    size_t length = strlen(keyword);
    if (strncmp(at, keyword, length) != 0 || (at[length] != ' ' && at[length] != '\t')) return NULL;
    at += length + strspn(at + length, " \t");
    *size = strcspn(at, "\r\n");
    while (*size && g_ascii_isspace(at[*size - 1])) --*size;
    return at;
}

static void read_images(BnImport *import, const char *library) {
    g_auto(BnVfsFile) found = {0};
    if (!bn_vfs_find_beside(import->file, library, &found)) return;
    g_ptr_array_add(import->paths, g_strdup(found.path));
    g_autoptr(GBytes) bytes = bn_vfs_file_read(&found, NULL);
    guint16 material = 0;
    for (const char *at = bytes ? g_bytes_get_data(bytes, NULL) : NULL; at && *at;) {
        at += strspn(at, " \t\r\n");
        size_t size = 0;
        const char *text = argument_of(at, "newmtl", &size);
        if (text) material = bn_import_find_material(import, text, size);
        text = argument_of(at, "map_Kd", &size);
        if (text) bn_import_set_image(import, material, text, size);
        at += strcspn(at, "\r\n");
    }
}

void bn_read_obj(BnImport *import, BnBytes *bytes) {
    /* A face may come before its vertices. */
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(Face));
    g_autofree char *library = NULL;
    for (const char *at = bn_model_lexer_of(bytes).token; *at && !import->fault;) {
        at += strspn(at, " \t\r\n");
        size_t size = 0;
        const char *text = argument_of(at, "usemtl", &size);
        if (text) import->material = bn_import_find_material(import, text, size);
        text = argument_of(at, "mtllib", &size);
        if (text && !library) library = g_strndup(text, size);
        bool is_one_letter = *at && (at[1] == ' ' || at[1] == '\t');
        if (is_one_letter && *at == 'v')
            at = add_vertex(import, at + 1);
        else if (is_one_letter && *at == 'f')
            at = add_face(faces, import, at + 1);
        at += strcspn(at, "\r\n");
    }
    for (guint i = 0; i < faces->len; i++) {
        const Face *face = &g_array_index(faces, Face, i);
        import->material = face->material;
        if (!bn_import_add_triangle(import, 0, face->corners[0], face->corners[1],
                                    face->corners[2]))
            return;
    }
    if (library) read_images(import, library);
}
