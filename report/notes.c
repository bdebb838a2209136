/* Collects the notes of the build: its warnings and its promises. */
#include "report/report_private.h"

static BnNote *note_place(BnNoteList *list, const BnWarningPlace *place, BnSeverity severity) {
    BnNote *note = bn_add_note(list, severity, place->at, g_strdup(place->message));
    note->line = place->line;
    note->has_position = place->line > 0;
    return note;
}

static void note_warning(GPtrArray *lists, const BnWarning *warning) {
    const BnWarningPlace *last = &warning->places[warning->n_places - 1];
    bool repeats_its_note = g_str_equal(warning->message, last->message);
    BnNoteList *list = bn_add_note_list(lists, repeats_its_note ? "" : warning->message);
    list->code = warning->code;
    if (warning->is_trail) {
        BnNote *hole = note_place(list, last, BN_SEVERITY_BAD);
        hole->has_position = true;
        for (int i = 0; i < warning->n_places; i++)
            g_array_append_vals(hole->path, &(BnPathPoint){.at = warning->places[i].at}, 1);
        return;
    }
    for (int i = 0; i < warning->n_places; i++)
        note_place(list, &warning->places[i], BN_SEVERITY_WARN);
}

static void note_promise(BnNoteList *list, const BnPromise *promise) {
    const BnRoute *route = promise->route;
    BnNote *note = bn_add_note(list, promise->kept ? BN_SEVERITY_GOOD : BN_SEVERITY_BAD,
                               route && !route->found ? route->blocker.at : promise->from,
                               g_strdup_printf("%s: %s", promise->claim, promise->outcome));
    note->line = promise->line;
    if (route) bn_note_add_route(note, route);
}

static void note_promises(GPtrArray *lists, const GArray *promises) {
    BnNoteList *broken = bn_add_note_list(lists, "Broken"), *kept = bn_add_note_list(lists, "Kept");
    for (unsigned i = 0; i < promises->len; i++) {
        const BnPromise *promise = &g_array_index(promises, BnPromise, i);
        note_promise(promise->kept ? kept : broken, promise);
    }
}

void bn_report_note_build(BnReport *report) {
    const BnBuild *build = report->input->build;
    for (int i = 0; i < build->n_warnings; i++) note_warning(report->warnings, &build->warnings[i]);
    for (int i = 0; i < build->n_notes; i++) note_warning(report->warnings, &build->notes[i]);
    bn_label_notes(report->warnings, "", "W");
    note_promises(report->promises, build->promises);
    bn_label_notes(report->promises, "", "P");
}
