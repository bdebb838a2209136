/* An entry for a key's name or value. Enter, or leaving it, applies the typed text; Esc reverts it.
 *
 * Signals: "entered" (const char *text), only if the text has changed. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/inspected_entities.h"

#define BN_TYPE_VALUE_ENTRY (bn_value_entry_get_type())
G_DECLARE_FINAL_TYPE(BnValueEntry, bn_value_entry, BN, VALUE_ENTRY, GtkEntry)

BnValueEntry *bn_value_entry_new(const char *accessible_name);

/* Shows the map's value, unless the user is typing. `placeholder` stands in for an absent value,
 * and may be NULL. */
void bn_value_entry_show(BnValueEntry *self, BnSharedValue value, const char *placeholder);
