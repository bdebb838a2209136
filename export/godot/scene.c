/* Runs the stages that fit the mesh to Godot, and writes its two text files: a NavigationMesh
 * resource of all the ground, and a scene with a region for each cost and set of agents and a node
 * for each link. */
#include "export/godot/godot.h"
#include "export/godot/godot_private.h"

typedef struct Region {
    unsigned agents;
    double cost; /* for the narrowest of those agents */
} Region;

typedef struct Writer {
    const BnMeshJob *job;
    const BnGodotMesh *mesh;
    BN_LIST(Region) regions;
    int *region_of_kind;
} Writer;

enum { ALL_REGIONS = -1 };

/* The default of path_search_max_polygons. A search that has visited so many polygons returns the
 * way to the one nearest its goal (Godot's nav_mesh_queries_3d.cpp). A link counts as a polygon. */
enum { SEARCH_LIMIT = 4096 };

static void find_regions(Writer *writer) {
    const BnMeshJob *job = writer->job;
    writer->region_of_kind = BN_NEW(job->arena, int, job->mesh.kinds.count);
    for (int i = 0; i < writer->mesh->triangles.count; i++) {
        int index = job->mesh.faces.at[writer->mesh->triangles.at[i].face].kind, rank = 0,
            found = 0;
        const BnFaceKind *kind = &job->mesh.kinds.at[index];
        while (!(kind->agents >> job->agent_set.order[rank] & 1)) rank++;
        Region region = {kind->agents, kind->costs[job->agent_set.order[rank]]};
        while (found < writer->regions.count &&
               (writer->regions.at[found].agents != region.agents ||
                writer->regions.at[found].cost != region.cost))
            found++;
        if (found == writer->regions.count) BN_PUSH(job->arena, writer->regions, region);
        writer->region_of_kind[index] = found;
    }
}

static void add_number(GString *text, const char *name, double value) {
    g_string_append_printf(text, "%s = ", name);
    size_t start = text->len;
    bn_append_number(text, value);
    g_string_append(text, strpbrk(text->str + start, ".e") ? "\n" : ".0\n");
}

static void add_quoted(GString *text, const char *name) {
    g_string_append_c(text, '"');
    for (; *name; name++) {
        if (*name == '"' || *name == '\\') g_string_append_c(text, '\\');
        if ((guchar)*name < ' ')
            g_string_append_printf(text, "\\u%04x", *name);
        else
            g_string_append_c(text, *name);
    }
    g_string_append_c(text, '"');
}

static bool is_in_region(const Writer *writer, const BnGodotTriangle *triangle, int region) {
    int kind = writer->job->mesh.faces.at[triangle->face].kind;
    return region == ALL_REGIONS || writer->region_of_kind[kind] == region;
}

/* Triangles run clockwise seen from above, as those of Godot's own baker do. */
static int vertex_of(const Writer *writer, const BnGodotTriangle *triangle, int corner) {
    return triangle->vertices[bn_axes_mirror(&writer->job->options->axes) ? corner : 2 - corner];
}

/* Returns each vertex's index in the list plus 1, or 0. */
static const int *add_vertices(const Writer *writer, GString *text, int region) {
    const BnGodotMesh *mesh = writer->mesh;
    int *numbers = BN_NEW0(writer->job->arena, int, mesh->vertices.count), count = 0;
    g_string_append(text, "vertices = PackedVector3Array(");
    for (int i = 0; i < mesh->triangles.count; i++) {
        if (!is_in_region(writer, &mesh->triangles.at[i], region)) continue;
        for (int k = 0; k < 3; k++) {
            int vertex = vertex_of(writer, &mesh->triangles.at[i], k);
            if (numbers[vertex]) continue;
            if (count) g_string_append(text, ", ");
            bn_append_point(text, bn_godot_point(mesh, mesh->vertices.at[vertex]), ", ");
            numbers[vertex] = ++count;
        }
    }
    g_string_append(text, ")\n");
    return numbers;
}

static void add_polygons(const Writer *writer, GString *text, int region, const int *numbers) {
    const BnGodotMesh *mesh = writer->mesh;
    g_string_append(text, "polygons = [");
    for (int i = 0, count = 0; i < mesh->triangles.count; i++) {
        if (!is_in_region(writer, &mesh->triangles.at[i], region)) continue;
        g_string_append(text, count++ ? ", PackedInt32Array(" : "PackedInt32Array(");
        for (int k = 0; k < 3; k++) {
            bn_append_integer(text, numbers[vertex_of(writer, &mesh->triangles.at[i], k)] - 1);
            g_string_append(text, k < 2 ? ", " : ")");
        }
    }
    g_string_append(text, "]\n");
}

/* Appends the properties of a NavigationMesh. */
static void add_mesh(const Writer *writer, GString *text, int region) {
    const BnMeshJob *job = writer->job;
    BnArenaMark mark = bn_arena_mark(job->arena);
    add_polygons(writer, text, region, add_vertices(writer, text, region));
    bn_arena_rewind(job->arena, mark);
    const BnProfile *profile = &bn_agent_set_narrowest(&job->agent_set)->agent->profile;
    double scale = job->options->axes.scale;
    add_number(text, "agent_height", profile->height * scale);
    add_number(text, "agent_radius", profile->width / 2 * scale);
    add_number(text, "agent_max_climb", profile->step * scale);
    add_number(text, "agent_max_slope", profile->max_slope);
}

/* Regions share exact vertices, so Godot need not guess which edges belong together. */
static void add_region(const Writer *writer, GString *text, int index) {
    g_string_append_printf(text,
                           "\n[node name=\"Region%d\" type=\"NavigationRegion3D\" parent=\".\"]\n"
                           "navigation_mesh = SubResource(\"NavigationMesh_%d\")\n"
                           "use_edge_connections = false\nnavigation_layers = %u\n",
                           index + 1, index + 1, writer->regions.at[index].agents);
    add_number(text, "travel_cost", writer->regions.at[index].cost);
}

static void add_link(const BnMeshJob *job, const BnPolyMesh *triangles, GString *text, int index) {
    const BnExportLink *link = &job->mesh.links.at[index];
    const char *kind = link->is_walk ? "walk" : bn_link_name(link->kind);
    g_string_append_printf(text,
                           "\n[node name=\"Link%d\" type=\"NavigationLink3D\" parent=\".\"]\n"
                           "bidirectional = %s\nnavigation_layers = %u\n",
                           index + 1, link->two_way ? "true" : "false", link->agents);
    for (int end = 0; end < 2; end++) {
        g_string_append_printf(text, "%s_position = Vector3(", end ? "end" : "start");
        bn_append_point(text,
                        bn_axes_apply(&job->options->axes,
                                      bn_export_link_end(&job->mesh, triangles, link, end)),
                        ", ");
        g_string_append(text, ")\n");
    }
    if (!link->is_walk)
        add_number(text, "enter_cost",
                   bn_agent_set_narrowest(&job->agent_set)->link_cost * job->options->axes.scale);
    if (!link->is_walk && link->kind == BN_LINK_TELEPORT) add_number(text, "travel_cost", 0);
    g_string_append_printf(text, "metadata/kind = \"%s\"\n", kind);
}

static void write_scene(const Writer *writer, const BnPolyMesh *triangles, GString *text) {
    const BnMeshJob *job = writer->job;
    g_string_append_printf(text, "[gd_scene load_steps=%d format=3]\n; " BN_EXPORT_SIGNATURE "1\n",
                           writer->regions.count + 1);
    for (int i = 0; i < writer->regions.count; i++) {
        g_string_append_printf(
            text, "\n[sub_resource type=\"NavigationMesh\" id=\"NavigationMesh_%d\"]\n", i + 1);
        add_mesh(writer, text, i);
    }
    g_string_append(
        text, "\n[node name=\"Navigation\" type=\"Node3D\"]\nmetadata/agents = PackedStringArray(");
    for (int i = 0; i < job->agent_set.count; i++) {
        if (i) g_string_append(text, ", ");
        add_quoted(text, job->agent_set.agents[i].name);
    }
    g_string_append(text, ")\n");
    for (int i = 0; i < writer->regions.count; i++) add_region(writer, text, i);
    for (int i = 0; i < job->mesh.links.count; i++) add_link(job, triangles, text, i);
}

static bool is_scene_path(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".tscn");
}

static void write_files(Writer *writer, const BnPolyMesh *triangles) {
    const BnMeshJob *job = writer->job;
    bool names_scene = is_scene_path(job->path);
    GString *first = bn_export_add_file(job->export, job->path);
    GString *second =
        bn_export_add_sibling(job->export, job->path, names_scene ? ".tres" : ".tscn");
    GString *resource = names_scene ? second : first;
    find_regions(writer);
    g_string_append(resource,
                    "[gd_resource type=\"NavigationMesh\" format=3]\n; " BN_EXPORT_SIGNATURE
                    "1\n\n[resource]\n");
    add_mesh(writer, resource, ALL_REGIONS);
    write_scene(writer, triangles, names_scene ? first : second);
}

/* Replaces shared edges at tall risers under water with walk links. A swimmer may dive far to pass
 * under a wall, and welding across that height would tilt all the triangles around it. */
static void link_tall_risers(BnMeshJob *job) {
    BnExportMesh *export_mesh = &job->mesh;
    double tallest = 0;
    for (int i = 0; i < job->agent_set.count; i++)
        tallest = bn_max(tallest, job->agent_set.navmeshes[i]->agent->profile.step +
                                      job->options->tolerance + 1);
    int kept = 0;
    for (int i = 0; i < export_mesh->shared_edges.count; i++) {
        BnSharedEdge shared_edge = export_mesh->shared_edges.at[i];
        BnPolygon ends = {(BnVec2[]){shared_edge.segment.a, shared_edge.segment.b}, 2};
        const BnExportFace *a = &export_mesh->faces.at[shared_edge.faces[0]],
                           *b = &export_mesh->faces.at[shared_edge.faces[1]];
        unsigned agents =
            export_mesh->kinds.at[a->kind].agents & export_mesh->kinds.at[b->kind].agents;
        bool swims = export_mesh->kinds.at[a->kind].water == BN_SWIM ||
                     export_mesh->kinds.at[b->kind].water == BN_SWIM;
        if (!swims || bn_polygon_fields_agree(ends, a->height, b->height, tallest))
            export_mesh->shared_edges.at[kept++] = shared_edge;
        else
            bn_export_mesh_add_walk(export_mesh, &shared_edge, agents, true, job->arena);
    }
    export_mesh->shared_edges.count = kept;
}

static void check_search_limit(BnExport *export) {
    if (export->n_polygons + export->n_links <= SEARCH_LIMIT) return;
    bn_export_warn(export, "search-limit",
                   "the mesh has %d polygons and %d links, but Godot ends a search after %d of "
                   "them and returns part of the route; set path_search_max_polygons to 0 on each "
                   "NavigationAgent3D and path query",
                   export->n_polygons, export->n_links, SEARCH_LIMIT);
}

void bn_write_godot(BnMeshJob *job) {
    BnExport *export = job->export;
    link_tall_risers(job);
    BnPolyMesh triangles = bn_poly_mesh_build(&job->mesh, 3, job->arena);
    BnGodotMesh mesh = bn_godot_weld(job, &triangles);
    bn_godot_collapse(&mesh);
    bn_godot_separate_vertices(&mesh);
    bn_godot_check_edge_merging(&mesh);
    export->n_polygons = mesh.triangles.count;
    export->n_links = job->mesh.links.count;
    check_search_limit(export);
    export->worst_error = bn_godot_error(&mesh);
    if (!bn_at_most(export->worst_error, job->options->tolerance + bn_godot_cell_size(&mesh) / 100))
        bn_export_warn(
            export, "over-tolerance",
            "Godot joins only edges whose ends are the same and in cells of their own, so "
            "at risers and tight corners the mesh leaves the ground by more than "
            "altitude_tolerance");
    bn_arena_trim(job->arena); /* the files' text can then use that memory */
    bn_arena_trim(job->scratch);
    write_files(&(Writer){job, &mesh, .region_of_kind = NULL}, &triangles);
}
