/* Reads LightWave's LWO2 and LWOB: big-endian chunks, left-handed with Y up, and clockwise. As Doom
 * 3 and q3map2 do, it swaps Y and Z and takes only the first layer. */
#include "props/reader.h"

static guint32 next_number(BnBytes *bytes, guint64 *at, int size) {
    guint32 reversed = bn_bytes_unsigned(bytes, *at, size);
    *at += size;
    return GUINT32_SWAP_LE_BE(reversed) >> (32 - 8 * size);
}

static guint32 next_index(BnBytes *chunk, guint64 *at, bool is_lwo2) {
    bool is_long = is_lwo2 && bn_bytes_unsigned(chunk, *at, 1) == 0xff;
    return next_number(chunk, at, is_long ? 4 : 2) & 0xffffff;
}

static void add_points(BnImport *import, BnBytes *chunk) {
    for (guint64 at = 0; at < chunk->size && !import->fault;) {
        double n[3];
        for (int i = 0; i < 3; i++) n[i] = bn_float_of_bits(next_number(chunk, &at, 4));
        bn_import_add_point(import, (BnVec3){n[0], n[2], n[1]});
    }
}

/* What a chunk needs from those before it. */
typedef struct Layer {
    bool is_lwo2;
    guint first_point;
    GArray *tags;     /* guint16: the material of each name */
    GArray *polygons; /* guint: the first triangle of each in the last POLS, and then their end */
} Layer;

/* Each name is padded to an even size. */
static void add_tags(BnImport *import, const BnBytes *chunk, Layer *layer) {
    for (guint64 at = 0; at < chunk->size && layer->tags->len <= G_MAXUINT16; at += 2 - at % 2) {
        guint16 material = bn_import_material_at(import, chunk, at, BN_IMPORT_MAX_NAME);
        g_array_append_val(layer->tags, material);
        while (at < chunk->size && chunk->data[at]) at++;
    }
}

static guint16 material_of_tag(const Layer *layer, guint32 tag) {
    return tag < layer->tags->len ? g_array_index(layer->tags, guint16, tag) : 0;
}

static void assign_surfaces(BnImport *import, BnBytes *chunk, const Layer *layer) {
    for (guint64 at = 4; at < chunk->size;) {
        guint32 polygon = next_index(chunk, &at, true), tag = next_number(chunk, &at, 2);
        if (polygon + 1 >= layer->polygons->len) continue;
        const guint *range = &g_array_index(layer->polygons, guint, polygon);
        bn_import_assign_material(import, range[0], range[1], material_of_tag(layer, tag));
    }
}

/* In LWO2 the chunk starts with the polygons' type. In LWOB each polygon ends with its surface's
 * index, and with one more number if that is negative. */
static void add_polygons(BnImport *import, BnBytes *chunk, Layer *layer) {
    enum { COUNT_BITS = 0x3ff, SIGN_BIT = 0x8000 };
    bool is_lwo2 = layer->is_lwo2;
    g_array_set_size(layer->polygons, 0);
    if (is_lwo2 && !bn_bytes_match(chunk, 0, "FACE") && !bn_bytes_match(chunk, 0, "PTCH")) return;
    for (guint64 at = is_lwo2 ? 4 : 0; at < chunk->size && !import->fault;) {
        guint start = import->triangles->len;
        if (layer->polygons->len < BN_IMPORT_MAX_COUNT) g_array_append_val(layer->polygons, start);
        guint32 count = next_number(chunk, &at, 2) & COUNT_BITS, fan[3] = {0};
        for (guint32 i = 0; i < count; i++) {
            fan[1] = fan[2];
            fan[i ? 2 : 0] = next_index(chunk, &at, is_lwo2);
            if (i >= 2) bn_import_add_triangle(import, layer->first_point, fan[0], fan[2], fan[1]);
        }
        if (is_lwo2) continue;
        guint32 surface = next_number(chunk, &at, 2);
        if (surface & SIGN_BIT) at += 2;
        bn_import_assign_material(import, start, import->triangles->len,
                                  material_of_tag(layer, (guint32)abs((gint16)surface) - 1));
    }
    g_array_append_val(layer->polygons, import->triangles->len);
}

void bn_read_lwo(BnImport *import, BnBytes *bytes) {
    bool is_lwo2 = bn_bytes_match(bytes, 8, "LWO2");
    if (!is_lwo2 && !bn_bytes_match(bytes, 8, "LWOB")) return;
    guint64 at = 4, end = 8 + (guint64)next_number(bytes, &at, 4);
    g_autoptr(GArray) tags = g_array_new(FALSE, FALSE, sizeof(guint16));
    g_autoptr(GArray) polygons = g_array_new(FALSE, FALSE, sizeof(guint));
    Layer layer = {is_lwo2, 0, tags, polygons};
    for (at = 12; at < end && !import->fault;) {
        guint64 name = at;
        at += 4;
        guint64 size = next_number(bytes, &at, 4);
        if (!bn_bytes_has(bytes, at, size)) return;
        if (bn_bytes_match(bytes, name, "LAYR") && import->points->len) return;
        BnBytes chunk = {bytes->data + at, size, false};
        if (bn_bytes_match(bytes, name, "PNTS")) {
            layer.first_point = import->points->len;
            add_points(import, &chunk);
        }
        if (bn_bytes_match(bytes, name, "POLS")) add_polygons(import, &chunk, &layer);
        if (bn_bytes_match(bytes, name, is_lwo2 ? "TAGS" : "SRFS"))
            add_tags(import, &chunk, &layer);
        if (bn_bytes_match(bytes, name, "PTAG") && bn_bytes_match(&chunk, 0, "SURF"))
            assign_surfaces(import, &chunk, &layer);
        bytes->overrun = chunk.overrun;
        at += size + size % 2;
    }
}
