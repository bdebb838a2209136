/* Writes the export mesh or the fill as an OBJ file, with a material library that has a material
 * for each colour of the fill. */
#include "export/common/palette.h"
#include "export/obj/obj.h"
#include "export/obj/text_private.h"

typedef struct Writer {
    BnExport *export;
    const BnExportOptions *options;
    BnObjText obj;
    BnFill fill; /* of the group that is being written */
    bool has_group;
} Writer;

/* OBJ has no quoting, so a space would end a name, and # or \ would end or continue the line. */
static void make_one_word(char *name) {
    for (; *name; name++)
        if ((guchar)*name <= ' ' || strchr("#\\\x7f", *name)) *name = '_';
}

static void append_word(GString *text, const char *name) {
    size_t start = text->len;
    g_string_append(text, name);
    make_one_word(text->str + start);
}

static void append_material(GString *text, const char *verb, const Writer *writer, BnFill fill) {
    g_string_append(text, verb);
    if (writer->options->material_prefix) append_word(text, writer->options->material_prefix);
    g_string_append_printf(text, "%s\n", bn_fill_name(fill));
}

static void write_materials(const Writer *writer, GString *text) {
    g_string_append(text, "# " BN_EXPORT_SIGNATURE "1\n");
    for (BnFill fill = 0; fill <= BN_FILL_UNUSABLE; fill++) {
        BnSwatch swatch = bn_fill_swatch(fill);
        append_material(text, "\nnewmtl ", writer, fill);
        g_string_append(text, "Kd ");
        bn_append_point(text, bn_scale3((BnVec3){swatch.red, swatch.green, swatch.blue}, 1.0 / 255),
                        " ");
        g_string_append(text, "\nillum 1\n");
        if (writer->options->image_size > 0)
            g_string_append_printf(text, "map_Kd %s.tga\n", bn_fill_name(fill));
    }
}

static Writer start(BnExport *export, const char *path, const BnExportOptions *options) {
    Writer writer = {export, options,
                     .obj = bn_obj_start(bn_export_add_file(export, path), &options->axes)};
    writer.obj.image_size = options->image_size;
    g_autofree char *beside = bn_path_with_extension(path, ".mtl");
    g_autofree char *name = g_path_get_basename(beside);
    char *word = beside + strlen(beside) - strlen(name);
    make_one_word(word);
    g_string_append_printf(writer.obj.text, "mtllib %s\n", word);
    write_materials(&writer, bn_export_add_file(export, beside));
    return writer;
}

/* Starts the group unless it is started already. `agent_set` may be NULL. With several agents, the
 * group's name lists those that may use it. */
static void open_group(Writer *writer, const BnAgentSet *agent_set, unsigned agents) {
    GString *text = writer->obj.text;
    if (writer->has_group) return;
    writer->has_group = true;
    g_string_append_printf(text, "g %s", bn_fill_name(writer->fill));
    for (int i = 0; agent_set && agent_set->count > 1 && i < agent_set->count; i++) {
        if (!(agents >> i & 1)) continue;
        g_string_append_c(text, '+');
        append_word(text, agent_set->agents[i].name);
    }
    append_material(text, "\nusemtl ", writer, writer->fill);
}

static void add_face(Writer *writer, BnPolygon shape, BnField height) {
    BnVec3 points[BN_POLYGON_MAX_POINTS];
    for (int i = 0; i < shape.count; i++)
        points[i] = bn_add3(bn_with_z(shape.points[i], bn_field_at(height, shape.points[i])),
                            writer->options->shift);
    writer->export->n_polygons++;
    if (!writer->options->triangulates) {
        bn_obj_add_face(&writer->obj, points, shape.count);
        return;
    }
    for (int i = 2; i < shape.count; i++)
        bn_obj_add_face(&writer->obj, (BnVec3[]){points[0], points[i - 1], points[i]}, 3);
}

static void add_part(const BnPatch *part, const BnVerdict *verdict, void *user) {
    Writer *writer = user;
    if (bn_fill_of(verdict) != writer->fill) return;
    open_group(writer, NULL, 0);
    add_face(writer, part->shape, part->floor);
}

static void add_fill(Writer *writer, const BnGround *ground, const BnProfile *profile,
                     BnFill fill) {
    writer->fill = fill;
    writer->has_group = false;
    for (size_t i = 0; i < bn_ground_summary(ground)->n_patches; i++)
        bn_fill_patch(bn_ground_patch(ground, i), profile, add_part, writer);
}

static bool check_extension(const char *path, GError **error) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return !g_str_has_suffix(lower, ".mtl") ||
           bn_export_fail(error, BN_EXPORT_ERROR_OPTION,
                          "an OBJ file cannot end in .mtl, since its materials do");
}

void bn_write_mesh_obj(BnMeshJob *job) {
    if (!check_extension(job->path, &job->error)) return;
    const BnExportMesh *mesh = &job->mesh;
    Writer writer = start(job->export, job->path, job->options);
    for (int index = 0; index < mesh->kinds.count; index++) {
        const BnFaceKind *kind = &mesh->kinds.at[index];
        writer.fill = bn_fill_of(
            &(BnVerdict){.use = kind->crouched ? BN_CROUCH : BN_OPEN, .water = kind->water});
        writer.has_group = false;
        for (int i = 0; i < mesh->faces.count; i++) {
            if (mesh->faces.at[i].kind != index) continue;
            open_group(&writer, &job->agent_set, kind->agents);
            add_face(&writer, mesh->faces.at[i].shape, mesh->faces.at[i].height);
        }
    }
    add_fill(&writer, bn_router_ground(job->agent_set.agents[job->agent_set.order[0]].router),
             &bn_agent_set_narrowest(&job->agent_set)->agent->profile, BN_FILL_UNUSABLE);
}

bool bn_write_fill_obj(BnExport *export, const char *path, const BnGround *ground,
                       const BnProfile *profile, const BnExportOptions *options, GError **error) {
    if (!check_extension(path, error)) return false;
    Writer writer = start(export, path, options);
    for (BnFill fill = 0; fill <= BN_FILL_UNUSABLE; fill++)
        add_fill(&writer, bn_ground_for(ground, profile->passes_clip), profile, fill);
    return true;
}
