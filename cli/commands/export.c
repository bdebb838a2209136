/* The `export` command: writes the navmesh for Detour, Godot or OBJ, the fill as an OBJ, or a
 * portal or point file for another editor. The formats themselves are in export/. */
#include <string.h>

#include "cli/common/json.h"
#include "cli/common/output.h"
#include "cli/common/points.h"
#include "cli/common/session.h"
#include "plugin/exporting.h"
#include "plugin/wording.h"

/* The first three have the values of BnMeshFormat. */
typedef enum Format { DETOUR, GODOT, OBJ, PRT, PTS, N_FORMATS } Format;

static const char *const format_names[] = {"detour", "godot", "obj", "prt", "pts", NULL};

static char *output, *typed_format, *shown, *typed_from, *typed_to;
static gboolean wants_fill, forces;

typedef struct Exporting {
    Format format;
    BnVec3 ends[2];
    BnSession session;
    BnExportOptions options;
    const BnAgent *agents[BN_EXPORT_MAX_AGENTS];
    BnExportAgent routed[BN_EXPORT_MAX_AGENTS];
    int n_agents;
    BnRoute *route;
    BnExport *export; /* NULL if there is no leak or route to write */
} Exporting;

static void clear_exporting(Exporting *exporting) {
    bn_export_free(exporting->export);
    g_clear_pointer(&exporting->route, bn_route_free);
    for (int i = 0; i < exporting->n_agents; i++) bn_router_unref(exporting->routed[i].router);
    bn_session_clear(&exporting->session);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exporting, clear_exporting)

/* ---- Options ---- */

static gboolean add_setting(const char *option, const char *value, void *request,
                            G_GNUC_UNUSED GError **error) {
    static const char *const keys[][2] = {
        {"--axes", "export_axes"},
        {"--scale", "export_scale"},
        {"--tolerance", "altitude_tolerance"},
        {"--sampling-step", "sampling_step"},
        {"--max-vertices", "detour_max_vertices"},
        {"--tile-size", "detour_tile_size"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_str_equal(option, keys[i][0]))
            g_ptr_array_add(((BnRequest *)request)->settings,
                            g_strconcat(keys[i][1], "=", value, NULL));
    return TRUE;
}

static bool read_options(Exporting *exporting, GError **error) {
    Format format = DETOUR;
    while (format < N_FORMATS && g_strcmp0(typed_format, format_names[format]) != 0) format++;
    exporting->format = format;
    if (!typed_format || !output) {
        bn_usage_error(error, "export needs --format detour, godot, obj, prt or pts, and -o FILE");
    } else if (format == N_FORMATS) {
        g_autofree char *hint = bn_name_hint(typed_format, format_names);
        bn_usage_error(error, "unknown format \"%s\"; %s", typed_format, hint);
    } else if (!typed_from != !typed_to || (typed_from && format != PTS)) {
        bn_usage_error(error, "--from and --to go together, and with --format pts");
    } else if ((shown && format != PRT) || (wants_fill && format != OBJ)) {
        bn_usage_error(error, "--show goes with --format prt, and --fill with --format obj");
    } else {
        return !typed_from ||
               (bn_point_parse(&exporting->ends[0], typed_from, "--from", 0, error) &&
                bn_point_parse(&exporting->ends[1], typed_to, "--to", 0, error));
    }
    return false;
}

/* Refuses to overwrite the MAP.prt, MAP.pts or MAP.lin that a map compiler writes. Letter case is
 * ignored, as on Windows. */
static bool check_not_compilers(const char *map_path, GError **error) {
    static const char *const endings[] = {".prt", ".pts", ".lin", NULL};
    g_autofree char *map = g_canonicalize_filename(map_path, NULL);
    g_autofree char *file = g_canonicalize_filename(output, NULL);
    g_autofree char *name = g_path_get_basename(map), *lower = g_ascii_strdown(file, -1);
    const char *dot = strrchr(name, '.');
    size_t stem = strlen(map) - (dot ? strlen(dot) : 0);
    return forces || g_ascii_strncasecmp(map, file, stem) != 0 ||
           !g_strv_contains(endings, lower + stem) ||
           bn_input_fail(error, BN_INPUT_ERROR_VALUE, output, 0,
                         "cannot be written: the map's compiler owns that name; choose another, or "
                         "give --force");
}

static bool add_agent(Exporting *exporting, const char *name, const char *path, GError **error) {
    const BnAgent *agent = bn_agents_find(exporting->session.agents, name, error);
    if (!agent) return false;
    for (int i = 0; i < exporting->n_agents; i++)
        if (exporting->agents[i] == agent) return true;
    bool takes_several = exporting->format < PRT && !wants_fill;
    int most = takes_several ? BN_EXPORT_MAX_AGENTS : 1;
    if (exporting->n_agents == most) {
        bn_usage_error(error, "this export is for %d %s at most", most,
                       most > 1 ? "agents" : "agent");
        return false;
    }
    exporting->agents[exporting->n_agents++] = agent;
    return bn_session_check_suits(&exporting->session, agent, path, error);
}

/* --agent may list several, but a session takes one, so it gets only the first. */
static bool open_session(Exporting *exporting, const BnRequest *request, GError **error) {
    g_autoptr(BnSettings) settings =
        bn_settings_load(request->path, (void *)request->settings->pdata, error);
    if (!settings) return false;
    g_auto(GStrv) names = g_strsplit(settings->agent ? settings->agent : "", ",", -1);
    if (*names) g_ptr_array_add(request->settings, g_strconcat("agent=", *names, NULL));
    BnSession *session = &exporting->session;
    session->needs_agents = true;
    session->for_routes_only = exporting->format != OBJ && exporting->format != PRT;
    if (!bn_session_open(session, request, error)) return false;
    bn_session_drop_map(session);
    if (!*names && !add_agent(exporting, NULL, request->path, error)) return false;
    for (char **name = names; *name; name++)
        if (!add_agent(exporting, g_strstrip(*name), request->path, error)) return false;
    return bn_settings_export_options(session->settings, session->game, &exporting->options, error);
}

/* ---- Exporting ---- */

static bool make_routers(Exporting *exporting, GError **error) {
    BnRouterOptions options = bn_settings_router_options(exporting->session.settings);
    options.many_routes = false;
    for (int i = 0; i < exporting->n_agents; i++) {
        const BnAgent *agent = exporting->agents[i];
        exporting->routed[i] =
            (BnExportAgent){agent->name, bn_router_new(exporting->session.ground, &agent->profile,
                                                       &options, error)};
        if (!exporting->routed[i].router) return false;
    }
    return true;
}

static bool trace_leak(Exporting *exporting, GError **error) {
    const BnLeak *leak = bn_ground_summary(exporting->session.ground)->leak;
    if (!leak) return true;
    exporting->export = bn_export_leak(output, leak, error);
    return exporting->export != NULL;
}

static bool trace_route(Exporting *exporting, GError **error) {
    if (!make_routers(exporting, error)) return false;
    exporting->route =
        bn_router_route(exporting->routed->router, exporting->ends[0], exporting->ends[1], error);
    if (!exporting->route) return false;
    g_autoptr(GArray) trail = bn_trail_of_route(exporting->route);
    bool found = exporting->route->found;
    exporting->export =
        bn_export_points(output, (void *)trail->data, (int)trail->len, found ? error : NULL);
    return exporting->export || !found;
}

static bool make_export(Exporting *exporting, GError **error) {
    const BnGround *ground = exporting->session.ground;
    const BnProfile *profile = &exporting->agents[0]->profile;
    if (exporting->format == PTS)
        return typed_from ? trace_route(exporting, error) : trace_leak(exporting, error);
    if (exporting->format == PRT)
        exporting->export =
            bn_export_portals(output, ground, profile, shown ? shown : "unusable", error);
    else if (wants_fill)
        exporting->export = bn_export_fill(output, ground, profile, &exporting->options, error);
    else if (make_routers(exporting, error))
        exporting->export =
            bn_export_navmesh(output, (BnMeshFormat)exporting->format, exporting->routed,
                              exporting->n_agents, &exporting->options, error);
    return exporting->export != NULL;
}

static bool write_export(const BnExport *export, GError **error) {
    g_autoptr(GError) failure = NULL;
    if (bn_export_write(export, forces ? BN_REPLACE_ALL : BN_REPLACE_FIRST, &failure)) return true;
    bool is_foreign = g_error_matches(failure, BN_EXPORT_ERROR, BN_EXPORT_ERROR_FOREIGN);
    g_set_error(error, failure->domain, failure->code, "%s%s", failure->message,
                is_foreign ? "; move it, or give --force" : "");
    return false;
}

/* ---- Output ---- */

static void add_areas(BnJson *json, const Exporting *exporting) {
    const GArray *areas = exporting->export->areas;
    bn_json_number(json, "tiles", exporting->export->n_tiles);
    bn_json_number(json, "tile_size", exporting->export->tile_size);
    bn_json_begin_array(json, "flags");
    for (int i = 0; i < exporting->n_agents; i++)
        bn_json_number(json, NULL, BN_DETOUR_FIRST_AGENT << i);
    bn_json_end(json);
    bn_json_begin_array(json, "areas");
    for (guint i = 0; i < areas->len; i++) {
        const BnExportArea *area = &g_array_index(areas, BnExportArea, i);
        bn_json_begin_object(json, NULL);
        bn_json_number(json, "id", area->id);
        bn_json_text(json, "name", area->name);
        bn_json_begin_array(json, "costs");
        for (int k = 0; k < exporting->n_agents; k++) bn_json_number(json, NULL, area->costs[k]);
        bn_json_end(json);
        bn_json_end(json);
    }
    bn_json_end(json);
}

static void add_figures(BnJson *json, const Exporting *exporting) {
    const BnExport *export = exporting->export;
    if (exporting->format == PTS) {
        bn_json_number(json, "points", export ? export->n_points : 0);
        if (exporting->route) bn_json_switch(json, "found", exporting->route->found);
        if (exporting->route && !exporting->route->found)
            bn_json_blocker(json, &exporting->route->blocker, exporting->agents[0]->name);
        return;
    }
    bn_json_number(json, "polygons", export->n_polygons);
    if (exporting->format == PRT) return;
    bn_json_number(json, "links", export->n_links);
    bn_json_number(json, "worst_error", export->worst_error);
    bn_json_number(json, "scale", exporting->options.axes.scale);
    bn_json_begin_array(json, "axes");
    for (int i = 0; i < 3; i++) bn_json_point(json, NULL, exporting->options.axes.rows[i]);
    bn_json_end(json);
    if (exporting->format == DETOUR) add_areas(json, exporting);
}

static void print_json(const Exporting *exporting) {
    const BnExport *export = exporting->export;
    g_autoptr(BnJson) json = bn_json_new();
    bn_json_begin_object(json, NULL);
    bn_json_text(json, "format", format_names[exporting->format]);
    bn_json_text(json, "file", export ? output : NULL);
    bn_json_begin_array(json, "files");
    for (guint i = 0; export && i < export->files->len; i++)
        bn_json_text(json, NULL, g_array_index(export->files, BnExportFile, i).path);
    bn_json_end(json);
    bn_json_begin_array(json, "agents");
    for (int i = 0; i < exporting->n_agents; i++)
        bn_json_text(json, NULL, exporting->agents[i]->name);
    bn_json_end(json);
    add_figures(json, exporting);
    bn_json_begin_array(json, "warnings");
    for (guint i = 0; export && i < export->warnings->len; i++) {
        const BnExportWarning *warning = &g_array_index(export->warnings, BnExportWarning, i);
        bn_json_begin_object(json, NULL);
        bn_json_text(json, "code", warning->code);
        bn_json_text(json, "message", warning->message);
        bn_json_end(json);
    }
    bn_json_end(json);
    bn_json_end(json);
    bn_json_print(json);
}

static void print_areas(const Exporting *exporting) {
    printf("\n%-17s", "Area and cost");
    for (int i = 0; i < exporting->n_agents; i++) printf(" %10s", exporting->agents[i]->name);
    for (guint i = 0; i < exporting->export->areas->len; i++) {
        const BnExportArea *area = &g_array_index(exporting->export->areas, BnExportArea, i);
        printf("\n%2d %-14s", area->id, area->name);
        for (int k = 0; k < exporting->n_agents; k++)
            printf(" %10s", bn_number_text(area->costs[k]).text);
    }
    printf("\n%-17s", "Flag");
    for (int i = 0; i < exporting->n_agents; i++) printf(" %#10x", BN_DETOUR_FIRST_AGENT << i);
    putchar('\n');
}

static void print_report(const Exporting *exporting, const char *map_path) {
    const BnExport *export = exporting->export;
    if (exporting->route && !exporting->route->found) {
        g_autofree char *why =
            bn_placed_blocker_text(&exporting->route->blocker, exporting->agents[0]->name);
        printf("No route: %s\n", why);
    }
    if (!export) {
        puts(exporting->route ? "Nothing was written"
                              : "The map does not leak, so nothing was written");
        return;
    }
    for (guint i = 0; i < export->warnings->len; i++) {
        const BnExportWarning *warning = &g_array_index(export->warnings, BnExportWarning, i);
        bn_print_finding(stderr, map_path, 0, warning->message, warning->code);
    }
    for (guint i = 0; i < export->files->len; i++)
        printf("Wrote %s\n", g_array_index(export->files, BnExportFile, i).path);
    g_autofree char *figures = bn_mesh_export_text(export);
    if (exporting->format == PTS)
        printf("%d points\n", export->n_points);
    else
        puts(figures);
    if (exporting->format == DETOUR) print_areas(exporting);
}

static BnExit run(const BnRequest *request, GError **error) {
    g_auto(Exporting) exporting = {0};
    if (!read_options(&exporting, error) || !bn_check_output(output, request->path, error) ||
        !check_not_compilers(request->path, error) || !open_session(&exporting, request, error) ||
        !make_export(&exporting, error) ||
        (exporting.export && !write_export(exporting.export, error)))
        return BN_EXIT_BAD_INPUT;
    if (request->json)
        print_json(&exporting);
    else
        print_report(&exporting, request->path);
    return exporting.export && (!exporting.route || exporting.route->found) ? BN_EXIT_DONE
                                                                            : BN_EXIT_NO;
}

#define TEXT(name, target, help, value)                                                            \
    { name, 0, 0, G_OPTION_ARG_FILENAME, target, help, value }
#define SHORT_FOR_SET(name, help, value)                                                           \
    { name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, add_setting, help, value }

const BnCommand bn_export_command = {
    .name = "export",
    .summary = "Write the ground for Detour, Godot, a model viewer or another editor.",
    .example = "yard.map --format detour -o yard.bin --agent human,large",
    .takes_bnav = true,
    .options =
        (const GOptionEntry[]){
            TEXT("format", &typed_format, "detour, godot, obj, prt or pts", "NAME"),
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
             "The file to write; others go beside it", "FILE"},
            SHORT_FOR_SET("axes", "The map's axes that become X, Y and Z (the game's)", "x,z,-y"),
            SHORT_FOR_SET("scale", "What a map unit becomes (the game's)", "FACTOR"),
            SHORT_FOR_SET("tolerance", "How far the mesh may leave the ground (0)", "UNITS"),
            SHORT_FOR_SET("sampling-step", "The longest polygon over uneven ground (any)", "UNITS"),
            SHORT_FOR_SET("max-vertices", "detour: the most in a polygon (6)", "N"),
            SHORT_FOR_SET("tile-size", "detour: the side of a tile (chosen)", "UNITS"),
            {"fill", 0, 0, G_OPTION_ARG_NONE, &wants_fill, "obj: the fill, up to the walls", NULL},
            TEXT("show", &shown, "prt: a verdict, reason or water (unusable)", "WORD"),
            TEXT("from", &typed_from, "pts: a route's start, in place of the leak", "X,Y,Z"),
            TEXT("to", &typed_to, "pts: its end", "X,Y,Z"),
            {"force", 0, 0, G_OPTION_ARG_NONE, &forces,
             "Replace a compiler's file, or any that is in the way", NULL},
            G_OPTION_ENTRY_NULL},
    .run = run,
};
