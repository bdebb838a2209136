/* A forward renderer with 4x multisampling. Its passes are the grid plane, ghosts, opaque faces,
 * translucent faces with the addons' overlays, what is overhead, strokes, and outlines. The
 * programs are in shaders/. */
#include "host/render/renderer.h"

#include <epoxy/gl.h>
#include <gio/gio.h>

#include "host/render/gpu_meshes.h"
#include "host/render/picking.h"

enum { SAMPLES = 4 };

typedef enum Program {
    SURFACE,
    PLAIN,
    OVERLAY,
    LINE,
    GRID_PLANE,
    STROKE,
    GHOST,
    TINT,
    N_PROGRAMS
} Program;

static const char *const SHADERS[N_PROGRAMS][2] = {
    [SURFACE] = {"mesh.vert", "surface.frag"},
    [PLAIN] = {"mesh.vert", "plain.frag"},
    [OVERLAY] = {"mesh.vert", "overlay.frag"},
    [LINE] = {"line.vert", "plain.frag"},
    [GRID_PLANE] = {"grid_plane.vert", "grid_plane.frag"},
    [STROKE] = {"stroke.vert", "stroke.frag"},
    [GHOST] = {"mesh.vert", "ghost.frag"},
    [TINT] = {"mesh.vert", "plain.frag"},
};

/* GtkGLArea's own framebuffer has one sample a pixel, so antialiased frames are drawn into this one
 * and then resolved. */
typedef struct MsaaTarget {
    GLuint framebuffer, buffers[2];
    GLint width, height;
} MsaaTarget;

struct BnRenderer {
    GLuint programs[N_PROGRAMS];
    GHashTable *gpu_meshes;
    GLuint empty_array; /* core OpenGL needs a vertex array even with no attributes */
    MsaaTarget msaa;
    bool is_software;
};

/* ---- Programs ---- */

static void attach_shader(GLuint program, GLenum stage, const char *name) {
    g_autofree char *path = g_strconcat("/brushnav/shaders/", name, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
    const char *source = g_bytes_get_data(bytes, NULL);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static bool link_program(GLuint program, const char *const shaders[2], GError **error) {
    attach_shader(program, GL_VERTEX_SHADER, shaders[0]);
    attach_shader(program, GL_FRAGMENT_SHADER, shaders[1]);
    attach_shader(program, GL_FRAGMENT_SHADER, "grid.frag");
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return true;
    char log[512] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "the driver refuses %s with %s: %s",
                shaders[0], shaders[1], log);
    return false;
}

static GLint uniform_in(const BnRenderer *renderer, Program program, const char *name) {
    glUseProgram(renderer->programs[program]);
    return glGetUniformLocation(renderer->programs[program], name);
}

static void set_vector(GLint uniform, BnVec3 vector) {
    glUniform3f(uniform, (float)vector.x, (float)vector.y, (float)vector.z);
}

static void set_point(GLint uniform, BnVec3 point, double w) {
    glUniform4f(uniform, (float)point.x, (float)point.y, (float)point.z, (float)w);
}

static void set_heights(const BnRenderer *renderer, BnRange heights) {
    /* A floor that lies just at the lowest height is drawn. */
    double limit = 2 * BN_MAX_COORDINATE;
    float lowest = (float)bn_clamp(heights.low - BN_TOL_LIMIT, -limit, limit);
    float highest = (float)bn_clamp(heights.high, -limit, limit);
    for (Program i = 0; i < N_PROGRAMS; i++)
        glUniform2f(uniform_in(renderer, i, "heights"), lowest, highest);
}

static void set_opacity(const BnRenderer *renderer, Program program, float opacity) {
    glUniform1f(uniform_in(renderer, program, "opacity"), opacity);
}

static void set_uniforms(const BnRenderer *renderer, const BnRenderFrame *frame) {
    const BnCamera *camera = frame->camera;
    mat4 world_to_clip;
    bn_camera_matrix(camera, world_to_clip);
    bool is_flat = bn_camera_is_orthographic(camera);
    BnVec3 eye = is_flat ? bn_scale3(bn_camera_forward(camera), -1) : bn_camera_eye(camera);
    for (Program i = 0; i < N_PROGRAMS; i++) {
        glUniformMatrix4fv(uniform_in(renderer, i, "world_to_clip"), 1, GL_FALSE, world_to_clip[0]);
        set_point(uniform_in(renderer, i, "eye"), eye, is_flat ? 0 : 1);
        glUniform1f(uniform_in(renderer, i, "grid"), (float)frame->grid);
        glUniform2f(uniform_in(renderer, i, "screen"), (float)camera->screen.x,
                    (float)camera->screen.y);
        glUniform1i(uniform_in(renderer, i, "hidden_kinds"),
                    i == OVERLAY || i == GHOST || i == TINT ? 0 : (GLint)frame->hidden_kinds);
        set_opacity(renderer, i, 1);
    }
    set_heights(renderer, frame->heights);
}

/* The LINE program draws a mesh's lines, STROKE its strokes, and the others its triangles. */
static void draw_mesh(BnRenderer *renderer, BnRenderMesh *mesh, Program program) {
    if (!mesh) return;
    glUseProgram(renderer->programs[program]);
    bn_gpu_meshes_draw(renderer->gpu_meshes, mesh,
                       program == STROKE ? BN_STROKES
                       : program == LINE ? BN_LINES
                                         : BN_TRIANGLES);
}

/* ---- Frames ---- */

/* Without a graphics card, a frame that is soon replaced does without the finer passes. */
static bool is_hurried(const BnRenderer *renderer, const BnRenderFrame *frame) {
    return frame->is_moving && renderer->is_software;
}

static void clear(void) {
    glDepthMask(GL_TRUE);
    glClearColor((BN_BACKGROUND_RGB >> 16) / 255.0F, (BN_BACKGROUND_RGB >> 8 & 255) / 255.0F,
                 (BN_BACKGROUND_RGB & 255) / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void set_enabled(GLenum feature, bool enabled) {
    (enabled ? glEnable : glDisable)(feature);
}

static void cut_at_heights(bool cut) {
    set_enabled(GL_CLIP_DISTANCE0, cut);
    set_enabled(GL_CLIP_DISTANCE1, cut);
}

static void blend(void) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

/* The grid plane is drawn first, behind everything. Depth is clamped, since the plane extends past
 * the near and far planes, which fit the level alone. */
static void draw_grid_plane(const BnRenderer *renderer, const BnRenderFrame *frame) {
    enum { RADIUS_PER_DISTANCE = 6 };
    const BnCamera *camera = frame->camera;
    bool is_flat = bn_camera_is_orthographic(camera);
    if (!is_flat && isnan(frame->grid_height)) return;
    blend();
    cut_at_heights(false);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_CLAMP);
    set_point(uniform_in(renderer, GRID_PLANE, "plane"),
              is_flat ? camera->target : bn_with_z(bn_xy(camera->target), frame->grid_height),
              camera->distance * RADIUS_PER_DISTANCE);
    set_vector(uniform_in(renderer, GRID_PLANE, "across"),
               is_flat ? bn_camera_axes(camera).right : (BnVec3){1, 0, 0});
    set_vector(uniform_in(renderer, GRID_PLANE, "along"),
               is_flat ? bn_camera_axes(camera).up : (BnVec3){0, 1, 0});
    glBindVertexArray(renderer->empty_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisable(GL_DEPTH_CLAMP);
}

/* Ghosts lie behind everything, so that those of higher floors do not veil the one that is shown.
 */
static void draw_ghosts(BnRenderer *renderer, const BnRenderFrame *frame) {
    BnRange outside[] = {{-INFINITY, frame->heights.low - 2 * BN_TOL_LIMIT},
                         {frame->heights.high, INFINITY}};
    blend();
    cut_at_heights(true);
    glDisable(GL_DEPTH_TEST);
    for (size_t k = 0; k < G_N_ELEMENTS(outside); k++) {
        if (bn_range_is_empty(outside[k])) continue;
        set_heights(renderer, outside[k]);
        for (guint i = 0; i < frame->overlays->len; i++) {
            BnRenderMesh *mesh = frame->overlays->pdata[i];
            if (mesh->flags & BN_DRAWING_HAS_GHOST) draw_mesh(renderer, mesh, GHOST);
        }
    }
    set_heights(renderer, frame->heights);
}

/* The part of the overhead layer that lies between these heights. */
static void draw_overhead(BnRenderer *renderer, const BnRenderFrame *frame, BnRange heights,
                          Program program) {
    BnRenderMesh *mesh = frame->layers[BN_LAYER_OVERHEAD];
    heights = bn_range_common(heights, frame->heights);
    if (!mesh || bn_range_is_empty(heights) || heights.low > frame->camera->world.high.z) return;
    set_heights(renderer, heights);
    draw_mesh(renderer, mesh, program);
    set_heights(renderer, frame->heights);
}

/* A polygon offset pushes faces back, so that coplanar overlays and lines do not z-fight with them.
 */
static void draw_opaque(BnRenderer *renderer, const BnRenderFrame *frame) {
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    cut_at_heights(true);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 16);
    draw_mesh(renderer, frame->layers[BN_LAYER_OPAQUE], SURFACE);
    draw_overhead(renderer, frame, (BnRange){frame->eye_height, INFINITY}, SURFACE);
    glPolygonOffset(1.25F, 8); /* a door wins over a wall that is flush with it */
    draw_mesh(renderer, frame->layers[BN_LAYER_MOVERS], SURFACE);
    glPolygonOffset(2.5F, 64); /* a wall wins over sky that is flush with it */
    draw_mesh(renderer, frame->layers[BN_LAYER_SKY], PLAIN);
}

/* Core OpenGL has no wide lines, so they are drawn twice more, shifted by a pixel. */
static void draw_bold_lines(BnRenderer *renderer, BnRenderMesh *mesh) {
    if (!mesh || !mesh->lines->len) return;
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    for (int pass = 2; pass >= 0; pass--) {
        glViewport(viewport[0] + (pass == 2), viewport[1] + (pass == 1), viewport[2], viewport[3]);
        draw_mesh(renderer, mesh, LINE);
    }
}

/* From far over the level, a tint on tall walls tells of the ground behind them. From near by it
 * would only confuse. */
static void draw_ground_behind_walls(BnRenderer *renderer, const BnRenderFrame *frame) {
    enum { MIN_PIXEL_SIZE = 3 }; /* u */
    const BnCamera *camera = frame->camera;
    if (!frame->layers[BN_LAYER_OVERHEAD] || camera->view != BN_VIEW_ORBIT ||
        bn_camera_pixel_size(camera, camera->target) < MIN_PIXEL_SIZE)
        return;
    set_opacity(renderer, TINT, 0.3F);
    glDepthFunc(GL_GREATER);
    for (guint i = 0; i < frame->overlays->len; i++) {
        BnRenderMesh *mesh = frame->overlays->pdata[i];
        if (mesh->flags & BN_DRAWING_SHOWS_THROUGH) draw_mesh(renderer, mesh, TINT);
    }
    glDepthFunc(GL_LESS);
}

/* Overlays go over liquids and the selection's tint, so that their colours stay true. */
static void draw_translucent(BnRenderer *renderer, const BnRenderFrame *frame) {
    blend();
    glDepthMask(GL_FALSE);
    glPolygonOffset(1, 4);
    if (!is_hurried(renderer, frame)) draw_ground_behind_walls(renderer, frame);
    draw_mesh(renderer, frame->layers[BN_LAYER_LIQUID], PLAIN);
    draw_mesh(renderer, frame->selection, PLAIN);
    for (guint i = 0; i < frame->overlays->len; i++)
        draw_mesh(renderer, frame->overlays->pdata[i], OVERLAY);
    for (int layer = 0; layer < BN_N_LAYERS; layer++)
        if (layer == BN_LAYER_OPAQUE || layer > BN_LAYER_MARKERS)
            draw_mesh(renderer, frame->layers[layer], LINE);
    draw_overhead(renderer, frame, (BnRange){frame->eye_height, INFINITY}, LINE);
    for (guint i = 0; i < frame->overlays->len; i++)
        draw_bold_lines(renderer, frame->overlays->pdata[i]);
    if (is_hurried(renderer, frame))
        draw_mesh(renderer, frame->layers[BN_LAYER_MOVERS], LINE);
    else
        draw_bold_lines(renderer, frame->layers[BN_LAYER_MOVERS]);
    draw_mesh(renderer, frame->layers[BN_LAYER_MARKERS], PLAIN);
    draw_mesh(renderer, frame->layers[BN_LAYER_MARKERS], LINE);
}

static void draw_seen_through(BnRenderer *renderer, const BnRenderFrame *frame) {
    set_opacity(renderer, PLAIN, 0.06F);
    set_opacity(renderer, LINE, 0.3F);
    draw_overhead(renderer, frame, (BnRange){-INFINITY, frame->eye_height}, PLAIN);
    draw_overhead(renderer, frame, (BnRange){-INFINITY, frame->eye_height}, LINE);
    set_opacity(renderer, PLAIN, 1);
    /* From the side, the nearest room would hide all the others. */
    if (frame->camera->view > BN_VIEW_TOP) {
        set_opacity(renderer, LINE, 0.5F);
        glDepthFunc(GL_GREATER);
        draw_mesh(renderer, frame->layers[BN_LAYER_OPAQUE], LINE);
        draw_mesh(renderer, frame->layers[BN_LAYER_MOVERS], LINE);
        draw_mesh(renderer, frame->layers[BN_LAYER_MARKERS], LINE);
        glDepthFunc(GL_LESS);
    }
    set_opacity(renderer, LINE, 1);
}

static void draw_strokes_where(BnRenderer *renderer, const BnRenderFrame *frame, GLenum depth_test,
                               float opacity) {
    set_opacity(renderer, STROKE, opacity);
    glDepthFunc(depth_test);
    for (guint i = 0; i < frame->overlays->len; i++)
        draw_mesh(renderer, frame->overlays->pdata[i], STROKE);
}

static void draw_strokes(BnRenderer *renderer, const BnRenderFrame *frame) {
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_CLAMP);
    draw_strokes_where(renderer, frame, GL_GEQUAL, 0.3F);
    draw_strokes_where(renderer, frame, GL_LESS, 1);
    glDisable(GL_DEPTH_CLAMP);
}

/* Draws the selection's outline, its targets and the guide. Hidden parts of the outline show
 * faintly. */
static void draw_outlines(BnRenderer *renderer, const BnRenderFrame *frame) {
    draw_bold_lines(renderer, frame->selection);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_CLAMP); /* a drag may take them past the near or far plane */
    set_heights(renderer, BN_ALL_HEIGHTS);
    glEnable(GL_CLIP_DISTANCE0); /* it drops the strokes that are behind the eye */
    draw_mesh(renderer, frame->targets, STROKE);
    cut_at_heights(false);
    draw_mesh(renderer, frame->guide, PLAIN);
    draw_bold_lines(renderer, frame->guide);
    glBlendColor(0, 0, 0, 0.35F);
    glBlendFuncSeparate(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_ZERO, GL_ONE);
    draw_mesh(renderer, frame->selection, LINE);
    glDisable(GL_DEPTH_CLAMP);
}

static void bind_msaa_target(MsaaTarget *msaa) {
    static const GLenum formats[2] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    static const GLenum attachments[2] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    glBindFramebuffer(GL_FRAMEBUFFER, msaa->framebuffer);
    if (msaa->width == viewport[2] && msaa->height == viewport[3]) return;
    msaa->width = viewport[2];
    msaa->height = viewport[3];
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, msaa->buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, SAMPLES, formats[i], msaa->width,
                                         msaa->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  msaa->buffers[i]);
    }
}

static void resolve_msaa_target(const MsaaTarget *msaa, GLuint target) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glBlitFramebuffer(0, 0, msaa->width, msaa->height, 0, 0, msaa->width, msaa->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
}

void bn_renderer_draw(BnRenderer *renderer, const BnRenderFrame *frame) {
    GLint target;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    bool smooth = !is_hurried(renderer, frame);
    if (smooth) bind_msaa_target(&renderer->msaa);
    set_uniforms(renderer, frame);
    clear();
    draw_grid_plane(renderer, frame);
    draw_ghosts(renderer, frame);
    draw_opaque(renderer, frame);
    draw_translucent(renderer, frame);
    draw_seen_through(renderer, frame);
    draw_strokes(renderer, frame);
    draw_outlines(renderer, frame);
    if (smooth) resolve_msaa_target(&renderer->msaa, (GLuint)target);
    bn_gpu_meshes_expire(renderer->gpu_meshes);
}

BnRenderer *bn_renderer_new(GError **error) {
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "the driver offers only %s",
                    glGetString(GL_VERSION));
        return NULL;
    }
    BnRenderer *renderer = g_new0(BnRenderer, 1);
    renderer->gpu_meshes = bn_gpu_meshes_new();
    renderer->is_software = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
    glGenVertexArrays(1, &renderer->empty_array);
    glGenFramebuffers(1, &renderer->msaa.framebuffer);
    glGenRenderbuffers(2, renderer->msaa.buffers);
    for (int i = 0; i < N_PROGRAMS; i++) {
        renderer->programs[i] = glCreateProgram();
        if (link_program(renderer->programs[i], SHADERS[i], error)) continue;
        bn_renderer_free(renderer);
        return NULL;
    }
    return renderer;
}

void bn_renderer_free(BnRenderer *renderer) {
    g_hash_table_unref(renderer->gpu_meshes);
    glDeleteVertexArrays(1, &renderer->empty_array);
    glDeleteFramebuffers(1, &renderer->msaa.framebuffer);
    glDeleteRenderbuffers(2, renderer->msaa.buffers);
    for (int i = 0; i < N_PROGRAMS; i++) glDeleteProgram(renderer->programs[i]);
    g_free(renderer);
}
