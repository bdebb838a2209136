/* The latest build's warnings. Each opens to list its places, and a click goes to one. */
#pragma once

#include <gtk/gtk.h>

#include "ui/navigation.h"

#define BN_TYPE_WARNING_LIST (bn_warning_list_get_type())
G_DECLARE_FINAL_TYPE(BnWarningList, bn_warning_list, BN, WARNING_LIST, GtkBox)

void bn_warning_list_follow(BnWarningList *self, BnNavigation *navigation);
