#include "export/plan.h"

#include "cli/json.h"
#include "cli/output.h"
#include "cli/session.h"
#include "map/paths.h"
#include "plugin/wording.h"

enum { LEAST_SIZE = 100, MOST_SIZE = 16000 };

static char *output;
static double above = -INFINITY, below = INFINITY;
static int size = BN_PLAN_DEFAULT_SIZE;

/* The module is in export/ in a build tree, and among the libraries once installed. */
static BnPlanDraw *load_drawer(GError **error) {
    g_autofree char *programs = bn_program_folder();
    g_autofree char *built = g_build_filename(programs, "..", "export", BN_PLAN_MODULE, NULL);
    g_autofree char *installed =
        g_build_filename(programs, "..", BN_MODULE_FOLDER, BN_PLAN_MODULE, NULL);
    const char *path = g_file_test(built, G_FILE_TEST_EXISTS) ? built : installed;
    GModule *module = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    BnPlanDraw *draw = NULL;
    if (!module || !g_module_symbol(module, "bn_plan_draw", (void **)&draw))
        bn_usage_error(error, "plans cannot be drawn: %s", g_module_error());
    return draw;
}

static bool read_options(BnPlanOptions *options, GError **error) {
    g_autofree char *name = g_ascii_strdown(output ? output : "", -1);
    options->format = g_str_has_suffix(name, ".svg") ? BN_PLAN_SVG : BN_PLAN_PNG;
    options->size = size;
    options->low = above;
    options->high = below;
    if (options->format == BN_PLAN_PNG && !g_str_has_suffix(name, ".png"))
        bn_usage_error(error, "plan needs -o FILE.png or -o FILE.svg");
    else if (size < LEAST_SIZE || size > MOST_SIZE)
        bn_usage_error(error, "--size must be from %d to %d", LEAST_SIZE, MOST_SIZE);
    else if (!(above <= below))
        bn_usage_error(error, "--above must not be more than --below");
    else
        return true;
    return false;
}

static char *describe(const BnAgent *agent) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "For %s, %s wide and %s tall", agent->name,
                    bn_number_text(agent->profile.width).text,
                    bn_number_text(agent->profile.height).text);
    if (isfinite(above)) g_string_append_printf(text, "; above %s", bn_number_text(above).text);
    if (isfinite(below)) g_string_append_printf(text, "; below %s", bn_number_text(below).text);
    return g_string_free(text, FALSE);
}

static bool write_plan(const BnSession *session, const BnAgent *agent, BnPlanOptions options,
                       GError **error) {
    g_autofree char *name = g_path_get_basename(session->map->path);
    g_autofree char *title = bn_text_to_utf8(name);
    g_autofree char *subtitle = describe(agent);
    options.profile = &agent->profile;
    options.title = title;
    options.subtitle = subtitle;
    BnPlanDraw *draw = load_drawer(error);
    g_autoptr(GBytes) file = draw ? draw(session->ground, &options, error) : NULL;
    return file && g_file_set_contents(output, g_bytes_get_data(file, NULL),
                                       (gssize)g_bytes_get_size(file), error);
}

static void print_json(const BnAgent *agent) {
    g_autoptr(JsonBuilder) json = json_builder_new();
    bn_json_begin_object(json, NULL);
    bn_json_text(json, "file", output);
    bn_json_text(json, "agent", agent->name);
    json_builder_end_object(json);
    bn_json_print(json);
}

static BnExit run(const BnRequest *request, GError **error) {
    BnPlanOptions options = BN_PLAN_DEFAULT;
    g_auto(BnSession) session = {0};
    if (!read_options(&options, error) || !bn_check_output(output, request->path, error) ||
        !bn_session_build(&session, request, error))
        return BN_EXIT_BAD_INPUT;
    const BnAgent *agent = bn_session_agent(&session);
    if (!write_plan(&session, agent, options, error)) return BN_EXIT_BAD_INPUT;
    bn_session_mention_warnings(&session, request);
    if (request->json)
        print_json(agent);
    else
        printf("Wrote %s, for %s\n", output, agent->name);
    return BN_EXIT_DONE;
}

const BnCommand bn_plan_command = {
    .name = "plan",
    .summary = "Draw an agent's ground from above, as PNG or SVG.",
    .example = "yard.map -o yard.png --agent player",
    .options =
        (const GOptionEntry[]){
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The picture to write",
             "FILE.png|svg"},
            {"above", 0, 0, G_OPTION_ARG_DOUBLE, &above, "Leave out lower ground", "Z"},
            {"below", 0, 0, G_OPTION_ARG_DOUBLE, &below, "Leave out higher ground", "Z"},
            {"size", 0, 0, G_OPTION_ARG_INT, &size,
             "The longer side (" G_STRINGIFY(BN_PLAN_DEFAULT_SIZE) ")", "PIXELS"},
            G_OPTION_ENTRY_NULL},
    .run = run,
};
