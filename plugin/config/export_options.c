/* Fills in an export's options: the defaults, then the game's axes and scale, then the settings. */
#include "plugin/config/export_options.h"

#include <string.h>

#include "plugin/report/wording.h"

bool bn_settings_export_options(const BnSettings *settings, const BnGame *game,
                                BnExportOptions *options, GError **error) {
    *options = BN_EXPORT_OPTIONS_DEFAULT;
    options->tolerance = settings->altitude_tolerance;
    options->sampling_step = settings->sampling_step;
    options->max_vertices = settings->detour_max_vertices;
    options->tile_size = settings->detour_tile_size;
    options->omits_links = !settings->export_links;
    if (game) {
        BnExportSpace space = bn_game_export_space(game);
        memcpy(options->axes.rows, space.axes, sizeof space.axes);
        options->axes.scale = space.scale;
    }
    if (settings->export_scale > 0) options->axes.scale = settings->export_scale;
    if (!settings->export_axes) return true;
    g_autofree char *words = g_strdelimit(g_ascii_strdown(settings->export_axes, -1), ",", ' ');
    if (bn_axes_parse(words, options->axes.rows)) return true;
    g_set_error(error, BN_EXPORT_ERROR, BN_EXPORT_ERROR_OPTION,
                "export_axes must name each of x, y and z once, as in \"x,z,-y\", and not \"%s\"",
                settings->export_axes);
    return false;
}

static void add_count(GString *text, int count, const char *noun) {
    g_string_append_printf(text, "%s%d %s%s", text->len ? ", " : "", count, noun,
                           count == 1 ? "" : "s");
}

char *bn_mesh_export_text(const BnExport *export) {
    GString *text = g_string_new(NULL);
    add_count(text, export->n_polygons, "polygon");
    if (export->n_links) add_count(text, export->n_links, "link");
    if (export->n_tiles) add_count(text, export->n_tiles, "tile");
    g_string_append_printf(text, "; worst error %s", bn_number_text(export->worst_error).text);
    return g_string_free(text, FALSE);
}
