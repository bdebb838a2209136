/* Says at a glance what the last save by another editor lost or gained for the player.
 *
 * Signal: "clicked", on the text. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/changes.h"

#define BN_TYPE_SAVE_NOTICE (bn_save_notice_get_type())
G_DECLARE_FINAL_TYPE(BnSaveNotice, bn_save_notice, BN, SAVE_NOTICE, GtkBox)

/* `changes` must outlast it. */
BnSaveNotice *bn_save_notice_new(BnChanges *changes);
