/* Detects a map's dialect from its syntax, textures and editor's comments, and recognises files
 * that are not maps. */
#include <string.h>

#include "map/read/reader_private.h"

static const char compiled[] = "a compiled .bsp; open the .map or .vmf that it was made from";
static const char archive[] = "an archive; unpack the .map or .vmf and open that";

static const struct {
    size_t offset, size;
    const char *bytes, *meaning;
} binary_signatures[] = {
    {0, 4, "\x1d\0\0\0", compiled},
    {0, 4, "\x1e\0\0\0", compiled},
    {0, 4, "BSP2", compiled},
    {0, 4, "2PSB", compiled},
    {0, 4, " 46Q", compiled},
    {0, 4, "IBSP", compiled},
    {0, 4, "QBSP", compiled},
    {0, 4, "RBSP", compiled},
    {0, 4, "rBSP", compiled},
    {0, 4, "FBSP", compiled},
    {0, 4, "VBSP", compiled},
    {0, 4, "2015", compiled},
    {0, 4, "EALA", compiled},
    {0, 4, "FAKK", compiled},
    {0, 4, "EF2!", compiled},
    {0, 4, "PACK", archive},
    {0, 4, "PK\3\4", archive},
    {0, 4, "\x34\x12\xaa\x55", archive},
    {1, 3, "WAD", "a Doom .wad, which is not supported"},
    {4, 3, "RMF", "a Hammer .rmf; export it as .map and open that"},
    {0, 4, "JHMF", "a J.A.C.K. .jmf; export it as .map and open that"},
};

static const char *known_binary(const BnText *text) {
    for (size_t i = 0; i < G_N_ELEMENTS(binary_signatures); i++) {
        size_t offset = binary_signatures[i].offset, size = binary_signatures[i].size;
        if (offset + size <= text->size &&
            !memcmp(text->bytes + offset, binary_signatures[i].bytes, size))
            return binary_signatures[i].meaning;
    }
    return NULL;
}

static const char compiled_text[] =
    "the file is compiled (.proc, .cm or .aas); open the .map that it was made from";

/* By how their text begins. A binary .vmap begins with text too. */
static const struct {
    const char *opening, *cause;
} other_formats[] = {
    {"mapProcFile", compiled_text},
    {"PROC \"", compiled_text},
    {"CM \"", compiled_text},
    {"DewmAAS", compiled_text},
    {"iwmap", "the file is a Call of Duty map (iwmap), which is not supported"},
    {"<!-- dmx", "the file is a Source 2 map (.vmap), which is not supported"},
    {"<?xml", "the file is XML, such as DarkRadiant's .mapx, which is not supported; save it as "
              ".map and open that"},
    {"QQRK", "the file is QuArK's own, which is not supported; export it as .map and open that"},
    {"Begin Map", "the file is an Unreal map (.t3d), which is not supported"},
};

static bool check_is_map(BnScanner *scanner) {
    bool binary = bn_text_is_binary(scanner->text);
    const char *meaning = binary ? known_binary(scanner->text) : NULL;
    if (meaning)
        return bn_input_fail(scanner->error, BN_INPUT_ERROR_BINARY, scanner->path, 0,
                             "the file is binary: %s", meaning);
    if (!binary && !bn_scan_peek(scanner))
        return bn_input_fail(scanner->error, BN_INPUT_ERROR_EMPTY, scanner->path, 0,
                             "the file is empty: it holds no entity");
    for (size_t i = 0; i < G_N_ELEMENTS(other_formats); i++)
        if (bn_scan_starts_with(scanner, other_formats[i].opening))
            return bn_input_fail(scanner->error, BN_INPUT_ERROR_UNSUPPORTED, scanner->path, 0, "%s",
                                 other_formats[i].cause);
    return true;
}

static bool opens_named_block(BnScanner scanner) {
    scanner.error = NULL;
    BnToken name = bn_scan_word(&scanner);
    if (!name.length && !bn_scan_string(&scanner, &name, "")) return false;
    return bn_scan_peek(&scanner) == '{' || bn_token_is(name, "versioninfo");
}

bool bn_read_preamble(BnReader *reader) {
    BnScanner *scanner = &reader->scanner;
    if (!check_is_map(scanner)) return false;
    BnScanner ahead = *scanner;
    if (bn_token_is(bn_scan_word(&ahead), "Version")) {
        *scanner = ahead;
        reader->hints.doom_3 = true;
        return bn_scan_number(scanner, &reader->hints.version);
    }
    reader->hints.vmf = opens_named_block(*scanner);
    return true;
}

/* What follows `label` in the comments that TrenchBroom opens a file with, or NULL. */
static const char *editor_comment(BnReader *reader, const char *label) {
    const char *text = reader->map->text.bytes;
    const char *value = g_strstr_len(text, reader->entities.at[0].span.start, label);
    if (!value) return NULL;
    value += strlen(label);
    return g_strstrip(bn_reader_strndup(reader, value, strcspn(value, "\r\n")));
}

static bool has_texture(const BnMap *map, bool (*matches)(const char *name)) {
    for (int i = 0; i < map->n_textures; i++)
        if (matches(map->textures[i])) return true;
    return false;
}

/* As in e1u1/floor. */
static bool is_in_unit_folder(const char *name) {
    return name[0] == 'e' && g_ascii_isdigit(name[1]) && name[2] == 'u' &&
           g_ascii_isdigit(name[3]) && name[4] == '/';
}

static bool is_caulk(const char *name) {
    return g_str_has_prefix(name, "common/caulk") || g_str_has_prefix(name, "system/caulk");
}

static bool is_common_shader(const char *name) {
    return g_str_has_prefix(name, "common/") || is_caulk(name);
}

static BnDialect plain_dialect(const BnMap *map) {
    return map->texture_axes ? BN_DIALECT_VALVE_220 : BN_DIALECT_QUAKE;
}

static BnDialect dialect_of_faces(const BnMap *map, const BnDialectHints *hints) {
    if (has_texture(map, hints->face_flags ? is_common_shader : is_caulk))
        return BN_DIALECT_QUAKE_3;
    if (has_texture(map, is_in_unit_folder)) return BN_DIALECT_QUAKE_2;
    if (hints->brush_def) return BN_DIALECT_QUAKE_3;
    return hints->face_flags ? BN_DIALECT_QUAKE_2 : plain_dialect(map);
}

static BnDialect dialect_of(const BnMap *map, const BnDialectHints *hints, const char *format) {
    if (hints->vmf) return BN_DIALECT_VMF;
    if (hints->doom_3) return BN_DIALECT_DOOM_3;
    if (hints->patch || g_str_has_prefix(format, "Quake3")) return BN_DIALECT_QUAKE_3;
    if (g_str_has_prefix(format, "Quake2") || g_str_equal(format, "Daikatana"))
        return BN_DIALECT_QUAKE_2;
    bool is_plain = g_str_equal(format, "Standard") || g_str_equal(format, "Valve") ||
                    g_str_equal(format, "Hexen2");
    if (is_plain && !hints->brush_def && !hints->face_flags) return plain_dialect(map);
    return dialect_of_faces(map, hints);
}

void bn_detect_dialect(BnReader *reader) {
    BnMap *map = reader->map;
    map->editor_game = editor_comment(reader, "// Game:");
    const char *format = editor_comment(reader, "// Format:");
    if (!format) format = "";
    if (map->n_brushes == 0) map->texture_axes = strstr(format, "Valve") != NULL;
    map->dialect = dialect_of(map, &reader->hints, format);
}
