/* Reads 3ds Max's ASE. Its vertices are Z-up and already transformed, so q3map2 and Doom 3 take
 * them as they are and ignore the nodes' matrices. */
#include "props/lexer.h"
#include "props/reader.h"

/* As in "0: A: 4 B: 5 C: 6". */
static void add_face(BnImport *import, BnModelLexer *lexer, guint first) {
    guint32 corners[3];
    bn_model_lexer_next(lexer);
    for (int i = 0; i < 3; i++) {
        bn_model_lexer_next(lexer);
        corners[i] = bn_model_lexer_index(lexer);
    }
    bn_import_add_triangle(import, first, corners[0], corners[1], corners[2]);
}

static void skip_block(BnModelLexer *lexer) {
    int depth = lexer->depth;
    while (bn_model_lexer_next(lexer) && lexer->depth > depth) continue;
}

/* A material of the list, whose submaterials follow it among the import's. */
typedef struct Material {
    guint16 index, n_parts;
} Material;

static void read_material_list(BnImport *import, BnModelLexer *lexer, GArray *materials) {
    int depth = lexer->depth;
    guint16 current = 0;
    bool is_diffuse = false;
    while (bn_model_lexer_next(lexer) && lexer->depth > depth) {
        bool is_part = bn_model_lexer_is(lexer, "*SUBMATERIAL") && materials->len;
        size_t size = 0;
        if (is_part || bn_model_lexer_is(lexer, "*MATERIAL")) {
            current = bn_import_add_material(import, "", 0);
            if (!current) continue;
            if (is_part)
                g_array_index(materials, Material, materials->len - 1).n_parts++;
            else
                g_array_append_vals(materials, &(Material){current, 0}, 1);
        } else if (bn_model_lexer_is(lexer, "*MATERIAL_NAME") && current) {
            const char *name = bn_model_lexer_text(lexer, &size);
            BnMaterial *material = &g_array_index(import->materials, BnMaterial, current);
            g_free(material->name);
            material->name = g_strndup(name, MIN(size, BN_IMPORT_MAX_NAME));
        } else if (bn_model_lexer_is(lexer, "*BITMAP") && is_diffuse) {
            const char *image = bn_model_lexer_text(lexer, &size);
            bn_import_set_image(import, current, image, size);
        } else if (bn_model_lexer_is(lexer, "*MAP_DIFFUSE")) {
            is_diffuse = true;
        } else if (bn_model_lexer_is(lexer, "}")) {
            is_diffuse = false;
        }
    }
}

/* An object names its material after its faces, which hold the numbers of their submaterials until
 * then. */
static void end_object(BnImport *import, guint first, const GArray *materials, guint32 reference) {
    Material material =
        reference < materials->len ? g_array_index(materials, Material, reference) : (Material){0};
    for (guint i = first; i < import->material_of->len; i++) {
        guint16 *slot = &g_array_index(import->material_of, guint16, i);
        *slot = (guint16)(material.index + (material.n_parts ? 1 + *slot % material.n_parts : 0));
    }
}

void bn_read_ase(BnImport *import, BnBytes *bytes) {
    BnModelLexer lexer = bn_model_lexer_of(bytes);
    g_autoptr(GArray) materials = g_array_new(FALSE, FALSE, sizeof(Material));
    guint first = 0, first_triangle = 0;
    guint32 reference = 0;
    while (!import->fault && bn_model_lexer_next(&lexer)) {
        guint count = import->triangles->len;
        if (bn_model_lexer_is(&lexer, "*MESH")) {
            first = import->points->len;
        } else if (bn_model_lexer_is(&lexer, "*MESH_ANIMATION")) {
            skip_block(&lexer);
        } else if (bn_model_lexer_is(&lexer, "*MESH_FACE")) {
            add_face(import, &lexer, first);
        } else if (bn_model_lexer_is(&lexer, "*MESH_VERTEX")) {
            bn_model_lexer_next(&lexer);
            bn_import_add_point(import, bn_model_lexer_point(&lexer));
        } else if (bn_model_lexer_is(&lexer, "*MESH_MTLID") && count > first_triangle) {
            bn_import_assign_material(import, count - 1, count,
                                      (guint16)bn_model_lexer_index(&lexer));
        } else if (bn_model_lexer_is(&lexer, "*MATERIAL_LIST") && !materials->len) {
            read_material_list(import, &lexer, materials);
        } else if (bn_model_lexer_is(&lexer, "*MATERIAL_REF")) {
            reference = bn_model_lexer_index(&lexer);
        } else if (bn_model_lexer_is(&lexer, "*GEOMOBJECT")) {
            end_object(import, first_triangle, materials, reference);
            first_triangle = count;
            reference = 0;
        }
    }
    end_object(import, first_triangle, materials, reference);
    bytes->overrun = !import->fault && lexer.depth > 0;
}
