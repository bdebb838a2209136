/* Goes through the abandoned recovery files, with one dialog for each. */
#include "host/window/recovery_prompt.h"

#include "host/window/question.h"

#define OFFER "recovery-offer"

/* Owned by the window. `editor` and `file` are borrowed, and last as long as the window does. */
typedef struct Offer {
    GtkWindow *window;
    BnEditor *editor;
    BnMapFile *file;
    GPtrArray *left; /* of BnRecovery; the last is being asked about */
} Offer;

static void ask(Offer *offer);

static void free_offer(gpointer data) {
    Offer *offer = data;
    g_ptr_array_unref(offer->left);
    g_free(offer);
}

static BnRecovery *current(const Offer *offer) {
    return offer->left->pdata[offer->left->len - 1];
}

static void finish(Offer *offer) {
    g_object_set_data(G_OBJECT(offer->window), OFFER, NULL);
}

static void pass_over(Offer *offer) {
    g_ptr_array_remove(offer->left, current(offer));
    ask(offer);
}

static void discard(Offer *offer) {
    bn_recovery_erase(current(offer));
    pass_over(offer);
}

static void recover(Offer *offer) {
    g_autoptr(GError) error = NULL;
    if (!bn_map_file_recover(offer->file, current(offer), &error))
        bn_editor_complain(offer->editor, error);
    finish(offer);
}

static void ask_about(Offer *offer, const BnUnsavedWork *work) {
    static const BnAnswer answers[] = {{"_Not Now", G_CALLBACK(pass_over), NULL},
                                       {"_Discard", G_CALLBACK(discard), BN_DESTRUCTIVE},
                                       {"_Recover", G_CALLBACK(recover), BN_SUGGESTED},
                                       {0}};
    g_autofree char *name = g_filename_display_basename(work->map->path);
    g_autofree char *place = g_filename_display_name(work->path ? work->path : "a new map");
    g_autofree char *date = bn_recovery_date(current(offer));
    g_autofree char *heading = g_strdup_printf("Recover unsaved work on “%s”?", name);
    g_autofree char *body = g_strdup_printf(
        "The editor ended before the changes to %s were saved. They are from %s. Recovering them "
        "changes no file until you save.",
        place, date);
    bn_ask(offer->window, heading, body, answers, offer);
}

static void ask(Offer *offer) {
    for (; offer->left->len > 0; g_ptr_array_remove(offer->left, current(offer))) {
        g_auto(BnUnsavedWork) work = {0};
        g_autoptr(GError) error = NULL;
        if (bn_recovery_read(current(offer), &work, &error)) {
            ask_about(offer, &work);
            return;
        }
        bn_editor_complain(offer->editor, error);
    }
    finish(offer);
}

void bn_offer_recovery(GtkWindow *window, BnEditor *editor, BnMapFile *file) {
    Offer *offer = g_new(Offer, 1);
    *offer = (Offer){window, editor, file, bn_recovery_find_abandoned()};
    g_object_set_data_full(G_OBJECT(window), OFFER, offer, free_offer);
    ask(offer);
}
