/* Copies the selection to the desktop's clipboard as map text, and pastes from it. */
#pragma once

#include "host/edit/cursor.h"
#include "host/viewport/viewport.h"

void bn_clipboard_copy(BnViewport *viewport);
void bn_clipboard_cut(BnViewport *viewport);

/* Pastes once the text has arrived: under the cursor, or in place if that is NULL. */
void bn_clipboard_paste(BnViewport *viewport, const BnCursor *cursor);
