/* Keeps the report's lists of notes, and writes them as rows. */
#include "report/report_private.h"

enum { UNFOLDED_NOTES = 8, UNFOLDED_ENTITIES = 3 };

static void free_note(gpointer data) {
    BnNote *note = data;
    g_free(note->id);
    g_free(note->label);
    g_free(note->text);
    g_free(note->aside);
    g_array_unref(note->path);
    g_ptr_array_unref(note->entities);
    g_free(note);
}

static void free_list(gpointer data) {
    BnNoteList *list = data;
    g_free(list->heading);
    g_ptr_array_unref(list->notes);
    g_free(list);
}

GPtrArray *bn_note_lists_new(void) {
    return g_ptr_array_new_with_free_func(free_list);
}

BnNoteList *bn_add_note_list(GPtrArray *lists, const char *heading) {
    BnNoteList *list = g_new0(BnNoteList, 1);
    list->heading = g_strdup(heading);
    list->notes = g_ptr_array_new_with_free_func(free_note);
    list->n_unfolded = UNFOLDED_NOTES;
    g_ptr_array_add(lists, list);
    return list;
}

BnNote *bn_add_note(BnNoteList *list, BnSeverity severity, BnVec3 at, char *text) {
    BnNote *note = g_new(BnNote, 1);
    *note = (BnNote){.severity = severity,
                     .text = text,
                     .has_position = true,
                     .at = at,
                     .path = g_array_new(FALSE, FALSE, sizeof(BnPathPoint)),
                     .entities = g_ptr_array_new()};
    g_ptr_array_add(list->notes, note);
    return note;
}

void bn_note_add_route(BnNote *note, const BnRoute *route) {
    for (const BnWaypoint *own = route->points; own < route->points + route->n_points; own++) {
        BnPathPoint point = {own->at,
                             own->link >= 0 && route->links[own->link].kind == BN_LINK_TELEPORT};
        g_array_append_val(note->path, point);
    }
}

void bn_label_notes(GPtrArray *lists, const char *scope, const char *letter) {
    int count = 0;
    for (unsigned i = 0; i < lists->len; i++) {
        BnNoteList *list = lists->pdata[i];
        list->n_left_out = MAX((int)list->notes->len - BN_MAX_NOTES, 0);
        if (list->n_left_out) g_ptr_array_set_size(list->notes, BN_MAX_NOTES);
        for (unsigned k = 0; k < list->notes->len; k++) {
            BnNote *note = list->notes->pdata[k];
            note->label = g_strdup_printf("%s%d", letter, ++count);
            note->id = g_strconcat(scope, note->label, NULL);
        }
    }
}

/* ---- Rows ---- */

static void add_line(const BnReport *report, int line) {
    bn_html(report->page, " <code>%s:%d</code>", report->name, line);
}

static void add_entity(const BnReport *report, const BnEntity *entity) {
    const char *targetname = bn_entity_value(entity, "targetname");
    g_autofree char *class = bn_text_to_utf8(entity->classname);
    g_autofree char *name = bn_text_to_utf8(targetname ? targetname : "");
    bn_html(report->page, "<div><b>%s</b>", class);
    if (*name) bn_html(report->page, " “%s”", name);
    add_line(report, entity->line);
    bn_html(report->page, "</div>");
}

static void add_entities(const BnReport *report, const GPtrArray *entities) {
    bool folds = entities->len > UNFOLDED_ENTITIES;
    if (folds)
        bn_html(report->page, "<details><summary><b>%u entities</b></summary><div class=\"goals\">",
                entities->len);
    for (unsigned i = 0; i < entities->len; i++) add_entity(report, entities->pdata[i]);
    if (folds) bn_html(report->page, "</div></details>");
}

static void add_note(const BnReport *report, const BnNote *note) {
    GString *page = report->page;
    bn_html(page, "<div class=\"note\" id=\"%s\"><a class=\"mark %s\"", note->id,
            bn_severity_class(note->severity));
    if (note->has_position && report->storeys->len) bn_html(page, " href=\"#at-%s\"", note->id);
    bn_html(page, ">%s</a><div>", note->label);
    add_entities(report, note->entities);
    bn_html(page, "%s", note->text);
    if (note->line) add_line(report, note->line);
    if (note->aside) bn_html(page, " <small>%s</small>", note->aside);
    if (note->has_position && report->storeys->len > 1)
        bn_html(page, " <small>%sfloor %d</small>", note->aside ? "· " : "",
                bn_storeys_holding(report->storeys, note->at.z) + 1);
    bn_html(page, "</div></div>\n");
}

static void add_list(const BnReport *report, const BnNoteList *list, const char *command) {
    GString *page = report->page;
    int count = (int)list->notes->len;
    if (!count) return;
    if (list->n_unfolded && (*list->heading || list->code)) {
        bn_html(page, "<h3>%s", list->heading);
        if (list->code) bn_html(page, " <code>%s</code>", list->code);
        bn_html(page, "</h3>\n");
    }
    for (int i = 0; i < count; i++) {
        if (i == list->n_unfolded && i)
            bn_html(page, "<details><summary>%d more</summary>\n", count - i);
        else if (i == list->n_unfolded)
            bn_html(page, "<details class=\"whole\"><summary>%s (%d)</summary>\n", list->heading,
                    count);
        add_note(report, list->notes->pdata[i]);
    }
    if (count > list->n_unfolded) bn_html(page, "</details>\n");
    if (list->n_left_out)
        bn_html(page, "<p class=\"aside\">And %d more, which <code>brushnav %s</code> lists.</p>\n",
                list->n_left_out, command);
}

void bn_report_add_lists(const BnReport *report, const GPtrArray *lists, const char *command) {
    bn_html(report->page, "<div class=\"lists\">\n");
    for (unsigned i = 0; i < lists->len; i++) add_list(report, lists->pdata[i], command);
    bn_html(report->page, "</div>\n");
}
