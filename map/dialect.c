/* Recognises what is not a Quake or Valve 220 map, so that the error can say what it is. */
#include <string.h>

#include "map/reader.h"

typedef struct Sign {
    const char *text, *meaning;
} Sign;

static const char compiled[] = "a compiled .bsp; open the .map that it was made from";

static const struct {
    size_t offset, size;
    const char *bytes, *meaning;
} binary_signs[] = {
    {0, 4, "\x1d\0\0\0", compiled},
    {0, 4, "\x1e\0\0\0", compiled},
    {0, 4, "BSP2", compiled},
    {0, 4, "IBSP", compiled},
    {0, 4, "VBSP", compiled},
    {4, 3, "RMF", "a Hammer .rmf; export it as .map and open that"},
    {0, 4, "JHMF", "a J.A.C.K. .jmf; export it as .map and open that"},
};

static const Sign file_signs[] = {
    {"versioninfo", "Source's VMF"},
    {"world", "Source's VMF"},
    {"Version", "Doom 3's"},
};

static const Sign brush_signs[] = {
    {"brushDef3", "Doom 3's"},
    {"patchDef3", "Doom 3's"},
    {"brushDef", "Quake 3's"},
    {"patchDef2", "Quake 3's"},
};

static bool check_signs(BnScanner *scanner, const Sign *signs, size_t count) {
    for (const Sign *sign = signs; sign < signs + count; sign++)
        if (bn_scan_sees(scanner, sign->text))
            return bn_input_fail(
                scanner->error, BN_INPUT_ERROR_UNSUPPORTED, scanner->path, scanner->line,
                "%s format is not supported, only Quake's and Valve 220", sign->meaning);
    return true;
}

static const char *known_binary(const BnText *text) {
    for (size_t i = 0; i < G_N_ELEMENTS(binary_signs); i++) {
        size_t offset = binary_signs[i].offset, size = binary_signs[i].size;
        if (offset + size <= text->size &&
            !memcmp(text->bytes + offset, binary_signs[i].bytes, size))
            return binary_signs[i].meaning;
    }
    return NULL;
}

bool bn_check_file_dialect(BnScanner *scanner) {
    bool binary = bn_text_is_binary(scanner->text);
    const char *meaning = binary ? known_binary(scanner->text) : NULL;
    if (meaning)
        return bn_input_fail(scanner->error, BN_INPUT_ERROR_BINARY, scanner->path, 0,
                             "the file is binary: %s", meaning);
    if (!binary && !bn_scan_peek(scanner))
        return bn_input_fail(scanner->error, BN_INPUT_ERROR_EMPTY, scanner->path, 0,
                             "the file is empty: it holds no entity");
    return check_signs(scanner, file_signs, G_N_ELEMENTS(file_signs));
}

bool bn_check_brush_dialect(BnScanner *scanner) {
    return check_signs(scanner, brush_signs, G_N_ELEMENTS(brush_signs));
}
