/* Exports the fill as an OBJ, and generates a small TGA image and a material for each of its
 * colours. */
#include "integrations/overlay/fill_model.h"

#include "export/common/palette.h"
#include "export/common/writing.h"
#include "export/export.h"

#define MODEL_FOLDER "models/brushnav/"
#define TEXTURE_FOLDER "textures/brushnav/"
#define FLOOR_OFFSET 1.0 /* map units above the floor, against z-fighting */
#define HATCH_PERIOD 8.0 /* u */
enum { IMAGE_SIDE = 16, TRANSLUCENT = 140 };

char *bn_overlay_model_name(const char *name) {
    /* An entity's key cannot hold a quote, and not every editor's file system takes the rest. */
    g_autofree char *word = g_strdelimit(g_strdup(name), " \t\r\n\"'\\#:", '_');
    return g_strconcat(MODEL_FOLDER, word, ".obj", NULL);
}

static GString *add_file(BnExport *export, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return bn_export_add_file(export, path);
}

/* An uncompressed TGA of 32 bits, which every one of these editors reads. */
static void append_image(GString *bytes, BnSwatch colour, bool is_hatched) {
    const char header[18] = {[2] = 2, [12] = IMAGE_SIDE, [14] = IMAGE_SIDE, [16] = 32, [17] = 8};
    g_string_append_len(bytes, header, sizeof header);
    for (int y = 0; y < IMAGE_SIDE; y++) {
        for (int x = 0; x < IMAGE_SIDE; x++) {
            /* More than half of the hatch is opaque, so that it stays visible when it is averaged
             * at a distance. */
            uint8_t stripe = (x + y) % IMAGE_SIDE < IMAGE_SIDE * 5 / 8 ? UINT8_MAX : 0;
            uint8_t texel[] = {colour.blue, colour.green, colour.red,
                               is_hatched ? stripe : TRANSLUCENT};
            g_string_append_len(bytes, (const char *)texel, sizeof texel);
        }
    }
}

/* `mtr` may be NULL. */
static void add_material(BnExport *export, const char *folder, const BnOverlayStyle *style,
                         const char *name, BnSwatch colour, GString *mtr) {
    g_autofree char *texture =
        g_strconcat(style->is_hatched ? MODEL_FOLDER : TEXTURE_FOLDER, name, NULL);
    g_autofree char *image = g_strconcat(texture, ".tga", NULL);
    append_image(add_file(export, folder, image), colour, style->is_hatched);
    if (mtr)
        g_string_append_printf(mtr,
                               "\n%s\n{\n\tqer_editorimage %s\n\ttranslucent\n\tnonsolid\n"
                               "\tnoshadows\n\ttwosided\n\tpolygonOffset 1\n"
                               "\t{\n\t\tblend blend\n\t\tmap %s\n\t}\n}\n",
                               texture, texture, texture);
}

void bn_overlay_add_materials(BnExport *export, const char *folder, const BnOverlayStyle *style) {
    GString *mtr = style->has_mtr ? add_file(export, folder, "materials/brushnav.mtr") : NULL;
    if (mtr) g_string_append(mtr, "// " BN_EXPORT_SIGNATURE "1\n");
    for (BnFill fill = 0; fill <= BN_FILL_UNUSABLE; fill++)
        add_material(export, folder, style, bn_fill_name(fill), bn_fill_swatch(fill), mtr);
    /* DarkRadiant's scripts draw routes in magenta, unlike any fill or selection. */
    if (mtr) add_material(export, folder, style, "line", (BnSwatch){NULL, 255, 0, 255}, mtr);
}

BnExport *bn_overlay_export(const char *folder, const char *name, const BnOverlayStyle *style,
                            BnVec3 origin, const BnGround *ground, const BnProfile *profile,
                            GError **error) {
    g_autofree char *model = bn_overlay_model_name(name);
    g_autofree char *path = g_build_filename(folder, model, NULL);
    BnExportOptions options = {.axes = style->axes,
                               .shift = bn_sub3((BnVec3){0, 0, FLOOR_OFFSET}, origin),
                               .triangulates = style->needs_triangles,
                               .material_prefix = style->is_hatched ? NULL : TEXTURE_FOLDER,
                               .image_size = style->is_hatched ? HATCH_PERIOD : 0};
    BnExport *export = bn_export_fill(path, ground, profile, &options, error);
    if (!export) return NULL;
    bn_overlay_add_materials(export, folder, style);
    return export;
}
