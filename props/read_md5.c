/* Reads Doom 3's md5mesh, which is Z-up, and skins its vertices in the bind pose. */
#include "props/lexer.h"
#include "props/reader.h"

enum { MAX_WEIGHTS_PER_VERTEX = 64 };

/* `rotation` is the vector part of a unit quaternion whose w is negative. */
typedef struct Joint {
    BnVec3 position, rotation;
} Joint;

typedef struct Vertex {
    guint32 first_weight, n_weights;
} Vertex;

/* A vertex is the sum of its weights, each already transformed by its joint and scaled by its bias.
 */
typedef struct Mesh {
    GArray *vertices; /* Vertex */
    GArray *weights;  /* BnVec3 */
    GArray *corners;  /* guint32, clockwise */
} Mesh;

static void read_joints(BnModelLexer *lexer, GArray *joints) {
    bn_model_lexer_next(lexer);
    while (joints->len < BN_IMPORT_MAX_COUNT && bn_model_lexer_next(lexer) && lexer->depth > 0) {
        Joint joint;
        bn_model_lexer_next(lexer); /* its parent */
        joint.position = bn_model_lexer_point(lexer);
        joint.rotation = bn_model_lexer_point(lexer);
        g_array_append_val(joints, joint);
    }
}

static BnVec3 to_model_space(Joint joint, BnVec3 point) {
    double w = -sqrt(bn_max(0, 1 - bn_dot3(joint.rotation, joint.rotation)));
    BnVec3 twice = bn_scale3(bn_cross3(joint.rotation, point), 2);
    BnVec3 rotated = bn_add3(bn_along3(point, twice, w), bn_cross3(joint.rotation, twice));
    return bn_add3(joint.position, rotated);
}

static BnVec3 read_weight(BnModelLexer *lexer, const GArray *joints) {
    bn_model_lexer_next(lexer);
    guint32 joint = bn_model_lexer_index(lexer);
    double bias = bn_model_lexer_number(lexer);
    BnVec3 point = bn_model_lexer_point(lexer);
    if (joint >= joints->len) return (BnVec3){NAN, NAN, NAN};
    return bn_scale3(to_model_space(g_array_index(joints, Joint, joint), point), bias);
}

static void read_statement(BnModelLexer *lexer, const GArray *joints, Mesh *mesh) {
    if (bn_model_lexer_is(lexer, "vert")) {
        Vertex vertex;
        bn_model_lexer_skip(lexer, 3);
        vertex.first_weight = bn_model_lexer_index(lexer);
        vertex.n_weights = bn_model_lexer_index(lexer);
        g_array_append_val(mesh->vertices, vertex);
    } else if (bn_model_lexer_is(lexer, "tri")) {
        bn_model_lexer_next(lexer);
        for (int i = 0; i < 3; i++)
            g_array_append_vals(mesh->corners, &(guint32){bn_model_lexer_index(lexer)}, 1);
    } else if (bn_model_lexer_is(lexer, "weight")) {
        BnVec3 weight = read_weight(lexer, joints);
        g_array_append_val(mesh->weights, weight);
    }
}

static bool add_vertex(BnImport *import, const GArray *weights, Vertex vertex) {
    if (vertex.n_weights > MAX_WEIGHTS_PER_VERTEX ||
        (guint64)vertex.first_weight + vertex.n_weights > weights->len)
        return bn_import_fail(import, "a vertex names weights that are not there");
    BnVec3 sum = {0, 0, 0};
    for (guint i = 0; i < vertex.n_weights; i++)
        sum = bn_add3(sum, g_array_index(weights, BnVec3, vertex.first_weight + i));
    return bn_import_add_point(import, sum);
}

static void read_mesh(BnImport *import, BnModelLexer *lexer, const GArray *joints) {
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(guint32));
    import->material = 0;
    while (bn_model_lexer_next(lexer) && lexer->depth > 0) {
        if (bn_model_lexer_is(lexer, "shader")) {
            size_t size = 0;
            const char *name = bn_model_lexer_text(lexer, &size);
            import->material = bn_import_find_material(import, name, size);
        } else {
            read_statement(lexer, joints, &(Mesh){vertices, weights, corners});
        }
    }
    guint first = import->points->len;
    for (guint i = 0; i < vertices->len; i++)
        if (!add_vertex(import, weights, g_array_index(vertices, Vertex, i))) return;
    for (guint i = 0; i < corners->len; i += 3) {
        const guint32 *at = &g_array_index(corners, guint32, i);
        if (!bn_import_add_triangle(import, first, at[2], at[1], at[0])) return;
    }
}

void bn_read_md5(BnImport *import, BnBytes *bytes) {
    BnModelLexer lexer = bn_model_lexer_of(bytes);
    g_autoptr(GArray) joints = g_array_new(FALSE, FALSE, sizeof(Joint));
    while (!import->fault && bn_model_lexer_next(&lexer)) {
        if (bn_model_lexer_is(&lexer, "joints"))
            read_joints(&lexer, joints);
        else if (bn_model_lexer_is(&lexer, "mesh"))
            read_mesh(import, &lexer, joints);
    }
    bytes->overrun = lexer.depth > 0;
}
