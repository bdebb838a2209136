/* Chooses a reader by the file's magic number or first token, after converting UTF-16 text to
 * UTF-8. */
#include "props/import.h"

#include "map/io/text.h"
#include "props/lexer.h"

static const struct {
    BnModelReader *read;
    const char *magic; /* NULL for a text */
} formats[BN_N_MODEL_FORMATS] = {
    [BN_MODEL_OBJ] = {bn_read_obj, NULL},         [BN_MODEL_GLTF] = {bn_read_gltf, NULL},
    [BN_MODEL_ASE] = {bn_read_ase, NULL},         [BN_MODEL_LWO] = {bn_read_lwo, "FORM"},
    [BN_MODEL_MD2] = {bn_read_md2, "IDP2"},       [BN_MODEL_MD3] = {bn_read_md3, "IDP3"},
    [BN_MODEL_MD5] = {bn_read_md5, NULL},         [BN_MODEL_IQM] = {bn_read_iqm, "INTERQUAKEMODEL"},
    [BN_MODEL_MDL] = {bn_read_quake_mdl, "IDPO"}, [BN_MODEL_STUDIO] = {bn_read_studio_mdl, "IDST"},
};

static BnModelFormat format_of(const BnBytes *bytes) {
    if (bn_is_gltf(bytes)) return BN_MODEL_GLTF;
    for (BnModelFormat format = 0; format < BN_N_MODEL_FORMATS; format++)
        if (formats[format].magic && bn_bytes_match(bytes, 0, formats[format].magic)) return format;
    BnModelLexer lexer = bn_model_lexer_of(bytes);
    bn_model_lexer_next(&lexer);
    if (bn_model_lexer_is(&lexer, "MD5Version")) return BN_MODEL_MD5;
    return *lexer.token == '*' ? BN_MODEL_ASE : BN_MODEL_OBJ;
}

bool bn_is_gltf(const BnBytes *bytes) {
    BnModelLexer lexer = bn_model_lexer_of(bytes);
    bn_model_lexer_next(&lexer);
    return *lexer.token == '{' || bn_bytes_match(bytes, 0, "glTF");
}

static void clear_material(void *data) {
    BnMaterial *material = data;
    g_free(material->name);
    g_free(material->image);
}

static BnImport import_of(const BnVfsFile *file) {
    BnImport import = {.points = g_array_new(FALSE, FALSE, sizeof(BnVec3)),
                       .triangles = g_array_new(FALSE, FALSE, sizeof(float[9])),
                       .paths = g_ptr_array_new_with_free_func(g_free),
                       .materials = g_array_new(FALSE, FALSE, sizeof(BnMaterial)),
                       .material_of = g_array_new(FALSE, FALSE, sizeof(guint16)),
                       .material_indices =
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_array_set_clear_func(import.materials, clear_material);
    bn_import_add_material(&import, "", 0);
    g_ptr_array_add(import.paths, g_strdup(file->path));
    return import;
}

BnImport bn_import_bytes(BnBytes bytes, const BnVfsFile *file) {
    BnImport import = import_of(file);
    import.format = format_of(&bytes);
    import.file = file;
    if (import.format != BN_MODEL_GLTF || bn_check_gltf(&import, &bytes))
        formats[import.format].read(&import, &bytes);
    import.file = NULL;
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
    g_array_unref(import->materials);
    g_array_unref(import->material_of);
    g_hash_table_unref(import->material_indices);
}
