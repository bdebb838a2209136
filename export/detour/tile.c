/* Serialises one Detour tile: header, vertices, polygons, room for links, detail meshes, a bounding
 * volume tree built by median split, and off-mesh connections. Detour's own builder is not used,
 * because it would snap every vertex to a voxel grid. */
#include "export/detour/detour_private.h"

enum {
    TILE_MAGIC = 0x444E4156,
    TILE_VERSION = 7,
    MAX_CORNERS = 6,
    BORDER = 0x8000,
    SAME_TILE = 0xFF,
    OFF_MESH_TYPE = 1 << 6,
    LINK_BYTES = 12,
    LINKS_OF_A_BORDER = 4,
    LINKS_OF_A_CONNECTION = 3,
};

/* u. The header's walkableClimb. Detour joins border edges that are within twice this in height,
 * and attaches a link to any polygon within it. Our borders cut through faces and match exactly, so
 * it can be small enough never to confuse a low deck with the floor under it. */
#define WALKABLE_CLIMB 0.25
/* u. How far from a link's end Detour looks for its polygon. */
#define LINK_RADIUS 4.0
#define QUANTIZED_RANGE 65000.0

typedef struct Polygon {
    int vertices[MAX_CORNERS], neighbours[MAX_CORNERS];
    int count, flags, area;
} Polygon;

typedef struct BvNode {
    int low[3], high[3];
    int index;
} BvNode;

typedef struct Writer {
    const BnDetourSet *set;
    const BnDetourTile *tile;
    const BnAxes *axes;
    BN_LIST(BnVec3) vertices; /* in Detour's space */
    BN_LIST(Polygon) polygons;
    int n_links, n_triangles;
    BnBox bounds;
    double quant_factor; /* Detour's bvQuantFactor: steps to one of its units */
    GString *bytes;
    BnArena *arena;
} Writer;

static void put_u16(GString *bytes, int value) {
    uint16_t little = GUINT16_TO_LE((uint16_t)value);
    g_string_append_len(bytes, (const char *)&little, sizeof little);
}

static void put_two_bytes(GString *bytes, int first, int second) {
    put_u16(bytes, first | second << 8);
}

void bn_put_u32(GString *bytes, uint32_t value) {
    uint32_t little = GUINT32_TO_LE(value);
    g_string_append_len(bytes, (const char *)&little, sizeof little);
}

void bn_put_float(GString *bytes, double value) {
    float single = (float)value;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    bn_put_u32(bytes, bits);
}

void bn_put_point(GString *bytes, BnVec3 point) {
    bn_put_float(bytes, point.x);
    bn_put_float(bytes, point.y);
    bn_put_float(bytes, point.z);
}

/* ---- Polygons ---- */

/* The direction from this tile to a face's tile, as Detour numbers sides. */
static int side_towards(const Writer *writer, int face) {
    static const int sides[3][3] = {{5, 6, 7}, {4, SAME_TILE, 0}, {3, 2, 1}};
    const BnDetourTile *other = &writer->set->tiles.at[writer->set->tile_of_face[face]];
    return sides[other->y - writer->tile->y + 1][other->x - writer->tile->x + 1];
}

static int neighbour_across(Writer *writer, int corner) {
    const BnPolyMesh *poly_mesh = &writer->set->poly_mesh;
    int twin = poly_mesh->corners.at[corner].twin;
    if (twin < 0) return 0;
    int polygon = poly_mesh->corners.at[twin].polygon;
    int side = side_towards(writer, poly_mesh->polygons.at[polygon].face);
    writer->n_links += side == SAME_TILE ? 1 : LINKS_OF_A_BORDER;
    return side == SAME_TILE ? writer->set->index_in_tile[polygon] + 1 : BORDER | side;
}

/* Returns a vertex's index. An equal vertex from index `first` on is reused. */
static int add_vertex(Writer *writer, BnVec3 point, int first) {
    BnVec3 at = bn_axes_apply(writer->axes, point);
    for (int i = first; i < writer->vertices.count; i++)
        if (bn_length3(bn_sub3(writer->vertices.at[i], at)) == 0) return i;
    BN_PUSH(writer->arena, writer->vertices, at);
    return writer->vertices.count - 1;
}

static int flags_of(const BnFaceKind *kind) {
    return (kind->water == BN_SWIM ? BN_DETOUR_SWIM : BN_DETOUR_WALK) |
           (kind->crouched ? BN_DETOUR_CROUCH : 0) | (int)kind->agents * BN_DETOUR_FIRST_AGENT;
}

static void add_ground(Writer *writer) {
    const BnDetourSet *set = writer->set;
    bool mirrors = bn_axes_mirror(writer->axes);
    for (int i = 0, first_of_face = 0; i < writer->tile->polygons.count; i++) {
        int index = writer->tile->polygons.at[i];
        const BnPolyMeshPolygon *own = &set->poly_mesh.polygons.at[index];
        int kind = set->mesh.faces.at[own->face].kind;
        if (index == set->poly_mesh.first_of_face[own->face])
            first_of_face = writer->vertices.count;
        Polygon polygon = {.count = own->count,
                           .flags = flags_of(&set->mesh.kinds.at[kind]),
                           .area = set->areas[kind]};
        for (int k = 0; k < own->count; k++) {
            int edge = own->first + (mirrors ? own->count - 1 - k : k);
            int start = mirrors ? bn_corner_after(&set->poly_mesh, edge) : edge;
            polygon.vertices[k] = add_vertex(
                writer, bn_corner_point(&set->mesh, &set->poly_mesh, start), first_of_face);
            polygon.neighbours[k] = neighbour_across(writer, edge);
        }
        writer->n_triangles += own->count - 2;
        BN_PUSH(writer->arena, writer->polygons, polygon);
    }
}

static void add_connections(Writer *writer) {
    const BnDetourSet *set = writer->set;
    for (int i = 0; i < writer->tile->links.count; i++) {
        const BnExportLink *link = &set->mesh.links.at[writer->tile->links.at[i]];
        int kind = set->mesh.faces.at[link->faces[0]].kind;
        Polygon polygon = {
            .count = 2,
            .flags = (link->is_walk ? flags_of(&set->mesh.kinds.at[kind]) % BN_DETOUR_FIRST_AGENT
                                    : BN_DETOUR_JUMP) |
                     (int)link->agents * BN_DETOUR_FIRST_AGENT,
            .area = OFF_MESH_TYPE | (link->is_walk ? set->areas[kind] : BN_DETOUR_LINK_AREA)};
        for (int end = 0; end < 2; end++)
            polygon.vertices[end] =
                add_vertex(writer, bn_export_link_end(&set->mesh, &set->poly_mesh, link, end),
                           writer->vertices.count);
        writer->n_links += LINKS_OF_A_CONNECTION;
        BN_PUSH(writer->arena, writer->polygons, polygon);
    }
}

static void find_bounds(Writer *writer) {
    const BnDetourSet *set = writer->set;
    BnBox box = BN_BOX_EMPTY;
    for (int i = 0; i < writer->vertices.count; i++) box = bn_box_with(box, writer->vertices.at[i]);
    double x = set->origin.x + writer->tile->x * set->size;
    double z = set->origin.z + writer->tile->y * set->size, margin = writer->axes->scale;
    writer->bounds =
        (BnBox){{x, box.low.y - margin, z}, {x + set->size, box.high.y + margin, z + set->size}};
    writer->quant_factor =
        QUANTIZED_RANGE / bn_max(set->size, writer->bounds.high.y - writer->bounds.low.y);
}

/* ---- The arrays ---- */

static void write_header(const Writer *writer) {
    const BnDetourTile *tile = writer->tile;
    const BnProfile *profile =
        &bn_agent_set_narrowest(&writer->set->job->agent_set)->agent->profile;
    int n_ground = tile->polygons.count;
    const int counts[] = {TILE_MAGIC,
                          TILE_VERSION,
                          tile->x,
                          tile->y,
                          0, /* layer */
                          0, /* userId */
                          writer->polygons.count,
                          writer->vertices.count,
                          writer->n_links,
                          n_ground,
                          0, /* detail vertices */
                          writer->n_triangles,
                          2 * n_ground - 1,
                          tile->links.count,
                          n_ground};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        bn_put_u32(writer->bytes, (uint32_t)counts[i]);
    bn_put_point(writer->bytes,
                 bn_scale3((BnVec3){profile->height, profile->width / 2, WALKABLE_CLIMB},
                           writer->axes->scale));
    bn_put_point(writer->bytes, writer->bounds.low);
    bn_put_point(writer->bytes, writer->bounds.high);
    bn_put_float(writer->bytes, writer->quant_factor);
}

static void write_polygon(GString *bytes, const Polygon *polygon) {
    bn_put_u32(bytes, 0);
    for (int i = 0; i < MAX_CORNERS; i++) put_u16(bytes, polygon->vertices[i]);
    for (int i = 0; i < MAX_CORNERS; i++) put_u16(bytes, polygon->neighbours[i]);
    put_u16(bytes, polygon->flags);
    put_two_bytes(bytes, polygon->count, polygon->area);
}

/* A polygon's detail mesh. It is not a fan, which would have triangles without area where corners
 * are collinear. */
static void write_triangles(const Writer *writer, const Polygon *polygon) {
    BnVec2 points[MAX_CORNERS];
    int triangles[MAX_CORNERS - 2][3];
    for (int i = 0; i < polygon->count; i++) {
        BnVec3 at = writer->vertices.at[polygon->vertices[i]];
        points[i] = bn_scale2((BnVec2){at.x, -at.z}, 1 / writer->axes->scale);
    }
    bn_triangulate((BnPolygon){points, polygon->count}, NULL, triangles);
    for (int i = 0; i < polygon->count - 2; i++) {
        const int *corners = triangles[i];
        int on_outline = 0;
        for (int k = 0; k < 3; k++)
            on_outline |= ((corners[k] + 1) % polygon->count == corners[(k + 1) % 3]) << 2 * k;
        put_two_bytes(writer->bytes, corners[0], corners[1]);
        put_two_bytes(writer->bytes, corners[2], on_outline);
    }
}

static void write_detail(const Writer *writer) {
    for (int i = 0, first = 0; i < writer->tile->polygons.count; i++) {
        int count = writer->polygons.at[i].count - 2;
        bn_put_u32(writer->bytes, 0);
        bn_put_u32(writer->bytes, (uint32_t)first);
        put_two_bytes(writer->bytes, 0, count);
        put_u16(writer->bytes, 0);
        first += count;
    }
    for (int i = 0; i < writer->tile->polygons.count; i++)
        write_triangles(writer, &writer->polygons.at[i]);
}

static BvNode leaf_of(const Writer *writer, int index) {
    const Polygon *polygon = &writer->polygons.at[index];
    BvNode leaf = {{G_MAXUINT16, G_MAXUINT16, G_MAXUINT16}, {0}, index};
    for (int i = 0; i < polygon->count; i++) {
        BnVec3 at = bn_sub3(writer->vertices.at[polygon->vertices[i]], writer->bounds.low);
        const double parts[] = {at.x, at.y, at.z};
        for (int axis = 0; axis < 3; axis++) {
            int quantized = (int)(parts[axis] * writer->quant_factor);
            leaf.low[axis] = MIN(leaf.low[axis], MAX(quantized - 1, 0));
            leaf.high[axis] = MAX(leaf.high[axis], quantized + 2);
        }
    }
    return leaf;
}

static int along_axis(const void *first, const void *second, void *data) {
    const BvNode *a = first, *b = second;
    int axis = *(const int *)data;
    return a->low[axis] + a->high[axis] - b->low[axis] - b->high[axis];
}

static void write_bv_tree(GString *bytes, BvNode *leaves, int count) {
    BvNode node = leaves[0];
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 1; i < count; i++) {
            node.low[axis] = MIN(node.low[axis], leaves[i].low[axis]);
            node.high[axis] = MAX(node.high[axis], leaves[i].high[axis]);
        }
        if (node.high[axis] - node.low[axis] > node.high[longest] - node.low[longest])
            longest = axis;
    }
    for (int i = 0; i < 6; i++) put_u16(bytes, i < 3 ? node.low[i] : node.high[i - 3]);
    bn_put_u32(bytes, (uint32_t)(count == 1 ? node.index : 1 - 2 * count));
    if (count == 1) return;
    g_qsort_with_data(leaves, count, sizeof *leaves, along_axis, &longest);
    write_bv_tree(bytes, leaves, count / 2);
    write_bv_tree(bytes, leaves + count / 2, count - count / 2);
}

static void write_connections(const Writer *writer) {
    for (int i = 0; i < writer->tile->links.count; i++) {
        const BnExportLink *link = &writer->set->mesh.links.at[writer->tile->links.at[i]];
        int polygon = writer->tile->polygons.count + i;
        for (int end = 0; end < 2; end++)
            bn_put_point(writer->bytes,
                         writer->vertices.at[writer->polygons.at[polygon].vertices[end]]);
        bn_put_float(writer->bytes, LINK_RADIUS * writer->axes->scale);
        put_u16(writer->bytes, polygon);
        put_two_bytes(writer->bytes, link->two_way, side_towards(writer, link->faces[1]));
        bn_put_u32(writer->bytes, link->is_walk ? 0 : link->kind + 1);
    }
}

void bn_detour_write_tile(const BnDetourSet *set, const BnDetourTile *tile, GString *bytes) {
    Writer writer = {set,
                     tile,
                     &set->job->options->axes,
                     .n_links = 1 + tile->n_arrivals,
                     .bytes = bytes,
                     .arena = set->job->arena};
    BnArenaMark mark = bn_arena_mark(writer.arena);
    BN_RESERVE(writer.arena, writer.vertices, tile->n_vertices);
    BN_RESERVE(writer.arena, writer.polygons, tile->polygons.count + tile->links.count);
    add_ground(&writer);
    add_connections(&writer);
    find_bounds(&writer);
    write_header(&writer);
    for (int i = 0; i < writer.vertices.count; i++) bn_put_point(bytes, writer.vertices.at[i]);
    for (int i = 0; i < writer.polygons.count; i++) write_polygon(bytes, &writer.polygons.at[i]);
    for (int i = 0; i < writer.n_links * LINK_BYTES / 4; i++) bn_put_u32(bytes, 0);
    write_detail(&writer);
    BvNode *leaves = BN_NEW(writer.arena, BvNode, tile->polygons.count);
    for (int i = 0; i < tile->polygons.count; i++) leaves[i] = leaf_of(&writer, i);
    write_bv_tree(bytes, leaves, tile->polygons.count);
    write_connections(&writer);
    bn_arena_rewind(writer.arena, mark);
}
