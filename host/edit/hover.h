/* What the pointer shows before a press, in the modes other than Select. */
#pragma once

#include "host/edit/guide.h"

/* Adds to the guide. Returns a few words to show beside the pointer, or NULL. Free with g_free. */
char *bn_hover(const BnEditor *editor, const BnCursor *cursor, BnGuide *guide);
