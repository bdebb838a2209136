/* Encodes a picture as PNG. cairo's own writer tries every filter on every row, which takes longer
 * than drawing does. A plan is mostly flat colour, so it needs none. */
#include <png.h>

#include "export/plan/canvas_private.h"

/* cairo's colours are premultiplied by their alpha, and PNG's are not. */
static void convert_pixel(uint32_t pixel, bool has_alpha, uint8_t rgba[4]) {
    unsigned alpha = has_alpha ? pixel >> 24 : 255;
    for (int i = 0; i < 3; i++)
        rgba[i] = alpha ? (uint8_t)(((pixel >> (16 - 8 * i) & 255) * 255 + alpha / 2) / alpha) : 0;
    rgba[3] = (uint8_t)alpha;
}

/* In place, to RGBA or to RGB. */
static void convert_row(uint8_t *row, size_t width, bool has_alpha) {
    uint32_t last = 0;
    uint8_t rgba[4];
    convert_pixel(last, has_alpha, rgba);
    for (size_t x = 0; x < width; x++) {
        uint32_t pixel;
        memcpy(&pixel, row + 4 * x, sizeof pixel);
        if (pixel != last) convert_pixel(pixel, has_alpha, rgba);
        last = pixel;
        memcpy(row + (has_alpha ? 4 : 3) * x, rgba, sizeof rgba);
    }
}

cairo_status_t bn_append_png(GByteArray *file, cairo_surface_t *picture) {
    cairo_surface_flush(picture);
    bool has_alpha = cairo_image_surface_get_format(picture) == CAIRO_FORMAT_ARGB32;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)cairo_image_surface_get_width(picture),
                       .height = (png_uint_32)cairo_image_surface_get_height(picture),
                       .format = has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    uint8_t *pixels = cairo_image_surface_get_data(picture);
    int stride = cairo_image_surface_get_stride(picture);
    for (size_t y = 0; y < image.height; y++)
        convert_row(pixels + y * (size_t)stride, image.width, has_alpha);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree uint8_t *bytes = g_try_malloc(size);
    if (!bytes || !png_image_write_to_memory(&image, bytes, &size, false, pixels, stride, NULL))
        return CAIRO_STATUS_NO_MEMORY;
    g_byte_array_append(file, bytes, (unsigned)size);
    return CAIRO_STATUS_SUCCESS;
}
