/* Tests the model readers with the same triangle in every format, and with damaged files. In map
 * space the triangle runs counter-clockwise through (1, 2, 3), (5, 2, 3) and (1, 8, 11). */
#include "props/import.h"
#include "props/model_cache.h"
#include "tests/map/fixture.h"
#include "tests/props/binary.h"

#define PACKED "b0 b0 b0 b0 b2 b0 b0 b0 b0 b2 b2 b0"
#define SCALE_AND_SHIFT "f2 f3 f4 f1 f2 f3"
#define LWO_POINTS "'PNTS' I36 F1 F3 F2 F5 F3 F2 F1 F11 F8"
#define Y_UP_POINTS "f1 f3 f-2 f5 f3 f-2 f1 f11 f-8"
#define GLTF(buffer)                                                                               \
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"                   \
    "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"  \
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"     \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36" buffer    \
    "}]}"

static const struct {
    const char *assembly, *text;
    bool is_box;
} formats[] = {
    {.assembly = "'IDPO' i6 " SCALE_AND_SHIFT " @48 i1 i2 i2 i3 i1 i1 @84 i0 z4 z36 i1 i2 i1 i0 "
                 "i0 z24 " PACKED},
    {.assembly = "'IDPO' i6 " SCALE_AND_SHIFT " @48 i1 i2 i2 i3 i1 i1 @84 i1 i2 f1 f2 z8 z36 "
                 "i1 i2 i1 i0 i1 i1 z8 f1 z24 " PACKED},
    {.assembly =
         "'IDP2' i8 @24 i3 i0 i1 @52 i68 i80 @68 s2 s1 s0 z6 " SCALE_AND_SHIFT " z16 " PACKED},
    {.assembly = "'IDP3' i15 @84 i1 @100 i108 @108 'IDP3' @188 i3 i1 i108 i0 i0 i120 i144 i2 i1 i0 "
                 "s64 s128 s192 s0 s320 s128 s192 s0 s64 s512 s704 s0"},
    {.assembly = "'INTERQUAKEMODEL~' i2 @44 i1 i3 i124 i1 i144 @124 i0 i0 i7 i3 i156 i2 i1 i0 "
                 "f1 f2 f3 f5 f2 f3 f1 f8 f11"},
    {.assembly =
         "'FORM' I108 'LWO2' 'LAYR' I1 z2 " LWO_POINTS " 'POLS' I14 'FACE' S3 S0 b255 b0 S2 S1 "
         "'LAYR' I0 'PNTS' I12 F99 F99 F99"},
    {.assembly = "'FORM' I66 'LWOB' " LWO_POINTS " 'POLS' I10 S3 S0 S2 S1 S1"},
    {.assembly = "'IDST' i10 @164 i1 i244 @340 f1 f2 f3 f5 f8 f11", .is_box = true},
    {.assembly = "'IDST' i48 @104 f1 f2 f3 f5 f8 f11", .is_box = true},
    {.assembly = "'glTF' i2 i464 i400 'JSON' '" GLTF("") "' @420 i36 'BIN~' " Y_UP_POINTS},
    {.text = GLTF(",\"uri\":\"My%20Points.bin\"")},
    {.text = "\xef\xbb\xbfv 1 3 -2\r\nv 5,0 3 -2e0 # x\rf 1/1 -1//2 \\\n 3\n\tv 1 11 -8"},
    {.text = "*3DSMAX_ASCIIEXPORT 200 *COMMENT \"*MESH_VERTEX {\" *GEOMOBJECT {\n"
             "*NODE_TM { *TM_ROW0 0 1 0 *TM_ROW3 50 50 50 }\n"
             "*MESH { *MESH_VERTEX 0 1 2 3 *MESH_VERTEX 1 5 2 3 *MESH_VERTEX 2 1 8 11\n"
             "*MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 }\n"
             "*MESH_ANIMATION { *MESH { *MESH_VERTEX 0 99 99 99 } } }"},
    /* The joint turns X to Y. */
    {.text = "MD5Version 10 joints { \"a b\" -1 ( 1 2 3 ) ( 0 0 -0.70710678 ) // root\n}\n"
             "mesh { vert 0 ( 0 0 ) 0 1 vert 1 ( 0 0 ) 1 2 vert 2 ( 0 0 ) 3 1 tri 0 2 1 0\n"
             "weight 0 0 1 ( 0 0 0 ) weight 1 0 0.5 ( 0 -2 0 ) weight 2 0 0.5 ( 0 -6 0 )\n"
             "weight 3 0 1 ( 6 0 8 ) }"},
};

static GByteArray *bytes_of_format(int index) {
    const char *text = formats[index].text;
    return text ? g_byte_array_append(g_byte_array_new(), (const guint8 *)text, strlen(text))
                : assemble_bytes(formats[index].assembly);
}

static BnVec3 corner_of(const BnModel *model, size_t index) {
    const float *at = model->triangles + 3 * index;
    return (BnVec3){at[0], at[1], at[2]};
}

START_TEST(every_format_gives_the_same_triangle_whatever_its_name) {
    g_autoptr(GByteArray) bytes = bytes_of_format(_i);
    write_bytes("models/a.model", bytes);
    write_assembled("models/my points.bin", Y_UP_POINTS);
    g_autoptr(BnVfs) files = bn_vfs_new("test.map", NULL, NULL);
    g_autoptr(BnModelCache) models = bn_model_cache_new();
    g_autoptr(GError) error = NULL;
    const BnModel *model = bn_model_cache_get(models, files, "Models\\A.model", &error);
    ck_assert_msg(model, "%s", error->message);
    assert_point(model->bounds.low, 1, 2, 3);
    assert_point(model->bounds.high, 5, 8, 11);
    ck_assert_uint_eq(model->n_triangles, !formats[_i].is_box);
    if (formats[_i].is_box) return;
    BnVec3 a = corner_of(model, 0), b = corner_of(model, 1), c = corner_of(model, 2);
    assert_point(bn_cross3(bn_sub3(b, a), bn_sub3(c, a)), 0, -32, 24);
}
END_TEST

#define ASE_PART(n, name) "*SUBMATERIAL " n " { *MATERIAL_NAME \"" name "\" } "

/* In each, the last triangle has the material "m/b". */
static const struct {
    const char *assembly, *text;
} painted[] = {
    {.assembly = "'IDP2' i8 @20 i1 i3 i0 i1 @44 i132 @52 i68 i80 @68 s2 s1 s0 z6 " SCALE_AND_SHIFT
                 " z16 " PACKED " 'm/b~'"},
    {.assembly = "'IDP3' i15 @84 i1 @100 i108 @108 'IDP3' @184 i1 i3 i1 i108 i144 i0 i120 i212 "
                 "i2 i1 i0 z24 'm/b' @320"},
    {.assembly = "'INTERQUAKEMODEL~' i2 @28 i8 i216 i1 i192 i1 i3 i124 i1 i144 @124 i0 i0 i7 i3 "
                 "i156 i2 i1 i0 z36 i1 i3 i0 i3 i0 i1 '~a~m/b~~'"},
    {.assembly = "'FORM' I108 'LWO2' 'TAGS' I8 'aa~~m/b~' " LWO_POINTS
                 " 'POLS' I20 'FACE' S4 S0 S2 S1 S0 S2 S0 S1 'PTAG' I8 'SURF' S0 S1"},
    {.assembly = "'FORM' I80 'LWOB' 'SRFS' I6 'a~m/b~' " LWO_POINTS " 'POLS' I10 S3 S0 S2 S1 S2"},
    {.text = "v 0 0 0\nusemtl a\nf 1 1 1\nusemtl\tm/b \r\nf 1 1 1"},
    {.text = "*MATERIAL_LIST { *MATERIAL 0 { } *MATERIAL 1 { " ASE_PART("0", "a")
         ASE_PART("1", "m/b") "} } *GEOMOBJECT { *MESH { *MESH_VERTEX 0 1 2 3 "
                              "*MESH_FACE 0: A: 0 B: 0 C: 0 *MESH_MTLID 3 } *MATERIAL_REF 1 }"},
    {.text = "MD5Version 10 joints { \"a\" -1 ( 0 0 0 ) ( 0 0 0 ) } mesh { shader \"m/b\" "
             "vert 0 ( 0 0 ) 0 1 tri 0 0 0 0 weight 0 0 1 ( 0 0 0 ) }"},
    {.text =
         "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
         "\"nodes\":[{\"mesh\":0}],\"materials\":[{\"name\":\"m/b\"}],"
         "\"meshes\":[{\"primitives\":[{\"material\":0,\"attributes\":{\"POSITION\":0}}]}],"
         "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
         "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
         "\"buffers\":[{\"byteLength\":36,\"uri\":\"p.bin\"}]}"},
};

START_TEST(a_triangle_has_the_material_that_its_file_gives_it) {
    if (painted[_i].text)
        write_file("a", painted[_i].text);
    else
        write_assembled("a", painted[_i].assembly);
    write_assembled("p.bin", Y_UP_POINTS);
    g_autoptr(BnVfs) files = bn_vfs_new("test.map", NULL, NULL);
    g_autoptr(BnModelCache) models = bn_model_cache_new();
    g_autoptr(GError) error = NULL;
    const BnModel *model = bn_model_cache_get(models, files, "a", &error);
    ck_assert_msg(model, "%s", error->message);
    ck_assert_str_eq(model->materials[model->material_of[model->n_triangles - 1]].name, "m/b");
}
END_TEST

static char *fault_of(const guint8 *data, size_t size) {
    g_autofree guint8 *ended = g_malloc0(size + 1);
    memcpy(ended, data, size);
    BnImport import = bn_import_bytes((BnBytes){ended, size, false}, &(BnVfsFile){"a", NULL});
    char *fault = g_steal_pointer(&import.fault);
    bn_import_clear(&import);
    return fault;
}

/* What follows the first layer of the LWO2 is not read, and so is not missed. */
START_TEST(a_binary_model_that_is_cut_off_anywhere_is_refused) {
    if (!formats[_i].assembly) return;
    g_autoptr(GByteArray) bytes = bytes_of_format(_i);
    guint unread = strstr(formats[_i].assembly, "LWO2") ? 20 : 0;
    for (guint size = 0; size + unread + 2 < bytes->len; size++) {
        g_autofree char *fault = fault_of(bytes->data, size);
        ck_assert_msg(fault, "at %u", size);
    }
}
END_TEST

static const struct {
    const char *text, *fault;
} damaged[] = {
    {"v 0 0 0\nf 1 2 3", "not there"},
    {"v 0 nan 0", "usable numbers"},
    {"*MESH { *MESH_VERTEX 0 1 2 3", "cut off"},
    {"MD5Version 10 mesh { vert 0 ( 0 0 ) 4294967294 2 }", "weights"},
    {"IDST\1\1\1\1", "versions"},
    {"{\"nodes\":[{\"children\":[1,1]},{}]}", "two parents"},
    {"{\"nodes\":[{\"children\":[1]},{\"children\":[0]}]}", "circle"},
    {"<COLLADA/>", "no known format"},
};

START_TEST(a_damaged_model_says_why) {
    g_autofree char *fault = fault_of((const guint8 *)damaged[_i].text, strlen(damaged[_i].text));
    ck_assert_msg(fault && strstr(fault, damaged[_i].fault), "%s", fault);
}
END_TEST

START_TEST(a_gltf_that_would_overflow_the_stack_is_refused) {
    g_autoptr(GString) json = g_string_new("{\"nodes\":[");
    for (int i = 1; i < 50000; i++)
        g_string_append_printf(json, _i ? "[" : "{\"children\":[%d]},", i);
    g_autofree char *fault = fault_of((const guint8 *)json->str, json->len);
    ck_assert_ptr_nonnull(strstr(fault, "too deeply"));
}
END_TEST

START_TEST(a_gltf_finds_its_buffer_in_its_archive) {
    write_assembled(
        "pak0.pak",
        "'PACK' i12 i128 'm/a/x.gltf' @68 i176 i400 'm/P.bin' @132 i140 i36 " Y_UP_POINTS
        " '" GLTF(",\"uri\":\"../p.bin\"") "' @576");
    g_autoptr(BnVfs) files = bn_vfs_new("test.map", NULL, NULL);
    g_autoptr(BnModelCache) models = bn_model_cache_new();
    g_autoptr(GError) error = NULL;
    const BnModel *model = bn_model_cache_get(models, files, "m/a/x.gltf", &error);
    ck_assert_msg(model, "%s", error->message);
    assert_point(model->bounds.high, 5, 8, 11);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("formats");
    TCase *tests = add_case_in_folder(suite, "formats");
    ADD_TABLE_TEST(tests, every_format_gives_the_same_triangle_whatever_its_name, formats);
    ADD_TABLE_TEST(tests, a_binary_model_that_is_cut_off_anywhere_is_refused, formats);
    ADD_TABLE_TEST(tests, a_triangle_has_the_material_that_its_file_gives_it, painted);
    ADD_TABLE_TEST(tests, a_damaged_model_says_why, damaged);
    tcase_add_loop_test(tests, a_gltf_that_would_overflow_the_stack_is_refused, 0, 2);
    tcase_add_test(tests, a_gltf_finds_its_buffer_in_its_archive);
    return suite;
}
