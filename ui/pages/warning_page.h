/* The Warnings page: the latest build's warnings and statistics. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/view_state.h"

#define BN_TYPE_WARNING_PAGE (bn_warning_page_get_type())
G_DECLARE_FINAL_TYPE(BnWarningPage, bn_warning_page, BN, WARNING_PAGE, GtkBox)

/* `view_state` must outlast it. */
BnWarningPage *bn_warning_page_new(BnViewState *view_state);
