/* Doom 3's md5mesh, which is Z-up, in the pose that its joints are given in. */
#include "props/lexer.h"
#include "props/reader.h"

enum { MOST_WEIGHTS_OF_A_VERTEX = 64 };

/* `turn` is the vector part of a unit quaternion whose w is negative. */
typedef struct Joint {
    BnVec3 position, turn;
} Joint;

typedef struct Vertex {
    guint32 first_weight, n_weights;
} Vertex;

/* A vertex is the sum of its weights, each of which is already placed and scaled. */
typedef struct Mesh {
    GArray *vertices; /* Vertex */
    GArray *weights;  /* BnVec3 */
    GArray *corners;  /* guint32, clockwise */
} Mesh;

static void read_joints(BnWords *words, GArray *joints) {
    bn_words_next(words);
    while (joints->len < BN_IMPORT_MOST_PARTS && bn_words_next(words) && words->depth > 0) {
        Joint joint;
        bn_words_next(words); /* its parent */
        joint.position = bn_words_point(words);
        joint.turn = bn_words_point(words);
        g_array_append_val(joints, joint);
    }
}

static BnVec3 placed(Joint joint, BnVec3 point) {
    double w = -sqrt(bn_max(0, 1 - bn_dot3(joint.turn, joint.turn)));
    BnVec3 twice = bn_scale3(bn_cross3(joint.turn, point), 2);
    BnVec3 turned = bn_add3(bn_along3(point, twice, w), bn_cross3(joint.turn, twice));
    return bn_add3(joint.position, turned);
}

static BnVec3 read_weight(BnWords *words, const GArray *joints) {
    bn_words_next(words);
    guint32 joint = bn_words_index(words);
    double share = bn_words_number(words);
    BnVec3 point = bn_words_point(words);
    if (joint >= joints->len) return (BnVec3){NAN, NAN, NAN};
    return bn_scale3(placed(g_array_index(joints, Joint, joint), point), share);
}

static void read_statement(BnWords *words, const GArray *joints, Mesh *mesh) {
    if (bn_word_is(words, "vert")) {
        Vertex vertex;
        bn_words_skip(words, 3);
        vertex.first_weight = bn_words_index(words);
        vertex.n_weights = bn_words_index(words);
        g_array_append_val(mesh->vertices, vertex);
    } else if (bn_word_is(words, "tri")) {
        bn_words_next(words);
        for (int i = 0; i < 3; i++)
            g_array_append_vals(mesh->corners, &(guint32){bn_words_index(words)}, 1);
    } else if (bn_word_is(words, "weight")) {
        BnVec3 weight = read_weight(words, joints);
        g_array_append_val(mesh->weights, weight);
    }
}

static bool add_vertex(BnImport *import, const GArray *weights, Vertex vertex) {
    if (vertex.n_weights > MOST_WEIGHTS_OF_A_VERTEX ||
        (guint64)vertex.first_weight + vertex.n_weights > weights->len)
        return bn_import_fail(import, "a vertex names weights that are not there");
    BnVec3 sum = {0, 0, 0};
    for (guint i = 0; i < vertex.n_weights; i++)
        sum = bn_add3(sum, g_array_index(weights, BnVec3, vertex.first_weight + i));
    return bn_import_add_point(import, sum);
}

static void read_mesh(BnImport *import, BnWords *words, const GArray *joints) {
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(guint32));
    while (bn_words_next(words) && words->depth > 0)
        read_statement(words, joints, &(Mesh){vertices, weights, corners});
    guint first = import->points->len;
    for (guint i = 0; i < vertices->len; i++)
        if (!add_vertex(import, weights, g_array_index(vertices, Vertex, i))) return;
    for (guint i = 0; i < corners->len; i += 3) {
        const guint32 *at = &g_array_index(corners, guint32, i);
        if (!bn_import_add_triangle(import, first, at[2], at[1], at[0])) return;
    }
}

void bn_read_md5(BnImport *import, BnBytes *bytes) {
    BnWords words = bn_words_of(bytes);
    g_autoptr(GArray) joints = g_array_new(FALSE, FALSE, sizeof(Joint));
    while (!import->fault && bn_words_next(&words)) {
        if (bn_word_is(&words, "joints"))
            read_joints(&words, joints);
        else if (bn_word_is(&words, "mesh"))
            read_mesh(import, &words, joints);
    }
    bytes->overrun = words.depth > 0;
}
