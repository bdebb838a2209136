/* The Profile page: edits, copies, reverts and saves the agents' profiles. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/view_state.h"

#define BN_TYPE_PROFILE_PAGE (bn_profile_page_get_type())
G_DECLARE_FINAL_TYPE(BnProfilePage, bn_profile_page, BN, PROFILE_PAGE, GtkBox)

/* `view_state` must outlast it. */
BnProfilePage *bn_profile_page_new(BnViewState *view_state);
