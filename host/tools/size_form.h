/* A popover in which the selection's position and size are typed. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/editor.h"

#define BN_TYPE_SIZE_FORM (bn_size_form_get_type())
G_DECLARE_FINAL_TYPE(BnSizeForm, bn_size_form, BN, SIZE_FORM, GtkPopover)

GtkWidget *bn_size_form_new(BnEditor *editor);
