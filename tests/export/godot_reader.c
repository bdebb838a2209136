/* Parses the meshes and links of a .tres or .tscn, joins edges whose ends fall in the same cells of
 * Godot's grid, and answers connectivity by flood fill. */
#include "tests/export/godot_reader.h"

#include <string.h>

#define TRIANGLE(map, index) (&g_array_index((map)->triangles, GodotTriangle, index))

/* The numbers on a section's line "key = ...". */
static GArray *numbers_of(const char *section, const char *key) {
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree char *start = g_strdup_printf("\n%s = ", key);
    const char *at = strstr(section, start);
    for (at = at ? at + 1 : ""; *at && *at != '\n'; at++) {
        if (!strchr(" (", at[0]) || !(g_ascii_isdigit(at[1]) || at[1] == '-')) continue;
        g_autofree char *word = g_strndup(at + 1, 24);
        double number = (float)g_ascii_strtod(word, NULL);
        g_array_append_val(numbers, number);
    }
    return numbers;
}

static double number_of(const char *section, const char *key) {
    g_autoptr(GArray) numbers = numbers_of(section, key);
    return numbers->len ? g_array_index(numbers, double, 0) : 1;
}

static void add_region(GodotMap *map, const char *mesh, const char *node) {
    g_autoptr(GArray) vertices = numbers_of(mesh, "vertices");
    g_autoptr(GArray) indices = numbers_of(mesh, "polygons");
    GodotTriangle triangle = {.layers = (unsigned)number_of(node, "navigation_layers"),
                              .cost = number_of(node, "travel_cost"),
                              .beside = {-1, -1, -1}};
    BnVec3 *corners = triangle.corners;
    for (guint i = 0; i < indices->len; i++) {
        corners[i % 3] = g_array_index(vertices, BnVec3, (int)g_array_index(indices, double, i));
        if (i % 3 != 2) continue;
        g_array_append_val(map->triangles, triangle);
        map->n_upturned +=
            bn_cross3(bn_sub3(corners[1], corners[0]), bn_sub3(corners[2], corners[0])).y >= 0;
    }
    map->n_regions++;
}

static const char *mesh_of(char **sections, const char *node) {
    const char *id = strstr(node, "SubResource(") + strlen("SubResource(");
    g_autofree char *start =
        g_strdup_printf("sub_resource type=\"NavigationMesh\" id=%.*s]", (int)strcspn(id, ")"), id);
    while (*sections && !g_str_has_prefix(*sections, start)) sections++;
    return *sections ? *sections : "";
}

static void add_link(GodotMap *map, const char *node) {
    GodotLink link = {.layers = (unsigned)number_of(node, "navigation_layers"),
                      .two_way = !strstr(node, "\nbidirectional = false")};
    for (int end = 0; end < 2; end++) {
        g_autoptr(GArray) point = numbers_of(node, end ? "end_position" : "start_position");
        link.ends[end] = g_array_index(point, BnVec3, 0);
        link.triangles[end] = godot_nearest(map, link.ends[end], G_MAXUINT); /* as Godot does */
    }
    g_array_append_val(map->links, link);
}

static char *cell_name(BnVec3 point, float cell) {
    return g_strdup_printf("%d %d %d", (int)floorf((float)point.x / cell),
                           (int)floorf((float)point.y / cell), (int)floorf((float)point.z / cell));
}

static void join_edges(GodotMap *map, float cell) {
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < 3 * map->triangles->len; i++) {
        GodotTriangle *own = TRIANGLE(map, i / 3);
        BnVec3 from = own->corners[i % 3], to = own->corners[(i + 1) % 3];
        g_autofree char *a = cell_name(from, cell), *b = cell_name(to, cell);
        g_autofree char *key =
            strcmp(a, b) < 0 ? g_strjoin(",", a, b, NULL) : g_strjoin(",", b, a, NULL);
        int *beside = g_hash_table_lookup(firsts, key);
        if (!beside) {
            g_hash_table_insert(firsts, g_steal_pointer(&key), &own->beside[i % 3]);
        } else if (*beside >= 0) {
            map->n_crowded++;
        } else {
            int first = (int)((size_t)((char *)beside - map->triangles->data) / sizeof *own);
            const GodotTriangle *other = TRIANGLE(map, first);
            long edge = beside - other->beside;
            map->n_misjoined += bn_length3(bn_sub3(other->corners[edge], to)) > 0 ||
                                bn_length3(bn_sub3(other->corners[(edge + 1) % 3], from)) > 0;
            *beside = (int)i / 3;
            own->beside[i % 3] = first;
        }
    }
}

GodotMap godot_read(const char *text, float cell) {
    GodotMap map = {.triangles = g_array_new(FALSE, FALSE, sizeof(GodotTriangle)),
                    .links = g_array_new(FALSE, FALSE, sizeof(GodotLink))};
    g_auto(GStrv) sections = g_strsplit(text, "\n[", -1);
    for (char **section = sections; *section; section++) {
        if (g_str_has_prefix(*section, "resource]")) add_region(&map, *section, "");
        if (strstr(*section, " type=\"NavigationRegion3D\""))
            add_region(&map, mesh_of(sections, *section), *section);
        if (strstr(*section, " type=\"NavigationLink3D\"")) add_link(&map, *section);
    }
    join_edges(&map, cell);
    return map;
}

void godot_clear(GodotMap *map) {
    g_clear_pointer(&map->triangles, g_array_unref);
    g_clear_pointer(&map->links, g_array_unref);
}

static double distance_to(const BnVec3 *corners, BnVec3 point) {
    BnVec3 normal = bn_cross3(bn_sub3(corners[1], corners[0]), bn_sub3(corners[2], corners[0]));
    double least = INFINITY;
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        BnVec3 edge = bn_sub3(corners[(i + 1) % 3], corners[i]), off = bn_sub3(point, corners[i]);
        is_over &= bn_dot3(bn_cross3(edge, off), normal) > 0;
        least = bn_min(least,
                       bn_length3(bn_along3(
                           off, edge, -bn_clamp(bn_dot3(off, edge) / bn_dot3(edge, edge), 0, 1))));
    }
    return is_over ? fabs(bn_dot3(bn_sub3(point, corners[0]), normal)) / bn_length3(normal) : least;
}

int godot_nearest(const GodotMap *map, BnVec3 point, unsigned layers) {
    int best = -1;
    double least = 1;
    for (guint i = 0; i < map->triangles->len; i++) {
        const BnVec3 *corners = TRIANGLE(map, i)->corners;
        if (bn_min(corners[0].x, bn_min(corners[1].x, corners[2].x)) > point.x + least ||
            bn_max(corners[0].x, bn_max(corners[1].x, corners[2].x)) < point.x - least ||
            !(TRIANGLE(map, i)->layers & layers))
            continue;
        double distance = distance_to(corners, point);
        if (distance >= least) continue;
        least = distance;
        best = (int)i;
    }
    return best;
}

static void flood(const GodotMap *map, int start, unsigned layers, bool *is_reached) {
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(queue, start);
    for (guint next = 0; next < queue->len; next++) {
        int index = g_array_index(queue, int, next);
        if (index < 0 || is_reached[index] || !(TRIANGLE(map, index)->layers & layers)) continue;
        is_reached[index] = true;
        g_array_append_vals(queue, TRIANGLE(map, index)->beside, 3);
    }
}

bool godot_has_way(const GodotMap *map, BnVec3 from, BnVec3 to, unsigned layers) {
    int goal = godot_nearest(map, to, layers);
    if (goal < 0) return false;
    bool *is_reached = g_new0(bool, map->triangles->len);
    flood(map, godot_nearest(map, from, layers), layers, is_reached);
    for (bool has_grown = true; has_grown && !is_reached[goal];) {
        has_grown = false;
        for (guint i = 0; i < 2 * map->links->len; i++) {
            const GodotLink *link = &g_array_index(map->links, GodotLink, i / 2);
            int near = link->triangles[i % 2], far = link->triangles[!(i % 2)];
            if ((i % 2 && !link->two_way) || !(link->layers & layers) || near < 0 || far < 0 ||
                !is_reached[near] || is_reached[far])
                continue;
            flood(map, far, layers, is_reached);
            has_grown |= is_reached[far];
        }
    }
    bool found = is_reached[goal];
    g_free(is_reached);
    return found;
}
