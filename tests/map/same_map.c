/* Compares every member of a map with that of a fresh parse. */
#include "tests/map/same_map.h"

#include "map/read/read.h"
#include "tests/suite.h"

/* Not ck_assert, which writes to a file even when it holds. */
#define SAME(member)                                                                               \
    if (a->member != b->member) ck_abort_msg("%s differs from a fresh parse's", #member)
#define SAME_TEXT(member)                                                                          \
    if (g_strcmp0(a->member, b->member) != 0) ck_abort_msg("%s differs", #member)
#define SAME_ITEMS(member, count)                                                                  \
    if ((count) > 0 && memcmp(a->member, b->member, sizeof *a->member * (size_t)(count)) != 0)     \
    ck_abort_msg("%s differ from a fresh parse's", #member)
#define SAME_PLACE()                                                                               \
    SAME(line);                                                                                    \
    SAME(span.start);                                                                              \
    SAME(span.end)

static void compare_sheets(const BnBrushSheet *a, const BnBrushSheet *b) {
    SAME(texture);
    SAME(passable);
    SAME(sheet.n_rows);
    SAME(sheet.n_columns);
    SAME(sheet.row_cuts);
    SAME(sheet.column_cuts);
    SAME_ITEMS(sheet.points, a->sheet.n_rows * a->sheet.n_columns);
}

static void compare_flags(const BnFaceFlags *a, const BnFaceFlags *b) {
    SAME(given);
    SAME(contents);
    SAME(surface);
}

static void compare_brushes(const BnBrush *a, const BnBrush *b) {
    SAME_PLACE();
    SAME(n_planes);
    SAME(n_sheets);
    SAME(n_dropped);
    SAME(syntax);
    SAME(flaw);
    SAME(omitted);
    SAME_ITEMS(planes, a->n_planes);
    SAME_ITEMS(faces, a->n_planes);
    if (!a->flags != !b->flags) ck_abort_msg("only one has flags");
    for (int i = 0; a->flags && b->flags && i < a->n_planes; i++)
        compare_flags(&a->flags[i], &b->flags[i]);
    for (int i = 0; i < a->n_sheets; i++) compare_sheets(&a->sheets[i], &b->sheets[i]);
}

static void compare_keys(const BnKey *a, const BnKey *b) {
    SAME_PLACE();
    SAME_TEXT(name);
    SAME_TEXT(value);
}

static void compare_entities(const BnEntity *a, const BnEntity *b) {
    SAME_PLACE();
    SAME_TEXT(classname);
    SAME(n_keys);
    SAME(n_brushes);
    SAME(origin.x);
    SAME(origin.y);
    SAME(origin.z);
    SAME(has_origin);
    SAME(omitted);
    SAME(parent);
    SAME(inserted_by);
    for (int i = 0; i < a->n_keys; i++) compare_keys(&a->keys[i], &b->keys[i]);
    for (int i = 0; i < a->n_brushes; i++) compare_brushes(&a->brushes[i], &b->brushes[i]);
}

static void compare_maps(const BnMap *a, const BnMap *b) {
    SAME(dialect);
    SAME(texture_axes);
    SAME_TEXT(editor_game);
    SAME(n_entities);
    SAME(n_brushes);
    SAME(n_flawed);
    SAME(n_textures);
    SAME(carved);
    SAME(world->line);
    for (int i = 0; i < a->n_textures; i++) SAME_TEXT(textures[i]);
    for (int i = 0; i < a->n_entities; i++) compare_entities(&a->entities[i], &b->entities[i]);
}

void assert_as_if_read_afresh(const BnMap *map) {
    g_autoptr(BnMap) fresh = bn_map_parse(map->text.bytes, map->text.size, map->path, NULL);
    ck_assert_ptr_nonnull(fresh);
    compare_maps(map, fresh);
}
