/* Encodes a picture as PNG. cairo's own writer tries every filter on every row and deflates with
 * zlib, which takes longer than drawing does. A plan is mostly flat colour, so it needs no
 * filter. */
#include <libdeflate.h>

#include "export/plan/canvas_private.h"

enum { COMPRESSION_LEVEL = 1, FILTER_NONE = 0, COLOUR_TYPE_RGB = 2, COLOUR_TYPE_RGBA = 6 };

static void append_number(GByteArray *file, uint32_t number) {
    number = GUINT32_TO_BE(number);
    g_byte_array_append(file, (const uint8_t *)&number, sizeof number);
}

static void append_chunk(GByteArray *file, const char *type, const void *data, size_t size) {
    append_number(file, (uint32_t)size);
    unsigned start = file->len;
    g_byte_array_append(file, (const uint8_t *)type, 4);
    if (size) g_byte_array_append(file, data, (unsigned)size);
    append_number(file, libdeflate_crc32(0, file->data + start, file->len - start));
}

/* cairo's colours are premultiplied by their alpha, and PNG's are not. */
static void convert_pixel(uint32_t pixel, bool has_alpha, uint8_t rgba[4]) {
    unsigned alpha = has_alpha ? pixel >> 24 : 255;
    for (int i = 0; i < 3; i++)
        rgba[i] = alpha ? (uint8_t)(((pixel >> (16 - 8 * i) & 255) * 255 + alpha / 2) / alpha) : 0;
    rgba[3] = (uint8_t)alpha;
}

/* Writes one byte past the end of a row that has no alpha. */
static uint8_t *convert_row(const uint32_t *pixels, int width, bool has_alpha, uint8_t *out) {
    *out++ = FILTER_NONE;
    for (const uint32_t *end = pixels + width; pixels < end;) {
        uint32_t pixel = *pixels;
        uint8_t rgba[4];
        convert_pixel(pixel, has_alpha, rgba);
        for (; pixels < end && *pixels == pixel; pixels++, out += 3 + has_alpha)
            memcpy(out, rgba, sizeof rgba);
    }
    return out;
}

static bool append_pixels(GByteArray *file, cairo_surface_t *picture, bool has_alpha) {
    int width = cairo_image_surface_get_width(picture);
    size_t height = (size_t)cairo_image_surface_get_height(picture);
    size_t stride = (size_t)cairo_image_surface_get_stride(picture);
    size_t size = height * (1 + (size_t)width * (3 + has_alpha));
    size_t capacity = libdeflate_zlib_compress_bound(NULL, size);
    g_autofree uint8_t *rows = g_try_malloc(size + 1), *packed = g_try_malloc(capacity);
    struct libdeflate_compressor *compressor =
        rows && packed ? libdeflate_alloc_compressor(COMPRESSION_LEVEL) : NULL;
    if (!compressor) return false;
    const uint8_t *data = cairo_image_surface_get_data(picture);
    uint8_t *out = rows;
    for (size_t y = 0; y < height; y++)
        out = convert_row((const void *)(data + y * stride), width, has_alpha, out);
    append_chunk(file, "IDAT", packed,
                 libdeflate_zlib_compress(compressor, rows, size, packed, capacity));
    libdeflate_free_compressor(compressor);
    return true;
}

cairo_status_t bn_append_png(GByteArray *file, cairo_surface_t *picture) {
    cairo_surface_flush(picture);
    bool has_alpha = cairo_image_surface_get_format(picture) == CAIRO_FORMAT_ARGB32;
    uint8_t header[13] = {[8] = 8, has_alpha ? COLOUR_TYPE_RGBA : COLOUR_TYPE_RGB};
    uint32_t size[] = {GUINT32_TO_BE(cairo_image_surface_get_width(picture)),
                       GUINT32_TO_BE(cairo_image_surface_get_height(picture))};
    memcpy(header, size, sizeof size);
    g_byte_array_append(file, (const uint8_t *)"\x89PNG\r\n\x1a\n", 8);
    append_chunk(file, "IHDR", header, sizeof header);
    if (!append_pixels(file, picture, has_alpha)) return CAIRO_STATUS_NO_MEMORY;
    append_chunk(file, "IEND", NULL, 0);
    return CAIRO_STATUS_SUCCESS;
}
