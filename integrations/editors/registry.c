/* The list of supported editors. Each is defined in a file of its own. */
#include "integrations/editors/registry.h"

static const BnOtherEditor *const editors[] = {&bn_darkradiant, &bn_trenchbroom, &bn_netradiant,
                                               &bn_hammer, &bn_jack};

enum { N_EDITORS = G_N_ELEMENTS(editors) };

const BnOtherEditor *bn_other_editor_find(const char *name, GError **error) {
    const char *names[N_EDITORS + 1] = {NULL};
    for (int i = 0; i < N_EDITORS; i++) {
        if (bn_text_is(name, editors[i]->name) || !g_ascii_strcasecmp(name, editors[i]->title))
            return editors[i];
        names[i] = editors[i]->name;
    }
    g_autofree char *hint = bn_name_hint(name, names);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "unknown editor \"%s\"; %s", name,
                hint);
    return NULL;
}
