/* Reads the first frame of Quake's MDL, MD2, MD3 and IQM, and the bounding box of Valve's MDL. All
 * are Z-up, and their triangles run clockwise. */
#include "props/reader.h"
#include "props/shape.h"

enum { NAME_SIZE = 64 }; /* of a skin or a shader */

static BnVec3 point_at(BnBytes *bytes, guint64 at) {
    return (BnVec3){bn_bytes_float(bytes, at), bn_bytes_float(bytes, at + 4),
                    bn_bytes_float(bytes, at + 8)};
}

/* Each vertex is four bytes: x, y, z and a normal's index. At offset `frame` are the scale and the
 * translation that decode them. */
static void add_packed_points(BnImport *import, BnBytes *bytes, guint64 frame, guint64 at,
                              guint64 count) {
    BnVec3 scale = point_at(bytes, frame), shift = point_at(bytes, frame + 12);
    if (!bn_bytes_has(bytes, at, 4 * count)) return;
    for (const guint8 *packed = bytes->data + at; count--; packed += 4) {
        BnVec3 scaled = {packed[0] * scale.x, packed[1] * scale.y, packed[2] * scale.z};
        if (!bn_import_add_point(import, bn_add3(scaled, shift))) return;
    }
}

typedef struct Triangles {
    guint64 at, count, stride;
    int index_size;
} Triangles;

static void add_triangles(BnImport *import, BnBytes *bytes, guint first, Triangles list) {
    for (; list.count && !bytes->overrun; list.count--, list.at += list.stride) {
        guint32 corners[3];
        for (guint64 i = 0; i < 3; i++)
            corners[i] = bn_bytes_unsigned(bytes, list.at + i * list.index_size, list.index_size);
        if (!bn_import_add_triangle(import, first, corners[2], corners[1], corners[0])) return;
    }
}

/* Returns the offset after the skins. A skin is one image, or a group: a count, then that many
 * intervals and that many images. */
static guint64 skip_skins(BnBytes *bytes) {
    enum { N_SKINS = 48, WIDTH = 52, HEIGHT = 56, HEADER_SIZE = 84 };
    guint64 at = HEADER_SIZE, picture = bn_bytes_u32(bytes, WIDTH) * bn_bytes_u32(bytes, HEIGHT);
    for (guint64 n = bn_bytes_u32(bytes, N_SKINS); n && bn_bytes_has(bytes, at, picture); n--)
        at +=
            bn_bytes_u32(bytes, at) ? 8 + bn_bytes_u32(bytes, at + 4) * (4 + picture) : 4 + picture;
    return at;
}

void bn_read_quake_mdl(BnImport *import, BnBytes *bytes) {
    enum { SCALE = 8, N_POINTS = 60, N_TRIANGLES = 64, FRAME_HEADER_SIZE = 24 };
    guint64 n_points = bn_bytes_u32(bytes, N_POINTS), count = bn_bytes_u32(bytes, N_TRIANGLES);
    guint64 triangles = skip_skins(bytes) + 12 * n_points, frame = triangles + 16 * count;
    bool is_group = bn_bytes_u32(bytes, frame);
    frame += is_group ? 16 + 4 * bn_bytes_u32(bytes, frame + 4) : 4;
    add_packed_points(import, bytes, SCALE, frame + FRAME_HEADER_SIZE, n_points);
    add_triangles(import, bytes, 0, (Triangles){triangles + 4, count, 16, 4});
}

void bn_read_md2(BnImport *import, BnBytes *bytes) {
    enum { N_POINTS = 24, N_TRIANGLES = 32, TRIANGLES = 52, FRAMES = 56, FRAME_HEADER_SIZE = 40 };
    enum { N_SKINS = 20, SKINS = 44 };
    if (bn_bytes_u32(bytes, N_SKINS))
        import->material =
            bn_import_material_at(import, bytes, bn_bytes_u32(bytes, SKINS), NAME_SIZE);
    guint64 frame = bn_bytes_u32(bytes, FRAMES);
    add_packed_points(import, bytes, frame, frame + FRAME_HEADER_SIZE,
                      bn_bytes_u32(bytes, N_POINTS));
    add_triangles(
        import, bytes, 0,
        (Triangles){bn_bytes_u32(bytes, TRIANGLES), bn_bytes_u32(bytes, N_TRIANGLES), 12, 2});
}

static double md3_coordinate(BnBytes *bytes, guint64 at) {
    return (gint16)bn_bytes_u16(bytes, at) / 64.0;
}

/* Returns the surface's size. Its offsets must point within it, so a hostile file cannot have the
 * same bytes read again and again. */
static guint64 add_md3_surface(BnImport *import, BnBytes *bytes, guint64 start) {
    enum { N_POINTS = 80, N_TRIANGLES = 84, TRIANGLES = 88, POINTS = 100, END = 104 };
    enum { N_SHADERS = 76, SHADERS = 92 };
    guint64 size = bn_bytes_u32(bytes, start + END);
    if (!bn_bytes_has(bytes, start, size)) return 0;
    BnBytes surface = {bytes->data + start, size, false};
    guint64 shader = bn_bytes_u32(&surface, N_SHADERS) ? bn_bytes_u32(&surface, SHADERS) : size;
    import->material = bn_import_material_at(import, &surface, shader, NAME_SIZE);
    guint first = import->points->len;
    guint64 at = bn_bytes_u32(&surface, POINTS);
    for (guint64 n = bn_bytes_u32(&surface, N_POINTS); n && !surface.overrun; n--, at += 8)
        bn_import_add_point(import,
                            (BnVec3){md3_coordinate(&surface, at), md3_coordinate(&surface, at + 2),
                                     md3_coordinate(&surface, at + 4)});
    add_triangles(
        import, &surface, first,
        (Triangles){bn_bytes_u32(&surface, TRIANGLES), bn_bytes_u32(&surface, N_TRIANGLES), 12, 4});
    bytes->overrun = surface.overrun;
    return size;
}

void bn_read_md3(BnImport *import, BnBytes *bytes) {
    enum { N_SURFACES = 84, SURFACES = 100 };
    guint64 at = bn_bytes_u32(bytes, SURFACES);
    for (guint64 n = bn_bytes_u32(bytes, N_SURFACES); n && !bytes->overrun; n--)
        at += add_md3_surface(import, bytes, at);
}

/* The meshes follow one another, so a hostile file cannot have a triangle assigned again and again.
 */
static void assign_iqm_materials(BnImport *import, BnBytes *bytes) {
    enum { TEXT = 32, N_MESHES = 36, MESHES = 40 };
    enum { MATERIAL = 4, FIRST_TRIANGLE = 16, N_TRIANGLES = 20, MESH_SIZE = 24 };
    guint64 mesh = bn_bytes_u32(bytes, MESHES), done = 0;
    for (guint64 n = bn_bytes_u32(bytes, N_MESHES); n && !bytes->overrun; n--, mesh += MESH_SIZE) {
        guint64 name = bn_bytes_u32(bytes, TEXT) + bn_bytes_u32(bytes, mesh + MATERIAL);
        guint64 first = bn_bytes_u32(bytes, mesh + FIRST_TRIANGLE);
        guint64 end = MIN(first + bn_bytes_u32(bytes, mesh + N_TRIANGLES), import->triangles->len);
        bn_import_assign_material(import, (guint)MAX(first, done), (guint)end,
                                  bn_import_material_at(import, bytes, name, BN_IMPORT_MAX_NAME));
        done = MAX(done, end);
    }
}

void bn_read_iqm(BnImport *import, BnBytes *bytes) {
    enum { N_ARRAYS = 44, N_POINTS = 48, ARRAYS = 52, N_TRIANGLES = 56, TRIANGLES = 60 };
    enum { FORMAT = 8, WIDTH = 12, OFFSET = 16, POSITIONS = 0, FLOATS = 7 };
    guint64 array = bn_bytes_u32(bytes, ARRAYS); /* they are sorted, so positions come first */
    if (!bn_bytes_u32(bytes, N_ARRAYS) || bn_bytes_u32(bytes, array) != POSITIONS ||
        bn_bytes_u32(bytes, array + FORMAT) != FLOATS || bn_bytes_u32(bytes, array + WIDTH) != 3)
        return;
    guint64 at = bn_bytes_u32(bytes, array + OFFSET);
    for (guint64 n = bn_bytes_u32(bytes, N_POINTS); n && !bytes->overrun; n--, at += 12)
        bn_import_add_point(import, point_at(bytes, at));
    add_triangles(
        import, bytes, 0,
        (Triangles){bn_bytes_u32(bytes, TRIANGLES), bn_bytes_u32(bytes, N_TRIANGLES), 12, 4});
    assign_iqm_materials(import, bytes);
}

/* False if the box was left blank. */
static bool add_box(BnImport *import, BnBytes *bytes, guint64 at) {
    BnVec3 low = point_at(bytes, at), high = point_at(bytes, at + 12);
    if (bn_length3(bn_sub3(high, low)) == 0) return false;
    BnVec3 corners[8];
    bn_model_of_box((BnBox){low, high}, corners);
    for (int i = 0; i < 8; i++) bn_import_add_point(import, corners[i]);
    return true;
}

/* Half-Life's header seldom has a box; its first sequence, which a prop shows, always has. */
void bn_read_studio_mdl(BnImport *import, BnBytes *bytes) {
    enum { HALF_LIFE = 10, HULL = 88, N_SEQUENCES = 164, SEQUENCES = 168, SEQUENCE_BOX = 96 };
    enum { FIRST_SOURCE = 44, LAST_SOURCE = 49, SOURCE_HULL = 104, SOURCE_VIEW_BOX = 128 };
    guint64 version = bn_bytes_u32(bytes, 4);
    if (version == HALF_LIFE) {
        if (!bn_bytes_u32(bytes, N_SEQUENCES) ||
            !add_box(import, bytes, bn_bytes_u32(bytes, SEQUENCES) + SEQUENCE_BOX))
            add_box(import, bytes, HULL);
    } else if (version >= FIRST_SOURCE && version <= LAST_SOURCE) {
        if (!add_box(import, bytes, SOURCE_HULL)) add_box(import, bytes, SOURCE_VIEW_BOX);
    } else {
        bn_import_fail(import, "only versions 10 and 44 to 49 of Valve's MDL are supported");
    }
}
