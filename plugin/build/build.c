/* Runs a build's steps in order: expands instances, gathers the scene, has the navigator measure
 * it, warns of leaks and other faults, checks promises, and writes dumps. */
#include "plugin/build/build.h"

#include "export/export.h"
#include "map/read/instances.h"
#include "navigator/scene.h"
#include "plugin/build/dump.h"
#include "plugin/gather/entities.h"
#include "plugin/gather/plugins.h"
#include "plugin/report/wording.h"

struct BnBuildFindings {
    BnMap *map; /* expanded */
    BnGatherInput input;
    BnGathering gathering;
};

static void note_leak(BnGathering *gathering, const BnLeak *leak) {
    const BnEntity *entity = bn_origin_of_tag(gathering->map, leak->seed_tag).entity;
    BnWarningPlace place = bn_place_of_entity(gathering->map, entity);
    g_autoptr(GArray) trail = bn_trail_of_leak(leak);
    for (guint i = 0; i + 1 < trail->len; i++) {
        place.at = g_array_index(trail, BnVec3, i);
        bn_findings_add(&gathering->findings, BN_FINDING_LEAK, place, "on the way to the hole");
    }
    place.at = leak->hole;
    bn_findings_add(&gathering->findings, BN_FINDING_LEAK, place,
                    "the map leaks: %s reaches the void through a hole near %s %s %s",
                    *entity->classname ? entity->classname : "an entity",
                    bn_number_text(place.at.x).text, bn_number_text(place.at.y).text,
                    bn_number_text(place.at.z).text);
}

static void note_enclosure(BnGathering *gathering, const BnGroundSummary *summary) {
    const BnMap *map = gathering->map;
    if (gathering->n_surfaces == 0)
        bn_findings_add(&gathering->findings, BN_FINDING_NOTHING_SOLID,
                        bn_place_of_entity(map, map->world), "%s, so it has no ground",
                        map->carved ? "the map is carved but has no room"
                                    : "the map has nothing solid");
    else if (summary->seeds_buried)
        bn_findings_add(
            &gathering->findings, BN_FINDING_BURIED_ENTITIES, bn_place_of_entity(map, map->world),
            "every point entity lies within a solid, so none tells inside from outside");
    else if (summary->leak &&
             bn_settings_expect_seal(gathering->input->settings, gathering->input->game))
        note_leak(gathering, summary->leak);
}

static void note_wide_profiles(BnGathering *gathering, const BnAgents *agents, double max_width) {
    for (const BnAgent *agent = agents->at; agent < agents->at + agents->count; agent++)
        if (!bn_at_most(agent->profile.width, max_width))
            bn_findings_add(&gathering->findings, BN_FINDING_WIDE_PROFILE, (BnWarningPlace){0},
                            "the profile \"%s\" (%s:%d) is %s wide, so all ground is too narrow "
                            "for it; raise max_width from %s",
                            agent->name, agents->path, agent->line,
                            bn_number_text(agent->profile.width).text,
                            bn_number_text(max_width).text);
}

static void note_broken_promise(BnGathering *gathering, const BnPromise *promise) {
    g_autofree char *text = bn_promise_text(promise);
    BnWarningPlace place =
        bn_place_of_entity(gathering->map, &gathering->map->entities[promise->index]);
    bn_findings_add(&gathering->findings, BN_FINDING_BROKEN_PROMISE, place, "%s", text);
}

static bool check_promises(const BnBuildInput *input, BnGathering *gathering, BnBuild *build,
                           GError **error) {
    if (!bn_build_is_whole(build)) {
        build->promises = g_array_new(FALSE, FALSE, sizeof(BnPromise));
        return true;
    }
    build->promises = bn_promises_check(
        &(BnPromiseInput){gathering->map, input->game, input->settings, input->agents,
                          gathering->targets, build->ground, input->models, input->routers,
                          input->check_order, input->cancel},
        error);
    for (unsigned i = 0; build->promises && i < build->promises->len; i++) {
        const BnPromise *promise = &g_array_index(build->promises, BnPromise, i);
        if (!promise->kept) note_broken_promise(gathering, promise);
    }
    return build->promises != NULL;
}

static unsigned clip_variants_for(const BnAgents *agents) {
    unsigned variants = 0;
    for (int i = 0; agents && i < agents->count; i++)
        variants |= 1U << agents->at[i].profile.passes_clip;
    return variants;
}

static BnIncrementalResult measure(const BnBuildInput *input, const BnScene *scene,
                                   GError **error) {
    BnMeasureOptions options = bn_measure_defaults();
    options.rules = input->settings->rules;
    options.threads = input->settings->threads;
    options.tile_size = input->settings->tile_size;
    options.cache = input->cache;
    if (!input->for_any_agent) options.variants = clip_variants_for(input->agents);
    options.for_routes_only = input->for_routes_only && !input->settings->dump_result;
    options.progress = input->progress;
    options.cancel = input->cancel;
    if (input->incremental)
        return bn_incremental_build_measure(input->incremental, scene, &options, input->interest,
                                            error);
    return (BnIncrementalResult){.ground = bn_measure(scene, &options, error)};
}

/* Takes `map`. */
static BnBuildFindings *gather(const BnBuildInput *input, BnMap *map) {
    BnBuildFindings *found = g_new(BnBuildFindings, 1);
    found->input = bn_build_gather_input(input);
    found->input.map = found->map = map;
    if (input->incremental)
        found->input.cache = bn_incremental_build_gather_cache(input->incremental);
    bn_gather(&found->input, &found->gathering);
    return found;
}

BnBuild *bn_build_measure(const BnBuildInput *input, GError **error) {
    g_autoptr(BnMap) map = bn_map_expand_in(input->map, input->settings->game_dir, error);
    if (!map || !bn_geometry_plugins(error)) return NULL;
    BnBuildFindings *found = gather(input, g_steal_pointer(&map));
    const BnGathering *gathering = &found->gathering;
    BnIncrementalResult result = measure(input, gathering->scene, error);
    BnBuild *build = g_new(BnBuild, 1);
    *build = (BnBuild){.ground = result.ground,
                       .scene = input->incremental ? bn_scene_ref(gathering->scene) : NULL,
                       .is_unfinished = result.is_unfinished,
                       .is_capped = result.is_capped,
                       .n_brushes = gathering->n_brushes,
                       .n_props = gathering->n_props,
                       .n_unmarked_props = gathering->n_unmarked_props,
                       .pending = found};
    if (!build->ground) g_clear_pointer(&build, bn_build_free);
    return build;
}

static void take_findings(BnBuild *build) {
    g_autofree BnBuildFindings *found = g_steal_pointer(&build->pending);
    build->notes = bn_findings_take_notes(&found->gathering.findings, &build->n_notes);
    build->warnings = bn_findings_finish(&found->gathering.findings, &build->n_warnings);
    bn_gathering_clear(&found->gathering);
    bn_map_unref(found->map);
}

static bool pack_geometry(BnBuild *build, const BnGathering *gathering, GError **error) {
    g_autoptr(GArray) entities = bn_gathered_entities(gathering);
    build->geometry = bn_geometry_new(gathering->scene, entities,
                                      gathering->input->settings->rules.min_island_area, error);
    return build->geometry != NULL;
}

bool bn_build_finish(BnBuild *build, const BnBuildInput *input, GError **error) {
    BnGathering *gathering = &build->pending->gathering;
    if (input->incremental && !bn_ground_finish(build->ground, error)) return false;
    const BnGroundSummary *summary = bn_ground_summary(build->ground);
    bn_gather_note_skipped(gathering, summary->faults, summary->n_faults);
    if (bn_build_is_whole(build)) note_enclosure(gathering, summary);
    if (input->agents)
        note_wide_profiles(gathering, input->agents, input->settings->rules.max_width);
    bool done = !input->agents || check_promises(input, gathering, build, error);
    if (done && !build->is_unfinished)
        done = bn_dump(input->settings, input->map->path, gathering->scene, build->ground, error);
    if (done && input->packs_geometry) done = pack_geometry(build, gathering, error);
    take_findings(build);
    return done;
}

BnBuild *bn_build_run(const BnBuildInput *input, GError **error) {
    BnBuild *build = bn_build_measure(input, error);
    if (build && !bn_build_finish(build, input, error)) g_clear_pointer(&build, bn_build_free);
    return build;
}

void bn_build_free(BnBuild *build) {
    if (build->pending) take_findings(build);
    g_clear_pointer(&build->ground, bn_ground_unref);
    g_clear_pointer(&build->scene, bn_scene_free);
    g_clear_pointer(&build->geometry, bn_geometry_unref);
    g_clear_pointer(&build->promises, g_array_unref);
    bn_warnings_free(build->warnings, build->n_warnings);
    bn_warnings_free(build->notes, build->n_notes);
    g_free(build);
}
