/* A hash table from each BnRenderMesh to its buffer and vertex arrays. */
#include "host/render/gpu_meshes.h"

#include <epoxy/gl.h>

/* A mesh on the GPU. One buffer holds its triangles, then its lines, and then its strokes. */
typedef struct GpuMesh {
    GLuint array, stroke_array, buffer;
    bool used;
} GpuMesh;

static void describe_attribute(GLuint index, GLint count, GLenum type, bool normalized,
                               size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, normalized, sizeof(BnVertex), (const void *)offset);
}

static void describe_stroke_attribute(GLuint index, GLint count, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, type == GL_UNSIGNED_BYTE, sizeof(BnStroke),
                          (const void *)offset);
    glVertexAttribDivisor(index, 1);
}

static void describe_strokes(GpuMesh *gpu_mesh, size_t start) {
    glGenVertexArrays(1, &gpu_mesh->stroke_array);
    glBindVertexArray(gpu_mesh->stroke_array);
    describe_stroke_attribute(0, 3, GL_FLOAT, start + offsetof(BnStroke, from));
    describe_stroke_attribute(1, 3, GL_FLOAT, start + offsetof(BnStroke, to));
    describe_stroke_attribute(2, 4, GL_UNSIGNED_BYTE, start + offsetof(BnStroke, colour));
    describe_stroke_attribute(3, 1, GL_FLOAT, start + offsetof(BnStroke, width));
    describe_stroke_attribute(4, 1, GL_UNSIGNED_INT, start + offsetof(BnStroke, style));
}

static GpuMesh *gpu_mesh_new(const BnRenderMesh *mesh) {
    GpuMesh *gpu_mesh = g_new0(GpuMesh, 1);
    glGenVertexArrays(1, &gpu_mesh->array);
    glBindVertexArray(gpu_mesh->array);
    glGenBuffers(1, &gpu_mesh->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, gpu_mesh->buffer);
    GLsizeiptr triangles = (GLsizeiptr)(mesh->triangles->len * sizeof(BnVertex));
    GLsizeiptr lines = (GLsizeiptr)(mesh->lines->len * sizeof(BnVertex));
    GLsizeiptr strokes = (GLsizeiptr)(mesh->strokes->len * sizeof(BnStroke));
    glBufferData(GL_ARRAY_BUFFER, triangles + lines + strokes, NULL, GL_STATIC_DRAW);
    glBufferSubData(GL_ARRAY_BUFFER, 0, triangles, mesh->triangles->data);
    glBufferSubData(GL_ARRAY_BUFFER, triangles, lines, mesh->lines->data);
    glBufferSubData(GL_ARRAY_BUFFER, triangles + lines, strokes, mesh->strokes->data);
    describe_attribute(0, 3, GL_FLOAT, false, offsetof(BnVertex, at));
    describe_attribute(1, 4, GL_UNSIGNED_BYTE, true, offsetof(BnVertex, colour));
    describe_attribute(2, 3, GL_BYTE, true, offsetof(BnVertex, normal));
    describe_attribute(3, 1, GL_UNSIGNED_BYTE, false, offsetof(BnVertex, marking));
    describe_strokes(gpu_mesh, (size_t)(triangles + lines));
    return gpu_mesh;
}

static void gpu_mesh_free(gpointer data) {
    GpuMesh *gpu_mesh = data;
    glDeleteBuffers(1, &gpu_mesh->buffer);
    glDeleteVertexArrays(1, &gpu_mesh->array);
    glDeleteVertexArrays(1, &gpu_mesh->stroke_array);
    g_free(gpu_mesh);
}

static gboolean gpu_mesh_expires(gpointer mesh G_GNUC_UNUSED, gpointer data,
                                 gpointer user G_GNUC_UNUSED) {
    GpuMesh *gpu_mesh = data;
    bool was_used = gpu_mesh->used;
    gpu_mesh->used = false;
    return !was_used;
}

GHashTable *bn_gpu_meshes_new(void) {
    return g_hash_table_new_full(NULL, NULL, (GDestroyNotify)bn_render_mesh_unref, gpu_mesh_free);
}

void bn_gpu_meshes_expire(GHashTable *meshes) {
    g_hash_table_foreach_remove(meshes, gpu_mesh_expires, NULL);
}

void bn_gpu_meshes_draw(GHashTable *meshes, BnRenderMesh *mesh, BnPrimitives primitives) {
    const GArray *items[] = {mesh->triangles, mesh->lines, mesh->strokes};
    GLsizei count = (GLsizei)items[primitives]->len;
    if (!count) return;
    GpuMesh *gpu_mesh = g_hash_table_lookup(meshes, mesh);
    if (!gpu_mesh) {
        gpu_mesh = gpu_mesh_new(mesh);
        g_hash_table_insert(meshes, bn_render_mesh_ref(mesh), gpu_mesh);
    }
    gpu_mesh->used = true;
    glBindVertexArray(primitives == BN_STROKES ? gpu_mesh->stroke_array : gpu_mesh->array);
    if (primitives == BN_STROKES)
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    else if (primitives == BN_LINES)
        glDrawArrays(GL_LINES, (GLint)mesh->triangles->len, count);
    else
        glDrawArrays(GL_TRIANGLES, 0, count);
}
