/* Goes through the abandoned recovery files, with one dialog for each. */
#include "host/dialogs/recovery_prompt.h"

#include "host/dialogs/question.h"

#define PROMPT_KEY "recovery-offer"

/* Owned by the window. `editor` and `file` are borrowed, and last as long as the window does. */
typedef struct Prompt {
    GtkWindow *window;
    BnEditor *editor;
    BnMapFile *file;
    GPtrArray *remaining; /* of BnRecovery; the last is being asked about */
} Prompt;

static void ask(Prompt *prompt);

static void prompt_free(gpointer data) {
    Prompt *prompt = data;
    g_ptr_array_unref(prompt->remaining);
    g_free(prompt);
}

static BnRecovery *current(const Prompt *prompt) {
    return prompt->remaining->pdata[prompt->remaining->len - 1];
}

static void finish(Prompt *prompt) {
    g_object_set_data(G_OBJECT(prompt->window), PROMPT_KEY, NULL);
}

static void skip(Prompt *prompt) {
    g_ptr_array_remove(prompt->remaining, current(prompt));
    ask(prompt);
}

static void discard(Prompt *prompt) {
    bn_recovery_erase(current(prompt));
    skip(prompt);
}

static void recover(Prompt *prompt) {
    g_autoptr(GError) error = NULL;
    if (!bn_map_file_recover(prompt->file, current(prompt), &error))
        bn_editor_report_error(prompt->editor, error);
    finish(prompt);
}

static void ask_about(Prompt *prompt, const BnUnsavedWork *work) {
    static const BnQuestionButton buttons[] = {
        {"_Not Now", G_CALLBACK(skip), ADW_RESPONSE_DEFAULT},
        {"_Discard", G_CALLBACK(discard), ADW_RESPONSE_DESTRUCTIVE},
        {"_Recover", G_CALLBACK(recover), ADW_RESPONSE_SUGGESTED},
        {0}};
    g_autofree char *name = g_filename_display_basename(work->map->path);
    g_autofree char *path = g_filename_display_name(work->path ? work->path : "a new map");
    g_autofree char *date = bn_recovery_date(current(prompt));
    g_autofree char *heading = g_strdup_printf("Recover unsaved work on “%s”?", name);
    g_autofree char *body = g_strdup_printf(
        "The editor ended before the changes to %s were saved. They are from %s. Recovering them "
        "changes no file until you save.",
        path, date);
    bn_show_question(prompt->window, heading, body, buttons, prompt);
}

static void ask(Prompt *prompt) {
    for (; prompt->remaining->len > 0; g_ptr_array_remove(prompt->remaining, current(prompt))) {
        g_auto(BnUnsavedWork) work = {0};
        g_autoptr(GError) error = NULL;
        if (bn_recovery_read(current(prompt), &work, &error)) {
            ask_about(prompt, &work);
            return;
        }
        bn_editor_report_error(prompt->editor, error);
    }
    finish(prompt);
}

void bn_offer_recovery(GtkWindow *window, BnEditor *editor, BnMapFile *file) {
    Prompt *prompt = g_new(Prompt, 1);
    *prompt = (Prompt){window, editor, file, bn_recovery_find_abandoned()};
    g_object_set_data_full(G_OBJECT(window), PROMPT_KEY, prompt, prompt_free);
    ask(prompt);
}
