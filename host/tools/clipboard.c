/* Another program may be slow to hand its text over, so a paste waits for it in the background. */
#include "host/tools/clipboard.h"

#include "host/edit/commands.h"

typedef struct Paste {
    BnEditor *editor;
    unsigned map_generation;
    bool has_location;
    BnCursorLocation location;
} Paste;

void bn_clipboard_copy(BnViewport *viewport) {
    g_autofree char *text = bn_selection_text(bn_viewport_editor(viewport));
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(viewport)), text);
}

void bn_clipboard_cut(BnViewport *viewport) {
    bn_clipboard_copy(viewport);
    bn_delete_selection(bn_viewport_editor(viewport));
}

static void on_text_read(GObject *clipboard, GAsyncResult *result, gpointer data) {
    g_autofree Paste *paste = data;
    g_autoptr(BnEditor) editor = paste->editor;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (editor->map_generation == paste->map_generation)
        bn_paste(editor, text ? text : "", paste->has_location ? &paste->location : NULL);
}

void bn_clipboard_paste(BnViewport *viewport, const BnCursor *cursor) {
    BnEditor *editor = bn_viewport_editor(viewport);
    Paste *paste = g_new(Paste, 1);
    *paste = (Paste){g_object_ref(editor), .map_generation = editor->map_generation};
    paste->has_location = cursor && bn_cursor_location(cursor, editor, &paste->location);
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(viewport)), NULL,
                                  on_text_read, paste);
}
