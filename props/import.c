/* Chooses a reader by the file's magic number or first token, after converting UTF-16 text to
 * UTF-8. */
#include "props/import.h"

#include "map/io/text.h"
#include "props/lexer.h"

static const struct {
    const char *start;
    BnModelReader *read;
} binary_formats[] = {{"IDPO", bn_read_quake_mdl},
                      {"IDP2", bn_read_md2},
                      {"IDP3", bn_read_md3},
                      {"IDST", bn_read_studio_mdl},
                      {"INTERQUAKEMODEL", bn_read_iqm},
                      {"FORM", bn_read_lwo}};

static BnModelReader *reader_of(const BnBytes *bytes) {
    for (size_t i = 0; i < G_N_ELEMENTS(binary_formats); i++)
        if (bn_bytes_match(bytes, 0, binary_formats[i].start)) return binary_formats[i].read;
    BnModelLexer lexer = bn_model_lexer_of(bytes);
    bn_model_lexer_next(&lexer);
    if (bn_model_lexer_is(&lexer, "MD5Version")) return bn_read_md5;
    return *lexer.token == '*' ? bn_read_ase : bn_read_obj;
}

bool bn_is_gltf(const BnBytes *bytes) {
    BnModelLexer lexer = bn_model_lexer_of(bytes);
    bn_model_lexer_next(&lexer);
    return *lexer.token == '{' || bn_bytes_match(bytes, 0, "glTF");
}

static BnImport import_of(const BnVfsFile *file) {
    BnImport import = {g_array_new(FALSE, FALSE, sizeof(BnVec3)),
                       g_array_new(FALSE, FALSE, sizeof(float[9])),
                       g_ptr_array_new_with_free_func(g_free), NULL};
    g_ptr_array_add(import.paths, g_strdup(file->path));
    return import;
}

BnImport bn_import_bytes(BnBytes bytes, const BnVfsFile *file) {
    BnImport import = import_of(file);
    BnModelReader *read = reader_of(&bytes);
    if (!bn_is_gltf(&bytes))
        read(&import, &bytes);
    else if (bn_check_gltf(&import, &bytes))
        bn_read_gltf(&import, &bytes, file);
    if (bytes.overrun) {
        g_free(import.fault);
        import.fault = g_strdup("it is cut off or damaged");
    }
    if (!import.points->len)
        bn_import_fail(&import, "it has no vertices, or is of no known format");
    return import;
}

/* Takes `bytes`. Returns them as UTF-8 if they start with a UTF-16 byte-order mark, or else
 * unchanged. */
static GBytes *without_utf16(GBytes *bytes) {
    BnText text;
    if (!bn_text_from_utf16(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &text))
        return bytes;
    g_bytes_unref(bytes);
    return g_bytes_new_with_free_func(text.bytes + text.start, text.size - text.start, g_free,
                                      text.bytes);
}

BnImport bn_import(const BnVfsFile *file) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = bn_vfs_file_read(file, &error);
    if (bytes) bytes = without_utf16(bytes);
    if (bytes)
        return bn_import_bytes(
            (BnBytes){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), false}, file);
    BnImport import = import_of(file);
    bn_import_fail(&import, error->message);
    return import;
}

void bn_import_clear(BnImport *import) {
    g_array_unref(import->points);
    g_array_unref(import->triangles);
    g_ptr_array_unref(import->paths);
    g_free(import->fault);
}
