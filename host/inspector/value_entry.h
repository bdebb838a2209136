/* An entry for a key's name or value. Enter, or leaving it, hands on what was typed; Esc takes it
 * back.
 *
 * Signals: "entered" (const char *text), only if the text has changed. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/inspected_entities.h"

#define BN_TYPE_VALUE_ENTRY (bn_value_entry_get_type())
G_DECLARE_FINAL_TYPE(BnValueEntry, bn_value_entry, BN, VALUE_ENTRY, GtkEntry)

BnValueEntry *bn_value_entry_new(const char *accessible_name);

/* `absent` is shown faintly in place of no value, and may be NULL. Typing is not interrupted. */
void bn_value_entry_show(BnValueEntry *self, BnSharedValue value, const char *absent);
