/* Assigns a Detour area id to each kind of face, and writes the areas' costs as an INI file.
 * Detour's own files hold no costs: a polygon has only an area id, and the game tells its query
 * filter what each area costs. */
#include "export/detour/detour_private.h"

/* RecastDemo takes 2 to 4 for roads, doors and grass. */
enum {
    GROUND_AREA = 0,
    WATER_AREA = 1,
    CROUCH_AREA = 6,
    WADE_AREA = 7,
    FIRST_FREE_AREA = 8,
    N_AREAS = 64
};

static const char *name_of(const BnFaceKind *kind) {
    static const char *const names[2][3] = {{"ground", "wade", "swim"},
                                            {"crouch", "crouch_wade", "crouch_swim"}};
    return names[kind->crouched][kind->water];
}

/* Whether a kind of face may take this area. A cost of 0 means that the agent uses no such face,
 * and agrees with any other. */
static bool area_fits(const BnExportArea *area, const BnFaceKind *kind) {
    for (int i = 0; i < BN_EXPORT_MAX_AGENTS; i++)
        if (area->costs[i] > 0 && kind->costs[i] > 0 && area->costs[i] != kind->costs[i])
            return false;
    return area->name && g_str_equal(area->name, name_of(kind));
}

static int area_for(BnExportArea *areas, const BnFaceKind *kind) {
    int id = 0;
    while (id < N_AREAS && !area_fits(&areas[id], kind) && (id < FIRST_FREE_AREA || areas[id].name))
        id++;
    if (id == N_AREAS) return -1;
    areas[id].id = id;
    areas[id].name = name_of(kind);
    for (int i = 0; i < BN_EXPORT_MAX_AGENTS; i++)
        areas[id].costs[i] = bn_max(areas[id].costs[i], kind->costs[i]);
    return id;
}

/* These areas have the same ids in every level. They are for ground whose travel cost is 1. */
static void add_fixed_areas(BnExportArea *areas, const BnAgentSet *agent_set) {
    areas[GROUND_AREA] = (BnExportArea){GROUND_AREA, .name = "ground"};
    areas[WATER_AREA] = (BnExportArea){WATER_AREA, .name = "swim"};
    areas[BN_DETOUR_LINK_AREA] = (BnExportArea){BN_DETOUR_LINK_AREA, .name = "link"};
    areas[CROUCH_AREA] = (BnExportArea){CROUCH_AREA, .name = "crouch"};
    areas[WADE_AREA] = (BnExportArea){WADE_AREA, .name = "wade"};
    for (int i = 0; i < agent_set->count; i++) {
        const BnProfile *profile = &agent_set->navmeshes[i]->agent->profile;
        areas[GROUND_AREA].costs[i] = areas[BN_DETOUR_LINK_AREA].costs[i] = 1;
        areas[WATER_AREA].costs[i] = profile->swim_cost;
        areas[CROUCH_AREA].costs[i] = profile->crouch_cost;
        areas[WADE_AREA].costs[i] = profile->wade_cost;
    }
}

/* The heuristic of Detour's A* assumes that no cost is below 1. */
static void divide_by_cheapest(GArray *areas, int agent) {
    double cheapest = INFINITY;
    for (guint i = 0; i < areas->len; i++) {
        double *cost = &g_array_index(areas, BnExportArea, i).costs[agent];
        if (*cost == 0) *cost = 1;
        cheapest = bn_min(cheapest, *cost);
    }
    for (guint i = 0; i < areas->len; i++)
        g_array_index(areas, BnExportArea, i).costs[agent] /= cheapest;
}

const int *bn_detour_choose_areas(BnMeshJob *job) {
    BnExportArea areas[N_AREAS] = {0};
    add_fixed_areas(areas, &job->agent_set);
    int *ids = BN_NEW(job->arena, int, job->mesh.kinds.count);
    for (int i = 0; i < job->mesh.kinds.count; i++) {
        ids[i] = area_for(areas, &job->mesh.kinds.at[i]);
        if (ids[i] >= 0) continue;
        bn_export_fail(&job->error, BN_EXPORT_ERROR_LIMIT,
                       "Detour has %d areas, and the level's costs need more; use fewer different "
                       "values of travel_cost",
                       N_AREAS);
        return NULL;
    }
    for (int id = 0; id < N_AREAS; id++)
        if (areas[id].name) g_array_append_val(job->export->areas, areas[id]);
    for (int i = 0; i < job->agent_set.count; i++) divide_by_cheapest(job->export->areas, i);
    return ids;
}

void bn_detour_write_areas(const BnMeshJob *job, GString *text) {
    const GArray *areas = job->export->areas;
    g_autoptr(GKeyFile) file = g_key_file_new();
    for (int agent = 0; agent < job->agent_set.count; agent++) {
        g_autofree char *group = g_strdup_printf("agent %d", agent);
        /* Not every reader of INI files undoes GLib's escapes, so a backslash stays single. */
        g_autofree char *name =
            g_strdelimit(g_strdup(job->agent_set.agents[agent].name), "\r\n", ' ');
        g_key_file_set_value(file, group, "name", name);
        g_key_file_set_integer(file, group, "flag", BN_DETOUR_FIRST_AGENT << agent);
    }
    for (guint i = 0; i < areas->len; i++) {
        const BnExportArea *area = &g_array_index(areas, BnExportArea, i);
        g_autofree char *group = g_strdup_printf("area %d", area->id);
        g_autoptr(GString) costs = g_string_new(NULL);
        for (int agent = 0; agent < job->agent_set.count; agent++) {
            if (agent) g_string_append_c(costs, ' ');
            bn_append_number(costs, area->costs[agent]);
        }
        g_key_file_set_string(file, group, "name", area->name);
        g_key_file_set_string(file, group, "costs", costs->str);
    }
    g_autofree char *body = g_key_file_to_data(file, NULL, NULL);
    g_string_append_printf(text, "# " BN_EXPORT_SIGNATURE "1\n\n%s", body);
}
