/* Runs a navmesh export: checks the options, builds the export mesh in one arena, and hands it to
 * the writer of the chosen format. If the arena runs out of memory it jumps out of the job with
 * longjmp, so no code in the job may hold a g_autoptr or g_autofree across an arena allocation. */
#include "export/export.h"

#include "export/detour/detour.h"
#include "export/godot/godot.h"
#include "export/obj/obj.h"
#include "navigator/router/router.h"

BnProfile bn_export_profile(BnProfile profile, const BnExportOptions *options) {
    if (!options->omits_links) return profile;
    profile.drop = profile.jump_height = profile.jump_distance = 0;
    profile.climb_out = profile.ledge_reach = 0;
    profile.links = 0;
    return profile;
}

static bool check_request(const BnMeshJob *job, GError **error) {
    const BnExportOptions *options = job->options;
    if (job->agent_set.count < 1 || job->agent_set.count > BN_EXPORT_MAX_AGENTS)
        return bn_export_fail(error, BN_EXPORT_ERROR_LIMIT,
                              "an export is for 1 to %d agents, and not for %d",
                              BN_EXPORT_MAX_AGENTS, job->agent_set.count);
    if (!(options->axes.scale > 0 && options->tolerance >= 0 && options->sampling_step >= 0 &&
          options->max_vertices >= 3 && options->max_vertices <= 6 &&
          (options->tile_size == 0 || options->tile_size >= 32)))
        return bn_export_fail(
            error, BN_EXPORT_ERROR_OPTION,
            "an export needs a scale above 0, no negative tolerance or sampling "
            "step, 3 to 6 vertices to a polygon, and a tile size of 0 or from 32");
    return job->format == BN_MESH_OBJ || options->axes.rows[1].z == 1 ||
           bn_export_fail(error, BN_EXPORT_ERROR_OPTION,
                          "Y is up in Detour and Godot, so the second of the axes must be z");
}

static void sort_agents_by_width(BnAgentSet *agent_set) {
    for (int i = 0; i < agent_set->count; i++) {
        agent_set->navmeshes[i] = bn_router_navmesh(agent_set->agents[i].router);
        double width = agent_set->navmeshes[i]->agent->profile.width;
        int rank = i;
        for (;
             rank && agent_set->navmeshes[agent_set->order[rank - 1]]->agent->profile.width > width;
             rank--)
            agent_set->order[rank] = agent_set->order[rank - 1];
        agent_set->order[rank] = i;
    }
}

static void build_mesh(BnMeshJob *job) {
    BnExportMesh *mesh = &job->mesh;
    BnFacesByPolygon faces_by_polygon =
        bn_export_mesh_overlay(mesh, &job->agent_set, job->arena, job->scratch);
    bn_export_mesh_connect(mesh, &job->agent_set, &faces_by_polygon, job->arena, job->scratch);
    bn_arena_trim(job->scratch); /* whose blocks have the wrong sizes for the later stages */
    if (!job->options->omits_links)
        bn_export_mesh_add_links(mesh, &job->agent_set, &faces_by_polygon, job->arena);
    /* For Godot, merging gets half of the tolerance, and welding vertices the other half. */
    double fraction = job->format == BN_MESH_GODOT ? 0.5 : 1;
    bn_export_mesh_merge(mesh, fraction * job->options->tolerance, job->options->sampling_step,
                         job->arena, job->scratch);
    bn_export_mesh_dedupe_links(mesh);
    bn_export_mesh_drop_needless_links(mesh, 0, job->scratch);
    for (int i = 0; i < mesh->faces.count; i++)
        job->export->worst_error = bn_max(job->export->worst_error, mesh->faces.at[i].error);
}

static void run_job(void *context, BnArena *arena, BnArena *scratch) {
    BnMeshJob *job = context;
    job->arena = arena;
    job->scratch = scratch;
    build_mesh(job);
    if (job->format == BN_MESH_OBJ)
        bn_write_mesh_obj(job);
    else if (!job->mesh.faces.count)
        bn_export_fail(&job->error, BN_EXPORT_ERROR_EMPTY,
                       "there is no ground to export: %s has nowhere to stand",
                       job->agent_set.agents[job->agent_set.order[0]].name);
    else if (job->format == BN_MESH_GODOT)
        bn_write_godot(job);
    else
        bn_write_detour(job);
}

BnExport *bn_export_navmesh(const char *path, BnMeshFormat format, const BnExportAgent *agents,
                            int n_agents, const BnExportOptions *options, GError **error) {
    g_autoptr(BnExport) export = bn_export_new();
    BnMeshJob job = {path, format, options, {agents, .count = n_agents}, .export = export};
    if (!check_request(&job, error)) return NULL;
    /* Godot could not join the two sides of a cliff under water. */
    job.agent_set.swimmers_float = format == BN_MESH_GODOT;
    sort_agents_by_width(&job.agent_set);
    for (int i = 0; i < n_agents; i++)
        if (!job.agent_set.navmeshes[i]->counts.polygons)
            bn_export_warn(export, "no-ground", "%s has nowhere to stand", agents[i].name);
    BnArena arena = {0};
    bool done = bn_run_task(run_job, &job, &arena, error);
    bn_arena_free(&arena);
    if (job.error) g_propagate_error(error, job.error);
    return done && !job.error ? g_steal_pointer(&export) : NULL;
}

BnExport *bn_export_fill(const char *path, const BnGround *ground, const BnProfile *profile,
                         const BnExportOptions *options, GError **error) {
    g_autoptr(BnExport) export = bn_export_new();
    if (!bn_write_fill_obj(export, path, ground, profile, options, error)) return NULL;
    return g_steal_pointer(&export);
}
