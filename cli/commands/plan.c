/* The `plan` command: draws one agent's ground from above, as PNG or SVG. */
#include "cli/commands/commands.h"
#include "cli/common/json.h"
#include "cli/common/output.h"
#include "cli/common/plan_image.h"
#include "cli/common/session.h"
#include "plugin/report/wording.h"

enum { MIN_SIZE = 100, MAX_SIZE = 16000 };

static char *output;
static double above = -INFINITY, below = INFINITY;
static int size = BN_PLAN_DEFAULT_SIZE;

static bool read_options(BnPlanOptions *options, GError **error) {
    if (!bn_plan_image_format("plan", output, &options->format, error)) return false;
    options->size = size;
    options->low = above;
    options->high = below;
    if (size < MIN_SIZE || size > MAX_SIZE)
        bn_usage_error(error, "--size must be from %d to %d", MIN_SIZE, MAX_SIZE);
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
    g_autofree char *subtitle = describe(agent);
    options.profile = &agent->profile;
    options.subtitle = subtitle;
    return bn_plan_image_write(output, session->map->path, session->ground, options, error);
}

static void print_json(const BnAgent *agent) {
    g_autoptr(BnJson) json = bn_json_new();
    bn_json_begin_object(json, NULL);
    bn_json_text(json, "file", output);
    bn_json_text(json, "agent", agent->name);
    bn_json_end(json);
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
    bn_session_print_warnings(&session, request);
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
