/* Encodes and decodes numbers, patches, cells, devices and fixtures. Every value that is read is
 * checked against the range that later code relies on. */
#include "navigator/format/codec.h"

#include "geom/hull.h"

enum { STEEP = 1, PLATFORM = 2, HAIRLINE = 4, MIN_POLYGON_SIZE = 1 + 3 * 16 };
enum { PLANE_SIZE = 32, MIN_SHAPE_SIZE = 5, MIN_FIXTURE_SIZE = 33 };

/* Inlines everything that a function calls: the calls took longer than the encoding. */
#define FLATTEN __attribute__((flatten))

/* g_string_append_len, without the calls that would be most of the time taken to write. */
static inline void append(GString *out, const void *bytes, size_t size) {
    size_t length = out->len;
    if (length + size >= out->allocated_len) g_string_set_size(out, length + size);
    char *end = out->str + length;
    out->len = length + size;
    memcpy(end, bytes, size);
    end[size] = '\0';
}

static void take(BnCodec *codec, void *bytes, size_t size) {
    bn_code_require(codec, size <= (size_t)(codec->end - codec->at), "it ends too early");
    if (codec->fault) {
        memset(bytes, 0, size);
        return;
    }
    memcpy(bytes, codec->at, size);
    codec->at += size;
}

static inline void code_bytes(BnCodec *codec, void *bytes, size_t size) {
    if (codec->out)
        append(codec->out, bytes, size);
    else
        take(codec, bytes, size);
}

void bn_code_u32(BnCodec *codec, uint32_t *value) {
    uint32_t bits = GUINT32_TO_LE(*value);
    code_bytes(codec, &bits, sizeof bits);
    *value = GUINT32_FROM_LE(bits);
}

void bn_code_u64(BnCodec *codec, uint64_t *value) {
    uint64_t bits = GUINT64_TO_LE(*value);
    code_bytes(codec, &bits, sizeof bits);
    *value = GUINT64_FROM_LE(bits);
}

static inline void code_any_double(BnCodec *codec, double *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = GUINT64_TO_LE(bits);
    code_bytes(codec, &bits, sizeof bits);
    bits = GUINT64_FROM_LE(bits);
    memcpy(value, &bits, sizeof bits);
}

void bn_code_double(BnCodec *codec, double *value) {
    code_any_double(codec, value);
    bn_code_require(codec, isfinite(*value), "a number is not finite");
}

int bn_code_choice(BnCodec *codec, int value, int max) {
    guint8 byte = (guint8)value;
    code_bytes(codec, &byte, 1);
    bn_code_require(codec, byte <= max, "a value is out of range");
    return codec->fault ? 0 : byte;
}

void bn_code_flag(BnCodec *codec, bool *flag) {
    *flag = bn_code_choice(codec, *flag, 1);
}

void bn_code_count(BnCodec *codec, int *count, size_t min_size) {
    uint32_t value = (uint32_t)*count;
    bn_code_u32(codec, &value);
    if (!codec->out)
        bn_code_require(codec,
                        value <= INT_MAX && value <= (size_t)(codec->end - codec->at) / min_size,
                        "a count is larger than the file");
    *count = codec->fault ? 0 : (int)value;
}

void bn_code_text(BnCodec *codec, const char **text) {
    int length = codec->out ? (int)strlen(*text) : 0;
    bn_code_count(codec, &length, 1);
    if (codec->out) {
        g_string_append(codec->out, *text);
        return;
    }
    char *read = BN_NEW0(codec->arena, char, (size_t)length + 1);
    code_bytes(codec, read, (size_t)length);
    *text = read;
}

void bn_code_vec2(BnCodec *codec, BnVec2 *vec) {
    bn_code_double(codec, &vec->x);
    bn_code_double(codec, &vec->y);
}

static void code_point(BnCodec *codec, BnVec2 *point) {
    bn_code_vec2(codec, point);
    bn_code_require(codec, bn_max(fabs(point->x), fabs(point->y)) <= 2 * BN_MAX_COORDINATE,
                    "a point is out of range");
}

static void code_field(BnCodec *codec, BnField *field) {
    bool varies = !bn_field_is_constant(*field);
    bn_code_flag(codec, &varies);
    if (varies) bn_code_vec2(codec, &field->gradient);
    code_any_double(codec, &field->base);
    bn_code_require(codec, isfinite(field->base) || (field->base > 0 && !varies),
                    "a number is not finite");
}

static void code_polygon(BnCodec *codec, BnPolygon *polygon) {
    polygon->count = bn_code_choice(codec, polygon->count, BN_POLYGON_MAX_POINTS);
    bn_code_require(codec, polygon->count >= 3, "a polygon has fewer than three corners");
    if (codec->out && G_BYTE_ORDER == G_LITTLE_ENDIAN) {
        append(codec->out, polygon->points, (size_t)polygon->count * sizeof(BnVec2));
        return;
    }
    BnVec2 *read = codec->out ? NULL : BN_NEW0(codec->arena, BnVec2, polygon->count);
    for (int i = 0; i < polygon->count; i++)
        code_point(codec, read ? &read[i] : &(BnVec2){polygon->points[i].x, polygon->points[i].y});
    if (read) polygon->points = read;
}

/* ---- Checks of what later code relies on. The checksum catches only accidental damage. ---- */

static void check_height(BnCodec *codec, BnPolygon shape, BnField height) {
    BnRange range = bn_polygon_range(shape, height);
    bn_code_require(codec, range.low >= -4 * BN_VOID_HEIGHT && range.high <= 4 * BN_VOID_HEIGHT,
                    "a height is out of range");
}

static void check_ground(BnCodec *codec, BnPolygon shape, BnField floor, double travel_cost) {
    check_height(codec, shape, floor);
    bn_code_require(codec, travel_cost >= BN_MIN_TRAVEL_COST && travel_cost <= BN_MAX_TRAVEL_COST,
                    "a travel cost is out of range");
}

static void check_cell(BnCodec *codec, const BnCell *cell, BnRect block) {
    check_ground(codec, cell->shape, cell->floor, cell->travel_cost);
    check_height(codec, cell->shape, cell->ceiling);
    check_height(codec, cell->shape, cell->water);
    BnRect allowed = bn_rect_grown(block, BN_TOL_HAIRLINE), rect = cell->rect;
    bn_code_require(codec,
                    bn_rects_meet(allowed, (BnRect){rect.low, rect.low}) &&
                        bn_rects_meet(allowed, (BnRect){rect.high, rect.high}),
                    "a cell lies outside its block");
}

static void code_width(BnCodec *codec, BnWidth *width) {
    width->kind = bn_code_choice(codec, width->kind, BN_WIDTH_CORNER_EDGE);
    if (width->kind == BN_WIDTH_LINEAR) {
        code_field(codec, &width->linear);
        return;
    }
    code_point(codec, &width->gap.a);
    code_point(codec, &width->gap.b);
    bn_code_require(codec, !bn_within2(width->gap.a, width->gap.b, BN_TOL_ON),
                    "a gap has no width");
}

FLATTEN void bn_code_patch(BnCodec *codec, BnPatch *patch) {
    code_polygon(codec, &patch->shape);
    code_field(codec, &patch->floor);
    code_field(codec, &patch->headroom);
    code_width(codec, &patch->width);
    code_field(codec, &patch->water_depth);
    bn_code_double(codec, &patch->travel_cost);
    patch->liquid = bn_code_choice(codec, patch->liquid, BN_LIQUID_LAVA);
    patch->source = bn_code_choice(codec, patch->source, BN_SOURCE_PROP);
    if (!codec->out && !codec->fault)
        check_ground(codec, patch->shape, patch->floor, patch->travel_cost);
}

static void code_cell(BnCodec *codec, BnCell *cell) {
    code_polygon(codec, &cell->shape);
    if (!codec->out) cell->rect = bn_polygon_rect(cell->shape);
    code_field(codec, &cell->floor);
    code_field(codec, &cell->ceiling);
    code_field(codec, &cell->water);
    bn_code_double(codec, &cell->face_range.low);
    bn_code_double(codec, &cell->face_range.high);
    bn_code_double(codec, &cell->travel_cost);
    cell->liquid = (uint8_t)bn_code_choice(codec, cell->liquid, BN_LIQUID_LAVA);
    cell->source = (uint8_t)bn_code_choice(codec, cell->source, BN_SOURCE_PROP);
    int flags = cell->steep * STEEP | cell->platform * PLATFORM | cell->hairline * HAIRLINE;
    flags = bn_code_choice(codec, flags, STEEP | PLATFORM | HAIRLINE);
    cell->steep = flags & STEEP;
    cell->platform = flags & PLATFORM;
    cell->hairline = flags & HAIRLINE;
}

FLATTEN void bn_code_block(BnCodec *codec, BnBlock *block) {
    code_point(codec, &block->rect.low);
    code_point(codec, &block->rect.high);
    bn_code_count(codec, &block->n_cells, MIN_POLYGON_SIZE);
    BnCell *read = codec->out ? NULL : BN_NEW0(codec->arena, BnCell, block->n_cells);
    if (read) block->cells = read;
    for (int i = 0; i < block->n_cells && !codec->fault; i++) {
        BnCell cell = block->cells[i];
        code_cell(codec, &cell);
        if (read && !codec->fault) check_cell(codec, &cell, block->rect);
        if (read) read[i] = cell;
    }
}

static void code_vec3(BnCodec *codec, BnVec3 *vec) {
    bn_code_double(codec, &vec->x);
    bn_code_double(codec, &vec->y);
    bn_code_double(codec, &vec->z);
    bn_code_require(codec, bn_length3(*vec) <= BN_VOID_HEIGHT, "a point is out of range");
}

static void code_entity_link(BnCodec *codec, BnEntityLink *link) {
    link->kind = bn_code_choice(codec, link->kind, BN_LINK_CUSTOM);
    bn_code_require(codec, link->kind >= BN_LINK_TELEPORT, "a device is of no known kind");
    if (link->kind != BN_LINK_CUSTOM) {
        code_polygon(codec, &link->zone.outline);
        bn_code_double(codec, &link->zone.heights.low);
        bn_code_double(codec, &link->zone.heights.high);
    }
    code_vec3(codec, &link->from);
    code_vec3(codec, &link->to);
    bn_code_flag(codec, &link->two_way);
    bn_code_double(codec, &link->gravity);
    bn_code_u64(codec, &link->fixture);
    if (codec->out || codec->fault) return;
    BnRange heights = link->zone.heights;
    bn_code_require(codec, bn_max(fabs(heights.low), fabs(heights.high)) <= BN_VOID_HEIGHT,
                    "a height is out of range");
}

void bn_code_entity_links(BnCodec *codec, const BnEntityLink **entity_links, int *count) {
    bn_code_count(codec, count, MIN_POLYGON_SIZE);
    BnEntityLink *read = codec->out ? NULL : BN_NEW0(codec->arena, BnEntityLink, *count);
    if (read) *entity_links = read;
    for (int i = 0; i < *count && !codec->fault; i++) {
        BnEntityLink link = (*entity_links)[i];
        /* A hatch is stored as a lift that goes nowhere, so that 1.0.0 can open the file. */
        if (codec->out && link.kind == BN_LINK_DROP) link.kind = BN_LINK_LIFT;
        code_entity_link(codec, &link);
        if (link.kind == BN_LINK_LIFT && !link.fixture && bn_length3(link.to) == 0)
            link.kind = BN_LINK_DROP;
        if (read) read[i] = link;
    }
}

static bool needs_tail(BnJumpScale scale, const BnEntityLink *entity_links, int count) {
    for (int i = 0; i < count; i++)
        if (entity_links[i].barred || entity_links[i].push) return true;
    return scale.height > 0;
}

void bn_code_tail(BnCodec *codec, BnJumpScale *scale, BnEntityLink *entity_links, int count) {
    if (codec->out ? !needs_tail(*scale, entity_links, count)
                   : codec->fault || codec->at == codec->end)
        return;
    double *factors[] = {&scale->height, &scale->distance, &scale->drop};
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
        bn_code_double(codec, factors[i]);
        bn_code_require(codec, *factors[i] >= 0 && *factors[i] <= BN_MAX_COORDINATE,
                        "the level's gravity is out of range");
    }
    for (int i = 0; i < count; i++) {
        BnEntityLink *link = &entity_links[i];
        int barred = bn_code_choice(codec, (int)link->barred, BN_USERS_ALL);
        int push = bn_code_choice(codec, link->push, BN_PUSH_FIELD);
        if (codec->out) continue;
        link->barred = (unsigned)barred;
        link->push = (BnPushKind)push;
    }
}

static void code_shape(BnCodec *codec, BnFixtureShape *shape) {
    bn_code_flag(codec, &shape->is_away);
    bn_code_count(codec, &shape->n_planes, PLANE_SIZE);
    BnPlane *read = codec->out ? NULL : BN_NEW0(codec->arena, BnPlane, shape->n_planes);
    if (read) shape->planes = read;
    for (int i = 0; i < shape->n_planes && !codec->fault; i++) {
        BnPlane plane = shape->planes[i];
        code_vec3(codec, &plane.n);
        bn_code_double(codec, &plane.d);
        if (!read) continue;
        bn_code_require(codec, fabs(bn_length3(plane.n) - 1) <= BN_TOL_LIMIT,
                        "a plane has no normal");
        read[i] = plane;
    }
    if (read && !codec->fault) bn_hull_bounds(read, shape->n_planes, &shape->bounds);
}

static void code_fixture(BnCodec *codec, BnFixture *fixture) {
    bn_code_u64(codec, &fixture->id);
    fixture->kind = bn_code_choice(codec, fixture->kind, BN_FIXTURE_LINK);
    bn_code_text(codec, &fixture->name);
    bn_code_text(codec, &fixture->classname);
    uint32_t line = (uint32_t)fixture->line;
    bn_code_u32(codec, &line);
    fixture->line = (int)MIN(line, INT_MAX);
    bn_code_double(codec, &fixture->travel_cost);
    double cost = fixture->travel_cost;
    bn_code_require(codec,
                    codec->out || cost == 0 ||
                        (cost >= BN_MIN_TRAVEL_COST && cost <= BN_MAX_TRAVEL_COST),
                    "a travel cost is out of range");
    bn_code_count(codec, &fixture->n_shapes, MIN_SHAPE_SIZE);
    BnFixtureShape *read =
        codec->out ? NULL : BN_NEW0(codec->arena, BnFixtureShape, fixture->n_shapes);
    if (read) fixture->shapes = read;
    for (int i = 0; i < fixture->n_shapes && !codec->fault; i++) {
        BnFixtureShape shape = fixture->shapes[i];
        code_shape(codec, &shape);
        if (read) read[i] = shape;
    }
}

void bn_code_fixtures(BnCodec *codec, const BnFixture **fixtures, int *count) {
    bn_code_count(codec, count, MIN_FIXTURE_SIZE);
    BnFixture *read = codec->out ? NULL : BN_NEW0(codec->arena, BnFixture, *count);
    if (read) *fixtures = read;
    for (int i = 0; i < *count && !codec->fault; i++) {
        BnFixture fixture = (*fixtures)[i];
        code_fixture(codec, &fixture);
        if (read) read[i] = fixture;
    }
}
